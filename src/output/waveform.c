#include "output/waveform.h"

#include "base/memory.h"

#include <inttypes.h>

enum { PERIOD = 10, CODE_LETTERS = '~' - '%' + 1 };

/* One walk over a machine first declares its signals, and then, each cycle, writes their changes.
 */
struct Waveform {
    FILE *out;
    bool declaring, whole; /* `whole`: write every value, changed or not */
    size_t next;           /* the signal that the walk has come to */
    Value *values;
};

/* Codes leave out `$` and `#`, which begin other things. The clock's is `!`. */
static void write_code(FILE *out, size_t number) {
    do
        putc('%' + (int)(number % CODE_LETTERS), out);
    while (number /= CODE_LETTERS);
}

static void write_value(FILE *out, int width, Value value) {
    if (width == WAVEFORM_REAL) {
        fprintf(out, "r%s ",
                value.kind == VALUE_NONE
                    ? "nan"
                    : text_word("%.*g", value.kind == VALUE_REAL ? 17 : 9, value.real).text);
    } else if (value.kind == VALUE_NONE) {
        fputs("bz ", out);
    } else if (width == 1) {
        putc(value.integer ? '1' : '0', out);
    } else {
        char text[64 + 3] = {[64 + 1] = ' '};
        char *digit = &text[64 + 1];
        uint64_t bits = (uint64_t)value.integer & UINT64_MAX >> (64 - width);
        do
            *--digit = (char)('0' + (bits & 1));
        while (bits >>= 1);
        *--digit = 'b';
        fputs(digit, out);
    }
}

void waveform_put(Waveform *waveform, const char *name, int width, Value value) {
    const size_t index = waveform->next++;
    if (waveform->declaring) {
        fprintf(waveform->out, "$var %s %d ", width == WAVEFORM_REAL ? "real" : "reg",
                width == WAVEFORM_REAL ? 64 : width);
        write_code(waveform->out, index);
        fprintf(waveform->out, " %s%s $end\n", name,
                width > 1 ? text_word(" [%d:0]", width - 1).text : "");
        return;
    }
    Value *last = &waveform->values[index];
    /* Reals too are compared by their bits, so that a NaN is no change. */
    if (!waveform->whole && last->kind == value.kind && last->integer == value.integer)
        return;
    *last = value;
    write_value(waveform->out, width, value);
    write_code(waveform->out, index);
    putc('\n', waveform->out);
}

void waveform_enter(const Waveform *waveform, const char *name, int index) {
    if (waveform->declaring)
        fprintf(waveform->out, "$scope module %s[%d] $end\n", name, index);
}

void waveform_leave(const Waveform *waveform) {
    if (waveform->declaring)
        fputs("$upscope $end\n", waveform->out);
}

static void walk(Waveform *waveform, const System *system, const MachineOps *ops) {
    waveform->next = 0;
    waveform_put(waveform, "cycle", 64, value_int(system_cycle(system)));
    kind_of(ops)->write_signals(system_find(system, ops), waveform);
}

static void declare(Waveform *waveform, const System *system, const MachineOps *ops) {
    fputs("$version systole $end\n", waveform->out);
    if (kind_of(ops)->describe_signals) {
        fputs("$comment ", waveform->out);
        kind_of(ops)->describe_signals(waveform->out);
        fputs(" $end\n", waveform->out);
    }
    fputs("$timescale 1ns $end\n$scope module systole $end\n$var wire 1 ! clock $end\n",
          waveform->out);
    waveform->declaring = true;
    walk(waveform, system, ops);
    waveform->declaring = false;
    fputs("$upscope $end\n$enddefinitions $end\n", waveform->out);
}

void waveform_write(Timeline *timeline, const MachineOps *ops, FILE *out,
                    void (*written)(void *context, int64_t cycle), void *context) {
    const System *system = &timeline->system;
    Waveform waveform = {.out = out, .whole = true};
    timeline_seek(timeline, 0);
    declare(&waveform, system, ops);
    waveform.values = memory_zeroed(waveform.next, sizeof *waveform.values);
    fputs("#0\n$dumpvars\n0!\n", out);
    walk(&waveform, system, ops);
    fputs("$end\n", out);
    waveform.whole = false;
    while (!system_finished(system) && !ferror(out)) {
        timeline_seek(timeline, system_cycle(system) + 1);
        fprintf(out, "#%" PRId64 "\n1!\n", system_cycle(system) * PERIOD);
        walk(&waveform, system, ops);
        fprintf(out, "#%" PRId64 "\n0!\n", system_cycle(system) * PERIOD + PERIOD / 2);
        written(context, system_cycle(system));
    }
    free(waveform.values);
}
