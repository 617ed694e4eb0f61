#include "builder.h"

// Texture 0 has no sampler, 1 and 2 have one each, 3 has no image, and 4 has one that does not exist.
static trg_bytes material_file(const char *members) {
    start_triangle();
    ADD_FLOATS("VEC2", 0, 0, 1, 0, 0, 1);
    ADD_ARRAY(uint8_t, U8, "VEC2", ",'normalized':true", 51, 0, 255, 102, 0, 0);
    const int png = add_png(&(throng_image){1, 1, (uint8_t[]){1, 2, 3, 4}});
    return finish_file(
        "'images':[{'bufferView':%d},{'uri':'absent.png'}],"
        "'samplers':[{'wrapS':33071,'wrapT':33648,'magFilter':9728,'minFilter':9729},{'minFilter':9986}],"
        "'textures':[{'source':0},{'source':0,'sampler':0},{'source':0,'sampler':1},{},{'source':1}],"
        "'materials':[{%s}],'meshes':[{'primitives':[{'material':0,"
        "'attributes':{'POSITION':0,'TEXCOORD_0':1,'TEXCOORD_3':2}}]}]," ONE_NODE,
        png, members);
}

static const trg_gltf_material *read_material(const char *members) {
    return read_file(material_file(members))->materials;
}

static void defaults_are_the_specifications(void **state) {
    (void)state;
    const trg_gltf_material *materials = read_material("");
    for (int i = 0; i < 2; i++) {
        const throng_material *values = &materials[i].values;
        assert_true(values->base_color[0] == 1 && values->base_color[3] == 1 && values->emissive[1] == 0);
        assert_true(values->metallic == 1 && values->roughness == 1 && values->alpha_cutoff == 0.5F);
        assert_true(values->alpha_mode == THRONG_ALPHA_OPAQUE && !values->double_sided && !values->unlit);
    }
}

static void every_factor_is_read(void **state) {
    (void)state;
    const throng_material *values =
        &read_material("'pbrMetallicRoughness':{'baseColorFactor':[0.25,0.5,0.75,1.5],'metallicFactor':0.125,"
                       "'roughnessFactor':0.375},'alphaMode':'MASK','alphaCutoff':0.25,'doubleSided':true,"
                       "'normalTexture':{'index':0,'scale':-2},'occlusionTexture':{'index':0,'strength':0.5},"
                       "'emissiveFactor':[1,0.5,0],"
                       "'extensions':{'KHR_materials_emissive_strength':{'emissiveStrength':8}}")
             ->values;
    assert_memory_equal(values->base_color, ((float[]){0.25F, 0.5F, 0.75F, 1}), 16);
    assert_memory_equal(values->emissive, ((float[]){8, 4, 0}), 12);
    assert_true(values->metallic == 0.125F && values->roughness == 0.375F);
    assert_true(values->alpha_mode == THRONG_ALPHA_MASK && values->alpha_cutoff == 0.25F &&
                values->double_sided);
    assert_true(values->normal_scale == -2 && values->occlusion_strength == 0.5F);
    assert_int_equal(read_material("'alphaMode':'BLEND'")->values.alpha_mode, THRONG_ALPHA_BLEND);
    assert_refused(material_file("'alphaMode':'ADD'"), THRONG_ERROR_BAD_FILE,
                   "materials[0]: alphaMode \"ADD\"");
}

static void maps_take_their_samplers_and_images(void **state) {
    (void)state;
    const trg_gltf *gltf =
        read_file(material_file("'emissiveTexture':{'index':1},'normalTexture':{'index':2},"
                                "'occlusionTexture':{'index':3}"));
    const throng_sampler first = gltf->materials->values.maps[THRONG_MAP_EMISSIVE].sampler;
    assert_true(first.wrap_u == THRONG_WRAP_CLAMP && first.wrap_v == THRONG_WRAP_MIRROR && first.no_mipmaps);
    assert_true(first.magnify == THRONG_FILTER_NEAREST && first.minify == THRONG_FILTER_LINEAR);
    const throng_sampler second = gltf->materials->values.maps[THRONG_MAP_NORMAL].sampler;
    assert_true(second.wrap_u == THRONG_WRAP_REPEAT && !second.no_mipmaps);
    assert_true(second.magnify == THRONG_FILTER_LINEAR && second.minify == THRONG_FILTER_NEAREST);
    assert_int_equal(gltf->materials->images[THRONG_MAP_OCCLUSION], TRG_GLTF_NONE);
    assert_memory_equal(gltf->images[0].pixels, "\1\2\3\4", 4);
    assert_refused(material_file("'normalTexture':{'index':4}"), THRONG_ERROR_IO, "absent.png: cannot open");
}

static void unlit_materials_need_only_their_base_colour(void **state) {
    (void)state;
    const trg_gltf_material *material =
        read_material("'extensions':{'KHR_materials_unlit':{}},'normalTexture':{'index':4},"
                      "'emissiveFactor':[1,1,1],'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}");
    assert_true(material->values.unlit && material->values.emissive[0] == 0);
    assert_int_equal(material->images[THRONG_MAP_BASE_COLOR], 0);
}

static void any_two_uv_sets_can_be_read(void **state) {
    (void)state;
    const trg_bytes file =
        material_file("'normalTexture':{'index':0,'texCoord':3},'emissiveTexture':{'index':0}");
    const throng_map *maps = read_file(file)->materials->values.maps;
    const uint32_t normal_set = maps[THRONG_MAP_NORMAL].uv_set,
                   emissive_set = maps[THRONG_MAP_EMISSIVE].uv_set;
    const throng_mesh *mesh = flatten_file(file)->levels[0].meshes;
    assert_corners(mesh, uvs[normal_set], 2, 0.2F, 0, 1, 0.4F, 0, 0);
    assert_corners(mesh, uvs[emissive_set], 2, 0, 0, 1, 0, 0, 1);
    assert_refused(material_file("'normalTexture':{'index':0,'texCoord':3},'emissiveTexture':{'index':0},"
                                 "'occlusionTexture':{'index':0,'texCoord':1}"),
                   THRONG_ERROR_LIMIT, "TEXCOORD_3, 1 and 0");
}

static void texture_transforms_scale_then_turn_then_move(void **state) {
    (void)state;
    const trg_gltf_material *material =
        read_material("'normalTexture':{'index':0,'extensions':{'KHR_texture_transform':"
                      "{'offset':[10,20],'scale':[2,3],'rotation':1.57079632679,'texCoord':3}}},"
                      "'emissiveTexture':{'index':0,'extensions':{'KHR_texture_transform':{'scale':[0,0]}}}");
    // A quarter turn counter-clockwise, with v pointing down, takes +u to -v and +v to +u.
    const throng_map *map = &material->values.maps[THRONG_MAP_NORMAL];
    for (int i = 0; i < 6; i++)
        assert_near(map->transform[i], ((float[]){0, 3, 10, -2, 0, 20})[i], 1e-6);
    assert_int_equal(material->texcoords[map->uv_set], 3);
    const float *collapsed = material->values.maps[THRONG_MAP_EMISSIVE].transform;
    assert_true(collapsed[0] == 0 && collapsed[4] == 0 && collapsed[2] > 0 && collapsed[2] < 1e-30F);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_are_the_specifications),
        cmocka_unit_test(every_factor_is_read),
        cmocka_unit_test(maps_take_their_samplers_and_images),
        cmocka_unit_test(unlit_materials_need_only_their_base_colour),
        cmocka_unit_test(any_two_uv_sets_can_be_read),
        cmocka_unit_test(texture_transforms_scale_then_turn_then_move),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
