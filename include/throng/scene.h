// Scenes: any number of instances of models, culled, given a detail level and drawn instanced.
#ifndef THRONG_SCENE_H
#define THRONG_SCENE_H

#include <throng/camera.h>
#include <throng/model.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct throng_scene throng_scene;

enum {
    THRONG_MAX_INSTANCES = 1 << 30, // in one scene
    THRONG_MAX_ATTRIBUTE_BYTES = 256,
};

// Names one instance of one scene until it is removed.
typedef struct throng_instance {
    uint64_t id;
} throng_instance;

typedef enum throng_cull_mode {
    THRONG_CULL_GPU = 0, // compute and indirect draws
    THRONG_CULL_CPU,     // SIMD, on the context's threads
    THRONG_CULL_OFF,     // everything is drawn, at the same levels
} throng_cull_mode;

// Light is linear RGB: a matt white surface under a light of 1, 1, 1 shows as white.
typedef struct throng_light {
    float to_sun[3]; // any length above 0
    float sun[3];
    float sky[3], ground[3]; // the light from above (+y) and from below
    throng_color fog_color;  // give throng_clear the same, and far things fade into it; alpha is ignored
    float fog_distance;      // world units at which fog hides half of a surface; 0 for no fog
} throng_light;

// Daylight, without fog.
throng_light throng_light_default(void);

typedef struct throng_scene_options {
    throng_cull_mode cull;
    bool lod_off;        // always draw level 0
    float lod_pixels;    // the error allowed, in pixels at the centre of the view; default 1
    bool unlit;          // show base colour alone
    bool shadows;        // the sun casts them; see <throng/shadows.h>
    bool occlusion_off;  // also draw what is hidden behind other things; only THRONG_CULL_GPU leaves that out
    bool impostors_off;  // use mesh levels at any distance
    bool fades_off;      // switch levels at once
    bool color_by_level; // tint each level, to see where they change
    bool numbered;       // an instance added without an id gets its place in the order of adding, from 1
    bool compute_raster_off; // leave far levels and impostors to the GPU's own rasteriser
    // Room in each instance for your own values, which custom shading reads: a multiple of 4. It is fixed
    // when the scene is created; afterwards leave it 0, or the same.
    uint32_t attribute_bytes;
} throng_scene_options;

// `options` may be NULL. Returns NULL on failure. A scene's errors are kept by its context.
throng_scene *throng_scene_create(throng_context *context, const throng_scene_options *options);

// NULL is allowed. Frames already recorded still complete.
void throng_scene_destroy(throng_scene *scene);

throng_context *throng_scene_context(const throng_scene *scene);

// These apply to later draws. NULL restores the defaults.
throng_result throng_scene_set_options(throng_scene *scene, const throng_scene_options *options);
throng_result throng_scene_set_light(throng_scene *scene, const throng_light *light);

// For inspection: later draws cull and choose levels for this camera, whichever they are seen through, and
// without occlusion. NULL ends that.
throng_result throng_scene_freeze(throng_scene *scene, const throng_camera *camera);

// Scale, then rotation, then position; or a matrix. Every value, and every entry of the matrix they make,
// must be finite and at most 1e15 in size.
typedef struct throng_transform {
    float position[3];
    float rotation[4];   // quaternion x, y, z, w, of any length from 1e-15; all zeros is no rotation
    float scale[3];      // negative mirrors; all zeros is 1, 1, 1
    const float *matrix; // 16 floats, any affine transform; when set, the rest is ignored
} throng_transform;

// Many instances' values, each array optional. Give either `matrices`, or any of the four before it.
typedef struct throng_instances {
    size_t count;
    throng_array positions;      // 3 floats; absent: the origin
    throng_array rotations;      // 4 floats, as in throng_transform; absent: none
    throng_array scales;         // 3 floats, taken as they are, zeros too; absent: 1
    throng_array uniform_scales; // 1 float, which multiplies all three
    throng_array matrices;       // 16 floats, affine
    bool transposed;             // the matrices have their translation at 3, 7 and 11, as raylib's do
    throng_array colors;         // throng_color, which multiplies base colour; absent: white
    throng_array attributes;     // the scene's `attribute_bytes`; absent: zeros
    throng_array ids;            // uint32_t, yours to choose, for picks and data targets; absent: 0
} throng_instances;

// `transform` may be NULL, for the identity.
throng_instance throng_scene_add(throng_scene *scene, throng_model model, const throng_transform *transform);
throng_result throng_scene_remove(throng_scene *scene, throng_instance instance);
throng_result throng_scene_set_transform(throng_scene *scene, throng_instance instance,
                                         const throng_transform *transform);
// Keeps rotation and scale.
throng_result throng_scene_move(throng_scene *scene, throng_instance instance, const float position[3]);
// Alpha counts in masked and blended materials.
throng_result throng_scene_set_color(throng_scene *scene, throng_instance instance, throng_color color);
// Copies the scene's `attribute_bytes`.
throng_result throng_scene_set_attributes(throng_scene *scene, throng_instance instance,
                                          const void *attributes);
// Ids need not differ. From its first id on, a scene takes 4 more bytes an instance on the CPU and on the
// GPU.
throng_result throng_scene_set_id(throng_scene *scene, throng_instance instance, uint32_t id);
throng_result throng_scene_set_hidden(throng_scene *scene, throng_instance instance, bool hidden);

// Bulk calls do all or nothing, and their errors name the element at fault. `handles` holds one
// throng_instance for each element. Where one is named twice the last value wins, or it is removed once.

// `handles` is optional, and receives `instances->count` handles.
throng_result throng_scene_add_many(throng_scene *scene, throng_model model,
                                    const throng_instances *instances, throng_instance *handles);
// Replaces the whole transforms if any part of one is given, and the colours, attributes and ids if they are
// given.
throng_result throng_scene_set_many(throng_scene *scene, throng_array handles,
                                    const throng_instances *instances);
// `positions` holds 3 floats each. Keeps rotations and scales.
throng_result throng_scene_move_many(throng_scene *scene, throng_array handles, size_t count,
                                     throng_array positions);
throng_result throng_scene_set_hidden_many(throng_scene *scene, throng_array handles, size_t count,
                                           bool hidden);
throng_result throng_scene_remove_many(throng_scene *scene, throng_array handles, size_t count);

typedef struct throng_instance_info {
    float matrix[16];
    throng_color color;
    uint32_t id;
    bool hidden;
} throng_instance_info;

throng_result throng_scene_get(throng_scene *scene, throng_instance instance, throng_instance_info *info);

// Instances in the scene, hidden ones and those of feeds included.
size_t throng_scene_count(const throng_scene *scene);

// A world-space box around every instance that is not hidden, in any pose and with its shading's margin;
// false when there is none. Visits each of them.
bool throng_scene_bounds(const throng_scene *scene, float min[3], float max[3]);

// Draws the scene as it is now into the current viewport, over what is there and against its depth. Call it
// as often as you like in a frame, with any cameras, and with edits in between.
throng_result throng_scene_draw(throng_scene *scene, const throng_camera *camera);

typedef enum throng_scene_part {
    THRONG_PART_OPAQUE = 1, // masked materials too
    THRONG_PART_BLENDED = 2,
    THRONG_PART_ALL = 3,
} throng_scene_part;

// As throng_scene_draw, for some of the materials, so that other things can be drawn between the two parts.
throng_result throng_scene_draw_part(throng_scene *scene, const throng_camera *camera,
                                     throng_scene_part part);

#ifdef __cplusplus
}
#endif
#endif
