#include "interop/particle_feed.h"

#include "simulation/gathering.h"
#include "status.h"

shoal_status particle_feed_update(particle_feed *feed, particle_buffer *all, particle_source from,
                                  shoal_error *error) {
    const shoal_state *state = shoal_state_of(from.sim);
    const uint64_t count = from.kind == SHOAL_FLUID ? state->fluid : state->agents;
    if (!gathering_is_needed(from.sim)) {
        return particle_buffer_fill(all, &from, count, error);
    }
    feed->source = from;
    *all = (particle_buffer){.count = (size_t)count, .feed = feed};
    return SHOAL_OK;
}

shoal_status particle_feed_status(const particle_feed *feed, shoal_error *error) {
    return feed->status == SHOAL_OK ? SHOAL_OK
                                    : FAIL(error, feed->status, "%s", feed->error.message);
}

const particle_buffer *particle_feed_next(const particle_buffer *all, const particle_buffer *last) {
    particle_feed *feed = all->feed;
    if (!feed) {
        return !last && all->count > 0 ? all : NULL;
    }
    const uint64_t before = last ? feed->fetched : 0;
    const size_t count = gathering_choose_batch(feed->source.sim, feed->source.kind, before);
    if (feed->status == SHOAL_OK) {
        glFinish(); // or the driver would keep the batches that it has yet to draw
        feed->status = particle_buffer_fill(&feed->batch, &feed->source, count, &feed->error);
    }
    feed->fetched = before + count;
    return count > 0 && feed->status == SHOAL_OK ? &feed->batch : NULL;
}
