#include "platform/signals.h"

#include "platform/clock.h"

#include <signal.h>
#include <stdatomic.h>

// The handler may run on any thread.
static atomic_int caught;
static atomic_uint caught_at; // seconds

// One Ctrl-C can arrive twice, when a parent passes it on; a later one is someone insisting.
bool signal_note(int number) {
    const unsigned now = (unsigned)clock_seconds();
    if (caught) {
        return number == SIGINT && now - caught_at >= 2;
    }
    caught_at = now;
    caught = number;
    return false;
}

int signal_caught(void) {
    return caught;
}
