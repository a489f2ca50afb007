#include "models/flocks/goals.h"

#include "input/number.h"
#include "models/flocks/model.h"

extern const part_type goals_part;

static const double most_cells = 0x1p25;

static const scene_key goal_keys[] = {
    {"name", KEY_NAME, FIELD(scene_goal, name), .derived = "goal0, goal1, ...",
     .help = "A rule finds the way to its shape in self->goals.NAME"},
    {"clearance", KEY_NUMBER, FIELD(scene_goal, clearance), .unit = "m", .range = &not_negative,
     .fallback = "0",
     .help = "Ways keep about this far from walls and solids, where there is room"},
    {"cell", KEY_NUMBER, FIELD(scene_goal, cell), .unit = "m", .range = &positive,
     .fallback = "auto",
     .help =
         "The cell size for finding ways; a passage must be three cells wide. All goals use the smallest that is given"},
    {0},
};

static const scene_key keys[] = {
    {"goals", KEY_LIST, ITEMS(scene_goals, items, count),
     EACH(KEY_GROUP, .keys = goal_keys, SHAPE(scene_goal, shape))},
    {0},
};

const scene_goals *goals_in(const shoal_scene *scene) {
    return scene_settings(scene, &goals_part.section);
}

double goals_cell(const shoal_scene *scene) {
    const scene_goals *all = goals_in(scene);
    double cell = INFINITY;
    for (size_t i = 0; i < all->count; i++) {
        cell = fmin(cell, all->items[i].cell);
    }
    return isinf(cell) ? domain_size(scene) / (scene->dimensions == 2 ? 256 : 64) : cell;
}

static shoal_status resolve(shoal_scene *scene) {
    FOR_EACH_ENTRY (n, scene_part(scene, "goals")) {
        scene_goal *goal = n->field;
        TRY(resolve_volume(scene, n, &goal->shape));
        double cells = 1;
        for (int axis = 0; axis < scene->dimensions; axis++) {
            cells *= ceil((scene->domain.max[axis] - scene->domain.min[axis]) /
                          auto_or(goal->cell, goals_cell(scene)));
        }
        if (cells > most_cells) {
            return REJECT(&scene->store->doc, node_child(n, "cell"),
                          "makes %s cells in the domain, and the limit is %.0f",
                          number_rounded(cells, 3).text, most_cells);
        }
    }
    return SHOAL_OK;
}

const part_type goals_part = {
    .section = {keys, .settings_size = sizeof(scene_goals), .resolve = resolve},
    .size = sizeof(part),
    .beyond_ranks = works_over_ranks,
};
