/* How far the array's result is from the same product in double precision, unrounded. */
#ifndef SYSTOLE_STUDY_ACCURACY_H
#define SYSTOLE_STUDY_ACCURACY_H

#include "array/array.h"

typedef struct {
    double max;      /* the largest difference */
    double rms;      /* the root of the mean squared difference */
    double relative; /* `rms` as a share of the reference's own */
} Accuracy;

/* The array must have finished, and its operands must have kept their exact values. */
Accuracy accuracy_measure(const Array *array);

#endif
