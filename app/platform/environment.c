#include "platform/environment.h"

#include <stdlib.h>

void environment_remove(const char *name) {
    unsetenv(name);
}
