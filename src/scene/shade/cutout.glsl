// Draws a share of a pixel without blending. Unlike the hardware's alpha to coverage, it leaves the colour's
// alpha free, and layers of leaves do not all pick the same samples.

// `share` is 0 to 1, and `chance` is evenly spread from 0 up to 1. Only TRG_SAMPLED stages write a sample mask;
// their `steps` is 4 on a multisampled target, else 1.
void trg_cover(float share, float chance, float steps) {
#ifdef TRG_SAMPLED
    float count = floor(share * steps + chance);
    if (count < 1.0)
        discard;
    uint four = count >= steps ? 15u : (1u << uint(count)) - 1u;
    gl_SampleMask[0] = int((four * 17u >> (uint(chance * 64.0) & 3u) & 15u) * 0x11111111u);
#else
    if (share + chance < 1.0)
        discard;
#endif
}
