#include "simulation/faults.h"

#include "input/number.h"

#include <inttypes.h>

static shoal_status describe_fault(const shoal_sim *sim, const char *place, shoal_error *error) {
    static const population_type solids = {"solids", .cure = "Try a shorter time.step"};
    const step_clock *now = &sim->engine.now;
    const uint64_t step = now->step + 1;
    if (now->fault == FAULT_NO_SUCH_GROUP) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "in step %" PRIu64 " the rule gave the agent near (%s) a flock that the "
                    "scene lacks; it has %zu, counted from 0",
                    step, place, sim->scene->flock_count);
    }
    if (now->fault == FAULT_RULE_NOT_FINITE) {
        return FAIL(error, SHOAL_UNSTABLE,
                    "in step %" PRIu64 " the rule gave the fluid near (%s) an acceleration or a "
                    "tracer that is not finite. Look for a division by zero, or a root of a "
                    "negative number",
                    step, place);
    }
    const population_type *type =
        now->fault_kind < FAULT_OF_SOLIDS ? sim->world->populations[now->fault_kind].type : &solids;
    return FAIL(error, SHOAL_UNSTABLE,
                "the %s became unstable in step %" PRIu64 ", at t = %s s: %s near (%s). %s",
                type->name, step, number_rounded(sim->state.time, 6).text,
                now->fault == FAULT_NOT_FINITE ? "a value is no longer finite"
                                               : "the time step collapsed",
                place, type->cure);
}

shoal_status report_fault(const shoal_sim *sim, shoal_error *error) {
    text place = {0};
    for (int axis = 0; axis < sim->scene->dimensions; axis++) {
        const double at = sim->world->origin[axis] + sim->engine.now.fault_place[axis];
        text_printf(&place, "%s%s", axis ? ", " : "", number_rounded(at, 6).text);
    }
    const shoal_status status = describe_fault(sim, place.data ? place.data : "", error);
    text_free(&place);
    return status;
}

shoal_status report_full(const shoal_sim *sim, shoal_error *error) {
    return FAIL(error, SHOAL_FAILED,
                "the births of step %" PRIu64 " would make %" PRIu64 " agents, which do not fit "
                "the memory of %s. The run stops before that step, with %" PRIu64 " agents",
                sim->state.step + 1, sim->world->populations[SHOAL_AGENTS].refused,
                sim->state.device, sim->state.agents);
}
