#include "models/flocks/rule.h"

#include "input/encoding.h"
#include "kernels/models/flocks/claim.h"
#include "models/flocks/model.h"
#include "vector.h"

#include <stdlib.h>

static const scene_key keys[] = {
    {"parameters", KEY_PARAMETERS, KEY_LIVE, ITEMS(scene_flock, parameters, parameter_count),
     .help = "Named numbers for the rule"},
    {0},
};

const flock_model custom_model = {.is = {"custom", keys}, .meets_all = true};

static const binding bindings[] = {
    BIND_NUMBER(rule, float3, origin),
    BIND_BUFFER(rule, float, parameters),
    {0},
};

static const pass move_by_rule = {"move_by_rule", NULL, .reads = "world society limits",
                                  .writes = "state fates ledger event_ids event_slots"};
static const pass clear_claims = {"clear_claims", NULL, .reads = "world", .writes = "first_claims",
                                  .unshared = "first_claims"};
static const pass stake_claims = {"stake_claims", NULL, .reads = "world society",
                                  .writes = "claims first_claims",
                                  .unshared = "claims first_claims"};

static const char types_path[] = "kernels/models/flocks/rule_types.cl";
static const char agents_path[] = "kernels/models/flocks/rule_agents.cl";
static const char claims_path[] = "kernels/models/flocks/rule_claims.cl";
static const char births_path[] = "kernels/models/flocks/rule_births.cl";
static const char caller_path[] = "kernels/models/flocks/rule_step.cl";

static const scene_flock *first_custom_flock(const shoal_scene *scene) {
    for (size_t i = 0; i < scene->flock_count; i++) {
        if (model_of(&scene->flocks[i]) == &custom_model) {
            return &scene->flocks[i];
        }
    }
    return NULL;
}

// The state that the rule reads of others. Built-in models want the velocity there instead.
static uint64_t hottest_fields(const rule *r, const shoal_scene *scene) {
    uint64_t fields = 0;
    for (size_t i = 0; i < scene->field_count; i++) {
        const field *f = &scene->fields[i].is;
        fields |= (uint64_t)(f->flags & FIELD_STATE && rule_reads_of_others(r->code, f->name)) << i;
    }
    for (size_t i = 0; i < scene->flock_count; i++) {
        fields = model_of(&scene->flocks[i]) == &custom_model ? fields : 0;
    }
    return fields;
}

// A rule of the release may have helpers of its own named `claim` or `inherit`.
static void plan_features(rule *r, population *agents) {
    const bool has_births = rule_has_member(r->code, "offspring");
    r->has_claims = rule_has_function(r->code, "claim") &&
                    rule_has_member(r->code, "wins prize is_claimed claimant");
    r->has_inherit = rule_has_function(r->code, "inherit") && has_births;
    agents->regroups |= rule_has_member(r->code, "flock");
    agents->hottest = hottest_fields(r, agents->world->scene);
    life_plan(&r->life, agents, rule_has_member(r->code, "alive"), has_births);
    if (r->has_claims) {
        population_add_scratch(agents, (scratch_field[]){SCRATCH(staked_claim, claims, 1),
                                                         SCRATCH(u32, first_claims, 1),
                                                         {0}});
    }
}

shoal_status rule_plan(rule *r, population *agents, shoal_error *error) {
    const world *w = agents->world;
    const scene_flock *custom = first_custom_flock(w->scene);
    if (!custom || !w->caller) {
        return SHOAL_OK;
    }
    const char *path = w->caller->rule_path.data;
    if (!path) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "%s: flock '%s' has 'model: custom', and needs a rule: give --rule FILE.cl",
                    w->scene->name, custom->name);
    }
    TRY(rule_check_text(path, span_of_text(&w->caller->rule), error));
    *r = (rule){path, .is_far = length3(w->origin) > 0, .model = (u32)custom->model,
                .origin = device_vector(w->origin)};
    rule_take_half(without_byte_order_mark(span_of_text(&w->caller->rule)), SHOAL_AGENTS, &r->half);
    r->code = span_of_text(&r->half);
    plan_features(r, agents);
    rule_list_writes(r->code, &r->writes);
    return r->writes.failed || r->half.failed ? FAIL_NO_MEMORY(error) : SHOAL_OK;
}

static void list_scenes_names(const shoal_scene *scene, text *names) {
    FOR_EACH_FLOCK (f, scene) {
        for (size_t k = 0; k < f->parameter_count; k++) {
            text_printf(names, "%s ", f->parameters[k].name);
        }
    }
    for (const scene_field *f = scene->fields; f < scene->fields + scene->field_count; f++) {
        text_printf(names, "%s ", f->is.flags & FIELD_STATE ? f->is.name : "");
    }
    for (size_t i = 0; i < goals_in(scene)->count; i++) {
        text_printf(names, "%s ", goals_in(scene)->items[i].name);
    }
}

static void join_source(rule *r, const shoal_scene *scene) {
    text after = {0}, members = {0};
    list_scenes_names(scene, &members);
    compute_append_file(&r->source, embedded_find(shoal_kernels, types_path));
    text_printf(&r->source, "#pragma clang diagnostic ignored \"-Weverything\"\n");
    rule_fence(r->code, span_of_text(&members), &r->source, &after, &r->renamed);
    rule_append_code(r, &r->source);
    rule_end_fence(&r->source, &after);
    const char *const callers[] = {agents_path, r->has_claims ? claims_path : NULL, caller_path,
                                   r->life.in_use ? births_path : NULL};
    for (size_t i = 0; i < LENGTH_OF(callers); i++) {
        if (callers[i]) {
            compute_append_file(&r->source, embedded_find(shoal_kernels, callers[i]));
        }
    }
    r->file = (embedded_file){types_path, r->source.data, r->source.length};
    r->source.failed |= members.failed || r->renamed.failed;
    text_free(&members);
}

shoal_status rule_open(rule *r, const world *w, shoal_error *error) {
    if (!r->path) {
        const bool moves_fluid =
            w->scene->fluid.present && rule_is_for_fluid(span_of_text(&w->caller->rule));
        if (w->caller->rule_path.data && !moves_fluid) {
            world_warn(w, "%s is not used, since no flock has 'model: custom'",
                       w->caller->rule_path.data);
        }
        return SHOAL_OK;
    }
    join_source(r, w->scene);
    rule_review(r, w);
    return r->source.failed ? FAIL_NO_MEMORY(error) : rule_find_ways(r, w, error);
}

// ---- The scene's names. Only those that the rule has are declared, so no other word is compiled.

const char *rule_suffix(const rule *r, const char *name) {
    return rule_renaming(&r->renamed, name);
}

static void define_state(const rule *r, const shoal_scene *scene, program *p) {
    const bool needs_all = rule_takes_whole_state(r->code);
    program_define(p, "RULE_HAS_STATE", rule_has_member(r->code, "state"));
    text_printf(&p->defines, "#define FOR_EACH_RULE_STATE(X)");
    for (const scene_field *f = scene->fields; f < scene->fields + scene->field_count; f++) {
        if (f->is.flags & FIELD_STATE && f->info.kinds >> SHOAL_AGENTS & 1 &&
            (needs_all || rule_has_member(r->code, f->is.name))) {
            text_printf(&p->defines, " X(%s, %s%s, state_%s)", field_kernel_type(&f->is),
                        f->is.name, rule_suffix(r, f->is.name), f->is.name);
        }
    }
    text_printf(&p->defines, "\n");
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
    FOR_EACH_FLOCK (f, scene) {
        for (size_t k = 0; k < f->parameter_count; k++) {
            const char *name = f->parameters[k].name;
            if (index_among(name, names, count) == count && rule_has_word(r->code, name)) {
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
    compute_check_memory(w->compute, values, "reading a rule");
    for (size_t i = 0; i < w->scene->flock_count && values; i++) {
        const scene_flock *f = &w->scene->flocks[i];
        for (size_t k = 0; k < f->parameter_count; k++) {
            values[i * row + index_among(f->parameters[k].name, names, count)] =
                (float)f->parameters[k].value;
        }
    }
    compute_store(w->compute, &r->parameters, values, bytes);
    free(values);
}

static void configure_claims(const rule *r, population *agents) {
    program *p = &agents->program;
    text_printf(&p->defines, "#define RULE_CLAIM claim%s\n", rule_suffix(r, "claim"));
    program_include(p, "kernels/models/flocks/claim.h");
    population_bind_scratch(agents, "claims", p, "society", "staked_claim", "claims");
    population_bind_scratch(agents, "first_claims", p, "society", "u32", "first_claims");
    PROGRAM_ADD(p, &clear_claims, &stake_claims);
}

void rule_configure(rule *r, population *agents) {
    const world *w = agents->world;
    program *p = &agents->program;
    if (!r->path || w->scene->flock_count == 0) {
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
        text_printf(&p->defines, " X(%s%s)", names[i], rule_suffix(r, names[i]));
    }
    text_printf(&p->defines, "\n");
    upload_values(r, w, names, count);
    free(names);
    define_state(r, w->scene, p);
    text_printf(&p->defines, "#define RULE_FLOCK flock%s\n", rule_suffix(r, "flock"));
    program_define(p, "CUSTOM_MODEL", r->model);
    program_define(p, "RULE_IS_FAR", r->is_far);
    program_define(
        p, "RULE_ROLLS_DICE",
        rule_has_word(r->code, "random_uniform random_normal random_pair random_pair_normal"));
    program_include(p, "kernels/models/flocks/landing.cl");
    program_bind(p, "society", bindings, r);
    rule_configure_senses(r, agents);
    life_configure(&r->life, agents);
    if (r->has_inherit) {
        text_printf(&p->defines, "#define RULE_INHERIT inherit%s\n", rule_suffix(r, "inherit"));
    }
    if (r->has_claims) {
        configure_claims(r, agents);
    }
    PROGRAM_ADD(p, &move_by_rule);
    p->last = &r->file;
}

void rule_move(rule *r, population *agents) {
    if (r->has_claims) {
        population_launch(agents, &clear_claims, agents->slots);
        population_pass(agents, &stake_claims);
    }
    if (r->path) {
        population_pass(agents, &move_by_rule);
    }
}

// An error in one of the files that call the rule is about a function's form.
static const char *hint_for(const char *log) {
    if (strstr(log, "expected '}'")) {
        return "";
    }
    if (strstr(log, caller_path)) {
        return ". It must define 'struct sums', "
               "'void meet(agent self, other_agent other, struct sums *sums)' "
               "and 'void update(agent *self, struct sums sums, float dt)'";
    }
    if (strstr(log, births_path)) {
        return ". The form is 'void inherit(agent *child, agent parent, int sibling)'";
    }
    return strstr(log, claims_path) || strstr(log, "'wins'") || strstr(log, "'is_claimed'")
               ? ". Claims need 'float claim(agent self, other_agent other)'"
               : "";
}

shoal_status rule_reject(const rule *r, compute *c, shoal_error *error) {
    const char *log = c->message + strcspn(c->message, "\n");
    describe_error(error, "the rule %s does not compile%s:%s", r->path, hint_for(log), log);
    compute_forgive(c);
    return SHOAL_BAD_INPUT;
}

void rule_close(rule *r, compute *c) {
    bindings_release(c, bindings, r);
    compute_release(c, &r->ways);
    life_destroy(&r->life, c);
    text_free(&r->half);
    text_free(&r->writes);
    text_free(&r->renamed);
    text_free(&r->source);
}
