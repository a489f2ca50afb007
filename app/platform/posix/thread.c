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

thread *thread_start(void (*work)(void *user), void *user) {
    thread *t = malloc(sizeof *t);
    if (t) {
        t->work = work;
        t->user = user;
        atomic_init(&t->finished, false);
        if (pthread_create(&t->handle, NULL, thread_main, t) == 0) {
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
