/* A script's caption, which takes the place of the sentence on the cycle. */
#ifndef SYSTOLE_VIEW_CAPTION_H
#define SYSTOLE_VIEW_CAPTION_H

#include "view/frame.h"

/* Draws it at the bottom of `*pane` and takes its lines off. False if there is none to draw. */
bool caption_draw(const Frame *frame, Pane *pane);

/* Bold text in a solid band, with `role` at its edge: a presenter's sentence on the cycle. */
void caption_draw_band(Pane band, Role role, const char *text);

#endif
