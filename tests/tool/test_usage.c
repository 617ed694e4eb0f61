#include "shell.h"

#define RENDER "render square.gltf -o out.png "

static void wrong_usage_exits_with_2_and_names_the_fault(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"", "a command is needed"},
        {"paint", "unknown command 'paint'"},
        {"--size 8x8 render", "must come before --size"},
        {"render -o out.png", "needs a file"},
        {"render square.gltf", "needs -o"},
        {"view square.gltf -o out.png", "-o is not an option of view"},
        {"demo moon", "unknown demo 'moon'"},
        {"bench nothing", "unknown benchmark 'nothing'"},
        {"info a b", "unexpected 'b'"},
        {RENDER "--%s%n", "unknown option '--%s%n'"},
        {RENDER "--size", "--size needs a value"},
        {RENDER "--stats --unlit", "--stats needs a value"},
        {RENDER "--stats=", "--stats takes FILE"},
        {RENDER "--stats out.png", "both name"},
        {RENDER "--unlit=no", "takes no value"},
        {RENDER "--size 0x8", "not '0x8'"},
        {RENDER "--size 8x8x8", "not '8x8x8'"},
        {RENDER "--scatter -1", "not '-1'"},
        {RENDER "--scatter 4294967297", "from 1 to 100000000"},
        {RENDER "--seed 18446744073709551616", "2^64"},
        {RENDER "--spacing 2", "needs --scatter"},
        {RENDER "--fov 180", "to 179"},
        {RENDER "--fov 45,5", "not '45,5'"},
        {RENDER "--fov nan", "not 'nan'"},
        {RENDER "--eye 1,2", "three numbers"},
        {RENDER "--eye 1,2,1e99", "three numbers"},
        {RENDER "--eye 1,2,3 --target 1,2,3", "the same point"},
        {RENDER "--sun 0,0,0", "a direction"},
        {RENDER "--background 12345", "hexadecimal"},
        {RENDER "--cull gp", "gpu|cpu|off"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const outcome *result = shell("\"$THRONG\" %s", cases[i][0]);
        assert_outcome(result, 2, cases[i][1]);
        assert_string_equal(result->out, "");
    }
    assert_string_equal(shell("ls")->out, "square.bin\nsquare.gltf\n");
}

static void help_goes_to_standard_output(void **state) {
    (void)state;
    const outcome *result = shell("\"$THRONG\" render --help");
    assert_quiet(result);
    assert_non_null(strstr(result->out, "--cull gpu|cpu|off"));
    assert_outcome(shell("\"$THRONG\" --help >/dev/full"), 1, "cannot write to standard output");
}

static void info_describes_devices_and_files(void **state) {
    (void)state;
    assert_non_null(strstr(shell("\"$THRONG\" info")->out, "vulkan: "));
    assert_non_null(strstr(shell("\"$THRONG\" info")->out, "opengl: "));
    const outcome *result = shell("cp square.gltf ./-s.gltf && \"$THRONG\" info -- -s.gltf");
    assert_quiet(result);
    assert_non_null(strstr(result->out, "triangles  2\n"));
    assert_non_null(strstr(result->out, "-1,-1,0 to 1,1,0\n"));
    assert_outcome(shell("\"$THRONG\" info absent.glb"), 1, "absent.glb");
}

static void failures_exit_with_1_and_keep_the_old_files(void **state) {
    (void)state;
    assert_quiet(shell("echo old >out.png && echo old >out.json && head -c 99 square.gltf >cut.gltf"));
    const char *const cases[][2] = {
        {"\"$THRONG\" render absent.glb -o out.png --stats out.json", "absent.glb"},
        {"\"$THRONG\" render square.gltf cut.gltf -o out.png --scatter 9", "cut.gltf"},
        {"\"$THRONG\" " RENDER "--stats absent/out.json", "cannot write absent/out.json"},
        {"\"$THRONG\" " RENDER "--stats ./square.gltf", "one of the files to draw"},
        {"\"$THRONG\" " RENDER "--device 'no such device'", "no such device"},
        {"\"$THRONG\" " RENDER "--size 65536x65536", "65536"},
        {"VK_DRIVER_FILES=absent.json VK_ICD_FILENAMES=absent.json \"$THRONG\" " RENDER "--driver vulkan",
         "Vulkan"},
        {"__EGL_VENDOR_LIBRARY_FILENAMES=absent.json \"$THRONG\" " RENDER "--driver opengl", "OpenGL"},
        {"\"$THRONG\" view square.gltf --stats out.json", "display"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_outcome(shell("%s", cases[i][0]), 1, cases[i][1]);
    assert_string_equal(shell("cat out.png out.json; LC_ALL=C ls -A")->out,
                        "old\nold\n.err\n.out\ncut.gltf\nout.json\nout.png\nsquare.bin\nsquare.gltf\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        tool_test(wrong_usage_exits_with_2_and_names_the_fault),
        tool_test(help_goes_to_standard_output),
        tool_test(info_describes_devices_and_files),
        tool_test(failures_exit_with_1_and_keep_the_old_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
