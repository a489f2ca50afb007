// What a rule's assignments mean for it.
#include "input/number.h"
#include "models/flocks/rule.h"

#include <float.h>

bool rule_changes(const rule *r, const char *member) {
    bool found = false;
    FOR_EACH_IN (const rule_write, write, r->writes) {
        found |= is_word(write->member, member);
    }
    return found;
}

static bool moves_the_agent(const rule_write *write) {
    return write->by_pointer && is_word(write->member, "position");
}

// A rule may well scale its copy of an offset, to use it further.
static const char *why_in_vain(const rule_write *write) {
    if (is_word(write->function, "inherit") && is_one_of(write->member, "alive offspring")) {
        return "a child first acts in the next step";
    }
    if (write->by_pointer) {
        return is_one_of(write->member, "position velocity flock state alive offspring")
                   ? NULL
                   : "it is only there to be read";
    }
    return is_one_of(write->function, "meet claim inherit") &&
                   !is_one_of(write->member, "offset distance")
               ? "that is a copy. An agent changes only itself, in update"
               : NULL;
}

static void warn_of_rounding(const rule *r, const rule_write *write, const world *w) {
    const double furthest = fmax(fmax(fabs(w->origin[0]), fabs(w->origin[1])), fabs(w->origin[2]));
    const grid_box box = world_box(w);
    const double last_bit = ldexp(FLT_EPSILON, ilogb(furthest));
    if (last_bit > 1e-5 * fmax(fmax(box.size[0], box.size[1]), box.size[2])) {
        world_warn(
            w,
            "%s:%zu: so far from the origin, a position that is assigned is rounded to %s m; "
            "'%.*s->position += ...' keeps a move of any size",
            r->path, write->line, number_rounded(last_bit, 2).text,
            SPAN_ARGUMENTS(write->variable));
    }
}

void rule_review(const rule *r, const world *w) {
    if (rule_includes_a_file(r->code)) {
        world_warn(w,
                   "%s includes another file. What the rule uses is read from this one alone, so "
                   "state, senses, births and deaths that only the other names have no effect",
                   r->path);
    }
    FOR_EACH_IN (const rule_write, write, r->writes) {
        if (why_in_vain(write)) {
            world_warn(w, "%s:%zu: writing %.*s%s%.*s%.*s has no effect on the agent: %s", r->path,
                       write->line, SPAN_ARGUMENTS(write->variable), write->by_pointer ? "->" : ".",
                       SPAN_ARGUMENTS(write->member), SPAN_ARGUMENTS(write->component),
                       why_in_vain(write));
        } else if (r->is_far && moves_the_agent(write) && !write->sign) {
            warn_of_rounding(r, write, w);
        }
    }
    for (size_t i = 0; i < w->scene->flock_count; i++) {
        const scene_flock *f = &w->scene->flocks[i];
        for (size_t k = 0; k < f->parameter_count; k++) {
            if (!rule_has_word(r->code, f->parameters[k].name)) {
                world_warn(w, "%s does not use the parameter '%s' of flock '%s'", r->path,
                           f->parameters[k].name, f->name);
            }
        }
    }
}

// `self->position.x += a` becomes `self->position.x += (*next_move_(self, 1)).x = a`, on the same
// lines. See rule_types.cl.
void rule_append_code(const rule *r, text *source) {
    const char *done = r->code.start;
    compute_append_file(source, &(embedded_file){r->path, "", 0});
    FOR_EACH_IN (const rule_write, write, r->writes) {
        if (r->is_far && moves_the_agent(write) && write->sign) {
            const bool is_sum = write->between.start[write->between.length - 1] != '=';
            text_append(source, done, (size_t)(write->between.start - done));
            text_printf(
                source, " %c= (*next_move_(%.*s, %c1))%.*s = %c", is_sum ? '+' : write->sign,
                (int)write->variable.length, write->variable.start, is_sum ? '+' : write->sign,
                (int)write->component.length, write->component.start, is_sum ? write->sign : ' ');
            for (size_t k = span_count(write->between, '\n'); k > 0; k--) {
                text_printf(source, "\n");
            }
            done = write->between.start + write->between.length;
        }
    }
    text_append(source, done, (size_t)(r->code.start + r->code.length - done));
}
