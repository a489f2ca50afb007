// A state as CSV, with enough digits to read back exactly.
#include "files/snapshot.h"
#include "input/number.h"
#include "output/escape.h"

#include <float.h>
#include <inttypes.h>
#include <stdlib.h>

static number_text exact_float(float value) {
    return number_rounded(value, FLT_DECIMAL_DIG);
}

static void write_row(const shoal_snapshot *s, size_t place, const char *group, FILE *stream) {
    const int digits = snapshot_needs_doubles(s) ? DBL_DECIMAL_DIG : FLT_DECIMAL_DIG;
    const float *velocity = s->velocity[place];
    fprintf(stream, "%" PRIu64 ",%s,%s,%s,%s,%s,%s,%s,%s,%s\n", s->id[place], group,
            number_rounded(snapshot_coordinate(s, place, 0), digits).text,
            number_rounded(snapshot_coordinate(s, place, 1), digits).text,
            number_rounded(snapshot_coordinate(s, place, 2), digits).text,
            exact_float(velocity[0]).text, exact_float(velocity[1]).text,
            exact_float(velocity[2]).text, exact_float(s->density[place]).text,
            exact_float(s->pressure[place]).text);
}

bool write_csv(shoal_snapshot *snapshot, FILE *stream) {
    text *groups = calloc(snapshot->group_count, sizeof *groups);
    if (!groups) {
        return false;
    }
    bool ok = true;
    for (size_t i = 0; i < snapshot->group_count; i++) {
        escape_csv(&groups[i], snapshot->groups[i]);
        ok = ok && !groups[i].failed;
    }
    fputs("id,group,x,y,z,vx,vy,vz,density,pressure\n", stream);
    const uint32_t *order = snapshot_prepare(snapshot);
    for (size_t i = 0; ok && i < snapshot->count && !ferror(stream); i++) {
        write_row(snapshot, order[i], groups[snapshot_group(snapshot, order[i])].data, stream);
    }
    for (size_t i = 0; i < snapshot->group_count; i++) {
        text_free(&groups[i]);
    }
    free(groups);
    return ok;
}
