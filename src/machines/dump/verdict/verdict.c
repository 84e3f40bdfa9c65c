#include "machines/dump/verdict/verdict.h"

#include "base/maths.h"
#include "machines/dump/follow/follow.h"
#include "machines/dump/learn/best_guess.h"
#include "machines/dump/verdict/evidence.h"
#include "machines/dump/verdict/operand_sources.h"
#include "machines/dump/verdict/skew.h"

#include <inttypes.h>
#include <string.h>

static const Breach *earliest_breach(const Outcome *outcome) {
    const Breach *first = outcome->breaches;
    for (int i = 1; i < outcome_kept_breaches(outcome); i++)
        if (outcome->breaches[i].cycle < first->cycle)
            first = &outcome->breaches[i];
    return first;
}

/* From the first breach, and with it those of its culprit or of every PE. */
static Diagnosis diagnose(const Circuit *circuit, const Outcome *outcome, const Breach *first,
                          bool all) {
    Breach breaches[OUTCOME_MOST_BREACHES] = {*first};
    int count = 1;
    for (const Breach *each = outcome->breaches;
         each < outcome->breaches + outcome_kept_breaches(outcome); each++)
        if (each != first && (all || each->culprit == first->culprit))
            breaches[count++] = *each;
    return diagnose_breaches(circuit, outcome, breaches, count);
}

/* Whether the others may only follow from this PE's fault, and do not make the same mistake. */
static bool others_follow(const Circuit *circuit, const Outcome *outcome, const Breach *first) {
    const int cols = circuit->grid.cols;
    for (int pe = 0; pe < circuit->count; pe++)
        if (outcome->culprits[pe] &&
            (pe / cols < first->culprit / cols || pe % cols < first->culprit % cols))
            return false;
    return 2 * outcome->culprit_count <= circuit->count;
}

static bool is_arithmetic(const Breach *breach) {
    return breach->kind == BREACH_SUM || breach->kind == BREACH_OVERFLOW ||
           breach->kind == BREACH_RESULT;
}

static bool is_of_one_kind(const Outcome *outcome, const Breach *first) {
    int others = 0;
    for (int i = 0; i < outcome_kept_breaches(outcome); i++)
        others += outcome->breaches[i].kind != first->kind;
    return 4 * others <= outcome_kept_breaches(outcome);
}

static void doubt_breaches(Verdict *verdict, const Circuit *circuit) {
    const Rule *rule = &circuit->guess.rule;
    const Breach *first = &verdict->first;
    verdict->kind = VERDICT_DOUBTFUL;
    error_set(
        &verdict->doubt, (Place){circuit->header->path, 0},
        "I cannot follow this design: in its %d×%d grid, %s break the rule or the timing that I "
        "learnt, and nothing singles one out. "
        "The first is `%.300s` at #%" PRIu64 ", with %s where I expected %s; simulate one product "
        "with varied numbers and no zeros, or give a scene",
        circuit->grid.rows, circuit->grid.cols,
        verdict->outcome.culprit_count > 1 ? text_plural(verdict->outcome.culprit_count, "PE").text
                                           : "some values",
        slice_name(circuit->header, first->slice).text, first->time,
        value_format(rule_value(rule, first->found)).text,
        value_format(rule_value(rule, first->expected)).text);
}

static void weigh_breaches(Verdict *verdict, const Circuit *circuit) {
    const Outcome *outcome = &verdict->outcome;
    const Breach *first = earliest_breach(outcome);
    const Diagnosis common = diagnose(circuit, outcome, first, true);
    verdict->kind = VERDICT_FAULTY;
    verdict->first = *first;
    verdict->diagnosis = diagnose(circuit, outcome, first, false);
    verdict->shared = first->kind == BREACH_OVERFLOW || first->kind == BREACH_UNFINISHED;
    if (outcome->culprit_count > 1 && is_arithmetic(first) && diagnose_is_known(&common) &&
        strcmp(common.name, "late-link") != 0) {
        verdict->shared = true;
        verdict->diagnosis = common;
    }
    const bool stands_out =
        diagnose_is_known(&verdict->diagnosis)
            ? others_follow(circuit, outcome, first) || 4 * outcome->culprit_count <= circuit->count
            : outcome->culprit_count == 1 &&
                  (outcome->pace != PACE_FREE || first->kind == BREACH_SUM ||
                   outcome->breach_count > 2);
    const bool is_clear = verdict->shared
                              ? is_of_one_kind(outcome, first)
                              : stands_out && circuit->count > 2 &&
                                    (outcome->pace != PACE_FREE || outcome->culprit_count == 1 ||
                                     first->kind == BREACH_SUM);
    /* Four PEs that keep no time can fit a rule by chance. */
    const bool needs_a_cause =
        outcome->unwitnessed || (outcome->pace == PACE_FREE && circuit->count <= 4);
    if (evidence_is_thin(circuit, outcome, first) || !is_clear ||
        (needs_a_cause && !diagnose_is_known(&verdict->diagnosis)))
        doubt_breaches(verdict, circuit);
}

static bool try_pace(Verdict *verdict, VcdReader *reader, const Circuit *circuit, Pace pace,
                     Error *error) {
    *verdict = (Verdict){VERDICT_RIGHT, .outputs.variable = NO_VARIABLE};
    if (!follow_circuit(reader, circuit, pace, NULL, &verdict->outcome, error))
        return false;
    if (verdict->outcome.breach_count)
        weigh_breaches(verdict, circuit);
    return true;
}

/* The wrong pace splits steps into pieces. */
static double splitting(const Verdict *verdict) {
    return share_of(verdict->outcome.steps, max_i64(verdict->outcome.multiplies, 1));
}

/* A pace that has held for so long, and that nearly all PEs still keep, is the design's. */
static bool has_proved_its_pace(const Verdict *verdict) {
    enum { PROVING_STEPS = 2048, FEW_CULPRITS = 2 };
    return verdict->kind == VERDICT_FAULTY && verdict->outcome.culprit_count <= FEW_CULPRITS &&
           verdict->outcome.steps >= PROVING_STEPS;
}

static bool is_settled(const Verdict *verdict) {
    if (has_proved_its_pace(verdict))
        return true;
    const bool is_overflow =
        verdict->kind == VERDICT_FAULTY && verdict->first.kind == BREACH_OVERFLOW;
    const bool is_copy = verdict->kind == VERDICT_FAULTY && verdict->first.kind == BREACH_RESULT;
    return (verdict->kind == VERDICT_RIGHT || is_overflow || is_copy) && !verdict->outcome.halted &&
           verdict->outcome.broken <= verdict->outcome.cut;
}

/* Order alone would let it pass, but all its peers keep time. */
static bool has_one_late_pe(const Verdict *verdict) {
    return verdict->outcome.culprit_count == 1 && verdict->outcome.breach_count > 2 &&
           strcmp(verdict->diagnosis.name, "late-link") == 0;
}

/* A missed multiply counts towards the multiplies, so it is the steps that tell. */
static bool is_better(const Verdict *one, const Verdict *other) {
    const Outcome *x = &one->outcome, *y = &other->outcome;
    const bool whole = !x->left_early && !y->left_early;
    const double ratio =
        whole ? share_of(x->steps, max_i64(y->steps, 1)) : splitting(one) / splitting(other);
    if ((one->kind == VERDICT_DOUBTFUL) != (other->kind == VERDICT_DOUBTFUL))
        return one->kind == VERDICT_DOUBTFUL ? ratio < 0.6 : ratio < 1 / 0.6;
    if (one->kind == VERDICT_RIGHT && other->kind == VERDICT_FAULTY)
        return !(x->pace == PACE_FREE && has_one_late_pe(other)) &&
               (x->pace == PACE_FREE && whole && diagnose_is_known(&other->diagnosis)
                    ? ratio < 1
                    : ratio <= (whole ? 1 : 1.05));
    if (one->kind == VERDICT_FAULTY && other->kind == VERDICT_RIGHT)
        return ratio < 1 && (diagnose_is_known(&one->diagnosis) || one->first.kind == BREACH_SUM);
    if (one->kind == VERDICT_FAULTY && x->culprit_count != y->culprit_count && ratio < 1.25 &&
        ratio > 0.8)
        return x->culprit_count < y->culprit_count;
    return ratio < 1 || (ratio == 1 && x->breach_count + x->halted < y->breach_count + y->halted &&
                         !diagnose_is_known(&other->diagnosis));
}

static bool find_pace(Verdict *best, VcdReader *reader, const Circuit *circuit, Error *error) {
    bool good = try_pace(best, reader, circuit, PACE_STEADY, error);
    for (int pace = PACE_STEADY + 1; good && pace < PACES && !is_settled(best); pace++) {
        Verdict other;
        good = try_pace(&other, reader, circuit, (Pace)pace, error);
        const bool better = good && is_better(&other, best);
        const bool disputes = other.kind == VERDICT_RIGHT && best->kind == VERDICT_FAULTY &&
                              other.outcome.steps <= best->outcome.steps;
        if (good && !better && disputes && !has_one_late_pe(best))
            doubt_breaches(best, circuit);
        verdict_free(better ? best : &other);
        if (better)
            *best = other;
    }
    return good;
}

static bool explains_all(const Circuit *circuit, const Rule *variant, const Outcome *outcome) {
    for (const Breach *each = outcome->breaches;
         each < outcome->breaches + outcome_kept_breaches(outcome); each++) {
        Rule rule = *variant;
        Reading values[PORTS] = {each->a, each->b, each->found, each->base};
        rule.sum_width = each->slice.width;
        for (int port = 0; port < PORTS && values[port] != READING_UNKNOWN; port++)
            values[port] =
                rule_extend(values[port],
                            port == PORT_BASE ? rule.sum_width
                                              : circuit_slice(circuit, each->pe, (Port)port).width,
                            rule.codings[port] == CODING_SIGNED);
        const Reading product = rule_product(&rule, values[PORT_A], values[PORT_B]);
        if (each->kind != BREACH_SUM ||
            !rule_agrees(&rule, values[PORT_SUM], values[PORT_BASE], product))
            return false;
    }
    return true;
}

/* The first negative operand, or the first saturation, may come after the rule was learnt. */
static bool correct_rule(Verdict *verdict, VcdReader *reader, Circuit *circuit, Error *error) {
    const Rule learnt = circuit->guess.rule;
    Rule *rule = &circuit->guess.rule;
    bool found = false;
    for (int i = 0; !found && verdict->outcome.breach_count && best_guess_variant(rule, i); i++)
        found = explains_all(circuit, rule, &verdict->outcome);
    Verdict other = {VERDICT_DOUBTFUL, .shared = false};
    const bool good = !found || try_pace(&other, reader, circuit, verdict->outcome.pace, error);
    const bool better = good && other.kind == VERDICT_RIGHT;
    verdict_free(better ? verdict : &other);
    if (better)
        *verdict = other;
    else
        *rule = learnt;
    return good;
}

static void convict(Verdict *verdict, const Circuit *circuit, const Breach *breach, bool shared) {
    outcome_add_breach(&verdict->outcome, breach);
    verdict->kind = VERDICT_FAULTY;
    verdict->first = *breach;
    verdict->shared = shared;
    verdict->diagnosis = diagnose_breaches(circuit, &verdict->outcome, breach, 1);
}

static void doubt_the_rest(Verdict *verdict, const Circuit *circuit, SkewFinding skew) {
    const Outcome *outcome = &verdict->outcome;
    const Place place = {circuit->header->path, 0};
    const int64_t unexplained = outcome_unexplained(outcome);
    if (outcome->unknown_pe >= 0)
        error_set(&verdict->doubt, place,
                  "I cannot tell whether this design is right: the sum of %s turns to x while its "
                  "neighbours go on multiplying. Look for an operand that is x or z",
                  circuit_pe_name(circuit, outcome->unknown_pe).text);
    else if (outcome->idle_pe >= 0)
        error_set(
            &verdict->doubt, place,
            "I cannot tell whether this design is right: %s is given operands, but neither it nor "
            "the rest of its row or column ever adds them. "
            "Look at a loop's bound, or an enable; if they are meant to be unused, feed them zeros",
            circuit_pe_name(circuit, outcome->idle_pe).text);
    else if (skew == SKEW_DOUBTFUL)
        error_set(&verdict->doubt, place,
                  "I cannot tell whether this design is right: its PEs are, but the operands at "
                  "its edges do not line up. Either the matrices have zeros at their borders, or a "
                  "row or a column has the wrong delay; simulate with no zeros, or give a scene");
    else if (verdict->outputs.lost.cycle)
        error_set(&verdict->doubt, place,
                  "I cannot tell whether this design is right: its PEs are, but %s's result, %s, "
                  "is not seen on `%.300s`, and its peers' are. "
                  "Look at the way from that PE to the output, or simulate for longer",
                  circuit_pe_name(circuit, verdict->outputs.lost.pe).text,
                  value_format(rule_value(&circuit->guess.rule, verdict->outputs.lost.value)).text,
                  circuit->header->variables[verdict->outputs.variable].name);
    else if (!outcome->results && outcome->broken > outcome->cut)
        error_set(&verdict->doubt, place,
                  "I cannot tell whether this design is right: its PEs multiply, but no sum is "
                  "seen to reach the last row. Look at the rows below those that work");
    else if (4 * unexplained > outcome->multiplies || !outcome->multiplies)
        error_set(
            &verdict->doubt, place,
            "I cannot follow this design: beside %" PRId64
            " multiplies, sums such as `%.300s` make %" PRId64
            " changes that no rule of mine explains; "
            "simulate one product by itself, or give a scene",
            outcome->multiplies,
            slice_name(circuit->header, circuit_slice(circuit, circuit->count - 1, PORT_SUM)).text,
            unexplained);
    verdict->kind = *verdict->doubt.text ? VERDICT_DOUBTFUL : VERDICT_RIGHT;
}

static void subtracts_everywhere(Verdict *verdict, const DumpHistory *history, Circuit *circuit) {
    Fit fit = {0};
    int pe = 0;
    for (; pe < circuit->count && !fit.first_count; pe++)
        guess_fit_member(&(Sampling){history, circuit->table, .member_count = 0}, &circuit->guess,
                         circuit->grid.members[pe], &fit);
    circuit->guess.rule.subtracts = false;
    const Rule rule = circuit_rule(circuit, --pe);
    const Reading *values = fit.first->values;
    const int64_t cycle = fit.first->from + rule.lag;
    convict(verdict, circuit,
            &(Breach){BREACH_SUM, pe, pe, PORT_SUM, circuit_slice(circuit, pe, PORT_SUM), cycle,
                      history_time(history, cycle),
                      rule_sum(&rule, values[PORT_BASE],
                               rule_product(&rule, values[PORT_A], values[PORT_B])),
                      values[PORT_SUM], values[PORT_A], values[PORT_B], values[PORT_BASE],
                      values[PORT_BASE], false},
            true);
    circuit->guess.rule.subtracts = true;
}

static bool carries(const DumpHistory *history, const Circuit *circuit, int pe, Slice slice) {
    for (int role = 0; role < circuit->table->role_count; role++)
        if (history_key(history, circuit_role(circuit, pe, role)) == history_key(history, slice))
            return true;
    return false;
}

/* Other senders have their receivers' input as a signal of their own, and this one has not. */
static bool is_miswired(const DumpHistory *history, const Circuit *circuit, const Breach *breach) {
    if (breach->kind != BREACH_LINK || breach->culprit == breach->pe ||
        carries(history, circuit, breach->culprit, breach->slice))
        return false;
    for (int pe = 0; pe < circuit->count; pe++) {
        const int sender = circuit_sender(circuit, pe, breach->port);
        const Slice slice = circuit_slice(circuit, pe, breach->port);
        if (sender >= 0 && history_key(history, slice))
            if (pe != breach->pe && carries(history, circuit, sender, slice))
                return true;
    }
    return false;
}

static void blame_the_wire(Verdict *verdict) {
    const bool late = strcmp(verdict->diagnosis.name, "late-link") == 0;
    verdict->first.culprit = verdict->first.pe;
    *verdict->diagnosis.advice = '\0';
    TEXT_ADD(verdict->diagnosis.advice,
             "The sender's output is right, but what reaches this PE is %s. Look at what its input "
             "is connected to.",
             late ? "late" : "something else");
}

/* The faults with which every PE's arithmetic is right. */
static void look_further(Verdict *verdict, const DumpHistory *history, Circuit *circuit) {
    Breach breach;
    const bool is_link = verdict->kind == VERDICT_FAULTY && verdict->first.kind == BREACH_LINK;
    if ((verdict->kind == VERDICT_RIGHT || is_link) &&
        operand_sources_find(history, circuit, &breach) &&
        (!is_link || breach.pe == verdict->first.pe))
        convict(verdict, circuit, &breach, false);
    if (verdict->kind == VERDICT_FAULTY && is_miswired(history, circuit, &verdict->first))
        blame_the_wire(verdict);
    if (verdict->kind == VERDICT_FAULTY && verdict->first.kind == BREACH_SUM &&
        verdict->outcome.breach_count <= EVIDENCE_FEW_BREACHES &&
        operand_sources_excuse(history, circuit, &verdict->first))
        doubt_breaches(verdict, circuit);
    if (verdict->kind != VERDICT_RIGHT)
        return;
    const SkewFinding skew = skew_examine(history, circuit, &verdict->outcome, &breach);
    verdict->outputs = outputs_find(history, circuit, &verdict->outcome);
    verdict->rests_on_zeros =
        skew != SKEW_FINE && !circuit->guess.rule.subtracts && !verdict->outputs.cut_short;
    if (circuit->guess.rule.subtracts)
        subtracts_everywhere(verdict, history, circuit);
    else if (skew == SKEW_MISSING)
        convict(verdict, circuit, &breach, true);
    else if (verdict->outputs.cut_short)
        convict(verdict, circuit, &verdict->outputs.breach, true);
    else
        doubt_the_rest(verdict, circuit, skew);
}

bool verdict_reach(Verdict *verdict, VcdReader *reader, const DumpHistory *history,
                   Circuit *circuit, Error *error) {
    if (!find_pace(verdict, reader, circuit, error) ||
        !correct_rule(verdict, reader, circuit, error))
        return false;
    look_further(verdict, history, circuit);
    if (verdict->kind == VERDICT_FAULTY && evidence_may_mislead(verdict, circuit))
        doubt_breaches(verdict, circuit);
    return true;
}

void verdict_free(Verdict *verdict) {
    outcome_free(&verdict->outcome);
}
