#include "platform/driver_cache.h"

#include "input/words.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>

enum { OPEN_FOLDERS = 8 };

// A search for damage takes some 15 microseconds an entry, and a cache only grows. So a large one
// is trusted for a while, though not for as long as a computer takes to recover from a power cut.
enum { LARGE_CACHE_ENTRIES = 2000, TRUSTED_SECONDS = 30 };

static size_t entries_seen; // nftw passes no argument on

static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static path_text usual_folder(void) {
    const char *chosen = variable("POCL_CACHE_DIR");
    const char *caches = variable("XDG_CACHE_HOME"), *home = variable("HOME");
    return chosen   ? path_join("", chosen)
           : caches ? path_join(caches, "shoal/pocl")
           : home   ? path_join(home, ".cache/shoal/pocl")
                    : (path_text){""};
}

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

static bool is_later(struct timespec a, struct timespec b) {
    return a.tv_sec != b.tv_sec ? a.tv_sec > b.tv_sec : a.tv_nsec > b.tv_nsec;
}

// PoCL writes a kernel at the top level and then moves it into its own folder, for good. So one
// that is newer than its folder was overwritten, and an empty one was lost in a power cut.
static int remove_if_damaged(const char *path, const struct stat *file, int kind, struct FTW *at) {
    entries_seen++;
    if (kind == FTW_F && at->level >= 3 &&
        (has_suffix(path, ".so") || has_suffix(path, "/program.bc"))) {
        path_text folder = path_join("", path);
        folder.text[at->base] = '\0';
        struct stat parent;
        if (file->st_size == 0 ||
            (stat(folder.text, &parent) == 0 && is_later(file->st_mtim, parent.st_mtim))) {
            remove(path);
        }
    }
    return 0;
}

// The stamp holds the time of the last search, and is as easily damaged as the kernels are.
static bool is_recent(const char *stamp) {
    char line[32] = "";
    FILE *file = fopen(stamp, "r");
    if (!file) {
        return false;
    }
    const long long then = fgets(line, sizeof line, file) ? strtoll(line, NULL, 10) : 0;
    fclose(file);
    return then <= time(NULL) && then > time(NULL) - TRUSTED_SECONDS;
}

static void remove_damaged(const char *folder) {
    const path_text stamp = path_join(folder, "searched-at");
    if (is_recent(stamp.text)) {
        return;
    }
    nftw(path_resolved(folder).text, remove_if_damaged, OPEN_FOLDERS, FTW_PHYS);
    FILE *file = entries_seen >= LARGE_CACHE_ENTRIES ? fopen(stamp.text, "w") : NULL;
    if (file) {
        fprintf(file, "%lld\n", (long long)time(NULL));
        fclose(file);
    }
}

path_text driver_cache_prepare(void) {
    path_text folder = usual_folder();
    if (folder_create(folder.text) && path_is_writable(folder.text)) {
        remove_damaged(folder.text);
        setenv("POCL_CACHE_DIR", folder.text, true);
        return (path_text){""};
    }
    const char *temporaries = variable("TMPDIR");
    folder = path_join(temporaries ? temporaries : "/tmp", "shoal-kernels-XXXXXX");
    if (!mkdtemp(folder.text)) {
        return (path_text){""};
    }
    setenv("POCL_CACHE_DIR", folder.text, true);
    return folder;
}

static int remove_entry(const char *path, const struct stat *file, int kind, struct FTW *at) {
    (void)file;
    (void)kind;
    (void)at;
    return remove(path);
}

void driver_cache_release(const path_text *temporary) {
    if (*temporary->text) {
        nftw(temporary->text, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    }
}
