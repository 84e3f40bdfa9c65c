#include "joins/check/match.h"

#include "base/maths.h"
#include "base/memory.h"

/* A PE's input wires show its operands an edge early, and would blame a fault on the next PE. So a
 * lead has to fit much better to be chosen, and of two timings that fit, the later wins. */
#define LEAD_DISCOUNT 0.7
#define FULL_LEAD_DISCOUNT 0.9 /* when it leaves no fault to blame */
#define LATER_BONUS 0.03
/* An order found from the values can bend to fit a fault, which an order of names cannot. It
 * replaces one only if it scores clearly more, and puts nearly every moving operand in place. */
#define PLACED_SHARE 0.9
#define BY_VALUES_FIT 0.3 /* it finds some agreement even in noise */
#define BY_VALUES_DISCOUNT 0.9
#define LEAST_SHARE 0.1
#define FOLLOWING_SCORE 0.45
#define STAND_IN_DISCOUNT 0.5
#define PROVEN_SHARE 0.5
#define ADDING_SHARE 0.3

enum { SHORTLIST = 8, LEAST_HITS = 3, VALUE_BUCKETS = 1 << 16 };

typedef struct {
    const Family *family; /* NULL if nothing will do */
    int lead;
    int hits, visible; /* of the model's values that are not zero, and that the dump reaches */
    double share;      /* hits, by importance, of all that are not zero */
    double fit;        /* likewise, of those that the dump reaches */
    double score;
} Pick;

typedef struct {
    const Evidence *evidence;
    const ArrayDesign *design;
    const bool *top_values; /* by bucket */
    int layout, shift;
    const int *order; /* with LAYOUT_BY_VALUES, for the families in these scopes */
    uint64_t scopes;
    Pick picks[REG_COUNT];
    double score;
} Trial;

static int variable_at(const Trial *trial, const Family *family, int pe) {
    return trial->order ? family->members[trial->order[pe]]
                        : families_member(family, trial->design, trial->layout, pe);
}

static uint32_t word_of(const Trial *trial, int variable, int cycle) {
    return opening_window_word(trial->evidence->window,
                               trial->evidence->header->variables[variable].signal,
                               cycle + trial->shift);
}

static uint32_t word_at(const Trial *trial, const Pick *pick, int pe, int cycle) {
    const int variable = pick->family ? variable_at(trial, pick->family, pe) : NO_VARIABLE;
    return variable == NO_VARIABLE ? WINDOW_UNKNOWN : word_of(trial, variable, cycle - pick->lead);
}

static unsigned bucket_of(uint32_t word) {
    return (unsigned)(random_at(0, word) % VALUE_BUCKETS);
}

/* Half marks: the low byte of a sum survives a wrong sign, and a weight may be in the wrong PE. */
static bool is_near(const Trial *trial, const Pick *pick, Register reg, const Multiply *multiply,
                    uint32_t found) {
    if (found == WINDOW_UNKNOWN || !found || reg == binding_left(trial->design))
        return false;
    if (reg == REG_SUM)
        return number_formats[trial->design->type].real
                   ? (found ^ multiply->words[reg]) >> 16 == 0
                   : (uint8_t)found == (uint8_t)multiply->words[reg];
    return trial->top_values[bucket_of(found)] &&
           (trial->design->dataflow == DATAFLOW_OS ||
            found == word_at(trial, pick, multiply->pe, multiply->cycle + 1));
}

/* A feed with the wrong skew fits each row at a different start. The model's start is that of the
 * first row and column, so they count for more. */
static int importance(const ArrayDesign *design, int pe) {
    return (pe < design->cols ? max_int(2, design->rows / 2) : 1) *
           (pe % design->cols == 0 ? max_int(2, design->cols / 2) : 1);
}

/* A sum's register that is too narrow must fit as well as the wide wire that feeds it. */
static uint32_t as_held(const Trial *trial, int variable, Register reg, uint32_t word) {
    const VcdHeader *header = trial->evidence->header;
    const VcdSignal *signal = &header->signals[header->variables[variable].signal];
    if (reg != REG_SUM || signal->real || signal->width <= 8 || signal->width >= 16)
        return word;
    return (uint32_t)binding_number(signal, word & ((1U << signal->width) - 1),
                                    trial->design->type);
}

static Pick weigh(const Trial *trial, const Family *family, Register reg, int lead) {
    const Opening *opening = trial->evidence->opening;
    Pick pick = {.family = family, .lead = lead};
    int64_t total = 0, reached = 0, agreed = 0, near = 0;
    for (int i = 0; i < opening->count; i++) {
        const Multiply *multiply = &opening->multiplies[i];
        const int variable =
            multiply->words[reg] ? variable_at(trial, family, multiply->pe) : NO_VARIABLE;
        if (variable == NO_VARIABLE)
            continue;
        const int weight = importance(trial->design, multiply->pe);
        total += weight;
        if (!opening_window_has(trial->evidence->window, multiply->cycle + trial->shift))
            continue;
        const uint32_t found = word_of(trial, variable, multiply->cycle - lead);
        const bool hit = match_agrees(trial->design, reg, found,
                                      as_held(trial, variable, reg, multiply->words[reg]));
        pick.visible++;
        reached += weight;
        pick.hits += hit;
        agreed += hit ? weight : 0;
        near += !hit && is_near(trial, &pick, reg, multiply, found) ? weight : 0;
    }
    const bool moves = binding_moves(trial->design, reg);
    pick.share = share_of(agreed, total);
    pick.fit = share_of(agreed, reached);
    pick.score = pick.share + share_of(near, total) * (reg == REG_SUM || !moves ? 0.5 : 0.3);
    const double discount = !lead                       ? 1
                            : pick.hits == pick.visible ? FULL_LEAD_DISCOUNT
                                                        : LEAD_DISCOUNT;
    pick.score *= discount * (moves ? 1 + LATER_BONUS * trial->shift : 1);
    return pick;
}

static uint32_t multiply_add(const ArrayDesign *design, uint32_t sum, uint32_t a, uint32_t b) {
    if (!number_formats[design->type].real)
        return (uint8_t)(sum + a * b);
    return number_from_float(number_as_float(sum) + number_as_float(a) * number_as_float(b));
}

/* Whether a sum follows from the dump's own operands; −1 if they cannot show it. */
static int sum_follows(const Trial *trial, const Multiply *at) {
    const ArrayDesign *design = trial->design;
    const Pick *picks = trial->picks;
    const uint32_t a = word_at(trial, &picks[REG_A], at->pe, at->cycle);
    const uint32_t b = word_at(trial, &picks[REG_B], at->pe, at->cycle);
    if (a == WINDOW_UNKNOWN || b == WINDOW_UNKNOWN || !multiply_add(design, 0, a, b))
        return -1;
    const int source = design->dataflow == DATAFLOW_OS ? at->pe : at->pe - design->cols;
    const uint32_t in = at->fresh ? 0 : word_at(trial, &picks[REG_SUM], source, at->cycle - 1);
    const uint32_t sum = word_at(trial, &picks[REG_SUM], at->pe, at->cycle);
    return multiply_add(design, in, a, b) == multiply_add(design, sum, 0, 0);
}

/* The share of sums that follow. */
static double consistency(const Trial *trial) {
    const Opening *opening = trial->evidence->opening;
    int tried = 0, held = 0;
    for (int i = 0; i < opening->count; i++) {
        const int follows = sum_follows(trial, &opening->multiplies[i]);
        tried += follows >= 0;
        held += follows > 0;
    }
    /* A few lucky cases must not count as much as many. */
    return share_of(held, max_int(tried, opening->count / 8));
}

/* Whether the values show a sum. A first sum is only a product, so later ones count if any do. */
static bool adds_up(const Trial *trial) {
    const Opening *opening = trial->evidence->opening;
    const Pick *pick = &trial->picks[REG_SUM];
    int tried[2] = {0}, held[2] = {0};
    for (const Multiply *at = opening->multiplies; at < opening->multiplies + opening->count;
         at++) {
        if (!at->words[REG_SUM] ||
            !opening_window_has(trial->evidence->window, at->cycle + trial->shift))
            continue;
        const uint32_t found = word_at(trial, pick, at->pe, at->cycle);
        tried[at->fresh]++;
        held[at->fresh] += match_agrees(trial->design, REG_SUM, found, at->words[REG_SUM]) ||
                           is_near(trial, pick, REG_SUM, at, found) || sum_follows(trial, at) > 0;
    }
    const bool fresh = !tried[false];
    return share_of(held[fresh], tried[fresh]) >= ADDING_SHARE;
}

/* The best of the signals need not be the register, which the dump may lack. Each must show by its
 * values what it is, or else be named so beside others that do. Half of a few values can agree by
 * chance, so something must fit closely. */
static bool is_proven(const Trial *trial, double follows) {
    int proven = 0;
    bool close = follows >= PROVEN_SHARE, complete = false;
    for (int reg = 0; reg < REG_COUNT; reg++) {
        const Pick *pick = &trial->picks[reg];
        if (!pick->family)
            continue;
        const bool shown =
            reg == REG_SUM ? adds_up(trial) : pick->fit >= PROVEN_SHARE || follows >= PROVEN_SHARE;
        if (!shown && !(pick->family->claimed >> reg & 1))
            return false;
        proven += shown;
        close = close || pick->fit >= PLACED_SHARE;
        complete = complete || (pick->fit >= PLACED_SHARE && pick->hits >= LEAST_HITS &&
                                binding_moves(trial->design, (Register)reg));
    }
    return (proven >= 2 && close) || complete;
}

static bool is_eligible(const Trial *trial, const Family *family, Register reg) {
    if (!(family->roles >> reg & 1) || (trial->order && family->scopes != trial->scopes) ||
        (trial->order && family->count != trial->design->rows * trial->design->cols))
        return false;
    const VcdVariable *variables = trial->evidence->header->variables;
    for (int other = 0; other < REG_COUNT && !trial->evidence->mapped; other++) {
        const Family *taken = trial->picks[other].family;
        if (other != (int)reg && taken &&
            variables[variable_at(trial, taken, 0)].signal ==
                variables[variable_at(trial, family, 0)].signal)
            return false;
    }
    return true;
}

/* Hints weigh in proportion, so that they settle ties however little of the dump is right. */
static double hinted(const Pick *pick, Register reg) {
    return pick->family ? (pick->score + 0.01) * (1 + pick->family->hints[reg]) : 0;
}

static void enlist(Pick list[SHORTLIST], Pick pick, Register reg) {
    if (pick.score < LEAST_SHARE && pick.hits < LEAST_HITS &&
        (pick.lead || !(pick.family->named >> reg & 1)))
        return;
    for (int place = 0; place < SHORTLIST; place++)
        if (hinted(&pick, reg) > hinted(&list[place], reg)) {
            const Pick displaced = list[place];
            list[place] = pick;
            pick = displaced;
        }
}

/* Repeated values nearly fit at a wrong lead too, so one that fits fully rules out the others. */
static void enlist_leads(const Trial *trial, const Family *family, Register reg,
                         Pick list[SHORTLIST]) {
    Pick picks[LEAD_MOST - LEAD_LEAST + 1];
    int count = 0;
    for (int i = 0; i < COUNT_OF(picks); i++) {
        const int lead = i <= LEAD_MOST ? i : LEAD_MOST - i;
        /* What stays put fits at any time, so it keeps the other operand's. */
        if (!binding_moves(trial->design, reg) && lead &&
            lead != trial->picks[binding_left(trial->design)].lead)
            continue;
        const Pick pick = weigh(trial, family, reg, lead);
        if (pick.hits >= LEAST_HITS && pick.hits == pick.visible) {
            enlist(list, pick, reg);
            return;
        }
        picks[count++] = pick;
    }
    for (int i = 0; i < count; i++)
        enlist(list, picks[i], reg);
}

static void shortlist(const Trial *trial, Register reg, Pick list[SHORTLIST]) {
    const Families *families = trial->evidence->families;
    memset(list, 0, SHORTLIST * sizeof *list);
    for (int i = 0; i < families->count; i++)
        if (is_eligible(trial, &families->items[i], reg))
            enlist_leads(trial, &families->items[i], reg, list);
}

/* Either half of everything agrees, or more of what moves than chance would give. A run
 * that began before the dump did must fit closely. */
static bool is_credible(const Trial *trial) {
    const Pick *picks = trial->picks;
    const double least_fit = trial->order ? BY_VALUES_FIT : LEAST_SHARE;
    if (trial->evidence->window->begin > 1 &&
        picks[binding_left(trial->design)].fit < PLACED_SHARE && picks[REG_SUM].fit < PLACED_SHARE)
        return false;
    if (picks[REG_A].share + picks[REG_B].share + picks[REG_SUM].share >= 1.5)
        return true;
    for (int reg = 0; reg < REG_COUNT; reg++) {
        const bool moves = binding_moves(trial->design, (Register)reg);
        const int least = trial->evidence->mapped && picks[reg].share >= 0.5 ? 1 : LEAST_HITS;
        if (moves && picks[reg].hits >= least && picks[reg].fit >= least_fit)
            return true;
    }
    return false;
}

/* A wire into the sum's register, or a copy beside it, fits best just when that register is faulty,
 * and would hide the fault. So it gives way to a likelier name in its PE that mostly follows it. */
static bool stands_in_for_another(const Trial *trial, const Family *family) {
    const Families *families = trial->evidence->families;
    Trial later = *trial;
    for (const Family *other = families->items; other < families->items + families->count;
         other++) {
        if (other->scopes != family->scopes || other->hints[REG_SUM] <= family->hints[REG_SUM] ||
            !is_eligible(trial, other, REG_SUM))
            continue;
        for (later.shift = trial->shift; later.shift <= trial->shift + 1; later.shift++)
            if (weigh(&later, other, REG_SUM, 0).score >= FOLLOWING_SCORE)
                return true;
    }
    return false;
}

static void try_sums(Trial trial, Trial *best) {
    const Families *families = trial.evidence->families;
    const Register left = binding_left(trial.design), top = binding_top(trial.design);
    for (const Family *family = families->items; family < families->items + families->count;
         family++) {
        if (!is_eligible(&trial, family, REG_SUM))
            continue;
        Pick *sum = &trial.picks[REG_SUM];
        *sum = weigh(&trial, family, REG_SUM, 0);
        const double follows = consistency(&trial);
        if (sum->score + follows < LEAST_SHARE && sum->hits < LEAST_HITS &&
            !(family->named >> REG_SUM & 1))
            continue;
        sum->score += follows;
        sum->score *= stands_in_for_another(&trial, family) ? STAND_IN_DISCOUNT : 1;
        trial.score = 2 * hinted(&trial.picks[left], left) + hinted(&trial.picks[top], top) +
                      hinted(sum, REG_SUM);
        trial.score *= trial.order ? BY_VALUES_DISCOUNT : 1;
        if (trial.score > best->score && is_credible(&trial) &&
            (trial.evidence->mapped || is_proven(&trial, follows)))
            *best = trial;
    }
}

static bool is_exact(const Trial *trial) {
    return trial->design && trial->picks[REG_SUM].share == 1 &&
           trial->picks[binding_left(trial->design)].share == 1;
}

/* So many operands are in their places, and on time, that no other layout or start can be right. */
static bool is_certain(const Trial *trial) {
    enum { CERTAIN_HITS = 512 };
    const Pick *left = trial->design ? &trial->picks[binding_left(trial->design)] : NULL;
    return is_exact(trial) || (left && left->hits >= CERTAIN_HITS && left->share >= 0.9);
}

static void try_tops(Trial trial, Trial *best) {
    const Register top = binding_top(trial.design);
    Pick list[SHORTLIST];
    shortlist(&trial, top, list);
    /* The best may be the testbench's own copy of B, which only the sums can give away. */
    for (int i = 0; i < SHORTLIST && list[i].family && (i == 0 || !is_exact(best)); i++) {
        trial.picks[top] = list[i];
        try_sums(trial, best);
    }
    trial.picks[top] = (Pick){0};
    if (!list[0].family || (!trial.evidence->mapped && !is_exact(best)))
        try_sums(trial, best);
}

/* Either operand may be missing from the dump. */
static void try_layout(Trial trial, Trial *best) {
    const Register left = binding_left(trial.design);
    for (trial.shift = -OPENING_SLACK; trial.shift <= OPENING_SLACK; trial.shift++) {
        Pick list[SHORTLIST];
        memset(trial.picks, 0, sizeof trial.picks);
        shortlist(&trial, left, list);
        trial.picks[left] = list[0];
        try_tops(trial, best);
        trial.picks[left] = (Pick){0};
        if (list[0].family && list[0].fit < PLACED_SHARE && !trial.evidence->mapped)
            try_tops(trial, best);
    }
}

static bool is_placed(const Trial *trial) {
    return trial->picks[binding_left(trial->design)].share >= PLACED_SHARE;
}

static void adopt(const Trial *best, DumpBinding *binding, MatchQuality *quality) {
    if (best->score <= quality->score)
        return;
    *quality = (MatchQuality){best->score, is_placed(best), is_certain(best)};
    binding->layout = best->layout;
    binding->named = true;
    binding->origin = best->evidence->window->start + best->shift - best->evidence->opening->first;
    for (int reg = 0; reg < REG_COUNT; reg++) {
        const Family *family = best->picks[reg].family;
        binding->named = binding->named && family && family->claimed >> reg & 1;
        binding->leads[reg] = best->picks[reg].lead;
        for (int pe = 0; pe < best->design->rows * best->design->cols; pe++)
            binding->variables[reg][pe] = family ? variable_at(best, family, pe) : NO_VARIABLE;
    }
}

static bool is_first_in_its_scopes(const Families *families, const Family *family) {
    for (const Family *other = families->items; other < family; other++)
        if (other->scopes == family->scopes)
            return false;
    return !family->spare_rows && !family->spare_cols;
}

static void try_values(Trial trial, DumpBinding *binding, MatchQuality *quality) {
    const Families *families = trial.evidence->families;
    trial.layout = LAYOUT_BY_VALUES;
    for (int i = 0; i < families->count && !quality->placed; i++) {
        const Family *family = &families->items[i];
        int *order = is_first_in_its_scopes(families, family)
                         ? match_place_by_values(trial.evidence, family)
                         : NULL;
        if (!order)
            continue;
        Trial best = {0};
        trial.order = order;
        trial.scopes = family->scopes;
        try_layout(trial, &best);
        if (quality->score == 0 || (best.design && is_placed(&best)))
            adopt(&best, binding, quality);
        free(order);
    }
}

void match_improve(const Evidence *evidence, DumpBinding *binding, MatchQuality *quality) {
    const Opening *opening = evidence->opening;
    bool *top_values = memory_zeroed(VALUE_BUCKETS, sizeof *top_values);
    for (int i = 0; i < opening->count; i++)
        top_values[bucket_of(opening->multiplies[i].words[binding_top(opening->design)])] = true;
    Trial trial = {.evidence = evidence, .design = opening->design, .top_values = top_values};
    Trial best = {0};
    for (; trial.layout < (evidence->mapped ? 1 : LAYOUT_BY_VALUES) && !is_certain(&best);
         trial.layout++)
        try_layout(trial, &best);
    adopt(&best, binding, quality);
    if (!evidence->mapped)
        try_values(trial, binding, quality);
    free(top_values);
}
