// `shoal bench`: a row for each device, scene, size and sort.
#include "bench/primitives.h"
#include "bench/report.h"
#include "commands/commands.h"
#include "input/limits.h"
#include "platform/job.h"
#include "platform/signals.h"
#include "report/prose.h"
#include "session/load_scene.h"
#include "status.h"

#include <stdlib.h>
#include <string.h>

typedef struct bench {
    const options *opts;
    count_list sizes; // 0 stands for a scene's own
    cl_device_id devices[MAX_DEVICES];
    size_t device_count;
    bench_report report;
    shoal_status outcome; // of the first row that failed
} bench;

static bool wants_all_devices(const options *opts) {
    return opts->device && strcmp(opts->device, "all") == 0;
}

static bool wants_primitives(const options *opts) {
    bool named = false;
    for (size_t i = 0; i < opts->operands.count; i++) {
        named |= strcmp(opts->operands.items[i], "primitives") == 0;
    }
    return named;
}

bool bench_times_single_devices(const options *opts) {
    return wants_all_devices(opts) || wants_primitives(opts);
}

static shoal_status open_devices(bench *b, shoal_error *error) {
    const bool all = wants_all_devices(b->opts);
    TRY(job_find_device(all ? NULL : b->opts->device, b->devices, error));
    b->device_count = all ? shoal_device_list(b->devices, MAX_DEVICES) : 1;
    signals_catch(); // once the driver is loaded, so that the rows so far are still printed
    return SHOAL_OK;
}

// ---- Scenes

// Of a scene that has been refused. One that fits a single device fits several.
static bool is_too_large(const shoal_scene *scene, cl_device_id device) {
    return ranks_any(this_job.ranks, shoal_check_fit(scene, device, NULL) == SHOAL_BAD_INPUT);
}

// A failed row does not end the others, but a mistake that they all share does.
static shoal_status bench_one(bench *b, const bench_case *c, const shoal_scene *scene,
                              shoal_error *error) {
    const shoal_desc desc = {.scene = scene,
                             .device = c->device,
                             .sort = c->sort,
                             .rule_file = b->opts->rule,
                             .ranks = this_job.ranks};
    measurement m;
    shoal_status status = job_agree(measure(b->opts, &desc, &m, error), error);
    if (status == SHOAL_OK) {
        bench_report_add(&b->report, c, &m);
    } else if (status == SHOAL_BAD_INPUT && !m.sim && is_too_large(scene, c->device)) {
        bench_report_add_untimed(&b->report, c, "skipped", error->message);
        status = SHOAL_OK;
    } else if (status != SHOAL_BAD_INPUT && !signal_caught()) {
        bench_report_add_untimed(&b->report, c, "failed", error->message);
        say("no time for %s: %s", c->scene, error->message);
        b->outcome = b->outcome == SHOAL_OK ? status : b->outcome;
        status = SHOAL_OK;
    }
    shoal_destroy(m.sim);
    return status;
}

static shoal_status bench_sorts(bench *b, bench_case c, shoal_scene *scene, shoal_error *error) {
    const int sort = b->opts->sort == SORT_NOT_GIVEN ? SHOAL_SORT_AUTO : b->opts->sort;
    uint64_t bytes = 0;
    shoal_status status =
        c.particles ? rescale_scene(b->opts, scene, c.particles, error) : SHOAL_OK;
    if (status == SHOAL_OK) {
        const shoal_status alone = shoal_estimate(scene, &c.particles, &bytes, error);
        status = this_job.ranks ? SHOAL_OK : alone; // ranks hold more than one device can count
    }
    if (status == SHOAL_BAD_INPUT && b->sizes.items[0] > 0) {
        bench_report_add_untimed(&b->report, &c, "skipped", error->message);
        return SHOAL_OK;
    }
    TRY(status);
    const int last = sort == SORT_ALL ? SHOAL_SORT_COUNTING : sort;
    for (int each = sort == SORT_ALL ? SHOAL_SORT_BITONIC : sort; each <= last; each++) {
        c.sort = (shoal_sort)each;
        TRY(bench_one(b, &c, scene, error));
    }
    return SHOAL_OK;
}

static shoal_status bench_sizes(bench *b, cl_device_id device, const shoal_scene *scene,
                                shoal_error *error) {
    for (size_t i = 0; i < b->sizes.count; i++) {
        const bench_case c = {shoal_scene_name(scene), b->sizes.items[i], device, SHOAL_SORT_AUTO};
        shoal_scene *sized = NULL;
        TRY(shoal_scene_copy(scene, &sized, error));
        const shoal_status status = bench_sorts(b, c, sized, error);
        shoal_scene_destroy(sized);
        TRY(status);
    }
    return SHOAL_OK;
}

// Every scene is read first, so that a mistake in the last does not show only after minutes.
static shoal_status bench_loaded(bench *b, word_list names, shoal_scene **scenes,
                                 shoal_error *error) {
    options unsized = *b->opts;
    unsized.particles = 0;
    for (size_t i = 0; i < names.count; i++) {
        TRY(load_scene(&unsized, names.items[i], &scenes[i], error));
    }
    TRY(open_devices(b, error));
    for (size_t device = 0; device < b->device_count; device++) {
        for (size_t i = 0; i < names.count; i++) {
            TRY(bench_sizes(b, b->devices[device], scenes[i], error));
        }
    }
    return b->outcome == SHOAL_OK ? SHOAL_OK : FAIL(error, b->outcome, "not every run was timed");
}

static shoal_status bench_scenes(bench *b, shoal_error *error) {
    const word_list defaults = {(const char *[]){"bench-boids", "bench-sph"}, 2};
    const word_list names = b->opts->operands.count ? b->opts->operands : defaults;
    shoal_scene **scenes = calloc(names.count, sizeof *scenes);
    if (!scenes) {
        return FAIL_NO_MEMORY(error);
    }
    b->report.opts = b->opts;
    const shoal_status status = bench_loaded(b, names, scenes, error);
    for (size_t i = 0; i < names.count; i++) {
        shoal_scene_destroy(scenes[i]);
    }
    free(scenes);
    TRY(bench_report_finish(&b->report, error));
    return signal_caught() ? SHOAL_OK : status;
}

// ---- clprim

static shoal_status bench_library(bench *b, shoal_error *error) {
    if (b->opts->operands.count > 1) {
        return FAIL(error, SHOAL_BAD_INPUT, "`shoal bench primitives` takes no scenes");
    }
    TRY(open_devices(b, error));
    return bench_primitives(b->opts, &b->sizes, b->devices, b->device_count, error);
}

shoal_status command_bench(const options *opts, shoal_error *error) {
    bench b = {.opts = opts,
               .sizes = opts->sizes.count ? opts->sizes : (count_list){{opts->particles}, 1}};
    return wants_primitives(opts) ? bench_library(&b, error) : bench_scenes(&b, error);
}
