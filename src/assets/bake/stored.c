#include "assets/bake/stored.h"

#include <stdlib.h>
#include <zlib.h>

static const trg_json *extension(const trg_reader *reader) {
    return trg_json_get(trg_json_get(reader->root, "extensions"), TRG_STORED_EXTENSION);
}

// A tool that keeps extensions it does not know may still renumber or drop the views that they name.
uint32_t trg_stored_view(trg_reader *reader) {
    const trg_json *view = trg_json_get(extension(reader), "bufferView");
    const double index = trg_json_number(view);
    if (!trg_json_is(view, TRG_JSON_NUMBER) || index < 0 || index >= reader->view_count)
        return TRG_GLTF_NONE;
    const trg_bytes bytes = trg_load_view(reader, (uint32_t)index).bytes;
    return trg_starts_with(bytes, TRG_STORED_SIGNATURE) ? (uint32_t)index : TRG_GLTF_NONE;
}

static void check(trg_reader *reader, trg_bytes data) {
    if (data.size < TRG_STORED_HEADER_BYTES) {
        TRG_MALFORMED(reader, TRG_STORED_DAMAGED "it ends at byte %zu, inside its header", data.size);
        return;
    }
    const uint32_t count = trg_little_endian(data.data + TRG_STORED_COUNT_AT);
    if (crc32_z(0, data.data + TRG_STORED_COUNT_AT, data.size - TRG_STORED_COUNT_AT) !=
        trg_little_endian(data.data + TRG_STORED_CHECKSUM_AT))
        TRG_MALFORMED(reader, TRG_STORED_DAMAGED "its %zu bytes do not match their checksum", data.size);
    if (count > (data.size - TRG_STORED_HEADER_BYTES) / TRG_STORED_ENTRY_BYTES)
        TRG_MALFORMED(reader, TRG_STORED_DAMAGED "%zu bytes cannot hold %u models", data.size, count);
    for (size_t i = 0; i < count && trg_reader_ok(reader); i++) {
        const uint8_t *entry = data.data + TRG_STORED_HEADER_BYTES + i * TRG_STORED_ENTRY_BYTES;
        const uint32_t offset = trg_little_endian(entry + 8), size = trg_little_endian(entry + 12);
        if (offset % 4 || (uint64_t)offset + size > data.size)
            TRG_MALFORMED(reader, TRG_STORED_DAMAGED "record %zu cannot have %u bytes from byte %u of %zu", i,
                          size, offset, data.size);
    }
}

void trg_read_stored(trg_reader *reader) {
    reader->gltf->was_baked = extension(reader) != NULL;
    if (trg_json_number(trg_json_get(extension(reader), "version")) != TRG_STORED_VERSION)
        return;
    const uint32_t view = trg_stored_view(reader);
    if (view == TRG_GLTF_NONE)
        return;
    const trg_bytes data = trg_load_view(reader, view).bytes;
    check(reader, data);
    trg_reader_claim(reader, data.size);
    uint8_t *kept = trg_reader_allocate(reader, &reader->gltf->memory, data.size, 1);
    if (kept)
        reader->gltf->stored = memcpy(kept, data.data, data.size);
}

static int compare_to_entry(const void *wanted, const void *entry) {
    const uint8_t *bytes = entry;
    const uint64_t key = trg_little_endian(bytes) | (uint64_t)trg_little_endian(bytes + 4) << 32;
    return (*(const uint64_t *)wanted > key) - (*(const uint64_t *)wanted < key);
}

trg_bytes trg_stored_find(const trg_gltf *gltf, const trg_flat_model *flat, trg_generation generate) {
    if (!gltf->stored)
        return (trg_bytes){0};
    const uint64_t key = trg_stored_key(gltf, flat, generate);
    const uint8_t *entry = bsearch(&key, gltf->stored + TRG_STORED_HEADER_BYTES,
                                   trg_little_endian(gltf->stored + TRG_STORED_COUNT_AT),
                                   TRG_STORED_ENTRY_BYTES, compare_to_entry);
    if (!entry)
        return (trg_bytes){0};
    return (trg_bytes){gltf->stored + trg_little_endian(entry + 8), trg_little_endian(entry + 12)};
}

throng_result trg_detail_load(const trg_gltf *gltf, trg_flat_model *flat, const throng_material *materials,
                              const throng_material_images *images, trg_generation generate,
                              trg_detail *detail, throng_error *error) {
    const trg_bytes record = trg_stored_find(gltf, flat, generate);
    if (record.data)
        return trg_record_read(record, flat, materials, detail, error);
    return trg_detail_build(gltf->memory.heap, flat, materials, images, generate, detail, error);
}
