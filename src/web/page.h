/* The second front end: what the page's script asks of the core. Text that is returned lasts until
 * the next call. Those that can fail return an error, or "". */
#ifndef SYSTOLE_WEB_PAGE_H
#define SYSTOLE_WEB_PAGE_H

#include "web/script.h"

FOR_SCRIPT(allocate) void *page_allocate(size_t size);
FOR_SCRIPT(release) void page_release(void *block);

FOR_SCRIPT(begin) void page_begin(const char *handout, size_t size);
/* With an empty name, the only scene or else the gallery. The other words may be empty too. */
FOR_SCRIPT(open)
const char *page_open(const char *name, const char *at, const char *beat, const char *commands);
FOR_SCRIPT(browse) void page_browse(void);
/* The name of the scene that the gallery waits for, or "". */
FOR_SCRIPT(wantedPreview) const char *page_wanted_preview(void);
FOR_SCRIPT(loadPreview) const char *page_load_preview(const char *name);
/* A command such as `set` waits until it is run on a copy of the core, or dropped. "" if none does.
 */
FOR_SCRIPT(heldCommand) const char *page_held_command(void);
FOR_SCRIPT(runHeld) const char *page_run_held(void);
FOR_SCRIPT(dropHeld) void page_drop_held(void);

/* Returns the milliseconds until the next turn: 0 for at once, or −1 for none until there is input.
 */
FOR_SCRIPT(turn) int page_turn(bool answer);
FOR_SCRIPT(resize) void page_resize(int width, int height);
FOR_SCRIPT(key) void page_key(const char *key);
/* What the key is bound to, even while it would be typed into a line. */
FOR_SCRIPT(button) void page_button(const char *key);
FOR_SCRIPT(click) void page_click(int x, int y, bool dragged);

/* Number `index`, or with −1 the one that is open. The name is "" if there is none. */
FOR_SCRIPT(sceneName) const char *page_scene_name(int index);
FOR_SCRIPT(sceneText) const char *page_scene_text(const char *name);
FOR_SCRIPT(edit) void page_edit(const char *name, const char *text);
/* Edits a scene and opens it, at the same cycle if it is open. A failure changes nothing. */
FOR_SCRIPT(rerun) const char *page_rerun(const char *name, const char *text);
/* It takes over the bytes, which have room for one more. The names are then given a line each. */
FOR_SCRIPT(putFile) void page_put_file(const char *name, char *bytes, size_t size);
FOR_SCRIPT(openFiles) const char *page_open_files(char *lines);
/* Gives a scene back the files that it was handed out with. */
FOR_SCRIPT(forgetFiles) void page_forget_files(const char *name);
/* The scene that was last opened for dropped files, even if it failed; or "". */
FOR_SCRIPT(droppedScene) const char *page_dropped_scene(void);

/* Bits for whether the run is playing, keys are being typed into a line, the help is open, and the
 * scene has dropped files. */
FOR_SCRIPT(state) int page_state(void);
/* What was guessed or ignored in opening the scene. */
FOR_SCRIPT(note) const char *page_note(void);
FOR_SCRIPT(title) const char *page_title(void);
FOR_SCRIPT(caption) const char *page_caption(void);
/* The beat whose end is on the screen, from 1; or 0, and then a link needs commands. */
FOR_SCRIPT(linkBeat) int page_link_beat(void);
/* The commands that lead from the scene's opening to this cycle and view. */
FOR_SCRIPT(linkCommands) const char *page_link_commands(void);

#endif
