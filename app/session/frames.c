#include "session/frames.h"

#include "command_line/options.h"
#include "input/number.h"
#include "observers/files/snapshot.h"
#include "output/whole_file.h"
#include "platform/clock.h"
#include "platform/job.h"
#include "session/results.h"
#include "status.h"

#include <math.h>
#include <stdlib.h>

// Frames in flight may hold this much of the host's memory, or else one frame.
static const double memory_budget = 1 << 30, snapshot_bytes_per_particle = 56;
// An index is rewritten whole, so doing that for each frame would take quadratic time.
static const double seconds_between_indexing = 1;

// ---- The indices

static const char *extension_of(const series_names *series) {
    return series == &grid_series ? ".vti" : ".vtp";
}

static shoal_status write_index(const frames *f, const series_names *series, shoal_error *error) {
    text rows = {0};
    for (size_t i = 0; i < f->written; i++) {
        const frame_entry *entry = &f->entries[i];
        if (series == &solid_series  ? entry->has_solids
            : series == &grid_series ? entry->has_grid
                                     : entry->has_particles) {
            const bool in_pieces = series == &particle_series && entry->in_pieces;
            text_printf(
                &rows, "<DataSet timestep=\"%s\" part=\"0\" file=\"%s\"/>\n",
                number_exact(entry->time).text,
                numbered_file("", series, i, in_pieces ? PIECES_EXTENSION : extension_of(series))
                    .text);
        }
    }
    shoal_status status = rows.failed ? FAIL_NO_MEMORY(error) : SHOAL_OK;
    whole_file file;
    if (status == SHOAL_OK && rows.length > 0 &&
        (status = whole_file_open(&file, path_join(f->folder, series->index).text, error)) ==
            SHOAL_OK) {
        fprintf(file.stream,
                "<?xml version=\"1.0\"?>\n<VTKFile type=\"Collection\" version=\"0.1\">\n"
                "<Collection>\n%s</Collection>\n</VTKFile>\n",
                rows.data);
        status = whole_file_commit(&file, error);
    }
    text_free(&rows);
    return status;
}

static shoal_status write_times(const frames *f, shoal_error *error) {
    whole_file file;
    TRY(whole_file_open(&file, path_join(f->folder, TIMES_FILE).text, error));
    for (size_t i = 0; i < f->written; i++) {
        fprintf(file.stream, "%s\n", number_exact(f->entries[i].time).text);
    }
    return whole_file_commit(&file, error);
}

static shoal_status update_indices(frames *f, shoal_error *error) {
    if (f->indexed < f->written && job_leads()) {
        TRY(write_index(f, &particle_series, error));
        TRY(write_index(f, &solid_series, error));
        TRY(write_index(f, &grid_series, error));
        TRY((f->formats & PARTICLE_FORMATS) == FORMAT_CSV ? write_times(f, error) : SHOAL_OK);
        f->indexed = f->written;
        f->next_indexing = clock_seconds() + seconds_between_indexing;
    }
    return SHOAL_OK;
}

// ---- The jobs

// Ranks write these together, and so not from a thread.
static unsigned formats_at_once(const frames *f) {
    return f->formats & (VOLUME_FORMATS | (this_job.ranks ? PARTICLE_FORMATS : 0));
}

static shoal_status write_files(frame_job *job, shoal_error *error) {
    const char *folder = job->frames->folder;
    for (size_t i = 0; i < FORMAT_COUNT; i++) {
        if (job->frames->formats & PARTICLE_FORMATS & ~formats_at_once(job->frames) & 1U << i) {
            const path_text path =
                numbered_file(folder, &particle_series, job->number, frame_extensions[i]);
            TRY(shoal_snapshot_write(job->snapshot, path.text, error));
        }
    }
    const path_text solids = numbered_file(folder, &solid_series, job->number, ".vtp");
    return job->with_solids ? shoal_snapshot_write_solids(job->snapshot, solids.text, error)
                            : SHOAL_OK;
}

static void run_job(void *self) {
    frame_job *job = self;
    job->status = write_files(job, &job->error);
}

static frame_job *oldest_job(frames *f) {
    return &f->jobs[f->written % f->job_count];
}

// A job that failed stays the oldest, so the indices never pass over a missing frame.
static shoal_status finish_oldest_job(frames *f, shoal_error *error) {
    frame_job *job = oldest_job(f);
    thread_join(job->thread);
    job->thread = NULL;
    if (job->status != SHOAL_OK) {
        return FAIL(error, job->status, "%s", job->error.message);
    }
    f->written++;
    return SHOAL_OK;
}

// Memory for a snapshot is slow to come by, so there is only as much as the writing needs.
static void take_idle_snapshot(frames *f, frame_job *job) {
    for (size_t number = f->count + 1; !job->snapshot && number < f->written + f->job_count;
         number++) {
        frame_job *idle = &f->jobs[number % f->job_count];
        job->snapshot = idle->snapshot;
        idle->snapshot = NULL;
    }
}

static size_t affordable_jobs(const shoal_state *state) {
    const double bytes = snapshot_bytes_per_particle * (double)(state->fluid + state->agents + 1);
    return (size_t)fmax(1, fmin(memory_budget / bytes, MAX_FRAME_JOBS));
}

// ---- The series

static shoal_status append_entry(frames *f, frame_entry entry, shoal_error *error) {
    if (f->count == f->capacity) {
        const size_t capacity = 2 * f->capacity + 64;
        frame_entry *grown = realloc(f->entries, capacity * sizeof *grown);
        if (!grown) {
            return FAIL_NO_MEMORY(error);
        }
        f->entries = grown;
        f->capacity = capacity;
    }
    f->entries[f->count++] = entry;
    f->solid_files += entry.has_solids;
    return SHOAL_OK;
}

static bool has_file(const frames *f, const series_names *series) {
    return path_kind_of(numbered_file(f->folder, series, f->count, extension_of(series)).text) ==
           PATH_FILE;
}

shoal_status frames_add_earlier(frames *f, double time, shoal_error *error) {
    const bool in_pieces =
        path_kind_of(numbered_file(f->folder, &particle_series, f->count, PIECES_EXTENSION).text) ==
        PATH_FILE;
    const frame_entry entry = {time, in_pieces || has_file(f, &particle_series),
                               has_file(f, &solid_series), has_file(f, &grid_series), in_pieces};
    TRY(append_entry(f, entry, error));
    f->written++;
    return SHOAL_OK;
}

static bool has_moved(const shoal_sim *sim, size_t solid) {
    float pose[16];
    shoal_solid_pose(sim, solid, pose);
    for (size_t i = 0; i < LENGTH_OF(pose); i++) {
        if (pose[i] != (i % 5 == 0 ? 1.0F : 0.0F)) {
            return true;
        }
    }
    return false;
}

// Solids that stay where they are, which may be large meshes, are written only once.
static bool solids_are_due(const frames *f, const shoal_sim *sim) {
    for (size_t i = 0; shoal_scene_solid_at(shoal_state_of(sim)->scene, i); i++) {
        if (f->solid_files != 1 || has_moved(sim, i)) {
            return true;
        }
    }
    return shoal_scene_length(shoal_state_of(sim)->scene, "joints") > 0;
}

// What a run on another number of ranks wrote of this frame, and this one does not replace.
static void remove_leftovers(const frames *f, bool in_pieces) {
    const path_text joiner = numbered_file(f->folder, &particle_series, f->count, PIECES_EXTENSION);
    file_remove(in_pieces ? numbered_file(f->folder, &particle_series, f->count, ".vtp").text
                          : joiner.text);
    unsigned rank = in_pieces ? ranks_count(this_job.ranks) : 0;
    while (file_remove(piece_path(joiner.text, rank).text)) {
        rank++;
    }
}

shoal_status frames_add(frames *f, shoal_sim *sim, shoal_error *error) {
    const shoal_state *state = shoal_state_of(sim);
    if (f->job_count == 0) {
        f->job_count = affordable_jobs(state);
    }
    if (f->count - f->written == f->job_count) {
        TRY(finish_oldest_job(f, error));
    }
    for (size_t i = 0; i < FORMAT_COUNT; i++) {
        if (formats_at_once(f) & 1U << i) {
            const path_text path =
                numbered_file(f->folder, &particle_series, f->count,
                              1U << i == FORMAT_VTP ? PIECES_EXTENSION : frame_extensions[i]);
            TRY(shoal_export(sim, path.text, error));
        }
    }
    const bool in_pieces = formats_at_once(f) & FORMAT_VTP;
    if (f->formats & FORMAT_VTP && job_leads()) {
        remove_leftovers(f, in_pieces);
    }
    frame_job *job = &f->jobs[f->count % f->job_count];
    job->frames = f;
    job->number = f->count;
    job->with_solids = (f->formats & FORMAT_VTP) && job_leads() && solids_are_due(f, sim);
    if (job->with_solids || f->formats & PARTICLE_FORMATS & ~formats_at_once(f)) {
        take_idle_snapshot(f, job);
        TRY(shoal_snapshot_take(sim, &job->snapshot, error));
    }
    const frame_entry entry = {state->time, f->formats & FORMAT_VTP, job->with_solids,
                               f->formats & FORMAT_VTI, in_pieces};
    TRY(append_entry(f, entry, error));
    job->thread = thread_start(run_job, job);
    return SHOAL_OK;
}

shoal_status frames_poll(frames *f, shoal_error *error) {
    while (f->written < f->count && thread_is_finished(oldest_job(f)->thread)) {
        TRY(finish_oldest_job(f, error));
    }
    return clock_seconds() >= f->next_indexing ? update_indices(f, error) : SHOAL_OK;
}

shoal_status frames_flush(frames *f, shoal_error *error) {
    while (f->written < f->count) {
        TRY(finish_oldest_job(f, error));
    }
    return update_indices(f, error);
}

void frames_close(frames *f) {
    if (frames_flush(f, NULL) != SHOAL_OK) {
        update_indices(f, NULL);
    }
    for (size_t i = 0; i < MAX_FRAME_JOBS; i++) {
        thread_join(f->jobs[i].thread);
        shoal_snapshot_destroy(f->jobs[i].snapshot);
    }
    free(f->entries);
    *f = (frames){0};
}
