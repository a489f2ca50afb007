// The rows of `shoal bench`, as a table, CSV or JSON.
#ifndef APP_BENCH_REPORT_H
#define APP_BENCH_REPORT_H

#include "bench/measure.h"
#include "compute/compute.h"
#include "report/json.h"

// What one row times.
typedef struct bench_case {
    const char *scene;
    uint64_t particles; // asked for
    cl_device_id device;
    shoal_sort sort;
} bench_case;

// Set `opts`, and zero the rest.
typedef struct bench_report {
    const options *opts;
    json_t *results;
    size_t rows;
    cl_device_id device; // of the last row
} bench_report;

void bench_report_add(bench_report *r, const bench_case *c, const measurement *m);
// A row without a time. `outcome` is "skipped" or "failed".
void bench_report_add_untimed(bench_report *r, const bench_case *c, const char *outcome,
                              const char *reason);
// Prints nothing where there is no row.
shoal_status bench_report_finish(bench_report *r, shoal_error *error);

#endif
