THRONG_UNIFORMS {
    vec2 shift;
    float blue;
} uniforms;

struct Mark {
    float lift;
    uint color;
};
THRONG_ATTRIBUTES(Mark)
THRONG_VARYING(0) flat float red;
