// Needs the core library alone.
#include <stdio.h>
#include <throng/scene.h>

int main(void) {
    throng_context *gpu = throng_context_create(NULL, NULL);
    if (!gpu)
        return 1;
    throng_scene *scene = throng_scene_create(gpu, NULL);
    puts(throng_result_name(throng_scene_remove(scene, (throng_instance){0})));
    throng_context_destroy(gpu);
    return 0;
}
