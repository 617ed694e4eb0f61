// Copies the entries that one word of a cluster's mask picks to `visible`, from `next` on, and advances that.
void list_word(uint first_entry, uint word, uint mask, inout uint next) {
    uint lane = gl_LocalInvocationIndex % 32u, bit = 1u << lane;
    if (word % (TRG_CULL_THREADS / 32u) == gl_LocalInvocationIndex / 32u && (mask & bit) != 0u)
        visible[next + uint(bitCount(mask & (bit - 1u)))] = entries[first_entry + word * 32u + lane];
    next += uint(bitCount(mask));
}
