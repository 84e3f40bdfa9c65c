#include "ui/compare_view.h"

#include "sim/difference.h"
#include "ui/machine_ui.h"

#include <inttypes.h>
#include <string.h>

enum { WHOLE_VIEW_WIDTH = 72, TABLE_WIDTH = 57, FIGURE_WIDTH = 10 };

bool compare_shows_view(const View *view, int width) {
    return !kind_of(view->machine)->ui->draw_compact ||
           (width >= 2 * WHOLE_VIEW_WIDTH && !view->variants);
}

static void draw_machine(const Frame *frame, Pane pane) {
    const MachineUi *ui = kind_of(frame->view->machine)->ui;
    const bool whole =
        !ui->draw_compact || (pane.width >= WHOLE_VIEW_WIDTH && !frame->view->variants);
    frame->layout->compact = !whole;
    (whole ? frame->view->draw : ui->draw_compact)(frame, pane);
}

static void draw_side(const Frame *frame, Pane pane, const char *title, Role role) {
    const Pane head = pane_take_top(&pane, 1);
    const int64_t length = frame->caption.withholds ? 0 : frame->timeline->length;
    const bool ended = system_finished(&frame->timeline->system);
    const int end = pane_text_right(
        head, head.width, 0, style_of(ROLE_DIM),
        length ? text_word("%s %" PRId64, ended ? "ended at" : "ends at", length).text : "");
    pane_text_cut(pane_part(head, 0, 0, end - 1, 1), 0, 0, style_filled(role),
                  text_word(" %s ", title).text);
    draw_machine(frame, pane);
}

static Word figure(Value value, CounterUnit unit) {
    if (value.kind == VALUE_REAL && unit == UNIT_SHARE)
        return text_word("%.1f%%", 100 * value.real);
    /* With room for a sign and a gap. */
    const Word rounded = text_word("%.4g", value_number(value));
    return value.kind == VALUE_REAL && text_width(rounded.text) <= FIGURE_WIDTH - 2
               ? rounded
               : value_fit(value, FIGURE_WIDTH - 2);
}

static void draw_difference(Pane line, const CounterDifference *difference) {
    const Value *values = difference->values;
    const CounterUnit unit = difference->counter->unit;
    const double change = value_number(values[1]) - value_number(values[0]);
    const Value by = values[0].kind == VALUE_INT ? value_int((int64_t)change) : value_real(change);
    const Pane label = pane_take_left(&line, line.width - 3 * FIGURE_WIDTH);
    const char *name = difference->name.text;
    while (text_width(name) > label.width && strchr(name, '.'))
        name = strchr(name, '.') + 1;
    pane_text_cut(label, 0, 0, style_of(ROLE_PLAIN), name);
    pane_text_right(line, FIGURE_WIDTH, 0, style_bold(ROLE_BAND), figure(values[0], unit).text);
    pane_text_right(line, 2 * FIGURE_WIDTH, 0, style_bold(ROLE_BAND + 1),
                    figure(values[1], unit).text);
    pane_text_right(line, 3 * FIGURE_WIDTH, 0, style_of(ROLE_PLAIN),
                    text_word("%s%s", change > 0 ? "+" : "", figure(by, unit).text).text);
}

/* Shares first, since they are what a comparison is usually about. */
static void draw_differences(const Frame *frame, Pane pane) {
    const int columns = max_int(1, (pane.width + 3) / (TABLE_WIDTH + 3)), rows = pane.height - 1;
    int count = 0;
    for (int shares = 1; shares >= 0; shares--) {
        for (CounterDifference each = {0}; difference_next(
                 &frame->timeline->system, &runs_rival(frame->runs)->timeline.system, &each);) {
            const bool first =
                each.counter->unit == UNIT_SHARE && !strstr(each.counter->name, "textbook");
            if (first == shares && count++ < columns * rows)
                draw_difference(pane_part(pane, (count - 1) / rows * (TABLE_WIDTH + 3),
                                          1 + (count - 1) % rows, TABLE_WIDTH, 1),
                                &each);
        }
    }
    Word title = text_word("%s differ%s", count ? text_plural(count, "counter").text : "No counter",
                           count > 1 ? "" : "s");
    if (count > columns * rows)
        TEXT_ADD(title.text, "; the first %d", columns * rows);
    widget_heading(&pane, title.text);
}

void compare_draw(const Frame *frame, Pane pane) {
    Frame other = frame_of_run(frame, runs_find(frame->runs, RUN_RIVAL));
    ViewSettings fitted = *frame->settings;
    Layout layout = *frame->layout;
    view_fit_settings(&fitted, other.scene);
    other.settings = &fitted;
    other.view = settings_view(&fitted);
    other.layout = &layout;

    draw_differences(frame, pane_take_bottom(&pane, clamp_int(pane.height - 15, 3, 7)));
    draw_side(frame, pane_take_left(&pane, (pane.width - 3) / 2), "as it is", ROLE_BAND);
    pane_take_left(&pane, 1);
    widget_divider(&pane);
    fitted.time_scale = frame->layout->time_columns ? frame->layout->time_scale : fitted.time_scale;
    const char *change = run_change(runs_rival(frame->runs));
    const size_t section = strcspn(change, ".=");
    draw_side(&other, pane, change[section] == '.' ? change + section + 1 : change, ROLE_BAND + 1);
    frame->layout->unfinished |= layout.unfinished;
}

Sentence compare_narrate(const Frame *frame) {
    const bool alike = system_digest(&frame->timeline->system, false) ==
                       system_digest(&runs_rival(frame->runs)->timeline.system, false);
    Sentence sentence = {""};
    Word contents = {""};
    if (frame->view->work && frame->layout->compact) {
        TEXT_ADD(
            sentence.text,
            "There is no room here for both runs' `%s`.\nWiden the window, or type :compare off.",
            frame->view->name);
        return sentence;
    }
    for (int i = 0; i < frame->scene->machine_count; i++)
        TEXT_ADD(contents.text, "%s%s", i ? " and " : "",
                 frame->scene->machines[i].kind->ui->contents);
    TEXT_ADD(sentence.text,
             "In this cycle their %s %s.\nd goes to the first cycle that differs; "
             ":compare off ends this.",
             contents.text, alike ? "are the same" : "differ");
    return sentence;
}
