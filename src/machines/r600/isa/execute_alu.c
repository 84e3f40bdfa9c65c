/* Bundles. Every slot computes all its lanes into a row, which the next bundle may read as PV or
 * PS; then the lanes that are active go to the registers. */
#include "machines/r600/isa/scalar.h"
#include "machines/r600/isa/wave_storage.h"

#include <math.h>
#include <string.h>

static uint32_t *results(const Execution *run, int bank, int unit) {
    return wave_row(run, wave_result_row(run->code, bank, unit));
}

/* The word that a lane's index picks; NULL on a fault. */
static uint32_t *indexed_word(const Site *site, int row, int lane) {
    const Execution *run = site->run;
    const int channel = row % CODE_CHANNELS, registers = run->code->registers;
    const int limit = registers + (channel == 0 ? run->code->decoded->spare_registers : 0);
    const int64_t number = row / CODE_CHANNELS + (int64_t)(int32_t)wave_extra(run, ROW_INDEX)[lane];
    if (number < 0 || number >= limit) {
        wave_fault(site, lane,
                   "indexes register %lld, out of bounds of the %d that there are; check the index "
                   "into the private array",
                   (long long)number, limit);
        return NULL;
    }
    if (number >= registers)
        return &wave_extra(run, ROW_SPARE + (int)number - registers)[lane];
    return &wave_channel(run, (int)number, channel)[lane];
}

static bool gather(const Site *site, int row, uint64_t lanes, Row out) {
    memset(out, 0, sizeof(Row));
    while (lanes) {
        const int lane = wave_next_lane(&lanes);
        const uint32_t *word = indexed_word(site, row, lane);
        if (!word)
            return false;
        out[lane] = *word;
    }
    return true;
}

static bool scatter(const Site *site, int row, uint64_t lanes, const Row values) {
    while (lanes) {
        const int lane = wave_next_lane(&lanes);
        uint32_t *word = indexed_word(site, row, lane);
        if (!word)
            return false;
        *word = values[lane];
    }
    return true;
}

static const uint32_t *change_sign(const Source *source, const uint32_t *values, Row out) {
    const uint32_t keep = source->absolute ? ~SCALAR_SIGN : UINT32_MAX;
    const uint32_t flip = source->negate ? SCALAR_SIGN : 0;
    if (values != out)
        memcpy(out, values, sizeof(Row));
    for (int lane = 0; lane < CODE_LANES; lane++)
        out[lane] = (out[lane] & keep) ^ flip;
    return out;
}

/* The operand's row, in the storage or else in `spare`; NULL on a fault. */
static const uint32_t *operand(const Site *site, const Source *source, int bank, uint64_t lanes,
                               Row spare) {
    const Execution *run = site->run;
    if (source->row != NO_ROW)
        return wave_row(run, source->row);
    const uint32_t *values = spare;
    switch (source->kind) {
    case SOURCE_REGISTER: values = wave_row(run, (int)source->value); break;
    case SOURCE_PREVIOUS: values = results(run, !bank, (int)source->value); break;
    case SOURCE_NUMBER: row_fill(spare, source->value); break;
    case SOURCE_CONSTANT: row_fill(spare, run->launch->constants[source->value]); break;
    case SOURCE_QUEUE: values = wave_extra(run, ROW_QUEUE); break;
    case SOURCE_INDEXED:
        if (!gather(site, (int)source->value, lanes, spare))
            return NULL;
    }
    return source->negate || source->absolute ? change_sign(source, values, spare) : values;
}

static void modify_result(const Slot *slot, Row values) {
    static const float scales[] = {1, 2, 4, 0.5F};
    for (int lane = 0; lane < CODE_LANES; lane++) {
        const float value = scalar_real(values[lane]) * scales[slot->scale];
        values[lane] = scalar_bits(!slot->clamp ? value : value > 1 ? 1 : value > 0 ? value : 0);
    }
}

static bool compute(const Site *site, const Slot *slot, int bank, uint64_t lanes, Row out) {
    const Operation *operation = slot->operation;
    _Alignas(64) Row spare[3];
    const uint32_t *any = site->run->storage, *operands[3] = {any, any, any};
    for (int i = 0; i < operation->sources && i < 3; i++) {
        operands[i] = operand(site, &slot->sources[i], bank, lanes, spare[i]);
        if (!operands[i])
            return false;
    }
    if (operation->effect == EFFECT_LOCAL)
        return wave_access_local(site, operation, operands, lanes);
    if (!operation->compute)
        return true;
    operation->compute(out, operands[0], operands[1], operands[2]);
    if (operation->effect == EFFECT_VALUE && (slot->scale || slot->clamp))
        modify_result(slot, out);
    /* LLVM bundles an indexed write with later reads of the same array, and means them to see it.
     */
    return !slot->indexed || scatter(site, slot->target, lanes, out);
}

static void sum_slots(float values[CODE_CHANNELS]) {
    const float sum = values[0] + values[1] + values[2] + values[3];
    for (int i = 0; i < CODE_CHANNELS; i++)
        values[i] = sum;
}

/* From (z, z, x, y) to t, s, twice the major axis, and the face. */
static void project_on_cube(float values[CODE_CHANNELS]) {
    const float x = values[2], y = values[3], z = values[0];
    if (fabsf(z) >= fabsf(x) && fabsf(z) >= fabsf(y))
        memcpy(values, (float[]){-y, z < 0 ? -x : x, 2 * z, z < 0 ? 5 : 4}, sizeof(float[4]));
    else if (fabsf(y) >= fabsf(x))
        memcpy(values, (float[]){y < 0 ? -z : z, x, 2 * y, y < 0 ? 3 : 2}, sizeof(float[4]));
    else
        memcpy(values, (float[]){-y, x < 0 ? z : -z, 2 * x, x < 0 ? 1 : 0}, sizeof(float[4]));
}

static void join_vector_slots(const Execution *run, const Bundle *bundle) {
    uint32_t *rows = results(run, bundle->bank, 0);
    for (int lane = 0; lane < CODE_LANES; lane++) {
        float values[CODE_CHANNELS];
        for (int i = 0; i < CODE_CHANNELS; i++)
            values[i] = scalar_real(rows[i * CODE_LANES + lane]);
        (bundle->across == EFFECT_DOT ? sum_slots : project_on_cube)(values);
        for (int i = 0; i < CODE_CHANNELS; i++)
            rows[i * CODE_LANES + lane] = scalar_bits(values[i]);
    }
    for (int i = 0; i < CODE_CHANNELS; i++)
        if (bundle->slots[i].scale || bundle->slots[i].clamp)
            modify_result(&bundle->slots[i], rows + i * CODE_LANES);
}

static void set_predicate(Flow *flow, const Slot *slot, uint64_t lanes, uint64_t holding) {
    flow->diverged |= holding != 0 && holding != lanes;
    if (slot->sets_predicate)
        flow->predicate = (flow->predicate & ~lanes) | holding;
    if (slot->sets_mask)
        flow->passing = (flow->passing & ~lanes) | holding;
}

static void commit(const Execution *run, const Slot *slot, const Row values, uint64_t lanes) {
    const OperationEffect effect = slot->operation->effect;
    if (slot->writes && !slot->indexed)
        row_write(wave_row(run, slot->target), values, lanes);
    else if (effect == EFFECT_PREDICATE)
        set_predicate(run->flow, slot, lanes, lanes & row_lanes_set(values));
    else if (effect == EFFECT_KILL)
        run->flow->killed |= lanes & row_lanes_set(values);
    else if (effect == EFFECT_INDEX)
        row_write(wave_extra(run, ROW_INDEX), values, lanes);
}

static void compute_plain(const Execution *run, const Slot *slot, Row out) {
    const Source *sources = slot->sources;
    slot->operation->compute(out, wave_row(run, sources[0].row), wave_row(run, sources[1].row),
                             wave_row(run, sources[2].row));
}

/* What a slot has computed, until the bundle ends. */
typedef struct {
    const Slot *slot;
    const uint32_t *values;
    uint64_t lanes;
} Pending;

/* Of a slot that is plain, but for operands that are the same in every lane. */
static void compute_with_scalars(const Execution *run, const Slot *slot, Row out) {
    _Alignas(64) Row spare[3];
    const uint32_t *operands[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        const Source *source = &slot->sources[i];
        operands[i] = source->row == NO_ROW ? spare[i] : wave_row(run, source->row);
        if (source->row == NO_ROW)
            row_fill(spare[i], source->kind == SOURCE_NUMBER
                                   ? source->value
                                   : run->launch->constants[source->value]);
    }
    slot->operation->compute(out, operands[0], operands[1], operands[2]);
}

/* The usual bundle, which needs no masks: it can wait, and every lane is on. */
static void execute_in_all_lanes(const Execution *run, int line, const Bundle *bundle) {
    Row *const rows = (Row *)run->storage;
    for (const Slot *slot = bundle->slots, *past = slot + bundle->count; slot < past; slot++) {
        const Source *sources = slot->sources;
        uint32_t *out = rows[slot->rows[1]];
        if (slot->plain)
            slot->operation->compute(out, rows[sources[0].row], rows[sources[1].row],
                                     rows[sources[2].row]);
        else if (slot->plain_but_for_scalars)
            compute_with_scalars(run, slot, out);
        else
            compute(&(Site){run, line, "", NULL}, slot, bundle->bank, UINT64_MAX, out);
    }
    for (unsigned left = bundle->copied; left; left &= left - 1) {
        const Slot *slot = &bundle->slots[__builtin_ctz(left)];
        row_copy(rows[slot->target], rows[slot->rows[1]]);
    }
}

static bool execute_with_masks(const Execution *run, int line, const Bundle *bundle,
                               uint64_t *lanes, Error *error) {
    _Alignas(64) Row spare[CODE_SLOTS];
    Pending pending[CODE_SLOTS], *past = pending;
    *lanes = 0;
    for (const Slot *slot = bundle->slots; slot < bundle->slots + bundle->count; slot++) {
        const uint64_t on = wave_slot_lanes(run->flow, slot);
        const int row = slot->rows[on == UINT64_MAX];
        uint32_t *out = row == NO_ROW ? spare[slot->unit] : wave_row(run, row);
        *lanes |= on;
        if (row != slot->target) /* or else it is in its register already */
            *past++ = (Pending){slot, out, on};
        if (slot->plain)
            compute_plain(run, slot, out);
        else if (slot->plain_but_for_scalars)
            compute_with_scalars(run, slot, out);
        else if (!compute(&(Site){run, line, slot->operation->name, error}, slot, bundle->bank, on,
                          out))
            return false;
    }
    if (bundle->across != EFFECT_VALUE)
        join_vector_slots(run, bundle);
    for (const Pending *result = pending; result < past; result++)
        commit(run, result->slot, result->values, result->lanes);
    return true;
}

WIDEST_VECTORS bool execute_bundles(const Execution *run, int first, int past, uint64_t *lanes,
                                    Error *error) {
    const int opening = run->flow->line;
    for (int line = opening + 1 + first; line < opening + 1 + past; line++) {
        const Bundle *bundle = &decoded_at(run->code, line)->bundle;
        run->executed[line]++;
        *lanes = run->flow->active;
        if (*lanes == UINT64_MAX && bundle->needs_no_masks)
            execute_in_all_lanes(run, line, bundle);
        else if (!execute_with_masks(run, line, bundle, lanes, error))
            return false;
    }
    return true;
}
