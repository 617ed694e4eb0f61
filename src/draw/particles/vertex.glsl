#define TRG_VERTEX
#include "draw/particles/common.glsl"

TRG_STORAGE(0) readonly buffer TrgParticles {
    trg_particle trg_particles[];
};

void main() {
    uint rank = trg_quad_index();
    trg_particle particle = trg_particles[min(rank, trg_sheet.counts.x - 1u)];
    vec2 side = uintBitsToFloat(particle.look.xy), corner = trg_quad_corner() - 0.5;
    vec2 turned = side * corner.x + vec2(-side.y, side.x) * corner.y;
    // With a branch on a constant here, Mesa's Vulkan compiles the stage again for each draw, and leaks it.
    vec3 facing = trg_canvas.right.xyz * turned.x - trg_canvas.up.xyz * turned.y;
    vec3 position = mix(vec3(turned, 0.0), facing, trg_canvas.origin.w);
    ThrongVertex vertex = ThrongVertex(position, unpackUnorm4x8(particle.look.z), corner + 0.5, particle.place.xyz);
    vec4 clip = trg_place(vertex);
    bool shown = rank < trg_sheet.counts.x && side != vec2(0.0);
    gl_Position = shown ? clip : vec4(2.0, 2.0, 2.0, 1.0);
    trg_v_color = vertex.color;
    trg_v_uv = vertex.uv;
    trg_v_frame = particle.look.w;
}
