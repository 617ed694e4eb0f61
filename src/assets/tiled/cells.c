// A tile layer's data, in each of its encodings.
#define ZLIB_CONST
#include <math.h>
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

static size_t read_array(trg_tiled_reader *reader, const json_t *array, uint32_t *gids, size_t count) {
    for (size_t i = 0; i < TRG_MIN(count, json_array_size(array)) && trg_tiled_ok(reader); i++) {
        const json_t *value = json_array_get(array, i);
        const double gid = json_is_number(value) ? json_number_value(value) : -1;
        if (gid >= 0 && gid <= UINT32_MAX && gid == floor(gid))
            gids[i] = (uint32_t)gid;
        else
            TRG_TILED_BAD(reader, "cell %zu is not a gid", i);
    }
    return json_array_size(array);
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
            TRG_TILED_BAD(reader, "cell %zu is not a gid followed by a comma", found);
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
        TRG_TILED_BAD(reader, "the compressed data is damaged: %s",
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
        TRG_TILED_BAD(reader, "character %zu of the data is not base64", found);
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

static throng_tiled_chunk read_bounds(trg_tiled_reader *reader, const json_t *json) {
    return (throng_tiled_chunk){
        .x = (int32_t)trg_tiled_whole(reader, json, "x", 0, -TRG_TILED_MAX_CELL, TRG_TILED_MAX_CELL),
        .y = (int32_t)trg_tiled_whole(reader, json, "y", 0, -TRG_TILED_MAX_CELL, TRG_TILED_MAX_CELL),
        .width = (uint32_t)trg_tiled_whole(reader, json, "width", reader->map->width, 0, TRG_TILED_MAX_CELL),
        .height =
            (uint32_t)trg_tiled_whole(reader, json, "height", reader->map->height, 0, TRG_TILED_MAX_CELL),
    };
}

static throng_tiled_chunk read_chunk(trg_tiled_reader *reader, const json_t *layer, const json_t *json) {
    const bool base64 =
        trg_tiled_choice(reader, layer, "encoding", (const char *const[]){"csv", "base64", NULL});
    const uint32_t compression = trg_tiled_choice(reader, layer, "compression",
                                                  (const char *const[]){"", "zlib", "gzip", "zstd", NULL});
    throng_tiled_chunk chunk = read_bounds(reader, json);
    const size_t count = (size_t)TRG_MIN((uint64_t)chunk.width * chunk.height, TRG_TILED_MAX_BYTES);
    uint32_t *gids = trg_tiled_allocate(reader, count + 1, sizeof *gids); // one more, to notice too much data
    if (!gids)
        return chunk;
    const json_t *data = json_object_get(json, "data");
    const char *text = json_is_array(data) ? NULL : trg_tiled_peek(reader, json, "data", "");
    const size_t found = !text    ? read_array(reader, data, gids, count)
                         : base64 ? read_base64(reader, text, compression, gids, count)
                                  : read_csv(reader, text, gids, count);
    if (found > count)
        TRG_TILED_BAD(reader, "the data runs past its declared size of %u x %u cells", chunk.width,
                      chunk.height);
    else if (found < count)
        TRG_TILED_BAD(reader, "the data has %zu of its %u x %u cells", found, chunk.width, chunk.height);
    chunk.gids = gids;
    return chunk;
}

// Without a list of them, the layer itself is the chunk.
static uint32_t find_chunks(trg_tiled_reader *reader, const json_t *json, const json_t **list) {
    const json_t *data = json_object_get(json, "data");
    const bool blank = !data || (json_is_string(data) && !*skip_space(json_string_value(data)));
    *list = trg_tiled_list(reader, json, "chunks");
    return *list ? (uint32_t)json_array_size(*list) : !(blank && reader->map->infinite);
}

double trg_tiled_count_cells(const trg_tiled_reader *reader, const json_t *json) {
    trg_tiled_reader quiet = *reader;
    const json_t *list = NULL;
    const uint32_t count = find_chunks(&quiet, json, &list);
    double cells = 0;
    for (uint32_t i = 0; i < count; i++) {
        const throng_tiled_chunk chunk = read_bounds(&quiet, list ? json_array_get(list, i) : json);
        cells += trg_tiled_ok(&quiet) ? (double)chunk.width * chunk.height : 0;
    }
    return cells;
}

void trg_tiled_read_cells(trg_tiled_reader *reader, const json_t *json, throng_tiled_layer *layer) {
    const json_t *list = NULL;
    const uint32_t count = find_chunks(reader, json, &list);
    throng_tiled_chunk *chunks = trg_tiled_allocate(reader, count, sizeof *chunks);
    for (uint32_t i = 0; chunks && i < count && trg_tiled_ok(reader); i++) {
        chunks[i] = read_chunk(reader, json, list ? json_array_get(list, i) : json);
        if (list && !trg_tiled_ok(reader))
            trg_error_prefix(&reader->error, "chunk at %d, %d", chunks[i].x, chunks[i].y);
    }
    layer->chunks = chunks;
    layer->chunk_count = count;
}
