#include "reference.h"

#include <stdio.h>

#include "assets/base64.h"
#include "assets/files.h"

typedef struct matrix {
    double at[4][4]; // row, column
} matrix;

typedef struct accessor {
    const uint8_t *data;
    size_t count, width, stride, type, bytes;
    bool normalized;
} accessor;

static const matrix identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};

static size_t whole(const json_t *object, const char *key) {
    return (size_t)json_integer_value(json_object_get(object, key));
}

static json_t *item(const reference *model, const char *list, size_t index) {
    return json_array_get(json_object_get(model->root, list), index);
}

static bool says(const json_t *object, const char *key, const char *text) {
    const char *found = json_string_value(json_object_get(object, key));
    return found && strcmp(found, text) == 0;
}

reference reference_open(const char *path) {
    trg_heap heap = {0};
    uint8_t *contents = NULL;
    size_t size = 0;
    require(trg_files_read(&heap, NULL, path, SIZE_MAX, &contents, &size, NULL) == THRONG_OK && size > 20);
    reference model = {.file = malloc(size), .stride = 1};
    require(model.file);
    memcpy(model.file, contents, size);
    trg_free(&heap, contents);
    if (memcmp(model.file, "glTF", 4) == 0) {
        uint32_t length = 0;
        memcpy(&length, model.file + 12, sizeof length);
        model.root = json_loadb((const char *)model.file + 20, length, 0, NULL);
        model.buffer = model.file + 28 + length;
    } else {
        model.root = json_loadb((const char *)model.file, size, 0, NULL);
        const char *text = strchr(json_string_value(json_object_get(item(&model, "buffers", 0), "uri")), ',');
        require(text);
        size_t decoded = 0;
        require(trg_base64_decode((trg_bytes){(const uint8_t *)text + 1, strlen(text + 1)}, model.file,
                                  &decoded));
        model.buffer = model.file;
    }
    require(model.root);
    return model;
}

void reference_close(reference *model) {
    json_decref(model->root);
    free(model->file);
    free(model->triangles);
}

// Zeroed when absent.
static accessor find(const reference *model, const json_t *object, const char *key) {
    if (!json_object_get(object, key))
        return (accessor){0};
    const json_t *json = item(model, "accessors", whole(object, key));
    const json_t *view = item(model, "bufferViews", whole(json, "bufferView"));
    const char *shape = json_string_value(json_object_get(json, "type"));
    accessor found = {model->buffer + whole(view, "byteOffset") + whole(json, "byteOffset"),
                      whole(json, "count"), .type = whole(json, "componentType"),
                      .normalized = json_is_true(json_object_get(json, "normalized"))};
    found.width = shape[0] == 'S' ? 1 : shape[0] == 'M' ? 16 : (size_t)(shape[3] - '0');
    found.bytes = found.type < 5122 ? 1 : found.type < 5125 ? 2 : 4;
    found.stride = whole(view, "byteStride") ? whole(view, "byteStride") : found.width * found.bytes;
    return found;
}

static double get(const accessor *from, size_t element, size_t component) {
    union {
        uint32_t bits;
        float real;
    } value = {0};
    require(element < from->count);
    memcpy(&value, from->data + element * from->stride + component * from->bytes, from->bytes);
    if (from->type == 5126)
        return value.real;
    const double range = ldexp(1, 8 * (int)from->bytes);
    if (from->type != 5120 && from->type != 5122)
        return value.bits / (from->normalized ? range - 1 : 1);
    const double number = value.bits - (value.bits >= range / 2 ? range : 0);
    return from->normalized ? fmax(number / (range / 2 - 1), -1) : number;
}

static void interpolate(const reference *model, const json_t *sampler, double time, double value[4]) {
    const accessor input = find(model, sampler, "input"), output = find(model, sampler, "output");
    const bool cubic = says(sampler, "interpolation", "CUBICSPLINE");
    size_t k = 0;
    while (k + 1 < input.count && get(&input, k + 1, 0) <= time)
        k++;
    for (size_t i = 0; i < output.width; i++)
        value[i] = get(&output, cubic ? 3 * k + 1 : k, i);
    if (time <= get(&input, k, 0) || k + 1 == input.count || says(sampler, "interpolation", "STEP"))
        return;
    const double td = get(&input, k + 1, 0) - get(&input, k, 0), t = (time - get(&input, k, 0)) / td;
    double first = 1 - t, second = t, dot = 0;
    if (!cubic && output.width == 4) {
        for (size_t i = 0; i < 4; i++)
            dot += value[i] * get(&output, k + 1, i);
        const double angle = acos(fmin(fabs(dot), 1));
        first = angle > 1e-6 ? sin(angle * (1 - t)) / sin(angle) : first;
        second = (angle > 1e-6 ? sin(angle * t) / sin(angle) : second) * (dot < 0 ? -1 : 1);
    }
    for (size_t i = 0; i < output.width; i++)
        value[i] = cubic ? (2 * t * t * t - 3 * t * t + 1) * value[i] +
                               td * (t * t * t - 2 * t * t + t) * get(&output, 3 * k + 2, i) +
                               (-2 * t * t * t + 3 * t * t) * get(&output, 3 * k + 4, i) +
                               td * (t * t * t - t * t) * get(&output, 3 * k + 3, i)
                         : first * value[i] + second * get(&output, k + 1, i);
}

static void property(const reference *model, int clip, double time, size_t node, const char *path,
                     double value[4]) {
    const json_t *own = json_object_get(item(model, "nodes", node), path);
    for (size_t i = 0; i < json_array_size(own); i++)
        value[i] = json_number_value(json_array_get(own, i));
    const json_t *animation = item(model, "animations", (size_t)clip);
    const json_t *channels = json_object_get(animation, "channels");
    for (size_t i = 0; i < json_array_size(channels); i++) {
        const json_t *channel = json_array_get(channels, i), *target = json_object_get(channel, "target");
        if (whole(target, "node") == node && says(target, "path", path))
            interpolate(model,
                        json_array_get(json_object_get(animation, "samplers"), whole(channel, "sampler")),
                        time, value);
    }
}

static matrix local_matrix(const reference *model, int clip, double time, size_t node) {
    matrix m = identity;
    const json_t *given = json_object_get(item(model, "nodes", node), "matrix");
    for (size_t i = 0; given && i < 16; i++)
        m.at[i % 4][i / 4] = json_number_value(json_array_get(given, i));
    if (given)
        return m;
    double t[4] = {0}, q[4] = {0, 0, 0, 1}, s[4] = {1, 1, 1};
    property(model, clip, time, node, "translation", t);
    property(model, clip, time, node, "rotation", q);
    property(model, clip, time, node, "scale", s);
    // Rodrigues' formula.
    const double sine = sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2]), angle = 2 * atan2(sine, q[3]);
    for (int i = 0; i < 3; i++)
        q[i] = sine > 0 ? q[i] / sine : 0;
    const double across[3][3] = {{0, -q[2], q[1]}, {q[2], 0, -q[0]}, {-q[1], q[0], 0}};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++)
            m.at[row][column] = s[column] * ((row == column) * cos(angle) + across[row][column] * sin(angle) +
                                             q[row] * q[column] * (1 - cos(angle)));
        m.at[row][3] = t[row];
    }
    return m;
}

static matrix product(const matrix *a, const matrix *b) {
    matrix result = {0};
    for (int i = 0; i < 64; i++)
        result.at[i / 16][i / 4 % 4] += a->at[i / 16][i % 4] * b->at[i % 4][i / 4 % 4];
    return result;
}

static bool mirrors(const matrix *m) {
    double sum = 0;
    for (int i = 0; i < 3; i++)
        sum += m->at[0][i] * (m->at[1][(i + 1) % 3] * m->at[2][(i + 2) % 3] -
                              m->at[1][(i + 2) % 3] * m->at[2][(i + 1) % 3]);
    return sum < 0;
}

static void add_triangles(reference *model, const json_t *primitive, const matrix *world,
                          const matrix *palette) {
    const json_t *attributes = json_object_get(primitive, "attributes");
    const accessor positions = find(model, attributes, "POSITION"),
                   indices = find(model, primitive, "indices");
    const accessor joints = find(model, attributes, "JOINTS_0"),
                   weights = find(model, attributes, "WEIGHTS_0");
    const size_t count = (indices.data ? indices.count : positions.count) / 3;
    reference_triangle *grown =
        realloc(model->triangles, (model->triangle_count + count + 1) * sizeof *grown);
    require(grown);
    model->triangles = grown;
    for (size_t i = 0; i < count; i += model->stride) {
        reference_triangle *triangle = &model->triangles[model->triangle_count++];
        *triangle = (reference_triangle){0};
        bool mirrored = false;
        for (size_t corner = 0; corner < 3; corner++) {
            const size_t vertex = indices.data ? (size_t)get(&indices, 3 * i + corner, 0) : 3 * i + corner;
            const double p[3] = {get(&positions, vertex, 0), get(&positions, vertex, 1),
                                 get(&positions, vertex, 2)};
            for (size_t k = 0; k < (palette ? 4 : 1); k++) {
                const matrix *m = palette ? &palette[(size_t)get(&joints, vertex, k)] : world;
                const double weight = palette ? get(&weights, vertex, k) : 1;
                mirrored |= corner + k == 0 && mirrors(m);
                for (int row = 0; row < 3; row++)
                    triangle->corners[mirrored ? (3 - corner) % 3 : corner][row] +=
                        weight *
                        (m->at[row][0] * p[0] + m->at[row][1] * p[1] + m->at[row][2] * p[2] + m->at[row][3]);
            }
        }
    }
}

enum {
    MOST_NODES = 64
};

static void add_mesh(reference *model, size_t index, const matrix *worlds) {
    const json_t *node = item(model, "nodes", index);
    const json_t *skin = json_object_get(node, "skin") ? item(model, "skins", whole(node, "skin")) : NULL;
    const json_t *joints = json_object_get(skin, "joints");
    const accessor binds = find(model, skin, "inverseBindMatrices");
    matrix palette[MOST_NODES] = {0};
    for (size_t k = 0; k < json_array_size(joints); k++) {
        matrix bind = identity;
        for (size_t i = 0; binds.data && i < 16; i++)
            bind.at[i % 4][i / 4] = get(&binds, k, i);
        palette[k] = product(&worlds[json_integer_value(json_array_get(joints, k))], &bind);
    }
    const json_t *primitives = json_object_get(item(model, "meshes", whole(node, "mesh")), "primitives");
    for (size_t k = 0; k < json_array_size(primitives); k++)
        add_triangles(model, json_array_get(primitives, k), &worlds[index], skin ? palette : NULL);
}

void reference_pose(reference *model, int clip, double time) {
    matrix worlds[MOST_NODES] = {0};
    size_t queue[MOST_NODES], count = 0;
    require(json_array_size(json_object_get(model->root, "nodes")) <= MOST_NODES);
    for (size_t next = 0; next <= count; next++) {
        const json_t *list = next == 0 ? json_object_get(item(model, "scenes", 0), "nodes")
                                       : json_object_get(item(model, "nodes", queue[next - 1]), "children");
        for (size_t i = 0; i < json_array_size(list); i++) {
            const size_t node = queue[count++] = (size_t)json_integer_value(json_array_get(list, i));
            const matrix local = local_matrix(model, clip, time, node);
            worlds[node] = product(next == 0 ? &identity : &worlds[queue[next - 1]], &local);
        }
    }
    model->triangle_count = 0;
    for (size_t i = 0; i < count; i++)
        if (json_object_get(item(model, "nodes", queue[i]), "mesh"))
            add_mesh(model, queue[i], worlds);
}

double reference_length(const reference *model, int clip) {
    const json_t *samplers = json_object_get(item(model, "animations", (size_t)clip), "samplers");
    double length = 0;
    for (size_t i = 0; i < json_array_size(samplers); i++) {
        const accessor input = find(model, json_array_get(samplers, i), "input");
        length = fmax(length, get(&input, input.count - 1, 0));
    }
    return length;
}

double reference_key(const reference *model, int clip, size_t key) {
    const json_t *samplers = json_object_get(item(model, "animations", (size_t)clip), "samplers");
    accessor longest = {0};
    for (size_t i = 0; i < json_array_size(samplers); i++) {
        const accessor input = find(model, json_array_get(samplers, i), "input");
        longest = input.count > longest.count ? input : longest;
    }
    require(longest.count > 0);
    return get(&longest, key % longest.count, 0);
}
