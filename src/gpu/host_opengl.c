// The entry points of an OpenGL host.
#include <string.h>
#include <throng/opengl.h>

#include "gpu/host.h"

throng_context *throng_opengl_attach(throng_opengl_loader loader, const throng_context_desc *desc,
                                     throng_error *error) {
    return trg_context_attach(THRONG_DRIVER_OPENGL, &loader, desc, error);
}

static bool same_target(const trg_host_target *a, const trg_host_target *b) {
    return memcmp(a, b, offsetof(trg_host_target, depth_range)) == 0 &&
           a->depth_range[0] == b->depth_range[0] && a->depth_range[1] == b->depth_range[1];
}

// The framebuffers used lately are kept, newest first, so that a steady frame allocates nothing.
throng_result throng_opengl_use(throng_context *context, const throng_conventions *conventions) {
    TRG_TRY(trg_check_host(context, THRONG_DRIVER_OPENGL));
    TRG_TRY(trg_record_deferred(context));
    const throng_conventions stated = conventions ? *conventions : (throng_conventions){0};
    trg_recent_target used = {0};
    TRG_TRY(trg_describe_host_target(context, &stated, &used.described));
    trg_recent_target *recent = context->recent_targets;
    size_t index = 0;
    for (; index < TRG_RECENT_TARGETS && !used.target; index++)
        if (same_target(&recent[index].described, &used.described))
            used.target = recent[index].target;
    const size_t last = index - 1;
    if (!used.target) {
        TRG_TRY(trg_import_target(context, &stated, &used.described, &used.target));
        if (recent[last].target)
            trg_resource_release(context, &recent[last].target->resource);
    }
    memmove(recent + 1, recent, last * sizeof *recent);
    recent[0] = used;
    context->target = used.target;
    context->viewport = (throng_rect){0, 0, used.target->width, used.target->height};
    return THRONG_OK;
}

throng_result throng_opengl_flush(throng_context *context) {
    TRG_TRY(trg_check_host(context, THRONG_DRIVER_OPENGL));
    return trg_flush_to_host(context, NULL);
}

throng_texture throng_opengl_import_texture(throng_context *context, uint32_t name,
                                            throng_texture_content content) {
    if (trg_check_host(context, THRONG_DRIVER_OPENGL) != THRONG_OK)
        return (throng_texture){0};
    return trg_import_texture(context, &name, content != THRONG_TEXTURE_DATA);
}

throng_buffer throng_opengl_import_buffer(throng_context *context, uint32_t name) {
    if (trg_check_host(context, THRONG_DRIVER_OPENGL) != THRONG_OK)
        return (throng_buffer){0};
    return trg_import_buffer(context, &name);
}

uint32_t throng_opengl_texture_name(throng_context *context, throng_texture texture) {
    uint32_t name = 0;
    if (trg_check_host(context, THRONG_DRIVER_OPENGL) == THRONG_OK)
        trg_export_texture(context, texture, &name);
    return name;
}
