#include "machines/dump/follow/result_copies.h"

#include "base/maths.h"
#include "base/memory.h"
#include "machines/dump/follow/near_misses.h"

#include <string.h>

enum { SEEN_OWN = 1, SEEN_SPOILT = 2, SEEN_FOREIGN = 4, PITCH = COPIES_RECENT + 1 };

/* Anything narrower agrees with a sum's low bits too often by chance. */
enum { LEAST_COPY_BITS = 6 };

static bool may_be_a_copy(const Circuit *circuit, int role) {
    const int *roles = circuit->guess.roles;
    const Slice slice = circuit_role(circuit, circuit->count - 1, role);
    for (int port = 0; port < PORTS; port++)
        if (roles[port] == role)
            return false;
    return slice.width >= LEAST_COPY_BITS && role < circuit->table->upright_roles &&
           guess_role_is_whole(circuit->table, role) &&
           (!rule_is_float(&circuit->guess.rule) ||
            slice.width == circuit_slice(circuit, circuit->count - 1, PORT_SUM).width);
}

ResultCopies result_copies_begin(const Circuit *circuit) {
    const size_t count = (size_t)circuit->count;
    ResultCopies copies = {
        circuit,
        .by_signal = memory_zeroed((size_t)circuit->header->signal_count, sizeof(uint64_t)),
        .recent = memory_zeroed(count * PITCH, sizeof(Reading))};
    for (int role = 0; role < circuit->table->role_count && copies.count < COPIES_MOST_ROLES;
         role++) {
        if (!may_be_a_copy(circuit, role))
            continue;
        const uint64_t bit = (uint64_t)1 << copies.count;
        copies.watched |= bit;
        copies.roles[copies.count++] = (CopyRole){role, memory_zeroed(count, sizeof(Reading)),
                                                  memory_zeroed(count, sizeof(Reading)),
                                                  memory_zeroed(count, 1), .foreign_pes = 0};
        for (int pe = 0; pe < circuit->count; pe++)
            for (int i = 0; i < 2; i++)
                copies.by_signal[circuit_role(circuit, pe, role).signals[i]] |= bit;
    }
    return copies;
}

static void note_sums(ResultCopies *copies, const Intake *intake) {
    for (int pe = 0; pe < copies->circuit->count; pe++) {
        const Matcher *matcher = &intake->matchers[pe];
        Reading *recent = &copies->recent[pe * PITCH];
        if (matcher->now[PORT_SUM] == recent[0])
            continue;
        const SumChange *change = matcher_change(matcher, matcher->changes.end - 1);
        if (recent[0] && (change->kind != CHANGE_MULTIPLY || !change->base))
            recent[COPIES_RECENT] = recent[0];
        memmove(recent + 1, recent, (COPIES_RECENT - 1) * sizeof *recent);
        recent[0] = matcher->now[PORT_SUM];
        copies->sum_changes++;
    }
}

static bool is_recent(const ResultCopies *copies, int pe, Reading value) {
    for (int i = 0; i < PITCH; i++)
        if (copies->recent[pe * PITCH + i] == value)
            return true;
    return false;
}

static bool is_passed_along(const ResultCopies *copies, const CopyRole *role, int pe,
                            Reading value) {
    for (int side = 0; side < CIRCUIT_SIDES; side++) {
        const int other = circuit_neighbour(copies->circuit, pe, side);
        if (other >= 0 && (role->before[other] == value || is_recent(copies, other, value)))
            return true;
    }
    return false;
}

/* The recent sum of which it is a spoilt copy; or 0. */
static Reading original_of(const ResultCopies *copies, int pe, Reading value) {
    for (int i = 0; i < PITCH && !rule_is_float(&copies->circuit->guess.rule); i++) {
        const Reading sum = copies->recent[pe * PITCH + i];
        if (sum && sum != READING_UNKNOWN && llabs(sum) >= 1 << NEAR_LEAST_KEPT &&
            (near_kept_bits(sum, value) || near_flipped_bit(sum, value) >= 0))
            return sum;
    }
    return 0;
}

static bool is_a_limit(Reading value) {
    const uint64_t size = value < 0 ? 0 - (uint64_t)value : (uint64_t)value + 1;
    return size >= 128 && !(size & (size - 1));
}

static bool is_an_operand(const Matcher *matcher, Reading value, int width) {
    for (int64_t i = max_i64(matcher->pairs.first, matcher->pairs.end - COPIES_RECENT);
         i < matcher->pairs.end; i++) {
        const Held *pair = matcher_held(&matcher->pairs, i);
        if (near_is_cut_to(value, pair->a, width) || near_is_cut_to(value, pair->b, width))
            return true;
    }
    return false;
}

static void see_value(ResultCopies *copies, CopyRole *role, const Intake *intake, int pe) {
    const Reading value = role->now[pe];
    role->changes++;
    role->operands += is_an_operand(&intake->matchers[pe], value,
                                    circuit_role(copies->circuit, pe, role->role).width);
    if (is_recent(copies, pe, value)) {
        role->seen[pe] |= SEEN_OWN;
        return;
    }
    if (is_passed_along(copies, role, pe, value) || is_a_limit(value))
        return;
    const Reading original = original_of(copies, pe, value);
    role->foreign_pes += !original && !(role->seen[pe] & SEEN_FOREIGN);
    role->seen[pe] |= original ? SEEN_SPOILT : SEEN_FOREIGN;
    if (original && role->spoilt_count++ < COPIES_KEPT)
        role->spoilt[role->spoilt_count - 1] =
            (Breach){BREACH_RESULT,
                     pe,
                     pe,
                     PORT_SUM,
                     circuit_role(copies->circuit, pe, role->role),
                     intake->now.cycle,
                     intake->now.time,
                     original,
                     value,
                     .late = false};
}

static void see_role(ResultCopies *copies, CopyRole *role, const Intake *intake,
                     const Sampler *sampler) {
    const Circuit *circuit = copies->circuit;
    memcpy(role->before, role->now, (size_t)circuit->count * sizeof(Reading));
    for (int pe = 0; pe < circuit->count; pe++) {
        const Slice slice = circuit_role(circuit, pe, role->role);
        const Reading value = role->now[pe] = rule_read(
            circuit->guess.rule.codings[PORT_SUM], slice_read(slice, sampler->values), slice.width);
        if (value != role->before[pe] && value && value != READING_UNKNOWN &&
            intake->now.cycle > intake->first)
            see_value(copies, role, intake, pe);
    }
}

void result_copies_take(ResultCopies *copies, const Intake *intake, const Sampler *sampler) {
    uint64_t changed = 0;
    if (!copies->watched)
        return;
    if (intake->moved)
        note_sums(copies, intake);
    for (int i = 0; i < sampler->changed.count; i++)
        changed |= copies->by_signal[sampler->changed.signals[i]];
    for (changed &= copies->watched; changed; changed &= changed - 1) {
        const int index = __builtin_ctzll(changed);
        see_role(copies, &copies->roles[index], intake, sampler);
        if (copies->roles[index].foreign_pes > 1)
            copies->watched &= ~((uint64_t)1 << index);
    }
}

static int count_seen(const ResultCopies *copies, const CopyRole *role, unsigned kinds) {
    int count = 0;
    for (int pe = 0; pe < copies->circuit->count; pe++)
        count += (role->seen[pe] & kinds) != 0;
    return count;
}

/* One PE spoils what its peers copy. Or all of them do, in a register that takes only results: one
 * that takes every sum may be a part that something else needs. */
static bool is_faulty(const ResultCopies *copies, const CopyRole *role) {
    const int spoilt = count_seen(copies, role, SEEN_SPOILT), count = copies->circuit->count;
    if (!spoilt || 2 * role->operands > role->changes ||
        count_seen(copies, role, SEEN_SPOILT | SEEN_FOREIGN) > spoilt ||
        2 * count_seen(copies, role, SEEN_OWN | SEEN_SPOILT) <= count)
        return false;
    for (int i = 0; spoilt > 1 && i < min_i64(role->spoilt_count, COPIES_KEPT); i++)
        if (!near_kept_bits(role->spoilt[i].expected, role->spoilt[i].found))
            return false;
    return spoilt == 1 || (2 * role->changes <= copies->sum_changes && !role->foreign_pes);
}

void result_copies_end(ResultCopies *copies, Outcome *outcome) {
    const CopyRole *first = NULL;
    for (int i = 0; i < copies->count && !outcome->breach_count; i++) {
        const CopyRole *role = &copies->roles[i];
        if (copies->watched >> i & 1 && is_faulty(copies, role) &&
            (!first || role->spoilt->cycle < first->spoilt->cycle))
            first = role;
    }
    for (int i = 0; first && i < min_i64(first->spoilt_count, COPIES_KEPT); i++)
        outcome_add_breach(outcome, &first->spoilt[i]);
    for (CopyRole *role = copies->roles; role < copies->roles + copies->count; role++) {
        free(role->now);
        free(role->before);
        free(role->seen);
    }
    free(copies->by_signal);
    free(copies->recent);
}
