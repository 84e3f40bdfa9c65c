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

bool caption_draw(const Frame *frame, Pane *pane) {
    const Caption *caption = &frame->caption;
    if (!caption->text || frame->status.message || rig_fault(&frame->timeline->rig))
        return false;
    const Word count =
        caption->beat ? text_word("%d/%d", caption->beat, caption->beats) : (Word){""};
    const int beside = caption->beat ? text_width(count.text) + 1 : 0;
    const int width = pane->width - MARGIN - 1 - beside;
    const int lines = clamp_int(canvas_paragraph_lines(caption->text, width), LEAST_LINES,
                                max_int(LEAST_LINES, pane->height / 4));
    Pane words = pane_take_bottom(pane, lines);
    if (pane->canvas->height >= FRAME_ROOMY_HEIGHT)
        draw_rule(frame, pane_take_bottom(pane, 1));
    pane_fill(pane_part(words, 0, 0, 1, lines), style_of(ROLE_ACCENT),
              frame->settings->ascii ? "|" : "█");
    pane_text_right(words, words.width - 1, lines - 1, style_of(ROLE_DIM), count.text);
    pane_paragraph(pane_part(words, MARGIN, 0, width, lines), style_bold(ROLE_PLAIN),
                   caption->text);
    return true;
}
