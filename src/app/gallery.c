#include "app/gallery.h"

#include "base/memory.h"
#include "session/drawing.h"
#include "ui/gallery_screen.h"

#include <inttypes.h>
#include <string.h>

void gallery_init(Gallery *gallery, Course course, const App *pattern) {
    *gallery = (Gallery){
        .whole = course,
        .course = {memory_zeroed((size_t)course.count, sizeof(CourseEntry)), course.count},
        .pattern = pattern,
        .theme = pattern->session.screen.settings.theme,
        .present = pattern->session.screen.settings.present,
        .desk_theme = pattern->session.screen.settings.desk_theme,
        .width = pattern->session.screen.width,
        .height = pattern->session.screen.height};
    memcpy(gallery->course.entries, course.entries, (size_t)course.count * sizeof(CourseEntry));
}

void gallery_free(Gallery *gallery) {
    preview_free(&gallery->preview);
    free(gallery->course.entries);
    course_free(&gallery->whole);
    canvas_free(&gallery->canvas);
}

static const BundledScene *chosen(const Gallery *gallery) {
    return gallery->course.entries[gallery->selected].scene;
}

static bool on_tour(const Gallery *gallery) {
    return strcmp(chosen(gallery)->name, COURSE_TOUR) == 0;
}

static void choose(Gallery *gallery, int index) {
    index = clamp_int(index, 0, gallery->course.count - 1);
    gallery->opening &= index == gallery->selected;
    gallery->selected = index;
}

static void choose_group(Gallery *gallery, int step) {
    int index = gallery->selected + step;
    while (index > 0 && index < gallery->course.count &&
           !course_opens_group(&gallery->course, index))
        index += step;
    choose(gallery, index);
}

static bool is_among(const char *key, const char *names) {
    return strstr(names, text_word(" %s ", key).text) != NULL;
}

/* The choice stays on its scene while that is listed. */
static void apply_search(Gallery *gallery) {
    const BundledScene *before = chosen(gallery);
    int count = 0, selected = 0;
    for (int i = 0; i < gallery->whole.count; i++) {
        const CourseEntry *entry = &gallery->whole.entries[i];
        if (!course_matches(entry, gallery->search.text))
            continue;
        selected = entry->scene == before ? count : selected;
        gallery->course.entries[count++] = *entry;
    }
    gallery->nothing_found = count == 0;
    gallery->opening = false;
    if (count == 0)
        return;
    gallery->course.count = count;
    gallery->selected = selected;
}

/* Returns false for a key that means the same during a search, such as an arrow. */
static bool type_search(Gallery *gallery, const char *key) {
    char *text = gallery->search.text;
    const char *after_first = key;
    text_next(&after_first);
    if (is_among(key, " esc ") || (is_among(key, " backspace ") && !*text)) {
        gallery->searching = false;
        *text = '\0';
    } else if (is_among(key, " backspace ")) {
        char *last = text;
        for (const char *at = text; *at; text_next(&at))
            last = text + (at - text);
        *last = '\0';
    } else if (is_among(key, " space ") || !*after_first) {
        TEXT_ADD(gallery->search.text, "%s", *after_first ? " " : key);
    } else {
        return gallery->nothing_found;
    }
    apply_search(gallery);
    return true;
}

void gallery_key(Gallery *gallery, const char *key) {
    if (gallery->searching && type_search(gallery, key))
        return;
    if (is_among(key, " / "))
        gallery->searching = true;
    else if (is_among(key, " down j wheel-down "))
        choose(gallery, gallery->selected + 1);
    else if (is_among(key, " up k wheel-up "))
        choose(gallery, gallery->selected - 1);
    else if (is_among(key, " pagedown right l tab "))
        choose_group(gallery, 1);
    else if (is_among(key, " pageup left h "))
        choose_group(gallery, -1);
    else if (is_among(key, " home g "))
        choose(gallery, 0);
    else if (is_among(key, " end G "))
        choose(gallery, gallery->course.count - 1);
    else if (is_among(key, " enter space "))
        gallery->opening = true;
    else if (is_among(key, " t "))
        gallery->theme = (Theme)((gallery->theme + 1) % THEME_COUNT);
    else if (is_among(key, " q "))
        gallery->quit = true;
}

void gallery_click(Gallery *gallery, int x, int y) {
    if (x < 0 || y < 0 || x >= gallery->canvas.width || y >= gallery->canvas.height)
        return;
    const Hit hit = canvas_cell(&gallery->canvas, x, y)->hit;
    if (hit.kind != HIT_NONE && hit.major == gallery->selected)
        gallery->opening = true;
    else if (hit.kind == GALLERY_HIT_ENTRY)
        choose(gallery, (int)hit.major);
}

const BundledScene *gallery_wanted(const Gallery *gallery) {
    return gallery->preview.source == chosen(gallery) ? NULL : chosen(gallery);
}

void gallery_receive(Gallery *gallery, Preview *preview) {
    if (preview->source == chosen(gallery)) {
        preview_free(&gallery->preview);
        gallery->preview = *preview;
        *preview = (Preview){0};
    }
    preview_free(preview);
}

static void begin_script(const Gallery *gallery, App *app) {
    Error error;
    lesson_set_opening(&app->lesson);
    if (app->lesson.script.count > 0 &&
        !(on_tour(gallery) ? lesson_start : lesson_forwards)(&app->lesson, &error))
        session_say(&app->session, true, error.text);
}

App *gallery_open(Gallery *gallery) {
    const App *pattern = gallery->pattern;
    Preview *preview = &gallery->preview;
    if (!gallery->opening || gallery_wanted(gallery))
        return NULL;
    gallery->opening = false;
    const size_t budget = session_timeline(&pattern->session)->checkpoints.budget;
    App *app = preview->app ? app_create(preview->scene, budget, &preview->error) : NULL;
    if (!app)
        return NULL;
    app->session.realtime = app->session.screen.from_gallery = true;
    app->session.screen.width = gallery->width;
    app->session.screen.height = gallery->height;
    app->session.screen.settings.theme = gallery->theme;
    app->session.screen.settings.ascii = pattern->session.screen.settings.ascii;
    app->session.screen.settings.bare = pattern->session.screen.settings.bare;
    app->session.screen.settings.present = gallery->present;
    app->session.screen.settings.desk_theme = gallery->desk_theme;
    app->session.never_waits = pattern->session.never_waits;
    app->recorder.appearance = pattern->recorder.appearance;
    begin_script(gallery, app);
    return app;
}

void gallery_take_back(Gallery *gallery, App *app) {
    if (!app->lesson.chose_theme)
        gallery->theme = app->session.screen.settings.theme;
    gallery->present = app->session.screen.settings.present;
    gallery->desk_theme = app->session.screen.settings.desk_theme;
    app_free(app);
}

static Word contents_of(const Script *script) {
    int questions = 0;
    for (int i = 0; i < script->count; i++)
        questions += script->items[i].kind == COMMAND_QUESTION;
    if (script->beats == 0)
        return text_word("no script: explore it freely");
    return text_word("%s%s%s", text_plural(script->beats, "beat").text, questions ? ", " : "",
                     questions ? text_plural(questions, "question").text : "");
}

static void draw_preview(const Gallery *gallery, App *app, GalleryFrame *frame) {
    app->session.screen.width = gallery->width;
    app->session.screen.height = gallery->height;
    gallery_screen_preview_size(&app->session.screen.width, &app->session.screen.height);
    app->session.screen.settings.theme = gallery->theme;
    app->session.screen.settings.ascii = frame->ascii;
    /* In cramped boxes, gliding values cover the weights. */
    if (gallery->height < FRAME_ROOMY_HEIGHT)
        app->session.screen.settings.phase = PHASE_WHOLE;
    session_draw(&app->session);
    frame->preview = &app->session.screen.canvas;
    frame->contents = contents_of(&app->lesson.script);
    frame->clock = text_word("cycle %" PRId64, player_cycle(&app->session.player));
}

void gallery_draw(Gallery *gallery) {
    const bool loaded = !gallery_wanted(gallery);
    GalleryFrame frame = {.course = &gallery->course,
                          .selected = gallery->selected,
                          .search = gallery->searching ? gallery->search.text : NULL,
                          .nothing_found = gallery->nothing_found,
                          .ascii = gallery->pattern->session.screen.settings.ascii,
                          .note = loaded ? gallery->preview.error.text : "Loading…",
                          .action = on_tour(gallery) ? "start the tour" : "open"};
    if (loaded && gallery->preview.app)
        draw_preview(gallery, gallery->preview.app, &frame);
    canvas_reset(&gallery->canvas, gallery->width, gallery->height);
    gallery_screen_draw(&frame, &gallery->top, &gallery->canvas);
}
