#include "platform/process_id.h"

#include <errno.h>
#include <signal.h>
#include <unistd.h>

unsigned long process_number(void) {
    return (unsigned long)getpid();
}

bool process_exists(unsigned long number) {
    return kill((pid_t)number, 0) == 0 || errno != ESRCH;
}
