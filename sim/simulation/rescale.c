// Changing a scene's particle count while it keeps its look.
#include "input/limits.h"
#include "input/number.h"
#include "models/flocks/model.h"
#include "modifiers/emitters/nozzle.h"
#include "modifiers/openings/openings.h"
#include "scene/resolve.h"
#include "scene/shape.h"

#include <shoal/simulation.h>
#include <stdio.h>
#include <string.h>

enum { DIGITS = 5 }; // of a changed value

typedef struct rescaling {
    const shoal_scene *original;
    shoal_scene *draft;
    text changes;
} rescaling;

static shoal_status change(rescaling *r, const node *n, number_text value) {
    if (strcmp(n->word, value.text) == 0) {
        return SHOAL_OK;
    }
    const node_label path = node_path(n);
    text_printf(&r->changes, "%s%s=%s", r->changes.length ? " " : "", path.text, value.text);
    return setting_apply(&r->draft->store->doc, path.text, value.text);
}

// Leaves alone what is absent, zero or `auto`.
static shoal_status multiply(rescaling *r, const node *n, double factor) {
    return n && fabs(n->number) > 0 && factor != 1
               ? change(r, n, number_rounded(n->number * factor, DIGITS))
               : SHOAL_OK;
}

static shoal_status rescale_flock(rescaling *r, const node *n, double ratio, double length) {
    const scene_flock *f = n->field;
    enum { HANDFUL = 8 }; // of predators, which shape the scene as solids do
    if (f->particles || (f->chase.count > 0 && f->count <= HANDFUL)) {
        return SHOAL_OK;
    }
    const double count = fmax(round((double)f->count * ratio), f->count > 0);
    TRY(change(r, node_child(n, "count"), number_exact(count)));
    FOR_EACH_ENTRY (entry, n) {
        TRY(key_applies(entry->key, n) ? multiply(r, entry, pow(length, entry->key->length_power))
                                       : SHOAL_OK);
    }
    // Agents that accelerate keep their speed across the scene, so their own time shrinks with
    // their length. Other built-in models have a time step of their own, so there the speed
    // shrinks.
    const bool slows = model_of(f)->source && !model_of(f)->accelerates;
    const node *speeds = slows ? node_child(n, "speed") : NULL;
    FOR_EACH_ENTRY (entry, speeds) {
        TRY(multiply(r, entry, length));
    }
    return SHOAL_OK;
}

static unsigned common_divisor(unsigned a, unsigned b) {
    return b ? common_divisor(b, a % b) : a;
}

// A period that held a whole number of spacings must do so again, or its seam would be a gap.
static double fit_to_periods(const shoal_scene *scene, double length) {
    unsigned common = 0, first = 0;
    for (int axis = 0; axis < scene->dimensions; axis++) {
        const double count =
            (scene->domain.max[axis] - scene->domain.min[axis]) / scene->fluid.spacing;
        if (scene->domain.boundary[axis][0] == SCENE_PERIODIC && count > 0.5 && count < 1e9 &&
            fabs(count - round(count)) < 0.01) {
            common = common_divisor((unsigned)round(count), common);
            first = first ? first : common;
        }
    }
    // Periods with little in common cannot all fit near the count that was asked for.
    const double parts = common / length >= 4 ? common : first;
    return parts > 0 ? parts / fmax(round(parts / length), 1) : length;
}

// Particles from a file have the spacing that they were made with.
static bool has_free_spacing(const shoal_scene *scene) {
    for (size_t i = 0; i < scene->fluid.fill_count; i++) {
        if (scene->fluid.fills[i].particles) {
            return false;
        }
    }
    return scene->fluid.present;
}

static shoal_status rescale_emitter(rescaling *r, const node *n, double ratio) {
    const node *radius = node_child(n, "radius");
    if (radius && radius->defaulted && ratio != 1) { // it would follow the particles' size
        TRY(setting_apply(&r->draft->store->doc, node_path(radius).text, radius->word));
    }
    return multiply(r, node_child(n, "rate"), ratio);
}

// `ratio` is that of the new count to the old.
static shoal_status rescale_keys(rescaling *r, double ratio) {
    const shoal_scene *scene = r->original;
    const double length = pow(ratio, -1.0 / scene->dimensions);
    double fluid_length = 1;
    if (has_free_spacing(scene) && ratio != 1) {
        fluid_length = fit_to_periods(scene, length);
        const number_text spacing = number_rounded(scene->fluid.spacing * fluid_length,
                                                   fluid_length == length ? DIGITS : 12);
        TRY(change(r, scene_part(scene, "fluid.spacing"), spacing));
    }
    bool accelerates = false;
    FOR_EACH_ENTRY (n, scene_part(scene, "flocks")) {
        accelerates |= model_of(n->field)->accelerates;
        TRY(rescale_flock(r, n, ratio, length));
    }
    FOR_EACH_ENTRY (n, scene_part(scene, "emitters")) {
        TRY(rescale_emitter(r, n, ratio));
    }
    const double step = scene->fluid.present ? fluid_length : accelerates ? length : 1;
    return multiply(r, scene_part(scene, "time.step"), step);
}

// ---- Finding the ratio

typedef struct head_count {
    double fixed; // from files
    double free;  // all others
} head_count;

// Lattices are counted only while that is quick, and a volume is a good guide beyond that.
static head_count count_heads(const shoal_scene *scene) {
    const double most_counted = 4e7;
    double fixed = 0, all = 0;
    for (size_t i = 0; i < scene->fluid.fill_count; i++) {
        const scene_fill *fill = &scene->fluid.fills[i];
        const double count = fill->particles ? (double)fill->particles->count
                                             : fill_volume(scene, fill) /
                                                   pow(scene->fluid.spacing, scene->dimensions);
        fixed += has_free_spacing(scene) ? 0 : count;
        all += count;
    }
    for (size_t i = 0; i < scene->flock_count; i++) {
        fixed += scene->flocks[i].particles ? (double)scene->flocks[i].count : 0;
        all += (double)scene->flocks[i].count;
    }
    uint64_t counted = 0, bytes = 0;
    if (has_free_spacing(scene) && all < most_counted &&
        shoal_estimate(scene, &counted, &bytes, NULL) == SHOAL_OK && (double)counted > fixed) {
        all = (double)counted;
    }
    if (all == 0) { // a scene that starts empty goes by what it will have
        all = (double)(expected_emission(scene, SHOAL_FLUID) +
                       expected_emission(scene, SHOAL_AGENTS)) +
              expected_inflow(scene);
    }
    return (head_count){fixed, all - fixed};
}

static void rescaling_free(rescaling *r) {
    shoal_scene_destroy(r->draft);
    text_free(&r->changes);
}

// A lattice's count grows in steps, so a ratio may need correcting. Keeps the nearest.
static shoal_status search(const shoal_scene *scene, double wanted, double ratio, rescaling *best,
                           shoal_error *error) {
    enum { TRIES = 5 };
    const double near_enough = 0.02;
    double best_miss = INFINITY;
    for (int i = 0; i < TRIES && best_miss > near_enough; i++) {
        rescaling r = {.original = scene};
        shoal_status status = draft_from_scene(scene, &r.draft, error);
        status = draft_finish(status == SHOAL_OK ? rescale_keys(&r, ratio) : status, &r.draft);
        if (status != SHOAL_OK) {
            rescaling_free(&r);
            return best->draft ? SHOAL_OK : status;
        }
        const double share = fmax(count_heads(r.draft).free, 1) / wanted;
        const bool starts_empty = scene->fluid.fill_count == 0 && emitters_in(scene)->count > 0;
        const double miss = starts_empty ? 0 : fabs(log(share));
        rescaling_free(miss < best_miss ? best : &r);
        *best = miss < best_miss ? r : *best;
        best_miss = fmin(best_miss, miss);
        ratio /= pow(share, i == 0 ? 1 : 0.5);
    }
    return SHOAL_OK;
}

shoal_status shoal_scene_rescale(shoal_scene *scene, uint64_t particles, char *changes,
                                 size_t changes_size, shoal_error *error) {
    NEEDS(scene, error);
    if (particles == 0 || particles > MAX_RUN_PARTICLES) {
        return FAIL(error, SHOAL_BAD_INPUT, "the count of particles must be from 1 to %llu",
                    MAX_RUN_PARTICLES);
    }
    const head_count now = count_heads(scene);
    const double wanted = (double)particles - now.fixed;
    if (now.free <= 0 || wanted < 1) {
        return FAIL(error, SHOAL_BAD_INPUT, "%s cannot be rescaled to that count: %s", scene->name,
                    now.fixed > 0 ? "particles from a file are taken as given"
                                  : "it has no particles");
    }
    rescaling best = {0};
    TRY(search(scene, wanted, wanted / now.free, &best, error));
    scenes_swap(scene, best.draft);
    shoal_scene_destroy(best.draft);
    if (changes) {
        snprintf(changes, changes_size, "%s", best.changes.data ? best.changes.data : "");
    }
    text_free(&best.changes);
    return SHOAL_OK;
}
