#include "machines/r600/model/policy.h"

#include "base/maths.h"

static int64_t by_age(const DispatchDesign *design, const Grant *grant, const Wave *wave,
                      int slot) {
    (void)design;
    (void)grant;
    (void)slot;
    return wave->id;
}

static int64_t by_rotation(const DispatchDesign *design, const Grant *grant, const Wave *wave,
                           int slot) {
    (void)design;
    (void)wave;
    return slot > grant->last_slot ? slot : slot + DISPATCH_MAX_SLOTS;
}

static int64_t by_habit(const DispatchDesign *design, const Grant *grant, const Wave *wave,
                        int slot) {
    return wave->id == grant->last_winner ? -1 : by_age(design, grant, wave, slot);
}

/* A function of the seed, the cycle and the wave, so there is no generator to save. */
static int64_t by_lot(const DispatchDesign *design, const Grant *grant, const Wave *wave,
                      int slot) {
    const uint64_t draw = random_at((uint64_t)design->seed, (uint64_t)grant->cycle);
    return (int64_t)(random_at(draw, (uint64_t)wave->id) >> 16) * DISPATCH_MAX_SLOTS + slot;
}

const char *const policy_names[] = {"oldest", "round-robin", "greedy", "random", NULL};

const PolicyRule policy_rules[] = {
    [POLICY_OLDEST] = {"oldest first", "the one admitted first", "is older", "is younger", by_age},
    [POLICY_ROUND_ROBIN] = {"round robin", "the next slot round", "was next",
                            "comes later in the rotation", by_rotation},
    [POLICY_GREEDY] = {"greedy", "the one that it ran last, or else the oldest", "is older",
                       "is younger", by_habit},
    [POLICY_RANDOM] = {"random choice", "one by lot", "won the draw", "lost the draw", by_lot},
};

Verdict policy_verdict(const DispatchDesign *design, const Grant *grant, const Wave *loser) {
    const int priority = design->work[loser->type].priority;
    if (loser->state == WAVE_ASLEEP)
        return VERDICT_MISSED;
    if (priority < grant->priority)
        return VERDICT_PRIORITY;
    return priority - policy_demoted(loser, grant->cycle) < grant->priority ? VERDICT_DEMOTED
                                                                            : VERDICT_POLICY;
}

static bool kept_its_wave(Policy policy, const Grant *grant) {
    return policy == POLICY_GREEDY && grant->winner == grant->last_winner;
}

const char *policy_why_won(Policy policy, const Grant *grant, Verdict verdict) {
    switch (verdict) {
    case VERDICT_NONE: return "was the only one ready";
    case VERDICT_PRIORITY: return "has priority";
    case VERDICT_DEMOTED: return "is not demoted";
    case VERDICT_MISSED: return "did not miss";
    case VERDICT_POLICY: break;
    }
    return kept_its_wave(policy, grant) ? "ran there last" : policy_rules[policy].won;
}

const char *policy_why_lost(Policy policy, const Grant *grant, Verdict verdict) {
    switch (verdict) {
    case VERDICT_PRIORITY: return "has a lower priority";
    case VERDICT_DEMOTED: return "was demoted for a cache miss";
    case VERDICT_MISSED: return "was chosen first, but missed in a cache";
    default: break;
    }
    return kept_its_wave(policy, grant) ? "is not the wave that ran here last"
                                        : policy_rules[policy].lost;
}
