/* The commands that present: captions, chapters, pauses and beats. */
#include "control/commands.h"

#include <stdlib.h>

const char *const beat_words[] = {"next", "previous", NULL};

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

bool command_say(Viewer *viewer, const char *arguments, Error *error) {
    return keep_text(arguments, viewer->show.caption, sizeof viewer->show.caption, "caption",
                     error);
}

bool command_chapter(Viewer *viewer, const char *arguments, Error *error) {
    Show *show = &viewer->show;
    if (!keep_text(arguments, show->chapter, sizeof show->chapter, "name", error))
        return false;
    if (show->chapter[0] && !show_hurrying(show))
        camera_mark(viewer, show->chapter);
    return true;
}

bool command_wait(Viewer *viewer, const char *arguments, Error *error) {
    char *unit = NULL;
    const double seconds = strtod(arguments, &unit);
    const bool plain = !*unit || strcmp(unit + strspn(unit, " "), "s") == 0;
    if (unit == arguments || !plain || !(seconds >= 0 && seconds <= SHOW_LONGEST_WAIT))
        return FAIL(error, NOWHERE, "`wait` cannot take `%.40s`; give seconds from 0 to %d",
                    arguments, SHOW_LONGEST_WAIT);
    viewer->waiting = viewer_paces(viewer) ? seconds : 0;
    return true;
}

/* Without a script the clicker's keys step. */
bool command_beat(Viewer *viewer, const char *arguments, Error *error) {
    const int beats = viewer->show.cues.beats;
    int64_t number = 0;
    int backwards = 0;
    if (text_to_int(arguments, &number)) {
        if (number < 1 || number > beats)
            return FAIL(error, NOWHERE, "there is no beat %s; this scene's script has %s",
                        arguments, text_plural(beats, "beat").text);
        return show_go_to_beat(viewer, (int)number - 1, false, error);
    }
    if (*arguments && !commands_choose(arguments, beat_words, "a beat", &backwards, error))
        return false;
    if (beats == 0)
        return commands_do(viewer, backwards ? command_back : command_step, "", error);
    return (backwards ? show_backwards : show_forwards)(viewer, error);
}

bool command_restart(Viewer *viewer, const char *arguments, Error *error) {
    (void)arguments;
    return show_restore_opening(viewer, error);
}
