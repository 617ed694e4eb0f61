// The state of reading one map. XML is first turned into the shape of Tiled's JSON, so that one reader serves
// both. The first failure is kept; after it, every function returns its fallback.
#ifndef TRG_ASSETS_TILED_READER_H
#define TRG_ASSETS_TILED_READER_H

#include <jansson.h>
#include <throng/tiled.h>

#include "assets/blocks.h"
#include "assets/files.h"
#include "base/error.h"

enum {
    TRG_TILED_MAX_TEXT_BYTES = 256 << 20, // in all the files of a map
    TRG_TILED_MAX_BYTES = 1 << 30,        // of the result
    TRG_TILED_MAX_DEPTH = 64,
    TRG_TILED_MAX_TILES = 1 << 20, // in a tileset
    TRG_TILED_MAX_CELL = 1 << 24,  // from the origin
    TRG_TILED_MAX_TILE_SIDE = 32768,
    TRG_TILED_MAX_TILESETS = 4096,
    TRG_TILED_MAX_LAYERS = 65536,
    TRG_TILED_MAX_INHERITED = 3000000, // properties that objects with their own take from templates
};

typedef struct trg_tiled_reader {
    throng_error error;
    trg_blocks *memory; // the result's
    throng_tiled *map;
    const char *path; // of the file being read
    bool in_tileset;
    size_t text_bytes, result_bytes, inherited_count;
    uint8_t *spare; // the rest of the block that small things are cut from
    size_t spare_bytes;
    throng_tiled_tileset *tilesets; // these three grow on the heap
    throng_tiled_layer *layers;
    throng_tiled_object *templates;
    json_t *template_indices; // by path
} trg_tiled_reader;

static inline bool trg_tiled_ok(const trg_tiled_reader *reader) {
    return reader->error.code == THRONG_OK;
}

// fields.c. A field that is absent gives the fallback. Numbers and flags may be written as strings.
void trg_tiled_fail(trg_tiled_reader *reader, throng_result code, const char *format, ...) TRG_PRINTF(3, 4);
#define TRG_TILED_BAD(reader, ...) trg_tiled_fail(reader, THRONG_ERROR_BAD_FILE, __VA_ARGS__)
bool trg_tiled_has_room(trg_tiled_reader *reader, double bytes); // fails past the limit
bool trg_tiled_has_room_for_layer(trg_tiled_reader *reader, size_t index);
void *trg_tiled_allocate(trg_tiled_reader *reader, size_t count, size_t size); // not zeroed; NULL on failure
const char *trg_tiled_copy(trg_tiled_reader *reader, const char *text);
const json_t *trg_tiled_list(trg_tiled_reader *reader, const json_t *owner, const char *key); // of objects
const char *trg_tiled_peek(trg_tiled_reader *reader, const json_t *owner, const char *key,
                           const char *fallback);
const char *trg_tiled_string(trg_tiled_reader *reader, const json_t *owner, const char *key,
                             const char *fallback);
const char *trg_tiled_class(trg_tiled_reader *reader, const json_t *owner, const char *fallback);
double trg_tiled_number(trg_tiled_reader *reader, const json_t *owner, const char *key, double fallback);
float trg_tiled_float(trg_tiled_reader *reader, const json_t *owner, const char *key, float fallback);
int64_t trg_tiled_whole(trg_tiled_reader *reader, const json_t *owner, const char *key, int64_t fallback,
                        int64_t lowest, int64_t highest);
uint32_t trg_tiled_count(trg_tiled_reader *reader, const json_t *owner, const char *key, uint32_t highest);
bool trg_tiled_flag(trg_tiled_reader *reader, const json_t *owner, const char *key, bool fallback);
throng_color trg_tiled_color(trg_tiled_reader *reader, const json_t *owner, const char *key,
                             throng_color fallback);
// The index in `words`, which end with NULL; 0 when the field is absent or empty.
uint32_t trg_tiled_choice(trg_tiled_reader *reader, const json_t *owner, const char *key,
                          const char *const *words);

static inline bool trg_tiled_got_memory(trg_tiled_reader *reader, bool got) {
    if (!got)
        trg_tiled_fail(reader, THRONG_ERROR_OUT_OF_MEMORY, "no memory to read the map");
    return got;
}

// document.c
const char *trg_tiled_path(trg_tiled_reader *reader, const json_t *owner, const char *key);
// Adds a file's length to `total` without reading it, and fails past the limit.
void trg_tiled_count_text(trg_tiled_reader *reader, const char *path, uint64_t *total);
// Parses the file at reader->path, which must hold a `kind`. The caller releases the result.
json_t *trg_tiled_open(trg_tiled_reader *reader, const char *kind);

// zstd.c. Returns how many bytes the data holds, or one more than `size`.
size_t trg_tiled_read_zstd(trg_tiled_reader *reader, trg_bytes packed, uint8_t *out, size_t size);

// xml.c
json_t *trg_tiled_parse_xml(trg_tiled_reader *reader, trg_bytes text);

// properties.c. The owner's own take the place of inherited ones of the same name.
throng_tiled_properties trg_tiled_read_properties(trg_tiled_reader *reader, const json_t *owner,
                                                  throng_tiled_properties inherited);

// cells.c
// As many as a tile layer declares. Its faults are left for reading to find.
double trg_tiled_count_cells(const trg_tiled_reader *reader, const json_t *json);
void trg_tiled_read_cells(trg_tiled_reader *reader, const json_t *json, throng_tiled_layer *layer);

// objects.c
const throng_tiled_object *trg_tiled_read_objects(trg_tiled_reader *reader, const json_t *owner,
                                                  uint32_t *count);

// tilesets.c
throng_tiled_image trg_tiled_read_image(trg_tiled_reader *reader, const json_t *owner);
void trg_tiled_read_tilesets(trg_tiled_reader *reader, const json_t *map);
// The first gid of the tileset at `path`, which is added if the map does not list it.
uint32_t trg_tiled_require_tileset(trg_tiled_reader *reader, const char *path);

// frame.c
void trg_tiled_measure_frame(throng_tiled *map);

#endif
