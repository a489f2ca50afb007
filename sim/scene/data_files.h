// Particles and motions from users' tables.
#ifndef SIM_SCENE_DATA_FILES_H
#define SIM_SCENE_DATA_FILES_H

#include "input/columns.h"
#include "scene/document.h"
#include "scene/series.h"

typedef struct data_source {
    const char *path;
    span bytes;
    const node *keys;  // the bound group that has `file`, `columns` and the like; may be NULL
    bool lenient;      // see column_request
    const spool *home; // optional: where the bytes lie
} data_source;

struct series_type {
    quantity of;
    const char *names[3]; // as wanted_column's: of a number, or of each component
};

// What was read from a file. Start from zero, and clear it after a failure too.
typedef struct data_file {
    scene_particles particles;
    text wayposts; // an array of scene_waypost
    text series;   // an array of series_row
    text warnings; // a line for each
    text unused;   // a list of the columns that were not read
} data_file;

// Takes the rows of a CSV or PLY file whose `group` is this one, be it "fluid" or a flock's name.
// If there is none, it takes the rows of groups that the scene does not have.
shoal_status particle_file_read(const data_source *source, const shoal_scene *scene,
                                const char *group, data_file *read, shoal_error *error);
shoal_status motion_table_read(const data_source *source, int dimensions, data_file *read,
                               shoal_error *error);
shoal_status series_table_read(const data_source *source, const series_type *type, int dimensions,
                               data_file *read, shoal_error *error);
void data_file_clear(data_file *read);

// For those three: completes `request` and its `columns` by the scene's keys, and reads the rows.
shoal_status data_file_read(const data_source *source, column_request request,
                            wanted_column *columns, data_file *read, shoal_error *error);

#endif
