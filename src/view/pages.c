#include "view/pages.h"

#include "view/array_view.h"
#include "view/dispatch_view.h"

const ViewPage view_pages[] = {
    {"grid", PART_ARRAY, "the PEs, their feeds and the results", grid_page_draw, array_narrate,
     NULL},
    {"matrices", PART_ARRAY, "A, B and C, with the live tile lit", matrices_page_draw,
     matrices_narrate, NULL},
    {"conv", PART_ARRAY, "a convolution's window, filters and output", conv_page_draw, conv_narrate,
     "conv"},
    {"pe", PART_ARRAY, "inside one PE: its sub-steps and its bits", pe_page_draw, pe_narrate, NULL},
    {"folds", PART_ARRAY, "fetch, load, stream and drain of each fold", folds_page_draw,
     folds_narrate, NULL},
    {"chip", PART_ARRAY, "the memories round the array, and the instruction", chip_page_draw,
     chip_narrate, NULL},
    {"roofline", PART_ARRAY, "this run against the limits of memory and PEs", roofline_page_draw,
     roofline_narrate, NULL},
    {"batch", PART_ARRAY, "utilisation against batch size, measured", batch_page_draw,
     batch_narrate, NULL},
    {"lanes", PART_DISPATCH, "a lane for each wave, and the arbiters", lanes_page_draw,
     dispatch_narrate, NULL},
    {0},
};

bool pages_available(const ViewPage *page, const Scene *scene) {
    const Node *array = document_get(scene->document.root, "array");
    return scene->has[page->part] && (!page->needs || document_get(array, page->needs));
}
