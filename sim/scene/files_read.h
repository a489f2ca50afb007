// For the program, which must not write over them.
#ifndef SIM_SCENE_FILES_READ_H
#define SIM_SCENE_FILES_READ_H

#include <shoal/scene.h>

// The tables, meshes and meshes' buffers that a scene was made from. NULL past the last.
const char *scene_file_at(const shoal_scene *scene, size_t index);

#endif
