/* Runs a problem on the Verilog in this folder, under Icarus. The Verilog shares nothing with the
 * C model but the specification, which is what makes their agreement worth testing. */
#ifndef TESTS_RTL_ICARUS_H
#define TESTS_RTL_ICARUS_H

#include <stddef.h>

#include "rtl/problem.h"

enum { REGISTER_A, REGISTER_B, REGISTER_PSUM, REGISTER_SHADOW, REGISTER_COUNT };

/* The Verilog and systole's debugger call the registers by the same names. */
extern const char *const icarus_register_names[REGISTER_COUNT];

/* One register of one PE at one cycle. */
typedef struct {
    int cycle, row, col, which;
} Site;

typedef struct {
    Site site;
    long value;
} Sample;

typedef struct {
    const Sample *samples; /* every register at every cycle, in order of time */
    size_t sample_count;
    int cycles;
    const char *trace, *product; /* CSV, as systole writes them */
} Simulation;

/* Unless `fault` is NULL, the lowest bit there is flipped. */
Simulation icarus_simulate(const Problem *problem, const Site *fault);

#endif
