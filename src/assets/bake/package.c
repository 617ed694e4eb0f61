#include "assets/bake/package.h"

#include "assets/bake/stored.h"
#include "assets/plain_locale.h"

enum {
    GLB_LENGTH_AT = 8,
    JSON_LENGTH_AT = 12,
    JSON_AT = 20,
};

static throng_result out_of_memory(throng_error *error) {
    return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "no memory for the baked file's JSON");
}

// An array or an object, which is added if need be. NULL when memory is exhausted.
static json_t *member(json_t *root, const char *key, json_type type) {
    json_t *found = json_object_get(root, key);
    if (found && json_typeof(found) == type)
        return found;
    found = type == JSON_ARRAY ? json_array() : json_object();
    return json_object_set_new(root, key, found) == 0 ? found : NULL;
}

uint32_t trg_package_add_view(trg_package *package, trg_bytes bytes, uint32_t index) {
    json_t *views = member(package->root, "bufferViews", JSON_ARRAY);
    json_t *view = json_pack("{sisIsI}", "buffer", 0, "byteOffset", (json_int_t)package->binary.size,
                             "byteLength", (json_int_t)bytes.size);
    trg_put(&package->binary, bytes.data, bytes.size);
    trg_put_padding(&package->binary, 0);
    if (index != TRG_GLTF_NONE)
        return json_array_set_new(views, index, view) == 0 ? index : TRG_GLTF_NONE;
    return json_array_append_new(views, view) == 0 ? (uint32_t)json_array_size(views) - 1 : TRG_GLTF_NONE;
}

static bool declare_extension(json_t *root) {
    json_t *used = member(root, "extensionsUsed", JSON_ARRAY);
    for (size_t i = 0; i < json_array_size(used); i++) {
        const char *name = json_string_value(json_array_get(used, i));
        if (name && strcmp(name, TRG_STORED_EXTENSION) == 0)
            return true;
    }
    return json_array_append_new(used, json_string(TRG_STORED_EXTENSION)) == 0;
}

throng_result trg_package_add_stored(trg_package *package, trg_bytes stored, throng_error *error) {
    const uint32_t view = trg_package_add_view(package, stored, package->free_view);
    if (view == TRG_GLTF_NONE || !declare_extension(package->root))
        return out_of_memory(error);
    json_t *extension = json_pack("{sisI}", "version", TRG_STORED_VERSION, "bufferView", (json_int_t)view);
    if (json_object_set_new(member(package->root, "extensions", JSON_OBJECT), TRG_STORED_EXTENSION,
                            extension))
        return out_of_memory(error);
    return THRONG_OK;
}

static int put_text(const char *text, size_t size, void *out) {
    trg_put(out, text, size);
    return 0;
}

static bool put_json(trg_writer *out, const json_t *root) {
    trg_plain_locale locale;
    if (!trg_plain_locale_begin(&locale))
        return false;
    const bool written = json_dump_callback(root, put_text, out, JSON_COMPACT) == 0;
    trg_plain_locale_end(&locale);
    return written;
}

throng_result trg_package_write(const trg_package *package, trg_writer *out, throng_error *error) {
    const trg_writer *binary = &package->binary;
    TRG_TRY(trg_writer_check(binary, error));
    json_t *buffer = json_array_get(json_object_get(package->root, "buffers"), 0);
    trg_put(out, "glTF\2\0\0\0\0\0\0\0\0\0\0\0JSON", JSON_AT);
    if (json_object_set_new(buffer, "byteLength", json_integer((json_int_t)binary->size)) != 0 ||
        !put_json(out, package->root))
        return out_of_memory(error);
    trg_put_padding(out, ' ');
    const uint32_t json_length = (uint32_t)(out->size - JSON_AT);
    trg_put_word(out, (uint32_t)binary->size);
    trg_put(out, "BIN", 4);
    trg_put(out, binary->data, binary->size);
    trg_put(out, package->other_chunks.data, package->other_chunks.size);
    TRG_TRY(trg_writer_check(out, error));
    const uint32_t length = (uint32_t)out->size;
    memcpy(out->data + GLB_LENGTH_AT, &length, sizeof length);
    memcpy(out->data + JSON_LENGTH_AT, &json_length, sizeof json_length);
    return THRONG_OK;
}

void trg_package_free(trg_package *package) {
    json_decref(package->root);
    trg_free(package->binary.heap, package->binary.data);
    trg_free(package->other_chunks.heap, package->other_chunks.data);
}
