// Turns the command list into Vulkan commands.
#include <string.h>

#include "driver/vulkan/state.h"

static VkPipelineStageFlags stages_of(uint32_t stages) {
    const VkPipelineStageFlags draw =
        VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT | VK_PIPELINE_STAGE_VERTEX_INPUT_BIT |
        VK_PIPELINE_STAGE_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT;
    return (stages & TRG_STAGE_COPY ? VK_PIPELINE_STAGE_TRANSFER_BIT : 0U) |
           (stages & TRG_STAGE_COMPUTE ? VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT : 0U) |
           (stages & TRG_STAGE_DRAW ? draw : 0U);
}

static void wait_for_stages(trg_vk *vk, VkCommandBuffer commands, uint32_t stages,
                            VkPipelineStageFlags waiting, VkAccessFlags access) {
    const VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                     .srcAccessMask =
                                         (stages & TRG_STAGE_COPY ? VK_ACCESS_TRANSFER_WRITE_BIT : 0U) |
                                         (stages & TRG_STAGE_COMPUTE ? VK_ACCESS_SHADER_WRITE_BIT : 0U),
                                     .dstAccessMask = access};
    vk->fn.CmdPipelineBarrier(commands, stages_of(stages), waiting, 0, 1, &barrier, 0, NULL, 0, NULL);
}

static void barrier(trg_vk *vk, VkCommandBuffer commands, const trg_barrier_command *command) {
    wait_for_stages(vk, commands, command->stages,
                    stages_of(TRG_STAGE_COPY | TRG_STAGE_COMPUTE | TRG_STAGE_DRAW),
                    VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_TRANSFER_WRITE_BIT | VK_ACCESS_SHADER_READ_BIT |
                        VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_UNIFORM_READ_BIT | VK_ACCESS_INDEX_READ_BIT |
                        VK_ACCESS_VERTEX_ATTRIBUTE_READ_BIT | VK_ACCESS_INDIRECT_COMMAND_READ_BIT);
}

static void copy(trg_vk *vk, VkCommandBuffer commands, const trg_copy_command *command) {
    const VkBufferCopy region = {command->from.offset, command->to.offset, command->to.size};
    vk->fn.CmdCopyBuffer(commands, trg_vk_handle_of(command->from), trg_vk_handle_of(command->to), 1,
                         &region);
}

static void zero(trg_vk *vk, VkCommandBuffer commands, const trg_zero_command *command) {
    vk->fn.CmdFillBuffer(commands, trg_vk_handle_of(command->span), command->span.offset, command->span.size,
                         0);
}

static void dispatch(trg_vk *vk, VkCommandBuffer commands, const trg_dispatch_command *command) {
    vk->fn.CmdDispatch(commands, command->x, command->y, 1);
}

static VkRect2D rect_of(throng_rect rect) {
    return (VkRect2D){{(int32_t)rect.x, (int32_t)rect.y}, {rect.width, rect.height}};
}

static void begin_pass(trg_vk *vk, trg_vk_slot *slot, const trg_begin_pass_command *command) {
    const trg_vk_image *target = slot->target = (const trg_vk_image *)command->target;
    VkClearValue values[3] = {0};
    if (!target->desc.depth_map)
        memcpy(values[0].color.float32, command->color, sizeof command->color);
    const VkRenderPassBeginInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
        .renderPass = target->host_pass ? target->host_pass
                                        : trg_vk_pass(vk, &target->format, command->kind, command->clear),
        .framebuffer = target->framebuffers[command->kind],
        .renderArea.extent = {target->desc.width, target->desc.height},
        .clearValueCount = command->clear ? TRG_COUNT(values) : 0,
        .pClearValues = values};
    vk->fn.CmdBeginRenderPass(slot->commands, &info, VK_SUBPASS_CONTENTS_INLINE);
}

// The negative height turns clip-space y upward.
static void set_viewport(trg_vk *vk, VkCommandBuffer commands, const trg_viewport_command *command) {
    const throng_rect rect = command->rect;
    const VkViewport viewport = {
        (float)rect.x, (float)(rect.y + rect.height), (float)rect.width, -(float)rect.height, 0, 1};
    const VkRect2D scissor = rect_of(command->scissor);
    vk->fn.CmdSetViewport(commands, 0, 1, &viewport);
    vk->fn.CmdSetScissor(commands, 0, 1, &scissor);
}

static void clear(trg_vk *vk, VkCommandBuffer commands, const trg_vk_image *target,
                  const trg_clear_command *command) {
    const trg_target_format *format = &target->format;
    const uint32_t count = format->color_count + format->has_data;
    VkClearAttachment attachments[THRONG_MAX_COLOR_ATTACHMENTS + 1];
    for (uint32_t i = 0; i < count; i++) {
        attachments[i] = (VkClearAttachment){.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT, .colorAttachment = i};
        if (i < format->color_count)
            memcpy(attachments[i].clearValue.color.float32, command->color, sizeof command->color);
    }
    attachments[count] = (VkClearAttachment){.aspectMask = VK_IMAGE_ASPECT_DEPTH_BIT,
                                             .clearValue.depthStencil.depth = format->reversed_depth ? 0 : 1};
    const VkClearRect rect = {rect_of(command->rect), 0, 1};
    vk->fn.CmdClearAttachments(commands, count + format->has_depth, attachments, 1, &rect);
}

static bool same_start(trg_driver_span a, trg_driver_span b) {
    return a.buffer == b.buffer && a.offset == b.offset;
}

// Leaves alone what `last`, the list's previous draw or NULL, has bound.
static void bind_geometry(trg_vk *vk, VkCommandBuffer commands, const trg_draw_command *command,
                          const trg_draw_command *last) {
    const bool same_streams = last && last->streams_used == command->streams_used;
    for (uint32_t i = 0, left = command->streams_used; left != 0; i++, left &= left - 1) {
        VkBuffer buffer = trg_vk_handle_of(command->streams[i]);
        const VkDeviceSize offset = command->streams[i].offset;
        if (!same_streams || !same_start(command->streams[i], last->streams[i]))
            vk->fn.CmdBindVertexBuffers(commands, trg_lowest_bit(left), 1, &buffer, &offset);
    }
    const bool same_indices =
        last && same_start(command->indices, last->indices) && command->short_indices == last->short_indices;
    if (command->indices.buffer && !same_indices)
        vk->fn.CmdBindIndexBuffer(commands, trg_vk_handle_of(command->indices), command->indices.offset,
                                  command->short_indices ? VK_INDEX_TYPE_UINT16 : VK_INDEX_TYPE_UINT32);
}

static void draw(trg_vk *vk, VkCommandBuffer commands, const trg_draw_command *command) {
    const trg_draw_record *direct = &command->direct;
    if (!command->indices.buffer)
        vk->fn.CmdDraw(commands, direct->index_count, direct->instance_count, direct->first_index,
                       direct->first_instance);
    else if (command->records.buffer)
        vk->fn.CmdDrawIndexedIndirect(commands, trg_vk_handle_of(command->records), command->records.offset,
                                      (uint32_t)(command->records.size / sizeof *direct), sizeof *direct);
    else
        vk->fn.CmdDrawIndexed(commands, direct->index_count, direct->instance_count, direct->first_index,
                              direct->base_vertex, direct->first_instance);
}

void trg_vk_replay(trg_vk *vk, trg_vk_slot *slot, const trg_submission *submission) {
    VkCommandBuffer commands = slot->commands;
    const VkDescriptorSet *set = slot->sets;
    slot->bound = NULL;
    const trg_draw_command *last_draw = NULL;
    for (size_t at = 0; at < submission->command_bytes;) {
        const void *command = submission->commands + at;
        const trg_command *header = command;
        at += header->size;
        switch (header->type) {
        case TRG_COMMAND_MARK:
            trg_vk_begin_interval(vk, slot);
            break;
        case TRG_COMMAND_BIND:
            trg_vk_bind(vk, slot, command, *set++);
            break;
        case TRG_COMMAND_BARRIER:
            barrier(vk, commands, command);
            break;
        case TRG_COMMAND_COPY:
            copy(vk, commands, command);
            break;
        case TRG_COMMAND_ZERO:
            zero(vk, commands, command);
            break;
        case TRG_COMMAND_WRITE_TEXTURE:
            trg_vk_write_texture(vk, commands, command);
            break;
        case TRG_COMMAND_READ_TARGET:
            trg_vk_read_target(vk, commands, command);
            break;
        case TRG_COMMAND_CAPTURE:
            trg_vk_capture(vk, commands, command);
            break;
        case TRG_COMMAND_BEGIN_DEPTH:
        case TRG_COMMAND_END_DEPTH:
            trg_vk_turn_depth(vk, commands, command);
            break;
        case TRG_COMMAND_DISPATCH:
            dispatch(vk, commands, command);
            break;
        case TRG_COMMAND_BEGIN_PASS:
            begin_pass(vk, slot, command);
            break;
        case TRG_COMMAND_VIEWPORT:
            set_viewport(vk, commands, command);
            break;
        case TRG_COMMAND_CLEAR:
            clear(vk, commands, slot->target, command);
            break;
        case TRG_COMMAND_DRAW:
            bind_geometry(vk, commands, command, last_draw);
            draw(vk, commands, command);
            last_draw = command;
            break;
        case TRG_COMMAND_END_PASS:
            vk->fn.CmdEndRenderPass(commands);
            break;
        }
    }
    // A fence alone does not make the GPU's writes visible to the CPU.
    wait_for_stages(vk, commands, TRG_STAGE_COPY | TRG_STAGE_COMPUTE, VK_PIPELINE_STAGE_HOST_BIT,
                    VK_ACCESS_HOST_READ_BIT | VK_ACCESS_HOST_WRITE_BIT);
}
