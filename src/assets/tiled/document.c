// Finds and parses the files of a map.
#include "assets/json.h"
#include "assets/path.h"
#include "assets/tiled/reader.h"

const char *trg_tiled_path(trg_tiled_reader *reader, const json_t *owner, const char *key) {
    const char *name = trg_tiled_peek(reader, owner, key, "");
    const size_t length = strlen(name), first = strcspn(name, "/\\");
    if (trg_is_remote(name)) {
        trg_tiled_fail(reader, THRONG_ERROR_UNSUPPORTED,
                       "%s is on a network or a device; give a relative path", name);
        return "";
    }
    // A path from the root, a drive letter or a URL is kept, so that a message shows it as it was written.
    if (first == 0 || name[first - 1] == ':')
        return trg_tiled_copy(reader, name);
    const size_t folder = trg_folder_length(reader->path);
    char *path = trg_tiled_allocate(reader, folder + length + 1, 1);
    if (!path)
        return "";
    for (size_t i = 0; i < folder; i++)
        path[i] = trg_is_separator(reader->path[i]) ? '/' : reader->path[i];
    for (size_t i = 0; i <= length; i++)
        path[folder + i] = name[i] == '\\' ? '/' : name[i];
    trg_remove_dots(path); // as Tiled does
    return path;
}

static json_t *parse(trg_tiled_reader *reader, trg_bytes text) {
    const bool wide = trg_starts_with(text, "\xFF\xFE") || trg_starts_with(text, "\xFE\xFF");
    if (trg_starts_with(text, "\xEF\xBB\xBF"))
        text = (trg_bytes){text.data + 3, text.size - 3};
    size_t first = 0;
    while (first < text.size && text.data[first] && strchr(" \t\r\n", text.data[first]))
        first++;
    if (first == text.size)
        TRG_TILED_BAD(reader, "the file is empty");
    else if (wide && text.size > 3 && text.data[2] != '<' && text.data[3] != '<')
        TRG_TILED_BAD(reader, "the text is UTF-16; save it as UTF-8");
    else if (wide || text.data[first] == '<')
        return trg_tiled_parse_xml(reader, text);
    else if (text.data[first] == '{')
        return trg_json_parse(text, JSON_DECODE_INT_AS_REAL, &reader->error);
    else
        TRG_TILED_BAD(reader, "it is neither XML nor JSON in UTF-8");
    return NULL;
}

void trg_tiled_count_text(trg_tiled_reader *reader, const char *path, uint64_t *total) {
    if (!trg_tiled_ok(reader))
        return;
    const uint64_t length = trg_files_length(reader->memory->heap, &reader->map->files, path);
    if (length > TRG_TILED_MAX_TEXT_BYTES - *total)
        trg_tiled_fail(reader, THRONG_ERROR_LIMIT, "the map's files pass the limit of %d bytes",
                       TRG_TILED_MAX_TEXT_BYTES);
    else
        *total += length;
}

json_t *trg_tiled_open(trg_tiled_reader *reader, const char *kind) {
    trg_heap *heap = reader->memory->heap;
    uint8_t *data = NULL;
    size_t size = 0;
    const size_t allowed = TRG_TILED_MAX_TEXT_BYTES - reader->text_bytes;
    uint64_t total = reader->text_bytes;
    trg_tiled_count_text(reader, reader->path, &total);
    if (!trg_tiled_ok(reader) || trg_files_read(heap, &reader->map->files, reader->path, allowed, &data,
                                                &size, &reader->error) != THRONG_OK)
        return NULL;
    reader->text_bytes += size;
    json_t *root = parse(reader, (trg_bytes){data, size});
    trg_free(heap, data);
    const char *found = trg_tiled_peek(reader, root, "type", kind);
    if (strcmp(found, kind) != 0)
        TRG_TILED_BAD(reader, "it holds a \"%s\", not a Tiled %s", found, kind);
    return root;
}
