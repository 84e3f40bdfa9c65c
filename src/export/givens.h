/* What a worksheet states before it asks anything: the settings, programs and small matrices. */
#ifndef SYSTOLE_EXPORT_GIVENS_H
#define SYSTOLE_EXPORT_GIVENS_H

#include "scene/scene.h"

/* In Markdown. */
void givens_write(const Scene *scene, FILE *out);

/* Whether A and B are small enough to be printed. */
bool givens_include_matrices(const Scene *scene);

#endif
