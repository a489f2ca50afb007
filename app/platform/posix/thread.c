#include "platform/thread.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

struct thread {
    pthread_t handle;
    void (*work)(void *user);
    void *user;
    atomic_bool finished;
};

static void *thread_main(void *self) {
    thread *t = self;
    t->work(t->user);
    t->finished = true;
    return NULL;
}

static bool create(thread *t) {
    enum { STACK_BYTES = 8 << 20 }; // as on Linux; macOS would give 512 KiB
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    const bool created = pthread_create(&t->handle, &attributes, thread_main, t) == 0;
    pthread_attr_destroy(&attributes);
    return created;
}

thread *thread_start(void (*work)(void *user), void *user) {
    thread *t = malloc(sizeof *t);
    if (t) {
        t->work = work;
        t->user = user;
        atomic_init(&t->finished, false);
        if (create(t)) {
            return t;
        }
    }
    free(t);
    work(user);
    return NULL;
}

bool thread_is_finished(const thread *t) {
    return !t || t->finished;
}

void thread_join(thread *t) {
    if (t) {
        pthread_join(t->handle, NULL);
        free(t);
    }
}
