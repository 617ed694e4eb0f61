// The state of reading one map. XML is first turned into the shape of Tiled's JSON, so that one reader serves
// both. The first failure is kept; after it, every function returns its fallback.
#ifndef TRG_ASSETS_TILED_READER_H
#define TRG_ASSETS_TILED_READER_H

#include <jansson.h>
#include <throng/tiled.h>

#include "assets/files.h"
#include "assets/json.h"

enum {
    TRG_TILED_MAX_CELLS = 1 << 28, // in all layers
    TRG_TILED_MAX_DEPTH = 64,
    TRG_TILED_MAX_TILES = 1 << 20, // in a tileset
    TRG_TILED_MAX_CELL = 1 << 24,  // from the origin
    TRG_TILED_MAX_TILE_SIDE = 32768,
    TRG_TILED_MAX_TILESETS = 4096,
    TRG_TILED_MAX_LAYERS = 65536,
    TRG_TILED_MAX_INHERITED = 3000000, // properties that objects with their own take from templates
};

// A tile layer whose data is still to be decoded.
typedef struct trg_tiled_cells {
    const trg_json *json;
    throng_tiled_chunk *chunks;
} trg_tiled_cells;

typedef struct trg_tiled_reader {
    throng_error error;
    trg_blocks *memory; // the result's
    trg_blocks scratch; // the files, and their trees
    trg_budget budget;  // for all but the cells
    throng_tiled *map;
    const char *path; // of the file being read
    bool in_tileset;
    uint64_t cell_count, inherited_count;
    throng_tiled_tileset *tilesets; // these four grow on the heap
    throng_tiled_layer *layers;
    trg_tiled_cells *cells; // for each layer
    throng_tiled_object *templates;
    json_t *template_indices; // by path
} trg_tiled_reader;

static inline bool trg_tiled_ok(const trg_tiled_reader *reader) {
    return reader->error.code == THRONG_OK;
}

// fields.c. A field that is absent gives the fallback. Numbers and flags may be written as strings.
#define TRG_TILED_FAIL(reader, ...) TRG_FAIL_FIRST(&(reader)->error, __VA_ARGS__)
#define TRG_TILED_MALFORMED(reader, ...) TRG_TILED_FAIL(reader, THRONG_ERROR_BAD_FILE, __VA_ARGS__)
bool trg_tiled_spend(trg_tiled_reader *reader, uint64_t bytes);
void *trg_tiled_allocate(trg_tiled_reader *reader, size_t count, size_t size); // not zeroed; NULL on failure
const char *trg_tiled_copy(trg_tiled_reader *reader, const char *text);
const trg_json *trg_tiled_list(trg_tiled_reader *reader, const trg_json *owner,
                               const char *key); // of objects
const char *trg_tiled_peek(trg_tiled_reader *reader, const trg_json *owner, const char *key,
                           const char *fallback);
const char *trg_tiled_string(trg_tiled_reader *reader, const trg_json *owner, const char *key,
                             const char *fallback);
const char *trg_tiled_class(trg_tiled_reader *reader, const trg_json *owner, const char *fallback);
double trg_tiled_number(trg_tiled_reader *reader, const trg_json *owner, const char *key, double fallback);
float trg_tiled_float(trg_tiled_reader *reader, const trg_json *owner, const char *key, float fallback);
int64_t trg_tiled_whole(trg_tiled_reader *reader, const trg_json *owner, const char *key, int64_t fallback,
                        int64_t lowest, int64_t highest);
uint32_t trg_tiled_count(trg_tiled_reader *reader, const trg_json *owner, const char *key, uint32_t highest);
bool trg_tiled_flag(trg_tiled_reader *reader, const trg_json *owner, const char *key, bool fallback);
throng_color trg_tiled_color(trg_tiled_reader *reader, const trg_json *owner, const char *key,
                             throng_color fallback);
// The index in `words`, which end with NULL; 0 when the field is absent or empty.
uint32_t trg_tiled_choice(trg_tiled_reader *reader, const trg_json *owner, const char *key,
                          const char *const *words);

static inline bool trg_tiled_got_memory(trg_tiled_reader *reader, bool got) {
    if (!got)
        TRG_TILED_FAIL(reader, THRONG_ERROR_OUT_OF_MEMORY, "no memory to read the map");
    return got;
}

// document.c
const char *trg_tiled_path(trg_tiled_reader *reader, const trg_json *owner, const char *key);

// Parses the file at reader->path, which must hold a `kind`.
const trg_json *trg_tiled_open(trg_tiled_reader *reader, const char *kind);

// zstd.c. Returns how many bytes the data holds, or one more than `size`.
size_t trg_tiled_read_zstd(trg_tiled_reader *reader, trg_bytes packed, uint8_t *out, size_t size);

// xml.c
const trg_json *trg_tiled_parse_xml(trg_tiled_reader *reader, uint8_t *text,
                                    size_t size); // and overwrites it

// properties.c. The owner's own take the place of inherited ones of the same name.
throng_tiled_properties trg_tiled_read_properties(trg_tiled_reader *reader, const trg_json *owner,
                                                  throng_tiled_properties inherited);

// cells.c
trg_tiled_cells trg_tiled_read_chunks(trg_tiled_reader *reader, const trg_json *json,
                                      throng_tiled_layer *layer);
void trg_tiled_decode_chunks(trg_tiled_reader *reader, trg_tiled_cells cells, uint32_t count);

// objects.c
const throng_tiled_object *trg_tiled_read_objects(trg_tiled_reader *reader, const trg_json *owner,
                                                  uint32_t *count);

// tilesets.c
throng_tiled_image trg_tiled_read_image(trg_tiled_reader *reader, const trg_json *owner);
void trg_tiled_read_tilesets(trg_tiled_reader *reader, const trg_json *map);
// The first gid of the tileset at `path`, which is added if the map does not list it.
uint32_t trg_tiled_require_tileset(trg_tiled_reader *reader, const char *path);

// map.c: as throng_tiled_read_from. `check` is optional, and sees the map before its cells are decoded.
typedef struct trg_tiled_checker {
    throng_result (*check)(throng_context *context, const throng_tiled *map, throng_error *error);
    throng_context *context;
} trg_tiled_checker;
const throng_tiled *trg_tiled_read(const throng_files *files, const char *path,
                                   const throng_allocator *allocator, trg_tiled_checker checker,
                                   throng_error *error);

// frame.c
void trg_tiled_measure_frame(throng_tiled *map);

#endif
