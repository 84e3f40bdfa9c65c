/* Fuzzes matrices as text, .npy and PNG, both as an array's operands and as a shader's texture. */
#include "fuzz/harness.h"

#include <stdlib.h>

enum { PNG_SIGNATURE = 8, CHUNK_FRAME = 12, PNG_WIDTH_AT = 16, PNG_HEIGHT_AT = 20 };
enum { LARGE_FROM = 1 << 14, LARGE_TO = 1 << 26 };

static uint32_t big_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static uint32_t checksum(const uint8_t *bytes, size_t size) {
    uint32_t sum = UINT32_MAX;
    for (size_t i = 0; i < size; i++) {
        sum ^= bytes[i];
        for (int bit = 0; bit < 8; bit++)
            sum = sum >> 1 ^ (sum & 1) * 0xEDB88320U;
    }
    return ~sum;
}

/* Otherwise libpng would refuse nearly every mutation before our code saw it. */
static void mend_checksums(uint8_t *png, size_t size) {
    for (size_t at = PNG_SIGNATURE; at + CHUNK_FRAME <= size;) {
        const size_t length = big_endian(png + at);
        if (length > size - at - CHUNK_FRAME)
            return;
        const uint32_t sum = checksum(png + at + 4, length + 4);
        at += length + CHUNK_FRAME;
        for (size_t i = 0; i < 4; i++)
            png[at - 1 - i] = (uint8_t)(sum >> 8 * i);
    }
}

static bool is_large_picture(const uint8_t *png, size_t size) {
    if (size < PNG_HEIGHT_AT + 4)
        return false;
    const uint64_t pixels =
        (uint64_t)big_endian(png + PNG_WIDTH_AT) * big_endian(png + PNG_HEIGHT_AT);
    return pixels > LARGE_FROM && pixels <= LARGE_TO;
}

static void read_as(const char *name, bool real) {
    char text[256] = "";
    TEXT_ADD(text, "array: {rows: 2, cols: 2, type: %s, a: %s, b: [[1], [2]]}",
             real ? "bf16" : "int8, quantise: true", name);
    scene_free(harness_parse(text, strlen(text), NULL));
    text[0] = '\0';
    TEXT_ADD(text, "dispatch: {pixel: {size: [1, 1], texture: %s, code: blur.o}}", name);
    if (real)
        scene_free(harness_parse(text, strlen(text), NULL));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    uint8_t *copy = (uint8_t *)harness_text(bytes, size);
    const bool png = copy[0] == 0x89, npy = copy[0] == 0x93;
    if (png)
        mend_checksums(copy, size);
    fence_offer(copy, size);
    if (!png || !is_large_picture(copy, size))
        read_as(png ? "input.png" : npy ? "input.npy" : "input.csv", size % 2 == 0 || png || npy);
    free(copy);
    return 0;
}
