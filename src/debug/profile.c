#include "debug/profile.h"

#include "base/maths.h"
#include "base/memory.h"

#include <string.h>

enum { PROFILE_SAMPLES = 1024 };

static void take_sample(Tally sample[PART_COUNT], const Rig *rig) {
    for (int part = 0; part < PART_COUNT; part++)
        if (rig->parts[part])
            sample[part] = rig->parts[part]->ops->tally(rig->parts[part]);
}

void profile_init(Profile *profile, const Rig *at_start, int64_t length) {
    *profile = (Profile){.stride = 1, .count = 1};
    profile->samples = memory_zeroed(PROFILE_SAMPLES + 1, sizeof *profile->samples);
    while (length / profile->stride >= PROFILE_SAMPLES)
        profile->stride *= 2;
    take_sample(profile->samples[0], at_start);
}

void profile_free(Profile *profile) {
    free(profile->samples);
}

int64_t profile_next_due(const Profile *profile) {
    return profile->count * profile->stride;
}

void profile_offer(Profile *profile, const Rig *rig) {
    if (rig_finished(rig)) {
        profile->end = rig_cycle(rig);
        take_sample(profile->at_end, rig);
    }
    if (rig_cycle(rig) != profile_next_due(profile))
        return;
    take_sample(profile->samples[profile->count++], rig);
    if (profile->count <= PROFILE_SAMPLES)
        return;
    profile->count = PROFILE_SAMPLES / 2 + 1;
    profile->stride *= 2;
    for (int i = 1; i < profile->count; i++)
        memcpy(profile->samples[i], profile->samples[2 * i], sizeof *profile->samples);
}

static const Tally *sample_at(const Profile *profile, Part part, int64_t cycle) {
    if (profile->end && cycle >= profile->end)
        return &profile->at_end[part];
    return &profile->samples[clamp_i64(cycle / profile->stride, 0, profile->count - 1)][part];
}

Tally profile_between(const Profile *profile, Part part, int64_t from, int64_t to) {
    const Tally *before = sample_at(profile, part, from);
    Tally tally = *sample_at(profile, part, to);
    tally.work -= before->work;
    tally.capacity -= before->capacity;
    for (int cause = 0; cause < TALLY_MAX_CAUSES; cause++)
        tally.causes[cause] -= before->causes[cause];
    return tally;
}
