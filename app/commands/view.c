#include "commands/commands.h"
#include "compute/compute.h"
#include "platform/paths.h"
#include "report/prose.h"
#include "session/viewer.h"
#include "status.h"

#include <math.h>
#include <string.h>

// A first look with no display is short, whatever the device.
static const double first_look_seconds = 10;
enum { FIRST_LOOK_CPU_PARTICLES = 20000 };

static bool can_draw(const options *opts) {
    photographer pictures = {0};
    shoal_error why;
    const bool can = viewer_open_photographer(opts, &pictures, &why) == SHOAL_OK;
    viewer_close_photographer(&pictures);
    if (!can) {
        say("no picture will be saved: %s", why.message);
    }
    return can;
}

static path_text unused_picture_name(void) {
    path_text name = {"shoal.png"};
    for (int i = 2; path_kind_of(name.text) != PATH_ABSENT; i++) {
        snprintf(name.text, sizeof name.text, "shoal-%d.png", i);
    }
    return name;
}

// Someone who typed just `shoal` on a server still gets to see it work.
static shoal_status take_first_look(const options *given, shoal_error *error) {
    options opts = *given;
    opts.command = COMMAND_RUN;
    cl_device_id device;
    TRY(shoal_device_find(opts.device, &device, error));
    if (!opts.particles && !opts.settings.count && compute_traits_of(device).is_cpu) {
        opts.particles = FIRST_LOOK_CPU_PARTICLES;
        opts.particles_suit_device = true;
    }
    const path_text picture = unused_picture_name();
    if (!opts.screenshot && path_is_writable(".") && can_draw(&opts)) {
        opts.screenshot = picture.text;
    }
    const bool has_stop = opts.steps != NO_STEP_LIMIT || isfinite(opts.time);
    TRY(run_for(&opts, has_stop ? INFINITY : first_look_seconds, error));
    if (opts.screenshot) {
        say("saved a picture as %s", opts.screenshot);
    }
    return SHOAL_OK;
}

// `shoal rnu` is read as a scene's name.
static void suggest_command(const options *opts, shoal_error *error) {
    const char *word = opts->operands.count && !opts->command_named ? opts->operands.items[0] : "";
    const char *meant = *word && path_kind_of(word) == PATH_ABSENT ? command_like(word) : NULL;
    if (meant) {
        describe_error(error, "unknown command or scene '%s'; did you mean %s?", word, meant);
    }
}

shoal_status command_view(const options *opts, shoal_error *error) {
    shoal_error why;
    const bool bare = !opts->command_named && opts->operands.count == 0 && !opts->resume;
    if (bare && !opts->no_window && !viewer_has_display(&why)) {
        say("no display (%s), so `" DEFAULT_SCENE "` runs headless", why.message);
        return take_first_look(opts, error);
    }
    session *s = NULL;
    const shoal_status status = session_open(opts, &s, error);
    if (status != SHOAL_OK) {
        session_close(s);
        suggest_command(opts, error);
        return status;
    }
    return (opts->no_window ? viewer_rehearse : viewer_run)(opts, s, error);
}
