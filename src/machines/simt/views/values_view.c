/* One warp's variables, lane by lane. The lanes wrap in bands, and scroll if those do not fit. */
#include "machines/simt/model/ptx_memory.h"
#include "machines/simt/model/storage.h"
#include "machines/simt/views/views.h"

#include <inttypes.h>

enum { LEAST_CELL = 4, WIDEST_CELL = 12, NOTE_WIDTH = 7, RECENT_REGISTERS = 6 };

typedef struct {
    const SimtView *view;
    const SimtWarp *warp; /* NULL unless it is in a slot */
    int home, threads, first_thread;
    int shown[SIMT_MOST_VARIABLES], count; /* the variables that have rows */
    int left, cell;
    int written; /* the variable that its latest instruction wrote, in these lanes */
    uint64_t written_lanes, lanes_on;
} Table;

/* An address is given as the element that it leads to. */
static Word text_at(const Table *table, int variable, int lane, int width) {
    const SimtProgram *program = table->view->program;
    const Value value = simt_variable_value(table->view->simt, table->home, variable, lane);
    const PtxRegion region = program->ptx && value.kind == VALUE_INT
                                 ? ptx_region_of(program, (uint64_t)value.integer, 0)
                                 : (PtxRegion){0};
    const uint64_t offset = region.space ? (uint64_t)value.integer - region.base : 0;
    if (region.space && region.array != SIMT_NONE && offset <= region.bytes) {
        const SimtArray *array = &program->arrays[region.array];
        const Word index = text_word("[%" PRIu64 "]", offset / (uint64_t)item_bytes(array->type));
        return text_word("&%.*s%s", max_int(0, width - 1 - text_width(index.text)),
                         array->name.text, index.text);
    }
    return width < WIDEST_CELL ? value_fit(value, width) : value_format(value);
}

static bool is_shown(const Table *table, int variable) {
    for (int i = 0; i < table->count; i++)
        if (table->shown[i] == variable)
            return true;
    return false;
}

/* PTX has hundreds of registers. These are the selected one, and those that arrive last. */
static void choose_registers(Table *table) {
    const SimtView *view = table->view;
    if (view->settings->variable != SIMT_NONE)
        table->shown[table->count++] = view->settings->variable;
    while (table->warp && table->count < RECENT_REGISTERS) {
        const uint32_t *arrivals = simt_arrivals(table->warp);
        uint32_t latest = 0;
        for (int variable = 0; variable < view->program->variable_count; variable++)
            if ((arrivals[variable] & ~SIMT_BY_LOAD) > latest && !is_shown(table, variable))
                latest = arrivals[table->shown[table->count] = variable] & ~SIMT_BY_LOAD;
        if (!latest)
            return;
        table->count++;
    }
}

static void measure(Table *table) {
    const SimtProgram *program = table->view->program;
    const SimtRecord record = simt_record(table->view->simt, table->home);
    table->left = text_width("lane") + 1;
    table->cell = max_int(LEAST_CELL,
                          text_width(text_word(" %d", table->first_thread + table->threads).text));
    if (program->ptx)
        choose_registers(table);
    for (; !program->ptx && table->count < program->variable_count; table->count++)
        table->shown[table->count] = table->count;
    for (const int *variable = table->shown; variable < table->shown + table->count; variable++) {
        table->left = max_int(table->left, text_width(program->variables[*variable].name.text) + 1);
        for (int lane = 0; lane < table->threads; lane++)
            table->cell =
                clamp_int(text_width(text_at(table, *variable, lane, WIDEST_CELL).text) + 1,
                          table->cell, WIDEST_CELL);
    }
    table->written = SIMT_NONE;
    table->lanes_on =
        table->warp && table->warp->phase != SIMT_DONE ? table->warp->path.mask : UINT64_MAX;
    if (!record.count || !table->warp)
        return;
    const SimtList writes = program->instructions[record.entries[record.count - 1].pc].writes;
    table->written = writes.count ? program->lists[writes.first] : SIMT_NONE;
    table->written_lanes = record.entries[record.count - 1].mask;
    if (simt_status(table->view->simt, table->warp) == SIMT_ISSUED)
        table->lanes_on = table->written_lanes;
}

/* Cycles until a variable arrives; 0 if the next cycle can use it. */
static int64_t wait_for(const Table *table, int variable) {
    const int64_t arrival = table->warp && variable != SIMT_NONE
                                ? simt_arrivals(table->warp)[variable] & ~SIMT_BY_LOAD
                                : 0;
    return arrival > table->view->cycle + 1 ? arrival - table->view->cycle : 0;
}

static Style style_at(const Table *table, int variable, int lane) {
    const SimtSettings *settings = table->view->settings;
    if (lane == settings->lane && variable == settings->variable)
        return style_filled(ROLE_ACCENT);
    if (variable == SIMT_NONE)
        return style_of(ROLE_DIM);
    if (wait_for(table, variable) && simt_arrivals(table->warp)[variable] & SIMT_BY_LOAD)
        return style_of(ROLE_SLEEP);
    if (variable == table->written && table->written_lanes >> lane & 1)
        return style_filled(simt_view_colour(table->view, table->view->followed));
    return style_of(table->lanes_on >> lane & 1 ? ROLE_PLAIN : ROLE_FAINT);
}

/* With no variable, it is the row of `id`. */
static void draw_row(const Table *table, Pane line, int variable, int first, int count) {
    const SimtView *view = table->view;
    pane_text(line, 0, 0, variable == SIMT_NONE ? style_of(ROLE_DIM) : style_bold(ROLE_PLAIN),
              variable == SIMT_NONE ? "id" : view->program->variables[variable].name.text);
    for (int lane = first; lane < first + count; lane++) {
        const Pane cell =
            pane_part(line, table->left + (lane - first) * table->cell, 0, table->cell, 1);
        const Word text = variable == SIMT_NONE
                              ? value_fit(value_int(table->first_thread + lane), table->cell - 1)
                              : text_at(table, variable, lane, table->cell - 1);
        pane_print(cell, 1, 0, style_at(table, variable, lane), "%*s", table->cell - 1, text.text);
        pane_set_hit(cell, (Hit){SIMT_HIT_VALUE, variable, table->first_thread + lane});
    }
    if (wait_for(table, variable))
        pane_print(line, table->left + count * table->cell, 0, style_of(ROLE_SLEEP), " in %" PRId64,
                   wait_for(table, variable));
}

static void draw_band(const Table *table, Pane pane, int first, int count) {
    const SimtView *view = table->view;
    const Pane top = pane_take_top(&pane, 1);
    pane_text(top, 0, 0, style_of(ROLE_DIM), "lane");
    for (int lane = first; lane < first + count; lane++)
        pane_print(top, table->left + (lane - first) * table->cell, 0,
                   (Style){table->lanes_on >> lane & 1 ? ROLE_ACCENT : ROLE_FAINT, ROLE_PLAIN,
                           STYLE_UNDERLINE},
                   "%*d", table->cell, lane);
    draw_row(table, pane_take_top(&pane, 1), SIMT_NONE, first, count);
    const int shown = min_int(table->count, pane.height);
    const int focus =
        view->settings->variable == SIMT_NONE ? table->written : view->settings->variable;
    const int start = view->program->ptx ? 0 : widget_scroll(focus, shown, table->count);
    for (int i = start; i < start + shown; i++)
        draw_row(table, pane_take_top(&pane, 1), table->shown[i], first, count);
}

void simt_values_draw(const Frame *frame, Pane pane) {
    const SimtView view = simt_view(frame);
    Table table = {&view, simt_find_warp(view.simt, view.followed),
                   simt_home_of(view.simt, view.followed),
                   simt_warp_threads(view.design, view.followed),
                   .first_thread = simt_first_thread(view.design, view.followed)};
    simt_view_panel(&view, &pane);
    simt_view_heading(&view, &pane);
    pane_take_top(&pane, 1);
    if (table.home == SIMT_NONE) {
        pane_paragraph(
            pane, style_of(ROLE_DIM),
            "In so large a launch, a warp's variables are kept only while it is on an SM.");
        return;
    }
    measure(&table);
    const int room = pane.width - table.left - NOTE_WIDTH;
    int height = (view.program->ptx ? RECENT_REGISTERS : table.count) + 3, across = table.threads;
    while (across > 1 && across * table.cell > room)
        across = (across + 1) / 2;
    while (across > 8 && ceil_div(table.threads, (across + 1) / 2) * height <= pane.height + 1 &&
           room / across < 2 * LEAST_CELL)
        across = (across + 1) / 2;
    table.cell = clamp_int(room / across, table.cell, WIDEST_CELL);
    const int bands = ceil_div(table.threads, across);
    const bool spaced = bands * height <= pane.height + 1;
    height -= !spaced;
    const int shown = clamp_int((pane.height + spaced) / height, 1, bands);
    const int first = widget_scroll(max_int(0, view.settings->lane) / across, shown, bands);
    for (int band = first; band < first + shown; band++)
        draw_band(&table, pane_take_top(&pane, height), band * across,
                  min_int(across, table.threads - band * across));
    if (pane.height > view.program->row_count + 1)
        simt_code_draw_in(&view, pane);
}
