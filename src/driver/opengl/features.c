// What a context has to offer, and its limits.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driver/opengl/state.h"

// A context of the version that took an extension in does not have to list it.
static const struct {
    const char *name;
    int version;
} NEEDED[] = {
    {"GL_ARB_compute_shader", 43},
    {"GL_ARB_shader_storage_buffer_object", 43},
    {"GL_ARB_multi_draw_indirect", 43},
    {"GL_ARB_buffer_storage", 44},
    {"GL_ARB_clip_control", 45},
    {"GL_ARB_direct_state_access", 45},
    {"GL_ARB_base_instance", 42},
    {"GL_ARB_clear_buffer_object", 43},
    {"GL_ARB_copy_image", 43},
    {"GL_ARB_draw_buffers_blend", 40},
    {"GL_ARB_draw_indirect", 40},
    {"GL_ARB_ES3_compatibility", 43},
    {"GL_ARB_get_texture_sub_image", 45},
    {"GL_ARB_gpu_shader5", 40},
    {"GL_ARB_sample_shading", 40},
    {"GL_ARB_separate_shader_objects", 41},
    {"GL_ARB_shader_image_load_store", 42},
    {"GL_ARB_shading_language_420pack", 42},
    {"GL_ARB_shading_language_packing", 42},
    {"GL_ARB_texture_storage", 42},
    {"GL_ARB_texture_storage_multisample", 43},
    {"GL_ARB_transform_feedback2", 40},
    {"GL_ARB_vertex_attrib_binding", 43},
    {"GL_ARB_viewport_array", 41},
    {"GL_KHR_debug", 43},
    {"GL_EXT_texture_sRGB_decode", 99},
};

#define LIMIT(name, least)                                                                                   \
    { name, least, "a " #name " of " #least }

// Those that OpenGL lets a context set lower. A block that both stages read counts twice in the combined one.
static const struct {
    GLenum name;
    GLint least;
    const char *text;
} NEEDED_LIMITS[] = {
    LIMIT(GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS, 8),
    LIMIT(GL_MAX_COMBINED_SHADER_STORAGE_BLOCKS, 16),
    LIMIT(GL_MAX_DEPTH_TEXTURE_SAMPLES, 4),
};

_Static_assert(TRG_MAX_STORAGE == 8, "the limits follow the bindings");

static bool has_extension(const trg_gl *gl, const char *name) {
    const GLint count = trg_gl_integer(gl, GL_NUM_EXTENSIONS);
    for (GLint i = 0; i < count; i++)
        if (strcmp((const char *)gl->fn.GetStringi(GL_EXTENSIONS, (GLuint)i), name) == 0)
            return true;
    return false;
}

// 43 for both "4.3" and "4.30", and 0 for OpenGL ES, whose text starts with a word.
static int version_of(const GLubyte *text) {
    char *end = NULL;
    const long major = text ? strtol((const char *)text, &end, 10) : 0;
    return major > 0 && end[0] == '.' ? (int)major * 10 + end[1] - '0' : 0;
}

static const char *find_lack(const trg_gl *gl) {
    const int version = version_of(gl->fn.GetString(GL_VERSION));
    if (version < 33 || !gl->fn.GetIntegerv || !gl->fn.GetStringi)
        return "desktop OpenGL 3.3";
    for (size_t i = 0; i < TRG_COUNT(NEEDED); i++)
        if (version < NEEDED[i].version && !has_extension(gl, NEEDED[i].name))
            return NEEDED[i].name;
    for (size_t i = 0; i < TRG_COUNT(NEEDED_LIMITS); i++)
        if (trg_gl_integer(gl, NEEDED_LIMITS[i].name) < NEEDED_LIMITS[i].least)
            return NEEDED_LIMITS[i].text;
    return NULL;
}

// Returns the first function that is missing, or NULL.
static const char *load_functions(trg_gl *gl, trg_gl_finder find, const void *user) {
    const char *missing = NULL;
#define LOAD(name, upper)                                                                                    \
    gl->fn.name = (PFNGL##upper##PROC)find(user, "gl" #name);                                                \
    missing = missing || gl->fn.name ? missing : "gl" #name;
    TRG_GL_FUNCTIONS(LOAD)
    return missing;
}

// NVIDIA compiles GLSL 4.30 on a context that reports 3.30. Mesa does not.
static bool compiles_glsl_430(const trg_gl *gl) {
    if (version_of(gl->fn.GetString(GL_SHADING_LANGUAGE_VERSION)) >= 43)
        return true;
    const GLuint shader = gl->fn.CreateShader(GL_FRAGMENT_SHADER);
    gl->fn.ShaderSource(shader, 1, (const char *[]){"#version 430\nvoid main() {}\n"}, NULL);
    gl->fn.CompileShader(shader);
    GLint compiled = GL_FALSE;
    gl->fn.GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    gl->fn.DeleteShader(shader);
    return compiled;
}

static void read_limits(trg_gl *gl) {
    GLint64 storage_bytes = 0;
    gl->fn.GetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &storage_bytes);
    // OpenGL states no limit on a buffer, and drivers keep sizes in 32 bits.
    gl->base.limits = (trg_driver_limits){
        .allocation_bytes = INT32_MAX,
        .constant_bytes = (size_t)trg_gl_integer(gl, GL_MAX_UNIFORM_BLOCK_SIZE),
        .storage_bytes = (size_t)TRG_MIN((uint64_t)storage_bytes, INT32_MAX),
        .constant_alignment = (size_t)trg_gl_integer(gl, GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT),
        .storage_alignment = (size_t)trg_gl_integer(gl, GL_SHADER_STORAGE_BUFFER_OFFSET_ALIGNMENT),
        .draw_records = INT32_MAX};
    const GLint texture_size = trg_gl_integer(gl, GL_MAX_TEXTURE_SIZE);
    const GLint target_size = trg_gl_integer(gl, GL_MAX_RENDERBUFFER_SIZE);
    gl->base.info.max_texture_size = (uint32_t)TRG_MIN(texture_size, target_size);
    gl->compatibility = trg_gl_integer(gl, GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_COMPATIBILITY_PROFILE_BIT;
    gl->old_glsl = !compiles_glsl_430(gl);
    gl->query_buffers = has_extension(gl, "GL_ARB_query_buffer_object");
    // Mesa's software driver blurs an image at its own size under anisotropy.
    gl->anisotropy = 1;
    if (!gl->base.info.software && has_extension(gl, "GL_EXT_texture_filter_anisotropic"))
        gl->fn.GetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY, &gl->anisotropy);
    gl->anisotropy = TRG_MIN(gl->anisotropy, TRG_MAX_ANISOTROPY);
}

throng_result trg_gl_examine_with(trg_gl *gl, trg_gl_finder find, const void *user, throng_error *error) {
    const char *missing = load_functions(gl, find, user);
    const char *name = gl->fn.GetString ? (const char *)gl->fn.GetString(GL_RENDERER) : NULL;
    if (!name)
        return TRG_FAIL(error, THRONG_ERROR_NO_DRIVER, "no OpenGL context is current on this thread");
    throng_device_info *info = &gl->base.info;
    *info = (throng_device_info){.driver = THRONG_DRIVER_OPENGL,
                                 .software = strstr(name, "llvmpipe") || strstr(name, "softpipe")};
    snprintf(info->name, sizeof info->name, "%s", name);
    const char *lack = find_lack(gl);
    if (lack || missing)
        return TRG_FAIL(error, THRONG_ERROR_UNSUPPORTED, "%s lacks %s", name, lack ? lack : missing);
    read_limits(gl);
    return THRONG_OK;
}

static throng_opengl_function ask_loader(const void *loader, const char *name) {
    return (*(const throng_opengl_loader *)loader)(name);
}

throng_result trg_gl_examine(trg_gl *gl, throng_opengl_loader loader, throng_error *error) {
    return trg_gl_examine_with(gl, ask_loader, &loader, error);
}
