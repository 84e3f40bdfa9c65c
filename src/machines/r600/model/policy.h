/* How an arbiter ranks the ready waves, and the words that explain its choice.
 * The arbiter and the screen call the same functions, so the explanation cannot drift. */
#ifndef SYSTOLE_R600_MODEL_POLICY_H
#define SYSTOLE_R600_MODEL_POLICY_H

#include "machines/r600/model/dispatcher.h"

typedef struct {
    const char *title, *takes;
    const char *won, *lost; /* each follows a wave's name: "w8 is older" */
    /* The lowest rank wins. No two waves may share one. */
    int64_t (*rank)(const DispatchDesign *design, const Grant *grant, const Wave *wave, int slot);
} PolicyRule;

extern const char *const policy_names[]; /* by Policy; ends with NULL */
extern const PolicyRule policy_rules[];

/* A wave's claim in one grant. Priority comes first, and then the policy. */
typedef struct {
    int priority;
    int64_t rank;
} Claim;

/* A demotion wears off, or a stream of new waves could keep an old one waiting for ever. */
static inline bool policy_demoted(const Wave *wave, int64_t cycle) {
    return wave->demoted && (wave->state == WAVE_ASLEEP || cycle < wave->demoted_until);
}

/* For speed, the usual policy's rank is written out here as well as in its rule. */
static inline Claim policy_claim(const DispatchDesign *design, const Grant *grant, const Wave *wave,
                                 int slot) {
    return (Claim){design->work[wave->type].priority - policy_demoted(wave, grant->cycle),
                   design->policy == POLICY_OLDEST
                       ? wave->id
                       : policy_rules[design->policy].rank(design, grant, wave, slot)};
}

static inline bool policy_beats(Claim a, Claim b) {
    return a.priority != b.priority ? a.priority > b.priority : a.rank < b.rank;
}

/* Why a wave on the ballot lost. It must be as it was at the end of the grant's cycle. */
Verdict policy_verdict(const DispatchDesign *design, const Grant *grant, const Wave *loser);
/* The same from the winner's side, and from the loser's. */
const char *policy_why_won(Policy policy, const Grant *grant, Verdict verdict);
const char *policy_why_lost(Policy policy, const Grant *grant, Verdict verdict);

#endif
