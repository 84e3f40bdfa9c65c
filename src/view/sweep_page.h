/* The sweep page: a plot of many runs, whose points appear as they are measured. */
#ifndef SYSTOLE_VIEW_SWEEP_PAGE_H
#define SYSTOLE_VIEW_SWEEP_PAGE_H

#include "view/frame.h"

void sweep_page_draw(const Frame *frame, Pane pane);
Sentence sweep_narrate(const Frame *frame);

#endif
