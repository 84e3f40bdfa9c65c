#include "worksheet/worksheet.h"

#include "base/memory.h"
#include "session/interpolation.h"
#include "worksheet/answer_filter.h"
#include "worksheet/diagram.h"
#include "worksheet/header.h"
#include "worksheet/markdown.h"
#include "worksheet/variant.h"

#include <string.h>

enum {
    PICKS = 6, /* with new matrices; then as many cautious ones */
    DIAGRAM_WIDTH = 80,
    DIAGRAM_HEIGHT = 26,
};

typedef struct {
    App *app;
    Worksheet *worksheet;
    Blocks *sheet, *key;
    Response *response; /* to the last question */
    int questions;
    bool headed;      /* the next question has its heading */
    int64_t earliest; /* cycle at which a question has been asked */
    AnswerFilter filter;
    bool stated; /* the header has been written, as it is once the lesson has set itself up */
    WorksheetHeader header; /* that the sheet has told of */
    char *diagram;          /* the last that was printed */
} Writer;

/* The note on overridden settings is for the teacher, and not for the sheet. */
static const char *caption_of(const Writer *writer) {
    const Lesson *lesson = &writer->app->lesson;
    return lesson->caption + strlen(lesson->overrides.note);
}

static void head_question(Writer *writer) {
    if (!writer->stated) {
        writer->header = header_of(session_scene(&writer->app->session));
        blocks_add(writer->sheet, BLOCK_HEADING, "The machine");
        header_write(&writer->header, writer->sheet);
    }
    if (!writer->headed)
        blocks_add(writer->sheet, BLOCK_HEADING,
                   text_word("Question %d", writer->questions + 1).text);
    writer->stated = writer->headed = true;
}

static void print_diagram(const Writer *writer, const char *diagram) {
    const Word cycle =
        interpolation_format(value_int(player_cycle(&writer->app->session.player)), "");
    const Word caption = answer_filter_occur(&writer->filter, cycle.text)
                             ? text_word("The machine now:")
                             : text_word("The machine in cycle %s:", cycle.text);
    blocks_add_pair(writer->sheet, BLOCK_DIAGRAM, diagram, caption.text);
}

/* A machine that has run on past an earlier question shows its answer, in figures or not. So its
 * diagram is left out, unless this question points at it with a light. */
static void write_diagram(Writer *writer, bool lit) {
    const int64_t cycle = player_cycle(&writer->app->session.player);
    if (cycle > writer->earliest && !lit)
        return;
    writer->earliest = min_i64(writer->earliest, cycle);
    char *diagram = diagram_draw(writer->app);
    const bool repeated = writer->diagram && strcmp(writer->diagram, diagram) == 0;
    if (!lit && !repeated && answer_filter_occur(&writer->filter, diagram)) {
        free(diagram);
        return;
    }
    if (repeated)
        blocks_add(writer->sheet, BLOCK_WORDING, "The machine is as in the last diagram.");
    else
        print_diagram(writer, diagram);
    free(writer->diagram);
    writer->diagram = diagram;
}

static void conceal(const Writer *writer, char **text) {
    char *concealed = answer_filter_conceal(&writer->filter, *text);
    free(*text);
    *text = concealed;
}

static void write_changes(Writer *writer) {
    const WorksheetHeader now = header_of(session_scene(&writer->app->session));
    const int first = writer->sheet->count;
    header_write_changes(&writer->header, &now, writer->sheet);
    for (int i = first; i < writer->sheet->count; i++) {
        conceal(writer, &writer->sheet->items[i].text);
        conceal(writer, &writer->sheet->items[i].detail);
    }
    header_free(&writer->header);
    writer->header = now;
}

static void write_question(Writer *writer, bool lit) {
    const Question *question = &writer->app->lesson.question;
    char text[CAPTION_BYTES] = "";
    TEXT_ADD(text, "%s", caption_of(writer));
    head_question(writer);
    write_changes(writer);
    write_diagram(writer, lit);
    char *concealed = answer_filter_conceal(&writer->filter, text_trim(text));
    Response *response = writer->response = blocks_add_question(writer->sheet, concealed);
    free(concealed);
    response->number = ++writer->questions;
    response->choice_count = question->choice_count;
    for (int i = 0; i < question->choice_count; i++)
        response->choices[i] = answer_filter_conceal(&writer->filter, question->choices[i].text);
    blocks_add(writer->key, BLOCK_HEADING, text_word("Question %d", response->number).text);
    blocks_add(writer->key, BLOCK_PARAGRAPH, text);
    writer->headed = false;
}

static void hide_answer(Writer *writer, const char *figure) {
    char *shown = NULL;
    size_t size = 0;
    FILE *out = memory_stream(&shown, &size);
    markdown_write_sheets(writer->worksheet, 1, out);
    fclose(out);
    answer_filter_add(&writer->filter, writer->questions, figure, shown);
    free(shown);
}

static void note_missing_data(Writer *writer, const char *command) {
    const Scene *scene = session_scene(&writer->app->session);
    char *expression = memory_copy_text(command, strcspn(command, ";"));
    for (int i = 0; i < scene->machine_count; i++) {
        const WorksheetOps *ops = worksheet_ops_of(scene, i);
        if (ops->lacks_data && ops->lacks_data(scene, expression))
            TEXT_ADD(writer->worksheet->note,
                     "Question %d asks for a value, but the data are too large to print on the "
                     "sheet; make them smaller, or ask something else. ",
                     writer->questions);
    }
    free(expression);
}

static void write_answer(Writer *writer, const ScriptCommand *step) {
    const Question *question = &writer->app->lesson.question;
    blocks_add_pair(writer->key, BLOCK_ANSWER, question->answer.text, caption_of(writer));
    if (question->margin.text[0])
        blocks_add(writer->key, BLOCK_PARAGRAPH,
                   text_word("Allow a difference of %s.", question->margin.text).text);
    if (writer->response)
        response_settle(writer->response, question);
    note_missing_data(writer, step->command);
    if (question->choice_count == 0)
        hide_answer(writer, question->answer.text);
}

/* Captions after the first question speak to someone who has seen its answer, so they go in the
 * key. */
static void write_caption(Writer *writer) {
    if (!*caption_of(writer))
        return;
    if (writer->questions > 0) {
        blocks_add(writer->key, BLOCK_PARAGRAPH, caption_of(writer));
    } else {
        head_question(writer);
        blocks_add(writer->sheet, BLOCK_PARAGRAPH, caption_of(writer));
    }
}

static void write_command(Writer *writer, int index) {
    const Lesson *lesson = &writer->app->lesson;
    const ScriptCommand *step = &lesson->script.items[index];
    if (step->kind < COMMAND_CAPTION)
        return;
    TEXT_ADD(writer->worksheet->note, "%s", lesson->overrides.note);
    if (step->kind == COMMAND_QUESTION)
        write_question(writer,
                       index + 1 < lesson->script.count && step[1].kind == COMMAND_HIGHLIGHT);
    else if (lesson->marking != MARKED_NOT)
        write_answer(writer, step);
    else
        write_caption(writer);
}

/* To the script's end, since its last claims must hold too. */
static bool play(Writer *writer, const Scene *given, Error *error) {
    App *app = writer->app;
    bool good = lesson_start(&app->lesson, error);
    /* The fresh numbers are overrides too, but not the user's. */
    lesson_overrides_watch(&app->lesson.overrides, session_scene(&app->session),
                           given->override_count);
    while (good && app_busy(app)) {
        const int next = app->lesson.next;
        good = app_work(app, error);
        if (good && app->lesson.next > next)
            write_command(writer, next);
    }
    return good && (!app->lesson.question.asked ||
                    FAIL(error, (Place){session_scene(&app->session)->name, 0},
                         "the last `ask` has no `answer`, so the key would lack it; add one"));
}

static bool write_sheet(Worksheet *worksheet, const Scene *scene, const App *pattern,
                        Error *error) {
    App *app = app_create(scene, TIMELINE_DEFAULT_BUDGET, error);
    if (!app)
        return false;
    app->session.screen.width = DIAGRAM_WIDTH;
    app->session.screen.height = DIAGRAM_HEIGHT;
    app->session.screen.settings.bare = true;
    app->session.screen.settings.theme = THEME_MONO;
    app->session.screen.settings.ascii = pattern->session.screen.settings.ascii;
    lesson_set_opening(&app->lesson);
    Writer writer = {app, worksheet, &worksheet->sheet, &worksheet->key, .earliest = INT64_MAX};
    const bool good = play(&writer, session_scene(&pattern->session), error);
    worksheet->assertion_failed = app->session.assertion_failed;
    free(writer.diagram);
    header_free(&writer.header);
    app_free(app);
    return good;
}

/* The same scene with general questions for its script. The seed chooses what they are about. */
static Scene *with_quiz(const Scene *scene, uint64_t seed, Error *error) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = memory_stream(&text, &size);
    fputs("script=\n", out);
    for (int i = 0; i < scene->machine_count; i++) {
        if (worksheet_ops_of(scene, i)->write_quiz)
            worksheet_ops_of(scene, i)->write_quiz(scene, seed, out);
        else
            fputs("goto 0\nask How many cycles does the run take?\ngoto end\nanswer cycle\n", out);
    }
    fclose(out);
    Scene *quiz = scene_vary(scene, text, error);
    free(text);
    return quiz;
}

static bool try_pick(Worksheet *worksheet, const App *pattern, uint64_t seed, int pick,
                     Error *error) {
    const uint64_t luck = random_at(seed, (uint64_t)pick);
    Scene *scene =
        variant_create(session_scene(&pattern->session), pick ? luck : seed, pick >= PICKS, error);
    if (scene && !script_ask_from(&pattern->lesson.script, 0)) {
        Scene *quiz = with_quiz(scene, ~luck, error);
        scene_free(scene);
        scene = quiz;
    }
    const bool good = scene && write_sheet(worksheet, scene, pattern, error);
    scene_free(scene);
    return good;
}

bool worksheet_make(Worksheet *worksheet, const App *pattern, int64_t number, uint64_t seed,
                    Error *error) {
    for (int pick = 0; pick < 2 * PICKS; pick++) {
        *worksheet =
            (Worksheet){.title = session_scene(&pattern->session)->title, .number = number};
        if (try_pick(worksheet, pattern, seed, pick, error))
            return true;
        worksheet_free(worksheet);
    }
    return FAIL(error, NOWHERE,
                "%s; none of %d picks of fresh numbers worked, so check the values in `worksheet` "
                "and after --set",
                error->text, 2 * PICKS);
}

void worksheet_free(Worksheet *worksheet) {
    blocks_free(&worksheet->sheet);
    blocks_free(&worksheet->key);
}
