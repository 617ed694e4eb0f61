// Calls each of the three libraries from C++.
#include <cstdio>
#include <throng/throng.h>

int main() {
    throng_window_close(nullptr);
    throng_gltf_info info;
    std::puts(throng_result_name(throng_gltf_inspect("absent.glb", &info, nullptr)));
}
