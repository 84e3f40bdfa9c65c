/* A plot with labelled axes, either of which may be logarithmic. */
#ifndef SYSTOLE_CANVAS_PLOT_H
#define SYSTOLE_CANVAS_PLOT_H

#include "canvas/canvas.h"

typedef struct {
    double low, high;
    double base; /* of a logarithmic axis, which has a tick at each power; 0 for a share, 0 to 1 */
    const char *title;
} PlotAxis;

typedef struct {
    Pane area; /* inside the axes */
    PlotAxis x, y;
} Plot;

Plot plot_begin(Pane pane, PlotAxis x, PlotAxis y);

/* Where a value falls in the area, kept within it. */
int plot_column(const Plot *plot, double x);
int plot_row(const Plot *plot, double y);

/* Draws y = f(x) across the area, at a third of a row's precision. */
void plot_curve(const Plot *plot, Role role, double (*function)(const void *context, double x),
                const void *context);
/* A mark, and a label on whichever side of it has room. */
void plot_point(const Plot *plot, double x, double y, Style style, const char *glyph,
                const char *label);

#endif
