// Whether a run may write into its --out folder, and what a resumed one keeps of the results there.
#ifndef APP_SESSION_CONTINUATION_H
#define APP_SESSION_CONTINUATION_H

#include "command_line/options.h"
#include "session/bookmark.h"
#include "session/schedule.h"

// Give it the first two, and zero for the rest.
typedef struct continuation {
    const options *opts;
    bookmark_parts earlier;
    bool continues;            // the results in the folder are this run's own
    bool other_probes;         // but its rows up to the checkpoint are not
    unsigned long saved_scene; // the checksum of the checkpoint's, before any --set
    size_t settled_frames;     // how far finished results reach that are being written anew
    double settled_until;
    size_t stale_end;     // the frames before this one are there from before the resume
    uint64_t kept_probes; // bytes of probes.csv
} continuation;

// Refuses a folder with another run's results, and changes nothing.
shoal_status continuation_examine(continuation *c, const shoal_scene *scene, shoal_error *error);
// Refuses to lose what came after the checkpoint, or with --overwrite drops it.
shoal_status continuation_start(continuation *c, const shoal_sim *sim, double stop_time,
                                const schedule *frame_times, shoal_error *error);

// For scene.yaml: a scene with actions as it began, or they would add their entries twice.
const shoal_scene *scene_to_record(const shoal_sim *sim);

#endif
