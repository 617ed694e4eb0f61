// The order of reading: describe and count within the budget, lay the scene out, and only then decode.
#include <string.h>

#include "assets/bake/stored.h"
#include "assets/gltf/reader.h"
#include "assets/path.h"

enum {
    SMALL_FILE_BYTES = 4 << 20
};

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

double trg_gltf_count_all_triangles(const trg_gltf *gltf, const trg_gltf_placement *placements,
                                    uint32_t count) {
    uint32_t level_count = 0;
    for (uint32_t i = 0; i < count; i++)
        level_count = TRG_MAX(level_count, gltf->shapes[placements[i].shape].level_count);
    double triangles = 0;
    for (uint32_t level = 0; level < level_count; level++)
        triangles += trg_gltf_count_triangles(gltf, placements, count, level);
    return triangles;
}

throng_result trg_gltf_check_one_model(double triangles, throng_error *error) {
    if (triangles > TRG_GLTF_MAX_TRIANGLES)
        return TRG_FAIL(error, THRONG_ERROR_LIMIT,
                        "as one model it has %.0f triangles, and the limit is %d; load it as a scene",
                        triangles, TRG_GLTF_MAX_TRIANGLES);
    return THRONG_OK;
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

static void lift_budget(trg_reader *reader) {
    reader->budget.limit = UINT64_MAX;
}

typedef void step(trg_reader *reader);

static step *const counting[] = {trg_read_buffers,     trg_read_accessors, trg_read_materials,
                                 trg_read_meshes,      trg_read_nodes,     trg_count_scene,
                                 trg_count_animations, trg_peek_at_images, NULL};
static step *const laying_out[] = {lift_budget, trg_read_transforms, trg_lay_out, NULL};
static step *const decoding[] = {decode_scene, trg_decode_images, trg_read_stored, trg_read_animations, NULL};

static void run(trg_reader *reader, step *const *steps) {
    for (; *steps && trg_reader_ok(reader); steps++)
        (*steps)(reader);
}

trg_reader trg_reader_begin(trg_heap *heap, const trg_gltf_source *source, trg_gltf *gltf) {
    *gltf = (trg_gltf){.memory.heap = heap, .most_posed_joints = THRONG_MAX_POSED_JOINTS};
    return (trg_reader){
        .gltf = gltf, .scratch.heap = heap, .source = *source, .budget = trg_budget_of(source->files)};
}

static throng_result read_memory(trg_heap *heap, const trg_gltf_source *source, trg_gltf *gltf,
                                 throng_error *error) {
    trg_reader reader = trg_reader_begin(heap, source, gltf);
    TRG_TRY(trg_file_check_length(source->memory.size, error));
    trg_read_container(&reader, source->memory);
    run(&reader, counting);
    run(&reader, laying_out);
    run(&reader, decoding);
    trg_blocks_free(&reader.scratch);
    if (trg_reader_ok(&reader))
        return THRONG_OK;
    trg_gltf_free(gltf);
    return TRG_FAIL(error, reader.error.code, "%s", reader.error.message);
}

// Other faults are left for reading, which sees the whole file and so names them better.
static throng_result check_limits(trg_heap *heap, const trg_gltf_source *source, uint64_t length,
                                  throng_error *error) {
    trg_gltf gltf;
    trg_reader reader = trg_reader_begin(heap, source, &gltf);
    trg_read_json_alone(&reader, length);
    run(&reader, counting);
    // Laying out twice is worth it only when that may save reading far more.
    if (length > 2 * (uint64_t)reader.text.size)
        run(&reader, laying_out);
    trg_blocks_free(&reader.scratch);
    trg_gltf_free(&gltf);
    if (reader.error.code != THRONG_ERROR_LIMIT && reader.error.code != THRONG_ERROR_OUT_OF_MEMORY)
        return THRONG_OK;
    return TRG_FAIL(error, reader.error.code, "%s", reader.error.message);
}

throng_result trg_gltf_open(trg_heap *heap, const trg_gltf_source *source, uint64_t unchecked_bytes,
                            trg_gltf_file *file, throng_error *error) {
    *file = (trg_gltf_file){.folder = trg_folder_of(heap, source->path)};
    if (!file->folder)
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "no memory for its folder's name");
    uint64_t length = 0;
    TRG_TRY(trg_files_measure(heap, source->files, source->path, &length, error));
    TRG_TRY(trg_file_check_length(length, error));
    trg_gltf_source placed = *source;
    placed.folder = file->folder;
    if (length > unchecked_bytes)
        TRG_TRY(check_limits(heap, &placed, length, error));
    return trg_files_read(heap, source->files, source->path, SIZE_MAX, &file->data, &file->size, error);
}

throng_result trg_gltf_read(trg_heap *heap, const trg_gltf_source *source, trg_gltf *gltf,
                            throng_error *error) {
    if (!source->path)
        return read_memory(heap, source, gltf, error);
    trg_gltf_file file;
    throng_result result = trg_gltf_open(heap, source, SMALL_FILE_BYTES, &file, error);
    trg_gltf_source opened = *source;
    opened.memory = (trg_bytes){file.data, file.size};
    opened.folder = file.folder;
    if (result == THRONG_OK)
        result = read_memory(heap, &opened, gltf, error);
    trg_free(heap, file.folder);
    trg_free(heap, file.data);
    return result;
}

void trg_gltf_free(trg_gltf *gltf) {
    trg_blocks_free(&gltf->memory);
}
