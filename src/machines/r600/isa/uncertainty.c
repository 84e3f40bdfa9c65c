#include "machines/r600/isa/uncertainty.h"

#include "machines/r600/isa/wave_storage.h"

#include <string.h>

static uint64_t *extra_row(const Uncertainty *state, int row) {
    return &state->rows[CODE_CHANNELS * state->run.code->registers + row];
}

static uint64_t *result_row(const Uncertainty *state, int bank, int unit) {
    return extra_row(state, ROW_RESULTS + bank * CODE_SLOTS + unit);
}

static void assign(uint64_t *row, uint64_t uncertain, uint64_t lanes) {
    *row = (*row & ~lanes) | (uncertain & lanes);
}

static uint64_t in_rows(const uint64_t *rows, size_t count) {
    uint64_t uncertain = 0;
    for (size_t i = 0; i < count; i++)
        uncertain |= rows[i];
    return uncertain;
}

static uint64_t in_register(const Uncertainty *state, int number) {
    return in_rows(&state->rows[CODE_CHANNELS * number], CODE_CHANNELS);
}

static void set_changing(ChangingMemory *changing, bool *flag) {
    changing->additions += !*flag;
    *flag = true;
}

/* An index is taken to reach any row. */
static uint64_t in_source(const Uncertainty *state, const Source *source, int bank) {
    switch (source->kind) {
    case SOURCE_REGISTER: return state->rows[source->value];
    case SOURCE_INDEXED: return in_rows(state->rows, uncertainty_row_count(state->run.code));
    case SOURCE_PREVIOUS: return *result_row(state, !bank, (int)source->value);
    case SOURCE_QUEUE: return *extra_row(state, ROW_QUEUE);
    default: return 0;
    }
}

static bool writes_local(const Slot *slot) {
    return slot->operation->effect == EFFECT_LOCAL && slot->operation->update > UPDATE_READ_SIGNED;
}

/* This and `track_commit` follow the two steps of a bundle. */
static void track_compute(const Uncertainty *state, const Slot *slot, int bank) {
    const Operation *operation = slot->operation;
    const uint64_t lanes = wave_slot_lanes(state->run.flow, slot);
    uint64_t uncertain = 0;
    for (int i = 0; i < operation->sources; i++)
        uncertain |= in_source(state, &slot->sources[i], bank);
    if (operation->effect == EFFECT_LOCAL) {
        if (writes_local(slot) && uncertain & lanes)
            set_changing(state->changing, &state->changing->local);
        if (operation->returns)
            assign(extra_row(state, ROW_QUEUE), state->changing->local ? lanes : uncertain, lanes);
    } else if (operation->compute) {
        *result_row(state, bank, slot->unit) = uncertain;
        const uint64_t spread = (uncertain | *extra_row(state, ROW_INDEX)) & lanes;
        for (size_t i = 0; slot->indexed && i < uncertainty_row_count(state->run.code); i++)
            state->rows[i] |= spread;
    }
}

static bool track_commit(const Uncertainty *state, const Slot *slot, int bank) {
    const uint64_t lanes = wave_slot_lanes(state->run.flow, slot);
    const uint64_t uncertain = *result_row(state, bank, slot->unit);
    const OperationEffect effect = slot->operation->effect;
    if (slot->writes && !slot->indexed)
        assign(&state->rows[slot->target], uncertain, lanes);
    else if (effect == EFFECT_PREDICATE || effect == EFFECT_KILL)
        return !(uncertain & lanes);
    else if (effect == EFFECT_INDEX)
        assign(extra_row(state, ROW_INDEX), uncertain, lanes);
    return true;
}

static bool run_bundle(const Uncertainty *state, int index, Error *error) {
    const Execution *run = &state->run;
    const Bundle *bundle = &decoded_at(run->code, run->flow->line + 1 + index)->bundle;
    bool stores = false;
    for (int i = 0; i < bundle->count; i++) {
        track_compute(state, &bundle->slots[i], bundle->bank);
        stores |= writes_local(&bundle->slots[i]);
    }
    uint64_t *vector = result_row(state, bundle->bank, 0);
    for (int i = 0; bundle->across != EFFECT_VALUE && i < CODE_CHANNELS; i++)
        vector[i] = in_rows(vector, CODE_CHANNELS);
    for (int i = 0; i < bundle->count; i++)
        if (!track_commit(state, &bundle->slots[i], bundle->bank))
            return false;
    uint64_t lanes = 0;
    if (!execute_bundles(run, index, index + 1, &lanes, error))
        return false;
    if (stores && !state->changing->local &&
        memcmp(run->local, state->real.local, (size_t)run->launch->local_bytes) != 0)
        set_changing(state->changing, &state->changing->local);
    return true;
}

/* Where the changes keep the word that has this byte. False if it is in no buffer. */
static bool find_word(const Launch *launch, uint32_t address, size_t *word) {
    const uint32_t number = (address >> BUFFER_SHIFT) - 1, offset = address % (1U << BUFFER_SHIFT);
    if (number >= (uint32_t)launch->buffer_count || (offset & ~3U) >= launch->buffers[number].bytes)
        return false;
    *word = launch->buffers[number].first_word + offset / 4;
    return true;
}

static bool may_change(const Uncertainty *state, uint32_t address, int bytes) {
    size_t word = 0;
    for (uint32_t at = 0; at < address % 4 + (uint32_t)bytes; at += 4)
        if (find_word(state->run.launch, (address & ~3U) + at, &word) &&
            (state->changing->all_buffers || pages_read(&state->changing->words, word)))
            return true;
    return false;
}

static uint64_t in_fetch(const Uncertainty *state, const Fetch *fetch, int index) {
    if (fetch->kind > FETCH_CONSTANT) /* a slope mixes the lanes */
        return in_register(state, fetch->source) ? UINT64_MAX : 0;
    uint64_t uncertain = state->rows[CODE_CHANNELS * fetch->source + fetch->from[0]];
    ReadPlaces places;
    execute_read_places(&state->run, index, &places);
    for (uint64_t lanes = fetch->kind == FETCH_MEMORY ? state->run.flow->active : 0; lanes;) {
        const int lane = wave_next_lane(&lanes);
        uncertain |= (uint64_t)may_change(state, places.x[lane], fetch->bytes) << lane;
    }
    return uncertain;
}

static bool run_fetch(const Uncertainty *state, int index, Error *error) {
    const Execution *run = &state->run;
    const Fetch *fetch = &decoded_at(run->code, run->flow->line + 1 + index)->fetch;
    const uint64_t uncertain = in_fetch(state, fetch, index);
    for (int i = 0; i < CODE_CHANNELS; i++)
        if (fetch->to[i] != SELECT_NONE)
            assign(&state->rows[CODE_CHANNELS * fetch->target + i], uncertain, run->flow->active);
    return execute_fetches(run, index, index + 1, error);
}

/* Storing a certain value that was there already changes nothing. */
static void note_stored_word(const Uncertainty *state, uint32_t address, bool uncertain) {
    size_t word = 0, one = 1;
    if (!find_word(state->run.launch, address, &word) || pages_read(&state->changing->words, word))
        return;
    if (uncertain ||
        pages_read(state->run.changes, word) != pages_read(state->real.changes, word)) {
        *pages_write(&state->changing->words, word, &one) = 1;
        state->changing->additions++;
    }
}

static bool run_store(const Uncertainty *state, const Control *control, Error *error) {
    const Execution *run = &state->run;
    if (!execute_export(run, NULL, error))
        return false;
    if (state->rows[CODE_CHANNELS * control->index] & run->flow->active)
        set_changing(state->changing, &state->changing->all_buffers);
    const uint64_t uncertain = in_register(state, control->source);
    const uint32_t bytes = 4 * (uint32_t)decoded_stored_words(control);
    for (uint64_t lanes = state->changing->all_buffers ? 0 : run->flow->active; lanes;) {
        const int lane = wave_next_lane(&lanes);
        const uint32_t address = wave_channel(run, control->index, 0)[lane] << control->index_shift;
        for (uint32_t at = 0; at < bytes; at += 4)
            note_stored_word(state, address + at, uncertain >> lane & 1);
    }
    return true;
}

/* An export is left out, since no wave can read it. */
bool uncertainty_run_clause(const Uncertainty *state, int first) {
    const Execution *run = &state->run;
    const CodeLine *line = &run->code->lines[run->flow->line];
    const Control *control = &decoded_at(run->code, run->flow->line)->control;
    Error unused;
    bool good = control->kind != CONTROL_STORE || run_store(state, control, &unused);
    for (int i = first; good && line->kind == LINE_ALU && i < line->count; i++)
        good = run_bundle(state, i, &unused);
    for (int i = 0; good && line->kind == LINE_FETCH && i < line->count; i++)
        good = run_fetch(state, i, &unused);
    return good && execute_flow(run, &unused);
}
