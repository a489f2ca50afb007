#include "models/flocks/reach.h"

static const double widest_in_main = 2.5; // fine radii

// The smallest among the flocks that are numerous enough to matter.
static double fine_radius_of(const shoal_scene *scene) {
    uint64_t most = 0;
    for (size_t i = 0; i < scene->flock_count; i++) {
        most = scene->flocks[i].count > most ? scene->flocks[i].count : most;
    }
    double radius = INFINITY;
    FOR_EACH_FLOCK (f, scene) {
        if (f->count >= most / 16 || f->emitted) {
            radius = fmin(radius, f->radius);
        }
    }
    return radius;
}

// One that meets every flock gains nothing from a grid with only some.
bool is_wide(const reaches *r, const scene_flock *f) {
    return !model_of(f)->meets_all && f->radius > widest_in_main * r->fine_radius;
}

bool meets_strangers(const reaches *r, const scene_flock *f) {
    return !is_wide(r, f) && f->nearest + f->k_nearest == 0 && f->chase.count == 0;
}

static bool chases(const scene_flock *f, size_t other) {
    for (size_t k = 0; k < f->chase.count; k++) {
        if ((size_t)f->chase.items[k] == other) {
            return true;
        }
    }
    return false;
}

double stranger_radius(const reaches *r, const scene_flock *f) {
    if (f->separation == 0 || meets_strangers(r, f)) {
        return 0;
    }
    for (size_t i = 0; i < r->scene->flock_count; i++) {
        if (&r->scene->flocks[i] != f && !chases(f, i)) {
            return fmin(f->separation_radius, f->radius);
        }
    }
    return 0;
}

rival as_predator(const reaches *r, const scene_flock *f, int predator) {
    const float reach = (float)fmax(f->radius, r->scene->flocks[predator].radius / 2);
    return (rival){(u32)predator, reach, reach};
}

rival as_prey(const reaches *r, const scene_flock *f, int prey) {
    const double fine =
        is_wide(r, &r->scene->flocks[prey]) ? r->scene->flocks[prey].radius : r->fine_radius;
    return (rival){(u32)prey, (float)f->radius, (float)fmin(f->radius, widest_in_main * fine)};
}

static void search_among(reaches *r, const scene_flock *among, double radius) {
    grid_needs *needs = among && is_wide(r, among) ? &r->wide : &r->main;
    needs->longest_radius = fmax(needs->longest_radius, radius);
}

// Where a period is too short for the wide grid to have cells along it, every pair finds its own
// image. The main grid must then not offer one agent under two images.
static void agree_on_images(reaches *r) {
    const scene_domain *domain = &r->scene->domain;
    for (int pass = 0; pass < r->scene->dimensions; pass++) {
        r->wide.longest_radius = fmax(r->wide.longest_radius, r->main.longest_radius);
        for (int axis = 0; axis < r->scene->dimensions; axis++) {
            const double period = domain->max[axis] - domain->min[axis];
            if (domain->boundary[axis][0] == SCENE_PERIODIC &&
                period < fmin(2.1 * r->wide.longest_radius, 4.2 * r->main.longest_radius)) {
                search_among(r, NULL, period / 2);
            }
        }
    }
}

reaches reaches_of(const shoal_scene *scene, uint64_t particles) {
    reaches r = {.scene = scene, .fine_radius = fine_radius_of(scene)};
    r.main = (grid_needs){r.fine_radius, r.fine_radius, particles, .nearest_image_only = true};
    r.wide.nearest_image_only = true;
    FOR_EACH_FLOCK (f, scene) {
        search_among(&r, f, f->radius);
        search_among(&r, NULL, stranger_radius(&r, f));
        for (size_t k = 0; k < f->flee.count; k++) {
            const int predator = f->flee.items[k];
            search_among(&r, &scene->flocks[predator], as_predator(&r, f, predator).searched);
        }
        for (size_t k = 0; k < f->chase.count; k++) {
            const int prey = f->chase.items[k];
            search_among(&r, &scene->flocks[prey], as_prey(&r, f, prey).searched);
        }
        if (is_wide(&r, f)) {
            r.wide.radius = r.wide.radius > 0 ? fmin(r.wide.radius, f->radius) : f->radius;
            r.wide.particles += f->emitted ? particles : f->count;
        }
    }
    if (r.wide.radius > 0) {
        agree_on_images(&r);
    }
    return r;
}
