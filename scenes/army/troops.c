#include "troops.h"

#include <stdlib.h>
#include <throng/animation.h>

#include "base/error.h"
#include "failure.h"
#include "random.h"
#include "soldier.h"

static const float file_gap = 1.2f, rank_gap = 1.55f, company_gap = 27, change_seconds = 0.4f;

static uint32_t companies_of(uint32_t count) {
    return (count + COMPANY_SIZE - 1) / COMPANY_SIZE;
}

float troops_road_length(uint32_t count) {
    return company_gap * fmaxf((float)companies_of(count), 12);
}

// From `low` to `high`, and the same whenever it is asked for.
static float trait(uint32_t soldier, uint32_t which, float low, float high) {
    uint64_t state = random_mix((uint64_t)which << 32 | soldier);
    return random_between(&state, low, high);
}

// The first company starts by the camera. Whoever reaches the road's end starts again at its beginning.
static float front_of(const troops *army, uint32_t company) {
    const double left = VALLEY_END - 9 + (double)company * company_gap - army->marched;
    return VALLEY_END - (float)(left - (army->road_length * floor(left / army->road_length)));
}

static throng_result place_company(troops *army, uint32_t company) {
    float positions[COMPANY_SIZE][3], rotations[COMPANY_SIZE][4], sizes[COMPANY_SIZE];
    const uint32_t first = company * COMPANY_SIZE, count = TRG_MIN(army->count - first, COMPANY_SIZE);
    float z = front_of(army, company);
    for (uint32_t i = 0; i < count; z -= rank_gap) {
        const float wrapped = z < VALLEY_END - army->road_length ? z + army->road_length : z;
        const road_point road = valley_road(wrapped);
        const float sine = sinf(road.heading / 2), cosine = cosf(road.heading / 2);
        for (int file = 0; file < COMPANY_FILES && i < count; file++, i++) {
            const float aside = ((float)file - (COMPANY_FILES - 1) / 2.0f) * file_gap;
            positions[i][0] = road.x + aside + trait(first + i, 0, -0.08f, 0.08f);
            positions[i][1] = road.y;
            positions[i][2] = wrapped + trait(first + i, 1, -0.12f, 0.12f);
            rotations[i][0] = rotations[i][2] = 0;
            rotations[i][1] = sine;
            rotations[i][3] = cosine;
            sizes[i] = trait(first + i, 2, 0.94f, 1.05f);
        }
    }
    army->placed_at[company] = army->marched;
    return throng_scene_set_many(
        army->scene, (throng_array){army->soldiers + first},
        &(throng_instances){count, {positions}, {rotations}, .uniform_scales = {sizes}});
}

// A company keeps nearly in step; at rest, everyone has his own time.
static throng_result dress(troops *army, uint32_t soldier, float blend_seconds) {
    const bool selected = army->selected[soldier];
    const float step =
        (float)fmod(throng_scene_time(army->scene), 1) + trait(soldier / COMPANY_SIZE, 3, 0, 1);
    const throng_animation animation = {.clip = (army->halted ? 0U : SOLDIER_MARCHES) |
                                                (selected ? SOLDIER_WAVES : 0U),
                                        .phase = step + trait(soldier, 4, 0, army->halted ? 1 : 0.12f),
                                        .blend_seconds = blend_seconds};
    const rgb plain = rgb_scale((rgb){1, 1, 1}, trait(soldier, 5, 0.38f, 0.5f));
    TRG_TRY(throng_scene_set_color(army->scene, army->soldiers[soldier],
                                   rgb_encode(selected ? (rgb){1, 0.9f, 0.3f} : plain)));
    return throng_scene_play(army->scene, army->soldiers[soldier], &animation);
}

enum {
    LIVERIES = 2
};

// Two in each front rank carry flags.
static throng_result enlist(troops *army, throng_model models[LIVERIES][2]) {
    for (uint32_t i = 0; i < army->count; i++) {
        const uint32_t id = i + 1, place = i % COMPANY_SIZE;
        const throng_model model =
            models[i / COMPANY_SIZE % LIVERIES][place == 1 || place == COMPANY_FILES - 2];
        TRG_TRY(throng_scene_add_many(army->scene, model, &(throng_instances){1, .ids = {&id}},
                                      &army->soldiers[i]));
        TRG_TRY(dress(army, i, 0));
    }
    for (uint32_t company = 0; company < companies_of(army->count); company++)
        TRG_TRY(place_company(army, company));
    return THRONG_OK;
}

throng_result troops_create(troops *army, throng_scene *scene, uint32_t count, throng_error *error) {
    static const rgb liveries[LIVERIES] = {{0.8f, 0.05f, 0.04f}, {0.06f, 0.2f, 0.8f}};
    *army = (troops){.scene = scene,
                     .count = count,
                     .road_length = troops_road_length(count),
                     .soldiers = calloc(count, sizeof *army->soldiers),
                     .selected = calloc(count, sizeof *army->selected),
                     .placed_at = calloc(companies_of(count), sizeof *army->placed_at),
                     .pace = 1};
    if (!army->soldiers || !army->selected || !army->placed_at)
        return failure_out_of_memory(error);
    throng_model models[LIVERIES][2];
    for (int i = 0; i < 2 * LIVERIES; i++) {
        models[i / 2][i % 2] = soldier_create(throng_scene_context(scene), liveries[i / 2], i % 2, error);
        if (!models[i / 2][i % 2].id)
            return error->code;
    }
    return enlist(army, models) == THRONG_OK ? THRONG_OK
                                             : failure_of_context(throng_scene_context(scene), error);
}

void troops_free(troops *army) {
    free(army->soldiers);
    free(army->selected);
    free(army->placed_at);
}

throng_result troops_advance(troops *army, float seconds, const float eye[3], float pixel_angle) {
    TRG_TRY(throng_scene_set_time(army->scene, throng_scene_time(army->scene) + seconds));
    army->pace = fminf(fmaxf(army->pace + (army->halted ? -seconds : seconds) / change_seconds, 0), 1);
    army->marched += army->pace * SOLDIER_PACE * seconds;
    for (uint32_t company = 0; company < companies_of(army->count); company++) {
        const float z = front_of(army, company);
        const road_point road = valley_road(z);
        const float distance = hypotf(hypotf(road.x - eye[0], road.y - eye[1]), z - eye[2]) - company_gap;
        // Half a pixel or less; the spread keeps companies from falling due together.
        const float unseen = fmaxf(distance, 0) * pixel_angle * trait(company, 6, 0.35f, 0.5f);
        if (army->marched - army->placed_at[company] > unseen)
            TRG_TRY(place_company(army, company));
    }
    return THRONG_OK;
}

throng_result troops_set_halted(troops *army, bool halted) {
    army->halted = halted;
    for (uint32_t i = 0; i < army->count; i++)
        TRG_TRY(dress(army, i, change_seconds));
    return THRONG_OK;
}

throng_result troops_select(troops *army, uint32_t soldier, bool selected) {
    if (army->selected[soldier] == selected)
        return THRONG_OK;
    army->selected[soldier] = selected;
    army->selected_count = selected ? army->selected_count + 1 : army->selected_count - 1;
    return dress(army, soldier, change_seconds);
}
