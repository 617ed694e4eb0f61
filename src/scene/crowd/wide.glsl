// Integers of 64 bits, low word first, which wrap.
uvec2 wide_subtract(uvec2 a, uvec2 b) {
    return a - b - uvec2(0u, a.x < b.x ? 1u : 0u);
}

uvec2 wide_multiply(uvec2 a, uvec2 b) {
    uvec2 lows = uvec2(a.x, b.x) & 0xFFFFu, highs = uvec2(a.x, b.x) >> 16;
    uint first = highs.x * lows.y + (lows.x * lows.y >> 16), second = lows.x * highs.y + (first & 0xFFFFu);
    return uvec2(a.x * b.x, highs.x * highs.y + (first >> 16) + (second >> 16) + a.x * b.y + a.y * b.x);
}

uint word_scale(uint word, int power) {
    return abs(power) > 31 ? 0u : power < 0 ? word >> -power : word << power;
}

// Times any power of two, rounded down.
uvec2 wide_scale(uvec2 a, int power) {
    return uvec2(word_scale(a.x, power) | word_scale(a.y, power + 32),
                 word_scale(a.y, power) | word_scale(a.x, power - 32));
}

// As a signed number.
float wide_to_float(uvec2 a) {
    return float(int(a.y + (a.x >> 31))) * 4294967296.0 + float(int(a.x));
}
