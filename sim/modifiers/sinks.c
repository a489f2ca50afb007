// Sinks, which remove the particles that enter them; see kernels/modifiers/sinks.cl.
#include "kernels/modifiers/sinks.h"

#include "geometry/distance_fields.h"
#include "geometry/solids.h"
#include "scene/resolve.h"
#include "scene/shape.h"

#include <stdlib.h>

extern const part_type sinks_part;

// ---- In the scene

typedef struct scene_sink {
    const char *name;
    scene_shape shape;
} scene_sink;

typedef struct scene_sinks {
    scene_sink *items;
    size_t count;
} scene_sinks;

static const scene_key sink_keys[] = {
    {"name", KEY_NAME, FIELD(scene_sink, name), .derived = "sink0, sink1, ...",
     .help = "Names the sink, which removes every particle that enters its shape"},
    {0},
};

static const scene_key keys[] = {
    {"sinks", KEY_LIST, ITEMS(scene_sinks, items, count),
     EACH(KEY_GROUP, .keys = sink_keys, SHAPE(scene_sink, shape))},
    {0},
};

static const scene_sinks *sinks_in(const shoal_scene *scene) {
    return scene_settings(scene, &sinks_part.section);
}

static bool is_in(const shoal_scene *scene) {
    return sinks_in(scene)->count > 0;
}

static shoal_status resolve(shoal_scene *scene) {
    FOR_EACH_ENTRY (n, scene_part(scene, "sinks")) {
        TRY(resolve_volume(scene, n, &((scene_sink *)n->field)->shape));
    }
    scene->fluid.drained |= is_in(scene);
    return SHOAL_OK;
}

// ---- On the device

typedef struct sinks_modifier {
    part base;
    bool walls_stay; // as the meshes' fields assume
    cl_mem sinks, sink_nodes, sink_fields;
} sinks_modifier;

static const binding bindings[] = {
    BIND_BUFFER(sinks_modifier, solid, sinks),
    BIND_BUFFER(sinks_modifier, sink_node, sink_nodes),
    BIND_BUFFER(sinks_modifier, float, sink_fields),
    {0},
};

static shoal_status plan(part *self, shoal_error *error) {
    (void)error;
    const scene_sinks *given = sinks_in(self->world->scene);
    for (size_t i = 0; i < given->count; i++) {
        solids_of(self->world)->other_shapes |= 1U << solid_shape_of(&given->items[i].shape);
    }
    FOR_EACH_POPULATION (pop, self->world) {
        pop->has_removals = true;
    }
    return SHOAL_OK;
}

typedef struct flattening {
    const world *world;
    text nodes;
} flattening;

// Each box grows by more than rounding can move a surface.
static void append_node(void *user, const boxed *entry, size_t size) {
    flattening *f = user;
    const vec3 origin = vec3_of(f->world->origin);
    const vec3 low = vec3_sub(entry->box.min, origin), high = vec3_sub(entry->box.max, origin);
    const double room = 0x1p-18 * (vec3_length(low) + vec3_length(high));
    const vec3 margin = vec3_make(room, room, room);
    const sink_node n = {
        device_vector(vec3_sub(low, margin).at), device_vector(vec3_add(high, margin).at),
        .after = (u32)(f->nodes.length / sizeof n + size), .sink = (u32)entry->index};
    text_append(&f->nodes, &n, sizeof n);
}

static void upload(sinks_modifier *s) {
    const world *w = s->base.world;
    const scene_sinks *given = sinks_in(w->scene);
    solid *items = calloc(given->count, sizeof *items);
    field_order *meshes = calloc(given->count, sizeof *meshes);
    box_tree tree = {calloc(given->count, sizeof(boxed)), .count = given->count,
                     .dimensions = w->scene->dimensions};
    size_t mesh_count = 0;
    const bool whole = items && meshes && tree.items;
    for (size_t i = 0; i < given->count && whole; i++) {
        const scene_shape *shape = &given->items[i].shape;
        items[i] = solid_of_shape(w, shape, shape_properties(shape, w->scene->dimensions).center);
        tree.items[i] = (boxed){.box = {vec3_of(shape->min), vec3_of(shape->max)}, .index = i};
        meshes[mesh_count] = (field_order){shape, .stays = s->walls_stay, .item = &items[i]};
        mesh_count += shape->kind == SCENE_MESH;
    }
    if (compute_check_memory(w->compute, whole && box_tree_build(&tree), "describing the sinks")) {
        flattening flat = {.world = w};
        box_tree_visit(&tree, append_node, &flat);
        compute_fill_from(w->compute, &s->sink_nodes, &flat.nodes);
        distance_fields_create(w, meshes, mesh_count, &s->sink_fields);
        compute_store(w->compute, &s->sinks, items, given->count * sizeof *items);
    }
    box_tree_destroy(&tree);
    free(meshes);
    free(items);
}

static void configure(part *self) {
    sinks_modifier *s = (sinks_modifier *)self;
    const bool walls_stay =
        solid_is_fixed(&solids_of(self->world)->shapes, self->world->scene->solid_count);
    if (!s->sinks || walls_stay != s->walls_stay) {
        s->walls_stay = walls_stay;
        upload(s);
    }
    FOR_EACH_POPULATION (pop, self->world) {
        program_include(&pop->program, "kernels/modifiers/sinks.h");
        program_bind(&pop->program, "world", bindings, s);
        program_hook(&pop->program, "PATHS", "kernels/modifiers/sinks.cl", "stop_in_sinks");
        program_hook(&pop->program, "REMOVALS", "kernels/modifiers/sinks.cl", "is_in_a_sink");
    }
}

static void destroy(part *self) {
    bindings_release(self->world->compute, bindings, self);
}

const part_type sinks_part = {
    .section = {keys, .settings_size = sizeof(scene_sinks), .resolve = resolve},
    .size = sizeof(sinks_modifier),
    .is_in = is_in,
    .plan = plan,
    .configure = configure,
    .destroy = destroy,
    .beyond_ranks = works_over_ranks,
};
