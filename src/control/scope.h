/* Expressions as commands see them: a rig's names, the same after `rival.`, the scene's settings
 * after `scene.`, and variables. And text with `{=EXPR}` in it. */
#ifndef SYSTOLE_CONTROL_SCOPE_H
#define SYSTOLE_CONTROL_SCOPE_H

#include "scene/facts.h"

typedef struct Viewer Viewer;

enum { MOST_VARIABLES = 64 };

typedef struct {
    Fact items[MOST_VARIABLES];
    int count;
} Variables;

/* `word` may be NULL; see expr_calculate. */
bool scope_evaluate(const Viewer *viewer, const char *expression, Value *value, Word *word,
                    Error *error);
bool scope_assign(Viewer *viewer, const char *name, Value value, Error *error);

/* Cuts " as FORMAT" off the end of `text` and returns the format, or "". */
const char *scope_take_format(char *text);
/* For a reader: "%", ".2", or a unit that takes an SI prefix. Without one, three figures. */
Word scope_format(Value value, const char *format);

/* The caller frees the result; NULL on an error. Figures are rounded if they are `for_reading`. */
char *scope_expand(const Viewer *viewer, const char *text, bool for_reading, Error *error);

#endif
