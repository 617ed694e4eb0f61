#include "baking.h"

#include "assets/bake/bake.h"
#include "gpu/gpu.h"

enum {
    SIDE = 12,
    VERTICES = (SIDE + 1) * (SIDE + 1),
};

// Accessors 0 to 2: positions, UVs and indices.
static void start_sheet(void) {
    float positions[VERTICES][3], uvs[VERTICES][2];
    uint16_t indices[SIDE * SIDE * 6];
    for (int i = 0; i < VERTICES; i++) {
        const int column = i % (SIDE + 1), row = i / (SIDE + 1);
        positions[i][0] = uvs[i][0] = (float)column / SIDE;
        positions[i][1] = uvs[i][1] = (float)row / SIDE;
        positions[i][2] = 0.1F * sinf(5 * uvs[i][0]) * sinf(4 * uvs[i][1]);
    }
    for (int i = 0; i < SIDE * SIDE * 6; i++)
        indices[i] = (uint16_t)(i / 6 + i / 6 / SIDE + (int[]){0, 1, SIDE + 2, 0, SIDE + 2, SIDE + 1}[i % 6]);
    start_file();
    add_packed(F32, "VEC3", positions, sizeof positions, ",'min':[0,0,-1],'max':[1,1,1]");
    add_packed(F32, "VEC2", uvs, sizeof uvs, "");
    add_packed(U16, "SCALAR", indices, sizeof indices, "");
}

trg_bytes build_sheet(void) {
    start_sheet();
    const int png = add_png(&(throng_image){2, 1, (uint8_t[]){255, 0, 0, 255, 0, 0, 255, 255}});
    return finish_file("'images':[{'bufferView':%d,'mimeType':'image/png'}],'textures':[{'source':0}],"
                       "'materials':[{'name':'canvas','pbrMetallicRoughness':{'roughnessFactor':0.5,"
                       "'baseColorTexture':{'index':0}}}],"
                       "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1},'indices':2,"
                       "'material':0}]}]," ONE_NODE,
                       png);
}

trg_bytes build_flag(void) {
    uint8_t joints[VERTICES][4] = {{0}};
    float weights[VERTICES][4] = {{0}};
    for (int i = 0; i < VERTICES; i++) {
        joints[i][1] = 1;
        weights[i][1] = (float)(i % (SIDE + 1)) / SIDE;
        weights[i][0] = 1 - weights[i][1];
    }
    start_sheet();
    add_packed(U8, "VEC4", joints, sizeof joints, "");
    add_packed(F32, "VEC4", weights, sizeof weights, "");
    ADD_FLOATS("SCALAR", 0, 1);
    ADD_FLOATS("VEC3", 0, 0, 0, 0, 0.5F, 0.5F);
    return finish_file(
        "'materials':[{'doubleSided':true}],'meshes':[{'primitives':[{'attributes':{'POSITION':0,"
        "'JOINTS_0':3,'WEIGHTS_0':4},'indices':2,'material':0}]}],'scenes':[{'nodes':[0,1,2]}],"
        "'nodes':[{'mesh':0,'skin':0},{},{'scale':[1,1,2]}],'skins':[{'joints':[1,2]}],"
        "'animations':[{'name':'wave','samplers':[{'input':5,'output':6}],"
        "'channels':[{'sampler':0,'target':{'node':2,'path':'translation'}}]}]");
}

static size_t find(baked_file file, const char *text) {
    size_t at = 0;
    while (at < file.size && !trg_starts_with((trg_bytes){file.data + at, file.size - at}, text))
        at++;
    require(at < file.size);
    return at;
}

size_t stored_position(baked_file file) {
    return find(file, "THRONGbk");
}

baked_file bake(trg_bytes file) {
    trg_heap heap = {0};
    trg_writer out = {.heap = &heap};
    throng_error error = {0};
    trg_bake_file(NULL, file, scratch_path(""), &out, &error);
    assert_error(&error, THRONG_OK, "");
    baked_file baked = {malloc(out.size), out.size, 0};
    require(baked.data);
    memcpy(baked.data, out.data, out.size);
    trg_free(&heap, out.data);
    assert_int_equal(heap.bytes, 0);
    baked.stored_at = stored_position(baked);
    return baked;
}

void overwrite(baked_file file, const char *old_text, const char *new_text) {
    const size_t length = strlen(old_text);
    require(length == strlen(new_text));
    memcpy(file.data + find(file, old_text), new_text, length);
}

json_t *json_of(trg_bytes glb) {
    json_t *root = json_loadb((const char *)glb.data + 20, trg_little_endian(glb.data + 12), 0, NULL);
    require(root);
    return root;
}

static double sum_mesh(const throng_mesh *mesh, const throng_material *material) {
    const throng_array arrays[] = {mesh->positions, mesh->normals, mesh->uvs[0], mesh->uvs[1], mesh->colors};
    const size_t widths[] = {3, 3, 2, 2, 4};
    double sum = material->metallic + 2 * material->roughness + 4 * material->base_color[0] +
                 8 * material->emissive[1] + (material->double_sided ? 16.0 : 0.0);
    for (uint32_t corner = 0; corner < trg_mesh_corners(mesh); corner++) {
        for (size_t a = 0; a < TRG_COUNT(arrays); a++) {
            for (size_t i = 0; arrays[a].data && i < widths[a]; i++) {
                const float *values = trg_element(arrays[a], trg_mesh_index(mesh, corner), widths[a] * 4);
                sum += values[i] * (double)(1 + corner + a * 7 + i * 3);
            }
        }
        for (size_t i = 0; mesh->joints.data && i < 4; i++) {
            const uint16_t *joints = trg_element(mesh->joints, trg_mesh_index(mesh, corner), 8);
            const float *weights = trg_element(mesh->weights, trg_mesh_index(mesh, corner), 16);
            sum += (1 + joints[i]) * (double)weights[i] * (double)(1 + corner + i);
        }
    }
    return sum;
}

static void describe(const throng_model_desc *model, loaded *found) {
    assert_ok(trg_model_check(model, NULL));
    found->level_count = model->level_count;
    for (uint32_t i = 0; i < model->level_count; i++) {
        found->errors[i] = model->levels[i].error;
        for (uint32_t k = 0; k < model->levels[i].mesh_count; k++) {
            const throng_mesh *mesh = &model->levels[i].meshes[k];
            found->triangles[i] += trg_mesh_corners(mesh) / 3;
            found->sum += sum_mesh(mesh, &model->materials[mesh->material]);
        }
    }
    if (!model->impostor)
        return;
    found->impostor = *model->impostor;
    found->impostor.color = found->impostor.surface = NULL;
    const size_t side = (size_t)model->impostor->views * model->impostor->view_pixels;
    for (size_t i = 0; i < side * side * 4; i++) {
        found->color_sum += model->impostor->color[i];
        found->surface_sum += model->impostor->surface[i];
    }
}

static void load_flat(const trg_gltf *gltf, trg_flat_model *flat, loaded *found) {
    throng_material materials[4];
    throng_material_images images[4] = {0};
    require(flat->material_count <= TRG_COUNT(materials));
    for (uint32_t i = 0; i < flat->material_count; i++) {
        const trg_gltf_material *from = &gltf->materials[flat->materials[i]];
        materials[i] = from->values;
        for (int kind = 0; kind < THRONG_MAP_COUNT; kind++)
            if (from->images[kind] != TRG_GLTF_NONE) {
                images[i].of[kind] = &gltf->images[from->images[kind]];
                materials[i].maps[kind].texture.id = 77;
            }
    }
    trg_detail detail;
    if (trg_detail_load(gltf, flat, materials, images, TRG_GENERATE_BEST, &detail, &found->error) ==
        THRONG_OK)
        describe(&detail.model, found);
    found->generated = detail.generated != NULL;
    trg_levels_free(gltf->memory.heap, detail.generated);
}

loaded load(trg_bytes file) {
    loaded found = {0};
    trg_heap heap = {0};
    trg_gltf gltf;
    if (trg_gltf_read(&heap, &(trg_gltf_source){.memory = file, .folder = scratch_path("")}, &gltf,
                      &found.error) == THRONG_OK) {
        throng_gltf_info info;
        trg_flat_model flat;
        assert_ok(trg_gltf_summarize(&gltf, &info, NULL));
        found.state = info.baked;
        assert_ok(trg_gltf_flatten_animated(&gltf, &flat, NULL));
        load_flat(&gltf, &flat, &found);
        trg_flat_model_free(&flat);
        trg_gltf_free(&gltf);
    }
    assert_int_equal(heap.bytes, 0);
    return found;
}

void assert_same_levels(loaded actual, loaded expected) {
    assert_error(&actual.error, THRONG_OK, "");
    assert_error(&expected.error, THRONG_OK, "");
    assert_memory_equal(actual.triangles, expected.triangles, sizeof actual.triangles);
    assert_memory_equal(actual.errors, expected.errors, sizeof actual.errors);
    assert_near(actual.sum, expected.sum, 0);
}
