// The commands, one function each. They print their results and leave errors to the caller.
#ifndef APP_COMMANDS_COMMANDS_H
#define APP_COMMANDS_COMMANDS_H

#include "command_line/options.h"

shoal_status command_view(const options *opts, shoal_error *error);
shoal_status command_run(const options *opts, shoal_error *error);
shoal_status command_sweep(const options *opts, shoal_error *error);
shoal_status command_measure(const options *opts, shoal_error *error);
shoal_status command_bench(const options *opts, shoal_error *error);
shoal_status command_check(const options *opts, shoal_error *error);
shoal_status command_scenes(const options *opts, shoal_error *error);
shoal_status command_keys(const options *opts, shoal_error *error);
shoal_status command_devices(const options *opts, shoal_error *error);
shoal_status command_selftest(const options *opts, shoal_error *error);

// `run`, ended early once the steps have taken this long.
shoal_status run_for(const options *opts, double wall_seconds, shoal_error *error);

// Whether a `bench` is of clprim, or of each device in turn.
bool bench_times_single_devices(const options *opts);

#endif
