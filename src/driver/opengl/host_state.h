// The state that a submission depends on or changes, and a host's own values of it.
#ifndef TRG_DRIVER_OPENGL_HOST_STATE_H
#define TRG_DRIVER_OPENGL_HOST_STATE_H

#include "driver/opengl/state.h"

typedef struct trg_gl_attachment_state {
    GLboolean blend, mask[4];
    GLint blending[6]; // four factors and two equations
} trg_gl_attachment_state;

typedef struct trg_gl_range {
    GLint buffer;
    GLint64 start, size;
} trg_gl_range;

typedef struct trg_gl_host_state {
    uint64_t switches; // a bit for each
    GLint program, vertex_array, framebuffer, records, constants, storage, active_texture;
    GLint front_face, cull_face, polygon_mode[2], provoking_vertex, clip_origin, clip_depth;
    GLint depth_function, depth_mask, scissor[4];
    GLfloat viewport[4], clear_color[4];
    GLdouble depth_range[2], clear_depth;
    bool scissored, feeding_back;
    trg_gl_attachment_state attachments[THRONG_MAX_COLOR_ATTACHMENTS];
    trg_gl_range constant_ranges[TRG_MAX_CONSTANTS], storage_ranges[TRG_MAX_STORAGE];
    GLint multisampled_texture; // of unit 0
    GLint textures[TRG_MAX_TEXTURES], samplers[TRG_MAX_TEXTURES];
} trg_gl_host_state;

// Sets what no command changes.
void trg_gl_set_fixed_state(const trg_gl *gl);

// A host's transform feedback is paused between these two.
void trg_gl_save_state(const trg_gl *gl, trg_gl_host_state *state);
void trg_gl_restore_state(const trg_gl *gl, const trg_gl_host_state *state);

#endif
