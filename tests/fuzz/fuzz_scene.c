/* Fuzzes a scene's YAML, and the first cycles and a frame of whatever is accepted. */
#include "fuzz/harness.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *text = harness_text(bytes, size);
    if (!harness_asks_much(text))
        harness_watch(harness_parse(text, size, NULL), 12);
    free(text);
    return 0;
}
