// From the scene's shapes to the device's.
#include "solids/solids.h"

#include "fluid/settings.h"
#include "mesh/shape.h"
#include "solids/fields.h"
#include "solids/motions.h"

#include <stdlib.h>

// ---- Features

static solid_shape shape_of(const scene_shape *shape) {
    return shape->kind == SCENE_SPHERE     ? SOLID_SPHERE
           : shape->kind == SCENE_CYLINDER ? SOLID_CYLINDER
           : shape->kind == SCENE_MESH     ? SOLID_MESH
                                           : SOLID_BOX;
}

static bool is_loaded(const shoal_scene *scene, size_t index) {
    bool loaded = scene->solids[index].motion.kind == SCENE_FREE;
    for (size_t i = 0; i < scene->probe_count; i++) {
        const scene_probe *p = &scene->probes[i];
        loaded |=
            p->of_solid == (int)index && (p->measure == SCENE_FORCE || p->measure == SCENE_TORQUE);
    }
    return loaded;
}

static void note_motion(solid_features *f, scene_motion_kind kind) {
    f->move |= kind != SCENE_FIXED;
    f->turn |= kind != SCENE_FIXED && kind != SCENE_VELOCITY && kind != SCENE_OSCILLATE;
    f->free |= kind == SCENE_FREE;
}

static solid_features solid_features_of(const shoal_scene *scene) {
    solid_features f = {.shapes = 1 << SOLID_BOX, .many = scene->solid_count > FEW_SOLIDS};
    note_motion(&f, scene->domain.motion.kind);
    for (size_t i = 0; i < scene->solid_count; i++) {
        f.shapes |= 1U << shape_of(&scene->solids[i].shape);
        f.loaded |= is_loaded(scene, i);
        note_motion(&f, scene->solids[i].motion.kind);
        for (int axis = 0; axis < 3; axis++) {
            f.repeat |= solid_period(scene, &scene->solids[i], axis) > 0;
        }
    }
    for (size_t i = 0; i < scene->sink_count; i++) {
        f.shapes |= 1U << shape_of(&scene->sinks[i].shape);
    }
    return f;
}

// A CPU takes seconds to compile a fluid's kernels, and hardly notices these features. So a scene
// that has one gets them all, and finds another scene's kernels in the driver's cache.
static solid_features rounded_up(solid_features f) {
    if (f.move || f.loaded || f.shapes != 1U << SOLID_BOX) {
        f.shapes |= 1U << SOLID_SPHERE | 1U << SOLID_CYLINDER;
        f.move = f.turn = true;
        f.free = f.loaded;
    }
    return f;
}

static bool define_features(const solids *s) {
    const bool shares = s->engine->compute.traits.is_cpu && s->engine->scene->fluid.present;
    const solid_features f = shares ? rounded_up(s->features) : s->features;
    bool thin = false;
    for (size_t i = 0; i < s->count; i++) {
        thin |= (s->items[i].flags & (SOLID_THIN | SOLID_FREE)) == SOLID_THIN;
    }
    text_printf(&s->engine->solid_defines,
                "#define SOLID_SHAPES %u\n#define SOLIDS_MOVE %d\n#define SOLIDS_TURN %d\n"
                "#define SOLIDS_REPEAT %d\n#define SOLIDS_LOADED %d\n#define FREE_SOLIDS %d\n"
                "#define MANY_SOLIDS %d\n#define THIN_SOLIDS %d\n",
                f.shapes, f.move, f.turn, f.repeat, f.loaded, f.free, f.many, thin);
    return !s->engine->solid_defines.failed;
}

size_t solids_hold_bytes(const shoal_scene *scene) {
    return solid_features_of(scene).loaded ? MAX_HOLDS * sizeof(float4) + 2 * sizeof(float) : 0;
}

// ---- One solid

static solid solid_at(const engine *e, const double center[3], const double min[3],
                      const double max[3]) {
    double extent[3];
    for (int axis = 0; axis < 3; axis++) {
        extent[axis] = fmax(max[axis] - center[axis], center[axis] - min[axis]);
    }
    return (solid){
        .pose = {.rotation = {{0, 0, 0, 1}}, .position = device_point(e, center)},
        .home = device_point(e, center),
        .extent = device_vector(extent),
        .own_extent = device_vector(extent),
        .bounding_radius = (float)length3(extent),
    };
}

static solid solid_of_shape(const engine *e, const scene_shape *shape, const double center[3]) {
    solid s = solid_at(e, center, shape->min, shape->max);
    double axis[3];
    add_scaled3(shape->to, -1, shape->from, axis);
    s.half_length = (float)(normalize3(axis) / 2);
    s.axis = device_vector(axis);
    s.radius = (float)shape->radius;
    s.shape = shape_of(shape);
    s.bounding_radius = s.shape == SOLID_SPHERE ? s.radius : s.bounding_radius;
    for (int i = 0; i < 3; i++) {
        const bool exists = i < e->scene->dimensions;
        s.low.s[i] = exists ? (float)(shape->min[i] - center[i]) : -FAR_AWAY;
        s.high.s[i] = exists ? (float)(shape->max[i] - center[i]) : FAR_AWAY;
    }
    return s;
}

// A box or a cylinder that spans a period has no ends there.
static scene_shape without_seams(const shoal_scene *scene, scene_shape shape) {
    const vec3 along = vec3_unit(vec3_sub(vec3_of(shape.to), vec3_of(shape.from)));
    for (int axis = 0; axis < scene->dimensions && axis < 3; axis++) {
        const double period = scene->domain.max[axis] - scene->domain.min[axis];
        const bool straight =
            shape.kind == SCENE_BOX || (shape.kind == SCENE_CYLINDER && fabs(along.at[axis]) == 1);
        if (straight && scene->domain.boundary[axis][0] == SCENE_PERIODIC &&
            shape.max[axis] - shape.min[axis] > 0.999 * period) {
            shape.min[axis] -= period, shape.max[axis] += period;
            shape.from[axis] -= period * along.at[axis], shape.to[axis] += period * along.at[axis];
        }
    }
    return shape;
}

// A fixed box that stands on a wall goes on behind it, so that the fluid feels no edge there.
static scene_shape rooted(const shoal_scene *scene, const scene_solid *from, scene_shape shape) {
    const scene_domain *domain = &scene->domain;
    const bool stands = scene->fluid.present && shape.kind == SCENE_BOX && !from->container &&
                        from->motion.kind == SCENE_FIXED && domain->motion.kind == SCENE_FIXED;
    const double gap = 0.25 * scene->fluid.spacing, root = 4 * scene->fluid.spacing;
    for (int axis = 0; axis < scene->dimensions && axis < 3 && stands; axis++) {
        if (domain->boundary[axis][0] == SCENE_WALL && shape.min[axis] < domain->min[axis] + gap) {
            shape.min[axis] -= root;
        }
        if (domain->boundary[axis][1] == SCENE_WALL && shape.max[axis] > domain->max[axis] - gap) {
            shape.max[axis] += root;
        }
    }
    return shape;
}

// Meshes are judged when they are baked.
static bool is_thin(const shoal_scene *scene, const scene_solid *from) {
    bool thin = false;
    for (int axis = 0; axis < scene->dimensions && axis < 3; axis++) {
        thin |= from->shape.max[axis] - from->shape.min[axis] < THIN_WALL * scene->fluid.spacing;
    }
    const bool is_bar = from->shape.kind == SCENE_CYLINDER && scene->dimensions == 2;
    thin |= is_bar && 2 * from->shape.radius < THIN_WALL * scene->fluid.spacing;
    return thin && scene->fluid.present && !from->container && !from->shape.mesh;
}

static solid solid_of_scene(const engine *e, size_t index) {
    const scene_solid *from = &e->scene->solids[index];
    const scene_shape shape = rooted(e->scene, from, without_seams(e->scene, from->shape));
    solid s = solid_of_shape(e, &shape, shoal_scene_solid_at(e->scene, index)->center);
    s.surface_velocity = device_vector(from->surface_velocity);
    s.flags = (from->container ? SOLID_CONTAINER : 0) |
              (from->walls == SCENE_NO_SLIP ? SOLID_NO_SLIP : 0) |
              (from->motion.kind == SCENE_FREE ? SOLID_FREE : 0) |
              (is_thin(e->scene, from) ? SOLID_THIN : 0) |
              (is_loaded(e->scene, index) ? SOLID_LOADED : 0);
    for (int axis = 0; axis < 3; axis++) {
        const double period = solid_period(e->scene, from, axis);
        s.period.s[axis] = (float)period;
        s.inverse_period.s[axis] = period > 0 ? (float)(1 / period) : 0;
    }
    return s;
}

// The domain is a box that holds everything, with some of its sides far away.
static solid solid_of_walls(const engine *e, const shapes *all) {
    const scene_domain *domain = &e->scene->domain;
    const vec3 center = domain->motion.kind == SCENE_FIXED
                            ? vec3_of(e->origin)
                            : vec3_mix(vec3_of(domain->min), vec3_of(domain->max), 0.5);
    solid s = solid_at(e, center.at, domain->min, domain->max);
    s.shape = SOLID_BOX;
    s.flags = SOLID_CONTAINER | (domain->walls == SCENE_NO_SLIP ? SOLID_NO_SLIP : 0);
    for (int axis = 0; axis < 3; axis++) {
        s.low.s[axis] = (float)fmax(all->wall_low[axis] - center.at[axis], -FAR_AWAY);
        s.high.s[axis] = (float)fmin(all->wall_high[axis] - center.at[axis], FAR_AWAY);
    }
    return s;
}

// ---- All of them

// The sinks follow the walls in `items`.
static shoal_status describe_solids(solids *s, const shapes *all, shoal_error *error) {
    engine *e = s->engine;
    const shoal_scene *scene = e->scene;
    field_order *meshes = calloc(s->count + scene->sink_count, sizeof *meshes);
    if (!meshes) {
        return FAIL_NO_MEMORY(error);
    }
    size_t mesh_count = 0;
    for (size_t i = 0; i < scene->solid_count; i++) {
        s->items[i] = solid_of_scene(e, i);
        meshes[mesh_count] =
            (field_order){&scene->solids[i].shape, &scene->solids[i], &s->items[i]};
        mesh_count += s->items[i].shape == SOLID_MESH;
    }
    s->items[scene->solid_count] = solid_of_walls(e, all);
    for (size_t i = 0; i < scene->sink_count; i++) {
        const scene_shape *shape = &scene->sinks[i].shape;
        solid *sink = &s->items[s->count + i];
        *sink = solid_of_shape(e, shape, shape_properties(shape, scene->dimensions).center);
        meshes[mesh_count] = (field_order){shape, NULL, sink};
        mesh_count += sink->shape == SOLID_MESH;
    }
    const shoal_status status = fields_create(e, meshes, mesh_count, error);
    free(meshes);
    return status;
}

static slab_index slabs_for(const engine *e) {
    const shoal_scene *scene = e->scene;
    slab_index index = {.low = device_point(e, scene->domain.min)};
    for (int axis = 0; axis < 3; axis++) {
        const double side = scene->domain.max[axis] - scene->domain.min[axis];
        index.width.s[axis] = (float)(side / SLABS);
        index.inverse_width.s[axis] = side > 0 ? (float)(SLABS / side) : 0;
    }
    index.reach = (float)(1.01 * fluid_longest_reach(scene));
    return index;
}

static void upload_solids(solids *s) {
    engine *e = s->engine;
    const size_t index_start = s->count * (sizeof(solid) + sizeof(load_sums));
    const size_t bytes = index_start + sizeof(slab_index) + slab_words(s->count) * sizeof(u32);
    const slab_index index = slabs_for(e);
    e->environment.solid_count = (u32)s->count;
    e->solids = compute_buffer(&e->compute, bytes);
    engine_zero(e, e->solids, bytes);
    compute_write(&e->compute, e->solids, 0, s->items, s->count * sizeof(solid));
    compute_write(&e->compute, e->solids, index_start, &index, sizeof index);
    e->sinks = engine_upload(e, s->items + s->count, e->scene->sink_count * sizeof(solid));
}

static void compile(solids *s) {
    const char *files[] = {
        "kernels/common/shared.h",    "kernels/common/clock.h",   "kernels/solids/solid.h",
        "kernels/solids/distance.cl", "kernels/solids/body.h",    "kernels/solids/motion.h",
        "kernels/solids/motion.cl",   "kernels/solids/loads.cl",  "kernels/solids/links.cl",
        "kernels/solids/contacts.cl", "kernels/solids/bodies.cl", NULL};
    // With every feature, so that a driver's cache serves all scenes.
    const bool flat = s->engine->scene->dimensions == 2;
    s->program = engine_build(s->engine, flat ? "#define DIMENSIONS 2\n" : "#define DIMENSIONS 3\n",
                              files, NULL, 0);
}

shoal_status solids_create(solids *s, engine *e, const shapes *all, shoal_error *error) {
    *s = (solids){
        .engine = e, .count = e->scene->solid_count + 1, .features = solid_features_of(e->scene)};
    s->items = calloc(s->count + e->scene->sink_count, sizeof *s->items);
    if (!s->items) {
        return FAIL_NO_MEMORY(error);
    }
    TRY(describe_solids(s, all, error));
    if (!define_features(s)) {
        return FAIL_NO_MEMORY(error);
    }
    // Few particles run the code for meshes and loads, but all would pay for its registers.
    const bool has_rare_code = s->features.loaded || s->features.shapes & 1U << SOLID_MESH;
    e->fluid_registers = has_rare_code ? TUNED_FLUID_REGISTERS : 0;
    TRY(bodies_create(&s->bodies, e, all, s->items, error));
    upload_solids(s);
    if (s->features.move || s->features.loaded || s->features.many) {
        compile(s);
    }
    return engine_status(e, error);
}

void solids_destroy(solids *s) {
    engine *e = s->engine;
    if (!e) {
        return;
    }
    cl_mem *buffers[] = {&e->solids, &e->sinks, &e->distance_fields, &s->motions, &s->motion_rows};
    for (size_t i = 0; i < LENGTH_OF(buffers); i++) {
        compute_release(&e->compute, buffers[i]);
    }
    bodies_destroy(&s->bodies, e);
    text_free(&e->solid_defines);
    compute_program_destroy(s->program);
    free(s->items);
}
