// The parts that a simulation can have, as the scene reader knows them.
#ifndef SIM_SIMULATION_PARTS_H
#define SIM_SIMULATION_PARTS_H

#include "scene/section.h"

extern const scene_section *const shoal_sections[];

#endif
