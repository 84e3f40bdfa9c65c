/* Each work-group adds up its 256 numbers as a tree, in local memory. Half as many items work at
 * each level, and the barrier makes the group's waves wait for one another.
 *
 * `in` has a number for each item, and `out` gets a sum for each group. */
#define GROUP 256

__kernel void reduce(__global int *out, __global const int *in) {
    __local int partial[GROUP];
    const uint me = get_local_id(0);

    partial[me] = in[get_global_id(0)];
    for (uint stride = GROUP / 2; stride > 0; stride /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < stride)
            partial[me] += partial[me + stride];
    }
    if (me == 0)
        out[get_group_id(0)] = partial[0];
}
