#include "assets/bake/bake.h"

#include "assets/bake/models.h"
#include "assets/bake/package.h"

// Reads the gathered file rather than the input, so that the keys are those that loading will find.
static throng_result read_package(const trg_package *package, const throng_files *files, trg_gltf *gltf,
                                  throng_error *error) {
    trg_writer file = {.heap = package->binary.heap};
    throng_result result = trg_package_write(package, &file, error);
    if (result == THRONG_OK)
        result = trg_gltf_read(file.heap, &(trg_gltf_source){files, .memory = {file.data, file.size}}, gltf,
                               error);
    trg_free(file.heap, file.data);
    return result;
}

static throng_result add_models(trg_package *package, const throng_files *files, throng_error *error) {
    trg_gltf gltf;
    TRG_TRY(read_package(package, files, &gltf, error));
    trg_writer stored = {.heap = package->binary.heap};
    throng_result result = trg_store_models(&gltf, &stored, error);
    trg_gltf_free(&gltf);
    if (result == THRONG_OK)
        result = trg_package_add_stored(package, (trg_bytes){stored.data, stored.size}, error);
    trg_free(stored.heap, stored.data);
    return result;
}

throng_result trg_bake_file(const throng_files *files, trg_bytes file, const char *folder, trg_writer *out,
                            throng_error *error) {
    trg_package package;
    throng_result result = trg_package_gather(out->heap, files, file, folder, &package, error);
    if (result == THRONG_OK)
        result = add_models(&package, files, error);
    if (result == THRONG_OK)
        result = trg_package_write(&package, out, error);
    trg_package_free(&package);
    return result;
}

static throng_result bake_path(const throng_files *files, const char *path, trg_writer *out,
                               throng_error *error) {
    trg_gltf_file file;
    // Even a small file is checked first: jansson's tree takes up to 80 bytes for each of its own.
    throng_result result = trg_gltf_open(out->heap, &(trg_gltf_source){files, path}, 0, &file, error);
    if (result == THRONG_OK)
        result = trg_bake_file(files, (trg_bytes){file.data, file.size}, file.folder, out, error);
    trg_free(out->heap, file.folder);
    trg_free(out->heap, file.data);
    return result;
}

throng_result throng_model_bake_from(const throng_files *files, const char *path, const char *out_path,
                                     throng_error *error) {
    if (!path || !out_path)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "throng_model_bake needs two paths");
    trg_heap heap = {0};
    trg_writer out = {.heap = &heap};
    const char *at_fault = path;
    throng_result result = bake_path(files, path, &out, error);
    if (result == THRONG_OK) {
        at_fault = out_path;
        result = trg_file_write(out_path, (trg_bytes){out.data, out.size}, error);
    }
    if (result != THRONG_OK)
        trg_error_prefix(error, "%s", at_fault);
    trg_free(&heap, out.data);
    return result;
}

throng_result throng_model_bake(const char *path, const char *out_path, throng_error *error) {
    return throng_model_bake_from(NULL, path, out_path, error);
}
