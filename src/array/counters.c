/* The array's counters and indexed names: what reports and `print` can show. */
#include "array/state.h"

#include <stddef.h>

enum { CYCLES, SECONDS, UTILISATION, DELIVERED };
enum { A_READS, B_READS, OPERAND_READS, REUSE, INTENSITY, WEIGHT_BYTES, WEIGHT_INTENSITY };
enum { REGISTER_A, REGISTER_B, REGISTER_SUM, REGISTER_SHADOW, REGISTER_OVERFLOW };
enum { MATRIX_A, MATRIX_B, MATRIX_C };

static Value counted(const Machine *machine, int offset) {
    int64_t count = 0;
    memcpy(&count, (const char *)array_counts(array_of(machine)) + offset, sizeof count);
    return value_int(count);
}

static Value pace(const ArrayDesign *design, int64_t macs, int64_t cycles, int which) {
    const double share = share_of(macs, cycles * design->rows * design->cols);
    switch (which) {
    case CYCLES: return value_int(cycles);
    case SECONDS: return value_real((double)cycles / design->clock);
    case UTILISATION: return value_real(share);
    default: return value_real(share * design_peak_tops(design));
    }
}

static Value measured(const Machine *machine, int which) {
    const Array *array = array_of(machine);
    return pace(array->design, array_counts(array)->macs, array_cycle(array), which);
}

static Value textbook(const Machine *machine, int which) {
    const Schedule *schedule = array_of(machine)->schedule;
    return pace(schedule->design, schedule->macs, schedule->textbook_cycles, which);
}

static Value peak(const Machine *machine, int which) {
    (void)which;
    return value_real(design_peak_tops(array_of(machine)->design));
}

static Value traffic(const Machine *machine, int which) {
    const ArrayDesign *design = array_of(machine)->design;
    const ArrayCounts *counts = array_counts(array_of(machine));
    const bool a_on_top = design->dataflow == DATAFLOW_IS;
    const int bytes = number_formats[design->type].bytes;
    const int64_t reads = counts->left_reads + counts->top_reads;
    const int64_t b_reads = a_on_top ? counts->left_reads : counts->top_reads;
    const int64_t weight_bytes = design->weight_bandwidth > 0
                                     ? counts->tiles_fetched * design_tile_bytes(design)
                                     : b_reads * bytes;
    switch (which) {
    case A_READS: return value_int(reads - b_reads);
    case B_READS: return value_int(b_reads);
    case OPERAND_READS: return value_int(reads);
    case REUSE: return value_real(share_of(2 * counts->macs, reads));
    case INTENSITY: return value_real(share_of(counts->macs, reads * bytes));
    case WEIGHT_BYTES: return value_int(weight_bytes);
    default: return value_real(share_of(counts->macs, weight_bytes));
    }
}

static Value scale(const Machine *machine, int which) {
    const ArrayDesign *design = array_of(machine)->design;
    if (!design->quantised)
        return value_none();
    if (which == MATRIX_C)
        return value_real(design_output_scale(design, design->layer_count - 1));
    return value_real(which == MATRIX_A ? design->a.scale : design->layers[0].b.scale);
}

#define COUNTED(field) counted, (int)offsetof(ArrayCounts, field)

const Counter array_counters[] = {
    {"cycles", UNIT_COUNT, measured, CYCLES, "clock edges"},
    {"seconds", UNIT_SECONDS, measured, SECONDS, "those cycles at the scene's clock"},
    {"macs", UNIT_COUNT, COUNTED(macs), "useful multiply-adds"},
    {"folds", UNIT_COUNT, COUNTED(folds), "tiles laid on the grid"},
    {"utilisation", UNIT_SHARE, measured, UTILISATION, "useful multiply-adds per PE-cycle"},
    {"peak_tops", UNIT_REAL, peak, 0, "formula: 2 x PEs x clock"},
    {"delivered_tops", UNIT_REAL, measured, DELIVERED, "2 x macs / seconds"},
    {"a_reads", UNIT_COUNT, traffic, A_READS, "elements of A fed into the grid"},
    {"b_reads", UNIT_COUNT, traffic, B_READS, "elements of B fed into the grid"},
    {"operand_reads", UNIT_COUNT, traffic, OPERAND_READS, "both together"},
    {"result_writes", UNIT_COUNT, COUNTED(result_writes), "sums written to the accumulators"},
    {"hops", UNIT_COUNT, COUNTED(hops), "PE-to-PE moves that fed a useful multiply-add"},
    {"reuse", UNIT_REAL, traffic, REUSE, "multiplies that each operand read took part in"},
    {"arithmetic_intensity", UNIT_REAL, traffic, INTENSITY, "macs per operand byte read"},
    {"weight_bytes", UNIT_BYTES, traffic, WEIGHT_BYTES, "bytes of B brought to the array"},
    {"weight_intensity", UNIT_REAL, traffic, WEIGHT_INTENSITY, "macs per weight byte"},
    {"overflows", UNIT_COUNT, COUNTED(overflows), "integer additions that wrapped"},
    {"breakdown.load", UNIT_COUNT, COUNTED(causes[CAUSE_LOAD]), "stationary values shift in"},
    {"breakdown.active", UNIT_COUNT, COUNTED(causes[CAUSE_ACTIVE]), "a row enters at PE(0,0)"},
    {"breakdown.stall", UNIT_COUNT, COUNTED(causes[CAUSE_STALL]), "waiting for weight memory"},
    {"breakdown.drain", UNIT_COUNT, COUNTED(causes[CAUSE_DRAIN]), "the ripple runs out"},
    {"textbook.cycles", UNIT_COUNT, textbook, CYCLES, "formula: (R + C - 1) + M a fold, no load"},
    {"textbook.utilisation", UNIT_SHARE, textbook, UTILISATION, "formula, from those cycles"},
    {"textbook.delivered_tops", UNIT_REAL, textbook, DELIVERED, "formula, from those cycles"},
    {"scale.a", UNIT_REAL, scale, MATRIX_A, "with quantise, the real value of one step of A"},
    {"scale.b", UNIT_REAL, scale, MATRIX_B, "with quantise, the real value of one step of B"},
    {"scale.c", UNIT_REAL, scale, MATRIX_C, "with quantise, the real value of one step of C"},
    {0},
};

static bool read_register(const Machine *machine, int which, const int64_t *at, Value *value,
                          Error *error) {
    const Array *array = array_of(machine);
    if (!machine_check_index(at[0], array->design->rows, "PE row", error) ||
        !machine_check_index(at[1], array->design->cols, "PE column", error))
        return false;
    const PeRegisters pe = array_registers(array, (int)at[0], (int)at[1]);
    const Value registers[] = {pe.a, pe.b, pe.sum, pe.shadow, value_int(pe.overflowed)};
    *value = registers[which];
    return value->kind != VALUE_NONE ||
           FAIL(error, NOWHERE, "this array has no shadow registers; set double_buffer: true");
}

static bool read_element(const Machine *machine, int which, const int64_t *at, Value *value,
                         Error *error) {
    const ArrayDesign *design = array_of(machine)->design;
    const int last = design->layer_count - 1;
    const Operand *operand = which == MATRIX_B ? &design->layers[0].b : &design->a;
    const int cols = which == MATRIX_C ? design->layers[last].b.cols : operand->cols;
    if (!machine_check_index(at[0], operand->rows, "row", error) ||
        !machine_check_index(at[1], cols, "column", error))
        return false;
    *value = which == MATRIX_C
                 ? array_result(array_of(machine), last, (int)at[0], (int)at[1]).output
                 : number_value(design->type, operand_word(operand, (int)at[0], (int)at[1]));
    return true;
}

const Probe array_probes[] = {
    {"pe[][].a", read_register, REGISTER_A},
    {"pe[][].b", read_register, REGISTER_B},
    {"pe[][].psum", read_register, REGISTER_SUM},
    {"pe[][].shadow", read_register, REGISTER_SHADOW},
    {"pe[][].overflow", read_register, REGISTER_OVERFLOW},
    {"a[][]", read_element, MATRIX_A},
    {"b[][]", read_element, MATRIX_B},
    {"c[][]", read_element, MATRIX_C},
    {0},
};
