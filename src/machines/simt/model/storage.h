/* The bulk data: variables, arrays, and a record of each warp's latest issues.
 *
 * An array's words are kept as their difference from its first values, by exclusive or. So data
 * that is never written takes no pages, and a new machine copies nothing. */
#ifndef SYSTOLE_MACHINES_SIMT_MODEL_STORAGE_H
#define SYSTOLE_MACHINES_SIMT_MODEL_STORAGE_H

#include "machines/simt/model/reach.h"
#include "machines/simt/model/state.h"

enum {
    SIMT_STAMP_WORDS = 4, /* for each grain of an array that is written; see races.h */
    SIMT_MOST_PRINTED = 1 << 20,
    SIMT_RECORD_WORDS = 128,
    SIMT_ENTRY_WORDS = 4,
    SIMT_REMEMBERED = SIMT_RECORD_WORDS / SIMT_ENTRY_WORDS - 1,
};

typedef struct {
    int64_t cycle;
    int pc;
    uint64_t mask;
} SimtEntry;

typedef struct {
    int64_t issues, lanes; /* in all its life */
    int count;
    SimtEntry entries[SIMT_REMEMBERED]; /* the latest, with the oldest first */
} SimtRecord;

SimtLayout simt_layout(const SimtDesign *design);
/* For a block that is being admitted. */
void simt_clear_block(Simt *simt, const SimtWarp *first, int warps);
int64_t simt_admission(const Simt *simt, int block); /* 0 until it has been admitted */

/* A plane is one word of each lane. A variable of 64 bits has two, in which its lanes lie whole. */
static inline size_t simt_plane_at(const Simt *simt, int home, size_t word) {
    const SimtLayout *layout = &simt->layout;
    return layout->variables + (size_t)home * layout->home_step + word / 2 * layout->pair_step +
           word % 2 * (size_t)layout->stride;
}

Value simt_variable_value(const Simt *simt, int home, int variable, int lane);
void simt_set_variable(Simt *simt, int home, int variable, int lane, uint64_t bits);

static inline size_t simt_grains(const SimtArray *array) {
    return simt_array_words(array) * SIMT_WORD_BYTES / (size_t)array->grain;
}

static inline size_t simt_array_at(const Simt *simt, int array, int block_home) {
    return simt->layout.arrays[array] + (simt->program->arrays[array].shared
                                             ? (size_t)block_home * simt->layout.shared_words
                                             : 0);
}

uint64_t simt_element(const Simt *simt, int array, int block_home, uint32_t index);
Value simt_element_value(const Simt *simt, int array, int block_home, uint32_t index);
/* `bytes` of them, at an offset that is a multiple of that. */
uint64_t simt_read_bytes(const Simt *simt, int array, int block_home, size_t offset, int bytes);
void simt_write_bytes(Simt *simt, int array, int block_home, size_t offset, int bytes,
                      uint64_t bits);
/* These are for whole words, whose indices have been checked. */
void simt_gather(const Simt *simt, int block_home, const SimtReach *place, uint32_t *values);
void simt_scatter(Simt *simt, int block_home, const SimtReach *place, const uint32_t *values);

/* On a large chip a record has left the cache since its last use. This starts to bring it back. */
void simt_expect_record(const Simt *simt, const SimtWarp *warp);
/* Likewise for the variables of its next instruction. */
void simt_expect_variables(const Simt *simt, const SimtWarp *warp, SimtList list);
/* And for the first and last elements of an access, so that they come with its stamps. */
void simt_expect_elements(const Simt *simt, const SimtWarp *warp, const SimtReach *place);
/* Unless it `enters` a line, it takes the place of an entry for the same lanes. */
void simt_record_issue(Simt *simt, const SimtWarp *warp, bool enters);
SimtRecord simt_record(const Simt *simt, int home);

#endif
