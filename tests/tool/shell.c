#include "shell.h"

#include <jansson.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static const char square[] =
    "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}],"
    "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"mode\":5,\"material\":0}]}],"
    "\"materials\":[{\"doubleSided\":true,"
    "\"pbrMetallicRoughness\":{\"baseColorFactor\":[1,0,0,1],\"metallicFactor\":0}}],"
    "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":4,\"type\":\"VEC3\","
    "\"min\":[-1,-1,0],\"max\":[1,1,0]}],"
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":48}],"
    "\"buffers\":[{\"uri\":\"square.bin\",\"byteLength\":48}]}";

void write_file(const char *path, const void *data, size_t size) {
    FILE *file = fopen(path, "wb");
    require(file);
    assert_int_equal(fwrite(data, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

static void read_file(const char *path, char *text, size_t capacity) {
    FILE *file = fopen(path, "rb");
    require(file);
    text[fread(text, 1, capacity - 1, file)] = '\0';
    assert_int_equal(fclose(file), 0);
}

int enter_folder(void **state) {
    (void)state;
    char folder[] = "/tmp/throng-tool-XXXXXX";
    require(mkdtemp(folder) && chdir(folder) == 0);
    setenv("FOLDER", folder, 1);
    setenv("THRONG", TOOL, 1);
    setenv("EXAMPLES", EXAMPLES, 1);
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    const float corners[4][3] = {{-1, -1, 0}, {1, -1, 0}, {-1, 1, 0}, {1, 1, 0}};
    write_file("square.bin", corners, sizeof corners);
    write_file("square.gltf", square, strlen(square));
    return 0;
}

int leave_folder(void **state) {
    (void)state;
    return chdir("/") || system("rm -r \"$FOLDER\"");
}

const outcome *shell(const char *format, ...) {
    static outcome result;
    char command[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    setenv("COMMAND", command, 1);
    const int status = system("sh -c \"$COMMAND\" >.out 2>.err");
    result.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    read_file(".out", result.out, sizeof result.out);
    read_file(".err", result.err, sizeof result.err);
    return &result;
}

void check_outcome(const outcome *result, int status, const char *words, const char *file, int line) {
    if (result->status == status && (words ? strstr(result->err, words) != NULL : !result->err[0]))
        return;
    print_error("%s\nexpected status %d with \"%s\", got %d with:\n%s\n", getenv("COMMAND"), status,
                words ? words : "", result->status, result->err);
    _fail(file, line);
}

double figure(const char *path, const char *key) {
    json_t *json = json_load_file(path, JSON_REJECT_DUPLICATES, NULL);
    require(json_is_number(json_object_get(json, key)));
    const double value = json_number_value(json_object_get(json, key));
    json_decref(json);
    return value;
}

throng_image picture(const char *path) {
    throng_image image;
    require(throng_image_load(path, &image, NULL) == THRONG_OK);
    return image;
}

uint32_t pixel(const throng_image *image, uint32_t x, uint32_t y) {
    const uint8_t *at = image->pixels + 4 * ((size_t)y * image->width + x);
    return (uint32_t)at[0] << 24 | at[1] << 16 | at[2] << 8 | at[3];
}
