#include "driver/choice.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"

enum {
    MAX_DEVICES = 32
};

const char *throng_driver_name(throng_driver driver) {
    static const char *const names[] = {[THRONG_DRIVER_AUTO] = "auto",
                                        [THRONG_DRIVER_VULKAN] = "vulkan",
                                        [THRONG_DRIVER_OPENGL] = "opengl",
                                        [THRONG_DRIVER_D3D11] = "d3d11"};
    return (size_t)driver < TRG_COUNT(names) ? names[driver] : "unknown driver";
}

static throng_result read_environment(throng_driver *driver, throng_error *error) {
    const char *name = getenv("THRONG_DRIVER");
    if (!name || !*name)
        return THRONG_OK;
    for (*driver = THRONG_DRIVER_AUTO; (int)*driver <= TRG_DRIVER_COUNT; ++*driver)
        if (strcmp(name, throng_driver_name(*driver)) == 0)
            return THRONG_OK;
    return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "THRONG_DRIVER is \"%.100s\", not auto, vulkan or opengl",
                    name);
}

throng_result trg_drivers_to_try(const throng_context_desc *options, throng_driver *drivers, uint32_t *count,
                                 throng_error *error) {
    throng_driver driver = options->driver;
    if ((uint32_t)driver > TRG_DRIVER_COUNT)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "there is no driver %d", (int)driver);
    if (driver == THRONG_DRIVER_AUTO && options->vulkan)
        driver = THRONG_DRIVER_VULKAN;
    if (driver == THRONG_DRIVER_AUTO)
        TRG_TRY(read_environment(&driver, error));
    drivers[0] = driver == THRONG_DRIVER_AUTO ? THRONG_DRIVER_VULKAN : driver;
    drivers[1] = THRONG_DRIVER_OPENGL;
    *count = driver == THRONG_DRIVER_AUTO ? 2 : 1;
    return THRONG_OK;
}

void trg_add_failure(throng_error *failures, const throng_error *failure) {
    const throng_error before = *failures;
    if (before.code == THRONG_OK || !trg_worth_another_driver(failure->code))
        *failures = *failure;
    else
        trg_error_set(failures, before.code == THRONG_ERROR_NO_DRIVER ? failure->code : before.code, "%s. %s",
                      before.message, failure->message);
}

static throng_result open_one(throng_driver which, const trg_driver_desc *desc, trg_driver **driver,
                              throng_error *error) {
    return (which == THRONG_DRIVER_VULKAN ? trg_vulkan_open : trg_opengl_open)(desc, driver, error);
}

// A real GPU that only OpenGL reaches beats Vulkan in software.
static void prefer_a_gpu(const trg_driver_desc *desc, trg_driver **driver) {
    trg_driver *other = NULL;
    if (!(*driver)->info.software || trg_opengl_list(NULL, 0, false) == 0 ||
        trg_opengl_open(desc, &other, NULL) != THRONG_OK)
        return;
    trg_driver *unwanted = other->info.software ? other : *driver;
    *driver = other->info.software ? *driver : other;
    unwanted->calls->close(unwanted);
}

throng_result trg_driver_open(const trg_driver_desc *desc, trg_driver **driver, throng_error *error) {
    throng_driver drivers[TRG_DRIVER_COUNT];
    uint32_t count = 0;
    TRG_TRY(trg_drivers_to_try(desc->options, drivers, &count, error));
    throng_error failures = {0};
    for (uint32_t i = 0; i < count; i++) {
        const throng_result result = open_one(drivers[i], desc, driver, error);
        if (result == THRONG_OK) {
            if (i + 1 < count)
                prefer_a_gpu(desc, driver);
            return THRONG_OK;
        }
        trg_add_failure(&failures, error);
        if (!trg_worth_another_driver(result))
            break;
    }
    *error = failures;
    return failures.code;
}

uint32_t trg_driver_list(throng_device_info *devices, uint32_t capacity) {
    throng_device_info found[MAX_DEVICES];
    uint32_t count = trg_vulkan_list(found, MAX_DEVICES / 2);
    count += trg_opengl_list(found + count, MAX_DEVICES / 2, true);
    uint32_t written = 0;
    for (int software = 0; software < 2; software++)
        for (uint32_t i = 0; i < count && written < capacity; i++)
            if (found[i].software == software)
                devices[written++] = found[i];
    return count;
}

bool trg_device_is_named(const char *name, const char *part) {
    for (; part; name++) {
        size_t i = 0;
        while (part[i] && tolower((unsigned char)name[i]) == tolower((unsigned char)part[i]))
            i++;
        if (!part[i] || !*name)
            return !part[i];
    }
    return true;
}

void trg_add_refusal(trg_refusals *refusals, const char *text, bool lacking) {
    const throng_error before = refusals->list;
    trg_error_set(&refusals->list, THRONG_OK, "%s%s%s", before.message, *before.message ? "; " : "", text);
    refusals->any_lacking |= lacking;
}

throng_result trg_refuse_all(const trg_refusals *refusals, const char *api, const char *name,
                             throng_error *error) {
    const char *others = refusals->list.message;
    if (refusals->any_lacking)
        return TRG_FAIL(error, THRONG_ERROR_UNSUPPORTED, "no %s device is usable: %s", api, others);
    if (*others)
        return TRG_FAIL(error, THRONG_ERROR_NO_DRIVER, "no %s device has \"%.100s\" in its name; found: %s",
                        api, name, others);
    return TRG_FAIL(error, THRONG_ERROR_NO_DRIVER,
                    "%s found no device; install your GPU's driver or Mesa's software one", api);
}
