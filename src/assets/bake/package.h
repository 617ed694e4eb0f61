// A glTF file, and the files that it names, gathered into one .glb file.
#ifndef TRG_ASSETS_BAKE_PACKAGE_H
#define TRG_ASSETS_BAKE_PACKAGE_H

#include <jansson.h>

#include "assets/bake/writer.h"
#include "assets/files.h"

typedef struct trg_package {
    json_t *root;
    trg_writer binary, other_chunks;
    uint32_t free_view; // where earlier stored data was, or TRG_GLTF_NONE
} trg_package;

// Leaves out data stored by an earlier bake. Free the package after a failure too.
throng_result trg_package_gather(trg_heap *heap, const throng_files *files, trg_bytes file,
                                 const char *folder, trg_package *package, throng_error *error);

// Replaces view `index`, or adds one for TRG_GLTF_NONE. Returns the view's index, or TRG_GLTF_NONE when
// memory is exhausted.
uint32_t trg_package_add_view(trg_package *package, trg_bytes bytes, uint32_t index);

throng_result trg_package_add_stored(trg_package *package, trg_bytes stored, throng_error *error);

// Appends the .glb file to an empty output.
throng_result trg_package_write(const trg_package *package, trg_writer *out, throng_error *error);

void trg_package_free(trg_package *package);

#endif
