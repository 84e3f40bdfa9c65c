#include "machines/array/scene/conversion.h"

#include "base/host.h"
#include "base/key_index.h"
#include "base/maths.h"

#include <math.h>

uint64_t conversion_key(uint64_t source, const TensorRequest *request) {
    const double facts[] = {(double)request->seed, request->type,       request->quantise,
                            request->scale,        request->keep_exact, request->auto_rows};
    return key_of_block(source, facts, sizeof facts);
}

void conversion_keep(Operand *operand, uint64_t key, const TensorRequest *request) {
    operand_share(operand, key);
    read_cache_add(&request->scene->cache, operand->owner);
}

bool conversion_check(const TensorRequest *request, double number, Place place, Error *error) {
    const NumberFormat *format = &number_formats[request->type];
    const char *type = number_type_names[request->type];
    if (!isfinite(number))
        return FAIL(error, place, "`%s` holds %s; replace it, as with numpy.nan_to_num",
                    request->name, isnan(number) ? "NaN" : "an infinity");
    if (request->quantise)
        return number >= 0 || format->low < 0 ||
               FAIL(error, place, "%g is negative, which uint8 cannot hold; use type: int8",
                    number);
    if (number < format->low || number > format->high)
        return FAIL(error, place, "%.15g in `%s` is outside %s (%g to %g); change it%s", number,
                    request->name, type, format->low, format->high,
                    format->real ? "" : ", choose a wider `type`, or set quantise: true");
    return format->real || number == floor(number) ||
           FAIL(error, place,
                "%.15g in `%s` is a fraction, and the type is %s; round it, set "
                "quantise: true, or use type: bf16",
                number, request->name, type);
}

static void choose_scale(const TensorRequest *request, double largest, Operand *operand) {
    const double high = number_formats[request->type].high;
    if (request->quantise && request->scale > 0)
        operand->scale = request->scale;
    else if (request->quantise && largest / high > 0)
        operand->scale = largest / high;
    operand->largest = fmin(ceil(largest / operand->scale), high + 1);
}

static void store(Operand *operand, size_t index, double number) {
    const NumberFormat *format = &number_formats[operand->type];
    const double scaled = number / operand->scale;
    const bool clamps = operand->scale != 1 || !format->real;
    operand_store(operand, index,
                  number_encode(operand->type, clamps && scaled < format->low    ? format->low
                                               : clamps && scaled > format->high ? format->high
                                                                                 : scaled));
    if (operand->exact)
        operand->exact[index] = number;
}

/* Integers that have been checked need no rounding, which is most of the time that `store` takes.
 */
static void store_integer(Operand *operand, size_t index, double number) {
    operand_store(operand, index, (uint32_t)(int32_t)number);
    if (operand->exact)
        operand->exact[index] = number;
}

bool conversion_wants_integers(const TensorRequest *request) {
    return !number_formats[request->type].real && !request->quantise;
}

static void report_progress(const char *activity, const TensorRequest *request, size_t done,
                            size_t count) {
    enum { ELEMENTS_BETWEEN = 1 << 20 };
    if (done % ELEMENTS_BETWEEN == 0)
        host_report_progress(activity, text_word("`%s`", request->name).text,
                             (double)done / (double)count);
}

void conversion_store(Operand *operand, const TensorRequest *request, const double *numbers,
                      double largest) {
    const size_t count = (size_t)operand->rows * (size_t)operand->cols;
    const bool integers = conversion_wants_integers(request);
    choose_scale(request, largest, operand);
    for (size_t i = 0; i < count; i++) {
        report_progress("converting", request, i, count);
        (integers ? store_integer : store)(operand, i, numbers[i]);
    }
    host_report_progress(NULL, NULL, 0);
}

void conversion_store_random(Operand *operand, const TensorRequest *request, uint64_t seed,
                             const double range[2]) {
    const size_t count = (size_t)operand->rows * (size_t)operand->cols;
    const bool integers = conversion_wants_integers(request), real = !integers && !operand->made_up;
    choose_scale(request, fmax(fabs(range[0]), fabs(range[1])), operand);
    for (size_t i = 0; i < count; i++) {
        report_progress("making", request, i, count);
        (integers ? store_integer : store)(operand, i, random_in_range(seed, i, range, real));
    }
    host_report_progress(NULL, NULL, 0);
}
