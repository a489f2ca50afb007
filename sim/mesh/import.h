// Mesh files.
#ifndef SIM_MESH_IMPORT_H
#define SIM_MESH_IMPORT_H

#include "input/words.h"
#include "mesh/mesh.h"

typedef struct mesh_source {
    // Gives a file's bytes, which must outlast the import. A glTF file can refer to others.
    shoal_status (*read)(void *user, const char *path, span *bytes, shoal_error *error);
    void *user;
    // As Shoal 0.1 did, for its checkpoints: round to floats, and let the faults that it missed
    // pass.
    bool lenient;
} mesh_source;

// The loose triangles of an STL, OBJ, PLY or glTF file, of which there is at least one.
shoal_status mesh_import(const char *path, const mesh_source *source, mesh **loose,
                         shoal_error *error);

shoal_status check_triangle_count(const char *path, uint64_t count, shoal_error *error);
// Refuses a binary STL file that has too many triangles, without reading its gigabyte.
shoal_status stl_check_size(const char *path, shoal_error *error);

#endif
