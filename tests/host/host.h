// A renderer that plays the host, in Vulkan, OpenGL or Direct3D. Only one is open at a time.
#ifndef TEST_HOST_HOST_H
#define TEST_HOST_HOST_H

#include <throng/throng.h>

#include "support/gpu.h"

enum {
    SIDE = 32 // pixels
};

typedef enum host_color {
    COLOR_PLAIN,
    COLOR_SRGB,
    COLOR_FLOAT
} host_color;
typedef enum host_depth {
    DEPTH_FLOAT,
    DEPTH_STENCIL,
    DEPTH_16,
    DEPTH_NONE
} host_depth;

typedef struct host_desc {
    host_color color;
    host_depth depth;
    bool multisampled;
    bool unsampled_depth;  // not in OpenGL
    bool y_down;           // Vulkan alone
    bool minus_one_to_one; // OpenGL alone
    throng_conventions conventions;
    throng_context_desc context;
} host_desc;

// In the plane of `z`. Its colour is stored as a shader's would be.
typedef struct host_quad {
    float corners[4]; // x, y, x, y
    float color[4];
    float z;
} host_quad;

// What is stored, top row first. Normalised formats run from 0 to 1.
typedef struct host_picture {
    float at[SIDE][SIDE][4];
} host_picture;

typedef struct host_calls {
    throng_context *(*open)(const host_desc *desc);
    void (*close)(void); // destroys the context, and fails on any validation message or leak

    // Clears the next image to black, and has Throng use it.
    void (*begin)(void);
    void (*draw)(const float matrix[16], const host_quad *quad);
    void (*flush)(void);
    // Ends the frame and waits. The picture lasts until the next call.
    const host_picture *(*end)(void);

    // A texture of 2 by 1 sRGB pixels, which the host fills just now.
    throng_texture (*import_texture)(const throng_color pixels[2]);
    // The host's compute shader writes the reds of a 2 by 2 texture, as floats, to a buffer.
    throng_buffer (*sample)(throng_texture texture);
} host_calls;

extern const host_calls vulkan_host, opengl_host, d3d11_host;

#define ON_VULKAN (test_driver() == THRONG_DRIVER_VULKAN)
#define ON_OPENGL (test_driver() == THRONG_DRIVER_OPENGL)

static inline const host_calls *chosen_host(void) {
#ifdef _WIN32
    return &d3d11_host;
#else
    return ON_OPENGL ? &opengl_host : &vulkan_host;
#endif
}

#endif
