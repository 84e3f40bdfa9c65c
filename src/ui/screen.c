#include "ui/screen.h"

#include "canvas/ascii.h"
#include "ui/caption.h"
#include "ui/compare_view.h"
#include "ui/help.h"
#include "ui/machine_ui.h"
#include "ui/sweep_work.h"
#include "ui/timebar.h"
#include "ui/watches.h"

#include <inttypes.h>
#include <string.h>

enum { SIDE_WIDTH = 75 }; /* that each machine needs, for all to be shown */

bool screen_is_side_by_side(const Runs *runs, const ViewSettings *settings, int width) {
    const Scene *scene = runs->items[0]->scene;
    for (int i = 0; i < scene->machine_count; i++)
        if (settings_view_of(settings, scene->machines[i].kind->ops)->shows_all)
            return false;
    return scene->machine_count > 1 && width >= scene->machine_count * SIDE_WIDTH &&
           !runs_rival(runs) && !settings->present;
}

bool screen_compares(const Runs *runs, const View *view) {
    return runs_rival(runs) && !view->on_request && !view->timeless;
}

static Word clock_text(const Frame *frame) {
    const int64_t length = frame->status.length;
    return text_word("cycle %" PRId64 "/%s", frame->status.cycle,
                     frame->caption.withholds ? "?"
                     : length                 ? text_word("%" PRId64, length).text
                                              : "…");
}

static Word describe(const Frame *frame, const View *view) {
    const bool own = view->describe && !screen_compares(frame->runs, view);
    return (own ? view->describe : kind_of(view->machine)->ui->describe)(frame->scene);
}

static bool is_roomy(const Frame *frame, Pane pane) {
    return pane.canvas->height >= FRAME_ROOMY_HEIGHT && !frame->settings->present;
}

/* A presenter has no footer, so this is where the beat and the way back are. */
static Word presenter_note(const Frame *frame) {
    const Caption *caption = &frame->caption;
    if (caption->beat)
        return text_word("beat %d/%d", caption->beat, caption->beats);
    return text_word("%s", frame_hint(frame, "P leaves"));
}

static void draw_about(const Frame *frame, Pane pane, int x) {
    const View *view = settings_view(frame->settings);
    /* Where there is no row of tabs, the header names any view but the first. */
    const bool named = !is_roomy(frame, pane) && view != view_first(frame->scene, view->machine);
    Word about = text_word("%s%s%s", named ? view->name : "", named ? " · " : "",
                           describe(frame, view).text);
    /* Its words are dropped from the end rather than cut, and a count goes with its noun. */
    for (char *last = strrchr(about.text, ' '); last && x + 3 + text_width(about.text) > pane.width;
         last = strrchr(about.text, ' ')) {
        *last = '\0';
        last = strrchr(about.text, ' ');
        if (last && !last[1 + strspn(last + 1, "0123456789")])
            *last = '\0';
    }
    if (text_ends_with(about.text, " ·"))
        *strrchr(about.text, ' ') = '\0';
    if (x + 3 + text_width(about.text) <= pane.width)
        pane_print(pane, x, 0, style_of(ROLE_DIM), " · %s", about.text);
}

static void draw_header(const Frame *frame, Pane pane, bool beside) {
    int end = pane_text_right(pane, pane.width - 1, 0, style_of(ROLE_ACCENT),
                              frame->settings->bare ? "" : frame->status.activity.text);
    end = pane_text_right(pane, end - 2, 0, style_bold(ROLE_PLAIN), clock_text(frame).text);
    const Word note = frame->settings->present ? presenter_note(frame) : (Word){""};
    const char *chapter = frame->caption.chapter;
    const int titles = text_width(" systole  ") + text_width(frame->scene->title) +
                       (chapter ? 3 + text_width(chapter) : 0);
    if (note.text[0] && titles + text_width(note.text) + 4 <= end)
        end = pane_text_right(pane, end - 2, 0, style_of(ROLE_DIM), note.text);
    pane.width = max_int(0, end - 2);
    int x = pane_text(pane, 0, 0, style_filled(ROLE_ACCENT), " systole ");
    /* Under a caption, a roomy screen has the chapter's name. */
    if (chapter && (!is_roomy(frame, pane) || !frame->caption.text)) {
        if (titles <= pane.width)
            x = pane_text(pane,
                          pane_text(pane, x + 1, 0, style_bold(ROLE_PLAIN), frame->scene->title), 0,
                          style_of(ROLE_DIM), " ·");
        pane_text_cut(pane, x + 1, 0, style_bold(ROLE_ACCENT), chapter);
        return;
    }
    x = pane_text_cut(pane, x + 1, 0, style_bold(ROLE_PLAIN), frame->scene->title);
    if (!beside)
        draw_about(frame, pane, x);
}

static bool has_tab(const Frame *frame, const View *view, bool beside) {
    return (!beside || view->machine == frame->view->machine) &&
           (view == frame->view ||
            !(view->on_request || view->unlisted || strcmp(view->name, frame->view->name) == 0));
}

/* Tabs are dropped from the left until the open one fits. */
static int first_tab(const Frame *frame, const ViewList *views, int width, bool beside) {
    int i = 0;
    while (views->items[i] != frame->view)
        i++;
    for (int used = 1; i >= 0; i--) {
        used += has_tab(frame, views->items[i], beside) ? text_width(views->items[i]->name) + 2 : 0;
        if (used > width)
            return i + 1;
    }
    return 0;
}

static void draw_tabs(const Frame *frame, Pane pane, bool beside) {
    const ViewList views = view_list(frame->scene);
    const bool focus = frame->view->machine == frame->settings->focus;
    const int first = first_tab(frame, &views, pane.width, beside);
    int x = pane_text(pane, 0, 0, style_of(first ? ROLE_DIM : ROLE_PLAIN), first ? "…" : " ");
    for (int i = first; i < views.count; i++) {
        const View *view = views.items[i];
        const bool open = view == frame->view;
        if (!has_tab(frame, view, beside))
            continue;
        if (x + text_width(view->name) + 2 + !open > pane.width) {
            x = pane_text(pane, x, 0, style_of(ROLE_DIM), "…");
            break;
        }
        const int end = pane_print(
            pane, x, 0, open ? style_filled(focus ? ROLE_ACCENT : ROLE_DIM) : style_of(ROLE_DIM),
            open && focus ? "[%s]" : " %s ", view->name);
        pane_set_hit(pane_part(pane, x, 0, end - x, 1), (Hit){HIT_VIEW, 0, i});
        x = end;
    }
    const Word about = describe(frame, frame->view);
    if (beside && x + text_width(about.text) < pane.width - 1)
        pane_text_right(pane, pane.width - 1, 0, style_of(ROLE_DIM), about.text);
}

/* What takes the place of the sentence on the cycle, or NULL. */
static const char *notice_of(const Frame *frame, Role *role) {
    const Status *status = &frame->status;
    const Error *fault = machine_fault(frame_machine(frame, frame->view->machine));
    const bool focus = frame->view->machine == frame->settings->focus;
    *role = ROLE_ACCENT;
    if (status->message && focus) {
        *role = status->message_is_error ? ROLE_ALERT : ROLE_ACCENT;
        return status->message;
    }
    if (fault) {
        *role = ROLE_ALERT;
        return fault->text;
    }
    /* The sentence on a sweep that the user has asked for may tell of points that failed. */
    const bool sweeps = frame->view->work == &sweep_work &&
                        frame->settings->machines[kind_row(frame->view->machine)].sweep[0];
    if (frame->caption.invites && focus && !frame->settings->bare && !sweeps)
        return "This is a lesson. PageDown goes through it beat by beat, and space plays it.\n"
               "→ steps by itself, and leaves the lesson for later.";
    return NULL;
}

static Sentence narrate(const Frame *frame) {
    return (screen_compares(frame->runs, frame->view) ? compare_narrate
                                                      : frame->view->narrate)(frame);
}

/* Two lines, so that the machine keeps still in play; a message or a diagnosis may take more. */
static int sentence_lines(const Frame *frame, Pane pane) {
    Role role = ROLE_PLAIN;
    const char *notice = notice_of(frame, &role);
    const Sentence sentence = notice || !frame->view->explains ? (Sentence){""} : narrate(frame);
    return clamp_int(canvas_paragraph_lines(notice ? notice : sentence.text, pane.width - 2), 2,
                     max_int(2, pane.height / 5));
}

static void draw_sentence(const Frame *frame, Pane words) {
    Role role = ROLE_PLAIN;
    const char *notice = notice_of(frame, &role);
    const Sentence sentence = notice ? (Sentence){""} : narrate(frame);
    snprintf(frame->layout->said, sizeof frame->layout->said, "%s",
             notice ? notice : sentence.text);
    if (frame->settings->present) {
        caption_draw_sentence(frame, words, role, notice ? notice : sentence.text);
        return;
    }
    pane_fill(pane_take_left(&words, 1), style_of(ROLE_ACCENT), frame->settings->ascii ? " " : "▌");
    words.width--;
    pane_paragraph(words, notice ? style_bold(role) : style_of(ROLE_PLAIN),
                   notice ? notice : sentence.text);
}

static void draw_view(const Frame *frame, Pane pane) {
    if (screen_compares(frame->runs, frame->view))
        compare_draw(frame, pane);
    else if (frame->settings->present && frame->view->draw_presenting)
        frame->view->draw_presenting(frame, pane);
    else
        frame->view->draw(frame, pane);
}

static void blank(Pane pane) {
    pane_fill(pane, style_of(ROLE_PLAIN), " ");
    pane_set_hit(pane, (Hit){.kind = HIT_NONE});
}

/* A script may light words that only `detail` shows. They are then shown without it. */
static void draw_view_with_lit_words(const Frame *frame, Pane pane) {
    draw_view(frame, pane);
    const int missing = highlights_missing(frame->caption.highlights, pane);
    if (missing == 0 || !frame->layout->has_detail || frame->settings->detail)
        return;
    ViewSettings settings = *frame->settings;
    Frame detailed = *frame;
    settings.detail = true;
    detailed.settings = &settings;
    blank(pane);
    draw_view(&detailed, pane);
    if (highlights_missing(frame->caption.highlights, pane) < missing) {
        frame->layout->has_detail = false;
        return;
    }
    blank(pane);
    draw_view(frame, pane);
}

static void draw_warning(const Frame *frame, Pane *pane) {
    const Error *warning = machine_warning(frame_machine(frame, frame->view->machine), 0);
    const char *after_place = warning ? strstr(warning->text, ": ") : NULL;
    if (!after_place)
        return;
    /* It keeps its file's name and line, unless it gives its line in words. */
    const char *text = after_place + 2;
    if (!text_starts_with(text, "in line"))
        for (text = after_place; text > warning->text && text[-1] != '/';)
            text--;
    const int lines = min_int(3, canvas_paragraph_lines(text, pane->width - 4));
    const Pane place = pane_take_bottom(pane, lines);
    pane_text(place, 1, 0, style_filled(ROLE_ALERT), "!");
    pane_paragraph(pane_part(place, 3, 0, place.width - 4, lines), style_of(ROLE_ALERT), text);
}

static void draw_machine(Frame *frame, Pane pane, const MachineOps *machine, bool captioned) {
    frame->view = settings_view_of(frame->settings, machine);
    const bool roomy = is_roomy(frame, pane), beside = frame->layout->side_by_side;
    if (roomy || beside)
        draw_tabs(frame, pane_take_top(&pane, roomy ? 2 : 1), beside);
    const Pane words = frame->settings->present && !captioned
                           ? caption_take_place(&pane)
                           : pane_take_bottom(&pane, captioned ? 0 : sentence_lines(frame, pane));
    pane_take_bottom(&pane, roomy && !captioned);
    draw_warning(frame, &pane);
    draw_view_with_lit_words(frame, pane_part(pane, 1, 0, pane.width - 2, pane.height));
    if (frame->caption.highlights)
        highlights_apply(frame->caption.highlights, &frame->timeline->system, pane);
    if (!captioned)
        draw_sentence(frame, words);
}

static void draw_prompt(const Frame *frame, Pane pane) {
    const Status *status = &frame->status;
    const int cursor =
        2 + text_width(status->prompt) - text_width(status->prompt + status->prompt_cursor);
    const int shift = max_int(0, cursor - pane.width + 2);
    pane_text(pane, 2 - shift, 0, style_of(ROLE_PLAIN), status->prompt);
    pane_text(pane, 0, 0, style_bold(ROLE_ACCENT), shift ? " …" : " :");
    frame->layout->cursor_x = cursor - shift;
}

static int draw_hint(Pane pane, int x, const HelpRow *hint) {
    x = pane_text(pane, x, 0, style_bold(ROLE_ACCENT), hint->keys.text);
    return pane_text(pane, x + 1, 0, style_of(ROLE_DIM), hint->text);
}

static int hint_width(const HelpRow *hint) {
    return text_width(hint->keys.text) + 1 + text_width(hint->text);
}

/* As many as fit, in order, and always the last: more figures, the way out, and the help. */
static void draw_hints(const Frame *frame, Pane pane) {
    const int gap = pane.width < 100 ? 2 : 3;
    const HelpRow detail = {text_word("i"), .text = frame->settings->detail ? "less" : "more"};
    const bool offers_detail = frame->layout->has_detail && !frame->caption.listens;
    const HelpRow *last = frame->status.hints;
    while (last[1].text && last[2].text)
        last++;
    const int reserved = (offers_detail ? hint_width(&detail) + gap : 0) + hint_width(last) + gap +
                         hint_width(last + 1);
    int x = 1;
    for (const HelpRow *hint = frame->status.hints; hint < last; hint++)
        if (x + hint_width(hint) + gap + reserved < pane.width)
            x = draw_hint(pane, x, hint) + gap;
    if (offers_detail)
        x = draw_hint(pane, x, &detail) + gap;
    draw_hint(pane, draw_hint(pane, x, last) + gap, last + 1);
}

void screen_ask_for_room(Pane pane) {
    char note[128] = "";
    TEXT_ADD(note, "Window too small: it needs %d×%d, and 80×24 is better. q quits.",
             SCREEN_LEAST_WIDTH, SCREEN_LEAST_HEIGHT);
    pane_paragraph(pane, style_of(ROLE_PLAIN), note);
}

static void draw_too_small(const Frame *frame, Pane pane) {
    pane_text(pane_take_top(&pane, 1), 0, 0, style_bold(ROLE_PLAIN), clock_text(frame).text);
    screen_ask_for_room(pane);
}

/* A short notice goes where the timeline is, rather than hide a caption or a question. */
static void draw_timebar_or_notice(Frame *frame, Pane line) {
    const char *message = frame->status.message;
    if (!message || !frame->caption.text || frame->status.message_is_error ||
        canvas_paragraph_lines(message, line.width - 2) > 1) {
        timebar_draw(frame, line);
        return;
    }
    pane_text(line, 1, 0, style_bold(ROLE_ACCENT), message);
    frame->status.message = NULL;
}

static void draw_body(Frame *frame, Pane pane) {
    const bool beside = frame->layout->side_by_side;
    draw_timebar_or_notice(frame, pane_take_bottom(&pane, 1));
    watches_draw(frame, &pane);
    const bool captioned = caption_draw(frame, &pane);
    const int count = beside ? frame->scene->machine_count : 1, each = (pane.width + 1) / count - 1;
    for (int i = 0; i < count - 1; i++) {
        draw_machine(frame, pane_take_left(&pane, each), frame->scene->machines[i].kind->ops,
                     captioned);
        pane_fill(pane_take_left(&pane, 1), style_of(ROLE_FAINT), "┃");
    }
    draw_machine(frame, pane,
                 beside ? frame->scene->machines[count - 1].kind->ops : frame->settings->focus,
                 captioned);
}

/* The machine's values are not right until the seek has stepped for a while. */
static void draw_skipping(Frame *frame, Pane pane) {
    static const char reason[] = "No values are known yet. Esc stops.";
    timebar_draw(frame, pane_take_bottom(&pane, 1));
    snprintf(frame->layout->said, sizeof frame->layout->said, "Skipping ahead…");
    pane_text(pane, (pane.width - text_width(frame->layout->said)) / 2, pane.height / 2,
              style_bold(ROLE_PLAIN), frame->layout->said);
    pane_text(pane, (pane.width - text_width(reason)) / 2, pane.height / 2 + 1, style_of(ROLE_DIM),
              reason);
    frame->view = settings_view(frame->settings);
    if (frame->status.message)
        draw_sentence(frame, frame->settings->present ? caption_take_place(&pane)
                                                      : pane_take_bottom(&pane, 2));
}

/* The footer comes last, since it offers only what the view has turned out to have. */
static void draw_everything(Frame *frame, Pane pane) {
    const ViewSettings *settings = frame->settings;
    frame->layout->side_by_side = screen_is_side_by_side(frame->runs, settings, pane.width);
    draw_header(frame, pane_take_top(&pane, 1), frame->layout->side_by_side);
    const bool has_footer =
        frame->status.prompt || (!settings->bare && (!settings->present || settings->help));
    const Pane footer = pane_take_bottom(&pane, has_footer);
    if (settings->help)
        help_draw(frame, pane);
    else if (runs_are_skipping(frame->runs))
        draw_skipping(frame, pane);
    else
        draw_body(frame, pane);
    if (has_footer)
        (frame->status.prompt ? draw_prompt : draw_hints)(frame, footer);
}

void screen_draw(const Frame *frame, Canvas *canvas) {
    const Pane pane = pane_whole(canvas);
    Frame own = *frame;
    *frame->layout = (Layout){.time_scale = 1, .cursor_x = -1};
    canvas->colourless = frame->settings->ascii || frame->settings->theme == THEME_MONO;
    if (pane.width < SCREEN_LEAST_WIDTH || pane.height < SCREEN_LEAST_HEIGHT)
        draw_too_small(frame, pane);
    else
        draw_everything(&own, pane);
    if (frame->settings->ascii)
        ascii_convert(canvas);
}

void screen_mark_recording(Canvas *canvas, const char *path, double seconds, bool ascii) {
    const Pane pane = pane_part(pane_whole(canvas), 0, canvas->height - 1, canvas->width, 1);
    pane_fill(pane, style_of(ROLE_PLAIN), " ");
    int x = pane_print(pane, 1, 0, style_filled(ROLE_ALERT), " ● REC %d:%02d ", (int)seconds / 60,
                       (int)seconds % 60);
    x = draw_hint(pane, x + 2, &(HelpRow){text_word("R"), .text = "stop and write "});
    pane_text_cut(pane, x, 0, style_of(ROLE_DIM), path);
    if (ascii)
        ascii_convert(canvas);
}
