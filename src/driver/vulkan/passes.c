// The render passes of our own targets.
#include "driver/vulkan/state.h"

typedef struct pass_shape {
    VkFormat color; // VK_FORMAT_UNDEFINED for a depth map
    VkSampleCountFlagBits samples;
    bool data;
} pass_shape;

enum {
    MULTISAMPLED = TRG_PASS_KINDS, // plus the kind
    DEPTH_MAP = TRG_VK_PASS_SHAPES - 1,
};

static const pass_shape SHAPES[TRG_VK_PASS_SHAPES] = {
    [TRG_PASS_LINEAR] = {TRG_VK_COLOR_FORMAT, VK_SAMPLE_COUNT_1_BIT},
    [TRG_PASS_STORED] = {VK_FORMAT_R8G8B8A8_UNORM, VK_SAMPLE_COUNT_1_BIT},
    [TRG_PASS_DATA] = {TRG_VK_COLOR_FORMAT, VK_SAMPLE_COUNT_1_BIT, true},
    [MULTISAMPLED + TRG_PASS_LINEAR] = {TRG_VK_COLOR_FORMAT, VK_SAMPLE_COUNT_4_BIT},
    [MULTISAMPLED + TRG_PASS_STORED] = {VK_FORMAT_R8G8B8A8_UNORM, VK_SAMPLE_COUNT_4_BIT},
    [DEPTH_MAP] = {VK_FORMAT_UNDEFINED, VK_SAMPLE_COUNT_1_BIT},
};

VkRenderPass trg_vk_pass(const trg_vk *vk, const trg_target_format *format, trg_pass_kind kind, bool clears) {
    if (format->color_count == 0)
        return vk->passes[DEPTH_MAP][clears];
    return vk->passes[format->samples > 1 ? MULTISAMPLED + kind : kind][clears];
}

static VkAttachmentReference add_attachment(VkAttachmentDescription *attachments, uint32_t *count,
                                            VkFormat format, VkSampleCountFlagBits samples, bool clears) {
    const VkImageLayout layout = format == TRG_VK_DEPTH_FORMAT
                                     ? VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL
                                     : VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    attachments[*count] =
        (VkAttachmentDescription){.format = format,
                                  .samples = samples,
                                  .loadOp = clears ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD,
                                  .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                  .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                  .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
                                  .initialLayout = clears ? VK_IMAGE_LAYOUT_UNDEFINED : layout,
                                  .finalLayout = layout};
    return (VkAttachmentReference){(*count)++, layout};
}

static throng_result create_pass(trg_vk *vk, pass_shape shape, bool clears, VkRenderPass *pass,
                                 throng_error *error) {
    VkAttachmentDescription attachments[3];
    VkAttachmentReference colors[2];
    uint32_t count = 0;
    if (shape.color)
        colors[0] = add_attachment(attachments, &count, shape.color, shape.samples, clears);
    const VkAttachmentReference depth =
        add_attachment(attachments, &count, TRG_VK_DEPTH_FORMAT, shape.samples, clears);
    if (shape.data)
        colors[1] = add_attachment(attachments, &count, TRG_VK_DATA_FORMAT, shape.samples, clears);
    const VkSubpassDescription subpass = {.pipelineBindPoint = VK_PIPELINE_BIND_POINT_GRAPHICS,
                                          .colorAttachmentCount = count - 1,
                                          .pColorAttachments = colors,
                                          .pDepthStencilAttachment = &depth};
    const VkPipelineStageFlags stages = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT |
                                        VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT |
                                        VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT;
    const VkAccessFlags writes =
        VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT;
    // A depth map is cleared straight after it was sampled.
    const VkSubpassDependency after_earlier_passes = {
        .srcSubpass = VK_SUBPASS_EXTERNAL,
        .srcStageMask = stages | (shape.color ? 0U : TRG_VK_SAMPLING_STAGES),
        .dstStageMask = stages,
        .srcAccessMask = writes,
        .dstAccessMask =
            writes | VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT};
    const VkRenderPassCreateInfo info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                         .attachmentCount = count,
                                         .pAttachments = attachments,
                                         .subpassCount = 1,
                                         .pSubpasses = &subpass,
                                         .dependencyCount = 1,
                                         .pDependencies = &after_earlier_passes};
    TRG_VK_CREATE(vk, RenderPass, &info, *pass, "creating a render pass", error);
    return THRONG_OK;
}

throng_result trg_vk_create_passes(trg_vk *vk, throng_error *error) {
    for (int i = 0; i < 2 * TRG_VK_PASS_SHAPES; i++)
        TRG_TRY(create_pass(vk, SHAPES[i / 2], i % 2, &vk->passes[i / 2][i % 2], error));
    return THRONG_OK;
}
