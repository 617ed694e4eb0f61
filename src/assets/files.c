#include "assets/files.h"

#include "assets/path.h"

typedef struct found_file {
    const throng_files *supplier; // NULL for the disk
    const char *path;
    char *plain; // the path as the callbacks get it, if there are any
    uint64_t length;
} found_file;

static throng_result admit(trg_heap *heap, const throng_files *files, found_file *file, throng_error *error) {
    if (!files->measure != !files->read)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "throng_files needs both measure and read, or neither");
    const size_t size = strlen(file->path) + 1;
    file->plain = trg_allocate(heap, size, 1);
    if (!file->plain)
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "no memory for the file's name");
    for (size_t i = 0; i < size; i++)
        file->plain[i] = trg_is_separator(file->path[i]) ? '/' : file->path[i];
    trg_remove_dots(file->plain);
    file->path = file->plain;
    file->supplier = files->read ? files : NULL;
    if (files->allow && !files->allow(files->user, file->path))
        return TRG_FAIL(error, THRONG_ERROR_IO, "cannot open the file: the program does not allow it");
    return THRONG_OK;
}

// Free `plain` after a failure too.
static throng_result find(trg_heap *heap, const throng_files *files, const char *path, found_file *file,
                          throng_error *error) {
    *file = (found_file){.path = path};
    if (trg_is_url(path))
        return TRG_FAIL(error, THRONG_ERROR_UNSUPPORTED, "it is a URL, and nothing is downloaded");
    if (files && (files->allow || files->measure || files->read))
        TRG_TRY(admit(heap, files, file, error));
    if (!file->supplier)
        return trg_file_measure(file->path, &file->length, error);
    if (!file->supplier->measure(file->supplier->user, file->path, &file->length))
        return TRG_FAIL(error, THRONG_ERROR_IO, "cannot open the file: it is not among the program's files");
    return THRONG_OK;
}

static throng_result fill(const found_file *file, size_t offset, uint8_t *data, size_t size,
                          throng_error *error) {
    data[size] = 0;
    if (!file->supplier)
        return trg_file_read(file->path, offset, data, size, error);
    if (offset == 0 && !file->supplier->read(file->supplier->user, file->path, data, size))
        return TRG_FAIL(error, THRONG_ERROR_IO, "cannot read the file: the program's read function failed");
    return THRONG_OK;
}

static throng_result read_found(trg_heap *heap, const found_file *file, size_t offset, size_t wanted,
                                uint8_t **data, size_t *size, throng_error *error) {
    const bool reachable = offset < file->length && (offset == 0 || !file->supplier);
    const uint64_t length = reachable ? TRG_MIN(file->length - offset, wanted) : 0;
    TRG_TRY(trg_file_check_length(length, error));
    uint8_t *contents = trg_allocate(heap, (size_t)length + 1, 1);
    if (!contents)
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "no memory for the file's %zu bytes",
                        (size_t)length);
    const throng_result result = fill(file, offset, contents, (size_t)length, error);
    if (result != THRONG_OK) {
        trg_free(heap, contents);
        return result;
    }
    *data = contents;
    *size = (size_t)length;
    return THRONG_OK;
}

throng_result trg_files_read_part(trg_heap *heap, const throng_files *files, const char *path, size_t offset,
                                  size_t wanted, uint8_t **data, size_t *size, throng_error *error) {
    found_file file;
    throng_result result = find(heap, files, path, &file, error);
    if (result == THRONG_OK)
        result = read_found(heap, &file, offset, wanted, data, size, error);
    trg_free(heap, file.plain);
    return result;
}

throng_result trg_files_measure(trg_heap *heap, const throng_files *files, const char *path, uint64_t *length,
                                throng_error *error) {
    found_file file;
    const throng_result result = find(heap, files, path, &file, error);
    trg_free(heap, file.plain);
    *length = result == THRONG_OK ? file.length : 0;
    return result;
}
