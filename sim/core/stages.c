#include "core/stages.h"

#include "platform/clock.h"

static void book(stage_timer *timer, const char *name, double ms) {
    size_t i = 0;
    while (i < timer->stage_count && strcmp(timer->stages[i].name, name) != 0) {
        i++;
    }
    if (i == timer->stage_count && i < MAX_STAGES) {
        timer->stages[timer->stage_count++].name = name;
    }
    if (i < MAX_STAGES) {
        timer->total_ms[i] += ms;
    }
}

static cl_event enqueue_marker(compute *c) {
    cl_event marker = NULL;
    compute_check(c, clEnqueueMarkerWithWaitList(c->queue, 0, NULL, &marker), "timing a stage");
    return marker;
}

// In nanoseconds, or 0 if the queue does not profile. Releases the marker.
static cl_ulong take_end(cl_event marker) {
    cl_ulong end = 0;
    clGetEventProfilingInfo(marker, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL);
    clReleaseEvent(marker);
    return end;
}

static cl_ulong device_time(compute *c) {
    cl_event marker = enqueue_marker(c);
    compute_finish(c);
    return marker ? take_end(marker) : 0;
}

// Mesa 22's rusticl gives every event the same time.
static bool markers_tell_time(compute *c) {
    const cl_ulong earlier = device_time(c);
    return device_time(c) > earlier;
}

void stages_collect(stage_timer *timer, uint64_t steps) {
    cl_ulong previous = 0;
    for (size_t i = 0; i < timer->mark_count; i++) {
        const stage_mark *mark = &timer->marks[i];
        const cl_ulong end = mark->event ? take_end(mark->event) : mark->host_ns;
        if (mark->name && previous) {
            book(timer, mark->name, end > previous ? (double)(end - previous) * 1e-6 : 0);
        }
        previous = end;
    }
    timer->mark_count = 0;
    timer->steps += steps;
    for (size_t i = 0; i < timer->stage_count && timer->steps > 0; i++) {
        timer->stages[i].ms = timer->total_ms[i] / (double)timer->steps;
    }
}

void stages_switch(stage_timer *timer, compute *c, bool on) {
    stages_collect(timer, 0);
    if (on) {
        memset(timer, 0, sizeof *timer);
        timer->by_host = !markers_tell_time(c);
    }
    timer->on = on;
}

static void enqueue_mark(stage_timer *timer, compute *c, const char *name) {
    stage_mark mark = {.name = name};
    if (timer->by_host) {
        compute_finish(c);
        mark.host_ns = (cl_ulong)(clock_seconds() * 1e9);
    } else {
        mark.event = enqueue_marker(c);
    }
    timer->marks[timer->mark_count++] = mark;
}

void stages_mark(stage_timer *timer, compute *c, const char *name) {
    if (!timer->on || !compute_ok(c)) {
        return;
    }
    enqueue_mark(timer, c, name);
    if (timer->mark_count == MAX_STAGE_MARKS) {
        compute_finish(c);
        stages_collect(timer, 0);
        enqueue_mark(timer, c, NULL);
    }
}
