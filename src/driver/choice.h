// Choosing a driver, and what the drivers share in choosing a device.
#ifndef TRG_DRIVER_CHOICE_H
#define TRG_DRIVER_CHOICE_H

#include "driver/driver.h"

enum {
    TRG_DRIVER_COUNT = 3
};

// The drivers to try for these options, in order: at most TRG_DRIVER_COUNT.
throng_result trg_drivers_to_try(const throng_context_desc *options, throng_driver *drivers, uint32_t *count,
                                 throng_error *error);

// Whether the next driver may succeed where one failed like this.
static inline bool trg_worth_another_driver(throng_result result) {
    return result == THRONG_ERROR_NO_DRIVER || result == THRONG_ERROR_UNSUPPORTED;
}

// Adds a driver's failure to those of the drivers before it. `failures` starts zeroed.
void trg_add_failure(throng_error *failures, const throng_error *failure);

// Opens the first of trg_drivers_to_try that works.
throng_result trg_driver_open(const trg_driver_desc *desc, trg_driver **driver, throng_error *error);

// As throng_list_devices.
uint32_t trg_driver_list(throng_device_info *devices, uint32_t capacity);

// Whether `part`, which may be NULL, is in the name, in any case.
bool trg_device_is_named(const char *name, const char *part);

// The devices that a driver passed over.
typedef struct trg_refusals {
    throng_error list;
    bool any_lacking;
} trg_refusals;

// `text` is a device's name, followed for one that is `lacking` by what it lacks.
void trg_add_refusal(trg_refusals *refusals, const char *text, bool lacking);

// The failure of a driver that found no device with `name` in its name.
throng_result trg_refuse_all(const trg_refusals *refusals, const char *api, const char *name,
                             throng_error *error);

#endif
