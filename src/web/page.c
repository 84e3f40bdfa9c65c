#include "web/page.h"

#include "app/input.h"
#include "app/loop.h"
#include "base/memory.h"
#include "session/commands.h"
#include "session/machine_controls.h"
#include "web/files.h"
#include "web/picture.h"
#include "web/scenes.h"
#include "web/workers.h"

#include <inttypes.h>
#include <string.h>

/* A phone has less memory than a laptop. */
enum { HISTORY_BYTES = 64 << 20, MOST_DROPPED = 64 };

enum { JOBS_TICK_MS = 24 }; /* between looks at the results of a worker's jobs */

/* A preview is loaded once the keys have paused for so many seconds. */
#define PREVIEW_DELAY 0.15

static struct {
    Loop loop;
    Gallery gallery; /* while the loop has it */
    Scene *scene;    /* that the page has opened itself, and not through the gallery */
    App *pattern;    /* for the gallery */
    const BundledScene *dropped;
    bool dropped_failed;
    int width, height;
    double pressed_at;
    Error error;
    char note[SCENE_NOTICE_BYTES];
} page = {.width = 80, .height = 24};

static void paint(const Canvas *canvas, Theme theme, int cursor_x) {
    picture_paint(canvas, theme, cursor_x);
    copy_workers_end_frame();
}

static const LoopFrontEnd front = {script_seconds, paint};

void *page_allocate(size_t size) {
    return malloc(size + 1);
}

void page_release(void *block) {
    free(block);
}

static const BundledScene *open_source(void) {
    return page.loop.app ? scenes_find(session_scene(&page.loop.app->session)->name) : NULL;
}

static void close_all(void) {
    app_free(page.loop.app);
    scene_free(page.scene);
    if (page.loop.gallery)
        gallery_free(&page.gallery);
    page.scene = NULL;
    *page.note = '\0';
    page.loop = (Loop){.over = true};
}

static void start(App *app, Gallery *gallery) {
    page.loop = loop_begin(front, app, gallery);
    loop_resize(&page.loop, page.width, page.height);
}

void page_browse(void) {
    static const char least[] = "array: {a: [[1]], b: [[1]]}";
    const BundledScene *left = open_source();
    close_all();
    if (!page.pattern)
        page.pattern =
            app_create(scene_parse(least, strlen(least), "", (Overrides){NULL, 0}, &page.error),
                       HISTORY_BYTES, &page.error);
    page.pattern->session.never_waits = true;
    gallery_init(&page.gallery, scenes_course(), page.pattern);
    for (int i = 0; i < page.gallery.course.count; i++)
        page.gallery.selected =
            page.gallery.course.entries[i].scene == left ? i : page.gallery.selected;
    start(NULL, &page.gallery);
}

void page_begin(const char *handout, size_t size) {
    host = web_host;
    scenes_unpack(handout, size);
}

/* `source` need not last. A failure leaves open what was. `first` is a command, or "". */
static bool open_scene(const BundledScene *source, const char *first, const char *commands) {
    const BundledScene *before = open_source();
    files_enter(source->name);
    Scene *scene = scene_open_bundled(source, (Overrides){NULL, 0}, &page.error);
    App *app = scene ? app_create(scene, HISTORY_BYTES, &page.error) : NULL;
    if (!app) {
        scene_free(scene);
        files_enter(before ? before->name : "");
        return false;
    }
    close_all();
    page.scene = scene;
    app->session.realtime = true;
    app->session.never_waits = true;
    start(app, NULL);
    lesson_set_opening(&app->lesson);
    char *lines =
        memory_format("%s\n%s", *first ? first : controls_opening(&app->session).text, commands);
    if (script_check_line(&app->session.commands, commands, &page.error))
        app_queue(app, lines);
    else
        session_say(&app->session, true, page.error.text);
    snprintf(page.note, sizeof page.note, "%s", scene->notice);
    free(lines);
    return true;
}

static bool read_moment(const char *at, const char *beat, Word *command, Error *error) {
    int64_t number = 0;
    *command = *beat ? text_word("beat %s", beat) : *at ? text_word("goto %s", at) : (Word){""};
    if (*at && *beat)
        return FAIL(error, NOWHERE, "the link has both `at` and `beat`; keep one");
    if (*beat && !text_to_int(beat, &number))
        return FAIL(error, NOWHERE, "the link's `beat` cannot be `%.40s`; give its number", beat);
    return !*at || strcmp(at, "end") == 0 || (text_to_int(at, &number) && number >= 0) ||
           FAIL(error, NOWHERE, "the link's `at` cannot be `%.40s`; give a cycle from 0, or `end`",
                at);
}

const char *page_open(const char *name, const char *at, const char *beat, const char *commands) {
    const BundledScene *source = *name                 ? scenes_find(name)
                                 : scenes_count() == 1 ? scenes_at(0)
                                                       : NULL;
    Word moment;
    page.error = (Error){""};
    if (*name && !source)
        error_set(&page.error, NOWHERE,
                  "this page has no scene called `%.60s`; choose one of these", name);
    else if (read_moment(at, beat, &moment, &page.error) && source &&
             open_scene(source, moment.text, commands))
        return "";
    const Error error = page.error;
    page_browse();
    page.error = error;
    return page.error.text;
}

static const BundledScene *wanted_preview(void) {
    const bool is_due = page.gallery.opening || script_seconds() >= page.pressed_at + PREVIEW_DELAY;
    return page.loop.gallery && !page.loop.app && is_due ? gallery_wanted(&page.gallery) : NULL;
}

const char *page_wanted_preview(void) {
    return wanted_preview() ? wanted_preview()->name : "";
}

const char *page_load_preview(const char *name) {
    Preview preview;
    files_enter(name);
    preview_load(&preview, scenes_find(name));
    gallery_receive(&page.gallery, &preview);
    return "";
}

const char *page_held_command(void) {
    static Word command;
    command = page.loop.app ? app_held_command(page.loop.app) : (Word){""};
    return command.text;
}

const char *page_run_held(void) {
    if (page.loop.app && !app_run_held(page.loop.app, &page.error))
        session_say(&page.loop.app->session, true, page.error.text);
    return "";
}

void page_drop_held(void) {
    if (page.loop.app)
        app_drop_held(page.loop.app);
}

int page_turn(bool answer) {
    if (!answer && loop_has_idle_work(&page.loop))
        loop_idle_turn(&page.loop);
    else
        loop_turn(&page.loop, answer);
    if (page.loop.over) { /* there is nothing to quit to but the gallery */
        page_browse();
        loop_turn(&page.loop, true);
    }
    const int tick = loop_tick_milliseconds(&page.loop);
    if (copy_workers_wanted() && !loop_has_stepping_to_do(&page.loop))
        return tick ? tick : JOBS_TICK_MS;
    return loop_has_idle_work(&page.loop) ? 0 : tick ? tick : -1;
}

void page_resize(int width, int height) {
    page.width = clamp_int(width, 1, CANVAS_MAX_SIDE);
    page.height = clamp_int(height, 1, CANVAS_MAX_SIDE);
    if (page.loop.front.seconds)
        loop_resize(&page.loop, page.width, page.height);
}

void page_key(const char *key) {
    page.pressed_at = script_seconds();
    loop_key(&page.loop, key);
}

void page_button(const char *key) {
    if (page.loop.app)
        input_close_line_and_help(page.loop.app);
    if (page.loop.app && !lesson_listens(&page.loop.app->lesson))
        page_key(key);
    else if (page.loop.app)
        input_bound_key(page.loop.app, key);
    else
        page_key("enter");
}

void page_click(int x, int y, bool dragged) {
    loop_click(&page.loop, x, y, dragged);
}

const char *page_scene_name(int index) {
    const BundledScene *scene = index < 0 ? open_source() : scenes_at(index);
    return scene ? scene->name : "";
}

const char *page_scene_text(const char *name) {
    return scenes_find(name) ? (const char *)scenes_find(name)->text : "";
}

void page_edit(const char *name, const char *text) {
    if (scenes_find(name))
        scenes_edit(scenes_find(name), text);
}

const char *page_rerun(const char *name, const char *text) {
    const BundledScene *scene = scenes_find(name);
    if (!scene)
        return "There is no scene to run.";
    const BundledScene edited = {scene->name, (const unsigned char *)text, strlen(text),
                                 scene->path};
    const Word at = scene == open_source()
                        ? text_word("goto %" PRId64, player_cycle(&page.loop.app->session.player))
                        : (Word){""};
    if (!open_scene(&edited, at.text, ""))
        return page.error.text;
    scenes_edit(scene, text);
    return "";
}

void page_put_file(const char *name, char *bytes, size_t size) {
    bytes[size] = '\0';
    files_offer(file_base_name(name), (FileData){bytes, size});
}

const char *page_open_files(char *lines) {
    const char *names[MOST_DROPPED];
    int count = 0;
    while (lines && count < MOST_DROPPED)
        names[count++] = file_base_name(strsep(&lines, "\n"));
    const BundledScene *wanting = page.dropped_failed ? page.dropped : NULL;
    page.dropped = scenes_for_dropped(names, count, wanting, open_source(), &page.error);
    page.dropped_failed = !page.dropped || !open_scene(page.dropped, "", "");
    /* A bad file must not spoil a scene that was handed out, but the user's own can be mended. */
    const bool kept = page.dropped && (!page.dropped_failed || scenes_was_dropped(page.dropped));
    if (!page.dropped_failed && files_first_unread())
        TEXT_ADD(page.note, "%s%s is not used, since %s does not name it.", *page.note ? "\n" : "",
                 files_first_unread(), page.dropped->name);
    files_settle_offered(kept ? page.dropped->name : NULL);
    return page.dropped_failed ? page.error.text : "";
}

void page_forget_files(const char *name) {
    if (scenes_find(name) && !scenes_was_dropped(scenes_find(name)))
        files_forget_dropped(name);
}

const char *page_dropped_scene(void) {
    return page.dropped ? page.dropped->name : "";
}

int page_state(void) {
    const App *app = page.loop.app;
    if (!app)
        return 0;
    return (app->session.player.playing || app->lesson.state == LESSON_RUNNING) |
           (app->session.screen.prompt.open || lesson_listens(&app->lesson)) << 1 |
           app->session.screen.settings.help << 2 | files_were_dropped(open_source()->name) << 3;
}

const char *page_note(void) {
    return page.note;
}

const char *page_title(void) {
    return page.loop.app ? session_scene(&page.loop.app->session)->title : "";
}

const char *page_caption(void) {
    const App *app = page.loop.app;
    if (!app)
        return page.gallery.course.entries[page.gallery.selected].title;
    const bool changes_fast = app->session.player.playing && !lesson_caption(&app->lesson).text;
    return *app->session.screen.message.text ? app->session.screen.message.text
           : changes_fast                    ? ""
                                             : app->session.screen.layout.said;
}

int page_link_beat(void) {
    return page.loop.app ? lesson_exact_beat(&page.loop.app->lesson) + 1 : 0;
}

const char *page_link_commands(void) {
    static char *commands;
    size_t size = 0;
    free(commands);
    FILE *out = memory_stream(&commands, &size);
    const Session *session = page.loop.app ? &page.loop.app->session : NULL;
    for (int i = 0; session && i < session_scene(session)->override_count; i++)
        fprintf(out, "set %s; ", session_scene(session)->overrides[i]);
    for (int i = 0; session && i < session_timeline(session)->edit_count; i++)
        fprintf(out, "goto %" PRId64 "; %s; ", session_timeline(session)->edits[i].cycle,
                session_timeline(session)->edits[i].text.text);
    if (session && session_rival(session))
        fprintf(out, "compare %s; ", run_change(session_rival(session)));
    if (session) {
        fprintf(out, "goto %" PRId64 "; ", player_cycle(&session->player));
        controls_restate(session, session->screen.settings.focus, out);
    }
    fclose(out);
    return commands;
}
