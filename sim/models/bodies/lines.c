// Mooring lines; see kernels/models/bodies/lines.cl.
#include "models/bodies/body_set.h"
#include "models/fluid/fluid.h"

#define SOURCE "kernels/models/bodies/lines.cl"
static const pass step_lines = {
    "step_lines", SOURCE,
    .reads = "env pace solids solid_count distance_fields bodies states joints lines settling",
    .writes = "clock nodes node_works joint_states tensions"};
static const pass foresee_pulls = {
    "foresee_pulls", SOURCE, .reads = "clock bodies attachments joint_states", .writes = "solids"};
static const pass wet_lines = {"wet_lines", "kernels/models/bodies/line_water.cl",
                               .reads = "world fluid wall_table", .writes = "nodes"};

// Of the shear on a rough rope's surface, over the dynamic pressure of the flow along it.
static const double skin_friction = 0.02;
// Even a line that is given no mass needs some to have a shape: this much for each metre, in kg.
static const double least_mass = 1e-9;

static line line_of(const scene_joint *from) {
    const double piece = from->length / from->pieces;
    const double pressed = from->diameter * piece / 2;
    return (line){
        .pieces = (u32)from->pieces,
        .piece_length = (float)piece,
        .radius = (float)(from->diameter / 2),
        .mass = (float)(fmax(from->mass_per_length, least_mass) * piece),
        .volume = (float)(PI / 4 * from->diameter * from->diameter * piece),
        .normal_drag = (float)(from->drag * pressed),
        .axial_drag = (float)(from->drag > 0 ? skin_friction * PI * pressed : 0),
        .compliance = (float)(from->length / from->stiffness),
        .retardation = (float)(from->damping / from->stiffness),
    };
}

// Each starts straight.
void lines_create(body_set *all) {
    const world *w = all->base.world;
    const scene_joints *given = joints_in(w->scene);
    text lines = {0}, nodes = {0};
    for (const scene_joint *j = given->items; j < given->items + given->count; j++) {
        if (j->kind != JOINT_LINE) {
            continue;
        }
        line made = line_of(j);
        made.joint = (u32)(j - given->items);
        made.first_node = (u32)all->node_count;
        text_append(&lines, &made, sizeof made);
        all->line_count++;
        for (int n = 0; n < j->pieces + 2; n++, all->node_count++) {
            const double share = fmin(fmax((n - 0.5) / j->pieces, 0), 1);
            const line_node node = {
                .position =
                    device_point(w, vec3_mix(vec3_of(j->at[0]), vec3_of(j->at[1]), share).at)};
            text_append(&nodes, &node, sizeof node);
        }
    }
    if (all->line_count > 0) {
        compute_fill_from(w->compute, &all->lines, &lines);
        compute_fill_from(w->compute, &all->nodes, &nodes);
        all->node_works = compute_buffer(w->compute, all->node_count * LINE_WORK_BYTES);
    }
}

void lines_add_passes(program *p) {
    PROGRAM_ADD(p, &step_lines, &foresee_pulls);
}

static population *water_of(const body_set *all) {
    const fluid_model *f = fluid_of(all->base.world);
    return f && all->line_count > 0 ? f->particles : NULL;
}

void lines_configure(body_set *all) {
    if (water_of(all)) {
        program *p = &water_of(all)->program;
        program_include(p, "kernels/models/bodies/line.h");
        program_bind_one(p, NULL, (binding)BIND_BUFFER(body_set, line_node, nodes), all);
        PROGRAM_ADD(p, &wet_lines);
    }
}

void lines_step(body_set *all) {
    const world *w = all->base.world;
    if (all->line_count == 0) {
        return;
    }
    if (water_of(all)) {
        shared_sums nodes = {&all->nodes, .bytes = all->node_count * sizeof(line_node)};
        sums_remember(w, &nodes);
        population_launch(water_of(all), &wet_lines, all->node_count);
        sums_agree(w, &nodes);
    }
    program_run(&all->program, &step_lines, (compute_range){.items = all->line_count, .group = 1});
    if (water_of(all) && w->scene->fluid.solver == SCENE_DFSPH && !all->settling) {
        engine_run(w->engine, &all->program, &foresee_pulls, all->geometry->solid_count);
    }
    engine_stage(w->engine, "lines");
}

void lines_settle(body_set *all) {
    enum { ROUNDS = 400 }; // a line in air needs half as many; buoyancy slows its fall
    engine *e = all->base.world->engine;
    if (all->line_count == 0) {
        return;
    }
    const bool timing = e->stages.on;
    e->stages.on = false;
    clock_start_batch(e, UINT64_MAX, UINT64_MAX);
    if (water_of(all)) {
        water_of(all)->hashed = false;
        population_regroup_all(water_of(all));
    }
    all->settling = true;
    for (int round = 0; round < ROUNDS; round++) {
        lines_step(all);
    }
    all->settling = false;
    if (water_of(all)) {
        population_settle(water_of(all), false);
    }
    e->stages.on = timing;
}
