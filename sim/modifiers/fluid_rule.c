// The user's own rule for the fluid: a force, and reactions of its tracers. It has a small program
// of its own, so a changed rule does not compile the solver again. See
// kernels/modifiers/fluid_rule/.
#include "input/encoding.h"
#include "input/number.h"
#include "kernels/modifiers/fluid_rule/setting.h"
#include "models/fluid/fluid.h"
#include "modifiers/tracers/tracers.h"
#include "rules/code.h"
#include "scene/store.h"

typedef struct fluid_rule {
    part base;
    const char *path; // NULL where the caller's rule has nothing for the fluid
    text code, renamed, source;
    embedded_file file;
    bool accelerates, reacts;
    program program;
    rule_setting setting;
    cl_mem parameters;
    cl_mem crushed; // counts particles, in all steps of a batch
    bool warned;
} fluid_rule;

static const scene_key keys[] = {
    {"parameters", KEY_PARAMETERS, KEY_LIVE, ITEMS(scene_fluid, parameters.items, parameters.count),
     .derived = "none", .help = "Named numbers for the fluid's rule"},
    {"top_speed", KEY_NUMBER, FIELD(scene_fluid, top_speed), .unit = "m/s", .range = &positive,
     .derived = "what the scene suggests",
     .help = "The speed to which a rule may drive the fluid, for the automatic settings"},
    {0},
};

static const binding bindings[] = {
    BIND_STRUCT(fluid_rule, rule_setting, setting),
    BIND_BUFFER(fluid_rule, float, parameters),
    BIND_BUFFER(fluid_rule, uint, crushed),
    {0},
};

static const pass apply_fluid_rule = {"apply_fluid_rule", NULL, .reads = "world setting parameters",
                                      .writes = "sorted rule_accelerations crushed"};

static const char types_path[] = "kernels/modifiers/fluid_rule/types.cl";
static const char caller_path[] = "kernels/modifiers/fluid_rule/step.cl";
static const char forms[] = "'float3 accelerate(fluid_particle self)' and "
                            "'void react(fluid_particle *self, float dt)'";

static bool is_in(const shoal_scene *scene) {
    return scene->fluid.present;
}

static span code_of(const fluid_rule *r) {
    return span_of_text(&r->code);
}

static shoal_status plan(part *self, shoal_error *error) {
    fluid_rule *r = (fluid_rule *)self;
    const caller *given = self->world->caller;
    if (!given || !given->rule_path.data) {
        return SHOAL_OK;
    }
    const span whole = without_byte_order_mark(span_of_text(&given->rule));
    TRY(rule_check_text(given->rule_path.data, span_of_text(&given->rule), error));
    if (!rule_is_for_fluid(whole)) {
        return SHOAL_OK;
    }
    r->path = given->rule_path.data;
    rule_take_half(whole, SHOAL_FLUID, &r->code);
    r->accelerates = rule_declares(code_of(r), "accelerate");
    r->reacts = rule_declares(code_of(r), "react");
    fluid_of(self->world)->has_own_buoyancy =
        r->accelerates && rule_has_word(code_of(r), "tracers");
    if (r->accelerates) {
        population_add_scratch(fluid_of(self->world)->particles,
                               (scratch_field[]){SCRATCH(float4, rule_accelerations, 1), {0}});
    }
    return r->code.failed ? FAIL_NO_MEMORY(error)
           : r->accelerates || r->reacts
               ? SHOAL_OK
               : FAIL(error, SHOAL_BAD_INPUT,
                      "the rule %s has neither of the fluid's functions, %s", r->path, forms);
}

// ---- Warnings

static void review_writes(const fluid_rule *r) {
    text list = {0};
    rule_list_writes(code_of(r), &list);
    const rule_write *writes = (const rule_write *)list.data;
    for (size_t i = 0; i < list.length / sizeof *writes; i++) {
        const rule_write *write = &writes[i];
        const bool to_tracer = is_word(write->member, "tracers");
        if (write->by_pointer ? !to_tracer : to_tracer) {
            world_warn(r->base.world,
                       "%s:%zu: writing %.*s%s%.*s%.*s has no effect on the fluid: %s", r->path,
                       write->line, SPAN_ARGUMENTS(write->variable), write->by_pointer ? "->" : ".",
                       SPAN_ARGUMENTS(write->member), SPAN_ARGUMENTS(write->component),
                       to_tracer ? "that is a copy. Tracers change in react"
                                 : "react changes only tracers, and accelerate moves it");
        }
    }
    text_free(&list);
}

static void review_parameters(const fluid_rule *r) {
    const world *w = r->base.world;
    const scene_numbers *given = &w->scene->fluid.parameters;
    if (!r->path && given->count > 0) {
        world_warn(w,
                   "%s: fluid.parameters has no effect without a rule for the fluid: give "
                   "--rule FILE.cl",
                   w->scene->name);
    }
    for (size_t k = 0; k < given->count && r->path; k++) {
        if (!rule_has_word(code_of(r), given->items[k].name)) {
            world_warn(w, "%s does not use the fluid's parameter '%s'", r->path,
                       given->items[k].name);
        }
    }
}

// ---- Its program

static shoal_status create(part *self, shoal_error *error) {
    fluid_rule *r = (fluid_rule *)self;
    const world *w = self->world;
    review_parameters(r);
    if (!r->path) {
        if (w->caller->rule_path.data && w->scene->flock_count == 0) {
            world_warn(w, "%s is not used, since it has neither of the fluid's functions, %s",
                       w->caller->rule_path.data, forms);
        }
        return SHOAL_OK;
    }
    review_writes(r);
    r->crushed = compute_upload(w->compute, &(u32){0}, sizeof(u32));
    text after = {0};
    compute_append_file(&r->source, embedded_find(shoal_kernels, types_path));
    rule_fence(code_of(r), span_of(""), &r->source, &after, &r->renamed);
    compute_append_file(&r->source, &(embedded_file){r->path, r->code.data, r->code.length});
    rule_end_fence(&r->source, &after);
    compute_append_file(&r->source, embedded_find(shoal_kernels, caller_path));
    r->file = (embedded_file){types_path, r->source.data, r->source.length};
    return r->source.failed || r->renamed.failed ? FAIL_NO_MEMORY(error) : SHOAL_OK;
}

// Only those of the scene's names that the rule has are declared, so no other word is compiled.
static void list_name(fluid_rule *r, const char *name, size_t index) {
    if (is_identifier(name) && rule_has_member(code_of(r), name)) {
        text_printf(&r->program.defines, " X(%s%s, %zu)", name, rule_renaming(&r->renamed, name),
                    index);
    }
}

static void define_names(fluid_rule *r, const scene_fluid *fluid) {
    text *defines = &r->program.defines;
    text_printf(defines, "#define FOR_EACH_RULE_PARAMETER(X)");
    for (size_t k = 0; k < fluid->parameters.count; k++) {
        list_name(r, fluid->parameters.items[k].name, k);
    }
    text_printf(defines, "\n#define FOR_EACH_RULE_TRACER(X)");
    for (size_t k = 0; k < fluid->tracer_count; k++) {
        list_name(r, fluid->tracers[k].name, k);
    }
    text_printf(defines, "\n#define FOR_EACH_RULE_MATERIAL(X)");
    for (size_t k = 0; k < fluid->material_count; k++) {
        list_name(r, fluid->materials[k].name, k);
    }
    text_printf(defines, "\n");
    if (r->accelerates) {
        text_printf(defines, "#define RULE_ACCELERATE accelerate%s\n",
                    rule_renaming(&r->renamed, "accelerate"));
    }
    if (r->reacts) {
        text_printf(defines, "#define RULE_REACT react%s\n", rule_renaming(&r->renamed, "react"));
    }
    program_define(&r->program, "RULE_READS_VELOCITY", rule_has_member(code_of(r), "velocity"));
}

// That which compresses by 5%, where the automatic settings aim at 1%.
static double crushing_pressure(const fluid_model *f, const fluid_rule *r) {
    const scene_fluid *given = &f->base.world->scene->fluid;
    return r->accelerates && given->solver == SCENE_WCSPH
               ? 0.05 * given->density * pow(f->settings.sound_speed, 2)
               : INFINITY;
}

static void upload_numbers(fluid_rule *r) {
    const world *w = r->base.world;
    const scene_numbers *given = &w->scene->fluid.parameters;
    text values = {0};
    for (size_t k = 0; k < given->count; k++) {
        text_append(&values, &(float){(float)given->items[k].value}, sizeof(float));
    }
    compute_fill_from(w->compute, &r->parameters, &values);
    r->setting = (rule_setting){device_vector(w->origin), (float)w->engine->tick_seconds,
                                (float)w->scene->fluid.spacing,
                                .nudge = (float)(fluid_of(w)->settings.speed / 100),
                                .crushing = (float)crushing_pressure(fluid_of(w), r)};
}

static void configure(part *self) {
    fluid_rule *r = (fluid_rule *)self;
    population *pop = fluid_of(self->world)->particles;
    program *p = &r->program;
    if (!r->path) {
        return;
    }
    upload_numbers(r);
    population_begin_program(pop, p);
    population_describe(pop, p);
    tracers_define(self->world->scene, p);
    define_names(r, &self->world->scene->fluid);
    program_include(p, "kernels/modifiers/fluid_rule/setting.h");
    program_include(p, "kernels/core/motion.cl");
    program_include(p, "kernels/core/tracers.cl");
    program_bind(p, NULL, bindings, r);
    population_bind_scratch(pop, "rule_accelerations", p, NULL, "float4", "rule_accelerations");
    PROGRAM_ADD(p, &apply_fluid_rule);
    p->last = &r->file;
    program_build(p);
    if (r->accelerates) {
        population_bind_scratch(pop, "rule_accelerations", &pop->program, "world", "float4",
                                "rule_accelerations");
        program_hook(&pop->program, "BODY_FORCES", "kernels/modifiers/fluid_rule/force.cl",
                     "force_by_rule");
    }
}

static void append_hint(const char *log, text *hint) {
    static const struct {
        const char *type, *key;
    } lists[] = {{"fluid_tracers", "fluid.tracers"},
                 {"fluid_parameters", "fluid.parameters"},
                 {"fluid_materials", "fluid.materials"}};
    for (size_t i = 0; i < LENGTH_OF(lists); i++) {
        if (strstr(log, lists[i].type)) {
            text_printf(hint, ". It uses a name that the scene's %s lacks", lists[i].key);
            return;
        }
    }
    if (!strstr(log, "expected '}'") && (strstr(log, caller_path) || strstr(log, "unknown type"))) {
        text_printf(hint, ". The fluid's functions are %s", forms);
    }
}

static shoal_status explain_failure(part *self, shoal_error *error) {
    compute *c = self->world->compute;
    const char *log = c->message + strcspn(c->message, "\n");
    text hint = {0};
    append_hint(log, &hint);
    describe_error(error, "the rule %s does not compile%s:%s", ((fluid_rule *)self)->path,
                   span_of_text(&hint).start, log);
    text_free(&hint);
    compute_forgive(c);
    return SHOAL_BAD_INPUT;
}

static void sense(part *self) {
    fluid_rule *r = (fluid_rule *)self;
    engine *e = self->world->engine;
    if (r->path) {
        engine_run(e, &r->program, &apply_fluid_rule, fluid_of(self->world)->particles->slots);
        engine_stage(e, "rule");
    }
}

// Warns, once, where a tenth of the fluid is crushed, which no splash explains.
static void collect(part *self) {
    fluid_rule *r = (fluid_rule *)self;
    const world *w = self->world;
    const fluid_model *f = fluid_of(w);
    u32 crushed = 0;
    if (!r->path || r->warned || isinf(r->setting.crushing)) {
        return;
    }
    compute_read(w->compute, r->crushed, 0, &crushed, sizeof crushed);
    if (crushed == 0) {
        return;
    }
    compute_write(w->compute, r->crushed, 0, &(u32){0}, sizeof(u32));
    r->warned = crushed > 0.1 * population_counts(f->particles)->count * w->engine->now.batch_step;
    if (r->warned) {
        world_warn(w,
                   "%s presses the fluid together by over 5%%, since the settings expect no more "
                   "than %s m/s. Give a higher fluid.top_speed",
                   r->path, number_rounded(f->settings.speed, 2).text);
    }
}

static void destroy(part *self) {
    fluid_rule *r = (fluid_rule *)self;
    bindings_release(self->world->compute, bindings, r);
    program_free(&r->program);
    text_free(&r->code);
    text_free(&r->renamed);
    text_free(&r->source);
}

const part_type fluid_rule_part = {
    .section = {keys, .group = "fluid"},
    .size = sizeof(fluid_rule),
    .is_in = is_in,
    .plan = plan,
    .create = create,
    .configure = configure,
    .explain_failure = explain_failure,
    .at[STAGE_SENSE] = sense,
    .collect = collect,
    .destroy = destroy,
    .beyond_ranks = works_over_ranks, // its program knows no ranks, and so treats ghosts alike
};
