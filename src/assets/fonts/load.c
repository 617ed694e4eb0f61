// Tells font files apart, and takes them to the GPU.
#include "assets/fonts/bmfont.h"
#include "assets/fonts/outline.h"
#include "assets/path.h"
#include "draw/text/font.h"

enum {
    OPENING_BYTES = 4096
};

typedef struct font_format {
    const char *name;
    throng_result (*read_bmfont)(trg_bmfont *font, trg_bytes file); // NULL for outlines
} font_format;

// The name is NULL for any other file.
static font_format format_of(trg_bytes file) {
    if ((file.size >= 4 && memcmp(file.data, "\0\1\0\0", 4) == 0) || trg_starts_with(file, "true"))
        return (font_format){"TrueType"};
    if (trg_starts_with(file, "OTTO") || trg_starts_with(file, "ttcf"))
        return (font_format){file.data[0] == 'O' ? "OpenType" : "OpenType collection"};
    if (trg_starts_with(file, "BMF"))
        return (font_format){"BMFont binary", trg_bmfont_read_binary};
    // The ASCII alone, which leaves out a byte order mark and the zeros of UTF-16.
    char opening[OPENING_BYTES + 1];
    size_t length = 0;
    for (size_t i = 0; i < TRG_MIN(file.size, OPENING_BYTES); i++)
        if (file.data[i] > 0 && file.data[i] < TRG_ASCII)
            opening[length++] = (char)file.data[i];
    opening[length] = '\0';
    const char *start = opening + strspn(opening, " \t\r\n");
    if (*start == '<' && strstr(start, "<font"))
        return (font_format){"BMFont XML", trg_bmfont_read_xml};
    if (strncmp(start, "info", 4) == 0 || strncmp(start, "common", 6) == 0)
        return (font_format){"BMFont text", trg_bmfont_read_text};
    return (font_format){0};
}

// One of `bitmap` and `outlines` is filled.
typedef struct font_file {
    trg_heap *heap;
    throng_error error;
    throng_font_info info;
    trg_bmfont bitmap;
    throng_font_source outlines;
} font_file;

static throng_result read_format(trg_heap *heap, const throng_files *files, const char *path,
                                 font_format *format, throng_error *error) {
    uint8_t *data = NULL;
    size_t size = 0;
    TRG_TRY(trg_files_read(heap, files, path, OPENING_BYTES, &data, &size, error));
    *format = format_of((trg_bytes){data, size});
    trg_free(heap, data);
    return THRONG_OK;
}

static throng_result check_format(font_file *font, font_format format, uint64_t length) {
    if (!format.name)
        return TRG_FAIL(&font->error, THRONG_ERROR_BAD_FILE,
                        "it is not a BMFont (text, XML or binary), TrueType or OpenType file");
    if (format.read_bmfont && length > TRG_BMFONT_MAX_BYTES)
        return TRG_FAIL(&font->error, THRONG_ERROR_LIMIT, "it has %llu bytes; the limit for a BMFont is %d",
                        (unsigned long long)length, TRG_BMFONT_MAX_BYTES);
    return THRONG_OK;
}

static throng_result read_file(font_file *font, const throng_files *files, const char *path, uint8_t **data,
                               size_t *size) {
    uint64_t length = 0;
    TRG_TRY(trg_files_measure(font->heap, files, path, &length, &font->error));
    TRG_TRY(trg_file_check_length(length, &font->error));
    if (length > TRG_BMFONT_MAX_BYTES) {
        font_format format;
        TRG_TRY(read_format(font->heap, files, path, &format, &font->error));
        TRG_TRY(check_format(font, format, length));
    }
    return trg_files_read(font->heap, files, path, SIZE_MAX, data, size, &font->error);
}

static throng_result parse(font_file *font, const char *path, trg_bytes file,
                           const throng_font_options *options) {
    const font_format format = format_of(file);
    TRG_TRY(check_format(font, format, file.size));
    if (!format.read_bmfont) {
        TRG_TRY(trg_outline_open(font->heap, file, options, &font->outlines, &font->info, &font->error));
    } else if (options->fallback_count) {
        return TRG_FAIL(&font->error, THRONG_ERROR_UNSUPPORTED, "a BMFont takes no fallbacks");
    } else {
        const char *folder = path ? path : options->folder;
        const size_t folder_length = path ? trg_folder_length(path) : folder ? strlen(folder) : 0;
        TRG_TRY(format.read_bmfont(&font->bitmap, file));
        TRG_TRY(trg_bmfont_finish(&font->bitmap, options->files, folder, folder_length));
        font->info = font->bitmap.info;
    }
    font->info.format = format.name;
    return THRONG_OK;
}

// From a path, or else from memory. Close it even after a failure.
static throng_result open_font(font_file *font, trg_heap *heap, const char *path, trg_bytes file,
                               const throng_font_options *options) {
    *font = (font_file){heap, .bitmap = {heap, &font->error}};
    if (!path && (!file.data || file.size > TRG_MAX_FILE_BYTES))
        return TRG_FAIL(&font->error, THRONG_ERROR_ARGUMENT,
                        "the font's path or data is NULL, or it has more than %zu bytes", TRG_MAX_FILE_BYTES);
    const throng_font_options chosen = options ? *options : (throng_font_options){0};
    uint8_t *data = NULL;
    throng_result result = path ? read_file(font, chosen.files, path, &data, &file.size) : THRONG_OK;
    if (result == THRONG_OK)
        result = parse(font, path, (trg_bytes){path ? data : file.data, file.size}, &chosen);
    if (result != THRONG_OK && path)
        trg_error_prefix(&font->error, "%s", path);
    trg_free(heap, data);
    return result;
}

static void close_font(font_file *font) {
    trg_bmfont_free(&font->bitmap);
    if (font->outlines.user)
        font->outlines.destroy(font->outlines.user);
}

static throng_font load(throng_context *context, const char *path, trg_bytes memory,
                        const throng_font_options *options) {
    throng_font handle = {0};
    if (!context)
        return handle;
    font_file font;
    if (open_font(&font, trg_text_heap(context), path, memory, options) != THRONG_OK) {
        trg_report(context, &font.error);
    } else if (font.outlines.user) {
        handle = throng_font_create_from_source(context, &font.outlines);
        font.outlines.user = handle.id ? NULL : font.outlines.user;
    } else {
        const throng_font_desc desc = trg_bmfont_desc(&font.bitmap);
        handle = trg_font_create_named(context, &desc, path ? path : "the font in memory");
    }
    close_font(&font);
    return handle;
}

throng_font throng_font_load(throng_context *context, const char *path, const throng_font_options *options) {
    return load(context, path, (trg_bytes){0}, options);
}

throng_font throng_font_load_memory(throng_context *context, const void *data, size_t size,
                                    const throng_font_options *options) {
    return load(context, NULL, (trg_bytes){data, size}, options);
}

throng_result throng_font_inspect_from(const throng_files *files, const char *path, throng_font_info *info,
                                       throng_error *error) {
    if (!path || !info)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "throng_font_inspect needs a path and an info");
    trg_heap heap = {0};
    font_file font;
    const throng_result result =
        open_font(&font, &heap, path, (trg_bytes){0}, &(throng_font_options){.files = files});
    if (result == THRONG_OK)
        *info = font.info;
    else if (error)
        *error = font.error;
    close_font(&font);
    return result;
}

throng_result throng_font_inspect(const char *path, throng_font_info *info, throng_error *error) {
    return throng_font_inspect_from(NULL, path, info, error);
}

bool throng_is_font_file_from(const throng_files *files, const char *path) {
    font_format format;
    return path && read_format(&(trg_heap){0}, files, path, &format, NULL) == THRONG_OK && format.name;
}

bool throng_is_font_file(const char *path) {
    return throng_is_font_file_from(NULL, path);
}
