// The order of the steps, and the small ones: fills, emitters, sinks, probes and the view.
#include "scene/resolve.h"

#include "input/limits.h"
#include "input/number.h"
#include "mesh/shape.h"
#include "vector.h"

#include <string.h>

static shoal_status resolve_fill(shoal_scene *scene, node *n) {
    const document *doc = &scene->store->doc;
    scene_fill *fill = n->field;
    node *file = node_child(n, "file"), *inside = node_child(n, "inside");
    fill->inside = SCENE_NONE;
    if (!inside && node_child(n, "depth")) {
        return REJECT(doc, node_child(n, "depth"), "goes with 'inside'");
    }
    TRY(reject_table_keys(scene, n));
    if (file) {
        return resolve_particles(scene, file, "fluid", &fill->particles);
    }
    if (inside) {
        TRY(resolve_reference(scene, "solids", inside, &fill->inside));
        return scene->solids[fill->inside].container
                   ? SHOAL_OK
                   : REJECT(doc, inside, "'%s' needs 'container: true' to be filled", inside->word);
    }
    if (fill->shape.kind == SCENE_NO_SHAPE) {
        return REJECT(doc, n, "needs one of box, sphere, cylinder, mesh, file and inside");
    }
    return resolve_volume(scene, n, &fill->shape);
}

double fill_volume(const shoal_scene *scene, const scene_fill *fill) {
    const bool inside = fill->inside != SCENE_NONE;
    const scene_shape *shape = inside ? &scene->solids[fill->inside].shape : &fill->shape;
    double room = 1;
    for (int axis = 0; axis < scene->dimensions; axis++) {
        const scene_boundary *sides = scene->domain.boundary[axis];
        const double low = sides[0] == SCENE_UNBOUNDED ? -INFINITY : scene->domain.min[axis];
        const double high = sides[1] == SCENE_UNBOUNDED ? INFINITY : scene->domain.max[axis];
        room *= fmax(fmin(shape->max[axis], high) - fmax(shape->min[axis], low), 0);
    }
    return fmin(room, shape_properties(shape, scene->dimensions).volume);
}

// Walls can move to fit the lattice, but a period cannot.
static void review_seams(shoal_scene *scene, const node *n) {
    const scene_shape *shape = &((const scene_fill *)n->field)->shape;
    for (int axis = 0; axis < scene->dimensions && node_child(n, "box"); axis++) {
        const double period = scene->domain.max[axis] - scene->domain.min[axis];
        const double layers = period / scene->fluid.spacing;
        if (scene->domain.boundary[axis][0] == SCENE_PERIODIC && layers > 1 &&
            shape->max[axis] - shape->min[axis] > period - scene->fluid.spacing / 2 &&
            fabs(layers - round(layers)) > 0.02) {
            scene_warn(scene, n,
                       "spans a period of %s spacings along %c, which leaves a seam that disturbs "
                       "the flow; a spacing of %s m would fit",
                       number_rounded(layers, 4).text, 'x' + axis,
                       number_rounded(period / round(layers), 7).text);
        }
    }
}

static shoal_status resolve_fluid(shoal_scene *scene) {
    const node *spacing = scene_part(scene, "fluid.spacing");
    double particles = 0;
    FOR_EACH_ENTRY (n, scene_part(scene, "fluid.fill")) {
        TRY(resolve_fill(scene, n));
        const double own =
            fill_volume(scene, n->field) / pow(scene->fluid.spacing, scene->dimensions);
        if (own > 0 && own < 0.5 && !node_child(n, "mesh")) {
            scene_warn(scene, n, "is smaller than one particle; is the spacing of %s m meant?",
                       spacing->word);
        }
        review_seams(scene, n);
        particles += own;
    }
    // Volumes overrate the count, so a scene nearer to the limit is left until it is counted.
    if (particles > 500.0 * MAX_PARTICLES) {
        return REJECT(&scene->store->doc, spacing, "would make %s particles; the limit is %llu",
                      number_rounded(particles, 2).text, MAX_PARTICLES);
    }
    if (!scene->fluid.fill_count && !scene->emitter_count) {
        scene_warn(scene, spacing->parent, "has no 'fill' and no emitter, so there will be none");
    }
    return SHOAL_OK;
}

static shoal_status resolve_emitted(shoal_scene *scene, node *n) {
    scene_emitter *emitter = n->field;
    const node *of = node_child(n, "of");
    emitter->flock = SCENE_NONE;
    if (of && strcmp(of->word, "fluid") != 0) {
        return resolve_reference(scene, "flocks", of, &emitter->flock);
    }
    if (!of && !scene->fluid.present && scene->flock_count == 1) {
        emitter->flock = 0;
    } else if (!scene->fluid.present) {
        return REJECT(&scene->store->doc, n, "the scene has no fluid, so 'of' must name a flock");
    }
    return SHOAL_OK;
}

static shoal_status resolve_emitter(shoal_scene *scene, node *n) {
    const scene_emitter *emitter = n->field;
    TRY(resolve_emitted(scene, n));
    const scene_flock *flock = emitter->flock == SCENE_NONE ? NULL : &scene->flocks[emitter->flock];
    if (!node_child(n, "size")) {
        TRY(default_number(scene, n, "radius", flock ? flock->radius : 3 * scene->fluid.spacing));
    }
    const vec3 down = vec3_unit(vec3_of(scene->gravity));
    TRY(default_vector(scene, n, "direction",
                       vec3_length(down) > 0 ? down.at : (double[]){0, -1, 0}));
    TRY(default_number(scene, n, "speed", flock ? flock->max_speed : 1));
    if (emitter->stop < emitter->start) {
        return REJECT(&scene->store->doc, node_child(n, "stop"), "comes before 'start'");
    }
    review_point(scene, node_child(n, "position"));
    return SHOAL_OK;
}

enum { OF_FLUID = 1, OF_FLOCK = 2, OF_SOLID = 4 };

static unsigned subjects_of(scene_measure measure) {
    switch (measure) {
    case SCENE_PRESSURE:
    case SCENE_FLOW_VELOCITY:
    case SCENE_HEIGHT:
        return OF_FLUID;
    case SCENE_POSITION:
    case SCENE_FORCE:
    case SCENE_TORQUE:
        return OF_SOLID;
    case SCENE_POLARIZATION:
    case SCENE_ANGULAR_MOMENTUM:
        return OF_FLOCK;
    default:
        return OF_FLUID | OF_FLOCK;
    }
}

static shoal_status resolve_subject(shoal_scene *scene, node *n) {
    const document *doc = &scene->store->doc;
    scene_probe *probe = n->field;
    const char *measure = node_word(n, "measure");
    const unsigned subjects = subjects_of(probe->measure);
    const node *of = node_child(n, "of");
    if (subjects == OF_SOLID) {
        if (!of && scene->solid_count == 1) {
            probe->of_solid = 0;
            return SHOAL_OK;
        }
        return of ? resolve_reference(scene, "solids", of, &probe->of_solid)
                  : REJECT(doc, n, "a %s needs 'of', with a solid's name", measure);
    }
    probe->of_fluid = of && strcmp(of->word, "fluid") == 0;
    if (of && !(subjects & (probe->of_fluid ? OF_FLUID : OF_FLOCK))) {
        return REJECT(doc, of, "%s is a measure of %s", measure,
                      probe->of_fluid ? "flocks" : "the fluid");
    }
    if ((probe->of_fluid || subjects == OF_FLUID) && !scene->fluid.present) {
        return REJECT(doc, n, "measures the fluid, but the scene has none");
    }
    if (subjects == OF_FLOCK && !scene->flock_count) {
        return REJECT(doc, n, "measures flocks, but the scene has none");
    }
    return of && !probe->of_fluid ? resolve_reference(scene, "flocks", of, &probe->of_flock)
                                  : SHOAL_OK;
}

static shoal_status resolve_probe(shoal_scene *scene, node *n) {
    scene_probe *probe = n->field;
    probe->of_flock = probe->of_solid = probe->moves_with = SCENE_NONE;
    TRY(resolve_subject(scene, n));
    review_point(scene, node_child(n, "at"));
    const node *carrier = node_child(n, "moves_with");
    if (carrier && strcmp(carrier->word, "domain") == 0) {
        probe->moves_with = (int)scene->solid_count;
    } else if (carrier) {
        TRY(resolve_reference(scene, "solids", carrier, &probe->moves_with));
    }
    return SHOAL_OK;
}

static shoal_status check_view(const shoal_scene *scene) {
    const node *range = scene_part(scene, "view.color_range");
    if (range && range->first->number == range->last->number) {
        return REJECT(&scene->store->doc, range, "needs two different values");
    }
    vec3 position = {0}, target = {0};
    if (node_numbers(scene_part(scene, "view.camera.position"), position.at, 3) &&
        node_numbers(scene_part(scene, "view.camera.target"), target.at, 3) &&
        scene->dimensions == 3 && vec3_length(vec3_sub(position, target)) == 0) {
        return REJECT(&scene->store->doc, scene_part(scene, "view.camera"),
                      "position and target are the same point");
    }
    return SHOAL_OK;
}

// Colours and the camera's position have no value until they are drawn.
static shoal_status check_no_gaps(const document *doc, const node *n) {
    FOR_EACH_ENTRY (entry, n) {
        TRY(check_no_gaps(doc, entry));
    }
    return !n->key || n->key->type != KEY_VECTOR || node_is_whole(n)
               ? SHOAL_OK
               : REJECT(
                     doc, n,
                     "needs all its components, since its default is chosen only as it is drawn");
}

shoal_status scene_resolve(shoal_scene *scene) {
    scene->fluid.present = scene_part(scene, "fluid") != NULL;
    TRY(resolve_names(scene));
    TRY(resolve_solids(scene));
    TRY(resolve_domain(scene));
    if (!scene->fluid.present && !scene->flock_count) {
        return REJECT(&scene->store->doc, scene->store->doc.root,
                      "there is nothing to simulate: add a 'fluid' or an entry of 'flocks'");
    }
    FOR_EACH_ENTRY (n, scene_part(scene, "solids")) {
        review_shape(scene, n, &((const scene_solid *)n->field)->shape);
    }
    TRY(scene->fluid.present ? resolve_fluid(scene) : SHOAL_OK);
    TRY(resolve_flocks(scene));
    FOR_EACH_ENTRY (n, scene_part(scene, "emitters")) {
        TRY(resolve_emitter(scene, n));
    }
    FOR_EACH_ENTRY (n, scene_part(scene, "sinks")) {
        TRY(resolve_volume(scene, n, &((scene_sink *)n->field)->shape));
    }
    FOR_EACH_ENTRY (n, scene_part(scene, "probes")) {
        TRY(resolve_probe(scene, n));
    }
    TRY(check_no_gaps(&scene->store->doc, scene->store->doc.root));
    return check_view(scene);
}
