#include "yard.h"

test_yard yard_open(uint32_t side, const float to_sun[3], throng_shadows shadows) {
    test_yard yard = {rig_open(side, side), .sunlit = calloc((size_t)side * side, sizeof(float))};
    yard.ground = rig_model(&yard.rig, rig_square(), NULL);
    yard_lay(&yard, yard.ground, 0, 0, 0, 1000);
    yard_set_sun(&yard, to_sun);
    assert_ok(throng_scene_set_shadows(yard.rig.scene, &shadows));
    return yard;
}

void yard_close(test_yard *yard) {
    free(yard->sunlit);
    rig_close(&yard->rig);
}

void yard_set_sun(const test_yard *yard, const float to_sun[3]) {
    const throng_light light = {{to_sun[0], to_sun[1], to_sun[2]}, .sun = {0.9F, 0.9F, 0.9F}};
    assert_ok(throng_scene_set_light(yard->rig.scene, &light));
}

throng_instance yard_lay(const test_yard *yard, throng_model model, float x, float y, float z, float size) {
    const throng_instance made = throng_scene_add(
        yard->rig.scene, model, &(throng_transform){{x, y, z}, {-1, 0, 0, 1}, {size, size, size}});
    assert_true(made.id);
    return made;
}

throng_camera yard_camera(const test_yard *yard, float x, float z) {
    const float side = (float)yard->rig.width;
    return throng_camera_look(&(throng_look){{x + side / 2, 5, z + side / 2},
                                             {x + side / 2, 0, z + side / 2},
                                             {0, 0, -1},
                                             .aspect = 1,
                                             .ortho_height = side});
}

static float brightness(throng_color color) {
    const float value = (float)color.r / 255;
    return value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
}

void yard_render(test_yard *yard, const throng_camera *camera) {
    test_rig *rig = &yard->rig;
    for (int shadows = 0; shadows < 2; shadows++) {
        yard->options.shadows = shadows;
        assert_ok(throng_scene_set_options(rig->scene, &yard->options));
        rig_render(rig, camera);
        for (uint32_t i = 0; i < rig->width * rig->height; i++) {
            const float found = brightness(rig->pixels[i]);
            // The sun only grazes what is this dark.
            yard->sunlit[i] = !shadows ? found : yard->sunlit[i] > 0.03F ? found / yard->sunlit[i] : 1;
        }
    }
}

double yard_shadow_area(const test_yard *yard) {
    double area = 0;
    for (uint32_t i = 0; i < yard->rig.width * yard->rig.height; i++)
        area += 1 - yard->sunlit[i];
    return area;
}
