#include "platform/thread.h"

#include <process.h>
#include <stdlib.h>
#include <windows.h>

struct thread {
    HANDLE handle;
    void (*work)(void *user);
    void *user;
};

static unsigned __stdcall thread_main(void *self) {
    const thread *t = self;
    t->work(t->user);
    return 0;
}

thread *thread_start(void (*work)(void *user), void *user) {
    thread *t = malloc(sizeof *t);
    if (t) {
        *t = (thread){NULL, work, user};
        t->handle = (HANDLE)_beginthreadex(NULL, 0, thread_main, t, 0, NULL);
        if (t->handle) {
            return t;
        }
    }
    free(t);
    work(user);
    return NULL;
}

bool thread_is_finished(const thread *t) {
    return !t || WaitForSingleObject(t->handle, 0) == WAIT_OBJECT_0;
}

void thread_join(thread *t) {
    if (t) {
        WaitForSingleObject(t->handle, INFINITE);
        CloseHandle(t->handle);
        free(t);
    }
}
