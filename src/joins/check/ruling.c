#include "joins/check/ruling.h"

#include "joins/check/scene_results.h"
#include "machines/array/model/array.h"

#include <inttypes.h>
#include <string.h>

enum { MANY_MULTIPLIES = 1 << 16 };

static bool is_named(const Check *check, const char *name) {
    return check && check->wrong && strcmp(check->diagnosis.name, name) == 0;
}

/* The first PE has nothing yet to show, as in any design with a deeper pipeline. */
static bool starts_late(const Check *check) {
    const Difference *first = check && check->wrong ? &check->first : NULL;
    return first && !first->row && !first->col && first->seen.known >> REG_SUM & 1 &&
           !first->seen.found[REG_SUM] && check->wrong_in[REG_SUM] && !is_named(check, "overflow");
}

/* Another timing can give these by accident. The others explain values, and stand. */
static bool has_firm_diagnosis(const Check *check) {
    if (starts_late(check))
        return false;
    if (is_named(check, "accumulator-not-cleared"))
        return !(check->first.seen.known >> REG_SUM & 1);
    return check && check->wrong && diagnose_is_known(&check->diagnosis) &&
           !is_named(check, "late-pe") && !is_named(check, "missing-skew");
}

static bool has_models_timing(const Inspection *inspection) {
    const Grid *grid = &inspection->circuit->grid;
    return inspection->verdict.outcome.pace == PACE_STEADY &&
           grid->row_delays[grid->rows - 1] == grid->rows - 1 &&
           grid->col_delays[grid->cols - 1] == grid->cols - 1 &&
           inspection->circuit->guess.rule.lag <= 2;
}

static bool keep_check(Ruling *ruling) {
    inspection_free(ruling->inspection);
    ruling->inspection = NULL;
    return ruling->check != NULL;
}

static bool keep_inspection(Ruling *ruling) {
    check_free(ruling->check);
    ruling->check = NULL;
    return true;
}

/* Every operand is on time, and so is the first wrong sum. */
static bool has_only_wrong_sums(const Check *check) {
    const Difference *first = &check->first;
    const Observation *before = check_observation(check, first->cycle - 1, first->row, first->col);
    const int64_t found = first->seen.found[REG_SUM];
    return check->agreeing >> REG_A & check->agreeing >> REG_B & 1 && !check->wrong_in[REG_A] &&
           !check->wrong_in[REG_B] && found && (!before || before->found[REG_SUM] != found);
}

/* No peer comes before the first PE, to show that the others' timing is the model's. */
static bool first_is_late(const Check *check) {
    return is_named(check, "late-pe") && !check->first.row && !check->first.col;
}

static bool looks_faulty(const Check *check) {
    return has_firm_diagnosis(check) ||
           (check_keeps_time(check) && !starts_late(check) && !first_is_late(check) &&
            (diagnose_is_known(&check->diagnosis) || 4 * check->wrong <= check->compared));
}

static bool doubt_timing(const Check *check, Error *error) {
    return FAIL(error, (Place){vcd_header(check->reader)->path, 0},
                "I cannot follow this design: %" PRId64 " of %" PRId64
                " multiplies differ from the model's, and it may only have another timing. "
                "Check the scene's size, dataflow and matrices; simulate with varied numbers other "
                "than 0 and 1; or give --strict, to see the first difference",
                check->wrong, check->compared);
}

/* Most sums agree, and no zeros explain that, so the right register was compared. */
static bool has_few_wrong_sums(const Check *check) {
    return has_only_wrong_sums(check) && 4 * check->wrong <= check->compared &&
           8 * check->with_zeros <= check->compared;
}

/* No other timing agrees for so long, and a long dump cannot spare a pass to make sure. */
static bool has_proved_its_timing(const Check *check) {
    return check->compared - check->wrong - check->with_zeros >= MANY_MULTIPLIES;
}

/* Another timing fails the model's comparison too, and with zeros it can pass for any fault. So a
 * design that does make the scene's results is excused, unless it may be only a wire that has them,
 * and not the register that it feeds. */
static bool is_excused(const Check *check) {
    return check && check->wrong && !is_named(check, "overflow") && !has_few_wrong_sums(check) &&
           !has_proved_its_timing(check) && scene_results_all_appear(check->design, check->reader);
}

/* With no rule learnt, only the model's comparison is left. */
static bool rule_by_model(Ruling *ruling, const Error *doubt, Error *error) {
    const Check *check = ruling->check;
    if (!check && (!*error->text || (strstr(error->text, "cannot find the PEs") &&
                                     strstr(doubt->text, "$dumpvars"))))
        *error = *doubt;
    if (!check || !check->wrong || is_named(check, "overflow") ||
        ((has_only_wrong_sums(check) || looks_faulty(check)) && !is_excused(check)))
        return keep_check(ruling);
    return doubt_timing(check, error);
}

/* The PEs keep the rule, so lateness may be the design's own timing. A single late multiply is the
 * last, after a stall. */
static bool one_is_late(const Check *check, const Inspection *inspection) {
    return is_named(check, "late-pe") && check->wrong > 1 && !first_is_late(check) &&
           check_keeps_time(check) &&
           2 * check->wrong_in[REG_SUM] < inspection->verdict.outcome.multiplies;
}

static bool rule_on_right_pes(Ruling *ruling, const ArrayDesign *design, Error *error) {
    const Check *check = ruling->check;
    const Inspection *inspection = ruling->inspection;
    SceneResults results;
    const bool excused = is_excused(check);
    if (!excused && (has_firm_diagnosis(check) || one_is_late(check, inspection)))
        return keep_check(ruling);
    if (!scene_results_find(design, inspection, &results, error))
        return false;
    if (results.others)
        return FAIL(error, (Place){inspection->path, 0},
                    "the design makes the scene's results, and %" PRId64
                    " more that the scene has not; give the scene the testbench's whole matrices",
                    results.others);
    if (results.sought && results.found == results.sought) {
        TEXT_ADD(ruling->note.text,
                 "The design has not the model's timing or registers, but its PEs agree, and it "
                 "makes the scene's results. --strict demands the model's timing.");
        return keep_inspection(ruling);
    }
    if (check && (has_models_timing(inspection) || check_keeps_time(check)))
        return excused ? doubt_timing(check, error) : keep_check(ruling);
    return FAIL(error, (Place){inspection->path, 0},
                "every PE keeps the rule, but I find only %" PRId64 " of the scene's %" PRId64
                " results, so they may be fed other matrices%s; "
                "see which with `systole check DUMP --save a=a.csv --save b=b.csv`, and correct "
                "the scene or the testbench",
                results.found, results.sought,
                inspection->circuit->guess.rule.shift ? ", or the scene lacks their fixed point"
                                                      : "");
}

/* The model names the first register that differs, and the inspection the PE that sent it. */
static bool rule_on_fault(Ruling *ruling) {
    Check *check = ruling->check;
    const Verdict *verdict = &ruling->inspection->verdict;
    const int cols = ruling->inspection->circuit->grid.cols;
    if (check && !check->wrong && verdict->first.kind == BREACH_RESULT)
        return keep_inspection(ruling);
    if (check && !check->wrong) {
        if (!verdict->shared)
            TEXT_ADD(ruling->note.text,
                     "Outside the scene's run, %s breaks the rule at #%" PRIu64
                     "; check the dump without the scene.",
                     circuit_pe_name(ruling->inspection->circuit, verdict->first.culprit).text,
                     verdict->first.time);
        return keep_check(ruling);
    }
    const bool same_pe =
        check && check->first.row * cols + check->first.col == verdict->first.culprit;
    const bool is_timely =
        check && (has_models_timing(ruling->inspection) || check_keeps_time(check));
    if (is_timely && diagnose_is_known(&check->diagnosis) &&
        (same_pe || verdict->shared || verdict->first.kind != BREACH_LINK))
        return keep_check(ruling);
    if (is_timely && same_pe && !diagnose_is_known(&verdict->diagnosis))
        return keep_check(ruling);
    if (is_named(check, "late-pe") && strcmp(verdict->diagnosis.name, "late-link") == 0 &&
        is_timely)
        ruling->inspection->verdict.diagnosis.name = check->diagnosis.name;
    return keep_inspection(ruling);
}

static bool has_scenes_grid(const Inspection *inspection, const ArrayDesign *design) {
    const Circuit *circuit = inspection->circuit;
    return circuit->grid.rows == design->rows && circuit->grid.cols == design->cols &&
           circuit->guess.rule.passes_sums == (design->dataflow != DATAFLOW_OS);
}

/* The zeros that looked like a missing skew may be the scene's own. */
static bool clear_of_skew(Inspection *inspection, const ArrayDesign *design, Error *error) {
    SceneResults results;
    if (!scene_results_find(design, inspection, &results, error))
        return false;
    if (results.sought && results.found == results.sought)
        inspection->verdict.kind = VERDICT_RIGHT;
    return true;
}

static bool rule_by_both(Ruling *ruling, const ArrayDesign *design, Error *error) {
    Inspection *inspection = ruling->inspection;
    const Circuit *circuit = inspection->circuit;
    ruling->transposed = scene_results_are_transposed(design, inspection);
    if (ruling->transposed && !inspection_transpose(inspection, error))
        return false;
    if (inspection->verdict.rests_on_zeros && !clear_of_skew(inspection, design, error))
        return false;
    if (inspection->verdict.kind == VERDICT_DOUBTFUL)
        return rule_by_model(ruling, &inspection->verdict.doubt, error);
    if (!has_scenes_grid(inspection, design) && ruling->check &&
        (!ruling->check->wrong ||
         (has_firm_diagnosis(ruling->check) && !is_excused(ruling->check))))
        return keep_check(ruling);
    if (!has_scenes_grid(inspection, design))
        return FAIL(error, (Place){inspection->path, 0},
                    "I find a %d×%d grid whose sums %s, and the scene's is not; set the scene's "
                    "rows, cols and dataflow, or check the dump without it",
                    circuit->grid.rows, circuit->grid.cols,
                    circuit->guess.rule.passes_sums ? "move (ws or is)" : "stay (os)");
    if (inspection->verdict.kind == VERDICT_FAULTY)
        return rule_on_fault(ruling);
    return ruling->check && !ruling->check->wrong ? keep_check(ruling)
                                                  : rule_on_right_pes(ruling, design, error);
}

/* Looking for the model's run where it is not takes several passes, which a long dump cannot spare.
 */
static bool is_long_and_different(const Inspection *inspection, const ArrayDesign *design) {
    const Circuit *circuit = inspection->circuit;
    const bool is_turned = circuit->grid.rows == design->cols &&
                           circuit->grid.cols == design->rows && design->dataflow == DATAFLOW_OS &&
                           !circuit->guess.rule.passes_sums;
    return inspection->verdict.kind != VERDICT_DOUBTFUL &&
           inspection->verdict.outcome.multiplies >= MANY_MULTIPLIES &&
           !(has_models_timing(inspection) && (is_turned || has_scenes_grid(inspection, design)));
}

bool ruling_reach(Ruling *ruling, const CheckRequest *request, Timeline *timeline, Error *error) {
    const ArrayDesign *design = array_schedule(array_in(&timeline->system))->design;
    const bool model_only = request->strict || request->map;
    Error doubt = *error = (Error){""};
    *ruling = (Ruling){
        .inspection = model_only ? NULL
                                 : inspection_make(request->dump,
                                                   (LearnHints){request->clock, true}, &doubt)};
    const Inspection *quick = ruling->inspection;
    if (!quick || !is_long_and_different(quick, design))
        ruling->check = check_run(request, timeline, error);
    if (model_only)
        return ruling->check != NULL;
    /* After a match, it is only the way out of the PEs that is left to follow. */
    const bool is_settled =
        ruling->check && (!ruling->check->wrong || (quick && has_firm_diagnosis(ruling->check)));
    if (!is_settled &&
        (!quick || inspection_is_partial(quick) || quick->verdict.kind == VERDICT_DOUBTFUL)) {
        inspection_free(ruling->inspection);
        ruling->inspection =
            inspection_make(request->dump, (LearnHints){request->clock, false}, &doubt);
    }
    return ruling->inspection ? rule_by_both(ruling, design, error)
                              : rule_by_model(ruling, &doubt, error);
}

void ruling_free(Ruling *ruling) {
    check_free(ruling->check);
    inspection_free(ruling->inspection);
}
