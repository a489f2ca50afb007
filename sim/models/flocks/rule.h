// The user's own rule, for flocks with `model: custom`.
#ifndef SIM_MODELS_FLOCKS_RULE_H
#define SIM_MODELS_FLOCKS_RULE_H

#include "models/flocks/goals.h"
#include "models/flocks/life.h"
#include "rules/code.h"

typedef struct rule {
    const char *path; // NULL where no flock needs one
    text half;        // the file, without what is for the fluid
    span code;        // the same
    text writes;      // an array of rule_write
    bool is_far;      // the scene's origin is not the device's
    text renamed;     // see rule_fence
    text source;      // the code, between its types and the pass that calls it
    embedded_file file;
    bool has_claims, has_inherit; // the functions that a rule may add
    life life;
    u32 model; // its place in the list of models
    float3 origin;
    way_map map;
    cl_mem parameters, ways;
} rule;

// During `plan`: reads the caller's rule, which must be there if some flock needs it.
shoal_status rule_plan(rule *r, population *agents, shoal_error *error);
// During `create`.
shoal_status rule_open(rule *r, const world *w, shoal_error *error);
// Uploads the flocks' parameters, and adds the rule to the agents' program.
void rule_configure(rule *r, population *agents);
void rule_move(rule *r, population *agents);
// Makes the engine's failure to compile the user's mistake.
shoal_status rule_reject(const rule *r, compute *c, shoal_error *error);
// What the fence has added to one of the scene's names.
const char *rule_suffix(const rule *r, const char *name);
void rule_close(rule *r, compute *c);

// ---- rule_senses.c

// Whether the rule asks for the way to this goal, and for the water's depth.
bool rule_seeks(const rule *r, const scene_goal *goal);
bool rule_sounds_water(const rule *r);
shoal_status rule_find_ways(rule *r, const world *w, shoal_error *error);
void rule_configure_senses(const rule *r, population *agents);

// ---- rule_review.c

// Whether it has a statement that changes this member of an agent.
bool rule_changes(const rule *r, const char *member);
// Warns of what the rule does in vain, and of parameters that it leaves unused.
void rule_review(const rule *r, const world *w);
// Appends the code. Far from the origin, each addition to a position is also summed apart.
void rule_append_code(const rule *r, text *source);

#endif
