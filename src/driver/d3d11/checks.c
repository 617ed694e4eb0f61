// Rules that Windows enforces by dropping a call or a binding, and that Wine forgives. They are checked
// against what the device itself says of its objects and state.
#include "driver/d3d11/state.h"

enum {
    MAX_OUTPUTS = TRG_MAX_STORAGE + D3D11_SIMULTANEOUS_RENDER_TARGET_COUNT + 1
};

// A texture gives its usage, bind flags and access alone.
static D3D11_BUFFER_DESC describe(ID3D11Resource *resource) {
    D3D11_RESOURCE_DIMENSION dimension;
    ID3D11Resource_GetType(resource, &dimension);
    D3D11_BUFFER_DESC buffer;
    if (dimension == D3D11_RESOURCE_DIMENSION_BUFFER) {
        ID3D11Buffer_GetDesc((ID3D11Buffer *)resource, &buffer);
        return buffer;
    }
    D3D11_TEXTURE2D_DESC texture;
    ID3D11Texture2D_GetDesc((ID3D11Texture2D *)resource, &texture);
    return (D3D11_BUFFER_DESC){0, texture.Usage, texture.BindFlags, texture.CPUAccessFlags};
}

static void check_range(const trg_dx *dx, const D3D11_BUFFER_DESC *buffer, size_t offset, size_t size,
                        const char *what) {
    if (size == 0 || offset > buffer->ByteWidth || size > buffer->ByteWidth - offset)
        trg_dx_complain(dx, "%s, %zu bytes at %zu, is empty or runs past its buffer of %u bytes", what, size,
                        offset, buffer->ByteWidth);
}

void trg_dx_check_view(const trg_dx *dx, ID3D11Resource *buffer, size_t offset, size_t size, bool written) {
    if (!dx->on_validation)
        return;
    const D3D11_BUFFER_DESC desc = describe(buffer);
    check_range(dx, &desc, offset, size, "a view");
    if (offset % (written ? 4 : D3D11_RAW_UAV_SRV_BYTE_ALIGNMENT) != 0)
        trg_dx_complain(dx, "a view starts at %zu, which is misaligned", offset);
    if (!(desc.BindFlags & (written ? D3D11_BIND_UNORDERED_ACCESS : D3D11_BIND_SHADER_RESOURCE)) ||
        (!written && !(desc.MiscFlags & D3D11_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS)))
        trg_dx_complain(dx, "a view is of a buffer that was not made for it");
}

void trg_dx_check_map(const trg_dx *dx, ID3D11Resource *resource, D3D11_MAP type) {
    if (!dx->on_validation)
        return;
    const D3D11_BUFFER_DESC desc = describe(resource);
    if (type == D3D11_MAP_READ ? !(desc.CPUAccessFlags & D3D11_CPU_ACCESS_READ)
                               : desc.Usage != D3D11_USAGE_DYNAMIC)
        trg_dx_complain(dx, "a resource is mapped in a way that it was not made for");
    if (type == D3D11_MAP_WRITE_NO_OVERWRITE &&
        (desc.BindFlags & ~(UINT)(D3D11_BIND_VERTEX_BUFFER | D3D11_BIND_INDEX_BUFFER)))
        trg_dx_complain(dx, "NO_OVERWRITE maps a buffer that is not of vertices and indices alone");
}

void trg_dx_check_copy(const trg_dx *dx, ID3D11Resource *to, size_t to_offset, ID3D11Resource *from,
                       size_t from_offset, size_t size) {
    if (!dx->on_validation)
        return;
    const D3D11_BUFFER_DESC desc = describe(to);
    check_range(dx, &desc, to_offset, size, "a copy's destination");
    if (desc.Usage == D3D11_USAGE_DYNAMIC ||
        ((desc.BindFlags & D3D11_BIND_CONSTANT_BUFFER) && size != desc.ByteWidth))
        trg_dx_complain(dx, "a copy goes to a dynamic buffer, or to a part of a constant buffer");
    if (to == from)
        trg_dx_complain(dx, "a copy stays within one buffer");
    if (from) {
        const D3D11_BUFFER_DESC source = describe(from);
        check_range(dx, &source, from_offset, size, "a copy's source");
    }
}

typedef struct audit {
    const trg_dx *dx;
    const char *name;
    ID3D11Resource *outputs[MAX_OUTPUTS];
    uint32_t output_count;
} audit;

// Releases the view, which may be NULL. Being bound keeps the resource alive.
static ID3D11Resource *resource_of(void *view) {
    ID3D11Resource *resource = NULL;
    if (view)
        ID3D11View_GetResource((ID3D11View *)view, &resource);
    trg_dx_release(resource);
    trg_dx_release(view);
    return resource;
}

static void check_not_output(const audit *state, const void *resource, const char *use) {
    for (uint32_t i = 0; i < state->output_count; i++)
        if (state->outputs[i] == resource)
            trg_dx_complain(state->dx, "\"%s\" has a resource bound as an output and also as %s", state->name,
                            use);
}

static void check_present(const audit *state, const void *object, uint32_t declared, char kind,
                          uint32_t number) {
    if (!object && (declared >> number & 1))
        trg_dx_complain(state->dx, "\"%s\" has nothing bound at %c%u", state->name, kind, number);
}

static void add_output(audit *state, void *view) {
    ID3D11Resource *resource = resource_of(view);
    check_not_output(state, resource, "another");
    if (resource)
        state->outputs[state->output_count++] = resource;
}

static void find_outputs(audit *state, uint32_t declared) {
    ID3D11UnorderedAccessView *unordered[TRG_MAX_STORAGE];
    ID3D11RenderTargetView *colors[D3D11_SIMULTANEOUS_RENDER_TARGET_COUNT];
    ID3D11DepthStencilView *depth = NULL;
    ID3D11DeviceContext_CSGetUnorderedAccessViews(state->dx->context, 0, TRG_COUNT(unordered), unordered);
    ID3D11DeviceContext_OMGetRenderTargets(state->dx->context, TRG_COUNT(colors), colors, &depth);
    for (uint32_t i = 0; i < TRG_COUNT(unordered); i++) {
        check_present(state, unordered[i], declared, 'u', i);
        add_output(state, unordered[i]);
    }
    // A host's attachments may be slices of one texture.
    for (uint32_t i = 0; i < TRG_COUNT(colors); i++)
        if (colors[i])
            state->outputs[state->output_count++] = resource_of(colors[i]);
    add_output(state, depth);
}

static void check_inputs(const audit *state, trg_dx_registers declared,
                         ID3D11ShaderResourceView *const *resources, ID3D11Buffer *const *constants) {
    for (uint32_t i = 0; i < TRG_DX_RESOURCES; i++) {
        check_present(state, resources[i], declared.resources, 't', i);
        check_not_output(state, resource_of(resources[i]), "a shader's input");
    }
    for (uint32_t i = 0; i < TRG_MAX_CONSTANTS; i++) {
        check_present(state, constants[i], declared.constants, 'b', i);
        trg_dx_release(constants[i]);
    }
}

static void check_streams(const audit *state, const trg_program *program) {
    ID3D11Buffer *buffers[TRG_MAX_STREAMS + 1];
    UINT strides[TRG_MAX_STREAMS + 1], offsets[TRG_MAX_STREAMS + 1];
    DXGI_FORMAT format;
    ID3D11DeviceContext_IAGetVertexBuffers(state->dx->context, 0, TRG_MAX_STREAMS, buffers, strides, offsets);
    ID3D11DeviceContext_IAGetIndexBuffer(state->dx->context, &buffers[TRG_MAX_STREAMS], &format,
                                         &offsets[TRG_MAX_STREAMS]);
    for (uint32_t i = 0; i < TRG_COUNT(buffers); i++) {
        if (i < TRG_MAX_STREAMS && program->streams[i].stride > 0 && !buffers[i])
            trg_dx_complain(state->dx, "\"%s\" has nothing bound as stream %u", state->name, i);
        check_not_output(state, buffers[i], "vertices or indices");
        trg_dx_release(buffers[i]);
    }
}

void trg_dx_check_bound(const trg_dx *dx, const trg_dx_program *program) {
    if (!dx->on_validation)
        return;
    audit state = {dx, program->source->name};
    find_outputs(&state, program->registers[0].unordered);
    ID3D11ShaderResourceView *resources[TRG_DX_RESOURCES];
    ID3D11Buffer *constants[TRG_MAX_CONSTANTS];
#define CHECK_STAGE(stage, declared)                                                                         \
    ID3D11DeviceContext_##stage##GetShaderResources(dx->context, 0, TRG_COUNT(resources), resources);        \
    ID3D11DeviceContext_##stage##GetConstantBuffers(dx->context, 0, TRG_COUNT(constants), constants);        \
    check_inputs(&state, declared, resources, constants)
    const trg_dx_registers none = {0};
    CHECK_STAGE(VS, program->compute ? none : program->registers[0]);
    CHECK_STAGE(PS, program->registers[1]);
    CHECK_STAGE(CS, program->compute ? program->registers[0] : none);
    check_streams(&state, program->source);
}
