/* Selecting cells, and choosing among a loop nest's mappings. */
#include "machines/cells/kind.h"
#include "machines/cells/loops/explore.h"
#include "machines/cells/model/probes.h"
#include "machines/cells/views/cells_view.h"
#include "scene/open.h"
#include "session/commands.h"
#include "session/grid_controls.h"
#include "session/session_runs.h"

#include <inttypes.h>
#include <string.h>

enum { SELECT_CELL, SELECT_MAPPING };

static const char *const select_words[] = {"cell", "mapping", NULL};

static CellsSettings *settings_in(Session *session) {
    return (void *)&session_settings(session, &cells_ops)->state;
}

static bool is_exploring(const Session *session) {
    return session_view(session)->work == &cells_explore_work;
}

static bool explore_slice(Session *session) {
    return run_work_slice(session->runs.items[0], &cells_explore_work, &cells_ops,
                          session_settings(session, &cells_ops));
}

/* On a screen it is worked out between frames, and may not be done yet unless this `waits`. */
static const CellsExploration *exploration_of(Session *session, bool waits) {
    while (!explore_slice(session) && (waits || !session->realtime))
        continue;
    return run_results(session->runs.items[0], &cells_explore_work, &cells_ops);
}

static bool prepare(Session *session, const char *command, const char *arguments) {
    const bool selects = strcmp(command, "select") == 0;
    const bool needs_mappings =
        is_exploring(session)
            ? selects || strcmp(command, "open") == 0
            : selects && text_starts_with(arguments, select_words[SELECT_MAPPING]);
    return !needs_mappings || !cells_design_in(session_scene(session))->loops ||
           explore_slice(session);
}

static void select_cell(Session *session, int cell) {
    GridSettings *grid = &settings_in(session)->grid;
    grid->pe_selected = true;
    grid->pe_row = cell / grid->cols;
    grid->pe_col = cell % grid->cols;
}

static bool select_mapping(Session *session, const char *text, Error *error) {
    int64_t number = 0;
    if (!command_read_numbers(text, &number, 1))
        return FAIL(error, NOWHERE, "`select mapping` needs a number; write `select mapping 1`");
    if (!command_view(session, "explore", error))
        return false;
    const int count = exploration_of(session, true)->count;
    if (number < 1 || number > count)
        return FAIL(error, NOWHERE, "there is no mapping %" PRId64 "; use 1 to %d", number, count);
    settings_in(session)->mapping = (int)number - 1;
    return true;
}

static bool select_named(Session *session, int word, const char *text, Error *error) {
    int64_t at[2] = {0, 0};
    if (!session_focus_on(session, &cells_ops, error))
        return false;
    if (word == SELECT_MAPPING)
        return select_mapping(session, text, error);
    const CellsDesign *design = cells_design_in(session_scene(session));
    if (!(design->rows == 1 && command_read_numbers(text, at + 1, 1)) &&
        !command_read_numbers(text, at, 2))
        return FAIL(error, NOWHERE, "`select cell` needs its place; write `select cell %s`",
                    design->rows == 1 ? "1" : "1 2");
    if (!machine_check_index(at[0], design->rows, "row", error) ||
        !machine_check_index(at[1], design->cols, design->rows == 1 ? "cell" : "column", error))
        return false;
    select_cell(session, (int)(at[0] * design->cols + at[1]));
    return true;
}

/* Where the shape has no cell, the selection goes on to the next that it has. */
static bool move(Session *session, int down, int right, Error *error) {
    const CellsDesign *design = cells_design_in(session_scene(session));
    CellsSettings *settings = settings_in(session);
    if (is_exploring(session)) {
        settings->mapping = clamp_int(settings->mapping + down + 10 * right, 0,
                                      exploration_of(session, false)->count - 1);
        return true;
    }
    grid_move(session, down, right, error);
    int cell = settings->grid.pe_row * design->cols + settings->grid.pe_col;
    const int row = settings->grid.pe_row * design->cols;
    for (int away = 1; !design->exists[cell] && away < design->cols; away++)
        for (int side = -1; side <= 1; side += 2) {
            const int col = settings->grid.pe_col + side * away * (right < 0 ? -1 : 1);
            cell = col >= 0 && col < design->cols && design->exists[row + col] ? row + col : cell;
        }
    select_cell(session, design->exists[cell] ? cell : design->cells[0]);
    return true;
}

static Word name_selection(const Session *session) {
    const GridSettings *settings = settings_state(&session->screen.settings, &cells_ops);
    const CellsDesign *design = cells_design_in(session_scene(session));
    return settings->pe_selected
               ? text_word(
                     "%s.%s",
                     cells_cell_name(design, settings->pe_row * design->cols + settings->pe_col)
                         .text,
                     design->registers[design->principal].name.text)
               : (Word){""};
}

static const char *open_mapping(Session *session) {
    const CellsExploration *exploration = exploration_of(session, false);
    Error overrides[2], error;
    if (!exploration->done || !exploration->count)
        return "explore";
    const int chosen = min_int(settings_in(session)->mapping, exploration->count - 1);
    cells_mapping_overrides(cells_design_in(session_scene(session))->loops,
                            &exploration->mappings[chosen], overrides);
    Scene *scene = scene_vary_all(
        session_scene(session),
        (Overrides){(const char *[]){overrides[0].text, overrides[1].text}, 2}, &error);
    if (!scene) {
        session_say(session, true, error.text);
        return "explore";
    }
    session_adopt_afresh(session, scene);
    return "grid";
}

static const char *open_selection(Session *session) {
    if (is_exploring(session))
        return open_mapping(session);
    return strcmp(session_view(session)->name, "table") == 0 ? "grid" : "table";
}

static const char *way_out(const Scene *scene) {
    return cells_design_in(scene)->loops ? "explore" : NULL;
}

static Word click(const Scene *scene, Hit hit) {
    if (hit.kind == CELLS_HIT_MAPPING)
        return text_word("select mapping %" PRId64, hit.major + 1);
    (void)scene;
    return hit.kind == HIT_PE ? text_word("select cell %" PRId64 " %d", hit.major, hit.minor)
                              : (Word){""};
}

static void show_subject(Session *session, const Location *subject) {
    CellsSpot spot;
    Error unused;
    if (cells_locate(cells_in(session_system(session)), subject, &spot, &unused) &&
        spot.cell != CELLS_NONE)
        select_cell(session, spot.cell);
}

static void show_line(Session *session, const ExplanationLine *line) {
    select_cell(session, line->row * settings_in(session)->grid.cols + line->col);
}

static void restate(const Session *session, FILE *out) {
    grid_restate_as(session, &cells_ops, "cell", out);
}

const MachineControls cells_controls = {
    .prepare = prepare,
    .select_words = select_words,
    .select = select_named,
    .move = move,
    .has_selection = grid_has_selection,
    .name_selection = name_selection,
    .deselect = grid_deselect,
    .way_out = way_out,
    .open = open_selection,
    .click = click,
    .zoom_levels = grid_zoom_levels,
    .zoom = grid_zoom,
    .has_symbols = true,
    .show_subject = show_subject,
    .show_line = show_line,
    .restate = restate,
};
