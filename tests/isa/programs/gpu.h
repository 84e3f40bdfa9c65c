/* Types, and LLVM's intrinsics for the R600 family. */
typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned uint;
typedef float float4 __attribute__((ext_vector_type(4)));
typedef uint uint2 __attribute__((ext_vector_type(2)));
typedef uint uint3 __attribute__((ext_vector_type(3)));
typedef uint uint4 __attribute__((ext_vector_type(4)));

#define INLINE static inline __attribute__((always_inline))

#ifdef __R600__
/* After the coordinates: three offsets, the resource, the sampler, and which are normalised. */
#define FETCH(name) float4 name(float4, int, int, int, int, int, int, int, int, int) \
    __asm("llvm.r600." #name)
FETCH(tex);
FETCH(texc);
void export_to(float4, int base, int type) __asm("llvm.r600.store.swizzle");
void stream_to(float4, int base, int stream, int mask) __asm("llvm.r600.store.stream.output");
void kill_if_negative(float) __asm("llvm.r600.kill");
float dot4(float4, float4) __asm("llvm.r600.dot4");
float4 cube(float4) __asm("llvm.r600.cube");
void group_barrier(void) __asm("llvm.r600.group.barrier") __attribute__((convergent));
#define ITEM (__builtin_r600_read_tgid_x() * 96 + __builtin_r600_read_tidig_x())
#endif
