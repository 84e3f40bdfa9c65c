/* A lane for each wave slot, with time running to the right and the present at its end. */
#include "view/dispatch_view.h"

#include <inttypes.h>

enum { NAME_WIDTH = 12, STATUS_WIDTH = 25, FINEST_BLUR = 32 };

static int status_width(int width) {
    return width >= 70 ? STATUS_WIDTH : 11;
}

/* Wide enough to show a whole sleep, so that falling asleep and waking are seen together. */
static int64_t natural_scale(const DispatchView *view, int columns) {
    bool fetches = false;
    for (int type = 0; type < THREAD_TYPES; type++) {
        const Program *program = &view->design->work[type].program;
        for (int i = 0; i < program->count; i++)
            fetches = fetches || program->statements[i].kind == STATEMENT_FETCH;
    }
    const int64_t span =
        (fetches ? view->design->fetch_latency : 0) + 2 * view->design->clause_switch;
    int64_t scale = TURN_CLOCKS;
    while (scale * columns < span)
        scale *= 2;
    return scale;
}

LaneWindow lanes_prepare(const DispatchView *view, int width, int first_simd, int simds) {
    const Frame *frame = view->frame;
    LaneWindow window = {first_simd, simds, frame->settings->time_scale,
                         max_int(1, width - NAME_WIDTH - status_width(width) - 1)};
    if (window.scale == 0)
        window.scale = natural_scale(view, window.columns);
    frame->shown->time_scale = window.scale;
    frame->shown->unfinished |= !recall_lanes(frame->recall, frame->timeline, window);
    return window;
}

void lanes_draw_axis(Pane line, LaneWindow window) {
    const int end = NAME_WIDTH + window.columns;
    pane_repeat(line, NAME_WIDTH, 0, window.columns, style_of(ROLE_FAINT), "╌");
    pane_print(line, NAME_WIDTH, 0, style_of(ROLE_DIM), "%s a column ",
               text_plural(window.scale, "clock").text);
    pane_text_right(line, end, 0, style_of(ROLE_DIM), " now▼");
}

/* A column shows the state at its end. When it spans few clocks, a waking or a short clause
 * inside it shows instead; when it spans many, those would hide everything else. */
static WaveLook look_of(const DispatchView *view, LaneWindow window, int x, int simd, int slot) {
    const int64_t index = ceil_div_i64(view->cycle, window.scale) - (window.columns - 1 - x);
    const LaneSample now = recall_sample(dispatcher_wave(view->dispatcher, simd, slot));
    const LaneSample *before = recall_lane(view->frame->recall, index - 1, simd, slot);
    const LaneSample *after =
        x == window.columns - 1 ? &now : recall_lane(view->frame->recall, index, simd, slot);
    if (!before || !after)
        return dispatch_view_look(WAVE_ABSENT, 0);
    if (window.scale <= FINEST_BLUR) {
        if (before->wave != NO_WAVE && before->wave != after->wave)
            return (WaveLook){"✓", style_bold(ROLE_LOAD)};
        if (after->wave != NO_WAVE && after->woke > (index - 1) * window.scale)
            return (WaveLook){"↑", style_filled(ROLE_BUSY)};
        if (after->wave != NO_WAVE &&
            after->bundles > (before->wave == NO_WAVE ? 0 : before->bundles))
            return dispatch_view_look(WAVE_RUNNING, after->arbiter);
    }
    return dispatch_view_look(after->state, after->arbiter);
}

static void draw_lane(const DispatchView *view, Pane line, LaneWindow window, int simd, int slot) {
    const Wave *wave = dispatcher_wave(view->dispatcher, simd, slot);
    const bool selected = simd == view->simd && slot == view->frame->settings->slot;
    const bool absent = wave->state == WAVE_ABSENT;
    const Word name = absent ? text_word("·") : text_word("w%" PRId64, wave->id);
    int x = pane_print(line, 0, 0, selected ? style_filled(ROLE_PLAIN) : style_bold(ROLE_PLAIN),
                       selected ? "▶%s" : "%s", name.text);
    x = max_int(x + 1, 5);
    if (!absent)
        pane_print(line, x, 0, style_of(ROLE_DIM), "%.*s",
                   wave->type == THREAD_GEOMETRY ? 4 : max_int(0, NAME_WIDTH - 1 - x),
                   workload_names[wave->type]);
    for (int column = 0; column < window.columns; column++) {
        const WaveLook look = look_of(view, window, column, simd, slot);
        pane_text(line, NAME_WIDTH + column, 0, look.style, look.glyph);
    }
    const Role role =
        absent ? ROLE_FAINT : (Role)dispatch_view_look(wave->state, wave->arbiter).style.front;
    const bool narrow = status_width(line.width) < STATUS_WIDTH && !absent;
    pane_text_cut(line, NAME_WIDTH + window.columns + 1, 0,
                  wave->state == WAVE_RUNNING ? style_bold(role) : style_of(role),
                  narrow ? dispatcher_state_names[wave->state]
                         : dispatch_view_status(view, simd, wave).text);
    pane_set_hit(line, (Hit){HIT_SLOT, slot, simd});
}

/* The colour of the liveliest of some slots. */
static Role pixel_of(const DispatchView *view, LaneWindow window, int x, int simd, int first,
                     int count) {
    const int64_t index = ceil_div_i64(view->cycle, window.scale) - (window.columns - 1 - x);
    int tally[WAVE_STATES] = {0}, most = WAVE_READY;
    for (int slot = first; slot < min_int(first + count, view->slots); slot++) {
        const LaneSample now = recall_sample(dispatcher_wave(view->dispatcher, simd, slot));
        const LaneSample *sample =
            x == window.columns - 1 ? &now : recall_lane(view->frame->recall, index, simd, slot);
        tally[sample ? sample->state : WAVE_ABSENT]++;
    }
    for (int state = WAVE_READY; state < WAVE_STATES; state++)
        most = tally[state] > tally[most] ? state : most;
    if (tally[WAVE_RUNNING])
        return ROLE_BUSY;
    return tally[most] ? (Role)dispatch_view_look((WaveState)most, 0).style.front : ROLE_PLAIN;
}

static void draw_state_counts(const DispatchView *view, Pane pane, int simd) {
    for (int state = WAVE_READY; state < WAVE_STATES; state++) {
        const Role role = state == WAVE_RUNNING
                              ? ROLE_BUSY
                              : (Role)dispatch_view_look((WaveState)state, 0).style.front;
        const int count = dispatcher_simd(view->dispatcher, simd)->in_state[state];
        widget_line(&pane, style_of(role), "█ %d %s", count, dispatcher_state_names[state]);
    }
}

static const char *glyph_for(Role role) {
    switch (role) {
    case ROLE_BUSY: return "█";
    case ROLE_PLAIN: return " ";
    case ROLE_SLEEP: return "z";
    case ROLE_WAIT: return "•";
    default: return "~";
    }
}

/* Too many lanes to name: each pixel stands for a few of them. */
static void draw_heat(const DispatchView *view, Pane pane, LaneWindow window, int simd) {
    const int group = ceil_div(view->slots, 2 * pane.height);
    for (int y = 0; y < pane.height && 2 * y * group < view->slots; y++) {
        const int first = 2 * y * group;
        pane_print(pane, 0, y, style_of(ROLE_DIM), "%d–%d", first,
                   min_int(first + 2 * group, view->slots) - 1);
        for (int x = 0; x < window.columns; x++) {
            if (pane.canvas->colourless) {
                const Role role = pixel_of(view, window, x, simd, first, 2 * group);
                pane_text(pane, NAME_WIDTH + x, y, style_of(role), glyph_for(role));
            } else {
                widget_pixels(pane, NAME_WIDTH + x, y,
                              pixel_of(view, window, x, simd, first, group),
                              pixel_of(view, window, x, simd, first + group, group));
            }
        }
        pane_set_hit(pane_part(pane, 0, y, pane.width, 1), (Hit){HIT_SLOT, first, simd});
    }
    pane_take_left(&pane, NAME_WIDTH + window.columns + 1);
    draw_state_counts(view, pane, simd);
}

static void draw_hidden(const DispatchView *view, Pane line, int simd, int first, int shown) {
    int tally[WAVE_STATES] = {0};
    for (int slot = 0; slot < view->slots; slot++)
        tally[dispatcher_wave(view->dispatcher, simd, slot)->state] +=
            slot < first || slot >= first + shown;
    char text[160] = "";
    TEXT_ADD(text, "%d more slots (j k scroll)", view->slots - shown);
    for (int state = WAVE_READY, told = 0; state < WAVE_STATES; state++)
        if (tally[state])
            TEXT_ADD(text, "%s %d %s", told++ ? "," : ":", tally[state],
                     dispatcher_state_names[state]);
    pane_text_cut(line, 0, 0, style_of(ROLE_DIM), text);
}

void lanes_draw(const DispatchView *view, Pane pane, LaneWindow window, int simd) {
    const int selected = simd == view->simd ? view->frame->settings->slot : NO_SLOT;
    if (pane.height <= 0)
        return;
    if (selected == NO_SLOT && view->slots > 2 * pane.height + 2) {
        draw_heat(view, pane, window, simd);
        return;
    }
    const int shown = view->slots > pane.height ? max_int(1, pane.height - 1) : view->slots;
    const int first = widget_scroll(max_int(0, selected), shown, view->slots);
    for (int i = 0; i < shown; i++)
        draw_lane(view, pane_take_top(&pane, 1), window, simd, first + i);
    if (shown < view->slots)
        draw_hidden(view, pane, simd, first, shown);
}
