// Finds and parses the files of a map.

#include "assets/path.h"
#include "assets/tiled/reader.h"

enum {
    FILE_COST = 16384 // beyond its bytes
};

const char *trg_tiled_path(trg_tiled_reader *reader, const trg_json *owner, const char *key) {
    const char *name = trg_tiled_peek(reader, owner, key, "");
    const size_t length = strlen(name), first = strcspn(name, "/\\");
    if (trg_is_remote(name)) {
        TRG_TILED_FAIL(reader, THRONG_ERROR_UNSUPPORTED,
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

static const trg_json *parse(trg_tiled_reader *reader, uint8_t *data, size_t size) {
    trg_json_builder builder = {&reader->scratch, &reader->budget, &reader->error};
    trg_bytes text = {data, size};
    const bool wide = trg_is_utf16(text);
    text = trg_after_byte_order_mark(text);
    size_t first = 0;
    while (first < text.size && text.data[first] && strchr(" \t\r\n", text.data[first]))
        first++;
    if (first == text.size)
        TRG_TILED_MALFORMED(reader, "the file is empty");
    else if (wide && text.size > 3 && text.data[2] != '<' && text.data[3] != '<')
        TRG_TILED_MALFORMED(reader, "the text is UTF-16; save it as UTF-8");
    else if (wide || text.data[first] == '<')
        return trg_tiled_parse_xml(reader, data + size - text.size, text.size);
    else if (text.data[first] == '{')
        return trg_json_parse(&builder, (char *)data + size - text.size, text.size);
    else
        TRG_TILED_MALFORMED(reader, "it is neither XML nor JSON in UTF-8");
    return NULL;
}

const trg_json *trg_tiled_open(trg_tiled_reader *reader, const char *kind) {
    trg_heap *heap = reader->memory->heap;
    uint8_t *data = NULL;
    size_t size = 0;
    uint64_t length = 0;
    if (!trg_tiled_spend(reader, FILE_COST) ||
        trg_files_measure(heap, &reader->map->files, reader->path, &length, &reader->error) != THRONG_OK ||
        !trg_tiled_spend(reader, length) ||
        trg_files_read(heap, &reader->map->files, reader->path, (size_t)length, &data, &size,
                       &reader->error) != THRONG_OK ||
        !trg_tiled_got_memory(reader, trg_blocks_adopt(&reader->scratch, data)))
        return NULL;
    const trg_json *root = parse(reader, data, size);
    const char *found = trg_tiled_peek(reader, root, "type", kind);
    if (strcmp(found, kind) != 0)
        TRG_TILED_MALFORMED(reader, "it holds a \"%s\", not a Tiled %s", found, kind);
    return root;
}
