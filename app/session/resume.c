#include "session/resume.h"

#include "input/number.h"
#include "report/prose.h"
#include "session/load_scene.h"
#include "simulation/action.h"
#include "simulation/checkpoint.h"
#include "status.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct change {
    char key[1024];
    const char *value;
    number_text rescaled; // holds the value where -n has altered it
} change;

typedef struct key_reading {
    double numbers[4];
    size_t count;
    const char *word;
} key_reading;

static key_reading read_key(const shoal_scene *scene, const char *key) {
    key_reading read = {.word = shoal_scene_word(scene, key)};
    read.count = shoal_scene_numbers(scene, key, read.numbers, LENGTH_OF(read.numbers));
    return read;
}

static bool same_reading(const key_reading *a, const key_reading *b) {
    bool same = a->count == b->count && strcmp(a->word ? a->word : "", b->word ? b->word : "") == 0;
    for (size_t i = 0; i < LENGTH_OF(a->numbers); i++) {
        same = same && a->numbers[i] == b->numbers[i];
    }
    return same;
}

static bool is_of_probes(const char *setting) {
    return strncmp(setting, "probes", strlen("probes")) == 0 &&
           strchr(".=", setting[strlen("probes")]);
}

// What a --set asks of the run. False where it only repeats what the checkpoint has.
static bool change_of(const resumption *r, const char *setting, change *c) {
    const char *equals = strchr(setting, '=');
    snprintf(c->key, sizeof c->key, "%.*s", (int)(equals - setting), setting);
    c->value = equals + 1;
    if (is_of_probes(setting) || !r->repeated) {
        return !is_of_probes(setting); // the checkpoint has been given those
    }
    const key_reading wanted = read_key(r->repeated, c->key);
    const key_reading saved = read_key(shoal_checkpoint_scene(r->checkpoint), c->key);
    double typed = 0;
    if (wanted.count == 1 && number_read(c->value, &typed) && typed != wanted.numbers[0]) {
        c->rescaled = number_exact(wanted.numbers[0]);
        c->value = c->rescaled.text;
    }
    return !same_reading(&wanted, &saved);
}

static bool same_scene(const shoal_scene *a, const shoal_scene *b) {
    char *a_yaml = NULL, *b_yaml = NULL;
    const bool same = shoal_scene_yaml(a, &a_yaml, NULL) == SHOAL_OK &&
                      shoal_scene_yaml(b, &b_yaml, NULL) == SHOAL_OK && strcmp(a_yaml, b_yaml) == 0;
    free(a_yaml);
    free(b_yaml);
    return same;
}

// Those of a --set join the checkpoint's own.
static shoal_status add_probes(const resumption *r, shoal_error *error) {
    shoal_scene *wanted = NULL;
    shoal_status status = SHOAL_OK;
    for (size_t i = 0; i < r->settings.count && status == SHOAL_OK; i++) {
        change c;
        change_of(r, r->settings.items[i], &c);
        if (is_of_probes(r->settings.items[i])) {
            TRY(wanted ? SHOAL_OK
                       : shoal_scene_copy(shoal_checkpoint_scene(r->checkpoint), &wanted, error));
            status = shoal_scene_set(wanted, c.key, c.value, error);
        }
    }
    if (status == SHOAL_OK && wanted) {
        status = shoal_checkpoint_add_probes(r->checkpoint, wanted, error);
    }
    shoal_scene_destroy(wanted);
    return status;
}

// Whether the changes alone make the checkpoint's scene into the command line's, but for probes.
static bool changes_explain_scene(const resumption *r) {
    shoal_scene *changed = NULL;
    bool ok = shoal_scene_copy(shoal_checkpoint_scene(r->checkpoint), &changed, NULL) == SHOAL_OK;
    for (size_t i = 0; i < r->settings.count && ok; i++) {
        change c;
        ok = !change_of(r, r->settings.items[i], &c) ||
             shoal_scene_set(changed, c.key, c.value, NULL) == SHOAL_OK;
    }
    shoal_scene *repeated = NULL;
    ok = ok && shoal_scene_copy(r->repeated, &repeated, NULL) == SHOAL_OK &&
         shoal_scene_set(repeated, "probes", "[]", NULL) == SHOAL_OK &&
         shoal_scene_set(changed, "probes", "[]", NULL) == SHOAL_OK &&
         same_scene(changed, repeated);
    shoal_scene_destroy(repeated);
    shoal_scene_destroy(changed);
    return ok;
}

shoal_status resumption_open(const options *opts, resumption *r, shoal_error *error) {
    TRY(shoal_checkpoint_open(opts->resume, &r->checkpoint, error));
    r->settings = opts->settings;
    const char *name = opts->operands.count ? opts->operands.items[0] : NULL;
    if (name && load_scene(opts, name, &r->repeated, NULL) == SHOAL_OK &&
        checkpoint_catch_up(r->checkpoint, r->repeated, NULL) == SHOAL_OK &&
        changes_explain_scene(r) &&
        shoal_checkpoint_add_probes(r->checkpoint, r->repeated, NULL) == SHOAL_OK) {
        return SHOAL_OK;
    }
    shoal_scene_destroy(r->repeated);
    r->repeated = NULL;
    TRY(add_probes(r, error));
    const char *saved_name = shoal_scene_name(shoal_checkpoint_scene(r->checkpoint));
    if (name && strcmp(name, saved_name) != 0) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "%s continues the scene %s, not %s; --resume needs no SCENE", opts->resume,
                    saved_name, name);
    }
    if (opts->particles || opts->seed) {
        return FAIL(error, SHOAL_BAD_INPUT, "%s cannot change the run that %s continues",
                    opts->particles ? "-n" : "--seed", opts->resume);
    }
    if (name) {
        say("warning: the scene as it is in %s is used, which differs from %s", opts->resume, name);
    }
    return SHOAL_OK;
}

shoal_status resumption_start(resumption *r, const shoal_desc *desc, shoal_sim **sim,
                              shoal_error *error) {
    TRY(shoal_resume(r->checkpoint, desc, sim, error));
    for (size_t i = 0; i < r->settings.count; i++) {
        change c;
        TRY(change_of(r, r->settings.items[i], &c)
                ? action_take(*sim, &(action){.kind = ACTION_SET, .key = c.key, .value = c.value},
                              error)
                : SHOAL_OK);
    }
    return SHOAL_OK;
}

void resumption_close(resumption *r) {
    shoal_checkpoint_close(r->checkpoint);
    shoal_scene_destroy(r->repeated);
    *r = (resumption){0};
}
