#include "assets/files.h"

#include "assets/path.h"
#include "base/error.h"

static bool has_callbacks(const throng_files *files) {
    return files && (files->allow || files->measure || files->read);
}

// The path as the callbacks get it. Free `*plain` after a failure too.
static throng_result admit(trg_heap *heap, const throng_files *files, const char *path, char **plain,
                           throng_error *error) {
    if (!files->measure != !files->read)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "throng_files needs both measure and read, or neither");
    const size_t size = strlen(path) + 1;
    char *copy = *plain = trg_allocate(heap, size, 1);
    if (!copy)
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "no memory for the file's name");
    for (size_t i = 0; i < size; i++)
        copy[i] = trg_is_separator(path[i]) ? '/' : path[i];
    trg_remove_dots(copy);
    if (files->allow && !files->allow(files->user, copy))
        return TRG_FAIL(error, THRONG_ERROR_IO, "cannot open the file: the program does not allow it");
    return THRONG_OK;
}

static throng_result read_supplied(trg_heap *heap, const throng_files *files, const char *path, size_t wanted,
                                   uint8_t **data, size_t *size, throng_error *error) {
    uint64_t length = 0;
    if (!files->measure(files->user, path, &length))
        return TRG_FAIL(error, THRONG_ERROR_IO, "cannot open the file: it is not among the program's files");
    length = TRG_MIN(length, wanted);
    uint8_t *contents = NULL;
    TRG_TRY(trg_file_allocate(heap, length, &contents, error));
    if (!files->read(files->user, path, contents, (size_t)length)) {
        trg_free(heap, contents);
        return TRG_FAIL(error, THRONG_ERROR_IO, "cannot read the file: the program's read function failed");
    }
    *data = contents;
    *size = (size_t)length;
    return THRONG_OK;
}

throng_result trg_files_read(trg_heap *heap, const throng_files *files, const char *path, size_t wanted,
                             uint8_t **data, size_t *size, throng_error *error) {
    if (trg_is_url(path))
        return TRG_FAIL(error, THRONG_ERROR_UNSUPPORTED, "it is a URL, and nothing is downloaded");
    if (!has_callbacks(files))
        return trg_file_read(heap, path, wanted, data, size, error);
    char *plain = NULL;
    throng_result result = admit(heap, files, path, &plain, error);
    if (result == THRONG_OK)
        result = files->read ? read_supplied(heap, files, plain, wanted, data, size, error)
                             : trg_file_read(heap, plain, wanted, data, size, error);
    trg_free(heap, plain);
    return result;
}

uint64_t trg_files_length(trg_heap *heap, const throng_files *files, const char *path) {
    if (trg_is_url(path))
        return 0;
    if (!has_callbacks(files))
        return trg_file_length(path);
    char *plain = NULL;
    uint64_t length = 0;
    if (admit(heap, files, path, &plain, NULL) == THRONG_OK) {
        if (!files->measure)
            length = trg_file_length(plain);
        else if (!files->measure(files->user, plain, &length))
            length = 0;
    }
    trg_free(heap, plain);
    return length;
}
