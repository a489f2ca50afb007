// The probes' keys, and the columns that they make.
#include "input/limits.h"
#include "models/flocks/model.h"
#include "observers/probes/probes.h"
#include "scene/resolve.h"

#include <stdio.h>

#define AT_A_POINT (ONLY(SCENE_PRESSURE) | ONLY(SCENE_FLOW_VELOCITY) | ONLY(SCENE_HEIGHT))
#define OF_A_FIELD (ONLY(SCENE_SUM) | ONLY(SCENE_MEAN) | ONLY(SCENE_MIN) | ONLY(SCENE_MAX))

static const scene_key probe_keys[] = {
    {"name", KEY_NAME, FIELD(scene_probe, name), .reserved = "time",
     .derived = "probe0, probe1, ...",
     .help = "Heads its column of probes.csv; a vector has NAME_x, NAME_y and NAME_z"},
    {"measure", KEY_CHOICE, KEY_REQUIRED | KEY_SELECTS, FIELD(scene_probe, measure),
     CHOICES("pressure", "velocity", "height", "front", "run_up", "kinetic_energy", "count",
             "polarization", "angular_momentum", "discharge", "tension", "position", "force",
             "torque", "orientation", "sum", "mean", "min", "max"),
     .help = "What it records"},
    {"at", KEY_VECTOR, KEY_REQUIRED, FIELD(scene_probe, at),
     .only = AT_A_POINT | ONLY(SCENE_DISCHARGE), .unit = "m",
     .help =
         "The point; a height is measured up from it, and a discharge through a plane that contains it"},
    {"moves_with", KEY_NAME, .only = AT_A_POINT,
     .help = "Carries the point along with the solid of this name, or with `domain`"},
    {"along", KEY_DIRECTION, FIELD(scene_probe, along),
     .only = ONLY(SCENE_FRONT) | ONLY(SCENE_DISCHARGE), .fallback = "[1, 0, 0]",
     .help = "The way in which a front advances, or in which a discharge is positive"},
    {"field", KEY_NAME, KEY_REQUIRED, .only = OF_A_FIELD,
     .help =
         "Any field of the particles, such as pressure or velocity, or one column of it, such as vx"},
    {"of", KEY_NAME, .derived = "all that the measure applies to",
     .help =
         "`fluid`, a material, a flock, a solid or a joint; force and run_up take `domain` too"},
    {0},
};

const scene_key probes_keys[] = {
    {"probes", KEY_LIST, ITEMS(scene_probes, items, count), EACH(KEY_GROUP, .keys = probe_keys)},
    {0},
};

enum { OF_FLUID = 1, OF_FLOCK = 2, OF_SOLID = 4 };

static unsigned subjects_of(scene_measure measure) {
    switch (measure) {
    case SCENE_PRESSURE:
    case SCENE_FLOW_VELOCITY:
    case SCENE_HEIGHT:
    case SCENE_DISCHARGE:
        return OF_FLUID;
    case SCENE_POSITION:
    case SCENE_FORCE:
    case SCENE_TORQUE:
    case SCENE_RUN_UP:
    case SCENE_ORIENTATION:
        return OF_SOLID;
    case SCENE_POLARIZATION:
    case SCENE_ANGULAR_MOMENTUM:
        return OF_FLOCK;
    default:
        return OF_FLUID | OF_FLOCK;
    }
}

// A position is also that of a material or a flock.
static shoal_status reject_position(const shoal_scene *scene, const node *of) {
    static const char *const lists[] = {"solids", "fluid.materials", "flocks"};
    nearest_word nearest = {.typed = span_of(of->word)};
    nearest_word_offer(&nearest, "fluid");
    for (size_t i = 0; i < LENGTH_OF(lists); i++) {
        FOR_EACH_ENTRY (entry, scene_part(scene, lists[i])) {
            nearest_word_offer(&nearest, node_word(entry, "name"));
        }
    }
    return REJECT(&scene->store->doc, of,
                  "no solid, material or flock is named '%s'; did you mean '%s'?", of->word,
                  nearest.best);
}

static shoal_status resolve_solid(const shoal_scene *scene, const node *n, bool of_particles) {
    const document *doc = &scene->store->doc;
    scene_probe *p = n->field;
    const char *measure = node_word(n, "measure");
    const node *of = node_child(n, "of");
    const bool suits_domain = p->measure == SCENE_FORCE || p->measure == SCENE_RUN_UP;
    const char *or_domain = suits_domain ? ", or `domain`" : "";
    if (!of) {
        p->of_solid = 0;
        return scene->solid_count == 1
                   ? SHOAL_OK
                   : REJECT(doc, n, "a %s needs 'of', with a solid's name%s", measure, or_domain);
    }
    if (strcmp(of->word, "domain") == 0) {
        p->of_solid = (int)scene->solid_count;
        return suits_domain
                   ? SHOAL_OK
                   : REJECT(doc, of, "the domain has a force and a run_up, but no %s", measure);
    }
    const bool is_solid = scene_solid_named(scene, of->word) != SCENE_NONE;
    if (!is_solid && of_particles) {
        return REJECT(doc, of, "'%s' names particles, but a %s needs a solid's name%s", of->word,
                      measure, or_domain);
    }
    return !is_solid && p->measure == SCENE_POSITION && scene_has_particles(scene)
               ? reject_position(scene, of)
               : resolve_reference(scene, "solids", of, &p->of_solid);
}

static shoal_status resolve_subject(shoal_scene *scene, node *n) {
    const document *doc = &scene->store->doc;
    scene_probe *p = n->field;
    const char *measure = node_word(n, "measure");
    const node *of = node_child(n, "of");
    p->of_material = of ? index_of_name(scene, "fluid.materials", of->word) : SCENE_NONE;
    p->of_fluid = of && (p->of_material != SCENE_NONE || strcmp(of->word, "fluid") == 0);
    const bool of_particles =
        p->of_fluid || (of && index_of_name(scene, "flocks", of->word) != SCENE_NONE);
    const bool is_centroid = p->measure == SCENE_POSITION && of_particles &&
                             index_of_name(scene, "solids", of->word) == SCENE_NONE;
    const unsigned subjects = is_centroid ? OF_FLUID | OF_FLOCK : subjects_of(p->measure);
    if (p->measure == SCENE_TENSION) {
        return of ? resolve_reference(scene, "joints", of, &p->of_joint)
               : shoal_scene_length(scene, "joints") == 1
                   ? SHOAL_OK
                   : REJECT(doc, n, "a tension needs 'of', with a joint's name");
    }
    if (p->measure == SCENE_RUN_UP && !scene->fluid.present) {
        return REJECT(doc, n, "measures the fluid, but the scene has none");
    }
    if (subjects == OF_SOLID) {
        return resolve_solid(scene, n, of_particles);
    }
    if (of && !(subjects & (p->of_fluid ? OF_FLUID : OF_FLOCK))) {
        return REJECT(doc, of, "%s is a measure of %s", measure,
                      p->of_fluid ? "flocks" : "the fluid");
    }
    if ((p->of_fluid || subjects == OF_FLUID) && !scene->fluid.present) {
        return REJECT(doc, n, "measures the fluid, but the scene has none");
    }
    if (!scene_has_particles(scene)) {
        return REJECT(doc, n, "measures particles, but the scene has none");
    }
    if (subjects == OF_FLOCK && !scene->flock_count) {
        return REJECT(doc, n, "measures flocks, but the scene has none");
    }
    const bool means_material = scene->flock_count == 0 && scene_part(scene, "fluid.materials");
    return of && !p->of_fluid
               ? resolve_reference(scene, means_material ? "fluid.materials" : "flocks", of,
                                   &p->of_flock)
               : SHOAL_OK;
}

static bool has_own_field(const scene_flock *flock, const char *name) {
    const field *f = model_of(flock)->fields;
    while (f && f->name && strcmp(f->name, name) != 0) {
        f++;
    }
    return f && f->name;
}

// All agents have room for each model's fields, but only those of that model give them a value.
static shoal_status resolve_carriers(const shoal_scene *scene, const node *name, scene_probe *p) {
    const scene_field *f = &scene->fields[p->field.field];
    size_t carriers = 0, last = 0;
    for (size_t i = 0; i < scene->flock_count; i++) {
        if (has_own_field(&scene->flocks[i], f->is.name)) {
            carriers++, last = i;
        }
    }
    if (p->of_fluid || carriers == 0 || carriers == scene->flock_count) {
        return SHOAL_OK;
    }
    if (p->of_flock == SCENE_NONE && carriers == 1 && !(f->info.kinds >> SHOAL_FLUID & 1)) {
        p->of_flock = (int)last;
    }
    return p->of_flock != SCENE_NONE && has_own_field(&scene->flocks[p->of_flock], f->is.name)
               ? SHOAL_OK
               : REJECT(&scene->store->doc, name,
                        "only some flocks have '%s'; name one, as in 'of: %s'", name->word,
                        scene->flocks[last].name);
}

static shoal_status resolve_field(const shoal_scene *scene, const node *n) {
    scene_probe *p = n->field;
    const node *name = node_child(n, "field");
    const unsigned kinds = p->of_fluid                 ? 1U << SHOAL_FLUID
                           : p->of_flock != SCENE_NONE ? 1U << SHOAL_AGENTS
                                                       : ~0U;
    p->field = scene_find_number(scene, name->word);
    return p->field.field != NO_FIELD && scene->fields[p->field.field].info.kinds & kinds
               ? resolve_carriers(scene, name, p)
               : REJECT(&scene->store->doc, name,
                        "these particles have no field '%s'; they have %s", name->word,
                        scene_field_names(scene, kinds).text);
}

static shoal_status resolve_probe(shoal_scene *scene, node *n) {
    scene_probe *p = n->field;
    p->of_flock = p->of_solid = p->moves_with = SCENE_NONE;
    TRY(resolve_subject(scene, n));
    TRY(p->measure >= SCENE_SUM ? resolve_field(scene, n) : SHOAL_OK);
    if (p->measure == SCENE_FORCE || p->measure == SCENE_TORQUE) {
        *((size_t)p->of_solid < scene->solid_count ? &scene->solids[p->of_solid].loaded
                                                   : &scene->domain.loaded) = true;
    }
    review_point(scene, node_child(n, "at"));
    const node *carrier = node_child(n, "moves_with");
    if (carrier && strcmp(carrier->word, "domain") == 0) {
        p->moves_with = (int)scene->solid_count;
    } else if (carrier) {
        TRY(resolve_reference(scene, "solids", carrier, &p->moves_with));
    }
    return SHOAL_OK;
}

static bool is_vector(const shoal_scene *scene, const scene_probe *from) {
    return from->measure >= SCENE_SUM
               ? from->field.axis == WHOLE_FIELD &&
                     scene->fields[from->field.field].info.components == 3
               : from->measure == SCENE_FLOW_VELOCITY || from->measure >= SCENE_POSITION;
}

// In 2-D, a torque and a turn are about z.
const char *probe_axes(const shoal_scene *scene, const scene_probe *from) {
    return !is_vector(scene, from)                                               ? ""
           : scene->dimensions == 3                                              ? "xyz"
           : from->measure == SCENE_TORQUE || from->measure == SCENE_ORIENTATION ? "z"
                                                                                 : "xy";
}

// A vector's columns are NAME_x, NAME_y and NAME_z.
static shoal_status check_columns(const shoal_scene *scene, const given_names *names,
                                  const scene_probe *p) {
    for (int axis = 0; axis < 3 && is_vector(scene, p); axis++) {
        char column[MAX_NAME_BYTES + 3];
        snprintf(column, sizeof column, "%s_%c", p->name, 'x' + axis);
        if (find_name(names, column)) {
            return REJECT(&scene->store->doc, find_name(names, column)->value,
                          "'%s' is also a column of the probe '%s'", column, p->name);
        }
    }
    return SHOAL_OK;
}

shoal_status probes_resolve(shoal_scene *scene) {
    given_names names;
    TRY(gather_names(scene, "probes", &names));
    FOR_EACH_ENTRY (n, scene_part(scene, "probes")) {
        TRY(resolve_probe(scene, n));
        TRY(check_columns(scene, &names, n->field));
    }
    return SHOAL_OK;
}
