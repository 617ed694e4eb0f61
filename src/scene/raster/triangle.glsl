// One material's triangles in compute, and what a vertex stage and a rasteriser would make of them.
#define TRG_COMPUTED
#define TRG_FRAGMENT
#define TRG_TEXTURED
#define TRG_MASKED
#include "scene/raster/raster_shared.h"
#include "scene/shade/shade_shared.h"
// A surface branches on its material and view, so it reads them as arrays of one, at an index from trg_unknown.
#define trg_material_constants trg_material_constants[1]
#include "scene/shade/common.glsl"
TRG_CONSTANTS(3) ViewAgain {
    trg_view_constants views[1];
};
#define trg_material trg_material[trg_unknown(0u)]
#define trg_view views[trg_unknown(0u)]
#include "scene/shade/instance.glsl"
#include "scene/shade/surface.glsl"

TRG_CONSTANTS(2) Raster {
    trg_raster_constants raster;
};
TRG_STORAGE(2) buffer Layer {
    uint layer[];
};
TRG_STORAGE(3) readonly buffer Visible {
    uint visible[];
};
TRG_STORAGE(4) readonly buffer Records {
    uint record_words[]; // five for each trg_draw_record
};
TRG_STORAGE(5) readonly buffer Vertices {
    uint vertex_words[];
};
TRG_STORAGE(6) readonly buffer Indices {
    uint indices[];
};

// Triangles are numbered through the instances of each record in turn, in 32 bits.
const float MOST_TRIANGLES = 4.2e9;

struct Triangle {
    uint slot;
    uvec3 vertices; // their first words
    mat3 positions; // from the view's origin
    vec3 x, y;      // in pixels, from the viewport's top left
    vec3 z, w;
    float area; // doubled; above 0 when it looks clockwise
};

uvec3 vertex_word(Triangle t, uint word) {
    return uvec3(vertex_words[t.vertices.x + word], vertex_words[t.vertices.y + word], vertex_words[t.vertices.z + word]);
}

// Written out, so that triangles agree to the bit on the vertices that they share.
vec3 transformed(vec4 row, vec3 x, vec3 y, vec3 z) {
    precise vec3 sum = fma(vec3(row.x), x, fma(vec3(row.y), y, vec3(row.z) * z)) + row.w;
    return sum;
}

void project(inout Triangle t) {
    trg_affine m = trg_transforms[t.slot];
    precise vec3 offset = vec3(m.rows[0].w, m.rows[1].w, m.rows[2].w) - trg_view.origin.xyz;
    vec3 a = uintBitsToFloat(vertex_word(t, 0u)), b = uintBitsToFloat(vertex_word(t, 1u));
    vec3 c = uintBitsToFloat(vertex_word(t, 2u));
    vec3 x = transformed(vec4(m.rows[0].xyz, offset.x), a, b, c), y = transformed(vec4(m.rows[1].xyz, offset.y), a, b, c);
    vec3 z = transformed(vec4(m.rows[2].xyz, offset.z), a, b, c);
    t.positions = transpose(mat3(x, y, z));
    mat4 rows = transpose(trg_view.view_projection);
    t.w = transformed(rows[3], x, y, z);
    t.z = transformed(rows[2], x, y, z) / t.w;
    // Snapped to 1/256 of a pixel, as rasterisers do.
    vec2 steps = vec2(raster.layer.viewport.zw) * 128.0;
    precise vec3 across = roundEven(transformed(rows[0], x, y, z) / t.w * steps.x + steps.x) / 256.0;
    precise vec3 down = roundEven(steps.y - transformed(rows[1], x, y, z) / t.w * steps.y) / 256.0;
    precise float area = (across.y - across.x) * (down.z - down.x) - (across.z - across.x) * (down.y - down.x);
    t.x = across;
    t.y = down;
    t.area = area;
}

Triangle triangle_of(uint number) {
    // Every thread goes round as often, as Mesa 22 mixes up what threads leave a loop with.
    uint record = 0u;
    for (uint i = 0u; i + 1u < trg_unknown(raster.ranges.y); i++) {
        uint word = 5u * (raster.ranges.x + i), each = record_words[word] / 3u, instances = record_words[word + 1u];
        bool past = record == i && number >= instances * each && float(instances) * float(each) <= MOST_TRIANGLES;
        number -= past ? instances * each : 0u;
        record += uint(past);
    }
    uint word = 5u * (raster.ranges.x + record), each = record_words[word] / 3u, instance = number / each;
    uint first = record_words[word + 2u] - raster.ranges.z + 3u * (number - instance * each);
    Triangle t;
    t.slot = visible[record_words[word + 4u] + instance];
    t.vertices = uvec3(indices[first], indices[first + 1u], indices[first + 2u]) * TRG_RASTER_VERTEX_WORDS;
    project(t);
    return t;
}

uint level_of(Triangle t) {
    return vertex_words[t.vertices.x + 4u] >> 16;
}

bool faces_front(Triangle t) {
    return t.area > 0.0 == (raster.state.z != 0u);
}

// Each corner's share of a pixel's centre, times the area's size. Two triangles get the same figure, with
// opposite signs, from an edge that they share.
vec3 shares_at(Triangle t, ivec2 pixel) {
    precise vec3 x = t.x - (float(pixel.x) + 0.5), y = t.y - (float(pixel.y) + 0.5);
    precise vec3 shares = (x.yzx * y.zxy - x.zxy * y.yzx) * sign(t.area);
    return shares;
}

vec3 weights_at(Triangle t, ivec2 pixel) {
    vec3 weights = shares_at(t, pixel) * (t.w.x / t.w);
    return weights / (weights.x + weights.y + weights.z);
}

vec4 color_at(uint vertex) {
    return vec4(unpackUnorm2x16(vertex_words[vertex + 5u]), unpackUnorm2x16(vertex_words[vertex + 6u]));
}

vec3 normal_at(uint vertex, trg_affine m) {
    vec3 normal = vec3(unpackSnorm2x16(vertex_words[vertex + 3u]), unpackSnorm2x16(vertex_words[vertex + 4u]).x);
    return trg_turned_normal(m, normal, trg_view.origin.w);
}

// Sets what a fragment stage would be given. Slopes are taken within blocks of 2x2 pixels, as there.
void interpolate(Triangle t, ivec2 pixel) {
    ivec2 side = 1 - 2 * (ivec2(trg_pixel) & 1);
    vec3 weights = weights_at(t, pixel);
    vec3 along_x = (weights_at(t, pixel + ivec2(side.x, 0)) - weights) * float(side.x);
    vec3 along_y = (weights_at(t, pixel + ivec2(0, side.y)) - weights) * float(side.y);
    mat3x4 uvs = transpose(mat4x3(uintBitsToFloat(vertex_word(t, 7u)), uintBitsToFloat(vertex_word(t, 8u)),
                                  uintBitsToFloat(vertex_word(t, 9u)), uintBitsToFloat(vertex_word(t, 10u))));
    // From the first corner, or the slopes would drown in rounding.
    mat2x4 uv_edges = mat2x4(uvs[1] - uvs[0], uvs[2] - uvs[0]);
    mat2x3 edges = mat2x3(t.positions[1] - t.positions[0], t.positions[2] - t.positions[0]);
    trg_v_uvs = uvs[0] + uv_edges * weights.yz;
    trg_uvs_x = uv_edges * along_x.yz;
    trg_uvs_y = uv_edges * along_y.yz;
    trg_v_position = t.positions[0] + edges * weights.yz;
    trg_position_x = edges * along_x.yz;
    trg_position_y = edges * along_y.yz;

    trg_affine m = trg_transforms[t.slot];
    trg_v_normal = mat3(normal_at(t.vertices.x, m), normal_at(t.vertices.y, m), normal_at(t.vertices.z, m)) * weights;
    vec4 color = color_at(t.vertices.x), tint = unpackUnorm4x8(trg_colors[t.slot]);
    color += mat2x4(color_at(t.vertices.y) - color, color_at(t.vertices.z) - color) * weights.yz;
    trg_v_color = trg_material.base_color * color * vec4(throng_linear(tint.rgb) * trg_level_tint(level_of(t)), tint.a);
    trg_front = faces_front(t);
}

uint place_of(ivec2 pixel) {
    return uint(pixel.y) * raster.layer.viewport.z + uint(pixel.x);
}
