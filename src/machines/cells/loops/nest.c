#include "machines/cells/loops/nest.h"

#include "base/memory.h"
#include "machines/cells/loops/statement.h"
#include "machines/cells/scene/registers.h"
#include "machines/cells/scene/step_reader.h"
#include "scene/trial.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_ELEMENTS = 1 << 24 };

const Key cells_loop_keys[] = {
    {"for", KEY_NODE, .example = "{i: 4, k: 3}"},
    {"do", KEY_NODE, .example = "y[i] += w[k] * x[i + k]"},
    {"time", KEY_NODE, .example = "i + 2 * k"},
    {"place", KEY_NODE, .example = "[k]"},
    {"data", KEY_NODE, .example = "{w: [3, 2, 1], x: x.csv}"},
    {0},
};

void cells_affine_range(const CellsLoops *loops, const CellsAffine *affine, int64_t range[2]) {
    range[0] = range[1] = affine->constant;
    for (int i = 0; i < loops->count; i++)
        range[affine->factors.of[i] > 0] +=
            (int64_t)affine->factors.of[i] * (loops->sizes.of[i] - 1);
}

Word cells_affine_text(const CellsLoops *loops, const CellsAffine *affine, bool compact) {
    const char *gap = compact ? "" : " ";
    Word text = {""};
    for (int i = 0; i <= loops->count; i++) {
        const int factor = i < loops->count ? affine->factors.of[i] : affine->constant;
        if (!factor && (i < loops->count || *text.text))
            continue;
        if (*text.text)
            TEXT_ADD(text.text, "%s%c%s", gap, factor < 0 ? '-' : '+', gap);
        else if (factor < 0)
            TEXT_ADD(text.text, "-");
        if (abs(factor) != 1 || i == loops->count)
            TEXT_ADD(text.text, "%d%s", abs(factor), compact || i == loops->count ? "" : " * ");
        TEXT_ADD(text.text, "%s", i < loops->count ? loops->names[i].text : "");
    }
    return text;
}

Error cells_point_text(const CellsLoops *loops, CellsPoint point) {
    Error text = {""};
    for (int i = 0; i < loops->count; i++)
        TEXT_ADD(text.text, "%s%s=%d", i ? ", " : "", loops->names[i].text, point.of[i]);
    return text;
}

static bool read_for(CellsLoops *loops, const Node *map, Error *error) {
    double iterations = 1;
    if (map->kind != NODE_MAP || map->count == 0 || map->count > 2 * CELLS_MOST_LOOPS)
        return FAIL(error, map->place,
                    "`for` needs 1 to %d loops, each with its count; write {i: 4, k: 3}",
                    CELLS_MOST_LOOPS);
    loops->sizes = (CellsPoint){{1, 1, 1}};
    for (; 2 * loops->count < map->count; loops->count++) {
        Node *const *entry = map->items + (ptrdiff_t)2 * loops->count;
        const char *name = entry[0]->spelling ? entry[0]->spelling : entry[0]->text;
        const Key size = {name, KEY_INT, .low = 1, .high = CELLS_MOST_ITERATIONS, .example = "4"};
        for (int i = 0; i < 2 * loops->count; i += 2)
            if (strcmp(map->items[i]->text, entry[0]->text) == 0)
                return FAIL(error, entry[0]->place, "two loops are called `%.40s`; rename one",
                            name);
        if (!cells_check_name(name, entry[0]->place, error) ||
            !keys_read_one(entry[1], &size, &loops->sizes.of[loops->count], error))
            return false;
        loops->names[loops->count] = text_word("%s", name);
        iterations *= loops->sizes.of[loops->count];
    }
    return iterations <= CELLS_MOST_ITERATIONS ||
           FAIL(error, map->place, "the loops have over %d iterations; shorten them",
                CELLS_MOST_ITERATIONS);
}

/* Without either, time is the sum of the indices, and the place is all of them but the last. */
static bool read_mapping(CellsLoops *loops, const Node *node, Error *error) {
    const Node *time = document_get(node, "time"), *place = document_get(node, "place");
    const int wanted = loops->count - 1;
    if (!time && !place) {
        for (int i = 0; i < loops->count; i++)
            loops->time.factors.of[i] = 1;
        for (int i = 0; i < wanted; i++)
            loops->place[2 - wanted + i].factors.of[i] = 1;
        return true;
    }
    if (!keys_require(node, "`loops`", cells_loop_keys, "time", error) ||
        (wanted && !keys_require(node, "`loops`", cells_loop_keys, "place", error)) || !time ||
        !cells_read_affine(loops, time, "time", &loops->time, error))
        return false;
    const bool listed = place && place->kind == NODE_LIST;
    if (place && (listed ? place->count : 1) != wanted)
        return FAIL(error, place->place,
                    "`place` needs one entry fewer than `for` has loops; give it %d", wanted);
    for (int i = 0; place && i < wanted; i++)
        if (!cells_read_affine(loops, listed ? place->items[i] : place, "place",
                               &loops->place[2 - wanted + i], error))
            return false;
    return true;
}

static bool measure(const CellsLoops *loops, CellsVariable *variable, const char *name, Place place,
                    Error *error) {
    int64_t range[CELLS_MOST_RANK][2];
    for (int i = 0; i < CELLS_MOST_RANK; i++) {
        cells_affine_range(loops, &variable->subscripts[i], range[i]);
        if (range[i][0] < 0)
            return FAIL(error, place,
                        "a subscript of `%s` comes to %" PRId64 "; add %" PRId64
                        " to it, since they start at 0",
                        name, range[i][0], -range[i][0]);
        variable->sizes[i] = (int)min_i64(range[i][1] + 1, MOST_ELEMENTS + 1);
    }
    return (int64_t)variable->sizes[0] * variable->sizes[1] <= MOST_ELEMENTS ||
           FAIL(error, place, "`%s` would have over %d elements; make its subscripts smaller", name,
                MOST_ELEMENTS);
}

static bool take_data(Scene *scene, CellsVariable *variable, const char *name, Numbers *numbers,
                      Place place, Error *error) {
    int *sizes = numbers->shape.sizes;
    const size_t count = (size_t)variable->sizes[0] * (size_t)variable->sizes[1];
    if (!numbers->shape.rank) {
        variable->data = memory_zeroed(count, sizeof(double));
        for (size_t i = 0; i < count; i++)
            variable->data[i] = numbers->values[0];
        return true;
    }
    if (variable->rank < 2 && sizes[1] == 1)
        numbers->shape = (Shape){2, {1, sizes[0]}};
    const bool short_of = sizes[0] < variable->sizes[0] || sizes[1] < variable->sizes[1] ||
                          (variable->rank < 2 && sizes[0] > 1);
    Error note;
    error_set(&note, place, "`%s` is given as %dx%d, and the loops use %dx%d; %s", name, sizes[0],
              sizes[1], variable->sizes[0], variable->sizes[1],
              short_of ? "give that many, or change `for`" : "the rest is ignored");
    if (short_of) {
        *error = note;
        return false;
    }
    if (numbers->count > count)
        scene_add_notice(scene, note.text);
    memcpy(variable->sizes, sizes, sizeof variable->sizes);
    variable->data = numbers->values;
    numbers->values = NULL;
    return true;
}

static bool read_data(CellsDesign *design, Scene *scene, int index, const Node *given,
                      Error *error) {
    CellsVariable *variable = &design->loops->variables[index];
    const char *name = design->registers[index].name.text;
    Numbers numbers = {.values = NULL};
    if (given) {
        const bool good =
            cells_read_numbers(design, scene, given, index, variable->sizes, &numbers, error) &&
            take_data(scene, variable, name, &numbers, given->place, error);
        design->registers[index].supply.uniform = !numbers.shape.rank;
        numbers_free(&numbers);
        return good;
    }
    if (index)
        numbers_make_up((Shape){2, {variable->sizes[0], variable->sizes[1]}}, index + 1, &numbers);
    design->registers[index].supply.uniform = !index;
    design->made_up |= index > 0;
    variable->data = index ? numbers.values
                           : memory_zeroed((size_t)variable->sizes[0] * (size_t)variable->sizes[1],
                                           sizeof(double));
    return true;
}

static bool check_data_names(const CellsDesign *design, const Node *data, Error *error) {
    if (data && data->kind != NODE_MAP)
        return FAIL(error, data->place,
                    "`data` needs the variables' names; write {w: [3, 2, 1], x: x.csv}");
    for (int i = 0; data && i < data->count; i += 2) {
        const Node *key = data->items[i];
        Suggestion suggestion = {.given = key->spelling ? key->spelling : key->text};
        for (int each = 0; each < design->register_count; each++)
            text_consider(&suggestion, design->registers[each].name.text);
        bool known = false;
        for (int each = 0; each < design->register_count; each++)
            known |= document_get(data, design->registers[each].name.text) == data->items[i + 1];
        if (!known)
            return suggestion.known
                       ? FAIL(error, key->place, "`%s` is given twice; keep one", suggestion.given)
                       : FAIL(error, key->place, "`do` has no variable `%.40s`; %s",
                              suggestion.given, text_advice(&suggestion));
    }
    return true;
}

static bool read_variables(CellsDesign *design, Scene *scene, const Node *node, Error *error) {
    const Node *data = document_get(node, "data");
    Error missing = {""}, note;
    if (!check_data_names(design, data, error))
        return false;
    for (int i = 0; i < design->register_count; i++) {
        const char *name = design->registers[i].name.text;
        if (!measure(design->loops, &design->loops->variables[i], name, keys_place(node, "do"),
                     error) ||
            !read_data(design, scene, i, document_get(data, name), error))
            return false;
        if (i && !document_get(data, name))
            TEXT_ADD(missing.text, "%s`%s`", *missing.text ? ", " : "", name);
    }
    error_set(&note, keys_place(node, "data"), "`data` lacks %s, so random digits stand in",
              missing.text);
    if (*missing.text)
        scene_add_notice(scene, note.text);
    return true;
}

bool cells_read_nest(CellsDesign *design, Scene *scene, const Node *node, Error *error) {
    design->loops = memory_zeroed(1, sizeof *design->loops);
    return keys_read(node, "`loops`", cells_loop_keys, NULL, error) &&
           keys_require(node, "`loops`", cells_loop_keys, "for", error) &&
           keys_require(node, "`loops`", cells_loop_keys, "do", error) &&
           read_for(design->loops, document_get(node, "for"), error) &&
           scene_trial_allows(scene, 4.0 * cells_iterations(design->loops), error) &&
           cells_read_statement(design, document_get(node, "do"), error) &&
           read_mapping(design->loops, node, error) && read_variables(design, scene, node, error);
}

void cells_nest_free(CellsLoops *loops) {
    if (!loops)
        return;
    for (int i = 0; i < CELLS_MOST_REGISTERS; i++)
        free(loops->variables[i].data);
    free(loops->statement);
    free(loops->value);
    free(loops->ends);
    free(loops);
}
