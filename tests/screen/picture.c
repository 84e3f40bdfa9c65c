#include "screen/picture.h"

#include "export/text.h"

#include <ctype.h>

void picture_draw(Viewer *viewer, const char *lines, int width, int height) {
    Error error;
    viewer->width = width;
    viewer->height = height;
    viewer_queue(viewer, lines);
    while (viewer_busy(viewer))
        if (!viewer_work(viewer, &error))
            test_fail("%s", error.text);
    while (player_surveying(&viewer->player))
        player_survey_slice(&viewer->player);
    do
        viewer_draw(viewer);
    while (viewer->shown.unfinished);
}

const char *picture_text(const Viewer *viewer) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    assert_non_null(out);
    export_text(&viewer->canvas, out);
    fclose(out);
    const char *kept = test_format("%s", text);
    free(text);
    return kept;
}

/* Plain, dim, faint, accent, busy, load, wait, sleep, alert; six bands; the ramp. */
static char letter_of(const Cell *cell) {
    if (cell->style.flags & STYLE_PICTURE) /* its colours are xterm's, and are not roles */
        return '#';
    static const char letters[ROLE_COUNT + 1] = "pdfiglwzxabcehkmnoqrst";
    const char letter = letters[cell->style.front];
    if (cell->style.flags & STYLE_FILLED)
        return (char)toupper(letter);
    return (char)(cell->character == ' ' ? ' ' : letter);
}

const char *picture_colours(const Viewer *viewer) {
    const Canvas *canvas = &viewer->canvas;
    char *const text = test_allocate((size_t)(canvas->width + 1) * (size_t)canvas->height + 1);
    char *end = text;
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++)
            *end++ = letter_of(canvas_cell(canvas, x, y));
        while (end > text && end[-1] == ' ')
            end--;
        *end++ = '\n';
    }
    *end = '\0';
    return text;
}
