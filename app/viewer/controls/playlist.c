#include "controls/playlist.h"

#include "controls/suited_count.h"
#include "session/load_scene.h"
#include "status.h"

#include <stdlib.h>
#include <string.h>

static bool is_dropped(const playlist *list, size_t index) {
    return *list->dropped.text && index + 1 == list->count;
}

bool playlist_is_file(const playlist *list, size_t index) {
    return (list->file && index == 0) || is_dropped(list, index);
}

static const shoal_builtin *builtin_at(const playlist *list, size_t index) {
    return &list->builtins[index - (list->file != NULL)];
}

void playlist_start(playlist *list, const options *opts, cl_device_id device, bool software_drawing,
                    const char *first_name) {
    *list = (playlist){.opts = opts, .device = device, .software_drawing = software_drawing};
    bool built_in = false;
    while (list->count < MOST_SCENES &&
           shoal_builtin_at(list->count, &list->builtins[list->count])) {
        if (strcmp(list->builtins[list->count].name, first_name) == 0) {
            built_in = true;
            list->first = list->current = list->count;
        }
        list->count++;
    }
    if (!built_in && opts->operands.count > 0) {
        list->file = opts->operands.items[0];
        list->count++;
    }
}

size_t playlist_take_file(playlist *list, const char *path) {
    list->count += !*list->dropped.text;
    list->dropped = path_resolved(path);
    return list->count - 1;
}

const char *playlist_name(const playlist *list, size_t index) {
    if (is_dropped(list, index)) {
        return list->dropped.text;
    }
    return playlist_is_file(list, index) ? list->file : builtin_at(list, index)->name;
}

const char *playlist_summary(const playlist *list, size_t index) {
    return playlist_is_file(list, index) ? "" : builtin_at(list, index)->summary;
}

bool playlist_is_benchmark(const playlist *list, size_t index) {
    return !playlist_is_file(list, index) && strncmp(playlist_name(list, index), "bench-", 6) == 0;
}

size_t playlist_after(const playlist *list, int hops) {
    const size_t stride = hops > 0 ? 1 : list->count - 1;
    size_t index = list->current;
    for (int left = abs(hops); left > 0; left--) {
        size_t tries = list->count;
        do {
            index = (index + stride) % list->count;
        } while (playlist_is_benchmark(list, index) && --tries > 0);
    }
    return index;
}

static bool count_was_chosen(const options *opts) {
    for (size_t i = 0; i < opts->settings.count; i++) {
        const char *setting = opts->settings.items[i];
        if (strstr(setting, ".count=") || strstr(setting, ".spacing=")) {
            return true;
        }
    }
    return opts->particles > 0;
}

shoal_status playlist_suit(const playlist *list, size_t index, shoal_scene *scene,
                           shoal_error *error) {
    if (playlist_is_file(list, index) || (index == list->first && count_was_chosen(list->opts))) {
        return SHOAL_OK;
    }
    uint64_t own = 0, bytes = 0;
    TRY(shoal_estimate(scene, &own, &bytes, error));
    const bool has_fluid = shoal_scene_numbers(scene, "fluid.spacing", NULL, 0) > 0;
    const uint64_t suited =
        suited_count(own, has_fluid, device_strength(list->device, list->software_drawing));
    const bool keep = suited == own || (suited > own && playlist_is_benchmark(list, index));
    return keep ? SHOAL_OK : suit_scene(list->opts, scene, suited, error);
}

shoal_status playlist_load(const playlist *list, size_t index, shoal_scene **scene,
                           shoal_error *error) {
    const char *name = playlist_name(list, index);
    TRY(index == list->first ? load_scene(list->opts, name, scene, error)
                             : shoal_scene_load(name, NULL, 0, scene, error));
    return playlist_suit(list, index, *scene, error);
}
