// A bookmark says how far a recording had come. It travels in the checkpoint, so that a resumed
// run knows its own folder and numbers on from the checkpoint.
#ifndef APP_SESSION_BOOKMARK_H
#define APP_SESSION_BOOKMARK_H

#include "session/fingerprint.h"
#include "session/frames.h"
#include "session/probe_log.h"

// As text, a line each: the size of probes.csv with its columns, and the fingerprint, the frames'
// times, and then all of the scene.yaml that the run began with.
typedef struct bookmark_parts {
    uint64_t probe_bytes;
    size_t probe_columns; // 0 in the bookmarks of earlier releases
    fingerprint print;
    span frame_times;
    const char *scene;
} bookmark_parts;

bookmark_parts read_bookmark(const char *bookmark);
void write_bookmark(const probe_log *probes, const frames *written, const char *scene,
                    text *bookmark);

// Whether the results in a folder are those of the run that left the bookmark.
bool is_own_folder(const char *folder, const bookmark_parts *earlier);
// Compares as far as the shorter of the two goes.
bool file_agrees(const char *path, const char *expected);

typedef struct comment {
    char text[80];
} comment;

// Heads a scene.yaml that a resume has changed, so that all of the run's checkpoints still know it.
comment origin_comment(const char *first_scene);

#endif
