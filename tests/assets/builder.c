#include "builder.h"

#include <stdio.h>

typedef struct text {
    char *data;
    size_t size;
} text;

static text binary, views, accessors, json, glb;
static int view_count;
static trg_heap last_heap;
static trg_gltf last_file;
static trg_flat_model last_model = {.memory.heap = &last_heap};

static void append(text *to, const void *data, size_t size) {
    char *grown = realloc(to->data, to->size + size + 1);
    require(grown);
    if (size > 0)
        memcpy(grown + to->size, data, size);
    *to = (text){grown, to->size + size};
    to->data[to->size] = '\0';
}

static void print_list(text *to, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, again);
    va_end(again);
    char *printed = malloc(size + 1);
    require(printed);
    vsnprintf(printed, size + 1, format, arguments);
    for (char *quote = printed; (quote = strchr(quote, '\'')) != NULL;)
        *quote = '"';
    append(to, printed, size);
    free(printed);
}

static void print(text *to, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_list(to, format, arguments);
    va_end(arguments);
}

static void pad(text *to, char filler) {
    while (to->size % 4 != 0)
        append(to, &filler, 1);
}

void start_file(void) {
    binary.size = views.size = accessors.size = 0;
    view_count = 0;
    print(&views, " ");
    print(&accessors, " ");
}

void start_triangle(void) {
    start_file();
    ADD_FLOATS("VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0);
}

int add_view(const void *data, size_t size, const char *members) {
    print(&views, "%s{'buffer':0,'byteOffset':%zu,'byteLength':%zu%s}", view_count ? "," : "", binary.size,
          size, members);
    append(&binary, data, size);
    pad(&binary, 0);
    return view_count++;
}

void add_accessor(const char *format, ...) {
    print(&accessors, accessors.size > 1 ? ",{" : "{");
    va_list arguments;
    va_start(arguments, format);
    print_list(&accessors, format, arguments);
    va_end(arguments);
    print(&accessors, "}");
}

void add_packed(int component_type, const char *type, const void *data, size_t size, const char *members) {
    const size_t component = component_type <= U8 ? 1 : component_type <= U16 ? 2 : 4;
    const size_t components = type[0] == 'S' ? 1 : type[0] == 'M' ? 16 : (size_t)(type[3] - '0');
    add_accessor("'bufferView':%d,'componentType':%d,'type':'%s','count':%zu%s", add_view(data, size, ""),
                 component_type, type, size / component / components, members);
}

int add_png(const throng_image *image) {
    const char *path = scratch_path("embedded.png");
    assert_ok(throng_image_save(path, image, NULL));
    size_t size = 0;
    uint8_t *png = read_whole(path, &size);
    const int view = add_view(png, size, "");
    free(png);
    return view;
}

static void append_chunk(const char type[4], const text *contents) {
    append(&glb, &(uint32_t){(uint32_t)contents->size}, 4);
    append(&glb, type, 4);
    append(&glb, contents->data, contents->size);
}

trg_bytes finish_file(const char *format, ...) {
    json.size = glb.size = 0;
    print(&json,
          "{'asset':{'version':'2.0'},'buffers':[{'byteLength':%zu}],'bufferViews':[%s],'accessors':[%s],",
          binary.size, views.data, accessors.data);
    va_list arguments;
    va_start(arguments, format);
    print_list(&json, format, arguments);
    va_end(arguments);
    print(&json, "}");
    pad(&json, ' ');
    append(&glb, "glTF", 4);
    append(&glb, (uint32_t[]){2, (uint32_t)(28 + json.size + binary.size)}, 8);
    append_chunk("JSON", &json);
    append_chunk("BIN", &binary);
    return (trg_bytes){(const uint8_t *)glb.data, glb.size};
}

trg_bytes json_text(const char *format, ...) {
    json.size = 0;
    va_list arguments;
    va_start(arguments, format);
    print_list(&json, format, arguments);
    va_end(arguments);
    return (trg_bytes){(const uint8_t *)json.data, json.size};
}

char *repeat(const char *format, int count) {
    const size_t room = (size_t)count * (strlen(format) + 20) + 1;
    char *text = calloc(room, 1);
    require(text);
    size_t size = 0;
    for (int i = 1; i <= count; i++)
        size += (size_t)snprintf(text + size, room - size, format, i, i);
    return text;
}

const trg_gltf *read_file(trg_bytes file) {
    trg_flat_model_free(&last_model);
    trg_gltf_free(&last_file);
    assert_int_equal(last_heap.bytes, 0);
    throng_error error = {0};
    trg_gltf_read(&last_heap, &(trg_gltf_source){.memory = file, .folder = scratch_path("")}, &last_file,
                  &error);
    assert_error(&error, THRONG_OK, "");
    return &last_file;
}

const trg_flat_model *flatten_file(trg_bytes file) {
    const trg_gltf *gltf = read_file(file);
    require(gltf->placement_count > 0);
    assert_ok(trg_gltf_flatten_animated(gltf, &last_model, NULL));
    return &last_model;
}

static void check_model(const trg_gltf *gltf, const trg_flat_model *model) {
    throng_material *materials = calloc(model->material_count, sizeof *materials);
    require(materials);
    for (uint32_t i = 0; i < model->material_count; i++)
        materials[i] = gltf->materials[model->materials[i]].values;
    throng_error error = {0};
    trg_model_check(&(throng_model_desc){model->levels, model->level_count, materials, model->material_count,
                                         .skin = model->skin},
                    &error);
    free(materials);
    assert_error(&error, THRONG_OK, "");
}

throng_error try_file(trg_heap *heap, trg_bytes file, const char *folder) {
    throng_error error = {0};
    trg_gltf gltf;
    if (trg_gltf_read(heap, &(trg_gltf_source){.memory = file, .folder = folder}, &gltf, &error) ==
        THRONG_OK) {
        throng_gltf_info info;
        trg_flat_model model;
        if (trg_gltf_summarize(&gltf, &info, &error) == THRONG_OK && gltf.placement_count > 0 &&
            trg_gltf_flatten_animated(&gltf, &model, &error) == THRONG_OK) {
            check_model(&gltf, &model);
            trg_flat_model_free(&model);
        }
        trg_gltf_free(&gltf);
    }
    assert_int_equal(heap->bytes, 0);
    return error;
}

void check_corners(const throng_mesh *mesh, throng_array array, size_t width, const float *expected,
                   size_t count, const char *file, int line) {
    test_near((double)(mesh->index_count * width), (double)count, 0, file, line);
    require(array.data);
    for (size_t i = 0; i < count; i++) {
        const float *values = trg_element(array, trg_mesh_index(mesh, (uint32_t)(i / width)), width * 4);
        test_near(values[i % width], expected[i], 1e-5, file, line);
    }
}

trg_bytes build_sampler_file(void) {
    start_triangle();
    ADD_ARRAY(int8_t, I8, "VEC3", ",'normalized':true", 0, 0, 127, 0, 0, 127, 0, 0, 127);
    ADD_FLOATS("VEC2", 0, 0, 1, 0, 0, 1);
    ADD_ARRAY(uint8_t, U8, "VEC4", "", 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
    ADD_ARRAY(uint8_t, U8, "VEC4", ",'normalized':true", 128, 127, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0);
    ADD_ARRAY(uint16_t, U16, "SCALAR", "", 0, 1, 2);
    ADD_FLOATS("MAT4", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 2,
               0, 0, 1);
    add_accessor("'componentType':5126,'type':'VEC3','count':3,'sparse':{'count':2,"
                 "'indices':{'bufferView':5,'componentType':5123},'values':{'bufferView':0}}");
    const int png = add_png(&(throng_image){2, 1, (uint8_t[]){255, 0, 0, 255, 0, 0, 255, 128}});
    return finish_file(
        "'images':[{'bufferView':%d}],'samplers':[{'wrapS':33071}],'textures':[{'source':0,'sampler':0}],"
        "'materials':[{'alphaMode':'MASK','alphaCutoff':0.25,'normalTexture':{'index':0,'scale':2},"
        "'emissiveFactor':[1,0,0],'pbrMetallicRoughness':{'baseColorFactor':[1,1,1,1],'baseColorTexture':"
        "{'index':0,'texCoord':0,'extensions':{'KHR_texture_transform':{'scale':[2,2],'rotation':1}}}}}],"
        "'meshes':[{'weights':[0.5],'primitives':[{'attributes':{'POSITION':0,'NORMAL':1,'TEXCOORD_0':2,"
        "'COLOR_0':4,'JOINTS_0':3,'WEIGHTS_0':4},'indices':5,'material':0,'mode':5,"
        "'targets':[{'POSITION':7}]}]}," TRIANGLE_MESH "],"
        "'skins':[{'joints':[0,2],'inverseBindMatrices':6}],'scene':0,'scenes':[{'nodes':[0,3]}],"
        "'nodes':[{'children':[1,2],'rotation':[0,1,0,1]},{'mesh':0,'skin':0},"
        "{'mesh':1,'scale':[-1,2,1],'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':0}}}"
        "},"
        "{'mesh':0,'extensions':{'MSFT_lod':{'ids':[4]}}},"
        "{'mesh':1,'matrix':[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1]}]",
        png);
}

trg_bytes build_animated_file(void) {
    start_triangle();
    ADD_FLOATS("SCALAR", 0, 0.5F, 1);
    ADD_FLOATS("VEC4", 0, 0, 0, 1, 0, 0.05F, 0, 1, 0, 0, 0, 1);
    ADD_ARRAY(uint8_t, U8, "VEC4", "", 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
    ADD_FLOATS("SCALAR", 0.25F);
    ADD_FLOATS("VEC3", 1, 1, 1, -1, 1, 1, 1, 2, 1);
    return finish_file(
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':3,'WEIGHTS_0':2},'targets':[{'"
        "POSITION':0}]}]}],"
        "'skins':[{'joints':[0,1]}],'nodes':[{'children':[1,2]},{'mesh':0,'scale':[1,2,1]},{'mesh':0,'skin':"
        "0}],"
        "'animations':[{'samplers':[{'input':1,'output':2},{'input':1,'output':5,'interpolation':'STEP'},"
        "{'input':4,'output':0,'interpolation':'CUBICSPLINE'}],'channels':[" CHANNEL(
            0, 0,
            rotation) "," CHANNEL(1, 1,
                                  scale) "," CHANNEL(2, 1,
                                                     translation) "]},"
                                                                  "{'samplers':[{'input':1,'output':1}],'"
                                                                  "channels':[" CHANNEL(0, 2, weights) "]}]");
}
