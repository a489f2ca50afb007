#include "models/fluid/lattice.h"

#include "input/limits.h"
#include "models/fluid/depths.h"
#include "models/fluid/layers.h"
#include "models/fluid/settings.h"
#include "models/fluid/sites.h"
#include "scene/shape.h"
#include "vector.h"

#include <stdlib.h>
#include <string.h>

void box_heights(const double min[3], const double max[3], const double up[3], double *bottom,
                 double *top) {
    *bottom = *top = 0;
    for (int axis = 0; axis < 3; axis++) {
        *bottom += fmin(min[axis] * up[axis], max[axis] * up[axis]);
        *top += fmax(min[axis] * up[axis], max[axis] * up[axis]);
    }
}

static void heights_among(const shoal_scene *scene, const scene_fill *fill, uint32_t materials,
                          const double up[3], double *bottom, double *top) {
    const scene_particles *rows = fill->particles;
    *bottom = INFINITY, *top = -INFINITY;
    if (rows) {
        FOR_EACH_FILE_ROW (i, rows) {
            if (materials >> material_of_row(rows, i, fill->material) & 1) {
                const double height = dot3(rows->position[i], up);
                *bottom = fmin(*bottom, height - scene->fluid.spacing / 2);
                *top = fmax(*top, height + scene->fluid.spacing / 2);
            }
        }
    } else if (materials >> fill->material & 1) {
        const scene_shape *shape = fill_shape(scene, fill);
        box_heights(shape->min, shape->max, up, bottom, top);
        if (fill->inside != SCENE_NONE) {
            *top = fmin(*top, *bottom + auto_or(fill->depth, INFINITY));
        }
    }
}

void fill_heights(const shoal_scene *scene, const scene_fill *fill, const double up[3],
                  double *bottom, double *top) {
    heights_among(scene, fill, UINT32_MAX, up, bottom, top);
}

void liquid_heights(const shoal_scene *scene, const double up[3], double *bottom, double *top) {
    *bottom = INFINITY, *top = -INFINITY;
    for (size_t i = 0; i < scene->fluid.fill_count; i++) {
        double from = 0, to = 0;
        heights_among(scene, &scene->fluid.fills[i], scene_liquids(scene), up, &from, &to);
        *bottom = fmin(*bottom, from), *top = fmax(*top, to);
    }
}

vec3 point_over_fill(const shoal_scene *scene, size_t index, double height) {
    const scene_shape *shape = fill_shape(scene, &scene->fluid.fills[index]);
    vec3 point, up;
    hydrostatic_up(scene, up.at);
    for (int axis = 0; axis < 3; axis++) {
        const bool cuts =
            scene_is_mixture(scene) && axis < scene->dimensions; // as half a bubble is
        point.at[axis] = (fmax(shape->min[axis], cuts ? scene->domain.wall_low[axis] : -INFINITY) +
                          fmin(shape->max[axis], cuts ? scene->domain.wall_high[axis] : INFINITY)) /
                         2;
    }
    add_scaled3(point.at, height - dot3(point.at, up.at), up.at, point.at);
    return point;
}

// ---- Filling

// Of a fill, in one direction: the last fill whose stack ran through it, and where its own ended.
typedef struct stack_note {
    size_t climber; // from 1
    double end;
} stack_note;

// What is kept for each fill.
typedef struct fill_table {
    sites *sites;
    stack_note *notes; // one for each upward, and then one downward
    double *surfaces;  // as resting_surface
} fill_table;

typedef struct filling {
    const shapes *all;
    const fill_table *table;
    size_t index; // of the fill
    const scene_shape *shape;
    sites sites;
    double up[3];
    double top;     // no site lies above this height
    double surface; // NAN unless the water rests
    layer layer;
    size_t *first_found;
    uint32_t wanted; // materials

    void (*take)(void *user, const fluid_seed *seed); // NULL only counts
    void *user;
    double count;
    lattice_survey *survey; // optional
} filling;

static double distance_within(const filling *f, size_t index, const double point[3]) {
    const scene_fill *fill = &f->all->scene->fluid.fills[index];
    double bottom = 0, top = 0;
    fill_heights(f->all->scene, fill, f->up, &bottom, &top);
    return fmax(shape_distance(f->all, fill_shape(f->all->scene, fill), point),
                dot3(point, f->up) - top);
}

static double distance_to_fill(const box_search *search, size_t index) {
    return distance_within(search->user, index, search->point);
}

static double note_first_around(const box_search *search, size_t index) {
    size_t *first = ((const filling *)search->user)->first_found;
    *first = index < *first && distance_to_fill(search, index) < 0 ? index : *first;
    return 0;
}

size_t fill_at(const shapes *all, const double point[3]) {
    size_t first = SIZE_MAX;
    filling f = {.all = all, .first_found = &first};
    hydrostatic_up(all->scene, f.up);
    box_tree_least(&all->fills, &(box_search){point, SIZE_MAX, note_first_around, &f}, 0);
    return first;
}

static bool is_wanted(const filling *f, size_t index) {
    return f->wanted >> f->all->scene->fluid.fills[index].material & 1;
}

static double distance_to_wanted(const box_search *search, size_t index) {
    return is_wanted(search->user, index) ? distance_to_fill(search, index) : INFINITY;
}

double distance_to_materials(const shapes *all, uint32_t materials, const double point[3]) {
    filling f = {.all = all, .wanted = materials};
    hydrostatic_up(all->scene, f.up);
    const size_t holder = scene_is_mixture(all->scene) ? fill_at(all, point) : SIZE_MAX;
    const double distance = box_tree_least(
        &all->fills, &(box_search){point, SIZE_MAX, distance_to_wanted, &f}, INFINITY);
    return holder == SIZE_MAX || is_wanted(&f, holder)
               ? distance
               : fmax(distance, -distance_within(&f, holder, point));
}

// ---- Stacks of fills

// Follows fills that are stacked on each other, upward or downward, and returns where they end.
// What an earlier fill has followed along the same line is not followed again.
static double end_of_stack(filling f, double direction, stack_note *notes) {
    const shoal_scene *scene = f.all->scene;
    const double spacing = scene->fluid.spacing;
    double heights[2], *end = &notes[f.index].end;
    size_t next = f.index;
    while (next != SIZE_MAX) {
        const size_t climber = notes[next].climber;
        if (climber && vec3_length(vec3_sub(point_over_fill(scene, climber - 1, 0),
                                            point_over_fill(scene, f.index, 0))) < HAIR * spacing) {
            return *end = notes[climber - 1].end;
        }
        notes[next].climber = f.index + 1;
        fill_heights(scene, &scene->fluid.fills[next], f.up, &heights[0], &heights[1]);
        *end = heights[direction > 0];
        next = fill_at(f.all, point_over_fill(scene, f.index, *end + direction * spacing / 2).at);
    }
    return *end;
}

static double resting_surface(const filling *f) {
    stack_note *notes = f->table->notes;
    const scene_fluid *fluid = &f->all->scene->fluid;
    const double bottom = end_of_stack(*f, -1, notes + fluid->fill_count);
    const vec3 below = point_over_fill(f->all->scene, f->index, bottom - fluid->spacing);
    if (boundary_clearance(f->all, below.at) >= 0) {
        return NAN;
    }
    const double surface = end_of_stack(*f, 1, notes);
    const bool is_box = f->shape->kind == SCENE_BOX && fluid->fills[f->index].inside == SCENE_NONE;
    for (int axis = 0; axis < 3 && is_box; axis++) {
        // A box's water ends half a spacing above its last layer.
        const double layers_end =
            f->sites.first[axis] + (f->sites.count[axis] - 0.5) * f->sites.step[axis];
        if (f->up[axis] == 1 && fabs(surface - layers_end) < fluid->spacing) {
            return layers_end;
        }
    }
    return surface;
}

// ---- Walking the sites

// The point by which fills on a shared lattice claim a site.
static vec3 claim_of(const filling *f, const double site[3]) {
    vec3 beyond = vec3_of(site);
    for (int axis = 0; f->sites.lattice && axis < f->all->scene->dimensions && axis < 3; axis++) {
        beyond.at[axis] += TIE_BREAK * f->all->scene->fluid.spacing;
    }
    return beyond;
}

// A site keeps half a spacing from an earlier fill, unless the two share a lattice.
static double distance_to_earlier(const box_search *search, size_t index) {
    const filling *f = search->user;
    const double spacing = f->all->scene->fluid.spacing;
    if (!f->sites.lattice || f->sites.lattice != f->table->sites[index].lattice) {
        return distance_to_fill(search, index);
    }
    return (0.5 - HAIR) * spacing + distance_within(f, index, claim_of(f, search->point).at);
}

static double distance_to_other_level(const box_search *search, size_t index) {
    const filling *f = search->user;
    const bool is_level =
        fabs(f->table->surfaces[index] - f->surface) < f->all->scene->fluid.spacing;
    return is_level ? INFINITY : distance_to_fill(search, index);
}

// For a filled site that is near something.
static void survey_site(const filling *f, const double site[3]) {
    const double spacing = f->all->scene->fluid.spacing;
    if (!f->survey->misfit) {
        const double gap = boundary_clearance(f->all, site) / spacing;
        f->survey->misfit = gap < 1.4 && fabs(gap - 0.5) > 0.05;
    }
    const box_search earlier = {site, f->index, distance_to_other_level, f};
    f->survey->uneven |= box_tree_least(&f->all->fills, &earlier, spacing) < spacing;
}

// How far a site could move and stay filled; negative where it is empty. One that is very near a
// solid may be moved.
static double room_at(const filling *f, double site[3]) {
    const double clear = (0.5 - HAIR) * f->all->scene->fluid.spacing; // of earlier fills
    double room = solids_seat(f->all, site);
    if (f->shape->kind != SCENE_BOX) { // a box is all of its sites
        room = fmin(room, -shape_distance(f->all, f->shape, claim_of(f, site).at));
    }
    room = fmin(room, f->top - dot3(claim_of(f, site).at, f->up));
    const box_search earlier = {site, f->index, distance_to_earlier, f};
    room = fmin(room, box_tree_least(&f->all->fills, &earlier, room + 2 * clear) - clear);
    if (f->survey && room >= 0 && room < 2 * clear) {
        survey_site(f, site);
    }
    return room;
}

static void take_run(filling *f, vec3 site, uint64_t x, uint64_t end) {
    fluid_seed seed = {.density = NAN,
                       .pressure = NAN,
                       .material = f->all->scene->fluid.fills[f->index].material,
                       .fill = &f->all->scene->fluid.fills[f->index]};
    memcpy(seed.velocity, f->all->scene->fluid.fills[f->index].velocity, sizeof seed.velocity);
    for (vec3_store(site, seed.position); x < end; x++) {
        const double height = dot3(seed.position, f->up);
        seed.depth = isnan(f->surface) ? 0
                     : scene_is_mixture(f->all->scene)
                         ? depth_in_layers(f->all, f->index, height, &f->layer)
                         : fmax(f->surface - height, 0);
        f->take(f->user, &seed);
        seed.position[0] = f->sites.first[0] + (double)(x + 1) * f->sites.step[0];
    }
}

// Walks a row (axis 0), a layer of rows or all the layers, by sphere tracing: what is found at a
// site holds for all within its room, so those are passed over. Returns the least depth of the
// empty sites that it met, or 0 if any was filled. A site that is passed over lies within 0.7 of
// that depth along the row, and 0.5 along each other axis, which together stay within the sphere.
static double walk(filling *f, int axis, vec3 corner) {
    const sites *s = &f->sites;
    double depth = INFINITY;
    for (uint64_t i = 0, end = 0; i < (uint64_t)s->count[axis]; i = end) {
        vec3 site = corner;
        site.at[axis] = s->first[axis] + (double)i * s->step[axis];
        const double room = axis == 0 ? room_at(f, site.at) : -walk(f, axis - 1, site);
        const double reach =
            axis == 0 ? 0.7 * fabs(room) : 0.5 * fmax(-room - f->all->scene->fluid.spacing, 0);
        end = (uint64_t)fmin((double)i + 1 + reach / s->step[axis], s->count[axis]);
        depth = fmin(depth, fmax(-room, 0));
        f->count += axis == 0 && room >= 0 ? (double)(end - i) : 0;
        if (axis == 0 && room >= 0 && f->take) {
            take_run(f, site, i, end);
        }
    }
    return depth;
}

static bool open_table(const shoal_scene *scene, fill_table *table) {
    const size_t count = scene->fluid.fill_count + 1;
    *table = (fill_table){sites_of_fills(scene), calloc(2 * count, sizeof *table->notes),
                          calloc(count, sizeof *table->surfaces)};
    return table->sites && table->notes && table->surfaces;
}

static void close_table(const fill_table *table) {
    free(table->sites);
    free(table->notes);
    free(table->surfaces);
}

// Enough to walk its sites, without the depths.
static filling outline_of(const shapes *all, const fill_table *table, size_t index) {
    const scene_fill *fill = &all->scene->fluid.fills[index];
    filling f = {
        all, table, index, fill_shape(all->scene, fill), table->sites[index], .top = INFINITY};
    hydrostatic_up(all->scene, f.up);
    if (fill->inside != SCENE_NONE) {
        fill_heights(all->scene, fill, f.up, &(double){0}, &f.top);
    }
    return f;
}

// The fills are taken in their order.
static filling filling_of(const shapes *all, const fill_table *table, size_t index) {
    filling f = outline_of(all, table, index);
    f.surface = table->surfaces[index] = resting_surface(&f);
    return f;
}

static bool fill_from_file(const shapes *all, const scene_fill *fill,
                           void (*take)(void *user, const fluid_seed *seed), void *user) {
    const scene_particles *rows = fill->particles;
    const bool has_state = rows->density || rows->pressure;
    spool depths = {0};
    if (!has_state && !depths_of(all, fill, &depths)) {
        spool_free(&depths);
        return false;
    }
    FOR_EACH_FILE_ROW (i, rows) {
        spool_pass_row(&depths, i);
        fluid_seed seed = {.depth =
                               has_state ? 0 : ((const row_depth *)depths.bytes.start)[i].depth,
                           .density = rows->density ? rows->density[i] : NAN,
                           .pressure = rows->pressure ? rows->pressure[i] : NAN,
                           .file = rows,
                           .row = i,
                           .material = material_of_row(rows, i, fill->material),
                           .fill = fill};
        for (int axis = 0; axis < 3; axis++) {
            seed.position[axis] = rows->position[i][axis];
            seed.velocity[axis] = rows->velocity ? rows->velocity[i][axis] : fill->velocity[axis];
        }
        take(user, &seed);
    }
    spool_free(&depths);
    return true;
}

bool lattice_fill(const shapes *all, void (*take)(void *user, const fluid_seed *seed), void *user) {
    const scene_fluid *fluid = &all->scene->fluid;
    fill_table table;
    bool whole = open_table(all->scene, &table);
    for (size_t i = 0; whole && i < fluid->fill_count; i++) {
        if (fluid->fills[i].particles) {
            whole = fill_from_file(all, &fluid->fills[i], take, user);
            continue;
        }
        filling f = filling_of(all, &table, i);
        f.take = take, f.user = user;
        walk(&f, 2, (vec3){0});
    }
    close_table(&table);
    return whole;
}

// ---- Counting

static const double beyond_reach = 0x1p33; // of any device

// Counts in every `stride`th site along each axis, and returns how many sites each stands for.
static double count_coarsely(filling *f, double stride) {
    double weight = 1;
    for (int axis = 0; axis < 3; axis++) {
        sites *s = &f->sites;
        const double count = ceil(s->count[axis] / stride), each = s->count[axis] / fmax(count, 1);
        s->first[axis] += floor(each / 2) * s->step[axis];
        s->step[axis] *= each;
        s->count[axis] = count;
        weight *= each;
    }
    walk(f, 2, (vec3){0});
    return weight;
}

// Where its box has a vast number of sites, ever finer samples first tell whether the fill has too.
static double count_fill(const filling *whole, double counted) {
    enum { FIRST_SAMPLES = 64, ENOUGH_HITS = 1 << 14, MOST_ALONG = 1 << 20 };
    const double *along = whole->sites.count, bound = along[0] * along[1] * along[2];
    const double longest = fmax(along[0], fmax(along[1], along[2]));
    const bool is_vast = counted + bound > beyond_reach || along[1] * along[2] > 0x1p28;
    if (bound == 0 || (is_vast && longest > MOST_ALONG)) { // floats could not tell its sites apart
        return bound > 0 ? fmax(bound, beyond_reach) : 0;
    }
    for (uint64_t stride = is_vast ? (uint64_t)longest / FIRST_SAMPLES : 0; stride > 1;
         stride /= 2) {
        filling sample = *whole;
        const double weight = count_coarsely(&sample, (double)stride);
        if (sample.count >= ENOUGH_HITS) {
            if (counted + sample.count * weight > 2.0 * MAX_PARTICLES) {
                return sample.count * weight;
            }
            break;
        }
    }
    filling f = *whole;
    walk(&f, 2, (vec3){0});
    return f.count;
}

// Of a fill's `count` particles.
static uint64_t gas_in(const shoal_scene *scene, const scene_fill *fill, double count) {
    if (!fill->particles) {
        return scene_is_liquid(scene, fill->material) ? 0 : (uint64_t)fmin(count, 0x1p63);
    }
    uint64_t gas = 0;
    for (size_t row = 0; row < fill->particles->count; row++) {
        gas += !scene_is_liquid(scene, material_of_row(fill->particles, row, fill->material));
    }
    return gas;
}

bool lattice_count(const shapes *all, lattice_survey *survey) {
    const scene_fluid *fluid = &all->scene->fluid;
    fill_table table;
    const bool whole = open_table(all->scene, &table);
    double count = 0;
    *survey = (lattice_survey){0};
    for (size_t i = 0; whole && i < fluid->fill_count; i++) {
        const scene_fill *fill = &fluid->fills[i];
        const double before = count;
        if (fill->particles) {
            count += (double)fill->particles->count;
        } else if (count > beyond_reach) {
            count += fill_volume(all->scene, fill) / fluid_particle_volume(all->scene);
        } else {
            filling f = filling_of(all, &table, i);
            f.survey = survey;
            count += count_fill(&f, count);
        }
        survey->gas += gas_in(all->scene, fill, count - before);
    }
    close_table(&table);
    survey->count = (uint64_t)fmin(count, 0x1p63);
    return whole;
}

// Ever finer samples, so that an ordinary fill takes only a few.
bool fill_is_covered(const shapes *all, sites *of_fills, size_t index) {
    enum { MOST_SITES = 1 << 24 };
    const fill_table table = {.sites = of_fills};
    const filling whole = outline_of(all, &table, index);
    const double *along = whole.sites.count;
    if (along[0] * along[1] * along[2] == 0) {
        return false;
    }
    for (int level = ilogb(fmax(along[0], fmax(along[1], along[2]))); level >= 0; level--) {
        const double stride = ldexp(1, level);
        if (ceil(along[0] / stride) * ceil(along[1] / stride) * ceil(along[2] / stride) >
            MOST_SITES) {
            return false;
        }
        filling sample = whole;
        count_coarsely(&sample, stride);
        if (sample.count > 0) {
            return false;
        }
    }
    return true;
}
