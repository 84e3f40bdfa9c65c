/* Each machine's running totals, sampled evenly over all of the run that has been visited.
 * It takes the same memory however long the run: when it fills, every other sample goes. */
#ifndef SYSTOLE_DEBUG_PROFILE_H
#define SYSTOLE_DEBUG_PROFILE_H

#include "machine/rig.h"

typedef struct {
    Tally (*samples)[PART_COUNT]; /* number i is of cycle i × stride */
    int count;
    int64_t stride;
    int64_t end; /* the last cycle, once it has been visited; else 0 */
    Tally at_end[PART_COUNT];
} Profile;

/* `length` may be 0 for unknown. */
void profile_init(Profile *profile, const Rig *at_start, int64_t length);
void profile_free(Profile *profile);

int64_t profile_next_due(const Profile *profile);
void profile_offer(Profile *profile, const Rig *rig);

/* What a part did between two visited cycles, both moved back to the nearest sample. */
Tally profile_between(const Profile *profile, Part part, int64_t from, int64_t to);

#endif
