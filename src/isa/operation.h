/* The ALU's operations: one table of their names, their opcodes in each family, and what they do.
 */
#ifndef SYSTOLE_ISA_OPERATION_H
#define SYSTOLE_ISA_OPERATION_H

#include "isa/code.h"

/* Computes all the lanes. */
typedef void LaneFunction(uint32_t *restrict out, const uint32_t *restrict first,
                          const uint32_t *restrict second, const uint32_t *restrict third);

/* Each form numbers its opcodes afresh. */
typedef enum { FORM_TWO, FORM_THREE, FORM_LOCAL } OperationForm;

/* How a listing shows a literal operand. */
typedef enum { SHOW_REAL, SHOW_INTEGER, SHOW_BITS, SHOW_EITHER } OperandStyle;

typedef enum {
    EFFECT_VALUE,
    EFFECT_DOT,  /* the four vector slots' values are summed */
    EFFECT_CUBE, /* they hold a direction, which becomes a place on a cube's face */
    EFFECT_PREDICATE,
    EFFECT_KILL,
    EFFECT_INDEX,
    EFFECT_BARRIER,
    EFFECT_NONE,
    EFFECT_LOCAL,
} OperationEffect;

/* What an access to memory does to it. */
typedef enum {
    UPDATE_READ,
    UPDATE_READ_SIGNED,
    UPDATE_WRITE,
    UPDATE_MASKED,
    UPDATE_COMPARE,
    UPDATE_ADD,
    UPDATE_SUBTRACT,
    UPDATE_MIN,
    UPDATE_MAX,
    UPDATE_MIN_UNSIGNED,
    UPDATE_MAX_UNSIGNED,
    UPDATE_AND,
    UPDATE_OR,
    UPDATE_XOR,
    UPDATE_INCREMENT,
    UPDATE_DECREMENT,
} Update;

typedef struct {
    const char *name;
    OperationForm form;
    int opcodes[3];      /* by family; −1 where there is none */
    bool transcendental; /* only slot t can do it */
    int sources;
    OperandStyle style;
    LaneFunction *compute;
    OperationEffect effect;
    Update update; /* of local memory, */
    int bytes;     /* and how much of it */
    bool returns;  /* the old value goes to the queue */
} Operation;

/* NULL if there is none. */
const Operation *operation_find(CodeFamily family, OperationForm form, int opcode);

/* The new value of a word. `other` is the mask, or the value to compare with. */
uint32_t operation_update(Update update, uint32_t old, uint32_t value, uint32_t other);

#endif
