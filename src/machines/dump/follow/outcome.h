/* What following a circuit through its dump has shown: the work that it did, and what it broke. */
#ifndef SYSTOLE_DUMP_FOLLOW_OUTCOME_H
#define SYSTOLE_DUMP_FOLLOW_OUTCOME_H

#include "machines/dump/follow/step.h"

typedef enum {
    BREACH_SUM,        /* not base + a × b */
    BREACH_LINK,       /* an operand or a base is not what its sender had */
    BREACH_START,      /* a sum began from what was left in it */
    BREACH_UNFINISHED, /* the array stopped before this multiply */
    BREACH_OVERFLOW,   /* the rule was kept, and the result did not fit */
    BREACH_RESULT,     /* a copy of a result differs from it */
    BREACH_OPERAND,    /* an operand changed on its way through a PE */
    BREACH_SKEW,       /* the edge is fed without delays */
} BreachKind;

typedef struct {
    BreachKind kind;
    int pe, culprit; /* where it shows, and whose it is */
    Port port;
    Slice slice;
    int64_t cycle;
    uint64_t time;
    Reading expected, found;
    Reading a, b, base;
    Reading true_base; /* had all its sums been right */
    bool late;         /* what was found had been right a little earlier */
} Breach;

typedef struct {
    int pe, product;
    int64_t cycle;
    Reading value;
} DumpResult;

/* The steps in which a row or a column had an operand other than zero. */
typedef struct {
    int64_t first, last, count;
} Span;

enum { OUTCOME_MOST_BREACHES = 64, OUTCOME_MOST_RESULTS = 256 };

typedef struct {
    Pace pace;
    int64_t cycles;
    int64_t steps, multiplies;
    int working; /* PEs that multiplied */
    int products;
    int64_t least_steps, most_steps; /* of a product */
    int64_t results, clamped;        /* and those of them that were saturated */
    int64_t loaded;                  /* sums that began from a value other than zero */
    int64_t strays;                  /* changes of sums that nothing explains */
    int64_t halted, cut;             /* multiplies that were due, and were not seen */
    int64_t broken;                  /* sums that were lost from sight on their way down */
    int idle_pe;         /* the first that is given operands and never multiplies; or −1 */
    int unknown_pe;      /* the first whose sum turns to x in the middle of a product; or −1 */
    bool unwitnessed;    /* the breaches lie in no step, so no peer shows that work was due */
    bool gaps;           /* the dump was switched off for a while */
    bool left_early;     /* it was not read to its end */
    int64_t first_cycle; /* of a multiply */

    int64_t breach_count;
    Breach breaches[OUTCOME_MOST_BREACHES]; /* the first */
    bool *culprits;                         /* by PE */
    int culprit_count;
    bool *has_added;        /* by PE: it has rightly added a product to a sum, neither being zero */
    uint64_t *product_bits; /* by PE: the sizes of the products that it has rightly added, ORed */

    DumpResult first_results[OUTCOME_MOST_RESULTS];
    Span *spans; /* in the first product: of each row, and then of each column */
} Outcome;

Outcome outcome_begin(const Circuit *circuit, Pace pace);
void outcome_free(Outcome *outcome);
void outcome_add_breach(Outcome *outcome, const Breach *breach);

/* Changes of sums that are neither multiplies nor the loading of a first value. */
static inline int64_t outcome_unexplained(const Outcome *outcome) {
    return outcome->breach_count || outcome->strays < outcome->loaded
               ? 0
               : outcome->strays - outcome->loaded;
}

static inline int outcome_kept_breaches(const Outcome *outcome) {
    return outcome->breach_count < OUTCOME_MOST_BREACHES ? (int)outcome->breach_count
                                                         : OUTCOME_MOST_BREACHES;
}

/* Any member may be NULL. Steps and results come after the samples that show them. */
typedef struct {
    void *context;
    bool (*sample)(void *context, const Intake *intake); /* false to stop */
    void (*step)(void *context, const Intake *intake, const Step *step);
    void (*result)(void *context, const DumpResult *result);
} FollowListener;

#endif
