// The drivers for Windows look after their own caches.
#include "platform/driver_cache.h"

path_text driver_cache_prepare(void) {
    return (path_text){""};
}

void driver_cache_release(const path_text *temporary) {
    (void)temporary;
}
