/* The names that expressions may use on a rig: `cycle`, every counter and every probe. */
#ifndef SYSTOLE_MACHINE_NAMES_H
#define SYSTOLE_MACHINE_NAMES_H

#include "machine/rig.h"

/* Name number `index` as a pattern ("array.macs", "pe[][].a"). False past the last. */
bool names_at(const Rig *rig, int index, Word *pattern);

bool names_evaluate(const Rig *rig, const char *expression, Value *value, Error *error);

#endif
