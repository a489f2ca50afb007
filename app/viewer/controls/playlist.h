// The scenes that the window can switch between: the user's file, if any, and the built-in ones.
#ifndef VIEWER_CONTROLS_PLAYLIST_H
#define VIEWER_CONTROLS_PLAYLIST_H

#include "command_line/options.h"
#include "platform/paths.h"

enum { MOST_SCENES = 64 };

typedef struct playlist {
    const options *opts;
    cl_device_id device;
    bool software_drawing;

    const char *file;  // the first entry, or NULL
    path_text dropped; // the last entry, or empty
    shoal_builtin builtins[MOST_SCENES];
    size_t count;
    size_t first; // the scene of the command line, to which --set and -n apply
    size_t current;
} playlist;

// `first_name` is the name or the path of the scene that the window opens with.
void playlist_start(playlist *list, const options *opts, cl_device_id device, bool software_drawing,
                    const char *first_name);
// Returns the index of a scene file that was dropped on the window, in place of any before it.
size_t playlist_take_file(playlist *list, const char *path);
bool playlist_is_file(const playlist *list, size_t index);
bool playlist_is_benchmark(const playlist *list, size_t index);
const char *playlist_name(const playlist *list, size_t index);
// One line, which may be empty.
const char *playlist_summary(const playlist *list, size_t index);
// The index `hops` scenes on from the current one. Benchmarks are passed over.
size_t playlist_after(const playlist *list, int hops);

shoal_status playlist_load(const playlist *list, size_t index, shoal_scene **scene,
                           shoal_error *error);
// Gives a built-in scene a count that suits the device, unless the command line chose one.
shoal_status playlist_suit(const playlist *list, size_t index, shoal_scene *scene,
                           shoal_error *error);

#endif
