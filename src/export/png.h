/* A canvas as a PNG. */
#ifndef SYSTOLE_EXPORT_PNG_H
#define SYSTOLE_EXPORT_PNG_H

#include "canvas/canvas.h"
#include "paint/grid.h"

/* A failure to write is left in the stream, for whoever closes it to report. */
bool export_png(const Canvas *canvas, const Appearance *appearance, FILE *out, Error *error);

#endif
