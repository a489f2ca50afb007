// How libshoal's calls fail.
#ifndef SHOAL_STATUS_H
#define SHOAL_STATUS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define SHOAL_LINKAGE extern "C"
#else
#define SHOAL_LINKAGE
#endif
#if defined(_WIN32) && defined(SHOAL_BUILDING)
#define SHOAL_API SHOAL_LINKAGE __declspec(dllexport)
#elif defined(__GNUC__)
#define SHOAL_API SHOAL_LINKAGE __attribute__((visibility("default")))
#else
#define SHOAL_API SHOAL_LINKAGE
#endif

// The values are also the exit statuses of the `shoal` program.
typedef enum shoal_status {
    SHOAL_OK = 0,
    SHOAL_FAILED = 1,    // the device, the disk or memory
    SHOAL_BAD_INPUT = 2, // a wrong argument, scene or file
    SHOAL_UNSTABLE = 3,  // the simulation went non-finite, or its time step collapsed
} shoal_status;

// Receives the cause and the place of a failure, ready to print. Every call also takes NULL.
typedef struct shoal_error {
    char message[4096];
} shoal_error;

// Such as "0.2.0".
SHOAL_API const char *shoal_version(void);

#endif
