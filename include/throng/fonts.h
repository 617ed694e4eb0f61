// Font files: BMFont in text, XML and binary form, TrueType and OpenType. In the throng-assets library.
#ifndef THRONG_FONTS_H
#define THRONG_FONTS_H

#include <throng/files.h>
#include <throng/text.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    THRONG_MAX_FONT_FALLBACKS = 64
};

typedef struct throng_font_options {
    // For a BMFont in memory: the folder that holds its pages.
    const char *folder;

    // For TrueType and OpenType.
    float size;    // pixels to the em, from 1 to 1024; default 32
    uint32_t face; // which font of a collection
    // Paths of further such files, tried in order for the characters that the font lacks.
    const char *const *fallbacks;
    uint32_t fallback_count;

    const throng_files *files; // optional: for the font, its pages and its fallbacks
} throng_font_options;

// The contents tell the format. Paths are UTF-8, `options` may be NULL, and nothing given is kept.
throng_font throng_font_load(throng_context *context, const char *path, const throng_font_options *options);
throng_font throng_font_load_memory(throng_context *context, const void *data, size_t size,
                                    const throng_font_options *options);

typedef struct throng_font_info {
    const char *format; // static, such as "BMFont text" or "TrueType"
    char name[128];     // may be empty
    throng_font_metrics metrics;
    uint32_t glyphs;
    uint32_t pages, kernings; // of a BMFont
} throng_font_info;

// Reads a file, and a BMFont's pages, without a GPU. Metrics are at the default size.
throng_result throng_font_inspect(const char *path, throng_font_info *info, throng_error *error);
throng_result throng_font_inspect_from(const throng_files *files, const char *path, throng_font_info *info,
                                       throng_error *error);

// Whether the file can be read, and starts as a font does.
bool throng_is_font_file(const char *path);
bool throng_is_font_file_from(const throng_files *files, const char *path);

#ifdef __cplusplus
}
#endif
#endif
