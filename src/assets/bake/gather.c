// Moves a file's buffers and images into one binary chunk. All else in its JSON stays as it is.
#include "assets/bake/package.h"
#include "assets/bake/stored.h"
#include "assets/image.h"
#include "assets/plain_locale.h"
#include "assets/stb.h"

// Of a buffer that has been emptied, and stays for the sake of its extras.
#define ONE_BYTE_URI "data:application/octet-stream;base64,AA=="

// What may name a range of a buffer: a view itself, and these extensions of it.
static const char *const range_holders[] = {NULL, "EXT_meshopt_compression", "KHR_meshopt_compression"};

typedef struct range {
    uint32_t buffer;
    size_t start, size;
} range;

typedef struct gathering {
    trg_reader reader;
    trg_package *package;
    range *moved; // where each buffer is now
    range cut;    // earlier stored data, which is left out
} gathering;

static void require_memory(gathering *state, bool had_enough) {
    if (!had_enough)
        TRG_READER_FAIL(&state->reader, THRONG_ERROR_OUT_OF_MEMORY, "no memory for the baked file's JSON");
}

static void set_whole(gathering *state, json_t *object, const char *key, size_t value) {
    require_memory(state, json_object_set_new(object, key, json_integer((json_int_t)value)) == 0);
}

static void set_text(gathering *state, json_t *object, const char *key, const char *text) {
    require_memory(state, json_object_set_new(object, key, json_string(text)) == 0);
}

static json_t *item(const json_t *root, const char *list, uint32_t index) {
    return json_array_get(json_object_get(root, list), index);
}

static json_t *range_holder(const json_t *root, uint32_t view, size_t holder) {
    json_t *json = item(root, "bufferViews", view);
    return holder ? json_object_get(json_object_get(json, "extensions"), range_holders[holder]) : json;
}

// Its buffer is TRG_GLTF_NONE when there is no such holder, or after a failure.
static range read_range(trg_reader *reader, uint32_t view, size_t holder) {
    const trg_json *json = trg_reader_item(reader, "bufferViews", view);
    json = holder ? trg_json_get(trg_json_get(json, "extensions"), range_holders[holder]) : json;
    if (!json || !trg_reader_ok(reader))
        return (range){.buffer = TRG_GLTF_NONE};
    trg_field_require(reader, json, "buffer");
    const range found = {trg_field_index(reader, json, "buffer", reader->buffer_count),
                         trg_field_whole(reader, json, "byteOffset", 0),
                         trg_field_whole(reader, json, "byteLength", 0)};
    if (trg_reader_ok(reader) && (uint64_t)found.start + found.size > reader->buffers[found.buffer].size)
        TRG_MALFORMED(reader, "%zu bytes from byte %zu pass the end of buffers[%u], which has %zu",
                      found.size, found.start, found.buffer, reader->buffers[found.buffer].size);
    return trg_reader_done_with(reader, "bufferViews", view) ? found : (range){.buffer = TRG_GLTF_NONE};
}

static void drop_stored(gathering *state) {
    trg_reader *reader = &state->reader;
    const uint32_t stored = trg_stored_view(reader);
    json_object_del(json_object_get(state->package->root, "extensions"), TRG_STORED_EXTENSION);
    if (stored == TRG_GLTF_NONE)
        return;
    state->package->free_view = stored;
    range cut = read_range(reader, stored, 0);
    cut.size -= cut.size % 4; // what follows stays aligned
    for (uint32_t view = 0; view < reader->view_count; view++) {
        for (size_t holder = 0; view != stored && holder < TRG_COUNT(range_holders); holder++) {
            const range other = read_range(reader, view, holder);
            if (other.buffer == cut.buffer && other.start < cut.start + cut.size &&
                cut.start < other.start + other.size)
                return;
        }
    }
    state->cut = cut;
}

// A buffer without data stands for what compressed views expand to.
static bool moves(trg_reader *reader, uint32_t index) {
    const char *uri = trg_field_text(reader, trg_reader_item(reader, "buffers", index), "uri", NULL);
    return uri ? strcmp(uri, ONE_BYTE_URI) != 0 : index == 0 && reader->binary_chunk.data;
}

static void move_data(gathering *state, uint32_t index) {
    trg_writer *binary = &state->package->binary;
    if (!trg_load_buffer(&state->reader, index))
        return;
    const trg_bytes bytes = state->reader.buffers[index];
    const range cut = state->cut.buffer == index ? state->cut : (range){0};
    state->moved[index].start = binary->size;
    trg_put(binary, bytes.data, cut.start);
    trg_put(binary, bytes.data + cut.start + cut.size, bytes.size - cut.start - cut.size);
    trg_put_padding(binary, 0);
}

static void gather_buffers(gathering *state) {
    trg_reader *reader = &state->reader;
    json_t *root = state->package->root, *buffers = json_pack("[{}]");
    require_memory(state, buffers != NULL);
    state->moved = trg_reader_allocate(reader, &reader->scratch, reader->buffer_count, sizeof(range));
    for (uint32_t i = 0; i < reader->buffer_count && trg_reader_ok(reader); i++) {
        json_t *json = item(root, "buffers", i);
        if (!moves(reader, i)) {
            state->moved[i].buffer = (uint32_t)json_array_size(buffers);
            require_memory(state, json_array_append(buffers, json) == 0);
            continue;
        }
        move_data(state, i);
        json_object_del(json, "uri");
        // They would say that the buffer need not be loaded.
        for (size_t holder = 1; holder < TRG_COUNT(range_holders); holder++)
            json_object_del(json_object_get(json, "extensions"), range_holders[holder]);
        if (i == 0) {
            require_memory(state, json_array_set(buffers, 0, json) == 0);
        } else if (json_object_get(json, "extras")) {
            set_whole(state, json, "byteLength", 1);
            set_text(state, json, "uri", ONE_BYTE_URI);
            require_memory(state, json_array_append(buffers, json) == 0);
        }
    }
    require_memory(state, json_object_set_new(root, "buffers", buffers) == 0);
}

static void move_views(gathering *state) {
    for (uint32_t view = 0; view < state->reader.view_count; view++) {
        for (size_t holder = 0; holder < TRG_COUNT(range_holders); holder++) {
            const range from = read_range(&state->reader, view, holder);
            if (from.buffer == TRG_GLTF_NONE)
                continue;
            const bool after_cut = from.buffer == state->cut.buffer && from.start > state->cut.start;
            const size_t start =
                state->moved[from.buffer].start + from.start - (after_cut ? state->cut.size : 0);
            json_t *json = range_holder(state->package->root, view, holder);
            set_whole(state, json, "buffer", state->moved[from.buffer].buffer);
            if (start != from.start)
                set_whole(state, json, "byteOffset", start);
        }
    }
}

static const char *media_type(trg_bytes file) {
    static const struct {
        size_t at;
        const char *signature, *type;
    } types[] = {
        {0, "\x89PNG", "image/png"},     {0, "\xFF\xD8", "image/jpeg"},   {8, "WEBP", "image/webp"},
        {0, "\xABKTX 20", "image/ktx2"}, {0, "DDS ", "image/vnd-ms.dds"}, {4, "ftypavif", "image/avif"},
    };
    for (size_t i = 0; i < TRG_COUNT(types); i++)
        if (file.size > types[i].at &&
            trg_starts_with((trg_bytes){file.data + types[i].at, file.size - types[i].at},
                            types[i].signature))
            return types[i].type;
    return NULL;
}

// Other viewers do not read TGA.
static trg_bytes convert_to_png(trg_reader *reader, trg_bytes file) {
    throng_image image = {0};
    if (trg_image_decode(reader->scratch.heap, file, &image, &reader->error) != THRONG_OK)
        return (trg_bytes){0};
    const trg_bytes png = trg_stb_encode_png(&reader->scratch, &image);
    trg_free(reader->scratch.heap, image.pixels);
    if (!png.data)
        TRG_READER_FAIL(reader, THRONG_ERROR_OUT_OF_MEMORY, "no memory to encode it as PNG");
    return png;
}

// The members that replace an image's URI, or NULL on failure.
static json_t *embed_image(gathering *state, const char *uri) {
    trg_reader *reader = &state->reader;
    trg_bytes file = trg_load_uri(reader, uri, SIZE_MAX);
    if (trg_reader_ok(reader) && !media_type(file))
        file = convert_to_png(reader, file);
    if (!trg_reader_ok(reader))
        return NULL;
    const uint32_t view = trg_package_add_view(state->package, file, TRG_GLTF_NONE);
    trg_writer_check(&state->package->binary, &reader->error);
    return view == TRG_GLTF_NONE
               ? NULL
               : json_pack("{sIss}", "bufferView", (json_int_t)view, "mimeType", media_type(file));
}

static void gather_images(gathering *state) {
    trg_reader *reader = &state->reader;
    const size_t count = trg_json_length(trg_field(reader, reader->root, "images", TRG_JSON_ARRAY));
    json_t *embedded = json_object(); // by URI
    for (uint32_t i = 0; i < count && trg_reader_ok(reader); i++) {
        const char *uri = trg_field_text(reader, trg_reader_item(reader, "images", i), "uri", NULL);
        if (uri && trg_reader_ok(reader)) {
            json_t *json = item(state->package->root, "images", i);
            if (!json_object_get(embedded, uri))
                json_object_set_new(embedded, uri, embed_image(state, uri));
            require_memory(state, json_object_update(json, json_object_get(embedded, uri)) == 0);
            json_object_del(json, "uri");
        }
        trg_reader_done_with(reader, "images", i);
    }
    json_decref(embedded);
}

// A tree that can be changed and written again.
static void copy_json(gathering *state) {
    const trg_bytes text = state->reader.text;
    trg_plain_locale locale;
    json_error_t problem = {0};
    if (trg_plain_locale_begin(&locale)) {
        state->package->root = json_loadb((const char *)text.data, text.size, JSON_ALLOW_NUL, &problem);
        trg_plain_locale_end(&locale);
    }
    if (!state->package->root && problem.text[0] && json_error_code(&problem) != json_error_out_of_memory)
        TRG_MALFORMED(&state->reader, "bad JSON at line %d, column %d: %s", problem.line, problem.column,
                      problem.text);
    require_memory(state, state->package->root != NULL);
}

throng_result trg_package_gather(trg_heap *heap, const throng_files *files, trg_bytes file,
                                 const char *folder, trg_package *package, throng_error *error) {
    static void (*const steps[])(gathering *) = {copy_json, drop_stored, gather_buffers, move_views,
                                                 gather_images};
    *package = (trg_package){.binary.heap = heap, .other_chunks.heap = heap, .free_view = TRG_GLTF_NONE};
    trg_gltf gltf;
    gathering state = {.reader = trg_reader_begin(heap, &(trg_gltf_source){files, .folder = folder}, &gltf),
                       .package = package,
                       .cut.buffer = TRG_GLTF_NONE};
    trg_reader *reader = &state.reader;
    trg_read_container(reader, file);
    trg_read_buffers(reader);
    reader->budget.limit = UINT64_MAX;
    for (size_t i = 0; i < TRG_COUNT(steps) && trg_reader_ok(reader); i++)
        steps[i](&state);
    trg_put(&package->other_chunks, reader->other_chunks.data, reader->other_chunks.size);
    trg_put_padding(&package->other_chunks, 0);
    trg_blocks_free(&reader->scratch);
    trg_gltf_free(&gltf);
    if (!trg_reader_ok(reader))
        return TRG_FAIL(error, reader->error.code, "%s", reader->error.message);
    return trg_writer_check(&package->other_chunks, error);
}
