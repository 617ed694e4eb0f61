#include "assets/levels/spread.h"

enum {
    PROBES = 96,
    SPANS_PER_PROBE = 8,
    MOST_COMPARED = 4096, // poses; of more, an even share is taken
};

// Poses whose spans differ by less than this share of the model's size have the same shape.
#define SAME_SHAPE 1e-5F

typedef struct probe {
    trg_v3 position; // in bind space
    trg_binding binding;
} probe;

// A pose's shape is told by distances between probes.
typedef struct shape {
    const float *pose;
    float spans[PROBES * SPANS_PER_PROBE];
    float novelty; // how much it differs from the most alike of those picked
} shape;

// Each is the point farthest from those before. Points of different joints count as far apart, so that every
// joint gets a probe before any gets two.
static void place_probes(const trg_surface *surface, const trg_model_box *box, float *gaps, probe *probes) {
    for (uint32_t i = 0, next = 0; i < PROBES; i++) {
        const uint32_t point = next, joint = surface->bindings[point].joints[0];
        probes[i].binding = surface->bindings[point];
        const trg_warp unpose = trg_surface_unpose(surface, box, &probes[i].binding);
        probes[i].position = trg_warp_point(&unpose, surface->points[point]);
        float widest = 0;
        for (uint32_t p = 0; p < surface->point_count; p++) {
            const float gap = v3_distance_squared(surface->points[p], surface->points[point]) +
                              (surface->bindings[p].joints[0] == joint ? 0.F : 3.F);
            gaps[p] = i == 0 ? gap : TRG_MIN(gaps[p], gap);
            if (gaps[p] > widest) {
                widest = gaps[p];
                next = p;
            }
        }
    }
}

static void describe(const probe *probes, const float *pose, shape *made) {
    trg_v3 places[PROBES];
    for (int i = 0; i < PROBES; i++) {
        const trg_warp map = trg_binding_map(pose, &probes[i].binding);
        places[i] = trg_warp_point(&map, probes[i].position);
    }
    made->pose = pose;
    made->novelty = INFINITY;
    for (int i = 0; i < PROBES; i++)
        for (int k = 0; k < SPANS_PER_PROBE; k++)
            made->spans[i * SPANS_PER_PROBE + k] =
                v3_length(v3_sub(places[i], places[(i + 1 + k * k) % PROBES]));
}

static const shape *most_novel(shape *shapes, uint32_t count, const shape *picked) {
    const shape *best = shapes;
    for (shape *s = shapes; s < shapes + count; s++) {
        float unlike = 0;
        for (size_t i = 0; i < TRG_COUNT(s->spans) && unlike < s->novelty; i++)
            unlike = TRG_MAX(unlike, fabsf(s->spans[i] - picked->spans[i]));
        s->novelty = TRG_MIN(s->novelty, unlike);
        best = s->novelty > best->novelty ? s : best;
    }
    return best;
}

bool trg_spread_poses(trg_heap *heap, const throng_skin *skin, const trg_surface *surface,
                      const trg_model_box *box, const float **chosen, uint32_t *count) {
    uint32_t total = 0;
    for (uint32_t c = 0; c < skin->clip_count; c++)
        total += trg_playable_poses(&skin->clips[c]);
    const uint32_t stride = total / MOST_COMPARED + 1, room = *count;
    trg_arena scratch = {heap, NULL};
    float *gaps;
    shape *shapes;
    const bool done = TRG_TAKE(&scratch, gaps, surface->point_count) &&
                      TRG_TAKE(&scratch, shapes, 2 + total / stride + skin->clip_count);
    if (done) {
        probe probes[PROBES];
        place_probes(surface, box, gaps, probes);
        describe(probes, surface->home, &shapes[0]);
        describe(probes, skin->rest_pose, &shapes[1]);
        uint32_t described = 2;
        for (uint32_t c = 0; c < skin->clip_count; c++)
            for (uint32_t p = 0; p < trg_playable_poses(&skin->clips[c]); p += stride)
                describe(probes, trg_clip_pose(skin, &skin->clips[c], p), &shapes[described++]);
        const shape *picked = shapes;
        for (*count = 0; *count < room; chosen[(*count)++] = picked->pose) {
            picked = most_novel(shapes, described, picked);
            if (picked->novelty < SAME_SHAPE * box->size)
                break;
        }
    }
    trg_arena_release(&scratch, NULL);
    return done;
}
