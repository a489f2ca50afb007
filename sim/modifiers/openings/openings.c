// Openings on the device; see kernels/modifiers/openings/.
#include "modifiers/openings/openings.h"

#include "models/fluid/fluid.h"
#include "modifiers/openings/shared_tubes.h"
#include "scene/tracers.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct openings_modifier {
    part base;
    size_t count_before; // of the particles, at the start of the last batch
    double room;         // the most that the devices and the domain hold
    bool domain_limits;  // it holds less water than the device
    bool warned;

    opening_settings mouths;
    cl_mem openings, opening_states, tube_states, sums_of_tubes;

    u32 starting, slots_granted;
    cl_mem tube_sites, totals, opening_rows;
} openings_modifier;

static const binding seen_by_particles[] = {
    BIND_STRUCT(openings_modifier, opening_settings, mouths),
    BIND_BUFFER(openings_modifier, opening, openings),
    BIND_SUMS(openings_modifier, opening_state, opening_states),
    BIND_SUMS(openings_modifier, tube_state, tube_states),
    BIND_SUMS(openings_modifier, tube_sums, sums_of_tubes),
    {0},
};

static const binding own[] = {
    BIND_NUMBER(openings_modifier, u32, starting),
    BIND_NUMBER(openings_modifier, u32, slots_granted),
    BIND_BUFFER(openings_modifier, tube_site, tube_sites),
    BIND_BUFFER(openings_modifier, opening_totals, totals),
    BIND_BUFFER(openings_modifier, float4, opening_rows),
    {0},
};

static const pass exchange = {
    "exchange", "kernels/modifiers/openings/exchange.cl",
    .reads = "world fluid blank starting slots_granted tube_sites opening_rows",
    .writes = "state totals"};

static bool is_in(const shoal_scene *scene) {
    return openings_in(scene)->count > 0;
}

static shoal_status plan(part *self, shoal_error *error) {
    (void)error;
    population *pop = fluid_of(self->world)->particles;
    const double expected = expected_inflow(self->world->scene);
    pop->planned_count = (uint64_t)fmax((double)pop->planned_count, fmin(expected, 0x1p28));
    pop->long_ids = pop->exchanges = true;
    return SHOAL_OK;
}

// ---- Describing them

// What is uploaded, while it grows.
typedef struct description {
    const world *world;
    vertical up;
    text openings, sites, rows;
} description;

static float device_height(const description *d, double height) {
    return (float)(height - d->up.sign * d->world->origin[d->up.axis]);
}

static table_rows describe_series(description *d, const scene_series *series, bool of_levels,
                                  double scale) {
    const table_rows range = {(u32)(d->rows.length / sizeof(float4)), (u32)series->count};
    for (const series_row *from = series->rows; from < series->rows + series->count; from++) {
        float4 row = device_vector(from->value);
        row.s[0] = of_levels ? device_height(d, d->up.sign * from->value[0])
                             : (float)(scale * from->value[0]);
        row.s[3] = (float)from->time;
        text_append(&d->rows, &row, sizeof row);
    }
    return range;
}

// No profile falls toward a periodic side, nor toward the free-slip side of an open channel.
static bool shapes_profile(const description *d, const scene_opening *from, int k, double end) {
    const scene_domain *domain = &d->world->scene->domain;
    const int axis = from->aperture.across[k];
    const double hair = d->world->scene->fluid.spacing / 100;
    const bool is_side = end < domain->min[axis] + hair || end > domain->max[axis] - hair;
    const bool slides = axis != d->up.axis && domain->walls == SCENE_FREE_SLIP &&
                        has_surface(d->world->scene, from) &&
                        !openings_in(d->world->scene)->flooded;
    return isfinite(end) && !(is_side && (domain->boundary[axis][0] == SCENE_PERIODIC || slides));
}

// Returns the least of the widths that shape a profile.
static double describe_tubes(description *d, const scene_opening *from) {
    const aperture *a = &from->aperture;
    const double far =
        1e4 * (a->size[0] * (double)a->counts[0] + a->size[1] * (double)a->counts[1]);
    const int first = a->across[1] == d->up.axis;
    double widths[2] = {0};
    for (size_t i = 0; i < a->counts[0] * a->counts[1]; i++) {
        const vec3 center = tube_center(a, i);
        const tube_plan *t = &a->tubes[i];
        tube_site site = {.center = device_point(d->world, center.at)};
        for (int n = 0; n < 4 && t->is_open; n++) {
            const int k = n / 2 != first;
            const bool is_high = (n % 2 == 1) != (n < 2 && d->up.sign < 0);
            const double end = is_high ? t->high[k] : t->low[k];
            site.room.s[n] =
                (float)(shapes_profile(d, from, k, end) ? fabs(end - center.at[a->across[k]])
                                                        : far);
            widths[n / 2] = fmax(widths[n / 2], site.room.s[n]);
        }
        text_append(&d->sites, &site, sizeof site);
    }
    return fmin(widths[0], widths[1]);
}

static void describe_opening(description *d, const scene_opening *from) {
    const shoal_scene *scene = d->world->scene;
    const aperture *a = &from->aperture;
    const material_constants *beyond = &fluid_of(d->world)->table[from->material];
    opening o = {
        .values = describe_series(d, &from->value, from->kind == OPENING_LEVEL,
                                  from->kind == OPENING_PRESSURE ? 1.0 / beyond->mass_share : 1),
        .tubes = {(u32)a->counts[0], (u32)a->counts[1]},
        .first_tube = (u32)(d->sites.length / sizeof(tube_site)),
        .kind = from->kind,
        .profile = from->profile,
        .has_surface = has_surface(scene, from) && !openings_in(scene)->flooded,
        .absorb = from->absorb,
        .material = (u32)from->material,
        .tracers = scene_tracer_values(scene, &from->tracers),
        .is_gas = !scene_is_liquid(scene, from->material),
        .mass_share = beyond->mass_share,
        .sound_speed = beyond->sound_speed,
        .ramp = (float)from->ramp,
        .roughness_length = (float)(from->roughness / 30), // Nikuradse (1933)
        .tube_area = (float)(a->size[0] * (scene->dimensions == 3 ? a->size[1] : 1)),
        .tube_height = (float)(a->axis == d->up.axis ? 0 : a->size[a->across[1] == d->up.axis]),
        .bed = device_height(d, a->bed),
        .top = device_height(d, a->top),
        .first_level = device_height(d, a->first_level),
        .length = (float)(scene->domain.max[a->axis] - scene->domain.min[a->axis]),
        .plan_area = (float)from->plan_area,
    };
    o.levels = describe_series(d, &from->level, true, 1);
    o.parabola_scale = (float)(6 / pow(describe_tubes(d, from), 2));
    vec3 corner = {0};
    corner.at[a->axis] = a->plane;
    o.inward.s[a->axis] = (float)a->inward;
    for (int k = 0; k < 2; k++) {
        corner.at[a->across[k]] = a->low[k];
        o.across[k].s[a->across[k]] = 1;
        o.low.s[k] = (float)fmax(a->rim_low[k] - a->low[k], -FAR_AWAY);
        o.high.s[k] = (float)fmin(a->rim_high[k] - a->low[k], FAR_AWAY);
        o.tube_size.s[k] = (float)(a->size[k] > 0 ? a->size[k] : 1);
    }
    o.corner = device_point(d->world, corner.at);
    text_append(&d->openings, &o, sizeof o);
}

static void describe_settings(openings_modifier *m, vertical up) {
    const world *w = m->base.world;
    const fluid_model *f = fluid_of(w);
    const scene_openings *given = openings_in(w->scene);
    const double spacing = w->scene->fluid.spacing, reach = 2 * f->settings.smoothing_length;
    const double tank = given->has_outlet ? INFINITY : f->room + m->mouths.tube_count;
    m->domain_limits = tank < population_total_room(f->particles);
    m->room = floor(fmin(tank, population_total_room(f->particles)));
    m->mouths = (opening_settings){
        .calm_low = {{-FAR_AWAY, -FAR_AWAY, -FAR_AWAY}},
        .calm_high = {{FAR_AWAY, FAR_AWAY, FAR_AWAY}},
        .weight = (float)(w->scene->fluid.density * up.gravity),
        .spacing = (float)spacing,
        .reach = (float)reach,
        .speed_unit = (float)f->settings.speed,
        .head_unit = (float)(w->scene->fluid.density * f->settings.speed * f->settings.sound_speed),
        .top_speed = (float)(2 * f->settings.speed),
        .tick_seconds = (float)w->engine->tick_seconds,
        .count = (u32)given->count,
        .tube_count = m->mouths.tube_count,
        .room = (u32)fmin(m->room, UINT32_MAX),
        .leaks = given->leaks,
        .flooded = given->flooded,
    };
    m->mouths.up.s[up.axis] = (float)up.sign;
    for (const scene_opening *o = given->items; o < given->items + given->count; o++) {
        const aperture *a = &o->aperture;
        (a->inward > 0 ? &m->mouths.calm_low : &m->mouths.calm_high)->s[a->axis] =
            (float)(a->plane + a->inward * (reach + spacing) - w->origin[a->axis]);
    }
}

// ---- Making and configuring

static shoal_status create(part *self, shoal_error *error) {
    (void)error;
    openings_modifier *m = (openings_modifier *)self;
    const world *w = self->world;
    const scene_openings *given = openings_in(w->scene);
    const description d = {w, vertical_of(w->scene), {0}, {0}, {0}};
    text states = {0}, tubes = {0};
    for (const scene_opening *o = given->items; o < given->items + given->count; o++) {
        const aperture *a = &o->aperture;
        const float level =
            device_height(&d, scene_is_liquid(w->scene, o->material) ? a->first_level : a->top);
        const opening_state state = {.head =
                                         (float)(w->scene->fluid.density * d.up.gravity * level),
                                     .level = level,
                                     .mean_surface = level};
        text_append(&states, &state, sizeof state);
        for (size_t i = 0; i < a->counts[0] * a->counts[1]; i++, m->mouths.tube_count++) {
            const tube_state half_way = {.owed = 0.5F}; // as behind a lattice
            text_append(&tubes, &half_way, sizeof half_way);
        }
    }
    compute_fill_from(w->compute, &m->opening_states, &states);
    compute_fill_from(w->compute, &m->tube_states, &tubes);
    m->sums_of_tubes = compute_buffer(w->compute, m->mouths.tube_count * sizeof(tube_sums));
    m->totals = compute_buffer(w->compute, given->count * sizeof(opening_totals));
    engine_zero(w->engine, m->sums_of_tubes, m->mouths.tube_count * sizeof(tube_sums));
    engine_zero(w->engine, m->totals, given->count * sizeof(opening_totals));
    return SHOAL_OK;
}

static void destroy(part *self) {
    bindings_release(self->world->compute, seen_by_particles, self);
    bindings_release(self->world->compute, own, self);
}

static void configure(part *self) {
    openings_modifier *m = (openings_modifier *)self;
    const world *w = self->world;
    const scene_openings *given = openings_in(w->scene);
    description d = {w, vertical_of(w->scene), {0}, {0}, {0}};
    for (size_t i = 0; i < given->count; i++) {
        describe_opening(&d, &given->items[i]);
    }
    compute_fill_from(w->compute, &m->openings, &d.openings);
    compute_fill_from(w->compute, &m->tube_sites, &d.sites);
    compute_fill_from(w->compute, &m->opening_rows, &d.rows);
    describe_settings(m, d.up);

    static const char source[] = "kernels/modifiers/openings/mouths.cl";
    program *p = &fluid_of(w)->particles->program;
    program_include(p, "kernels/modifiers/openings/opening.h");
    program_bind(p, "world", seen_by_particles, m);
    program_bind(p, NULL, own, m);
    program_hook(p, "APERTURES", source, "past_the_wall");
    program_hook(p, "AMBIENTS", source, "water_beyond");
    program_hook(p, "INFLOWS", source, "inflow_at_rims");
    program_hook(p, "DRAGS", source, "held_by_openings");
    program_hook(p, "DEPARTURES", source, "note_leaver");
    PROGRAM_ADD(p, &exchange);
}

// ---- Running

static bool is_full(const openings_modifier *m) {
    const population *pop = fluid_of(m->base.world)->particles;
    return (double)(population_total(pop) + m->mouths.tube_count) > m->room;
}

static void exchange_particles(part *self) {
    openings_modifier *m = (openings_modifier *)self;
    const u32 room = m->mouths.room;
    if (self->world->ranks) { // a rank's own count says nothing of the room
        tubes_agree(self->world, m->sums_of_tubes, m->mouths.tube_count);
        m->mouths.room = is_full(m) ? 0 : UINT32_MAX;
    }
    program *p = &fluid_of(self->world)->particles->program;
    size_t wanted = 1;
    while (wanted < m->mouths.tube_count && wanted < MOST_EXCHANGERS &&
           self->world->tuning.lanes == 1) {
        wanted *= 2;
    }
    const size_t group = program_group_limit(p, &exchange, wanted);
    program_run(p, &exchange, (compute_range){.items = group, .group = group});
    m->mouths.room = room;
    engine_stage(self->world->engine, "openings");
}

// They stay shut while the water is packed.
static shoal_status place(part *self, shoal_error *error) {
    (void)error;
    ((openings_modifier *)self)->mouths.count = 0;
    return SHOAL_OK;
}

// The level of an inflow and its speed depend on each other, and settle in a few rounds.
static void start(part *self) {
    enum { ROUNDS = 16 };
    openings_modifier *m = (openings_modifier *)self;
    engine *e = self->world->engine;
    const bool timing = e->stages.on;
    m->mouths.count = (u32)openings_in(self->world->scene)->count;
    m->starting = true, e->stages.on = false;
    for (int round = 0; round < ROUNDS; round++) {
        exchange_particles(self);
    }
    m->starting = false, e->stages.on = timing;
}

// Spare slots cost time, so a batch gets those for two layers, and for four times what the last one
// added. It ends early where they run out.
static void prepare(part *self, size_t steps) {
    (void)steps;
    openings_modifier *m = (openings_modifier *)self;
    population *pop = fluid_of(self->world)->particles;
    const size_t count = population_counts(pop)->count;
    const size_t growth =
        count > m->count_before && m->count_before > 0 ? count - m->count_before : 0;
    const size_t spare = 2 * (size_t)m->mouths.tube_count + 4 * growth;
    const size_t room = m->mouths.room > pop->slots ? m->mouths.room : pop->slots;
    m->count_before = count;
    m->slots_granted = count + spare < room ? (u32)(count + spare) : UINT32_MAX;
    pop->slots = pop->slots + spare < room ? pop->slots + spare : room;
    population_grow(pop, pop->slots, room);
}

// Warns, once, where the device or the domain is full.
static void collect(part *self) {
    openings_modifier *m = (openings_modifier *)self;
    const engine *e = self->world->engine;
    const uint64_t count = population_total(fluid_of(self->world)->particles);
    if (!m->warned && e->now.step > 0 && is_full(m)) {
        m->warned = true;
        world_warn(self->world,
                   "%s is full at %" PRIu64
                   " particles, so the openings let in no more until there is room. %s",
                   m->domain_limits ? "the domain" : e->compute.traits.name, count,
                   m->domain_limits ? "Add one with a 'level' or a 'pressure'"
                                    : "Ask for fewer with -n");
    }
}

static void archive_openings(part *self, archive *a) {
    const openings_modifier *m = (openings_modifier *)self;
    archive_buffer(a, "openings", m->opening_states,
                   openings_in(self->world->scene)->count * sizeof(opening_state));
    archive_buffer(a, "stream tubes", m->tube_states, m->mouths.tube_count * sizeof(tube_state));
}

const part_type openings_part = {
    .section = {openings_keys, .settings_size = sizeof(scene_openings), .declare = openings_declare,
                .resolve = openings_resolve},
    .size = sizeof(openings_modifier),
    .is_in = is_in,
    .plan = plan,
    .create = create,
    .configure = configure,
    .place = place,
    .start = start,
    .prepare = prepare,
    .at[STAGE_REACT] = exchange_particles,
    .collect = collect,
    .archive = archive_openings,
    .destroy = destroy,
    .beyond_ranks = works_over_ranks,
};
