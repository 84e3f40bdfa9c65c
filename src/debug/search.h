/* Looks for the next or previous notable event with the timeline's scout, a slice at a time. */
#ifndef SYSTOLE_DEBUG_SEARCH_H
#define SYSTOLE_DEBUG_SEARCH_H

#include "debug/timeline.h"

typedef struct {
    bool forwards;
    Part part;
    int unit;         /* or EVENT_ANY_UNIT */
    int64_t from, to; /* the stretch being searched: after `from`, up to `to` */
    bool listening;   /* the scout has reached `from` */
    int64_t found;    /* without an event, the end of the run or cycle 0 */
} Search;

Search search_begin(const Timeline *timeline, bool forwards, Part part, int unit);
/* True once `found` is the answer. Nothing else may move the scout until then. */
bool search_slice(Search *search, Timeline *timeline);

#endif
