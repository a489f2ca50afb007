#include "pictures/darkroom.h"

#include "status.h"

picture_size chosen_size(const options *opts) {
    return opts->size.width > 0 ? opts->size : (picture_size){1280, 720};
}

shoal_status check_size(picture_size size, shoal_error *error) {
    GLint most = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &most);
    if (size.width > most || size.height > most) {
        return FAIL(error, SHOAL_BAD_INPUT, "--size %dx%d: %s draws at most %d pixels a side",
                    size.width, size.height, gl_renderer(), most);
    }
    return SHOAL_OK;
}

static shoal_status develop(darkroom *room, shoal_sim *sim, picture_size size, shoal_error *error) {
    TRY(studio_update(room->source, sim, error));
    target_fit(&room->sheet, size.width, size.height, GL_RGBA8, false);
    TRY(studio_draw(room->source, &room->painter, &room->sheet, QUALITY_BEST,
                    shoal_state_of(sim)->time, error));
    caption_draw(&room->legend, room->source, size.width, size.height);
    return image_read(&room->pixels, &room->sheet, error);
}

static shoal_status write_png(void *self, shoal_sim *sim, FILE *stream, shoal_error *error) {
    darkroom *room = self;
    TRY(develop(room, sim, room->size, error));
    return image_write_png(&room->pixels, stream, error);
}

static shoal_status glance(void *self, shoal_sim *sim, double due, double *next,
                           shoal_error *error) {
    darkroom *room = self;
    const shoal_state *state = shoal_state_of(sim);
    const stage place = stage_of(state, state->scene);
    *next = INFINITY;
    if (!place.has_fluid || place.flat || key_is(state->scene, "view.style", "spheres")) {
        return SHOAL_OK;
    }
    *next = foam_next_renewal(&place, state->time, due);
    TRY(studio_update(room->source, sim, error));
    return studio_glance(room->source, &room->painter, QUALITY_BEST, error);
}

static shoal_status start_video(void *self, const char *path, double fps, shoal_error *error) {
    darkroom *room = self;
    room->video_size = room->size;
    return encoder_start(&room->video, path, room->size, fps, error);
}

static shoal_status add_to_video(void *self, shoal_sim *sim, uint64_t copies, shoal_error *error) {
    darkroom *room = self;
    TRY(develop(room, sim, room->video_size, error));
    for (uint64_t i = 0; i < copies; i++) {
        TRY(encoder_add(&room->video, &room->pixels, error));
    }
    return SHOAL_OK;
}

static shoal_status finish_video(void *self, shoal_error *error) {
    darkroom *room = self;
    return encoder_finish(&room->video, error);
}

photographer darkroom_photographer(darkroom *room) {
    return (photographer){room, write_png, glance, start_video, add_to_video, finish_video};
}

void darkroom_free(darkroom *room) {
    caption_free(room->legend);
    renderer_free(&room->painter);
    target_free(&room->sheet);
    image_free(&room->pixels);
}
