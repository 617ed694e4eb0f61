// Device memory. A device may allow only 4,096 allocations, so resources share chunks. A new chunk is a
// 32nd of what its pool holds, which keeps the chunks few and their slack small.
#include <inttypes.h>
#include <stdio.h>

#include "base/ranges.h"
#include "driver/vulkan/state.h"

enum {
    MIN_CHUNK_BYTES = 4 << 20,
    MAX_CHUNK_BYTES = 256 << 20,
    MIN_ALIGNMENT = 256, // keeps holes few, and mapped addresses aligned for any use
    NO_TYPE = VK_MAX_MEMORY_TYPES,
};

// Images and buffers never share a chunk, so bufferImageGranularity does not apply.
struct trg_vk_chunk {
    trg_vk_chunk *next;
    uint32_t memory_type;
    throng_memory_place place;
    bool images;
    VkDeviceMemory memory;
    uint64_t size;
    char *mapped;
    trg_ranges ranges;
};

static bool in_pool(const trg_vk_chunk *chunk, const throng_vulkan_request *request) {
    return chunk->memory_type == request->memory_type && chunk->place == request->place &&
           chunk->images == request->image;
}

// Vulkan promises a device-local type for every resource, and a coherent host-visible one for every buffer.
// Without those in `allowed`, it may be NO_TYPE. AMD's coherent types need a feature that is not turned on.
static uint32_t choose_type(const trg_vk *vk, uint32_t allowed, trg_cpu_access access) {
    const VkMemoryPropertyFlags needed =
        access == TRG_CPU_NONE ? 0
                               : VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    uint32_t best = NO_TYPE;
    int best_score = -1;
    for (uint32_t i = 0; i < vk->memory_properties.memoryTypeCount; i++) {
        const VkMemoryPropertyFlags flags = vk->memory_properties.memoryTypes[i].propertyFlags;
        const bool usable = (flags & (needed | VK_MEMORY_PROPERTY_DEVICE_COHERENT_BIT_AMD)) == needed;
        const bool local = flags & VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
        const bool cached = flags & VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
        const int score = 2 * (access == TRG_CPU_READS && cached) + (local == (access == TRG_CPU_NONE));
        if (allowed >> i & 1 && usable && score > best_score) {
            best = i;
            best_score = score;
        }
    }
    return best;
}

// A bit for each.
static uint32_t types_in_heap_of(const trg_vk *vk, uint32_t type) {
    const VkMemoryType *types = vk->memory_properties.memoryTypes;
    uint32_t found = 0;
    for (uint32_t i = 0; i < vk->memory_properties.memoryTypeCount; i++)
        found |= (uint32_t)(types[i].heapIndex == types[type].heapIndex) << i;
    return found;
}

static void free_chunk(trg_vk *vk, trg_vk_chunk *chunk) {
    vk->fn.FreeMemory(vk->device, chunk->memory, NULL);
    trg_ranges_free(&chunk->ranges, vk->heap);
    trg_free(vk->heap, chunk);
}

static VkResult fill_chunk(trg_vk *vk, trg_vk_chunk *chunk) {
    const VkPhysicalDeviceMemoryProperties *properties = &vk->memory_properties;
    if (chunk->size > properties->memoryHeaps[properties->memoryTypes[chunk->memory_type].heapIndex].size ||
        chunk->size > vk->base.limits.allocation_bytes)
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    if (!trg_ranges_init(&chunk->ranges, vk->heap, chunk->size))
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    const VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                       .allocationSize = chunk->size,
                                       .memoryTypeIndex = chunk->memory_type};
    VkDeviceMemory memory = VK_NULL_HANDLE;
    VkResult result = vk->fn.AllocateMemory(vk->device, &info, NULL, &memory);
    if (result != VK_SUCCESS)
        return result;
    chunk->memory = memory;
    void *mapped = NULL;
    if (chunk->place == THRONG_PLACE_SYSTEM)
        result = vk->fn.MapMemory(vk->device, memory, 0, VK_WHOLE_SIZE, 0, &mapped);
    chunk->mapped = mapped;
    return result;
}

static VkResult add_chunk(trg_vk *vk, const throng_vulkan_request *request, uint64_t size) {
    trg_vk_chunk *chunk = trg_allocate(vk->heap, 1, sizeof *chunk);
    if (!chunk)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    *chunk = (trg_vk_chunk){.next = vk->chunks,
                            .memory_type = request->memory_type,
                            .place = request->place,
                            .images = request->image,
                            .size = size};
    const VkResult result = fill_chunk(vk, chunk);
    if (result != VK_SUCCESS) {
        free_chunk(vk, chunk);
        return result;
    }
    vk->chunks = chunk;
    vk->base.spare_bytes[chunk->place] += size;
    return VK_SUCCESS;
}

static bool take_from(trg_vk *vk, trg_vk_chunk *chunk, uint64_t alignment, trg_vk_memory *memory) {
    const uint64_t offset = trg_ranges_take(&chunk->ranges, memory->size, TRG_MAX(alignment, MIN_ALIGNMENT));
    if (offset == TRG_NO_ROOM)
        return false;
    memory->chunk = chunk;
    memory->at = (throng_vulkan_memory){
        .memory = chunk->memory, .offset = offset, .mapped = chunk->mapped ? chunk->mapped + offset : NULL};
    vk->base.spare_bytes[chunk->place] -= memory->size;
    return true;
}

static VkResult allocate_in_chunk(trg_vk *vk, const throng_vulkan_request *request, trg_vk_memory *memory) {
    const uint64_t alignment = request->requirements.alignment;
    const uint64_t size = memory->size = trg_round_up((size_t)memory->size, MIN_ALIGNMENT);
    uint64_t pool_bytes = 0;
    for (trg_vk_chunk *chunk = vk->chunks; chunk; chunk = chunk->next) {
        if (!in_pool(chunk, request))
            continue;
        if (!trg_ranges_reserve(&chunk->ranges, vk->heap))
            return VK_ERROR_OUT_OF_HOST_MEMORY;
        if (take_from(vk, chunk, alignment, memory))
            return VK_SUCCESS;
        pool_bytes += chunk->size;
    }
    const uint64_t shared_size = TRG_MIN(TRG_MAX(pool_bytes / 32, MIN_CHUNK_BYTES), MAX_CHUNK_BYTES);
    // When memory is short, the resource may still fit where a whole chunk does not.
    VkResult result = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    if (size <= shared_size / 4)
        result = add_chunk(vk, request, shared_size);
    if (result == VK_ERROR_OUT_OF_DEVICE_MEMORY)
        result = add_chunk(vk, request, size);
    if (result == VK_SUCCESS)
        take_from(vk, vk->chunks, alignment, memory);
    return result;
}

// An integrated GPU may call as little as 256 MiB its own, but all its heaps are the same memory.
static VkResult allocate_in_any_heap(trg_vk *vk, throng_vulkan_request request, trg_cpu_access access,
                                     trg_vk_memory *memory) {
    uint32_t allowed = request.requirements.memoryTypeBits;
    VkResult result;
    do {
        result = allocate_in_chunk(vk, &request, memory);
        allowed &= ~types_in_heap_of(vk, request.memory_type);
        request.memory_type = choose_type(vk, allowed, access);
    } while (result == VK_ERROR_OUT_OF_DEVICE_MEMORY && vk->physical.integrated &&
             request.memory_type != NO_TYPE);
    return result;
}

throng_result trg_vk_allocate(trg_vk *vk, VkMemoryRequirements requirements, trg_cpu_access access,
                              throng_memory_kind kind, bool image, trg_vk_memory *memory,
                              throng_error *error) {
    const throng_vulkan_request request = {
        .physical_device = vk->physical.device,
        .device = vk->device,
        .requirements = requirements,
        .memory_type = choose_type(vk, requirements.memoryTypeBits, access),
        .image = image,
        .kind = kind,
        .place = access == TRG_CPU_NONE ? THRONG_PLACE_DEVICE : THRONG_PLACE_SYSTEM};
    trg_vk_memory found = {.size = requirements.size};
    const VkResult result = vk->host.allocate ? vk->host.allocate(vk->host.user, &request, &found.at)
                                              : allocate_in_any_heap(vk, request, access, &found);
    if (result != VK_SUCCESS) {
        char doing[96];
        snprintf(doing, sizeof doing, "allocating %" PRIu64 " bytes of %s memory", found.size,
                 access == TRG_CPU_NONE ? "device" : "system");
        return trg_vk_failure(result, doing, error);
    }
    if (!found.at.memory || (access != TRG_CPU_NONE && !found.at.mapped)) {
        trg_vk_release(vk, &found);
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "the Vulkan `allocate` callback gave no %s",
                        found.at.memory ? "mapped address for system memory" : "memory");
    }
    *memory = found;
    return THRONG_OK;
}

void trg_vk_release(trg_vk *vk, const trg_vk_memory *memory) {
    trg_vk_chunk *chunk = memory->chunk;
    if (!chunk) {
        if (memory->at.memory)
            vk->host.release(vk->host.user, vk->device, &memory->at);
        return;
    }
    trg_ranges_give_back(&chunk->ranges, memory->at.offset, memory->size);
    vk->base.spare_bytes[chunk->place] += memory->size;
    if (chunk->ranges.taken_count > 0)
        return;
    trg_vk_chunk **link = &vk->chunks;
    while (*link != chunk)
        link = &(*link)->next;
    *link = chunk->next;
    vk->base.spare_bytes[chunk->place] -= chunk->size;
    free_chunk(vk, chunk);
}
