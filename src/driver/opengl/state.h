// What the OpenGL driver's files share. Unless a comment says otherwise, the context is current in these
// calls.
#ifndef TRG_DRIVER_OPENGL_STATE_H
#define TRG_DRIVER_OPENGL_STATE_H

#include <throng/opengl.h>

#include "base/error.h"
#include "driver/commands.h"
#include "driver/opengl/functions.h"

typedef struct trg_gl_buffer {
    trg_driver_buffer base;
    GLuint name;
    bool imported;
} trg_gl_buffer;

// Our own images hold the top row first, as on every driver. A host's target holds the bottom row first.
typedef struct trg_gl_image {
    trg_driver_image base;
    trg_host_target target; // the size of any image, and the rest for targets
    GLuint texture;         // of a target: its colour, with the samples averaged
    GLuint resolved;        // the framebuffer of a multisampled target's `texture`
    GLuint samples;         // the renderbuffer of its colour
    GLuint depth, data;     // textures
    bool mipmapped;
    bool imported;
} trg_gl_image;

// Shared by the pipelines of one trg_program.
typedef struct trg_gl_program {
    struct trg_gl_program *next;
    const trg_program *source;
    uint32_t users;
    GLuint name, vertex_array;
    GLuint indices; // these two are what the vertex array holds now
    trg_driver_span streams[TRG_MAX_STREAMS];
} trg_gl_program;

typedef struct trg_gl_pipeline {
    trg_driver_pipeline base;
    trg_gl_program *program;
    trg_pipeline_desc desc;
} trg_gl_pipeline;

typedef struct trg_gl_time {
    GLuint query;
    bool starts; // a submission, so that no interval ends here
} trg_gl_time;

typedef struct trg_gl_slot {
    GLsync fence; // NULL once it has been seen to finish
    trg_gl_time *times;
    double *intervals_ms;
    uint32_t time_count, time_capacity;
} trg_gl_slot;

typedef struct trg_gl_debug_state {
    void *callback, *user;
    bool output, synchronous;
} trg_gl_debug_state;

typedef struct trg_gl {
    trg_driver base;
    trg_gl_functions fn;
    trg_heap *heap;
    void (*on_validation)(void *user, const char *message); // NULL without validation
    void *user;

    // The context is a host's, a window's, or our own.
    trg_window_surface window;
    trg_gl_system system;
    trg_gl_debug_state found_debug;

    bool compatibility; // the profile, which has more state
    bool old_glsl;      // it refuses `#version 430`
    bool query_buffers;
    float anisotropy;
    trg_gl_slot slots[TRG_MAX_SLOTS];
    trg_gl_program *programs;
    uint32_t constant_count, storage_count, texture_count; // the most that any program binds
    GLuint samplers[2 * TRG_SAMPLER_COUNT + 1];            // the last compares
    trg_driver_buffer *spare_indices;
} trg_gl;

static inline GLuint trg_gl_name_of(trg_driver_span span) {
    return ((const trg_gl_buffer *)span.buffer)->name;
}

// OpenGL takes an offset into a bound buffer as a pointer.
static inline void *trg_gl_offset(size_t offset) {
    return (void *)offset; // NOLINT(performance-no-int-to-ptr)
}

static inline GLint trg_gl_integer(const trg_gl *gl, GLenum name) {
    GLint value = 0;
    gl->fn.GetIntegerv(name, &value);
    return value;
}

static inline void trg_gl_switch(const trg_gl *gl, GLenum name, bool on) {
    (on ? gl->fn.Enable : gl->fn.Disable)(name);
}

// posix/ or windows/. These need no current context.
throng_result trg_gl_open_system(trg_gl *gl, throng_error *error);
void trg_gl_close_system(trg_gl *gl);
// Makes a context of our own on the best device with `name` in its name.
throng_result trg_gl_choose_device(trg_gl *gl, const char *name, throng_error *error);
// trg_gl_examine for a host's context, with functions from the system where `loader` is NULL.
throng_result trg_gl_examine_host(trg_gl *gl, throng_opengl_loader loader, throng_error *error);
// Notes the thread's current context, for trg_gl_bring_back.
void trg_gl_set_aside(trg_gl *gl);
void trg_gl_bring_back(const trg_gl *gl);
bool trg_gl_make_own_current(const trg_gl *gl, bool current);

// current.c. These need no current context.
throng_result trg_gl_check_host(const trg_gl *gl, throng_error *error);
// Makes the driver's context current. After a success, trg_gl_leave brings back the thread's own.
throng_result trg_gl_enter(trg_gl *gl, throng_error *error);
void trg_gl_leave(trg_gl *gl);

// features.c. Loads the functions and reads the limits, or names what the context lacks.
typedef throng_opengl_function (*trg_gl_finder)(const void *user, const char *name);
throng_result trg_gl_examine_with(trg_gl *gl, trg_gl_finder find, const void *user, throng_error *error);
throng_result trg_gl_examine(trg_gl *gl, throng_opengl_loader loader, throng_error *error);

// debug.c
void trg_gl_start_listening(trg_gl *gl);
void trg_gl_stop_listening(trg_gl *gl);

// resources.c
throng_result trg_gl_create_buffer(trg_gl *gl, const trg_buffer_desc *desc, trg_driver_buffer **buffer,
                                   throng_error *error);
void trg_gl_delete_buffer(trg_gl *gl, const trg_gl_buffer *buffer);
throng_result trg_gl_create_image(trg_gl *gl, const trg_image_desc *desc, trg_driver_image **image,
                                  throng_error *error);
void trg_gl_delete_image(trg_gl *gl, const trg_gl_image *image);
GLuint trg_gl_sampler(trg_gl *gl, const trg_driver_binding *binding);

// pipeline.c
throng_result trg_gl_create_pipeline(trg_gl *gl, const trg_pipeline_desc *desc,
                                     trg_driver_pipeline **pipeline, throng_error *error);
void trg_gl_delete_program(trg_gl *gl, const trg_gl_program *program);
// Needs no current context. Returns the program, for the caller to delete and free, if this was its last
// user.
trg_gl_program *trg_gl_free_pipeline(trg_gl *gl, trg_gl_pipeline *pipeline);

// replay.c
throng_result trg_gl_replay(trg_gl *gl, const trg_submission *submission, throng_error *error);

// transfers.c
void trg_gl_write_texture(trg_gl *gl, const trg_write_texture_command *write);
void trg_gl_read_target(trg_gl *gl, const trg_read_target_command *read);
void trg_gl_capture(trg_gl *gl, const trg_capture_command *capture);
void trg_gl_copy_to_window(trg_gl *gl, const trg_gl_image *target);
// Copies stored values, or with `linear` works on decoded ones. Each box is x0, y0, x1, y1.
void trg_gl_blit(trg_gl *gl, GLuint from, const GLint *from_box, GLuint to, const GLint *to_box, bool linear);

// slots.c
throng_result trg_gl_submit(trg_gl *gl, const trg_submission *submission, double *wait_ms,
                            throng_error *error);
void trg_gl_write_time(trg_gl *gl, trg_gl_slot *slot, bool starts);
throng_result trg_gl_check_slot(trg_gl *gl, trg_gl_slot *slot, bool waits, throng_error *error);
void trg_gl_delete_slot(trg_gl *gl, const trg_gl_slot *slot);

// host.c
extern const trg_host_calls TRG_GL_HOST_CALLS;

#endif
