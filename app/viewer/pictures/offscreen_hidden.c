// For systems without EGL.
#include "pictures/offscreen.h"

#include "gl/window.h"
#include "interop/native_context.h"
#include "status.h"

#include <stdlib.h>

struct offscreen {
    window hidden;
};

shoal_status offscreen_open(offscreen **opened, shoal_error *error) {
    offscreen *made = calloc(1, sizeof *made);
    if (!made) {
        return FAIL_NO_MEMORY(error);
    }
    const shoal_status status =
        window_open(&made->hidden, (picture_size){64, 64}, WINDOW_HIDDEN, error);
    if (status != SHOAL_OK) {
        offscreen_close(made);
        return status;
    }
    *opened = made;
    return SHOAL_OK;
}

bool offscreen_properties(cl_context_properties pairs[4]) {
    return native_context_properties(pairs);
}

void offscreen_close(offscreen *context) {
    window_close(&context->hidden);
    free(context);
}
