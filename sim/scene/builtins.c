#include "scene/builtins.h"

#include "compute/embedded.h"
#include "input/file.h"
#include "platform/paths.h"

#include <shoal/scene.h>
#include <stdio.h>

extern const embedded_file shoal_assets[];

static const char extension[] = ".yaml";

static void describe_builtin(const embedded_file *file, shoal_builtin *builtin) {
    const char *name = path_name(file->path);
    snprintf(builtin->name, sizeof builtin->name, "%.*s", (int)(strlen(name) - strlen(extension)),
             name);
    const char *summary = file->data + strspn(file->data, "# ");
    const size_t length = *file->data == '#' ? strcspn(summary, "\r\n") : 0;
    snprintf(builtin->summary, sizeof builtin->summary, "%.*s", (int)length, summary);
    builtin->yaml = file->data;
}

bool shoal_builtin_at(size_t index, shoal_builtin *builtin) {
    for (const embedded_file *file = shoal_assets; builtin && file->path; file++) {
        if (has_suffix(file->path, extension) && index-- == 0) {
            describe_builtin(file, builtin);
            return true;
        }
    }
    return false;
}

const char *builtin_name(const char *path) {
    static const char prefix[] = "builtin:";
    return strncmp(path, prefix, strlen(prefix)) == 0 ? path + strlen(prefix) : NULL;
}

const char *builtin_scene(const char *name) {
    shoal_builtin builtin;
    for (size_t i = 0; shoal_builtin_at(i, &builtin); i++) {
        if (strcmp(builtin.name, name) == 0) {
            return builtin.yaml;
        }
    }
    return NULL;
}

void describe_missing_scene(const char *name, shoal_error *error) {
    shoal_builtin builtin, best = {.name = ""};
    nearest_word nearest = {.typed = span_of(name)};
    text names = {0};
    for (size_t i = 0; shoal_builtin_at(i, &builtin); i++) {
        if (nearest_word_offer(&nearest, builtin.name)) {
            best = builtin;
        }
        text_printf(&names, "%s%s", i ? ", " : "", builtin.name);
    }
    if (nearest_word_is_close(&nearest)) {
        describe_error(error, "there is no scene or file '%s'; did you mean '%s'?", name,
                       best.name);
    } else {
        describe_error(error, "there is no scene or file '%s'; the built-in scenes are %s", name,
                       span_of_text(&names).start);
    }
    text_free(&names);
}
