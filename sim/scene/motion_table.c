#include "input/file.h"
#include "scene/data_files.h"

enum { TIME, X, Y, Z, TURN, COLUMN_COUNT };

typedef struct motion_reader {
    int dimensions;
    double last_time;
    data_file *read;
} motion_reader;

static shoal_status take_row(void *user, const column_row *row, shoal_error *error) {
    motion_reader *reader = user;
    const double *value = row->values;
    if (!row->present[X] && !row->present[Y] && !row->present[Z] && !row->present[TURN]) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "a motion needs a column x, y, z or angle; say with 'columns' beside 'file' "
                    "which is what: %s",
                    span_of_text(&reader->read->unused).start);
    }
    if (value[TIME] <= reader->last_time) {
        return FAIL(error, SHOAL_BAD_INPUT, "the time must be later than in the row before");
    }
    if (reader->dimensions == 2 && value[Z] != 0) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "z is not 0, but the scene is 2-D; for the x-z plane, give 'columns: {y: z}' "
                    "beside 'file'");
    }
    reader->last_time = value[TIME];
    const scene_waypost post = {value[TIME], {value[X], value[Y], value[Z]}, value[TURN]};
    text_append(&reader->read->wayposts, &post, sizeof post);
    return reader->read->wayposts.failed ? FAIL_NO_MEMORY(error) : SHOAL_OK;
}

shoal_status motion_table_read(const data_source *source, int dimensions, data_file *read,
                               shoal_error *error) {
    wanted_column columns[COLUMN_COUNT] = {
        [TIME] = {"time t times", .required = true, .of = DURATION},
        [X] = {"x dx positionx posx xm", "xposition xpos offsetx xoffset", .of = LENGTH},
        [Y] = {"y dy positiony posy ym", "yposition ypos offsety yoffset", .of = LENGTH},
        [Z] = {"z dz positionz posz zm", "zposition zpos offsetz zoffset", .of = LENGTH},
        [TURN] = {"angle degrees angledeg theta rotation", .of = ANGLE},
    };
    static const char *const flat_layouts[] = {"time x y angle", "time x y", NULL};
    static const char *const layouts[] = {"time x y z angle", "time x y z", NULL};
    motion_reader reader = {dimensions, -INFINITY, read};
    const column_request request = {.column_count = COLUMN_COUNT,
                                    .bare_layouts = dimensions == 2 ? flat_layouts : layouts,
                                    .on_row = take_row,
                                    .user = &reader};
    TRY(data_file_read(source, request, columns, read, error));
    if (read->unused.length > 0) {
        text_printf(&read->warnings,
                    "%s: the motion makes no use of %s; 'columns' beside 'file' says which is "
                    "time, x, y, z or angle\n",
                    source->path, read->unused.data);
    }
    return read->wayposts.length > 0
               ? SHOAL_OK
               : FAIL(error, SHOAL_BAD_INPUT, "%s has no rows of numbers", source->path);
}
