// The host's pipeline state and Throng's do not meet.
#include "d3d11_host.h"
#include "odd_stages.inc"
#include "scene/rig.h"

#define CALL(method, ...) d3d.immediate->lpVtbl->method(d3d.immediate, __VA_ARGS__)
#define EACH_STAGE(action) action(VS, 0) action(HS, 1) action(DS, 2) action(GS, 3) action(PS, 4) action(CS, 5)

enum {
    STAGES = 6,
    CONSTANTS = D3D11_COMMONSHADER_CONSTANT_BUFFER_API_SLOT_COUNT,
    RESOURCES = D3D11_COMMONSHADER_INPUT_RESOURCE_SLOT_COUNT,
    SAMPLERS = D3D11_COMMONSHADER_SAMPLER_SLOT_COUNT,
    UNORDERED = D3D11_PS_CS_UAV_REGISTER_COUNT,
    STREAMS = 16,
    VIEWPORTS = 3,
};

typedef struct bound_objects {
    ID3D11InputLayout *layout;
    ID3D11Buffer *streams[STREAMS], *indices, *outputs[4];
    void *shaders[STAGES];
    ID3D11Buffer *constants[STAGES][CONSTANTS];
    ID3D11ShaderResourceView *resources[STAGES][RESOURCES];
    ID3D11SamplerState *samplers[STAGES][SAMPLERS];
    ID3D11UnorderedAccessView *compute_unordered[UNORDERED], *pixel_unordered[UNORDERED - 1];
    ID3D11RasterizerState *raster;
    ID3D11BlendState *blend;
    ID3D11DepthStencilState *depth_state;
    ID3D11RenderTargetView *color;
    ID3D11DepthStencilView *depth;
    ID3D11Predicate *predicate;
} bound_objects;

enum {
    OBJECTS = sizeof(bound_objects) / sizeof(void *)
};

typedef struct bound_values {
    UINT strides[STREAMS], offsets[STREAMS], index_offset;
    DXGI_FORMAT index_format;
    D3D11_PRIMITIVE_TOPOLOGY topology;
    UINT first_constants[STAGES][CONSTANTS], constant_counts[STAGES][CONSTANTS];
    UINT viewport_count, scissor_count;
    D3D11_VIEWPORT viewports[VIEWPORTS];
    D3D11_RECT scissors[VIEWPORTS];
    float blend_factor[4];
    UINT sample_mask, stencil;
    BOOL predicate;
} bound_values;

typedef struct pipeline_state {
    union {
        bound_objects objects;
        void *all[OBJECTS];
    };
    bound_values values;
} pipeline_state;

static void set_state(const pipeline_state *state) {
    const bound_objects *o = &state->objects;
    const bound_values *v = &state->values;
    CALL(IASetInputLayout, o->layout);
    CALL(IASetVertexBuffers, 0, STREAMS, o->streams, v->strides, v->offsets);
    CALL(IASetIndexBuffer, o->indices, v->index_format, v->index_offset);
    CALL(IASetPrimitiveTopology, v->topology);
#define SET(stage, i)                                                                                        \
    CALL(stage##SetShader, o->shaders[i], NULL, 0);                                                          \
    CALL(stage##SetConstantBuffers1, 0, CONSTANTS, o->constants[i], v->first_constants[i],                   \
         v->constant_counts[i]);                                                                             \
    CALL(stage##SetShaderResources, 0, RESOURCES, o->resources[i]);                                          \
    CALL(stage##SetSamplers, 0, SAMPLERS, o->samplers[i]);
    EACH_STAGE(SET)
    CALL(CSSetUnorderedAccessViews, 0, UNORDERED, o->compute_unordered, NULL);
    CALL(SOSetTargets, 4, o->outputs, (UINT[4]){0});
    CALL(RSSetState, o->raster);
    CALL(RSSetViewports, v->viewport_count, v->viewports);
    CALL(RSSetScissorRects, v->scissor_count, v->scissors);
    CALL(OMSetBlendState, o->blend, v->blend_factor, v->sample_mask);
    CALL(OMSetDepthStencilState, o->depth_state, v->stencil);
    CALL(OMSetRenderTargetsAndUnorderedAccessViews, 1, &o->color, o->depth, 1, UNORDERED - 1,
         o->pixel_unordered, NULL);
    CALL(SetPredication, o->predicate, v->predicate);
}

static void assert_state(const pipeline_state *expected) {
    pipeline_state found = {.values = {.viewport_count = VIEWPORTS, .scissor_count = VIEWPORTS}};
    bound_objects *o = &found.objects;
    bound_values *v = &found.values;
    CALL(IAGetInputLayout, &o->layout);
    CALL(IAGetVertexBuffers, 0, STREAMS, o->streams, v->strides, v->offsets);
    CALL(IAGetIndexBuffer, &o->indices, &v->index_format, &v->index_offset);
    CALL(IAGetPrimitiveTopology, &v->topology);
#define GET(stage, i)                                                                                        \
    CALL(stage##GetShader, (void *)&o->shaders[i], NULL, NULL);                                              \
    CALL(stage##GetConstantBuffers1, 0, CONSTANTS, o->constants[i], v->first_constants[i],                   \
         v->constant_counts[i]);                                                                             \
    CALL(stage##GetShaderResources, 0, RESOURCES, o->resources[i]);                                          \
    CALL(stage##GetSamplers, 0, SAMPLERS, o->samplers[i]);
    EACH_STAGE(GET)
    CALL(CSGetUnorderedAccessViews, 0, UNORDERED, o->compute_unordered);
    CALL(SOGetTargets, 4, o->outputs);
    CALL(RSGetState, &o->raster);
    CALL(RSGetViewports, &v->viewport_count, v->viewports);
    CALL(RSGetScissorRects, &v->scissor_count, v->scissors);
    CALL(OMGetBlendState, &o->blend, v->blend_factor, &v->sample_mask);
    CALL(OMGetDepthStencilState, &o->depth_state, &v->stencil);
    CALL(OMGetRenderTargetsAndUnorderedAccessViews, 1, &o->color, &o->depth, 1, UNORDERED - 1,
         o->pixel_unordered);
    CALL(GetPredication, &o->predicate, &v->predicate);
    for (int i = 0; i < OBJECTS; i++) {
        release(found.all[i]);
        assert_ptr_equal(found.all[i], expected->all[i]);
    }
    assert_memory_equal(v, &expected->values, sizeof *v);
}

#define MAKE(kind, field, ...)                                                                               \
    do {                                                                                                     \
        MUST(d3d.device->lpVtbl->Create##kind(d3d.device, __VA_ARGS__, (void *)&(field)));                   \
        keep(field);                                                                                         \
    } while (0)

static ID3D11Buffer *buffer_for(UINT use) {
    return make_buffer((D3D11_BUFFER_DESC){4096, .BindFlags = use}, NULL);
}

// Neighbouring slots and stages differ. The host's colour is among the resources.
static void choose_slots(pipeline_state *odd) {
    ID3D11Buffer *constants[5];
    ID3D11ShaderResourceView *resources[5];
    ID3D11SamplerState *samplers[5];
    for (int i = 0; i < 5; i++) {
        constants[i] = buffer_for(D3D11_BIND_CONSTANT_BUFFER);
        resources[i] = make_sampled_view(d3d.drawn, NULL);
        MAKE(SamplerState, samplers[i], (&(D3D11_SAMPLER_DESC){0, 4, 4, 4, (float)i, .ComparisonFunc = 1}));
    }
    for (UINT stage = 0; stage < STAGES; stage++) {
        for (UINT i = 0; i < RESOURCES; i++)
            odd->objects.resources[stage][i] = resources[(stage + i) % 5];
        for (UINT i = 0; i < SAMPLERS; i++)
            odd->objects.samplers[stage][i] = samplers[(stage + i) % 5];
        for (UINT i = 0; i < CONSTANTS; i++) {
            odd->objects.constants[stage][i] = constants[(stage + i) % 5];
            odd->values.first_constants[stage][i] = 16 * (1 + i % 7);
            odd->values.constant_counts[stage][i] = 16 * (1 + stage);
        }
    }
    for (UINT i = 0; i < STREAMS; i++) {
        odd->objects.streams[i] = buffer_for(D3D11_BIND_VERTEX_BUFFER);
        odd->values.strides[i] = 20 + 4 * i;
        odd->values.offsets[i] = 100 + 4 * i;
    }
    for (UINT i = 0; i < 4; i++)
        odd->objects.outputs[i] = buffer_for(D3D11_BIND_STREAM_OUTPUT);
    const D3D11_TEXTURE2D_DESC texel = {.Format = DXGI_FORMAT_R32_UINT,
                                        .BindFlags = D3D11_BIND_UNORDERED_ACCESS};
    for (UINT i = 0; i < 2 * UNORDERED - 1; i++) {
        ID3D11UnorderedAccessView **slot =
            i < UNORDERED ? &odd->objects.compute_unordered[i] : &odd->objects.pixel_unordered[i - UNORDERED];
        MAKE(UnorderedAccessView, *slot, (ID3D11Resource *)make_texture(texel, NULL, 0), NULL);
    }
}

// Nearly any one piece of it would stop a draw.
static void choose_odd_state(pipeline_state *odd) {
    *odd = (pipeline_state){.values = {.index_offset = 6,
                                       .index_format = DXGI_FORMAT_R16_UINT,
                                       .topology = D3D11_PRIMITIVE_TOPOLOGY_3_CONTROL_POINT_PATCHLIST,
                                       .viewport_count = VIEWPORTS,
                                       .scissor_count = VIEWPORTS,
                                       .viewports = {{1, 2, 3, 4, 0.25F, 0.5F}, {0, 0, 1, 1}, {5, 5, 2, 2}},
                                       .scissors = {{1, 1, 2, 2}, {0, 0, 1, 1}, {3, 3, 4, 4}},
                                       .blend_factor = {0.1F, 0.2F, 0.3F, 0.4F},
                                       .sample_mask = 0x50,
                                       .stencil = 77}};
    bound_objects *o = &odd->objects;
    choose_slots(odd);
    CALL(IAGetInputLayout, &o->layout);
    CALL(VSGetShader, (void *)&o->shaders[0], NULL, NULL);
    keep(o->layout);
    keep(o->shaders[0]);
    MAKE(HullShader, o->shaders[1], HULL_CODE, sizeof HULL_CODE, NULL);
    MAKE(DomainShader, o->shaders[2], DOMAIN_CODE, sizeof DOMAIN_CODE, NULL);
    MAKE(GeometryShader, o->shaders[3], GEOMETRY_CODE, sizeof GEOMETRY_CODE, NULL);
    o->shaders[4] = d3d.pixel_shader;
    MAKE(ComputeShader, o->shaders[5], COMPUTE_CODE, sizeof COMPUTE_CODE, NULL);
    o->indices = buffer_for(D3D11_BIND_INDEX_BUFFER);
    MAKE(RasterizerState, o->raster,
         (&(D3D11_RASTERIZER_DESC){D3D11_FILL_WIREFRAME, D3D11_CULL_FRONT, .ScissorEnable = TRUE}));
    MAKE(BlendState, o->blend, (&(D3D11_BLEND_DESC){TRUE, .RenderTarget = {{FALSE, 1, 1, 1, 1, 1, 1}}}));
    MAKE(DepthStencilState, o->depth_state, (&(D3D11_DEPTH_STENCIL_DESC){TRUE, 0, D3D11_COMPARISON_NEVER}));
    D3D11_TEXTURE2D_DESC other = {8, 8, .Format = DXGI_FORMAT_R8_UNORM,
                                  .BindFlags = D3D11_BIND_RENDER_TARGET};
    o->color = make_color_view(make_texture(other, NULL, 0), NULL);
    other.Format = DXGI_FORMAT_D16_UNORM;
    other.BindFlags = D3D11_BIND_DEPTH_STENCIL;
    o->depth = make_depth_view(make_texture(other, NULL, 0), NULL);
    // Nothing was drawn within it, so it is false, and holds back all that follows.
    MAKE(Predicate, o->predicate, &(D3D11_QUERY_DESC){D3D11_QUERY_OCCLUSION_PREDICATE});
    CALL(Begin, (ID3D11Asynchronous *)o->predicate);
    CALL(End, (ID3D11Asynchronous *)o->predicate);
}

// Uploads, compute, a clear of a part, draws with a copied texture, and a wait for a read-back.
static void draw_much(throng_context *context, const pipeline_state *odd) {
    const test_rig rig = {context, .width = SIDE, .height = SIDE};
    throng_material material = throng_material_default();
    material.maps[THRONG_MAP_BASE_COLOR].texture =
        d3d11_host.import_texture((throng_color[]){{255, 0, 0, 255}, {255, 0, 0, 255}});
    assert_state(odd);
    throng_scene *scene = throng_scene_create(context, &(throng_scene_options){.unlit = true});
    throng_scene_add(scene, rig_model(&rig, rig_square(), &material),
                     &(throng_transform){{8, 24}, .scale = {16, 16, 1}});
    assert_ok(
        throng_d3d11_use_views(context, &(throng_d3d11_views){{d3d.color}, d3d.depth, {3, 5, SIDE, SIDE}}));
    assert_ok(throng_clear(context, (throng_color){0, 0, 255, 255}));
    const throng_camera camera = rig_pixel_camera(&rig);
    assert_ok(throng_scene_draw(scene, &camera));
    assert_ok(throng_d3d11_flush(context));
    assert_state(odd);
    const throng_target own = test_target(context, 2, 2);
    assert_ok(throng_clear(context, (throng_color){0, 255, 0, 255}));
    throng_color *pixels = test_read(context, own);
    assert_color(pixels[3], 0, 255, 0, 255, 0);
    free(pixels);
    assert_state(odd);
}

static void odd_state_survives_and_disturbs_nothing(void **state) {
    (void)state;
    d3d11_host.open(&(host_desc){0});
    d3d11_host.begin();
    assert_ok(throng_frame_end(d3d.context));
    static pipeline_state odd;
    choose_odd_state(&odd);
    ID3D11DeviceContext1_ClearState(d3d.immediate);
    set_state(&odd);
    assert_state(&odd);
    static ULONG counts[OBJECTS];
    for (int i = 0; i < OBJECTS; i++)
        counts[i] = references(odd.all[i]);

    test_context_destroy(d3d.context);
    const throng_context_desc desc = test_watch((throng_context_desc){0});
    d3d.context = throng_d3d11_attach(d3d.device, &desc, NULL);
    assert_state(&odd);
    draw_much(d3d.context, &odd);
    for (int i = 0; i < OBJECTS; i++)
        assert_int_equal(references(odd.all[i]), counts[i]);
    bind_host_state();
    const host_picture *picture = read_picture();
    for (int i = 0; i < SIDE * SIDE; i++) {
        const bool square = i % SIDE < 16 && i / SIDE < 16;
        assert_near(picture->at[i / SIDE][i % SIDE][0], square, 0.01);
        assert_near(picture->at[i / SIDE][i % SIDE][2], !square, 0.01);
    }
    d3d11_host.close();
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(odd_state_survives_and_disturbs_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
