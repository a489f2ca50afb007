// Failing with a message, inside libshoal.
#ifndef SIM_STATUS_H
#define SIM_STATUS_H

#include "compute/text.h"

#include <shoal/status.h>

// Returns from the calling function unless `call` gives SHOAL_OK.
#define TRY(call)                                                                                  \
    do {                                                                                           \
        const shoal_status tried = (call);                                                         \
        if (tried != SHOAL_OK) {                                                                   \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

#define LENGTH_OF(array) (sizeof(array) / sizeof((array)[0]))

// Writes the message unless `error` is NULL.
PRINTF_LIKE(2) void describe_error(shoal_error *error, const char *format, ...);

// return FAIL(error, SHOAL_BAD_INPUT, "%s is empty", path);
#define FAIL(error, status, ...) (describe_error(error, __VA_ARGS__), (shoal_status)(status))
#define FAIL_NO_MEMORY(error) FAIL(error, SHOAL_FAILED, "out of memory")

// Gives the caller a text to free, unless memory ran out while it was written.
shoal_status hand_over_text(text *written, char **to, shoal_error *error);

// In a public call: refuses NULL for the arguments that `pointers` joins with &&.
#define NEEDS(pointers, error)                                                                     \
    do {                                                                                           \
        if (!(pointers)) {                                                                         \
            return FAIL(error, SHOAL_BAD_INPUT, "%s was given NULL, and needs %s", __func__,       \
                        #pointers);                                                                \
        }                                                                                          \
    } while (0)

#endif
