// Copies to and from images, and the changes of layout around them.
#include "driver/vulkan/state.h"

static const VkImageSubresourceLayers FIRST_LEVEL = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};

void trg_vk_transition(trg_vk *vk, VkCommandBuffer commands, VkImage image, trg_vk_image_state from,
                       trg_vk_image_state to) {
    // An unused image may still be the source of an earlier copy, or await the window's semaphore.
    static const struct {
        VkImageLayout layout;
        VkPipelineStageFlags stages;
        VkAccessFlags access;
    } states[] = {
        [TRG_VK_UNUSED] = {VK_IMAGE_LAYOUT_UNDEFINED, VK_PIPELINE_STAGE_TRANSFER_BIT, 0},
        [TRG_VK_OUTDATED] = {VK_IMAGE_LAYOUT_UNDEFINED, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0},
        [TRG_VK_SAMPLED] = {VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL, TRG_VK_SAMPLING_STAGES,
                            VK_ACCESS_SHADER_READ_BIT},
        [TRG_VK_DRAWN_TO] = {VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                             VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                             VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT},
        [TRG_VK_DEPTH_TESTED] = {VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
                                 VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT |
                                     VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT,
                                 VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT |
                                     VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT},
        [TRG_VK_DEPTH_FETCHED] = {VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
                                  VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_ACCESS_SHADER_READ_BIT},
        [TRG_VK_COPIED_FROM] = {VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, VK_PIPELINE_STAGE_TRANSFER_BIT,
                                VK_ACCESS_TRANSFER_READ_BIT},
        [TRG_VK_COPIED_TO] = {VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_PIPELINE_STAGE_TRANSFER_BIT,
                              VK_ACCESS_TRANSFER_WRITE_BIT},
        [TRG_VK_SHOWN] = {VK_IMAGE_LAYOUT_PRESENT_SRC_KHR, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, 0},
    };
    const VkImageAspectFlags aspect = from == TRG_VK_DEPTH_TESTED || to == TRG_VK_DEPTH_TESTED
                                          ? VK_IMAGE_ASPECT_DEPTH_BIT
                                          : VK_IMAGE_ASPECT_COLOR_BIT;
    const VkImageMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                          .srcAccessMask = states[from].access,
                                          .dstAccessMask = states[to].access,
                                          .oldLayout = states[from].layout,
                                          .newLayout = states[to].layout,
                                          .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                          .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                          .image = image,
                                          .subresourceRange = {aspect, 0, VK_REMAINING_MIP_LEVELS, 0, 1}};
    vk->fn.CmdPipelineBarrier(commands, states[from].stages, states[to].stages, 0, 0, NULL, 0, NULL, 1,
                              &barrier);
}

void trg_vk_write_texture(trg_vk *vk, VkCommandBuffer commands, const trg_write_texture_command *write) {
    VkImage image = ((const trg_vk_image *)write->texture)->color.handle;
    if (write->first)
        trg_vk_transition(vk, commands, image, write->again ? TRG_VK_SAMPLED : TRG_VK_UNUSED,
                          TRG_VK_COPIED_TO);
    const VkBufferImageCopy region = {.bufferOffset = write->from.offset,
                                      .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, write->level, 0, 1},
                                      .imageOffset = {(int32_t)write->strip.x, (int32_t)write->strip.y, 0},
                                      .imageExtent = {write->strip.width, write->strip.height, 1}};
    vk->fn.CmdCopyBufferToImage(commands, trg_vk_handle_of(write->from), image,
                                VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region);
    if (write->last)
        trg_vk_transition(vk, commands, image, TRG_VK_COPIED_TO, TRG_VK_SAMPLED);
}

VkImage trg_vk_begin_reading(trg_vk *vk, VkCommandBuffer commands, const trg_vk_image *target) {
    trg_vk_transition(vk, commands, target->color.handle, TRG_VK_DRAWN_TO, TRG_VK_COPIED_FROM);
    VkImage resolved = target->resolved.handle;
    if (!resolved)
        return target->color.handle;
    trg_vk_transition(vk, commands, resolved, TRG_VK_UNUSED, TRG_VK_COPIED_TO);
    const VkImageResolve region = {.srcSubresource = FIRST_LEVEL,
                                   .dstSubresource = FIRST_LEVEL,
                                   .extent = {target->desc.width, target->desc.height, 1}};
    vk->fn.CmdResolveImage(commands, target->color.handle, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, resolved,
                           VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region);
    trg_vk_transition(vk, commands, resolved, TRG_VK_COPIED_TO, TRG_VK_COPIED_FROM);
    return resolved;
}

void trg_vk_end_reading(trg_vk *vk, VkCommandBuffer commands, const trg_vk_image *target) {
    trg_vk_transition(vk, commands, target->color.handle, TRG_VK_COPIED_FROM, TRG_VK_DRAWN_TO);
}

void trg_vk_capture(trg_vk *vk, VkCommandBuffer commands, const trg_capture_command *capture) {
    const trg_vk_image *target = (const trg_vk_image *)capture->target;
    VkImage texture = ((const trg_vk_image *)capture->texture)->color.handle;
    const VkImageCopy region = {.srcSubresource = FIRST_LEVEL,
                                .dstSubresource = FIRST_LEVEL,
                                .extent = {target->desc.width, target->desc.height, 1}};
    VkImage source = trg_vk_begin_reading(vk, commands, target);
    trg_vk_transition(vk, commands, texture, TRG_VK_OUTDATED, TRG_VK_COPIED_TO);
    vk->fn.CmdCopyImage(commands, source, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, texture,
                        VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region);
    trg_vk_transition(vk, commands, texture, TRG_VK_COPIED_TO, TRG_VK_SAMPLED);
    trg_vk_end_reading(vk, commands, target);
}

void trg_vk_read_target(trg_vk *vk, VkCommandBuffer commands, const trg_read_target_command *read) {
    const trg_vk_image *target = (const trg_vk_image *)read->target;
    const VkBufferImageCopy region = {.bufferOffset = read->to.offset,
                                      .imageSubresource = FIRST_LEVEL,
                                      .imageOffset = {(int32_t)read->rect.x, (int32_t)read->rect.y, 0},
                                      .imageExtent = {read->rect.width, read->rect.height, 1}};
    VkImage source = read->data ? target->data.handle : trg_vk_begin_reading(vk, commands, target);
    if (read->data)
        trg_vk_transition(vk, commands, source, TRG_VK_DRAWN_TO, TRG_VK_COPIED_FROM);
    vk->fn.CmdCopyImageToBuffer(commands, source, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                                trg_vk_handle_of(read->to), 1, &region);
    if (read->data)
        trg_vk_transition(vk, commands, source, TRG_VK_COPIED_FROM, TRG_VK_DRAWN_TO);
    else
        trg_vk_end_reading(vk, commands, target);
}

void trg_vk_turn_depth(trg_vk *vk, VkCommandBuffer commands, const trg_depth_command *command) {
    const trg_vk_image *target = (const trg_vk_image *)command->target;
    const bool begins = command->header.type == TRG_COMMAND_BEGIN_DEPTH;
    if (target->format.hosted) {
        const VkRenderPassBeginInfo info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                            .renderPass = begins ? target->to_fetched : target->from_fetched,
                                            .framebuffer = target->framebuffers[TRG_PASS_LINEAR],
                                            .renderArea.extent = {target->desc.width, target->desc.height}};
        vk->fn.CmdBeginRenderPass(commands, &info, VK_SUBPASS_CONTENTS_INLINE);
        vk->fn.CmdEndRenderPass(commands);
        return;
    }
    const trg_vk_image_state read = target->desc.depth_map ? TRG_VK_SAMPLED : TRG_VK_DEPTH_FETCHED;
    trg_vk_transition(vk, commands, target->depth.handle, begins ? TRG_VK_DEPTH_TESTED : read,
                      begins ? read : TRG_VK_DEPTH_TESTED);
}
