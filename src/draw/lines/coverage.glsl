// How much of a pixel lies inside straight edges.

// The sides of a pixel as seen along a direction: the longer, the shorter, and the factors that trg_edge needs.
vec4 trg_footprint(vec2 direction) {
    float longer = max(abs(direction.x), abs(direction.y)), shorter = min(abs(direction.x), abs(direction.y));
    return vec4(0.5 * longer, 0.5 * shorter, 1.0 / longer, 0.5 / max(longer * shorter, 1e-6));
}

// The exact area of a pixel whose centre is `depth` inside a straight edge.
float trg_edge(float depth, vec4 footprint) {
    float corner = max(footprint.y - abs(abs(depth) - footprint.x), 0.0);
    corner *= corner * footprint.w;
    return clamp(depth * footprint.z + 0.5, 0.0, 1.0) + (depth < 0.0 ? corner : -corner);
}

float trg_band(float aside, float radius, vec4 footprint) {
    return trg_edge(radius - aside, footprint) - trg_edge(-radius - aside, footprint);
}
