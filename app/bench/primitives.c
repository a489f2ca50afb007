#include "bench/primitives.h"

#include "bench/measure.h"
#include "bench/workloads.h"
#include "command_line/syntax.h"
#include "platform/signals.h"
#include "report/json.h"
#include "report/prose.h"
#include "status.h"

#include <stdio.h>
#include <string.h>

// Four buffers of u32s, and the scratch memory of the hungriest sorts.
enum { BYTES_PER_ELEMENT = 40 };

static const char *const path_names[] = {
    [CLPRIM_PATH_PORTABLE] = "portable",
    [CLPRIM_PATH_CPU] = "cpu",
    [CLPRIM_PATH_NVIDIA] = "nvidia",
};

typedef struct row {
    const workload *what;
    uint64_t count;
    const char *skipped; // the reason, or NULL
    double ms, elements_per_second, bytes_per_second, share_of_copy;
} row;

typedef struct report {
    const options *opts;
    json_t *results;
    workbench w;
} report;

static const char *path_of(const workbench *w) {
    return path_names[clprim_path_in_use(w->p)];
}

static json_t *row_json(const workbench *w, const row *r) {
    json_t *j = json_object();
    json_put(&j, "primitive", json_of_text(r->what->name));
    json_put(&j, "device", json_of_text(w->c.traits.name));
    json_put(&j, "driver", json_of_text(w->c.traits.driver));
    json_put(&j, "path", json_of_text(path_of(w)));
    json_put(&j, "count", json_of_count(r->count));
    if (r->skipped) {
        json_put(&j, "skipped", json_of_text(r->skipped));
    } else {
        json_put(&j, "ms", json_of_number(r->ms));
        json_put(&j, "elements_per_second", json_of_number(r->elements_per_second));
        json_put(&j, "bytes_per_second", json_of_number(r->bytes_per_second));
        json_put(&j, "share_of_copy", json_of_number(r->share_of_copy));
    }
    return j;
}

static void print_csv(const workbench *w, const row *r) {
    print_csv_cell(r->what->name, ',');
    print_csv_cell(w->c.traits.name, ',');
    print_csv_cell(w->c.traits.driver, ',');
    printf("%s,%llu,", path_of(w), (unsigned long long)r->count);
    if (r->skipped) {
        printf(",,,,skipped: %s\n", r->skipped);
    } else {
        printf("%.6g,%.6g,%.6g,%.6g,\n", r->ms, r->elements_per_second, r->bytes_per_second,
               r->share_of_copy);
    }
}

static void print_table_row(const row *r) {
    printf("%-25s %14s ", r->what->name, count_figure(r->count).text);
    if (r->skipped) {
        printf(" skipped: %s\n", r->skipped);
    } else {
        printf("%10.4g %11s %8.1f %7.1f%%\n", r->ms, rate_figure(r->elements_per_second).text,
               r->bytes_per_second / 1e9, 100 * r->share_of_copy);
    }
}

static void add_row(report *out, const row *r) {
    if (out->opts->json) {
        json_put(&out->results, NULL, row_json(&out->w, r));
    } else if (out->opts->csv) {
        print_csv(&out->w, r);
    } else {
        print_table_row(r);
    }
    fflush(stdout);
}

static bool is_wanted(const options *opts, const workload *what) {
    return !what->is_sort || opts->sort == SORT_NOT_GIVEN || opts->sort == SORT_ALL ||
           strstr(what->name, sort_name((shoal_sort)opts->sort));
}

static bool fits(const compute_traits *device, uint64_t count) {
    return count <= device->global_bytes / BYTES_PER_ELEMENT &&
           count <= device->max_buffer_bytes / sizeof(cl_ulong) && count <= CL_INT_MAX;
}

static void bench_count(report *out, uint64_t count) {
    workbench *w = &out->w;
    const size_t repeats = out->opts->repeat ? (size_t)out->opts->repeat : DEFAULT_REPEATS;
    double copy_rate = 0;
    workbench_resize(w, fits(&w->c.traits, count) ? (size_t)count : 0);
    for (const workload *what = workloads; what->name && !signal_caught(); what++) {
        row r = {.what = what, .count = count};
        if (!is_wanted(out->opts, what)) {
            continue;
        }
        if (w->count == 0) {
            r.skipped = "too large for the device's memory";
        } else {
            r.ms = 1e3 * workbench_seconds_per_call(w, what, repeats);
            r.elements_per_second = 1e3 * (double)count / r.ms;
            r.bytes_per_second = r.elements_per_second * what->bytes;
            copy_rate = what == workloads ? r.bytes_per_second : copy_rate;
            r.share_of_copy = r.bytes_per_second / copy_rate;
        }
        if (!compute_ok(&w->c)) {
            return;
        }
        add_row(out, &r);
    }
}

static void bench_device(report *out, const count_list *sizes, bool is_first) {
    const compute_traits *device = &out->w.c.traits;
    const bool is_table = !out->opts->json && !out->opts->csv;
    const count_list usual = {{1 << 20, 1 << 24}, device->is_cpu ? 1 : 2};
    sizes = sizes->items[0] ? sizes : &usual;
    if (is_table) {
        printf("%s%s, driver %s, %s path\n", is_first ? "" : "\n", device->name, device->driver,
               path_of(&out->w));
    } else if (is_first && !out->opts->json) {
        printf("primitive,device,driver,path,count,ms,elements_per_second,bytes_per_second,"
               "share_of_copy,note\n");
    }
    for (size_t i = 0; i < sizes->count && compute_ok(&out->w.c) && !signal_caught(); i++) {
        if (is_table) {
            printf("\n%-25s %14s %10s %11s %8s %8s\n", "primitive", "u32s or pairs", "ms",
                   "elements/s", "GB/s", "of copy");
        }
        bench_count(out, sizes->items[i]);
    }
}

shoal_status bench_primitives(const options *opts, const count_list *sizes,
                              const cl_device_id *devices, size_t device_count,
                              shoal_error *error) {
    report out = {.opts = opts, .results = json_array()};
    shoal_status status = SHOAL_OK;
    for (size_t i = 0; i < device_count && status == SHOAL_OK && !signal_caught(); i++) {
        workbench_open(&out.w, devices[i]);
        if (compute_ok(&out.w.c)) {
            bench_device(&out, sizes, i == 0);
        }
        status = compute_ok(&out.w.c) ? SHOAL_OK : FAIL(error, SHOAL_FAILED, "%s", out.w.c.message);
        workbench_close(&out.w);
    }
    if (opts->json && status == SHOAL_OK) {
        return json_print(json_pack("{so}", "results", out.results), error);
    }
    json_decref(out.results);
    return status;
}
