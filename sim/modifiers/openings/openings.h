// Openings in the sides of the domain, through which water comes and goes. See docs/openings.md.
#ifndef SIM_MODIFIERS_OPENINGS_OPENINGS_H
#define SIM_MODIFIERS_OPENINGS_OPENINGS_H

#include "core/part.h"
#include "geometry/shapes.h"
#include "kernels/modifiers/openings/opening.h"
#include "models/fluid/settings.h"
#include "scene/series.h"
#include "scene/side.h"

// The middle of a stream tube, and where walls and solids bound the lines through it.
typedef struct tube_plan {
    bool is_open;
    double low[2], high[2]; // infinite where nothing does
} tube_plan;

// The part of a side that an opening takes. Pairs are along the two axes `across`; in 2-D the
// second is z, with one tube.
typedef struct aperture {
    int axis, across[2];
    double plane, inward;           // where the side is, and +1 or -1
    double rim_low[2], rim_high[2]; // infinite where `within` does not cut the side
    double low[2], size[2];         // of the box of tubes, and of one
    size_t counts[2];
    tube_plan *tubes;
    double open_area;
    double bed, top;    // the heights between which it is open
    double first_level; // of the water in front of it at the start; `bed` where there is none
} aperture;

typedef struct scene_opening {
    const char *name;
    scene_side side;
    struct {
        double min[3], max[3];
    } within;
    opening_profile profile;
    double roughness, ramp;
    bool absorb;
    int material;
    scene_numbers tracers;

    opening_kind kind;
    scene_series value;
    scene_series level; // beside a velocity or a discharge
    aperture aperture;
    double plan_area; // of a level: what solids leave of the domain at its mean
} scene_opening;

typedef struct scene_openings {
    scene_opening *items;
    size_t count;
    bool starts_full;   // the water fills the scene at the start
    bool flooded;       // and no opening lets in air
    bool leaks;         // water also comes or goes in other ways
    bool has_outlet;    // all that comes in can leave
    double most_volume; // of water to expect
} scene_openings;

extern const part_type openings_part;

static inline const scene_openings *openings_in(const shoal_scene *scene) {
    return scene_settings(scene, &openings_part.section);
}

// ---- keys.c

extern const scene_key openings_keys[];
shoal_status openings_declare(shoal_scene *scene);
shoal_status openings_resolve(shoal_scene *scene);

// ---- aperture.c

// Lays out the tubes of the opening that `n` gives, and finds the water in front of it.
shoal_status aperture_survey(const shapes *all, const node *n);
vec3 tube_center(const aperture *a, size_t index);
// Whether the water in an inlet is only as deep as that in front of it. Any other runs full.
bool has_surface(const shoal_scene *scene, const scene_opening *o);

// ---- forecast.c

// Tells the fluid how fast and how high its water may come to be.
void openings_forecast(shoal_scene *scene, const shapes *all);
// About the most particles that the domain will hold; 0 where it has no openings.
double expected_inflow(const shoal_scene *scene);

// ---- review.c

// Warns of what is doubtful in the opening that `n` gives. It needs the forecast.
void opening_review(shoal_scene *scene, const node *n);

#endif
