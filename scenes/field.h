// The standard field. With D the longest side of the largest model's box, copies stand on y = 0 in a jittered
// square grid around the origin, 1.5 D apart, turned at random, scaled 0.75 to 1.25, in shuffled order.
#ifndef SCENES_FIELD_H
#define SCENES_FIELD_H

#include <throng/scene.h>

typedef struct field_box {
    float min[3], max[3];
} field_box;

typedef struct field_desc {
    uint32_t count;         // copies, of all models together
    const field_box *boxes; // one for each model; they must outlive the field
    uint32_t model_count;   // at least 1
    float spacing;          // in D; default 1.5
    uint64_t seed;
} field_desc;

// Holds no memory: each placement is worked out from its index.
typedef struct field_layout {
    field_desc desc;
    float unit;       // D
    float pitch;      // world units between the grid's cells
    float half_width; // the cells cover -half_width to half_width in x, and no more in z
    uint32_t columns, rows;
} field_layout;

// Model space to world space: scale, then rotation, then position.
typedef struct field_placement {
    float position[3];
    float rotation[4]; // unit quaternion, about y
    float scale;
    uint32_t model; // index into the boxes; it never falls as the placement's index rises
} field_placement;

field_layout field_plan(const field_desc *desc);

// Which of the boxes a placement has.
static inline uint32_t field_model_of(const field_layout *field, uint32_t placement) {
    return (uint32_t)((uint64_t)placement * field->desc.model_count / field->desc.count);
}

// Writes placements `first` to `first + count - 1`. Needs no GPU.
void field_place(const field_layout *field, uint32_t first, uint32_t count, field_placement *placements);

// Placements of one model as the arrays of a bulk call, read in place.
throng_instances field_instances(const field_placement *placements, size_t count);

// The world-space box around a placed copy.
field_box field_placed_box(const field_layout *field, const field_placement *placement);

// All zeros if the handle is stale.
field_box field_model_box(throng_context *context, throng_model model);

// Adds placements `first` to `first + count - 1`, a batch at a time. `models` has one handle for each box.
// `handles` is optional, and receives `count` handles. After a failure, the earlier batches stay in the
// scene. `error` may be NULL.
throng_result field_add_range(const field_layout *field, uint32_t first, uint32_t count, throng_scene *scene,
                              const throng_model *models, throng_instance *handles, throng_error *error);

// As field_add_range, for the whole field.
throng_result field_add(const field_layout *field, throng_scene *scene, const throng_model *models,
                        throng_instance *handles, throng_error *error);

// From the centre, 4 D up, 10 degrees down, 60 degrees high, with no far plane. It holds about a quarter of
// the copies. At a heading of 0 radians it looks along -z, and a positive heading turns left.
throng_look field_view(const field_layout *field, float aspect, float heading);

// The same height and angles from just outside the +x, +z corner, with every copy in view.
throng_look field_corner_view(const field_layout *field, float aspect);

#endif
