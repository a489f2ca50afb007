#include "bench/report.h"

#include "report/prose.h"
#include "report/summary.h"
#include "status.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MS_MIN, MS_MAX, PARTICLE_RATE, PAIR_RATE, TIME_RATE, BYTES, NEIGHBOURS, FIGURE_COUNT };

static const char *const figure_names[FIGURE_COUNT] = {
    [MS_MIN] = "ms_min",
    [MS_MAX] = "ms_max",
    [PARTICLE_RATE] = "particle_steps_per_second",
    [PAIR_RATE] = "pairs_per_second",
    [TIME_RATE] = "simulated_seconds_per_second",
    [BYTES] = "bytes_per_particle",
    [NEIGHBOURS] = "neighbours",
};

// Every row has these, with 0 for one that its scene does without. CSV sums the rest as "other".
static const char *const common_stages[] = {"compact", "hash",    "sort",
                                            "bounds",  "reorder", "interact"};

enum { COMMON_STAGES = LENGTH_OF(common_stages) };

// A measurement and what follows from it, or else the reason that there is none.
typedef struct row {
    const bench_case *what;
    const measurement *m;
    uint64_t particles;
    shoal_sort sort;
    double figures[FIGURE_COUNT];
    const char *outcome, *reason;
} row;

static row row_of(const bench_case *c, const measurement *m) {
    const shoal_state *state = shoal_state_of(m->sim);
    const uint64_t particles = state->fluid + state->agents;
    const double steps_per_second = 1e3 / m->ms_median;
    return (row){
        .what = c,
        .m = m,
        .particles = particles,
        .sort = state->sort,
        .figures = {[MS_MIN] = m->ms_min,
                    [MS_MAX] = m->ms_max,
                    [PARTICLE_RATE] = (double)particles * steps_per_second,
                    [PAIR_RATE] = (double)m->pairs * steps_per_second,
                    [TIME_RATE] = m->simulated_seconds / (double)m->steps * steps_per_second,
                    [BYTES] = (double)state->device_bytes / fmax(1, (double)particles),
                    [NEIGHBOURS] = (double)m->pairs / fmax(1, (double)particles)},
    };
}

static size_t common_stage_index(const char *name) {
    size_t index = 0;
    while (index < COMMON_STAGES && strcmp(common_stages[index], name) != 0) {
        index++;
    }
    return index;
}

// The common stages, then the sum of the others.
typedef struct stage_times {
    double ms[COMMON_STAGES + 1];
} stage_times;

static stage_times stage_times_of(const shoal_sim *sim) {
    stage_times times = {0};
    const shoal_stage *stage;
    for (size_t i = 0; (stage = shoal_stage_at(sim, i)); i++) {
        times.ms[common_stage_index(stage->name)] += stage->ms;
    }
    return times;
}

// ---- JSON

static json_t *stages_json(const shoal_sim *sim) {
    json_t *j = json_object();
    const stage_times times = stage_times_of(sim);
    for (size_t i = 0; i < COMMON_STAGES; i++) {
        json_put(&j, common_stages[i], json_of_number(times.ms[i]));
    }
    const shoal_stage *stage;
    for (size_t i = 0; (stage = shoal_stage_at(sim, i)); i++) {
        if (common_stage_index(stage->name) == COMMON_STAGES) {
            json_put(&j, stage->name, json_of_number(stage->ms));
        }
    }
    return j;
}

static json_t *timed_json(const row *r) {
    const measurement *m = r->m;
    json_t *j = summary_json(&(summary){.sim = m->sim,
                                        .steps = m->steps,
                                        .state_hash = m->state_hash,
                                        .wall_seconds = m->wall_seconds,
                                        .ms_per_step = m->ms_median});
    json_put(&j, "warmup", json_of_count(shoal_state_of(m->sim)->step - m->steps));
    json_put(&j, "repeat", json_of_count(m->repeats));
    for (size_t i = 0; i < FIGURE_COUNT; i++) {
        json_put(&j, figure_names[i], json_of_number(r->figures[i]));
    }
    json_put(&j, "stages", stages_json(m->sim));
    return j;
}

static json_t *untimed_json(const row *r, const compute_traits *device) {
    return json_pack("{so so ss so so}", "scene", json_of_text(r->what->scene), "device",
                     json_of_text(device->name), "sort", sort_name(r->sort), "particles",
                     json_of_count(r->particles), r->outcome, json_of_text(r->reason));
}

// ---- CSV

static void print_csv_header(void) {
    printf("scene,device,driver,sort,particles,steps,ms_per_step");
    for (size_t i = 0; i < FIGURE_COUNT; i++) {
        printf(",%s", figure_names[i]);
    }
    for (size_t i = 0; i < COMMON_STAGES; i++) {
        printf(",ms_%s", common_stages[i]);
    }
    printf(",ms_other,note\n");
}

static void print_csv_figures(const row *r) {
    const stage_times times = stage_times_of(r->m->sim);
    printf("%" PRIu64 ",%.6g,", r->m->steps, r->m->ms_median);
    for (size_t i = 0; i < FIGURE_COUNT + LENGTH_OF(times.ms); i++) {
        printf("%.6g,", i < FIGURE_COUNT ? r->figures[i] : times.ms[i - FIGURE_COUNT]);
    }
}

static void print_csv(const row *r, const compute_traits *device) {
    print_csv_cell(r->what->scene, ',');
    print_csv_cell(device->name, ',');
    print_csv_cell(device->driver, ',');
    printf("%s,%" PRIu64 ",", sort_name(r->sort), r->particles);
    shoal_error note = {""};
    if (r->m) {
        print_csv_figures(r);
    } else {
        for (size_t i = 0; i < 2 + FIGURE_COUNT + COMMON_STAGES + 1; i++) {
            printf(",");
        }
        describe_error(&note, "%s: %s", r->outcome, r->reason);
    }
    print_csv_cell(note.message, '\n');
}

// ---- The table

static void print_table_header(const compute_traits *device, bool first) {
    printf("%s%s, driver %s\n\n", first ? "" : "\n", device->name, device->driver);
    printf("%-14s %12s  %-8s %9s %19s %11s %8s %9s %10s\n", "scene", "particles", "sort", "ms/step",
           "min to max", "particles/s", "pairs/s", "sim s/s", "B/particle");
}

static void print_table_row(const row *r) {
    printf("%-14s %12s  %-8s ", r->what->scene, count_figure(r->particles).text,
           sort_name(r->sort));
    if (!r->m) {
        printf("%s: %s\n", r->outcome, r->reason);
        return;
    }
    figure spread;
    snprintf(spread.text, sizeof spread.text, "%.4g to %.4g", r->m->ms_min, r->m->ms_max);
    printf("%9.4g %19s %11s %8s %9.3g %10.0f\n    ms by stage:", r->m->ms_median, spread.text,
           rate_figure(r->figures[PARTICLE_RATE]).text, rate_figure(r->figures[PAIR_RATE]).text,
           r->figures[TIME_RATE], r->figures[BYTES]);
    const shoal_stage *stage;
    for (size_t i = 0; (stage = shoal_stage_at(r->m->sim, i)); i++) {
        printf("%s %s %.3g", i ? "," : "", stage->name, stage->ms);
    }
    printf("\n");
}

// ---- The report

static void add_row(bench_report *report, const row *r) {
    const compute_traits device = compute_traits_of(r->what->device);
    if (report->opts->json) {
        report->results = report->rows == 0 ? json_array() : report->results;
        json_put(&report->results, NULL, r->m ? timed_json(r) : untimed_json(r, &device));
    } else if (report->opts->csv) {
        if (report->rows == 0) {
            print_csv_header();
        }
        print_csv(r, &device);
    } else {
        if (report->device != r->what->device) {
            print_table_header(&device, report->rows == 0);
        }
        print_table_row(r);
    }
    fflush(stdout);
    report->device = r->what->device;
    report->rows++;
}

void bench_report_add(bench_report *r, const bench_case *c, const measurement *m) {
    const row timed = row_of(c, m);
    add_row(r, &timed);
}

void bench_report_add_untimed(bench_report *r, const bench_case *c, const char *outcome,
                              const char *reason) {
    add_row(r, &(row){.what = c,
                      .particles = c->particles,
                      .sort = c->sort,
                      .outcome = outcome,
                      .reason = reason});
}

shoal_status bench_report_finish(bench_report *r, shoal_error *error) {
    return r->opts->json && r->rows > 0
               ? json_print(json_pack("{so}", "results", r->results), error)
               : SHOAL_OK;
}
