// `view --no-window`: the frames of a window that keeps real time, one straight after another.
#include "interop/sharing.h"
#include "pictures/darkroom.h"
#include "pictures/offscreen.h"
#include "platform/clock.h"
#include "report/prose.h"
#include "session/viewer.h"
#include "status.h"
#include "window/frame_clock.h"

#include <stdlib.h>

enum { FRAMES_A_SECOND = 60, USUAL_FRAMES = 120 };
enum { FRAMES_A_SAMPLE = 10 }; // one of which is drawn again, part by part

typedef struct rehearsal {
    offscreen *context;
    sharing link;
    studio source;
    darkroom room;
    photographer pictures;
    renderer painter;
    target sheet;
    frame_clock frames;
    stopwatch parts;
    int samples;
} rehearsal;

static shoal_status draw(rehearsal *r, shoal_error *error) {
    TRY(studio_draw(&r->source, &r->painter, &r->sheet, quality_of_a_window(), r->source.set.time,
                    error));
    glFinish();
    return SHOAL_OK;
}

static shoal_status take_frame(rehearsal *r, session *s, double time, shoal_error *error) {
    shoal_sim *sim = session_sim(s);
    const uint64_t step = shoal_state_of(sim)->step;
    const double started = clock_seconds();
    TRY(session_advance(s, NO_STEP_LIMIT, time, INFINITY, error));
    const double stepped = clock_seconds();
    TRY(studio_update(&r->source, sim, error));
    const double fetched = clock_seconds();
    TRY(draw(r, error));
    const double drawn = clock_seconds();
    r->frames.current = (frame_times){.stepping = stepped - started,
                                      .transfer = fetched - stepped,
                                      .drawing = drawn - fetched,
                                      .steps = (double)(shoal_state_of(sim)->step - step)};
    r->frames.hurried += r->source.is_hurried;
    frame_clock_tick(&r->frames, drawn - started);
    r->source.is_hurried |=
        r->frames.recent.whole > 1.0 / FRAMES_A_SECOND && frame_clock_blames_drawing(&r->frames);
    return SHOAL_OK;
}

static shoal_status time_parts(rehearsal *r, shoal_error *error) {
    r->samples++;
    r->parts.last = clock_seconds();
    r->source.tools.timer = &r->parts;
    const shoal_status status = draw(r, error);
    r->source.tools.timer = NULL;
    return status;
}

static shoal_status report(const rehearsal *r, session *s, shoal_error *error) {
    static const char *const names[LAP_COUNT][2] = {
        {"ms_backdrop", "    backdrop"}, {"ms_voxels", "    voxels"},
        {"ms_shadows", "    shadows"},   {"ms_objects", "    objects"},
        {"ms_surface", "    surface"},   {"ms_spray", "    spray"},
        {"ms_finish", "    finish"}};
    summary_entry entries[FRAME_ENTRIES + LAP_COUNT];
    frame_clock_sum_up(&r->frames, r->source.shared, entries);
    for (int part = 0; part < LAP_COUNT; part++) {
        entries[FRAME_ENTRIES + part] =
            (summary_entry){names[part][0], names[part][1], "ms",
                            .number = 1e3 * r->parts.seconds[part] / fmax(r->samples, 1)};
    }
    return session_finish(s, entries, LENGTH_OF(entries), error);
}

static shoal_status rehearse(rehearsal *r, const options *opts, session *s, shoal_error *error) {
    r->room = (darkroom){.source = &r->source, .size = chosen_size(opts)};
    r->pictures = darkroom_photographer(&r->room);
    TRY(check_size(r->room.size, error));
    TRY(sharing_open(&r->link, session_device(s), (interop_choice)opts->interop,
                     offscreen_properties, error));
    r->source.shared = !r->link.obstacle;
    if (r->link.obstacle && !opts->quiet) {
        say("interop: copy, as %s", r->link.obstacle);
    }
    target_fit(&r->sheet, r->room.size.width, r->room.size.height, GL_RGBA8, false);
    TRY(session_start(s, r->link.queue, &r->pictures, error));
    TRY(studio_update(&r->source, session_sim(s), error));

    const bool has_stop = opts->steps != NO_STEP_LIMIT || isfinite(opts->time);
    const uint64_t most = opts->quit_after_frames ? opts->quit_after_frames
                          : has_stop              ? UINT64_MAX
                                                  : USUAL_FRAMES;
    const double first = r->source.set.time, interval = r->source.given.speed / FRAMES_A_SECOND;
    while (r->frames.count < most && !session_over(s)) {
        TRY(take_frame(r, s, first + (double)(r->frames.count + 1) * interval, error));
        TRY(r->frames.count % FRAMES_A_SAMPLE == FRAMES_A_SAMPLE / 2 ? time_parts(r, error)
                                                                     : SHOAL_OK);
    }
    return report(r, s, error);
}

shoal_status viewer_rehearse(const options *opts, session *s, shoal_error *error) {
    rehearsal *r = calloc(1, sizeof *r);
    shoal_status status = r ? offscreen_open(&r->context, error) : FAIL_NO_MEMORY(error);
    if (status != SHOAL_OK) {
        session_close(s);
        free(r);
        return status;
    }
    status = rehearse(r, opts, s, error);
    // The buffers go first, then the simulation, then the contexts that both were in.
    studio_free(&r->source);
    renderer_free(&r->painter);
    target_free(&r->sheet);
    session_close(s);
    darkroom_free(&r->room);
    sharing_close(&r->link);
    offscreen_close(r->context);
    free(r);
    return status;
}
