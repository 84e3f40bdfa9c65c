/* `systole disasm` */
#include "cli/job.h"
#include "isa/code.h"

#include <stdlib.h>

enum { MOST_OBJECT_BYTES = 64 << 20 };

static bool list_entries(FileData object, const char *name, Error *error) {
    for (int index = 0, entries = 1; index < entries; index++) {
        Code *code = code_load_at(object, name, index, error);
        if (!code)
            return false;
        entries = code->entries;
        if (index > 0)
            putchar('\n');
        code_print(code, stdout);
        code_free(code);
    }
    return true;
}

int cli_disasm(const Options *options, Error *error) {
    FileData object;
    if (!file_read(options->operand, MOST_OBJECT_BYTES, NOWHERE, &object, error))
        return STATUS_BAD;
    const bool listed = list_entries(object, options->operand, error);
    free(object.bytes);
    return listed ? STATUS_DONE : STATUS_BAD;
}
