/* Whether a step of a lesson would keep keys waiting while it makes a scene. */
#ifndef SYSTOLE_LESSON_SLOW_LOAD_H
#define SYSTOLE_LESSON_SLOW_LOAD_H

#include "lesson/lesson.h"

bool slow_load_in_command(const Lesson *lesson, const char *line);
bool slow_load_in_rewind(const Lesson *lesson);

#endif
