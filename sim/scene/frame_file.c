#include "scene/frame_file.h"

#include "input/file.h"
#include "input/number.h"
#include "input/ply.h"
#include "input/vtp.h"
#include "scene/data_files.h"

// From the comment in its header; NAN if there is none.
static double ply_time(span bytes) {
    for (span line; bytes.length > 0 && !span_is(line = span_take_line(&bytes), "end_header");) {
        double time = 0;
        if (span_is(span_take_word(&line), "comment") && span_is(span_take_word(&line), "time")) {
            line = span_trimmed(line);
            return number_read_marked(line.start, line.length, '.', &time) ? time : NAN;
        }
    }
    return NAN;
}

double frame_time(span bytes) {
    return is_ply(bytes) ? ply_time(bytes) : is_vtp(bytes) ? vtp_time(bytes) : NAN;
}

// As a scene's particles that would be a mistake, but a run may start dry.
static bool is_empty(span bytes) {
    if (!is_ply(bytes)) {
        return span_starts_with(span_take_line(&bytes), "id,") && bytes.length == 0;
    }
    span line = span_of("");
    while (bytes.length > 0 && !span_starts_with(line, "element ")) {
        line = span_take_line(&bytes);
    }
    return span_is(line, "element vertex 0");
}

shoal_status frame_read_groups(const shoal_scene *scene, const char *path, span bytes,
                               group_visitor *visit, void *user, shoal_error *error) {
    const data_source source = {path, bytes, .keys = NULL};
    if (is_empty(bytes)) {
        return SHOAL_OK;
    }
    shoal_status status = SHOAL_OK;
    for (uint32_t i = !scene->fluid.present; i <= scene->flock_count && status == SHOAL_OK; i++) {
        data_file read = {0};
        status = particle_file_read(&source, scene, i ? scene->flocks[i - 1].name : "fluid", &read,
                                    error);
        if (status == SHOAL_OK) {
            status =
                visit(user, i ? SHOAL_AGENTS : SHOAL_FLUID, i ? i - 1 : 0, &read.particles, error);
        }
        data_file_clear(&read);
    }
    return status;
}

static shoal_status take_point(void *points, const column_row *row, shoal_error *error) {
    text_append(points, row->values, sizeof(double[3]));
    return ((text *)points)->failed ? FAIL_NO_MEMORY(error) : SHOAL_OK;
}

shoal_status frame_read_points(const char *path, text *points, shoal_error *error) {
    static const wanted_column columns[] = {{"x", .required = true, .of = LENGTH},
                                            {"y", .required = true, .of = LENGTH},
                                            {"z", .required = true, .of = LENGTH}};
    text bytes = {0}, unused = {0};
    const column_request request = {
        path, columns, LENGTH_OF(columns), .unused = &unused, .on_row = take_point, .user = points};
    shoal_status status = file_read(path, ANY_SIZE, &bytes, error);
    status = status == SHOAL_OK ? vtp_read_columns(&request, span_of_text(&bytes), error) : status;
    text_free(&bytes);
    text_free(&unused);
    return status;
}
