#include "modifiers/emitters/nozzle.h"

#include "geometry/solids.h"
#include "models/fluid/settings.h"
#include "scene/tracers.h"
#include "vector.h"

static const double most_sites = 0x1p24;

typedef struct opening {
    bool round;
    double width, height, area; // in 2-D the height is 0, and the area is the width
    double sites, columns;      // of the fluid's layers; a round one has rings beyond its centre
} opening;

static opening opening_of(const shoal_scene *scene, const scene_emitter *from) {
    const bool flat = scene->dimensions == 2;
    opening o = {.round = from->radius > 0 && !flat, .sites = 1, .columns = 1};
    o.width = from->radius > 0 ? 2 * from->radius : from->size[0];
    o.height = flat ? 0 : o.round ? o.width : from->size[1];
    o.area = flat ? o.width : o.width * o.height * (o.round ? PI / 4 : 1);
    if (emitted_kind(from) == SHOAL_AGENTS) {
        return o;
    }
    const double spacing = scene->fluid.spacing;
    if (o.round) {
        o.columns = floor(from->radius / spacing);
        o.sites = fmax(round(o.area / (spacing * spacing)), 1);
    } else {
        o.columns = fmax(round(o.width / spacing), 1);
        o.sites = o.columns * fmax(round(o.height / spacing), 1);
    }
    return o;
}

bool nozzle_is_possible(const shoal_scene *scene, const scene_emitter *from) {
    return opening_of(scene, from).sites <= most_sites;
}

// Unless they have a rate, agents leave about half their radius of sight apart.
static double particles_per_second(const shoal_scene *scene, const scene_emitter *from) {
    const double flow = opening_of(scene, from).area * from->speed;
    if (emitted_kind(from) == SHOAL_FLUID || flow == 0) {
        return flow > 0 ? flow / fluid_particle_volume(scene) : 0;
    }
    return auto_or(from->rate,
                   flow / pow(scene->flocks[from->flock].radius / 2, scene->dimensions));
}

// The width is level: at right angles to y, or along x where the jet is upright.
static void span_opening(int dimensions, const double direction[3], nozzle *n) {
    double sideways[3] = {direction[2], 0, -direction[0]}, upward[3] = {0};
    if (dimensions == 2) {
        sideways[0] = -direction[1], sideways[1] = direction[0], sideways[2] = 0;
    } else {
        if (normalize3(sideways) == 0) {
            sideways[0] = 1;
        }
        cross3(direction, sideways, upward);
    }
    n->direction = device_vector(direction);
    n->sideways = device_vector(sideways);
    n->upward = device_vector(upward);
}

// The sites within this many rings, each of which has its share by area.
static double sites_within(const opening *o, double rings) {
    const double reach = fmax(rings - 0.5, 0) / (o->columns + 0.5);
    return rings > o->columns ? o->sites : round(o->sites * reach * reach);
}

// Places in the opening run from -1 to 1, sideways and upward.
static vec3 site_of(const opening *o, double site) {
    if (!o->round) {
        return vec3_make((2 * fmod(site, o->columns) + 1) / o->columns - 1,
                         (2 * floor(site / o->columns) + 1) / (o->sites / o->columns) - 1, 0);
    }
    double ring = floor(sqrt(site / o->sites) * o->columns); // never beyond the right one
    while (sites_within(o, ring + 1) <= site) {
        ring++;
    }
    const double first = sites_within(o, ring), count = sites_within(o, ring + 1) - first;
    const double radius = ring > 0 ? ring / (o->columns + 0.5) : count > 1 ? 0.6 : 0;
    const double angle = 2 * PI * (site - first) / count;
    return vec3_make(radius * cos(angle), radius * sin(angle), 0);
}

// A site is judged a little way out, since an opening may lie flush with a wall.
static u32 append_open_sites(const shapes *all, const scene_emitter *from, const nozzle *n,
                             text *sites) {
    const shoal_scene *scene = all->scene;
    const opening o = opening_of(scene, from);
    u32 count = 0;
    for (u32 k = 0; k < (u32)o.sites; k++) {
        const vec3 site = site_of(&o, k);
        vec3 ahead = vec3_of(from->position);
        for (int axis = 0; axis < scene->dimensions && axis < 3; axis++) {
            ahead.at[axis] += 1.5 * scene->fluid.spacing * from->direction[axis] +
                              site.x * n->half_width * n->sideways.s[axis] +
                              site.y * n->half_height * n->upward.s[axis];
        }
        if (!is_walled_in(all, ahead)) {
            const float place[2] = {(float)site.x, (float)site.y};
            text_append(sites, place, sizeof place);
            count++;
        }
    }
    return count;
}

nozzle nozzle_of(const world *w, const scene_emitter *from, text *sites) {
    const opening o = opening_of(w->scene, from);
    nozzle n = {
        .position = device_point(w, from->position),
        .start_ticks = clock_tick_at(w->engine, from->start),
        .stop_ticks = clock_tick_at(w->engine, from->stop),
        .half_width = (float)(o.width / 2),
        .half_height = (float)(o.height / 2),
        .speed = (float)from->speed,
        .layer_rate = (float)fmin(particles_per_second(w->scene, from) / o.sites, 1e30),
        .round = o.round,
        .tracers = scene_tracer_values(w->scene, &from->tracers),
        .sites = (u32)o.sites,
        .first_site = (u32)(sites->length / sizeof(float[2])),
        .population = emitted_kind(from),
        .group = (u32)(from->flock == SCENE_NONE ? from->material : from->flock),
    };
    span_opening(w->scene->dimensions, from->direction, &n);
    if (n.population == SHOAL_FLUID) {
        n.sites = append_open_sites(&solids_of(w)->shapes, from, &n, sites);
        n.layer_rate = n.sites > 0 ? n.layer_rate : 0;
    }
    return n;
}

// A jet many times as long as the domain, which however fills no more than a quarter of it. The
// speed is left out, as it can change while the grid must not.
static double expected_fluid(const shoal_scene *scene, const scene_emitter *from) {
    double room = 0.25, longest = 0;
    for (int axis = 0; axis < scene->dimensions; axis++) {
        const double side =
            (scene->domain.max[axis] - scene->domain.min[axis]) / scene->fluid.spacing;
        room *= side;
        longest = fmax(longest, side);
    }
    return fmin(opening_of(scene, from).sites * longest * 32, room);
}

uint64_t expected_emission(const shoal_scene *scene, shoal_kind kind) {
    double count = 0;
    for (size_t i = 0; i < emitters_in(scene)->count; i++) {
        const scene_emitter *from = &emitters_in(scene)->items[i];
        if (emitted_kind(from) == kind) {
            count += kind == SHOAL_FLUID
                         ? expected_fluid(scene, from)
                         : particles_per_second(scene, from) * fmin(from->stop - from->start, 30);
        }
    }
    return (uint64_t)fmin(count, 0x1p22);
}
