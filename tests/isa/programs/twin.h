/* Lets one PROGRAM build as a kernel, as a pixel shader and for the host. It has the words a, b
 * and c and the floats x, y and z of its `item`, and PUTs a row of results at a time. A shader
 * draws an image with a column for each item and a row for each result. */
#include "gpu.h"

enum { ITEMS = 192, GROUP = 96, ROWS = 128 };

#ifdef __OPENCL_C_VERSION__
typedef long wide;
typedef unsigned long uwide;
#else
typedef long long wide;
typedef unsigned long long uwide;
#define __kernel
#define __global
#define __constant const
#endif

#ifdef __R600__
#define SHARED __local
#else
#define __local
#define SHARED static
#endif

#define BITS(real) (((union { float f; uint u; }){.f = (real)}).u)
#define REAL(bits) (((union { uint u; float f; }){.u = (bits)}).f)

INLINE uint without_payload(float real) {
    const uint bits = BITS(real);
    return (bits & 0x7FFFFFFF) > 0x7F800000 ? 0x7FC00000 : bits;
}

#define PUT_REAL(value) PUT(without_payload(value))
#define PUT_WIDE(value) (PUT((uwide)(value)), PUT((uwide)(value) >> 32))

#if defined(__R600__) && !defined(__OPENCL_C_VERSION__)

/* Exporting part of each sample keeps its fetch ahead of the program's branches. */
#define PUT(value) (next = (uint)(value), result = row++ == wanted ? next : result)
#define PROGRAM(...) \
    void shader(float4 place) { \
        const float4 words = tex((float4){place.x, 0, 0, 0}, 0, 0, 0, 0, 0, 0, 0, 0, 0); \
        const float4 reals = tex((float4){place.x, 1, 0, 0}, 0, 0, 0, 0, 0, 0, 0, 0, 0); \
        uint item = place.x, wanted = place.y, row = 0, next, result = 0; \
        uint a = BITS(words.x), b = BITS(words.y), c = BITS(words.z); \
        float x = reals.x, y = reals.y, z = reals.z; \
        __VA_ARGS__ \
        export_to((float4){REAL(result), words.w, reals.w, 0}, 0, 0); \
    }

#else

#define PUT(value) (out[row++ * ITEMS + item] = (uint)(value))
#define PROGRAM(...) \
    __kernel void entry(__global uint *out, __global const uint *in, signed char small, \
                        ushort medium, float scale, __local uint *scratch) { \
        uint item = ITEM, row = 0; \
        __global const float *reals = (__global const float *)in + 4 * (ITEMS + item); \
        uint a = in[4 * item], b = in[4 * item + 1], c = in[4 * item + 2]; \
        float x = reals[0], y = reals[1], z = reals[2]; \
        __VA_ARGS__ \
    }

#endif
