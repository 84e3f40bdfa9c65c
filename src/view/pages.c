#include "view/pages.h"

#include "view/array_view.h"
#include "view/dispatch_view.h"

const ViewPage view_pages[] = {
    {"grid", PART_ARRAY, "the PEs, their feeds and the results", grid_page_draw, array_narrate,
     NULL},
    {"matrices", PART_ARRAY, "A, B and C, with the live tile lit", matrices_page_draw,
     matrices_narrate, NULL},
    {"lanes", PART_DISPATCH, "a lane for each wave, and the arbiters", lanes_page_draw,
     dispatch_narrate, NULL},
    {0},
};

bool pages_available(const ViewPage *page, const Scene *scene) {
    const Node *array = document_get(scene->document.root, "array");
    return scene->has[page->part] && (!page->needs || document_get(array, page->needs));
}
