/* The names that only a scene with machine code has: registers, buffers and executions. */
#include "machines/r600/model/state.h"

#include <inttypes.h>
#include <string.h>

static const char *const register_patterns[2 * CODE_CHANNELS] = {
    "wave[].t[].x[]", "wave[].t[].y[]", "wave[].t[].z[]", "wave[].t[].w[]",
    "wave[].f[].x[]", "wave[].f[].y[]", "wave[].f[].z[]", "wave[].f[].w[]"};

/* `*wave` is NULL if it is not resident. */
static bool find_register(const Dispatcher *dispatcher, const int64_t *at, const Wave **wave,
                          Error *error) {
    WavePlace place;
    *wave = dispatcher_find(dispatcher, at[0], &place.simd, &place.slot)
                ? wave_at(dispatcher, place)
                : NULL;
    const DispatchDesign *design = dispatcher->design;
    const Code *code =
        design->work[*wave ? (int)(*wave)->type : workload_main_code(design)].program.code;
    if (!code)
        return FAIL(error, NOWHERE,
                    "wave %" PRId64
                    " runs the clause language, which has no values; choose another",
                    at[0]);
    return machine_check_index(at[0], dispatcher->all_waves, "wave", error) &&
           machine_check_index(at[1], code->registers, "register", error) &&
           machine_check_index(at[2], design->wave_size, "lane", error);
}

static bool read_register(const Machine *machine, int which, const int64_t *at, Value *value,
                          Error *error) {
    const Wave *wave = NULL;
    if (!find_register(dispatcher_of(machine), at, &wave, error))
        return false;
    const uint32_t bits =
        wave ? dispatcher_register(dispatcher_of(machine), wave,
                                   (int)at[1] * CODE_CHANNELS + which % CODE_CHANNELS, (int)at[2])
             : 0;
    *value = item_value(which < CODE_CHANNELS ? ITEM_I32 : ITEM_F32, bits);
    return true;
}

bool value_names_poke(Dispatcher *dispatcher, const Edit *edit, Error *error) {
    const int64_t *at = edit->at.indices;
    const Wave *wave = NULL;
    int which = 0;
    while (which < COUNT_OF(register_patterns) - 1 &&
           strcmp(register_patterns[which], edit->at.pattern) != 0)
        which++;
    if (workload_main_code(dispatcher->design) < 0 ||
        !find_register(dispatcher, at, &wave, error) || !wave)
        return FAIL(error, NOWHERE,
                    "wave %" PRId64 " has no such register now; poke one that it has", at[0]);
    const bool whole = edit->value.kind == VALUE_INT && edit->value.integer >= INT32_MIN &&
                       edit->value.integer <= UINT32_MAX;
    if (which < CODE_CHANNELS ? !whole : edit->value.kind == VALUE_TEXT)
        return FAIL(error, NOWHERE, "`t` takes a 32-bit whole number; poke `f` to give a float");
    const float real = (float)value_number(edit->value);
    uint32_t bits = (uint32_t)edit->value.integer;
    if (which >= CODE_CHANNELS)
        memcpy(&bits, &real, sizeof bits);
    const Execution run = dispatcher_runner(dispatcher, wave).values;
    run.storage[execute_register_index((int)at[1], which % CODE_CHANNELS, (int)at[2])] = bits;
    run.flow->shape_count = 0; /* a read may have moved */
    return true;
}

static bool read_executed(const Machine *machine, int type, const int64_t *at, Value *value,
                          Error *error) {
    const Dispatcher *dispatcher = dispatcher_of(machine);
    const int line = code_line_at(dispatcher->design->work[type].program.code, at[0]);
    if (line < 0)
        return FAIL(error, NOWHERE,
                    "no instruction begins at %" PRId64 "; use an address from the `code` view",
                    at[0]);
    *value = value_int(dispatcher_executed(dispatcher, (ThreadType)type, line));
    return true;
}

static bool read_buffer(const Machine *machine, int which, const int64_t *at, Value *value,
                        Error *error) {
    const Dispatcher *dispatcher = dispatcher_of(machine);
    const Buffer *buffer = &dispatcher->design->work[THREAD_COMPUTE].program.launch->buffers[which];
    if (!machine_check_index(at[0], (int64_t)buffer->bytes / item_bytes(buffer->type), "item",
                             error))
        return false;
    *value = dispatcher_item(dispatcher, buffer, (size_t)at[0]);
    return true;
}

/* pixel[y][x][channel], and vertex[n][channel]. */
static bool read_output(const Machine *machine, int type, const int64_t *at, Value *value,
                        Error *error) {
    const Workload *work = &dispatcher_of(machine)->design->work[type];
    const bool pixel = type == THREAD_PIXEL;
    const int64_t y = pixel ? at[0] : 0, x = at[pixel], channel = at[pixel + 1];
    if (!machine_check_index(y, work->height, "row", error) ||
        !machine_check_index(x, work->width, pixel ? "column" : "item", error) ||
        !machine_check_index(channel, CODE_CHANNELS, "channel", error))
        return false;
    *value = dispatcher_item(dispatcher_of(machine), &work->program.launch->output,
                             (size_t)((y * work->width + x) * CODE_CHANNELS + channel));
    return true;
}

static void add(Dispatcher *dispatcher, int *count, Word pattern, Probe probe) {
    dispatcher->own_patterns[*count] = pattern;
    probe.pattern = probe.pattern ? probe.pattern : dispatcher->own_patterns[*count].text;
    dispatcher->own_probes[(*count)++] = probe;
}

void value_names_list(Dispatcher *dispatcher) {
    const DispatchDesign *design = dispatcher->design;
    const Launch *kernel = design->work[THREAD_COMPUTE].program.launch;
    int count = 0;
    if (workload_main_code(design) < 0)
        return;
    /* An edit keeps a register's pattern, and outlives this machine. */
    for (int i = 0; i < COUNT_OF(register_patterns); i++)
        add(dispatcher, &count, (Word){""}, (Probe){register_patterns[i], read_register, i});
    add(dispatcher, &count, text_word("executed[]"),
        (Probe){NULL, read_executed, workload_main_code(design)});
    for (int type = 0; type < THREAD_TYPES; type++) {
        if (!design->work[type].program.code)
            continue;
        add(dispatcher, &count, text_word("%s.executed[]", workload_names[type]),
            (Probe){NULL, read_executed, type});
        if (type != THREAD_COMPUTE)
            add(dispatcher, &count,
                text_word("%s[][]%s", workload_names[type], type == THREAD_PIXEL ? "[]" : ""),
                (Probe){NULL, read_output, type});
    }
    for (int i = 0; kernel && i < kernel->buffer_count; i++)
        add(dispatcher, &count, text_word("%.40s[]", kernel->buffers[i].name.text),
            (Probe){NULL, read_buffer, i});
    dispatcher->machine.own_probes = dispatcher->own_probes;
}
