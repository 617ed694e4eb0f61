// The renderer's one render pass and pipeline, which draw a quad of one colour.
#ifndef RENDERER_PAINTER_H
#define RENDERER_PAINTER_H

#include "device.h"

typedef struct app_painter {
    // Set these, then call painter_start.
    VkExtent2D size;
    VkFormat color_format, depth_format; // the second may be VK_FORMAT_UNDEFINED
    VkImageLayout color_layout;          // between passes
    uint32_t samples;
    bool reversed_depth;
    bool y_up; // with a viewport of negative height

    VkRenderPass pass;
    VkPipelineLayout layout;
    VkPipeline pipeline;
} app_painter;

void painter_start(app_painter *painter, const app_device *device);
void painter_stop(const app_painter *painter, const app_device *device);
VkFramebuffer painter_framebuffer(const app_painter *painter, const app_device *device,
                                  const app_image *color, const app_image *depth);

typedef struct painted_quad {
    float matrix[16];
    float corners[4]; // x, y, x, y
    float color[4];
    float z;
} painted_quad;

// One render pass. Both `clear_color`, which empties depth too, and `quad` are optional.
void paint(const app_painter *painter, VkCommandBuffer commands, VkFramebuffer framebuffer,
           const float *clear_color, const painted_quad *quad);

#endif
