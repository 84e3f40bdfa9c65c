/* Looks for the next or previous notable event a slice at a time. */
#ifndef SYSTOLE_DEBUG_SEARCH_H
#define SYSTOLE_DEBUG_SEARCH_H

#include "debug/timeline.h"

typedef struct {
    Rig scout;
    bool forwards;
    Part part;
    unsigned classes;
    int unit;         /* or EVENT_ANY_UNIT */
    int64_t from, to; /* the stretch being searched: after `from`, up to `to` */
    bool listening;   /* the scout has reached `from` */
    int64_t found;    /* without an event, the end of the run or cycle 0 */
} Search;

Search search_begin(const Timeline *timeline, bool forwards, Part part, unsigned classes, int unit);
/* True once `found` is the answer. */
bool search_slice(Search *search, Timeline *timeline);
void search_free(Search *search);

#endif
