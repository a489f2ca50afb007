// shoal measure: probes on the frames that an earlier run has saved.
#include "commands/commands.h"
#include "input/file.h"
#include "input/number.h"
#include "output/whole_file.h"
#include "platform/signals.h"
#include "report/json.h"
#include "report/prose.h"
#include "session/load_scene.h"
#include "session/probe_log.h"
#include "session/results.h"
#include "simulation/replay.h"

#include <math.h>
#include <stdlib.h>

typedef struct measurement {
    const options *opts;
    const char *folder;
    shoal_scene *scene;
    shoal_sim *sim;
    text times;     // of frames that do not hold their own
    span next_time; // the rest of those
    path_text solids;
    json_t *rows; // with --json
} measurement;

static path_text existing(path_text path) {
    return path_kind_of(path.text) == PATH_FILE ? path : (path_text){""};
}

// In the format that is quickest to read; empty if there is none.
static path_text particle_file(const char *folder, size_t number) {
    static const char *const extensions[] = {".vtp", PIECES_EXTENSION, ".ply", ".csv"};
    path_text path = {""};
    for (size_t i = 0; i < LENGTH_OF(extensions) && !*path.text; i++) {
        path = existing(numbered_file(folder, &particle_series, number, extensions[i]));
    }
    return path;
}

static shoal_status check_folder(const char *folder, const holdings *held, shoal_error *error) {
    if (path_kind_of(folder) != PATH_FOLDER || !*existing(path_join(folder, SCENE_FILE)).text) {
        return FAIL(error, SHOAL_BAD_INPUT, "%s is not the --out folder of a run: %s", folder,
                    path_kind_of(folder) == PATH_FOLDER ? "it has no " SCENE_FILE
                                                        : "it is no folder");
    }
    return held->formats & PARTICLE_FORMATS
               ? SHOAL_OK
               : FAIL(
                     error, SHOAL_BAD_INPUT,
                     "%s has no frames of particles; a run writes them with --every T, in --format "
                     "vtp, ply or csv",
                     folder);
}

static shoal_status start(measurement *m, const holdings *held, shoal_error *error) {
    TRY(load_scene(m->opts, path_join(m->folder, SCENE_FILE).text, &m->scene, error));
    TRY(replay_check(m->scene, held->formats & FORMAT_VTP, error));
    if (shoal_scene_word(m->scene, "fluid.solver")) { // the scene's own particles are not used
        TRY(shoal_scene_set(m->scene, "fluid.packing", "0", error));
    }
    file_read(path_join(m->folder, TIMES_FILE).text, ANY_SIZE, &m->times, NULL);
    m->next_time = span_of_text(&m->times);
    shoal_desc desc = {.scene = m->scene, .rule_file = m->opts->rule};
    TRY(shoal_device_find(m->opts->device, &desc.device, error));
    TRY(shoal_create(&desc, &m->sim, error));
    signals_catch();
    return SHOAL_OK;
}

static shoal_status print_header(const measurement *m, shoal_error *error) {
    text header = {0};
    probe_log_header(m->sim, &header);
    const bool failed = header.failed;
    fputs(span_of_text(&header).start, stdout);
    text_free(&header);
    return failed ? FAIL_NO_MEMORY(error) : SHOAL_OK;
}

static shoal_status report_row(measurement *m, double time, shoal_error *error) {
    const shoal_column *column;
    if (m->opts->json) {
        json_t *row = json_pack("{so}", "time", json_of_number(time));
        for (size_t i = 0; (column = shoal_column_at(m->sim, i)); i++) {
            json_put(&row, column->name, json_of_number(column->last));
        }
        json_put(&m->rows, NULL, row);
        return SHOAL_OK;
    }
    fputs(number_exact(time).text, stdout);
    for (size_t i = 0; (column = shoal_column_at(m->sim, i)); i++) {
        printf(",%s", number_exact(column->last).text);
    }
    return putchar('\n') == EOF ? fail_to_write("the standard output", error) : SHOAL_OK;
}

static shoal_status measure_frame(measurement *m, size_t number, shoal_error *error) {
    const path_text particles = particle_file(m->folder, number);
    const path_text solids = existing(numbered_file(m->folder, &solid_series, number, ".vtp"));
    m->solids = *solids.text ? solids : m->solids;
    saved_frame frame = {particles.text, *m->solids.text ? m->solids.text : NULL, NAN};
    const span time = span_take_line(&m->next_time);
    if (has_suffix(particles.text, ".csv") &&
        !number_read_marked(time.start, time.length, '.', &frame.time)) {
        return FAIL(error, SHOAL_BAD_INPUT, "%s has no time in " TIMES_FILE, particles.text);
    }
    if (!*particles.text) {
        return SHOAL_OK;
    }
    TRY(replay_frame(m->sim, &frame, error));
    return report_row(m, frame.time, error);
}

static shoal_status measure(measurement *m, shoal_error *error) {
    const holdings held = find_results(m->folder, 0);
    TRY(check_folder(m->folder, &held, error));
    TRY(start(m, &held, error));
    m->rows = json_array();
    TRY(m->opts->json ? SHOAL_OK : print_header(m, error));
    for (size_t number = 0; number < held.frame_end && !signal_caught(); number++) {
        TRY(measure_frame(m, number, error));
    }
    return m->opts->json ? json_print(json_pack("{sO}", "rows", m->rows), error) : SHOAL_OK;
}

shoal_status command_measure(const options *opts, shoal_error *error) {
    measurement m = {opts, .folder = opts->operands.items[0]};
    const shoal_status status = measure(&m, error);
    json_decref(m.rows);
    text_free(&m.times);
    shoal_destroy(m.sim);
    shoal_scene_destroy(m.scene);
    return status;
}
