// Where several ranks share a run, the one that draws must not hold all particles. So each pass
// takes them in batches, which are fetched as it goes. In a single process there is one batch.
//
//     FOR_EACH_BATCH (batch, &set->fluid) {
//         particle_buffer_draw(batch);
//     }
#ifndef VIEWER_INTEROP_PARTICLE_FEED_H
#define VIEWER_INTEROP_PARTICLE_FEED_H

#include "interop/particle_buffer.h"

// Zero-initialise it.
typedef struct particle_feed {
    particle_source source;
    particle_buffer batch;
    uint64_t fetched;    // in this pass, with the present batch
    shoal_status status; // the first failure, after which there are no batches
    shoal_error error;
} particle_feed;

// Brings `all` up to date: it holds the particles, or on ranks it gets them from `feed`.
shoal_status particle_feed_update(particle_feed *feed, particle_buffer *all, particle_source from,
                                  shoal_error *error);
// Whether any batch has failed to come. Ask after drawing.
shoal_status particle_feed_status(const particle_feed *feed, shoal_error *error);

// The batch after `last`, which is NULL for the first. None is empty. It changes no state of
// OpenGL but the bound vertex array and its buffer.
const particle_buffer *particle_feed_next(const particle_buffer *all, const particle_buffer *last);

#define FOR_EACH_BATCH(batch, all)                                                                 \
    for (const particle_buffer *batch = NULL; ((batch) = particle_feed_next(all, batch));) // NOLINT

#endif
