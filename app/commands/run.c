#include "commands/commands.h"
#include "platform/job.h"
#include "session/viewer.h"
#include "status.h"

#include <math.h>

static shoal_status run_session(const options *opts, session *s, photographer *pictures,
                                double wall_seconds, shoal_error *error) {
    if (options_want_pictures(opts)) {
        TRY(job_agree(job_leads() ? viewer_open_photographer(opts, pictures, error) : SHOAL_OK,
                      error));
    }
    TRY(session_start(s, NULL, pictures, error));
    TRY(session_advance(s, NO_STEP_LIMIT, INFINITY, wall_seconds, error));
    return session_finish(s, NULL, 0, error);
}

shoal_status run_for(const options *opts, double wall_seconds, shoal_error *error) {
    session *s = NULL;
    photographer pictures = {0};
    shoal_status status = session_open(opts, &s, error);
    if (status == SHOAL_OK) {
        status = run_session(opts, s, &pictures, wall_seconds, error);
    }
    session_close(s);
    viewer_close_photographer(&pictures);
    return status;
}

shoal_status command_run(const options *opts, shoal_error *error) {
    return run_for(opts, INFINITY, error);
}
