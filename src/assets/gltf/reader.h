// What the parts of the glTF reader share. The first failure sticks: later calls do nothing and give their
// defaults, so a part checks for it only before it relies on a value.
#ifndef TRG_ASSETS_GLTF_READER_H
#define TRG_ASSETS_GLTF_READER_H

#include "assets/gltf/gltf.h"
#include "assets/json.h"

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
    trg_gltf_source source;
    trg_budget budget; // lifted once the file is known to be within the limits
    const trg_json *root;
    trg_bytes text, binary_chunk, other_chunks;
    size_t binary_at; // in the source's file, when the chunk has been left there
    uint64_t claimed_bytes, animation_keys;
    trg_bytes *buffers; // NULL until loaded
    trg_gltf_view *views;
    throng_sampler *samplers;
    trg_gltf_texture *textures;
    uint32_t buffer_count, view_count, sampler_count, texture_count;
    uint32_t *vertex_slots; // all zeros between primitives
} trg_reader;

// gltf.c. Free its `scratch`, and `gltf`.
trg_reader trg_reader_begin(trg_heap *heap, const trg_gltf_source *source, trg_gltf *gltf);

// fields.c: failures, memory and JSON values. A null member counts as absent, and a NULL object has none.

static inline bool trg_reader_ok(const trg_reader *reader) {
    return reader->error.code == THRONG_OK;
}

#define TRG_READER_FAIL(reader, ...) TRG_FAIL_FIRST(&(reader)->error, __VA_ARGS__)
#define TRG_MALFORMED(reader, ...) TRG_READER_FAIL((reader), THRONG_ERROR_BAD_FILE, __VA_ARGS__)

// After work on list[index] that began without a failure: names it in the message, if there is one now.
bool trg_reader_done_with(trg_reader *reader, const char *list, size_t index);

// Zeroed, and paid for from the budget. NULL after any failure. The second is for the many small lists.
void *trg_reader_allocate(trg_reader *reader, trg_blocks *memory, size_t count, size_t size);
void *trg_reader_cut(trg_reader *reader, size_t count, size_t size);
bool trg_reader_spend(trg_reader *reader, uint64_t bytes);

// Counts memory that decoding would take, so that too much is refused before the work starts.
void trg_reader_claim(trg_reader *reader, uint64_t bytes);

// NULL when absent.
const trg_json *trg_field(trg_reader *reader, const trg_json *object, const char *key, trg_json_type type);
const trg_json *trg_field_extension(trg_reader *reader, const trg_json *object, const char *name);
void trg_field_require(trg_reader *reader, const trg_json *object, const char *key);
const char *trg_field_text(trg_reader *reader, const trg_json *object, const char *key, const char *absent);
bool trg_field_flag(trg_reader *reader, const trg_json *object, const char *key);
double trg_field_number(trg_reader *reader, const trg_json *object, const char *key, double absent);
uint32_t trg_field_whole(trg_reader *reader, const trg_json *object, const char *key, uint32_t absent);

// Leaves `values` as they are when absent, and then returns false.
bool trg_field_numbers(trg_reader *reader, const trg_json *object, const char *key, double *values,
                       size_t count);

// Below `limit`, or TRG_GLTF_NONE when absent.
uint32_t trg_field_index(trg_reader *reader, const trg_json *object, const char *key, uint32_t limit);
uint32_t *trg_field_indices(trg_reader *reader, const trg_json *object, const char *key, uint32_t limit,
                            uint32_t *count);

// Reads an array of objects into zeroed items of `size` bytes; a top-level one has one to spare at the end.
// `count` is set before the first item is read.
typedef void trg_item_reader(trg_reader *reader, const trg_json *json, void *item, const void *owner);
void *trg_field_list(trg_reader *reader, const trg_json *object, const char *key, size_t size,
                     trg_item_reader *read, const void *owner, uint32_t *count);

// An object of one of the top-level arrays.
const trg_json *trg_reader_item(const trg_reader *reader, const char *list, uint32_t index);

// container.c: sets `root`, `text` and the chunks, and checks the version and the required extensions.
void trg_read_container(trg_reader *reader, trg_bytes file);
// The same from the source's path, of `length` bytes, leaving the chunks unread.
void trg_read_json_alone(trg_reader *reader, uint64_t length);

// uri.c: the contents of a data URI, or up to `wanted` bytes of the file that `uri` names.
trg_bytes trg_load_uri(trg_reader *reader, const char *uri, size_t wanted);
// The path of that file. NULL on failure.
const char *trg_resolve_uri(trg_reader *reader, const char *uri);
// The payload of a data URI of `length` bytes, if it is base64.
trg_bytes trg_base64_of_uri(const char *uri, size_t length);

static inline bool trg_is_data_uri(const char *uri) {
    return strncmp(uri, "data:", 5) == 0;
}

// buffers.c
void trg_read_buffers(trg_reader *reader);
bool trg_load_buffer(trg_reader *reader, uint32_t index);
trg_gltf_view trg_load_view(trg_reader *reader, uint32_t index);

// accessors.c. The decoders accept NULL.
void trg_read_accessors(trg_reader *reader);
// NULL when absent. It must have from `fewest` to `most` components.
trg_gltf_accessor *trg_field_accessor(trg_reader *reader, const trg_json *object, const char *key,
                                      uint32_t fewest, uint32_t most);
void trg_decode_values(trg_reader *reader, trg_gltf_accessor *accessor);
void trg_decode_integers(trg_reader *reader, trg_gltf_accessor *accessor);

// materials.c
void trg_read_materials(trg_reader *reader);

// images.c
void trg_peek_at_images(trg_reader *reader); // of the materials that are reached, for the limits alone
void trg_decode_images(trg_reader *reader);  // of the materials that are used

// meshes.c
void trg_read_meshes(trg_reader *reader);
// `absent` when there are none.
trg_gltf_weights trg_field_weights(trg_reader *reader, const trg_json *object, trg_gltf_weights absent);
void trg_decode_mesh(trg_reader *reader, trg_gltf_mesh *mesh);

// nodes.c
void trg_read_nodes(trg_reader *reader);
void trg_read_transforms(trg_reader *reader);
void trg_decode_skin(trg_reader *reader, const trg_gltf_node *node); // after its mesh
void trg_decode_copies(trg_reader *reader, const trg_gltf_copies *copies);

// animations.c. Unless the source wants animations, their faults go to `animation_error`.
void trg_count_animations(trg_reader *reader);
void trg_read_animations(trg_reader *reader); // after the scene's meshes are decoded

// layout.c: the default scene's shapes and placements. Both check the limits: the first on what the scene
// holds at least, with little memory.
void trg_count_scene(trg_reader *reader);
void trg_lay_out(trg_reader *reader);

#endif
