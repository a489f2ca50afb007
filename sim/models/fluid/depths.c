// The particles are sorted into upright columns, and each column is cut at its gaps into pillars.
// A pillar's surface is its own top, unless a wall or a solid covers it. Then it is that of the
// nearest open pillar to which water leads, or where there is none, the top of that water.
#include "models/fluid/depths.h"

#include "input/spool_sort.h"
#include "models/fluid/settings.h"
#include "ordering.h"
#include "vector.h"

#include <stdlib.h>

// In spacings. A column is wide enough to have no gap where particles are in disorder.
static const double column_width = 2, widest_gap = 2, touch = 1.25;

typedef struct place {
    double column[2], height;
    vec3 at;
    uint32_t row;
    int material;
} place;

typedef struct pillar {
    place bottom, top;
    size_t count;
    double surface; // NAN until it is known
} pillar;

typedef struct water {
    const shapes *all;
    double spacing;
    vec3 up;
    spool places;    // by column and height
    pillar *pillars; // in the same order
    size_t pillar_count;
    pillar **queue; // those whose surface is known
    size_t queued, flooded;
} water;

static int compare_columns(const place *a, const place *b) {
    return a->column[0] != b->column[0] ? compare_numbers(a->column[0], b->column[0])
                                        : compare_numbers(a->column[1], b->column[1]);
}

static int compare_places(const void *first, const void *second) {
    const place *a = first, *b = second;
    return compare_columns(a, b)    ? compare_columns(a, b)
           : a->height != b->height ? compare_numbers(a->height, b->height)
                                    : compare_numbers((double)a->row, (double)b->row);
}

static bool sort_places(water *w, const scene_fill *fill) {
    const scene_particles *rows = fill->particles;
    const vec3 other = fabs(w->up.at[2]) < 0.9 ? (vec3){{0, 0, 1}} : (vec3){{1, 0, 0}};
    const vec3 along = vec3_unit(vec3_cross(w->up, other)), across = vec3_cross(along, w->up);
    const double width = column_width * w->spacing;
    FOR_EACH_FILE_ROW (i, rows) {
        const vec3 at = vec3_of(rows->position[i]);
        const place p = {{floor(vec3_dot(at, along) / width), floor(vec3_dot(at, across) / width)},
                         vec3_dot(at, w->up),
                         at,
                         (uint32_t)i,
                         material_of_row(rows, i, fill->material)};
        spool_append(&w->places, &p, sizeof p);
    }
    return spool_close(&w->places) && spool_sort(&w->places, sizeof(place), compare_places);
}

static const place *place_at(const water *w, size_t index) {
    spool_pass_row(&w->places, index);
    return (const place *)w->places.bytes.start + index;
}

static bool cut_pillars(water *w) {
    text pillars = {0};
    for (size_t i = 0; i < w->places.bytes.length / sizeof(place) && !pillars.failed; i++) {
        const place *p = place_at(w, i);
        pillar *last = i > 0 ? (pillar *)(pillars.data + pillars.length) - 1 : NULL;
        if (!last || compare_columns(&last->top, p) ||
            p->height - last->top.height > widest_gap * w->spacing) {
            text_append(&pillars, &(pillar){*p, *p, 1, NAN}, sizeof(pillar));
        } else {
            last->top = *p;
            last->count++;
        }
    }
    w->pillars = (pillar *)pillars.data;
    w->pillar_count = pillars.length / sizeof(pillar);
    return !pillars.failed;
}

// Whether a wall or a solid lies just above a particle, or with a negative direction, below.
static bool touches(const water *w, const place *p, double direction) {
    const vec3 point = vec3_add(p->at, vec3_scale(w->up, direction * touch * w->spacing));
    return boundary_clearance(w->all, point.at) < 0;
}

static void set_surface(water *w, pillar *p, double surface) {
    if (isnan(p->surface)) {
        p->surface = surface;
        w->queue[w->queued++] = p;
    }
}

// The first pillar whose top is not before this place.
static pillar *pillar_from(const water *w, const place *wanted) {
    size_t low = 0, high = w->pillar_count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (compare_places(&w->pillars[middle].top, wanted) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return &w->pillars[low];
}

// Hands the known surfaces on to the pillars beside them.
static void flood(water *w) {
    while (w->flooded < w->queued) {
        const pillar *from = w->queue[w->flooded++];
        for (int side = 0; side < 4; side++) {
            place beside = from->bottom;
            beside.column[side / 2] += side % 2 ? 1 : -1;
            beside.height -= w->spacing / 2;
            for (pillar *p = pillar_from(w, &beside);
                 p < w->pillars + w->pillar_count && !compare_columns(&p->bottom, &beside) &&
                 p->bottom.height < from->top.height + w->spacing / 2;
                 p++) {
                set_surface(w, p, from->surface);
            }
        }
    }
}

static int highest_first(const void *first, const void *second) {
    const place *a = &(*(pillar *const *)first)->top, *b = &(*(pillar *const *)second)->top;
    return a->height != b->height ? compare_numbers(b->height, a->height) : compare_places(a, b);
}

// `covered` has room for all pillars.
static void find_surfaces(water *w, pillar **covered) {
    size_t count = 0;
    for (pillar *p = w->pillars; p < w->pillars + w->pillar_count; p++) {
        if (touches(w, &p->top, 1)) {
            covered[count++] = p;
        } else {
            set_surface(w, p, p->top.height + w->spacing / 2);
        }
    }
    qsort(covered, count, sizeof(pillar *), highest_first);
    for (size_t i = 0; i < count; i++) {
        flood(w);
        set_surface(w, covered[i], covered[i]->top.height + w->spacing / 2);
    }
}

// Of a row's material, over the main one's, less 1.
static double surplus_at(const water *w, const place *at) {
    const scene_fluid *fluid = &w->all->scene->fluid;
    return fluid->materials[at->material].density / fluid->density - 1;
}

static void measure(const water *w, spool *depths) {
    size_t first = 0;
    for (const pillar *p = w->pillars; p < w->pillars + w->pillar_count; first += p++->count) {
        const bool rests = touches(w, &p->bottom, -1);
        double surplus = surplus_at(w, &p->top) * (p->surface - p->top.height);
        const place *above = &p->top;
        for (size_t i = first + p->count; i-- > first;) {
            const place *at = place_at(w, i);
            surplus +=
                (surplus_at(w, at) + surplus_at(w, above)) / 2 * (above->height - at->height);
            const float depth = rests ? (float)fmax(p->surface - at->height + surplus, 0) : 0;
            spool_append(depths, &(row_depth){at->row, depth}, sizeof(row_depth));
            above = at;
        }
    }
}

static int compare_rows(const void *first, const void *second) {
    return compare_numbers(((const row_depth *)first)->row, ((const row_depth *)second)->row);
}

bool depths_of(const shapes *all, const scene_fill *fill, spool *depths) {
    water w = {.all = all, .spacing = all->scene->fluid.spacing};
    hydrostatic_up(all->scene, w.up.at);
    if (sort_places(&w, fill) && cut_pillars(&w)) {
        w.queue = calloc(2 * w.pillar_count + 1, sizeof(pillar *));
    }
    const bool has_room = w.queue;
    if (has_room) {
        find_surfaces(&w, w.queue + w.pillar_count);
        measure(&w, depths);
    }
    spool_free(&w.places);
    free(w.pillars);
    free(w.queue);
    return has_room && spool_close(depths) && spool_sort(depths, sizeof(row_depth), compare_rows);
}
