#include "modifiers/hand.h"

#include "core/world.h"
#include "kernels/modifiers/hand/hand.h"
#include "vector.h"

typedef struct hand_modifier {
    part base;
    touch hand;
} hand_modifier;

static void configure(part *self) {
    FOR_EACH_POPULATION (pop, self->world) {
        program *p = &pop->program;
        program_include(p, "kernels/modifiers/hand/hand.h");
        program_bind_one(p, "world", (binding)BIND_STRUCT(hand_modifier, touch, hand), self);
        if (pop->kind == SHOAL_FLUID) {
            program_hook(p, "DRAGS", "kernels/modifiers/hand/stir.cl", "stirred");
        } else {
            program_hook(p, "URGES", "kernels/modifiers/hand/scare.cl", "shy_from_touch");
            program_hook(p, "SHOVES", "kernels/modifiers/hand/scare.cl", "shove_from_touch");
        }
    }
}

shoal_status hand_touch(const world *w, const shoal_touch_desc *desc, unsigned manner,
                        shoal_error *error) {
    hand_modifier *h = world_part(w, &hand_part);
    if (!desc) {
        h->hand = (touch){0};
        return SHOAL_OK;
    }
    double direction[3] = {desc->direction[0], desc->direction[1], desc->direction[2]};
    const double length = normalize3(direction);
    if (!(length > 0 && desc->radius > 0 &&
          isfinite(length + desc->radius + length3(desc->origin) + length3(desc->velocity)))) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "a touch needs a direction, a radius and finite numbers");
    }
    h->hand =
        (touch){device_point(w, desc->origin), device_vector(direction),
                device_vector(desc->velocity), .radius = (float)desc->radius, .manner = manner};
    return SHOAL_OK;
}

bool hand_is_on(const world *w) {
    return ((const hand_modifier *)world_part(w, &hand_part))->hand.radius > 0;
}

static void archive_hand(part *self, archive *a) {
    touch *hand = &((hand_modifier *)self)->hand;
    if (archive_holds(a, "hand", hand->radius > 0)) {
        archive_struct(a, "hand", hand, sizeof *hand);
    }
}

const part_type hand_part = {
    .size = sizeof(hand_modifier),
    .configure = configure,
    .archive = archive_hand,
    .beyond_ranks = works_over_ranks,
};
