// Times the parts of a picture. It waits for each, so the whole takes longer than it otherwise
// would.
#ifndef VIEWER_RENDER_STOPWATCH_H
#define VIEWER_RENDER_STOPWATCH_H

typedef enum lap {
    LAP_BACKDROP,
    LAP_VOXELS,
    LAP_SHADOWS,
    LAP_OBJECTS, // solids, agents and spheres
    LAP_SURFACE,
    LAP_SPRAY,
    LAP_FINISH, // glass, and the smoothing or scaling of the canvas
    LAP_COUNT,
} lap;

typedef struct stopwatch {
    double last; // on the clock
    double seconds[LAP_COUNT];
} stopwatch;

// Adds the time since `last` to a part. Does nothing to NULL.
void stopwatch_lap(stopwatch *watch, lap part);

#endif
