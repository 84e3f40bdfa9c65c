/* The ALU's arithmetic: for each operation, a function that computes all the lanes of a wave. */
#ifndef SYSTOLE_R600_ISA_LANE_ARITHMETIC_H
#define SYSTOLE_R600_ISA_LANE_ARITHMETIC_H

#include <stdint.h>

typedef void LaneFunction(uint32_t *out, const uint32_t *first, const uint32_t *second,
                          const uint32_t *third);

/* Floats. */
LaneFunction lanes_add, lanes_mul, lanes_mul_ieee, lanes_muladd, lanes_muladd_ieee, lanes_fma,
    lanes_max, lanes_min, lanes_max_dx10, lanes_min_dx10, lanes_sete, lanes_setgt, lanes_setge,
    lanes_setne, lanes_equal, lanes_greater, lanes_at_least, lanes_unequal, lanes_cnde, lanes_cndgt,
    lanes_cndge, lanes_fract, lanes_trunc, lanes_ceil, lanes_rndne, lanes_floor, lanes_mov;

/* Integers and bits. */
LaneFunction lanes_and, lanes_or, lanes_xor, lanes_not, lanes_add_int, lanes_sub_int, lanes_addc,
    lanes_subb, lanes_max_int, lanes_min_int, lanes_max_uint, lanes_min_uint, lanes_equal_int,
    lanes_greater_int, lanes_at_least_int, lanes_unequal_int, lanes_greater_uint,
    lanes_at_least_uint, lanes_cnde_int, lanes_cndgt_int, lanes_cndge_int, lanes_ashr, lanes_lshr,
    lanes_lshl, lanes_mullo, lanes_mulhi_int, lanes_mulhi_uint, lanes_mul_uint24,
    lanes_mulhi_uint24, lanes_muladd_uint24, lanes_recip_uint, lanes_bfe_uint, lanes_bfe_int,
    lanes_bfi, lanes_bfm, lanes_bit_align, lanes_bcnt, lanes_ffbh, lanes_ffbl;

/* Conversions. */
LaneFunction lanes_to_int, lanes_to_uint, lanes_from_int, lanes_from_uint, lanes_to_half,
    lanes_from_half;

/* Transcendentals. */
LaneFunction lanes_exp, lanes_log, lanes_recip, lanes_rsqrt, lanes_rsqrt_clamped, lanes_sin,
    lanes_cos, lanes_sin_r600, lanes_cos_r600;

#endif
