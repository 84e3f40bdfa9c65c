/* Finds races: two warps use a word, one of them writing, with no `sync` between.
 *
 * Each grain of an array that the program writes has a stamp for its last write, and one for its
 * reads. So a race is found whichever warp happens to come first. A second reader's stamp lies
 * apart, and is only for naming it. The stamps also show a read of shared memory that nothing has
 * written. */
#ifndef SYSTOLE_MACHINES_SIMT_MODEL_RACES_H
#define SYSTOLE_MACHINES_SIMT_MODEL_RACES_H

#include "machines/simt/model/reach.h"
#include "machines/simt/model/state.h"

/* These are for the instruction that the warp is issuing, and `place` is in grains. */

/* True if it races. That is counted, unless the instruction has `raced` already. */
bool simt_races_note(Simt *simt, const SimtWarp *warp, const SimtReach *place, bool raced);
/* Warns if a lane reads what no thread of its block has written. For PTX, noting a read does this.
 */
void simt_races_check_set(Simt *simt, const SimtWarp *warp, const SimtReach *place);
/* For an atomic exchange, which gives shared memory its first value. */
void simt_races_note_set(Simt *simt, const SimtWarp *warp, const SimtReach *place);

#endif
