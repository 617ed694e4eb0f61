// Which card an instance shows, and what its pixels need of the instance.

TRG_STORAGE(TRG_IMPOSTOR_CORNERS) readonly buffer TrgCorners {
    trg_impostor_corner trg_corners[];
};

struct TrgFacing {
    uint first_corner; // of the nearest view
    mat3 inverted; // the inverse, but for a positive factor: it takes directions to the model, and its transpose normals back
    vec3 to_eye; // in the model
};

TrgFacing trg_facing(trg_affine m) {
    vec3 x = m.rows[0].xyz, y = m.rows[1].xyz, z = m.rows[2].xyz;
    precise vec3 offset = vec3(m.rows[0].w, m.rows[1].w, m.rows[2].w) - trg_view.origin.xyz;
    precise vec3 a = y.yzx * z.zxy - y.zxy * z.yzx, b = z.yzx * x.zxy - z.zxy * x.yzx, c = x.yzx * y.zxy - x.zxy * y.yzx;
    vec3 largest = max(abs(a), max(abs(b), abs(c)));
    float shrink = trg_view.origin.w / max(max(largest.x, largest.y), max(largest.z, 1e-36));
    precise vec3 away = trg_view.eye.xyz - (offset + trg_view.centre.xyz * mat3(x, y, z)) * trg_view.eye.w;
    precise vec3 direction = (a * shrink) * away.x + (b * shrink) * away.y + (c * shrink) * away.z;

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
    return TrgFacing(4u * (view.y * trg_impostor.places.w + view.x), mat3(a, b, c) * shrink, direction);
}

vec2 trg_corner_pixel(uvec4 corner) {
    return vec2(corner.w & 0xFFFFu, corner.w >> 16) / float(TRG_IMPOSTOR_STEPS);
}

// Sets the values that are the same all over a card.
void trg_pass_instance(trg_affine m, TrgFacing facing, uint slot, uint color) {
    mat3 inverted = facing.inverted;
    // A whole number of the dither's 64 steps loses nothing in 16 bits.
    float faded_in = ceil(trg_fade(m, trg_impostor.places.z).y * 64.0 - 0.5) / 64.0;
    trg_v_inverse = uvec4(packHalf2x16(inverted[0].xy), packHalf2x16(inverted[1].xy), packHalf2x16(inverted[2].xy),
                          packHalf2x16(vec2(inverted[0].z, inverted[1].z)));
    trg_v_rest = uvec2(packHalf2x16(vec2(inverted[2].z, faded_in)), color);
#ifdef TRG_RELIEF
    trg_v_slot = slot;
    trg_v_radius = length(trg_unit(facing.to_eye) * mat3(m.rows[0].xyz, m.rows[1].xyz, m.rows[2].xyz)) * trg_impostor.grid.w;
#endif
}
