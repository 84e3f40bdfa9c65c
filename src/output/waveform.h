/* A machine's registers over a whole run, as a value change dump for GTKWave. */
#ifndef SYSTOLE_OUTPUT_WAVEFORM_H
#define SYSTOLE_OUTPUT_WAVEFORM_H

#include "scene/kind.h"
#include "sim/timeline.h"

enum { WAVEFORM_REAL = 0 }; /* in the place of a width */

/* Steps the timeline from cycle 0 to its end, or until the stream fails. It calls `written` after
 * each cycle. */
void waveform_write(Timeline *timeline, const MachineOps *ops, FILE *out,
                    void (*written)(void *context, int64_t cycle), void *context);

/* For MachineKind.write_signals, which gives the same signals in the same order every time. A value
 * of VALUE_NONE is high impedance. */
void waveform_put(Waveform *waveform, const char *name, int width, Value value);
void waveform_enter(const Waveform *waveform, const char *name, int index); /* a scope */
void waveform_leave(const Waveform *waveform);

#endif
