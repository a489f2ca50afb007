// `shoal bench primitives`: each primitive's time, rate and share of the copy bandwidth.
#ifndef APP_BENCH_PRIMITIVES_H
#define APP_BENCH_PRIMITIVES_H

#include "command_line/options.h"

#include <shoal/device.h>

// Prints the results to stdout. A size of 0 stands for the usual ones for each device.
shoal_status bench_primitives(const options *opts, const count_list *sizes,
                              const cl_device_id *devices, size_t device_count, shoal_error *error);

#endif
