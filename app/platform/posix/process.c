#include "platform/process.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static int spawn_reading(int input, const char *const *arguments, pid_t *id) {
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, STDERR_FILENO, STDOUT_FILENO);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int failure =
        posix_spawnp(id, arguments[0], &files, &attributes, (char *const *)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return failure;
}

bool process_start(process *child, const char *const *arguments) {
    int ends[2];
    if (pipe(ends) != 0) {
        return false;
    }
    fcntl(ends[1], F_SETFD, FD_CLOEXEC); // or the child would never see the end of its input
    FILE *input = fdopen(ends[1], "wb");
    pid_t id = 0;
    const int failure = input ? spawn_reading(ends[0], arguments, &id) : errno;
    close(ends[0]);
    if (failure) {
        (void)(input ? fclose(input) : close(ends[1]));
        errno = failure;
        return false;
    }
    *child = (process){input, id};
    return true;
}

bool process_finish(process *child) {
    const bool written = !ferror(child->input);
    const bool closed = fclose(child->input) == 0;
    int status = 0;
    pid_t ended;
    do {
        ended = waitpid((pid_t)child->id, &status, 0);
    } while (ended < 0 && errno == EINTR);
    *child = (process){0};
    return written && closed && ended > 0 && WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

bool shared_file_open(shared_file *file, const char *folder) {
    path_text name = path_join(folder, ".shoal-XXXXXX");
    *file = (shared_file){0};
    const int descriptor = mkstemp(name.text);
    if (descriptor < 0) {
        return false;
    }
    unlink(name.text);
    file->stream = fdopen(descriptor, "rb");
    if (!file->stream) {
        close(descriptor);
        return false;
    }
    snprintf(file->path, sizeof file->path, "/dev/fd/%d", descriptor);
    return true;
}

void shared_file_close(shared_file *file) {
    if (file->stream) {
        fclose(file->stream);
    }
    *file = (shared_file){0};
}
