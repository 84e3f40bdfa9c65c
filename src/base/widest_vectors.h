/* Marks a function whose time goes on loops over lanes. It is compiled, with all that it calls in
 * its file, for each width of vector, and the loader picks the widest that the processor has. */
#ifndef SYSTOLE_BASE_WIDEST_VECTORS_H
#define SYSTOLE_BASE_WIDEST_VECTORS_H

#include <stdint.h> /* which says whether this is glibc */

#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define WIDEST_VECTORS __attribute__((flatten, target_clones("avx512f", "avx2", "default")))
#else
#define WIDEST_VECTORS
#endif

/* For a table of each lane's bit in a mask. Not every vector unit can shift lanes unequally. */
#define VECTOR_FOUR_BITS(first) 1U << (first), 2U << (first), 4U << (first), 8U << (first)

#endif
