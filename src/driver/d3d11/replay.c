// Turns the command list into Direct3D calls. Direct3D places its own barriers.
#include "driver/d3d11/replay.h"

// Takes in the commands that only say how later ones work.
static void follow(trg_dx_replay_state *at, const trg_command *header) {
    const void *command = header;
    if (header->type == TRG_COMMAND_BEGIN_PASS) {
        at->pass = command;
    } else if (header->type == TRG_COMMAND_VIEWPORT) {
        at->viewport = command;
        at->viewport_set = false;
    } else if (header->type == TRG_COMMAND_BIND) {
        at->bind = command;
        at->bind_set = false;
    }
}

static throng_result run(trg_dx_replay_state *at, const trg_command *header, throng_error *error) {
    trg_dx *dx = at->dx;
    const void *command = header;
    const trg_capture_command *capture = command;
    switch (header->type) {
    case TRG_COMMAND_MARK:
        trg_dx_write_time(dx, at->slot, false);
        break;
    case TRG_COMMAND_COPY:
        return trg_dx_copy(dx, at->slot, command, error);
    case TRG_COMMAND_ZERO:
        return trg_dx_zero(dx, at->slot, ((const trg_zero_command *)command)->span, error);
    case TRG_COMMAND_WRITE_TEXTURE:
        trg_dx_write_texture(dx, command);
        break;
    case TRG_COMMAND_READ_TARGET:
        return trg_dx_read_target(dx, at->slot, command, error);
    case TRG_COMMAND_CAPTURE:
        trg_dx_copy_color(dx, ((const trg_dx_image *)capture->texture)->texture,
                          (const trg_dx_image *)capture->target);
        break;
    case TRG_COMMAND_BEGIN_DEPTH:
        return trg_dx_show_depth(dx, (trg_dx_image *)((const trg_depth_command *)command)->target, error);
    case TRG_COMMAND_DISPATCH:
        return trg_dx_dispatch(at, command, error);
    case TRG_COMMAND_BEGIN_PASS:
        if (at->pass->clear)
            trg_dx_clear_all(at, at->pass->color);
        break;
    case TRG_COMMAND_CLEAR:
        return trg_dx_clear(at, command, error);
    case TRG_COMMAND_DRAW:
        return trg_dx_draw(at, command, error);
    case TRG_COMMAND_END_PASS:
        trg_dx_end_pass(at);
        break;
    case TRG_COMMAND_BIND:
    case TRG_COMMAND_VIEWPORT:
    case TRG_COMMAND_BARRIER:
    case TRG_COMMAND_END_DEPTH:
        break;
    }
    return THRONG_OK;
}

throng_result trg_dx_replay(trg_dx *dx, const trg_submission *submission, throng_error *error) {
    trg_dx_replay_state at = {dx, dx->context, &dx->slots[submission->slot]};
    dx->first_stamp = ++dx->stamp;
    for (size_t offset = 0; offset < submission->command_bytes;) {
        const trg_command *header = (const void *)(submission->commands + offset);
        follow(&at, header);
        dx->stamp++;
        const throng_result result = offset < dx->resume_at ? THRONG_OK : run(&at, header, error);
        if (result != THRONG_OK) {
            trg_dx_end_pass(&at);
            dx->resume_at = offset;
            return result;
        }
        offset += header->size;
    }
    dx->resume_at = 0;
    return THRONG_OK;
}
