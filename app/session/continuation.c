#include "session/continuation.h"

#include "input/file.h"
#include "input/number.h"
#include "input/words.h"
#include "report/prose.h"
#include "session/results.h"
#include "simulation/action.h"
#include "status.h"

#include <math.h>
#include <stdlib.h>

#define ELSEWHERE "name another folder. --overwrite drops what came after the checkpoint"

static shoal_status checksum_of(const options *opts, const shoal_scene *scene, unsigned long *sum,
                                shoal_error *error) {
    char *yaml = NULL;
    TRY(shoal_scene_yaml(scene, &yaml, error));
    *sum = scene_checksum(span_of(yaml), opts->formats & FORMAT_PNG);
    free(yaml);
    return SHOAL_OK;
}

const shoal_scene *scene_to_record(const shoal_sim *sim) {
    const shoal_scene *present = shoal_state_of(sim)->scene;
    return shoal_scene_length(present, "actions") > 0 ? history_first_scene(sim) : present;
}

static shoal_status refuse_folder(const options *opts, const char *example, shoal_error *error) {
    if (!opts->resume && opts->checkpoint && path_kind_of(opts->checkpoint) == PATH_FILE) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "--out: %s holds results, such as %s; add --resume %s to go on from that "
                    "checkpoint, name another folder, or start again with --overwrite",
                    opts->out, example, opts->checkpoint);
    }
    return FAIL(error, SHOAL_BAD_INPUT,
                "--out: %s holds another run's results, such as %s; name another folder%s",
                opts->out, example,
                opts->resume ? ". They did not lead to the checkpoint, so --overwrite would delete "
                               "every frame there"
                             : ", or replace them with --overwrite");
}

shoal_status continuation_examine(continuation *c, const shoal_scene *scene, shoal_error *error) {
    const options *opts = c->opts;
    const bookmark_parts *earlier = &c->earlier;
    const path_text result = find_results(opts->out, 0).example;
    const fingerprint found =
        fingerprint_of(opts->out, earlier->probe_bytes, span_count(earlier->frame_times, ' '));
    c->continues = is_own_folder(opts->out, earlier);
    for (size_t i = 0; i < FORMAT_COUNT; i++) {
        c->continues = c->continues && !checksums_differ(found.frames[i], earlier->print.frames[i]);
    }
    if (*result.text && !c->continues && !opts->overwrite) {
        return refuse_folder(opts, result.text, error);
    }
    c->other_probes = found.within_row || checksums_differ(found.probes, earlier->print.probes);
    if (c->other_probes && earlier->probe_columns > 0 &&
        earlier->probe_columns <= earlier->probe_bytes) {
        c->other_probes = narrowed_checksum(opts->out, earlier->probe_bytes,
                                            earlier->probe_columns) != earlier->print.probes;
    }
    return c->continues ? checksum_of(opts, scene, &c->saved_scene, error) : SHOAL_OK;
}

// Steps to come are of unknown length, so this errs towards yes: each gives at most a row and a
// frame, and the last one passes the stop.
static bool will_write_anew(const continuation *c, const shoal_sim *sim, double stop_time,
                            const schedule *frame_times, const holdings *later,
                            const probe_split *rows, size_t first_frame) {
    const options *opts = c->opts;
    const shoal_state *state = shoal_state_of(sim);
    const double steps =
        shoal_reached(sim, opts->steps, stop_time) ? 0 : (double)(opts->steps - state->step);
    if ((double)rows->later_rows > steps || (rows->later_rows && rows->time_before >= stop_time)) {
        return false;
    }
    if (later->frame_end == 0 || (later->formats & ~opts->formats)) {
        return later->frame_end == 0;
    }
    const double end = fmax(stop_time + state->time_step, rows->last_time);
    const double moments = floor(end / opts->every) - frame_times->multiple + 1;
    return (double)(later->frame_end - first_frame) <= fmin(steps, moments) + (first_frame == 0);
}

// Whether the folder's run was cut off, with no later checkpoint than one at this time.
static bool was_cut_off(const char *folder, double time) {
    text mark = {0};
    double last = INFINITY;
    if (file_read(path_join(folder, UNFINISHED_FILE).text, sizeof(number_text), &mark, NULL) ==
        SHOAL_OK) {
        number_read(span_of_text(&mark).start, &last);
    }
    text_free(&mark);
    return last <= time;
}

// Of the scene that gave the folder's last results, or 0 if that cannot be told. The first release
// left scene.yaml as it was after a --set, so for its checkpoints only a run to the end counts.
static unsigned long folder_checksum(const continuation *c, double last_time) {
    const path_text path = path_join(c->opts->out, SCENE_FILE);
    text yaml = {0};
    shoal_scene *first = NULL;
    unsigned long sum = 0;
    double end = 0;
    if (file_read(path.text, ANY_SIZE, &yaml, NULL) == SHOAL_OK && *yaml.data == '#') {
        sum = scene_checksum(span_of_text(&yaml), c->opts->formats & FORMAT_PNG);
    } else if (shoal_scene_load(path.text, NULL, 0, &first, NULL) == SHOAL_OK) {
        shoal_scene_numbers(first, "time.end", &end, 1);
        if (c->earlier.print.probes || last_time >= end) {
            checksum_of(c->opts, first, &sum, NULL); // as this release writes it
        }
    }
    shoal_scene_destroy(first);
    text_free(&yaml);
    return sum;
}

static shoal_status check_same_scene(const continuation *c, const shoal_sim *sim, double last_time,
                                     shoal_error *error) {
    unsigned long now = 0, recorded = 0;
    TRY(checksum_of(c->opts, scene_to_record(sim), &recorded, error));
    TRY(checksum_of(c->opts, shoal_state_of(sim)->scene, &now, error));
    const bool same =
        now == c->saved_scene && !checksums_differ(recorded, folder_checksum(c, last_time));
    return same ? SHOAL_OK
                : FAIL(error, SHOAL_BAD_INPUT,
                       "--out: %s holds results from after the checkpoint that a --set, now or "
                       "then, makes differ from this run's; " ELSEWHERE,
                       c->opts->out);
}

static shoal_status refuse_short_run(const continuation *c, const holdings *later,
                                     const probe_split *rows, shoal_error *error) {
    text held = {0};
    if (rows->later_rows) {
        text_printf(&held, "; the probes reach %s s", number_rounded(rows->last_time, 6).text);
    }
    const char *before = "; the frames have --format ";
    for (size_t i = 0; i < FORMAT_COUNT; i++) {
        if (later->formats & 1U << i) {
            text_printf(&held, "%s%s", before, format_names[i]);
            before = ",";
        }
    }
    if (later->frame_end > 1) {
        double time = rows->last_time, number = (double)later->frame_end - 1;
        span times = c->earlier.frame_times;
        span_take_word(&times);
        size_t known = 0;
        for (span word; (word = span_take_word(&times)).length > 0; number = (double)++known) {
            number_read_marked(word.start, word.length, '.', &time);
        }
        text_printf(&held, ", and reach number %zu", later->frame_end - 1);
        if (known || rows->later_rows) {
            text_printf(&held, " at about --every %s", number_rounded(time / number, 2).text);
        }
    }
    describe_error(
        error,
        "--out: %s holds results from after the checkpoint that this run would not write "
        "anew%s. Give the same stop, --every and --format as then, or " ELSEWHERE,
        c->opts->out, span_of_text(&held).start);
    text_free(&held);
    return SHOAL_BAD_INPUT;
}

// Frames from after the checkpoint stay until each is replaced, so an early end loses none.
shoal_status continuation_start(continuation *c, const shoal_sim *sim, double stop_time,
                                const schedule *frame_times, shoal_error *error) {
    if (!c->continues) {
        return SHOAL_OK;
    }
    const char *folder = c->opts->out;
    const path_text probes = path_join(folder, PROBES_FILE);
    const probe_split rows = probe_log_split(probes.text, shoal_state_of(sim)->time);
    const size_t first_frame = span_count(c->earlier.frame_times, ' ');
    const holdings later = find_results(folder, first_frame);
    if (c->opts->overwrite) {
        remove_frames_from(folder, first_frame);
        file_remove(path_join(folder, UNFINISHED_FILE).text);
    } else if (c->other_probes) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "--out: %s is another run's, or has been edited; " ELSEWHERE, probes.text);
    } else {
        const bool settled =
            (later.frame_end || rows.later_rows) && !was_cut_off(folder, shoal_state_of(sim)->time);
        TRY(settled ? check_same_scene(c, sim, rows.last_time, error) : SHOAL_OK);
        if (!will_write_anew(c, sim, stop_time, frame_times, &later, &rows, first_frame)) {
            return refuse_short_run(c, &later, &rows, error);
        }
        c->stale_end = later.frame_end;
        c->settled_frames = settled ? later.frame_end : 0;
        c->settled_until = settled ? rows.last_time : 0;
    }
    if (rows.kept < c->earlier.probe_bytes && shoal_column_at(sim, 0)) {
        say("warning: %s is shorter than it was at the checkpoint, so rows may be missing",
            probes.text);
    }
    c->kept_probes = rows.kept;
    return SHOAL_OK;
}
