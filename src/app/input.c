#include "app/input.h"

#include "session/commands.h"
#include "session/drawing.h"
#include "sim/names.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

/* If it takes over a journey, the commands that waited for that would run in the wrong cycle. */
static void run(App *app, const char *command, const char *arguments) {
    const UserAction action = lesson_before_action(&app->lesson);
    Error error;
    if (!command_do(&app->session, command, arguments, &error))
        session_say(&app->session, true, error.text);
    lesson_after_action(&app->lesson, action);
    if (app->session.player.interruptions != action.interruptions && !app->held) {
        app_queue(app, NULL);
        app->session.waiting = 0;
    }
}

/* Its first command does not wait for a journey under way, since it may be `pause` or `quit`. */
static void submit(App *app) {
    Error error;
    if (app->session.screen.prompt.overflowed) {
        error_set(&error, NOWHERE,
                  "the line is over %d bytes, so none of it was run; put long values in a file",
                  PROMPT_SIZE - 1);
        session_say(&app->session, true, error.text);
        return;
    }
    if (app->held) {
        app_queue_more(app, app->session.screen.prompt.line);
        return;
    }
    app_queue(app, app->session.screen.prompt.line);
    if (!app_run_next(app, &error))
        session_say(&app->session, true, error.text);
}

/* The command that the word at the cursor is an argument of, if any. */
static const Command *command_being_typed(const Session *session, int word_start) {
    const char *line = session->screen.prompt.line;
    int start = word_start;
    Error unused;
    while (start > 0 && line[start - 1] != ';')
        start--;
    start += (int)strspn(line + start, " ");
    const bool named =
        isalpha((unsigned char)line[start]) && start + (int)strcspn(line + start, " ") < word_start;
    return named ? command_find(&session->commands, line + start, &unused) : NULL;
}

static void offer_arguments(const Session *session, const Command *command,
                            Completion *completion) {
    const ViewList views = view_list(session_scene(session));
    WordList words = {0};
    Word name;
    text_list_all(&words, command->words);
    if (command->list_words)
        command->list_words(&words);
    for (int i = 0; i < words.count; i++)
        prompt_offer(completion, words.items[i]);
    for (int i = 0; command->run == command_view && i < views.count; i++)
        prompt_offer(completion, views.items[i]->name);
    for (int i = 0; strstr(command->usage, "EXPR") && names_at(session_system(session), i, &name);
         i++)
        prompt_offer(completion, name.text);
}

static void complete(App *app) {
    Completion completion = prompt_begin_completion(&app->session.screen.prompt);
    const Command *typed = command_being_typed(&app->session, completion.start);
    if (typed)
        offer_arguments(&app->session, typed, &completion);
    for (int i = 0; !typed && i < app->session.commands.count; i++)
        prompt_offer(&completion, app->session.commands.items[i]->name);
    prompt_complete(&app->session.screen.prompt, &completion);
    if (completion.count > 1)
        session_say(&app->session, false, completion.all);
    else if (completion.count == 0 && typed)
        session_say(&app->session, false, text_word("%s %s", typed->name, typed->usage).text);
}

/* The help takes the keys that scroll and close it. Any other closes it and then acts. */
static bool help_takes(App *app, const char *key) {
    static const struct {
        const char *key;
        int lines, pages;
    } scrolls[] = {
        {"j", 1, 0},  {"down", 1, 0}, {"wheel-down", 3, 0}, {"space", 0, 1},   {"pagedown", 0, 1},
        {"k", -1, 0}, {"up", -1, 0},  {"wheel-up", -3, 0},  {"pageup", 0, -1},
    };
    for (int i = 0; i < COUNT_OF(scrolls); i++) {
        if (strcmp(key, scrolls[i].key) == 0) {
            session_draw(&app->session); /* which keeps the scroll within the text */
            app->session.screen.settings.help_scroll =
                app->session.screen.layout.help_scroll + scrolls[i].lines +
                scrolls[i].pages * (app->session.screen.height - 3);
            return true;
        }
    }
    run(app, "help", "");
    return strcmp(key, "?") == 0 || strcmp(key, "esc") == 0;
}

static bool question_takes(App *app, const char *key) {
    Error error;
    if (strcmp(key, "enter") != 0)
        return question_key(&app->lesson.question, key);
    if (!lesson_go_on(&app->lesson, &error))
        session_say(&app->session, true, error.text);
    return true;
}

void input_key(App *app, const char *key) {
    session_say(&app->session, false, "");
    if (app->session.screen.prompt.open) {
        if (strcmp(key, "tab") == 0)
            complete(app);
        else if (prompt_key(&app->session.screen.prompt, key))
            submit(app);
        return;
    }
    if (app->session.screen.settings.help && help_takes(app, key))
        return;
    if (lesson_listens(&app->lesson) && question_takes(app, key))
        return;
    const Player *player = &app->session.player;
    if (app->session.explanation.telling ||
        (player->searching && !player->playing && player->search.kind != SEARCH_EVENT)) {
        if (app->session.explanation.telling)
            explanation_free(&app->session.explanation);
        run(app, "pause", "");
        session_say(&app->session, false, "The search was stopped.");
        return;
    }
    if (strcmp(key, "esc") == 0 && player_travelling(player))
        run(app, "pause", "");
    input_bound_key(app, key);
}

void input_close_line_and_help(App *app) {
    if (app->session.screen.prompt.open || app->session.screen.settings.help)
        input_key(app, "esc");
}

static void run_bound(App *app, const Command *command, const KeyBinding *binding) {
    if (command_key_matters(command, &app->session))
        run(app, command->name, binding->arguments);
    else
        session_say(
            &app->session, false,
            text_word("%s does nothing in this scene. Press ? for the keys that do.", binding->key)
                .text);
}

void input_bound_key(App *app, const char *key) {
    for (const Command *const *row = app->session.commands.items; *row; row++)
        for (int i = 0; i < COMMAND_MAX_KEYS && (*row)->bindings[i].key; i++)
            if (strcmp(key, (*row)->bindings[i].key) == 0)
                run_bound(app, *row, &(*row)->bindings[i]);
}

static void click_on_machine(App *app, Hit hit) {
    const Scene *scene = session_scene(&app->session);
    Word commands = {""};
    /* Two machines' grids have one kind of hit, so the machine in focus is asked first. */
    for (int i = -1; i < scene->machine_count && !commands.text[0]; i++) {
        const MachineControls *controls =
            i < 0 ? controls_in_focus(&app->session) : controls_of(scene->machines[i].kind->ops);
        if (controls->click)
            commands = controls->click(scene, hit);
    }
    for (char *rest = commands.text[0] ? commands.text : NULL; rest;) {
        char *arguments = strsep(&rest, ";");
        const char *name = strsep(&arguments, " ");
        run(app, name, arguments ? arguments : "");
    }
}

void input_click(App *app, int x, int y, bool dragged) {
    Session *session = &app->session;
    const Canvas *canvas = &session->screen.canvas;
    if (x < 0 || y < 0 || x >= canvas->width || y >= canvas->height)
        return;
    const Hit hit = canvas_cell(canvas, x, y)->hit;
    const ViewList views = view_list(session_scene(session));
    if (dragged && hit.kind != HIT_CYCLE)
        return;
    session_say(session, false, "");
    if (hit.kind == HIT_CYCLE) {
        run(app, "goto", text_word("%" PRId64, hit.major).text);
    } else if (hit.kind == HIT_VIEW && hit.major < views.count) {
        run(app, "view", views.items[hit.major]->name);
    } else if (hit.kind == HIT_CHOICE && lesson_listens(&app->lesson)) {
        question_key(&app->lesson.question, text_word("%" PRId64, hit.major).text);
    } else if (hit.kind == HIT_EXPLANATION && hit.major < session->explanation.count) {
        session->explanation.cursor = (int)hit.major;
        run(app, "open", "");
    } else {
        click_on_machine(app, hit);
    }
}
