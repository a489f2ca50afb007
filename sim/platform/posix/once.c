#include "platform/once.h"

#include <pthread.h>

void run_once(bool *done, void (*work)(void)) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    if (!*done) {
        work();
        *done = true;
    }
    pthread_mutex_unlock(&lock);
}
