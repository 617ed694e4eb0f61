#include "assets/reference.h"
#include "shell.h"

#define RENDER "\"$THRONG\" render --validate -o out.png --unlit --background 00000000 --size 96x96 "
#define FOX "gltf/khronos/Fox/glTF-Binary/Fox.glb"

enum {
    SIDE = 96
};

// Looking along -x with y up and 90 degrees high, from `eye`.
static void fill_triangle(bool *covered, const reference_triangle *triangle, const double eye[3]) {
    double x[3], y[3];
    for (int i = 0; i < 3; i++) {
        const double *p = triangle->corners[i], depth = eye[0] - p[0];
        x[i] = (1 - (p[2] - eye[2]) / depth) * SIDE / 2;
        y[i] = (1 - (p[1] - eye[1]) / depth) * SIDE / 2;
    }
    const int top = (int)fmax(0, fmin(y[0], fmin(y[1], y[2])));
    const int bottom = (int)fmin(SIDE - 1, fmax(y[0], fmax(y[1], y[2])));
    for (int at = top * SIDE; at < (bottom + 1) * SIDE; at++) {
        const int row = at / SIDE, column = at % SIDE;
        int inside = 0;
        for (int i = 0, k = 2; i < 3; k = i++)
            inside += (x[i] - x[k]) * (row + 0.5 - y[k]) < (y[i] - y[k]) * (column + 0.5 - x[k]);
        covered[at] |= inside == 3; // fronts alone
    }
}

// The pixels in which the picture differs from the reference, as a share of those that the reference covers.
static double difference(const throng_image *image, reference *model, int clip, double time,
                         const double eye[3]) {
    bool covered[SIDE * SIDE] = {0};
    reference_pose(model, clip, time);
    for (size_t i = 0; i < model->triangle_count; i++)
        fill_triangle(covered, &model->triangles[i], eye);
    double area = 0, wrong = 0;
    for (uint32_t at = 0; at < SIDE * SIDE; at++) {
        area += covered[at];
        wrong += covered[at] != ((pixel(image, at % SIDE, at / SIDE) & 0xFF) != 0);
    }
    assert_true(area > 300);
    return wrong / area;
}

static void check_silhouette(const char *file, const char *name, int clip, int frames, const double eye[3]) {
    const char *path = test_corpus(file);
    assert_quiet(shell(RENDER
                       "'%s' --animation %s --frames %d --lod off --fov 90 --eye %g,%g,%g --target 0,%g,%g",
                       path, name, frames, eye[0], eye[1], eye[2], eye[1], eye[2]));
    throng_image image = picture("out.png");
    reference model = reference_open(path);
    assert_near(difference(&image, &model, clip, (frames - 1) / 60.0, eye), 0, 0.01);
    assert_true(difference(&image, &model, clip, 0, eye) > 0.05);
    reference_close(&model);
    throng_image_free(&image);
}

static void silhouettes_match_the_reference(void **state) {
    (void)state;
    check_silhouette(FOX, "Run", 2, 12, (double[]){100, 40, -10});
    check_silhouette("gltf/khronos/RiggedFigure/glTF-Embedded/RiggedFigure.gltf", "0", 0, 20,
                     (double[]){1, 0.75, 0.4});
}

static void append(json_t *root, const char *list, json_t *item) {
    assert_int_equal(json_array_append_new(json_object_get(root, list), item), 0);
}

// The square, with two clips. The first has an escape in its name; in the second it is gone for 3 s of 4.
static void write_moving_square(void) {
    const float keys[] = {0, 1, 4, 1, 1, 1, 0, 0, 0, 0, 0, 0};
    write_file("keys.bin", keys, sizeof keys);
    json_t *root = json_load_file("square.gltf", 0, NULL);
    require(root);
    append(root, "buffers", json_pack("{s:s,s:i}", "uri", "keys.bin", "byteLength", 48));
    append(root, "bufferViews", json_pack("{s:i,s:i}", "buffer", 1, "byteLength", 48));
    for (int i = 0; i < 2; i++)
        append(root, "accessors",
               json_pack("{s:i,s:i,s:i,s:i,s:s}", "bufferView", 1, "byteOffset", 12 * i, "componentType",
                         5126, "count", 3, "type", i ? "VEC3" : "SCALAR"));
    json_object_set_new(root, "animations",
                        json_pack("[{s:s},{s:s,s:[{s:i,s:i,s:s}],s:[{s:i,s:{s:i,s:s}}]}]", "name",
                                  "a\033[2J%s", "name", "blink", "samplers", "input", 1, "output", 2,
                                  "interpolation", "STEP", "channels", "sampler", 0, "target", "node", 0,
                                  "path", "scale"));
    assert_int_equal(json_dump_file(root, "clips.gltf", 0), 0);
    json_decref(root);
}

static void a_missing_clip_is_a_failure_that_lists_the_others(void **state) {
    (void)state;
    write_moving_square();
    const outcome *result = shell(RENDER "clips.gltf --animation Walk");
    assert_outcome(result, 1, "clips.gltf: ");
    assert_true(strstr(result->err, "Walk") && strstr(result->err, "a [2J%s") &&
                strstr(result->err, "blink"));
    assert_outcome(shell(RENDER "square.gltf --animation Walk"), 1,
                   "square.gltf: it has no clip named \"Walk\"");
    assert_outcome(shell(RENDER "square.gltf --animation Walk --text a"), 2, "for models");
    assert_quiet(shell("test ! -e out.png"));
    assert_non_null(strstr(shell("\"$THRONG\" info clips.gltf")->out,
                           "clips      2\n    a?[2J%s: 0.000 s\n    blink: 4.000 s\n"));
}

static void a_morph_clip_is_refused_by_name(void **state) {
    (void)state;
    const char *path = test_corpus("gltf/khronos/AnimatedMorphCube/glTF-Quantized/AnimatedMorphCube.gltf");
    const outcome *result = shell(RENDER "'%s' --animation Square", path);
    assert_outcome(result, 1, "morph targets");
    assert_non_null(strstr(result->err, "Square\""));
    assert_non_null(strstr(shell("\"$THRONG\" info '%s'", path)->out, "Square: cannot be played"));
}

static double covered_pixels(void) {
    throng_image image = picture("out.png");
    double count = 0;
    for (uint32_t at = 0; at < SIDE * SIDE; at++)
        count += pixel(&image, at % SIDE, at / SIDE) != 0;
    throng_image_free(&image);
    return count;
}

static double covered_by_field(const char *arguments) {
    assert_quiet(shell(RENDER "--scatter 400 --eye 0,60,90 --target 0,0,0 --fov 40 %s", arguments));
    return covered_pixels();
}

// The square swells fiftyfold in one clip, and the other leaves it as it is.
static void the_view_frames_only_the_clip_that_plays(void **state) {
    (void)state;
    write_moving_square();
    const float keys[] = {0, 1, 4, 1, 1, 1, 50, 50, 50, 1, 1, 1};
    write_file("keys.bin", keys, sizeof keys);
    for (int scattered = 0; scattered < 2; scattered++) {
        const char *copies = scattered ? "--scatter 4" : "";
        assert_quiet(shell(RENDER "clips.gltf %s", copies));
        const double still = covered_pixels();
        assert_true(still > 50);
        assert_quiet(shell(RENDER "clips.gltf %s --animation 'a\033[2J%%s'", copies));
        assert_near(covered_pixels() / still, 1, 0.02);
    }
    assert_quiet(shell(RENDER "clips.gltf --animation blink"));
    assert_true(covered_pixels() < 20);
}

static void scattered_copies_have_phases_of_their_own(void **state) {
    (void)state;
    write_moving_square();
    const double all = covered_by_field("clips.gltf");
    assert_near(covered_by_field("clips.gltf --animation blink") / all, 0.25, 0.1);
    assert_near(covered_by_field("square.gltf clips.gltf --animation blink") / all, 0.625, 0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        tool_test(silhouettes_match_the_reference),
        tool_test(a_missing_clip_is_a_failure_that_lists_the_others),
        tool_test(a_morph_clip_is_refused_by_name),
        tool_test(the_view_frames_only_the_clip_that_plays),
        tool_test(scattered_copies_have_phases_of_their_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
