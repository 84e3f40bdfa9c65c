/* A binary heap of the cycles at which waves come due, so that a sleeper costs nothing. */
#include "machines/r600/model/state.h"

static bool earlier(Timer a, Timer b) {
    return (a - b) >> 63;
}

void timers_add(Dispatcher *dispatcher, int64_t due, const Wave *wave) {
    const Timer timer = (Timer)due * TIMER_PLACES + (Timer)wave->seat;
    Timer *heap = dispatcher->timers;
    int hole = state_of(dispatcher)->timer_count++;
    for (; hole > 0 && earlier(timer, heap[(hole - 1) / 2]); hole = (hole - 1) / 2)
        heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = timer;
}

Wave *timers_take(Dispatcher *dispatcher) {
    Timer *heap = dispatcher->timers;
    const int count = --state_of(dispatcher)->timer_count;
    const Timer first = heap[0], last = heap[count];
    size_t hole = 0;
    /* A child just past the end is `last` itself, which ends the search if it is chosen. */
    for (size_t child = 1; child < (size_t)count; child = 2 * hole + 1) {
        child += earlier(heap[child + 1], heap[child]);
        if (!earlier(heap[child], last))
            break;
        heap[hole] = heap[child];
        hole = child;
    }
    heap[hole] = last;
    return &dispatcher->waves[first % TIMER_PLACES];
}
