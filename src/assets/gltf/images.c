// The images of the materials in use: their sizes first, from their headers alone, and later their pixels.
#include <zlib.h>

#include "assets/base64.h"
#include "assets/gltf/reader.h"
#include "assets/image.h"

enum {
    PEEK_COST = 4096
};

static void name_image_file(trg_reader *reader, uint32_t index) {
    const char *uri = trg_json_text(trg_json_get(trg_reader_item(reader, "images", index), "uri"));
    if (uri && !trg_is_data_uri(uri))
        trg_error_prefix(&reader->error, "%s", uri);
}

static void claim_pixels(trg_reader *reader, uint32_t width, uint32_t height, uint64_t file_bytes) {
    if (reader->source.largest_texture && trg_reader_ok(reader))
        trg_image_check_texture(width, height, reader->source.largest_texture, &reader->error);
    trg_reader_claim(reader, (uint64_t)width * height * 4 + file_bytes);
}

// An image within bytes that are at hand.
typedef struct embedded {
    trg_heap *heap;
    trg_bytes holder;
    bool base64;
    size_t offset; // once decoded
    uint8_t *decoded;
} embedded;

static throng_result read_embedded(void *user, size_t wanted, trg_bytes *opening, throng_error *error) {
    embedded *image = user;
    const size_t skipped = TRG_MIN(image->base64 ? image->offset / 3 * 4 : image->offset, image->holder.size);
    const size_t size = TRG_MIN(image->base64 ? wanted / 3 * 4 + 8 : wanted, image->holder.size - skipped);
    *opening = (trg_bytes){image->holder.data + skipped, size};
    if (!image->base64)
        return THRONG_OK;
    if (!TRG_RESERVE(image->heap, image->decoded, size + 1))
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "no memory for its header");
    // White space in the text would have moved the image, and only PNG and JPEG have signatures to show that.
    const size_t extra = image->offset % 3;
    size_t decoded = 0;
    const bool found = trg_base64_decode(*opening, image->decoded, &decoded) && decoded > extra &&
                       (image->offset == 0 || image->decoded[extra] >= 0x80);
    *opening = found ? (trg_bytes){image->decoded + extra, decoded - extra} : (trg_bytes){0};
    return THRONG_OK;
}

// `holder` is the image's JSON, or its buffer's.
static void peek_within(trg_reader *reader, const trg_json *holder, size_t offset, bool is_own_file) {
    const trg_json *uri = trg_json_get(holder, "uri");
    const char *text = trg_json_text(uri), *path = NULL;
    embedded image = {reader->scratch.heap, reader->binary_chunk, .offset = offset};
    if (text && trg_is_data_uri(text)) {
        image.holder = trg_base64_of_uri(text, uri->count);
        image.base64 = true;
    } else if (text) {
        path = trg_resolve_uri(reader, text);
    } else if (reader->binary_at) {
        path = reader->source.path;
        offset += reader->binary_at;
    }
    uint32_t width = 0, height = 0;
    uint64_t length = 0;
    if (path && is_own_file)
        trg_files_measure(image.heap, reader->source.files, path, &length, &reader->error);
    if (path && trg_reader_ok(reader))
        trg_image_peek_file(image.heap, reader->source.files, path, offset, &width, &height, &reader->error);
    else if (image.holder.data && trg_reader_ok(reader))
        trg_image_peek(image.heap, read_embedded, &image, &width, &height, &reader->error);
    trg_free(image.heap, image.decoded);
    claim_pixels(reader, width, height, length);
}

// Any fault but a limit is left for decoding to find.
static void peek(trg_reader *reader, uint32_t index) {
    const trg_json *json = trg_reader_item(reader, "images", index);
    const trg_json *view = trg_reader_item(reader, "bufferViews",
                                           trg_field_index(reader, json, "bufferView", reader->view_count));
    const trg_json *buffer =
        trg_reader_item(reader, "buffers", trg_field_index(reader, view, "buffer", reader->buffer_count));
    const uint32_t offset = trg_field_whole(reader, view, "byteOffset", 0);
    if (trg_reader_spend(reader, PEEK_COST) && trg_json_get(json, "uri"))
        peek_within(reader, json, 0, true);
    else if (trg_reader_ok(reader) && buffer && !trg_json_get(view, "extensions"))
        peek_within(reader, buffer, offset, false);
    if (reader->error.code != THRONG_ERROR_LIMIT && reader->error.code != THRONG_ERROR_OUT_OF_MEMORY)
        reader->error.code = THRONG_OK;
    else
        name_image_file(reader, index);
    trg_reader_done_with(reader, "images", index);
}

void trg_peek_at_images(trg_reader *reader) {
    const trg_gltf *gltf = reader->gltf;
    const uint64_t claimed = reader->claimed_bytes;
    bool *seen = trg_reader_allocate(reader, &reader->scratch, gltf->image_count, sizeof *seen);
    for (uint32_t i = 0; seen && i < gltf->material_count; i++) {
        for (int kind = 0; gltf->materials[i].reached && kind < THRONG_MAP_COUNT; kind++) {
            const uint32_t image = gltf->materials[i].images[kind];
            if (image != TRG_GLTF_NONE && !seen[image] && trg_reader_ok(reader)) {
                seen[image] = true;
                peek(reader, image);
            }
        }
    }
    reader->claimed_bytes = claimed;
}

static trg_bytes load_and_measure(trg_reader *reader, uint32_t index) {
    const trg_json *json = trg_reader_item(reader, "images", index);
    const char *uri = trg_field_text(reader, json, "uri", NULL);
    const uint32_t view = trg_field_index(reader, json, "bufferView", reader->view_count);
    if (!uri && view == TRG_GLTF_NONE)
        TRG_MALFORMED(reader, "it has neither a uri nor a bufferView");
    const trg_bytes file = uri ? trg_load_uri(reader, uri, SIZE_MAX) : trg_load_view(reader, view).bytes;
    uint32_t width = 0, height = 0;
    if (trg_reader_ok(reader) &&
        trg_image_measure(reader->scratch.heap, file, &width, &height, &reader->error) != THRONG_OK)
        name_image_file(reader, index);
    claim_pixels(reader, width, height, uri ? file.size : 0);
    trg_reader_done_with(reader, "images", index);
    return file;
}

void trg_decode_images(trg_reader *reader) {
    trg_gltf *gltf = reader->gltf;
    trg_bytes *files = trg_reader_allocate(reader, &reader->scratch, gltf->image_count, sizeof *files);
    gltf->image_checksums =
        trg_reader_allocate(reader, &gltf->memory, (size_t)gltf->image_count + 1, sizeof(uint32_t));
    if (!files || !gltf->image_checksums)
        return;
    // Every size is checked before the first image is decoded.
    for (uint32_t i = 0; i < gltf->material_count; i++) {
        for (int kind = 0; gltf->materials[i].used && kind < THRONG_MAP_COUNT; kind++) {
            const uint32_t image = gltf->materials[i].images[kind];
            if (image != TRG_GLTF_NONE && !files[image].data && trg_reader_ok(reader))
                files[image] = load_and_measure(reader, image);
        }
    }
    for (uint32_t i = 0; i < gltf->image_count && trg_reader_ok(reader); i++) {
        if (!files[i].data)
            continue;
        gltf->image_checksums[i] = (uint32_t)crc32_z(0, files[i].data, files[i].size);
        if (trg_image_decode(gltf->memory.heap, files[i], &gltf->images[i], &reader->error) != THRONG_OK)
            name_image_file(reader, i);
        else if (!trg_blocks_adopt(&gltf->memory, gltf->images[i].pixels))
            TRG_READER_FAIL(reader, THRONG_ERROR_OUT_OF_MEMORY, "no memory to keep its pixels");
        trg_reader_done_with(reader, "images", i);
    }
}
