#include "cells/reference.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"

/* No sketch is fed after LAST_FEED, or has a delay as long as QUIET. */
enum { PATIENCE = 160, LAST_FEED = 64, QUIET = 5 };

typedef struct Memo {
    enum { UNKNOWN, UNDER_WAY, KNOWN } stage;
    bool fired;
    Held held;
} Memo;

typedef struct {
    Reference *reference;
    int cycle, cell;
} Spot;

typedef struct {
    bool full, divides;
    double number;
} Outcome;

static int area_of(const Sketch *sketch) {
    return sketch->rows * sketch->cols;
}

static bool exists(const Sketch *sketch, int cell) {
    return sketch_has_cell(sketch, cell / sketch->cols, cell % sketch->cols);
}

static double wrap(int64_t number) {
    return (int32_t)(uint32_t)number;
}

static double as_real(const Sketch *sketch, double number) {
    return sketch->type == SKETCH_FP32 ? (float)number : number;
}

static Held given(const Sketch *sketch, double number) {
    return (Held){!isnan(number), as_real(sketch, number)};
}

static int entrance_of(Reference *reference, int cell, int reg) {
    const Sketch *sketch = reference->sketch;
    int *known = &reference->entrances[cell * SKETCH_REGISTERS + reg];
    if (!*known)
        *known = 1 + sketch_ends_before(sketch, &sketch->registers[reg], -1, cell);
    return *known - 1;
}

static Held fed(const Sketch *sketch, const SketchRegister *reg, int cycle, int entrance) {
    for (int n = 0; entrance < reg->lanes && n < reg->items; n++)
        if (reg->start + n * reg->every + entrance * reg->skew == cycle)
            return given(sketch, reg->values[entrance * reg->items + n]);
    return (Held){false, 0};
}

Held reference_arrived(Reference *reference, int cycle, int cell, int reg) {
    const Sketch *sketch = reference->sketch;
    const SketchRegister *own = &sketch->registers[reg];
    const int row = cell / sketch->cols - own->down, col = cell % sketch->cols - own->right;
    if (!sketch_moves(own))
        return reference_latched(reference, cycle - 1, cell, reg);
    if (!sketch_has_cell(sketch, row, col))
        return fed(sketch, own, cycle, entrance_of(reference, cell, reg));
    return cycle < own->delay
               ? (Held){false, 0}
               : reference_latched(reference, cycle - own->delay, row * sketch->cols + col, reg);
}

/* Those for which C on 64 bits, or on doubles, needs only rounding or wrapping afterwards. */
static bool apply_common(const char *symbol, double a, double b, double *result) {
    const struct {
        const char *symbol;
        double result;
    } table[] = {
        {"+", a + b},
        {"-", a - b},
        {"neg", -a},
        {"!", a == 0},
        {"==", a == b},
        {"!=", a != b},
        {"<", a < b},
        {"<=", a <= b},
        {">", a > b},
        {">=", a >= b},
        {"min", a < b ? a : b},
        {"max", a < b ? b : a},
        {"abs", fabs(a)},
        {"ceil", ceil(a)},
        {"floor", floor(a)},
        {"round", round(a)},
        {"sqrt", sqrt(a)},
        {"&&", a != 0 && b != 0},
        {"||", a != 0 || b != 0},
    };
    for (size_t i = 0; i < sizeof table / sizeof *table; i++)
        if (strcmp(table[i].symbol, symbol) == 0) {
            *result = table[i].result;
            return true;
        }
    return false;
}

/* A shift by less than 0 or more than 31 moves every bit out. */
static int64_t apply_to_integers(const char *symbol, int64_t a, int64_t b) {
    const int64_t scale = (int64_t)1 << (b < 0 || b > 31 ? 32 : b);
    switch (*symbol) {
    case '*': return a * b;
    case '/': return b ? a / b : 0;
    case '%': return b ? a % b : 0;
    case '&': return a & b;
    case '|': return a | b;
    case '^': return a ^ b;
    case '~': return ~a;
    case '<': return a * scale;
    default: return (int64_t)floor((double)a / (double)scale);
    }
}

static double apply(const Sketch *sketch, const Term *term, double a, double b) {
    const bool real =
        term->real || term->operands[0]->real || (term->operands[1] && term->operands[1]->real);
    double result = 0;
    if (real) {
        a = as_real(sketch, a);
        b = as_real(sketch, b);
    }
    if (!apply_common(term->symbol, a, b, &result))
        result = !real ? wrap(apply_to_integers(term->symbol, (int64_t)a, (int64_t)b))
                 : *term->symbol == '*' ? a * b
                                        : a / b;
    return term->real ? as_real(sketch, result) : wrap((int64_t)result);
}

static Outcome work_out(Spot spot, const Term *term);

static Outcome operate(Spot spot, const Term *term) {
    const Sketch *sketch = spot.reference->sketch;
    Outcome of[3] = {{.full = true}, {.full = true}, {.full = true}};
    for (int i = 0; i < 3 && term->operands[i]; i++)
        of[i] = work_out(spot, term->operands[i]);
    const bool full = of[0].full && of[1].full && of[2].full, holds = of[0].number != 0;
    if (term->operands[2]) {
        const Outcome taken = of[holds ? 1 : 2];
        return (Outcome){full, of[0].divides || taken.divides,
                         term->real ? as_real(sketch, taken.number) : taken.number};
    }
    const bool skips = strcmp(term->symbol, holds ? "||" : "&&") == 0;
    const bool fails = !term->real && strchr("/%", *term->symbol) && of[1].number == 0;
    return (Outcome){full, of[0].divides || (of[1].divides && !skips) || fails,
                     apply(sketch, term, of[0].number, of[1].number)};
}

static Outcome work_out(Spot spot, const Term *term) {
    const Sketch *sketch = spot.reference->sketch;
    Outcome outcome = {.full = true};
    if (term->kind == TERM_NUMBER) {
        outcome.number = term->real ? as_real(sketch, term->number) : wrap((int64_t)term->number);
    } else if (term->kind == TERM_REGISTER) {
        const Held held = reference_arrived(spot.reference, spot.cycle, spot.cell, term->index);
        outcome = (Outcome){held.full, false, held.number};
    } else if (term->kind == TERM_LET) {
        outcome = work_out(spot, sketch->lines[term->index].value);
    } else if (term->kind == TERM_PLACE) {
        outcome.number = strcmp(term->symbol, "row") == 0   ? spot.cell / sketch->cols
                         : strcmp(term->symbol, "col") == 0 ? spot.cell % sketch->cols
                                                            : spot.cycle;
    } else if (term->kind == TERM_FULL) {
        outcome.number = work_out(spot, term->operands[0]).full;
    } else {
        outcome = operate(spot, term);
    }
    outcome.number = outcome.full ? outcome.number : 0;
    return outcome;
}

static void latch(Spot spot, int reg, Memo *memo) {
    const Sketch *sketch = spot.reference->sketch;
    memo->held = reference_arrived(spot.reference, spot.cycle, spot.cell, reg);
    for (int i = 0; i < sketch->line_count; i++) {
        if (sketch->lines[i].target != reg)
            continue;
        const Outcome outcome = work_out(spot, sketch->lines[i].value);
        memo->fired = outcome.full;
        if (outcome.full)
            memo->held = (Held){true, as_real(sketch, outcome.number)};
    }
}

static const Memo *recall(Reference *reference, int cycle, int cell, int reg) {
    const Sketch *sketch = reference->sketch;
    const SketchRegister *own = &sketch->registers[reg];
    const Poke poke = reference->poke;
    Memo *memo = &reference->memos[(cycle * area_of(sketch) + cell) * SKETCH_REGISTERS + reg];
    reference->circle |= memo->stage == UNDER_WAY;
    if (memo->stage != UNKNOWN)
        return memo;
    memo->stage = UNDER_WAY;
    if (cycle > 0)
        latch((Spot){reference, cycle, cell}, reg, memo);
    else if (!sketch_moves(own) && own->values)
        memo->held = given(sketch, own->values[cell]);
    if (poke.cycle == cycle && poke.cell == cell && poke.reg == reg)
        memo->held = given(sketch, poke.number);
    memo->stage = KNOWN;
    return memo;
}

Held reference_latched(Reference *reference, int cycle, int cell, int reg) {
    return recall(reference, cycle, cell, reg)->held;
}

bool reference_is_busy(Reference *reference, int cycle, int cell) {
    bool busy = false;
    for (int reg = 0; reg < reference->sketch->register_count; reg++)
        busy |= recall(reference, cycle, cell, reg)->fired;
    return busy;
}

/* Returns whether it latches a moving value. */
static bool run_cell(Spot spot) {
    const Sketch *sketch = spot.reference->sketch;
    bool moving = false;
    for (int reg = 0; reg < sketch->register_count; reg++)
        moving |= reference_latched(spot.reference, spot.cycle, spot.cell, reg).full &&
                  sketch_moves(&sketch->registers[reg]);
    return moving;
}

static bool divides_in(Reference *reference, int cycle) {
    const Sketch *sketch = reference->sketch;
    for (int cell = 0; cell < area_of(sketch); cell++)
        for (int i = 0; exists(sketch, cell) && i < sketch->line_count; i++) {
            const Outcome outcome =
                work_out((Spot){reference, cycle, cell}, sketch->lines[i].value);
            if (outcome.full && outcome.divides)
                return true;
        }
    return false;
}

Reference reference_run(const Sketch *sketch, Poke poke) {
    const int limit = sketch->cycles ? sketch->cycles : PATIENCE;
    const size_t memos = (size_t)(limit + 1) * (size_t)area_of(sketch) * SKETCH_REGISTERS;
    Reference reference = {sketch, poke, memory_zeroed(memos, sizeof(Memo)),
                           memory_zeroed((size_t)area_of(sketch) * SKETCH_REGISTERS, sizeof(int)),
                           .cycles = sketch->cycles};
    for (int cycle = 1; cycle <= limit && (cycle <= LAST_FEED || cycle < reference.cycles + QUIET);
         cycle++)
        for (int cell = 0; cell < area_of(sketch); cell++)
            if (exists(sketch, cell) && run_cell((Spot){&reference, cycle, cell}) &&
                !sketch->cycles)
                reference.cycles = cycle;
    reference.endless = reference.cycles > PATIENCE - QUIET;
    for (int cycle = 1; !reference.circle && !reference.endless && cycle <= reference.cycles;
         cycle++)
        if (divides_in(&reference, cycle)) {
            reference.divides = true;
            reference.cycles = cycle;
        }
    return reference;
}

void reference_free(Reference *reference) {
    free(reference->memos);
    free(reference->entrances);
    reference->memos = NULL;
    reference->entrances = NULL;
}

Sketch reference_next_sound(int *seed, SketchWish wish) {
    enum { CYCLES_IF_ENDLESS = 25 };
    Sketch sketch = sketch_draw((*seed)++, wish);
    Reference reference = reference_run(&sketch, NO_POKE);
    if (reference.endless) {
        reference_free(&reference);
        sketch.cycles = CYCLES_IF_ENDLESS;
        reference = reference_run(&sketch, NO_POKE);
    }
    reference_free(&reference);
    return reference.circle || reference.divides ? reference_next_sound(seed, wish) : sketch;
}
