#include "session/recording.h"

#include "input/number.h"
#include "input/words.h"
#include "output/whole_file.h"
#include "report/prose.h"
#include "session/frames.h"
#include "session/pictures.h"
#include "session/probe_log.h"
#include "session/results.h"
#include "status.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

// As text, a line each: the size of probes.csv, the frames' times, and then all of the
// scene.yaml that the run began with.
typedef struct bookmark_parts {
    uint64_t probe_bytes;
    span frame_times;
    const char *scene;
} bookmark_parts;

struct recording {
    const options *opts;
    bookmark_parts earlier;
    bool continues; // the results in the folder are this run's own
    text scene;     // what scene.yaml held when the run began
    const photographer *pictures;
    probe_log probes;
    frames frames;
    schedule frame_times;
    size_t synced;    // the frames before this one would survive a power cut
    size_t stale_end; // those from frames.count to here are from before the resume
};

// ---- The bookmark

static bookmark_parts read_bookmark(const char *bookmark) {
    span rest = span_of(bookmark);
    bookmark_parts parts = {.probe_bytes = strtoull(span_take_line(&rest).start, NULL, 10)};
    parts.frame_times = span_take_line(&rest);
    parts.scene = rest.start;
    return parts;
}

static void write_bookmark(const recording *r, text *bookmark) {
    text_printf(bookmark, "%" PRIu64 "\n", r->probes.size);
    for (size_t i = 0; i < r->frames.count; i++) {
        text_printf(bookmark, "%s ", number_exact(r->frames.entries[i].time).text);
    }
    text_printf(bookmark, "\n%s", r->scene.data);
}

// Compares as far as the shorter of the two goes.
static bool file_agrees(const char *path, const char *expected) {
    FILE *stream = path_kind_of(path) == PATH_FILE ? fopen(path, "rb") : NULL;
    if (!stream) {
        return false;
    }
    while (*expected && getc(stream) == (unsigned char)*expected) {
        expected++;
    }
    const bool agrees = !*expected || feof(stream);
    fclose(stream);
    return agrees;
}

typedef struct comment {
    char text[80];
} comment;

// Heads a scene.yaml that a resume has changed, so that all of the run's checkpoints still know it.
static comment origin_comment(const char *first_scene) {
    comment line;
    snprintf(line.text, sizeof line.text,
             "# Rewritten on a resume. The run's first scene.yaml had CRC-32 %08lx.\n",
             crc32_z(0, (const unsigned char *)first_scene, strlen(first_scene)));
    return line;
}

// A scene.yaml that is cut short still counts. With none at all, the probes must be long enough.
static bool is_own_folder(const char *folder, const bookmark_parts *earlier) {
    const path_text scene = path_join(folder, SCENE_FILE);
    if (earlier->probe_bytes == 0) {
        return false;
    }
    if (path_kind_of(scene.text) == PATH_ABSENT) {
        return path_size(path_join(folder, PROBES_FILE).text) >= earlier->probe_bytes &&
               path_kind_of(path_join(folder, particle_series.index).text) == PATH_FILE;
    }
    return file_agrees(scene.text, origin_comment(earlier->scene).text) ||
           (path_size(scene.text) <= strlen(earlier->scene) &&
            file_agrees(scene.text, earlier->scene));
}

// ---- Starting

shoal_status recording_open(const options *opts, const char *bookmark, recording **opened,
                            shoal_error *error) {
    const bookmark_parts earlier = read_bookmark(bookmark);
    const path_text result = find_results(opts->out, 0).example;
    const bool continues = is_own_folder(opts->out, &earlier);
    if (*result.text && !continues && !opts->overwrite) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "--out: %s holds another run's results, such as %s; name another folder%s",
                    opts->out, result.text,
                    opts->resume ? ". The checkpoint does not know its " SCENE_FILE
                                   ", so --overwrite would delete every frame there"
                                 : ", or replace them with --overwrite");
    }
    recording *r = *opened = calloc(1, sizeof *r);
    if (!r) {
        return FAIL_NO_MEMORY(error);
    }
    r->opts = opts;
    r->earlier = earlier;
    r->continues = continues;
    r->frames.folder = opts->out;
    r->frames.formats = opts->formats;
    return SHOAL_OK;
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
    } else if (will_write_anew(r, sim, stop_time, &later, &rows, first_frame)) {
        r->stale_end = later.frame_end;
    } else {
        return FAIL(
            error, SHOAL_BAD_INPUT,
            "--out: %s holds results from after the checkpoint that this run would not write anew; "
            "give the same stop, --every and --format as then, or name another folder. "
            "--overwrite drops what came after the checkpoint",
            folder);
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

shoal_status recording_start(recording *r, shoal_sim *sim, double stop_time,
                             const photographer *pictures, shoal_error *error) {
    if (!r) {
        return SHOAL_OK;
    }
    const char *folder = r->opts->out;
    r->pictures = pictures;
    r->frame_times = schedule_after(sim, r->opts->every);
    uint64_t kept_probes = 0;
    TRY(r->continues ? go_on_in_folder(r, sim, stop_time, &kept_probes, error) : SHOAL_OK);
    TRY(write_scene(r, shoal_state_of(sim)->scene, error));
    TRY(count_earlier_frames(r, error));
    TRY(probe_log_open(&r->probes, path_join(folder, PROBES_FILE).text, kept_probes, sim, error));
    return r->opts->every > 0 && r->frames.count == 0 ? write_frame(r, sim, error) : SHOAL_OK;
}

// ---- Going on

void recording_add_probes(recording *r, double time, const double *columns, size_t column_count) {
    if (r) {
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
    TRY(probe_log_flush(&r->probes, error));
    TRY(frames_poll(&r->frames, error));
    return schedule_take_due(&r->frame_times, sim) ? write_frame(r, sim, error) : SHOAL_OK;
}

shoal_status recording_flush(recording *r, text *bookmark, shoal_error *error) {
    if (!r) {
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
    write_bookmark(r, bookmark);
    return bookmark->failed ? FAIL_NO_MEMORY(error) : SHOAL_OK;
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
