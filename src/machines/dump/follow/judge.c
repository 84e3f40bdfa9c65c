#include "machines/dump/follow/judge.h"

#include "base/maths.h"
#include "base/memory.h"

#include <string.h>

enum { LATE_DEPTH = 2 };

Judge judge_begin(const Intake *intake, Outcome *outcome, const FollowListener *listener) {
    const Circuit *circuit = intake->circuit;
    return (Judge){
        intake, outcome, listener, memory_zeroed((size_t)circuit->count, sizeof(Account)),
        .step = {memory_zeroed((size_t)circuit->count, sizeof(Part)),
                 memory_zeroed((size_t)circuit->grid.rows, sizeof(bool)),
                 memory_zeroed((size_t)circuit->grid.cols, sizeof(bool)), outcome->products, 0}};
}

/* Zeros may leave a PE the only one at work in its row, so that no step takes in its wrong sum.
 * Values that are loaded or shifted out stray too, but in many PEs. */
static void blame_lone_strays(Judge *judge) {
    const Intake *intake = judge->intake;
    const Stray *first = intake->first_strays, *end = first + intake->first_stray_count;
    for (const Stray *stray = first; stray < end; stray++)
        if (stray->pe != first->pe)
            return;
    if (judge->outcome->breach_count || first == end ||
        intake->strays > intake->first_stray_count + judge->outcome->loaded / 2)
        return;
    for (const Stray *stray = first; stray < end; stray++) {
        const Rule *rule = &intake->matchers[stray->pe].rule;
        const Reading *values = stray->values;
        outcome_add_breach(judge->outcome,
                           &(Breach){BREACH_SUM, stray->pe, stray->pe, PORT_SUM,
                                     circuit_slice(intake->circuit, stray->pe, PORT_SUM),
                                     stray->moment.cycle, stray->moment.time,
                                     rule_sum(rule, values[PORT_BASE],
                                              rule_product(rule, values[PORT_A], values[PORT_B])),
                                     values[PORT_SUM], values[PORT_A], values[PORT_B],
                                     values[PORT_BASE], values[PORT_BASE], false});
    }
    judge->outcome->unwitnessed = true;
}

void judge_end(Judge *judge) {
    blame_lone_strays(judge);
    for (int pe = judge->intake->circuit->count - 1; pe >= 0; pe--)
        if (!judge->accounts[pe].multiplied && judge->accounts[pe].passes > 1 &&
            !judge->outcome->cut)
            judge->outcome->idle_pe = pe;
    for (int pe = 0; pe < judge->intake->circuit->count; pe++)
        if (judge->accounts[pe].multiplied)
            judge->outcome->working++;
        else if (judge->accounts[pe].halts > 1)
            outcome_add_breach(judge->outcome, &judge->accounts[pe].halt);
    free(judge->accounts);
    free(judge->step.parts);
    free(judge->step.live_rows);
    free(judge->step.live_cols);
}

static bool is_a_number(Reading reading) {
    return reading && reading != READING_UNKNOWN;
}

/* Counting an operand that its sender had, even if it did not arrive. */
static bool has_product(const Judge *judge, int pe) {
    const Circuit *circuit = judge->intake->circuit;
    const Part *parts = judge->step.parts;
    const int left = circuit_sender(circuit, pe, PORT_A),
              above = circuit->guess.rule.passes_sums ? -1 : circuit_sender(circuit, pe, PORT_B);
    return parts[pe].state != PART_ABSENT &&
           (is_a_number(parts[pe].a) || (left >= 0 && is_a_number(parts[left].a))) &&
           (is_a_number(parts[pe].b) || (above >= 0 && is_a_number(parts[above].b)));
}

/* Idle PEs may be fed x, but not while others are at work on the same step. */
static void note_unknown_sum(Judge *judge, int pe) {
    const Part *part = &judge->step.parts[pe];
    const bool had_one = judge->intake->circuit->guess.rule.passes_sums
                             ? is_a_number(part->base)
                             : part->changed && is_a_number(part->before);
    if (part->sum == READING_UNKNOWN && had_one && part->state != PART_ABSENT &&
        judge->outcome->unknown_pe < 0)
        judge->outcome->unknown_pe = pe;
}

void judge_open_step(Judge *judge) {
    const Grid *grid = &judge->intake->circuit->grid;
    Step *step = &judge->step;
    memset(step->live_rows, 0, (size_t)grid->rows);
    memset(step->live_cols, 0, (size_t)grid->cols);
    for (int row = 0, pe = 0; row < grid->rows; row++)
        for (int col = 0; col < grid->cols; col++, pe++)
            if (part_multiplied(&step->parts[pe]))
                step->live_rows[row] = step->live_cols[col] = judge->accounts[pe].multiplied = true;
            else if (!judge->accounts[pe].multiplied)
                judge->accounts[pe].passes += has_product(judge, pe);
    for (int pe = 0; pe < grid->rows * grid->cols; pe++)
        if (step->live_cols[pe % grid->cols] || step->live_rows[pe / grid->cols])
            note_unknown_sum(judge, pe);
}

static void extend_span(Span *span, int64_t index) {
    if (span->count && span->last == index)
        return;
    *span = (Span){span->count ? span->first : index, index, span->count + 1};
}

static void note_first_product(Judge *judge) {
    const Grid *grid = &judge->intake->circuit->grid;
    Outcome *outcome = judge->outcome;
    for (int pe = 0; pe < grid->rows * grid->cols; pe++) {
        const Part *part = &judge->step.parts[pe];
        if (!part->counted || !part->a || !part->b)
            continue;
        extend_span(&outcome->spans[pe / grid->cols], judge->step.index);
        extend_span(&outcome->spans[grid->rows + pe % grid->cols], judge->step.index);
        if (!outcome->first_cycle)
            outcome->first_cycle = intake_moment(judge->intake, part->at)->cycle;
    }
}

void judge_close_step(Judge *judge) {
    if (judge->step.product == 0)
        note_first_product(judge);
    if (judge->listener->step)
        judge->listener->step(judge->listener->context, judge->intake, &judge->step);
    judge->step.index++;
    judge->outcome->steps++;
}

void judge_close_product(Judge *judge) {
    Outcome *outcome = judge->outcome;
    const int64_t steps = judge->step.index;
    if (!steps)
        return;
    outcome->least_steps = outcome->products ? min_i64(outcome->least_steps, steps) : steps;
    outcome->most_steps = max_i64(outcome->most_steps, steps);
    judge->step.product = ++outcome->products;
    judge->step.index = 0;
    judge->partial = false;
    for (int pe = 0; pe < judge->intake->circuit->count; pe++) {
        Account *account = &judge->accounts[pe];
        account->started = account->spoilt = false;
        account->wrap.cycle = 0;
    }
}

Breach judge_breach(const Judge *judge, BreachKind kind, int pe) {
    const Part *part = &judge->step.parts[pe];
    const Moment *moment = intake_moment(judge->intake, part->at);
    return (Breach){kind,
                    pe,
                    pe,
                    PORT_SUM,
                    circuit_slice(judge->intake->circuit, pe, PORT_SUM),
                    moment->cycle,
                    moment->time,
                    .found = part->sum,
                    .a = part->a,
                    .b = part->b};
}

void judge_blame(Judge *judge, const Breach *breach) {
    judge->step.parts[breach->pe].wrong = judge->accounts[breach->pe].spoilt = true;
    outcome_add_breach(judge->outcome, breach);
}

bool judge_is_seen(Judge *judge, int pe) {
    const Part *part = &judge->step.parts[pe];
    const Rule *rule = &judge->intake->matchers[pe].rule;
    Account *account = &judge->accounts[pe];
    if (part->state != PART_HALTED) {
        judge->outcome->cut += part->state == PART_CUT;
        return part->state == PART_SEEN;
    }
    const Reading product = rule_product(rule, part->a, part->b);
    const Reading base = rule->passes_sums ? part->base : part->before;
    if (rule_agrees(rule, part->sum, base, product))
        return true; /* it had nothing to change */
    judge->outcome->halted++;
    if (!account->halts++ || !account->spoilt) {
        account->halt = judge_breach(judge, BREACH_SUM, pe);
        account->halt.base = account->halt.true_base = base;
        account->halt.expected = rule_sum(rule, base, product);
    }
    return false;
}

static Reading on_port(const Part *part, Port port, bool receives) {
    return port == PORT_A ? part->a : port == PORT_B ? part->b : receives ? part->base : part->sum;
}

static bool was_sent_earlier(const Judge *judge, int sender, Port port, Reading found) {
    const Queue *pairs = &judge->intake->matchers[sender].pairs;
    const int64_t now = judge->step.parts[sender].pair;
    if (port == PORT_BASE)
        return found == judge->step.parts[sender].before;
    for (int64_t i = now - 1; i >= max_i64(pairs->first, now - LATE_DEPTH); i--)
        if ((port == PORT_A ? matcher_held(pairs, i)->a : matcher_held(pairs, i)->b) == found)
            return true;
    return false;
}

/* Where no PE has ports, an operand may be seen only in the register that sends it on. That shows
 * with its sum, or else is not what the PE multiplied. */
static bool is_own_register(const Judge *judge, int pe, int sender, Port port, Reading sent) {
    const Circuit *circuit = judge->intake->circuit;
    const Rule *rule = &judge->intake->matchers[pe].rule;
    const Part *part = &judge->step.parts[pe];
    const Reading product =
        rule_product(rule, port == PORT_A ? sent : part->a, port == PORT_B ? sent : part->b);
    if (rule->lag == 0 && circuit_delay(circuit, pe) > circuit_delay(circuit, sender) &&
        !circuit->table->scopes)
        return true;
    return product &&
           (rule_agrees(rule, part->sum, rule->passes_sums ? part->base : part->before, product) ||
            rule_agrees(rule, part->sum, 0, product));
}

void judge_link(Judge *judge, int pe, Port port) {
    const Circuit *circuit = judge->intake->circuit;
    const int sender = circuit_sender(circuit, pe, port);
    if (sender < 0)
        return;
    const Part *from = &judge->step.parts[sender];
    const bool comparable = from->state == PART_SEEN || from->counted ||
                            (port == PORT_BASE && from->state == PART_ABSENT);
    const Reading sent = on_port(from, port, false),
                  found = on_port(&judge->step.parts[pe], port, true);
    if (!comparable || sent == found)
        return;
    Breach breach = judge_breach(judge, BREACH_LINK, pe);
    breach.culprit =
        port != PORT_BASE && is_own_register(judge, pe, sender, port, sent) ? pe : sender;
    breach.port = port;
    breach.slice = circuit_slice(circuit, pe, port);
    breach.expected = sent;
    breach.found = found;
    breach.late = was_sent_earlier(judge, sender, port, found);
    judge_blame(judge, &breach);
}

Reading judge_sum(Judge *judge, int pe, Reading base, Reading true_base) {
    const Rule *rule = &judge->intake->matchers[pe].rule;
    Part *part = &judge->step.parts[pe];
    Account *account = &judge->accounts[pe];
    const Reading product = rule_product(rule, part->a, part->b),
                  due = rule_sum(rule, base, product);
    const bool right =
        due == READING_UNKNOWN || due == part->sum || rule_agrees(rule, part->sum, base, product);
    judge->outcome->has_added[pe] |= right && base && product && due != READING_UNKNOWN;
    if (right && due != READING_UNKNOWN && product != READING_UNKNOWN)
        judge->outcome->product_bits[pe] |= product < 0 ? 0 - (uint64_t)product : (uint64_t)product;
    part->counted = true;
    part->base = base;
    judge->outcome->multiplies += product != 0;
    if (!right || (!account->wrap.cycle && due != rule_exact_sum(rule, base, product))) {
        Breach breach = judge_breach(judge, right ? BREACH_OVERFLOW : BREACH_SUM, pe);
        breach.base = base;
        breach.true_base = true_base;
        breach.expected = right ? rule_exact_sum(rule, base, product) : due;
        breach.late = part->sum == account->due;
        if (right)
            account->wrap = breach;
        else
            judge_blame(judge, &breach);
    }
    account->due = due;
    return product;
}

void judge_result(Judge *judge, DumpResult result, Reading exact, const Breach *wrap) {
    Outcome *outcome = judge->outcome;
    const Rule *rule = &judge->intake->circuit->guess.rule;
    if (result.value == READING_UNKNOWN)
        return;
    if (!rule_is_float(rule) && result.value != exact) {
        outcome->clamped += rule->saturates;
        if (!rule->saturates && wrap && wrap->cycle)
            outcome_add_breach(outcome, wrap);
    }
    result.product = judge->step.product;
    if (outcome->results < OUTCOME_MOST_RESULTS)
        outcome->first_results[outcome->results] = result;
    outcome->results++;
    if (judge->listener->result)
        judge->listener->result(judge->listener->context, &result);
}
