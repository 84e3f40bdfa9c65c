/* A viewer's frame as text that a person can read and diff. */
#ifndef TESTS_SCREEN_PICTURE_H
#define TESTS_SCREEN_PICTURE_H

#include "unit/sitting.h"

/* Runs the commands, and draws the frame that the paused live view would settle on. */
void picture_draw(Viewer *viewer, const char *lines, int width, int height);

const char *picture_text(const Viewer *viewer);
/* A letter for each cell's colour role, in capitals where it is filled. */
const char *picture_colours(const Viewer *viewer);
/* Both, against golden/NAME.txt, which UPDATE_GOLDENS=1 rewrites. */
void picture_check_golden(const Viewer *viewer, const char *name);

#endif
