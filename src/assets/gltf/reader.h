// What the parts of the glTF reader share. The first failure sticks: later calls do nothing and give their
// defaults, so a part checks for it only before it relies on a value.
#ifndef TRG_ASSETS_GLTF_READER_H
#define TRG_ASSETS_GLTF_READER_H

#include <jansson.h>

#include "assets/gltf/gltf.h"
#include "base/error.h"

typedef struct trg_gltf_view {
    trg_bytes bytes; // NULL until loaded
    size_t stride;   // 0 when tightly packed
} trg_gltf_view;

typedef struct trg_gltf_texture {
    uint32_t image; // or TRG_GLTF_NONE
    throng_sampler sampler;
} trg_gltf_texture;

typedef struct trg_reader {
    trg_gltf *gltf;
    trg_blocks scratch; // freed when reading ends
    throng_error error;
    const throng_files *files;
    const char *folder;
    json_t *root;
    trg_bytes text, binary_chunk, other_chunks;
    uint64_t claimed_bytes, animation_keys;
    trg_bytes *buffers; // NULL until loaded
    trg_gltf_view *views;
    throng_sampler *samplers;
    trg_gltf_texture *textures;
    uint32_t buffer_count, view_count, sampler_count, texture_count;
    uint32_t *vertex_slots; // all zeros between primitives
} trg_reader;

// fields.c: failures, memory and JSON values. A null member counts as absent, and a NULL object has none.

static inline bool trg_reader_ok(const trg_reader *reader) {
    return reader->error.code == THRONG_OK;
}

void trg_reader_fail(trg_reader *reader, throng_result code, const char *format, ...) TRG_PRINTF(3, 4);
#define TRG_MALFORMED(reader, ...) trg_reader_fail((reader), THRONG_ERROR_BAD_FILE, __VA_ARGS__)

// After work on list[index] that began without a failure: names it in the message, if there is one now.
bool trg_reader_done_with(trg_reader *reader, const char *list, size_t index);

// Zeroed. NULL after any failure.
void *trg_reader_allocate(trg_reader *reader, trg_blocks *memory, size_t count, size_t size);

// Counts memory that decoding would take, so that too much is refused before the work starts.
void trg_reader_claim(trg_reader *reader, uint64_t bytes);

// NULL when absent. JSON_REAL stands for any number, and JSON_TRUE for either boolean.
const json_t *trg_field(trg_reader *reader, const json_t *object, const char *key, json_type type);
const json_t *trg_field_extension(trg_reader *reader, const json_t *object, const char *name);
void trg_field_require(trg_reader *reader, const json_t *object, const char *key);
const char *trg_field_text(trg_reader *reader, const json_t *object, const char *key, const char *absent);
bool trg_field_flag(trg_reader *reader, const json_t *object, const char *key);
double trg_field_number(trg_reader *reader, const json_t *object, const char *key, double absent);
uint32_t trg_field_whole(trg_reader *reader, const json_t *object, const char *key, uint32_t absent);

// Leaves `values` as they are when absent, and then returns false.
bool trg_field_numbers(trg_reader *reader, const json_t *object, const char *key, double *values,
                       size_t count);

// Below `limit`, or TRG_GLTF_NONE when absent.
uint32_t trg_field_index(trg_reader *reader, const json_t *object, const char *key, uint32_t limit);
uint32_t *trg_field_indices(trg_reader *reader, const json_t *object, const char *key, uint32_t limit,
                            uint32_t *count);

// Reads an array of objects into zeroed items of `size` bytes, with one to spare at the end. `count` is set
// before the first item is read.
typedef void trg_item_reader(trg_reader *reader, const json_t *json, void *item, const void *owner);
void *trg_field_list(trg_reader *reader, const json_t *object, const char *key, size_t size,
                     trg_item_reader *read, const void *owner, uint32_t *count);

// An object of one of the top-level arrays.
const json_t *trg_reader_item(const trg_reader *reader, const char *list, uint32_t index);

// container.c: sets `root`, `text` and the chunks, and checks the version and the required extensions.
void trg_read_container(trg_reader *reader, trg_bytes file);
// A new tree of `text`, with these flags of jansson's. NULL on failure.
json_t *trg_parse_json(trg_reader *reader, size_t flags);

// uri.c: the contents of a data URI, or up to `wanted` bytes of the file that `uri` names.
trg_bytes trg_load_uri(trg_reader *reader, const char *uri, size_t wanted);

// buffers.c
void trg_read_buffers(trg_reader *reader);
bool trg_load_buffer(trg_reader *reader, uint32_t index);
trg_gltf_view trg_load_view(trg_reader *reader, uint32_t index);

// accessors.c. The decoders accept NULL.
void trg_read_accessors(trg_reader *reader);
// NULL when absent. It must have from `fewest` to `most` components.
trg_gltf_accessor *trg_field_accessor(trg_reader *reader, const json_t *object, const char *key,
                                      uint32_t fewest, uint32_t most);
void trg_decode_values(trg_reader *reader, trg_gltf_accessor *accessor);
void trg_decode_integers(trg_reader *reader, trg_gltf_accessor *accessor);

// materials.c
void trg_read_materials(trg_reader *reader);
void trg_decode_images(trg_reader *reader); // of the materials that are used

// meshes.c
void trg_read_meshes(trg_reader *reader);
// `absent` when there are none.
trg_gltf_weights trg_field_weights(trg_reader *reader, const json_t *object, trg_gltf_weights absent);
void trg_decode_mesh(trg_reader *reader, trg_gltf_mesh *mesh);

// nodes.c
void trg_read_nodes(trg_reader *reader);
void trg_decode_skin(trg_reader *reader, const trg_gltf_node *node); // after its mesh
void trg_decode_copies(trg_reader *reader, const trg_gltf_copies *copies);

// animations.c: after the scene's meshes are decoded. Damage goes to `animation_error`.
void trg_read_animations(trg_reader *reader);

// layout.c: the default scene's shapes and placements.
void trg_lay_out(trg_reader *reader);

#endif
