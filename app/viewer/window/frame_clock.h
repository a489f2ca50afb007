// Measures the frames: lately for the panel, and over the whole run for the summary.
#ifndef VIEWER_WINDOW_FRAME_CLOCK_H
#define VIEWER_WINDOW_FRAME_CLOCK_H

#include "report/summary.h"

// In wall seconds. The three parts exclude each other, and leave out the swap and any idling.
typedef struct frame_times {
    double whole;
    double stepping, transfer, drawing;
    double steps;
} frame_times;

// Zero-initialise it.
typedef struct frame_clock {
    frame_times current, recent, total;
    uint64_t count, hurried;
    uint64_t costly; // the last so many frames each took over a third of 1/60 s to draw
} frame_clock;

// Ends the current frame, which took `whole` seconds in all.
void frame_clock_tick(frame_clock *clock, double whole);
// Whether a simpler picture would give a simulation that is behind a real share of a frame.
bool frame_clock_blames_drawing(const frame_clock *clock);
// The mean frame. The first few compile shaders, and count only if there were no others.
enum { FRAME_ENTRIES = 9 };
void frame_clock_sum_up(const frame_clock *clock, bool shared,
                        summary_entry entries[FRAME_ENTRIES]);

#endif
