#include <string.h>

#include "assets/base64.h"
#include "assets/gltf/reader.h"
#include "assets/path.h"

enum {
    LONGEST_MEDIA_TYPE = 4096
};

static int position_in(const char *alphabet, char c) {
    const char *found = c ? strchr(alphabet, c) : NULL;
    return found ? (int)(found - alphabet) : -1;
}

static int hex_digit(char c) {
    const int position = position_in("0123456789abcdefABCDEF", c);
    return position < 16 ? position : position - 6;
}

// Writes no more than it reads. A % that starts no escape is itself, as in names that were never encoded.
static size_t decode_percents(const char *text, uint8_t *out) {
    size_t size = 0;
    for (; *text; text++) {
        if (text[0] == '%' && hex_digit(text[1]) >= 0 && hex_digit(text[2]) >= 0) {
            out[size++] = (uint8_t)(hex_digit(text[1]) * 16 + hex_digit(text[2]));
            text += 2;
        } else {
            out[size++] = (uint8_t)*text;
        }
    }
    return size;
}

trg_bytes trg_base64_of_uri(const char *uri, size_t length) {
    static const char marker[] = ";base64,";
    const char *comma = memchr(uri, ',', TRG_MIN(length, LONGEST_MEDIA_TYPE));
    const size_t start = comma ? (size_t)(comma - uri) + 1 : 0;
    if (start < strlen(marker) || memcmp(uri + start - strlen(marker), marker, strlen(marker)) != 0)
        return (trg_bytes){0};
    return (trg_bytes){(const uint8_t *)uri + start, length - start};
}

static trg_bytes load_data(trg_reader *reader, const char *uri) {
    const char *comma = strchr(uri, ',');
    if (!comma) {
        TRG_MALFORMED(reader, "the data URI has no comma");
        return (trg_bytes){0};
    }
    uint8_t *data = trg_reader_allocate(reader, &reader->scratch, strlen(comma), 1);
    if (!data)
        return (trg_bytes){0};
    size_t size = decode_percents(comma + 1, data);
    if (trg_base64_of_uri(uri, strlen(uri)).data &&
        !trg_base64_decode((trg_bytes){data, size}, data, &size)) {
        TRG_MALFORMED(reader, "character %zu of the data URI's payload is not base64", size);
        size = 0;
    }
    return (trg_bytes){data, size};
}

// A path from the root, a drive letter or a scheme such as https.
static bool is_absolute(const char *name) {
    const size_t scheme = strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz");
    return name[0] == '/' || (scheme > 0 && name[scheme] == ':' && (scheme == 1 || name[scheme + 1] == '/'));
}

const char *trg_resolve_uri(trg_reader *reader, const char *uri) {
    const char *folder = reader->source.folder ? reader->source.folder : "";
    size_t start = strlen(folder);
    char *path = trg_reader_allocate(reader, &reader->scratch, start + strlen(uri) + 2, 1);
    if (!path)
        return NULL;
    memcpy(path, folder, start + 1);
    if (trg_needs_separator(folder, start))
        path[start++] = '/';
    char *name = path + start;
    const size_t length = decode_percents(uri, (uint8_t *)name);
    for (char *slash = name; (slash = strchr(slash, '\\')) != NULL;)
        *slash = '/';
    if (length == 0 || length != strlen(name))
        TRG_MALFORMED(reader, "\"%s\" is not a file's name", uri);
    else if (is_absolute(name))
        TRG_READER_FAIL(reader, THRONG_ERROR_UNSUPPORTED,
                        "only paths relative to the model are read, and this is not one: %s", uri);
    else if (!reader->source.folder)
        TRG_READER_FAIL(reader, THRONG_ERROR_IO, "no folder was given in which to find %s", uri);
    return trg_reader_ok(reader) ? path : NULL;
}

trg_bytes trg_load_uri(trg_reader *reader, const char *uri, size_t wanted) {
    if (trg_is_data_uri(uri))
        return load_data(reader, uri);
    const char *path = trg_resolve_uri(reader, uri);
    uint8_t *data = NULL;
    size_t size = 0;
    if (!path)
        return (trg_bytes){0};
    if (trg_files_read(reader->scratch.heap, reader->source.files, path, wanted, &data, &size,
                       &reader->error) != THRONG_OK)
        trg_error_prefix(&reader->error, "%s", path);
    else if (!trg_blocks_adopt(&reader->scratch, data))
        TRG_READER_FAIL(reader, THRONG_ERROR_OUT_OF_MEMORY, "no memory to keep %s", path);
    return trg_reader_ok(reader) ? (trg_bytes){data, size} : (trg_bytes){0};
}
