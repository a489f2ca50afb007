// What `run`, `view` and `bench` report of a simulation.
#ifndef APP_REPORT_SUMMARY_H
#define APP_REPORT_SUMMARY_H

#include "report/json.h"

#include <shoal/shoal.h>

// A further entry of the summary: `word` where it is not NULL, else `number`.
typedef struct summary_entry {
    const char *name;         // in JSON
    const char *label, *unit; // before and after it in text
    const char *word;
    double number;
} summary_entry;

typedef struct summary {
    const shoal_sim *sim;
    uint64_t steps, state_hash;
    double wall_seconds, ms_per_step;
    const summary_entry *extras;
    size_t extra_count;
} summary;

json_t *summary_json(const summary *s);
void summary_print(const summary *s);

#endif
