/* Compares a program on the GPU with its twin, the same source built for the host. The programs
 * are written against programs/twin.h. */
#ifndef TESTS_ISA_TWIN_H
#define TESTS_ISA_TWIN_H

#include "isa/runner.h"

enum { TWIN_ITEMS = 192, TWIN_GROUP = 96, TWIN_ROWS = 128, TWIN_WORDS = TWIN_ITEMS * TWIN_ROWS };

typedef struct {
    const char *source;
    float tolerance; /* of floats, times the larger of 1 and the value; 0 for the same bits */
    uint32_t *inputs;
    const uint32_t *wanted;
    int rows; /* up to the last that the host wrote */
} Twin;

/* Builds the source for the host, and runs it. */
Twin twin_create(const char *source);

/* The launch of a kernel. Its first argument is the results. */
Trial twin_kernel_trial(const Twin *twin);

void twin_check_kernel(const Twin *twin, const char *chip, const char *level);
void twin_check_shader(const Twin *twin, const char *chip, const char *level);

#endif
