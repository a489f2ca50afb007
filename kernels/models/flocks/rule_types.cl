// All that the user's own rule sees. docs/flocks.md is its reference.

#define DECLARE_PARAMETER(name) float name;
typedef struct rule_parameters {
    FOR_EACH_RULE_PARAMETER(DECLARE_PARAMETER)
    float none_;
} rule_parameters;

typedef struct agent {
    float3 position, velocity;
    ulong id;
    uint flock;
    float radius;
    ulong step;
    rule_parameters parameters;
    dice dice_;
} agent;

typedef struct other_agent {
    float3 offset, velocity;
    float distance;
    ulong id;
    uint flock;
} other_agent;

INLINE float random_uniform(agent *self) {
    return roll(&self->dice_);
}
