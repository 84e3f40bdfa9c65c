/* The view of a whole network: a bar for each layer, split by what its cycles went on. */
#ifndef SYSTOLE_VIEW_NETWORK_PAGE_H
#define SYSTOLE_VIEW_NETWORK_PAGE_H

#include "view/frame.h"

void network_page_draw(const Frame *frame, Pane pane);
Sentence network_narrate(const Frame *frame);

#endif
