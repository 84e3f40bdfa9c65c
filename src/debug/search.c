#include "debug/search.h"

#include "base/maths.h"

/* The stretch doubles as it goes, so a near event is found at once. */
enum { FIRST_STRETCH = 32 };

Search search_begin(const Timeline *timeline, bool forwards, Part part, unsigned classes,
                    int unit) {
    const int64_t now = timeline_cycle(timeline);
    return (Search){
        .forwards = forwards,
        .part = part,
        .classes = classes,
        .unit = unit,
        .from = forwards ? now : max_i64(0, now - FIRST_STRETCH),
        .to = forwards ? now + FIRST_STRETCH : max_i64(0, now - 1),
    };
}

static void hear(void *context, const Event *event) {
    Search *search = context;
    const bool ours = event->unit == search->unit || event->unit == EVENT_ANY_UNIT ||
                      search->unit == EVENT_ANY_UNIT;
    if (ours && !(search->forwards && search->found))
        search->found = event->cycle;
}

bool search_slice(Search *search, Timeline *timeline) {
    if (!search->listening)
        search->listening = timeline_scout_slice(timeline, &search->scout, search->from, NULL);
    const RigListener listener = {search->part, {search->classes, hear, search}};
    if (!search->listening ||
        !timeline_scout_slice(timeline, &search->scout, search->to, &listener))
        return search->forwards && search->found;
    if (search->forwards && !search->found && rig_finished(&search->scout))
        search->found = rig_cycle(&search->scout);
    if (search->found || (!search->forwards && search->from == 0))
        return true;
    const int64_t stretch = 2 * (search->to - search->from);
    const int64_t edge = search->forwards ? search->to : search->from;
    search->from = search->forwards ? edge : max_i64(0, edge - stretch);
    search->to = search->forwards ? edge + stretch : edge;
    search->listening = false;
    return false;
}

void search_free(Search *search) {
    rig_free(&search->scout);
}
