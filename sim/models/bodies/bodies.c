#include "models/bodies/bodies.h"

#include "geometry/rotation.h"
#include "models/bodies/balls.h"
#include "models/bodies/body_set.h"

#include <stdlib.h>
#include <string.h>

static const binding bindings[] = {
    BIND_STRUCT(body_set, body_pace, pace),
    BIND_NUMBER(body_set, u32, round),
    BIND_NUMBER(body_set, u32, settling),
    BIND_BUFFER(body_set, body, bodies),
    BIND_BUFFER(body_set, body_state, states),
    BIND_BUFFER(body_set, screw, arrivals),
    BIND_BUFFER(body_set, manifold, manifolds),
    BIND_BUFFER(body_set, float4, balls),
    BIND_BUFFER(body_set, joint, joints),
    BIND_BUFFER(body_set, joint_state, joint_states),
    BIND_BUFFER(body_set, attachment, attachments),
    BIND_BUFFER(body_set, float, tensions),
    BIND_BUFFER(body_set, mechanism, mechanisms),
    BIND_BUFFER(body_set, joint_row, rows),
    BIND_BUFFER(body_set, float, entries),
    BIND_BUFFER(body_set, backing, backings),
    BIND_BUFFER(body_set, line, lines),
    BIND_BUFFER(body_set, line_node, nodes),
    BIND_BUFFER(body_set, node_work, node_works),
    {0},
};

#define BODIES "kernels/models/bodies/bodies.cl"
#define CONTACTS "kernels/models/bodies/contacts.cl"
static const pass take_loads = {
    "take_loads", BODIES,
    .reads =
        "clock env pace solid_count bodies attachments joints joint_states rows load_unit load_speed",
    .writes = "solids loads states arrivals manifolds"};
static const pass find_contacts = {
    "find_contacts", CONTACTS,
    .reads = "clock env solids solid_count distance_fields bodies balls attachments joints",
    .writes = "manifolds"};
static const pass solve_contacts = {
    "solve_contacts", CONTACTS, .reads = "clock env solids bodies states arrivals backings round",
    .writes = "manifolds"};
static const pass solve_joints = {
    "solve_joints", "kernels/models/bodies/mechanisms.cl",
    .reads = "pace bodies manifolds joints mechanisms round",
    .writes = "clock solids states joint_states rows entries backings tensions"};
static const pass move_bodies = {"move_bodies", BODIES, .reads = "env pace bodies manifolds round",
                                 .writes = "clock solids states"};

// Room for the smallest solid to lie all around it.
static size_t manifolds_for(const solid *items, size_t count, size_t index, int dimensions) {
    double smallest = items[index].bounding_radius;
    for (size_t i = 0; i + 1 < count; i++) {
        smallest = fmin(smallest, items[i].bounding_radius);
    }
    const double around = 8 * pow(1 + items[index].bounding_radius / smallest, dimensions - 1);
    return (size_t)fmin(around, fmin((double)count - 1, 512));
}

static bool describe_bodies(body_set *all, text *balls) {
    const shoal_scene *scene = all->base.world->scene;
    solid *items = all->geometry->items;
    bool ok = true;
    for (size_t i = 0; i < scene->solid_count && ok; i++) {
        body *b = &all->items[i];
        const double girth = shape_girth(&scene->solids[i].shape, scene->dimensions);
        b->girth = (float)girth;
        b->slop = (float)(0.002 * girth);
        b->friction = (float)scene->solids[i].friction;
        b->restitution = (float)scene->solids[i].restitution;
        b->first_ball = (u32)(balls->length / sizeof(float4));
        ok = balls_append(&all->geometry->shapes, i, balls);
        b->ball_count = (u32)(balls->length / sizeof(float4)) - b->first_ball;
        if (items[i].flags & SOLID_FREE) {
            masses_give(scene, i, b, &items[i]);
            masses_launch(&scene->solids[i], &items[i].pose);
            solids_send(all->geometry, i);
            b->first_manifold = (u32)all->manifold_count;
            b->manifold_count =
                (u32)manifolds_for(items, scene->solid_count + 1, i, scene->dimensions);
            all->manifold_count += b->manifold_count;
        }
    }
    all->items[scene->solid_count] = (body){.slop = FAR_AWAY, .friction = NAN, .restitution = NAN};
    return ok;
}

static bool upload_states(body_set *all, compute *c, size_t count) {
    body_state *states = calloc(count, sizeof *states);
    manifold *manifolds = calloc(all->manifold_count + 1, sizeof *manifolds);
    const bool ok = states && manifolds;
    for (size_t i = 0; i < count && ok; i++) {
        if (all->geometry->items[i].flags & SOLID_FREE) {
            states[i].virtual_mass = masses_first_virtual(all->base.world->scene, i);
            states[i].angular_momentum =
                masses_angular_momentum(all->base.world->scene, i, &all->geometry->items[i].pose);
        }
        for (size_t n = 0; n < all->items[i].manifold_count; n++) {
            manifolds[all->items[i].first_manifold + n] =
                (manifold){.owner = (u32)i, .other = (u32)i};
        }
    }
    if (ok) {
        all->states = compute_upload(c, states, count * sizeof *states);
        all->manifolds =
            compute_upload(c, manifolds, (all->manifold_count + 1) * sizeof *manifolds);
    }
    free(states);
    free(manifolds);
    return ok;
}

static bool is_in(const shoal_scene *scene) {
    bool any = scene->domain.loaded || joints_in(scene)->count > 0;
    for (size_t i = 0; i < scene->solid_count; i++) {
        any |= scene->solids[i].loaded;
    }
    return any;
}

// The fluid chooses the step, and so do flocks unless there are joints. Otherwise it is a hundredth
// of the time in which the smallest solid or line would swing through a radian.
static shoal_status foresee(part *self, shoal_error *error) {
    const shoal_scene *scene = self->world->scene;
    const scene_joints *given = joints_in(scene);
    if (scene->fluid.present || (scene->flock_count > 0 && given->count == 0)) {
        return SHOAL_OK;
    }
    double size = distance3(scene->domain.max, scene->domain.min);
    for (const scene_solid *s = scene->solids; s < scene->solids + scene->solid_count; s++) {
        const double radius = distance3(s->shape.max, s->shape.min) / 2;
        size = s->motion.kind == SCENE_FIXED ? size : fmin(size, radius);
    }
    for (const scene_joint *j = given->items; j < given->items + given->count; j++) {
        size = j->kind == JOINT_LINE ? fmin(size, j->length) : size;
    }
    const double step = 0.01 * sqrt(size / fmax(length3(scene->gravity), STANDARD_GRAVITY));
    // A short first step shows how stiff the joints are.
    const step_limits own = {step, step / 16, step / 1000}, steady = {step, step, 0};
    return world_limit_step(self->world, NULL, scene->flock_count > 0 ? steady : own, INFINITY,
                            error);
}

// With every feature of solids, so that a driver's cache serves all scenes.
static void compile(body_set *all) {
    const world *w = all->base.world;
    program *p = &all->program;
    program_begin(p, &w->engine->programs);
    program_define(p, "DIMENSIONS", (unsigned)w->scene->dimensions);
    program_define(p, "JOINTS", all->joint_count > 0);
    clock_bind(w->engine, p);
    world_bind_environment(w, p, NULL);
    solids_bind(all->geometry, p, NULL);
    program_bind_one(p, NULL, (binding)BIND_NUMBER(solids, float, load_unit), all->geometry);
    program_bind_one(p, NULL, (binding)BIND_NUMBER(solids, float, load_speed), all->geometry);
    program_bind(p, NULL, bindings, all);
    PROGRAM_ADD(p, &take_loads, &find_contacts, &solve_contacts, &move_bodies);
    if (all->joint_count > 0) {
        PROGRAM_ADD(p, &solve_joints);
        lines_add_passes(p);
    }
    program_build(p);
}

static shoal_status make_bodies(body_set *all, shoal_error *error) {
    compute *c = all->base.world->compute;
    const size_t count = all->base.world->scene->solid_count + 1;
    all->items = calloc(count, sizeof *all->items);
    text balls = {0};
    const bool ok = all->items && describe_bodies(all, &balls) && upload_states(all, c, count) &&
                    joints_describe(all);
    compute_fill_from(c, &all->balls, &balls);
    if (!ok) {
        return FAIL_NO_MEMORY(error);
    }
    all->bodies = compute_upload(c, all->items, count * sizeof *all->items);
    if (all->joint_count > 0) {
        TRY(mechanisms_create(all, error));
        lines_create(all);
        joints_upload(all);
    }
    return SHOAL_OK;
}

static shoal_status create(part *self, shoal_error *error) {
    body_set *all = (body_set *)self;
    const world *w = self->world;
    all->geometry = solids_of(w);
    for (size_t i = 0; i < all->geometry->solid_count; i++) {
        all->free_count += (all->geometry->items[i].flags & SOLID_FREE) != 0;
    }
    all->arrivals = compute_buffer(w->compute, all->geometry->solid_count * sizeof(screw));
    TRY(all->free_count + joints_in(w->scene)->count > 0 ? make_bodies(all, error) : SHOAL_OK);
    compile(all);
    return SHOAL_OK;
}

static void configure(part *self) {
    body_set *all = (body_set *)self;
    const world *w = self->world;
    all->pace = (body_pace){(float)w->steps.longest, !scene_has_particles(w->scene)};
    lines_configure(all);
}

static void start(part *self) {
    lines_settle((body_set *)self);
}

static void sense(part *self) {
    lines_step((body_set *)self);
}

static void destroy(part *self) {
    body_set *all = (body_set *)self;
    bindings_release(self->world->compute, bindings, all);
    program_free(&all->program);
    free(all->items);
    free(all->joint_items);
    free(all->attachment_items);
}

static void solve_mechanisms(body_set *all) {
    if (all->mechanism_count > 0) { // each goes its own way, so they share no work-group
        program_run(&all->program, &solve_joints,
                    (compute_range){.items = all->mechanism_count, .group = 1});
    }
}

// Takes the fluid's loads, for fixed solids too, and moves the free ones to the end of the step.
static void react(part *self) {
    body_set *all = (body_set *)self;
    engine *e = self->world->engine;
    engine_run(e, &all->program, &take_loads, all->geometry->solid_count);
    engine_run(e, &all->program, &find_contacts, all->manifold_count);
    all->round = 0;
    solve_mechanisms(all);
    if (all->free_count > 0) {
        while (all->round < (all->free_count > 1 ? 8 : 2)) {
            engine_run(e, &all->program, &solve_contacts, all->manifold_count);
            all->round++;
            solve_mechanisms(all);
        }
        engine_run(e, &all->program, &move_bodies, all->geometry->solid_count);
    }
    engine_stage(e, "solids");
}

// ---- Drives

// While it is driven it gives way to nothing. Once let go, it starts afresh at the speed it had.
void bodies_follow_drive(const world *w, size_t index) {
    body_set *all = world_part(w, &bodies_part);
    solid *item = &solids_of(w)->items[index];
    const bool is_held = item->flags & SOLID_DRIVEN, was_held = item->response.inverse_mass == 0;
    if (!(item->flags & SOLID_FREE) || is_held == was_held) {
        return;
    }
    item->response = (solid_response){0};
    memset(item->mobility, 0, sizeof item->mobility);
    if (!is_held) {
        masses_give(w->scene, index, &all->items[index], item);
        body_state state = {0};
        compute_read(w->compute, all->states, index * sizeof state, &state, sizeof state);
        state = (body_state){masses_angular_momentum(w->scene, index, &item->pose),
                             .virtual_mass = masses_first_virtual(w->scene, index),
                             .manifolds_used = state.manifolds_used};
        compute_write(w->compute, all->states, index * sizeof state, &state, sizeof state);
    }
    solids_send(all->geometry, index);
}

static float3 brought_toward(float3 value, vec3 goal, double most) {
    const vec3 way = vec3_sub(goal, host_vector(value));
    return device_vector(
        vec3_add(host_vector(value), vec3_scale(vec3_unit(way), fmin(vec3_length(way), most))).at);
}

void bodies_tug(const world *w, size_t index, const double velocity[3], const double spin[3],
                double most) {
    const body_set *all = world_part(w, &bodies_part);
    solid *item = &all->geometry->items[index];
    solid_pose *pose = &item->pose;
    pose->velocity = brought_toward(pose->velocity, vec3_of(velocity), most);
    pose->spin = brought_toward(pose->spin, vec3_scale(vec3_of(spin), PI / 180),
                                most / item->bounding_radius);
    solids_send(all->geometry, index);
    const float3 momentum = masses_angular_momentum(w->scene, index, pose);
    compute_write(w->compute, all->states,
                  index * sizeof(body_state) + offsetof(body_state, angular_momentum), &momentum,
                  sizeof momentum);
}

// ---- Checkpoints. Kernels index by what these hold, so nothing is taken on trust.

static void archive_manifolds(const body_set *all, size_t index, size_t block, body_state *state,
                              archive *a) {
    const body *b = &all->items[index];
    if (!archive_require(a, state->manifolds_used <= b->manifold_count, "free solids")) {
        return;
    }
    // One at least, as an empty block would not be stored.
    const size_t count = state->manifolds_used ? state->manifolds_used : 1,
                 size = count * sizeof(manifold);
    manifold *manifolds = malloc(size);
    if (!manifolds) {
        a->status = FAIL_NO_MEMORY(a->error);
        return;
    }
    compute *c = &a->engine->compute;
    compute_read(c, all->manifolds, b->first_manifold * sizeof *manifolds, manifolds, size);
    archive_array(a, "contacts", block, manifolds, size);
    for (size_t n = 0; n < count && a->status == SHOAL_OK; n++) {
        archive_require(
            a, manifolds[n].owner == index && manifolds[n].other < all->geometry->solid_count,
            "contacts");
    }
    if (a->status == SHOAL_OK && archive_restores(a)) {
        compute_write(c, all->manifolds, b->first_manifold * sizeof *manifolds, manifolds, size);
    }
    free(manifolds);
}

static void archive_bodies(part *self, archive *a) {
    body_set *all = (body_set *)self;
    engine *e = a->engine;
    joints_archive(all, a);
    for (size_t i = 0, block = 0, joined = 0; block < all->free_count && a->status == SHOAL_OK;
         i++) {
        solid *s = &all->geometry->items[i];
        if (!(s->flags & SOLID_FREE)) {
            continue;
        }
        struct {
            solid_pose pose;
            solid_response response;
            body_state state;
        } kept = {.pose = s->pose, .response = s->response};
        compute_read(&e->compute, all->states, i * sizeof kept.state, &kept.state,
                     sizeof kept.state);
        archive_array(a, "free solids", block, &kept, sizeof kept);
        if (!archive_restores(a) || archive_has(a, "films", block)) { // the release had none
            archive_array(a, "films", block, &s->film, sizeof s->film);
        }
        if (s->flags & SOLID_JOINED) {
            archive_array(a, "mobilities", joined++, s->mobility, sizeof s->mobility);
        }
        archive_manifolds(all, i, block++, &kept.state, a);
        if (a->status == SHOAL_OK && archive_restores(a)) {
            s->pose = kept.pose;
            s->response = kept.response;
            solids_send(all->geometry, i);
            compute_write(&e->compute, all->states, i * sizeof kept.state, &kept.state,
                          sizeof kept.state);
        }
    }
}

// The solids have their poses already. Contacts are found again in the next step.
static void inherit(part *self, const part *earlier, archive *a) {
    body_set *all = (body_set *)self;
    compute *c = self->world->compute;
    joints_archive(all, a);
    for (size_t i = 0; i < all->geometry->solid_count; i++) {
        const int was = solid_index_in(all->geometry, i, a->earlier);
        if (was != SCENE_NONE && all->geometry->items[i].flags & SOLID_FREE) {
            body_state state = {0};
            compute_read(c, ((const body_set *)earlier)->states, (size_t)was * sizeof state, &state,
                         sizeof state);
            state.manifolds_used = 0;
            compute_write(c, all->states, i * sizeof state, &state, sizeof state);
        }
    }
}

const part_type bodies_part = {
    .section = {joints_keys, .settings_size = sizeof(scene_joints), .resolve = joints_resolve},
    .size = sizeof(body_set),
    .is_in = is_in,
    .foresee = foresee,
    .create = create,
    .configure = configure,
    .start = start,
    .at[STAGE_ACT] = sense, // lines move, so not before the step is sure to be taken
    .at[STAGE_REACT] = react,
    .archive = archive_bodies,
    .inherit = inherit,
    .destroy = destroy,
    .beyond_ranks = works_over_ranks,
};
