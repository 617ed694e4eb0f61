// Every real map, against Tiled's own picture of it.
#include <glob.h>
#include <stdio.h>

#include "pictures.h"

static void every_map_matches_tiled(void **state) {
    (void)state;
    static const char *const folders[] = {"*", "*/*", "*/*/*"}, *const endings[] = {"tm[xj]", "json"};
    glob_t found;
    for (int i = 0; i < 6; i++) {
        char pattern[1024];
        snprintf(pattern, sizeof pattern, "%s/%s/*.%s", test_corpus("tiled"), folders[i / 2], endings[i % 2]);
        glob(pattern, i ? GLOB_APPEND : 0, NULL, &found);
    }
    assert_true(found.gl_pathc > 0);
    throng_context *context = test_context();
    size_t misses = 0;
    for (size_t i = 0; i < found.gl_pathc; i++)
        if (strstr(found.gl_pathv[i], "/forest.tmx")) // Tiled 1.8 ignores its tiles' rectangles
            free(draw_map(context, found.gl_pathv[i], 0).pixels);
        else
            misses += agreement_with_tiled(context, found.gl_pathv[i]) < 0.995;
    test_context_destroy(context);
    globfree(&found);
    assert_int_equal(misses, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_map_matches_tiled)};
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
