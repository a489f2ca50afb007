#include "scene/data_files.h"

#include "input/ply.h"
#include "input/vtp.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

shoal_status data_file_read(const data_source *source, column_request request,
                            wanted_column *columns, data_file *read, shoal_error *error) {
    for (size_t i = 0; i < request.column_count; i++) {
        char name[MAX_NAME_BYTES];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(columns[i].names, " "), columns[i].names);
        const node *scale = node_child(node_child(source->keys, "scale"), name);
        if (scale && scale->number == 0) {
            return FAIL(error, SHOAL_BAD_INPUT, "the scale of %s cannot be 0", name);
        }
        columns[i].scale = scale ? scale->number : 0;
        columns[i].source = node_word(node_child(source->keys, "columns"), name);
    }
    const node *skip = node_child(source->keys, "skip");
    const char *decimal = node_word(source->keys, "decimal");
    const size_t skipped = skip ? (size_t)skip->number : 0;
    request.skip = skip ? &skipped : NULL;
    request.decimal_mark = (char)(!decimal ? '\0' : strcmp(decimal, "comma") == 0 ? ',' : '.');
    request.file = source->path;
    request.columns = columns;
    request.home = source->home;
    request.lenient = source->lenient;
    request.warnings = &read->warnings;
    request.unused = &read->unused;
    return (is_ply(source->bytes)   ? ply_read_columns
            : is_vtp(source->bytes) ? vtp_read_columns
                                    : table_read)(&request, source->bytes, error);
}

void data_file_clear(data_file *read) {
    for (int k = 0; k < PARTICLE_ARRAYS; k++) {
        spool_free(&read->particles.arrays[k]);
    }
    text_free(&read->wayposts);
    text_free(&read->series);
    text_free(&read->warnings);
    text_free(&read->unused);
}
