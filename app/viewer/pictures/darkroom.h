// Turns a studio's scene into the pictures and the video that a session asks for.
#ifndef VIEWER_PICTURES_DARKROOM_H
#define VIEWER_PICTURES_DARKROOM_H

#include "panel/panel.h"
#include "pictures/encoder.h"
#include "session/photographer.h"
#include "studio/studio.h"

// Set the first two fields and zero the rest.
typedef struct darkroom {
    studio *source;
    picture_size size; // may change between pictures; a video keeps its first

    renderer painter;
    target sheet;
    image pixels;
    caption *legend;
    encoder video;
    picture_size video_size;
} darkroom;

// The size of --size, or else the usual one.
picture_size chosen_size(const options *opts);
// SHOAL_BAD_INPUT for a size that the graphics driver cannot draw.
shoal_status check_size(picture_size size, shoal_error *error);

photographer darkroom_photographer(darkroom *room);
void darkroom_free(darkroom *room);

#endif
