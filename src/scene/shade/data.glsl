// What a data target receives besides colour.
#ifdef TRG_COMPUTED
uvec2 trg_o_data;
#else
layout(location = 1) out uvec2 trg_o_data;
#endif

TRG_STORAGE(TRG_NAMES_STORAGE) readonly buffer TrgNames {
    uint trg_names[];
};

// A blended material counts where it is at least this opaque.
#define TRG_LEAST_NAMED_ALPHA 0.1

// `trg_view.naming` has where the ids start, and a mask for them; then the same for numbers.
void trg_write_data(vec3 position) {
    uvec4 naming = trg_view.naming;
    uint name = (trg_names[naming.x + (trg_v_slot & naming.y)] & naming.y) | (naming.z + trg_v_slot & naming.w);
    float depth = trg_view.backward.w - dot(position, trg_view.backward.xyz);
    // No bits at all would say that nothing is here.
    trg_o_data = uvec2(name, max(floatBitsToUint(depth), 1u));
}
