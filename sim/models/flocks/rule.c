#include "models/flocks/rule.h"

#include "input/encoding.h"
#include "input/limits.h"
#include "input/words.h"
#include "models/flocks/model.h"

#include <stdio.h>
#include <stdlib.h>

static const scene_key keys[] = {
    {"parameters", KEY_PARAMETERS, KEY_LIVE, ITEMS(scene_flock, parameters, parameter_count),
     .help = "Named numbers for the rule"},
    {0},
};

const flock_model custom_model = {.is = {"custom", keys}, .meets_all = true};

static const binding bindings[] = {
    BIND_NUMBER(rule, float3, origin),
    BIND_BUFFER(rule, rule_parameters, parameters),
    {0},
};

static const pass move_by_rule = {"move_by_rule", NULL, .reads = "world society parameters origin",
                                  .writes = "state"};

static const char types_path[] = "kernels/models/flocks/rule_types.cl";
static const char caller_path[] = "kernels/models/flocks/rule_step.cl";

static const scene_flock *first_custom_flock(const shoal_scene *scene) {
    for (size_t i = 0; i < scene->flock_count; i++) {
        if (model_of(&scene->flocks[i]) == &custom_model) {
            return &scene->flocks[i];
        }
    }
    return NULL;
}

static void join_source(rule *r) {
    text after = {0};
    compute_append_file(&r->source, embedded_find(shoal_kernels, types_path));
    text_printf(&r->source, "#pragma clang diagnostic ignored \"-Weverything\"\n");
    rule_fence(span_of(r->code), &r->source, &after, &r->renamed);
    compute_append_file(&r->source, &(embedded_file){r->path, r->code, strlen(r->code)});
    // No function can hold another, so a brace left open is an error in the user's own file.
    text_printf(&r->source, "\n\nvoid end_of_rule_(void) {}\n%s", after.data ? after.data : "");
    compute_append_file(&r->source, embedded_find(shoal_kernels, caller_path));
    r->file = (embedded_file){types_path, r->source.data, r->source.length};
    r->source.failed |= after.failed || r->renamed.failed;
    text_free(&after);
}

// A parameter is declared only if the rule has its name, so no word of a scene's own is compiled.
static bool mentions(const rule *r, const char *name) {
    for (const char *at = r->code; at && (at = strstr(at, name)); at++) {
        if ((at == r->code || !is_in_a_word(at[-1])) && !is_in_a_word(at[strlen(name)])) {
            return true;
        }
    }
    return false;
}

static void warn_of_unused_parameters(const rule *r, const world *w) {
    for (size_t i = 0; i < w->scene->flock_count; i++) {
        const scene_flock *f = &w->scene->flocks[i];
        for (size_t k = 0; k < f->parameter_count; k++) {
            if (!mentions(r, f->parameters[k].name)) {
                world_warn(w, "%s does not use the parameter '%s' of flock '%s'", r->path,
                           f->parameters[k].name, f->name);
            }
        }
    }
}

shoal_status rule_check(const world *w, shoal_error *error) {
    const scene_flock *custom = first_custom_flock(w->scene);
    const char *path = w->caller->rule_path.data;
    if (custom && !path) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "%s: flock '%s' has 'model: custom', and needs a rule: give --rule FILE.cl",
                    w->scene->name, custom->name);
    }
    return custom && strlen(w->caller->rule.data) != w->caller->rule.length
               ? FAIL(error, SHOAL_BAD_INPUT, "%s is not a text file in UTF-8", path)
               : SHOAL_OK;
}

shoal_status rule_open(rule *r, const world *w, shoal_error *error) {
    const scene_flock *custom = first_custom_flock(w->scene);
    const char *path = w->caller->rule_path.data;
    if (!custom) {
        if (path) {
            world_warn(w, "%s is not used, since no flock has 'model: custom'", path);
        }
        return SHOAL_OK;
    }
    *r = (rule){path, without_byte_order_mark(span_of_text(&w->caller->rule)).start,
                .model = (u32)custom->model, .origin = device_vector(w->origin)};
    join_source(r);
    if (r->source.failed) {
        return FAIL_NO_MEMORY(error);
    }
    warn_of_unused_parameters(r, w);
    return SHOAL_OK;
}

static size_t index_among(const char *name, const char *const *names, size_t count) {
    size_t index = 0;
    while (index < count && strcmp(names[index], name) != 0) {
        index++;
    }
    return index;
}

// Lists every name that some flock has and the rule uses, once. Returns their count.
static size_t list_names(const rule *r, const shoal_scene *scene, const char **names) {
    size_t count = 0;
    for (const scene_flock *f = scene->flocks; f < scene->flocks + scene->flock_count; f++) {
        for (size_t k = 0; k < f->parameter_count; k++) {
            const char *name = f->parameters[k].name;
            if (index_among(name, names, count) == count && mentions(r, name)) {
                names[count++] = name;
            }
        }
    }
    return count;
}

// A row for each flock, which ends with one spare float that takes the unused parameters.
static void upload_values(rule *r, const world *w, const char *const *names, size_t count) {
    const size_t row = count + 1, bytes = w->scene->flock_count * row * sizeof(float);
    float *values = calloc(1, bytes);
    compute_check(w->compute, values ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY, "reading a rule");
    for (size_t i = 0; i < w->scene->flock_count && values; i++) {
        const scene_flock *f = &w->scene->flocks[i];
        for (size_t k = 0; k < f->parameter_count; k++) {
            values[i * row + index_among(f->parameters[k].name, names, count)] =
                (float)f->parameters[k].value;
        }
    }
    compute_fit(w->compute, &r->parameters, bytes);
    compute_write(w->compute, r->parameters, 0, values, bytes);
    free(values);
}

void rule_configure(rule *r, population *agents) {
    const world *w = agents->world;
    program *p = &agents->program;
    if (!r->code || w->scene->flock_count == 0) {
        return;
    }
    size_t most = 1;
    for (size_t i = 0; i < w->scene->flock_count; i++) {
        most += w->scene->flocks[i].parameter_count;
    }
    const char **names = calloc(most, sizeof *names);
    if (!names) {
        compute_check(w->compute, CL_OUT_OF_HOST_MEMORY, "reading a rule");
        return;
    }
    const size_t count = list_names(r, w->scene, names);
    text_printf(&p->defines, "#define FOR_EACH_RULE_PARAMETER(X)");
    for (size_t i = 0; i < count; i++) {
        char word[MAX_NAME_BYTES + 3];
        snprintf(word, sizeof word, " %s ", names[i]);
        text_printf(&p->defines, " X(%s%s)", names[i],
                    r->renamed.data && strstr(r->renamed.data, word) ? "_" : "");
    }
    text_printf(&p->defines, "\n");
    upload_values(r, w, names, count);
    free(names);
    program_define(p, "CUSTOM_MODEL", r->model);
    program_include(p, "kernels/models/flocks/landing.cl");
    program_bind(p, NULL, bindings, r);
    PROGRAM_ADD(p, &move_by_rule);
    p->last = &r->file;
}

void rule_move(const rule *r, population *agents) {
    if (r->code) {
        population_pass(agents, &move_by_rule);
    }
}

shoal_status rule_reject(const rule *r, compute *c, shoal_error *error) {
    const char *log = c->message + strcspn(c->message, "\n");
    const bool lacks_a_part = strstr(log, caller_path) && !strstr(log, "expected '}'");
    describe_error(error, "the rule %s does not compile%s:%s", r->path,
                   lacks_a_part ? ". It must define 'struct sums', "
                                  "'void meet(agent self, other_agent other, struct sums *sums)' "
                                  "and 'void update(agent *self, struct sums sums, float dt)'"
                                : "",
                   log);
    compute_forgive(c);
    return SHOAL_BAD_INPUT;
}

void rule_close(rule *r, compute *c) {
    bindings_release(c, bindings, r);
    text_free(&r->renamed);
    text_free(&r->source);
}
