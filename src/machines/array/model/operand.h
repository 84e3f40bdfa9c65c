/* A matrix in one of the array's number formats, stored at the format's own width. */
#ifndef SYSTOLE_ARRAY_MODEL_OPERAND_H
#define SYSTOLE_ARRAY_MODEL_OPERAND_H

#include "base/shared.h"
#include "machines/array/model/number.h"

typedef struct {
    int rows, cols;
    NumberType type;
    void *data; /* by rows; NULL if each element is made from the next two when it is read */
    uint64_t seed;
    double range[2];
    double *exact;  /* the values before rounding; kept only to measure the error */
    double scale;   /* the real value of one integer step: 1 unless quantised */
    double largest; /* no element is larger in magnitude */
    bool made_up;   /* only its size was given */
    Shared *owner;  /* the Operand that `data` and `exact` belong to; NULL if that is this one */
} Operand;

/* A straight run of elements: the first, and the step from each to the next. */
typedef struct {
    int row, col;
    int row_step, col_step;
    int count;
} Run2D;

/* All zeros. False when there is not the memory. */
bool operand_create(Operand *operand, int rows, int cols, NumberType type, bool keep_exact);
void operand_free(Operand *operand);
/* Hands its elements, which may no longer change, to an `owner`. */
void operand_share(Operand *operand, uint64_t key);
/* One more user of such elements. It takes over the caller's hold on `owner`. */
Operand operand_owned_by(Shared *owner);

void operand_store(Operand *operand, size_t index, uint32_t word);
uint32_t operand_word(const Operand *operand, int row, int col);
/* Copies a run into registers that lie `step` words apart. */
void operand_gather(const Operand *operand, Run2D run, uint32_t *registers, ptrdiff_t step);

#endif
