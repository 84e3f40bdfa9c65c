#include "terminal/live.h"

#include "app/loop.h"
#include "base/host.h"
#include "host/files.h"
#include "terminal/display.h"
#include "terminal/keyboard.h"
#include "terminal/loader.h"
#include "terminal/watcher.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

static const int watched_signals[] = {SIGWINCH, SIGTSTP, SIGCONT, SIGINT, SIGTERM, SIGHUP, SIGQUIT};

typedef struct {
    Loop view;
    Loader loader;
    uv_loop_t loop;
    uv_poll_t keys;
    uv_timer_t ticker;
    uv_idle_t worker;
    uv_signal_t signals[COUNT_OF(watched_signals)];
    Watcher watcher;
    int64_t app_followed; /* by the watcher, with its scene of this number */
    int scene_followed;
    int ending_signal;
} Live;

static void arrange_next_turn(Live *live);

double live_seconds(void) {
    return (double)uv_hrtime() / 1e9;
}

static void end(Live *live) {
    live->view.over = true;
    uv_stop(&live->loop);
}

static void measure(Live *live) {
    int width = 0, height = 0;
    display_measure(&width, &height);
    loop_resize(&live->view, width, height);
}

static void turn(Live *live, bool answer) {
    loop_turn(&live->view, answer);
    arrange_next_turn(live);
}

static void on_tick(uv_timer_t *timer) {
    turn(timer->loop->data, false);
}

static void on_loaded(uv_loop_t *loop) {
    turn(loop->data, false);
}

static void on_idle(uv_idle_t *idle) {
    Live *live = idle->loop->data;
    if (loop_has_idle_work(&live->view))
        loop_idle_turn(&live->view);
    arrange_next_turn(live);
}

static void on_saved(uv_timer_t *timer) {
    Live *live = timer->loop->data;
    loop_reload(&live->view);
    turn(live, true);
}

static void follow_files(Live *live) {
    const Session *session = &live->view.app->session;
    if (live->app_followed != live->view.apps_opened ||
        live->scene_followed != session->scenes_adopted)
        watcher_follow(&live->watcher, session_scene(session));
    live->app_followed = live->view.apps_opened;
    live->scene_followed = session->scenes_adopted;
    live->watcher.any_file = session->files_broken;
}

static void arrange_next_turn(Live *live) {
    const uint64_t tick = (uint64_t)loop_tick_milliseconds(&live->view);
    if (live->view.over) {
        end(live);
        return;
    }
    if (live->view.app)
        follow_files(live);
    else
        loader_serve(&live->loader, &live->loop);
    if (loop_has_idle_work(&live->view))
        uv_idle_start(&live->worker, on_idle);
    else
        uv_idle_stop(&live->worker);
    if (!tick)
        uv_timer_stop(&live->ticker);
    else if (!uv_is_active((uv_handle_t *)&live->ticker) ||
             uv_timer_get_repeat(&live->ticker) != tick)
        uv_timer_start(&live->ticker, on_tick, tick, tick);
}

static void take_input(Live *live, const Input *input) {
    if (input->kind == INPUT_KEY && strcmp(input->key.text, "ctrl-l") == 0)
        display_repaint_all();
    else if (input->kind == INPUT_KEY)
        loop_key(&live->view, input->key.text);
    else if (input->kind != INPUT_IGNORED)
        loop_click(&live->view, input->x, input->y, input->kind == INPUT_DRAG);
}

static void on_keys(uv_poll_t *poll, int status, int events) {
    Live *live = poll->loop->data;
    Input input;
    if (status < 0 || (events & UV_DISCONNECT) || !isatty(STDOUT_FILENO))
        end(live);
    /* ncurses reads ahead, so keys left in its buffer would never wake the poll. */
    while (!live->view.over && keyboard_read(&input))
        take_input(live, &input);
    turn(live, true);
}

static void on_signal(uv_signal_t *handle, int number) {
    Live *live = handle->loop->data;
    if (number == SIGTSTP) {
        display_leave();
        uv_signal_stop(handle);
        raise(SIGTSTP);
        uv_signal_start(handle, on_signal, SIGTSTP);
        display_return();
    } else if (number != SIGWINCH && number != SIGCONT) {
        live->ending_signal = number;
        end(live);
        return;
    }
    measure(live);
    display_repaint_all();
    turn(live, true);
}

static void close_handle(uv_handle_t *handle, void *unused) {
    (void)unused;
    uv_close(handle, NULL);
}

static void close_loop(Live *live) {
    uv_walk(&live->loop, close_handle, NULL);
    uv_run(&live->loop, UV_RUN_DEFAULT);
    uv_loop_close(&live->loop);
    watcher_free(&live->watcher);
}

/* libuv makes a polled descriptor non-blocking. Were that the one that standard output and the
 * shell share, ncurses would spin and the shell be left broken; so open the terminal afresh. */
static int watch_keys(Live *live) {
    const char *name = ttyname(STDIN_FILENO);
    int input = name ? open(name, O_RDONLY | O_NOCTTY | O_CLOEXEC) : -1;
    input = input >= 0 ? input : dup(STDIN_FILENO);
    const int flags = fcntl(input, F_GETFL);
    if (input < 0 || uv_poll_init(&live->loop, &live->keys, input) != 0)
        return -1;
    fcntl(input, F_SETFL, flags);
    uv_poll_start(&live->keys, UV_READABLE | UV_DISCONNECT, on_keys);
    return input;
}

/* The terminal hung up on a scene that the gallery had opened. */
static bool finish_viewing(Live *live, Error *error) {
    const bool good =
        !live->view.app->recorder.path || recorder_stop(&live->view.app->recorder, error);
    gallery_take_back(live->view.gallery, live->view.app);
    return good;
}

static bool run(App *app, Gallery *gallery, Error *error) {
    Live live = {loop_begin((LoopFrontEnd){live_seconds, display_paint}, app, gallery),
                 .loader = {.gallery = gallery, .on_loaded = on_loaded}};
    if (uv_loop_init(&live.loop) != 0)
        return FAIL(error, NOWHERE, "cannot start the event loop; raise the limit on open files");
    live.loop.data = &live;
    host.report_progress = NULL; /* these would write over the screen */
    host.report_seek = NULL;
    uv_timer_init(&live.loop, &live.ticker);
    uv_idle_init(&live.loop, &live.worker);
    watcher_init(&live.watcher, &live.loop, on_saved);
    /* Before ncurses starts, so that it installs no handlers of its own. */
    for (int i = 0; i < COUNT_OF(watched_signals); i++) {
        uv_signal_init(&live.loop, &live.signals[i]);
        uv_signal_start(&live.signals[i], on_signal, watched_signals[i]);
    }
    if (app)
        follow_files(&live); /* before the first frame, after which a save may come */
    const int input = watch_keys(&live);
    const bool good = input >= 0 ? display_open(input, error)
                                 : FAIL(error, NOWHERE,
                                        "cannot read keys from this terminal; use "
                                        "`systole frame` or `systole run`");
    if (good) {
        measure(&live);
        turn(&live, true);
        uv_run(&live.loop, UV_RUN_DEFAULT);
        uv_poll_stop(&live.keys);
        display_close();
    }
    close_loop(&live);
    if (live.ending_signal) {
        output_remove_unfinished();
        raise(live.ending_signal);
    }
    return good && (!gallery || !live.view.app || finish_viewing(&live, error));
}

bool live_run(App *app, Error *error) {
    return run(app, NULL, error);
}

bool live_browse(Gallery *gallery, Error *error) {
    return run(NULL, gallery, error);
}
