#include "twin.h"

PROGRAM(
    uint counts[20];
    for (int i = 0; i < 20; i++)
        counts[i] = a >> i;
    for (uint i = 0; i < (c & 7); i++)
        counts[(b >> i) % 20] += i;
    PUT(counts[c % 20]); PUT(counts[3]); PUT(counts[19]);
)
