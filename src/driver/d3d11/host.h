// What the files that serve a Direct3D 11 host share.
#ifndef TRG_DRIVER_D3D11_HOST_H
#define TRG_DRIVER_D3D11_HOST_H

#include <throng/d3d11.h>

#include "driver/d3d11/state.h"

// host_state.c

// Makes the pipeline state that Throng works in, which the driver releases when it closes.
throng_result trg_dx_create_own_state(trg_dx *dx, throng_error *error);

// As trg_dx_host.borrow.
void trg_dx_borrow(trg_dx *dx, void (*run)(void *user), void *user);

// Fails unless the object is of the host's device.
throng_result trg_dx_check_owner(const trg_dx *dx, void *child, const char *what, throng_error *error);

// host_targets.c

// Fills in the views and the viewport that the host has bound. Release the views, after a failure too.
throng_result trg_dx_bound_views(const trg_dx *dx, throng_d3d11_views *views, throng_error *error);
void trg_dx_release_views(const throng_d3d11_views *views);

// These three are as in trg_host_calls.
throng_result trg_dx_describe_target(trg_driver *driver, const void *native, trg_host_target *target,
                                     throng_error *error);
throng_result trg_dx_import_target(trg_driver *driver, const void *native, const trg_host_target *target,
                                   trg_driver_image **image, throng_error *error);
void trg_dx_hold_colors(trg_driver_image *target, bool held);

// host.c

bool trg_dx_holds_integers(DXGI_FORMAT format);

// A record that takes over the references in `fields`. They are the caller's still when it fails.
throng_result trg_dx_wrap_image(trg_dx *dx, const trg_dx_image *fields, trg_driver_image **image,
                                throng_error *error);

extern const trg_host_calls trg_dx_host_calls;

#endif
