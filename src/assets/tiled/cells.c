// A tile layer's data, in each of its encodings.
#define ZLIB_CONST

#include <zlib.h>

#include "assets/base64.h"
#include "assets/tiled/reader.h"

enum {
    PLAIN,
    ZLIB,
    GZIP,
    ZSTD
};

// Each decoder returns how many cells or bytes the data holds, and stops at one more than it has room for.

static size_t read_array(trg_tiled_reader *reader, const trg_json *array, uint32_t *gids, size_t count) {
    trg_json_cursor cursor = {array};
    for (size_t i = 0; i < TRG_MIN(count, trg_json_length(array)) && trg_tiled_ok(reader); i++) {
        const trg_json *value = trg_json_next(&cursor);
        const double gid = trg_json_is(value, TRG_JSON_NUMBER) ? trg_json_number(value) : -1;
        if (gid >= 0 && gid <= UINT32_MAX && gid == (uint32_t)gid)
            gids[i] = (uint32_t)gid;
        else
            TRG_TILED_MALFORMED(reader, "cell %zu is not a gid", i);
    }
    return trg_json_length(array);
}

static const char *skip_space(const char *text) {
    while (*text == ' ' || *text == '\n' || *text == '\r' || *text == '\t')
        text++;
    return text;
}

static size_t read_csv(trg_tiled_reader *reader, const char *text, uint32_t *gids, size_t count) {
    size_t found = 0;
    for (text = skip_space(text); *text; found++) {
        if (found == count)
            return count + 1;
        const char *start = text;
        uint64_t gid = 0;
        while (*text >= '0' && *text <= '9' && gid <= UINT32_MAX)
            gid = gid * 10 + (uint64_t)(*text++ - '0');
        const char *next = skip_space(text);
        if (text == start || gid > UINT32_MAX || (*next && *next != ',')) {
            TRG_TILED_MALFORMED(reader, "cell %zu is not a gid followed by a comma", found);
            break;
        }
        gids[found] = (uint32_t)gid;
        text = *next ? skip_space(next + 1) : next;
    }
    return found;
}

static void *zlib_allocate(void *heap, unsigned count, unsigned size) {
    return trg_allocate(heap, count, size);
}

static void zlib_free(void *heap, void *memory) {
    trg_free(heap, memory);
}

static size_t read_deflate(trg_tiled_reader *reader, trg_bytes packed, uint8_t *out, size_t size) {
    enum {
        ZLIB_OR_GZIP = MAX_WBITS + 32
    };
    z_stream stream = {.next_in = packed.data,
                       .avail_in = (uInt)packed.size,
                       .next_out = out,
                       .avail_out = (uInt)size + 1,
                       .zalloc = zlib_allocate,
                       .zfree = zlib_free,
                       .opaque = reader->memory->heap};
    if (!trg_tiled_got_memory(reader, inflateInit2(&stream, ZLIB_OR_GZIP) == Z_OK))
        return 0;
    const int status = inflate(&stream, Z_FINISH);
    if (trg_tiled_got_memory(reader, status != Z_MEM_ERROR) && status != Z_STREAM_END &&
        stream.total_out <= size)
        TRG_TILED_MALFORMED(reader, "the compressed data is damaged: %s",
                            stream.msg ? stream.msg : "it ends early");
    inflateEnd(&stream);
    return stream.total_out;
}

static size_t read_base64(trg_tiled_reader *reader, const char *text, uint32_t compression, uint32_t *gids,
                          size_t count) {
    const size_t length = strlen(text), size = 4 * count;
    uint8_t *packed = trg_allocate(reader->memory->heap, length, 1), *out = (uint8_t *)gids;
    size_t found = 0;
    if (!packed) {
        trg_tiled_got_memory(reader, false);
        return 0;
    }
    if (!trg_base64_decode((trg_bytes){(const uint8_t *)text, length}, packed, &found))
        TRG_TILED_MALFORMED(reader, "character %zu of the data is not base64", found);
    else if (compression == PLAIN)
        memcpy(out, packed, TRG_MIN(found, size));
    else
        found = (compression == ZSTD ? trg_tiled_read_zstd : read_deflate)(reader, (trg_bytes){packed, found},
                                                                           out, size);
    trg_free(reader->memory->heap, packed);
    for (size_t i = 0; found == size && trg_tiled_ok(reader) && i < count; i++)
        gids[i] = trg_little_endian(out + 4 * i);
    return found > size ? count + 1 : found / 4;
}

static throng_tiled_chunk read_bounds(trg_tiled_reader *reader, const trg_json *json) {
    return (throng_tiled_chunk){
        .x = (int32_t)trg_tiled_whole(reader, json, "x", 0, -TRG_TILED_MAX_CELL, TRG_TILED_MAX_CELL),
        .y = (int32_t)trg_tiled_whole(reader, json, "y", 0, -TRG_TILED_MAX_CELL, TRG_TILED_MAX_CELL),
        .width = (uint32_t)trg_tiled_whole(reader, json, "width", reader->map->width, 0, TRG_TILED_MAX_CELL),
        .height =
            (uint32_t)trg_tiled_whole(reader, json, "height", reader->map->height, 0, TRG_TILED_MAX_CELL),
    };
}

static const uint32_t *decode(trg_tiled_reader *reader, const trg_json *layer, const trg_json *json,
                              throng_tiled_chunk chunk) {
    const bool base64 =
        trg_tiled_choice(reader, layer, "encoding", (const char *const[]){"csv", "base64", NULL});
    const uint32_t compression = trg_tiled_choice(reader, layer, "compression",
                                                  (const char *const[]){"", "zlib", "gzip", "zstd", NULL});
    const size_t count = (size_t)chunk.width * chunk.height;
    uint32_t *gids = trg_tiled_allocate(reader, count + 1, sizeof *gids); // one more, to notice too much data
    if (!gids)
        return NULL;
    const trg_json *data = trg_json_get(json, "data");
    const char *text = trg_json_is(data, TRG_JSON_ARRAY) ? NULL : trg_tiled_peek(reader, json, "data", "");
    const size_t found = !text    ? read_array(reader, data, gids, count)
                         : base64 ? read_base64(reader, text, compression, gids, count)
                                  : read_csv(reader, text, gids, count);
    if (found > count)
        TRG_TILED_MALFORMED(reader, "the data runs past its declared size of %u x %u cells", chunk.width,
                            chunk.height);
    else if (found < count)
        TRG_TILED_MALFORMED(reader, "the data has %zu of its %u x %u cells", found, chunk.width,
                            chunk.height);
    return gids;
}

static void name_chunk(trg_tiled_reader *reader, const trg_json *list, const throng_tiled_chunk *chunk) {
    if (list && !trg_tiled_ok(reader))
        trg_error_prefix(&reader->error, "chunk at %d, %d", chunk->x, chunk->y);
}

// Without a list of them, the layer itself is the chunk.
trg_tiled_cells trg_tiled_read_chunks(trg_tiled_reader *reader, const trg_json *json,
                                      throng_tiled_layer *layer) {
    const trg_json *data = trg_json_get(json, "data"), *list = trg_tiled_list(reader, json, "chunks");
    const bool blank = !data || (trg_json_text(data) && !*skip_space(trg_json_text(data)));
    const uint32_t count = list ? trg_json_length(list) : !(blank && reader->map->infinite);
    throng_tiled_chunk *chunks = trg_tiled_allocate(reader, count, sizeof *chunks);
    for (uint32_t i = 0; chunks && i < count && trg_tiled_ok(reader); i++) {
        chunks[i] = read_bounds(reader, list ? trg_json_at(list, i) : json);
        reader->cell_count += (uint64_t)chunks[i].width * chunks[i].height;
        if (reader->cell_count > TRG_TILED_MAX_CELLS)
            TRG_TILED_FAIL(reader, THRONG_ERROR_LIMIT,
                           "the map's layers have more cells than the limit of %d", TRG_TILED_MAX_CELLS);
        name_chunk(reader, list, &chunks[i]);
    }
    layer->chunks = chunks;
    layer->chunk_count = count;
    return (trg_tiled_cells){json, chunks};
}

void trg_tiled_decode_chunks(trg_tiled_reader *reader, trg_tiled_cells cells, uint32_t count) {
    const trg_json *list = trg_json_get(cells.json, "chunks");
    for (uint32_t i = 0; i < count && trg_tiled_ok(reader); i++) {
        cells.chunks[i].gids =
            decode(reader, cells.json, list ? trg_json_at(list, i) : cells.json, cells.chunks[i]);
        name_chunk(reader, list, &cells.chunks[i]);
    }
}
