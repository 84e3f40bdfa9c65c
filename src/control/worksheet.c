#include "control/worksheet.h"

#include "base/memory.h"
#include "control/diagram.h"
#include "control/figures.h"
#include "control/quiz.h"
#include "export/givens.h"
#include "export/markdown.h"
#include "study/fresh.h"

#include <inttypes.h>

enum {
    PICKS = 6, /* with new matrices; then as many that keep those that are written out */
    DIAGRAM_WIDTH = 80,
    DIAGRAM_HEIGHT = 26,
};

typedef struct {
    Viewer *viewer;
    FILE *sheet, *key;
    int questions;
    bool headed;   /* the next question has its heading */
    int overrides; /* of the scene, that the sheet has told of */
    char *diagram; /* the last that was printed */
} Writer;

static void write_paragraph(const char *text, FILE *out) {
    markdown_text(text, out);
    fputs("\n\n", out);
}

static void head_question(Writer *writer) {
    if (!writer->headed)
        fprintf(writer->sheet, "## Question %d\n\n", writer->questions + 1);
    writer->headed = true;
}

static void write_diagram(Writer *writer) {
    char *diagram = diagram_draw(writer->viewer);
    const bool repeated = writer->diagram && strcmp(writer->diagram, diagram) == 0;
    const Word cycle = figures_format(value_int(player_cycle(&writer->viewer->player)), "");
    if (repeated)
        fputs("The machine is as in the last diagram.\n\n", writer->sheet);
    else if (strcmp(cycle.text, writer->viewer->show.question.answer.text) == 0)
        fputs("The machine now:\n\n", writer->sheet); /* its cycle answers the last question */
    else
        fprintf(writer->sheet, "The machine in cycle %s:\n\n", cycle.text);
    if (!repeated)
        markdown_block(diagram, writer->sheet);
    free(writer->diagram);
    writer->diagram = diagram;
}

static void write_changes(Writer *writer) {
    const Scene *scene = writer->viewer->scene;
    for (int i = writer->overrides; i < scene->override_count; i++) {
        fputs("From here on: ", writer->sheet);
        write_paragraph(scene->overrides[i], writer->sheet);
    }
    writer->overrides = scene->override_count;
}

static void write_question(Writer *writer) {
    const Show *show = &writer->viewer->show;
    char text[CAPTION_BYTES] = "";
    TEXT_ADD(text, "%s", show->caption);
    head_question(writer);
    write_changes(writer);
    write_diagram(writer);
    fputs("**", writer->sheet);
    markdown_text(text_trim(text), writer->sheet);
    fputs("**\n\n", writer->sheet);
    for (int i = 0; i < show->question.choice_count; i++) {
        fputs("- [ ] ", writer->sheet);
        markdown_text(show->question.choices[i].text, writer->sheet);
        fputs(i + 1 < show->question.choice_count ? "\n" : "\n\n", writer->sheet);
    }
    fprintf(writer->sheet, "%s:\n\n&nbsp;\n\n&nbsp;\n\n",
            show->question.choice_count ? "Why" : "Working");
    if (show->question.choice_count == 0)
        fputs("Answer: ................\n\n", writer->sheet);
    fprintf(writer->key, "## Question %d\n\n", ++writer->questions);
    write_paragraph(text, writer->key);
    writer->headed = false;
}

static void write_answer(Writer *writer) {
    const Show *show = &writer->viewer->show;
    fputs("**Answer: ", writer->key);
    markdown_text(show->question.answer.text, writer->key);
    fputs(".** ", writer->key);
    write_paragraph(show->caption, writer->key);
}

/* A caption between a question and its answer belongs to the working. */
static void write_cue(Writer *writer, int index) {
    const Show *show = &writer->viewer->show;
    const CueKind kind = show->cues.items[index].kind;
    if (kind == CUE_QUESTION) {
        write_question(writer);
    } else if (kind == CUE_CAPTION && show->marking != MARKED_NOT) {
        write_answer(writer);
    } else if (kind == CUE_CAPTION && show->caption[0] && show->question.asked) {
        write_paragraph(show->caption, writer->key);
    } else if (kind == CUE_CAPTION && show->caption[0] && cues_ask_from(&show->cues, index)) {
        head_question(writer);
        write_paragraph(show->caption, writer->sheet);
    }
}

/* To the script's end, since its last claims must hold too. */
static bool play(Writer *writer, Error *error) {
    Viewer *viewer = writer->viewer;
    bool good = show_start(viewer, error);
    while (good && viewer_busy(viewer)) {
        const int next = viewer->show.next;
        good = viewer_work(viewer, error);
        if (good && viewer->show.next > next)
            write_cue(writer, next);
    }
    return good && (!viewer->show.question.asked ||
                    FAIL(error, (Place){viewer->scene->name, 0},
                         "the last `ask` has no `answer`, so the key would lack it; add one"));
}

static void write_headings(const Writer *writer, int64_t seed) {
    const Scene *scene = writer->viewer->scene;
    fputs("# ", writer->sheet);
    write_paragraph(scene->title, writer->sheet);
    fprintf(writer->sheet, "Sheet %" PRId64 ". Name: ................................\n\n", seed);
    fputs("## The machine\n\n", writer->sheet);
    givens_write(scene, writer->sheet);
    fputs("# Answer key: ", writer->key);
    write_paragraph(scene->title, writer->key);
    fprintf(writer->key, "For sheet %" PRId64 ".\n\n", seed);
}

static bool write_sheet(Worksheet *worksheet, const Scene *scene, const Viewer *pattern,
                        int64_t seed, Error *error) {
    Viewer *viewer = viewer_create(scene, TIMELINE_DEFAULT_BUDGET, error);
    if (!viewer)
        return false;
    viewer->width = DIAGRAM_WIDTH;
    viewer->height = DIAGRAM_HEIGHT;
    viewer->settings.bare = true;
    viewer->settings.theme = THEME_MONO;
    viewer->settings.ascii = pattern->settings.ascii;
    show_set_opening(viewer);
    size_t sheet_size = 0, key_size = 0;
    Writer writer = {viewer, memory_stream(&worksheet->sheet, &sheet_size),
                     memory_stream(&worksheet->key, &key_size), .overrides = scene->override_count};
    write_headings(&writer, seed);
    const bool good = play(&writer, error);
    worksheet->assertion_failed = viewer->assertion_failed;
    fclose(writer.sheet);
    fclose(writer.key);
    free(writer.diagram);
    viewer_free(viewer);
    return good;
}

static bool try_pick(Worksheet *worksheet, const Viewer *pattern, int64_t seed, int pick,
                     Error *error) {
    const uint64_t luck = random_at((uint64_t)seed, (uint64_t)pick);
    Scene *scene = fresh_scene(pattern->scene, luck, pick >= PICKS, error);
    if (scene && !cues_ask_from(&pattern->show.cues, 0)) {
        Scene *quiz = quiz_scene(scene, ~luck, error);
        scene_free(scene);
        scene = quiz;
    }
    const bool good = scene && write_sheet(worksheet, scene, pattern, seed, error);
    scene_free(scene);
    return good;
}

bool worksheet_make(Worksheet *worksheet, const Viewer *pattern, int64_t seed, Error *error) {
    for (int pick = 0; pick < 2 * PICKS; pick++) {
        Worksheet attempt = {0};
        if (try_pick(&attempt, pattern, seed, pick, error)) {
            *worksheet = attempt;
            return true;
        }
        *worksheet = (Worksheet){.assertion_failed = attempt.assertion_failed};
        worksheet_free(&attempt);
    }
    return FAIL(error, NOWHERE,
                "%s; none of %d picks of fresh numbers worked, so check the values in `worksheet` "
                "and after --set",
                error->text, 2 * PICKS);
}

void worksheet_free(Worksheet *worksheet) {
    free(worksheet->sheet);
    free(worksheet->key);
    *worksheet = (Worksheet){0};
}
