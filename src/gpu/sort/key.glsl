#ifndef TRG_GPU_SORT_KEY_GLSL
#define TRG_GPU_SORT_KEY_GLSL

// Sorts after every key that trg_back_to_front gives.
#define TRG_LAST_KEY 0xffffffffu

// A key that puts greater depths first. Every float keeps its full precision, negative ones too.
uint trg_back_to_front(float depth) {
    uint bits = floatBitsToUint(depth), size = bits & 0x7fffffffu;
    return bits == size ? 0x7fffffffu - size : 0x7fffffffu + size;
}

#endif
