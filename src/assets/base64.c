#include "assets/base64.h"

bool trg_base64_decode(trg_bytes text, uint8_t *out, size_t *size) {
    static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    int8_t digits[256];
    memset(digits, -1, sizeof digits);
    for (int8_t i = 0; i < 64; i++)
        digits[(uint8_t)alphabet[i]] = i;
    digits['-'] = digits['+'];
    digits['_'] = digits['/'];

    size_t written = 0;
    uint32_t bits = 0, bit_count = 0;
    for (size_t i = 0; i < text.size; i++) {
        const uint8_t character = text.data[i];
        if (digits[character] >= 0) {
            bits = bits << 6 | (uint8_t)digits[character];
            bit_count += 6;
        } else if (!character || !strchr("= \t\r\n", character)) {
            *size = i;
            return false;
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            out[written++] = (uint8_t)(bits >> bit_count);
        }
    }
    *size = written;
    return true;
}
