// The command line, read and checked.
#ifndef APP_COMMAND_LINE_OPTIONS_H
#define APP_COMMAND_LINE_OPTIONS_H

#include <shoal/shoal.h>

#define NO_STEP_LIMIT UINT64_MAX
#define CHECKPOINT_SUFFIX ".ckpt"

typedef enum command_id {
    COMMAND_VIEW,
    COMMAND_RUN,
    COMMAND_SWEEP,
    COMMAND_MEASURE,
    COMMAND_BENCH,
    COMMAND_CHECK,
    COMMAND_SCENES,
    COMMAND_KEYS,
    COMMAND_DEVICES,
    COMMAND_SELFTEST,
    COMMAND_COUNT,
} command_id;

typedef enum interop_choice { INTEROP_AUTO, INTEROP_SHARED, INTEROP_COPY } interop_choice;

// Values of `sort` besides those of shoal_sort.
enum { SORT_NOT_GIVEN = -1, SORT_ALL = SHOAL_SORT_COUNTING + 1 };

// Bits of `formats`.
enum {
    FORMAT_VTP = 1,
    FORMAT_CSV = 2,
    FORMAT_PLY = 4,
    FORMAT_PNG = 8,
    FORMAT_SURFACE = 16,
    FORMAT_OBJ = 32,
    FORMAT_VTI = 64,
    PARTICLE_FORMATS = FORMAT_VTP | FORMAT_CSV | FORMAT_PLY,
    VOLUME_FORMATS = FORMAT_SURFACE | FORMAT_OBJ | FORMAT_VTI, // made on the device, from the fluid
};
extern const char *const format_names[]; // in that order

typedef struct word_list {
    const char **items;
    size_t count;
} word_list;

typedef struct count_list {
    uint64_t items[64];
    size_t count;
} count_list;

typedef struct picture_size {
    int width, height;
} picture_size;

// Strings point into argv. What was not given is NULL, 0 or false unless it says otherwise.
typedef struct options {
    command_id command;
    bool command_named; // false for `shoal` and `shoal SCENE`
    word_list operands; // scenes, or the name or prefix of `scenes` and `keys`
    bool help, version, json, quiet;

    // The scene
    word_list settings; // KEY=VALUE
    uint64_t particles;
    bool particles_suit_device; // the program chose them, with no -n
    const char *seed, *rule, *resume;

    // The run
    uint64_t steps; // or NO_STEP_LIMIT
    double time;    // or INFINITY
    const char *device;
    int sort; // a shoal_sort, SORT_NOT_GIVEN or SORT_ALL

    // Files
    const char *export_file, *out, *checkpoint;
    double every, checkpoint_every;
    unsigned formats;
    bool overwrite;

    // Pictures and the window
    const char *screenshot, *video;
    double fps;        // of the video, per simulated second; 30 by default
    picture_size size; // zeros leave the choice to the viewer
    int interop;       // an interop_choice
    bool fullscreen, no_window;
    uint64_t quit_after_frames;

    // sweep
    word_list variations; // KEY=VALUES
    uint64_t seeds;

    // bench
    uint64_t warmup; // 20 by default
    uint64_t repeat;
    double from;
    count_list sizes;
    bool csv;
} options;

// Call options_free whatever this returns.
shoal_status options_parse(int argc, char **argv, options *opts, shoal_error *error);
void options_free(options *opts);

// The command that a mistyped word is close to, or NULL.
const char *command_like(const char *word);

// Whether --export names a surface or a grid.
bool options_export_volume(const options *opts);

static inline bool options_want_pictures(const options *opts) {
    return opts->screenshot || opts->video || (opts->formats & FORMAT_PNG);
}

#endif
