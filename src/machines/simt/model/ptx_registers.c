#include "machines/simt/model/ptx_registers.h"

#include "base/widest_vectors.h"
#include "machines/simt/model/access.h"
#include "machines/simt/model/lane_arithmetic.h"
#include "machines/simt/model/storage.h"

typedef uint64_t WideWord __attribute__((may_alias));

static void fill(PtxLanes *values, uint64_t value) {
    for (int lane = 0; lane < PTX_LANES; lane++)
        values->of[lane] = value;
}

/* Of a number that counts along x, then y, then z. */
static int coordinate(int number, const int sizes[3], int axis) {
    return axis == 0   ? number % sizes[0]
           : axis == 1 ? number / sizes[0] % sizes[1]
                       : number / sizes[0] / sizes[1];
}

static void read_thread_index(const Simt *simt, const SimtWarp *warp, int axis, PtxLanes *values) {
    const int *sizes = simt->design->block_sizes;
    const int first = warp->first_thread - warp->block * simt->design->block;
    int at[3] = {coordinate(first, sizes, 0), coordinate(first, sizes, 1),
                 coordinate(first, sizes, 2)};
    for (int lane = 0; lane < PTX_LANES; lane++) {
        values->of[lane] = (uint64_t)at[axis];
        for (int i = 0; i < 3 && ++at[i] == sizes[i]; i++)
            at[i] = 0;
    }
}

static uint64_t value_of_lane(PtxSpecial special, int lane) {
    const uint32_t own = UINT32_C(1) << lane;
    switch (special) {
    case PTX_LANEID: return (uint64_t)lane;
    case PTX_LANEMASK_EQ: return own;
    case PTX_LANEMASK_LT: return own - 1;
    case PTX_LANEMASK_LE: return own | (own - 1);
    case PTX_LANEMASK_GT: return (uint32_t) ~(own | (own - 1));
    default: return (uint32_t) ~(own - 1);
    }
}

static int64_t value_of_warp(const Simt *simt, const SimtWarp *warp, int special) {
    const SimtDesign *design = simt->design;
    if (special < PTX_CTAID)
        return design->block_sizes[special - PTX_NTID];
    if (special < PTX_NCTAID)
        return coordinate(warp->block, design->grid_sizes, special - PTX_CTAID);
    if (special < PTX_LANEID)
        return design->grid_sizes[special - PTX_NCTAID];
    return special == PTX_WARPID ? warp->slot : special == PTX_SMID ? warp->sm : simt_cycle(simt);
}

static void read_special(const Simt *simt, const SimtWarp *warp, int special, PtxLanes *values) {
    if (special < PTX_NTID)
        read_thread_index(simt, warp, special, values);
    else if (special < PTX_LANEID || special > PTX_LANEMASK_GE)
        fill(values, (uint64_t)value_of_warp(simt, warp, special));
    else
        for (int lane = 0; lane < PTX_LANES; lane++)
            values->of[lane] = value_of_lane((PtxSpecial)special, lane);
}

static const uint32_t *words_of(const Simt *simt, const SimtWarp *warp, const PtxOperand *operand) {
    return pages_view(&simt->machine.bulk, simt_plane_at(simt, warp->home, (size_t)operand->word));
}

static void read_register(const uint32_t *restrict words, const PtxOperand *operand,
                          uint64_t *restrict values) {
    const uint64_t kept = UINT64_MAX >> (64 - operand->type.bits);
    const uint64_t sign = (uint64_t)(operand->type.kind == PTX_SIGNED) << (operand->type.bits - 1);
    const uint64_t flipped = sign | operand->negated;
    if (operand->wide)
        for (int lane = 0; lane < PTX_LANES; lane++)
            values[lane] = ((((const WideWord *)words)[lane] & kept) ^ flipped) - sign;
    else
        for (int lane = 0; lane < PTX_LANES; lane++)
            values[lane] = ((words[lane] & kept) ^ flipped) - sign;
}

WIDEST_VECTORS void ptx_read(const Simt *simt, const SimtWarp *warp, const PtxOperand *operand,
                             PtxLanes *values) {
    if (operand->kind == PTX_REGISTER)
        read_register(words_of(simt, warp, operand), operand, values->of);
    else if (operand->kind == PTX_SPECIAL)
        read_special(simt, warp, (int)operand->value, values);
    else if (operand->kind == PTX_FRAME)
        fill(values, PTX_LOCAL_ADDRESS + ptx_frame_at(simt->program->ptx, warp->path.calls) +
                         operand->value);
    else
        fill(values, operand->value);
}

uint64_t ptx_read_truth(const Simt *simt, const SimtWarp *warp, const PtxOperand *operand) {
    if (operand->kind != PTX_REGISTER)
        return operand->value ? UINT64_MAX : 0;
    return simt_true_lanes(words_of(simt, warp, operand), PTX_LANES) ^
           (operand->negated ? UINT64_MAX : 0);
}

static void write_all(uint32_t *restrict words, const PtxOperand *operand,
                      const uint64_t *restrict values) {
    const uint64_t kept = UINT64_MAX >> (64 - operand->type.bits);
    const uint64_t sign = (uint64_t)(operand->type.kind == PTX_SIGNED) << (operand->type.bits - 1);
    if (operand->wide)
        for (int lane = 0; lane < PTX_LANES; lane++)
            ((WideWord *)words)[lane] = ((values[lane] & kept) ^ sign) - sign;
    else
        for (int lane = 0; lane < PTX_LANES; lane++)
            words[lane] =
                (((uint32_t)values[lane] & (uint32_t)kept) ^ (uint32_t)sign) - (uint32_t)sign;
}

static void write_some(uint32_t *words, const PtxOperand *operand, const uint64_t *values,
                       uint64_t mask) {
    for (; mask; mask &= mask - 1) {
        const int lane = __builtin_ctzll(mask);
        if (operand->wide)
            ((WideWord *)words)[lane] = ptx_extend(values[lane], operand->type);
        else
            words[lane] = (uint32_t)ptx_extend(values[lane], operand->type);
    }
}

WIDEST_VECTORS void ptx_write(const PtxIssue *issue, const PtxOperand *operand,
                              const PtxLanes *values) {
    Simt *simt = issue->simt;
    if (operand->kind != PTX_REGISTER)
        return;
    uint32_t *words =
        pages_write(&simt->machine.bulk,
                    simt_plane_at(simt, issue->warp->home, (size_t)operand->word), &(size_t){1});
    if (issue->mask == issue->warp->all_lanes)
        write_all(words, operand, values->of);
    else
        write_some(words, operand, values->of, issue->mask);
    if (event_wanted(simt->sink, SIMT_EVENT_WRITE))
        for (uint64_t left = issue->mask; left; left &= left - 1)
            simt_tell_of_variable(simt, issue->warp, __builtin_ctzll(left), operand->variable);
}
