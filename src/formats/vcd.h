/* A streaming reader of value change dumps (IEEE 1364). It keeps the declarations and one buffer,
 * so its memory does not grow with the length of the simulation. */
#ifndef SYSTOLE_FORMATS_VCD_H
#define SYSTOLE_FORMATS_VCD_H

#include "base/text.h"

/* What an identifier code stands for. Several variables may share one. */
typedef struct {
    char *code;
    int width;
    bool real;
} VcdSignal;

typedef struct {
    char *name;       /* with its scopes and without its bit range: "tb.dut.pe00.weight" */
    const char *leaf; /* the part of `name` after the scopes */
    int signal;
    bool is_register;
} VcdVariable;

typedef struct {
    const char *path;
    VcdSignal *signals;
    VcdVariable *variables;
    int signal_count, variable_count;
    Word timescale;
} VcdHeader;

typedef struct {
    uint64_t bits; /* the lowest 64; of a real, the bits of the double */
    bool known;    /* none of them is x or z */
} VcdValue;

typedef enum { VCD_CHANGE, VCD_TIME, VCD_END, VCD_FAILED } VcdItemKind;

typedef struct {
    int signal;
    VcdValue value;
    uint64_t time;
} VcdItem;

typedef struct VcdReader VcdReader;

/* Reads the declarations. NULL on an error. `path` must outlive the reader. */
VcdReader *vcd_open(const char *path, Error *error);
void vcd_close(VcdReader *reader);
const VcdHeader *vcd_header(const VcdReader *reader);

/* A last word with no space after it may have been cut short, and is left unread. */
VcdItemKind vcd_next(VcdReader *reader, VcdItem *item, Error *error);
/* Goes back to just after the declarations. */
void vcd_rewind(VcdReader *reader);

#endif
