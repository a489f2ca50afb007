// What a caller can change between steps, other than the particles themselves.
#include "geometry/solids.h"
#include "models/bodies/bodies.h"
#include "modifiers/emitters/emitters.h"
#include "modifiers/hand.h"
#include "scene/resolve.h"
#include "simulation/simulation.h"

#include <string.h>

// Whether the key adds to one of the lists that a running scene can edit, or takes from it.
// Particles know some by their index, and so those only grow.
static bool needs_rebuilding(const shoal_scene *scene, const char *key,
                             const shoal_scene *changed) {
    static const struct {
        const char *key;
        bool shrinks;
    } lists[] = {{"solids", true},
                 {"sinks", true},
                 {"probes", true},
                 {"fluid.materials", false},
                 {"fluid.tracers", false}};
    for (size_t i = 0; i < LENGTH_OF(lists); i++) {
        const size_t before = shoal_scene_length(scene, lists[i].key);
        const size_t after = shoal_scene_length(changed, lists[i].key);
        if (before != after) {
            return strlen(key) > strlen(lists[i].key) && (after > before || lists[i].shrinks);
        }
    }
    return false;
}

// The domain's size may follow a container, and the joints' states are numbered with the locks.
static shoal_status check_loose(const shoal_scene *with, const shoal_scene *without,
                                shoal_error *error) {
    for (const scene_solid *s = with->solids; s < with->solids + with->solid_count; s++) {
        if ((s->container || s->joined) && scene_solid_named(without, s->name) == SCENE_NONE) {
            return FAIL(error, SHOAL_BAD_INPUT,
                        "'%s' %s, so it cannot come or go while a scene runs", s->name,
                        s->container ? "is a container" : "has locks");
        }
    }
    return SHOAL_OK;
}

shoal_status check_change(const shoal_scene *scene, const char *key, const shoal_scene *changed,
                          shoal_error *error) {
    if (needs_rebuilding(scene, key, changed)) {
        if (changed->fluid.density != scene->fluid.density) {
            return FAIL(
                error, SHOAL_BAD_INPUT,
                "the first material stands for the fluid that is there, so it must have its density");
        }
        TRY(check_loose(scene, changed, error));
        return check_loose(changed, scene, error);
    }
    if (!scene_key_is_live(scene, key) && !scene_key_is_live(changed, key) &&
        strcmp(key, "time.end") != 0 && strncmp(key, "view.", strlen("view.")) != 0) {
        return FAIL(
            error, SHOAL_BAD_INPUT,
            "%s cannot change while a scene runs; `shoal keys` marks those that can as live", key);
    }
    return SHOAL_OK;
}

static shoal_status change_scene(shoal_sim *sim, const char *key, shoal_scene *other,
                                 shoal_error *error) {
    TRY(check_change(sim->scene, key, other, error));
    if (needs_rebuilding(sim->scene, key, other)) {
        return simulation_rebuild(sim, other, error);
    }
    // The particles' fields cannot change.
    if (other->fluid.implicit_viscosity != sim->scene->fluid.implicit_viscosity) {
        TRY(shoal_scene_set(other, "fluid.implicit_viscosity",
                            other->fluid.implicit_viscosity ? "false" : "true", error));
    }
    scenes_swap(sim->scene, other);
    const shoal_status status = world_configure(sim->world, error);
    if (status != SHOAL_OK) {
        scenes_swap(sim->scene, other);
        world_configure(sim->world, NULL);
    }
    return status;
}

shoal_status shoal_set(shoal_sim *sim, const char *key, const char *value, shoal_error *error) {
    NEEDS_WORKING(sim, key && value, error);
    shoal_scene *other = NULL;
    TRY(scene_with(sim->scene, key, value, &other, error));
    const shoal_status status = change_scene(sim, key, other, error);
    shoal_scene_destroy(other);
    return status;
}

void shoal_set_sort(shoal_sim *sim, shoal_sort sort) {
    if (sim && sort <= SHOAL_SORT_COUNTING && compute_ok(&sim->engine.compute)) {
        sim->engine.sort = sort;
        stepping_refresh(sim);
    }
}

shoal_status shoal_touch(shoal_sim *sim, const shoal_touch_desc *touch, shoal_error *error) {
    NEEDS_WORKING(sim, true, error);
    return hand_touch(sim->world, touch, 0, error);
}

shoal_status simulation_pour(shoal_sim *sim, const shoal_pour_desc *pour, const char *of,
                             shoal_error *error) {
    if (pour && !scene_has_particles(sim->scene)) {
        return FAIL(error, SHOAL_BAD_INPUT, "the scene has no fluid or flock to pour");
    }
    TRY(emitters_pour(sim->world, pour, of, error));
    const bool of_agents =
        of ? index_of_name(sim->scene, "flocks", of) != SCENE_NONE : !sim->scene->fluid.present;
    return pour && of_agents ? particles_edited(&sim->world->populations[SHOAL_AGENTS], error)
                             : SHOAL_OK;
}

shoal_status shoal_pour(shoal_sim *sim, const shoal_pour_desc *pour, shoal_error *error) {
    NEEDS_WORKING(sim, true, error);
    return simulation_pour(sim, pour, NULL, error);
}

shoal_status shoal_drive(shoal_sim *sim, size_t index, const shoal_drive_desc *desc,
                         shoal_error *error) {
    NEEDS_WORKING(sim, true, error);
    solids *all = solids_of(sim->world);
    TRY(solids_check_drive(all, index, desc, error));
    if (!desc && !all->shapes.driven[index]) {
        return SHOAL_OK;
    }
    TRY(solids_take_over(all, index) ? world_configure(sim->world, error) : SHOAL_OK);
    solids_drive(all, index, desc);
    bodies_follow_drive(sim->world, index);
    stepping_refresh(sim);
    return engine_status(&sim->engine, error);
}
