#include "control/player.h"

#include "base/maths.h"

#include <math.h>

enum { SURVEY_SLICES = 256 };

void player_init(Player *player, Rig rig, size_t budget) {
    *player = (Player){.speed = 2, .survey_slices = SURVEY_SLICES};
    timeline_init(&player->timeline, rig, budget);
}

void player_free(Player *player) {
    search_free(&player->search);
    rig_free(&player->surveyor);
    timeline_free(&player->timeline);
}

int64_t player_destination(const Player *player) {
    const bool known = player->seeking && !player->playing && player->target != TIMELINE_END;
    return known ? player->target : timeline_cycle(&player->timeline);
}

void player_pause(Player *player) {
    player->interruptions++;
    search_free(&player->search);
    player->playing = player->seeking = player->searching = false;
}

static void head_for(Player *player, int64_t cycle) {
    const int64_t length = player->timeline.length;
    player->target = clamp_i64(cycle, 0, length ? length : TIMELINE_END);
    player->seeking = true;
}

void player_seek(Player *player, int64_t cycle) {
    player_pause(player);
    head_for(player, cycle);
}

void player_search(Player *player, bool forwards, Part part, unsigned classes, int unit) {
    player_pause(player);
    player->search = search_begin(&player->timeline, forwards, part, classes, unit);
    player->searching = true;
}

void player_play(Player *player, int64_t until) {
    const bool ended = rig_finished(&player->timeline.rig);
    if (until <= timeline_cycle(&player->timeline)) {
        player_seek(player, until);
        return;
    }
    player_pause(player);
    if (ended)
        head_for(player, 0);
    player->playing = true;
    player->play_until = until;
    player->owed = ended ? 0.99 : 1; /* so that something moves at once */
}

double player_next_speed(double speed, bool faster) {
    static const double rungs[] = {1, 1.5, 2, 2.5, 3, 4, 5, 6, 8};
    double below = SPEED_SLOWEST;
    for (int i = 0; i < 8 * COUNT_OF(rungs); i++) {
        const int decade = i / COUNT_OF(rungs);
        const double rung = rungs[i % COUNT_OF(rungs)] * pow(10, decade - 1);
        if (faster && rung > speed * 1.001)
            return rung;
        if (rung < speed * 0.999)
            below = fmax(rung, SPEED_SLOWEST);
    }
    return faster ? SPEED_FLAT_OUT : below;
}

void player_pass_time(Player *player, double seconds) {
    /* A model that cannot keep up runs flat out, and builds up no debt. */
    if (!player->playing || player_travelling(player))
        return;
    const int64_t now = timeline_cycle(&player->timeline);
    player->owed += seconds * player->speed;
    if (player->owed < 1)
        return;
    if (now >= player->play_until || rig_finished(&player->timeline.rig)) {
        player->playing = false;
        return;
    }
    const double whole = floor(player->owed);
    player->owed -= whole;
    head_for(player, min_i64(player->play_until, now + (int64_t)whole));
}

void player_travel_slice(Player *player) {
    if (player->seeking) {
        player->seeking = !timeline_seek_slice(&player->timeline, player->target, NULL);
        const int64_t wakes =
            player->playing && player->skips ? rig_dormant_until(&player->timeline.rig) : 0;
        if (!player->seeking && wakes && player->target < player->play_until)
            head_for(player, min_i64(wakes, player->play_until));
    } else if (player->searching && search_slice(&player->search, &player->timeline)) {
        player_seek(player, player->search.found);
    }
}

void player_survey_slice(Player *player) {
    timeline_scout_slice(&player->timeline, &player->surveyor, TIMELINE_END, NULL);
    player->survey_slices--;
    if (!player_surveying(player))
        rig_free(&player->surveyor);
}

/* Play may be heading for a cycle that the old speed put far ahead. */
void player_set_speed(Player *player, double speed) {
    if (player->playing && speed < player->speed &&
        player->target > timeline_cycle(&player->timeline) + 1)
        player->seeking = false;
    player->speed = fmax(SPEED_SLOWEST, fmin(speed, SPEED_FLAT_OUT));
}
