#include "models/flocks/spawn.h"

#include "core/seeder.h"
#include "core/world.h"
#include "kernels/core/random.h"
#include "models/flocks/settings.h"
#include "models/fluid/lattice.h"
#include "vector.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_TRIES = 1 << 20, TRIES_FOR_WATER = 1 << 14 };

typedef struct nursery {
    const shapes *all;
    const scene_flock *flock;
    double low[3], high[3]; // the part of the spawn's box that lies within the walls
    double clearance;
    bool in_water;
    // Once narrowed: the low corners of equal cells that cover all the room in that box.
    vec3 *cells, cell_size;
    size_t cell_count;
} nursery;

// Negative outside the spawn, or too near a solid.
static double room_at(const nursery *n, const double point[3]) {
    const scene_shape *spawn = &n->flock->spawn;
    const double room = spawn->kind == SCENE_BOX ? INFINITY : -shape_distance(n->all, spawn, point);
    return room < 0 ? room : fmin(room, solids_clearance(n->all, point) - n->clearance);
}

static bool find_place(const nursery *n, dice *d, int tries, double position[3]) {
    while (tries-- > 0 && (!n->cells || n->cell_count > 0)) {
        const vec3 corner =
            n->cells ? n->cells[(size_t)((double)n->cell_count * roll(d))] : vec3_of(n->low);
        for (int axis = 0; axis < n->all->scene->dimensions && axis < 3; axis++) {
            position[axis] = corner.at[axis] + roll(d) * n->cell_size.at[axis];
        }
        if (room_at(n, position) >= 0 &&
            (!n->in_water || distance_to_water(n->all, position) < -n->all->scene->fluid.spacing)) {
            return true;
        }
    }
    return false;
}

// Fish start in the water, unless their spawn has none.
static void look_for_water(nursery *n) {
    if (n->flock->in_fluid && !n->in_water) {
        nursery wet = *n;
        wet.in_water = true;
        n->in_water = find_place(&wet, &(dice){0}, TRIES_FOR_WATER, (double[3]){0});
    }
}

// For a thin or slanted space, which points from the whole box seldom hit. Halves the cells again
// and again, and drops those that have no room.
static bool narrow(nursery *n) {
    enum { MOST_CELLS = 1 << 18, MOST_HALVINGS = 72 };
    n->cells = malloc(MOST_CELLS * sizeof *n->cells);
    if (!n->cells) {
        return false;
    }
    n->cells[n->cell_count++] = vec3_of(n->low);
    vec3 *size = &n->cell_size;
    for (int round = 0; round < MOST_HALVINGS && 2 * n->cell_count <= MOST_CELLS; round++) {
        const int axis = size->x >= size->y && size->x >= size->z ? 0 : size->y >= size->z ? 1 : 2;
        const size_t count = n->cell_count;
        size->at[axis] /= 2;
        for (size_t i = 0; i < count; i++) {
            n->cells[count + i] = n->cells[i];
            n->cells[count + i].at[axis] += size->at[axis];
        }
        n->cell_count = 0;
        for (size_t i = 0; i < 2 * count; i++) {
            const vec3 middle = vec3_add(n->cells[i], vec3_scale(*size, 0.5));
            n->cells[n->cell_count] = n->cells[i];
            n->cell_count += room_at(n, middle.at) >= -vec3_length(*size) / 2;
        }
    }
    look_for_water(n);
    return true;
}

// Returns false where the spawn is all beyond a wall.
static bool nursery_for(const shapes *all, const scene_flock *f, nursery *n) {
    *n = (nursery){all, f, .clearance = 0.02 * solid_reach(all->scene, f)};
    for (int axis = 0; axis < all->scene->dimensions; axis++) {
        n->low[axis] = fmax(f->spawn.min[axis], all->scene->domain.wall_low[axis]);
        n->high[axis] = fmin(f->spawn.max[axis], all->scene->domain.wall_high[axis]);
        n->cell_size.at[axis] = n->high[axis] - n->low[axis];
        if (n->low[axis] > n->high[axis]) {
            return false;
        }
    }
    look_for_water(n);
    return true;
}

// In any direction, or roughly toward the first waypoint.
static void choose_velocity(const nursery *n, dice *d, const double position[3],
                            double velocity[3]) {
    const scene_flock *f = n->flock;
    const double z = n->all->scene->dimensions == 3 ? 2.0 * roll(d) - 1 : 0;
    const double turn = 2 * PI * roll(d), level = sqrt(1 - z * z);
    vec3 heading = vec3_make(level * cos(turn), level * sin(turn), z);
    if (f->waypoint_count > 0) {
        const vec3 toward = vec3_unit(vec3_sub(vec3_of(f->waypoints[0]), vec3_of(position)));
        heading = vec3_unit(vec3_mix(toward, heading, 0.2));
    }
    const double fastest = cruise_speed(n->all->scene, f);
    vec3_store(vec3_scale(heading, f->min_speed + roll(d) * (fastest - f->min_speed)), velocity);
}

static void add_from_file(seeder *s, const scene_particles *file, uint32_t index) {
    FOR_EACH_FILE_ROW (i, file) {
        double velocity[3] = {0};
        for (int axis = 0; axis < 3 && file->velocity; axis++) {
            velocity[axis] = file->velocity[i][axis];
        }
        seeder_add(s, file->position[i], velocity);
        seeder_join(s, index);
        seeder_take_row(s, file, i);
    }
}

// Returns false where there is no room.
static bool add_flock(seeder *s, const shapes *all, uint32_t index) {
    const scene_flock *f = &all->scene->flocks[index];
    if (f->particles) {
        add_from_file(s, f->particles, index);
        return true;
    }
    nursery n;
    if (!nursery_for(all, f, &n)) {
        return f->count == 0;
    }
    // The more agents there are, the sooner an agent's misses call for narrowing.
    const int patience = (int)fmin(fmax(0x1p33 / (double)(f->count + 1), 1024), MOST_TRIES);
    bool placed = true;
    for (uint64_t i = 0; i < f->count && placed; i++) {
        double position[3] = {0}, velocity[3];
        dice d = dice_for(all->scene->seed, s->pop->world->engine->now.next_id, UINT64_MAX);
        placed = (!n.cells && find_place(&n, &d, patience, position)) ||
                 ((n.cells || narrow(&n)) && find_place(&n, &d, MOST_TRIES, position));
        if (placed) {
            choose_velocity(&n, &d, position, velocity);
            seeder_add(s, position, velocity);
            seeder_join(s, index);
        }
    }
    free(n.cells);
    return placed;
}

shoal_status spawn_flocks(population *pop, const shapes *all, shoal_error *error) {
    seeder s = seeder_open(pop);
    uint32_t index = 0;
    while (index < all->scene->flock_count && add_flock(&s, all, index)) {
        index++;
    }
    seeder_close(&s);
    if (index < all->scene->flock_count) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "%s: flock '%s' has no room there: it all lies within solids or beyond walls",
                    scene_place(all->scene, "flocks.%u.spawn", index).text,
                    all->scene->flocks[index].name);
    }
    return SHOAL_OK;
}
