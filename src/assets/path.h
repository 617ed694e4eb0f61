// The parts of a path, by this system's rules.
#ifndef TRG_ASSETS_PATH_H
#define TRG_ASSETS_PATH_H

#include "base/heap.h"

bool trg_is_separator(char c);

// The bytes that ".." cannot leave: "/", and on Windows "C:\", "C:" or "\\server\share\". 0 for a relative
// path.
size_t trg_root_length(const char *path);

// Whether opening it would reach another computer or a device. A name in a file must not: Windows would offer
// the user's credentials to whichever server it names.
bool trg_is_remote(const char *path);

// The bytes before the file's name.
size_t trg_folder_length(const char *path);

// Those bytes. Free them with trg_free. NULL when memory is exhausted.
char *trg_folder_of(trg_heap *heap, const char *path);

// Whether a name needs a separator between it and the first `length` bytes of `folder`.
bool trg_needs_separator(const char *folder, size_t length);

// Resolves "." and ".." in place, by the text alone, so that one file has one name. Separators must be "/".
void trg_remove_dots(char *path);

bool trg_is_url(const char *path);

#endif
