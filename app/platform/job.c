#include "platform/job.h"

#include "compute/compute.h"
#include "input/limits.h"
#include "platform/signals.h"
#include "status.h"

#include <string.h>

job_place this_job;

static cl_device_id take_turns(cl_device_id found) {
    const compute_traits wanted = compute_traits_of(found);
    cl_device_id devices[MAX_DEVICES];
    size_t alike = 0;
    for (size_t i = 0, count = shoal_device_list(devices, MAX_DEVICES); i < count; i++) {
        const compute_traits other = compute_traits_of(devices[i]);
        if (strcmp(other.name, wanted.name) == 0 && strcmp(other.driver, wanted.driver) == 0) {
            devices[alike++] = devices[i];
        }
    }
    return alike > 0 ? devices[this_job.place_on_node % alike] : found;
}

static shoal_status check_make(cl_device_id device, shoal_error *error) {
    const compute_traits own = compute_traits_of(device);
    text first = {0}, mine = {0};
    text_printf(&first, "%s (%s)", own.name, own.driver);
    text_printf(&mine, "%s (%s)", own.name, own.driver);
    const shoal_status status =
        mine.failed || !ranks_broadcast(this_job.ranks, &first) ? FAIL_NO_MEMORY(error)
        : strcmp(first.data, mine.data) == 0
            ? SHOAL_OK
            : FAIL(error, SHOAL_BAD_INPUT,
                   "all ranks need devices of one make, but rank 0 has %s and rank %u has %s",
                   first.data, this_job.ranks->rank, mine.data);
    text_free(&first);
    text_free(&mine);
    return status;
}

shoal_status job_find_device(const char *choice, cl_device_id *device, shoal_error *error) {
    TRY(job_agree(shoal_device_find(choice, device, error), error));
    if (!this_job.ranks) {
        return SHOAL_OK;
    }
    const bool is_index = choice && strlen(choice) <= 2 && !choice[strspn(choice, "0123456789")];
    *device = is_index ? *device : take_turns(*device);
    return job_agree(check_make(*device, error), error);
}

bool job_interrupted(void) {
    const int number = (int)ranks_reduce_one(this_job.ranks, signal_caught(), RANKS_MAX);
    if (number && !signal_caught()) {
        signal_note(number);
    }
    return number;
}
