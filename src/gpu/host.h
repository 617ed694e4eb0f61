// Hosting above the seam, for the entry points of each graphics API. `native` is as in trg_host_calls.
#ifndef TRG_GPU_HOST_H
#define TRG_GPU_HOST_H

#include "gpu/state.h"

// As throng_context_create, on a host's device. `host` is as in trg_driver_desc.
throng_context *trg_context_attach(throng_driver driver, const void *host, const throng_context_desc *desc,
                                   throng_error *error);

// Fails unless the context, which may be NULL, is attached to a host of this API.
throng_result trg_check_host(throng_context *context, throng_driver driver);

throng_result trg_describe_host_target(throng_context *context, const void *native,
                                       trg_host_target *described);
throng_result trg_import_target(throng_context *context, const void *native, const trg_host_target *described,
                                trg_target **target);
throng_texture trg_import_texture(throng_context *context, const void *native, bool srgb);
throng_buffer trg_import_buffer(throng_context *context, const void *native);
void trg_export_texture(throng_context *context, throng_texture texture, void *native);

// Puts a target that has no handle in use. A NULL viewport is all of it.
throng_result trg_use_host_target(throng_context *context, const void *native, const throng_rect *viewport);

// Where such targets hold references, these give them back: those to colour views once all is submitted, and
// at the end of a frame those of targets that have gone out of use.
void trg_let_go_of_colors(throng_context *context);
void trg_forget_idle_targets(throng_context *context);

// Submits what was recorded, without waiting and without ending the frame.
throng_result trg_flush_to_host(throng_context *context, void *lent);

// For a host that submits: ending a frame that it calls `number`, and hearing that frames have finished.
throng_result trg_end_lent_frame(throng_context *context, void *lent, uint64_t number);
throng_result trg_retire_lent_frames(throng_context *context, uint64_t number);

#endif
