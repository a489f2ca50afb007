// What becomes of the log of actions: a replay, a restart, and a part of each checkpoint.
#include "input/file.h"
#include "input/limits.h"
#include "scene/store.h"
#include "simulation/simulation.h"

#include <stdio.h>
#include <stdlib.h>

void history_clear(history *h) {
    shoal_scene_destroy(h->first);
    text_free(&h->log);
    *h = (history){0};
}

const shoal_scene *history_first_scene(const shoal_sim *sim) {
    return sim->history.first ? sim->history.first : sim->scene;
}

// Many may have been dropped from one place, where they would start within each other.
shoal_status history_restart_scene(const shoal_sim *sim, shoal_scene **scene, shoal_error *error) {
    const shoal_scene *first = history_first_scene(sim);
    const shoal_scene *from = actions_in(first)->count > 0 ? first : sim->scene;
    TRY(shoal_scene_copy(from, scene, error));
    for (size_t i = from->solid_count; i-- > 0;) {
        const scene_solid *s = &from->solids[i];
        if (s->motion.kind == SCENE_FREE && scene_solid_named(first, s->name) == SCENE_NONE) {
            char key[32];
            snprintf(key, sizeof key, "solids.%zu", i);
            shoal_scene_set(*scene, key, "null", NULL); // one that a probe measures stays
        }
    }
    return SHOAL_OK;
}

shoal_status history_replay(const shoal_sim *sim, shoal_scene *first, char **yaml,
                            shoal_error *error) {
    const history *h = &sim->history;
    if (h->counts.taken >= MAX_ACTIONS) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "a replay holds at most %d actions, and this run has had %llu", MAX_ACTIONS - 1,
                    (unsigned long long)h->counts.taken);
    }
    char *start = NULL;
    TRY(shoal_scene_set(first, "actions", "null", error));
    TRY(shoal_scene_yaml(first, &start, error));
    text whole = {0};
    text_printf(&whole, "%sactions:\n%s", start, span_of_text(&h->log).start);
    action_write(&(action){sim->state.time, .kind = ACTION_STOP}, first->dimensions, &whole);
    free(start);
    whole.failed |= h->log.failed;
    return hand_over_text(&whole, yaml, error);
}

void history_archive(shoal_sim *sim, archive *a) {
    history *h = &sim->history;
    if (a->status != SHOAL_OK || !archive_holds(a, "first scene", h->first != NULL)) {
        return;
    }
    text packed = {0};
    if (!archive_restores(a)) {
        a->status = scene_pack(h->first, sim->scene, sink_of_text(&packed), a->error);
        a->status = packed.failed ? FAIL_NO_MEMORY(a->error) : a->status;
    }
    archive_text(a, "first scene", &packed);
    archive_text(a, "actions", &h->log);
    archive_struct(a, ACTION_COUNTS_BLOCK, &h->counts, sizeof h->counts);
    if (archive_restores(a) && a->status == SHOAL_OK) {
        const packed_scene first = {span_of_text(&packed), .beside = sim->scene};
        a->status = scene_unpack(scene_sections(sim->scene), first, &h->first, a->error);
    }
    text_free(&packed);
}
