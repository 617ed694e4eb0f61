#include <cstdio>
#include <throng/batch.h>
#include <throng/shading.h>

THRONG_DECLARE_SHADER(plain);
THRONG_DECLARE_SHADING(white);

int main() {
    throng_context *gpu = throng_context_create(nullptr, nullptr);
    throng_batch_desc desc = {};
    desc.shader = &plain;
    const throng_shading_desc shading = {&white, 0};
    const bool made = throng_batch_create(gpu, &desc).id && throng_shading_create(gpu, &shading).id;
    std::puts(made ? plain.name : throng_last_error(gpu)->message);
    throng_context_destroy(gpu);
}
