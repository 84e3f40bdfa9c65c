#include "machines/simt/model/races.h"

#include "machines/simt/model/mishaps.h"
#include "machines/simt/model/storage.h"

/* A stamp holds, from its lowest bit: the lane; the row of the line; the warp, from 1; the number
 * of `sync`s that its block had passed; and two flags. */
enum { LANE_BITS = 6, ROW_BITS = 12, WARP_BITS = 21, SYNC_BITS = 23 };
enum { ROW_AT = LANE_BITS, WARP_AT = ROW_AT + ROW_BITS, SYNC_AT = WARP_AT + WARP_BITS };
enum { FLAGS_AT = SYNC_AT + SYNC_BITS, SEVERAL_WARPS = 1, SEVERAL_BLOCKS = 2 };
enum { UNKNOWN_ROW = (1 << ROW_BITS) - 1, WRITE_STAMP = 0, READ_STAMP = 1 };

typedef uint64_t Stamp __attribute__((may_alias));
typedef Stamp StampPair __attribute__((vector_size(16), aligned(8), may_alias));

_Static_assert(SIMT_MOST_LANES <= 1 << LANE_BITS && SIMT_MOST_WARPS < 1 << WARP_BITS,
               "a stamp is too small");

typedef struct {
    uint32_t warp, first_of_block, block_warps, syncs; /* warps are from 1 */
    bool shared;
    size_t start, second_readers; /* of the array's stamps */
} User;

static uint32_t field(Stamp stamp, int at, int bits) {
    return (uint32_t)(stamp >> at) & ((1U << bits) - 1);
}

static inline User user_of(const Simt *simt, const SimtWarp *warp, int array) {
    const SimtArray *named = &simt->program->arrays[array];
    const size_t before =
        named->shared ? (size_t)(warp->sm * simt->seats + warp->seat) * simt_grains(named) : 0;
    return (User){(uint32_t)warp->number + 1,
                  (uint32_t)(warp->block * simt->block_warps) + 1,
                  (uint32_t)simt->block_warps,
                  simt_block(simt, warp->sm, warp->seat)->syncs % (1U << SYNC_BITS),
                  named->shared,
                  simt->layout.stamps[array] + SIMT_STAMP_WORDS * before,
                  simt->layout.second_readers[array] + SIMT_STAMP_WORDS / 2 * before};
}

static bool is_of_other_block(const User *user, Stamp stamp) {
    return field(stamp, WARP_AT, WARP_BITS) - user->first_of_block >= user->block_warps;
}

/* Blocks never wait for one another. In shared memory, another's stamp is of another array. */
static bool is_unordered(const User *user, Stamp stamp) {
    if (!stamp || is_of_other_block(user, stamp))
        return stamp && !user->shared;
    const uint64_t flags = stamp >> FLAGS_AT;
    return flags & SEVERAL_BLOCKS || ((field(stamp, WARP_AT, WARP_BITS) != user->warp || flags) &&
                                      field(stamp, SYNC_AT, SYNC_BITS) == user->syncs);
}

static Word name_element(const Simt *simt, const SimtReach *place, int lane) {
    const SimtArray *named = &simt->program->arrays[place->array];
    return text_word("%s[%zu]", named->name.text,
                     (size_t)place->indices[lane] * (size_t)place->bytes /
                         (size_t)item_bytes(named->type));
}

static void warn(Simt *simt, const SimtWarp *warp, const SimtReach *place, int lane, Stamp rival,
                 bool other_wrote) {
    const SimtProgram *program = simt->program;
    const int other = (int)field(rival, WARP_AT, WARP_BITS) - 1;
    const int row = (int)field(rival, ROW_AT, ROW_BITS);
    const int thread = simt_first_thread(simt->design, other) + (int)field(rival, 0, LANE_BITS);
    const bool apart = other / simt->block_warps != warp->block;
    simt_program_fail_at(
        program, warp->issued_pc, &simt->state->warnings[SIMT_WARN_RACE],
        "there is a race: in cycle %d warp %d (thread %d) %s %s, which warp %d (thread %d) %s%s; "
        "%s",
        (int)simt_cycle(simt), warp->number, warp->first_thread + lane,
        place->writes ? "writes" : "reads", name_element(simt, place, lane).text, other, thread,
        other_wrote ? "wrote" : "read",
        row != UNKNOWN_ROW ? text_word(" in line %d", program->rows[row].line).text : "",
        apart ? "blocks cannot wait for one another, so give each its own elements"
              : text_word("put a `%s` between them", simt_sync_name(program)).text);
}

/* Returns the stamp of the use that this one races with, or NULL. */
static const Stamp *rival_of(const User *user, const Stamp *stamps, bool writes) {
    if (is_unordered(user, stamps[WRITE_STAMP]))
        return stamps + WRITE_STAMP;
    return writes && is_unordered(user, stamps[READ_STAMP]) ? stamps + READ_STAMP : NULL;
}

static Stamp flags_after_read(const User *user, Stamp stamp) {
    if (!is_unordered(user, stamp))
        return 0;
    return stamp >> FLAGS_AT | (is_of_other_block(user, stamp) ? SEVERAL_BLOCKS : SEVERAL_WARPS);
}

void simt_races_check_set(Simt *simt, const SimtWarp *warp, const SimtReach *place) {
    const User user = user_of(simt, warp, place->array);
    PageCursor cursor = {&simt->machine.bulk, 0, NULL};
    uint64_t unset = 0;
    for (uint64_t left = place->mask; left; left &= left - 1) {
        const size_t at =
            user.start + (size_t)SIMT_STAMP_WORDS * place->indices[__builtin_ctzll(left)];
        if (is_of_other_block(&user, ((Stamp *)pages_cursor_word(&cursor, at))[WRITE_STAMP]))
            unset |= left & -left;
    }
    if (unset &&
        simt_warns_first(simt, SIMT_WARN_UNSET, warp->first_thread + __builtin_ctzll(unset)))
        simt_program_fail_at(
            simt->program, warp->issued_pc, &simt->state->warnings[SIMT_WARN_UNSET],
            "%s read%s shared memory that nothing has written, from %s, in cycle %d; "
            "write it first, and put a `__syncthreads()` before the read",
            simt_name_threads(warp, unset).text, unset & (unset - 1) ? "" : "s",
            name_element(simt, place, __builtin_ctzll(unset)).text, (int)simt_cycle(simt));
}

/* As if it came before the last `sync`, so that it races with nothing. */
void simt_races_note_set(Simt *simt, const SimtWarp *warp, const SimtReach *place) {
    const User user = user_of(simt, warp, place->array);
    const Stamp own = (Stamp)user.warp << WARP_AT | (Stamp)((user.syncs - 1) % (1U << SYNC_BITS))
                                                        << SYNC_AT;
    PageCursor cursor = {&simt->machine.bulk, 0, NULL};
    for (uint64_t left = place->mask; left; left &= left - 1) {
        Stamp *stamps = (Stamp *)pages_cursor_word(
            &cursor, user.start + (size_t)SIMT_STAMP_WORDS * place->indices[__builtin_ctzll(left)]);
        if (is_of_other_block(&user, stamps[WRITE_STAMP]))
            stamps[WRITE_STAMP] = own;
    }
}

typedef struct {
    Simt *simt;
    const SimtWarp *warp;
    const SimtReach *place;
    User user;
    Stamp own; /* but for its lane and its flags */
    PageCursor second_readers;
    bool raced, may_be_unset;
} Noting;

static Stamp *second_reader(Noting *noting, int lane) {
    return (Stamp *)pages_cursor_word(
        &noting->second_readers,
        noting->user.second_readers + (size_t)SIMT_STAMP_WORDS / 2 * noting->place->indices[lane]);
}

/* Of several readers, the first may be the writer itself, or have been waited for. */
static Stamp racing_use(Noting *noting, Stamp rival, int lane) {
    const Stamp first = rival & ~(UINT64_MAX << FLAGS_AT);
    return is_unordered(&noting->user, first) ? first : *second_reader(noting, lane);
}

/* Returns the stamp that a lane leaves, but for its lane. */
static Stamp judge(Noting *noting, const Stamp *stamps, int lane) {
    const SimtReach *place = noting->place;
    const Stamp *rival = rival_of(&noting->user, stamps, place->writes);
    if (rival && !noting->raced &&
        simt_warns_first(noting->simt, SIMT_WARN_RACE, noting->warp->first_thread + lane))
        warn(noting->simt, noting->warp, place, lane, racing_use(noting, *rival, lane),
             rival == stamps + WRITE_STAMP);
    noting->raced |= rival != NULL;
    noting->may_be_unset |= is_of_other_block(&noting->user, stamps[WRITE_STAMP]);
    return noting->own |
           (place->writes ? 0 : flags_after_read(&noting->user, stamps[READ_STAMP]) << FLAGS_AT);
}

/* The first reader stays in the stamp. A second is kept, unless one from another block has been. */
static inline void restamp(Noting *noting, Stamp *stamp, Stamp own, int lane) {
    const Stamp flags = own >> FLAGS_AT, old_flags = *stamp >> FLAGS_AT;
    if (flags & ~old_flags && !(old_flags & SEVERAL_BLOCKS))
        *second_reader(noting, lane) = noting->own | (unsigned)lane;
    *stamp = flags ? *stamp | flags << FLAGS_AT : own | (unsigned)lane;
}

/* Neighbours' stamps mostly differ only in the lane, and are then judged as one. */
static void note_each(Noting *noting) {
    const uint32_t *indices = noting->place->indices;
    const int which = noting->place->writes ? WRITE_STAMP : READ_STAMP;
    const size_t start = noting->user.start;
    Stamp judged[2] = {UINT64_MAX}, own = 0;
    PageCursor cursor = {&noting->simt->machine.bulk, 0, NULL};
    uint64_t before = UINT64_MAX;
    for (uint64_t left = noting->place->mask & ~noting->place->repeats; left; left &= left - 1) {
        const int lane = __builtin_ctzll(left);
        if (indices[lane] == before)
            continue;
        before = indices[lane];
        Stamp *stamps =
            (Stamp *)pages_cursor_word(&cursor, start + (size_t)SIMT_STAMP_WORDS * indices[lane]);
        if (((stamps[0] ^ judged[0]) | (stamps[1] ^ judged[1])) >> LANE_BITS) {
            own = judge(noting, stamps, lane);
            judged[0] = stamps[0];
            judged[1] = stamps[1];
        }
        restamp(noting, &stamps[which], own, lane);
    }
}

/* False, and nothing is done, unless the lanes' stamps lie together and are alike. */
static bool note_run(Noting *noting) {
    const SimtReach *place = noting->place;
    const size_t run = (size_t)place->run;
    size_t words = SIMT_STAMP_WORDS * run;
    if (!run)
        return false;
    Stamp *stamps = (Stamp *)pages_write(
        &noting->simt->machine.bulk,
        noting->user.start + (size_t)SIMT_STAMP_WORDS * place->indices[0], &words);
    if (words < SIMT_STAMP_WORDS * run)
        return false;
    const StampPair *pairs = (const StampPair *)stamps;
    StampPair unlike = {0};
    for (size_t lane = 1; lane < run; lane++)
        unlike |= pairs[lane] ^ pairs[0];
    if ((unlike[0] | unlike[1]) >> LANE_BITS)
        return false;
    const Stamp own = judge(noting, stamps, 0);
    stamps += place->writes ? WRITE_STAMP : READ_STAMP;
    if (own >> FLAGS_AT)
        for (size_t lane = 0; lane < run; lane++)
            restamp(noting, &stamps[2 * lane], own, (int)lane);
    else
        for (size_t lane = 0; lane < run; lane++)
            stamps[2 * lane] = own | lane;
    return true;
}

bool simt_races_note(Simt *simt, const SimtWarp *warp, const SimtReach *place, bool raced) {
    const int row = min_int(simt->program->instructions[warp->issued_pc].row, UNKNOWN_ROW);
    Noting noting = {simt,
                     warp,
                     place,
                     user_of(simt, warp, place->array),
                     .second_readers = {&simt->machine.bulk, 0, NULL},
                     .raced = raced};
    noting.own = (Stamp)row << ROW_AT | (Stamp)noting.user.warp << WARP_AT |
                 (Stamp)noting.user.syncs << SYNC_AT;
    if (!note_run(&noting))
        note_each(&noting);
    if (noting.may_be_unset && simt->program->ptx && noting.user.shared && !place->writes &&
        !place->is_later_part)
        simt_races_check_set(simt, warp, place);
    return noting.raced;
}
