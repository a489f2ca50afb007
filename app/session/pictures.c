#include "session/pictures.h"

#include "input/words.h"
#include "platform/job.h"
#include "simulation/gathering.h"
#include "status.h"

#include <math.h>

static shoal_status commit_if_ok(whole_file *file, shoal_status status, shoal_error *error) {
    if (status == SHOAL_OK) {
        return whole_file_commit(file, error);
    }
    whole_file_discard(file);
    return status;
}

static shoal_status write_png(const photographer *pictures, shoal_sim *sim, const char *path,
                              shoal_error *error) {
    whole_file file;
    TRY(whole_file_open(&file, path, error));
    return commit_if_ok(&file, pictures->write_png(pictures->self, sim, file.stream, error), error);
}

shoal_status write_picture(const photographer *pictures, shoal_sim *sim, const char *path,
                           shoal_error *error) {
    return gathering_end(
        sim, gathering_begin(sim) ? write_png(pictures, sim, path, error) : SHOAL_OK, error);
}

shoal_status give_glance(const photographer *pictures, shoal_sim *sim, double due, double *next,
                         shoal_error *error) {
    union {
        double time;
        int64_t bits;
    } wanted = {0}; // which the other ranks leave at 0
    TRY(gathering_end(sim,
                      gathering_begin(sim)
                          ? pictures->glance(pictures->self, sim, due, &wanted.time, error)
                          : SHOAL_OK,
                      error));
    wanted.bits = ranks_reduce_one(this_job.ranks, wanted.bits, RANKS_SUM);
    *next = wanted.time;
    return SHOAL_OK;
}

static shoal_status start_encoder(video *v, const photographer *pictures, const char *path,
                                  double fps, shoal_error *error) {
    TRY(whole_file_open_ending(&v->file, path, has_suffix(path, ".gif") ? ".gif" : ".mp4", error));
    const char *temporary = v->file.temporary.text;
    const shoal_status status =
        pictures->start_video(pictures->self, *temporary ? temporary : path, fps, error);
    if (status != SHOAL_OK) {
        whole_file_discard(&v->file);
        return status;
    }
    v->pictures = pictures;
    return SHOAL_OK;
}

static shoal_status add_frames(video *v, shoal_sim *sim, uint64_t copies, shoal_error *error) {
    const photographer *by = v->pictures;
    return gathering_end(
        sim, gathering_begin(sim) ? by->add_to_video(by->self, sim, copies, error) : SHOAL_OK,
        error);
}

shoal_status video_start(video *v, const photographer *pictures, const char *path, double fps,
                         shoal_sim *sim, shoal_error *error) {
    // A GIF counts in hundredths of a second, and players stretch a frame of less than two.
    fps = has_suffix(path, ".gif") ? fmin(fps, 50) : fps;
    TRY(job_agree(job_leads() ? start_encoder(v, pictures, path, fps, error) : SHOAL_OK, error));
    v->frames = schedule_after(sim, 1 / fps);
    return add_frames(v, sim, 1, error);
}

shoal_status video_record_due(video *v, shoal_sim *sim, shoal_error *error) {
    const uint64_t copies = schedule_take_due(&v->frames, sim);
    return copies ? add_frames(v, sim, copies, error) : SHOAL_OK;
}

shoal_status video_finish(video *v, shoal_error *error) {
    const photographer *pictures = v->pictures;
    v->pictures = NULL;
    v->frames = (schedule){0};
    return pictures ? commit_if_ok(&v->file, pictures->finish_video(pictures->self, error), error)
                    : SHOAL_OK;
}
