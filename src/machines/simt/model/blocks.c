#include "machines/simt/model/blocks.h"

#include "machines/simt/model/flow.h"
#include "machines/simt/model/storage.h"

#include <string.h>

static void wake_schedulers(Simt *simt, int sm) {
    simt->sms[sm].due = simt_cycle(simt);
    for (int i = 0; i < simt->design->schedulers; i++)
        simt_scheduler(simt, sm, i)->due = simt_cycle(simt);
}

static void free_finished(Simt *simt, int sm) {
    for (int seat = 0; seat < simt->seats; seat++) {
        SimtBlock *block = simt_block(simt, sm, seat);
        if (block->resident && block->live == 0) {
            block->resident = false;
            simt->sms[sm].blocks--;
            wake_schedulers(simt, sm);
        }
    }
}

static void seat_warp(Simt *simt, int sm, int seat, int block, int index) {
    const int slot = seat * simt->block_warps + index, number = block * simt->block_warps + index;
    const int block_home = simt->layout.keeps_all ? block : sm * simt->seats + seat;
    const uint64_t lanes = UINT64_MAX >> (64 - simt_warp_threads(simt->design, number));
    SimtWarp *warp = memset(simt_warp(simt, sm, slot), 0, simt->warp_bytes);
    *warp = (SimtWarp){.path = {0, simt->program->exit, lanes, 0},
                       .paths = 1,
                       .issued_pc = simt->program->exit,
                       .number = number,
                       .sm = sm,
                       .slot = slot,
                       .scheduler = slot % simt->design->schedulers,
                       .place = slot / simt->design->schedulers,
                       .block = block,
                       .seat = seat,
                       .first_thread = simt_first_thread(simt->design, number),
                       .home = block_home * simt->block_warps + index,
                       .block_home = block_home,
                       .admitted = simt_cycle(simt),
                       .since = simt_cycle(simt),
                       .all_lanes = lanes};
    warp->paths_at =
        (char *)(simt->paths + (sm * simt->slots + slot) * simt->most_paths) - (char *)warp;
    simt_paths(warp)[0] = (SimtPath){simt->program->exit, SIMT_NONE, lanes, 0};
    simt_settle(simt, warp, simt_cycle(simt));
}

static void admit(Simt *simt, int sm) {
    SimtState *state = simt->state;
    const int number = state->next_block++, warps = simt_warps_in(simt->design, number);
    int seat = 0;
    while (simt_block(simt, sm, seat)->resident)
        seat++;
    *simt_block(simt, sm, seat) = (SimtBlock){true, number, .live = warps};
    for (int index = 0; index < warps; index++)
        seat_warp(simt, sm, seat, number, index);
    for (int index = warps; index < simt->block_warps; index++)
        simt_warp(simt, sm, seat * simt->block_warps + index)->phase = SIMT_UNUSED;
    simt_clear_block(simt, simt_warp(simt, sm, seat * simt->block_warps), warps);
    state->warps_admitted += warps;
    state->peak_blocks = max_int(state->peak_blocks, ++simt->sms[sm].blocks);
    wake_schedulers(simt, sm);
}

static void admit_all_that_fit(Simt *simt) {
    while (simt->state->next_block < simt->block_count) {
        int emptiest = 0;
        for (int sm = 1; sm < simt->sm_count; sm++)
            emptiest = simt->sms[sm].blocks < simt->sms[emptiest].blocks ? sm : emptiest;
        if (simt->sms[emptiest].blocks == simt->seats)
            return;
        admit(simt, emptiest);
    }
}

static void pass_sync(Simt *simt, int sm, int seat) {
    SimtBlock *block = simt_block(simt, sm, seat);
    const int warps = simt_warps_in(simt->design, block->number);
    block->arrived = 0;
    block->syncs++;
    block->tally = block->votes;
    block->votes = 0;
    for (int index = 0; index < warps; index++) {
        SimtWarp *warp = simt_warp(simt, sm, seat * simt->block_warps + index);
        if (warp->phase != SIMT_AT_SYNC)
            continue;
        warp->path.pc++;
        warp->released = simt_cycle(simt);
        simt_settle(simt, warp, simt_cycle(simt));
    }
    wake_schedulers(simt, sm);
}

void simt_update_blocks(Simt *simt) {
    for (int sm = 0; sm < simt->sm_count; sm++)
        if (simt->sms[sm].blocks_due)
            free_finished(simt, sm);
    admit_all_that_fit(simt);
    simt->state->blocks_due = false;
    for (int sm = 0; sm < simt->sm_count; sm++) {
        const bool due = simt->sms[sm].blocks_due;
        simt->sms[sm].blocks_due = false;
        for (int seat = 0; due && seat < simt->seats; seat++) {
            const SimtBlock *block = simt_block(simt, sm, seat);
            if (block->live > 0 && block->arrived == block->live)
                pass_sync(simt, sm, seat);
        }
    }
}
