#include "view/dispatch_view.h"

#include <inttypes.h>

DispatchView dispatch_view(const Frame *frame) {
    const Dispatcher *dispatcher = dispatcher_of(frame->timeline->rig.parts[PART_DISPATCH]);
    return (DispatchView){frame,
                          dispatcher,
                          &frame->scene->dispatch,
                          dispatcher_counts(dispatcher),
                          dispatcher_cycle(dispatcher),
                          dispatcher_slots(dispatcher),
                          frame->settings->simd};
}

Word dispatch_describe(const Scene *scene) {
    return text_word("%s · %s", scene->dispatch.chip, policy_rules[scene->dispatch.policy].title);
}

Role dispatch_view_arbiter_role(int arbiter) {
    return role_band(arbiter);
}

WaveLook dispatch_view_look(WaveState state, int arbiter) {
    switch (state) {
    case WAVE_RUNNING:
        return (WaveLook){arbiter ? "B" : "A", style_filled(dispatch_view_arbiter_role(arbiter))};
    case WAVE_READY: return (WaveLook){"•", style_bold(ROLE_WAIT)};
    case WAVE_SWITCHING: return (WaveLook){"~", style_of(ROLE_DIM)};
    case WAVE_ASLEEP: return (WaveLook){"z", style_of(ROLE_SLEEP)};
    case WAVE_EXPORTING: return (WaveLook){"e", style_bold(ROLE_LOAD)};
    default: return (WaveLook){" ", style_of(ROLE_PLAIN)};
    }
}

const Wave *dispatch_view_selected(const DispatchView *view) {
    const int slot = view->frame->settings->slot;
    const Wave *wave = slot == NO_SLOT ? NULL : dispatcher_wave(view->dispatcher, view->simd, slot);
    return wave && wave->state != WAVE_ABSENT ? wave : NULL;
}

int dispatch_view_busy_simds(const DispatchView *view) {
    int busy = 0;
    for (int simd = 0; simd < view->design->simds; simd++)
        busy += dispatcher_simd(view->dispatcher, simd)->cause == CLOCK_BUSY;
    return busy;
}

static Word why_still_ready(const DispatchView *view, const Simd *simd, const Wave *wave) {
    const Arbiter *arbiters = simd->arbiters;
    const Grant *grant = &arbiters[arbiters[1].grant.cycle > arbiters[0].grant.cycle].grant;
    if (grant->cycle >= wave->since && grant->winner != wave->id)
        return text_word("ready: w%" PRId64 " %s", grant->winner,
                         policy_reason(view->design->policy, grant));
    const bool full = arbiters[0].slot != NO_SLOT && arbiters[1].slot != NO_SLOT;
    return text_word("ready: %s", full ? "A and B are busy" : "awaits a turn");
}

Word dispatch_view_status(const DispatchView *view, int simd, const Wave *wave) {
    const int64_t left = wave->until - view->cycle;
    switch (wave->state) {
    case WAVE_RUNNING:
        return text_word("running on %c, %d/%d", 'A' + wave->arbiter, wave->issued,
                         wave->clause.count);
    case WAVE_READY: return why_still_ready(view, dispatcher_simd(view->dispatcher, simd), wave);
    case WAVE_SWITCHING: return text_word("switching, %" PRId64 " more", max_i64(0, left));
    case WAVE_ASLEEP: return text_word("asleep: fetch, %" PRId64 " more", left);
    case WAVE_EXPORTING: return text_word("exporting");
    default: return text_word("free");
    }
}

Sentence dispatch_view_occupancy(const DispatchView *view, int index) {
    const DispatchDesign *design = view->design;
    const Simd *simd = dispatcher_simd(view->dispatcher, index);
    int needs = 0; /* the fewest registers that a queued wave asks for */
    for (int type = 0; type < THREAD_TYPES; type++)
        if (view->counts->admitted[type] < workload_waves(design, (ThreadType)type))
            needs = needs ? min_int(needs, design->work[type].gprs) : design->work[type].gprs;
    Sentence sentence = {""};
    const int spare = design->gpr_pool - simd->registers;
    TEXT_ADD(sentence.text, "%s resident; ", text_plural(simd->resident, "wave").text);
    if (!needs)
        TEXT_ADD(sentence.text, "the queues are empty");
    else if (needs > spare)
        TEXT_ADD(sentence.text, "the next needs %d registers, and %d %s free", needs, spare,
                 spare == 1 ? "is" : "are");
    else if (simd->resident == design->waves_per_simd)
        TEXT_ADD(sentence.text, "registers are free, but no slot is");
    else
        TEXT_ADD(sentence.text, "there is room, and one is admitted each clock");
    return sentence;
}
