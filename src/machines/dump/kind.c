#include "machines/dump/kind.h"

#include "machines/dump/play/ui.h"
#include "machines/dump/play/why.h"
#include "machines/dump/verdict/operands.h"
#include "output/results.h"
#include "scene/named_file.h"
#include "scene/trial.h"
#include "session/grid_controls.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static const Key keys[] = {
    {"file", KEY_NODE, .example = "dump.vcd"},
    {"clock", KEY_TEXT, offsetof(DumpDesign, clock), .example = "tb.clk"},
    {"from", KEY_INT, offsetof(DumpDesign, from), 0, INT32_MAX, .example = "100000"},
    {"transpose", KEY_BOOL, offsetof(DumpDesign, transpose), .example = "true"},
    {0},
};

static bool record(DumpDesign *design, const Node *section, Error *error) {
    if (design->transpose && design->inspection->circuit->guess.rule.passes_sums)
        return FAIL(error, keys_place(section, "transpose"),
                    "these sums move, and are always drawn going down; leave out `transpose`");
    if ((design->transpose && !inspection_transpose(design->inspection, error)) ||
        !playback_record(&design->playback, design->inspection, design->from, error))
        return false;
    return design->playback.end > design->playback.first ||
           FAIL(error, keys_place(section, "from"),
                "the dump ends before cycle %d; give an earlier one", design->from);
}

static bool read_section(void *data, Scene *scene, const Node *section, Error *error) {
    DumpDesign *design = data;
    design->from = -1;
    if (!keys_read(section, "`dump`", keys, design, error) ||
        (!scene->stands_for_file && !keys_require(section, "`dump`", keys, "file", error)))
        return false;
    if (scene->machine_count > 1)
        return FAIL(error, section->place,
                    "a dump plays by itself; remove the other machine, or compare them with "
                    "`systole check SCENE DUMP`");
    if (!scene_trial_allows(scene, INFINITY, error)) /* a dump has no limit to its size */
        return false;
    const Node *file = document_get(section, "file");
    char *path = file ? named_file_path(scene, file, error) : NULL;
    if (path || !file)
        design->inspection =
            inspection_make(path ? path : scene->name, (LearnHints){design->clock, false}, error);
    free(path);
    return design->inspection && record(design, section, error);
}

static void free_design(void *data) {
    DumpDesign *design = data;
    playback_free(&design->playback);
    inspection_free(design->inspection);
}

static void list_results(const void *design, Suggestion *names) {
    (void)design;
    text_consider(names, "a");
    text_consider(names, "b");
}

static bool save_result(const Machine *machine, const char *name, const char *path, Error *error) {
    return operands_save(dump_design(machine)->inspection, *name == 'a' ? PORT_A : PORT_B, path,
                         error);
}

static bool select_pe(Session *session, int word, const char *text, Error *error) {
    (void)word;
    return grid_select(session, &dump_ops, text, error);
}

static Word opening(const Scene *scene) {
    const DumpDesign *design = scene_design(scene, &dump_ops);
    const Playback *playback = &design->playback;
    const Verdict *verdict = &design->inspection->verdict;
    const int cols = playback->circuit->grid.cols;
    if (verdict->kind == VERDICT_FAULTY && verdict->first.cycle >= playback->first &&
        verdict->first.cycle < playback->end)
        return text_word("goto %" PRId64 "; select pe %d %d", verdict->first.cycle,
                         verdict->first.culprit / cols, verdict->first.culprit % cols);
    return playback->first ? text_word("goto %" PRId64, playback->first) : (Word){""};
}

static const MachineControls controls = {
    .select_words = (const char *const[]){"pe", NULL},
    .select = select_pe,
    .move = grid_move,
    .has_selection = grid_has_selection,
    .name_selection = grid_name_selection,
    .deselect = grid_deselect,
    .click = grid_click,
    .zoom_levels = grid_zoom_levels,
    .zoom = grid_zoom,
    .show_line = grid_show_line,
    .restate = grid_restate,
    .opening = opening,
};

const MachineKind dump_kind = {
    .ops = &dump_ops,
    .keys = keys,
    .example = "{file: dump.vcd}",
    .design_size = sizeof(DumpDesign),
    .read = read_section,
    .create = dump_create,
    .free_design = free_design,
    .endings = (const char *const[]){".vcd", ".fst", NULL},
    .events = (const EventName[]){{"fault", "dump.faults"}, {0}},
    .why = &dump_why,
    .results =
        &(const ResultOps){(const char *const[]){"a", "b", NULL}, list_results, NULL, save_result},
    .ui = &dump_ui,
    .controls = &controls,
};
