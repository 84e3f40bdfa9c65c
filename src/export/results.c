#include "export/results.h"

#include "array/array.h"
#include "formats/matrix_out.h"

static Value element_of_c(const void *array, int row, int col) {
    return array_result(array, array_schedule(array)->design->layer_count - 1, row, col).output;
}

static Value element_of_operand(const void *context, int row, int col) {
    const Operand *operand = context;
    return number_value(operand->type, operand_word(operand, row, col));
}

bool results_check(const Scene *scene, const char *name, const char *path, Error *error) {
    if (!scene->has[PART_ARRAY])
        return FAIL(error, NOWHERE,
                    "this scene has no array, so no `%s` to save; use `systole trace` "
                    "for the dispatcher's events",
                    name);
    if (strlen(name) != 1 || !strchr("abc", name[0]))
        return FAIL(error, NOWHERE, "there is no `%s` to save; use c, a or b", name);
    return matrix_check_ending(path, error);
}

bool results_save(const Scene *scene, const Rig *rig, const char *name, const char *path,
                  Error *error) {
    if (!results_check(scene, name, path, error))
        return false;
    const ArrayDesign *design = &scene->array;
    const Operand *operand = name[0] == 'b' ? &design->layers[0].b : &design->a;
    MatrixSource matrix = {operand->rows,
                           operand->cols,
                           design->type == TYPE_UINT8,
                           number_formats[design->type].bytes,
                           element_of_operand,
                           operand};
    if (name[0] == 'c') {
        matrix.cols = design->layers[design->layer_count - 1].b.cols;
        matrix.bytes = 4;
        matrix.element = element_of_c;
        matrix.context = array_of(rig->parts[PART_ARRAY]);
    }
    return matrix_save(&matrix, path, error);
}
