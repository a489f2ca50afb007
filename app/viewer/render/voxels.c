#include "render/voxels.h"

static const float most_cells[QUALITY_COUNT] = {3e5F, 3e6F, 24e6F};
enum { FOAM_UNIT = 8 };
static const float most_along = 2048; // as every driver of OpenGL 3.3 allows

// In spacings squared: of the Gaussian over which a particle is spread. With less, the particles
// show as lumps, and with more, a sheet of one layer vanishes.
static const float spread = 1.0F;

static float cells_in(vec3s size, float cell) {
    return ceilf(size.x / cell) * ceilf(size.y / cell) * ceilf(size.z / cell);
}

static float longest_side(box b) {
    return glms_vec3_max(box_size(b));
}

// In the tank's frame: its walls, with room beyond its open sides.
static box room_in_tank(const stage *place) {
    box room = place->tank;
    const float beyond = 0.25F * longest_side(room);
    for (int axis = 0; axis < 3; axis++) {
        room.low.raw[axis] -= place->walled[axis][0] ? 0 : beyond;
        room.high.raw[axis] += place->walled[axis][1] ? 0 : beyond;
    }
    return room;
}

// The part of the room that a sample of the particles is in, with a margin. It moves in whole
// blocks, so that the grid stays where it is.
static box occupied_part(voxels *v, const pass *p, mat4s tank_from_stage, box room, float spacing) {
    const survey found = survey_take(&v->measurer, p, &p->set->fluid, 0);
    const box seen =
        box_transformed(tank_from_stage, (box){glms_vec3(found.lowest), glms_vec3(found.highest)});
    const float block = 16 * spacing;
    box part = room;
    for (int axis = 0; axis < 3; axis++) {
        const float from = room.low.raw[axis], to = room.high.raw[axis];
        const float margin = 4 * spacing + 0.15F * box_size(seen).raw[axis];
        const float low = from + block * floorf((seen.low.raw[axis] - margin - from) / block);
        const float high = from + block * ceilf((seen.high.raw[axis] + margin - from) / block);
        part.low.raw[axis] = fmaxf(fminf(low, to - block), from);
        part.high.raw[axis] = fminf(fmaxf(high, from + block), to);
    }
    return part;
}

// Half a spacing or a whole one, since a lattice would beat against any between, or else larger.
static float cell_for(const pass *p, box b, float spacing) {
    const float most = most_cells[p->level];
    const bool halves =
        p->level != QUALITY_FAST && !p->is_hurried && cells_in(box_size(b), spacing / 2) < most / 3;
    float cell = halves ? spacing / 2 : spacing;
    while (cells_in(box_size(b), cell) > most || longest_side(b) > most_along * cell) {
        cell *= cell < spacing ? 2 : 1.25F;
    }
    return cell;
}

static void count_cells(box b, float cell, int cells[3]) {
    for (int axis = 0; axis < 3; axis++) {
        cells[axis] = (int)fmaxf(roundf(box_size(b).raw[axis] / cell), 1);
    }
}

static const char *features_of(const pass *p) {
    static const char *const variants[] = {"FEATURES 0", "FEATURES 1", "FEATURES 2", "FEATURES 3",
                                           "FEATURES 4", "FEATURES 5", "FEATURES 6", "FEATURES 7"};
    return variants[palette_is_mixed(&p->set->paints) | scenery_has_objects(p->set) << 1 |
                    (p->level != QUALITY_FAST) << 2];
}

// Water that is thin on the stage, in a long flume or a corner of a large domain, would be too
// clear.
static float magnification_of(const stage *place) {
    const float usual_width = 0.35F, usual_spacing = 0.005F;
    return fmaxf(
        fmaxf(usual_width / glms_vec3_min(box_size(place->bounds)), usual_spacing / place->spacing),
        1);
}

void voxels_use(const voxels *v, const pass *p, const program_desc *program, blending blend,
                depth_rule depth) {
    pass own = *p;
    own.variant = features_of(p);
    pass_use(&own, program, blend, depth);
    set_volume("flow", 0, &v->flow);
    set_volume("matter", 1, &v->matter);
    set_volume("pigment", 2, &v->pigment);
    set_texture("foam_ends", FOAM_UNIT, p->froth->ends.color);
    set_float("foam_clock", (float)(p->set->time / foam_lifetime(&p->set->place)));
    set_float("foam_lifetime", (float)foam_lifetime(&p->set->place));
    set_mat4("voxels_from_stage", v->from_stage);
    set_float("spacing", p->set->place.spacing);
    set_float("magnification", magnification_of(&p->set->place));
    set_float("grain", v->grain);
    set_float("foaming_speed", p->set->place.foaming_speed);
    // Bubbles need the surface where it truly is. Elsewhere it may swell, to keep thin sheets.
    set_float("level", palette_has(&p->set->paints, LOOK_NONE)
                           ? 0.42F
                           : 0.3F * p->set->place.spacing / v->grain);
    palette_set(&p->set->paints);
}

#define SPREADER(what)                                                                             \
    {                                                                                              \
        .vertex = "water/deposit.vert", .fragment = "water/deposit.frag", .defines = { what }      \
    }
#define ON_LAYERS(shader, define)                                                                  \
    {                                                                                              \
        .vertex = "water/layer.vert", .geometry = "water/layer.geom", .fragment = (shader),        \
        .defines = {                                                                               \
            define                                                                                 \
        }                                                                                          \
    }

// Shares each particle among the eight nearest cells, by way of shaders/water/atlas.glsl.
static void deposit(const voxels *v, const pass *p, const program_desc *program, target *atlas,
                    const volume *into) {
    static const program_desc stackers[] = {ON_LAYERS("water/stack.frag", NULL),
                                            ON_LAYERS("water/stack.frag", "TWO_PAIRS")};
    const vec3s cells = vector((float)into->cells[0], (float)into->cells[1], (float)into->cells[2]);
    const int pairs = into->format == GL_RG16F ? 1 : 2, tiles = pairs * into->cells[2];
    const int columns = (int)glm_clamp(sqrtf((float)tiles * cells.y / cells.x), 1, (float)tiles);
    const int rows = (tiles + columns - 1) / columns;
    target_fit(atlas, columns * into->cells[0], rows * into->cells[1], GL_RGBA16F, false);
    target_clear(atlas, 0);

    const vec3s each = glms_vec3_div(box_size(v->extent), cells);
    const float spacing = p->set->place.spacing / p->set->place.scale;
    voxels_use(v, p, program, BLEND_ADD, DEPTH_IGNORED);
    set_vec3("cells", cells);
    set_int("columns", columns);
    set_vec2("atlas_size", (float)atlas->width, (float)atlas->height);
    set_float("share", spacing / each.x * (spacing / each.y) * (spacing / each.z));
    FOR_EACH_BATCH (batch, &p->set->fluid) {
        pass_draw_scattered(p, batch, pairs);
    }

    pass_use(p, &stackers[pairs - 1], BLEND_NONE, DEPTH_IGNORED);
    set_vec3("cells", cells);
    set_int("columns", columns);
    set_texture("atlas", 0, atlas->color);
    volume_cover(into, p->tools->no_vertices);
}

static void blur(voxels *v, const pass *p, volume *field) {
    static const program_desc program = ON_LAYERS("water/blur.frag", NULL);
    // In cells squared. Sharing among the cells, and reading between them, each add a sixth.
    const float variance = spread * glm_pow2(p->set->place.spacing / v->cell) - 1.0F / 3;
    volume_fit(&v->scratch, field->cells, field->format);
    pass_use(p, &program, BLEND_NONE, DEPTH_IGNORED);
    set_float("variance", fmaxf(variance, 0.3F));
    for (int axis = 0; axis < 3; axis++) {
        set_volume("source", 0, field);
        set_vec3("direction", vector(axis == 0, axis == 1, axis == 2));
        volume_cover(&v->scratch, p->tools->no_vertices);
        const volume blurred = v->scratch;
        v->scratch = *field;
        *field = blurred;
    }
}

void voxels_renew_foam(voxels *v, const pass *p) {
    static const program_desc flow = SPREADER("FLOW"), renewer = {.vertex = "water/renew.vert",
                                                                  .fragment = "common/term.frag"};
    const stage *place = &p->set->place;
    const float spacing = place->spacing / place->scale;
    const mat4s tank_from_stage = scenery_tank(p->set).from_stage;
    box b = room_in_tank(place);
    if (cells_in(box_size(b), spacing) > most_cells[p->level] / 8) {
        b = occupied_part(v, p, tank_from_stage, b, spacing);
    }
    const float cell = cell_for(p, b, spacing);
    v->extent = b;
    v->cell = cell * place->scale;
    v->grain = fmaxf(v->cell, place->spacing);
    const mat4s shrunk = glms_scale_make(glms_vec3_div(vector(1, 1, 1), box_size(b)));
    v->from_stage = glms_mat4_mul(glms_translate(shrunk, glms_vec3_negate(b.low)), tank_from_stage);

    int cells[3];
    count_cells(b, 2 * fmaxf(cell, spacing), cells);
    volume_fit(&v->flow, cells, GL_RGBA16F);
    deposit(v, p, &flow, &v->coarse_atlas, &v->flow);

    if (foam_begin_renewal(p->froth, place, p->set->fluid.count, p->set->time)) {
        voxels_use(v, p, &renewer, BLEND_MAX, DEPTH_IGNORED);
        set_texture("foam_ends", FOAM_UNIT, 0); // which it draws into
        set_int("side", p->froth->ends.width);
        FOR_EACH_BATCH (batch, &p->set->fluid) {
            particle_buffer_draw(batch);
        }
    }
}

void voxels_fill(voxels *v, const pass *p) {
    static const program_desc matter = SPREADER("MATTER"), pigment = SPREADER("PIGMENT");
    voxels_renew_foam(v, p);
    const bool mixed = palette_is_mixed(&p->set->paints);
    int cells[3];
    count_cells(v->extent, v->cell / p->set->place.scale, cells);
    volume_fit(&v->matter, cells, mixed ? GL_RGBA16F : GL_RG16F);
    deposit(v, p, &matter, &v->fine_atlas, &v->matter);
    blur(v, p, &v->matter);
    if (mixed) {
        volume_fit(&v->pigment, cells, GL_RGBA16F);
        deposit(v, p, &pigment, &v->fine_atlas, &v->pigment);
        blur(v, p, &v->pigment);
    }
}

void voxels_free(voxels *v) {
    volume_free(&v->flow);
    volume_free(&v->matter);
    volume_free(&v->pigment);
    volume_free(&v->scratch);
    target_free(&v->coarse_atlas);
    target_free(&v->fine_atlas);
    surveyor_free(&v->measurer);
}
