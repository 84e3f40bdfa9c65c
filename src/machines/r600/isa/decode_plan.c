/* Decides, once for all waves, where each slot finds its operands and computes its result. A wave's
 * rows are seldom in the processor's nearest cache, so a slot touches as few of them as it can. */
#include "base/maths.h"
#include "machines/r600/isa/decode.h"
#include "machines/r600/isa/wave_storage.h"

/* A bit for each unit whose result the bundle reads as PV or PS. */
static int units_read(const Bundle *bundle) {
    int units = 0;
    for (const Slot *slot = bundle->slots; slot < bundle->slots + bundle->count; slot++)
        for (int i = 0; i < slot->operation->sources; i++)
            if (slot->sources[i].kind == SOURCE_PREVIOUS)
                units |= 1 << slot->sources[i].value;
    return units;
}

static int units_computed(const Bundle *bundle) {
    int units = 0;
    for (const Slot *slot = bundle->slots; slot < bundle->slots + bundle->count; slot++)
        if (slot->operation->compute)
            units |= 1 << slot->unit;
    return units;
}

/* An empty one for a line that is no bundle. */
static const Bundle *bundle_at(const Code *code, int line) {
    static const Bundle none = {0};
    const bool found =
        line >= 0 && line < code->line_count && code->lines[line].kind == LINE_BUNDLE;
    return found ? &decoded_at(code, line)->bundle : &none;
}

/* Whether some PV or PS is older than the bundle before it, which no compiler means. */
static bool reads_stale_results(const Code *code) {
    for (int line = 0; line < code->line_count; line++)
        if (units_read(bundle_at(code, line)) & ~units_computed(bundle_at(code, line - 1)))
            return true;
    return false;
}

static bool may_read(const Slot *slot, int row) {
    for (int i = 0; i < slot->operation->sources; i++) {
        const Source *source = &slot->sources[i];
        if (source->kind == SOURCE_INDEXED ||
            (source->kind == SOURCE_REGISTER && source->value == (uint32_t)row))
            return true;
    }
    return false;
}

/* Writing early must show neither to a later slot, nor after a later slot's fault. */
static bool may_write_early(const Bundle *bundle, const Slot *slot) {
    for (const Slot *other = bundle->slots; other < bundle->slots + bundle->count; other++) {
        const bool same_target = other != slot && other->writes && other->target == slot->target;
        if (same_target || other->indexed || other->operation->effect == EFFECT_LOCAL ||
            (other > slot && may_read(other, slot->target)))
            return false;
    }
    return slot->writes;
}

static int row_of(const Code *code, const Bundle *bundle, const Source *source) {
    if (source->negate || source->absolute)
        return NO_ROW;
    if (source->kind == SOURCE_PREVIOUS)
        return wave_result_row(code, !bundle->bank, (int)source->value);
    return source->kind == SOURCE_REGISTER ? (int)source->value : NO_ROW;
}

static void plan_operands(const Code *code, const Bundle *bundle, Slot *slot) {
    slot->plain = slot->operation->compute && !slot->scale && !slot->clamp && !slot->indexed;
    slot->plain_but_for_scalars = slot->plain;
    for (int i = 0; i < COUNT_OF(slot->sources); i++) {
        Source *source = &slot->sources[i];
        source->row = i < slot->operation->sources ? row_of(code, bundle, source) : 0;
        const bool is_scalar = (source->kind == SOURCE_NUMBER || source->kind == SOURCE_CONSTANT) &&
                               !source->negate && !source->absolute;
        slot->plain &= source->row != NO_ROW;
        slot->plain_but_for_scalars &= source->row != NO_ROW || is_scalar;
    }
}

/* `kept` has a bit for each unit whose result may be read later. */
static void plan_bundle(const Code *code, Bundle *bundle, int kept) {
    for (Slot *slot = bundle->slots; slot < bundle->slots + bundle->count; slot++) {
        plan_operands(code, bundle, slot);
        slot->rows[0] = slot->rows[1] = NO_ROW;
        if (bundle->across != EFFECT_VALUE || kept >> slot->unit & 1)
            slot->rows[0] = slot->rows[1] = wave_result_row(code, bundle->bank, slot->unit);
        else
            slot->rows[1] = may_write_early(bundle, slot)
                                ? slot->target
                                : wave_result_row(code, bundle->bank, slot->unit);
        bundle->copied |= (unsigned)(slot->writes && slot->rows[1] != slot->target)
                          << (slot - bundle->slots);
    }
}

static bool can_wait(const Bundle *bundle) {
    bool can = bundle->count > 0;
    for (const Slot *slot = bundle->slots; slot < bundle->slots + bundle->count; slot++) {
        can &=
            slot->operation->effect <= EFFECT_CUBE && slot->when == WHEN_ALWAYS && !slot->indexed;
        for (int i = 0; i < slot->operation->sources; i++)
            can &= slot->sources[i].kind != SOURCE_INDEXED;
    }
    return can;
}

void decode_plan_bundles(const Code *code) {
    const int always_kept = reads_stale_results(code) ? (1 << CODE_SLOTS) - 1 : 0;
    for (int line = 0; line < code->line_count; line++) {
        if (code->lines[line].kind != LINE_BUNDLE)
            continue;
        Bundle *bundle = &code->decoded->instructions[line].bundle;
        plan_bundle(code, bundle, always_kept | units_read(bundle_at(code, line + 1)));
        code->lines[line].can_wait = can_wait(bundle);
        bundle->needs_no_masks = can_wait(bundle) && bundle->across == EFFECT_VALUE;
    }
}
