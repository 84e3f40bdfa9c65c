#include "app/loop.h"

#include "app/input.h"
#include "session/commands.h"
#include "session/drawing.h"
#include "ui/screen.h"

/* In seconds. A longer gap than the last is the process having been stopped, not time to make up.
 */
#define WORK_TIME 0.004
#define BUSY_FRAME_TIME 0.024
#define LONGEST_GAP 1.0

enum { PLAY_TICK_MS = 16, PREVIEW_TICK_MS = 40 };

static void work(Loop *loop, double deadline) {
    App *app = loop->app;
    Error error;
    while (app_busy(app)) {
        loop->stale = true;
        if (!app_work(app, &error))
            session_say(&app->session, true, error.text);
        if (loop->front.seconds() >= deadline)
            break;
    }
}

static bool needs_clock(const App *app) {
    return session_in_motion(&app->session) || app->recorder.path;
}

static void pace(Loop *loop) {
    App *app = loop->app;
    const double now = loop->front.seconds(), phase = app->session.screen.settings.phase;
    const bool playing = app->session.player.playing;
    const int recorded = (int)app->recorder.seconds;
    if (playing && player_travelling(&app->session.player) &&
        now - loop->paced_at < LONGEST_GAP / 10)
        return; /* the time is still owed when this journey ends */
    app_pass_time(app, now - loop->paced_at < LONGEST_GAP ? now - loop->paced_at : 0);
    loop->paced_at = now;
    loop->stale |=
        playing != app->session.player.playing || recorded != (int)app->recorder.seconds ||
        (phase != app->session.screen.settings.phase && app->session.screen.layout.animates);
}

static void paint(Loop *loop) {
    App *app = loop->app;
    loop->painted_at = loop->front.seconds();
    session_draw(&app->session);
    Error error;
    if (app->recorder.path && recorder_wants_frame(&app->recorder) &&
        !recorder_add_frame(&app->recorder, &error)) {
        session_say(&app->session, true, error.text);
        session_draw(&app->session);
    }
    if (app->recorder.path && !app->session.screen.prompt.open)
        screen_mark_recording(&app->session.screen.canvas, app->recorder.path,
                              app->recorder.seconds, app->session.screen.settings.ascii);
    loop->front.paint(&app->session.screen.canvas, app->session.screen.settings.theme,
                      app->session.screen.layout.cursor_x);
    loop->stale = app->session.screen.layout.unfinished;
}

static void turn_app(Loop *loop, bool answer) {
    App *app = loop->app;
    pace(loop);
    work(loop, loop->front.seconds() + WORK_TIME);
    if (app->session.quit)
        return;
    const bool resting = !app_busy(app) && app->session.player.speed < SPEED_FLAT_OUT;
    /* In play the last picture stays, so that it does not flicker. */
    const bool blank = app->session.player.playing && runs_are_skipping(&app->session.runs);
    if (answer || (loop->stale && !blank &&
                   (resting || loop->front.seconds() - loop->painted_at >= BUSY_FRAME_TIME)))
        paint(loop);
}

static void turn_gallery(Loop *loop) {
    Gallery *gallery = loop->gallery;
    const double now = loop->front.seconds();
    preview_pass_time(&gallery->preview,
                      now - loop->paced_at < LONGEST_GAP ? now - loop->paced_at : 0);
    loop->paced_at = now;
    while (loop->front.seconds() < now + 2 * WORK_TIME && preview_work(&gallery->preview))
        continue;
    gallery_draw(gallery);
    loop->front.paint(&gallery->canvas, gallery->theme, -1);
}

/* A short run's length is known in time for the first frame. */
static void start_viewing(Loop *loop) {
    Player *player = &loop->app->session.player;
    loop->apps_opened++;
    loop->paced_at = loop->front.seconds();
    while (player_probing_length(player) && loop->front.seconds() - loop->paced_at < WORK_TIME)
        player_probe_length_slice(player);
}

/* A recording that cannot be finished keeps the scene open, to say why. */
static void return_to_gallery(Loop *loop) {
    App *app = loop->app;
    Error error;
    if (app->recorder.path && !recorder_stop(&app->recorder, &error)) {
        app->session.quit = false;
        session_say(&app->session, true, error.text);
        return;
    }
    gallery_take_back(loop->gallery, app);
    loop->app = NULL;
    loop->paced_at = loop->front.seconds();
}

/* Goes between the gallery and a scene, or ends, as the user has asked. */
static void change_screen(Loop *loop) {
    const bool quit = loop->app ? loop->app->session.quit : loop->gallery->quit;
    if (quit && loop->app && loop->gallery) {
        return_to_gallery(loop);
    } else if (quit) {
        loop->over = true;
    } else if (!loop->app) {
        loop->app = gallery_open(loop->gallery);
        if (loop->app)
            start_viewing(loop);
    }
}

Loop loop_begin(LoopFrontEnd front, App *app, Gallery *gallery) {
    Loop loop = {front, app, gallery, .paced_at = front.seconds()};
    if (app)
        start_viewing(&loop);
    return loop;
}

void loop_turn(Loop *loop, bool answer) {
    const App *before = loop->app;
    if (!loop->over)
        change_screen(loop);
    while (!loop->over && loop->app) {
        turn_app(loop, answer || loop->app != before);
        if (!loop->app->session.quit)
            return;
        change_screen(loop);
    }
    if (!loop->over)
        turn_gallery(loop);
}

bool loop_has_stepping_to_do(const Loop *loop) {
    const App *app = loop->over ? NULL : loop->app;
    return app && (app_busy(app) || player_probing_length(&app->session.player) ||
                   app->session.player.gap);
}

bool loop_has_idle_work(const Loop *loop) {
    return loop_has_stepping_to_do(loop) || (!loop->over && loop->app && loop->stale);
}

int loop_tick_milliseconds(const Loop *loop) {
    return loop->over               ? 0
           : !loop->app             ? PREVIEW_TICK_MS
           : needs_clock(loop->app) ? PLAY_TICK_MS
                                    : 0;
}

void loop_idle_turn(Loop *loop) {
    Player *player = &loop->app->session.player;
    if (player_probing_length(player)) {
        player_probe_length_slice(player);
        loop->stale |= player_length(player) != 0;
    } else if (player->gap && !app_busy(loop->app)) {
        player_fill_gap_slice(player);
    }
    loop_turn(loop, false);
}

static void before_input(Loop *loop) {
    if (loop->app && !needs_clock(loop->app))
        loop->paced_at = loop->front.seconds();
}

/* So that the next key of a burst acts on the result of this one. */
static void after_input(Loop *loop) {
    if (loop->app && !loop->app->session.player.playing)
        work(loop, loop->front.seconds() + WORK_TIME);
    change_screen(loop);
}

void loop_key(Loop *loop, const char *key) {
    before_input(loop);
    if (loop->app)
        input_key(loop->app, key);
    else
        gallery_key(loop->gallery, key);
    after_input(loop);
}

void loop_click(Loop *loop, int x, int y, bool dragged) {
    before_input(loop);
    if (loop->app)
        input_click(loop->app, x, y, dragged);
    else if (!dragged)
        gallery_click(loop->gallery, x, y);
    after_input(loop);
}

void loop_resize(Loop *loop, int width, int height) {
    loop->paced_at = loop->front.seconds();
    if (loop->gallery) {
        loop->gallery->width = width;
        loop->gallery->height = height;
    }
    if (loop->app) {
        loop->app->session.screen.width = width;
        loop->app->session.screen.height = height;
    }
}

void loop_reload(Loop *loop) {
    App *app = loop->app;
    Error error;
    if (!app)
        return;
    app_queue(app, NULL);
    const UserAction action = lesson_before_action(&app->lesson);
    if (!command_do(&app->session, "reload", "", &error))
        session_say(&app->session, true, error.text);
    else
        app_queue(app, controls_opening(&app->session).text);
    if (app->lesson.ever_started)
        lesson_after_action(&app->lesson, action);
}
