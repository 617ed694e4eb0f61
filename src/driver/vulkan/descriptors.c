// Descriptor sets, written afresh for each BIND from pools that a slot keeps, and samplers.
#include "driver/vulkan/state.h"

enum {
    SETS_PER_POOL = 128
};

// In the order of trg_bind_command.bindings, at the numbers that driver/bindings.glsl gives them.
static uint32_t list_bindings(const trg_program *program, VkDescriptorSetLayoutBinding *bindings) {
    const VkShaderStageFlags stages = program->compute
                                          ? VK_SHADER_STAGE_COMPUTE_BIT
                                          : VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;
    const struct {
        VkDescriptorType type;
        uint32_t first, count;
    } kinds[] = {
        {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 0, program->constant_count},
        {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, TRG_MAX_CONSTANTS, program->storage_count},
        {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, TRG_MAX_CONSTANTS + TRG_MAX_STORAGE,
         program->texture_count},
    };
    uint32_t count = 0;
    for (size_t kind = 0; kind < TRG_COUNT(kinds); kind++)
        for (uint32_t i = 0; i < kinds[kind].count; i++)
            bindings[count++] =
                (VkDescriptorSetLayoutBinding){kinds[kind].first + i, kinds[kind].type, 1, stages, NULL};
    return count;
}

throng_result trg_vk_create_set_layout(trg_vk *vk, trg_vk_pipeline *pipeline, throng_error *error) {
    VkDescriptorSetLayoutBinding bindings[TRG_VK_MAX_BINDINGS];
    const VkDescriptorSetLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = list_bindings(pipeline->base.program, bindings),
        .pBindings = bindings};
    TRG_VK_CREATE(vk, DescriptorSetLayout, &info, pipeline->set_layout, "creating a descriptor set layout",
                  error);
    return THRONG_OK;
}

static throng_result find_sampler(trg_vk *vk, const trg_driver_binding *binding, VkSampler *sampler,
                                  throng_error *error) {
    static const VkSamplerAddressMode wraps[] = {
        [THRONG_WRAP_REPEAT] = VK_SAMPLER_ADDRESS_MODE_REPEAT,
        [THRONG_WRAP_CLAMP] = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        [THRONG_WRAP_MIRROR] = VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT,
    };
    const bool compares = binding->texture.compared;
    const uint32_t index = compares ? TRG_SAMPLER_COUNT : trg_sampler_index(binding->texture.sampler);
    if (!vk->samplers[index]) {
        const throng_sampler wanted = compares ? TRG_COMPARING_SAMPLER : binding->texture.sampler;
        // A level limit of 0 would always magnify; a quarter stays on the first level and still minifies.
        const VkSamplerCreateInfo info = {
            .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
            .magFilter = wanted.magnify == THRONG_FILTER_LINEAR ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
            .minFilter = wanted.minify == THRONG_FILTER_LINEAR ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
            .mipmapMode = wanted.no_mipmaps ? VK_SAMPLER_MIPMAP_MODE_NEAREST : VK_SAMPLER_MIPMAP_MODE_LINEAR,
            .addressModeU = wraps[wanted.wrap_u],
            .addressModeV = wraps[wanted.wrap_v],
            .anisotropyEnable = trg_sampler_is_smooth(wanted) && vk->anisotropy > 1,
            .maxAnisotropy = vk->anisotropy,
            .compareEnable = compares,
            .compareOp = VK_COMPARE_OP_GREATER_OR_EQUAL,
            .maxLod = wanted.no_mipmaps ? 0.25F : VK_LOD_CLAMP_NONE};
        TRG_VK_CREATE(vk, Sampler, &info, vk->samplers[index], "creating a sampler", error);
    }
    *sampler = vk->samplers[index];
    return THRONG_OK;
}

static throng_result add_pool(trg_vk *vk, trg_vk_slot *slot, throng_error *error) {
    if (!trg_reserve(vk->heap, &slot->set_pools, (size_t)slot->set_pool_count + 1, sizeof(VkDescriptorPool)))
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "out of memory for descriptor pools");
    const VkDescriptorPoolSize sizes[] = {
        {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, SETS_PER_POOL * TRG_MAX_CONSTANTS},
        {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, SETS_PER_POOL * TRG_MAX_STORAGE},
        {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, SETS_PER_POOL * TRG_MAX_TEXTURES},
    };
    const VkDescriptorPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                             .maxSets = SETS_PER_POOL,
                                             .poolSizeCount = TRG_COUNT(sizes),
                                             .pPoolSizes = sizes};
    TRG_VK_CREATE(vk, DescriptorPool, &info, slot->set_pools[slot->set_pool_count],
                  "creating a descriptor pool", error);
    slot->set_pool_count++;
    return THRONG_OK;
}

static throng_result take_set(trg_vk *vk, trg_vk_slot *slot, const trg_vk_pipeline *pipeline,
                              VkDescriptorSet *set, throng_error *error) {
    const uint32_t pool = slot->sets_used / SETS_PER_POOL;
    if (pool == slot->set_pool_count)
        TRG_TRY(add_pool(vk, slot, error));
    const VkDescriptorSetAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                              .descriptorPool = slot->set_pools[pool],
                                              .descriptorSetCount = 1,
                                              .pSetLayouts = &pipeline->set_layout};
    TRG_VK_TRY(vk->fn.AllocateDescriptorSets(vk->device, &info, set), "allocating a descriptor set", error);
    slot->sets_used++;
    return THRONG_OK;
}

void trg_vk_reset_sets(trg_vk *vk, trg_vk_slot *slot) {
    for (size_t i = 0; i < trg_divide_up(slot->sets_used, SETS_PER_POOL); i++)
        vk->fn.ResetDescriptorPool(vk->device, slot->set_pools[i], 0);
    slot->sets_used = 0;
}

static throng_result write_set(trg_vk *vk, trg_vk_slot *slot, const trg_bind_command *bind,
                               VkDescriptorSet *set, throng_error *error) {
    const trg_vk_pipeline *pipeline = (const trg_vk_pipeline *)bind->pipeline;
    const trg_program *program = pipeline->base.program;
    TRG_TRY(take_set(vk, slot, pipeline, set, error));

    VkDescriptorSetLayoutBinding layout[TRG_VK_MAX_BINDINGS];
    VkWriteDescriptorSet writes[TRG_VK_MAX_BINDINGS];
    VkDescriptorBufferInfo buffers[TRG_VK_MAX_BINDINGS];
    VkDescriptorImageInfo images[TRG_VK_MAX_BINDINGS];
    const uint32_t count = list_bindings(program, layout);
    for (uint32_t i = 0; i < count; i++) {
        const trg_driver_binding *binding = &bind->bindings[i];
        writes[i] = (VkWriteDescriptorSet){.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                           .dstSet = *set,
                                           .dstBinding = layout[i].binding,
                                           .descriptorCount = 1,
                                           .descriptorType = layout[i].descriptorType};
        if (layout[i].descriptorType == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER) {
            const trg_vk_image *image = (const trg_vk_image *)binding->texture.image;
            const trg_vk_plane *plane = image->depth.view ? &image->depth : &image->color;
            images[i].imageView =
                binding->texture.stored && plane->stored_view ? plane->stored_view : plane->view;
            images[i].imageLayout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
            TRG_TRY(find_sampler(vk, binding, &images[i].sampler, error));
            writes[i].pImageInfo = &images[i];
        } else {
            buffers[i] = (VkDescriptorBufferInfo){trg_vk_handle_of(binding->span), binding->span.offset,
                                                  binding->span.size};
            writes[i].pBufferInfo = &buffers[i];
        }
    }
    vk->fn.UpdateDescriptorSets(vk->device, count, writes, 0, NULL);
    return THRONG_OK;
}

throng_result trg_vk_write_sets(trg_vk *vk, trg_vk_slot *slot, const trg_submission *submission,
                                throng_error *error) {
    size_t count = 0;
    for (size_t at = 0; at < submission->command_bytes;) {
        const void *command = submission->commands + at;
        const trg_command *header = command;
        at += header->size;
        if (header->type != TRG_COMMAND_BIND)
            continue;
        if (!trg_reserve(vk->heap, &slot->sets, count + 1, sizeof(VkDescriptorSet)))
            return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "out of memory for descriptor sets");
        TRG_TRY(write_set(vk, slot, command, &slot->sets[count++], error));
    }
    return THRONG_OK;
}

void trg_vk_bind(trg_vk *vk, trg_vk_slot *slot, const trg_bind_command *bind, VkDescriptorSet set) {
    const trg_vk_pipeline *pipeline = (const trg_vk_pipeline *)bind->pipeline;
    const VkPipelineBindPoint point =
        pipeline->base.program->compute ? VK_PIPELINE_BIND_POINT_COMPUTE : VK_PIPELINE_BIND_POINT_GRAPHICS;
    if (slot->bound != pipeline)
        vk->fn.CmdBindPipeline(slot->commands, point, pipeline->handle);
    slot->bound = pipeline;
    vk->fn.CmdBindDescriptorSets(slot->commands, point, pipeline->layout, 0, 1, &set, 0, NULL);
}
