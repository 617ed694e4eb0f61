#include <cstdio>
#include <throng/batch.h>

THRONG_DECLARE_SHADER(plain);

int main() {
    throng_context *gpu = throng_context_create(nullptr, nullptr);
    throng_batch_desc desc = {};
    desc.shader = &plain;
    std::puts(throng_batch_create(gpu, &desc).id ? plain.name : throng_last_error(gpu)->message);
    throng_context_destroy(gpu);
}
