/* The timing rules of a user's array, followed slowly: each value is worked out when it is asked
 * for, from those that it depends on, and then remembered. */
#ifndef TESTS_CELLS_REFERENCE_H
#define TESTS_CELLS_REFERENCE_H

#include "cells/sketch.h"

typedef struct {
    bool full;
    double number;
} Held;

typedef struct {
    int cycle, cell, reg; /* a cycle of 0 and a cell of −1 for none */
    double number;
} Poke;

typedef struct {
    const Sketch *sketch;
    Poke poke;
    struct Memo *memos;
    int *entrances; /* of each cell's registers, counted from 1; 0 until it is asked for */
    int cycles;     /* that the run takes */
    bool circle;    /* of wires, so there is no run */
    bool endless;   /* it had not drained in `cycles` */
    bool divides;   /* by zero, in its last cycle */
} Reference;

#define NO_POKE ((Poke){.cell = -1})

Reference reference_run(const Sketch *sketch, Poke poke);
void reference_free(Reference *reference);

/* A cell is row × cols + col. Cycle 0 has what the registers begin with. */
Held reference_latched(Reference *reference, int cycle, int cell, int reg);
Held reference_arrived(Reference *reference, int cycle, int cell, int reg);
bool reference_is_busy(Reference *reference, int cycle, int cell);

/* The next design from `*seed` on that runs to its end, given `cycles` if it would never drain. */
Sketch reference_next_sound(int *seed, SketchWish wish);

#endif
