// A context, a target and a scene, with simple models and cameras whose pictures can be worked out by hand.
#ifndef TEST_SCENE_RIG_H
#define TEST_SCENE_RIG_H

#include <throng/scene.h>
#include <throng/target.h>

#include "support/gpu.h"
#include "support/test.h"

#define FOR_EACH_CULL_MODE(mode) for (int(mode) = THRONG_CULL_GPU; (mode) <= THRONG_CULL_OFF; (mode)++)

typedef struct test_rig {
    throng_context *context;
    throng_target target;
    throng_scene *scene; // unlit at first
    uint32_t width, height;
    throng_color *pixels; // the last picture
    throng_stats stats;   // and its frame
} test_rig;

test_rig rig_open(uint32_t width, uint32_t height);
test_rig rig_open_with(uint32_t width, uint32_t height, const throng_context_desc *desc);
void rig_close(test_rig *rig);

// The last test of a group that shares a rig, since a group's teardown cannot fail the program.
void rig_ends_cleanly(void **state);

// Replaces the scene by an empty one whose pages hold this many instances, a power of two.
void rig_use_pages(test_rig *rig, uint32_t page_slots);

// Unlit, in this cull mode.
void rig_cull(test_rig *rig, int mode);

// Clears to transparent, draws the scene, and reads the picture and the statistics.
void rig_render(test_rig *rig, const throng_camera *camera);
void rig_read(test_rig *rig);

throng_color rig_pixel(const test_rig *rig, uint32_t x, uint32_t y);
uint32_t rig_covered(const test_rig *rig);

// The caller frees the copy.
throng_color *rig_keep(const test_rig *rig);
uint32_t rig_differences(const test_rig *rig, const throng_color *kept, int tolerance);

#define assert_pixel(actual, red, green, blue, alpha, tolerance)                                             \
    do {                                                                                                     \
        const throng_color found = (actual);                                                                 \
        assert_near(found.r, red, tolerance);                                                                \
        assert_near(found.g, green, tolerance);                                                              \
        assert_near(found.b, blue, tolerance);                                                               \
        assert_near(found.a, alpha, tolerance);                                                              \
    } while (0)

double srgb_byte(double linear);

// Looks along -z, a unit for each pixel, with 0, 0 at the bottom left.
throng_camera rig_pixel_camera(const test_rig *rig);

// From -0.5 to 0.5 in x and y, facing +z, with UVs from the top left and no normals.
throng_mesh rig_square(void);

// `material` may be NULL.
throng_model rig_model(const test_rig *rig, throng_mesh mesh, const throng_material *material);

// A closed shape with no symmetry, and a colour for each corner. No corner is more than 1 from the origin.
extern const float rig_gem_positions[6][3];
extern const uint16_t rig_gem_indices[24];
throng_mesh rig_gem(void);

#endif
