/* A kernel that is greedy for registers. Each item keeps 56 vectors alive at once, a register
 * each, so few waves fit in a SIMD's pool: too few to hide the fetch in each round.
 * Lower KEPT and watch the occupancy rise.
 *
 * `in` has 1024 numbers, and `out` one for each item. */
#define KEPT 56

__kernel void heavy(__global uint *out, __global const uint4 *in, uint rounds) {
    const uint id = get_global_id(0);

    /* Unrolling gives every index a fixed value, so the array can live in registers. */
    uint4 kept[KEPT];
#pragma unroll
    for (int i = 0; i < KEPT; i++)
        kept[i] = in[(id + i) % 256];

    /* Every round needs all of them, and its fetch depends on the round before. */
    uint4 sum = id;
    for (uint round = 0; round < rounds; round++) {
        const uint4 fetched = in[sum.x % 256];
#pragma unroll
        for (int i = 0; i < KEPT; i++)
            sum += kept[i] ^ fetched;
    }
    out[id] = sum.x + sum.y + sum.z + sum.w;
}
