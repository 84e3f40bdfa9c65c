/* `systole share` */
#include "base/bundled_file.h"
#include "base/memory.h"
#include "cli/job.h"
#include "handout/page_file.h"

#include <string.h>
#include <unistd.h>

static bool check_output(const char *path, const Options *options, Error *error) {
    if (!bundled_page.size)
        return FAIL(error, NOWHERE,
                    "this systole was built without its page, which needs clang, lld, wasi-libc "
                    "and Node.js; "
                    "run `make page` in its source folder, which installs them");
    if (path ? strcmp(path, "-") != 0 && !text_ends_with(path, ".html") &&
                   !text_ends_with(path, ".htm")
             : isatty(STDOUT_FILENO))
        return FAIL(error, NOWHERE, "`share` writes a web page; name it, as in `%s`",
                    options->subcommand->examples[0]);
    return true;
}

static bool write_page(const Handout *handout, const char *path, Error *error) {
    Output output;
    if (!output_open(&output, path ? path : "-", error))
        return false;
    page_file_write((const char *)bundled_page.bytes, handout, output.stream);
    return output_commit(&output, error);
}

int cli_share(const Options *options, Error *error) {
    const char *path = options_value(options, OPTION_OUTPUT);
    Handout *handout = memory_zeroed(1, sizeof *handout);
    bool good = check_output(path, options, error);
    Progress progress = progress_begin();
    progress_watch_seeks(&progress); /* a lesson is played, to find all that it reads */
    for (int i = 0; good && i < options->operand_count; i++)
        good = handout_add_scene(handout, options->operands[i], stderr, error);
    progress_watch_seeks(NULL);
    if (good)
        handout_add_built_in_files(handout);
    good = good && write_page(handout, path, error);
    handout_free(handout);
    free(handout);
    return good ? STATUS_DONE : STATUS_BAD;
}
