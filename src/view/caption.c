#include "view/caption.h"

#include "canvas/letters.h"
#include "view/present.h"

enum { LEAST_LINES = 2, MARGIN = 2, BAND_MARGIN = 3, PADDED_FROM = 20 };

/* The verdict on a prediction, and the whole text, which begins with it. */
typedef struct {
    char lead[sizeof(Word) + sizeof(Choice)];
    char text[CAPTION_BYTES + sizeof(Word) + sizeof(Choice)];
    Role role;
} Wording;

static void draw_rule(const Frame *frame, Pane pane) {
    const Caption *caption = &frame->caption;
    pane = pane_part(pane, 1, 0, pane.width - 2, 1);
    pane_fill(pane, style_of(ROLE_FAINT), "─");
    if (caption->chapter)
        pane_text(pane,
                  pane_text_cut(pane, pane_text(pane, 2, 0, style_of(ROLE_PLAIN), " "), 0,
                                style_bold(ROLE_ACCENT), caption->chapter),
                  0, style_of(ROLE_PLAIN), " ");
}

static Word verdict_of(const Caption *caption) {
    const bool chosen = caption->choice_count > 0;
    switch (caption->marking) {
    case MARKED_RIGHT: return text_word("✓ Yes: ");
    case MARKED_CLOSE: return text_word("✓ Close: ");
    case MARKED_WRONG:
        return chosen ? text_word("✗ No: ") : text_word("✗ Not %.20s: ", caption->guess);
    default: return text_word("%s", caption->marking == MARKED_UNTRIED ? "Answer: " : "");
    }
}

/* The choices, or the prediction. Returns the rows that it takes. */
static int draw_response(const Frame *frame, Pane pane, LetterSize size) {
    const Caption *caption = &frame->caption;
    const Style plain = frame->settings->present ? style_bold(ROLE_PLAIN) : style_of(ROLE_PLAIN);
    const int space = letters_width(size, " ");
    int x = 0, y = 0;
    for (int i = 0; i < caption->choice_count; i++) {
        const bool picked = caption->guess[0] == '1' + i;
        const char *choice = caption->choices[i].text;
        const int key = letters_width(size, "[0] ");
        if (x > 0 && x + key + letters_width(size, choice) > pane.width) {
            x = 0;
            y += letters_height(size);
        }
        letters_draw(pane, x, y, size, picked ? style_filled(ROLE_WAIT) : style_bold(ROLE_WAIT),
                     text_word(picked ? "[%d]" : " %d ", i + 1).text);
        const int rows = letters_paragraph_height(size, choice, pane.width - key);
        letters_paragraph(pane_part(pane, x + key, y, pane.width, rows), size,
                          picked ? style_bold(ROLE_WAIT) : plain, choice);
        x += key + letters_width(size, choice) + 2 * space;
        y += max_int(0, rows - letters_height(size));
    }
    if (caption->choice_count == 0 &&
        (*caption->guess || (caption->listens && !frame->settings->bare))) {
        x = letters_draw(pane, 0, 0, size, style_of(ROLE_WAIT), "Your prediction: ");
        letters_draw(pane, x, 0, size, style_filled(ROLE_WAIT),
                     text_word(" %s%s ", caption->guess, caption->listens ? "_" : "").text);
    }
    return y + letters_height(size);
}

static int response_height(const Frame *frame, Pane pane, int width, LetterSize size) {
    return frame->caption.asks ? draw_response(frame, pane_part(pane, 0, 0, width, 0), size) : 0;
}

static Role role_of(const Caption *caption) {
    return caption->asks                                                          ? ROLE_WAIT
           : caption->marking == MARKED_RIGHT || caption->marking == MARKED_CLOSE ? ROLE_BUSY
           : caption->marking == MARKED_WRONG                                     ? ROLE_ALERT
                                                                                  : ROLE_ACCENT;
}

static Wording wording_of(const Caption *caption) {
    Wording wording = {"", "", role_of(caption)};
    if (caption->marking != MARKED_NOT)
        TEXT_ADD(wording.lead, "%s%s.", verdict_of(caption).text, caption->answer);
    TEXT_ADD(wording.text, "%s%s%s", wording.lead, *wording.lead ? " " : "", caption->text);
    return wording;
}

static void draw_wording(const Frame *frame, Pane pane, LetterSize size, const Wording *wording) {
    const int response = response_height(frame, pane, pane.width, size);
    if (response)
        draw_response(frame, pane_take_bottom(&pane, response), size);
    letters_paragraph(pane, size, style_bold(ROLE_PLAIN), wording->text);
    if (letters_width(size, wording->lead) <= pane.width)
        letters_draw(pane, 0, 0, size, style_bold(wording->role), wording->lead);
}

static void draw_at_desk(const Frame *frame, Pane *pane, const Wording *wording) {
    const Caption *caption = &frame->caption;
    const Word count =
        caption->beat ? text_word("%d/%d", caption->beat, caption->beats) : (Word){""};
    const int beside = caption->beat ? text_width(count.text) + 1 : 0;
    const int width = pane->width - MARGIN - 1 - beside;
    const int response = response_height(frame, *pane, width, LETTERS_PLAIN);
    const int lines = clamp_int(canvas_paragraph_lines(wording->text, width) + response,
                                LEAST_LINES, max_int(LEAST_LINES, pane->height / 4) + response);
    const Pane words = pane_take_bottom(pane, lines);
    if (pane->canvas->height >= FRAME_ROOMY_HEIGHT)
        draw_rule(frame, pane_take_bottom(pane, 1));
    pane_fill(pane_part(words, 0, 0, 1, lines), style_of(wording->role),
              frame->settings->ascii ? "|" : "█");
    pane_text_right(words, words.width - 1, lines - 1, style_of(ROLE_DIM), count.text);
    draw_wording(frame, pane_part(words, MARGIN, 0, width, lines), LETTERS_PLAIN, wording);
}

/* Turns what has been written on a band, and its paper, into filled cells. */
static void fill_band(Pane band, Role edge) {
    for (int i = 0; i < band.width * band.height; i++) {
        Cell *cell = canvas_cell(band.canvas, band.x + i % band.width, band.y + i / band.width);
        cell->style = style_filled(i % band.width == 0 ? edge : (Role)cell->style.front);
    }
}

/* Rows for large letters. They go by the screen alone, so the machine keeps still between beats. */
static int rows_for_letters(const Frame *frame, Pane pane) {
    const int line = letters_height(LETTERS_LARGE), height = pane.canvas->height;
    return present_has_letters(frame) && height >= FRAME_ROOMY_HEIGHT
               ? height * 3 / 10 / line * line
               : 0;
}

Pane caption_take_place(const Frame *frame, Pane *pane) {
    const int padding = pane->canvas->height >= PADDED_FROM ? 2 : 0;
    return pane_take_bottom(pane, max_int(LEAST_LINES + padding, rows_for_letters(frame, *pane)));
}

static int height_in(const Frame *frame, Pane pane, LetterSize size, const Wording *wording) {
    const int width = pane.width - 2 * BAND_MARGIN;
    return letters_paragraph_height(size, wording->text, width) +
           response_height(frame, pane, width, size);
}

static LetterSize largest_that_fits(const Frame *frame, Pane pane, const Wording *wording) {
    bool drawable = letters_can_draw(wording->text);
    for (int i = 0; frame->caption.asks && i < frame->caption.choice_count; i++)
        drawable &= letters_can_draw(frame->caption.choices[i].text);
    for (int size = LETTERS_LARGE; drawable && size > LETTERS_PLAIN; size--)
        if (height_in(frame, pane, (LetterSize)size, wording) <= rows_for_letters(frame, pane))
            return (LetterSize)size;
    return LETTERS_PLAIN;
}

static void draw_in_place(const Frame *frame, Pane place, const Wording *wording) {
    const LetterSize size = largest_that_fits(frame, place, wording);
    const int height = min_int(height_in(frame, place, size, wording), place.height);
    const int top = (place.height - height + 1) / 2;
    draw_wording(frame, pane_part(place, BAND_MARGIN, top, place.width - 2 * BAND_MARGIN, height),
                 size, wording);
    if (size == LETTERS_PLAIN)
        fill_band(pane_part(place, 0, top - 1, place.width, height + 2), wording->role);
    else
        pane_fill(pane_part(place, 0, top, 1, height), style_of(wording->role), "█");
}

/* A long caption takes more than the usual place, up to half of the screen. */
static void draw_for_room(const Frame *frame, Pane *pane, const Wording *wording) {
    Pane rest = *pane;
    const int usual = caption_take_place(frame, &rest).height;
    const int wanted = height_in(frame, *pane, LETTERS_PLAIN, wording) +
                       (pane->canvas->height >= PADDED_FROM ? 2 : 0);
    draw_in_place(frame, pane_take_bottom(pane, max_int(usual, min_int(wanted, pane->height / 2))),
                  wording);
}

void caption_draw_sentence(const Frame *frame, Pane place, Role role, const char *text) {
    Frame unscripted = *frame;
    unscripted.caption = (Caption){0};
    Wording wording = {.role = role};
    TEXT_ADD(wording.text, "%s", text);
    draw_in_place(&unscripted, place, &wording);
}

bool caption_draw(const Frame *frame, Pane *pane) {
    if (!frame->caption.text || frame->status.message || rig_fault(&frame->timeline->rig))
        return false;
    const Wording wording = wording_of(&frame->caption);
    (frame->settings->present ? draw_for_room : draw_at_desk)(frame, pane, &wording);
    return true;
}
