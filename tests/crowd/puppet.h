// A model with a skin, and copies of it that are posed on the CPU by plain arithmetic.
#ifndef TEST_CROWD_PUPPET_H
#define TEST_CROWD_PUPPET_H

#include <throng/animation.h>

#include "scene/rig.h"

enum {
    PUPPET_JOINTS = 260, // more than a byte counts
    PUPPET_VERTICES = 18,
    PUPPET_POSES = 13,
    CAST = 16, // places on the stage
};

enum {
    WAVE,  // 1.5 s, with poses at uneven times
    STEP,  // 1 s, holding one pose until 0.4 s and then another
    SMILE, // refused
    REACH, // 2 s, in which the last third of the vertices travel 20 along x
    STAND, // a single pose
    PUPPET_CLIPS
};

typedef struct puppet {
    float positions[PUPPET_VERTICES][3], normals[PUPPET_VERTICES][3], colors[PUPPET_VERTICES][4];
    uint16_t joints[PUPPET_VERTICES][4];
    float weights[PUPPET_VERTICES][4];
    uint16_t indices[72];
    float poses[PUPPET_POSES][PUPPET_JOINTS][16]; // the first is the rest pose
    throng_clip clips[PUPPET_CLIPS];
    throng_skin skin;
    throng_mesh mesh;
    throng_level level;
    throng_material material;
    throng_model_desc desc; // which points to all of the above
} puppet;

// Three gems in a row, whose vertices follow one to four joints. The caller frees it.
puppet *puppet_make(uint64_t seed);

// A moment in a clip, mixed with a share of another.
typedef struct posture {
    uint32_t clip;
    double seconds;
    uint32_t former_clip;
    double former_seconds, former_share;
} posture;

#define AT_REST ((posture){THRONG_REST_POSE})

void puppet_joint(const puppet *figure, posture pose, uint32_t joint, double matrix[16]);
void puppet_vertex(const puppet *figure, posture pose, uint32_t vertex, float position[3], float normal[3]);

// A lit scene to play in, and another for the copies.
typedef struct theatre {
    test_rig rig;
    throng_scene *copies;
    puppet *figure;
    throng_model model;
    throng_shading shading; // for the copies; optional
    throng_camera camera;
} theatre;

// With a puppet of that alpha mode, and pages of 256 instances.
theatre theatre_open(throng_alpha_mode mode);
void theatre_close(theatre *stage);

// One of CAST places, in a grid that fills the picture. Some mirror.
throng_transform theatre_place(uint32_t index);

// Puts an instance in each place.
void theatre_fill(theatre *stage, throng_instance cast[CAST]);

void theatre_add_copy(theatre *stage, const puppet *figure, posture pose, const throng_transform *transform);

// The two scenes look the same, and not empty. Removes the copies.
#define assert_like_copies(stage) theatre_compare(stage, __FILE__, __LINE__)
void theatre_compare(theatre *stage, const char *file, int line);

// The same, with a copy in each place.
#define assert_postures(stage, poses) theatre_compare_all(stage, poses, __FILE__, __LINE__)
void theatre_compare_all(theatre *stage, const posture poses[CAST], const char *file, int line);

// `seconds` within a loop of that length.
double looped(double seconds, double length);

#endif
