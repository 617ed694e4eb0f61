// Programs and their vertex arrays. A pipeline is one of these with the state to draw it in.
#include <string.h>

#include "driver/opengl/state.h"

// Takes the place of a shader's first line, `#version 430`, on a context that refuses it.
static const char OLD_HEADER[] = "#version 330\n"
                                 "#extension GL_ARB_arrays_of_arrays : enable\n"
                                 "#extension GL_ARB_gpu_shader5 : enable\n"
                                 "#extension GL_ARB_sample_shading : enable\n"
                                 "#extension GL_ARB_separate_shader_objects : enable\n"
                                 "#extension GL_ARB_shader_image_load_store : enable\n"
                                 "#extension GL_ARB_shader_storage_buffer_object : enable\n"
                                 "#extension GL_ARB_shading_language_420pack : enable\n"
                                 "#extension GL_ARB_shading_language_packing : enable\n"
                                 "#extension GL_ARB_texture_query_levels : enable\n";

static throng_result add_stage(trg_gl *gl, const trg_gl_program *program, GLenum type,
                               const throng_shader_stage *stage, throng_error *error) {
    const char *body = stage->glsl ? strchr(stage->glsl, '\n') : NULL;
    if (!body)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "a stage of \"%s\" has no GLSL for OpenGL",
                        program->source->name);
    // To NVIDIA, this extension makes any stage a compute shader.
    const char *compute = type == GL_COMPUTE_SHADER ? "#extension GL_ARB_compute_shader : enable\n" : "";
    const char *const old_parts[] = {OLD_HEADER, compute, body};
    const GLuint shader = gl->fn.CreateShader(type);
    gl->fn.ShaderSource(shader, gl->old_glsl ? 3 : 1, gl->old_glsl ? old_parts : &stage->glsl, NULL);
    gl->fn.CompileShader(shader);
    GLint compiled = GL_FALSE;
    gl->fn.GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    char log[sizeof error->message] = "";
    if (compiled)
        gl->fn.AttachShader(program->name, shader);
    else
        gl->fn.GetShaderInfoLog(shader, sizeof log, NULL, log);
    gl->fn.DeleteShader(shader);
    return compiled ? THRONG_OK
                    : TRG_FAIL(error, THRONG_ERROR_UNSUPPORTED, "OpenGL could not compile \"%s\": %s",
                               program->source->name, log);
}

static void describe_vertices(trg_gl *gl, trg_gl_program *program) {
    static const GLenum types[] = {
        [THRONG_VALUE_FLOAT] = GL_FLOAT,
        [THRONG_VALUE_HALF] = GL_HALF_FLOAT,
        [THRONG_VALUE_UNORM8] = GL_UNSIGNED_BYTE,
        [THRONG_VALUE_SNORM8] = GL_BYTE,
        [THRONG_VALUE_UNORM16] = GL_UNSIGNED_SHORT,
        [THRONG_VALUE_SNORM16] = GL_SHORT,
        [THRONG_VALUE_UINT8] = GL_UNSIGNED_BYTE,
        [THRONG_VALUE_INT8] = GL_BYTE,
        [THRONG_VALUE_UINT16] = GL_UNSIGNED_SHORT,
        [THRONG_VALUE_INT16] = GL_SHORT,
        [THRONG_VALUE_UINT32] = GL_UNSIGNED_INT,
        [THRONG_VALUE_INT32] = GL_INT,
    };
    gl->fn.CreateVertexArrays(1, &program->vertex_array);
    const GLuint array = program->vertex_array;
    for (GLuint i = 0; i < TRG_MAX_STREAMS; i++)
        gl->fn.VertexArrayBindingDivisor(array, i, program->source->streams[i].per_instance);
    for (GLuint i = 0; i < TRG_MAX_ATTRIBUTES; i++) {
        const trg_attribute *attribute = &program->source->attributes[i];
        if (attribute->format == TRG_ATTRIBUTE_NONE)
            continue;
        const throng_value_type type = trg_attribute_type(attribute->format);
        const GLint count = (GLint)trg_attribute_count(attribute->format);
        gl->fn.EnableVertexArrayAttrib(array, i);
        gl->fn.VertexArrayAttribBinding(array, i, attribute->stream);
        if (type >= THRONG_VALUE_UINT8)
            gl->fn.VertexArrayAttribIFormat(array, i, count, types[type], attribute->offset);
        else
            gl->fn.VertexArrayAttribFormat(array, i, count, types[type], type >= THRONG_VALUE_UNORM8,
                                           attribute->offset);
    }
}

static throng_result fill_program(trg_gl *gl, trg_gl_program *program, throng_error *error) {
    const trg_program *source = program->source;
    program->name = gl->fn.CreateProgram();
    if (source->compute) {
        TRG_TRY(add_stage(gl, program, GL_COMPUTE_SHADER, source->compute, error));
    } else {
        TRG_TRY(add_stage(gl, program, GL_VERTEX_SHADER, source->vertex, error));
        TRG_TRY(add_stage(gl, program, GL_FRAGMENT_SHADER, source->fragment, error));
        describe_vertices(gl, program);
    }
    gl->fn.LinkProgram(program->name);
    GLint linked = GL_FALSE;
    gl->fn.GetProgramiv(program->name, GL_LINK_STATUS, &linked);
    if (linked)
        return THRONG_OK;
    char log[sizeof error->message] = "";
    gl->fn.GetProgramInfoLog(program->name, sizeof log, NULL, log);
    return TRG_FAIL(error, THRONG_ERROR_UNSUPPORTED, "OpenGL could not link \"%s\": %s", source->name, log);
}

static throng_result find_program(trg_gl *gl, const trg_program *source, trg_gl_program **found,
                                  throng_error *error) {
    for (*found = gl->programs; *found; *found = (*found)->next)
        if ((*found)->source == source)
            return THRONG_OK;
    trg_gl_program *made = trg_allocate(gl->heap, 1, sizeof *made);
    if (!made)
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "out of memory for a program's record");
    *made = (trg_gl_program){.next = gl->programs, .source = source};
    const throng_result result = fill_program(gl, made, error);
    if (result != THRONG_OK) {
        trg_gl_delete_program(gl, made);
        trg_free(gl->heap, made);
        return result;
    }
    *found = gl->programs = made;
    gl->constant_count = TRG_MAX(gl->constant_count, source->constant_count);
    gl->storage_count = TRG_MAX(gl->storage_count, source->storage_count);
    gl->texture_count = TRG_MAX(gl->texture_count, source->texture_count);
    return THRONG_OK;
}

throng_result trg_gl_create_pipeline(trg_gl *gl, const trg_pipeline_desc *desc,
                                     trg_driver_pipeline **pipeline, throng_error *error) {
    trg_gl_pipeline *made = trg_allocate(gl->heap, 1, sizeof *made);
    if (!made)
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "out of memory for a pipeline's record");
    *made = (trg_gl_pipeline){.base.program = desc->program, .desc = *desc};
    const throng_result result = find_program(gl, desc->program, &made->program, error);
    if (result != THRONG_OK) {
        trg_free(gl->heap, made);
        return result;
    }
    made->program->users++;
    *pipeline = &made->base;
    return THRONG_OK;
}

void trg_gl_delete_program(trg_gl *gl, const trg_gl_program *program) {
    gl->fn.DeleteVertexArrays(1, &program->vertex_array);
    gl->fn.DeleteProgram(program->name);
}

trg_gl_program *trg_gl_free_pipeline(trg_gl *gl, trg_gl_pipeline *pipeline) {
    trg_gl_program *program = pipeline->program;
    trg_free(gl->heap, pipeline);
    if (--program->users > 0)
        return NULL;
    trg_gl_program **link = &gl->programs;
    while (*link != program)
        link = &(*link)->next;
    *link = program->next;
    return program;
}
