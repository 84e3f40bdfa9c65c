#include "lesson/lesson_commands.h"

#include "base/memory.h"
#include "lesson/lesson.h"
#include "session/interpolation.h"

#include <stdlib.h>
#include <string.h>

static const char *const beat_words[] = {"next", "previous", NULL};

/* Quotes round the whole text are there to protect a `;`, and are not part of it. */
static bool keep_text(const char *text, char *kept, size_t size, const char *what, Error *error) {
    size_t length = strlen(text);
    if (length >= 2 && text[0] == '"' && strchr(text + 1, '"') == text + length - 1) {
        text++;
        length -= 2;
    }
    if (length >= size)
        return FAIL(error, NOWHERE, "this %s is over %zu bytes long; shorten it", what, size - 1);
    snprintf(kept, size, "%.*s", (int)length, text);
    return true;
}

static bool command_say(Session *session, const char *arguments, Error *error) {
    session->lesson->highlights.count = 0;
    session->lesson->marking = MARKED_NOT;
    return keep_text(arguments, session->lesson->caption, sizeof session->lesson->caption,
                     "caption", error);
}

static bool command_ask(Session *session, const char *arguments, Error *error) {
    if (!*arguments)
        return FAIL(error, NOWHERE,
                    "`ask` needs a question; write `ask How many cycles will it take?`");
    return command_say(session, arguments, error) &&
           question_ask(&session->lesson->question, session->lesson->caption, error);
}

static bool command_answer(Session *session, const char *arguments, Error *error) {
    Lesson *lesson = session->lesson;
    const size_t length = strcspn(arguments, ";");
    const char *working = arguments + length + strspn(arguments + length, "; ");
    char *expression = memory_copy_text(arguments, length),
         *within = strstr(expression, " within ");
    const char *tolerance = within ? text_trim(within + strlen(" within ")) : "";
    if (within)
        *within = '\0';
    const char *format = interpolation_take_format(expression);
    Value value;
    const bool good =
        scope_evaluate(session, expression, &value, NULL, error) &&
        command_say(session, working, error) &&
        question_answer(&lesson->question, value, format, tolerance, &lesson->marking, error);
    free(expression);
    return good;
}

static bool command_let(Session *session, const char *arguments, Error *error) {
    const size_t length = strcspn(arguments, " =");
    Value value;
    if (!strchr(arguments, '='))
        return FAIL(error, NOWHERE,
                    "`let` needs a name and a value; write `let total = array.macs`");
    return scope_evaluate(session, strchr(arguments, '=') + 1, &value, NULL, error) &&
           scope_assign(session, text_word("%.*s", (int)length, arguments).text, value, error);
}

static bool command_light(Session *session, const char *arguments, Error *error) {
    Highlights *highlights = &session->lesson->highlights;
    const size_t length = strcspn(arguments, " ");
    WordList words = {0};
    int word = 0;
    if (!*arguments) {
        highlights->count = 0;
        return true;
    }
    highlights_list_words(&words);
    if (!command_choose(text_word("%.*s", (int)length, arguments).text, words.items,
                        "something to light", &word, error) ||
        !highlights_add(highlights, words.items[word],
                        arguments + length + strspn(arguments + length, " "), error))
        return false;
    if (highlights_is_constant(&highlights->items[highlights->count - 1]))
        session_notify(
            session, "This light picks out nothing; list numbers, as in `0 1 2`, or give a test.");
    return true;
}

static bool command_chapter(Session *session, const char *arguments, Error *error) {
    Lesson *lesson = session->lesson;
    return keep_text(arguments, lesson->chapter, sizeof lesson->chapter, "name", error);
}

static bool command_wait(Session *session, const char *arguments, Error *error) {
    char *unit = NULL;
    const double seconds = strtod(arguments, &unit);
    const bool plain = !*unit || strcmp(unit + strspn(unit, " "), "s") == 0;
    if (unit == arguments || !plain || !(seconds >= 0 && seconds <= LESSON_LONGEST_WAIT))
        return FAIL(error, NOWHERE, "`wait` cannot take `%.40s`; give seconds from 0 to %d",
                    arguments, LESSON_LONGEST_WAIT);
    session->waiting = session_paces(session) ? seconds : 0;
    return true;
}

/* Without a script the clicker's keys step. */
static bool command_beat(Session *session, const char *arguments, Error *error) {
    const int beats = session->lesson->script.beats;
    int64_t number = 0;
    int backwards = 0;
    if (text_to_int(arguments, &number)) {
        if (number < 1 || number > beats)
            return FAIL(error, NOWHERE, "there is no beat %s; this scene's script has %s",
                        arguments, text_plural(beats, "beat").text);
        return lesson_go_to_beat(session->lesson, (int)number - 1, false, error);
    }
    if (*arguments && !command_choose(arguments, beat_words, "a beat", &backwards, error))
        return false;
    if (beats == 0)
        return command_do(session, backwards ? "back" : "step", "", error);
    return (backwards ? lesson_backwards : lesson_forwards)(session->lesson, error);
}

static bool command_restart(Session *session, const char *arguments, Error *error) {
    (void)arguments;
    return lesson_restore_opening(session->lesson, error);
}

// clang-format off
const Command lesson_commands[] = {
    {"beat", "[N|next|previous]", "go to a beat of the scene's script", command_beat, beat_words,
     {{"pagedown", "next"}, {"pageup", "previous"}},
     "PgDn PgUp", "next, previous beat", "beat", COMMAND_STEERS,
     .after = "play"},
    {"restart", "", "go back to how the scene opened, undoing all", command_restart, .loads = true,
     .after = "assert"},
    {"say", "[TEXT]", "show a caption, or clear it", command_say, .kind = COMMAND_CAPTION},
    {"ask", "TEXT [[ONE | OTHER]]", "stop for a prediction", command_ask, .kind = COMMAND_QUESTION},
    {"answer", "EXPR; TEXT", "reveal the answer, with its working", command_answer, .kind = COMMAND_CAPTION},
    {"light", "[pe|wave|text …]", "point at something, until the next caption", command_light, .kind = COMMAND_HIGHLIGHT,
     .list_words = highlights_list_words},
    {"let", "NAME = EXPR", "keep a value for later", command_let, .words = NULL},
    {"chapter", "[TEXT]", "name this part of a demo", command_chapter, .kind = COMMAND_CHAPTER},
    {"wait", "SECONDS", "hold the picture", command_wait, .kind = COMMAND_TIMED,
     .alias = "sleep"},
    {0},
};
// clang-format on
