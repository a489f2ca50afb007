// A game loop: each frame looks at a floating ball, steers a paddle to push it into the goal, and
// reads the water as a renderer would.
#include <math.h>
#include <shoal/shoal.h>
#include <stdio.h>
#include <stdlib.h>

static const char pool[] =
    "dimensions: 2\n"
    "domain: {max: [2, 1]}\n"
    "fluid: {solver: dfsph, spacing: 0.025, fill: [{box: {min: [0, 0], max: [2, 0.4]}}]}\n"
    "solids:\n"
    "  - {name: paddle, box: {min: [0.2, 0.3], max: [0.26, 0.6]}}\n"
    "  - {name: ball, sphere: {center: [0.6, 0.4], radius: 0.08}, motion: free}\n"
    "probes:\n"
    "  - {name: paddle, measure: position, of: paddle}\n"
    "  - {name: ball, measure: position, of: ball}\n";

enum { PADDLE, PADDLE_X_COLUMN = 0, BALL_X_COLUMN = 2, FRAMES_A_SECOND = 30 };
static const double goal = 1.5; // m

static shoal_status play(shoal_sim *sim, shoal_array water, shoal_error *error) {
    for (int frame = 1; frame <= 10 * FRAMES_A_SECOND; frame++) {
        const double ball = shoal_column_at(sim, BALL_X_COLUMN)->last;
        const double paddle = shoal_column_at(sim, PADDLE_X_COLUMN)->last;
        if (ball > goal) {
            printf("the ball is in the goal after %d frames\n", frame);
            break;
        }
        // The player: toward the ball, and faster the further away it is.
        const shoal_drive_desc stroke = {.velocity = {fmin(3 * (ball - paddle), 0.6)}};
        if (shoal_drive(sim, PADDLE, &stroke, error) ||
            shoal_advance(sim, UINT64_MAX, (double)frame / FRAMES_A_SECOND, INFINITY, error) ||
            shoal_read(sim, SHOAL_FLUID, &water, 1, error)) {
            return SHOAL_FAILED;
        }
    }
    return SHOAL_OK;
}

int main(void) {
    shoal_error error;
    shoal_scene *scene = NULL;
    shoal_sim *sim = NULL;
    if (shoal_scene_parse("pool", pool, sizeof pool - 1, &scene, &error) ||
        shoal_create(&(shoal_desc){.scene = scene}, &sim, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    const size_t bytes = shoal_state_of(sim)->fluid * sizeof(float[3]);
    const shoal_array water = {"position", bytes, .data = malloc(bytes)};
    const shoal_status status = play(sim, water, &error);
    if (status != SHOAL_OK) {
        fprintf(stderr, "%s\n", error.message);
    }
    free(water.data);
    shoal_destroy(sim);
    shoal_scene_destroy(scene);
    return (int)status;
}
