// Stands in for app/viewer/ in a build without OpenGL.
#include "session/viewer.h"
#include "status.h"

#define NO_VIEWER "this shoal was built without the viewer (SHOAL_VIEWER=OFF)"

bool viewer_has_display(shoal_error *why) {
    describe_error(why, NO_VIEWER);
    return false;
}

shoal_status viewer_run(const options *opts, session *s, shoal_error *error) {
    (void)opts;
    session_close(s);
    return FAIL(error, SHOAL_FAILED, NO_VIEWER "; `shoal run` needs no window");
}

shoal_status viewer_rehearse(const options *opts, session *s, shoal_error *error) {
    return viewer_run(opts, s, error);
}

shoal_status viewer_open_photographer(const options *opts, photographer *pictures,
                                      shoal_error *error) {
    (void)opts;
    (void)pictures;
    return FAIL(error, SHOAL_FAILED, NO_VIEWER ", so it cannot draw pictures");
}

void viewer_close_photographer(photographer *pictures) {
    (void)pictures;
}
