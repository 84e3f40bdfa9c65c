#include "machines/dump/verdict/evidence.h"

#include "base/maths.h"

#include <string.h>

#define SPARSE_SHARE 0.7 /* of the products, those that are not zero */

/* A sum that changes with no operands may be on its way out. A late link would spoil more than two
 * of many steps. Without the timing, one odd value may be a step that was gathered wrongly. */
bool evidence_is_thin(const Circuit *circuit, const Outcome *outcome, const Breach *first) {
    enum { MANY_STEPS = 20 };
    const bool few = outcome->breach_count <= EVIDENCE_FEW_BREACHES;
    if (few && first->kind == BREACH_SUM && !first->a && !first->b)
        return true;
    if (few && first->kind == BREACH_LINK && first->late && outcome->steps >= MANY_STEPS)
        return true;
    /* Of two links, there is no telling which has the design's delay. */
    if (first->kind == BREACH_LINK && first->late && circuit->count <= 4)
        return true;
    /* One bad link or clear has one culprit. Several are likelier a timing that was misjudged. */
    if (outcome->culprit_count > 1 && (first->kind == BREACH_START || first->kind == BREACH_LINK))
        return true;
    return outcome->pace == PACE_FREE &&
           (outcome->breach_count < 2 || (few && outcome->culprit_count > 1) ||
            (first->kind == BREACH_START && outcome->strays > outcome->breach_count));
}

static bool is_clocked_from_a_pe(const Circuit *circuit) {
    const char *clock = circuit->header->variables[circuit->clock].name;
    for (int pe = 0; pe < circuit->count; pe++) {
        const ScopeName instance = circuit_instance(circuit, pe);
        if (instance.length && strncmp(clock, instance.name, (size_t)instance.length + 1) == 0)
            return true;
    }
    return false;
}

/* With no timing to confirm them, a strobe may have been taken for the clock, or an operand for the
 * sum. */
static bool may_be_misread(const Verdict *verdict, const Circuit *circuit) {
    const int sum_width = circuit_slice(circuit, 0, PORT_SUM).width;
    return verdict->outcome.pace == PACE_FREE &&
           (is_clocked_from_a_pe(circuit) ||
            (verdict->shared && sum_width <= circuit_slice(circuit, 0, PORT_A).width));
}

/* A sum that should not have changed at all may belong to the step before or after. */
static int count_firm_breaches(const Outcome *outcome) {
    int count = 0;
    for (const Breach *each = outcome->breaches;
         each < outcome->breaches + outcome_kept_breaches(outcome); each++)
        count += each->kind != BREACH_SUM || (each->a && each->b);
    return count;
}

/* Steps are told apart by their products, so many zeros can put one in the wrong place. A fault
 * then needs the array's timing, over four PEs, and either a cause that explains its value or
 * several firm breaches. */
static bool has_uncertain_steps(const Verdict *verdict, const Circuit *circuit) {
    const Outcome *outcome = &verdict->outcome;
    const bool explains_a_value = diagnose_is_known(&verdict->diagnosis) &&
                                  verdict->first.kind != BREACH_START &&
                                  strcmp(verdict->diagnosis.name, "late-link") != 0;
    const bool is_sparse =
        share_of(outcome->multiplies, outcome->steps * outcome->working) < SPARSE_SHARE &&
        verdict->first.kind != BREACH_SKEW;
    /* Steps are as easily misplaced without a timing, or among junk that looks like short products.
     */
    const bool is_unsure = is_sparse || outcome->pace == PACE_FREE ||
                           (outcome->least_steps == 1 && outcome->most_steps > 1);
    return (is_sparse && (outcome->pace == PACE_FREE || circuit->count <= 4)) ||
           (!explains_a_value &&
            count_firm_breaches(outcome) <= (is_unsure ? EVIDENCE_FEW_BREACHES : 0));
}

/* If some operands of its own explain every change of every sum, no arithmetic is wrong. A PE that
 * is late or dead then shows in most steps, and a step that was put in the wrong place in few. */
static bool may_be_misplaced(const Verdict *verdict) {
    const Outcome *outcome = &verdict->outcome;
    const bool is_dead = outcome->culprit_count == 1 && !outcome->has_added[verdict->first.culprit];
    return verdict->first.kind == BREACH_SUM && !outcome->strays && !is_dead &&
           (outcome->culprit_count > 2 || 2 * outcome->breach_count < outcome->steps);
}

bool evidence_may_mislead(const Verdict *verdict, const Circuit *circuit) {
    return may_be_misread(verdict, circuit) || has_uncertain_steps(verdict, circuit) ||
           may_be_misplaced(verdict);
}
