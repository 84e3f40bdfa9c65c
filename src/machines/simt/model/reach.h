/* What the lanes of one instruction ask of one array, and how that falls into sectors and banks. */
#ifndef SYSTOLE_MACHINES_SIMT_MODEL_REACH_H
#define SYSTOLE_MACHINES_SIMT_MODEL_REACH_H

#include "machines/simt/model/design.h"

typedef struct {
    int array; /* SIMT_NONE for local memory */
    int bytes; /* that each lane asks for, which is the unit of its index */
    const uint32_t *indices;
    uint64_t mask;
    bool writes;
    bool is_later_part; /* of something wider, such as a structure, which may have padding */
    int run; /* the number of lanes, if they are the first few and their indices rise by 1; or 0 */
    /* These are known only of a whole warp of 32 that is no run. */
    uint32_t lowest, span; /* its indices lie within so many from the lowest; or 0 */
    uint64_t repeats;      /* some of the lanes that ask for what an earlier one does */
} SimtReach;

/* Fills in `run` and what follows it, without which all else is slower but the same. */
void simt_reach_survey(SimtReach *place);

/* For each active lane, the place of its sector among the distinct ones, in the order of the lanes.
 * Returns how many there are. `places` may be NULL. */
int simt_sectors(const SimtDesign *design, const SimtReach *place, int *places);
/* For each active lane, the cycle in which its bank serves it, from 0. Lanes that ask for one word
 * share a cycle. Returns the cycles in all. `places` may be NULL. */
int simt_bank_cycles(const SimtDesign *design, const SimtReach *place, int *places);

#endif
