/* What a front end drives: a session, its lesson, its recorder, and the user's commands to come.
 * It has no clock. The front end says how much time has passed, and asks for slices of work. */
#ifndef SYSTOLE_APP_APP_H
#define SYSTOLE_APP_APP_H

#include "lesson/lesson.h"
#include "recording/recorder.h"

typedef struct {
    Session session;
    Lesson lesson;
    Recorder recorder;
    char *pending; /* commands that wait for the present journey to end */
    bool held;     /* the first of them loads a scene, and waits for app_run_held */
} App;

/* Every command that there is. */
CommandList app_commands(void);

/* NULL if the scene's view or script is wrong. The scene must outlive it. */
App *app_create(const Scene *scene, size_t budget, Error *error);
void app_free(App *app);

/* Commands separated by `;` or new lines, to be run in order by app_work. */
void app_queue(App *app, const char *lines);
/* After those that are queued already. */
void app_queue_more(App *app, const char *lines);
/* Whether there is a journey under way or a command that can run now. */
bool app_busy(const App *app);
/* One slice of it. A command that fails drops those after it. */
bool app_work(App *app, Error *error);
/* The next queued command, without waiting for a journey; or a slice of looking ahead for it. */
bool app_run_next(App *app, Error *error);

/* The user's command that is held, or else the lesson's that is deferred; "" if there is none. */
Word app_held_command(const App *app);
bool app_run_held(App *app, Error *error);
/* A lesson is paused before its command. */
void app_drop_held(App *app);

void app_pass_time(App *app, double seconds);

#endif
