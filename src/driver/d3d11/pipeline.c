// Shaders, input layouts and state objects.
#include "driver/d3d11/state.h"

static DXGI_FORMAT format_of(trg_attribute_format format) {
// clang-format off
#define OF_BITS(bits, kind, three) \
    {DXGI_FORMAT_R##bits##_##kind, DXGI_FORMAT_R##bits##G##bits##_##kind, (three), \
     DXGI_FORMAT_R##bits##G##bits##B##bits##A##bits##_##kind}
    // clang-format on
#define NARROW(bits, kind) OF_BITS(bits, kind, DXGI_FORMAT_UNKNOWN)
#define WIDE(kind) OF_BITS(32, kind, DXGI_FORMAT_R32G32B32_##kind)
    static const DXGI_FORMAT formats[][4] = {
        [THRONG_VALUE_FLOAT] = WIDE(FLOAT),         [THRONG_VALUE_HALF] = NARROW(16, FLOAT),
        [THRONG_VALUE_UNORM8] = NARROW(8, UNORM),   [THRONG_VALUE_SNORM8] = NARROW(8, SNORM),
        [THRONG_VALUE_UNORM16] = NARROW(16, UNORM), [THRONG_VALUE_SNORM16] = NARROW(16, SNORM),
        [THRONG_VALUE_UINT8] = NARROW(8, UINT),     [THRONG_VALUE_INT8] = NARROW(8, SINT),
        [THRONG_VALUE_UINT16] = NARROW(16, UINT),   [THRONG_VALUE_INT16] = NARROW(16, SINT),
        [THRONG_VALUE_UINT32] = WIDE(UINT),         [THRONG_VALUE_INT32] = WIDE(SINT)};
    return formats[trg_attribute_type(format)][trg_attribute_count(format) - 1];
}

static HRESULT make_layout(const trg_dx *dx, const trg_program *source, ID3D11InputLayout **layout) {
    D3D11_INPUT_ELEMENT_DESC elements[TRG_MAX_ATTRIBUTES];
    UINT count = 0;
    for (UINT i = 0; i < TRG_MAX_ATTRIBUTES; i++) {
        const trg_attribute *attribute = &source->attributes[i];
        const bool steps = source->streams[attribute->stream].per_instance;
        if (attribute->format)
            elements[count++] = (D3D11_INPUT_ELEMENT_DESC){
                attribute->semantic ? attribute->semantic : "TEXCOORD",
                attribute->semantic ? attribute->semantic_index : i,
                format_of(attribute->format),
                attribute->stream,
                attribute->offset,
                steps ? D3D11_INPUT_PER_INSTANCE_DATA : D3D11_INPUT_PER_VERTEX_DATA,
                steps};
    }
    return count ? ID3D11Device_CreateInputLayout(dx->device, elements, count, source->vertex->dxbc,
                                                  source->vertex->dxbc_bytes, layout)
                 : S_OK;
}

static throng_result made(const trg_dx *dx, HRESULT result, const trg_program *source, const char *what,
                          throng_error *error) {
    const throng_result outcome = trg_dx_result(dx, result, what, error);
    if (outcome != THRONG_OK)
        trg_error_prefix(error, "\"%s\"", source->name);
    return outcome;
}

static HRESULT make_shader(const trg_dx *dx, trg_dx_program *program, const throng_shader_stage *stage,
                           bool pixel) {
    const size_t size = stage->dxbc_bytes;
    unsigned char *code = trg_allocate(dx->heap, size, 1);
    if (!code)
        return E_OUTOFMEMORY;
    trg_dx_mend(stage, code);
    const HRESULT result =
        pixel ? ID3D11Device_CreatePixelShader(dx->device, code, size, NULL, &program->pixel)
        : program->source->compute
            ? ID3D11Device_CreateComputeShader(dx->device, code, size, NULL, &program->compute)
            : ID3D11Device_CreateVertexShader(dx->device, code, size, NULL, &program->vertex);
    trg_free(dx->heap, code);
    return result;
}

static throng_result fill_program(const trg_dx *dx, trg_dx_program *program, throng_error *error) {
    const trg_program *source = program->source;
    const throng_shader_stage *first = source->compute ? source->compute : source->vertex,
                              *pixel = source->fragment;
    TRG_TRY(trg_dx_read_registers(first, source, &program->registers[0], error));
    if (source->compute)
        return made(dx, make_shader(dx, program, first, false), source, "the compute stage", error);
    TRG_TRY(trg_dx_read_registers(pixel, source, &program->registers[1], error));
    TRG_TRY(trg_dx_check_linkage(source, error));
    TRG_TRY(made(dx, make_shader(dx, program, first, false), source, "the vertex stage", error));
    TRG_TRY(made(dx, make_shader(dx, program, pixel, true), source, "the pixel stage", error));
    return made(dx, make_layout(dx, source, &program->layout), source, "the attributes", error);
}

static throng_result share_program(trg_dx *dx, trg_dx_pipeline *pipeline, throng_error *error) {
    trg_dx_program *program = dx->programs;
    while (program && program->source != pipeline->base.program)
        program = program->next;
    if (!program) {
        program = trg_allocate(dx->heap, 1, sizeof *program);
        if (!program)
            return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "out of memory for a program's record");
        *program = (trg_dx_program){.next = dx->programs, .source = pipeline->base.program};
        dx->programs = program;
    }
    pipeline->program = program;
    return program->users++ == 0 ? fill_program(dx, program, error) : THRONG_OK;
}

static D3D11_BLEND_DESC blend_of(const trg_pipeline_desc *desc) {
    const bool adds = desc->state.blend_mode == THRONG_BLEND_ADD,
               multiplies = desc->state.blend_mode == THRONG_BLEND_MULTIPLY;
    D3D11_BLEND_DESC blend = {.IndependentBlendEnable = TRUE};
    for (uint32_t i = 0; i < TRG_COUNT(blend.RenderTarget); i++) {
        const bool written = i < trg_colors_written(desc), data = desc->format.has_data && i == 1;
        blend.RenderTarget[i] = (D3D11_RENDER_TARGET_BLEND_DESC){
            .BlendEnable = desc->state.blend && written && !data,
            .SrcBlend = multiplies ? D3D11_BLEND_DEST_COLOR : D3D11_BLEND_ONE,
            .DestBlend = adds ? D3D11_BLEND_ONE : D3D11_BLEND_INV_SRC_ALPHA,
            .BlendOp = D3D11_BLEND_OP_ADD,
            .SrcBlendAlpha = multiplies ? D3D11_BLEND_ZERO : D3D11_BLEND_ONE,
            .DestBlendAlpha = multiplies ? D3D11_BLEND_ONE : D3D11_BLEND_INV_SRC_ALPHA,
            .BlendOpAlpha = D3D11_BLEND_OP_ADD,
            .RenderTargetWriteMask = written ? D3D11_COLOR_WRITE_ENABLE_ALL : 0};
    }
    return blend;
}

static throng_result add_states(const trg_dx *dx, const trg_pipeline_desc *desc, trg_dx_pipeline *pipeline,
                                throng_error *error) {
    const trg_draw_state *state = &desc->state;
    const D3D11_RASTERIZER_DESC raster = {.FillMode = D3D11_FILL_SOLID,
                                          .CullMode = state->cull_back ? D3D11_CULL_BACK : D3D11_CULL_NONE,
                                          .FrontCounterClockwise = !state->clockwise,
                                          .DepthClipEnable = TRUE,
                                          .ScissorEnable = TRUE,
                                          .MultisampleEnable = TRUE};
    const D3D11_DEPTH_STENCILOP_DESC kept = {D3D11_STENCIL_OP_KEEP, D3D11_STENCIL_OP_KEEP,
                                             D3D11_STENCIL_OP_KEEP, D3D11_COMPARISON_ALWAYS};
    // Direct3D writes depth only while it tests it.
    const D3D11_DEPTH_STENCIL_DESC depth = {
        .DepthEnable = state->depth_test || state->depth_write,
        .DepthWriteMask = state->depth_write ? D3D11_DEPTH_WRITE_MASK_ALL : D3D11_DEPTH_WRITE_MASK_ZERO,
        .DepthFunc = !state->depth_test            ? D3D11_COMPARISON_ALWAYS
                     : desc->format.reversed_depth ? D3D11_COMPARISON_GREATER_EQUAL
                                                   : D3D11_COMPARISON_LESS_EQUAL,
        .FrontFace = kept,
        .BackFace = kept};
    const D3D11_BLEND_DESC blend = blend_of(desc);
    HRESULT result = ID3D11Device_CreateRasterizerState(dx->device, &raster, &pipeline->raster);
    if (SUCCEEDED(result))
        result = ID3D11Device_CreateDepthStencilState(dx->device, &depth, &pipeline->depth);
    if (SUCCEEDED(result))
        result = ID3D11Device_CreateBlendState(dx->device, &blend, &pipeline->blend);
    return made(dx, result, desc->program, "the draw state", error);
}

throng_result trg_dx_create_pipeline(trg_driver *driver, const trg_pipeline_desc *desc,
                                     trg_driver_pipeline **pipeline, throng_error *error) {
    trg_dx *dx = (trg_dx *)driver;
    trg_dx_pipeline *record = trg_allocate_zeroed(dx->heap, 1, sizeof *record);
    if (!record)
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "out of memory for a pipeline's record");
    record->base.program = desc->program;
    trg_dx_skip_messages(dx);
    throng_result result = share_program(dx, record, error);
    if (result == THRONG_OK && !desc->program->compute)
        result = add_states(dx, desc, record, error);
    trg_dx_report_messages(dx);
    if (result == THRONG_OK)
        *pipeline = &record->base;
    else
        trg_dx_destroy_pipeline(driver, &record->base);
    return result;
}

static void free_program(trg_dx *dx, trg_dx_program *program) {
    trg_dx_program **link = &dx->programs;
    while (*link != program)
        link = &(*link)->next;
    *link = program->next;
    trg_dx_release(program->layout);
    trg_dx_release(program->vertex);
    trg_dx_release(program->pixel);
    trg_dx_release(program->compute);
    trg_free(dx->heap, program);
}

void trg_dx_destroy_pipeline(trg_driver *driver, trg_driver_pipeline *destroyed) {
    trg_dx *dx = (trg_dx *)driver;
    trg_dx_pipeline *pipeline = (trg_dx_pipeline *)destroyed;
    if (pipeline->program && --pipeline->program->users == 0)
        free_program(dx, pipeline->program);
    trg_dx_release(pipeline->raster);
    trg_dx_release(pipeline->depth);
    trg_dx_release(pipeline->blend);
    trg_free(dx->heap, pipeline);
}
