// Tests against the depth pyramid. Positions are relative to the view's origin.
#include "gpu/pyramid.glsl"

// A box in clip space, as its middle and three half-edges.
bool is_hidden(vec4 middle, vec4 a, vec4 b, vec4 c) {
    vec3 low = vec3(3e38), high = vec3(-3e38);
    bool ahead = true;
    for (int i = 0; i < 8; i++) {
        vec4 point = middle + ((i & 1) == 0 ? a : -a) + ((i & 2) == 0 ? b : -b) + ((i & 4) == 0 ? c : -c);
        ahead = ahead && point.w > 0.0 && point.w < 1e30 && point.z < point.w;
        low = min(low, point.xyz / point.w);
        high = max(high, point.xyz / point.w);
    }
    if (!ahead)
        return false;
    // The margins cover a rasteriser's snapping of vertices, and the rounding of depth.
    vec2 size = view.viewport.xy;
    vec4 pixels = (vec4(low.x, -high.y, high.x, -low.y) * 0.5 + 0.5) * size.xyxy + vec4(-0.1, -0.1, 0.1, 0.1);
    ivec4 inside = ivec4(clamp(pixels, vec4(0.0), size.xyxy - 0.5));
    return high.z * 1.00001 + 3e-7 < trg_pyramid_farthest(inside.xy, inside.zw);
}

bool sphere_is_hidden(vec3 centre, float radius) {
    radius += view.origin.w;
    return is_hidden(view.to_clip * vec4(centre, 1.0), view.axes[0] * radius, view.axes[1] * radius,
                     view.axes[2] * radius);
}

// The model's own box, which fits meshes that stand on the ground far better than their sphere.
bool meshes_are_hidden(trg_affine m, uint group) {
    mat3 basis = transpose(mat3(m.rows[0].xyz, m.rows[1].xyz, m.rows[2].xyz));
    precise vec3 offset = vec3(m.rows[0].w, m.rows[1].w, m.rows[2].w) - view.origin.xyz;
    vec3 centre = vec3(plans[group].box_centre[0], plans[group].box_centre[1], plans[group].box_centre[2]);
    mat3x4 axes = mat3x4(view.to_clip) * basis;
    return is_hidden(view.to_clip * vec4(offset + basis * centre, 1.0), axes[0] * plans[group].box_extent[0],
                     axes[1] * plans[group].box_extent[1], axes[2] * plans[group].box_extent[2]);
}

// The box around spheres whose centres lie from `low` to `high`.
bool box_is_hidden(vec3 low, vec3 high, float radius) {
    vec3 extent = (high - low) * 0.50001 + (radius + view.origin.w);
    return is_hidden(view.to_clip * vec4((low + high) * 0.5, 1.0), view.to_clip[0] * extent.x,
                     view.to_clip[1] * extent.y, view.to_clip[2] * extent.z);
}

bool looks_large(vec3 centre, float radius) {
    return radius * view.viewport.z >= (view.to_clip * vec4(centre, 1.0)).w;
}
