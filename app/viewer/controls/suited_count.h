// How many particles a device can keep moving in a window.
#ifndef VIEWER_CONTROLS_SUITED_COUNT_H
#define VIEWER_CONTROLS_SUITED_COUNT_H

#include <shoal/device.h>

// Roughly, in CPU cores that also do the drawing.
double device_strength(cl_device_id device, bool software_drawing);
// For a scene that was written with `own` particles.
uint64_t suited_count(uint64_t own, bool has_fluid, double strength);

#endif
