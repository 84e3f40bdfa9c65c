/* Instructions as the decoder leaves them for the listing and the executor, one for each line. */
#ifndef SYSTOLE_R600_ISA_DECODED_H
#define SYSTOLE_R600_ISA_DECODED_H

#include "machines/r600/isa/operation.h"

enum { MOST_REGISTERS = 128, SLOT_T = 4, NO_ROW = -1 };
/* A selector is a channel, or one of these. */
enum { SELECT_ZERO = 4, SELECT_ONE = 5, SELECT_NONE = 7 };

typedef enum {
    SOURCE_REGISTER, /* `value` is 4 × number + channel */
    SOURCE_INDEXED,  /* the same, with AR added to the number */
    SOURCE_CONSTANT, /* a word of the launch's constants */
    SOURCE_NUMBER,   /* the bits themselves */
    SOURCE_PREVIOUS, /* a slot of the bundle before: PV or PS */
    SOURCE_QUEUE,    /* what local memory last returned */
} SourceKind;

typedef struct {
    SourceKind kind;
    uint32_t value;
    int row; /* of the wave's storage, if the operand lies there just as it is; else NO_ROW */
    bool negate, absolute;
    uint8_t window, place; /* of a constant: KC0 or KC1, and where in it */
} Source;

typedef enum { WHEN_ALWAYS, WHEN_CLEAR = 2, WHEN_SET } Predication;

typedef struct {
    const Operation *operation;
    Source sources[3];
    int unit;   /* x, y, z, w or t */
    int target; /* 4 × number + channel */
    Predication when;
    /* Where it computes, if not every lane is on and if every lane is: a row of results, to be read
     * as PV or PS; its own register; or NO_ROW, for anywhere that lasts until the bundle ends. */
    int rows[2];
    bool plain;                 /* it only computes, from operands that all have a row */
    bool plain_but_for_scalars; /* the same, but that some operands are numbers or constants */
    uint8_t scale;              /* of the result: none, × 2, × 4 or ÷ 2 */
    bool writes, indexed, clamp, sets_mask, sets_predicate;
} Slot;

typedef struct {
    int count;
    int bank;               /* bundles keep their results in two banks by turns */
    OperationEffect across; /* what the vector slots do together, or EFFECT_VALUE */
    bool needs_no_masks;    /* where every lane is on */
    unsigned copied;        /* a bit for each slot whose result is then copied to its register */
    Slot slots[CODE_SLOTS];
} Bundle;

typedef enum {
    FETCH_MEMORY,
    FETCH_ARGUMENT,
    FETCH_CONSTANT, /* addressed in 16-byte constants */
    FETCH_SAMPLE,
    FETCH_SHADOW,
    FETCH_TEXEL,
    FETCH_SIZE,
    FETCH_SLOPE_X,
    FETCH_SLOPE_Y,
} FetchKind;

typedef struct {
    FetchKind kind;
    const char *name;
    int source, target; /* registers */
    uint8_t from[CODE_CHANNELS], to[CODE_CHANNELS];
    int bytes;
    uint32_t offset;
    int half_texels[2];
    bool normalised[2];
    bool source_is_fetched; /* by an earlier read of its clause */
} Fetch;

typedef enum {
    CONTROL_NOTHING,
    CONTROL_END,
    CONTROL_ALU,
    CONTROL_FETCH,
    CONTROL_LOOP,
    CONTROL_END_LOOP,
    CONTROL_BREAK,
    CONTROL_CONTINUE,
    CONTROL_JUMP,
    CONTROL_PUSH,
    CONTROL_ELSE,
    CONTROL_POP,
    CONTROL_EXPORT,
    CONTROL_STREAM,
    CONTROL_STORE,
} ControlKind;

typedef enum { EXPORT_PIXEL, EXPORT_POSITION, EXPORT_PARAMETER, EXPORT_STREAM } ExportKind;

typedef struct {
    ControlKind kind;
    const char *name;
    bool pushes;         /* before an ALU clause */
    int pops;            /* after it, or on a jump */
    int address, target; /* where a jump goes, and that as a line */

    int source, burst; /* the registers that are exported or stored */
    uint8_t from[CODE_CHANNELS];
    ExportKind export;
    int stream, base;
    bool kept; /* it is the export that goes to the launch's output */

    Update update;
    int index;       /* the register that has a store's address, */
    int index_shift; /* and what makes bytes of that */
} Control;

typedef union {
    Control control;
    Bundle bundle;
    Fetch fetch;
} Instruction;

typedef struct Decoded {
    Instruction *instructions;
    uint32_t *text;
    size_t tables, text_bytes;
    int spare_registers; /* channel x of those above `registers`, which only an index can reach */
} Decoded;

static inline const Instruction *decoded_at(const Code *code, int line) {
    return &code->decoded->instructions[line];
}

/* A masked store or a comparison has its second operand in w, and changes only one word. */
static inline int decoded_stored_words(const Control *control) {
    int words = control->update == UPDATE_WRITE ? CODE_CHANNELS : 1;
    while (words > 1 && control->from[words - 1] == SELECT_NONE)
        words--;
    return words;
}

#endif
