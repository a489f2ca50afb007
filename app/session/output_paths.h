// Finding out before a run, and not after it, that its results could not be kept.
#ifndef APP_SESSION_OUTPUT_PATHS_H
#define APP_SESSION_OUTPUT_PATHS_H

#include "command_line/options.h"
#include "output/whole_file.h"

// What keeps other runs out of --out and --checkpoint. Zero it, and release it in any case.
typedef struct output_claims {
    whole_file folder, checkpoint;
} output_claims;

// Creates --out. Refuses a file that cannot be written, that would replace an input or another
// output, or that another run is writing.
shoal_status claim_outputs(const options *opts, const shoal_scene *scene, output_claims *claims,
                           shoal_error *error);
void release_outputs(output_claims *claims);

#endif
