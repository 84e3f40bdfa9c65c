/* The footer's hints and the help screen's rows, from the table of commands. */
#include "control/commands.h"
#include "view/pages.h"

/* The grid and the lanes; their pages are the first of each machine. */
static bool zooms(const Viewer *viewer) {
    const Part part = viewer->settings.part;
    return viewer->settings.page[part] == pages_first(viewer->scene, part);
}

static HelpRow hint_for(const Viewer *viewer, const Command *command) {
    const bool both = viewer->scene->has[PART_ARRAY] && viewer->scene->has[PART_DISPATCH];
    HelpRow hint = {.text = command->hint};
    if (!command->hint || !command->keys || (command->run == command_panel && !both) ||
        (command->run == command_zoom && !zooms(viewer)) ||
        (command->run == command_beat && viewer->show.cues.beats == 0))
        return (HelpRow){.text = NULL};
    if (commands_on_network_page(viewer) && command->cue != CUE_STEERS &&
        command->run != command_help)
        return (HelpRow){.text = NULL};
    hint.keys = text_word("%.*s", (int)strcspn(command->keys, " "), command->keys);
    if (command->run == command_play && viewer->player.playing)
        hint.text = "pause";
    if (strcmp(command->name, "quit") == 0 && viewer->from_gallery)
        hint.text = "gallery";
    if (command->run == command_beat && viewer->show.state == SHOW_LEFT &&
        viewer->show.ever_started)
        hint.text = "resume";
    return hint;
}

/* The way into a layer, or out of it, comes before the other hints. Returns the next free row. */
static HelpRow *network_hints(const Viewer *viewer, HelpRow *hint) {
    if (commands_on_network_page(viewer)) {
        *hint++ = (HelpRow){text_word("j k"), .text = "layer"};
        *hint++ = (HelpRow){text_word("enter"), .text = "watch it on the grid"};
    } else if (viewer->scene->network) {
        *hint++ = (HelpRow){text_word("Esc"),
                            .text = viewer->settings.pe_selected ? "deselect" : "network"};
    }
    return hint;
}

/* What the present view and the debugger's state make worth pressing. Returns the next free row. */
static HelpRow *timely_hints(const Viewer *viewer, HelpRow *hint) {
    const ViewSettings *settings = &viewer->settings;
    const ViewPage *page = &view_pages[settings->page[settings->part]];
    const bool selected =
        settings->part == PART_ARRAY ? settings->pe_selected : settings->slot != NO_SLOT;
    const struct {
        bool applies;
        const char *keys, *text;
    } rows[] = {
        {page->on_request, "j k", "line"},
        {page->on_request, "Enter", "go there"},
        {page->on_request, "Esc", "close"},
        {page->selects_lanes, "h l", "lane"},
        {viewer->breakpoints.count > 0, "f r", "to a break"},
        {viewer->rival != NULL, "d", "difference"},
        {viewer->player.timeline.edit_count > 0, "u", "undo"},
        {selected && !page->on_request, "w", "why"},
    };
    for (int i = 0; i < COUNT_OF(rows) && viewer->show.state != SHOW_RUNNING; i++)
        if (rows[i].applies)
            *hint++ = (HelpRow){text_word("%s", rows[i].keys), .text = rows[i].text};
    return hint;
}

static void describe_question(const Viewer *viewer, HelpRow *hints) {
    const int choices = viewer->show.question.choice_count;
    const HelpRow rows[] = {{choices ? text_word("1–%d", choices) : text_word("0–9"),
                             .text = choices ? "choose" : "type a prediction"},
                            {text_word("Enter"), .text = "find out"},
                            {text_word("PgUp"), .text = "back"},
                            {text_word("q"), .text = viewer->from_gallery ? "gallery" : "quit"},
                            {text_word("?"), .text = "help"},
                            {.text = NULL}};
    memcpy(hints, rows, sizeof rows);
}

void commands_describe(const Viewer *viewer, CommandHelp *help) {
    *help = (CommandHelp){0};
    HelpRow *hint = network_hints(viewer, help->hints), *key = help->keys, *row = help->commands;
    for (const Command *command = commands; command->name; command++) {
        *row++ =
            (HelpRow){.usage = text_word("%s %s", command->name, command->usage), command->help};
        if (command->keys)
            *key++ = (HelpRow){text_word("%s", command->keys), .text = command->keys_help};
        *hint = hint_for(viewer, command);
        hint += hint->text != NULL;
        if (command->run == command_beat && !commands_on_network_page(viewer))
            hint = timely_hints(viewer, hint);
    }
    if (show_listens(&viewer->show))
        describe_question(viewer, help->hints);
    if (viewer->settings.help) {
        help->hints[0] = (HelpRow){text_word("j k space"), .text = "scroll"};
        help->hints[1] = (HelpRow){text_word("? Esc"), .text = "close the help"};
        help->hints[2].text = NULL;
    }
}
