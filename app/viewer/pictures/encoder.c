#include "pictures/encoder.h"

#include "input/number.h"
#include "input/words.h"
#include "output/whole_file.h"
#include "platform/advice.h"
#include "status.h"

#include <errno.h>
#include <string.h>

// A dither that does not crawl.
#define GIF_FILTER "paletteuse=dither=bayer:bayer_scale=4:diff_mode=1"

// Players expect colour at half resolution, which needs even sides.
#define HALF_COLOR_FILTER "vflip,scale=out_color_matrix=bt709,format=yuv420p"
#define FULL_COLOR_FILTER "vflip,scale=out_color_matrix=bt709,format=yuv444p"

#define FFMPEG "ffmpeg", "-v", "error", "-y"

static shoal_status start_ffmpeg(encoder *e, const char *const *arguments, shoal_error *error) {
    if (process_start(&e->ffmpeg, arguments)) {
        return SHOAL_OK;
    }
    if (errno == ENOENT) {
        return FAIL(error, SHOAL_FAILED,
                    "a video needs the ffmpeg program, which is not on the PATH. Install it "
                    "(" TO_GET_FFMPEG "), or save frames with --out DIR --every T --format png");
    }
    return FAIL(error, SHOAL_FAILED, "--video: cannot start ffmpeg: %s", errno_text());
}

static shoal_status close_files(encoder *e, shoal_status status) {
    shared_file_close(&e->frames);
    shared_file_close(&e->palette);
    return status;
}

shoal_status encoder_start(encoder *e, const char *path, picture_size size, double fps,
                           shoal_error *error) {
    char dimensions[32];
    snprintf(dimensions, sizeof dimensions, "%dx%d", size.width, size.height);
    snprintf(e->output, sizeof e->output, "file:%s", path); // so that no name is an option
    const number_text rate = number_exact(fps);
    const char *filter = size.width % 2 || size.height % 2 ? FULL_COLOR_FILTER : HALF_COLOR_FILTER;

    // clang-format off
#define RAW_INPUT FFMPEG, "-f", "rawvideo", "-pixel_format", "rgb24", "-video_size", dimensions, \
                  "-framerate", rate.text, "-i", "pipe:0"
    const char *const gif[] = {RAW_INPUT,
                               "-vf", "vflip", "-c:v", "ffvhuff", "-f", "nut", e->frames.path,
                               "-vf", "palettegen", "-c:v", "png", "-f", "image2pipe",
                               e->palette.path, NULL};
    const char *const film[] = {RAW_INPUT, "-vf", filter, "-colorspace", "bt709", "-crf", "18",
                                "-movflags", "+faststart", e->output, NULL};
    // clang-format on
    if (!has_suffix(path, ".gif")) {
        return start_ffmpeg(e, film, error);
    }
    const path_text folder = path_parent(path); // and not /tmp, which may be memory
    const shoal_status status =
        shared_file_open(&e->frames, folder.text) && shared_file_open(&e->palette, folder.text)
            ? start_ffmpeg(e, gif, error)
            : fail_to_write(folder.text, error);
    return status == SHOAL_OK ? status : close_files(e, status);
}

static shoal_status encoder_failed(shoal_error *error) {
    return FAIL(error, SHOAL_FAILED, "--video: ffmpeg could not write the video");
}

shoal_status encoder_add(encoder *e, const image *frame, shoal_error *error) {
    return fwrite(frame->pixels, image_bytes(frame), 1, e->ffmpeg.input) == 1
               ? SHOAL_OK
               : encoder_failed(error);
}

static shoal_status finish_ffmpeg(encoder *e, shoal_error *error) {
    return process_finish(&e->ffmpeg) ? SHOAL_OK : encoder_failed(error);
}

static shoal_status make_gif(encoder *e, shoal_error *error) {
    // clang-format off
    const char *const arguments[] = {FFMPEG, "-i", e->frames.path, "-i", e->palette.path,
                                     "-lavfi", GIF_FILTER, e->output, NULL};
    // clang-format on
    TRY(start_ffmpeg(e, arguments, error));
    return finish_ffmpeg(e, error);
}

shoal_status encoder_finish(encoder *e, shoal_error *error) {
    const shoal_status status = finish_ffmpeg(e, error);
    return close_files(e, status == SHOAL_OK && e->frames.path[0] ? make_gif(e, error) : status);
}
