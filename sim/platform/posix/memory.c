#include "platform/memory.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { LINE_BYTES = 1024 };

// The whole number at this place in a file's first line, or `otherwise`.
static double number_in(const char *path, int place, double otherwise) {
    char line[LINE_BYTES] = "", *next = line;
    FILE *file = fopen(path, "r");
    if (file) {
        (void)!fgets(line, sizeof line, file);
        fclose(file);
    }
    for (; place > 0; place--) {
        strtoull(next, &next, 10);
    }
    const char *start = next;
    const double number = (double)strtoull(start, &next, 10);
    return next > start ? number : otherwise;
}

static double resource_limit(int resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY
               ? (double)limit.rlim_cur
               : INFINITY;
}

// The least of the process's control group and those above it, in either version of cgroups.
static double cgroup_limit(void) {
    double least = INFINITY;
    char line[LINE_BYTES], path[2 * LINE_BYTES];
    FILE *groups = fopen("/proc/self/cgroup", "r");
    while (groups && fgets(line, sizeof line, groups)) {
        const char *old = strstr(line, ":memory:/"), *group = strchr(line, '/');
        for (char *end = strchr(line, '\n'); end && group && (old || strstr(line, "::/"));
             end = strrchr(line, '/')) {
            *end = '\0';
            snprintf(path, sizeof path, "/sys/fs/cgroup%s%s/memory.%s", old ? "/memory" : "", group,
                     old ? "limit_in_bytes" : "max");
            least = fmin(least, number_in(path, 0, INFINITY));
        }
    }
    if (groups) {
        fclose(groups);
    }
    return least;
}

double memory_left(void) {
    enum { MAPPED = 0, RESIDENT = 1, DATA = 5 }; // places in statm, which counts pages
    const char *used = "/proc/self/statm";
    const double page = (double)sysconf(_SC_PAGESIZE);
    return fmin(fmin(resource_limit(RLIMIT_AS) - page * number_in(used, MAPPED, 0),
                     resource_limit(RLIMIT_DATA) - page * number_in(used, DATA, 0)),
                cgroup_limit() - page * number_in(used, RESIDENT, 0));
}
