#include "platform/once.h"

#include <windows.h>

void run_once(bool *done, void (*work)(void)) {
    static SRWLOCK lock = SRWLOCK_INIT;
    AcquireSRWLockExclusive(&lock);
    if (!*done) {
        work();
        *done = true;
    }
    ReleaseSRWLockExclusive(&lock);
}
