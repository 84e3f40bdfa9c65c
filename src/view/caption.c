#include "view/caption.h"

enum { LEAST_LINES = 2, MARGIN = 2 };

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
    case MARKED_WRONG:
        return chosen ? text_word("✗ No: ") : text_word("✗ Not %.20s: ", caption->guess);
    default: return text_word("%s", caption->marking == MARKED_UNTRIED ? "Answer: " : "");
    }
}

/* The choices, or the prediction, and what to press. Returns the lines that it takes. */
static int draw_response(const Caption *caption, Pane pane, bool bare) {
    int x = 0, y = 0;
    for (int i = 0; i < caption->choice_count; i++) {
        const bool picked = caption->guess[0] == '1' + i;
        if (x > 0 && x + 4 + text_width(caption->choices[i].text) > pane.width) {
            x = 0;
            y++;
        }
        x = pane_print(pane, x, y, picked ? style_filled(ROLE_WAIT) : style_bold(ROLE_WAIT),
                       picked ? "[%d]" : " %d ", i + 1);
        x = pane_text(pane, x + 1, y, picked ? style_bold(ROLE_WAIT) : style_of(ROLE_PLAIN),
                      caption->choices[i].text) +
            2;
    }
    if (caption->choice_count == 0 && (*caption->guess || (caption->listens && !bare))) {
        x = pane_text(pane, 0, 0, style_of(ROLE_WAIT), "Your prediction: ");
        pane_print(pane, x, 0, style_filled(ROLE_WAIT), " %s%s ", caption->guess,
                   caption->listens ? "_" : "");
    }
    return y + 1;
}

static Role role_of(const Caption *caption) {
    return caption->asks                      ? ROLE_WAIT
           : caption->marking == MARKED_RIGHT ? ROLE_BUSY
           : caption->marking == MARKED_WRONG ? ROLE_ALERT
                                              : ROLE_ACCENT;
}

bool caption_draw(const Frame *frame, Pane *pane) {
    const Caption *caption = &frame->caption;
    if (!caption->text || frame->status.message || rig_fault(&frame->timeline->rig))
        return false;
    const Word count =
        caption->beat ? text_word("%d/%d", caption->beat, caption->beats) : (Word){""};
    const int beside = caption->beat ? text_width(count.text) + 1 : 0;
    const int width = pane->width - MARGIN - 1 - beside;
    char lead[2 * sizeof(Word)] = "", text[CAPTION_BYTES + sizeof lead] = "";
    if (caption->marking != MARKED_NOT)
        TEXT_ADD(lead, "%s%s.", verdict_of(caption).text, caption->answer);
    TEXT_ADD(text, "%s%s%s", lead, *lead ? " " : "", caption->text);
    const int response =
        caption->asks ? draw_response(caption, pane_part(*pane, 0, 0, width, 0), true) : 0;
    const int lines = clamp_int(canvas_paragraph_lines(text, width) + response, LEAST_LINES,
                                max_int(LEAST_LINES + response, pane->height / 4));
    Pane words = pane_take_bottom(pane, lines);
    if (pane->canvas->height >= FRAME_ROOMY_HEIGHT)
        draw_rule(frame, pane_take_bottom(pane, 1));
    pane_fill(pane_part(words, 0, 0, 1, lines), style_of(role_of(caption)),
              frame->settings->ascii ? "|" : "█");
    pane_text_right(words, words.width - 1, lines - 1, style_of(ROLE_DIM), count.text);
    words = pane_part(words, MARGIN, 0, width, lines);
    if (caption->asks)
        draw_response(caption, pane_take_bottom(&words, response), frame->settings->bare);
    pane_paragraph(words, style_bold(ROLE_PLAIN), text);
    if (text_width(lead) <= width)
        pane_text(words, 0, 0, style_bold(role_of(caption)), lead);
    return true;
}
