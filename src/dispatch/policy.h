/* How an arbiter ranks the ready waves, and the words that explain its choice. */
#ifndef SYSTOLE_DISPATCH_POLICY_H
#define SYSTOLE_DISPATCH_POLICY_H

#include "dispatch/dispatcher.h"

typedef struct {
    const DispatchDesign *design;
    const Simd *simd;
    int arbiter, slots;
    int64_t cycle;
} Ballot;

typedef struct {
    const char *title;
    const char *reason; /* follows the winner's name: "w8 is older" */
    /* The lowest rank wins. No two waves may share one. */
    int64_t (*rank)(const Ballot *ballot, const Wave *wave, int slot);
} PolicyRule;

extern const char *const policy_names[]; /* by Policy; ends with NULL */
extern const PolicyRule policy_rules[];

const char *policy_reason(Policy policy, const Grant *grant);

#endif
