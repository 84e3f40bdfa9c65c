/* What the views of the dispatcher share: its present state, and how a wave is drawn and named. */
#ifndef SYSTOLE_VIEW_DISPATCH_VIEW_H
#define SYSTOLE_VIEW_DISPATCH_VIEW_H

#include "dispatch/policy.h"
#include "view/frame.h"

typedef struct {
    const Frame *frame;
    const Dispatcher *dispatcher;
    const DispatchDesign *design;
    const DispatchCounts *counts;
    int64_t cycle;
    int slots;
    int simd; /* the selected one */
} DispatchView;

typedef struct {
    const char *glyph;
    Style style;
} WaveLook;

DispatchView dispatch_view(const Frame *frame);
Word dispatch_describe(const Scene *scene);

WaveLook dispatch_view_look(WaveState state, int arbiter);
Role dispatch_view_arbiter_role(int arbiter);
/* The selected wave; NULL if there is none or its slot is empty. */
const Wave *dispatch_view_selected(const DispatchView *view);
int dispatch_view_busy_simds(const DispatchView *view);
/* "asleep: fetch, 96 more", "ready: w8 is older". */
Word dispatch_view_status(const DispatchView *view, int simd, const Wave *wave);
/* Why a SIMD holds no more waves than it does. */
Sentence dispatch_view_occupancy(const DispatchView *view, int simd);

/* lanes.c. The lanes of every SIMD on the screen share one window on the past. */
LaneWindow lanes_prepare(const DispatchView *view, int width, int first_simd, int simds);
void lanes_draw_axis(Pane line, LaneWindow window);
void lanes_draw(const DispatchView *view, Pane pane, LaneWindow window, int simd);

/* simd_rows.c: one line each. */
void simd_rows_queues(const DispatchView *view, Pane line);
void simd_rows_tabs(const DispatchView *view, Pane line);
void simd_rows_arbiter(const DispatchView *view, Pane line, int simd, int which);
void simd_rows_registers(const DispatchView *view, Pane line, int simd);
void simd_rows_sampler(const DispatchView *view, Pane line);

/* dispatch_panel.c */
void dispatch_panel_draw(const DispatchView *view, Pane pane);
void dispatch_panel_strip(const DispatchView *view,
                          Pane pane); /* two lines, where there is no panel */
void dispatch_panel_inspector(const DispatchView *view, Pane pane);
void dispatch_panel_program(const DispatchView *view, Pane pane);

/* The pages. */
void lanes_page_draw(const Frame *frame, Pane pane);
Sentence dispatch_narrate(const Frame *frame);

#endif
