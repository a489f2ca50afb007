// All that the commands ask of app/viewer/. A build without it has app/no_viewer.c in its place.
#ifndef APP_SESSION_VIEWER_H
#define APP_SESSION_VIEWER_H

#include "session/session.h"

// Whether a window can be opened here. If not, `why` says so in a few words.
bool viewer_has_display(shoal_error *why);

// The `view` command. Given an open session, it opens the window, calls session_start, advances
// until the window is closed or session_over, and calls session_finish. It then calls session_close
// itself, in any case, since the simulation must go before the window's context.
shoal_status viewer_run(const options *opts, session *s, shoal_error *error);
// The same for --no-window.
shoal_status viewer_rehearse(const options *opts, session *s, shoal_error *error);

// Pictures with no display, for `run`. Close it after the session; closing a zeroed one is safe.
shoal_status viewer_open_photographer(const options *opts, photographer *pictures,
                                      shoal_error *error);
void viewer_close_photographer(photographer *pictures);

#endif
