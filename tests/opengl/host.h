// Plays a program that has an OpenGL context of its own.
#ifndef TEST_OPENGL_HOST_H
#define TEST_OPENGL_HOST_H

#define GL_GLEXT_PROTOTYPES
#define EGL_NO_X11
#include <EGL/egl.h>
#include <GL/gl.h>
#include <throng/opengl.h>

enum {
    HOST_SIZE = 16 // of the default framebuffer, which has depth and stencil
};

typedef struct test_host {
    EGLDisplay display;
    EGLSurface surface;
    EGLContext context;
    bool compatibility;
} test_host;

// Asks for OpenGL 3.3, and makes it current.
test_host host_open(bool compatibility);
// Fails the test if OpenGL holds an error.
void host_close(const test_host *host);

// Bound for drawing and reading, with the whole of it as the viewport. A format of 0 leaves that out.
GLuint host_framebuffer(GLenum color, GLenum second_color, GLenum depth, GLsizei samples);
GLuint host_buffer(GLsizeiptr size, const void *data);

// Sets all that it can to values that would spoil a picture. Leaves the draw framebuffer and first viewport.
void host_set_hostile_state(const test_host *host);
// Undoes as much of that as reading needs, and reads the bound draw framebuffer. Rows count from the bottom.
void host_read(GLenum draw_buffer, GLint x, GLint y, float *rgba);

// Every value that glGet gives: plain, indexed, and for each texture unit.
typedef struct host_dump host_dump;
host_dump *host_dump_state(void);
// Fails the test if OpenGL holds an error, or anything differs from the dump.
void host_check_state(const host_dump *before);

#endif
