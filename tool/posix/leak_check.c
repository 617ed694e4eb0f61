// In sanitized builds, keeps LeakSanitizer to the program's own leaks.
#include <dlfcn.h>

#ifdef THRONG_SANITIZE
// NOLINTBEGIN(bugprone-reserved-identifier): the names are LeakSanitizer's
const char *__lsan_default_suppressions(void), *__lsan_default_options(void);

// Takes the place of the C library's: a driver's globals look leaked once it is unloaded.
int dlclose(void *handle) {
    (void)handle;
    return 0;
}

// The validation layer leaks its record of every command buffer, and SDL2 a little each time it starts.
const char *__lsan_default_suppressions(void) {
    return "leak:libVkLayer_khronos_validation.so\nleak:libSDL2\n";
}

const char *__lsan_default_options(void) {
    return "print_suppressions=0";
}
// NOLINTEND(bugprone-reserved-identifier)
#endif
