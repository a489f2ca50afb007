// The solids' part of a step, and where they have got to.
#include "geometry/motions.h"
#include "geometry/rotation.h"
#include "geometry/solids.h"

#define SOURCE "kernels/geometry/motion.cl"
static const pass place_solids = {"place_solids", SOURCE,
                                  .reads = "clock tick_seconds motions motion_rows drives",
                                  .writes = "solids"};
static const pass index_solids = {"index_solids", SOURCE, .reads = "clock solids solid_count slabs",
                                  .writes = "slab_bits"};

static const binding moving[] = {
    BIND_NUMBER(solids, float, tick_seconds),
    BIND_BUFFER(solids, motion, motions),
    BIND_BUFFER(solids, motion_row, motion_rows),
    BIND_BUFFER(solids, drive, drives),
    {0},
};

static void upload_motions(solids *s) {
    const world *w = s->base.world;
    const scene_domain *domain = &w->scene->domain;
    text motions = {0}, rows = {0};
    for (size_t i = 0; i < s->solid_count; i++) {
        const motion m =
            i + 1 < s->solid_count
                ? motion_of(w, &w->scene->solids[i].motion,
                            vec3_of(shoal_scene_solid_at(w->scene, i)->center), &rows)
                : motion_of(w, &domain->motion,
                            vec3_mix(vec3_of(domain->min), vec3_of(domain->max), 0.5), &rows);
        text_append(&motions, &m, sizeof m);
    }
    s->motions_tick = w->engine->tick_seconds;
    s->tick_seconds = (float)s->motions_tick;
    compute_fill_from(w->compute, &s->motions, &motions);
    compute_fill_from(w->compute, &s->motion_rows, &rows);
}

static void index_if_many(solids *s) {
    if (s->features.many) {
        engine_run(s->base.world->engine, &s->program, &index_solids, slab_words(s->solid_count));
    }
}

// The program has every feature, so that a driver's cache serves all scenes.
void solids_configure_motion(solids *s) {
    const world *w = s->base.world;
    program *p = &s->program;
    if (!program_is_built(p) && (s->features.move || s->features.many)) {
        program_begin(p, &w->engine->programs);
        program_define(p, "DIMENSIONS", (unsigned)w->scene->dimensions);
        clock_bind(w->engine, p);
        solids_bind(s, p, NULL);
        program_bind(p, NULL, moving, s);
        PROGRAM_ADD(p, &place_solids, &index_solids);
        program_build(p);
    }
    if (s->features.move && s->motions_tick != w->engine->tick_seconds) {
        upload_motions(s);
    }
    if (s->features.move) {
        compute_store(w->compute, &s->drives, s->driving, s->solid_count * sizeof(drive));
    } else {
        index_if_many(s);
    }
}

void solids_place(part *self) {
    solids *s = (solids *)self;
    if (s->features.move) {
        engine_run(self->world->engine, &s->program, &place_solids, s->solid_count);
        index_if_many(s);
    }
}

// An angle follows from its solid's pose until it passes a half turn.
void solids_archive_angles(solids *s, archive *a) {
    bool any = false;
    for (size_t i = 0; i < s->solid_count; i++) {
        any |= fabsf(s->items[i].angle) > 3;
    }
    any = archive_holds(a, "angles", any);
    for (size_t i = 0; i < s->solid_count && any; i++) {
        archive_array(a, "angles", i, &s->items[i].angle, sizeof s->items[i].angle);
        if (archive_restores(a)) {
            solids_send(s, i);
        }
    }
}

// A solid that has left a periodic domain is shown where it has come back in.
static vec3 shown_position(const solids *s, const solid *item) {
    vec3 position = host_vector(item->pose.position);
    for (int axis = 0; axis < 3; axis++) {
        const double period = item->period.s[axis];
        if (period > 0 && item->pose.position.s[axis] != item->home.s[axis]) {
            const double low = s->base.world->scene->domain.min[axis] - s->base.world->origin[axis];
            position.at[axis] -= period * floor((position.at[axis] - low) / period);
        }
    }
    return position;
}

void solids_pose(const solids *s, size_t index, float matrix[16]) {
    static const solid unmoved = {.pose.rotation = {{0, 0, 0, 1}}};
    const solid *item = s && s->items && index < s->solid_count ? &s->items[index] : &unmoved;
    const float4 rotation = item->pose.rotation;
    for (int column = 0; column < 4; column++) {
        const vec3 v =
            column < 3
                ? rotated(rotation, vec3_make(column == 0, column == 1, column == 2))
                : vec3_sub(shown_position(s, item), rotated(rotation, host_vector(item->home)));
        for (int row = 0; row < 4; row++) {
            matrix[4 * column + row] = (float)(row < 3 ? v.at[row] : column == 3);
        }
    }
}

bool solid_is_near(const solids *s, size_t index, vec3 point, double margin) {
    const world *w = s->base.world;
    const scene_solid *given = &w->scene->solids[index];
    const solid *item = &s->items[index];
    const vec3 arm = vec3_sub(vec3_sub(point, vec3_of(w->origin)), shown_position(s, item));
    if (!given->container && vec3_length(arm) > item->bounding_radius + margin) {
        return false;
    }
    const vec3 home = vec3_add(vec3_of(w->origin), host_vector(item->home));
    point = vec3_add(home, rotated(reversed(item->pose.rotation), arm));
    const double distance = shape_distance(&s->shapes, &given->shape, point.at);
    return (given->container ? -distance : distance) < margin;
}
