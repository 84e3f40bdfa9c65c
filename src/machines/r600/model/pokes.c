/* Pokes of a wave. */
#include "machines/r600/model/state.h"

#include <inttypes.h>
#include <string.h>

bool dispatcher_edit(Machine *machine, const Edit *edit, Error *error) {
    Dispatcher *dispatcher = (Dispatcher *)machine;
    const bool mask = strcmp(edit->at.pattern, "wave[].mask") == 0;
    WavePlace place;
    if (edit->kind == EDIT_POKE && (strncmp(edit->at.pattern, "wave[].t[", 9) == 0 ||
                                    strncmp(edit->at.pattern, "wave[].f[", 9) == 0))
        return value_names_poke(dispatcher, edit, error);
    if (edit->kind != EDIT_POKE || (!mask && strcmp(edit->at.pattern, "wave[].demoted") != 0))
        return FAIL(error, NOWHERE,
                    "`%s` cannot be changed that way; poke a wave's mask, demoted or registers",
                    edit->at.pattern);
    if (!dispatcher_find(dispatcher, edit->at.indices[0], &place.simd, &place.slot))
        return FAIL(error, NOWHERE,
                    "wave %" PRId64 " is on no SIMD in this cycle; go to a cycle in which it is",
                    edit->at.indices[0]);
    Wave *wave = wave_at(dispatcher, place);
    if (!mask) {
        wave->demoted = value_is_true(edit->value);
        wave->demoted_until = now_of(dispatcher) + dispatcher->design->demotion_clocks;
        return true;
    }
    if (program_of(dispatcher, wave)->code)
        return FAIL(error, NOWHERE,
                    "machine code works its mask out from its registers; poke one of those");
    const uint64_t lanes = (uint64_t)edit->value.integer;
    if (edit->value.kind != VALUE_INT || !lanes || (lanes & ~wave->lanes.present))
        return FAIL(error, NOWHERE,
                    "that is no mask for this wave; give some of the bits of 0x%" PRIx64,
                    wave->lanes.present);
    wave->clause.mask = wave->cursor.mask = lanes;
    return true;
}
