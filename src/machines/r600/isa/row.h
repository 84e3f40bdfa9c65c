/* A row is one word for each lane of a wave. These work on whole rows, in loops of a fixed length
 * and without branches, which compilers turn into vector code. */
#ifndef SYSTOLE_R600_ISA_ROW_H
#define SYSTOLE_R600_ISA_ROW_H

#include "base/widest_vectors.h"
#include "machines/r600/isa/code.h"
#include "machines/r600/isa/scalar.h"

#include <string.h>

typedef uint32_t Row[CODE_LANES];

enum { ROW_HALF = CODE_LANES / 2 };

/* The bit of each lane in its half of a mask. */
static const uint32_t row_bits[ROW_HALF] = {
    VECTOR_FOUR_BITS(0),  VECTOR_FOUR_BITS(4),  VECTOR_FOUR_BITS(8),  VECTOR_FOUR_BITS(12),
    VECTOR_FOUR_BITS(16), VECTOR_FOUR_BITS(20), VECTOR_FOUR_BITS(24), VECTOR_FOUR_BITS(28)};

static inline void row_fill(Row to, uint32_t value) {
#pragma GCC unroll 16
    for (int lane = 0; lane < CODE_LANES; lane++)
        to[lane] = value;
}

/* In wider parts than a compiler's own memcpy would take. */
static inline void row_copy(uint32_t *restrict to, const uint32_t *restrict from) {
    typedef uint32_t Part __attribute__((vector_size(32), aligned(4), may_alias));
#pragma GCC unroll 8
    for (size_t i = 0; i < sizeof(Row) / sizeof(Part); i++)
        ((Part *)to)[i] = ((const Part *)from)[i];
}

static inline void row_blend_half(uint32_t *restrict to, const uint32_t *restrict from,
                                  uint32_t lanes) {
#pragma GCC unroll 8
    for (int lane = 0; lane < ROW_HALF; lane++)
        to[lane] = scalar_pick(lanes & row_bits[lane], from[lane], to[lane]);
}

/* Copies the chosen lanes. */
static inline void row_write(uint32_t *restrict to, const uint32_t *restrict from, uint64_t lanes) {
    if (lanes == UINT64_MAX) {
        row_copy(to, from);
        return;
    }
    row_blend_half(to, from, (uint32_t)lanes);
    row_blend_half(to + ROW_HALF, from + ROW_HALF, (uint32_t)(lanes >> ROW_HALF));
}

typedef uint32_t RowFour __attribute__((vector_size(16), aligned(4), may_alias));
typedef struct {
    RowFour fours[4];
} RowSquare;

#ifdef __clang__
#define ROW_SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define ROW_SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (RowFour){__VA_ARGS__})
#endif

/* Turns four lanes of four channels into four texels, or back. A compiler's own way is slower. */
static inline RowSquare row_transpose(RowSquare square) {
    const RowFour a = square.fours[0], b = square.fours[1], c = square.fours[2],
                  d = square.fours[3];
    const RowFour low_ab = ROW_SHUFFLE(a, b, 0, 4, 1, 5), high_ab = ROW_SHUFFLE(a, b, 2, 6, 3, 7);
    const RowFour low_cd = ROW_SHUFFLE(c, d, 0, 4, 1, 5), high_cd = ROW_SHUFFLE(c, d, 2, 6, 3, 7);
    return (RowSquare){
        {ROW_SHUFFLE(low_ab, low_cd, 0, 1, 4, 5), ROW_SHUFFLE(low_ab, low_cd, 2, 3, 6, 7),
         ROW_SHUFFLE(high_ab, high_cd, 0, 1, 4, 5), ROW_SHUFFLE(high_ab, high_cd, 2, 3, 6, 7)}};
}

/* A bit for each lane in which the rows differ. */
static inline uint64_t row_differences(const uint32_t *a, const uint32_t *b) {
    uint32_t low = 0, high = 0;
#pragma GCC unroll 4
    for (int lane = 0; lane < ROW_HALF; lane++) {
        low |= scalar_mask(a[lane] != b[lane]) & row_bits[lane];
        high |= scalar_mask(a[ROW_HALF + lane] != b[ROW_HALF + lane]) & row_bits[lane];
    }
    return (uint64_t)high << ROW_HALF | low;
}

/* A bit for each lane that is not zero. */
static inline uint64_t row_lanes_set(const Row row) {
    static const Row zeros = {0};
    return row_differences(row, zeros);
}

#endif
