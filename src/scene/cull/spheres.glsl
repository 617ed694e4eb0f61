// An instance's sphere and its tests. cpu.c and view/sphere_block.h have the same arithmetic, to the bit.
TRG_STORAGE(3) readonly buffer Transforms {
    trg_affine transforms[];
};

float sum3(vec3 v) {
    precise float sum = (v.x + v.y) + v.z;
    return sum;
}

float dot3(vec3 a, vec3 b) {
    precise vec3 products = a * b;
    return sum3(products);
}

// The centre, and the square of the most that the transform stretches.
vec4 sphere_of(uint slot, uint group) {
    vec4 a = transforms[slot].rows[0], b = transforms[slot].rows[1], c = transforms[slot].rows[2];
    vec3 centre = vec3(plans[group].centre[0], plans[group].centre[1], plans[group].centre[2]);
    vec3 x = vec3(a.x, b.x, c.x), y = vec3(a.y, b.y, c.y), z = vec3(a.z, b.z, c.z);
    float xy = abs(dot3(x, y)), xz = abs(dot3(x, z)), yz = abs(dot3(y, z));
    precise vec4 sphere =
        vec4(dot3(a.xyz, centre) + a.w, dot3(b.xyz, centre) + b.w, dot3(c.xyz, centre) + c.w,
             max(max(dot3(x, x) + (xy + xz), dot3(y, y) + (xy + yz)), dot3(z, z) + (xz + yz)));
    return sphere;
}

// `products` are those of a plane's normal and a centre.
bool is_outside(vec3 products, float offset, float stretch2, uint group) {
    precise float distance = sum3(products) + offset;
    precise float distance2 = distance * distance, radius2 = stretch2 * plans[group].radius2;
    return distance < 0.0 && distance2 > radius2;
}

// The finer and the coarser level that are drawn, which are known to be from `level` to `last`.
uvec2 levels_at(uint group, uint level, uint last, vec3 offset, float stretch2) {
    float reach = (plans[group].flags & TRG_FIXED_DISTANCE) != 0u ? 1.0 : dot3(offset, offset);
    float scale = (plans[group].flags & TRG_STRETCHED) != 0u ? stretch2 : 1.0;
    uvec2 found = uvec2(level);
    for (; level < last; level++) {
        precise vec2 thresholds = vec2(plans[group].fade_ends[level], plans[group].thresholds[level]) * scale;
        found += uvec2(greaterThanEqual(vec2(reach), thresholds));
    }
    return found;
}
