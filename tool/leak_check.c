// Only in sanitized builds, where it takes the place of the C library's function: LeakSanitizer blames a
// graphics driver's globals once the driver is unloaded.
#include <dlfcn.h>

#ifdef THRONG_SANITIZE
int dlclose(void *handle) {
    (void)handle;
    return 0;
}
#endif
