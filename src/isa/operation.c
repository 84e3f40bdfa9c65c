#include "isa/operation.h"

#include "base/maths.h"
#include "isa/scalar.h"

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

/* The operands are a, b and c as words, x, y and z as floats, and i and j as signed integers. */
#define LANES(name, result)                                                                        \
    static void name(uint32_t *restrict out, const uint32_t *restrict first,                       \
                     const uint32_t *restrict second, const uint32_t *restrict third) {            \
        _Pragma("GCC unroll 4") for (int lane = 0; lane < CODE_LANES; lane++) {                    \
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

#define ANY false
#define T_ONLY true
#define LOCAL(name, opcode, sources, update, bytes)                                                \
    {                                                                                              \
        name, FORM_LOCAL, {-1, -1, opcode}, ANY, sources, SHOW_EITHER, NULL, EFFECT_LOCAL, update, \
            bytes, (opcode) >= 0x20                                                                \
    }

/* Which operations are confined to slot t follows LLVM, whose PV and PS depend on it. So does
 * MOVA_INT, to which it gives Evergreen's opcode in every family. */
static const Operation operations[] = {
    {"ADD", FORM_TWO, {0x00, 0x00, 0x00}, ANY, 2, SHOW_REAL, lanes_add, .effect = EFFECT_VALUE},
    {"MUL", FORM_TWO, {0x01, 0x01, 0x01}, ANY, 2, SHOW_REAL, lanes_mul, .effect = EFFECT_VALUE},
    {"MUL_IEEE",
     FORM_TWO,
     {0x02, 0x02, 0x02},
     ANY,
     2,
     SHOW_REAL,
     lanes_mul_ieee,
     .effect = EFFECT_VALUE},
    {"MAX", FORM_TWO, {0x03, 0x03, 0x03}, ANY, 2, SHOW_REAL, lanes_max, .effect = EFFECT_VALUE},
    {"MIN", FORM_TWO, {0x04, 0x04, 0x04}, ANY, 2, SHOW_REAL, lanes_min, .effect = EFFECT_VALUE},
    {"MAX_DX10",
     FORM_TWO,
     {0x05, 0x05, 0x05},
     ANY,
     2,
     SHOW_REAL,
     lanes_max_dx10,
     .effect = EFFECT_VALUE},
    {"MIN_DX10",
     FORM_TWO,
     {0x06, 0x06, 0x06},
     ANY,
     2,
     SHOW_REAL,
     lanes_min_dx10,
     .effect = EFFECT_VALUE},
    {"SETE", FORM_TWO, {0x08, 0x08, 0x08}, ANY, 2, SHOW_REAL, lanes_sete, .effect = EFFECT_VALUE},
    {"SETGT", FORM_TWO, {0x09, 0x09, 0x09}, ANY, 2, SHOW_REAL, lanes_setgt, .effect = EFFECT_VALUE},
    {"SETGE", FORM_TWO, {0x0A, 0x0A, 0x0A}, ANY, 2, SHOW_REAL, lanes_setge, .effect = EFFECT_VALUE},
    {"SETNE", FORM_TWO, {0x0B, 0x0B, 0x0B}, ANY, 2, SHOW_REAL, lanes_setne, .effect = EFFECT_VALUE},
    {"SETE_DX10",
     FORM_TWO,
     {0x0C, 0x0C, 0x0C},
     ANY,
     2,
     SHOW_REAL,
     lanes_equal,
     .effect = EFFECT_VALUE},
    {"SETGT_DX10",
     FORM_TWO,
     {0x0D, 0x0D, 0x0D},
     ANY,
     2,
     SHOW_REAL,
     lanes_greater,
     .effect = EFFECT_VALUE},
    {"SETGE_DX10",
     FORM_TWO,
     {0x0E, 0x0E, 0x0E},
     ANY,
     2,
     SHOW_REAL,
     lanes_at_least,
     .effect = EFFECT_VALUE},
    {"SETNE_DX10",
     FORM_TWO,
     {0x0F, 0x0F, 0x0F},
     ANY,
     2,
     SHOW_REAL,
     lanes_unequal,
     .effect = EFFECT_VALUE},
    {"FRACT", FORM_TWO, {0x10, 0x10, 0x10}, ANY, 1, SHOW_REAL, lanes_fract, .effect = EFFECT_VALUE},
    {"TRUNC", FORM_TWO, {0x11, 0x11, 0x11}, ANY, 1, SHOW_REAL, lanes_trunc, .effect = EFFECT_VALUE},
    {"CEIL", FORM_TWO, {0x12, 0x12, 0x12}, ANY, 1, SHOW_REAL, lanes_ceil, .effect = EFFECT_VALUE},
    {"RNDNE", FORM_TWO, {0x13, 0x13, 0x13}, ANY, 1, SHOW_REAL, lanes_rndne, .effect = EFFECT_VALUE},
    {"FLOOR", FORM_TWO, {0x14, 0x14, 0x14}, ANY, 1, SHOW_REAL, lanes_floor, .effect = EFFECT_VALUE},
    {"MOV", FORM_TWO, {0x19, 0x19, 0x19}, ANY, 1, SHOW_EITHER, lanes_mov, .effect = EFFECT_VALUE},
    {"NOP", FORM_TWO, {0x1A, 0x1A, 0x1A}, ANY, 0, SHOW_EITHER, NULL, .effect = EFFECT_NONE},
    {"PRED_SETE",
     FORM_TWO,
     {0x20, 0x20, 0x20},
     ANY,
     2,
     SHOW_REAL,
     lanes_equal,
     .effect = EFFECT_PREDICATE},
    {"PRED_SETGT",
     FORM_TWO,
     {0x21, 0x21, 0x21},
     ANY,
     2,
     SHOW_REAL,
     lanes_greater,
     .effect = EFFECT_PREDICATE},
    {"PRED_SETGE",
     FORM_TWO,
     {0x22, 0x22, 0x22},
     ANY,
     2,
     SHOW_REAL,
     lanes_at_least,
     .effect = EFFECT_PREDICATE},
    {"PRED_SETNE",
     FORM_TWO,
     {0x23, 0x23, 0x23},
     ANY,
     2,
     SHOW_REAL,
     lanes_unequal,
     .effect = EFFECT_PREDICATE},
    {"PRED_SETE_INT",
     FORM_TWO,
     {0x42, 0x42, 0x42},
     ANY,
     2,
     SHOW_INTEGER,
     lanes_equal_int,
     .effect = EFFECT_PREDICATE},
    {"PRED_SETGT_INT",
     FORM_TWO,
     {0x43, 0x43, 0x43},
     ANY,
     2,
     SHOW_INTEGER,
     lanes_greater_int,
     .effect = EFFECT_PREDICATE},
    {"PRED_SETGE_INT",
     FORM_TWO,
     {0x44, 0x44, 0x44},
     ANY,
     2,
     SHOW_INTEGER,
     lanes_at_least_int,
     .effect = EFFECT_PREDICATE},
    {"PRED_SETNE_INT",
     FORM_TWO,
     {0x45, 0x45, 0x45},
     ANY,
     2,
     SHOW_INTEGER,
     lanes_unequal_int,
     .effect = EFFECT_PREDICATE},
    {"KILLE", FORM_TWO, {0x2C, 0x2C, 0x2C}, ANY, 2, SHOW_REAL, lanes_equal, .effect = EFFECT_KILL},
    {"KILLGT",
     FORM_TWO,
     {0x2D, 0x2D, 0x2D},
     ANY,
     2,
     SHOW_REAL,
     lanes_greater,
     .effect = EFFECT_KILL},
    {"KILLGE",
     FORM_TWO,
     {0x2E, 0x2E, 0x2E},
     ANY,
     2,
     SHOW_REAL,
     lanes_at_least,
     .effect = EFFECT_KILL},
    {"KILLNE",
     FORM_TWO,
     {0x2F, 0x2F, 0x2F},
     ANY,
     2,
     SHOW_REAL,
     lanes_unequal,
     .effect = EFFECT_KILL},
    {"AND_INT", FORM_TWO, {0x30, 0x30, 0x30}, ANY, 2, SHOW_BITS, lanes_and, .effect = EFFECT_VALUE},
    {"OR_INT", FORM_TWO, {0x31, 0x31, 0x31}, ANY, 2, SHOW_BITS, lanes_or, .effect = EFFECT_VALUE},
    {"XOR_INT", FORM_TWO, {0x32, 0x32, 0x32}, ANY, 2, SHOW_BITS, lanes_xor, .effect = EFFECT_VALUE},
    {"NOT_INT", FORM_TWO, {0x33, 0x33, 0x33}, ANY, 1, SHOW_BITS, lanes_not, .effect = EFFECT_VALUE},
    {"ADD_INT",
     FORM_TWO,
     {0x34, 0x34, 0x34},
     ANY,
     2,
     SHOW_INTEGER,
     lanes_add_int,
     .effect = EFFECT_VALUE},
    {"SUB_INT",
     FORM_TWO,
     {0x35, 0x35, 0x35},
     ANY,
     2,
     SHOW_INTEGER,
     lanes_sub_int,
     .effect = EFFECT_VALUE},
    {"MAX_INT",
     FORM_TWO,
     {0x36, 0x36, 0x36},
     ANY,
     2,
     SHOW_INTEGER,
     lanes_max_int,
     .effect = EFFECT_VALUE},
    {"MIN_INT",
     FORM_TWO,
     {0x37, 0x37, 0x37},
     ANY,
     2,
     SHOW_INTEGER,
     lanes_min_int,
     .effect = EFFECT_VALUE},
    {"MAX_UINT",
     FORM_TWO,
     {0x38, 0x38, 0x38},
     ANY,
     2,
     SHOW_INTEGER,
     lanes_max_uint,
     .effect = EFFECT_VALUE},
    {"MIN_UINT",
     FORM_TWO,
     {0x39, 0x39, 0x39},
     ANY,
     2,
     SHOW_INTEGER,
     lanes_min_uint,
     .effect = EFFECT_VALUE},
    {"SETE_INT",
     FORM_TWO,
     {0x3A, 0x3A, 0x3A},
     ANY,
     2,
     SHOW_INTEGER,
     lanes_equal_int,
     .effect = EFFECT_VALUE},
    {"SETGT_INT",
     FORM_TWO,
     {0x3B, 0x3B, 0x3B},
     ANY,
     2,
     SHOW_INTEGER,
     lanes_greater_int,
     .effect = EFFECT_VALUE},
    {"SETGE_INT",
     FORM_TWO,
     {0x3C, 0x3C, 0x3C},
     ANY,
     2,
     SHOW_INTEGER,
     lanes_at_least_int,
     .effect = EFFECT_VALUE},
    {"SETNE_INT",
     FORM_TWO,
     {0x3D, 0x3D, 0x3D},
     ANY,
     2,
     SHOW_INTEGER,
     lanes_unequal_int,
     .effect = EFFECT_VALUE},
    {"SETGT_UINT",
     FORM_TWO,
     {0x3E, 0x3E, 0x3E},
     ANY,
     2,
     SHOW_INTEGER,
     lanes_greater_uint,
     .effect = EFFECT_VALUE},
    {"SETGE_UINT",
     FORM_TWO,
     {0x3F, 0x3F, 0x3F},
     ANY,
     2,
     SHOW_INTEGER,
     lanes_at_least_uint,
     .effect = EFFECT_VALUE},
    {"ASHR",
     FORM_TWO,
     {0x70, 0x70, 0x15},
     ANY,
     2,
     SHOW_INTEGER,
     lanes_ashr,
     .effect = EFFECT_VALUE},
    {"LSHR",
     FORM_TWO,
     {0x71, 0x71, 0x16},
     ANY,
     2,
     SHOW_INTEGER,
     lanes_lshr,
     .effect = EFFECT_VALUE},
    {"LSHL",
     FORM_TWO,
     {0x72, 0x72, 0x17},
     ANY,
     2,
     SHOW_INTEGER,
     lanes_lshl,
     .effect = EFFECT_VALUE},
    {"DOT4", FORM_TWO, {0x50, 0x50, 0xBE}, ANY, 2, SHOW_REAL, lanes_mul, .effect = EFFECT_DOT},
    {"CUBE", FORM_TWO, {0x52, 0x52, 0xC0}, ANY, 2, SHOW_REAL, lanes_mov, .effect = EFFECT_CUBE},
    {"MOVA_INT",
     FORM_TWO,
     {0xCC, 0xCC, 0xCC},
     ANY,
     1,
     SHOW_INTEGER,
     lanes_mov,
     .effect = EFFECT_INDEX},
    {"GROUP_BARRIER",
     FORM_TWO,
     {-1, -1, 0x54},
     ANY,
     0,
     SHOW_INTEGER,
     NULL,
     .effect = EFFECT_BARRIER},
    {"ADDC_UINT",
     FORM_TWO,
     {-1, -1, 0x52},
     ANY,
     2,
     SHOW_INTEGER,
     lanes_addc,
     .effect = EFFECT_VALUE},
    {"SUBB_UINT",
     FORM_TWO,
     {-1, -1, 0x53},
     ANY,
     2,
     SHOW_INTEGER,
     lanes_subb,
     .effect = EFFECT_VALUE},
    {"BFM_INT", FORM_TWO, {-1, -1, 0xA0}, ANY, 2, SHOW_INTEGER, lanes_bfm, .effect = EFFECT_VALUE},
    {"FLT32_TO_FLT16",
     FORM_TWO,
     {-1, -1, 0xA2},
     ANY,
     1,
     SHOW_REAL,
     lanes_to_half,
     .effect = EFFECT_VALUE},
    {"FLT16_TO_FLT32",
     FORM_TWO,
     {-1, -1, 0xA3},
     ANY,
     1,
     SHOW_BITS,
     lanes_from_half,
     .effect = EFFECT_VALUE},
    {"BCNT_INT", FORM_TWO, {-1, -1, 0xAA}, ANY, 1, SHOW_BITS, lanes_bcnt, .effect = EFFECT_VALUE},
    {"FFBH_UINT", FORM_TWO, {-1, -1, 0xAB}, ANY, 1, SHOW_BITS, lanes_ffbh, .effect = EFFECT_VALUE},
    {"FFBL_INT", FORM_TWO, {-1, -1, 0xAC}, ANY, 1, SHOW_BITS, lanes_ffbl, .effect = EFFECT_VALUE},
    {"MULHI_UINT24",
     FORM_TWO,
     {-1, -1, 0xB2},
     ANY,
     2,
     SHOW_INTEGER,
     lanes_mulhi_uint24,
     .effect = EFFECT_VALUE},
    {"MUL_UINT24",
     FORM_TWO,
     {-1, -1, 0xB5},
     ANY,
     2,
     SHOW_INTEGER,
     lanes_mul_uint24,
     .effect = EFFECT_VALUE},
    {"FLT_TO_INT",
     FORM_TWO,
     {-1, -1, 0x50},
     ANY,
     1,
     SHOW_REAL,
     lanes_to_int,
     .effect = EFFECT_VALUE},
    {"FLT_TO_INT",
     FORM_TWO,
     {0x6B, 0x6B, -1},
     T_ONLY,
     1,
     SHOW_REAL,
     lanes_to_int,
     .effect = EFFECT_VALUE},
    {"FLT_TO_UINT",
     FORM_TWO,
     {0x79, 0x79, 0x9A},
     T_ONLY,
     1,
     SHOW_REAL,
     lanes_to_uint,
     .effect = EFFECT_VALUE},
    {"INT_TO_FLT",
     FORM_TWO,
     {0x6C, 0x6C, 0x9B},
     T_ONLY,
     1,
     SHOW_INTEGER,
     lanes_from_int,
     .effect = EFFECT_VALUE},
    {"UINT_TO_FLT",
     FORM_TWO,
     {0x6D, 0x6D, 0x9C},
     T_ONLY,
     1,
     SHOW_INTEGER,
     lanes_from_uint,
     .effect = EFFECT_VALUE},
    {"EXP_IEEE",
     FORM_TWO,
     {0x61, 0x61, 0x81},
     T_ONLY,
     1,
     SHOW_REAL,
     lanes_exp,
     .effect = EFFECT_VALUE},
    {"LOG_IEEE",
     FORM_TWO,
     {0x63, 0x63, 0x83},
     T_ONLY,
     1,
     SHOW_REAL,
     lanes_log,
     .effect = EFFECT_VALUE},
    {"RECIP_IEEE",
     FORM_TWO,
     {0x66, 0x66, 0x86},
     T_ONLY,
     1,
     SHOW_REAL,
     lanes_recip,
     .effect = EFFECT_VALUE},
    {"RECIPSQRT_CLAMPED",
     FORM_TWO,
     {0x67, 0x67, 0x87},
     T_ONLY,
     1,
     SHOW_REAL,
     lanes_rsqrt_clamped,
     .effect = EFFECT_VALUE},
    {"RECIPSQRT_IEEE",
     FORM_TWO,
     {0x69, 0x69, 0x89},
     T_ONLY,
     1,
     SHOW_REAL,
     lanes_rsqrt,
     .effect = EFFECT_VALUE},
    {"SIN", FORM_TWO, {0x6E, -1, -1}, T_ONLY, 1, SHOW_REAL, lanes_sin_r600, .effect = EFFECT_VALUE},
    {"COS", FORM_TWO, {0x6F, -1, -1}, T_ONLY, 1, SHOW_REAL, lanes_cos_r600, .effect = EFFECT_VALUE},
    {"SIN", FORM_TWO, {-1, 0x6E, 0x8D}, T_ONLY, 1, SHOW_REAL, lanes_sin, .effect = EFFECT_VALUE},
    {"COS", FORM_TWO, {-1, 0x6F, 0x8E}, T_ONLY, 1, SHOW_REAL, lanes_cos, .effect = EFFECT_VALUE},
    {"MULLO_INT",
     FORM_TWO,
     {0x73, 0x73, 0x8F},
     T_ONLY,
     2,
     SHOW_INTEGER,
     lanes_mullo,
     .effect = EFFECT_VALUE},
    {"MULHI_INT",
     FORM_TWO,
     {0x74, 0x74, 0x90},
     T_ONLY,
     2,
     SHOW_INTEGER,
     lanes_mulhi_int,
     .effect = EFFECT_VALUE},
    {"MULLO_UINT",
     FORM_TWO,
     {0x75, 0x75, 0x91},
     T_ONLY,
     2,
     SHOW_INTEGER,
     lanes_mullo,
     .effect = EFFECT_VALUE},
    {"MULHI_UINT",
     FORM_TWO,
     {0x76, 0x76, 0x92},
     T_ONLY,
     2,
     SHOW_INTEGER,
     lanes_mulhi_uint,
     .effect = EFFECT_VALUE},
    {"RECIP_UINT",
     FORM_TWO,
     {0x78, 0x78, 0x94},
     T_ONLY,
     1,
     SHOW_INTEGER,
     lanes_recip_uint,
     .effect = EFFECT_VALUE},

    {"BFE_UINT",
     FORM_THREE,
     {-1, -1, 0x04},
     ANY,
     3,
     SHOW_INTEGER,
     lanes_bfe_uint,
     .effect = EFFECT_VALUE},
    {"BFE_INT",
     FORM_THREE,
     {-1, -1, 0x05},
     ANY,
     3,
     SHOW_INTEGER,
     lanes_bfe_int,
     .effect = EFFECT_VALUE},
    {"BFI_INT", FORM_THREE, {-1, -1, 0x06}, ANY, 3, SHOW_BITS, lanes_bfi, .effect = EFFECT_VALUE},
    {"FMA", FORM_THREE, {-1, -1, 0x07}, ANY, 3, SHOW_REAL, lanes_fma, .effect = EFFECT_VALUE},
    {"BIT_ALIGN_INT",
     FORM_THREE,
     {-1, -1, 0x0C},
     ANY,
     3,
     SHOW_INTEGER,
     lanes_bit_align,
     .effect = EFFECT_VALUE},
    {"MULADD_UINT24",
     FORM_THREE,
     {-1, -1, 0x10},
     ANY,
     3,
     SHOW_INTEGER,
     lanes_muladd_uint24,
     .effect = EFFECT_VALUE},
    {"MULADD",
     FORM_THREE,
     {0x10, 0x10, 0x14},
     ANY,
     3,
     SHOW_REAL,
     lanes_muladd,
     .effect = EFFECT_VALUE},
    {"MULADD_IEEE",
     FORM_THREE,
     {0x14, 0x14, 0x18},
     ANY,
     3,
     SHOW_REAL,
     lanes_muladd_ieee,
     .effect = EFFECT_VALUE},
    {"CNDE",
     FORM_THREE,
     {0x18, 0x18, 0x19},
     ANY,
     3,
     SHOW_EITHER,
     lanes_cnde,
     .effect = EFFECT_VALUE},
    {"CNDGT",
     FORM_THREE,
     {0x19, 0x19, 0x1A},
     ANY,
     3,
     SHOW_EITHER,
     lanes_cndgt,
     .effect = EFFECT_VALUE},
    {"CNDGE",
     FORM_THREE,
     {0x1A, 0x1A, 0x1B},
     ANY,
     3,
     SHOW_EITHER,
     lanes_cndge,
     .effect = EFFECT_VALUE},
    {"CNDE_INT",
     FORM_THREE,
     {0x1C, 0x1C, 0x1C},
     ANY,
     3,
     SHOW_EITHER,
     lanes_cnde_int,
     .effect = EFFECT_VALUE},
    {"CNDGT_INT",
     FORM_THREE,
     {0x1D, 0x1D, 0x1D},
     ANY,
     3,
     SHOW_EITHER,
     lanes_cndgt_int,
     .effect = EFFECT_VALUE},
    {"CNDGE_INT",
     FORM_THREE,
     {0x1E, 0x1E, 0x1E},
     ANY,
     3,
     SHOW_EITHER,
     lanes_cndge_int,
     .effect = EFFECT_VALUE},

    LOCAL("LDS_ADD", 0x00, 2, UPDATE_ADD, 4),
    LOCAL("LDS_SUB", 0x01, 2, UPDATE_SUBTRACT, 4),
    LOCAL("LDS_MIN_INT", 0x05, 2, UPDATE_MIN, 4),
    LOCAL("LDS_MAX_INT", 0x06, 2, UPDATE_MAX, 4),
    LOCAL("LDS_MIN_UINT", 0x07, 2, UPDATE_MIN_UNSIGNED, 4),
    LOCAL("LDS_MAX_UINT", 0x08, 2, UPDATE_MAX_UNSIGNED, 4),
    LOCAL("LDS_AND", 0x09, 2, UPDATE_AND, 4),
    LOCAL("LDS_OR", 0x0A, 2, UPDATE_OR, 4),
    LOCAL("LDS_XOR", 0x0B, 2, UPDATE_XOR, 4),
    LOCAL("LDS_WRITE", 0x0D, 2, UPDATE_WRITE, 4),
    LOCAL("LDS_CMPST", 0x10, 3, UPDATE_COMPARE, 4),
    LOCAL("LDS_BYTE_WRITE", 0x12, 2, UPDATE_WRITE, 1),
    LOCAL("LDS_SHORT_WRITE", 0x13, 2, UPDATE_WRITE, 2),
    LOCAL("LDS_ADD_RET", 0x20, 2, UPDATE_ADD, 4),
    LOCAL("LDS_SUB_RET", 0x21, 2, UPDATE_SUBTRACT, 4),
    LOCAL("LDS_MIN_INT_RET", 0x25, 2, UPDATE_MIN, 4),
    LOCAL("LDS_MAX_INT_RET", 0x26, 2, UPDATE_MAX, 4),
    LOCAL("LDS_MIN_UINT_RET", 0x27, 2, UPDATE_MIN_UNSIGNED, 4),
    LOCAL("LDS_MAX_UINT_RET", 0x28, 2, UPDATE_MAX_UNSIGNED, 4),
    LOCAL("LDS_AND_RET", 0x29, 2, UPDATE_AND, 4),
    LOCAL("LDS_OR_RET", 0x2A, 2, UPDATE_OR, 4),
    LOCAL("LDS_XOR_RET", 0x2B, 2, UPDATE_XOR, 4),
    LOCAL("LDS_WRXCHG_RET", 0x2D, 2, UPDATE_WRITE, 4),
    LOCAL("LDS_CMPST_RET", 0x30, 3, UPDATE_COMPARE, 4),
    LOCAL("LDS_READ_RET", 0x32, 1, UPDATE_READ, 4),
    LOCAL("LDS_BYTE_READ_RET", 0x36, 1, UPDATE_READ_SIGNED, 1),
    LOCAL("LDS_UBYTE_READ_RET", 0x37, 1, UPDATE_READ, 1),
    LOCAL("LDS_SHORT_READ_RET", 0x38, 1, UPDATE_READ_SIGNED, 2),
    LOCAL("LDS_USHORT_READ_RET", 0x39, 1, UPDATE_READ, 2),
};

const Operation *operation_find(CodeFamily family, OperationForm form, int opcode) {
    for (int i = 0; i < COUNT_OF(operations); i++)
        if (operations[i].form == form && operations[i].opcodes[family] == opcode)
            return &operations[i];
    return NULL;
}

uint32_t operation_update(Update update, uint32_t old, uint32_t value, uint32_t other) {
    switch (update) {
    case UPDATE_READ:
    case UPDATE_READ_SIGNED: break;
    case UPDATE_WRITE: return value;
    case UPDATE_MASKED: return (old & ~other) | value;
    case UPDATE_COMPARE: return old == other ? value : old;
    case UPDATE_ADD: return old + value;
    case UPDATE_SUBTRACT: return old - value;
    case UPDATE_MIN: return (int32_t)value < (int32_t)old ? value : old;
    case UPDATE_MAX: return (int32_t)value > (int32_t)old ? value : old;
    case UPDATE_MIN_UNSIGNED: return value < old ? value : old;
    case UPDATE_MAX_UNSIGNED: return value > old ? value : old;
    case UPDATE_AND: return old & value;
    case UPDATE_OR: return old | value;
    case UPDATE_XOR: return old ^ value;
    case UPDATE_INCREMENT: return old >= value ? 0 : old + 1;
    case UPDATE_DECREMENT: return old == 0 || old > value ? value : old - 1;
    }
    return old;
}
