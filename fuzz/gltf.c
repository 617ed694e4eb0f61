// glTF, as far as a model that the GPU would accept: its meshes, clips and baked records.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for memmem

#include <zlib.h>

#include "assets/bake/package.h"
#include "assets/bake/stored.h"
#include "input.h"

enum {
    POSED_JOINTS = 512,
    RECORDS = 4,
};

// The first file, or a .glb file of it and the one named "chunk", whose lengths then survive any change.
static void assemble(trg_bytes input, trg_writer *out) {
    const trg_bytes text = fuzz_file(input, NULL), chunk = fuzz_file(input, "chunk");
    if (!chunk.data) {
        trg_put(out, text.data, text.size);
        return;
    }
    trg_put(out, "glTF\2\0\0\0", 8);
    trg_put_word(out, (uint32_t)(28 + text.size + chunk.size));
    trg_put_word(out, (uint32_t)text.size);
    trg_put(out, "JSON", 4);
    trg_put(out, text.data, text.size);
    trg_put_word(out, (uint32_t)chunk.size);
    trg_put(out, "BIN", 4);
    trg_put(out, chunk.data, chunk.size);
}

// Baked data ends its file.
static void mend_checksum(uint8_t *file, size_t size) {
    uint8_t *stored = memmem(file, size, TRG_STORED_SIGNATURE, TRG_STORED_CHECKSUM_AT);
    const size_t length = stored ? size - (size_t)(stored - file) : 0;
    if (length < TRG_STORED_HEADER_BYTES)
        return;
    const uint32_t checksum =
        (uint32_t)crc32_z(0, stored + TRG_STORED_COUNT_AT, length - TRG_STORED_COUNT_AT);
    memcpy(stored + TRG_STORED_CHECKSUM_AT, &checksum, sizeof checksum);
}

// Whatever their keys, since a file can give a record any key.
static void read_records(const trg_gltf *gltf, trg_flat_model *flat, const throng_material *materials) {
    const uint32_t count = gltf->stored ? trg_little_endian(gltf->stored + TRG_STORED_COUNT_AT) : 0;
    for (size_t i = 0; i < TRG_MIN(count, RECORDS); i++) {
        const uint8_t *entry = gltf->stored + TRG_STORED_HEADER_BYTES + i * TRG_STORED_ENTRY_BYTES;
        const trg_bytes record = {gltf->stored + trg_little_endian(entry + 8), trg_little_endian(entry + 12)};
        trg_detail detail;
        trg_record_read(record, flat, materials, &detail, NULL);
    }
}

static void make_model(const trg_gltf *gltf) {
    trg_flat_model flat;
    throng_error error;
    if (gltf->placement_count == 0 || trg_gltf_flatten_animated(gltf, &flat, &error) != THRONG_OK)
        return;
    throng_material *materials = trg_blocks_allocate(&flat.memory, flat.material_count, sizeof *materials);
    if (materials) {
        for (uint32_t i = 0; i < flat.material_count; i++)
            materials[i] = gltf->materials[flat.materials[i]].values;
        const throng_model_desc desc = {.levels = flat.levels,
                                        .level_count = 1,
                                        .materials = materials,
                                        .material_count = flat.material_count,
                                        .skin = flat.skin};
        const throng_result result = trg_model_check(&desc, &error);
        FUZZ_REQUIRE(result == THRONG_OK || result == THRONG_ERROR_LIMIT);
        read_records(gltf, &flat, materials);
    }
    trg_flat_model_free(&flat);
}

static void read_and_gather(trg_heap *heap, const throng_files *files, trg_bytes file) {
    throng_error error = {0};
    trg_gltf gltf;
    if (trg_gltf_read(heap, &(trg_gltf_source){files, .memory = file, .folder = ""}, &gltf, &error) ==
        THRONG_OK) {
        gltf.most_posed_joints = POSED_JOINTS;
        trg_gltf_summarize(&gltf, &(throng_gltf_info){0}, &error);
        make_model(&gltf);
        trg_gltf_free(&gltf);
    } else {
        FUZZ_REQUIRE(error.message[0]);
    }
    // As for a large file, and as for baking. These would triple the time of every run.
    if (file.size % 4 == 1) {
        trg_gltf_file opened;
        trg_gltf_open(heap, &(trg_gltf_source){files, "first", .as_scene = true, .as_one_model = true}, 0,
                      &opened, &error);
        trg_free(heap, opened.data);
        trg_free(heap, opened.folder);
    }
    if (file.size % 4 == 0) {
        trg_package package;
        trg_package_gather(heap, files, file, "", &package, &error);
        trg_package_free(&package);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    trg_bytes input = {data, size};
    const throng_files files = fuzz_files(&input);
    trg_heap heap = {0};
    trg_writer out = {.heap = &heap};
    assemble(input, &out);
    uint8_t *exact = trg_allocate(&heap, out.size, 1);
    if (exact && out.data) {
        mend_checksum(memcpy(exact, out.data, out.size), out.size);
        read_and_gather(&heap, &files, (trg_bytes){exact, out.size});
    }
    trg_free(&heap, exact);
    trg_free(&heap, out.data);
    FUZZ_REQUIRE(heap.bytes == 0);
    return 0;
}
