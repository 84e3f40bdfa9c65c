/* Small things that several views draw: boxes, bars, headings, half-block pixels. */
#ifndef SYSTOLE_CANVAS_WIDGETS_H
#define SYSTOLE_CANVAS_WIDGETS_H

#include "canvas/canvas.h"

typedef enum { BORDER_LIGHT, BORDER_HEAVY, BORDER_DOUBLE } Border;

/* Draws round the pane's edge, and returns the inside. */
Pane widget_box(Pane pane, Border border, Style style);

/* These draw one line at the top of `*pane`, and take it off. */
void widget_heading(Pane *pane, const char *title);
/* A label on the left and a value on the right. */
void widget_field(Pane *pane, const char *label, Style style, const char *value);
void widget_line(Pane *pane, Style style, const char *format, ...) PRINTF_LIKE(3, 4);

/* Takes a column for a rule, and a margin, off the left of `*pane`. */
void widget_divider(Pane *pane);

/* As wide as the pane. */
void widget_bar(Pane pane, double share, Role role);
/* One column of a chart, as tall as the pane. Anything above 0 shows. */
void widget_column(Pane pane, int x, double share, Role role);
const char *widget_level(double share);

typedef struct {
    const char *name, *glyph;
    Role role;
} Series;

void widget_stacked_bar(Pane pane, const Series *series, const int64_t *amounts, int count);

/* Two pixels in one cell. ROLE_PLAIN is unlit. */
void widget_pixels(Pane pane, int x, int y, Role upper, Role lower);

/* The same for a picture's own colours, from 0 to 1; without colour, a shade by their brightness.
 */
void widget_colours(Pane pane, int x, int y, const float upper[3], const float lower[3]);

/* The first of `shown` items out of `count`, so that `focus` is in the middle where it can be. */
int widget_scroll(int focus, int shown, int count);

#endif
