/* The dispatcher's main view: it shares out the room among as many SIMDs as fit whole. */
#include "view/dispatch_view.h"

enum { PANEL_FROM = 118, PANEL_WIDTH = 36, SIMD_EXTRA_LINES = 4 };

static void draw_simd(const DispatchView *view, Pane pane, LaneWindow window, int simd) {
    Pane title = pane_take_top(&pane, 1);
    const double share =
        share_of(dispatcher_simd(view->dispatcher, simd)->clocks[CLOCK_BUSY], view->cycle);
    const bool selected = simd == view->simd;
    pane_set_hit(title, (Hit){HIT_SIMD, 0, simd});
    lanes_draw_axis(title, window);
    pane_print(title, 0, 0, selected ? style_filled(ROLE_ACCENT) : style_bold(ROLE_PLAIN),
               selected ? "[SIMD %d]" : " SIMD %d ", simd);
    pane_text_right(title, title.width, 0, style_of(ROLE_BUSY),
                    text_word("busy %s", text_percent(share).text).text);
    simd_rows_registers(view, pane_take_bottom(&pane, 1), simd);
    for (int which = ARBITERS - 1; which >= 0; which--)
        simd_rows_arbiter(view, pane_take_bottom(&pane, 1), simd, which);
    lanes_draw(view, pane, window, simd);
}

static void draw_several(const DispatchView *view, Pane *pane, int count) {
    const int first = view->simd / count * count,
              shown = min_int(count, view->design->simds - first);
    const LaneWindow window = lanes_prepare(view, pane->width, first, shown);
    const int height = view->slots + SIMD_EXTRA_LINES, gap = pane->height >= count * (height + 1);
    for (int simd = first; simd < first + shown; simd++) {
        draw_simd(view, pane_take_top(pane, height), window, simd);
        pane_take_top(pane, gap);
    }
}

static void draw_one(const DispatchView *view, Pane *pane, bool inspect) {
    const LaneWindow window = lanes_prepare(view, pane->width, view->simd, 1);
    const int below = inspect ? 4 : 2;
    int spare = pane->height - view->slots - ARBITERS - 1 - below;
    pane_take_top(pane, spare-- > 1);
    for (int which = 0; which < ARBITERS; which++)
        simd_rows_arbiter(view, pane_take_top(pane, 1), view->simd, which);
    pane_take_top(pane, spare-- > 1);
    lanes_draw_axis(pane_take_top(pane, 1), window);
    lanes_draw(view, pane_take_top(pane, min_int(view->slots, pane->height - below)), window,
               view->simd);
    pane_take_top(pane, pane->height > below);
    simd_rows_registers(view, pane_take_top(pane, 1), view->simd);
    if (inspect)
        dispatch_panel_inspector(view, pane_take_top(pane, 3));
    else
        pane_text_cut(pane_take_top(pane, 1), 12, 0, style_of(ROLE_DIM),
                      dispatch_view_occupancy(view, view->simd).text);
}

void lanes_page_draw(const Frame *frame, Pane pane) {
    const DispatchView view = dispatch_view(frame);
    const bool beside = pane.width >= PANEL_FROM, selected = frame->settings->slot != NO_SLOT;
    if (beside) {
        Pane side = pane_take_right(&pane, PANEL_WIDTH);
        pane.width--;
        widget_divider(&side);
        dispatch_panel_draw(&view, side);
    } else {
        dispatch_panel_strip(&view, pane_take_bottom(&pane, 2));
    }
    simd_rows_queues(&view, pane_take_top(&pane, 1));
    simd_rows_sampler(&view, pane_take_bottom(&pane, 1));

    const bool inspect = selected && !beside;
    const int room = pane.height - 1 - (inspect ? 3 : 0);
    const int count = min_int(view.design->simds, room / (view.slots + SIMD_EXTRA_LINES));
    if (count < view.design->simds || count == 1)
        simd_rows_tabs(&view, pane_take_top(&pane, 1));
    else
        pane_take_top(&pane, 1);
    if (count > 1) {
        if (inspect)
            dispatch_panel_inspector(&view, pane_take_bottom(&pane, 3));
        draw_several(&view, &pane, count);
    } else {
        draw_one(&view, &pane, inspect);
    }
    if (!beside && pane.height >= 5)
        dispatch_panel_program(&view, pane_part(pane, 0, 1, pane.width, pane.height - 2));
}
