// 2D blends stored values and 3D linear ones, so their translucent pixels are premultiplied differently. A
// target remembers which way its own are, and is converted when the other kind draws over some.
#include "gpu/state.h"

extern const throng_shader_stage trg_premultiply_vert, trg_premultiply_frag;

static const trg_program convert_program = {"premultiply", &trg_premultiply_vert, &trg_premultiply_frag,
                                            .constant_count = 1, .texture_count = 1};

static throng_result convert(throng_context *context, trg_target *target, bool stored) {
    if (!target->scratch)
        TRG_TRY(trg_capture_texture(context, target, &target->scratch));
    trg_draw draw = {&convert_program, .state.stored_values = stored, .bindings.textures = {target->scratch},
                     .direct = {3, 1}};
    TRG_TRY(trg_ring_push(context, TRG_USE_CONSTANT, (uint32_t[4]){stored}, 16, &draw.bindings.constants[0]));
    TRG_TRY(trg_record_capture(context, target, target->scratch));
    return trg_draw_into(context, target, (throng_rect){0, 0, target->width, target->height}, &draw);
}

throng_result trg_premultiply_as(throng_context *context, trg_target *target, bool stored) {
    if (target->stored_premultiplied != stored && target->translucent)
        TRG_TRY(convert(context, target, stored));
    target->stored_premultiplied = stored;
    return THRONG_OK;
}
