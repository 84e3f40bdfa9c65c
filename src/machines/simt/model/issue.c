#include "machines/simt/model/issue.h"

#include "machines/simt/model/execute.h"
#include "machines/simt/model/flow.h"
#include "machines/simt/model/mishaps.h"
#include "machines/simt/model/ptx_execute.h"
#include "machines/simt/model/storage.h"

static void tell_of_span(const Simt *simt, const SimtWarp *warp, const char *name, int64_t start,
                         int64_t end, const char *title) {
    simt->sink->receive(simt->sink->context,
                        &(Event){end,
                                 EVENT_SPAN,
                                 warp->sm,
                                 {value_int(warp->sm), value_int(warp->number), value_text(name),
                                  value_int(start), title ? value_text(title) : value_none()}});
}

static void tell_of_spans(const Simt *simt, const SimtWarp *warp) {
    const SimtCandidate *candidate = simt_candidate_of(simt, warp);
    const int64_t now = simt_cycle(simt), released = max_i64(warp->since, warp->released);
    const Word title = text_word("warp %d", warp->number);
    tell_of_span(simt, warp, "at sync", warp->since, released, warp->issued_at ? NULL : title.text);
    tell_of_span(simt, warp,
                 candidate->cause == SIMT_CAUSE_LOAD ? "waiting for a load"
                                                     : "waiting for a result",
                 released, candidate->ready_at, NULL);
    tell_of_span(simt, warp, "ready", candidate->ready_at, now, NULL);
    tell_of_span(simt, warp, simt->program->instructions[warp->issued_pc].text, now, now + 1, NULL);
}

static int cycles_held(const Simt *simt, const SimtWarp *warp, int scheduler) {
    const SimtDesign *design = simt->design;
    const SimtAccess *access = &simt_scheduler(simt, warp->sm, scheduler)->access;
    if (warp->issued_unit == SIMT_ALU)
        return design->warp_size / design->lanes;
    if (warp->accessed_at != simt_cycle(simt)) /* its guard was false in every lane */
        return 1;
    if (warp->issued_unit == SIMT_SHARED)
        return access->pieces;
    return design->sectors_per_cycle ? ceil_div(access->pieces, design->sectors_per_cycle) : 1;
}

static void count(Simt *simt, const SimtWarp *warp, bool enters) {
    const int lanes = simt_count_lanes(warp->path.mask);
    int64_t *counts = simt->lines[warp->issued_pc].counts;
    simt->state->instructions++;
    counts[SIMT_ISSUES]++;
    counts[SIMT_ENTRIES] += enters;
    counts[SIMT_LANES_USED] += lanes;
    counts[SIMT_DIVERGENT] += warp->path.mask != warp->all_lanes;
    simt_record_issue(simt, warp, enters);
    if (event_wanted(simt->sink, EVENT_TRACED | EVENT_NOTABLE))
        simt->issues[simt->issue_count++] = (SimtIssue){
            warp->sm, warp->number, simt->program->instructions[warp->issued_pc].line, lanes};
    if (enters && event_wanted(simt->sink, SIMT_EVENT_LINE))
        simt->sink->receive(simt->sink->context,
                            &(Event){simt_cycle(simt), SIMT_EVENT_LINE, .unit = warp->number});
    if (event_wanted(simt->sink, EVENT_SPAN))
        tell_of_spans(simt, warp);
}

static void hold_unit(Simt *simt, SimtWarp *warp, int scheduler, int cycles) {
    const SimtInstruction *instruction = &simt->program->instructions[warp->issued_pc];
    const int64_t now = simt_cycle(simt);
    const int64_t arrival = now + cycles - 1 + simt->design->latency[warp->issued_unit];
    if (warp->issued_unit != SIMT_GLOBAL || simt->design->sectors_per_cycle)
        *simt_hold(simt, warp->sm, scheduler, warp->issued_unit) =
            (SimtHold){now + cycles, now, scheduler, warp->number};
    if (warp->issued_unit == SIMT_ALU)
        simt_scheduler(simt, warp->sm, scheduler)->lanes_on = warp->path.mask;
    warp->issued_at = now;
    warp->since = now + 1;
    warp->held_until = now + cycles - 1;
    simt->state->held_until = max_i64(simt->state->held_until, warp->held_until);
    if (instruction->kind == SIMT_TEST)
        warp->decided_at = arrival;
    const bool loads = instruction->kind == SIMT_LOAD && warp->issued_unit != SIMT_ALU;
    for (int i = 0; i < instruction->writes.count; i++)
        simt_arrivals(warp)[simt->program->lists[instruction->writes.first + i]] =
            (uint32_t)arrival | (loads ? SIMT_BY_LOAD : 0);
}

static bool check_it_can_end(Simt *simt, const SimtWarp *warp, uint64_t taken) {
    const SimtInstruction *instruction = &simt->program->instructions[warp->issued_pc];
    if (instruction->endless && taken)
        return simt_fault(simt, warp, taken,
                          "thread %d enters a loop that never ends, since nothing in it "
                          "changes `%.60s`; change one of those variables there",
                          warp->first_thread + __builtin_ctzll(taken), instruction->text);
    return (double)simt->state->instructions < simt->design->max_instructions ||
           simt_fault(simt, warp, warp->path.mask,
                      "warp %d is still running after %.0f instructions in all; end its "
                      "loop, or raise `max_instructions`",
                      warp->number, simt->design->max_instructions);
}

void simt_issue(Simt *simt, SimtWarp *warp, int scheduler) {
    const SimtProgram *program = simt->program;
    const SimtInstruction *instruction = &program->instructions[warp->path.pc];
    const bool enters = !program->ptx || !warp->issued_at ||
                        instruction->row != program->instructions[warp->issued_pc].row;
    uint64_t taken = 0;
    warp->issued_pc = warp->path.pc;
    warp->issued_unit = (SimtUnit)simt_candidate_of(simt, warp)->unit;
    simt_expect_record(simt, warp);
    if (!(program->ptx ? ptx_execute : simt_execute)(simt, warp, &taken) ||
        !check_it_can_end(simt, warp, taken))
        return;
    count(simt, warp, enters);
    hold_unit(simt, warp, scheduler, cycles_held(simt, warp, scheduler));
    if (instruction->kind == SIMT_TEST)
        simt_branch(simt, warp, taken);
    else if (instruction->kind == SIMT_CALL)
        simt_call(simt, warp);
    else
        warp->path.pc++;
    simt_settle(simt, warp, simt_cycle(simt) + 1);
}
