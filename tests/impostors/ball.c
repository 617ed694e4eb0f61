#include "ball.h"

#include "assets/impostor.h"
#include "support/test.h"

test_ball *ball_create(float x, float y, float z) {
    test_ball *ball = calloc(1, sizeof *ball);
    require(ball);
    const float step = 3.14159265F / 16, centre[3] = {x, y, z};
    uint32_t *index = ball->indices;
    for (uint32_t v = 0; v < 17 * 33; v++) {
        const uint32_t ring = v / 33, turn = v % 33;
        const float down = step * (float)ring, around = step * (float)turn;
        const float normal[3] = {sinf(down) * sinf(around), cosf(down), sinf(down) * cosf(around)};
        for (int i = 0; i < 3; i++) {
            ball->normals[v][i] = normal[i];
            ball->positions[v][i] = centre[i] + normal[i];
            ball->colors[v][i] = normal[i] / 2 + 0.5F;
        }
        ball->colors[v][3] = 1;
        const uint32_t corners[6] = {v, v + 33, v + 1, v + 1, v + 33, v + 34};
        for (int k = 0; k < 6 && ring < 16 && turn < 32; k++)
            *index++ = corners[k];
    }
    ball->mesh = (throng_mesh){17 * 33,
                               {ball->positions},
                               {ball->normals},
                               .colors = {ball->colors},
                               .indices = ball->indices,
                               .index_count = 16 * 32 * 6};
    ball->level = (throng_level){&ball->mesh, 1};
    ball->material = throng_material_default();
    ball->desc = (throng_model_desc){&ball->level, 1, &ball->material, 1};
    return ball;
}

static trg_heap heap;

throng_impostor *ball_bake(const throng_model_desc *desc) {
    throng_impostor *impostor;
    assert_ok(trg_impostor_bake(&heap, desc, NULL, 0, &impostor, NULL));
    return impostor;
}

void ball_free_impostor(throng_impostor *impostor) {
    trg_free(&heap, impostor);
}
