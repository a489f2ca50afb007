#include "geometry/solids.h"

#include "geometry/distance_fields.h"
#include "scene/shape.h"

#include <stdlib.h>
#include <string.h>

static const binding seen[] = {
    BIND_BUFFER(solids, solid, solids),
    BIND_NUMBER(solids, u32, solid_count),
    BIND_BUFFER(solids, float, distance_fields),
    BIND_SUMS(solids, load_sums, loads),
    BIND_STRUCT(solids, slab_index, slabs),
    BIND_BUFFER(solids, uint, slab_bits),
    {0},
};

void solids_bind(const solids *s, program *p, const char *place) {
    program_define(p, "PADDLES", s->paddle_count);
    program_include(p, "kernels/geometry/solid.h");
    program_bind(p, place, seen, s);
}

static shoal_status plan(part *self, shoal_error *error) {
    solids *s = (solids *)self;
    s->solid_count = (u32)self->world->scene->solid_count + 1;
    return shapes_create(self->world->scene, &s->shapes, error);
}

// ---- Features

static void note_motion(solid_features *f, scene_motion_kind kind) {
    f->move |= kind != SCENE_FIXED;
    f->turn |= kind != SCENE_FIXED && kind != SCENE_VELOCITY && kind != SCENE_OSCILLATE;
    f->free |= kind == SCENE_FREE;
}

static bool is_off_center(const shoal_scene *scene, const scene_solid *from) {
    const mass_properties shape = shape_properties(&from->shape, scene->dimensions);
    return distance3(shape.center, from->center_of_mass) > 0;
}

static shoal_status foresee(part *self, shoal_error *error) {
    (void)error;
    solids *s = (solids *)self;
    const shoal_scene *scene = self->world->scene;
    solid_features f = {.shapes = 1 << SOLID_BOX | s->other_shapes,
                        .loaded = scene->domain.loaded,
                        .many = scene->solid_count > FEW_SOLIDS};
    note_motion(&f, scene->domain.motion.kind);
    for (size_t i = 0; i < scene->solid_count; i++) {
        f.shapes |= 1U << solid_shape_of(&scene->solids[i].shape);
        f.loaded |= scene->solids[i].loaded;
        f.joined |= scene->solids[i].joined;
        f.off_center |= is_off_center(scene, &scene->solids[i]);
        note_motion(&f, scene->solids[i].motion.kind);
        for (int axis = 0; axis < 3; axis++) {
            f.repeat |= solid_period(scene, &scene->solids[i], axis) > 0;
        }
    }
    for (size_t i = 0; i < s->solid_count; i++) {
        note_motion(&f, s->shapes.driven[i] ? SCENE_TABLE : SCENE_FIXED);
    }
    s->features = f;
    return SHOAL_OK;
}

// A CPU takes seconds to compile a fluid's kernels, and hardly notices these features. So a scene
// that has one gets them all, and finds another scene's kernels in the driver's cache.
static solid_features rounded_up(solid_features f) {
    if (f.move || f.loaded || f.shapes != 1U << SOLID_BOX) {
        f.shapes |= 1U << SOLID_SPHERE | 1U << SOLID_CYLINDER;
        f.move = f.turn = true;
        f.free = f.loaded;
        f.joined = f.off_center = f.joined || f.off_center;
    }
    return f;
}

void solids_define(const solids *s, program *p) {
    const world *w = s->base.world;
    const bool shares = w->compute->traits.is_cpu && w->scene->fluid.present;
    const solid_features f = shares ? rounded_up(s->features) : s->features;
    bool thin = false;
    u32 field_kinds = 0;
    for (size_t i = 0; i < s->solid_count; i++) {
        thin |= (s->items[i].flags & (SOLID_THIN | SOLID_FREE)) == SOLID_THIN;
        field_kinds |= s->items[i].flags & (SOLID_EXTRUDED | SOLID_TILED);
    }
    program_define(p, "SOLID_SHAPES", f.shapes);
    program_define(p, "SOLIDS_MOVE", f.move);
    program_define(p, "SOLIDS_TURN", f.turn);
    program_define(p, "SOLIDS_REPEAT", f.repeat);
    program_define(p, "SOLIDS_LOADED", f.loaded);
    program_define(p, "FREE_SOLIDS", f.free);
    program_define(p, "JOINED_SOLIDS", f.joined);
    program_define(p, "SOLIDS_OFF_CENTER", f.off_center);
    program_define(p, "MANY_SOLIDS", f.many);
    program_define(p, "THIN_SOLIDS", thin);
    program_define(p, "FIELD_KINDS", field_kinds);
}

void solids_describe(const solids *s, program *p) {
    solids_define(s, p);
    solids_bind(s, p, "world");
}

// ---- On the device

// One that may have moved keeps where it is, and how it responds.
static void keep_motion(solid *item, const solid *before) {
    item->angle = before->angle;
    if (before->flags & (SOLID_FREE | SOLID_DRIVEN)) {
        item->pose = before->pose;
        item->response = before->response;
        item->film = before->film;
        memcpy(item->mobility, before->mobility, sizeof item->mobility);
    }
}

static void describe(solids *s) {
    const world *w = s->base.world;
    const size_t walls = s->solid_count - 1;
    field_order *meshes = calloc(s->solid_count, sizeof *meshes);
    size_t mesh_count = 0;
    compute_check_memory(w->compute, meshes, "describing the solids");
    for (size_t i = 0; i <= walls && meshes; i++) {
        solid *item = &s->items[i];
        const solid before = *item;
        *item = i < walls ? solid_of_scene(w, &s->shapes, i) : solid_of_walls(w, &s->shapes);
        item->flags |= s->driving[i].on ? SOLID_DRIVEN : 0;
        item->flags |= i == walls && s->paddle_count ? SOLID_PADDLED : 0;
        keep_motion(item, &before);
        if (item->shape == SOLID_MESH) {
            const bool stays = solid_is_fixed(&s->shapes, i) && solid_is_fixed(&s->shapes, walls);
            meshes[mesh_count++] = (field_order){&w->scene->solids[i].shape, true, stays, item};
        }
    }
    distance_fields_create(w, meshes, mesh_count, &s->distance_fields);
    free(meshes);
    compute_write(w->compute, s->solids, 0, s->items, s->solid_count * sizeof(solid));
    s->outdated = false;
    s->felt_radius = w->scene->fluid.radius;
}

static slab_index slabs_for(const world *w) {
    const shoal_scene *scene = w->scene;
    slab_index index = {.low = device_point(w, scene->domain.min),
                        .reach = (float)(1.01 * scene->fluid.reach)};
    for (int axis = 0; axis < 3; axis++) {
        const double side = scene->domain.max[axis] - scene->domain.min[axis];
        index.width.s[axis] = (float)(side / SLABS);
        index.inverse_width.s[axis] = side > 0 ? (float)(SLABS / side) : 0;
    }
    return index;
}

static shoal_status create(part *self, shoal_error *error) {
    solids *s = (solids *)self;
    const world *w = self->world;
    s->items = calloc(s->solid_count, sizeof *s->items);
    s->driving = calloc(s->solid_count, sizeof *s->driving);
    if (!s->items || !s->driving) {
        return FAIL_NO_MEMORY(error);
    }
    s->slabs = slabs_for(w);
    s->solids = compute_buffer(w->compute,
                               s->solid_count * sizeof(solid) + s->paddle_count * sizeof(paddle));
    if (s->features.many) {
        s->slab_bits = compute_buffer(w->compute, slab_words(s->solid_count) * sizeof(u32));
    }
    if (s->features.loaded) {
        s->loads = compute_buffer(w->compute, s->solid_count * sizeof(load_sums));
        engine_zero(w->engine, s->loads, s->solid_count * sizeof(load_sums));
    }
    describe(s);
    return SHOAL_OK;
}

static void configure(part *self) {
    solids *s = (solids *)self;
    if (s->outdated || s->felt_radius != self->world->scene->fluid.radius) {
        describe(s);
    }
    FOR_EACH_POPULATION (pop, self->world) {
        solids_describe(s, &pop->program);
    }
    world_share_sums(self->world, (shared_sums){&s->loads, s->solid_count * sizeof(load_sums),
                                                .carries = LOAD_TERMS, .cleared = true,
                                                .read_at_once = s->loads_are_read});
    solids_configure_motion(s);
}

void solids_send(solids *s, size_t index) {
    compute_write(s->base.world->compute, s->solids, index * sizeof(solid), &s->items[index],
                  sizeof(solid));
}

void solids_send_paddle(solids *s, size_t index, const paddle *p) {
    compute_write(s->base.world->compute, s->solids,
                  s->solid_count * sizeof(solid) + index * sizeof *p, p, sizeof *p);
}

static void collect(part *self) {
    solids *s = (solids *)self;
    if (s->features.move) {
        compute_read(self->world->compute, s->solids, 0, s->items, s->solid_count * sizeof(solid));
    }
}

static void archive_solids(part *self, archive *a) {
    solids_archive_angles((solids *)self, a);
    solids_archive_drives((solids *)self, a);
}

int solid_index_in(const solids *s, size_t index, const world *earlier) {
    const shoal_scene *scene = s->base.world->scene;
    return index < scene->solid_count ? scene_solid_named(earlier->scene, scene->solids[index].name)
                                      : (int)earlier->scene->solid_count;
}

static void inherit(part *self, const part *earlier, archive *a) {
    solids *s = (solids *)self;
    const solids *old = (const solids *)earlier;
    for (size_t i = 0; i < s->solid_count; i++) {
        const int was = solid_index_in(s, i, a->earlier);
        if (was == SCENE_NONE) {
            continue;
        }
        if (old->shapes.driven[was]) {
            solids_take_over(s, i);
            s->driving[i] = old->driving[was];
            s->items[i].flags |= s->driving[i].on ? SOLID_DRIVEN : 0;
        }
        keep_motion(&s->items[i], &old->items[was]);
        solids_send(s, i);
    }
}

static void destroy(part *self) {
    solids *s = (solids *)self;
    compute *c = self->world->compute;
    bindings_release(c, seen, s);
    compute_release(c, &s->motions);
    compute_release(c, &s->motion_rows);
    compute_release(c, &s->drives);
    program_free(&s->program);
    shapes_destroy(&s->shapes);
    free(s->items);
    free(s->driving);
}

const part_type solids_part = {
    .size = sizeof(solids),
    .plan = plan,
    .foresee = foresee,
    .create = create,
    .configure = configure,
    .at[STAGE_FOLLOW] = solids_place,
    .collect = collect,
    .archive = archive_solids,
    .inherit = inherit,
    .destroy = destroy,
    .beyond_ranks = works_over_ranks,
};
