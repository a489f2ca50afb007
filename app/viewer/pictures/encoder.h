// Video through the ffmpeg program: a GIF where the path says so, otherwise H.264 or the like.
#ifndef VIEWER_PICTURES_ENCODER_H
#define VIEWER_PICTURES_ENCODER_H

#include "command_line/options.h"
#include "pictures/image.h"
#include "platform/paths.h"
#include "platform/process.h"

typedef struct encoder {
    process ffmpeg;
    char output[sizeof(path_text) + 8];
    // A GIF has one palette, which is known only after the last frame. Till then they wait on disk.
    shared_file frames, palette;
} encoder;

shoal_status encoder_start(encoder *e, const char *path, picture_size size, double fps,
                           shoal_error *error);
shoal_status encoder_add(encoder *e, const image *frame, shoal_error *error);
shoal_status encoder_finish(encoder *e, shoal_error *error);

#endif
