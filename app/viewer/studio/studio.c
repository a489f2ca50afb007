#include "studio/studio.h"

#include "render/coloring.h"
#include "status.h"
#include "studio/color_range.h"

#include <stdio.h>
#include <string.h>

static bool same_look(const look *a, const look *b) {
    return a->style == b->style && same_coloring(a, b) && a->sky == b->sky &&
           a->speed == b->speed && a->low == b->low && a->high == b->high;
}

// What the user has chosen outlasts a restart, and a reload that leaves the `view` keys alone.
static shoal_status take_up_scene(studio *s, shoal_sim *sim, shoal_error *error) {
    const shoal_state *state = shoal_state_of(sim);
    char name[sizeof s->scene_name];
    snprintf(name, sizeof name, "%s", shoal_scene_name(state->scene));
    const bool same_scene = strcmp(name, s->scene_name) == 0;
    memcpy(s->scene_name, name, sizeof name);

    TRY(scenery_build(&s->set, sim, error));
    const look given = look_of(state->scene, &s->set.place, &s->set.fields);
    const shown_field chosen = field_list_find(&s->set.fields, s->dress.field.name);
    if (!same_scene || !(same_look(&given, &s->given) || same_look(&given, &s->held)) ||
        !same_field(&chosen, &s->dress.field)) {
        s->dress = s->given = given;
    } else if (chosen.kinds) {
        look_choose_field(&s->dress, chosen);
    }
    s->held = given;
    foam_forget(&s->froth);
    s->ranged.color_by = QUANTITY_COUNT;
    director_start(&s->camera_crew, state->scene, &s->set, given.sky, same_scene);
    return SHOAL_OK;
}

// The scene's range is that of the scene's own quantity.
static bool has_given_range(const studio *s) {
    return s->given.range_is_set && same_coloring(&s->dress, &s->given);
}

key_text studio_range_value(const studio *s) {
    const double range[2] = {s->given.low, s->given.high};
    return has_given_range(s) ? key_value(range, 2, DBL_DIG) : key("null");
}

static shoal_status ask_for_field(studio *s, shoal_sim *sim, shoal_error *error) {
    TRY(shoal_set(sim, "view.color_by", look_color_name(&s->dress), error));
    TRY(shoal_set(sim, "view.color_range", studio_range_value(s).text, error));
    s->held = look_of(shoal_state_of(sim)->scene, &s->set.place, &s->set.fields);
    return SHOAL_OK;
}

shoal_status studio_update(studio *s, shoal_sim *sim, shoal_error *error) {
    if (sim != s->sim) {
        s->sim = NULL;
        TRY(take_up_scene(s, sim, error));
        s->sim = sim;
    } else if (shoal_state_of(sim)->rebuilds != s->rebuilds) {
        s->sim = NULL;
        TRY(scenery_build(&s->set, sim, error));
        s->sim = sim;
    }
    s->rebuilds = shoal_state_of(sim)->rebuilds;
    TRY(studio_lacks_field(s) ? ask_for_field(s, sim, error) : SHOAL_OK);
    return scenery_update(&s->set, sim, s->shared, error);
}

static void fit_colors(studio *s, const pass *p) {
    const bool is_field = s->dress.color_by == QUANTITY_FIELD;
    const bool of_fluid = s->set.fluid.count > 0 && (!is_field || holds_field(p, SHOAL_FLUID));
    const particle_buffer *particles = of_fluid ? &s->set.fluid : &s->set.agents;
    if (has_given_range(s)) {
        s->dress.low = s->given.low;
        s->dress.high = s->given.high;
    } else if (particles->count > 0) {
        const bool settled = same_coloring(&s->dress, &s->ranged);
        float typical = s->dress.color_by == QUANTITY_DENSITY ? s->set.rest_density : 0;
        if (is_field) {
            typical = settled ? (float)(s->dress.low - s->dress.field.offset)
                              : survey_take(&s->measurer, p, particles, 0).mean.w;
        }
        const survey found = survey_take(&s->measurer, p, particles, typical);
        color_range_fit(&s->dress, &found, settled);
    }
    s->ranged = s->dress;
}

static pass pass_for(studio *s, const target *picture, quality level, double time) {
    return (pass){.tools = &s->tools,
                  .set = &s->set,
                  .dress = &s->dress,
                  .froth = &s->froth,
                  .level = level,
                  .is_hurried = s->is_hurried && level == QUALITY_GOOD,
                  .canvas = picture,
                  .time = time};
}

shoal_status studio_glance(studio *s, renderer *painter, quality level, shoal_error *error) {
    const pass p = pass_for(s, &painter->canvas, level, s->set.time);
    if (s->set.fluid.count > 0) {
        pass_begin(&p);
        voxels_renew_foam(&painter->liquid.fields, &p);
    }
    TRY(scenery_status(&s->set, error));
    return gl_check("following the foam", error);
}

shoal_status studio_draw(studio *s, renderer *painter, const target *picture, quality level,
                         double time, shoal_error *error) {
    pass p = pass_for(s, picture, level, time);
    pass_begin(&p);
    if (look_is_colored(&s->dress) && quantity_is_measured(s->dress.color_by) &&
        !(s->dress.color_by == QUANTITY_FIELD && studio_lacks_field(s))) {
        fit_colors(s, &p);
    }
    const float aspect = (float)picture->width / (float)picture->height;
    director_aim(&s->camera_crew, &s->measurer, &p, aspect);
    p.followed = s->camera_crew.now == AIM_AT_AGENT ? s->camera_crew.agent_id : NULL;
    p.from = camera_viewpoint(&s->camera_crew.cam, aspect);
    TRY(renderer_draw(painter, p, picture, error));
    return scenery_status(&s->set, error);
}

void studio_free(studio *s) {
    scenery_free(&s->set);
    foam_forget(&s->froth);
    director_free(&s->camera_crew);
    surveyor_free(&s->measurer);
    pass_tools_free(&s->tools);
}
