#include "commands/commands.h"
#include "input/words.h"
#include "report/json.h"
#include "status.h"

#include <stdio.h>
#include <string.h>

enum { NAME_WIDTH = 14 };

static json_t *scene_json(const shoal_builtin *scene, const char *yaml) {
    return json_pack("{ss so ss*}", "name", scene->name, "summary", json_of_text(scene->summary),
                     "yaml", yaml);
}

static shoal_status list_all(bool as_json, shoal_error *error) {
    json_t *list = as_json ? json_array() : NULL;
    shoal_builtin scene;
    for (size_t i = 0; shoal_builtin_at(i, &scene); i++) {
        if (as_json) {
            json_put(&list, NULL, scene_json(&scene, NULL));
        } else {
            printf("%-*s %s\n", NAME_WIDTH, scene.name, scene.summary);
        }
    }
    return as_json ? json_print(json_pack("{so}", "scenes", list), error) : SHOAL_OK;
}

static shoal_status find(const char *name, shoal_builtin *scene, shoal_error *error) {
    nearest_word nearest = {.typed = span_of(name)};
    shoal_builtin best = {0};
    for (size_t i = 0; shoal_builtin_at(i, scene); i++) {
        if (strcmp(scene->name, name) == 0) {
            return SHOAL_OK;
        }
        if (nearest_word_offer(&nearest, scene->name)) {
            best = *scene;
        }
    }
    return nearest_word_is_close(&nearest)
               ? FAIL(error, SHOAL_BAD_INPUT, "no built-in scene is called '%s'; did you mean %s?",
                      name, best.name)
               : FAIL(error, SHOAL_BAD_INPUT,
                      "no built-in scene is called '%s'; `shoal scenes` lists them", name);
}

static shoal_status print_one(const char *name, bool as_json, shoal_error *error) {
    shoal_builtin scene;
    TRY(find(name, &scene, error));
    if (!as_json) {
        fputs(scene.yaml, stdout);
        return SHOAL_OK;
    }
    return json_print(scene_json(&scene, scene.yaml), error);
}

shoal_status command_scenes(const options *opts, shoal_error *error) {
    return opts->operands.count ? print_one(opts->operands.items[0], opts->json, error)
                                : list_all(opts->json, error);
}
