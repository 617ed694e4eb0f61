#include "painter.h"

#include <string.h>

static const uint32_t VERTEX_CODE[] = {
#include "quad.vert.inc"
};
static const uint32_t FRAGMENT_CODE[] = {
#include "quad.frag.inc"
};

static void create_pass(app_painter *painter, const app_device *device) {
    const VkSampleCountFlagBits samples = (VkSampleCountFlagBits)painter->samples;
    const VkAttachmentReference color = {0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    const VkAttachmentReference depth = {1, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
    // Zeros load and store.
    const VkAttachmentDescription attachments[] = {
        {0, painter->color_format, samples, .initialLayout = painter->color_layout,
         .finalLayout = painter->color_layout},
        {0, painter->depth_format, samples, .initialLayout = depth.layout, .finalLayout = depth.layout}};
    const VkSubpassDescription subpass = {.colorAttachmentCount = 1,
                                          .pColorAttachments = &color,
                                          .pDepthStencilAttachment = painter->depth_format ? &depth : NULL};
    const VkPipelineStageFlags all = VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT;
    const VkAccessFlags writes = VK_ACCESS_MEMORY_WRITE_BIT, uses = writes | VK_ACCESS_MEMORY_READ_BIT;
    const VkSubpassDependency order[] = {{VK_SUBPASS_EXTERNAL, 0, all, all, writes, uses},
                                         {0, VK_SUBPASS_EXTERNAL, all, all, writes, uses}};
    const VkRenderPassCreateInfo info = {VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                         NULL,
                                         0,
                                         painter->depth_format ? 2 : 1,
                                         attachments,
                                         1,
                                         &subpass,
                                         2,
                                         order};
    MUST(vkCreateRenderPass(device->handle, &info, NULL, &painter->pass));
}

static VkPipelineShaderStageCreateInfo load(const app_device *device, VkShaderStageFlagBits which,
                                            const uint32_t *code, size_t size) {
    VkPipelineShaderStageCreateInfo stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                             .stage = which, .pName = "main"};
    const VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, NULL, 0, size, code};
    MUST(vkCreateShaderModule(device->handle, &info, NULL, &stage.module));
    return stage;
}

void painter_start(app_painter *painter, const app_device *device) {
    create_pass(painter, device);
    const VkPipelineLayoutCreateInfo layout = {
        VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .pushConstantRangeCount = 1,
        .pPushConstantRanges = &(VkPushConstantRange){VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(painted_quad)}};
    MUST(vkCreatePipelineLayout(device->handle, &layout, NULL, &painter->layout));
    const VkPipelineShaderStageCreateInfo stages[] = {
        load(device, VK_SHADER_STAGE_VERTEX_BIT, VERTEX_CODE, sizeof VERTEX_CODE),
        load(device, VK_SHADER_STAGE_FRAGMENT_BIT, FRAGMENT_CODE, sizeof FRAGMENT_CODE)};
    const float height = (float)painter->size.height;
    const VkViewport viewport = {
        0, painter->y_up ? height : 0, (float)painter->size.width, painter->y_up ? -height : height, 0, 1};
    const VkGraphicsPipelineCreateInfo info = {
        VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .stageCount = 2,
        .pStages = stages,
        .pVertexInputState = &(
            VkPipelineVertexInputStateCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO},
        .pInputAssemblyState =
            &(VkPipelineInputAssemblyStateCreateInfo){
                VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
                .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP},
        .pViewportState =
            &(VkPipelineViewportStateCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, NULL,
                                                 0, 1, &viewport, 1, &(VkRect2D){.extent = painter->size}},
        .pRasterizationState =
            &(VkPipelineRasterizationStateCreateInfo){
                VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1},
        .pMultisampleState =
            &(VkPipelineMultisampleStateCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                    .rasterizationSamples =
                                                        (VkSampleCountFlagBits)painter->samples},
        .pDepthStencilState =
            &(VkPipelineDepthStencilStateCreateInfo){
                VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO, .depthTestEnable = VK_TRUE,
                .depthWriteEnable = VK_TRUE,
                .depthCompareOp = painter->reversed_depth ? VK_COMPARE_OP_GREATER : VK_COMPARE_OP_LESS},
        .pColorBlendState =
            &(VkPipelineColorBlendStateCreateInfo){
                VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO, .attachmentCount = 1,
                .pAttachments = &(VkPipelineColorBlendAttachmentState){.colorWriteMask = 0xF}},
        .layout = painter->layout,
        .renderPass = painter->pass};
    MUST(vkCreateGraphicsPipelines(device->handle, VK_NULL_HANDLE, 1, &info, NULL, &painter->pipeline));
    for (int i = 0; i < 2; i++)
        vkDestroyShaderModule(device->handle, stages[i].module, NULL);
}

void painter_stop(const app_painter *painter, const app_device *device) {
    vkDestroyPipeline(device->handle, painter->pipeline, NULL);
    vkDestroyPipelineLayout(device->handle, painter->layout, NULL);
    vkDestroyRenderPass(device->handle, painter->pass, NULL);
}

VkFramebuffer painter_framebuffer(const app_painter *painter, const app_device *device,
                                  const app_image *color, const app_image *depth) {
    const VkFramebufferCreateInfo info = {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                          NULL,
                                          0,
                                          painter->pass,
                                          painter->depth_format ? 2 : 1,
                                          (VkImageView[]){color->view, depth->view},
                                          painter->size.width,
                                          painter->size.height,
                                          1};
    VkFramebuffer framebuffer;
    MUST(vkCreateFramebuffer(device->handle, &info, NULL, &framebuffer));
    return framebuffer;
}

void paint(const app_painter *painter, VkCommandBuffer commands, VkFramebuffer framebuffer,
           const float *clear_color, const painted_quad *quad) {
    const VkRect2D area = {.extent = painter->size};
    const VkRenderPassBeginInfo begin = {VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, NULL, painter->pass,
                                         framebuffer, area};
    vkCmdBeginRenderPass(commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
    if (clear_color) {
        VkClearAttachment clears[] = {
            {VK_IMAGE_ASPECT_COLOR_BIT},
            {VK_IMAGE_ASPECT_DEPTH_BIT, .clearValue.depthStencil.depth = painter->reversed_depth ? 0 : 1}};
        memcpy(&clears[0].clearValue.color, clear_color, sizeof clears[0].clearValue.color);
        vkCmdClearAttachments(commands, painter->depth_format ? 2 : 1, clears, 1, &(VkClearRect){area, 0, 1});
    }
    if (quad) {
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, painter->pipeline);
        vkCmdPushConstants(commands, painter->layout, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof *quad, quad);
        vkCmdDraw(commands, 4, 1, 0, 0);
    }
    vkCmdEndRenderPass(commands);
}
