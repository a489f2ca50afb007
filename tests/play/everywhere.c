// Every tool, used roughly and at random places, in each built-in scene or in those that are named.
// The run must stay stable, and replay to the same bits.
#include "play/bounds.h"
#include "play/choices.h"
#include "play/game.h"

static vec3 somewhere(const shoal_scene *scene, uint64_t *seed) {
    const bounds domain = domain_bounds(scene);
    vec3 point;
    for (int axis = 0; axis < 3; axis++) {
        point.at[axis] = draw(seed, domain.low.at[axis], domain.high.at[axis]);
    }
    return point;
}

// A quick stroke, of a fifth of a second.
static void use_somewhere(game *g, tool with, uint64_t *seed) {
    const shoal_scene *scene = shoal_state_of(g->sim)->scene;
    const bounds domain = domain_bounds(scene);
    const vec3 size = vec3_sub(domain.high, domain.low);
    double spacing = 0;
    shoal_scene_numbers(scene, "fluid.spacing", &spacing, 1);
    tool_use use = {with, .along = {0, 0, -1}, .up = {0, 1, 0},
                    .radius = fmax(size.y * (with < TOOL_POUR ? 0.25 : 0.06), 1.5 * spacing)};
    vec3_store(somewhere(scene, seed), use.at);
    vec3_store(somewhere(scene, seed), use.from);
    const tool_choices choices = choices_for(with, g->sim);
    snprintf(use.subject, sizeof use.subject, "%s",
             choices.names[(int)draw(seed, 0, choices.count)]);
    if (with == TOOL_GRAB || with == TOOL_ERASE) {
        const size_t index = (size_t)draw(seed, 0, (double)shoal_scene_length(scene, "solids"));
        const shoal_solid *solid = shoal_scene_solid_at(scene, index);
        if (!solid || solid->container) {
            return;
        }
        snprintf(use.subject, sizeof use.subject, "%s%s", with == TOOL_ERASE ? "solids." : "",
                 solid->name);
        vec3_store(solid_center(g->sim, index), use.at);
    }
    const double second = g->user.drag.second, end = shoal_state_of(g->sim)->time + 0.4 * second;
    print_message("step %llu: tool %d %s\n", (unsigned long long)shoal_state_of(g->sim)->step, with,
                  use.subject);
    player_add(&g->user, &use);
    if (with <= TOOL_POUR) {
        play_until(g, end - 0.3 * second);
        use.phase = TOOL_MOVED, use.seconds = 0.2 * second;
        vec3_store(vec3_of(use.from), use.at);
        player_add(&g->user, &use);
        use.phase = TOOL_RELEASED;
        player_add(&g->user, &use);
    }
    play_until(g, end);
}

static void every_tool_can_be_used(void **state) {
    const char *scene_name = *state;
    shoal_scene *scene = NULL;
    uint64_t seed = 1;
    assert_ok(shoal_scene_load(scene_name, NULL, 0, &scene, &last_error));
    if (strncmp(scene_name, "play-", 5) != 0) {
        assert_ok(shoal_scene_rescale(scene, 5000, NULL, 0, &last_error));
    }
    const bool has_fluid = shoal_scene_numbers(scene, "fluid.spacing", NULL, 0) > 0;
    game g = game_of(scene);
    shoal_scene_numbers(shoal_state_of(g.sim)->scene, "view.speed", &g.user.drag.second, 1);
    static const tool order[] = {
        TOOL_BOAT, TOOL_BALL, TOOL_GRAB, TOOL_BOX,  TOOL_WALL, TOOL_GRAB,  TOOL_GAUGE, TOOL_STIR,
        TOOL_PULL, TOOL_PUSH, TOOL_POUR, TOOL_LURE, TOOL_GRAB, TOOL_SCARE, TOOL_ERASE, TOOL_GRAB};
    for (size_t i = 0; i < sizeof order / sizeof *order; i++) {
        if (has_fluid || (order[i] != TOOL_GAUGE && order[i] != TOOL_BOAT)) {
            use_somewhere(&g, order[i], &seed);
        }
        if (*g.user.refusal.message) {
            print_message("refused: %s\n", g.user.refusal.message);
            *g.user.refusal.message = 0;
        }
    }
    assert_replays(g.sim);
    end_game(&g);
}

int main(int argc, char **argv) {
    int failed = 0;
    shoal_builtin builtin;
    for (int i = 0; argc > 1 ? i + 1 < argc : shoal_builtin_at((size_t)i, &builtin); i++) {
        char *name = argc > 1 ? argv[i + 1] : builtin.name;
        const struct CMUnitTest tests[] = {{name, every_tool_can_be_used, .initial_state = name}};
        failed += cmocka_run_group_tests(tests, NULL, NULL);
    }
    return failed;
}
