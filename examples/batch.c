// Draws a sunflower of 3,000 seeds as one batch with a shader of its own: batch OUT.png
#include <math.h>
#include <stdio.h>
#include <throng/throng.h>

THRONG_DECLARE_SHADER(seed_shader); // see throng_add_shader in CMakeLists.txt

enum {
    SIDE = 512,
    MOST_SEEDS = 4000,
};

typedef struct seed {
    float center[2];
    throng_color color;
} seed;

static throng_batch make_batch(throng_context *gpu) {
    const throng_batch_attribute attributes[] = {
        {"corner", THRONG_VALUE_FLOAT, 2},
        {"center", THRONG_VALUE_FLOAT, 2, offsetof(seed, center), .stream = 1},
        {"color", THRONG_VALUE_UNORM8, 4, offsetof(seed, color), .stream = 1},
    };
    const throng_batch_desc desc = {
        .shader = &seed_shader,
        .streams = {{2 * sizeof(float)}, {sizeof(seed), THRONG_STREAM_INSTANCES}},
        .attributes = attributes,
        .attribute_count = 3,
        .blend = true,
    };
    return throng_batch_create(gpu, &desc);
}

// Stops at the edge of the picture, so the count is known only afterwards.
static uint32_t plant(seed *seeds) {
    uint32_t count = 0;
    for (; count < MOST_SEEDS; count++) {
        const float distance = 0.0175f * sqrtf((float)count + 0.5f), angle = 2.3999632f * (float)count;
        if (distance > 0.9585f)
            break;
        seeds[count] = (seed){{distance * cosf(angle), distance * sinf(angle)},
                              {255, (uint8_t)(60 + 180 * distance), 30, 255}};
    }
    return count;
}

static bool draw(throng_context *gpu, const char *path) {
    const float corners[][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}}, radius = 0.014f;
    const throng_batch batch = make_batch(gpu);
    const throng_target target = throng_target_create(gpu, &(throng_target_desc){SIDE, SIDE});
    seed *seeds = batch.id && target.id ? throng_batch_reserve(gpu, batch, 1, MOST_SEEDS) : NULL;
    if (!seeds)
        return false;
    const throng_draw flower = {
        .vertex_count = 6,
        .instance_count = plant(seeds),
        .streams[0].data = corners,
        .uniforms = &radius,
        .uniform_bytes = sizeof radius,
    };
    return throng_target_use(gpu, target, NULL) == THRONG_OK &&
           throng_clear(gpu, (throng_color){20, 30, 50, 255}) == THRONG_OK &&
           throng_batch_draw(gpu, batch, &flower) == THRONG_OK &&
           throng_target_save(gpu, target, path) == THRONG_OK;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: batch OUT.png\n", stderr);
        return 2;
    }
    throng_error error = {0};
    throng_context *gpu = throng_context_create(NULL, &error);
    if (gpu && !draw(gpu, argv[1]))
        error = *throng_last_error(gpu);
    else if (gpu)
        printf("%llu seeds drawn\n", (unsigned long long)throng_frame_stats(gpu).visible);
    throng_context_destroy(gpu);
    if (error.code != THRONG_OK)
        fprintf(stderr, "%s\n", error.message);
    return error.code != THRONG_OK;
}
