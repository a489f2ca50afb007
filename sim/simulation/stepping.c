// The batches in which the host queues steps, and what it learns after each.
#include "platform/clock.h"
#include "simulation/faults.h"

static const double batch_seconds = 0.05; // long enough to hide the wait at its end

void stepping_prepare(shoal_sim *sim, size_t steps) {
    world *w = sim->world;
    FOR_EACH_POPULATION (pop, w) {
        pop->slots = population_counts(pop)->count;
        pop->slots += w->ranks && pop->slots == 0; // an empty rank leaves out no pass
        pop->changing = pop->has_removals;
        pop->hashed = false;
    }
    FOR_EACH_PART (p, w) {
        if (p->type->prepare) {
            p->type->prepare(p, steps);
        }
    }
}

void stepping_start(shoal_sim *sim, u64 stop_step, u64 stop_ticks) {
    world *w = sim->world;
    clock_start_batch(w->engine, stop_step, stop_ticks);
    CALL_EACH_PART(w, at[STAGE_FOLLOW]);
    engine_stage(w->engine, NULL);
}

static void start_batch(shoal_sim *sim, u64 stop_step, u64 stop_ticks, size_t steps) {
    stepping_prepare(sim, steps);
    stepping_start(sim, stop_step, stop_ticks);
}

static void warn_of_crowds(shoal_sim *sim) {
    enum { SLOW_CROWD = 4096 }; // in one cell: 16 million pairs
    FOR_EACH_POPULATION (pop, sim->world) {
        const u32 crowd = population_counts(pop)->crowd;
        if (crowd >= SLOW_CROWD && !sim->warned_of_crowd) {
            sim->warned_of_crowd = true;
            world_warn(sim->world,
                       "%u particles of the %s share one grid cell, which makes steps very slow. "
                       "Spread them out, or use a smaller radius",
                       crowd, pop->type->name);
        }
    }
}

static shoal_sort sort_in_use(const shoal_sim *sim) {
    population *pop =
        &sim->world->populations[sim->scene->fluid.present ? SHOAL_FLUID : SHOAL_AGENTS];
    const clprim_sort_algorithm algorithm =
        pop->model ? population_sort_in_use(pop) : CLPRIM_SORT_RADIX;
    return algorithm == CLPRIM_SORT_BITONIC    ? SHOAL_SORT_BITONIC
           : algorithm == CLPRIM_SORT_COUNTING ? SHOAL_SORT_COUNTING
                                               : SHOAL_SORT_RADIX;
}

// Waits for the queue, reads the clock, and brings the public state up to date.
static void look(shoal_sim *sim) {
    engine *e = &sim->engine;
    const double *origin = sim->world->origin;
    clock_fetch(e);
    warn_of_crowds(sim);
    CALL_EACH_PART(sim->world, collect);
    sim->state = (shoal_state){
        .scene = sim->scene,
        .queue = e->compute.queue,
        .device = e->compute.traits.name,
        .driver = e->compute.traits.driver,
        .sort = sort_in_use(sim),
        .step = e->now.step,
        .time = engine_seconds(e, e->now.ticks),
        .time_step = engine_seconds(e, e->now.step_ticks),
        .fluid = population_total(&sim->world->populations[SHOAL_FLUID]),
        .agents = population_total(&sim->world->populations[SHOAL_AGENTS]),
        .emitted = e->now.emitted,
        .removed = e->now.removed,
        .stepping_seconds = sim->state.stepping_seconds,
        .device_bytes = division_figures_of(sim->world).device_bytes,
        .origin = {origin[0], origin[1], origin[2]},
        .seed = sim->scene->seed,
        .full = sim->world->populations[SHOAL_AGENTS].refused > 0,
        .rebuilds = sim->state.rebuilds,
    };
}

void stepping_survey(shoal_sim *sim) {
    const bool timing = sim->engine.stages.on;
    sim->engine.stages.on = false;
    start_batch(sim, UINT64_MAX, UINT64_MAX, 0);
    FOR_EACH_POPULATION (pop, sim->world) {
        (sim->world->ranks ? population_regroup_all : population_regroup)(pop);
        population_settle(pop, false);
    }
    sim->engine.stages.on = timing;
    look(sim);
}

static shoal_status status_of(const shoal_sim *sim, shoal_error *error) {
    TRY(engine_status(&sim->engine, error));
    return sim->engine.now.fault ? report_fault(sim, error) : SHOAL_OK;
}

shoal_status stepping_finish(shoal_sim *sim, shoal_error *error) {
    look(sim);
    CALL_EACH_PART(sim->world, report);
    return sim->state.full ? report_full(sim, error) : status_of(sim, error);
}

u64 stepping_steps_left(const shoal_sim *sim, u64 stop_step, u64 stop_ticks) {
    const step_clock *now = &sim->engine.now;
    const u64 for_time = (stop_ticks - now->ticks - 1) / now->step_ticks + 1;
    return stop_step - now->step < for_time ? stop_step - now->step : for_time;
}

// Steps past the stop do nothing, but their launches cost time, so it pays to guess well. Ranks
// wait for each other in every step anyway.
static size_t steps_to_queue(const shoal_sim *sim, u64 stop_step, u64 stop_ticks) {
    const u64 left = stepping_steps_left(sim, stop_step, stop_ticks);
    const size_t most = sim->batch_steps && !sim->world->ranks ? sim->batch_steps : 1;
    return left < most ? (size_t)left : most;
}

static void run_batch(shoal_sim *sim, u64 stop_step, u64 stop_ticks, size_t steps) {
    engine *e = &sim->engine;
    start_batch(sim, stop_step, stop_ticks, steps);
    for (size_t i = 0; i < steps && compute_ok(&e->compute); i++) {
        e->queued_step = e->now.step + i;
        step_enqueue(sim->world);
    }
    look(sim);
    stages_collect(&e->stages, e->stages.on ? e->now.batch_step : 0);
}

void stepping_rehearse(shoal_sim *sim) {
    stepping_survey(sim);
    const step_clock surveyed = sim->engine.now;
    run_batch(sim, 0, 0, 1);
    sim->engine.now = surveyed; // which knows of crowds
}

void stepping_refresh(shoal_sim *sim) {
    const step_clock known = sim->engine.now; // which knows of crowds
    const bool timing = sim->engine.stages.on;
    sim->engine.stages.on = false;
    start_batch(sim, 0, 0, 0);
    look(sim);
    sim->engine.stages.on = timing;
    sim->engine.now = known;
}

bool shoal_reached(const shoal_sim *sim, uint64_t step, double time) {
    return !sim || sim->engine.now.step >= step ||
           sim->engine.now.ticks >= clock_tick_at(&sim->engine, time);
}

shoal_status shoal_advance(shoal_sim *sim, uint64_t step, double time, double wall_seconds,
                           shoal_error *error) {
    NEEDS(sim, error);
    if (step == UINT64_MAX && !isfinite(time) && !isfinite(wall_seconds) &&
        isnan(time * wall_seconds)) {
        return FAIL(error, SHOAL_BAD_INPUT, "a time is NaN, and nothing else would stop the run");
    }
    engine *e = &sim->engine;
    const u64 last_ticks = clock_tick_at(e, time);
    const double deadline = clock_seconds() + wall_seconds;
    TRY(actions_take_due(sim, error));
    while (!e->now.fault && compute_ok(&e->compute) && !shoal_reached(sim, step, time)) {
        const u64 stop_ticks =
            actions_next_tick(sim) < last_ticks ? actions_next_tick(sim) : last_ticks;
        const size_t steps = steps_to_queue(sim, step, stop_ticks);
        const double start = clock_seconds();
        run_batch(sim, step, stop_ticks, steps);
        const double end = clock_seconds(), each = (end - start) / (double)steps;
        sim->state.stepping_seconds += end - start;
        CALL_EACH_PART(sim->world, report);
        TRY(sim->state.full ? report_full(sim, error) : SHOAL_OK);
        if (e->now.retaking) { // the rest of the batch was in vain, and the next one's may be too
            sim->batch_steps = e->now.batch_step + 1;
            continue;
        }
        TRY(actions_take_due(sim, error));

        const double next = fmin(batch_seconds, end < deadline ? deadline - end : wall_seconds);
        const double growth = 4.0 * (double)(sim->batch_steps > steps ? sim->batch_steps : steps);
        sim->batch_steps = (size_t)fmax(fmin(fmin(next / each, growth), MAX_BATCH_STEPS), 1);
        if (ranks_any(world_ranks(sim->world), end + each / 2 >= deadline)) {
            break;
        }
    }
    return status_of(sim, error);
}

shoal_status shoal_step(shoal_sim *sim, uint64_t steps, shoal_error *error) {
    NEEDS(sim, error);
    const uint64_t done = sim->engine.now.step;
    return shoal_advance(sim, steps < UINT64_MAX - done ? done + steps : UINT64_MAX, INFINITY,
                         INFINITY, error);
}
