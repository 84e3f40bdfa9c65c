/* With no timing: each wave of a group runs until a barrier, and then the next takes its turn. */
#include "isa/runner.h"

#include "base/maths.h"
#include "base/memory.h"
#include "machines/r600/isa/execute.h"

#include <string.h>

enum { MOST_WAVES = 4 };

typedef struct {
    Execution run;
    Flow flow;
    ExportTile tile;
    int64_t clauses;
} Wave;

static void add_constant(Launch *launch, uint32_t value, int bytes) {
    const int at = ceil_div(launch->constant_bytes, bytes) * bytes;
    const uint32_t kept = bytes == 1 ? UINT8_MAX : bytes == 2 ? UINT16_MAX : UINT32_MAX;
    launch->constants[at / 4] |= (value & kept) << 8 * (at % 4);
    launch->constant_bytes = at + bytes;
}

static void add_argument(Launch *launch, const Argument *argument, size_t *words) {
    const int bytes = argument->count * item_bytes(argument->type);
    if (argument->kind == ARGUMENT_SCALAR) {
        add_constant(launch, argument->value, item_bytes(argument->type));
    } else if (argument->kind == ARGUMENT_LOCAL) {
        add_constant(launch, (uint32_t)launch->local_bytes, 4);
        launch->local_bytes += bytes;
    } else if (argument->kind == ARGUMENT_BUFFER) {
        launch->buffers[launch->buffer_count++] =
            (Buffer){text_word("%s", argument->name), argument->type, (size_t)bytes,
                     argument->words, *words};
        add_constant(launch, (uint32_t)launch->buffer_count << BUFFER_SHIFT, 4);
        *words += (size_t)ceil_div(bytes, 4);
    }
}

/* Returns how many words the changes need. */
static size_t prepare(Launch *launch, const Code *code, const Trial *trial) {
    const size_t exported = trial->output ? 4 * (size_t)trial->items : 0;
    *launch =
        (Launch){.texture = trial->texture,
                 .output = {.type = ITEM_F32, .bytes = 4 * exported, .initial = trial->output},
                 .local_bytes = code->local_bytes};
    const int sizes[] = {trial->items / trial->group, trial->items, trial->group};
    for (int i = 0; i < CONSTANT_ARGUMENTS; i++)
        add_constant(launch, i % 3 ? 1 : (uint32_t)sizes[i / 3], 4);
    size_t words = exported;
    for (int i = 0; i < MOST_ARGUMENTS; i++)
        add_argument(launch, &trial->arguments[i], &words);
    add_constant(launch, 1, 4); /* the dimensions, which the global offsets of 0 follow */
    return words;
}

static void set_register(const Wave *wave, int number, int lane, const uint32_t values[4]) {
    for (int channel = 0; channel < CODE_CHANNELS; channel++)
        wave->run.storage[execute_register_index(number, channel, lane)] = values[channel];
}

static void set_floats(const Wave *wave, int number, int lane, const float values[4]) {
    uint32_t words[4];
    memcpy(words, values, sizeof words);
    set_register(wave, number, lane, words);
}

static void start_lane(Wave *wave, const Trial *trial, int item, int lane) {
    const int x = item % trial->group, y = item / trial->group;
    wave->tile = (ExportTile){item - lane, CODE_LANES, 0};
    if (wave->run.code->stage == STAGE_KERNEL) {
        set_register(wave, 0, lane, (uint32_t[4]){(uint32_t)x});
        set_register(wave, 1, lane, (uint32_t[4]){(uint32_t)y});
    } else if (wave->run.code->stage == STAGE_PIXEL) {
        set_floats(wave, 0, lane, (float[]){(float)x, (float)y, 0, 1});
    } else {
        set_floats(wave, 0, lane, (float[]){(float)item, 0, 0, 1});
        set_floats(wave, 1, lane, (float[]){1, 2, 3, 4});
    }
}

static bool run_clause(const Wave *wave, const CodeLine *line, Error *error) {
    if (line->kind == LINE_FETCH)
        return execute_fetches(&wave->run, 0, line->count, error);
    if (line->kind == LINE_EXPORT)
        return execute_export(&wave->run, &wave->tile, error);
    uint64_t lanes = 0;
    for (int i = 0; i < line->count; i++)
        if (!execute_bundles(&wave->run, i, i + 1, &lanes, error))
            return false;
    return true;
}

static bool run_to_barrier(Wave *wave, const Trial *trial, bool *waiting, Error *error) {
    const Code *code = wave->run.code;
    while (execute_flow(&wave->run, error)) {
        if (wave->flow.line == code->line_count)
            return true;
        if (++wave->clauses == trial->most_clauses)
            return FAIL(error, (Place){code->name, 0}, "it ran too long; raise the limit");
        const CodeLine *line = &code->lines[wave->flow.line];
        if (!run_clause(wave, line, error))
            return false;
        *waiting |= line->barrier;
        if (line->barrier)
            return true;
    }
    return false;
}

static bool run_group(Wave *waves, const Trial *trial, int first, int items, Error *error) {
    const int count = ceil_div(items, CODE_LANES);
    for (int i = 0; i < count; i++) {
        const int lanes = min_int(CODE_LANES, items - i * CODE_LANES);
        waves[i].run.wave = (int64_t)(first / items) * count + i;
        waves[i].clauses = 0;
        execute_start(&waves[i].run, UINT64_MAX >> (CODE_LANES - lanes));
        for (int lane = 0; lane < lanes; lane++)
            start_lane(&waves[i], trial, first + i * CODE_LANES + lane, lane);
    }
    for (bool waiting = true; waiting;) {
        waiting = false;
        for (int i = 0; i < count; i++)
            if (!run_to_barrier(&waves[i], trial, &waiting, error))
                return false;
    }
    return true;
}

static bool run_groups(const Execution *shared, const Trial *trial, Error *error) {
    Wave waves[MOST_WAVES] = {0};
    for (int i = 0; i < MOST_WAVES; i++) {
        waves[i].run = *shared;
        waves[i].run.flow = &waves[i].flow;
        waves[i].run.storage = memory_aligned(4 * execute_storage_words(shared->code));
    }
    const int step = shared->code->stage == STAGE_KERNEL ? trial->group : CODE_LANES;
    bool ran = step <= MOST_WAVES * CODE_LANES || FAIL(error, NOWHERE, "the group is too large");
    for (int first = 0; ran && first < trial->items; first += step) {
        memset(shared->local, 0, (size_t)shared->launch->local_bytes);
        ran = run_group(waves, trial, first, min_int(step, trial->items - first), error);
    }
    for (int i = 0; i < MOST_WAVES; i++)
        free(waves[i].run.storage);
    return ran;
}

static void copy_back(const Buffer *buffer, const Pages *changes) {
    for (size_t i = 0; 4 * i < buffer->bytes; i++)
        buffer->initial[i] = buffer_word(buffer, changes, i);
}

bool run_kernel(FileData object, const Trial *trial, Error *error) {
    Code *code = code_load(object, "k.o", trial->entry, error);
    if (!code)
        return false;
    Launch launch;
    Pages changes = pages_create(prepare(&launch, code, trial));
    const Execution shared = {.code = code,
                              .launch = &launch,
                              .local = memory_aligned((size_t)launch.local_bytes),
                              .changes = &changes,
                              .executed = memory_zeroed((size_t)code->line_count, sizeof(int64_t))};
    const bool ran = run_groups(&shared, trial, error);
    copy_back(&launch.output, &changes);
    for (int i = 0; i < launch.buffer_count; i++)
        copy_back(&launch.buffers[i], &changes);
    free(shared.executed);
    free(shared.local);
    pages_free(&changes);
    code_free(code);
    return ran;
}
