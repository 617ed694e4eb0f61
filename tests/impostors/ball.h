// A ball whose every view can be worked out by hand.
#ifndef TEST_IMPOSTORS_BALL_H
#define TEST_IMPOSTORS_BALL_H

#include <throng/model.h>

// Of radius 1 around `centre`, with smooth normals. Its colour is its normal, halved, plus a half.
typedef struct test_ball {
    float positions[17 * 33][3], normals[17 * 33][3], colors[17 * 33][4];
    uint32_t indices[16 * 32 * 6];
    throng_mesh mesh;
    throng_level level;
    throng_material material;
    throng_model_desc desc;
} test_ball;

// The caller frees it.
test_ball *ball_create(float x, float y, float z);

// The caller frees it with ball_free_impostor. NULL when none suits.
throng_impostor *ball_bake(const throng_model_desc *desc);
void ball_free_impostor(throng_impostor *impostor);

#endif
