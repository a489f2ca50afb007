#include "command_line/syntax.h"

#include "report/prose.h"

const command_syntax command_syntaxes[COMMAND_COUNT] = {
    [COMMAND_VIEW] = {"view", "[SCENE]", 1, "Shows a scene in a window; `flock` if none is named",
                      "shoal dam-break -n 200k\n"
                      "shoal view flock --fullscreen\n"},
    [COMMAND_RUN] = {"run", "SCENE", 1, "Runs a scene with no window, and prints a summary",
                     "shoal run dam-break --time 2 --out results --every 0.05\n"
                     "shoal run flock --steps 100 --export birds.csv --json\n"
                     "shoal run my.yaml --checkpoint my.ckpt --checkpoint-every 0.5\n"
                     "shoal run --resume my.ckpt --time 20\n"},
    [COMMAND_SWEEP] =
        {"sweep", "SCENE", 1, "Runs a scene for every combination of some keys' values",
         "shoal sweep vicsek -n 400 --vary flocks.0.noise=0..5:21 --seeds 10 --out noise\n"
         "shoal sweep dam-break --vary 'fluid.solver=[wcsph, dfsph]' --out solvers\n"},
    [COMMAND_MEASURE] =
        {"measure", "DIR", 1, "Reads probes from the frames of an earlier run, as CSV",
         "shoal measure results --set 'probes={measure: height, at: [1, 0, 0.5]}'\n"},
    [COMMAND_BENCH] = {"bench", "[SCENE...]", SIZE_MAX,
                       "Times scenes by stage; `bench primitives` times clprim",
                       "shoal bench\n"
                       "shoal bench bench-boids --sizes 64k..16M --sort all --csv\n"
                       "shoal bench bench-sph --from 0.5 --time 0.6\n"
                       "shoal bench primitives\n"},
    [COMMAND_CHECK] = {"check", "SCENE", 1,
                       "Reads a scene and reports its particles, solids and memory",
                       "shoal check my.yaml -n 10M\n"},
    [COMMAND_SCENES] = {"scenes", "[NAME]", 1, "Lists the built-in scenes, or prints one as a file",
                        "shoal scenes dam-break > my.yaml\n"},
    [COMMAND_KEYS] = {"keys", "[PREFIX]", 1, "Lists the scene keys with their units and defaults",
                      "shoal keys fluid\n"},
    [COMMAND_DEVICES] = {"devices", "", 0, "Lists the OpenCL devices and marks the default",
                         "shoal devices --json\n"},
    [COMMAND_SELFTEST] = {"selftest", "", 0,
                          "Checks a device against known answers, for a bug report",
                          "shoal selftest --device 1\n"},
};

enum {
    VIEW = 1 << COMMAND_VIEW,
    RUN = 1 << COMMAND_RUN,
    SWEEP = 1 << COMMAND_SWEEP,
    MEASURE = 1 << COMMAND_MEASURE,
    BENCH = 1 << COMMAND_BENCH,
    CHECK = 1 << COMMAND_CHECK,
    DEVICES = 1 << COMMAND_DEVICES | 1 << COMMAND_SELFTEST,
    SESSIONS = VIEW | RUN,
    WITH_SCENE = SESSIONS | SWEEP | BENCH | CHECK,
    ALL = (1 << COMMAND_COUNT) - 1,
};

// Choices are in the order of shoal_sort, interop_choice and the FORMAT_ bits.
static const char *const sorts_or_all[] = {"auto", "bitonic", "radix", "counting", "all", NULL};
static const char *const interops[] = {"auto", "shared", "copy", NULL};
const char *const format_names[] = {"vtp", "csv", "ply", "png", "surface", "obj", "vti", NULL};
static const char *const states[] = {".csv", ".vtp", ".ply", ".pvtp", ".stl", ".obj", ".vti", NULL};
static const char *const pictures[] = {".png", NULL};
static const char *const videos[] = {".mp4", ".gif", NULL};

#define AT(field) offsetof(options, field)

const option_syntax option_syntaxes[MAX_OPTIONS] = {
    {"--set", "KEY=VALUE", VALUE_SETTING, AT(settings), WITH_SCENE | MEASURE,
     .help = "Overrides a scene key, such as gravity=0,-1.6,0 or flocks.starlings.cohesion=2. May "
             "be repeated; `shoal keys` lists the keys"},
    {"--particles", "N", VALUE_POSITIVE, AT(particles), WITH_SCENE, .short_name = "-n",
     .help = "Rescales the scene to about N particles (250k, 1M, 1e6), keeping its look"},
    {"--seed", "N", VALUE_SEED, AT(seed), WITH_SCENE, .help = "Overrides the scene's seed"},
    {"--rule", "FILE.cl", VALUE_WORD, AT(rule), WITH_SCENE | MEASURE,
     .help = "Your own rule, for the fluid or for flocks with `model: custom`"},

    {"--steps", "N", VALUE_COUNT, AT(steps), SESSIONS,
     .help = "Stops at step N, counted from the scene's start; 0 gives the initial state"},
    {"--time", "T", VALUE_MOMENT, AT(time), SESSIONS,
     .help = "Stops at the first step that reaches T simulated seconds. With neither, `run` stops "
             "at time.end and `view` when it is closed"},
    {"--device", "D", VALUE_WORD, AT(device), SESSIONS | SWEEP | MEASURE | CHECK | DEVICES,
     .help = "An index, gpu, cpu, or part of a name. Default: the best GPU, else the CPU"},
    {"--sort", "S", VALUE_CHOICE, AT(sort), SESSIONS, .choices = sort_names,
     .help = "bitonic, radix, counting or auto. Changes the speed, never the result"},

    {"--export", "FILE", VALUE_PATH, AT(export_file), SESSIONS, .choices = states,
     .help =
         "Writes the last state: particles as .csv, .vtp, .ply or in pieces as .pvtp, the fluid's surface as .stl or .obj, or its fields on a grid as .vti"},
    {"--out", "DIR", VALUE_WORD, AT(out), SESSIONS,
     .help = "Receives the resolved scene.yaml, probes.csv and the frames"},
    {"--every", "T", VALUE_INTERVAL, AT(every), SESSIONS,
     .help = "Writes a frame into --out every T simulated seconds"},
    {"--format", "LIST", VALUE_CHOICES, AT(formats), SESSIONS, .choices = format_names,
     .help =
         "Of the frames: any of vtp, csv, ply, png, surface (as STL), obj and vti, with commas. Default: vtp"},
    {"--overwrite", NULL, VALUE_NONE, AT(overwrite), SESSIONS,
     .help = "Replaces another run's results in --out"},
    {"--checkpoint", "FILE", VALUE_WORD, AT(checkpoint), SESSIONS,
     .help = "Writes a checkpoint at the end, and on SIGINT, SIGTERM or SIGHUP"},
    {"--checkpoint-every", "T", VALUE_INTERVAL, AT(checkpoint_every), SESSIONS,
     .help = "Writes it every T simulated seconds too"},
    {"--resume", "FILE", VALUE_WORD, AT(resume), SESSIONS,
     .help = "Continues from a checkpoint, which holds its scene. --set may add probes"},

    {"--screenshot", "FILE.png", VALUE_PATH, AT(screenshot), SESSIONS, .choices = pictures,
     .help = "Writes a picture of the last state"},
    {"--video", "FILE", VALUE_PATH, AT(video), SESSIONS, .choices = videos,
     .help = "Records an .mp4 or a .gif, through ffmpeg"},
    {"--fps", "N", VALUE_INTERVAL, AT(fps), SESSIONS,
     .help = "The video's frames per simulated second; at most 50 in a GIF. Default: 30"},
    {"--size", "WxH", VALUE_PICTURE, AT(size), SESSIONS,
     .help = "Of the window and the pictures, in pixels"},
    {"--interop", "MODE", VALUE_CHOICE, AT(interop), VIEW, .choices = interops,
     .help = "How particles reach OpenGL: shared buffers, a copy, or auto"},
    {"--fullscreen", NULL, VALUE_NONE, AT(fullscreen), VIEW, .help = "Starts on the whole screen"},
    {"--quit-after-frames", "N", VALUE_POSITIVE, AT(quit_after_frames), VIEW,
     .help = "Closes the window after N frames"},
    {"--no-window", NULL, VALUE_NONE, AT(no_window), VIEW,
     .help = "Times the window's frames with no display, 60 for each second that it would show"},

    {"--vary", "KEY=VALUES", VALUE_SETTING, AT(variations), SWEEP,
     .help = "A list as in KEY=[A, B], or N evenly spaced numbers as in KEY=LOW..HIGH:N. May be "
             "repeated. The key `particles` stands for -n"},
    {"--seeds", "N", VALUE_POSITIVE, AT(seeds), SWEEP,
     .help = "Runs each combination with the seeds 1 to N. Default: with the scene's seed"},
    {"--steps", "N", VALUE_POSITIVE, AT(steps), SWEEP, .help = "Stops each run at step N"},
    {"--time", "T", VALUE_INTERVAL, AT(time), SWEEP,
     .help = "Stops each run at T simulated seconds. With neither, it stops at its time.end"},
    {"--out", "DIR", VALUE_WORD, AT(out), SWEEP,
     .help = "Receives runs.csv. A sweep that was interrupted goes on from there"},
    {"--overwrite", NULL, VALUE_NONE, AT(overwrite), SWEEP,
     .help = "Discards the runs that --out has"},

    {"--sizes", "LIST", VALUE_SIZES, AT(sizes), BENCH,
     .help = "Particle counts with commas, or a range such as 64k..16M, which goes by powers of "
             "two. A size that does not fit is skipped"},
    {"--warmup", "N", VALUE_COUNT, AT(warmup), BENCH,
     .help = "Steps before the timing. Default: 20"},
    {"--from", "T", VALUE_MOMENT, AT(from), BENCH,
     .help = "Warms up until T simulated seconds, if that is later"},
    {"--steps", "N", VALUE_POSITIVE, AT(steps), BENCH, .help = "Steps to time. Default: 200"},
    {"--time", "T", VALUE_INTERVAL, AT(time), BENCH,
     .help = "Times the steps up to T simulated seconds"},
    {"--repeat", "N", VALUE_POSITIVE, AT(repeat), BENCH,
     .help = "Timed runs, each from the initial state. Default: 5"},
    {"--device", "D", VALUE_WORD, AT(device), BENCH,
     .help = "An index, gpu, cpu, part of a name, or all"},
    {"--sort", "S", VALUE_CHOICE, AT(sort), BENCH, .choices = sorts_or_all,
     .help = "bitonic, radix, counting, auto or all"},
    {"--csv", NULL, VALUE_NONE, AT(csv), BENCH, .help = "Prints CSV rows"},

    {"--json", NULL, VALUE_NONE, AT(json), ALL,
     .help = "Prints one JSON object on stdout, and nothing else there"},
    {"--quiet", NULL, VALUE_NONE, AT(quiet), ALL, .short_name = "-q",
     .help = "Leaves out progress and notes, but not warnings"},
    {"--help", NULL, VALUE_NONE, AT(help), ALL, .short_name = "-h", .help = "Prints the help"},
    {"--version", NULL, VALUE_NONE, AT(version), ALL, .help = "Prints the version"},
    {0},
};
