/* The one body of every kernel. A file that includes it first defines:
 *
 *     KERNEL_NAME             the function to define
 *     KERNEL_LANES            32-bit registers in a vector
 *     KERNEL_TARGET           the attribute that allows its instructions
 *     KERNEL_MULTIPLY(x, y)   optional: x86's 16-bit multiply, which is twice as quick
 */
#include "array/kernel.h"

#define INLINE static inline __attribute__((always_inline)) KERNEL_TARGET
#define VECTOR_OF(type) type __attribute__((vector_size(4 * KERNEL_LANES), aligned(4), may_alias))
#define EACH_VECTOR(v, width) _Pragma("GCC unroll 8") for (int v = 0; (v) < (width); (v)++)

typedef VECTOR_OF(uint32_t) Words;
typedef VECTOR_OF(int32_t) Signed;
typedef VECTOR_OF(float) Reals;

/* Vectors that stay in the processor's registers for a whole run of edges. */
enum { WIDEST_STRIP = 8 };

/* Constant in each expansion, so that every variant compiles to a loop without branches. */
typedef struct {
    Arithmetic arithmetic;
    bool sums_held;
    int width;
} Variant;

INLINE Words integer_product(Words x, Words y) {
#ifdef KERNEL_MULTIPLY
    /* It adds the products of both halves of a lane, so one high half has to be zero. */
    return (Words)KERNEL_MULTIPLY(x, y & 0xFFFF);
#else
    return x * y;
#endif
}

INLINE Words multiply_add(Variant variant, SumRange range, Words sum, Words x, Words y,
                          Words *overflowed) {
    if (variant.arithmetic == ARITHMETIC_REAL)
        return (Words)((Reals)sum + (Reals)x * (Reals)y);
    const Words product = integer_product(x, y);
    if (variant.arithmetic == ARITHMETIC_INTEGER)
        return sum + product;
    /* Measured from the bottom of the range, a sum must move the way its product points. */
    const Words before = sum - range.low, after = before + product;
    *overflowed = (Words)(((after < before) ^ ((Signed)product < 0)) | (after > range.span));
    return (after & range.span) + range.low;
}

/* One row of one strip of columns, through all the edges. */
INLINE void step_row(Variant variant, const KernelJob *job, int row, int col, Words *overflows) {
    const ptrdiff_t stride = job->stride, home = row * stride + col;
    const uint32_t *across = job->across + row * job->across_stride + col;
    uint32_t *const falling = job->falling + home, *const flags = job->flags;
    Words *const home_held = (Words *)(job->held + home);
    const SumRange range = job->range;
    const int edges = job->edges;

    Words held[WIDEST_STRIP];
    EACH_VECTOR(v, variant.width) {
        held[v] = home_held[v];
    }
    for (int edge = 0; edge < edges; edge++) {
        const Words *x = (const Words *)(across - edge);
        Words *passing = (Words *)(falling - edge * stride);
        EACH_VECTOR(v, variant.width) {
            Words overflowed = {0};
            if (variant.sums_held)
                held[v] = multiply_add(variant, range, held[v], x[v], passing[v], &overflowed);
            else
                passing[v] = multiply_add(variant, range, passing[v], x[v], held[v], &overflowed);
            if (variant.arithmetic == ARITHMETIC_CHECKED) {
                ((Words *)(flags + home - (variant.sums_held ? 0 : edge * stride)))[v] |=
                    overflowed;
                *overflows -= overflowed;
            }
        }
    }
    if (variant.sums_held) {
        EACH_VECTOR(v, variant.width) {
            home_held[v] = held[v];
        }
    }
}

/* Takes as many strips of this width as fit from `col` on, and returns where they end. */
INLINE int step_strips(Variant variant, const KernelJob *job, int col, Words *overflows) {
    const int span = variant.width * KERNEL_LANES;
    for (; col + span <= job->cols; col += span)
        for (int row = 0; row < job->rows; row++)
            step_row(variant, job, row, col, overflows);
    return col;
}

INLINE int64_t step_grid(Arithmetic arithmetic, bool sums_held, const KernelJob *job) {
    Words overflows = {0};
    int col = step_strips((Variant){arithmetic, sums_held, WIDEST_STRIP}, job, 0, &overflows);
    col = step_strips((Variant){arithmetic, sums_held, 4}, job, col, &overflows);
    col = step_strips((Variant){arithmetic, sums_held, 2}, job, col, &overflows);
    step_strips((Variant){arithmetic, sums_held, 1}, job, col, &overflows);
    int64_t count = 0;
    for (int lane = 0; lane < KERNEL_LANES && arithmetic == ARITHMETIC_CHECKED; lane++)
        count += overflows[lane];
    return count;
}

INLINE int64_t step_with(Arithmetic arithmetic, const KernelJob *job) {
    return job->sums_held ? step_grid(arithmetic, true, job) : step_grid(arithmetic, false, job);
}

KERNEL_TARGET int64_t KERNEL_NAME(const KernelJob *job) {
    const KernelJob copy = *job; /* which the stores to registers cannot alias */
    switch (copy.arithmetic) {
    case ARITHMETIC_REAL: return step_with(ARITHMETIC_REAL, &copy);
    case ARITHMETIC_CHECKED: return step_with(ARITHMETIC_CHECKED, &copy);
    case ARITHMETIC_INTEGER: break;
    }
    return step_with(ARITHMETIC_INTEGER, &copy);
}
