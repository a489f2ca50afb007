// The OpenCL queue behind a window: in a context shared with OpenGL where the drivers allow it.
#ifndef VIEWER_INTEROP_SHARING_H
#define VIEWER_INTEROP_SHARING_H

#include "command_line/options.h"

typedef struct sharing {
    cl_context context;
    cl_command_queue queue;
    const char *obstacle; // why the particles are copied; NULL where they are shared
} sharing;

// Such as native_context_properties.
typedef bool (*context_namer)(cl_context_properties pairs[4]);

// The window's context must be current. Close it whatever this returns.
shoal_status sharing_open(sharing *link, cl_device_id device, interop_choice choice,
                          context_namer name_context, shoal_error *error);
void sharing_close(sharing *link);

#endif
