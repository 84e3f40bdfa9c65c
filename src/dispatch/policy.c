#include "dispatch/policy.h"

#include "base/maths.h"

static int64_t by_age(const Ballot *ballot, const Wave *wave, int slot) {
    (void)ballot;
    (void)slot;
    return wave->id;
}

static int64_t by_rotation(const Ballot *ballot, const Wave *wave, int slot) {
    (void)wave;
    const int ahead = slot - ballot->simd->last_slot;
    return ahead > 0 ? ahead : ahead + ballot->slots;
}

static int64_t by_habit(const Ballot *ballot, const Wave *wave, int slot) {
    (void)slot;
    return wave->id == ballot->simd->arbiters[ballot->arbiter].grant.winner ? -1 : wave->id;
}

/* A function of the seed, the cycle and the wave, so there is no generator to save. */
static int64_t by_lot(const Ballot *ballot, const Wave *wave, int slot) {
    const uint64_t draw = random_at((uint64_t)ballot->design->seed, (uint64_t)ballot->cycle);
    return (int64_t)(random_at(draw, (uint64_t)wave->id) >> 16) * DISPATCH_MAX_SLOTS + slot;
}

const char *const policy_names[] = {"oldest", "round-robin", "greedy", "random", NULL};

const PolicyRule policy_rules[] = {
    [POLICY_OLDEST] = {"oldest first", "is older", by_age},
    [POLICY_ROUND_ROBIN] = {"round robin", "is next in rotation", by_rotation},
    [POLICY_GREEDY] = {"greedy", "is older", by_habit},
    [POLICY_RANDOM] = {"random choice", "won the draw", by_lot},
};

const char *policy_reason(Policy policy, const Grant *grant) {
    if (grant->candidates == 1)
        return "was the only one ready";
    return policy == POLICY_GREEDY && grant->kept ? "ran there last" : policy_rules[policy].reason;
}
