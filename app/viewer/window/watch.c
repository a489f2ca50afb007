#include "window/watch.h"

#include "platform/paths.h"

static const double seconds_between_looks = 0.2;

// FNV-1a. 0 for anything but a readable file: a pipe would block, or lose its content.
static uint64_t content_hash(const char *path) {
    FILE *stream = path && path_kind_of(path) == PATH_FILE ? file_open(path, "rb") : NULL;
    if (!stream) {
        return 0;
    }
    uint64_t hash = 0xcbf29ce484222325;
    for (int byte; (byte = getc(stream)) != EOF;) {
        hash = (hash ^ (uint64_t)byte) * 0x100000001b3;
    }
    fclose(stream);
    return hash;
}

watch watch_start(const char *path) {
    const uint64_t hash = content_hash(path);
    return (watch){.path = path, .accepted = hash, .latest = hash};
}

bool watch_changed(watch *w, double now) {
    if (now < w->next_look) {
        return false;
    }
    w->next_look = now + seconds_between_looks;
    const uint64_t hash = content_hash(w->path);
    const bool changed = hash != 0 && hash == w->latest && hash != w->accepted;
    w->latest = hash;
    w->accepted = changed ? hash : w->accepted;
    return changed;
}
