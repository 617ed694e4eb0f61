// Throng on a Vulkan program's device, in its command buffers and swapchain images: vulkan [OUT.png]
#include <cglm/cglm.h>
#include <cglm/clipspace/persp_rh_zo.h>
#include <string.h>
#include <throng/vulkan.h>

#include "crowd.h"
#include "renderer/screen.h"

static void import_images(throng_context *gpu, const app_screen *screen, throng_target *targets) {
    for (uint32_t i = 0; i < screen->image_count; i++)
        targets[i] = throng_vulkan_import_target(
            gpu, &(throng_vulkan_target){
                     .width = WIDTH,
                     .height = HEIGHT,
                     .colors = {{screen->images[i].view, SCREEN_FORMAT, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR}},
                     .depth = {screen->depth.view, screen->depth.format},
                     .sampled_depth = screen->depth.view});
}

static void draw_wall(const app_screen *screen, VkCommandBuffer commands, mat4 view, mat4 projection) {
    const throng_color sky = SKY_COLOR, color = WALL_COLOR;
    painted_quad wall = {.corners = WALL,
                         .color = {(float)color.r / 255, (float)color.g / 255, (float)color.b / 255, 1}};
    mat4 matrix;
    glm_mat4_mul(projection, view, matrix);
    memcpy(wall.matrix, matrix, sizeof matrix);
    paint(&screen->painter, commands, screen->framebuffers[screen->image],
          (float[]){(float)sky.r / 255, (float)sky.g / 255, (float)sky.b / 255, 1}, &wall);
}

int main(int argc, char **argv) {
    app_screen screen;
    const throng_vulkan_needs needs = throng_vulkan_required();
    screen_open(&screen, (VkExtent2D){WIDTH, HEIGHT}, needs.api_version, &needs.features);
    mat4 view, projection;
    glm_lookat((vec3)EYE, GLM_VEC3_ZERO, GLM_YUP, view);
    glm_perspective_rh_zo(glm_rad(FOV_DEGREES), (float)WIDTH / HEIGHT, 0.1F, 500, projection);
    projection[1][1] *= -1;

    const app_device *device = &screen.device;
    const throng_vulkan_host host = {screen.instance, device->physical, device->handle, device->family,
                                     needs.features};
    throng_error error = {0};
    throng_context *gpu = throng_vulkan_attach(&host, NULL, &error);
    throng_scene *crowd = make_crowd(gpu);
    throng_target targets[SCREEN_MAX_IMAGES];
    import_images(gpu, &screen, targets);

    for (uint64_t frame = 1; crowd && screen_is_open(&screen); frame++) {
        VkCommandBuffer commands = screen_begin(&screen); // waits for the frame SCREEN_FRAMES back
        if (frame > SCREEN_FRAMES)
            throng_vulkan_finished(gpu, frame - SCREEN_FRAMES);
        draw_wall(&screen, commands, view, projection);

        const throng_camera camera = throng_camera_from(&(throng_matrices){view, projection, .y_down = true});
        throng_target_use(gpu, targets[screen.image], NULL);
        throng_scene_draw(crowd, &camera);
        throng_vulkan_frame_end(gpu, commands, frame);

        static uint8_t pixels[4 * WIDTH * HEIGHT];
        const bool saves = argc > 1 && frame == SAVED_FRAME;
        screen_end(&screen, saves ? pixels : NULL);
        if (saves) {
            save_picture(argv[1], pixels, false, &error);
            break;
        }
    }
    vkDeviceWaitIdle(device->handle);
    const int status = leave(gpu, &error);
    screen_close(&screen);
    return status;
}
