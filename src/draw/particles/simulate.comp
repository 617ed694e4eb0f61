#version 450
#extension GL_GOOGLE_include_directive : require
// Works out each particle of a page from its birth and its age alone, so no error gathers from step to step.
#include "draw/particles/particles_shared.h"
#include "driver/bindings.glsl"

layout(local_size_x = TRG_PARTICLE_THREADS) in;

TRG_CONSTANTS(0) Rules {
    trg_particle_rules rules;
};
TRG_CONSTANTS(1) Counts {
    uint particle_count, brood_count;
};
TRG_STORAGE(0) readonly buffer Broods {
    trg_page_brood broods[];
};
TRG_STORAGE(1) writeonly buffer Particles {
    trg_particle particles[];
};

const float PI = 3.14159265;

// Each property has its own random number, so that changing one rule leaves the rest as they were.
const uint LIFETIME = 0u, SPEED = 1u, SIZE = 2u, ROTATION = 3u, SPIN = 4u, PLACE = 5u, HEADING = 8u;

uint identity;

// MurmurHash3's finaliser.
uint scramble(uint bits) {
    bits = (bits ^ bits >> 16) * 0x85EBCA6Bu;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35u;
    return bits ^ bits >> 16;
}

float chance(uint property) {
    return float(scramble(identity + (property + 1u) * 0x9E3779B9u) >> 8) / 16777216.0;
}

float pick(vec2 between, uint property) {
    precise float value = between.x + (between.y - between.x) * chance(property);
    return value;
}

// Sines are accurate only from -pi to pi.
vec2 on_circle(float angle) {
    angle -= 2.0 * PI * floor(angle / (2.0 * PI) + 0.5);
    return vec2(cos(angle), sin(angle));
}

// A unit vector within `spread` of `axis`, evenly.
vec3 stray(vec3 axis, float spread, uint property) {
    if (rules.kind.z == 0u) {
        vec2 turn = on_circle(spread * (2.0 * chance(property) - 1.0));
        return vec3(axis.x * turn.x - axis.y * turn.y, axis.x * turn.y + axis.y * turn.x, axis.z);
    }
    float half_sine = sin(0.5 * spread), drop = 2.0 * half_sine * half_sine * chance(property);
    vec2 around = on_circle(2.0 * PI * chance(property + 1u)) * sqrt(max(drop * (2.0 - drop), 0.0));
    vec3 side = normalize(cross(axis, abs(axis.x) < 0.75 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 1.0, 0.0)));
    return axis * (1.0 - drop) + side * around.x + cross(axis, side) * around.y;
}

vec3 place_in_shape(vec3 outward) {
    vec3 even = 2.0 * vec3(chance(PLACE), chance(PLACE + 1u), chance(PLACE + 2u)) - 1.0;
    if (rules.kind.y == TRG_EMIT_LINE)
        return rules.extent.xyz * even.x;
    if (rules.kind.y == TRG_EMIT_BOX)
        return rules.extent.xyz * even;
    if (rules.kind.y == TRG_EMIT_BALL)
        return outward * rules.extent.w * pow(1.0 - chance(PLACE + 2u), rules.kind.z == 0u ? 0.5 : 1.0 / 3.0);
    return rules.kind.y == TRG_EMIT_SPHERE ? outward * rules.extent.w : vec3(0.0);
}

// Solves dv/dt = gravity - drag * v. Under little drag the exact form cancels, and its series serves.
vec3 travel(vec3 velocity, float age) {
    float x = rules.gravity.w * age, coast, fall;
    if (x < 0.25) {
        fall = 0.5 - x * (1.0 / 6.0 - x * (1.0 / 24.0 - x * (1.0 / 120.0 - x / 720.0)));
        coast = 1.0 - x * fall;
    } else {
        coast = (1.0 - exp(-min(x, 80.0))) / x;
        fall = (1.0 - coast) / x;
    }
    return age * (velocity * coast + rules.gravity.xyz * (age * fall));
}

float progress(float from, float to, float life) {
    return life >= to ? 1.0 : life <= from ? 0.0 : (life - from) / (to - from);
}

float scale_at(float life) {
    float scale = rules.curves[0].y;
    for (uint i = 1u; i < rules.keys.x; i++)
        scale = mix(scale, rules.curves[i].y, progress(rules.curves[i - 1u].x, rules.curves[i].x, life));
    return scale;
}

vec4 color_at(float life) {
    vec4 color = rules.colors[0];
    for (uint i = 1u; i < rules.keys.y; i++)
        color = mix(color, rules.colors[i], progress(rules.curves[i - 1u].z, rules.curves[i].z, life));
    return color;
}

uint frame_at(float age, float life) {
    uint frames = rules.kind.w;
    return rules.size.w > 0.0 ? uint(min(age * rules.size.w, 4e9)) % frames
                              : min(uint(life * float(frames)), frames - 1u);
}

uint find_brood(uint slot) {
    uint low = 0u, high = brood_count;
    while (high - low > 1u) {
        uint middle = (low + high) / 2u;
        if (broods[middle].ids.x <= slot)
            low = middle;
        else
            high = middle;
    }
    return low;
}

void main() {
    uint slot = trg_group_index() * TRG_PARTICLE_THREADS + gl_LocalInvocationIndex;
    if (slot >= particle_count)
        return;
    trg_page_brood brood = broods[find_brood(slot)];
    uint rank = slot - brood.ids.x;
    identity = scramble(scramble(brood.ids.y + rank) ^ scramble(scramble(rules.kind.x) + brood.ids.z));

    // Without fused operations, every device agrees on who is alive.
    precise vec4 birth = brood.start + brood.step * float(rank);
    float age = max(birth.w, 0.0), lifetime = pick(rules.lifetime_speed.xy, LIFETIME);
    if (age >= lifetime) {
        particles[slot] = trg_particle(vec4(birth.xyz, 1.0), uvec4(0u));
        return;
    }
    float life = age / lifetime;

    bool is_round = rules.kind.y >= TRG_EMIT_BALL;
    vec3 outward = stray(vec3(1.0, 0.0, 0.0), PI, is_round ? PLACE : HEADING);
    vec3 heading = brood.direction.w != 0.0 ? stray(brood.direction.xyz, rules.size.z, HEADING) : outward;
    vec3 velocity = heading * pick(rules.lifetime_speed.zw, SPEED) + brood.velocity.xyz;
    vec3 position = birth.xyz + (place_in_shape(outward) + travel(velocity, age));

    float rotation = pick(rules.rotation_spin.xy, ROTATION) + pick(rules.rotation_spin.zw, SPIN) * age;
    vec2 side = on_circle(rotation) * pick(rules.size.xy, SIZE) * scale_at(life);
    uint color = packUnorm4x8(color_at(life) * unpackUnorm4x8(brood.ids.w));
    particles[slot] = trg_particle(vec4(position, life), uvec4(floatBitsToUint(side), color, frame_at(age, life)));
}
