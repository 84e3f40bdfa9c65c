#include "machines/simt/model/ptx_memory.h"

#include "base/widest_vectors.h"
#include "machines/simt/arithmetic/arithmetic.h"
#include "machines/simt/model/access.h"
#include "machines/simt/model/mishaps.h"
#include "machines/simt/model/races.h"
#include "machines/simt/model/storage.h"

#include <inttypes.h>

/* The lanes of an instruction whose addresses lie in one region. */
typedef struct {
    PtxIssue issue;
    PtxRegion region;
    int bytes, parts, part_bytes; /* that a lane asks for in all, and in each part of a vector */
    uint32_t offsets[PTX_LANES];
} Transfer;

PtxRegion ptx_region_of(const SimtProgram *program, uint64_t address, int calls) {
    const uint64_t far = (address + ((uint64_t)1 << (PTX_FAR_SHIFT - 1))) >> PTX_FAR_SHIFT;
    const uint64_t window = far ? far : (address + (1 << (PTX_NEAR_SHIFT - 1))) >> PTX_NEAR_SHIFT;
    if (!far && window == PTX_LOCAL_WINDOW)
        return (PtxRegion){PTX_LOCAL, SIMT_NONE, PTX_LOCAL_ADDRESS,
                           ptx_frame_at(program->ptx, calls + 1)};
    const SimtArray *array =
        window - 1 < (uint64_t)program->array_count ? &program->arrays[window - 1] : NULL;
    if (!array || (array->shared || array->constant) == (far != 0))
        return (PtxRegion){PTX_GENERIC, SIMT_NONE, 0, 0};
    return (PtxRegion){far             ? PTX_GLOBAL
                       : array->shared ? PTX_SHARED
                                       : PTX_CONSTANT,
                       (int)window - 1, ptx_array_address((int)window - 1, far),
                       simt_array_bytes(array)};
}

static void read_addresses(const Simt *simt, const SimtWarp *warp, const PtxOperation *operation,
                           PtxLanes *addresses) {
    const bool is_near = operation->space > PTX_GLOBAL;
    const uint64_t kept = is_near ? UINT32_MAX : UINT64_MAX, offset = (uint64_t)operation->offset;
    ptx_read(simt, warp, &operation->address, addresses);
    for (int lane = 0; lane < PTX_LANES; lane++)
        addresses->of[lane] = (addresses->of[lane] + offset) & kept;
}

SimtUnit ptx_memory_unit(const Simt *simt, const SimtWarp *warp) {
    const PtxOperation *operation = &simt->program->ptx->operations[warp->path.pc];
    if (!ptx_is_generic(operation))
        return SIMT_GLOBAL;
    PtxLanes addresses;
    read_addresses(simt, warp, operation, &addresses);
    const PtxSpace space =
        ptx_region_of(simt->program, addresses.of[__builtin_ctzll(warp->path.mask)],
                      warp->path.calls)
            .space;
    return space == PTX_SHARED ? SIMT_SHARED : space == PTX_CONSTANT ? SIMT_ALU : SIMT_GLOBAL;
}

size_t ptx_local_plane(const Simt *simt, const SimtWarp *warp, size_t offset) {
    return simt_plane_at(simt, warp->home,
                         (size_t)simt->program->variable_words + offset / SIMT_WORD_BYTES);
}

static uint64_t read_bytes(const PtxIssue *issue, int array, int lane, size_t offset, int bytes) {
    const Simt *simt = issue->simt;
    if (array != SIMT_NONE)
        return simt_read_bytes(simt, array, issue->warp->block_home, offset, bytes);
    const size_t at = ptx_local_plane(simt, issue->warp, offset) + (size_t)lane;
    const uint64_t low = pages_read(&simt->machine.bulk, at);
    if (bytes > SIMT_WORD_BYTES)
        return low | read_bytes(issue, array, lane, offset + SIMT_WORD_BYTES, SIMT_WORD_BYTES)
                         << 32;
    return low >> 8 * (offset % SIMT_WORD_BYTES) & UINT64_MAX >> (64 - 8 * bytes);
}

static void write_bytes(const PtxIssue *issue, int array, int lane, size_t offset, int bytes,
                        uint64_t bits) {
    Simt *simt = issue->simt;
    if (array != SIMT_NONE) {
        simt_write_bytes(simt, array, issue->warp->block_home, offset, bytes, bits);
        return;
    }
    uint64_t change =
        (bits ^ read_bytes(issue, array, lane, offset, bytes)) & UINT64_MAX >> (64 - 8 * bytes);
    change <<= 8 * (offset % SIMT_WORD_BYTES);
    for (; change; offset += SIMT_WORD_BYTES, change >>= 32)
        *pages_write(&simt->machine.bulk, ptx_local_plane(simt, issue->warp, offset) + (size_t)lane,
                     &(size_t){1}) ^= (uint32_t)change;
}

static bool holds(PtxRegion region, uint64_t address, int bytes) {
    const uint64_t offset = address - region.base;
    return offset < region.bytes && region.bytes - offset >= (uint64_t)bytes &&
           !(offset & (uint64_t)(bytes - 1));
}

bool ptx_memory_peek(const PtxIssue *issue, int lane, uint64_t address, int bytes, uint64_t *bits) {
    const PtxRegion region = ptx_region_of(issue->simt->program, address, issue->warp->path.calls);
    *bits = 0;
    if (holds(region, address, bytes))
        *bits = read_bytes(issue, region.array, lane, (size_t)(address - region.base), bytes);
    return holds(region, address, bytes);
}

/* Those of the lanes that are `left` whose addresses are good for the region. */
static uint64_t take_lanes(Transfer *transfer, const PtxLanes *addresses, uint64_t left) {
    const PtxRegion region = transfer->region;
    const uint64_t last = region.bytes - (uint64_t)transfer->bytes,
                   odd = (uint64_t)transfer->bytes - 1;
    uint64_t outside = 0, any = 0;
    for (int lane = 0; lane < PTX_LANES; lane++) {
        const uint64_t offset = addresses->of[lane] - region.base;
        transfer->offsets[lane] = (uint32_t)offset;
        outside |= offset | (last - offset);
        any |= offset;
    }
    if (!(outside >> 63) && !(any & odd))
        return left;
    uint64_t lanes = 0;
    for (; left; left &= left - 1)
        lanes |=
            holds(region, addresses->of[__builtin_ctzll(left)], transfer->bytes) ? left & -left : 0;
    return lanes;
}

static bool is_in_space(PtxSpace wanted, PtxSpace found) {
    return wanted == PTX_GENERIC || wanted == found ||
           (wanted == PTX_PARAMETER && (found == PTX_CONSTANT || found == PTX_LOCAL));
}

static bool refuse_stray(const Transfer *transfer, const char *verb, uint64_t address,
                         uint64_t lanes) {
    const PtxIssue *issue = &transfer->issue;
    const int thread = issue->warp->first_thread + __builtin_ctzll(lanes);
    if (transfer->region.space == PTX_LOCAL)
        return simt_fault(issue->simt, issue->warp, lanes,
                          "thread %d %s outside its own local arrays; check the index", thread,
                          verb);
    return simt_fault(issue->simt, issue->warp, lanes,
                      "thread %d %s %s, which is in no array; check the index, and that `args` "
                      "gives the pointer a buffer",
                      thread, verb,
                      address >> (PTX_NEAR_SHIFT - 1)
                          ? text_word("the address 0x%" PRIx64, address).text
                          : "through a null pointer");
}

/* The first of `lanes` has an address that is not good. */
static bool refuse(const Transfer *transfer, const PtxLanes *addresses, uint64_t lanes) {
    const PtxIssue *issue = &transfer->issue;
    const PtxRegion region = transfer->region;
    const char *verb = issue->operation->opcode == PTX_LD ? "reads" : "writes";
    const uint64_t address = addresses->of[__builtin_ctzll(lanes)], others = lanes & (lanes - 1);
    const int thread = issue->warp->first_thread + __builtin_ctzll(lanes);
    if (region.array == SIMT_NONE)
        return refuse_stray(transfer, verb, address, lanes);
    const SimtArray *array = &issue->simt->program->arrays[region.array];
    const int64_t offset = (int64_t)(address - region.base), size = item_bytes(array->type);
    if (offset % transfer->bytes && address - region.base < region.bytes)
        return simt_fault(issue->simt, issue->warp, lanes,
                          "thread %d %s %d bytes at byte %" PRId64
                          " of %s, which is not a multiple of %d; align the pointer",
                          thread, verb, transfer->bytes, offset, array->name.text, transfer->bytes);
    const int64_t index =
        offset < 0 ? (offset - size + 1) / size : max_i64(offset / size, array->count);
    return simt_fault(issue->simt, issue->warp, lanes,
                      "thread %d %s %s[%" PRId64 "], and the array runs from 0 to %d%s%s%s; %s, or "
                      "keep the thread out with an `if`",
                      thread, verb, array->name.text, index, array->count - 1, others ? " (" : "",
                      others ? simt_name_threads(issue->warp, others).text : "",
                      others ? " went outside it too)" : "",
                      index < 0 ? "correct the index" : "make it longer");
}

/* In units of `bytes`, for the piece that is `skipped` bytes into what each lane asks for. */
static SimtReach reach_of(const Transfer *transfer, int bytes, int skipped,
                          uint32_t indices[PTX_LANES]) {
    const int shift = __builtin_ctz((unsigned)bytes);
    for (int lane = 0; lane < PTX_LANES; lane++)
        indices[lane] = (transfer->offsets[lane] + (uint32_t)skipped) >> shift;
    SimtReach place = {transfer->region.array,
                       bytes,
                       indices,
                       transfer->issue.mask,
                       .writes = transfer->issue.operation->opcode != PTX_LD,
                       .is_later_part = skipped > 0};
    simt_reach_survey(&place);
    return place;
}

/* The threads' local memories are interleaved, a word at a time. */
static void count_local(const Transfer *transfer) {
    for (int skipped = 0; skipped < transfer->bytes; skipped += SIMT_WORD_BYTES) {
        uint32_t indices[PTX_LANES];
        SimtReach place = reach_of(transfer, SIMT_WORD_BYTES, skipped, indices);
        for (uint32_t lane = 0; lane < PTX_LANES; lane++)
            indices[lane] = indices[lane] * PTX_LANES + lane;
        simt_reach_survey(&place);
        simt_note_access(transfer->issue.simt, transfer->issue.warp, &place);
    }
}

/* Atomics, and what is volatile in global memory, are how threads are meant to share a word. */
static void look_for_races(const Transfer *transfer, const SimtReach *whole) {
    const PtxIssue *issue = &transfer->issue;
    const SimtArray *array = &issue->simt->program->arrays[transfer->region.array];
    const PtxOpcode opcode = issue->operation->opcode;
    const bool is_meant =
        opcode == PTX_ATOM || (!array->shared && (issue->operation->flags & PTX_VOLATILE ||
                                                  issue->simt->program->ptx->fences));
    const bool sets = issue->operation->join == PTX_JOIN_EXCH;
    bool raced = false;
    for (int skipped = 0; array->written && skipped < transfer->bytes; skipped += array->grain) {
        uint32_t indices[PTX_LANES];
        const SimtReach place = array->grain == whole->bytes
                                    ? *whole
                                    : reach_of(transfer, array->grain, skipped, indices);
        if (array->shared && !skipped && opcode == PTX_ATOM && !sets)
            simt_races_check_set(issue->simt, issue->warp, &place);
        if (array->shared && sets)
            simt_races_note_set(issue->simt, issue->warp, &place);
        if (!is_meant)
            raced = simt_races_note(issue->simt, issue->warp, &place, raced);
    }
}

/* Single words of an array are moved for all the lanes at once. */
static bool moves_words(const Transfer *transfer) {
    return transfer->region.array != SIMT_NONE && transfer->bytes == SIMT_WORD_BYTES &&
           transfer->parts == 1;
}

static void load(const Transfer *transfer, const SimtReach *place) {
    const PtxIssue *issue = &transfer->issue;
    PtxLanes values;
    if (moves_words(transfer)) {
        uint32_t words[PTX_LANES] = {0};
        simt_gather(issue->simt, issue->warp->block_home, place, words);
        for (int lane = 0; lane < PTX_LANES; lane++)
            values.of[lane] = words[lane];
        ptx_write(issue, issue->operation->results, &values);
        return;
    }
    values = (PtxLanes){{0}};
    for (int part = 0; part < transfer->parts; part++) {
        for (uint64_t left = issue->mask; left; left &= left - 1) {
            const int lane = __builtin_ctzll(left);
            values.of[lane] =
                read_bytes(issue, transfer->region.array, lane,
                           transfer->offsets[lane] + (size_t)(part * transfer->part_bytes),
                           transfer->part_bytes);
        }
        ptx_write(issue, &issue->operation->results[part], &values);
    }
}

static void tell_of_elements(const Transfer *transfer, int lane) {
    const Simt *simt = transfer->issue.simt;
    if (transfer->region.array == SIMT_NONE || !event_wanted(simt->sink, SIMT_EVENT_WRITE))
        return;
    const uint32_t size = (uint32_t)item_bytes(simt->program->arrays[transfer->region.array].type);
    const uint32_t offset = transfer->offsets[lane];
    for (uint32_t index = offset / size; index * size < offset + (uint32_t)transfer->bytes; index++)
        simt_tell_of_element(simt, transfer->issue.warp, lane, transfer->region.array, index);
}

static void store(const Transfer *transfer, const SimtReach *place) {
    const PtxIssue *issue = &transfer->issue;
    PtxLanes values[PTX_MOST_PARTS];
    for (int part = 0; part < transfer->parts; part++)
        ptx_read(issue->simt, issue->warp, &issue->operation->sources[part], &values[part]);
    if (moves_words(transfer) && !event_wanted(issue->simt->sink, SIMT_EVENT_WRITE)) {
        uint32_t words[PTX_LANES];
        for (int lane = 0; lane < PTX_LANES; lane++)
            words[lane] = (uint32_t)values->of[lane];
        simt_scatter(issue->simt, issue->warp->block_home, place, words);
        return;
    }
    for (uint64_t left = issue->mask; left; left &= left - 1) {
        const int lane = __builtin_ctzll(left);
        for (int part = 0; part < transfer->parts; part++)
            write_bytes(issue, transfer->region.array, lane,
                        transfer->offsets[lane] + (size_t)(part * transfer->part_bytes),
                        transfer->part_bytes, values[part].of[lane]);
        tell_of_elements(transfer, lane);
    }
}

/* The lanes take turns, the lowest first. */
static void update(const Transfer *transfer) {
    const PtxIssue *issue = &transfer->issue;
    const PtxOperation *operation = issue->operation;
    PtxLanes old = {{0}}, given, replacement;
    ptx_read(issue->simt, issue->warp, &operation->sources[0], &given);
    ptx_read(issue->simt, issue->warp, &operation->sources[1], &replacement);
    for (uint64_t left = issue->mask; left; left &= left - 1) {
        const int lane = __builtin_ctzll(left), array = transfer->region.array;
        old.of[lane] =
            ptx_extend(read_bytes(issue, array, lane, transfer->offsets[lane], transfer->bytes),
                       operation->type);
        write_bytes(issue, array, lane, transfer->offsets[lane], transfer->bytes,
                    ptx_join(operation, old.of[lane], given.of[lane], replacement.of[lane]));
        tell_of_elements(transfer, lane);
    }
    ptx_write(issue, operation->results, &old);
}

static void serve(const Transfer *transfer) {
    const PtxOperation *operation = transfer->issue.operation;
    uint32_t indices[PTX_LANES];
    const SimtReach place = reach_of(transfer, transfer->bytes, 0, indices);
    if (transfer->region.space == PTX_LOCAL && operation->space != PTX_PARAMETER)
        count_local(transfer);
    if (transfer->region.space == PTX_GLOBAL || transfer->region.space == PTX_SHARED) {
        if (transfer->issue.simt->prefetches)
            simt_expect_elements(transfer->issue.simt, transfer->issue.warp, &place);
        simt_note_access(transfer->issue.simt, transfer->issue.warp, &place);
        look_for_races(transfer, &place);
    }
    if (operation->opcode == PTX_ATOM)
        update(transfer);
    else if (operation->opcode == PTX_LD)
        load(transfer, &place);
    else
        store(transfer, &place);
}

static bool check_space(const Transfer *transfer, uint64_t lanes) {
    static const char *const names[] = {"", "global", "shared", "constant", "local", "parameter"};
    const PtxIssue *issue = &transfer->issue;
    const PtxSpace wanted = issue->operation->space, found = transfer->region.space;
    const int thread = issue->warp->first_thread + __builtin_ctzll(lanes);
    if (!is_in_space(wanted, found))
        return simt_fault(
            issue->simt, issue->warp, lanes,
            "thread %d uses an address in %s memory as one in %s memory; check the index", thread,
            names[found], names[wanted]);
    return found != PTX_CONSTANT || issue->operation->opcode == PTX_LD ||
           simt_fault(issue->simt, issue->warp, lanes,
                      "thread %d writes to constant memory; make the variable `__device__`",
                      thread);
}

WIDEST_VECTORS bool ptx_memory_execute(const PtxIssue *issue) {
    const PtxOperation *operation = issue->operation;
    PtxLanes addresses;
    Transfer transfer;
    transfer.issue = *issue;
    transfer.parts = operation->parts;
    transfer.part_bytes = operation->type.bits / 8;
    transfer.bytes = transfer.parts * transfer.part_bytes;
    read_addresses(issue->simt, issue->warp, operation, &addresses);
    for (uint64_t left = issue->mask; left; left &= ~transfer.issue.mask) {
        transfer.region = ptx_region_of(issue->simt->program, addresses.of[__builtin_ctzll(left)],
                                        issue->warp->path.calls);
        transfer.issue.mask = take_lanes(&transfer, &addresses, left);
        if (!(transfer.issue.mask & left & -left))
            return refuse(&transfer, &addresses, left & ~transfer.issue.mask);
        if (!check_space(&transfer, left))
            return false;
        serve(&transfer);
    }
    return true;
}
