#include "rtl/problem.h"

#include <stdio.h>

#include "support/test.h"

/* Knuth's 64-bit linear congruential generator, whose high bits are the good ones. */
static uint32_t next_random(uint64_t *state) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*state >> 40);
}

/* A quarter of the values are extremes, where mistakes of sign and width show. The corners always
 * are, so that even the smallest problem has −128 × −128. */
static const int8_t *random_matrix(int count, uint64_t *state) {
    int8_t *values = test_allocate((size_t)count);
    for (int i = 0; i < count; i++) {
        switch (next_random(state) % 8) {
        case 0: values[i] = INT8_MIN; break;
        case 1: values[i] = INT8_MAX; break;
        default: values[i] = (int8_t)((int)(next_random(state) % 256) - 128); break;
        }
    }
    values[count - 1] = INT8_MAX;
    values[0] = INT8_MIN;
    return values;
}

static FILE *create(const char *name) {
    FILE *file = fopen(scratch_path(name), "w");
    assert_non_null(file);
    return file;
}

static void write_hex(const char *name, const int8_t *values, int count) {
    FILE *file = create(name);
    for (int i = 0; i < count; i++)
        fprintf(file, "%02x\n", (uint8_t)values[i]);
    assert_int_equal(fclose(file), 0);
}

static void write_inline_matrix(FILE *file, const int8_t *values, int rows, int cols) {
    for (int i = 0; i < rows * cols; i++)
        fprintf(file, "%s%d", i == 0 ? "[[" : i % cols == 0 ? "], [" : ", ", values[i]);
    fputs("]]", file);
}

static void write_scene(const Problem *problem) {
    Shape shape = problem->shape;
    FILE *file = create("scene.yaml");
    fprintf(file, "array: {rows: %d, cols: %d, %s,\n  a: ", shape.rows, shape.cols,
            problem->design->settings);
    write_inline_matrix(file, problem->a, shape.m, shape.k);
    fputs(",\n  b: ", file);
    write_inline_matrix(file, problem->b, shape.k, shape.n);
    fputs("}\n", file);
    assert_int_equal(fclose(file), 0);
}

Problem problem_create(const Design *design, Shape shape) {
    uint64_t state = (uint64_t)shape.rows << 48 | (uint64_t)shape.cols << 36 |
                     (uint64_t)shape.m << 24 | (uint64_t)shape.k << 12 | (uint64_t)shape.n;
    Problem problem = {.design = design, .shape = shape};
    problem.a = random_matrix(shape.m * shape.k, &state);
    problem.b = random_matrix(shape.k * shape.n, &state);
    write_hex("a.hex", problem.a, shape.m * shape.k);
    write_hex("b.hex", problem.b, shape.k * shape.n);
    write_scene(&problem);
    return problem;
}

const char *problem_product(const Problem *problem) {
    Shape shape = problem->shape;
    FILE *file = create("definition.csv");
    for (int m = 0; m < shape.m; m++) {
        for (int n = 0; n < shape.n; n++) {
            int sum = 0;
            for (int k = 0; k < shape.k; k++)
                sum += problem->a[m * shape.k + k] * problem->b[k * shape.n + n];
            fprintf(file, "%d%c", sum, n == shape.n - 1 ? '\n' : ',');
        }
    }
    assert_int_equal(fclose(file), 0);
    return scratch_read("definition.csv");
}
