// All that goes into --out: the resolved scene, the probes and the frames.
// session/bookmark.h says what a bookmark is.
#ifndef APP_SESSION_RECORDING_H
#define APP_SESSION_RECORDING_H

#include "command_line/options.h"
#include "compute/text.h"
#include "session/photographer.h"

// Every call but recording_open does nothing to a NULL recording.
typedef struct recording recording;

// Refuses a folder with another run's results, and changes nothing yet. `bookmark` is "" for a new
// run, and must last until recording_start.
shoal_status recording_open(const options *opts, const shoal_scene *scene, const char *bookmark,
                            recording **opened, shoal_error *error);
// Refuses to lose what came after the checkpoint, if the run would stop before it is written anew.
shoal_status recording_start(recording *r, shoal_sim *sim, double stop_time,
                             const photographer *pictures, shoal_error *error);
// Keeps as much as it can, even after a failure.
void recording_close(recording *r);

void recording_add_probes(recording *r, double time, const double *columns, size_t column_count);
// The moment of the next frame, or INFINITY.
double recording_next_time(const recording *r);
shoal_status recording_write_due(recording *r, shoal_sim *sim, shoal_error *error);

// Waits until everything so far is in its file. With a `bookmark` to append to, also until it would
// survive a power cut.
shoal_status recording_flush(recording *r, text *bookmark, shoal_error *error);

// What a run writes between its last checkpoint and a kill or a failure may be replaced by other
// results on a resume. These say that a checkpoint is on the disk, and that the run ended in order.
shoal_status recording_note_checkpoint(recording *r, const shoal_sim *sim, shoal_error *error);
void recording_note_end(recording *r);

#endif
