// The program, started as Windows starts it: with one wide command line.
#include <stdio.h>

#include "files.h"

#define MODEL L"模型\\मॉडल.gltf"

// Returns the exit status. Both streams go to the file `said`.
static DWORD run(const wchar_t *arguments) {
    GetDesktopWindow(); // or Wine starts its desktop from the program, which then holds the file open
    wchar_t line[512];
    swprintf(line, 512, L"throng %ls", arguments);
    SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
    HANDLE said = CreateFileW(L"said", GENERIC_WRITE, FILE_SHARE_READ, &inherited, CREATE_ALWAYS, 0, NULL);
    STARTUPINFOW start = {
        .cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES, .hStdOutput = said, .hStdError = said};
    PROCESS_INFORMATION process;
    require(CreateProcessW(TOOL, line, NULL, NULL, TRUE, 0, NULL, NULL, &start, &process));
    WaitForSingleObject(process.hProcess, INFINITE);
    DWORD status = 0;
    GetExitCodeProcess(process.hProcess, &status);
    CloseHandle(process.hThread);
    CloseHandle(process.hProcess);
    CloseHandle(said);
    return status;
}

static void check_saying(const wchar_t *arguments, DWORD status, const char *words) {
    const DWORD actual = run(arguments);
    const char *said = file_start(L"said", NULL);
    if (actual != status || !strstr(said, words))
        fail_msg("expected status %lu with \"%s\", got %lu with: %s", status, words, actual, said);
}

static void names_in_other_scripts_pass_through(void **state) {
    (void)state;
    check_saying(L"info " MODEL, 0, "模型\\मॉडल.gltf: glTF 2.0\n");
    check_saying(L"info \"нет 😀.glb\"", 1, "нет 😀.glb: cannot open");
    check_saying(L"bake " MODEL L" -o данные\\烤.glb", 0, "");
    assert_memory_equal(file_start(L"данные\\烤.glb", NULL), "glTF", 4);
}

static void outputs_spare_the_inputs_and_one_another(void **state) {
    (void)state;
    check_saying(L"render " MODEL L" -o a.png --stats ./模型/मॉडल.GLTF", 1, "one of the files to draw");
    check_saying(L"render " MODEL L" -o д.png --ids Д.PNG", 1, "another output goes there too");
    check_saying(L"render " MODEL L" -o нет\\a.png", 1, "cannot write нет\\a.png");
}

static void a_picture_is_drawn_and_depths_are_printed_unchanged(void **state) {
    (void)state;
    assert_int_equal(
        run(L"render " MODEL L" -o 绘.png --size 8x8 --unlit --eye 1,0.3,0.2 --target 1,0.3,0 --depth -"), 0);
    static const char header[] = "Pf\n8 8\n-1.0\n";
    DWORD size = 0;
    const char *depths = file_start(L"said", &size);
    float depth[64];
    assert_int_equal(size, strlen(header) + sizeof depth);
    memcpy(depth, depths + strlen(header), sizeof depth);
    assert_near(depth[36], 0.2, 0.01);
    assert_memory_equal(file_start(L"绘.png", NULL), "\x89PNG", 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_in_other_scripts_pass_through),
        cmocka_unit_test(outputs_spare_the_inputs_and_one_another),
        cmocka_unit_test(a_picture_is_drawn_and_depths_are_printed_unchanged),
    };
    return cmocka_run_group_tests(tests, enter_folder, scratch_remove);
}
