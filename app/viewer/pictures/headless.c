// The photographer of `run`, which has no window.
#include "pictures/darkroom.h"
#include "pictures/offscreen.h"
#include "session/viewer.h"
#include "status.h"

#include <stdlib.h>

typedef struct headless {
    darkroom room; // first, so that the photographer's `self` leads back here
    studio source;
    offscreen *context;
} headless;

shoal_status viewer_open_photographer(const options *opts, photographer *pictures,
                                      shoal_error *error) {
    offscreen *context = NULL;
    TRY(offscreen_open(&context, error));
    headless *h = calloc(1, sizeof *h);
    if (!h) {
        offscreen_close(context);
        return FAIL_NO_MEMORY(error);
    }
    h->context = context;
    h->room = (darkroom){.source = &h->source, .size = chosen_size(opts)};
    *pictures = darkroom_photographer(&h->room);
    return check_size(h->room.size, error);
}

void viewer_close_photographer(photographer *pictures) {
    headless *h = pictures->self;
    if (h) {
        darkroom_free(&h->room);
        studio_free(&h->source);
        offscreen_close(h->context);
        free(h);
    }
    *pictures = (photographer){0};
}
