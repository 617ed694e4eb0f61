// The bake command.
#include "shell.h"

static void a_baked_file_draws_the_same_picture(void **state) {
    (void)state;
    assert_quiet(shell("cp '%s' model.glb", test_corpus("gltf/suzanne/suzi.glb")));
    assert_quiet(shell("$THRONG bake model.glb -o baked.glb"));
    assert_non_null(strstr(shell("$THRONG info baked.glb")->out, "baked      yes"));
    assert_quiet(shell("for name in model baked; do "
                       "$THRONG render $name.glb --scatter 400 --size 160x90 -o $name.png || exit 1; done"));
    assert_quiet(shell("cmp model.png baked.png"));
}

static void a_file_bakes_over_itself(void **state) {
    (void)state;
    assert_quiet(shell("$THRONG bake square.gltf -o a.GLB && cp a.GLB b.glb && $THRONG bake b.glb -o b.glb"));
    assert_quiet(shell("cmp a.GLB b.glb"));
}

static void wrong_use_is_explained(void **state) {
    (void)state;
    assert_outcome(shell("$THRONG bake -o a.glb"), 2, "needs a glTF file");
    assert_outcome(shell("$THRONG bake square.gltf"), 2, "-o OUT.glb");
    assert_outcome(shell("$THRONG bake square.gltf -o square.gltf"), 2, "ends in .glb");
    assert_outcome(shell("$THRONG bake square.gltf other.gltf -o a.glb"), 2, "one name at most");
    assert_outcome(shell("$THRONG bake absent.gltf -o a.glb"), 1, "absent.gltf: cannot open");
    assert_quiet(shell("test ! -e a.glb"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        tool_test(a_baked_file_draws_the_same_picture),
        tool_test(a_file_bakes_over_itself),
        tool_test(wrong_use_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
