// Which card an instance shows. Drawing and sifting must agree on it.

TRG_STORAGE(TRG_IMPOSTOR_CORNERS) readonly buffer TrgCorners {
    trg_impostor_corner trg_corners[];
};

// Returns the nearest view's first corner. `offset` is the instance's, from the view's origin. `inverted` is the
// inverse, but for a positive factor: it takes directions to the model, and its transpose normals back.
uint trg_first_corner(vec3 x, vec3 y, vec3 z, vec3 offset, out mat3 inverted, out vec3 to_eye) {
    precise vec3 a = y.yzx * z.zxy - y.zxy * z.yzx, b = z.yzx * x.zxy - z.zxy * x.yzx, c = x.yzx * y.zxy - x.zxy * y.yzx;
    vec3 largest = max(abs(a), max(abs(b), abs(c)));
    float shrink = trg_view.origin.w / max(max(largest.x, largest.y), max(largest.z, 1e-36));
    inverted = mat3(a, b, c) * shrink;
    precise vec3 away = trg_view.eye.xyz - (offset + trg_view.centre.xyz * mat3(x, y, z)) * trg_view.eye.w;
    precise vec3 direction = (a * shrink) * away.x + (b * shrink) * away.y + (c * shrink) * away.z;
    to_eye = direction;

    vec3 size = abs(direction);
    float scale = trg_impostor.grid.x / max(size.x + size.y + size.z, 1e-30);
    vec2 from_middle = direction.y < 0.0 ? trg_impostor.grid.x - size.zx * scale : size.xz * scale;
    vec2 side = mix(vec2(1.0), vec2(-1.0), lessThan(direction.xz, vec2(0.0)));
    precise vec2 at = trg_impostor.grid.x + from_middle * side;
    vec2 cell = floor(at), within = at - cell - 0.5;
    // On the octahedron the views form triangles, not squares, so a cell's sharp corners are nearer to others.
    precise vec2 next = trunc(2.0 * within + side.x * side.y * within.yx);
    cell += abs(within.x) > abs(within.y) ? vec2(next.x, 0.0) : vec2(0.0, next.y);
    uvec2 view = uvec2(clamp(cell, 0.0, trg_impostor.grid.y));
    return 4u * (view.y * trg_impostor.places.w + view.x);
}

vec2 trg_corner_pixel(uvec4 corner) {
    return vec2(corner.w & 0xFFFFu, corner.w >> 16) / float(TRG_IMPOSTOR_STEPS);
}
