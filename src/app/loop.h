/* The turns of the live view, for any front end: time passes, a little work is done, and the screen
 * is painted if it has changed. It goes between the gallery and the scenes that are opened from it.
 */
#ifndef SYSTOLE_APP_LOOP_H
#define SYSTOLE_APP_LOOP_H

#include "app/gallery.h"

typedef struct {
    double (*seconds)(void); /* on a clock that never goes back */
    void (*paint)(const Canvas *canvas, Theme theme, int cursor_x);
} LoopFrontEnd;

typedef struct {
    LoopFrontEnd front;
    App *app;         /* NULL while the gallery is on the screen */
    Gallery *gallery; /* or NULL; the front end loads its previews */
    int64_t apps_opened;
    double paced_at, painted_at;
    bool stale; /* the screen is behind the session */
    bool over;
} Loop;

Loop loop_begin(LoopFrontEnd front, App *app, Gallery *gallery);

/* `answer` paints whether or not anything has changed. */
void loop_turn(Loop *loop, bool answer);
/* After each turn, these say when to give the next: as soon as no input waits, through
 * loop_idle_turn; or in so many milliseconds, unless that is 0. */
bool loop_has_idle_work(const Loop *loop);
bool loop_has_stepping_to_do(const Loop *loop); /* idle work other than drawing again */
int loop_tick_milliseconds(const Loop *loop);
void loop_idle_turn(Loop *loop);

/* Give a turn after the last of these. Keys are named as in app/input.h. */
void loop_key(Loop *loop, const char *key);
void loop_click(Loop *loop, int x, int y, bool dragged);
/* Also forgets the time since the last turn, for which the front end may have been stopped. */
void loop_resize(Loop *loop, int width, int height);
/* One of the scene's files has changed. */
void loop_reload(Loop *loop);

#endif
