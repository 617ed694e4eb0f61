// Three corners on the screen, and what a rasteriser would make of them.

struct Corners {
    vec3 x, y;      // in pixels, from the viewport's top left
    vec3 z, w;      // z is 1 at the near plane and 0 at the far one
    float area;     // of their parallelogram; above 0 when they look clockwise
};

const ivec4 NO_PIXELS = ivec4(0, 0, -1, -1);

// Written out, so that triangles agree to the bit on the vertices that they share.
vec3 transformed(vec4 row, mat3 corners) {
    precise vec3 sum = fma(vec3(row.x), corners[0], fma(vec3(row.y), corners[1], vec3(row.z) * corners[2])) + row.w;
    return sum;
}

// From the model to around the view's origin. A column has one coordinate of all three corners.
mat3 placed(trg_affine m, mat3 corners) {
    precise vec3 offset = vec3(m.rows[0].w, m.rows[1].w, m.rows[2].w) - trg_view.origin.xyz;
    return mat3(transformed(vec4(m.rows[0].xyz, offset.x), corners), transformed(vec4(m.rows[1].xyz, offset.y), corners),
                transformed(vec4(m.rows[2].xyz, offset.z), corners));
}

// They snap to a pixel's `steps`.
Corners project(mat3 corners, float steps) {
    mat4 rows = transpose(trg_view.view_projection);
    vec3 w = transformed(rows[3], corners);
    vec4 depth_row = mix(rows[3] - rows[2], rows[2], bvec4(raster.layer.window.w != 0u));
    vec2 middle = vec2(raster.layer.size.xy) * (0.5 * steps);
    precise vec3 across = roundEven(transformed(rows[0], corners) / w * middle.x + middle.x) / steps;
    precise vec3 down = roundEven(middle.y - transformed(rows[1], corners) / w * middle.y) / steps;
    precise float area = (across.y - across.x) * (down.z - down.x) - (across.z - across.x) * (down.y - down.x);
    return Corners(across, down, transformed(depth_row, corners) / w, w, area);
}

// A shape that reaches behind the eye is too small to be in view too.
bool is_seen(Corners c) {
    return abs(c.area) > 0.0 && all(greaterThan(c.w, vec3(0.0)));
}

// The first and last pixels whose centres lie within the box of these points.
ivec4 pixels_around(vec4 x, vec4 y) {
    vec2 low = min(min(vec2(x.x, y.x), vec2(x.y, y.y)), min(vec2(x.z, y.z), vec2(x.w, y.w)));
    vec2 high = max(max(vec2(x.x, y.x), vec2(x.y, y.y)), max(vec2(x.z, y.z), vec2(x.w, y.w)));
    vec2 size = vec2(raster.layer.size.xy);
    return ivec4(clamp(ceil(low - 0.5), vec2(0.0), size), clamp(floor(high - 0.5), vec2(-1.0), size - 1.0));
}

// Each corner's share of a pixel's centre, times the area's size. Two triangles get the same figure, with
// opposite signs, from an edge that they share.
vec3 shares_at(Corners c, vec2 pixel) {
    precise vec3 x = c.x - (pixel.x + 0.5), y = c.y - (pixel.y + 0.5);
    precise vec3 shares = (x.yzx * y.zxy - x.zxy * y.yzx) * sign(c.area);
    return shares;
}

float depth_of(Corners c, vec3 shares) {
    precise float depth = c.z.x + (shares.y * (c.z.y - c.z.x) + shares.z * (c.z.z - c.z.x)) / (shares.x + shares.y + shares.z);
    return depth;
}

// With perspective.
vec3 weights_at(Corners c, vec2 pixel) {
    vec3 weights = shares_at(c, pixel) * (c.w.x / c.w);
    return weights / (weights.x + weights.y + weights.z);
}

// The weights, and how they change along x and y within blocks of 2x2 pixels, as in a fragment stage.
mat3 weights_and_slopes_at(Corners c, uvec2 pixel) {
    vec2 side = (1.0 - 2.0 * vec2(trg_pixel & 1u)) * vec2(1.0, raster.layer.window.z == 1u ? 1.0 : -1.0), at = vec2(pixel);
    vec3 weights = weights_at(c, at);
    return mat3(weights, (weights_at(c, at + vec2(side.x, 0.0)) - weights) * side.x,
                (weights_at(c, at + vec2(0.0, side.y)) - weights) * side.y);
}

// The position that weights give, and its slopes. From the first corner, or those would drown in rounding.
mat3 position_and_slopes(mat3 corners, mat3 weights) {
    mat3 points = transpose(corners);
    mat2x3 edges = mat2x3(points[1] - points[0], points[2] - points[0]);
    return mat3(points[0] + edges * weights[0].yz, edges * weights[1].yz, edges * weights[2].yz);
}
