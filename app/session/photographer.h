// How a session gets pictures of the scene. The session decides when; the viewer draws and encodes.
#ifndef APP_SESSION_PHOTOGRAPHER_H
#define APP_SESSION_PHOTOGRAPHER_H

#include <shoal/shoal.h>
#include <stdio.h>

typedef struct photographer {
    void *self;
    // Draws the present state and writes it as a PNG. The caller checks and closes the stream.
    shoal_status (*write_png)(void *self, shoal_sim *sim, FILE *stream, shoal_error *error);
    // Shows it a state on the way to a picture at time `due`, for what lingers in that. It gives
    // the time of the next that it wants to see, or INFINITY.
    shoal_status (*glance)(void *self, shoal_sim *sim, double due, double *next,
                           shoal_error *error);
    // Starts an encoder for `fps` frames a second. `path` is a temporary file that already exists,
    // with the extension of --video; the session moves it into place after finish_video.
    shoal_status (*start_video)(void *self, const char *path, double fps, shoal_error *error);
    // Draws the present state and appends it `copies` times: a step can be longer than a frame.
    shoal_status (*add_to_video)(void *self, shoal_sim *sim, uint64_t copies, shoal_error *error);
    // Called once after a successful start_video, whatever failed in between.
    shoal_status (*finish_video)(void *self, shoal_error *error);
} photographer;

#endif
