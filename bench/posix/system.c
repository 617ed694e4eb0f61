#include "system.h"

#include <sys/stat.h>
#include <unistd.h>

bool system_has_path(const char *path) {
    return access(path, F_OK) == 0;
}

bool system_has_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}
