#include "machines/simt/model/choice.h"

#include "base/widest_vectors.h"

enum { PLACE_BITS = 10, PLACES = 1 << PLACE_BITS, UNFAVOURED = 1 << 30 };

_Static_assert(SIMT_MOST_SLOTS <= 1 << PLACE_BITS && SIMT_MOST_WARPS <= UNFAVOURED / PLACES,
               "a key is too small");

static SimtBids *bids_of(const Simt *simt, int sm, int scheduler) {
    return &simt->bids[(sm * simt->design->schedulers + scheduler) * simt->scheduler_quads];
}

void simt_offer(Simt *simt, const SimtWarp *warp, SimtCandidate candidate) {
    const unsigned place = (unsigned)warp->place;
    SimtBids *bids = bids_of(simt, warp->sm, warp->scheduler) + place / SIMT_QUAD;
    const bool issues = candidate.ready_at != SIMT_NEVER;
    *simt_candidate_of(simt, warp) = candidate;
    bids->ready_at[place % SIMT_QUAD] = issues ? (int32_t)candidate.ready_at : INT32_MAX;
    bids->unit_bits[place % SIMT_QUAD] = issues << candidate.unit;
    bids->keys[place % SIMT_QUAD] = warp->number << PLACE_BITS | warp->place;
}

void simt_clear_bids(Simt *simt) {
    for (int i = 0; i < simt->sm_count * simt->design->schedulers * simt->scheduler_quads; i++)
        simt->bids[i].ready_at = (SimtQuad){0} + INT32_MAX;
}

typedef struct {
    int key, count; /* of the oldest that is ready, or of the oldest above a key if there is one */
} Weighing;

/* It is inlined with its flags as constants, so that each case does only what it needs. */
__attribute__((always_inline)) static inline Weighing weigh(const Simt *simt, const SimtBids *bids,
                                                            bool tests_units, unsigned units,
                                                            bool takes_turns, int32_t above) {
    const int32_t now = (int32_t)simt_cycle(simt);
    SimtQuad best = (SimtQuad){0} + INT32_MAX, idlers = {0};
    for (int i = 0; i < simt->scheduler_quads; i++) {
        SimtQuad idle = bids[i].ready_at > now, rank = bids[i].keys;
        if (tests_units)
            idle |= (bids[i].unit_bits & (int32_t)units) == 0;
        if (takes_turns)
            rank |= ~(rank > above) & UNFAVOURED;
        best ^= (best ^ rank) & (best > rank) & ~idle;
        idlers -= idle;
    }
    return (Weighing){min_int(min_int(best[0], best[1]), min_int(best[2], best[3])) & ~UNFAVOURED,
                      simt->scheduler_quads * SIMT_QUAD - idlers[0] - idlers[1] - idlers[2] -
                          idlers[3]};
}

static bool can_go_again(const Simt *simt, const SimtBids *bids, const SimtChoice *last,
                         unsigned units) {
    const int place = last->slot / simt->design->schedulers, at = place % SIMT_QUAD;
    bids += place / SIMT_QUAD;
    return last->cycle && bids->keys[at] >> PLACE_BITS == last->warp &&
           bids->ready_at[at] <= simt_cycle(simt) && bids->unit_bits[at] & (int32_t)units;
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
