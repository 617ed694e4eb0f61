// Submissions: their command buffers, fences and GPU times.
#include <string.h>

#include "base/clock.h"
#include "driver/vulkan/state.h"

enum {
    QUERIES_PER_POOL = 64
};

throng_result trg_vk_create_slot(trg_vk *vk, trg_vk_slot *slot, throng_error *error) {
    const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                          .queueFamilyIndex = vk->physical.queue_family};
    TRG_VK_CREATE(vk, CommandPool, &pool, slot->command_pool, "creating a command pool", error);
    const VkCommandBufferAllocateInfo commands = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                                  .commandPool = slot->command_pool,
                                                  .commandBufferCount = 1};
    TRG_VK_TRY(vk->fn.AllocateCommandBuffers(vk->device, &commands, &slot->commands),
               "allocating a command buffer", error);
    TRG_VK_TRY(vk->fn.AllocateCommandBuffers(vk->device, &commands, &slot->window_commands),
               "allocating a command buffer", error);
    const VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    TRG_VK_CREATE(vk, Fence, &fence, slot->fence, "creating a fence", error);
    return THRONG_OK;
}

void trg_vk_destroy_slot(trg_vk *vk, trg_vk_slot *slot) {
    vk->fn.DestroyCommandPool(vk->device, slot->command_pool, NULL);
    vk->fn.DestroyFence(vk->device, slot->fence, NULL);
    for (uint32_t i = 0; i < slot->query_pool_count; i++)
        vk->fn.DestroyQueryPool(vk->device, slot->query_pools[i], NULL);
    for (uint32_t i = 0; i < slot->set_pool_count; i++)
        vk->fn.DestroyDescriptorPool(vk->device, slot->set_pools[i], NULL);
    trg_free(vk->heap, slot->list);
    trg_free(vk->heap, slot->set_pools);
    trg_free(vk->heap, slot->sets);
    trg_free(vk->heap, slot->query_pools);
    trg_free(vk->heap, slot->ticks);
    trg_free(vk->heap, slot->interval_starts);
}

// Pools are added, never replaced: the frame's earlier submissions may still write to them.
static throng_result reserve_queries(trg_vk *vk, trg_vk_slot *slot, uint32_t count, throng_error *error) {
    const size_t pool_count = trg_divide_up(count, QUERIES_PER_POOL);
    if (!TRG_RESERVE(vk->heap, slot->ticks, count) || !TRG_RESERVE(vk->heap, slot->interval_starts, count) ||
        !trg_reserve(vk->heap, &slot->query_pools, pool_count, sizeof(VkQueryPool)))
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "out of memory for %u GPU times", count);
    const VkQueryPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                        .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                        .queryCount = QUERIES_PER_POOL};
    for (; slot->query_pool_count < pool_count; slot->query_pool_count++)
        TRG_VK_CREATE(vk, QueryPool, &info, slot->query_pools[slot->query_pool_count],
                      "creating a query pool", error);
    return THRONG_OK;
}

// How many of the queries from `first` up to `end` lie in the pool of `first`.
static uint32_t run_in_pool(uint32_t first, uint32_t end) {
    return TRG_MIN(end - first, QUERIES_PER_POOL - first % QUERIES_PER_POOL);
}

static void write_time(trg_vk *vk, trg_vk_slot *slot) {
    if (vk->physical.timestamp_bits == 0)
        return;
    const uint32_t query = slot->query_count++;
    vk->fn.CmdWriteTimestamp(slot->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT,
                             slot->query_pools[query / QUERIES_PER_POOL], query % QUERIES_PER_POOL);
}

void trg_vk_begin_interval(trg_vk *vk, trg_vk_slot *slot) {
    if (vk->physical.timestamp_bits > 0)
        slot->interval_starts[slot->interval_count++] = slot->query_count;
    write_time(vk, slot);
}

// All that can fail before anything is recorded.
static throng_result prepare(trg_vk *vk, trg_vk_slot *slot, const trg_submission *submission,
                             throng_error *error) {
    if (!submission->continues) {
        trg_vk_reset_sets(vk, slot);
        slot->query_count = slot->interval_count = 0;
    }
    TRG_TRY(reserve_queries(vk, slot, slot->query_count + submission->mark_count + 2, error));
    return trg_vk_write_sets(vk, slot, submission, error);
}

static void record(trg_vk *vk, trg_vk_slot *slot, const trg_submission *submission) {
    const uint32_t end = slot->query_count + submission->mark_count + 2;
    for (uint32_t first = slot->query_count; first < end; first += run_in_pool(first, end))
        vk->fn.CmdResetQueryPool(slot->commands, slot->query_pools[first / QUERIES_PER_POOL],
                                 first % QUERIES_PER_POOL, run_in_pool(first, end));
    trg_vk_begin_interval(vk, slot);
    trg_vk_replay(vk, slot, submission);
    write_time(vk, slot);
}

// Nothing is known of the host's work, so the barrier covers all of it.
static void separate_from_host(trg_vk *vk, VkCommandBuffer commands) {
    const VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                     .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                     .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    vk->fn.CmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                              VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 1, &barrier, 0, NULL, 0, NULL);
}

static throng_result record_lent(trg_vk *vk, trg_vk_slot *slot, const trg_submission *submission,
                                 throng_error *error) {
    TRG_TRY(prepare(vk, slot, submission, error));
    const bool works = submission->command_bytes > 0;
    slot->commands = submission->lent;
    if (works)
        separate_from_host(vk, slot->commands);
    record(vk, slot, submission);
    if (works)
        separate_from_host(vk, slot->commands);
    return THRONG_OK;
}

throng_result trg_vk_begin_commands(trg_vk *vk, VkCommandBuffer commands, throng_error *error) {
    const VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    TRG_VK_TRY(vk->fn.BeginCommandBuffer(commands, &info), "starting a frame", error);
    return THRONG_OK;
}

void trg_vk_forget_lists(trg_vk *vk) {
    for (size_t i = 0; i < TRG_COUNT(vk->slots); i++)
        vk->slots[i].list_bytes = 0;
}

// Cameras, times and all other values travel in buffers, so most frames of a scene have the very list that
// their slot had last. Its command buffer then runs again.
static throng_result record_own(trg_vk *vk, trg_vk_slot *slot, const trg_submission *submission,
                                throng_error *error) {
    const size_t bytes = submission->command_bytes;
    if (bytes > 0 && slot->list_bytes == bytes && memcmp(slot->list, submission->commands, bytes) == 0)
        return THRONG_OK;
    slot->list_bytes = 0;
    if (!TRG_RESERVE(vk->heap, slot->list, bytes))
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "out of memory for a copy of the command list");
    TRG_TRY(prepare(vk, slot, submission, error));
    TRG_TRY(trg_vk_begin_commands(vk, slot->commands, error));
    record(vk, slot, submission);
    TRG_VK_TRY(vk->fn.EndCommandBuffer(slot->commands), "recording a frame", error);
    slot->list_bytes = bytes;
    if (bytes > 0)
        memcpy(slot->list, submission->commands, bytes);
    return THRONG_OK;
}

throng_result trg_vk_submit(trg_driver *driver, const trg_submission *submission, double *wait_ms,
                            throng_error *error) {
    trg_vk *vk = (trg_vk *)driver;
    trg_vk_slot *slot = &vk->slots[submission->slot];
    if (submission->lent)
        return record_lent(vk, slot, submission, error);
    TRG_TRY(record_own(vk, slot, submission, error));
    TRG_VK_TRY(vk->fn.ResetFences(vk->device, 1, &slot->fence), "starting a frame", error);

    // The frame's last time comes before the copy to the window, which waits for the display.
    const VkCommandBuffer commands[] = {slot->commands, slot->window_commands};
    VkSubmitInfo submit = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = commands};
    if (submission->shown) {
        const double start = trg_now_ms();
        TRG_TRY(trg_vk_copy_to_window(vk, submission->slot, (const trg_vk_image *)submission->shown, &submit,
                                      error));
        *wait_ms += trg_now_ms() - start;
    }
    TRG_VK_TRY(vk->fn.QueueSubmit(vk->queue, 1, &submit, slot->fence), "submitting a frame", error);
    if (submit.signalSemaphoreCount > 0) {
        const double start = trg_now_ms();
        trg_vk_present(vk);
        *wait_ms += trg_now_ms() - start;
    }
    return THRONG_OK;
}

// A host's frame may never have run, so its times are not waited for.
static throng_result fetch_times(trg_vk *vk, trg_vk_slot *slot, throng_error *error) {
    const VkQueryResultFlags flags = VK_QUERY_RESULT_64_BIT | (vk->base.host ? 0U : VK_QUERY_RESULT_WAIT_BIT);
    for (uint32_t first = 0; first < slot->query_count; first += QUERIES_PER_POOL) {
        const uint32_t count = run_in_pool(first, slot->query_count);
        memset(slot->ticks + first, 0, count * sizeof *slot->ticks);
        TRG_VK_TRY(vk->fn.GetQueryPoolResults(vk->device, slot->query_pools[first / QUERIES_PER_POOL], 0,
                                              count, count * sizeof *slot->ticks, slot->ticks + first,
                                              sizeof *slot->ticks, flags),
                   "reading GPU times", error);
    }
    return THRONG_OK;
}

throng_result trg_vk_poll(trg_driver *driver, uint32_t slot, bool *finished, throng_error *error) {
    trg_vk *vk = (trg_vk *)driver;
    const VkResult status =
        driver->host ? VK_SUCCESS : vk->fn.GetFenceStatus(vk->device, vk->slots[slot].fence);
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
    const uint64_t *start = vk->slots[slot].ticks + vk->slots[slot].interval_starts[index];
    const uint64_t ticks = (start[1] - start[0]) & mask;
    return ticks > mask / 2 ? 0 : (double)ticks * vk->ms_per_tick;
}
