// Pipelines.
#include "driver/vulkan/state.h"

typedef struct vertex_input {
    VkVertexInputBindingDescription streams[TRG_MAX_STREAMS];
    VkVertexInputAttributeDescription attributes[TRG_MAX_ATTRIBUTES];
    VkPipelineVertexInputStateCreateInfo info;
} vertex_input;

#define FORMATS(bits, kind)                                                                                  \
    {                                                                                                        \
        VK_FORMAT_R##bits##_##kind, VK_FORMAT_R##bits##G##bits##_##kind,                                     \
            VK_FORMAT_R##bits##G##bits##B##bits##_##kind,                                                    \
            VK_FORMAT_R##bits##G##bits##B##bits##A##bits##_##kind                                            \
    }

static VkFormat vertex_format(trg_attribute_format format) {
    static const VkFormat formats[][4] = {
        [THRONG_VALUE_FLOAT] = FORMATS(32, SFLOAT),  [THRONG_VALUE_HALF] = FORMATS(16, SFLOAT),
        [THRONG_VALUE_UNORM8] = FORMATS(8, UNORM),   [THRONG_VALUE_SNORM8] = FORMATS(8, SNORM),
        [THRONG_VALUE_UNORM16] = FORMATS(16, UNORM), [THRONG_VALUE_SNORM16] = FORMATS(16, SNORM),
        [THRONG_VALUE_UINT8] = FORMATS(8, UINT),     [THRONG_VALUE_INT8] = FORMATS(8, SINT),
        [THRONG_VALUE_UINT16] = FORMATS(16, UINT),   [THRONG_VALUE_INT16] = FORMATS(16, SINT),
        [THRONG_VALUE_UINT32] = FORMATS(32, UINT),   [THRONG_VALUE_INT32] = FORMATS(32, SINT),
    };
    return formats[trg_attribute_type(format)][trg_attribute_count(format) - 1];
}

static void describe_vertices(const trg_program *program, vertex_input *input) {
    input->info = (VkPipelineVertexInputStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .pVertexBindingDescriptions = input->streams,
        .pVertexAttributeDescriptions = input->attributes};
    for (uint32_t i = 0; i < TRG_MAX_STREAMS; i++) {
        const trg_stream_layout *stream = &program->streams[i];
        if (stream->stride > 0)
            input->streams[input->info.vertexBindingDescriptionCount++] = (VkVertexInputBindingDescription){
                i, stream->stride,
                stream->per_instance ? VK_VERTEX_INPUT_RATE_INSTANCE : VK_VERTEX_INPUT_RATE_VERTEX};
    }
    for (uint32_t i = 0; i < TRG_MAX_ATTRIBUTES; i++) {
        const trg_attribute *attribute = &program->attributes[i];
        if (attribute->format != TRG_ATTRIBUTE_NONE)
            input->attributes[input->info.vertexAttributeDescriptionCount++] =
                (VkVertexInputAttributeDescription){i, attribute->stream, vertex_format(attribute->format),
                                                    attribute->offset};
    }
}

static void describe_blending(const trg_vk *vk, const trg_pipeline_desc *desc,
                              VkPipelineColorBlendAttachmentState *colors) {
    const trg_target_format *format = &desc->format;
    const VkColorComponentFlags all = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                                      VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT;
    const bool adds = desc->state.blend_mode == THRONG_BLEND_ADD;
    const bool multiplies = desc->state.blend_mode == THRONG_BLEND_MULTIPLY;
    for (uint32_t i = 0; i < format->color_count; i++)
        colors[i] = (VkPipelineColorBlendAttachmentState){
            .blendEnable =
                desc->state.blend && (!format->hosted || trg_vk_blends(vk, (VkFormat)format->colors[i])),
            .srcColorBlendFactor = multiplies ? VK_BLEND_FACTOR_DST_COLOR : VK_BLEND_FACTOR_ONE,
            .dstColorBlendFactor = adds ? VK_BLEND_FACTOR_ONE : VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
            .srcAlphaBlendFactor = multiplies ? VK_BLEND_FACTOR_ZERO : VK_BLEND_FACTOR_ONE,
            .dstAlphaBlendFactor = multiplies ? VK_BLEND_FACTOR_ONE : VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
            .colorWriteMask = i < trg_colors_written(desc) ? all : 0};
    // Without blending the two are alike, which needs no independentBlend.
    if (format->has_data) {
        colors[1] = colors[0];
        colors[1].blendEnable = VK_FALSE;
    }
}

static VkResult create_graphics(trg_vk *vk, const trg_pipeline_desc *desc, VkRenderPass pass,
                                const VkPipelineShaderStageCreateInfo *stages, trg_vk_pipeline *pipeline) {
    const trg_draw_state *state = &desc->state;
    vertex_input input;
    describe_vertices(desc->program, &input);
    const VkPipelineInputAssemblyStateCreateInfo assembly = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .cullMode = state->cull_back ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE,
        .frontFace = state->clockwise ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE,
        .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo multisample = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = (VkSampleCountFlagBits)desc->format.samples};
    const VkCompareOp nearer =
        desc->format.reversed_depth ? VK_COMPARE_OP_GREATER_OR_EQUAL : VK_COMPARE_OP_LESS_OR_EQUAL;
    // Vulkan writes depth only while it tests it.
    const VkPipelineDepthStencilStateCreateInfo depth = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = state->depth_test || state->depth_write,
        .depthWriteEnable = state->depth_write,
        .depthCompareOp = state->depth_test ? nearer : VK_COMPARE_OP_ALWAYS};
    VkPipelineColorBlendAttachmentState colors[THRONG_MAX_COLOR_ATTACHMENTS];
    describe_blending(vk, desc, colors);
    const VkPipelineColorBlendStateCreateInfo blend = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = desc->format.color_count + desc->format.has_data,
        .pAttachments = colors};
    const VkDynamicState changing[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = 2,
        .pDynamicStates = changing};
    const VkGraphicsPipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                               .stageCount = 2,
                                               .pStages = stages,
                                               .pVertexInputState = &input.info,
                                               .pInputAssemblyState = &assembly,
                                               .pViewportState = &viewport,
                                               .pRasterizationState = &raster,
                                               .pMultisampleState = &multisample,
                                               .pDepthStencilState = &depth,
                                               .pColorBlendState = &blend,
                                               .pDynamicState = &dynamic,
                                               .layout = pipeline->layout,
                                               .renderPass = pass};
    return vk->fn.CreateGraphicsPipelines(vk->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline->handle);
}

static throng_result load_stage(trg_vk *vk, const throng_shader_stage *shader, VkShaderStageFlagBits which,
                                VkPipelineShaderStageCreateInfo *stage, throng_error *error) {
    const VkShaderModuleCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                           .codeSize = shader->spirv_bytes,
                                           .pCode = shader->spirv};
    *stage = (VkPipelineShaderStageCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = which, .pName = "main"};
    TRG_VK_CREATE(vk, ShaderModule, &info, stage->module, "loading a shader", error);
    return THRONG_OK;
}

// The caller destroys the modules of `stages`.
static throng_result fill_pipeline(trg_vk *vk, const trg_pipeline_desc *desc,
                                   VkPipelineShaderStageCreateInfo *stages, trg_vk_pipeline *pipeline,
                                   throng_error *error) {
    const trg_program *program = desc->program;
    if (desc->format.has_data && desc->state.blend && !vk->features.independentBlend)
        return TRG_FAIL(error, THRONG_ERROR_UNSUPPORTED,
                        "blending into a target with data needs a device created with independentBlend");
    TRG_TRY(trg_vk_create_set_layout(vk, pipeline, error));
    const VkPipelineLayoutCreateInfo layout = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                               .setLayoutCount = 1,
                                               .pSetLayouts = &pipeline->set_layout};
    TRG_VK_CREATE(vk, PipelineLayout, &layout, pipeline->layout, "creating a pipeline layout", error);
    if (program->compute) {
        TRG_TRY(load_stage(vk, program->compute, VK_SHADER_STAGE_COMPUTE_BIT, &stages[0], error));
        const VkComputePipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                                  .stage = stages[0],
                                                  .layout = pipeline->layout};
        TRG_VK_TRY(
            vk->fn.CreateComputePipelines(vk->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline->handle),
            "creating a compute pipeline", error);
        return THRONG_OK;
    }
    TRG_TRY(load_stage(vk, program->vertex, VK_SHADER_STAGE_VERTEX_BIT, &stages[0], error));
    TRG_TRY(load_stage(vk, program->fragment, VK_SHADER_STAGE_FRAGMENT_BIT, &stages[1], error));
    if (desc->format.hosted)
        TRG_TRY(trg_vk_create_host_pass(vk, &desc->format, NULL, NULL, &pipeline->host_pass, error));
    const trg_pass_kind kind = desc->format.has_data       ? TRG_PASS_DATA
                               : desc->state.stored_values ? TRG_PASS_STORED
                                                           : TRG_PASS_LINEAR;
    VkRenderPass pass =
        desc->format.hosted ? pipeline->host_pass : trg_vk_pass(vk, &desc->format, kind, false);
    TRG_VK_TRY(create_graphics(vk, desc, pass, stages, pipeline), "creating a graphics pipeline", error);
    return THRONG_OK;
}

throng_result trg_vk_create_pipeline(trg_driver *driver, const trg_pipeline_desc *desc,
                                     trg_driver_pipeline **pipeline, throng_error *error) {
    trg_vk *vk = (trg_vk *)driver;
    trg_vk_pipeline *made = trg_allocate_zeroed(vk->heap, 1, sizeof *made);
    if (!made)
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "out of memory for a pipeline's record");
    made->base.program = desc->program;
    VkPipelineShaderStageCreateInfo stages[2] = {0};
    const throng_result result = fill_pipeline(vk, desc, stages, made, error);
    for (size_t i = 0; i < TRG_COUNT(stages); i++)
        vk->fn.DestroyShaderModule(vk->device, stages[i].module, NULL);
    if (result == THRONG_OK)
        *pipeline = &made->base;
    else
        trg_vk_destroy_pipeline(driver, &made->base);
    return result;
}

void trg_vk_destroy_pipeline(trg_driver *driver, trg_driver_pipeline *pipeline) {
    trg_vk *vk = (trg_vk *)driver;
    trg_vk_pipeline *own = (trg_vk_pipeline *)pipeline;
    trg_vk_forget_lists(vk);
    vk->fn.DestroyPipeline(vk->device, own->handle, NULL);
    vk->fn.DestroyRenderPass(vk->device, own->host_pass, NULL);
    vk->fn.DestroyPipelineLayout(vk->device, own->layout, NULL);
    vk->fn.DestroyDescriptorSetLayout(vk->device, own->set_layout, NULL);
    trg_free(vk->heap, own);
}
