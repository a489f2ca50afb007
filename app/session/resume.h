// How --resume goes together with the options that describe a scene.
#ifndef APP_SESSION_RESUME_H
#define APP_SESSION_RESUME_H

#include "command_line/options.h"

typedef struct resumption {
    shoal_checkpoint *checkpoint;
    word_list settings;
    shoal_scene *repeated; // the command line's scene, where it describes the checkpoint's run
} resumption;

// The command line that wrote the checkpoint may be given again, with --resume added. Otherwise the
// scene is the checkpoint's. Either way, --set may change what shoal_set can. Close it in any case.
shoal_status resumption_open(const options *opts, resumption *r, shoal_error *error);
shoal_status resumption_start(resumption *r, const shoal_desc *desc, shoal_sim **sim,
                              shoal_error *error);
void resumption_close(resumption *r);

#endif
