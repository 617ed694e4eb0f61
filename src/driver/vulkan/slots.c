// Submissions: their command buffers, fences and GPU times.
#include "base/clock.h"
#include "driver/vulkan/state.h"

throng_result trg_vk_create_slot(trg_vk *vk, trg_vk_slot *slot, throng_error *error) {
    const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                          .queueFamilyIndex = vk->physical.queue_family};
    TRG_VK_CREATE(vk, CommandPool, &pool, slot->command_pool, "creating a command pool", error);
    const VkCommandBufferAllocateInfo commands = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                                  .commandPool = slot->command_pool,
                                                  .commandBufferCount = 1};
    TRG_VK_TRY(vk->fn.AllocateCommandBuffers(vk->device, &commands, &slot->commands),
               "allocating a command buffer", error);
    const VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    TRG_VK_CREATE(vk, Fence, &fence, slot->fence, "creating a fence", error);
    return THRONG_OK;
}

void trg_vk_destroy_slot(trg_vk *vk, trg_vk_slot *slot) {
    vk->fn.DestroyCommandPool(vk->device, slot->command_pool, NULL);
    vk->fn.DestroyFence(vk->device, slot->fence, NULL);
    vk->fn.DestroyQueryPool(vk->device, slot->queries, NULL);
    for (uint32_t i = 0; i < slot->set_pool_count; i++)
        vk->fn.DestroyDescriptorPool(vk->device, slot->set_pools[i], NULL);
    trg_free(vk->heap, slot->set_pools);
    trg_free(vk->heap, slot->ticks);
}

static throng_result reserve_queries(trg_vk *vk, trg_vk_slot *slot, uint32_t count, throng_error *error) {
    if (count <= slot->query_capacity)
        return THRONG_OK;
    const VkQueryPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                        .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                        .queryCount = TRG_MAX(2 * count, 32)};
    if (!TRG_RESERVE(vk->heap, slot->ticks, info.queryCount))
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "out of memory for %u GPU times", count);
    VkQueryPool smaller = slot->queries;
    TRG_VK_CREATE(vk, QueryPool, &info, slot->queries, "creating a query pool", error);
    vk->fn.DestroyQueryPool(vk->device, smaller, NULL);
    slot->query_capacity = info.queryCount;
    return THRONG_OK;
}

void trg_vk_write_time(trg_vk *vk, trg_vk_slot *slot) {
    if (vk->physical.timestamp_bits > 0)
        vk->fn.CmdWriteTimestamp(slot->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, slot->queries,
                                 slot->query_count++);
}

static throng_result begin(trg_vk *vk, trg_vk_slot *slot, uint32_t time_count, throng_error *error) {
    TRG_VK_TRY(vk->fn.ResetCommandPool(vk->device, slot->command_pool, 0), "starting a frame", error);
    TRG_VK_TRY(vk->fn.ResetFences(vk->device, 1, &slot->fence), "starting a frame", error);
    trg_vk_reset_sets(vk, slot);
    TRG_TRY(reserve_queries(vk, slot, time_count, error));
    const VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                           .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    TRG_VK_TRY(vk->fn.BeginCommandBuffer(slot->commands, &info), "starting a frame", error);
    vk->fn.CmdResetQueryPool(slot->commands, slot->queries, 0, time_count);
    slot->query_count = 0;
    return THRONG_OK;
}

throng_result trg_vk_submit(trg_driver *driver, const trg_submission *submission, double *wait_ms,
                            throng_error *error) {
    trg_vk *vk = (trg_vk *)driver;
    trg_vk_slot *slot = &vk->slots[submission->slot];
    TRG_TRY(begin(vk, slot, submission->mark_count + 2, error));
    trg_vk_write_time(vk, slot);
    TRG_TRY(trg_vk_replay(vk, slot, submission, error));
    // Before the copy to the window, which waits for the display.
    trg_vk_write_time(vk, slot);

    VkSubmitInfo submit = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &slot->commands};
    if (submission->shown) {
        const double start = trg_now_ms();
        TRG_TRY(trg_vk_copy_to_window(vk, submission->slot, (const trg_vk_image *)submission->shown, &submit,
                                      error));
        *wait_ms += trg_now_ms() - start;
    }
    TRG_VK_TRY(vk->fn.EndCommandBuffer(slot->commands), "recording a frame", error);
    TRG_VK_TRY(vk->fn.QueueSubmit(vk->queue, 1, &submit, slot->fence), "submitting a frame", error);
    if (submit.signalSemaphoreCount > 0) {
        const double start = trg_now_ms();
        trg_vk_present(vk);
        *wait_ms += trg_now_ms() - start;
    }
    return THRONG_OK;
}

static throng_result fetch_times(trg_vk *vk, trg_vk_slot *slot, throng_error *error) {
    if (slot->query_count > 0)
        TRG_VK_TRY(vk->fn.GetQueryPoolResults(vk->device, slot->queries, 0, slot->query_count,
                                              slot->query_count * sizeof *slot->ticks, slot->ticks,
                                              sizeof *slot->ticks,
                                              VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
                   "reading GPU times", error);
    return THRONG_OK;
}

throng_result trg_vk_poll(trg_driver *driver, uint32_t slot, bool *finished, throng_error *error) {
    trg_vk *vk = (trg_vk *)driver;
    const VkResult status = vk->fn.GetFenceStatus(vk->device, vk->slots[slot].fence);
    TRG_VK_TRY(status, "running a frame", error);
    *finished = status == VK_SUCCESS;
    return *finished ? fetch_times(vk, &vk->slots[slot], error) : THRONG_OK;
}

throng_result trg_vk_wait(trg_driver *driver, uint32_t slot, throng_error *error) {
    trg_vk *vk = (trg_vk *)driver;
    TRG_VK_TRY(vk->fn.WaitForFences(vk->device, 1, &vk->slots[slot].fence, VK_TRUE, UINT64_MAX),
               "running a frame", error);
    return fetch_times(vk, &vk->slots[slot], error);
}

double trg_vk_interval_ms(trg_driver *driver, uint32_t slot, uint32_t index) {
    const trg_vk *vk = (trg_vk *)driver;
    if (vk->physical.timestamp_bits == 0)
        return 0;
    // The counter wraps; a huge difference is two marks that finished out of order.
    const uint64_t mask = UINT64_MAX >> (64 - vk->physical.timestamp_bits);
    const uint64_t ticks = (vk->slots[slot].ticks[index + 1] - vk->slots[slot].ticks[index]) & mask;
    return ticks > mask / 2 ? 0 : (double)ticks * vk->ms_per_tick;
}
