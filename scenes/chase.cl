/* Pointer chasing. Each load's address comes from the load before, so a wave can only sleep
 * through the whole latency, every step. Only other waves can keep the SIMD busy.
 *
 * `next` has an entry for each item at least, and every entry is an index into `next`. */
__kernel void chase(__global uint *out, __global const uint *next, uint steps) {
    const uint id = get_global_id(0);
    uint at = id;
    for (uint step = 0; step < steps; step++)
        at = next[at];
    out[id] = at;
}
