#include "driver/choice.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"

enum {
    DEVICES_EACH = 16
};

typedef struct driver_entry {
    throng_driver driver;
    throng_result (*open)(const trg_driver_desc *desc, trg_driver **driver, throng_error *error);
    uint32_t (*list)(throng_device_info *devices, uint32_t capacity, bool software); // NULL for the first
} driver_entry;

// This system's, in the order that they are tried.
static const driver_entry DRIVERS[] = {
    {THRONG_DRIVER_VULKAN, trg_vulkan_open, NULL},
#ifdef _WIN32
    {THRONG_DRIVER_D3D11, trg_d3d11_open, trg_d3d11_list},
#endif
    {THRONG_DRIVER_OPENGL, trg_opengl_open, trg_opengl_list},
};

// NULL if this system has no such driver.
static const driver_entry *entry_of(throng_driver driver) {
    for (size_t i = 0; i < TRG_COUNT(DRIVERS); i++)
        if (DRIVERS[i].driver == driver)
            return &DRIVERS[i];
    return NULL;
}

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
    return TRG_FAIL(error, THRONG_ERROR_ARGUMENT,
                    "THRONG_DRIVER is \"%.100s\", not auto, vulkan, opengl or d3d11", name);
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
    if (driver != THRONG_DRIVER_AUTO && !entry_of(driver))
        return TRG_FAIL(error, THRONG_ERROR_NO_DRIVER, "the %s driver is for Windows alone",
                        throng_driver_name(driver));
    *count = 0;
    for (size_t i = 0; i < TRG_COUNT(DRIVERS); i++)
        if (driver == THRONG_DRIVER_AUTO || driver == DRIVERS[i].driver)
            drivers[(*count)++] = DRIVERS[i].driver;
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

// A real GPU that only a later driver reaches beats an earlier driver in software.
static void prefer_a_gpu(const driver_entry *later, const trg_driver_desc *desc, trg_driver **driver) {
    trg_driver *other = NULL;
    if (!(*driver)->info.software || later->list(NULL, 0, false) == 0 ||
        later->open(desc, &other, NULL) != THRONG_OK)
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
        const throng_result result = entry_of(drivers[i])->open(desc, driver, error);
        if (result == THRONG_OK) {
            for (uint32_t later = i + 1; later < count; later++)
                prefer_a_gpu(entry_of(drivers[later]), desc, driver);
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
    throng_device_info found[TRG_DRIVER_COUNT * DEVICES_EACH];
    uint32_t count = trg_vulkan_list(found, DEVICES_EACH);
    for (size_t i = 1; i < TRG_COUNT(DRIVERS); i++)
        count += DRIVERS[i].list(found + count, DEVICES_EACH, true);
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
