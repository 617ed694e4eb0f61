#ifndef TRG_ASSETS_BAKE_BAKE_H
#define TRG_ASSETS_BAKE_BAKE_H

#include "assets/bake/writer.h"
#include "assets/files.h"

// Appends the baked .glb file to an empty output, whose heap it works in. `folder` may be NULL.
throng_result trg_bake_file(const throng_files *files, trg_bytes file, const char *folder, trg_writer *out,
                            throng_error *error);

#endif
