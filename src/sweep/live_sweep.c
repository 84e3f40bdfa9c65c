#include "sweep/live_sweep.h"

#include "base/maths.h"
#include "base/memory.h"
#include "scene/values.h"

#include <string.h>

enum {
    ATTEND_MILLISECONDS = 4,
    MOST_JOBS = 4, /* the threads that libuv's pool has by default */
};

static Sweep *create_preset(const Scene *scene, const SweepPreset *preset,
                            const MachineOps *machine, const char *plot, Error *error) {
    if (!scene_design(scene, machine)) {
        error_set(error, NOWHERE, "%s", sweep_ops_of(machine)->absent);
        return NULL;
    }
    const SweepPlan plan = preset->plan(scene);
    SweepRequest request = {{(const char *const[]){plan.varied}, 1}, plot, .live = true};
    memcpy(request.fixed, plan.fixed, sizeof plan.fixed);
    return sweep_create(scene, &request, error);
}

/* Ends the word at `*cursor`, and moves to the next. */
static const char *take_word(char **cursor) {
    char *word = *cursor, *end = word + variation_span(word, " \t");
    *cursor = end + strspn(end, " \t");
    *end = '\0';
    return word;
}

/* As opposed to an expression, which may have `==` or `<=`. */
static bool begins_with_variation(const char *text) {
    const char *after_key = text + strcspn(text, "=<>! \t");
    return after_key[0] == '=' && after_key[1] != '=';
}

static Sweep *refuse(const char *text, Error *error) {
    WordList words = {0};
    char list[256] = "";
    sweep_ops_list_words(&words);
    for (int i = 0; i < words.count; i++)
        TEXT_ADD(list, "%s, ", words.items[i]);
    error_set(error, NOWHERE,
              "`%.40s` is not a sweep; use %sor a key and its values, as in array.rows=2..16:x2",
              text, list);
    return NULL;
}

static Sweep *create(LiveSweep *live, const Scene *scene, char *words) {
    const char *varied[SWEEP_MAX_KEYS + 1];
    const MachineOps *machine = NULL;
    int count = 0;
    live->preset =
        sweep_ops_preset(text_word("%.*s", (int)strcspn(words, " \t"), words).text, &machine);
    if (live->preset) {
        take_word(&words);
        return create_preset(scene, live->preset, machine, *words ? words : NULL, &live->error);
    }
    while (count < COUNT_OF(varied) && begins_with_variation(words))
        varied[count++] = take_word(&words);
    const SweepRequest request = {{varied, count}, *words ? words : NULL, .live = true};
    return count > 0 ? sweep_create(scene, &request, &live->error) : refuse(words, &live->error);
}

bool live_sweep_open(LiveSweep *live, const Scene *scene, const char *text) {
    if (live->text[0] && strcmp(live->text, text) == 0)
        return live->sweep != NULL;
    live_sweep_free(live);
    TEXT_ADD(live->text, "%s", text);
    char *words = memory_copy_text(text, strlen(text));
    Sweep *sweep = create(live, scene, words);
    free(words);
    if (sweep)
        live->pool = pool_create(sweep, min_int(pool_usual_jobs(), MOST_JOBS), &live->error);
    if (live->pool)
        live->sweep = sweep;
    else
        sweep_free(sweep);
    return live->sweep != NULL;
}

bool live_sweep_attend(LiveSweep *live) {
    if (live->pool && pool_attend(live->pool, ATTEND_MILLISECONDS)) {
        pool_free(live->pool);
        live->pool = NULL;
    }
    return !live->pool;
}

void live_sweep_free(LiveSweep *live) {
    pool_free(live->pool);
    sweep_free(live->sweep);
    *live = (LiveSweep){0};
}

Word live_sweep_own_value(const LiveSweep *live, int key) {
    const Scene *scene = live->sweep->scene;
    const char *name = live->sweep->keys[key].key;
    if (live->preset && live->preset->own_value)
        return live->preset->own_value(scene);
    const ShortKey *short_key = sweep_ops_short_key(name);
    return short_key ? short_key->own_value(scene) : values_spell(scene, name);
}
