// The Vulkan host's compute shader, which places no barrier of its own.
#include "vulkan_host.h"

static const uint32_t CODE[] = {
#include "sample.comp.inc"
};

static struct sampling {
    VkSampler sampler;
    VkDescriptorSetLayout set_layout;
    VkDescriptorPool pool;
    VkPipelineLayout layout;
    VkPipeline pipeline;
} made;

static VkDescriptorSet create(VkDevice device) {
    MUST(vkCreateSampler(device, &(VkSamplerCreateInfo){VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO}, NULL,
                         &made.sampler));
    const VkDescriptorPoolSize sizes[] = {{VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1},
                                          {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1}};
    const VkDescriptorSetLayoutBinding bindings[] = {{0, sizes[0].type, 1, VK_SHADER_STAGE_COMPUTE_BIT},
                                                     {1, sizes[1].type, 1, VK_SHADER_STAGE_COMPUTE_BIT}};
    const VkDescriptorSetLayoutCreateInfo set_layout = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                        NULL, 0, 2, bindings};
    MUST(vkCreateDescriptorSetLayout(device, &set_layout, NULL, &made.set_layout));
    const VkPipelineLayoutCreateInfo layout = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, NULL, 0, 1,
                                               &made.set_layout};
    MUST(vkCreatePipelineLayout(device, &layout, NULL, &made.layout));
    VkComputePipelineCreateInfo pipeline = {VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                            .layout = made.layout,
                                            .stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                                      .stage = VK_SHADER_STAGE_COMPUTE_BIT, .pName = "main"}};
    const VkShaderModuleCreateInfo module = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, NULL, 0,
                                             sizeof CODE, CODE};
    MUST(vkCreateShaderModule(device, &module, NULL, &pipeline.stage.module));
    MUST(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &pipeline, NULL, &made.pipeline));
    vkDestroyShaderModule(device, pipeline.stage.module, NULL);
    const VkDescriptorPoolCreateInfo pool = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, NULL, 0, 1, 2, sizes};
    MUST(vkCreateDescriptorPool(device, &pool, NULL, &made.pool));
    const VkDescriptorSetAllocateInfo wanted = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL,
                                                made.pool, 1, &made.set_layout};
    VkDescriptorSet set;
    MUST(vkAllocateDescriptorSets(device, &wanted, &set));
    return set;
}

throng_buffer vulkan_sample(throng_texture texture) {
    const size_t size = 4 * sizeof(float);
    VkDescriptorSet set = create(vulkan.device.handle);
    vulkan.reds = buffer_create(&vulkan.device, size, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    const VkDescriptorImageInfo image = {made.sampler, throng_vulkan_texture_view(vulkan.context, texture),
                                         VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    const VkDescriptorBufferInfo buffer = {vulkan.reds.handle, 0, size};
    const VkWriteDescriptorSet writes[] = {{VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, NULL, set, 0, 0, 1,
                                            VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, &image},
                                           {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, NULL, set, 1, 0, 1,
                                            VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, NULL, &buffer}};
    vkUpdateDescriptorSets(vulkan.device.handle, 2, writes, 0, NULL);
    vkCmdBindPipeline(vulkan.commands, VK_PIPELINE_BIND_POINT_COMPUTE, made.pipeline);
    vkCmdBindDescriptorSets(vulkan.commands, VK_PIPELINE_BIND_POINT_COMPUTE, made.layout, 0, 1, &set, 0,
                            NULL);
    vkCmdDispatch(vulkan.commands, 1, 1, 1);
    return throng_vulkan_import_buffer(vulkan.context, vulkan.reds.handle, size,
                                       VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
}

void vulkan_free_sampler(void) {
    VkDevice device = vulkan.device.handle;
    vkDestroyPipeline(device, made.pipeline, NULL);
    vkDestroyPipelineLayout(device, made.layout, NULL);
    vkDestroyDescriptorPool(device, made.pool, NULL);
    vkDestroyDescriptorSetLayout(device, made.set_layout, NULL);
    vkDestroySampler(device, made.sampler, NULL);
    buffer_destroy(&vulkan.device, &vulkan.reds);
    made = (struct sampling){0};
}
