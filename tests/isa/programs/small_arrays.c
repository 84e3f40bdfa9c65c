#include "twin.h"

PROGRAM(
    uchar bytes[20];
    /* Unrolled, LLVM would lose all but the last store to each word. */
    _Pragma("nounroll") for (int i = 0; i < 20; i++)
        bytes[i] = c >> i;
    bytes[a % 20] = b;
    PUT(bytes[b % 20]); PUT(bytes[5]);
)
