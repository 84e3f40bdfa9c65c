#include "machines/r600/isa/lane_arithmetic.h"

#include "machines/r600/isa/row.h"
#include "machines/r600/isa/scalar.h"

#include <math.h>

static inline bool is_nan(uint32_t a) {
    return (int32_t)(a & ~SCALAR_SIGN) > (int32_t)SCALAR_INFINITY;
}

/* Direct3D 9's rule: zero times anything is zero. */
static inline uint32_t multiply_legacy(uint32_t a, uint32_t b) {
    const float x = scalar_real(a), y = scalar_real(b);
    return scalar_bits(x * y) & scalar_mask((x != 0) & (y != 0));
}

/* A float of 2^23 or more has no fraction, so adding that much rounds. */
static inline uint32_t round_to_even(uint32_t a) {
    const float size = scalar_real(a & ~SCALAR_SIGN), raised = size + 0x1p23F;
    return scalar_pick(size < 0x1p23F, scalar_bits(raised - 0x1p23F) | (a & SCALAR_SIGN), a);
}

static inline uint32_t round_down(uint32_t a) {
    const float nearest = scalar_real(round_to_even(a));
    return scalar_bits(nearest - scalar_real(scalar_mask(nearest > scalar_real(a)) & SCALAR_ONE));
}

static inline uint32_t low_bits(uint32_t count) {
    return (1U << (count & 31)) - 1;
}

static inline uint32_t shift_signed(uint32_t a, uint32_t count) {
    const uint32_t sign = scalar_mask(a >> 31);
    return ((a ^ sign) >> count) ^ sign;
}

static inline uint32_t extract_signed(uint32_t a, uint32_t first, uint32_t width) {
    return width ? scalar_extend_sign(shift_signed(a, first) & low_bits(width), (int)width) : 0;
}

static inline uint64_t multiply_24(uint32_t a, uint32_t b) {
    return (uint64_t)(a & 0xFFFFFF) * (b & 0xFFFFFF);
}

static inline int32_t real_to_int(float x) {
    if (fabsf(x) < 0x1p31F)
        return (int32_t)x;
    return isnan(x) ? 0 : x > 0 ? INT32_MAX : INT32_MIN;
}

static inline uint32_t real_to_uint(float x) {
    return x >= 0x1p32F ? UINT32_MAX : x > 0 ? (uint32_t)x : 0;
}

static uint32_t real_to_half(uint32_t a) {
    const uint32_t sign = a >> 16 & 0x8000, size = a & ~SCALAR_SIGN;
    if (is_nan(a))
        return sign | 0x7E00;
    if (scalar_real(size) >= 0x1p16F)
        return sign | 0x7C00;
    if (scalar_real(size) < 0x1p-14F)
        return sign |
               (uint32_t)scalar_real(round_to_even(scalar_bits(scalar_real(size) * 0x1p24F)));
    const uint32_t rebiased = size - ((127U - 15) << 23);
    return sign | (rebiased + 0xFFF + (rebiased >> 13 & 1)) >> 13;
}

static uint32_t half_to_real(uint32_t a) {
    const uint32_t sign = (a & 0x8000) << 16, size = (a & 0x7FFF) << 13;
    if ((a & 0x7C00) == 0x7C00)
        return sign | SCALAR_INFINITY | size;
    return sign | scalar_bits(scalar_real(size) * 0x1p112F);
}

static inline uint32_t narrow(double value) {
    return scalar_bits((float)value);
}

static inline uint32_t finite_of(uint32_t a) {
    return (a & ~SCALAR_SIGN) == SCALAR_INFINITY ? a - 1 : a;
}

/* The result's row may be an operand's, but rows never partly overlap. */
#ifdef __clang__
#define INDEPENDENT_TURNS
#else
#define INDEPENDENT_TURNS _Pragma("GCC ivdep") _Pragma("GCC unroll 8")
#endif

/* The operands are a, b and c as words, x, y and z as floats, and i and j as signed integers. */
#define LANES(name, result)                                                                        \
    WIDEST_VECTORS void name(uint32_t *out, const uint32_t *first, const uint32_t *second,         \
                             const uint32_t *third) {                                              \
        INDEPENDENT_TURNS for (int lane = 0; lane < CODE_LANES; lane++) {                          \
            const uint32_t a = first[lane], b = second[lane], c = third[lane];                     \
            __attribute__((unused)) const float x = scalar_real(a), y = scalar_real(b),            \
                                                z = scalar_real(c);                                \
            __attribute__((unused)) const int32_t i = (int32_t)a, j = (int32_t)b;                  \
            out[lane] = (uint32_t)(result);                                                        \
        }                                                                                          \
    }

LANES(lanes_add, scalar_bits(x + y))
LANES(lanes_mul, multiply_legacy(a, b))
LANES(lanes_mul_ieee, scalar_bits(x *y))
LANES(lanes_muladd, scalar_bits(scalar_real(multiply_legacy(a, b)) + z))
LANES(lanes_muladd_ieee, scalar_bits(x *y + z))
LANES(lanes_fma, scalar_bits(fmaf(x, y, z)))
LANES(lanes_max, scalar_pick(x > y, a, b))
LANES(lanes_min, scalar_pick(x < y, a, b))
LANES(lanes_max_dx10, scalar_pick(is_nan(a) | (y > x), b, a))
LANES(lanes_min_dx10, scalar_pick(is_nan(a) | (y < x), b, a))
LANES(lanes_sete, scalar_mask(x == y) & SCALAR_ONE)
LANES(lanes_setgt, scalar_mask(x > y) & SCALAR_ONE)
LANES(lanes_setge, scalar_mask(x >= y) & SCALAR_ONE)
LANES(lanes_setne, scalar_mask(x != y) & SCALAR_ONE)
LANES(lanes_equal, scalar_mask(x == y))
LANES(lanes_greater, scalar_mask(x > y))
LANES(lanes_at_least, scalar_mask(x >= y))
LANES(lanes_unequal, scalar_mask(x != y))
LANES(lanes_cnde, scalar_pick(x == 0, b, c))
LANES(lanes_cndgt, scalar_pick(x > 0, b, c))
LANES(lanes_cndge, scalar_pick(x >= 0, b, c))
LANES(lanes_fract, scalar_bits(x - scalar_real(round_down(a))))
LANES(lanes_trunc, round_down(a & ~SCALAR_SIGN) | (a & SCALAR_SIGN))
LANES(lanes_ceil, round_down(a ^ SCALAR_SIGN) ^ SCALAR_SIGN)
LANES(lanes_rndne, round_to_even(a))
LANES(lanes_floor, round_down(a))
LANES(lanes_mov, a)

LANES(lanes_and, (a & b))
LANES(lanes_or, a | b)
LANES(lanes_xor, a ^ b)
LANES(lanes_not, ~a)
LANES(lanes_add_int, a + b)
LANES(lanes_sub_int, a - b)
LANES(lanes_addc, a + b < a)
LANES(lanes_subb, a < b)
LANES(lanes_max_int, scalar_pick(i > j, a, b))
LANES(lanes_min_int, scalar_pick(i < j, a, b))
LANES(lanes_max_uint, scalar_pick(a > b, a, b))
LANES(lanes_min_uint, scalar_pick(a < b, a, b))
LANES(lanes_equal_int, scalar_mask(a == b))
LANES(lanes_greater_int, scalar_mask(i > j))
LANES(lanes_at_least_int, scalar_mask(i >= j))
LANES(lanes_unequal_int, scalar_mask(a != b))
LANES(lanes_greater_uint, scalar_mask(a > b))
LANES(lanes_at_least_uint, scalar_mask(a >= b))
LANES(lanes_cnde_int, scalar_pick(a == 0, b, c))
LANES(lanes_cndgt_int, scalar_pick(i > 0, b, c))
LANES(lanes_cndge_int, scalar_pick(i >= 0, b, c))
LANES(lanes_ashr, shift_signed(a, b & 31))
LANES(lanes_lshr, a >> (b & 31))
LANES(lanes_lshl, a << (b & 31))
LANES(lanes_mullo, (a * b))
LANES(lanes_mulhi_int, (uint64_t)((int64_t)i *j) >> 32)
LANES(lanes_mulhi_uint, ((uint64_t)a * b) >> 32)
LANES(lanes_mul_uint24, multiply_24(a, b))
LANES(lanes_mulhi_uint24, multiply_24(a, b) >> 32)
LANES(lanes_muladd_uint24, multiply_24(a, b) + c)
LANES(lanes_recip_uint, a > 1 ? ((uint64_t)1 << 32) / a : UINT32_MAX)
LANES(lanes_bfe_uint, (a >> (b & 31)) & low_bits(c))
LANES(lanes_bfe_int, extract_signed(a, b & 31, c & 31))
LANES(lanes_bfi, scalar_blend(a, b, c))
LANES(lanes_bfm, low_bits(a) << (b & 31))
LANES(lanes_bit_align, ((uint64_t)a << 32 | b) >> (c & 31))
LANES(lanes_bcnt, __builtin_popcount(a))
LANES(lanes_ffbh, a ? __builtin_clz(a) : -1)
LANES(lanes_ffbl, a ? __builtin_ctz(a) : -1)

LANES(lanes_to_int, real_to_int(x))
LANES(lanes_to_uint, real_to_uint(x))
LANES(lanes_from_int, scalar_bits((float)i))
LANES(lanes_from_uint, scalar_bits((float)a))
LANES(lanes_to_half, real_to_half(a))
LANES(lanes_from_half, half_to_real(a))
LANES(lanes_exp, narrow(exp2((double)x)))
LANES(lanes_log, narrow(log2((double)x)))
LANES(lanes_recip, scalar_bits(1 / x))
LANES(lanes_rsqrt, narrow(1 / sqrt((double)x)))
LANES(lanes_rsqrt_clamped, finite_of(narrow(1 / sqrt((double)x))))
LANES(lanes_sin, narrow(sin(2 * M_PI * x)))
LANES(lanes_cos, narrow(cos(2 * M_PI * x)))
/* For R600, LLVM passes turns, as it does later, but multiplies the result by pi where it means to
 * scale the argument. These undo that, so that a program's sine is a sine. */
LANES(lanes_sin_r600, narrow(sin(2 * M_PI * x) / M_PI))
LANES(lanes_cos_r600, narrow(cos(2 * M_PI * x) / M_PI))
