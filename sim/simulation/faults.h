// What the user is told when the device has stopped the clock.
#ifndef SIM_SIMULATION_FAULTS_H
#define SIM_SIMULATION_FAULTS_H

#include "simulation/simulation.h"

// The clock's fault, with its step, its place and a cure.
shoal_status report_fault(const shoal_sim *sim, shoal_error *error);
// Births that the device has no room for.
shoal_status report_full(const shoal_sim *sim, shoal_error *error);

#endif
