/* The view of `check`: the model's grid and a Verilog dump's, with their differences marked. */
#ifndef SYSTOLE_VIEW_DUMP_PAGE_H
#define SYSTOLE_VIEW_DUMP_PAGE_H

#include "view/frame.h"

void dump_page_draw(const Frame *frame, Pane pane);
Sentence dump_narrate(const Frame *frame);

#endif
