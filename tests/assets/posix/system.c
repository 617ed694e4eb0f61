#include <fcntl.h>
#include <locale.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "assets/scratch.h"

extern char **environ;

static char folder[] = "/tmp/throng-assets-XXXXXX";

int scratch_create(void **state) {
    (void)state;
    return mkdtemp(folder) ? 0 : -1;
}

int scratch_remove(void **state) {
    (void)state;
    return run_program((const char *[]){"rm", "-r", folder, NULL});
}

const char *scratch_root(void) {
    return folder;
}

void scratch_add_folder(const char *name) {
    mkdir(scratch_path(name), 0700);
}

int scratch_enter(void) {
    return chdir(folder);
}

// Its decimal point is not only another character: it takes two bytes.
const char *use_other_decimal_point(void) {
    static const char source[] = "LC_NUMERIC\ndecimal_point \"<U066B>\"\nthousands_sep \"\"\ngrouping -1\n"
                                 "END LC_NUMERIC\n";
    run_program((const char *[]){"localedef", "-c", "-f", "UTF-8", "-i",
                                 scratch_write("arabic.txt", source, sizeof source - 1),
                                 scratch_path("arabic"), NULL});
    setenv("LOCPATH", folder, 1);
    const bool chosen = setlocale(LC_NUMERIC, "arabic") != NULL;
    unsetenv("LOCPATH");
    if (!chosen) {
        print_message("skipped for want of the C library's locale sources\n");
        skip();
    }
    return "\xD9\xAB";
}

int run_program(const char *const arguments[]) {
    posix_spawn_file_actions_t quiet;
    posix_spawn_file_actions_init(&quiet);
    posix_spawn_file_actions_addopen(&quiet, 1, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&quiet, 1, 2);
    pid_t child = 0;
    const int failure = posix_spawnp(&child, arguments[0], &quiet, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&quiet);
    if (failure) {
        print_message("skipped for want of the program %s\n", arguments[0]);
        skip();
    }
    int status = 0;
    require(waitpid(child, &status, 0) == child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}
