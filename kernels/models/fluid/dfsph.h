// How DFSPH's iterations are scheduled.
#ifndef KERNELS_MODELS_FLUID_DFSPH_H
#define KERNELS_MODELS_FLUID_DFSPH_H

// The host queues all of them. Those after convergence do nothing.
enum { DIVERGENCE_ITERATIONS = 2, DENSITY_ITERATIONS = 24 };

#endif
