/* The help screen: keys, the legend, the commands and the views. It scrolls. */
#include "view/pages.h"
#include "view/screen.h"

typedef struct {
    const char *sample;
    Role role;
    bool filled;
    const char *meaning;
} LegendRow;

static const LegendRow array_legend[] = {
    {"3 × 2", ROLE_BAND, true, "a PE multiplies; one colour"},
    {"", ROLE_PLAIN, false, "for each row that streams in"},
    {"· × 2", ROLE_DIM, false, "idle, keeping its weight"},
    {"→ ↓ 6", ROLE_BAND, false, "operands go right, sums down"},
    {"2", ROLE_PLAIN, false, "underlined: it stays in its PE"},
    {"Σ 6", ROLE_BAND, false, "a sum that stays in its PE"},
    {"▾5", ROLE_LOAD, false, "a shadow weight, next in use"},
    {"6+", ROLE_DIM, false, "a result awaiting more folds"},
    {"!", ROLE_ALERT, true, "this sum has overflowed"},
    {"≠", ROLE_ALERT, true, "changed by a poke or a fault"},
    {"█ ▒ ░", ROLE_BAND, false, "busy, loading, padding"},
    {"╔═╗", ROLE_PLAIN, false, "the selection; why's path"},
    {"load", ROLE_LOAD, false, "stationary values shift in"},
    {"active", ROLE_BUSY, false, "a row enters at PE(0,0)"},
    {"stream", ROLE_BUSY, false, "the same, in `folds`"},
    {"stall", ROLE_WAIT, false, "waiting for weight memory"},
    {"drain", ROLE_SLEEP, false, "the ripple runs out"},
    {"◀ ▶", ROLE_ACCENT, false, "this one, in this cycle"},
    {"R C M", ROLE_PLAIN, false, "rows, columns; rows of A"},
    {"Busy now", ROLE_PLAIN, false, "PEs that multiply this cycle"},
    {"So far", ROLE_PLAIN, false, "useful multiplies ÷ PE-cycles"},
    {"fold", ROLE_PLAIN, false, "one tile's turn on the grid"},
    {"counted", ROLE_PLAIN, false, "until the end, “scheduled”"},
    {"textbook", ROLE_PLAIN, false, "a formula; the rest is counted"},
    {"hops", ROLE_PLAIN, false, "moves from PE to PE"},
    {"reuse", ROLE_PLAIN, false, "multiplies for each value read"},
    {"peak", ROLE_PLAIN, false, "were every PE always busy"},
    {"MAC", ROLE_PLAIN, false, "a multiply and an add"},
    {"TOPS", ROLE_PLAIN, false, "10^12 of either, a second"},
    {0},
};

static const LegendRow dispatch_legend[] = {
    {"A", ROLE_BAND, true, "running on arbiter A"},
    {"B", ROLE_BAND + 1, true, "running on arbiter B"},
    {"•", ROLE_BAND + 5, false, "ready, waiting for an arbiter"},
    {"z", ROLE_SLEEP, false, "asleep on a fetch"},
    {"i c", ROLE_ALERT, false, "missed: code, constants"},
    {"m", ROLE_BAND + 2, false, "asleep on the array"},
    {"|", ROLE_WAIT, false, "waiting at a barrier"},
    {"g3", ROLE_BAND, false, "a wave's work-group"},
    {"↑", ROLE_BUSY, true, "waking: its data has come"},
    {"~", ROLE_DIM, false, "switching between clauses"},
    {"e ✓", ROLE_LOAD, false, "exporting, retired"},
    {"▮▮▯▯", ROLE_BAND, false, "quarters of the wave issued"},
    {"xy···", ROLE_PLAIN, false, "slots filled, of five"},
    {"■ ·", ROLE_BUSY, false, "a lane is on, is masked"},
    {"╱╱", ROLE_ALERT, false, "a tile whose lanes diverged"},
    {"T1.x", ROLE_PLAIN, false, "a register and its channel"},
    {"PV PS", ROLE_PLAIN, false, "the last bundle's results"},
    {"KC0[2]", ROLE_PLAIN, false, "a constant or an argument"},
    {"&x[4]", ROLE_PLAIN, false, "an address in buffer x"},
    {"pinned", ROLE_WAIT, false, "a cache line, safe until used"},
    {"busy", ROLE_BUSY, false, "a bundle enters the ALUs"},
    {"turn", ROLE_WAIT, false, "idle until an arbiter's turn"},
    {"handover", ROLE_ALERT, false, "a turn lost, unwarned"},
    {"empty", ROLE_DIM, false, "the SIMD holds no wave"},
    {"Busy now", ROLE_PLAIN, false, "SIMDs busy in this cycle"},
    {"So far", ROLE_PLAIN, false, "busy clocks ÷ SIMD clocks"},
    {"bundle", ROLE_PLAIN, false, "up to five operations at once"},
    {"clause", ROLE_PLAIN, false, "bundles, or fetches, in a row"},
    {0},
};

static const LegendRow timeline_legend[] = {
    {"━●─", ROLE_ACCENT, false, "past, now, to come; click it"},
    {"◆", ROLE_ACCENT, false, "a bookmark"},
    {"≠", ROLE_ALERT, false, "a poke or a fault was made"},
    {"0/…", ROLE_PLAIN, false, "the length is not yet known"},
    {0},
};

/* Lines are counted from the top of the whole text, which may be above the pane. */
static int draw_heading(Pane pane, int y, const char *title) {
    Pane line = pane_part(pane, 0, y, pane.width, 1);
    widget_heading(&line, title);
    return y + 1;
}

static int draw_rows(Pane pane, int y, const char *title, const LegendRow *row) {
    for (y = draw_heading(pane, y, title); row->sample; row++) {
        Style style = row->filled ? style_filled(row->role) : style_of(row->role);
        style.flags |=
            strncmp(row->meaning, "underlined", strlen("underlined")) == 0 ? STYLE_UNDERLINE : 0;
        pane_text(pane, 0, y, style, row->sample);
        pane_text_cut(pane, 9, y++, style_of(ROLE_PLAIN), row->meaning);
    }
    return y + 1;
}

static int draw_legend(Pane pane, int y, Part part) {
    return part == PART_ARRAY ? draw_rows(pane, y, "Legend: the array", array_legend)
                              : draw_rows(pane, y, "Legend: the dispatcher", dispatch_legend);
}

static void draw_row(Pane pane, int y, const char *name, int indent, const char *text) {
    pane_text(pane, 0, y, style_bold(ROLE_ACCENT), name);
    pane_text_cut(pane, indent, y, style_of(ROLE_PLAIN), text);
}

static int draw_commands(const Frame *frame, Pane pane, int y) {
    y = draw_heading(pane, y, "Commands, after : or -x");
    for (const HelpRow *row = frame->status.commands; row->text; row++)
        draw_row(pane, y++, row->usage.text, 28, row->text);
    y = draw_heading(pane, y + 1, "Views");
    for (const ViewPage *page = view_pages; page->name; page++)
        if (pages_available(page, frame->scene))
            draw_row(pane, y++, page->name, 28, page->help);
    return y;
}

/* Returns the height of the whole text. */
static int draw_text(const Frame *frame, Pane pane, int top) {
    const bool wide = pane.width >= 150;
    const Pane commands = wide ? pane_take_right(&pane, pane.width - 80) : pane;
    pane.width -= wide ? 2 : 0;
    const bool narrow = pane.width < 76;
    const Pane legend = narrow ? pane : pane_take_right(&pane, pane.width / 2);
    pane.width -= narrow ? 0 : 2;
    int left = draw_heading(pane, top, "Keys");
    for (const HelpRow *row = frame->status.keys; row->text; row++)
        draw_row(pane, left++, row->keys.text, 10, row->text);
    left = draw_rows(pane, left + 1, "Legend: the timeline", timeline_legend) - 1;
    const Part first = frame->settings->part, other = (Part)(1 - first);
    int right = draw_legend(legend, narrow ? left + 1 : top, first);
    if (frame->scene->has[other])
        right = draw_legend(legend, right, other);
    const int below = max_int(left + 1, right);
    return max_int(below, draw_commands(frame, commands, wide ? top : below)) - top;
}

void help_draw(const Frame *frame, Pane pane) {
    pane = pane_part(pane, 1, 0, pane.width - 2, pane.height);
    const int height = draw_text(frame, pane_part(pane, 0, 0, pane.width, 0), 0);
    frame->shown->help_scroll = clamp_int(frame->settings->help_scroll, 0, height - pane.height);
    draw_text(frame, pane, -frame->shown->help_scroll);
}
