/* A machine's traced events as CSV. */
#ifndef SYSTOLE_EXPORT_TRACE_H
#define SYSTOLE_EXPORT_TRACE_H

#include "machine/machine.h"

/* Writes the header, and returns a sink that writes the rows. */
EventSink trace_begin_csv(const Machine *machine, FILE *out);

#endif
