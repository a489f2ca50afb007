// Terrain becomes a mesh: the solid below a survey's ground, placed in the scene.
#include "input/file.h"
#include "input/limits.h"
#include "input/number.h"
#include "mesh/import.h"
#include "mesh/tree.h"
#include "scene/resolve.h"
#include "scene/survey_file.h"

#include <stdlib.h>

typedef struct terrain {
    mesh *solid;
    vec3 origin;
    text warnings; // a line for each
} terrain;

// All that the terrain depends on beside its file.
typedef struct site {
    const node *keys;
    int dimensions;
    bool has_domain, stays;
    mesh_box domain;
    vec3 origin; // NAN where the scene does not say
    double degrees;
} site;

static void destroy_terrain(void *made) {
    terrain *t = made;
    mesh_destroy(t->solid);
    text_free(&t->warnings);
    free(t);
}

static void given_numbers(const node *vector, double numbers[3]) {
    int axis = 0;
    FOR_EACH_ENTRY (component, vector) {
        if (axis < 3 && component->word) {
            number_read(component->word, &numbers[axis]);
        }
        axis++;
    }
}

static site site_of(const shoal_scene *scene, const node *group) {
    const node *motion = node_child(group, "motion");
    site at = {node_child(group, "terrain"), scene->dimensions,
               .has_domain = node_is_whole(scene_part(scene, "domain.max")),
               .stays = scene->domain.motion.kind == SCENE_FIXED &&
                        (!motion || ((const scene_motion *)motion->field)->kind == SCENE_FIXED),
               .origin = vec3_make(NAN, NAN, NAN)};
    given_numbers(scene_part(scene, "domain.min"), at.domain.min.at);
    given_numbers(scene_part(scene, "domain.max"), at.domain.max.at);
    given_numbers(node_child(at.keys, "origin"), at.origin.at);
    node_numbers(node_child(at.keys, "degrees"), &at.degrees, 1);
    return at;
}

// ---- Placing it

// Whether two ranges share at least half of the shorter one.
static bool ranges_meet(double low, double high, double other_low, double other_high) {
    return fmin(high, other_high) - fmax(low, other_low) >=
           fmin(high - low, other_high - other_low) / 2;
}

// A survey keeps its coordinates where they put it in the domain, and is else centred on it.
static vec3 origin_for(const site *at, mesh_box ground, text *warnings) {
    const vec3 low = at->domain.min, high = at->domain.max;
    const vec3 middle = vec3_mix(ground.min, ground.max, 0.5), target = vec3_mix(low, high, 0.5);
    const bool keeps_x = !at->has_domain || ranges_meet(ground.min.x, ground.max.x, low.x, high.x);
    const bool keeps_z =
        at->dimensions == 3 &&
        (!at->has_domain || ranges_meet(-ground.max.y, -ground.min.y, low.z, high.z));
    const vec3 chosen =
        vec3_make(keeps_x ? 0 : middle.x - target.x, keeps_z ? 0 : middle.y + target.z, 0);
    if (isnan(at->origin.y) && at->dimensions == 3 && !keeps_z &&
        ranges_meet(ground.min.y, ground.max.y, low.z, high.z)) {
        text_printf(warnings,
                    "north is toward -z, and the survey was centred on the domain, so the northing "
                    "N lies at z = %s - N; give 'origin' to confirm that\n",
                    number_rounded(chosen.y, 12).text);
    }
    vec3 origin;
    for (int axis = 0; axis < 3; axis++) {
        origin.at[axis] = auto_or(at->origin.at[axis], chosen.at[axis]);
    }
    return origin;
}

// The domain in the survey's axes.
static mesh_box domain_on_survey(const site *at, vec3 origin) {
    const double c = cos(at->degrees * PI / 180), s = sin(at->degrees * PI / 180);
    mesh_box box = mesh_box_empty();
    for (int corner = 0; corner < 4; corner++) {
        const double x = (corner & 1 ? at->domain.max : at->domain.min).x;
        const double z = (corner & 2 ? at->domain.max : at->domain.min).z;
        mesh_box_include(&box, vec3_add(origin, vec3_make(c * x - s * z, -s * x - c * z, 0)));
    }
    return box;
}

// ---- Making it

static shoal_status check_ground(const char *path, const site *at, survey *s, shoal_error *error) {
    enum { FAR_STEEPER = 50 };
    survey_bound(s);
    if (at->dimensions == 2 && s->rim[1] == 0) { // a profile, which needs a width to be cut
        s->rim[1] = (s->bounds.max.x - s->bounds.min.x) / 2;
        survey_bound(s);
    }
    const vec3 size = vec3_sub(s->bounds.max, s->bounds.min);
    if (!(size.z >= 0)) {
        return FAIL(error, SHOAL_BAD_INPUT, "%s has no heights, only the mark for no data", path);
    }
    if (s->rim[0] == 0 || s->rim[1] == 0) {
        return FAIL(error, SHOAL_BAD_INPUT, "all points of %s have the same %c", path,
                    s->rim[0] == 0 ? 'x' : 'y');
    }
    if (!(vec3_length(s->bounds.min) + vec3_length(s->bounds.max) <= 4 * MAX_MAGNITUDE)) {
        return FAIL(error, SHOAL_BAD_INPUT, "%s is beyond the limit of sizes, %s", path,
                    number_exact(MAX_MAGNITUDE).text);
    }
    if (size.z > FAR_STEEPER * fmax(size.x, size.y)) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "%s is only %s m across, with heights from %s to %s m. If x and y are degrees, "
                    "project it to metres; if a height stands for no data, give it as 'nodata'",
                    path, number_rounded(fmax(size.x, size.y), 3).text,
                    number_rounded(s->bounds.min.z, 6).text,
                    number_rounded(s->bounds.max.z, 6).text);
    }
    return SHOAL_OK;
}

static void review_ground(const char *path, const site *at, const survey *s, terrain *t) {
    if (s->gaps > 0) {
        text_printf(&t->warnings,
                    "%s has no data at %zu point%s, where the ground is interpolated\n", path,
                    s->gaps, s->gaps > 1 ? "s" : "");
    }
    if (s->clashes > 0) {
        text_printf(&t->warnings,
                    "%s has %zu point%s at the place of another; their mean is taken\n", path,
                    s->clashes, s->clashes > 1 ? "s" : "");
    }
    const double lowest = s->bounds.min.z - t->origin.z, highest = s->bounds.max.z - t->origin.z;
    if (at->has_domain && (lowest >= at->domain.max.y || highest < at->domain.min.y)) {
        text_printf(&t->warnings,
                    "the ground lies wholly %s the domain, from y = %s to %s; the third component "
                    "of 'origin' is the height that becomes y = 0\n",
                    highest < at->domain.min.y ? "below" : "above", number_rounded(lowest, 6).text,
                    number_rounded(highest, 6).text);
    }
}

// An origin at a grid's lower left corner puts all of it north of a domain that starts at z = 0.
static void review_place(const char *path, const site *at, mesh_box ground, terrain *t) {
    enum { FAR_SMALLER = 1000 };
    const mesh_box domain = domain_on_survey(at, t->origin);
    const double across = fmax(ground.max.x - ground.min.x, ground.max.y - ground.min.y);
    const bool meets_x = ranges_meet(ground.min.x, ground.max.x, domain.min.x, domain.max.x);
    const bool meets_y =
        at->dimensions == 2 || ranges_meet(ground.min.y, ground.max.y, domain.min.y, domain.max.y);
    if (FAR_SMALLER * across < domain.max.x - domain.min.x) {
        text_printf(&t->warnings,
                    "%s is only %s m across. If x and y are degrees, project it to metres\n", path,
                    number_rounded(across, 3).text);
    } else if (!meets_x || !meets_y) {
        const int axis = meets_x;
        text_printf(&t->warnings,
                    "with this 'origin' the survey mostly misses the domain: its %s are from %s to "
                    "%s, and the domain's from %s to %s%s\n",
                    axis ? "northings" : "eastings", number_rounded(ground.min.at[axis], 10).text,
                    number_rounded(ground.max.at[axis], 10).text,
                    number_rounded(domain.min.at[axis], 10).text,
                    number_rounded(domain.max.at[axis], 10).text,
                    axis ? ", since north is toward -z" : "");
    }
}

static double steepest_ground(const mesh *m) {
    double steepest = 0;
    for (size_t t = 0; t < m->triangle_count; t++) {
        const vec3 normal = mesh_normal(m, t);
        steepest = normal.y > 0 ? fmax(steepest, hypot(normal.x, normal.z) / normal.y) : steepest;
    }
    return steepest;
}

static shoal_status make_terrain(const data_source *source, const site *at, survey *s, terrain *t,
                                 shoal_error *error) {
    enum { MOST_UNCUT_CELLS = 1000000 };
    TRY(survey_file_read(source, at->dimensions, s, &t->warnings, error));
    TRY(check_ground(source->path, at, s, error));
    t->origin = origin_for(at, s->bounds, &t->warnings);
    if (at->has_domain && at->stays) {
        review_place(source->path, at, s->bounds, t);
    }
    if (s->grid.heights && s->grid.counts[0] * s->grid.counts[1] > MOST_UNCUT_CELLS &&
        at->has_domain && at->stays) {
        survey_crop(s, domain_on_survey(at, t->origin));
        TRY(check_ground(source->path, at, s, error));
    }
    const size_t points =
        s->grid.heights ? s->grid.counts[0] * s->grid.counts[1] : s->points.length / sizeof(vec3);
    TRY(check_triangle_count(source->path, 2 * points, error));
    TRY(survey_fill_gaps(s) ? SHOAL_OK : FAIL_NO_MEMORY(error));
    review_ground(source->path, at, s, t);

    // Its base lies on the domain's floor or below it, so that no fill gets under the ground.
    const double base = fmin(s->bounds.min.z - 1e-3 * mesh_box_diagonal(s->bounds),
                             at->has_domain ? at->domain.min.y + t->origin.z : INFINITY);
    mesh *solid = survey_solid(s, base, t->origin);
    const mesh_placement turned = {{1, 1, 1}, {0, 1, 0}, .degrees = at->degrees};
    if (solid && (at->dimensions == 2 || mesh_tree_sort(solid))) {
        t->solid = mesh_place(solid, &turned, at->dimensions);
    }
    mesh_destroy(solid);
    if (t->solid && at->dimensions == 3 && at->has_domain && at->stays && at->degrees == 0) {
        t->solid->steepest = steepest_ground(t->solid);
    }
    return t->solid && !t->warnings.failed ? SHOAL_OK : FAIL_NO_MEMORY(error);
}

static void append_keys(const node *n, text *recipe) {
    text_printf(recipe, "\n%s %s", n->name ? n->name : "", n->word ? n->word : "");
    FOR_EACH_ENTRY (entry, n) {
        append_keys(entry, recipe);
    }
    text_printf(recipe, "\n");
}

static shoal_status load_terrain(scene_store *store, const site *at, const char *recipe,
                                 const terrain **found) {
    shoal_error *error = store->doc.error;
    data_source source = {node_word(at->keys, "file"), .keys = at->keys};
    *found = resources_find(&store->resources, source.path, recipe);
    if (*found) {
        return SHOAL_OK;
    }
    TRY(resources_file(&store->resources, source.path, &source.home, error));
    source.bytes = source.home->bytes;
    terrain *made = calloc(1, sizeof *made);
    if (!made) {
        return FAIL_NO_MEMORY(error);
    }
    *found = made;
    TRY(resources_add(&store->resources, source.path, recipe, made, destroy_terrain, error));
    survey s = {0};
    const shoal_status status = make_terrain(&source, at, &s, made, error);
    survey_clear(&s);
    return status;
}

static shoal_status find_terrain(scene_store *store, const site *at, const terrain **found) {
    text recipe = {0};
    text_printf(&recipe, "terrain %d %d %d", at->dimensions, at->has_domain, at->stays);
    for (int axis = 0; axis < 3; axis++) {
        text_printf(&recipe, " %a %a", at->domain.min.at[axis], at->domain.max.at[axis]);
    }
    append_keys(at->keys, &recipe);
    const shoal_status status = recipe.failed ? FAIL_NO_MEMORY(store->doc.error)
                                              : load_terrain(store, at, recipe.data, found);
    text_free(&recipe);
    TRY(status);
    store->triangles += (*found)->solid->triangle_count;
    return store->triangles ? check_triangle_count("with this terrain, the scene", store->triangles,
                                                   store->doc.error)
                            : SHOAL_OK;
}

shoal_status resolve_terrain(shoal_scene *scene, const node *group, scene_shape *shape) {
    const document *doc = &scene->store->doc;
    node *keys = node_child(group, "terrain"), *file = node_child(keys, "file");
    const site at = site_of(scene, group);
    if (at.degrees != 0 && isnan(at.origin.x + at.origin.y)) {
        return REJECT(doc, node_child(keys, "degrees"), "needs an 'origin' to turn about");
    }
    TRY(make_absolute(scene, file));
    const terrain *t = NULL;
    const shoal_status status = find_terrain(scene->store, &at, &t);
    if (status != SHOAL_OK) {
        return at_place(scene, file, status);
    }
    TRY(default_vector(scene, keys, "origin", t->origin.at));
    if (t->solid->triangle_count == 0) {
        return REJECT(doc, node_child(keys, "origin"),
                      "a 2-D scene takes the section through this point, which misses the survey");
    }
    warn_of_each_line(scene, file, &t->warnings);
    if (-scene->gravity[1] < fmax(fabs(scene->gravity[0]), fabs(scene->gravity[2]))) {
        scene_warn(scene, keys,
                   "its heights rise along y, but gravity does not point toward -y, so "
                   "it will be no bed. Give the scene y as its up");
    }
    shape->mesh = t->solid;
    take_mesh(shape);
    return SHOAL_OK;
}
