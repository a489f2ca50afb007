// Wave makers on the device; see kernels/modifiers/waves/paddles.cl. Before each batch of steps,
// the host sends the rows of each train that those steps may reach.
#include "models/fluid/fluid.h"
#include "modifiers/waves/train.h"

#include <stdlib.h>

enum { ROWS_IN_A_PERIOD = 128 };

typedef struct waves_modifier {
    part base;
    size_t count;
    wave_train *trains;
    program program;
    float tick_seconds;
    stroke_window window;
    cl_mem makers, gauges, strokes;
} waves_modifier;

static const binding gauging[] = {BIND_SUMS(waves_modifier, paddle_gauge, gauges), {0}};
static const binding bindings[] = {
    BIND_NUMBER(waves_modifier, float, tick_seconds),
    BIND_STRUCT(waves_modifier, stroke_window, window),
    BIND_BUFFER(waves_modifier, wave_maker, makers),
    BIND_BUFFER(waves_modifier, stroke_row, strokes),
    {0},
};

static const pass move_paddles = {"move_paddles", "kernels/modifiers/waves/paddles.cl",
                                  .reads = "clock tick_seconds window strokes solid_count",
                                  .writes = "makers gauges solids"};

static bool is_in(const shoal_scene *scene) {
    return makers_in(scene)->count > 0;
}

static shoal_status plan(part *self, shoal_error *error) {
    (void)error;
    waves_modifier *m = (waves_modifier *)self;
    m->count = solids_of(self->world)->paddle_count = makers_in(self->world->scene)->count;
    return SHOAL_OK;
}

// Smoothing the gauge delays the paddle by this many radians, and drawing the paddle back to its
// rest advances it by as many, so that the peak's waves are absorbed exactly.
static const double phase_error = 0.1;

static wave_maker maker_of(const wave_train *train) {
    const scene_waves *given = &train->given;
    const airy_wave peak = given->peak;
    const double band = given->kind == WAVES_SOLITARY ? 3 : 1; // its spectrum has no peak
    wave_maker maker = {
        .admittance = (float)(given->absorb * peak.frequency * airy_orbit(peak, peak.depth).along),
        .smoothing_rate = (float)(peak.frequency * band / phase_error),
        .centring_rate = (float)(peak.frequency / band * phase_error),
        .longest_travel = (float)(2 * (given->stroke + train->spacing)),
    };
    train_yielding(train, maker.yielding);
    return maker;
}

static paddle paddle_of(const world *w, const wave_train *train) {
    const scene_waves *given = &train->given;
    const vec3 inward = side_inward(given->side), origin = vec3_of(w->origin);
    const int axis = side_axis(given->side);
    return (paddle){
        .inward = device_vector(inward.at),
        .up = device_vector(given->water.up.at),
        .rest = (float)(inward.at[axis] *
                        (side_coordinate(w->scene, given->side, given->inset) - origin.at[axis])),
        .floor = (float)(given->water.floor - vec3_dot(origin, given->water.up)),
        .nodes_per_metre = (float)((PADDLE_NODES - 1) / train_top(train)),
        .reach = (float)w->scene->fluid.reach,
    };
}

static void make_trains(waves_modifier *m) {
    const shoal_scene *scene = m->base.world->scene;
    for (size_t i = 0; i < m->count; i++) {
        train_make(scene, &makers_in(scene)->items[i], &m->trains[i]);
    }
}

static shoal_status create(part *self, shoal_error *error) {
    waves_modifier *m = (waves_modifier *)self;
    const world *w = self->world;
    m->trains = calloc(m->count, sizeof *m->trains);
    if (!m->trains) {
        return FAIL_NO_MEMORY(error);
    }
    make_trains(m);
    wave_maker makers[MOST_PADDLES];
    paddle_gauge gauges[MOST_PADDLES];
    for (size_t i = 0; i < m->count; i++) {
        const paddle at_rest = paddle_of(w, &m->trains[i]);
        solids_send_paddle(solids_of(w), i, &at_rest);
        makers[i] = maker_of(&m->trains[i]);
        makers[i].rest = at_rest.rest;
        gauges[i] = (paddle_gauge){.level = at_rest.floor + (float)m->trains[i].given.water.depth,
                                   .spacing = (float)w->scene->fluid.spacing};
    }
    m->makers = compute_upload(w->compute, makers, m->count * sizeof *makers);
    m->gauges = compute_upload(w->compute, gauges, m->count * sizeof *gauges);
    return SHOAL_OK;
}

static void configure(part *self) {
    waves_modifier *m = (waves_modifier *)self;
    const world *w = self->world;
    if (m->trains->given.water.gravity != makers_in(w->scene)->items->water.gravity) {
        make_trains(m);
    }
    program *p = &fluid_of(w)->particles->program;
    program_include(p, "kernels/modifiers/waves/maker.h");
    program_bind(p, "world", gauging, m);
    world_share_sums(self->world,
                     (shared_sums){&m->gauges, .bytes = m->count * sizeof(paddle_gauge)});
    program_hook(p, "DRAGS", "kernels/modifiers/waves/gauges.cl", "seen_by_paddles");

    p = &m->program;
    if (!program_is_built(p)) {
        program_begin(p, &w->engine->programs);
        program_include(p, "kernels/modifiers/waves/maker.h");
        clock_bind(w->engine, p);
        solids_bind(solids_of(w), p, NULL);
        program_bind(p, NULL, gauging, m);
        program_bind(p, NULL, bindings, m);
        PROGRAM_ADD(p, &move_paddles);
        program_build(p);
    }
}

// A spline's piece needs the row before it, and two after. Row 1 is at the time 0.
static void prepare(part *self, size_t steps) {
    waves_modifier *m = (waves_modifier *)self;
    const engine *e = self->world->engine;
    double period = INFINITY;
    for (size_t i = 0; i < m->count; i++) {
        period = fmin(period, 2 * PI / m->trains[i].given.peak.frequency);
    }
    const u64 row_ticks = (u64)fmax(period / ROWS_IN_A_PERIOD / e->tick_seconds, 1);
    const u64 first = (e->now.ticks - e->now.last_ticks) / row_ticks;
    const u64 last = (e->now.ticks + steps * e->limits.longest_ticks) / row_ticks + 3;
    m->tick_seconds = (float)e->tick_seconds;
    m->window = (stroke_window){row_ticks, first};
    text rows = {0};
    for (u64 index = first; index <= last; index++) {
        for (size_t i = 0; i < m->count; i++) {
            const stroke_row row =
                train_at(&m->trains[i], ((double)index - 1) * (double)row_ticks * e->tick_seconds);
            text_append(&rows, &row, sizeof row);
        }
    }
    compute_fill_from(self->world->compute, &m->strokes, &rows);
}

static void follow(part *self) {
    waves_modifier *m = (waves_modifier *)self;
    const size_t group = program_group_limit(&m->program, &move_paddles, PADDLE_NODES);
    program_run(&m->program, &move_paddles,
                (compute_range){.items = m->count * group, .group = group});
}

static void archive_waves(part *self, archive *a) {
    waves_modifier *m = (waves_modifier *)self;
    archive_buffer(a, "wave makers", m->makers, m->count * sizeof(wave_maker));
    archive_buffer(a, "wave gauges", m->gauges, m->count * sizeof(paddle_gauge));
}

static void destroy(part *self) {
    waves_modifier *m = (waves_modifier *)self;
    bindings_release(self->world->compute, gauging, self);
    bindings_release(self->world->compute, bindings, self);
    program_free(&m->program);
    free(m->trains);
}

const part_type waves_part = {
    .section = {waves_keys, .settings_size = sizeof(scene_makers), .resolve = waves_resolve},
    .size = sizeof(waves_modifier),
    .is_in = is_in,
    .plan = plan,
    .create = create,
    .configure = configure,
    .prepare = prepare,
    .at[STAGE_FOLLOW] = follow,
    .archive = archive_waves,
    .destroy = destroy,
    .beyond_ranks = works_over_ranks,
};
