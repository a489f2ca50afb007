// probes.csv. It grows by whole rows, so that it can be read at any moment.
#ifndef APP_SESSION_PROBE_LOG_H
#define APP_SESSION_PROBE_LOG_H

#include "compute/text.h"
#include "platform/paths.h"

#include <shoal/shoal.h>

typedef struct probe_log {
    path_text path;
    FILE *stream;
    uint64_t size; // of the file
    text waiting;  // rows that are not written yet
} probe_log;

// How a file's whole rows lie about a moment. They go by their times, as the file may be damaged.
typedef struct probe_split {
    uint64_t kept; // bytes to the end of the last row up to that moment; 0 with no such row
    uint64_t later_rows;
    double last_time, time_before; // of the last row and the one before, or else that moment
} probe_split;

probe_split probe_log_split(const char *path, double time);

// May come before probe_log_open, since a simulation gives its first row while it is created.
void probe_log_add(probe_log *log, double time, const double *columns, size_t column_count);
// Goes on after the first `kept` bytes of the file; with 0, starts it with the header.
shoal_status probe_log_open(probe_log *log, const char *path, uint64_t kept, const shoal_sim *sim,
                            shoal_error *error);
shoal_status probe_log_flush(probe_log *log, shoal_error *error);
void probe_log_close(probe_log *log);

#endif
