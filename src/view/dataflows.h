/* The scene's product under each dataflow: three machines of their own, without the user's edits.
 */
#ifndef SYSTOLE_VIEW_DATAFLOWS_H
#define SYSTOLE_VIEW_DATAFLOWS_H

#include "view/frame.h"

enum { DATAFLOWS = DATAFLOW_IS + 1 };

typedef struct DataflowRun {
    Scene scene; /* it borrows everything but its design and schedule */
    Timeline timeline;
    Recall recall;
} DataflowRun;

/* Whether all three can run the scene on equal terms. */
bool dataflows_apply(const Scene *scene);

/* One for each Dataflow. They are made when first asked for, and `recall` keeps them. */
DataflowRun *dataflows_runs(Recall *recall, const Scene *scene, const Timeline *timeline);
void dataflows_free(DataflowRun *runs);
int64_t dataflows_longest(const DataflowRun *runs);
/* A frame's worth of stepping towards `cycle`. False if there is more to do. */
bool dataflows_seek(DataflowRun *runs, int64_t cycle);

bool dataflows_are_shown(const Frame *frame);
void dataflows_page_draw(const Frame *frame, Pane pane);
Sentence dataflows_narrate(const Frame *frame);

#endif
