#include "core/inspect.h"
#include "core/world.h"
#include "input/limits.h"
#include "input/number.h"

#include <inttypes.h>

particle_counts *population_counts(const population *pop) {
    return &pop->world->engine->now.population[pop->kind];
}

// ---- Planning

population *population_adopt(part *model, shoal_kind kind, const population_type *type,
                             uint64_t count) {
    population *pop = &model->world->populations[kind];
    *pop = (population){.model = model,
                        .type = type,
                        .world = model->world,
                        .kind = kind,
                        .first_count = count,
                        .planned_count = count,
                        .particle_mass = 1,
                        .keeps_caches = model->world->tuning.lists};
    return pop;
}

static size_t scratch_index(const population *pop, const char *name) {
    size_t index = 0;
    while (index < pop->scratch_count && strcmp(pop->scratch[index].name, name) != 0) {
        index++;
    }
    return index;
}

// One that finds no room is missed when a pass asks for it.
void population_add_scratch(population *pop, const scratch_field *fields) {
    for (; fields->name; fields++) {
        const size_t index = scratch_index(pop, fields->name);
        if (index < MAX_SCRATCH_FIELDS) {
            pop->scratch[index] = *fields;
            pop->scratch_count += index == pop->scratch_count;
        }
    }
}

cl_mem *population_scratch(population *pop, const char *name) {
    const size_t index = scratch_index(pop, name);
    return index < pop->scratch_count ? &pop->scratch_buffers[index] : NULL;
}

void population_bind_scratch(population *pop, const char *name, program *p, const char *place,
                             const char *type, const char *alias) {
    program_bind_one(p, place, (binding){alias, type, BINDING_BUFFER, 0, sizeof(cl_mem)},
                     population_scratch(pop, name));
}

shoal_status population_finish_plan(population *pop, shoal_error *error) {
    const shoal_scene *scene = pop->world->scene;
    const uint64_t most = MAX_PARTICLES * ranks_count(pop->world->ranks);
    if (pop->first_count > most) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "%s: the %s would have about %" PRIu64 " particles, and the limit is %" PRIu64
                    "%s",
                    scene_place(scene, "%s", pop->type->size_key).text, pop->type->name,
                    pop->first_count, most,
                    pop->world->ranks ? " on these ranks"
                                      : " on one device; a run of shoal-mpi on several takes more");
    }
    const population *all = pop->world->populations;
    pop->long_ids |= pop->world->ranks &&
                     all[SHOAL_FLUID].first_count + all[SHOAL_AGENTS].first_count > MAX_PARTICLES;
    pop->planned_count = world_share_of(pop->world, pop->planned_count);
    pop->layout = layout_plan(scene, pop->kind, pop->long_ids, pop->hottest);
    if (pop->has_removals) {
        population_add_scratch(
            pop,
            (scratch_field[]){SCRATCH(u32, survivor_flags, 1), SCRATCH(u32, survivors, 1), {0}});
    }
    return SHOAL_OK;
}

shoal_status population_check_periods(const population *pop, shoal_error *error) {
    const grid_box box = world_box(pop->world);
    const double shortest =
        fmax(pop->shortest_period * pop->needs.radius, 1.01 * pop->needs.longest_radius);
    for (int axis = 0; axis < box.dimensions && axis < 3 && pop->shortest_period > 0; axis++) {
        if (box.periodic[axis] && box.size[axis] < shortest) {
            return FAIL(error, SHOAL_BAD_INPUT,
                        "%s: the domain repeats along %c, and must be at least %s m long there for "
                        "this spacing",
                        scene_place(pop->world->scene, "%s", pop->type->size_key).text, 'x' + axis,
                        number_rounded(shortest, 3).text);
        }
    }
    return SHOAL_OK;
}

static size_t scratch_bytes_each(const population *pop, size_t index) {
    return pop->scratch[index].is_cache && !pop->keeps_caches ? 0 : pop->scratch[index].bytes_each;
}

size_t population_bytes_each(const population *pop, size_t *widest) {
    *widest = record_bytes_each(pop->layout.words);
    size_t bytes = *widest + grid_bytes_each(pop->layout.words);
    for (size_t i = 0; i < pop->scratch_count; i++) {
        const size_t each = scratch_bytes_each(pop, i);
        bytes += each;
        *widest = each > *widest ? each : *widest;
    }
    return bytes;
}

// ---- On the device

// Enough to keep every unit busy. The order of sums follows from it, so only the plan counts.
static unsigned team_for(const population *pop) {
    const double items = 640 * (double)pop->world->tuning.units;
    const unsigned most = pop->world->scene->dimensions == 3 ? 8 : 4; // a search has 9 rows, or 3
    unsigned team = 1;
    while (team < most && 2.0 * team * (double)pop->planned_count <= items) {
        team *= 2;
    }
    return team;
}

static bool suits_cohorts(const population *pop) {
    enum { LEAST_FOR_A_UNIT = 2000 }; // with fewer particles, half the work-items would not fill it
    return pop->needs.neighbours > MANY_NEIGHBOURS &&
           pop->planned_count > LEAST_FOR_A_UNIT * (uint64_t)pop->world->tuning.units;
}

// Without teams, a few agents leave a GPU waiting on one load after another. Lanes overlap those
// loads, and small work-groups spread the agents over all units.
enum { FEW_FOR_A_UNIT = 64, SMALL_GROUP = 8 };

static bool wants_few_lanes(const population *pop, uint64_t count) {
    const tuning *t = &pop->world->tuning;
    return pop->kind == SHOAL_AGENTS && t->few_lanes > t->lanes &&
           count <= FEW_FOR_A_UNIT * (uint64_t)t->units;
}

grid_tuning population_grid_tuning(const population *pop) {
    const tuning *t = &pop->world->tuning;
    const bool cohorts = pop->takes_cohorts && (t->cohort ? t->cohort > 1 : suits_cohorts(pop));
    const bool few = wants_few_lanes(pop, pop->planned_count);
    const unsigned team = cohorts || few ? 1 : t->team ? t->team : team_for(pop);
    return (grid_tuning){
        .lanes = few ? t->few_lanes : t->lanes,
        .group = t->group,
        .along = t->cells_along[pop->kind],
        .across = t->cells_across[pop->kind],
        .prefilter = t->prefilter,
        .cohorts = cohorts,
        .team = team,
        .few = t->few,
        .reads_ahead = pop->kind == SHOAL_AGENTS && team == 1,
    };
}

static neighbour_grid grid_with(const population *pop, grid_tuning tuned) {
    return (neighbour_grid){
        .compute = pop->world->compute,
        .primitives = pop->world->engine->primitives,
        .tuning = tuned,
        .layout = record_layout_plan(pop->layout.words, pop->layout.hot_words, tuned.lanes),
    };
}

neighbour_grid population_new_grid(const population *pop) {
    return grid_with(pop, pop->grid.tuning);
}

static const binding own_buffers[] = {
    BIND_BUFFER(population, uint, state),
    BIND_BUFFER(population, uint, blank),
    {0},
};

// A record for each group.
static void upload_blanks(population *pop) {
    const shoal_scene *scene = pop->world->scene;
    text blanks = {0};
    uint32_t blank[MAX_RECORD_WORDS];
    layout_blank(&pop->layout, scene, blank);
    for (uint32_t group = 0; group < layout_groups(scene, pop->kind); group++) {
        layout_join(&pop->layout, scene, group, blank);
        text_append(&blanks, blank, pop->layout.words * sizeof *blank);
    }
    compute_fill_from(pop->world->compute, &pop->blank, &blanks);
}

void population_create(population *pop) {
    upload_blanks(pop);
    pop->grid = grid_with(pop, population_grid_tuning(pop));
    pop->grid.nearly_sorted = !pop->world->ranks; // ghosts come last, wherever they lie
}

static void fit_scratch(population *pop) {
    for (size_t i = 0; i < pop->scratch_count; i++) {
        const size_t bytes = pop->grid.capacity * scratch_bytes_each(pop, i);
        if (bytes > 0) {
            compute_fit(pop->world->compute, &pop->scratch_buffers[i], bytes);
        }
    }
}

static void release_scratch(population *pop) {
    for (size_t i = 0; i < pop->scratch_count; i++) {
        compute_release(pop->world->compute, &pop->scratch_buffers[i]);
    }
}

void population_begin_program(const population *pop, program *p) {
    const world *w = pop->world;
    program_begin(p, &w->engine->programs);
    program_bundle(p, "world", "w");
    grid_bind_search(&pop->grid, p, "world.grid");
    program_bind_one(p, "world", (binding)BIND_SUMS(engine, step_clock, clock), w->engine);
    world_bind_environment(w, p, "world");
    program_offer_hook(p, "PATHS");
}

void population_configure(population *pop) {
    const grid_box box = population_box(pop);
    grid_configure(&pop->grid, &box, &pop->needs);
    fit_scratch(pop);
    program_free(&pop->edit_program);

    program *p = &pop->program;
    population_begin_program(pop, p);
    for (size_t i = 0; i < pop->scratch_count; i++) {
        const scratch_field *f = &pop->scratch[i];
        program_bind_one(p, NULL, (binding){f->name, f->type, BINDING_BUFFER, 0, sizeof(cl_mem)},
                         scratch_bytes_each(pop, i) > 0 ? &pop->scratch_buffers[i] : NULL);
    }
    population_add_regrouping(pop);
    population_add_inspection(pop);
}

void population_describe(const population *pop, program *p) {
    program_define(p, "POPULATION", pop->kind);
    layout_define(&pop->layout, pop->world->scene, p);
    grid_describe(&pop->grid, p);
    clock_bind(pop->world->engine, p);
    world_bind_environment(pop->world, p, NULL);
    program_bind(p, NULL, own_buffers, pop);
}

void population_build(population *pop) {
    population_describe(pop, &pop->program);
    program_build(&pop->program);
}

void population_destroy(population *pop) {
    release_scratch(pop);
    bindings_release(pop->world->compute, own_buffers, pop);
    grid_destroy(&pop->grid);
    program_free(&pop->program);
    program_free(&pop->edit_program);
}

// ---- Growing

// Releases the old buffer.
static void move_records(population *pop, cl_mem old, size_t old_capacity, cl_mem larger,
                         size_t capacity) {
    compute *c = pop->world->compute;
    const record_layout *records = &pop->grid.layout;
    const size_t word = sizeof(cl_uint), count = old ? population_counts(pop)->count : 0;
    for (const plane *p = records->planes; p < records->planes + records->plane_count; p++) {
        compute_copy(c, old, p->first_word * old_capacity * word, larger,
                     p->first_word * capacity * word, p->width * count * word);
    }
    if (old) { // so that its memory is free before more is taken
        compute_finish(c);
    }
    compute_release(c, &old);
}

static void move_state(population *pop, size_t old_capacity, size_t capacity) {
    cl_mem larger =
        compute_buffer(pop->world->compute, capacity * record_bytes_each(pop->layout.words));
    move_records(pop, pop->state, old_capacity, larger, capacity);
    pop->state = larger;
}

bool population_has_room(const population *pop, size_t particles) {
    return records_fit(particles, pop->grid.capacity);
}

void population_reserve(population *pop, size_t particles) {
    if (population_has_room(pop, particles)) {
        return;
    }
    const size_t old_capacity = pop->grid.capacity, capacity = record_capacity_for(particles);
    release_scratch(pop);
    grid_reserve(&pop->grid, 0);
    move_state(pop, old_capacity, capacity);
    grid_reserve(&pop->grid, capacity);
    fit_scratch(pop);
}

void population_grow(population *pop, size_t particles, size_t most) {
    if (!population_has_room(pop, particles)) {
        const double ample = fmin(1.5 * (double)particles, (double)most);
        population_reserve(pop, (size_t)fmax(ample, (double)particles));
    }
}

void population_make_room(population *pop, size_t particles) {
    compute *c = pop->world->compute;
    if (particles > pop->room && !population_has_room(pop, particles)) {
        compute_fail(
            c, CL_MEM_OBJECT_ALLOCATION_FAILURE,
            "a rank would have %zu particles of the %s with its ghosts, and %s holds %zu. Use more ranks",
            particles, pop->type->name, c->traits.name, pop->room);
    } else {
        population_grow(pop, particles, (size_t)fmin(1.125 * (double)particles, (double)pop->room));
    }
}

void population_enlarge(population *pop, size_t particles) {
    compute *c = pop->world->compute;
    if (population_has_room(pop, particles)) {
        return;
    }
    const size_t old_capacity = pop->grid.capacity;
    cl_mem sorted = pop->grid.sorted, scratch[MAX_SCRATCH_FIELDS];
    memcpy(scratch, pop->scratch_buffers, sizeof scratch);
    memset(pop->scratch_buffers, 0, sizeof scratch);
    pop->grid.sorted = NULL;
    population_make_room(pop, particles);
    move_records(pop, sorted, old_capacity, pop->grid.sorted, pop->grid.capacity);
    for (size_t i = 0; i < pop->scratch_count; i++) {
        compute_copy(c, scratch[i], 0, pop->scratch_buffers[i], 0,
                     old_capacity * scratch_bytes_each(pop, i));
        compute_release(c, &scratch[i]);
    }
}

// ---- Running

void population_launch(population *pop, const pass *which, size_t items) {
    engine_run(pop->world->engine, &pop->program, which, items);
    population_note_writes(pop, which);
}

static void run_in_slices(population *pop, const pass *which, size_t all, bool in_teams) {
    const size_t crowd = population_counts(pop)->crowd;
    const size_t tuned = wants_few_lanes(pop, all) ? SMALL_GROUP : pop->world->tuning.group;
    const size_t group = in_teams && tuned < pop->grid.tuning.team ? pop->grid.tuning.team : tuned;
    // About a tenth of a second's pairs for each launch, but always work for every unit.
    const size_t units = pop->world->compute->traits.units, pairs = 100000000 * units;
    const size_t slice = crowd ? (pairs / crowd / group + units) * group : all;
    population_update_halos(pop);
    for (size_t first = 0; first < all; first += slice) {
        const size_t items = all - first < slice ? all - first : slice;
        program_run(&pop->program, which,
                    (compute_range){items, group, first, .flagged = in_teams});
    }
    population_note_writes(pop, which);
}

void population_pass(population *pop, const pass *which) {
    run_in_slices(pop, which, pop->slots, false);
}

void population_team_pass(population *pop, const pass *which) {
    const unsigned team = pop->slots <= UINT32_MAX / 64 ? pop->grid.tuning.team : 1;
    run_in_slices(pop, which, pop->slots * team, team > 1);
}

void population_cohort_pass(population *pop, const pass *which) {
    if (pop->grid.has_cohorts) {
        run_in_slices(pop, which, grid_cohort_items(&pop->grid, pop->slots), false);
    } else {
        population_team_pass(pop, which);
    }
}
