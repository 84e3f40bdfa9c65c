#include "base/error.h"

#include "base/text.h"

#include <stdarg.h>

void error_set(Error *error, Place place, const char *format, ...) {
    /* Formatted apart from the result, because an argument may be the error's own text. */
    char message[sizeof error->text];
    va_list args;
    va_start(args, format);
    vsnprintf(message, sizeof message, format, args);
    va_end(args);

    error->text[0] = '\0';
    if (place.file && place.line > 0)
        TEXT_ADD(error->text, "%.400s:%d: ", place.file, place.line);
    else if (place.file)
        TEXT_ADD(error->text, "%.400s: ", place.file);
    TEXT_ADD(error->text, "%s", message);
    text_make_safe(error->text);
}
