/* LLVM fetches z after the test of the first branch. */
#include "twin.h"

PROGRAM(
    if (item < a) {
        for (uint n = b & 7; n > 0; n--)
            c = c * 3 + (int)z;
    } else {
        for (uint n = c & 7; n > 0; n--)
            c = c * 5 - (int)(z * z);
    }
    PUT(c);
)
