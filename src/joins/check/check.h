/* Comparing a Verilog simulation's dump with the array's model.
 *
 *     find the clock ─► find where the run begins ─► match registers ─► compare ─► diagnose
 *      find_clock.c         find_start.c               match.c       compare.c  diagnose.c
 *
 * Each stage streams the dump from its beginning, and keeps only a bounded stretch of it.
 */
#ifndef SYSTOLE_JOINS_CHECK_CHECK_H
#define SYSTOLE_JOINS_CHECK_CHECK_H

#include "joins/check/binding.h"
#include "machines/dump/verdict/diagnose.h"
#include "sim/timeline.h"

/* One PE in one cycle, in the model and in the dump. */
typedef struct {
    int64_t found[REG_COUNT]; /* as binding_number gives them */
    uint32_t expected[REG_COUNT];
    int k, n; /* of the element of B in a useful multiply */
    uint8_t layer;
    uint8_t present, known, wrong; /* a bit for each register; only a useful one can be wrong */
    bool useful;
    bool fresh; /* its sum starts from zero */
} Observation;

/* The cycles round the first difference, or failing one, the last cycles. */
typedef struct {
    Observation *ring;
    int64_t capacity, first, end; /* in cycles */
} Recording;

typedef struct {
    int64_t cycle;
    int row, col;
    Register reg;
    uint64_t time; /* in the dump */
    Observation seen;
} Difference;

/* Values with fewer bits than this between them may agree by chance. */
enum { CHECK_ENOUGH_BITS = 12 };

typedef struct Check {
    const ArrayDesign *design;
    VcdReader *reader;
    DumpBinding binding;
    bool mapped;

    int64_t compared, multiplies; /* the useful multiplies checked, and all of them */
    int64_t wrong;
    int64_t with_zeros;  /* of those checked, the ones with an operand of zero */
    int64_t first_cycle; /* with a multiply that was checked */
    uint64_t first_time;
    int64_t last_cycle;
    int64_t wrong_in[REG_COUNT];
    unsigned agreeing; /* a bit for each register that ever agreed on a value other than 0 */
    int agreed_bits;   /* of the different values that agreed, counted until they are enough */
    bool late;         /* the dump begins after the model's first multiply */
    bool off;          /* it is a $dumpoff that truncates it */
    bool truncated;    /* the dump ends before the model's last multiply */
    Difference first;  /* if any are wrong */
    Diagnosis diagnosis;
    Recording recording;
} Check;

typedef struct {
    const char *dump;
    const char *map, *clock; /* NULL to find them */
    bool strict;             /* only the model's timing will do */
} CheckRequest;

/* Moves the timeline, whose system must have an array. NULL if the dump gives no verdict. */
Check *check_run(const CheckRequest *request, Timeline *timeline, Error *error);
void check_free(Check *check);

/* Whether the design must have the model's timing: most values agree, and it never stands still. */
bool check_keeps_time(const Check *check);

/* NULL outside the recording or the grid. */
const Observation *check_observation(const Check *check, int64_t cycle, int row, int col);
Value check_expected(const Check *check, const Observation *seen, Register reg);
/* The word "x" if any bit is x or z; VALUE_NONE if the dump does not have it. */
Value check_found(const Check *check, const Observation *seen, Register reg);
/* NULL if the register was not matched. */
const VcdVariable *check_variable(const Check *check, int row, int col, Register reg);

/* The bytes at the start of `name`, one of its registers, that are a PE's own scope; 0 if it has
 * none. */
size_t check_instance_length(const Check *check, int row, int col, const char *name);

/* The last two stages. */
bool check_compare(Check *check, Timeline *timeline, Error *error);
Diagnosis check_diagnose(const Check *check);

#endif
