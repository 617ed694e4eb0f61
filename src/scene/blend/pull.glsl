// The vertex stage's inputs in the blended queue, where one draw covers many meshes and materials.
TRG_CONSTANTS(1) TrgQueue {
    trg_queue_constants trg_queue;
};
TRG_STORAGE(0) readonly buffer TrgInstances {
    trg_queued trg_instances[];
};
TRG_STORAGE(1) readonly buffer TrgSorted {
    uvec2 trg_sorted[];
};
TRG_STORAGE(4) readonly buffer TrgTotals {
    trg_queue_totals trg_totals;
#ifdef TRG_SKINNED
    uvec4 trg_stances[]; // here, as the draw has no binding to spare
#endif
};
TRG_STORAGE(5) readonly buffer TrgDirectory {
    uint trg_directory[];
};
TRG_STORAGE(6) readonly buffer TrgStock {
    uvec4 trg_stock[];
};

#include "scene/blend/search.glsl"

uint trg_a_slot; // its place in the queue
trg_queued trg_instance;
vec3 trg_a_position;
vec4 trg_a_normal, trg_a_color, trg_a_uvs;

#ifdef TRG_SKINNED
#define TRG_POSE_ROW(index) uintBitsToFloat(trg_stock[index])
#include "scene/crowd/deform.glsl"

uint trg_vertex, trg_first_row; // in the stock; the row is 0 for a model without a skin

void trg_skin(uint slot, inout vec3 position, inout vec3 normal) {
    if (trg_first_row == 0u)
        return;
    uvec4 influence = trg_stock[trg_vertex + TRG_STOCK_VERTEX];
    uvec4 joints = influence.xxyy >> uvec4(0, 16, 0, 16) & 0xFFFFu;
    vec4 weights = vec4(unpackUnorm2x16(influence.z), unpackUnorm2x16(influence.w));
    trg_deform(trg_stances[slot], trg_first_row + 3u * joints, weights, position, normal);
}
#endif

// An index is 4 * triangle + corner. False for the padding at the end of an instance or of the draw.
bool trg_pull() {
    uint shift = trg_queue.sizes.z, in_chunk = uint(gl_VertexIndex) >> 2, corner = uint(gl_VertexIndex) & 3u;
    uint run = uint(gl_InstanceIndex) * (TRG_QUEUE_CHUNK >> shift) + (in_chunk >> shift);
    if (run >= trg_totals.runs)
        return false;
    uint entry = run >> trg_totals.stride_shift;
    uvec2 owner = trg_sorted[trg_owner_of(run, trg_directory[entry], trg_directory[entry + 1u])];
    trg_a_slot = owner.x;
    trg_instance = trg_instances[owner.x];
    uint index = trg_instance.first + (run - owner.y << shift) + (in_chunk & (1u << shift) - 1u);
    if (index >= trg_instance.end)
        return false;

    uvec4 triangle = trg_stock[index];
    trg_v_triangle = triangle.w;
    uint fade = trg_instance.look >> (triangle.w & TRG_STOCK_LEVEL) % 2u * 16u;
    trg_v_fade = vec2(uvec2(fade, fade >> 8) & 127u) / float(TRG_LOOK_STEPS);
    uvec3 corners = (trg_instance.look & TRG_LOOK_MIRRORED) != 0u ? triangle.xzy : triangle.xyz;
    uint vertex = corner == 0u ? corners.x : corner == 1u ? corners.y : corners.z;
    uvec4 first = trg_stock[vertex], second = trg_stock[vertex + 1u];
    trg_a_position = uintBitsToFloat(first.xyz);
    trg_a_normal = vec4(unpackSnorm2x16(first.w), unpackSnorm2x16(second.x));
    trg_a_color = vec4(unpackUnorm2x16(second.y), unpackUnorm2x16(second.z));
#ifdef TRG_TEXTURED
    trg_a_uvs = uintBitsToFloat(trg_stock[vertex + 2u]);
#endif
#ifdef TRG_SKINNED
    trg_vertex = vertex;
    trg_first_row = second.w;
#endif
    return true;
}
