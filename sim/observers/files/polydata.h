// VTK's XML PolyData files (.vtp), with the arrays appended as raw bytes.
#ifndef SIM_OBSERVERS_FILES_POLYDATA_H
#define SIM_OBSERVERS_FILES_POLYDATA_H

#include <stddef.h>
#include <stdio.h>

typedef struct polydata_array {
    const char *name, *type; // such as "Float32"
    int components;
    size_t tuple_size; // in bytes
    // Stores the tuples of `count` points, from `first` on.
    void (*fill)(const void *source, size_t first, size_t count, void *tuples);
    const void *source; // in place of the file's
} polydata_array;

typedef enum polydata_cells {
    POLYDATA_VERTICES,  // the points themselves
    POLYDATA_TRIANGLES, // of three consecutive points each
} polydata_cells;

typedef struct polydata {
    double time;
    const void *source;
    size_t point_count;
    polydata_cells cells;
    const polydata_array *arrays; // the positions, then the point data
    size_t array_count;
    // A list of strings about the whole file, which a numbered array refers to.
    const char *legend_name;
    const char *const *legend;
    size_t legend_count;
} polydata;

// Leaves write errors in the stream.
void polydata_write(const polydata *data, FILE *stream);

#endif
