// One material's triangles as shapes. A source has the first words of the three vertices.
#include "scene/shade/surface.glsl"

TRG_STORAGE(6) readonly buffer Indices {
    uint indices[];
};
TRG_STORAGE(7) readonly buffer Vertices {
    uint vertex_words[];
};

// Triangles are numbered through the instances of each record in turn, in 32 bits.
const float MOST_TRIANGLES = 4.2e9;

uvec3 vertex_word(uvec3 vertices, uint word) {
    return uvec3(vertex_words[vertices.x + word], vertex_words[vertices.y + word], vertex_words[vertices.z + word]);
}

vec3 vertex_float(uvec3 vertices, uint word) {
    return uintBitsToFloat(vertex_word(vertices, word));
}

mat3 placed_triangle(uint slot, uvec3 vertices) {
    return placed(trg_transforms[slot], mat3(vertex_float(vertices, 0u), vertex_float(vertices, 1u), vertex_float(vertices, 2u)));
}

uint shape_count() {
    uint total = 0u;
    float rough = 0.0;
    for (uint i = 0u; i < trg_unknown(raster.ranges.y); i++) {
        uint word = 5u * (raster.ranges.x + i), each = record_words[word] / 3u;
        total += each * record_words[word + 1u];
        rough += float(each) * float(record_words[word + 1u]);
    }
    return rough > MOST_TRIANGLES ? uint(MOST_TRIANGLES) - 65536u : total;
}

Shape shape_of(uint number) {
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
    uint slot = visible[record_words[word + 4u] + instance];
    uvec3 vertices = uvec3(indices[first], indices[first + 1u], indices[first + 2u]) * TRG_RASTER_VERTEX_WORDS;
    // Rasterisers snap as finely.
    return Shape(slot, vertices.xyzz, project(placed_triangle(slot, vertices), 256.0));
}

uint level_of(Shape t) {
    return vertex_words[t.source.x + 4u] >> 16;
}

bool faces_front(Shape t) {
    return t.corners.area > 0.0 == (raster.state.z != 0u);
}

ivec4 bounds_of(Shape t) {
    if (!is_seen(t.corners) || (trg_unknown(raster.state.y) != 0u && !faces_front(t)))
        return NO_PIXELS;
    return pixels_around(t.corners.x.xyzz, t.corners.y.xyzz);
}

// Top and left edges own the centres that lie on them.
bool covers(Corners c, vec3 shares) {
    vec3 right = (c.x.zxy - c.x.yzx) * sign(c.area), down = (c.y.zxy - c.y.yzx) * sign(c.area);
    return all(greaterThanEqual(shares, 1e-9 * vec3(greaterThan(mix(down, -right, equal(down, vec3(0.0))), vec3(0.0)))));
}

vec4 color_at(uint vertex) {
    return vec4(unpackUnorm2x16(vertex_words[vertex + 5u]), unpackUnorm2x16(vertex_words[vertex + 6u]));
}

vec3 normal_at(uint vertex, trg_affine m) {
    vec3 normal = vec3(unpackSnorm2x16(vertex_words[vertex + 3u]), unpackSnorm2x16(vertex_words[vertex + 4u]).x);
    return trg_turned_normal(m, normal, trg_view.origin.w);
}

// Sets what a fragment stage would be given.
void interpolate(Shape t, uvec2 pixel) {
    mat3 weights = weights_and_slopes_at(t.corners, pixel);
    mat3x4 uvs = transpose(mat4x3(vertex_float(t.source.xyz, 7u), vertex_float(t.source.xyz, 8u),
                                  vertex_float(t.source.xyz, 9u), vertex_float(t.source.xyz, 10u)));
    mat2x4 uv_edges = mat2x4(uvs[1] - uvs[0], uvs[2] - uvs[0]);
    trg_v_uvs = uvs[0] + uv_edges * weights[0].yz;
    trg_uvs_x = uv_edges * weights[1].yz;
    trg_uvs_y = uv_edges * weights[2].yz;
    mat3 position = position_and_slopes(placed_triangle(t.slot, t.source.xyz), weights);
    trg_v_position = position[0];
    trg_position_x = position[1];
    trg_position_y = position[2];

    trg_affine m = trg_transforms[t.slot];
    trg_v_normal = mat3(normal_at(t.source.x, m), normal_at(t.source.y, m), normal_at(t.source.z, m)) * weights[0];
    vec4 color = color_at(t.source.x), tint = unpackUnorm4x8(trg_colors[t.slot]);
    color += mat2x4(color_at(t.source.y) - color, color_at(t.source.z) - color) * weights[0].yz;
    trg_v_color = trg_material.base_color * color * vec4(throng_linear(tint.rgb) * trg_level_tint(level_of(t)), tint.a);
    trg_front = faces_front(t);
}

bool shows(Shape t, uvec2 pixel) {
#ifdef CUT_OUT
    interpolate(t, pixel);
    vec2 cutout = trg_cutout(trg_plain_surface().color.a);
    return cutout.x + cutout.y >= 1.0;
#else
    return true;
#endif
}

ThrongSurface surface_at(Shape t, uvec2 pixel, out vec3 position) {
    interpolate(t, pixel);
    ThrongSurface surface = trg_plain_surface();
    if (surface.finish == THRONG_LIT)
        trg_describe(surface);
    position = trg_v_position;
    return surface;
}
