#include "machines/simt/model/choice.h"

#include "base/widest_vectors.h"

enum { PLACE_BITS = 10, PLACES = 1 << PLACE_BITS, UNFAVOURED = 1 << 30 };

_Static_assert(SIMT_MOST_SLOTS <= 1 << PLACE_BITS && SIMT_MOST_WARPS <= UNFAVOURED / PLACES,
               "a key is too small");

static SimtBids *bids_of(const Simt *simt, int sm, int scheduler) {
    return &simt->bids[(sm * simt->design->schedulers + scheduler) * simt->scheduler_bids];
}

void simt_offer(Simt *simt, const SimtWarp *warp, SimtCandidate candidate) {
    const unsigned place = (unsigned)warp->place;
    SimtBids *bids = bids_of(simt, warp->sm, warp->scheduler) + place / SIMT_BIDS;
    const bool issues = candidate.ready_at != SIMT_NEVER;
    *simt_candidate_of(simt, warp) = candidate;
    bids->ready_at[place % SIMT_BIDS] = issues ? (int32_t)candidate.ready_at : INT32_MAX;
    bids->unit_bits[place % SIMT_BIDS] = (uint32_t)issues << candidate.unit;
    bids->keys[place % SIMT_BIDS] = (uint32_t)(warp->number << PLACE_BITS | warp->place);
}

void simt_clear_bids(Simt *simt) {
    for (int i = 0; i < simt->sm_count * simt->design->schedulers * simt->scheduler_bids; i++)
        for (int at = 0; at < SIMT_BIDS; at++)
            simt->bids[i].ready_at[at] = INT32_MAX;
}

typedef struct {
    int key, count; /* of the oldest that is ready, or of the oldest above a key if there is one */
} Weighing;

/* It is inlined with its flags as constants, so that each case does only what it needs. */
__attribute__((always_inline)) static inline Weighing weigh(const Simt *simt, const SimtBids *bids,
                                                            bool tests_units, unsigned units,
                                                            bool takes_turns, int32_t above) {
    const int32_t now = (int32_t)simt_cycle(simt);
    uint32_t best[SIMT_BIDS], idlers[SIMT_BIDS] = {0}, key = UINT32_MAX, idle_count = 0;
    for (int at = 0; at < SIMT_BIDS; at++)
        best[at] = UINT32_MAX;
    for (const SimtBids *past = bids + simt->scheduler_bids; bids < past; bids++)
        for (int at = 0; at < SIMT_BIDS; at++) {
            const uint32_t idle = -(uint32_t)(bids->ready_at[at] > now) |
                                  -(uint32_t)(tests_units && !(bids->unit_bits[at] & units));
            const uint32_t passed = -(uint32_t)(takes_turns && (int32_t)bids->keys[at] <= above);
            const uint32_t rank = bids->keys[at] | (passed & UNFAVOURED) | idle;
            best[at] = rank < best[at] ? rank : best[at];
            idlers[at] -= idle;
        }
    for (int at = 0; at < SIMT_BIDS; at++) {
        key = best[at] < key ? best[at] : key;
        idle_count += idlers[at];
    }
    return (Weighing){(int)(key % UNFAVOURED), simt->scheduler_bids * SIMT_BIDS - (int)idle_count};
}

static bool can_go_again(const Simt *simt, const SimtBids *bids, const SimtChoice *last,
                         unsigned units) {
    const int place = last->slot / simt->design->schedulers, at = place % SIMT_BIDS;
    bids += place / SIMT_BIDS;
    return last->cycle && (int)(bids->keys[at] >> PLACE_BITS) == last->warp &&
           bids->ready_at[at] <= simt_cycle(simt) && bids->unit_bits[at] & units;
}

WIDEST_VECTORS bool simt_choose(const Simt *simt, int sm, int scheduler, unsigned units,
                                SimtChoice *choice) {
    const SimtPolicy policy = simt->design->policy;
    const SimtBids *bids = bids_of(simt, sm, scheduler);
    const int32_t above = choice->cycle ? choice->warp << PLACE_BITS | (PLACES - 1) : -1;
    const Weighing found = policy == SIMT_ROUND_ROBIN ? weigh(simt, bids, true, units, true, above)
                           : units == (1 << SIMT_UNITS) - 1
                               ? weigh(simt, bids, false, units, false, 0)
                               : weigh(simt, bids, true, units, false, 0);
    if (!found.count)
        return false;
    if (policy != SIMT_GREEDY || !can_go_again(simt, bids, choice, units)) {
        choice->slot = found.key % PLACES * simt->design->schedulers + scheduler;
        choice->warp = found.key / PLACES;
    }
    choice->cycle = simt_cycle(simt);
    choice->rivals = found.count - 1;
    return true;
}
