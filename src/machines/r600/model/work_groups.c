/* Work-groups: the waves that share a SIMD's local memory, and wait for each other at barriers. */
#include "machines/r600/model/state.h"

#include <string.h>

int groups_open(Dispatcher *dispatcher, int simd, int waves) {
    int number = simd * dispatcher->groups_on_simd;
    while (dispatcher->groups[number].waves > 0)
        number++;
    dispatcher->groups[number] = (Group){.waves = waves};
    memset(dispatcher->locals + (size_t)number * dispatcher->local_bytes, 0,
           dispatcher->local_bytes);
    state_of(dispatcher)->simds[simd].groups++;
    return number;
}

static void release(Dispatcher *dispatcher, int simd, Group *group) {
    for (WavePlace place = {simd, 0}; place.slot < dispatcher->slots; place.slot++) {
        Wave *wave = wave_at(dispatcher, place);
        if (wave->state == WAVE_ASLEEP && wave->wait == WAIT_BARRIER && !wave->until &&
            group_of(dispatcher, wave) == group)
            wave_wake_at(dispatcher, wave, now_of(dispatcher) + 1);
    }
    group->waiting = 0;
}

bool groups_arrive(Dispatcher *dispatcher, Wave *wave) {
    Group *group = group_of(dispatcher, wave);
    if (++group->waiting < group->waves)
        return true;
    release(dispatcher, wave->simd, group);
    return false;
}

/* A wave that has retired is waited for no longer. */
void groups_leave(Dispatcher *dispatcher, Wave *wave) {
    Group *group = group_of(dispatcher, wave);
    if (--group->waves == 0)
        state_of(dispatcher)->simds[wave->simd].groups--;
    else if (group->waiting == group->waves)
        release(dispatcher, wave->simd, group);
}
