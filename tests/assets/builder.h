// Builds small glTF files, and reads them. JSON is written with ' for ", to keep it legible. There is one
// file under construction, and one that has been read, at a time.
#ifndef TEST_ASSETS_BUILDER_H
#define TEST_ASSETS_BUILDER_H

#include "assets/gltf/flatten.h"
#include "scratch.h"

enum {
    I8 = 5120,
    U8 = 5121,
    I16 = 5122,
    U16 = 5123,
    U32 = 5125,
    F32 = 5126,
};

#define TRIANGLE_MESH "{'primitives':[{'attributes':{'POSITION':0}}]}"
#define ONE_NODE "'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}]"
#define CHANNEL(sampler, node, path) "{'sampler':" #sampler ",'target':{'node':" #node ",'path':'" #path "'}}"

void start_file(void);

// The same, with accessor 0 holding (0, 0, 0), (1, 0, 0) and (0, 1, 0).
void start_triangle(void);

// Views and accessors are numbered as they are added. `members` is more JSON, such as ",'byteStride':8".
int add_view(const void *data, size_t size, const char *members);
void add_accessor(const char *format, ...) TRG_PRINTF(1, 2);
void add_packed(int component_type, const char *type, const void *data, size_t size, const char *members);
int add_png(const throng_image *image); // a view

#define ADD_ARRAY(c_type, component_type, type, members, ...)                                                \
    add_packed(component_type, type, (const c_type[]){__VA_ARGS__}, sizeof((const c_type[]){__VA_ARGS__}),   \
               members)
#define ADD_FLOATS(type, ...) ADD_ARRAY(float, F32, type, "", __VA_ARGS__)

// A .glb file of those, and of these further top-level members. Valid until the next one.
trg_bytes finish_file(const char *format, ...) TRG_PRINTF(1, 2);

// JSON alone, with its quotes put right. Valid until the next one.
trg_bytes json_text(const char *format, ...) TRG_PRINTF(1, 2);

// `count` times `format`, which is given a number that rises from 1, twice. Release the result with free.
char *repeat(const char *format, int count);

// These fail the test when reading fails. Files that they name are looked for in the scratch folder.
const trg_gltf *read_file(trg_bytes file);
const trg_flat_model *flatten_file(trg_bytes file); // the whole scene

// Reads, summarizes and flattens a file, and checks that a model which comes of it is valid.
throng_error try_file(trg_heap *heap, trg_bytes file, const char *folder);

#define assert_refused(file, code, words)                                                                    \
    do {                                                                                                     \
        const throng_error refusal = try_file(&(trg_heap){0}, file, scratch_path(""));                       \
        assert_error(&refusal, code, words);                                                                 \
    } while (0)

// An array of a mesh at each corner of its triangles in turn, so that vertex order does not matter.
void check_corners(const throng_mesh *mesh, throng_array array, size_t width, const float *expected,
                   size_t count, const char *file, int line);
#define assert_corners(mesh, array, width, ...)                                                              \
    do {                                                                                                     \
        const throng_mesh *checked = (mesh);                                                                 \
        const float expected[] = {__VA_ARGS__};                                                              \
        check_corners(checked, checked->array, width, expected, TRG_COUNT(expected), __FILE__, __LINE__);    \
    } while (0)

// A file that uses most of what the reader knows.
trg_bytes build_sampler_file(void);
trg_bytes build_animated_file(void);

#endif
