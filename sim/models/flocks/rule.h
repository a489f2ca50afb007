// The user's own rule, for flocks with `model: custom`.
#ifndef SIM_MODELS_FLOCKS_RULE_H
#define SIM_MODELS_FLOCKS_RULE_H

#include "core/world.h"

typedef struct rule {
    const char *path, *code; // NULL where no flock needs one
    text renamed;            // see rule_fence
    text source;             // the code, between its types and the pass that calls it
    embedded_file file;
    u32 model; // its place in the list of models
    float3 origin;
    cl_mem parameters;
} rule;

// That the caller has given one, if some flock needs it.
shoal_status rule_check(const world *w, shoal_error *error);
shoal_status rule_open(rule *r, const world *w, shoal_error *error);
// Uploads the flocks' parameters, and adds the rule to the agents' program.
void rule_configure(rule *r, population *agents);
void rule_move(const rule *r, population *agents);
// Makes the engine's failure to compile the user's mistake.
shoal_status rule_reject(const rule *r, compute *c, shoal_error *error);
void rule_close(rule *r, compute *c);

static inline bool is_in_a_word(char c) {
    return is_letter(c) || is_digit(c) || c == '_';
}

// ---- rule_names.c

// A rule is compiled with Shoal's kernels, yet may use any name. This appends the lines to put
// before and after it, which rename what both declare to NAME_, and end the life of the rule's
// macros. `renamed` receives those names, between spaces.
void rule_fence(span code, text *before, text *after, text *renamed);

#endif
