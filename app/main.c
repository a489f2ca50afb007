#include "command_line/help.h"
#include "commands/commands.h"
#include "output/whole_file.h"
#include "platform/driver_cache.h"
#include "platform/job.h"
#include "platform/signals.h"
#include "platform/terminal.h"
#include "report/json.h"
#include "report/prose.h"
#include "status.h"

static shoal_status (*const commands[COMMAND_COUNT])(const options *, shoal_error *) = {
    [COMMAND_VIEW] = command_view,       [COMMAND_RUN] = command_run,
    [COMMAND_BENCH] = command_bench,     [COMMAND_CHECK] = command_check,
    [COMMAND_SCENES] = command_scenes,   [COMMAND_KEYS] = command_keys,
    [COMMAND_SWEEP] = command_sweep,     [COMMAND_MEASURE] = command_measure,
    [COMMAND_DEVICES] = command_devices, [COMMAND_SELFTEST] = command_selftest,
};

// The window and `measure` use one device, and some benchmarks time single ones.
static bool is_for_one_process(const options *opts) {
    return opts->command == COMMAND_VIEW || opts->command == COMMAND_MEASURE ||
           (opts->command == COMMAND_BENCH && bench_times_single_devices(opts));
}

static shoal_status run_on_first_rank(const options *opts, shoal_error *error) {
    const job_place place = this_job;
    say("this command uses one device at a time, so only the first rank works");
    this_job.ranks = NULL;
    const shoal_status status =
        ranks_leads(place.ranks) ? commands[opts->command](opts, error) : SHOAL_OK;
    this_job = place;
    return status;
}

static shoal_status run_command(const options *opts, shoal_error *error) {
    const bool uses_device = opts->command != COMMAND_SCENES && opts->command != COMMAND_KEYS &&
                             (opts->command != COMMAND_CHECK || opts->device || opts->rule);
    const path_text temporary_cache = uses_device ? driver_cache_prepare() : (path_text){""};
    const shoal_status status = this_job.ranks && is_for_one_process(opts)
                                    ? run_on_first_rank(opts, error)
                                    : commands[opts->command](opts, error);
    driver_cache_release(&temporary_cache);
    return status;
}

static shoal_status dispatch(const options *opts, shoal_error *error) {
    if (opts->help && opts->command_named) {
        print_command_help(opts->command);
    } else if (opts->help) {
        print_program_help();
    } else if (opts->version && opts->json) {
        return json_print(json_pack("{ss}", "version", shoal_version()), error);
    } else if (opts->version) {
        printf("shoal %s\n", shoal_version());
    } else {
        return run_command(opts, error);
    }
    return SHOAL_OK;
}

static int run_program(int argc, char **argv) {
    options opts;
    shoal_error error = {""};
    shoal_status status = options_parse(argc, argv, &opts, &error);
    if (status == SHOAL_OK) {
        status = dispatch(&opts, &error);
    }
    options_free(&opts);
    if (status == SHOAL_OK && (fflush(stdout) != 0 || ferror(stdout))) {
        status = fail_to_write("the standard output", &error);
    }
    status = job_conclude(status, &error);
    if (status != SHOAL_OK) {
        if (*error.message) {
            say("error: %s", error.message);
        }
        return (int)status;
    }
    if (job_interrupted()) {
        say("interrupted");
        return 128 + signal_caught();
    }
    return 0;
}

int main(int argc, char **argv) {
    terminal_prepare(&argc, &argv);
    job_begin();
    const int code = run_program(argc, argv);
    job_end();
    return code;
}
