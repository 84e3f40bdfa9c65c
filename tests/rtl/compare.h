/* Compares a Verilog simulation with systole's run of the same problem, through systole's command
 * line alone. */
#ifndef TESTS_RTL_COMPARE_H
#define TESTS_RTL_COMPARE_H

#include "rtl/icarus.h"

typedef struct {
    Sample verilog;
    long systole;
} Difference;

/* Steps the debugger and reads every register. Returns the first that differs, or NULL. */
const Difference *compare_registers(const Simulation *simulation);

/* Fails the test unless every register, the trace, the product and the cycle count agree. */
void compare_everything(const Design *design, Shape shape);

#endif
