#include "render/stopwatch.h"

#include "gl/gl.h"
#include "platform/clock.h"

void stopwatch_lap(stopwatch *watch, lap part) {
    if (watch) {
        glFinish();
        const double now = clock_seconds();
        watch->seconds[part] += now - watch->last;
        watch->last = now;
    }
}
