#include "models/flocks/fish.h"

#include "kernels/models/flocks/water_sample.h"
#include "models/flocks/features.h"
#include "models/fluid/fluid.h"
#include "vector.h"

static const binding sampling[] = {
    BIND_NUMBER(fish, float, water_radius),
    BIND_NUMBER(fish, float, water_particle_volume),
    BIND_NUMBER(fish, float, deepest),
    {0},
};

static const pass list_fish = {"list_fish", "kernels/models/flocks/water.cl",
                               .reads = "world flocks", .writes = "waters"};
static const pass sample_water = {"sample_water", "kernels/models/flocks/water_sample.cl",
                                  .reads = "world water_radius water_particle_volume",
                                  .writes = "waters"};
static const pass sound_water = {"sound_water", "kernels/models/flocks/water_depth.cl",
                                 .reads = "world waters water_radius water_particle_volume deepest",
                                 .writes = "fish_depths"};
#define PUSH_SOURCE "kernels/models/flocks/water_push.cl"
static const pass clear_kicks = {"clear_fish_kicks", PUSH_SOURCE, .reads = "world",
                                 .writes = "fish_kicks", .unshared = "fish_kicks"};
static const pass push_water = {"push_water", PUSH_SOURCE, .reads = "world pushes water_radius",
                                .writes = "fish_kicks", .unshared = "fish_kicks"};

void fish_foresee(fish *f, population *agents, bool sounds) {
    const shoal_scene *scene = agents->world->scene;
    if (!has_fish(scene)) {
        return;
    }
    *f = (fish){&agents->world->populations[SHOAL_FLUID], .sounds = sounds};
    f->water_radius = (float)f->water->needs.radius;
    f->water->reach = 2 * f->water->needs.radius; // around a place a radius from a fish
    agents->reach = fmax(agents->reach, f->water->needs.radius);
    f->water_particle_volume = (float)fluid_particle_volume(scene);
    f->deepest = (float)length3(world_box(agents->world).size);
    FOR_EACH_FLOCK (one, scene) {
        f->pushes |= one->in_fluid && one->mass > 0;
    }
    population_add_scratch(agents, (scratch_field[]){SCRATCH(water_sample, waters, 1), {0}});
    if (sounds) {
        population_add_scratch(agents, (scratch_field[]){SCRATCH(float, depths, 1), {0}});
    }
    if (f->pushes) {
        population_add_scratch(agents, (scratch_field[]){SCRATCH(water_push, pushes, 1), {0}});
        population_add_scratch(f->water, (scratch_field[]){SCRATCH(int, fish_kicks, 3), {0}});
    }
}

// A push that is spread by the weight w moves the water as if its volume were (int w)^2 / int w^2.
void fish_weigh(const fish *f, const scene_flock *given, flock *row) {
    if (f->pushes && given->in_fluid) {
        const double radius = f->water_radius;
        const double volume = f->water->world->scene->dimensions == 3
                                  ? 22 * PI / 35 * pow(radius, 3)
                                  : 5 * PI / 9 * pow(radius, 2);
        row->mass = (float)(given->mass / f->water->particle_mass);
        row->mass_ratio = (float)(row->mass * f->water_particle_volume / volume);
    }
}

static void configure_pushes(fish *f, population *agents) {
    program *p = &f->water->program;
    population_bind_scratch(agents, "pushes", p, NULL, "water_push", "pushes");
    population_bind_scratch(f->water, "fish_kicks", p, "world", "int", "fish_kicks");
    program_bind_one(p, "world", (binding)BIND_NUMBER(fish, float, kick_unit), f);
    program_hook(p, "BODY_FORCES", PUSH_SOURCE, "push_of_fish");
    PROGRAM_ADD(p, &clear_kicks, &push_water);
    program_bind_one(&agents->program, "world",
                     (binding){"pushes", "water_push", BINDING_SUMS, 0, sizeof(cl_mem)},
                     population_scratch(agents, "pushes"));
    // No particle may cross its radius in a step, and an int holds 32 times that speed.
    const engine *e = agents->world->engine;
    f->kick_unit = (float)(0x1p-26 * f->water_radius / engine_seconds(e, e->limits.longest_ticks));
}

void fish_configure(fish *f, population *agents) {
    program *own = &agents->program;
    program_include(own, "kernels/models/flocks/water_sample.h");
    program_define(own, "FISH_PUSH", f->pushes);
    population_bind_scratch(agents, "waters", own, "society", "water_sample", "waters");
    population_bind_scratch(agents, "depths", own, "society", "float", "depths");
    if (!f->water) {
        return;
    }
    program *p = &f->water->program;
    program_bind(p, NULL, sampling, f);
    population_bind_scratch(agents, "waters", p, NULL, "water_sample", "waters");
    PROGRAM_ADD(p, &sample_water);
    PROGRAM_ADD(own, &list_fish);
    if (f->sounds) {
        population_bind_scratch(agents, "depths", p, NULL, "float", "fish_depths");
        PROGRAM_ADD(p, &sound_water);
    }
    if (f->pushes) {
        configure_pushes(f, agents);
    }
}

void fish_sense(const fish *f, population *agents) {
    if (!f->water) {
        return;
    }
    population_launch(agents, &list_fish, agents->slots);
    if (f->sounds) {
        population_launch(f->water, &sound_water, agents->slots);
    }
    population_launch(f->water, &sample_water, agents->slots);
    engine_stage(agents->world->engine, "fish");
}

void fish_push(const fish *f, population *agents) {
    if (f->pushes) {
        population_renew_ghosts(agents, "pushes");
        population_launch(f->water, &clear_kicks, f->water->slots);
        population_launch(f->water, &push_water, agents->slots);
        engine_stage(agents->world->engine, "fish");
    }
}
