/* The value of an item of a buffer. */
#ifndef SYSTOLE_ISA_ITEM_H
#define SYSTOLE_ISA_ITEM_H

#include "base/value.h"
#include "isa/launch.h"

extern const char *const item_type_names[]; /* ends with NULL */

Value item_value(ItemType type, uint32_t bits);

#endif
