#include "twin.h"

PROGRAM(
    SHARED uint words[GROUP], totals[8];
    SHARED signed char bytes[GROUP];
    SHARED short shorts[GROUP];
    const uint self = item % GROUP, other = GROUP - 1 - self;
    words[self] = a; bytes[self] = c; shorts[self] = c >> 3; scratch[self] = b;
    totals[self & 7] = 1000;
    group_barrier();
    PUT(words[other]); PUT(scratch[other]);
    PUT(bytes[other]); PUT((uchar)bytes[c % GROUP]); PUT(shorts[other]); PUT((ushort)shorts[c % GROUP]);
    __sync_fetch_and_add(totals, a); __sync_fetch_and_sub(totals + 1, b);
    __sync_fetch_and_min((__local int *)totals + 2, c); __sync_fetch_and_max((__local int *)totals + 3, c);
    __sync_fetch_and_umin(totals + 4, c); __sync_fetch_and_umax(totals + 5, c);
    __sync_fetch_and_or(totals + 6, 1 << (c & 15)); __sync_fetch_and_xor(totals + 7, c);
    group_barrier();
    PUT(totals[self & 7]);

    __local uint *own = scratch + self;
    PUT(__sync_fetch_and_add(own, a)); PUT(__sync_fetch_and_sub(own, c));
    PUT(__sync_fetch_and_xor(own, b)); PUT(__sync_fetch_and_or(own, c));
    PUT(__sync_fetch_and_and(own, a)); PUT(__sync_fetch_and_umax(own, b));
    PUT(__sync_fetch_and_umin(own, c)); PUT(__sync_fetch_and_max((__local int *)own, a));
    PUT(__sync_fetch_and_min((__local int *)own, b)); PUT(__sync_val_compare_and_swap(own, b, 5));
    PUT(__sync_lock_test_and_set(own, c)); PUT(*own);

    for (uint stride = 64; stride > 0; stride /= 2) {
        if (self < stride && self + stride < GROUP)
            words[self] += words[self + stride];
        group_barrier();
    }
    PUT(words[0]);
)
