// The wave makers' keys: where each paddle rests, and whether its waves can be made.
#include "input/number.h"
#include "models/fluid/settings.h"
#include "modifiers/waves/waves.h"
#include "scene/resolve.h"

#define SPECTRA (ONLY(WAVES_JONSWAP) | ONLY(WAVES_FOCUSED))
#define TRAINS (ONLY(WAVES_REGULAR) | SPECTRA)

static const scene_key maker_keys[] = {
    {"side", KEY_CHOICE, KEY_REQUIRED, FIELD(scene_waves, side), SIDE_NAMES,
     .help = "The wall of the domain that makes the waves"},
    {"kind", KEY_CHOICE, KEY_SELECTS, FIELD(scene_waves, kind),
     CHOICES("regular", "jonswap", "solitary", "focused"), .fallback = "regular",
     .help = "Stokes's second-order waves, an irregular sea, one wave, or one group"},
    {"height", KEY_NUMBER, KEY_REQUIRED, FIELD(scene_waves, height), .unit = "m",
     .range = &positive, .help = "From crest to trough; for jonswap, Hm0"},
    {"period", KEY_NUMBER, FIELD(scene_waves, period), .unit = "s", BETWEEN(0.001, 100000),
     .derived = "needed for all but a solitary wave",
     .help = "The waves' period; for a spectrum, that of its peak"},
    {"gamma", KEY_NUMBER, FIELD(scene_waves, gamma), .only = SPECTRA, BETWEEN(1, 20),
     .fallback = "3.3", .help = "The spectrum's peak enhancement; 1 is Pierson and Moskowitz's"},
    {"stationary", KEY_SWITCH, FIELD(scene_waves, stationary), .only = ONLY(WAVES_JONSWAP),
     .fallback = "true",
     .help = "Adjusts the random phases, so that any record of 30 periods has nearly the set Hm0"},
    {"focus", KEY_NUMBER, FIELD(scene_waves, focus), .only = ONLY(WAVES_FOCUSED), .unit = "m",
     .range = &positive, .derived = "half the domain",
     .help = "The distance from the side at which the crests meet"},
    {"focus_time", KEY_NUMBER, FIELD(scene_waves, focus_time), .only = ONLY(WAVES_FOCUSED),
     .unit = "s", .range = &positive, .derived = "as soon as the slowest wave can be there",
     .help = "The time at which the crests meet"},
    {"ramp", KEY_NUMBER, FIELD(scene_waves, ramp), .unit = "s", .range = &not_negative,
     .derived = "two periods; a solitary wave has none",
     .help = "The time in which the waves grow to their height, and fade after `stop`"},
    {"start", KEY_NUMBER, FIELD(scene_waves, start), .unit = "s", .range = &not_negative,
     .fallback = "0", .help = "When the paddle begins"},
    {"stop", KEY_NUMBER, FIELD(scene_waves, stop), .only = TRAINS, .unit = "s",
     .range = &not_negative, .unset = INFINITY, .derived = "never, or after the focus",
     .help = "When the waves begin to fade"},
    {"absorb", KEY_SWITCH, FIELD(scene_waves, absorb), .fallback = "true",
     .help = "Whether the paddle gives way to the waves that come back"},
    {0},
};

const scene_key waves_keys[] = {
    {"waves", KEY_LIST, ITEMS(scene_makers, items, count), EACH(KEY_GROUP, .keys = maker_keys)},
    {0},
};

// ---- What cannot be made, or not well

static const double fewest_spacings = 4; // in a wave's height
static const double longest_ursell = 26; // H L^2 / d^3, up to which Stokes's second order holds

// McCowan (1894) and Miche (1944).
static double breaking_height(const scene_waves *given) {
    const airy_wave peak = given->peak;
    return given->kind == WAVES_SOLITARY
               ? 0.78 * peak.depth
               : 0.142 * airy_length(peak) * tanh(peak.wavenumber * peak.depth);
}

static shoal_status review_height(shoal_scene *scene, const node *n, const scene_waves *given) {
    const node *height = node_child(n, "height");
    const double depth = given->water.depth, limit = breaking_height(given);
    const double length = airy_length(given->peak), spacing = scene->fluid.spacing;
    if (given->height > limit) {
        return REJECT(&scene->store->doc, height,
                      "is too steep: in water %s m deep, such a wave breaks at a height of %s m",
                      number_rounded(depth, 3).text, number_rounded(limit, 2).text);
    }
    const double highest = given->kind == WAVES_JONSWAP ? 1.6 * given->height : given->height;
    if (highest > 0.75 * limit) {
        scene_warn(scene, height,
                   "is steep: in water %s m deep such waves break at %s m, so the highest may "
                   "break at the paddle or fall short",
                   number_rounded(depth, 3).text, number_rounded(limit, 2).text);
    } else if (given->kind == WAVES_REGULAR &&
               given->height * length * length > longest_ursell * pow(depth, 3)) {
        scene_warn(scene, height,
                   "is too high for second-order theory in such shallow water (the Ursell number "
                   "is %s, over 26), so the waves will change their shape as they travel",
                   number_rounded(given->height * length * length / pow(depth, 3), 2).text);
    }
    if (given->height < (fewest_spacings - 0.05) * spacing) {
        scene_warn(
            scene, height,
            "is only %s times the spacing, which is too small for the waves to keep their height. "
            "Use a fluid.spacing of at most %s m",
            number_rounded(given->height / spacing, 2).text,
            number_rounded(given->height / fewest_spacings, 2).text);
    }
    return length >= SHORTEST_WAVE * spacing
               ? SHOAL_OK
               : REJECT(&scene->store->doc, node_child(n, "period"),
                        "gives waves %s m long, which is too small for the spacing; they need at "
                        "least %d spacings",
                        number_rounded(length, 2).text, SHORTEST_WAVE);
}

static void review_headroom(shoal_scene *scene, const node *n, const scene_waves *given) {
    const still_water *water = &given->water;
    const double crest = (given->kind == WAVES_REGULAR ? 0.6 : 1) * given->height;
    for (int axis = 0; axis < 3; axis++) {
        const double up = water->up.at[axis];
        const double lid = up * (up > 0 ? scene->domain.wall_high : scene->domain.wall_low)[axis];
        if (up != 0 && water->floor + water->depth + crest > lid) {
            scene_warn(scene, n, "the crests will reach the domain's lid; up is toward %c%c",
                       'x' + axis, up > 0 ? '+' : '-');
        }
    }
}

// The strokes suit the first depth.
static void review_levels(shoal_scene *scene, const node *n, const scene_waves *given) {
    const still_water *water = &given->water;
    const double sign = water->up.x + water->up.y + water->up.z;
    FOR_EACH_ENTRY (opening, scene_part(scene, "openings")) {
        const node *level = node_child(opening, "level");
        if (level &&
            !(fabs(sign * level->number - water->floor - water->depth) < water->depth / 10)) {
            scene_warn(scene, n,
                       "are made for the first depth, %s m. If %s takes the water far from that, "
                       "their height will be off",
                       number_rounded(water->depth, 3).text, node_path(level).text);
        }
    }
}

static void review_solids(shoal_scene *scene, const scene_waves *given) {
    FOR_EACH_ENTRY (n, scene_part(scene, "solids")) {
        const scene_solid *solid = n->field;
        const double nearest = fmin(side_distance(scene, given->side, solid->shape.min),
                                    side_distance(scene, given->side, solid->shape.max));
        if (solid->motion.kind == SCENE_FREE && nearest < given->inset + given->stroke) {
            scene_warn(
                scene, n,
                "starts in the way of a wave maker's paddle, which reaches %s m from its side",
                number_rounded(given->inset + given->stroke, 2).text);
            return;
        }
    }
}

static void review_lid(shoal_scene *scene, const node *n) {
    const vertical up = vertical_of(scene);
    if (scene_liquids(scene) != UINT32_MAX && !scene_part(scene, "openings.0") &&
        scene->domain.boundary[up.axis][up.sign > 0] == SCENE_WALL) {
        scene_warn(scene, n,
                   "the paddle will pump the gas under the domain's lid, far harder than the waves "
                   "press. Make the top unbounded");
    }
}

// ---- Resolving

static shoal_status find_water(shoal_scene *scene, const node *n, scene_waves *given) {
    const document *doc = &scene->store->doc;
    const node *side = node_child(n, "side");
    TRY(still_water_at(scene, side, given->side, 0, &given->water));
    for (const scene_waves *other = makers_in(scene)->items; other < given; other++) {
        if (other->side == given->side) {
            return REJECT(doc, side, "%s makes waves already", side->word);
        }
    }
    if (scene->domain.boundary[side_axis(given->side)][side_is_high(given->side)] != SCENE_WALL) {
        return REJECT(doc, side, "%s must be a wall to make waves; see domain.boundary",
                      side->word);
    }
    if (scene->domain.motion.kind != SCENE_FIXED) {
        return REJECT(doc, n, "cannot be made in a domain that moves");
    }
    return given->water.depth >= 2 * scene->fluid.spacing
               ? SHOAL_OK
               : REJECT(doc, side, "no water stands against %s; let a fluid.fill reach that wall",
                        side->word);
}

static shoal_status resolve_period(shoal_scene *scene, node *n, scene_waves *given) {
    const still_water *water = &given->water;
    const node *period = node_child(n, "period"), *ramp = node_child(n, "ramp");
    if (given->kind == WAVES_SOLITARY) {
        if (period || ramp) {
            scene_warn(scene, period ? period : ramp, "has no effect on a solitary wave");
        }
        given->peak = airy_of_length(2 * PI / solitary_decay(given), water->depth, water->gravity);
        return SHOAL_OK;
    }
    if (!period) {
        return REJECT(&scene->store->doc, n, "needs 'period'");
    }
    given->peak = airy_of_period(given->period, water->depth, water->gravity);
    TRY(default_number(scene, n, "ramp", 2 * given->period));
    return given->stop > given->start
               ? SHOAL_OK
               : REJECT(&scene->store->doc, node_child(n, "stop"), "must be later than 'start'");
}

// A group is gone a few periods from its crest.
static shoal_status resolve_focus(shoal_scene *scene, node *n, scene_waves *given) {
    const int axis = side_axis(given->side);
    const double half_group = 2 * given->period;
    TRY(default_number(scene, n, "focus", (scene->domain.max[axis] - scene->domain.min[axis]) / 2));
    if (given->focus > scene->domain.max[axis] - scene->domain.min[axis]) {
        scene_warn(scene, node_child(n, "focus"),
                   "lies beyond the domain; it counts from the side");
    }
    const airy_wave slowest = airy_of_period(given->period / highest_frequency(given),
                                             given->water.depth, given->water.gravity);
    const double soonest = given->start + given->ramp + given->focus / airy_group_speed(slowest);
    TRY(default_number(scene, n, "focus_time", ceil(10 * soonest) / 10));
    if (given->focus_time < soonest) {
        scene_warn(scene, node_child(n, "focus_time"),
                   "is too soon for the shortest waves, which need until %s s",
                   number_rounded(soonest, 3).text);
    }
    if (given->focus_time > scene->end_time) {
        scene_warn(scene, n, "the waves meet at %s s, after the run's end",
                   number_rounded(given->focus_time, 3).text);
    }
    given->stop = fmin(given->stop, given->focus_time + half_group);
    return SHOAL_OK;
}

// The paddle rests far enough in to swing, and to give way, without leaving the domain. A solitary
// wave's only advances.
static shoal_status place_paddle(shoal_scene *scene, const node *n, scene_waves *given) {
    // Of the highest crest, in heights. A sea's is 3.5 times its surface's standard deviation.
    static const double crests[] = {
        [WAVES_REGULAR] = 0.5, [WAVES_JONSWAP] = 0.875, [WAVES_FOCUSED] = 0.6};
    const double spacing = scene->fluid.spacing, depth = given->water.depth;
    const bool swings = given->kind != WAVES_SOLITARY;
    given->stroke = swings
                        ? crests[given->kind] * given->height * airy_orbit(given->peak, depth).along
                        : 2 * given->height / (solitary_decay(given) * depth);
    const double back = swings * given->stroke * (1 + given->absorb);
    given->inset = fmax(fmin(spacing * ceil(back / spacing + 1), given->water.clearance), 0);

    const int axis = side_axis(given->side);
    double *walls = side_is_high(given->side) ? scene->domain.wall_high : scene->domain.wall_low;
    walls[axis] = side_coordinate(scene, given->side, given->inset);
    const double needed = 2 * (given->inset + 2 * given->stroke);
    return scene->domain.max[axis] - scene->domain.min[axis] > needed
               ? SHOAL_OK
               : REJECT(&scene->store->doc, n,
                        "the paddle would move by %s m, so the domain must be over %s m long",
                        number_rounded(given->stroke, 2).text, number_rounded(needed, 2).text);
}

static shoal_status check_paddle_is_wet(shoal_scene *scene, const node *n,
                                        const scene_waves *given) {
    const node *side = node_child(n, "side");
    still_water there;
    TRY(still_water_at(scene, side, given->side, given->inset + given->stroke, &there));
    return there.depth > 0 ? SHOAL_OK
                           : REJECT(&scene->store->doc, side,
                                    "the water ends before the paddle's reach, %s m from that side",
                                    number_rounded(given->inset + given->stroke, 2).text);
}

shoal_status waves_resolve(shoal_scene *scene) {
    FOR_EACH_ENTRY (n, scene_part(scene, "waves")) {
        scene_waves *given = n->field;
        TRY(find_water(scene, n, given));
        TRY(resolve_period(scene, n, given));
        TRY(review_height(scene, n, given));
        TRY(given->kind == WAVES_FOCUSED ? resolve_focus(scene, n, given) : SHOAL_OK);
        TRY(place_paddle(scene, n, given));
        review_headroom(scene, n, given);
        TRY(check_paddle_is_wet(scene, n, given));
        review_levels(scene, n, given);
        review_solids(scene, given);
        review_lid(scene, n);
        if (given->start > scene->end_time) {
            scene_warn(scene, node_child(n, "start"), "is after the run's end");
        }
    }
    return SHOAL_OK;
}
