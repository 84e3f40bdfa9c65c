/* Beside or below the lanes: utilisation, clocks by cause, the program and the inspector. */
#include "view/dispatch_view.h"
#include "view/meters.h"

#include <inttypes.h>

enum { LABEL_WIDTH = 12, MASK_WIDTH = 18, INSPECTOR_LINES = 15 };

void dispatch_panel_strip(const DispatchView *view, Pane pane) {
    const Tally tally = meters_tally(view->frame, PART_DISPATCH);
    const Pane labels = pane_take_left(&pane, LABEL_WIDTH);
    pane_text(labels, 0, 0, style_bold(ROLE_PLAIN), "ALU use");
    pane_text(labels, 0, 1, style_bold(ROLE_PLAIN), "Clocks");
    Pane line = pane_take_top(&pane, 1);
    const Pane figures = pane_take_left(&line, 27);
    int x = pane_text(figures, 0, 0, style_of(ROLE_PLAIN), "now ");
    x = pane_print(
        figures, x, 0, style_bold(ROLE_BUSY), "%-5s",
        text_percent(share_of(dispatch_view_busy_simds(view), view->design->simds)).text);
    x = pane_text(figures, x + 2, 0, style_of(ROLE_PLAIN), "so far ");
    pane_text(figures, x, 0, style_bold(ROLE_BUSY),
              text_percent(share_of(tally.work, tally.capacity)).text);
    meters_sparkline(view->frame, line, PART_DISPATCH);

    widget_stacked_bar(pane_take_left(&pane, 25), clock_causes, tally.causes, CLOCK_CAUSES);
    /* The largest losses first, for as long as they fit. */
    int64_t losses[CLOCK_CAUSES];
    memcpy(losses, tally.causes, sizeof losses);
    losses[CLOCK_BUSY] = 0;
    for (x = 2;;) {
        int worst = CLOCK_BUSY;
        for (int cause = 0; cause < CLOCK_CAUSES; cause++)
            worst = losses[cause] > losses[worst] ? cause : worst;
        const Word text = text_word("%s %s", clock_causes[worst].name,
                                    text_percent(share_of(losses[worst], tally.capacity)).text);
        if (!losses[worst] || x + text_width(text.text) > pane.width)
            break;
        x = pane_text(pane, x, 0, style_of(clock_causes[worst].role), text.text) + 2;
        losses[worst] = 0;
    }
}

static ThreadType type_shown(const DispatchView *view) {
    const Wave *selected = dispatch_view_selected(view);
    int type = THREAD_PIXEL;
    while (type > 0 && !view->design->work[type].width)
        type--;
    return selected ? selected->type : (ThreadType)type;
}

/* Each statement, and a mark for every wave of the selected SIMD that is at it. */
void dispatch_panel_program(const DispatchView *view, Pane pane) {
    const ThreadType type = type_shown(view);
    const Program *program = &view->design->work[type].program;
    const Wave *selected = dispatch_view_selected(view);
    widget_heading(&pane,
                   text_word("The %s shader, on SIMD %d", workload_names[type], view->simd).text);
    const int shown = min_int(pane.height, program->count);
    const int first = widget_scroll(selected ? selected->clause.pc : 0, shown, program->count);
    for (int pc = first; pc < first + shown; pc++) {
        Pane line = pane_take_top(&pane, 1);
        const bool here = selected && selected->clause.pc == pc;
        for (int slot = 0; slot < view->slots && line.width > pane.width / 2; slot++) {
            const Wave *wave = dispatcher_wave(view->dispatcher, view->simd, slot);
            const WaveLook look = dispatch_view_look(wave->state, wave->arbiter);
            if (wave->state != WAVE_ABSENT && wave->type == type && wave->clause.pc == pc)
                pane_text(pane_take_right(&line, 1), 0, 0, look.style, look.glyph);
        }
        pane_text(line, 0, 0, style_bold(ROLE_ACCENT), here ? "▶" : "");
        pane_text_cut(line, 2 + 2 * program->statements[pc].depth, 0,
                      here ? style_bold(ROLE_ACCENT) : style_of(ROLE_PLAIN),
                      program->statements[pc].text);
    }
}

static void draw_mask(const DispatchView *view, Pane pane, const Wave *wave) {
    const int width = min_int(wave->lanes.tile_width, 8);
    for (int lane = 0; lane < view->design->wave_size; lane++) {
        const bool on = wave->clause.mask >> lane & 1, present = wave->lanes.present >> lane & 1;
        pane_text(pane, 2 * (lane % width), lane / width, style_of(on ? ROLE_BUSY : ROLE_DIM),
                  on        ? "■"
                  : present ? "·"
                            : " ");
    }
}

void dispatch_panel_inspector(const DispatchView *view, Pane pane) {
    const Wave *wave = dispatch_view_selected(view);
    const Style plain = style_of(ROLE_PLAIN);
    if (!wave) {
        widget_heading(
            &pane, text_word("Slot %d of SIMD %d", view->frame->settings->slot, view->simd).text);
        widget_line(&pane, style_of(ROLE_DIM), "No wave is in it now.");
        return;
    }
    const Workload *work = &view->design->work[wave->type];
    const Word items = wave->type == THREAD_PIXEL
                           ? text_word("tile at %d,%d", wave->lanes.x, wave->lanes.y)
                           : text_word("items from %" PRId64, wave->lanes.first_id);
    widget_heading(&pane, text_word("Wave %" PRId64 ": %s, %s", wave->id,
                                    workload_names[wave->type], items.text)
                              .text);
    const Statement *statement =
        &work->program.statements[min_int(wave->clause.pc, work->program.count - 1)];
    char facts[2][200] = {"", ""};
    TEXT_ADD(facts[0], "%s; at `%.40s`", dispatch_view_status(view, view->simd, wave).text,
             statement->text);
    TEXT_ADD(facts[0], "; scoreboard: %d outstanding",
             dispatcher_outstanding(view->dispatcher, wave));
    TEXT_ADD(facts[1], "admitted in cycle %" PRId64 "; %s; %s issued; %d/%d lanes on",
             wave->admitted, text_plural(work->gprs, "register").text,
             text_plural(wave->bundles, "bundle").text, __builtin_popcountll(wave->clause.mask),
             view->design->wave_size);
    if (pane.height >= 8 && pane.width >= 60)
        draw_mask(view, pane_take_right(&pane, MASK_WIDTH), wave);
    for (int i = 0; i < 2; i++)
        pane_take_top(&pane, pane_paragraph(pane_part(pane, 0, 0, pane.width, pane.height - 1 + i),
                                            plain, facts[i]));
    if (pane.height >= 8)
        draw_mask(view, pane, wave);
}

void dispatch_panel_draw(const DispatchView *view, Pane pane) {
    const Tally tally = meters_tally(view->frame, PART_DISPATCH);
    const bool roomy = pane.height >= 30;
    if (view->frame->settings->slot != NO_SLOT)
        dispatch_panel_inspector(view, pane_take_bottom(&pane, roomy ? INSPECTOR_LINES : 7));
    else
        pane_text(pane_take_bottom(&pane, 1), 0, 0, style_of(ROLE_DIM), "j k or click: a wave");
    meters_utilisation(view->frame, &pane, PART_DISPATCH, dispatch_view_busy_simds(view),
                       view->design->simds, roomy ? 4 : 1);
    pane_take_top(&pane, roomy);
    widget_heading(&pane, "SIMD clocks");
    const ClockCause current = dispatcher_simd(view->dispatcher, view->simd)->cause;
    for (int cause = 0; cause < CLOCK_CAUSES; cause++)
        if (cause != CLOCK_HANDOVER || !view->design->early_warning)
            meters_cause(&pane, &clock_causes[cause], tally.causes[cause], tally.capacity,
                         view->cycle > 0 && cause == (int)current);
    pane_take_top(&pane, roomy);
    pane.height -= roomy;
    if (pane.height >= 3)
        dispatch_panel_program(view, pane);
}
