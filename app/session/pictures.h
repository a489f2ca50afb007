// The photographer's work, put into files that appear whole or not at all.
#ifndef APP_SESSION_PICTURES_H
#define APP_SESSION_PICTURES_H

#include "output/whole_file.h"
#include "session/photographer.h"
#include "session/schedule.h"

shoal_status write_picture(const photographer *pictures, shoal_sim *sim, const char *path,
                           shoal_error *error);
// As the photographer's `glance`.
shoal_status give_glance(const photographer *pictures, shoal_sim *sim, double due, double *next,
                         shoal_error *error);

// Every call but video_start does nothing to a zeroed one.
typedef struct video {
    const photographer *pictures;
    whole_file file;
    schedule frames;
} video;

// Its first frame is the present state.
shoal_status video_start(video *v, const photographer *pictures, const char *path, double fps,
                         shoal_sim *sim, shoal_error *error);
shoal_status video_record_due(video *v, shoal_sim *sim, shoal_error *error);
shoal_status video_finish(video *v, shoal_error *error);

#endif
