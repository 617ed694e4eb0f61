// What both functions share. grass.c has the same two structs.
THRONG_UNIFORMS {
    vec2 wind;
    float seconds;
} weather;

struct Blade {
    float phase;
    uint tint;
};
THRONG_ATTRIBUTES(Blade)
