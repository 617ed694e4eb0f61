// The order of reading: describe everything, lay the scene out, check the limits, and only then decode.
#include <string.h>

#include "assets/bake/stored.h"
#include "assets/gltf/reader.h"

double trg_gltf_count_triangles(const trg_gltf *gltf, const trg_gltf_placement *placements, uint32_t count,
                                uint32_t level) {
    double triangles = 0;
    for (uint32_t i = 0; i < count; i++) {
        const trg_gltf_level *drawn = trg_gltf_shape_level(&gltf->shapes[placements[i].shape], level);
        for (uint32_t k = 0; k < drawn->piece_count; k++)
            triangles += (double)drawn->pieces[k].node->mesh->triangle_count * drawn->pieces[k].copies.count *
                         placements[i].copies.count;
    }
    return triangles;
}

static void check_limits(trg_reader *reader) {
    const trg_gltf *gltf = reader->gltf;
    double triangles = 0;
    for (uint32_t i = 0; i < gltf->shape_count; i++) {
        const trg_gltf_placement alone = trg_gltf_alone(i);
        for (uint32_t level = 0; level < gltf->shapes[i].level_count; level++)
            triangles += trg_gltf_count_triangles(gltf, &alone, 1, level);
    }
    if (triangles > TRG_GLTF_MAX_TRIANGLES)
        trg_reader_fail(reader, THRONG_ERROR_LIMIT, "its meshes have %.0f triangles; the limit is %d",
                        triangles, TRG_GLTF_MAX_TRIANGLES);
    if (gltf->instance_count > TRG_GLTF_MAX_INSTANCES)
        trg_reader_fail(reader, THRONG_ERROR_LIMIT, "its scene has %llu instances; the limit is %d",
                        (unsigned long long)gltf->instance_count, TRG_GLTF_MAX_INSTANCES);
}

static void decode_shape(trg_reader *reader, const trg_gltf_shape *shape) {
    for (uint32_t level = 0; level < shape->level_count; level++) {
        for (uint32_t i = 0; i < shape->levels[level].piece_count; i++) {
            const trg_gltf_piece *piece = &shape->levels[level].pieces[i];
            piece->node->mesh->used_at_full_detail |= level == 0;
            trg_decode_mesh(reader, piece->node->mesh);
            trg_decode_skin(reader, piece->node);
            trg_decode_copies(reader, &piece->copies);
        }
    }
}

static void decode_scene(trg_reader *reader) {
    const trg_gltf *gltf = reader->gltf;
    for (uint32_t i = 0; i < gltf->shape_count; i++)
        decode_shape(reader, &gltf->shapes[i]);
    for (uint32_t i = 0; i < gltf->placement_count; i++)
        trg_decode_copies(reader, &gltf->placements[i].copies);
}

throng_result trg_gltf_read(trg_heap *heap, const throng_files *files, trg_bytes file, const char *folder,
                            trg_gltf *gltf, throng_error *error) {
    static void (*const steps[])(trg_reader *) = {
        trg_read_buffers,  trg_read_accessors, trg_read_materials,  trg_read_meshes,
        trg_read_nodes,    trg_lay_out,        check_limits,        decode_scene,
        trg_decode_images, trg_read_stored,    trg_read_animations,
    };
    *gltf = (trg_gltf){.memory.heap = heap, .most_posed_joints = THRONG_MAX_POSED_JOINTS};
    trg_reader reader = {.gltf = gltf, .scratch.heap = heap, .files = files, .folder = folder};
    if (file.size > TRG_MAX_FILE_BYTES)
        return TRG_FAIL(error, THRONG_ERROR_LIMIT, "the file has %zu bytes; the limit is %zu", file.size,
                        TRG_MAX_FILE_BYTES);
    trg_read_container(&reader, file);
    for (size_t i = 0; i < TRG_COUNT(steps) && trg_reader_ok(&reader); i++)
        steps[i](&reader);
    json_decref(reader.root);
    trg_blocks_free(&reader.scratch);
    if (trg_reader_ok(&reader))
        return THRONG_OK;
    trg_gltf_free(gltf);
    return TRG_FAIL(error, reader.error.code, "%s", reader.error.message);
}

throng_result trg_gltf_read_path(trg_heap *heap, const throng_files *files, const char *path, trg_gltf *gltf,
                                 throng_error *error) {
    trg_gltf_file file;
    throng_result result = trg_gltf_open(heap, files, path, &file, error);
    if (result == THRONG_OK)
        result = trg_gltf_read(heap, files, (trg_bytes){file.data, file.size}, file.folder, gltf, error);
    trg_free(heap, file.folder);
    trg_free(heap, file.data);
    return result;
}

void trg_gltf_free(trg_gltf *gltf) {
    trg_blocks_free(&gltf->memory);
}
