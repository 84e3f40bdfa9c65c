#include "machines/array/model/operand.h"

#include "base/maths.h"
#include "base/memory.h"

bool operand_create(Operand *operand, int rows, int cols, NumberType type, bool keep_exact) {
    const size_t count = (size_t)rows * (size_t)cols;
    *operand = (Operand){.rows = rows, .cols = cols, .type = type, .scale = 1};
    operand->data = calloc(count, (size_t)number_formats[type].bytes);
    if (keep_exact)
        operand->exact = calloc(count, sizeof *operand->exact);
    return operand->data && (operand->exact || !keep_exact);
}

void operand_free(Operand *operand) {
    if (operand->owner) {
        shared_drop(operand->owner);
    } else {
        free(operand->data);
        free(operand->exact);
    }
    *operand = (Operand){0};
}

static void release_owner(void *operand) {
    operand_free(operand);
    free(operand);
}

void operand_share(Operand *operand, uint64_t key) {
    Operand *owner = memory_zeroed(1, sizeof *owner);
    const size_t each =
        (size_t)number_formats[operand->type].bytes + (operand->exact ? sizeof *operand->exact : 0);
    *owner = *operand;
    operand->owner = shared_create(owner, key, (size_t)operand->rows * (size_t)operand->cols * each,
                                   release_owner);
}

Operand operand_owned_by(Shared *owner) {
    Operand operand = *(const Operand *)owner->data;
    operand.owner = owner;
    return operand;
}

void operand_store(Operand *operand, size_t index, uint32_t word) {
    switch (operand->type) {
    case TYPE_INT8:
    case TYPE_UINT8: ((uint8_t *)operand->data)[index] = (uint8_t)word; break;
    case TYPE_INT16: ((uint16_t *)operand->data)[index] = (uint16_t)word; break;
    case TYPE_BF16: ((uint16_t *)operand->data)[index] = (uint16_t)(word >> 16); break;
    case TYPE_FP32: ((uint32_t *)operand->data)[index] = word; break;
    }
}

static inline uint32_t widen(const void *data, NumberType type, ptrdiff_t index) {
    switch (type) {
    case TYPE_INT8: return (uint32_t)(int32_t)((const int8_t *)data)[index];
    case TYPE_UINT8: return ((const uint8_t *)data)[index];
    case TYPE_INT16: return (uint32_t)(int32_t)((const int16_t *)data)[index];
    case TYPE_BF16: return (uint32_t)((const uint16_t *)data)[index] << 16;
    case TYPE_FP32: break;
    }
    return ((const uint32_t *)data)[index];
}

static void generate(const Operand *operand, Run2D run, uint32_t *registers, ptrdiff_t step) {
    const bool real = number_formats[operand->type].real;
    const ptrdiff_t first = (ptrdiff_t)run.row * operand->cols + run.col,
                    stride = (ptrdiff_t)run.row_step * operand->cols + run.col_step;
    for (int i = 0; i < run.count; i++) {
        const double number =
            random_in_range(operand->seed, (size_t)(first + i * stride), operand->range, real);
        registers[i * step] =
            real ? number_encode(operand->type, number) : (uint32_t)(int32_t)number;
    }
}

uint32_t operand_word(const Operand *operand, int row, int col) {
    uint32_t word = 0;
    if (operand->data)
        return widen(operand->data, operand->type, (ptrdiff_t)row * operand->cols + col);
    generate(operand, (Run2D){row, col, .count = 1}, &word, 1);
    return word;
}

static inline __attribute__((always_inline)) void
gather_as(NumberType type, const Operand *operand, Run2D run, uint32_t *registers, ptrdiff_t step) {
    const void *data = operand->data;
    const ptrdiff_t first = (ptrdiff_t)run.row * operand->cols + run.col;
    const ptrdiff_t stride = (ptrdiff_t)run.row_step * operand->cols + run.col_step;
#pragma GCC unroll 4
    for (int i = 0; i < run.count; i++)
        registers[i * step] = widen(data, type, first + i * stride);
}

/* One loop for each format, so that no element pays for the choice. */
void operand_gather(const Operand *operand, Run2D run, uint32_t *registers, ptrdiff_t step) {
    if (!operand->data) {
        generate(operand, run, registers, step);
        return;
    }
    switch (operand->type) {
    case TYPE_INT8: gather_as(TYPE_INT8, operand, run, registers, step); break;
    case TYPE_UINT8: gather_as(TYPE_UINT8, operand, run, registers, step); break;
    case TYPE_INT16: gather_as(TYPE_INT16, operand, run, registers, step); break;
    case TYPE_BF16: gather_as(TYPE_BF16, operand, run, registers, step); break;
    case TYPE_FP32: gather_as(TYPE_FP32, operand, run, registers, step); break;
    }
}
