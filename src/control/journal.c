#include "control/journal.h"

#include "base/memory.h"
#include "control/commands.h"
#include "scene/rewrite.h"
#include "view/pages.h"

#include <inttypes.h>
#include <math.h>

#define SHORTEST_WAIT 0.02

static void note_play(Journal *journal, const Player *player) {
    const bool starts_again = player->playing && player->seeking && player->target == 0;
    if (starts_again)
        fputs("goto 0\n", journal->stream);
    journal->playing = player->playing;
    journal->from = starts_again ? 0 : player_cycle(player);
}

static void state_run(FILE *out, const Viewer *viewer) {
    const Timeline *timeline = &viewer->player.timeline;
    for (int i = 0; i < timeline->edit_count; i++)
        fprintf(out, "goto %" PRId64 "\n%s\n", timeline->edits[i].cycle,
                timeline->edits[i].text.text);
    for (int i = 0; i < viewer->bookmarks.count; i++)
        fprintf(out, "goto %" PRId64 "\nmark %s\n", viewer->bookmarks.items[i].cycle,
                viewer->bookmarks.items[i].name.text);
    for (int i = 0; i < viewer->breakpoints.count; i++) {
        const Breakpoint *point = &viewer->breakpoints.items[i];
        fprintf(out, "%s %s\n", point->kind == BREAK_ON_CHANGE ? "watch" : "break", point->text);
    }
    if (viewer->rival)
        fprintf(out, "compare %s\n", viewer->rival->change);
    if (viewer->show.chapter[0])
        fprintf(out, "chapter %s\n", viewer->show.chapter);
    if (viewer->show.caption[0])
        fprintf(out, "say %s\n", viewer->show.caption);
}

static void state_part(FILE *out, const Viewer *viewer, Part part) {
    const ViewSettings *settings = &viewer->settings;
    const ViewPage *page = &view_pages[settings->page[part]];
    if (!viewer->scene->has[part])
        return;
    fprintf(out, "view %s\n",
            page->on_request ? view_pages[pages_first(viewer->scene, part)].name : page->name);
    if (part == PART_ARRAY) {
        fprintf(out, "zoom %s\ncolour %s\n", zoom_words[settings->zoom],
                colour_words[settings->colouring]);
        if (settings->pe_selected)
            fprintf(out, "select pe %d %d\n", settings->pe_row, settings->pe_col);
        return;
    }
    fprintf(out, "select simd %d\n", settings->simd);
    if (settings->time_scale)
        fprintf(out, "zoom %" PRId64 "\n", settings->time_scale);
    if (settings->slot != NO_SLOT)
        fprintf(out, "select slot %d\n", settings->slot);
}

void journal_restate(Journal *journal, const Viewer *viewer) {
    const Player *player = &viewer->player;
    FILE *out = journal->stream;
    if (!out)
        return;
    fprintf(out, "goto %" PRId64 "\nselect none\n", player_destination(player));
    state_part(out, viewer, (Part)(1 - viewer->settings.part));
    state_part(out, viewer, viewer->settings.part);
    fprintf(out, "speed %s\n",
            player->speed >= SPEED_FLAT_OUT ? "max" : text_word("%.9g", player->speed).text);
    if (player->skips)
        fputs("skip on\n", out);
    note_play(journal, player);
}

bool journal_begin(Journal *journal, const Viewer *viewer, Error *error) {
    Scene *scene = scene_revert(viewer->scene, viewer->scene->override_count, error);
    if (!scene)
        return false;
    journal_free(journal);
    *journal = (Journal){.scene = scene, .width = viewer->width, .height = viewer->height};
    journal->stream = memory_stream(&journal->script, &journal->size);
    if (viewer->settings.theme != THEME_AUTO)
        fprintf(journal->stream, "theme %s\n", theme_names[viewer->settings.theme]);
    state_run(journal->stream, viewer);
    journal_restate(journal, viewer);
    return true;
}

void journal_catch_up(Journal *journal, const Viewer *viewer) {
    const int64_t cycle = player_cycle(&viewer->player);
    if (!journal->stream)
        return;
    if (journal->playing && cycle > journal->from) {
        fprintf(journal->stream, "play to %" PRId64 "\n", cycle);
        journal->idle = 0;
    } else if (journal->idle >= SHORTEST_WAIT) {
        const double rounded = round(journal->idle * 100) / 100;
        fprintf(journal->stream, "wait %g\n", rounded);
        journal->idle -= rounded;
    }
    journal->playing = viewer->player.playing;
    journal->from = cycle;
}

void journal_add(Journal *journal, const Viewer *viewer, const char *name, const char *arguments) {
    if (!journal->stream)
        return;
    if (name)
        fprintf(journal->stream, "%s%s%s\n", name, *arguments ? " " : "", arguments);
    else if (viewer->player.seeking && !viewer->player.playing) /* a `play` that took no time */
        fprintf(journal->stream, "goto %s\n",
                viewer->player.target == TIMELINE_END
                    ? "end"
                    : text_word("%" PRId64, viewer->player.target).text);
    note_play(journal, &viewer->player);
}

void journal_pass_time(Journal *journal, const Viewer *viewer, double seconds) {
    journal->idle += seconds;
    if (journal->playing != viewer->player.playing)
        journal_catch_up(journal, viewer);
}

void journal_end(Journal *journal, const Viewer *viewer) {
    journal_catch_up(journal, viewer);
    if (journal->stream)
        fclose(journal->stream);
    journal->stream = NULL;
}

void journal_free(Journal *journal) {
    if (journal->stream)
        fclose(journal->stream);
    free(journal->script);
    scene_free(journal->scene);
    *journal = (Journal){0};
}

bool journal_save(const Journal *journal, const char *path, Error *error) {
    char remark[128] = "";
    if (!journal->scene || journal->stream)
        return FAIL(error, NOWHERE,
                    "there is no finished recording to save; R starts and stops one");
    TEXT_ADD(remark, "To render it: systole record THIS-FILE --size %dx%d -o demo.gif",
             journal->width, journal->height);
    return rewrite_scene(journal->scene, journal->script, remark, path, error);
}
