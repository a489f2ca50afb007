#include "session/recording.h"

#include "input/file.h"
#include "input/number.h"
#include "input/words.h"
#include "output/whole_file.h"
#include "platform/job.h"
#include "report/prose.h"
#include "session/bookmark.h"
#include "session/pictures.h"
#include "session/results.h"
#include "simulation/action.h"
#include "status.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define ELSEWHERE "name another folder. --overwrite drops what came after the checkpoint"

struct recording {
    const options *opts;
    bookmark_parts earlier;
    bool continues;            // the results in the folder are this run's own
    bool other_probes;         // but its rows up to the checkpoint are not
    unsigned long saved_scene; // the checksum of the checkpoint's, before any --set
    size_t settled_frames;     // how far finished results reach that are being written anew
    double settled_until;
    text scene; // what scene.yaml held when the run began
    const photographer *pictures;
    probe_log probes;
    frames frames;
    schedule frame_times;
    size_t synced;    // the frames before this one would survive a power cut
    size_t stale_end; // those from frames.count to here are from before the resume
};

// ---- Starting

static shoal_status checksum_of(const options *opts, const shoal_scene *scene, unsigned long *sum,
                                shoal_error *error) {
    char *yaml = NULL;
    TRY(shoal_scene_yaml(scene, &yaml, error));
    *sum = scene_checksum(span_of(yaml), opts->formats & FORMAT_PNG);
    free(yaml);
    return SHOAL_OK;
}

// A scene's actions would add again what they have added to the running one.
static const shoal_scene *scene_to_record(const shoal_sim *sim) {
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

// The first rank keeps the folder. The others only number their frames as it does.
static shoal_status make_recording(const options *opts, const char *bookmark, recording **opened,
                                   shoal_error *error) {
    recording *r = *opened = calloc(1, sizeof *r);
    if (!r) {
        return FAIL_NO_MEMORY(error);
    }
    r->opts = opts;
    r->earlier = read_bookmark(bookmark);
    r->frames.folder = opts->out;
    r->frames.formats = opts->formats;
    return SHOAL_OK;
}

shoal_status recording_open(const options *opts, const shoal_scene *scene, const char *bookmark,
                            recording **opened, shoal_error *error) {
    if (!job_leads()) {
        return make_recording(opts, bookmark, opened, error);
    }
    const bookmark_parts earlier = read_bookmark(bookmark);
    const path_text result = find_results(opts->out, 0).example;
    const fingerprint found =
        fingerprint_of(opts->out, earlier.probe_bytes, span_count(earlier.frame_times, ' '));
    bool continues = is_own_folder(opts->out, &earlier);
    for (size_t i = 0; i < FORMAT_COUNT; i++) {
        continues = continues && !checksums_differ(found.frames[i], earlier.print.frames[i]);
    }
    if (*result.text && !continues && !opts->overwrite) {
        return refuse_folder(opts, result.text, error);
    }
    TRY(make_recording(opts, bookmark, opened, error));
    recording *r = *opened;
    r->continues = continues;
    r->other_probes = found.within_row || checksums_differ(found.probes, earlier.print.probes);
    if (r->other_probes && earlier.probe_columns > 0 &&
        earlier.probe_columns <= earlier.probe_bytes) {
        r->other_probes = narrowed_checksum(opts->out, earlier.probe_bytes,
                                            earlier.probe_columns) != earlier.print.probes;
    }
    return continues ? checksum_of(opts, scene, &r->saved_scene, error) : SHOAL_OK;
}

static shoal_status take_over_folder(recording *r, const char *yaml, shoal_error *error) {
    const word_list *named = &r->opts->operands;
    const path_text path = path_join(r->opts->out, SCENE_FILE);
    if (named->count && file_ids_match(file_id_of(named->items[0]), file_id_of(path.text)) &&
        (path_size(path.text) != strlen(yaml) || !file_agrees(path.text, yaml))) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "--out: the resolved " SCENE_FILE " would replace %s; name another folder",
                    named->items[0]);
    }
    remove_results(r->opts->out);
    return whole_file_write(path.text, yaml, strlen(yaml), error);
}

// Durably, since a checkpoint already counts on the file.
static shoal_status update_scene(recording *r, const char *yaml, shoal_error *error) {
    const bool changed = strcmp(yaml, r->earlier.scene) != 0;
    whole_file file;
    TRY(whole_file_open(&file, path_join(r->opts->out, SCENE_FILE).text, error));
    fprintf(file.stream, "%s%s", changed ? origin_comment(r->earlier.scene).text : "", yaml);
    return whole_file_commit_durably(&file, error);
}

static shoal_status write_scene(recording *r, const shoal_scene *scene, shoal_error *error) {
    char *yaml = NULL;
    TRY(shoal_scene_yaml(scene, &yaml, error));
    text_printf(&r->scene, "%s", r->continues ? r->earlier.scene : yaml);
    const shoal_status status = r->scene.failed ? FAIL_NO_MEMORY(error)
                                : r->continues  ? update_scene(r, yaml, error)
                                                : take_over_folder(r, yaml, error);
    free(yaml);
    return status;
}

// Steps to come are of unknown length, so this errs towards yes: each gives at most a row and a
// frame, and the last one passes the stop.
static bool will_write_anew(const recording *r, const shoal_sim *sim, double stop_time,
                            const holdings *later, const probe_split *rows, size_t first_frame) {
    const options *opts = r->opts;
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
    const double moments = floor(end / opts->every) - r->frame_times.multiple + 1;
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
static unsigned long folder_checksum(const recording *r, double last_time) {
    const path_text path = path_join(r->opts->out, SCENE_FILE);
    text yaml = {0};
    shoal_scene *first = NULL;
    unsigned long sum = 0;
    double end = 0;
    if (file_read(path.text, ANY_SIZE, &yaml, NULL) == SHOAL_OK && *yaml.data == '#') {
        sum = scene_checksum(span_of_text(&yaml), r->opts->formats & FORMAT_PNG);
    } else if (shoal_scene_load(path.text, NULL, 0, &first, NULL) == SHOAL_OK) {
        shoal_scene_numbers(first, "time.end", &end, 1);
        if (r->earlier.print.probes || last_time >= end) {
            checksum_of(r->opts, first, &sum, NULL); // as this release writes it
        }
    }
    shoal_scene_destroy(first);
    text_free(&yaml);
    return sum;
}

static shoal_status check_same_scene(const recording *r, const shoal_sim *sim, double last_time,
                                     shoal_error *error) {
    unsigned long now = 0, recorded = 0;
    TRY(checksum_of(r->opts, scene_to_record(sim), &recorded, error));
    TRY(checksum_of(r->opts, shoal_state_of(sim)->scene, &now, error));
    const bool same =
        now == r->saved_scene && !checksums_differ(recorded, folder_checksum(r, last_time));
    return same ? SHOAL_OK
                : FAIL(error, SHOAL_BAD_INPUT,
                       "--out: %s holds results from after the checkpoint that a --set, now or "
                       "then, makes differ from this run's; " ELSEWHERE,
                       r->opts->out);
}

static shoal_status refuse_short_run(const recording *r, const holdings *later,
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
        span times = r->earlier.frame_times;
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
        r->opts->out, span_of_text(&held).start);
    text_free(&held);
    return SHOAL_BAD_INPUT;
}

// Frames from after the checkpoint stay until each is replaced, so an early end loses none.
static shoal_status go_on_in_folder(recording *r, const shoal_sim *sim, double stop_time,
                                    uint64_t *kept_probes, shoal_error *error) {
    const char *folder = r->opts->out;
    const path_text probes = path_join(folder, PROBES_FILE);
    const probe_split rows = probe_log_split(probes.text, shoal_state_of(sim)->time);
    const size_t first_frame = span_count(r->earlier.frame_times, ' ');
    const holdings later = find_results(folder, first_frame);
    if (r->opts->overwrite) {
        remove_frames_from(folder, first_frame);
        file_remove(path_join(folder, UNFINISHED_FILE).text);
    } else if (r->other_probes) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "--out: %s is another run's, or has been edited; " ELSEWHERE, probes.text);
    } else {
        const bool settled =
            (later.frame_end || rows.later_rows) && !was_cut_off(folder, shoal_state_of(sim)->time);
        TRY(settled ? check_same_scene(r, sim, rows.last_time, error) : SHOAL_OK);
        if (!will_write_anew(r, sim, stop_time, &later, &rows, first_frame)) {
            return refuse_short_run(r, &later, &rows, error);
        }
        r->stale_end = later.frame_end;
        r->settled_frames = settled ? later.frame_end : 0;
        r->settled_until = settled ? rows.last_time : 0;
    }
    if (rows.kept < r->earlier.probe_bytes && shoal_column_at(sim, 0)) {
        say("warning: %s is shorter than it was at the checkpoint, so rows may be missing",
            probes.text);
    }
    *kept_probes = rows.kept;
    return SHOAL_OK;
}

static shoal_status count_earlier_frames(recording *r, shoal_error *error) {
    span times = r->earlier.frame_times;
    double time = 0;
    for (span word = span_take_word(&times);
         number_read_marked(word.start, word.length, '.', &time); word = span_take_word(&times)) {
        TRY(frames_add_earlier(&r->frames, time, error));
    }
    return frames_flush(&r->frames, error);
}

static shoal_status write_frame(recording *r, shoal_sim *sim, shoal_error *error) {
    if (r->opts->formats & FORMAT_PNG) {
        const path_text path =
            numbered_file(r->opts->out, &particle_series, r->frames.count, ".png");
        TRY(write_picture(r->pictures, sim, path.text, error));
    }
    return frames_add(&r->frames, sim, error);
}

static shoal_status start_in_folder(recording *r, shoal_sim *sim, double stop_time,
                                    shoal_error *error) {
    const char *folder = r->opts->out;
    uint64_t kept_probes = 0;
    TRY(r->continues ? go_on_in_folder(r, sim, stop_time, &kept_probes, error) : SHOAL_OK);
    TRY(write_scene(r, scene_to_record(sim), error));
    TRY(count_earlier_frames(r, error));
    TRY(probe_log_open(&r->probes, path_join(folder, PROBES_FILE).text, kept_probes, sim, error));
    return r->opts->resume ? recording_note_checkpoint(r, sim, error) : SHOAL_OK;
}

shoal_status recording_start(recording *r, shoal_sim *sim, double stop_time,
                             const photographer *pictures, shoal_error *error) {
    if (!r) {
        return SHOAL_OK;
    }
    r->pictures = pictures;
    r->frame_times = schedule_after(sim, r->opts->every);
    TRY(job_agree(job_leads() ? start_in_folder(r, sim, stop_time, error)
                              : count_earlier_frames(r, error),
                  error));
    return r->opts->every > 0 && r->frames.count == 0 ? write_frame(r, sim, error) : SHOAL_OK;
}

// ---- Going on

void recording_add_probes(recording *r, double time, const double *columns, size_t column_count) {
    if (r && job_leads()) {
        probe_log_add(&r->probes, time, columns, column_count);
    }
}

double recording_next_time(const recording *r) {
    return r ? schedule_next(&r->frame_times) : INFINITY;
}

shoal_status recording_write_due(recording *r, shoal_sim *sim, shoal_error *error) {
    if (!r) {
        return SHOAL_OK;
    }
    const shoal_status flushed = probe_log_flush(&r->probes, error);
    TRY(job_agree(flushed == SHOAL_OK ? frames_poll(&r->frames, error) : flushed, error));
    return schedule_take_due(&r->frame_times, sim) ? write_frame(r, sim, error) : SHOAL_OK;
}

shoal_status recording_flush(recording *r, text *bookmark, shoal_error *error) {
    if (!r || !job_leads()) {
        return SHOAL_OK;
    }
    TRY(probe_log_flush(&r->probes, error));
    TRY(frames_flush(&r->frames, error));
    if (!bookmark) {
        return SHOAL_OK;
    }
    if (!sync_results(r->opts->out, r->synced)) {
        return fail_to_write(r->opts->out, error);
    }
    r->synced = r->frames.count;
    write_bookmark(&r->probes, &r->frames, r->scene.data, bookmark);
    return bookmark->failed ? FAIL_NO_MEMORY(error) : SHOAL_OK;
}

shoal_status recording_note_checkpoint(recording *r, const shoal_sim *sim, shoal_error *error) {
    const double time = shoal_state_of(sim)->time;
    if (!r || !job_leads() || r->frames.count < r->settled_frames || time < r->settled_until) {
        return SHOAL_OK;
    }
    const number_text mark = number_exact(time);
    return whole_file_write(path_join(r->opts->out, UNFINISHED_FILE).text, mark.text,
                            strlen(mark.text), error);
}

void recording_note_end(recording *r) {
    if (r && job_leads()) {
        file_remove(path_join(r->opts->out, UNFINISHED_FILE).text);
    }
}

void recording_close(recording *r) {
    if (r) {
        if (r->frames.count < r->stale_end) {
            say("warning: frames %zu to %zu in %s were not written anew, and are left out of the index",
                r->frames.count, r->stale_end - 1, r->opts->out);
        }
        probe_log_flush(&r->probes, NULL);
        probe_log_close(&r->probes);
        frames_close(&r->frames);
        text_free(&r->scene);
        free(r);
    }
}
