#include "machines/dump/follow/outcome.h"

#include "base/memory.h"

Outcome outcome_begin(const Circuit *circuit, Pace pace) {
    return (Outcome){pace,
                     .idle_pe = -1,
                     .unknown_pe = -1,
                     .culprits = memory_zeroed((size_t)circuit->count, sizeof(bool)),
                     .product_bits = memory_zeroed((size_t)circuit->count, sizeof(uint64_t)),
                     .has_added = memory_zeroed((size_t)circuit->count, sizeof(bool)),
                     .spans = memory_zeroed((size_t)circuit->grid.rows + (size_t)circuit->grid.cols,
                                            sizeof(Span))};
}

void outcome_free(Outcome *outcome) {
    free(outcome->culprits);
    free(outcome->has_added);
    free(outcome->product_bits);
    free(outcome->spans);
    outcome->culprits = outcome->has_added = NULL;
    outcome->product_bits = NULL;
    outcome->spans = NULL;
}

void outcome_add_breach(Outcome *outcome, const Breach *breach) {
    if (outcome->breach_count < OUTCOME_MOST_BREACHES)
        outcome->breaches[outcome->breach_count] = *breach;
    outcome->breach_count++;
    outcome->culprit_count += !outcome->culprits[breach->culprit];
    outcome->culprits[breach->culprit] = true;
}
