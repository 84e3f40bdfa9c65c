#include "cli/starter.h"

#include "base/file.h"
#include "base/memory.h"
#include "scene/open.h"

#include <string.h>

static bool read_choice(const Options *options, const char *key, const char **choice,
                        Error *error) {
    const char *set = options_value(options, OPTION_SET);
    const bool is_choice = set && text_starts_with(set, key) && set[strlen(key)] == '=';
    *choice = is_choice ? set + strlen(key) + 1 : NULL;
    return (options->given[OPTION_SET].count == is_choice &&
            !options_value(options, OPTION_EXECUTE) && !options_value(options, OPTION_AT)) ||
           FAIL(error, (Place){options->operand, 0},
                "this only writes a scene, so it takes no flag but --set %s=NAME; give the others "
                "to that scene",
                key);
}

/* One that is chosen by name has a file of its own, so that a source can have a scene for each. */
static char *scene_path_for(const char *source, const char *choice) {
    char *path = memory_format("%.*s%s%s.yaml", (int)(strrchr(source, '.') - source), source,
                               choice ? "-" : "", choice ? choice : "");
    char *end = path + (strrchr(source, '.') - source);
    for (const char *at = end; *at; at++)
        if (!strchr("<>:, /", *at))
            *end++ = *at;
    *end = '\0';
    return path;
}

bool starter_write(const Options *options, Error *error) {
    const StarterOps *starter = scene_starter_for(options->operand);
    const char *choice = NULL;
    if (!read_choice(options, starter->key, &choice, error))
        return false;
    FileData text;
    FILE *out = memory_stream(&text.bytes, &text.size);
    bool good = starter->write(options->operand, choice, stdout, out, error);
    fclose(out);
    char *path = scene_path_for(options->operand, choice);
    const bool exists = file_status(path).kind != FILE_ABSENT;
    good = good && (exists || file_write(path, text.bytes, text.size, error));
    text_make_safe(path);
    if (good && exists)
        printf("%s is there already, and is left as it is. Open it with: systole %s\n", path, path);
    else if (good)
        printf("Wrote %s. Its sizes and numbers are guesses, and do not come from your own "
               "launch.\nPut yours in, then open it with: systole %s\n",
               path, path);
    free(path);
    free(text.bytes);
    return good;
}
