/* `systole new` */
#include "base/file.h"
#include "cli/job.h"

#include <unistd.h>

static bool copy_out(const BundledScene *scene, const char *path, Error *error) {
    Output output;
    if (access(path, F_OK) == 0)
        return FAIL(error, (Place){path, 0},
                    "this file exists already; choose another name with -o");
    if (!output_open(&output, path, error))
        return false;
    fwrite(scene->text, 1, scene->size, output.stream);
    if (!output_commit(&output, error))
        return false;
    if (strcmp(path, "-") != 0)
        printf("Wrote %s. Edit it, then open it with: systole %s\n", path, path);
    return true;
}

int cli_new(const Options *options, Error *error) {
    const BundledScene *scene = scene_find_bundled(options->operand, error);
    const char *path = options_value(options, OPTION_OUTPUT);
    const Word natural = text_word("%s.yaml", options->operand);
    return scene && copy_out(scene, path ? path : natural.text, error) ? STATUS_DONE : STATUS_BAD;
}
