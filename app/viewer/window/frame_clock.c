#include "window/frame_clock.h"

#include "gl/gl.h"

#include <math.h>
#include <string.h>

enum { WARM_UP_FRAMES = 3 };

static frame_times combine(frame_times a, double a_weight, frame_times b, double b_weight) {
    return (frame_times){.whole = a_weight * a.whole + b_weight * b.whole,
                         .stepping = a_weight * a.stepping + b_weight * b.stepping,
                         .transfer = a_weight * a.transfer + b_weight * b.transfer,
                         .drawing = a_weight * a.drawing + b_weight * b.drawing,
                         .steps = a_weight * a.steps + b_weight * b.steps};
}

void frame_clock_tick(frame_clock *clock, double whole) {
    const double memory_seconds = 0.4;
    const bool warming = clock->count++ <= WARM_UP_FRAMES;
    const double kept = warming ? 0 : exp(-whole / memory_seconds);
    clock->current.whole = whole;
    clock->costly = clock->current.drawing > 1.0 / 60 / 3 ? clock->costly + 1 : 0;
    clock->recent = combine(clock->recent, kept, clock->current, 1 - kept);
    clock->total = combine(clock->total, warming ? 0 : 1, clock->current, 1);
    clock->current = (frame_times){0};
}

bool frame_clock_blames_drawing(const frame_clock *clock) {
    return clock->costly > 2 * WARM_UP_FRAMES; // and not only those that compiled a shader
}

void frame_clock_sum_up(const frame_clock *clock, bool shared,
                        summary_entry entries[FRAME_ENTRIES]) {
    const double counted = fmax((double)clock->count - WARM_UP_FRAMES, 1);
    const frame_times mean = combine(clock->total, 1 / counted, clock->total, 0);
    const double drawing = mean.transfer + mean.drawing;
    const summary_entry found[FRAME_ENTRIES] = {
        {"renderer", "drawn with", .word = gl_renderer()},
        {"interop", "interop", .word = shared ? "shared" : "copy"},
        {"frames", "frames", "in all", .number = (double)clock->count},
        {"hurried_frames", "  hurried", "once the scene had fallen behind",
         .number = (double)clock->hurried},
        {"frames_per_second", "frame rate", "a second",
         .number = mean.whole > 0 ? 1 / mean.whole : 0},
        {"steps_per_frame", "steps", "a frame", .number = mean.steps},
        {"ms_per_frame", "work", "ms a frame, without the swap",
         .number = 1e3 * (mean.stepping + drawing)},
        {"ms_drawing", "  drawing", "ms", .number = 1e3 * drawing},
        {"ms_transfer", "    transfer", "ms", .number = 1e3 * mean.transfer},
    };
    memcpy(entries, found, sizeof found);
}
