#include "render/flat_water.h"

#include "render/sprites.h"

static const float pixels_a_spacing = 2.2F; // in the sheets

static float resolution_of(const pass *p) {
    const float pixels = p->set->place.spacing * p->from.focal * (float)p->canvas->height;
    return 1 / fmaxf(roundf(pixels / pixels_a_spacing), 1);
}

static void draw_sheet(flat_water *w, const pass *p, int index) {
    static const program_desc programs[] = SPRITE_PROGRAMS("water/flat.vert", "common/cover.frag");
    const float resolution = resolution_of(p), spacing = p->set->place.spacing;
    target *sheet = &w->sheets[index];
    target_fit(sheet, (int)(resolution * (float)p->canvas->width),
               (int)(resolution * (float)p->canvas->height), GL_RGBA16F, false);
    target_fit(&w->scratch, sheet->width, sheet->height, GL_RGBA16F, false);
    target_clear(sheet, 0);
    FOR_EACH_BATCH (batch, &p->set->fluid) {
        FOR_EACH_SHAPE (shape, p, batch, 2 * spacing, 0) {
            pass_use(p, &programs[shape], BLEND_ADD, DEPTH_IGNORED);
            palette_set(&p->set->paints);
            set_int("sheet", index);
            set_float("spacing", spacing);
            set_vec2("size", (float)sheet->width, (float)sheet->height);
            sprites_draw(p, batch, shape, 1);
        }
    }
    pass_blur(p, sheet, &w->scratch);
}

static void draw_grains(const pass *p) {
    static const program_desc programs[] =
        SPRITE_PROGRAMS("water/flat_grain.vert", "water/grain.frag");
    static const float most[QUALITY_COUNT] = {2e4F, 5e5F, 2e6F};
    const particle_buffer *fluid = &p->set->fluid;
    const float spacing = p->set->place.spacing;
    const float each = glm_clamp(floorf(most[p->level] / (float)fluid->count), 1, 16);
    const float width = spacing / sqrtf(each);
    FOR_EACH_BATCH (batch, fluid) {
        FOR_EACH_SHAPE (shape, p, batch, width, spacing) {
            pass_use(p, &programs[shape], BLEND_NONE, DEPTH_IGNORED);
            palette_set(&p->set->paints);
            scenery_set_tank(p->set);
            set_float("spacing", spacing);
            set_float("usual_width", width);
            sprites_draw(p, batch, shape, (int)each);
        }
    }
}

void flat_water_draw(flat_water *w, const pass *p) {
    static const program_desc programs[] = {
        {.vertex = "common/screen.vert", .fragment = "water/flat.frag"},
        {.vertex = "common/screen.vert", .fragment = "water/flat.frag", .defines = {"MIXED"}},
    };
    static const char *const names[FLAT_SHEETS] = {"sheets[0]", "sheets[1]", "sheets[2]",
                                                   "sheets[3]"};
    const palette *paints = &p->set->paints;
    const bool used[FLAT_SHEETS] = {true, paints->material_count > 3, paints->material_count > 7,
                                    paints->dye_count > 0};
    if (p->set->fluid.count == 0) {
        return;
    }
    for (int i = 0; i < FLAT_SHEETS; i++) {
        if (used[i]) {
            draw_sheet(w, p, i);
        }
    }
    target_bind(p->canvas);
    pass_use(p, &programs[paints->material_count > 1 || palette_is_mixed(paints)], BLEND_OVER,
             DEPTH_IGNORED);
    for (int i = 0; i < FLAT_SHEETS; i++) {
        set_texture(names[i], i, w->sheets[used[i] ? i : 0].color);
    }
    palette_set(paints);
    set_int("material_count", (int)paints->material_count);
    set_float("foaming_speed", p->set->place.foaming_speed);
    set_float("spacing", p->set->place.spacing);
    scenery_set_tank(p->set);
    pass_cover_screen(p);
    if (palette_has(paints, LOOK_GRAINS)) {
        draw_grains(p);
    }
}

void flat_water_free(flat_water *w) {
    for (int i = 0; i < FLAT_SHEETS; i++) {
        target_free(&w->sheets[i]);
    }
    target_free(&w->scratch);
}
