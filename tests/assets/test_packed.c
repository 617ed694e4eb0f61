// Quantized, compressed and instanced files, as gltfpack writes them, against what it was given.
#include "builder.h"

// Sums over a surface that do not depend on how it is cut into meshes or ordered.
typedef struct moments {
    double area, volume, position[3], normal[3], uv[2], agreement;
} moments;

static const float *corner(const throng_mesh *mesh, throng_array array, uint32_t index, size_t width) {
    return trg_element(array, trg_mesh_index(mesh, index), width * sizeof(float));
}

static void add_triangle(moments *sum, const throng_mesh *mesh, const float *uv_transform, uint32_t first) {
    const float *a = corner(mesh, mesh->positions, first, 3),
                *b = corner(mesh, mesh->positions, first + 1, 3),
                *c = corner(mesh, mesh->positions, first + 2, 3);
    double across[3];
    trg_cross64((double[]){b[0] - a[0], b[1] - a[1], b[2] - a[2]},
                (double[]){c[0] - a[0], c[1] - a[1], c[2] - a[2]}, across);
    const double area = sqrt(across[0] * across[0] + across[1] * across[1] + across[2] * across[2]);
    sum->area += area;
    for (uint32_t k = first; k < first + 3; k++) {
        for (int i = 0; i < 3; i++) {
            const double position = corner(mesh, mesh->positions, k, 3)[i];
            const double normal = mesh->normals.data ? corner(mesh, mesh->normals, k, 3)[i] : 0;
            sum->position[i] += area * position / 3;
            sum->volume += across[i] * position / 3;
            sum->normal[i] += area * fabs(normal) / 3;
            sum->agreement += across[i] * normal / 3;
        }
        for (size_t i = 0; mesh->uvs[0].data && i < 2; i++) {
            const float *uv = corner(mesh, mesh->uvs[0], k, 2), *row = uv_transform + i * 3;
            sum->uv[i] +=
                area * (uv_transform[0] != 0 ? row[0] * uv[0] + row[1] * uv[1] + row[2] : uv[i]) / 3;
        }
    }
}

static moments measure(const char *path, double *size) {
    trg_heap heap = {0};
    trg_gltf gltf;
    trg_flat_model model;
    throng_error error = {0};
    trg_gltf_read(&heap, &(trg_gltf_source){.path = path}, &gltf, &error);
    assert_error(&error, THRONG_OK, "");
    assert_ok(trg_gltf_flatten(&gltf, gltf.placements, gltf.placement_count, &model, NULL));
    moments sum = {0};
    for (uint32_t i = 0; i < model.levels[0].mesh_count; i++) {
        const throng_mesh *mesh = &model.levels[0].meshes[i];
        const throng_map *map = gltf.materials[model.materials[mesh->material]].values.maps;
        for (uint32_t first = 0; first < mesh->index_count; first += 3)
            add_triangle(&sum, mesh, map->transform, first);
    }
    *size =
        fmaxf(model.max[0] - model.min[0], fmaxf(model.max[1] - model.min[1], model.max[2] - model.min[2]));
    trg_flat_model_free(&model);
    trg_gltf_free(&gltf);
    return sum;
}

// `marker` is text that the packed file must hold, to show that the feature is in use.
static void compare(const char *original, const char *option, const char *second_option, const char *marker) {
    const char *packed = scratch_path("packed.gltf");
    assert_int_equal(
        run_program((const char *[]){"gltfpack", "-i", original, "-o", packed, option, second_option, NULL}),
        0);
    size_t length = 0;
    char *text = (char *)read_whole(packed, &length);
    const bool marked = strstr(text, marker) != NULL;
    free(text);
    assert_true(marked);

    double size = 0, packed_size = 0;
    const moments a = measure(original, &size), b = measure(packed, &packed_size);
    assert_near(packed_size / size, 1, 1e-3);
    assert_near(b.area / a.area, 1, 2e-3);
    assert_near(b.volume / b.area, a.volume / a.area, 1e-3 * size);
    assert_near(b.agreement / b.area, a.agreement / a.area, 5e-3);
    for (int i = 0; i < 3; i++) {
        assert_near(b.position[i] / b.area, a.position[i] / a.area, 1e-3 * size);
        assert_near(b.normal[i] / b.area, a.normal[i] / a.area, 1e-2);
        assert_near(b.uv[i % 2] / b.area, a.uv[i % 2] / a.area, 2e-3);
    }
}

static void a_built_file_with_every_filter(void **state) {
    (void)state;
    start_file();
    ADD_FLOATS("VEC3", 1, 0, 0, 0, 2, 0, 0, 0, 3);
    ADD_FLOATS("VEC3", 0.6F, 0.8F, 0, 0, 0.6F, -0.8F, -0.8F, 0, 0.6F);
    const trg_bytes file = finish_file(
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'NORMAL':1}}]}],"
        "'scenes':[{'nodes':[0,1,2]}],'nodes':[{'mesh':0,'translation':[4,5,6]},"
        "{'mesh':0,'rotation':[0.5,0.1,0.7,0.5]},{'mesh':0,'rotation':[0,0.8,0,0.6],'scale':[2,2,2]}]");
    const char *const filters[] = {"OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "TRIANGLES"};
    for (size_t i = 0; i < TRG_COUNT(filters); i++)
        compare(scratch_write("built.glb", file.data, file.size), "-cc", "-mi", filters[i]);
}

// One index a byte: a difference from the one before, zigzagged, times two.
static void an_index_sequence(void **state) {
    (void)state;
    start_triangle();
    add_view((uint8_t[]){0xD1, 8, 6, 4, 0, 0, 0, 0}, 8, "");
    add_view("unused", 6,
             ",'extensions':{'EXT_meshopt_compression':"
             "{'buffer':0,'byteOffset':36,'byteLength':8,'byteStride':2,'count':3,'mode':'INDICES'}}");
    add_accessor("'bufferView':2,'componentType':5123,'type':'SCALAR','count':3");
    const trg_bytes file =
        finish_file("'meshes':[{'primitives':[{'attributes':{'POSITION':0},'indices':1}]}]," ONE_NODE);
    assert_corners(flatten_file(file)->levels[0].meshes, positions, 3, 0, 1, 0, 0, 0, 0, 1, 0, 0);
}

static void the_corpus_packed(void **state) {
    (void)state;
    compare(test_corpus("gltf/suzanne/suzi.glb"), "-c", NULL, "ATTRIBUTES");
    compare(test_corpus("gltf/cesium-trees/tree-beech-1-0.glb"), "-cf", NULL, "KHR_texture_transform");
    compare(test_corpus("gltf/quaternius-village/well.glb"), NULL, NULL, "KHR_mesh_quantization");
    compare(test_corpus("gltf/khronos/NegativeScaleTest/glTF-Binary/NegativeScaleTest.glb"), "-cc", NULL,
            "OCTA");
    compare(test_corpus("gltf/khronos/Fox/glTF-Binary/Fox.glb"), "-cc", NULL, "JOINTS_0");
    compare(test_corpus("gltf/khronos/RiggedFigure/glTF-Embedded/RiggedFigure.gltf"), "-cc", NULL,
            "JOINTS_0");
}

// The counts are those that the corpus's own notes give.
static void the_corpus_counted(void **state) {
    (void)state;
    const struct {
        const char *path;
        uint64_t triangles;
    } files[] = {
        {"gltf/masked-trees/scene.gltf", 45091},           {"gltf/suzanne/suzi.glb", 15744},
        {"gltf/mannequiny/mannequiny.glb", 13832},         {"gltf/meshopt-pirate/pirate.glb", 5010},
        {"gltf/quaternius-village/bell_tower.glb", 11799},
    };
    for (size_t i = 0; i < TRG_COUNT(files); i++) {
        throng_gltf_info info = {0};
        assert_ok(throng_gltf_inspect(test_corpus(files[i].path), &info, NULL));
        assert_int_equal(info.triangles, files[i].triangles);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_built_file_with_every_filter),
        cmocka_unit_test(an_index_sequence),
        cmocka_unit_test(the_corpus_packed),
        cmocka_unit_test(the_corpus_counted),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
