#include "session/output_paths.h"

#include "input/words.h"
#include "observers/files/snapshot.h"
#include "platform/job.h"
#include "scene/files_read.h"
#include "session/results.h"
#include "status.h"

#include <errno.h>
#include <string.h>

typedef struct named_path {
    const char *role, *path;
} named_path;

// A path that makes no sense is the user's mistake; any other refusal is the disk's.
static shoal_status refuse(named_path file, shoal_error *error) {
    const bool mistake = errno == ENOENT || errno == ENOTDIR || errno == EISDIR ||
                         errno == EEXIST || errno == ENAMETOOLONG || errno == EILSEQ;
    const char *cause = errno == ENOENT   ? "its folder does not exist"
                        : errno == EEXIST ? "it is not a folder"
                                          : errno_text();
    return FAIL(error, mistake ? SHOAL_BAD_INPUT : SHOAL_FAILED, "%s: cannot write %s: %s",
                file.role, file.path, cause);
}

// ---- Inputs

typedef struct input {
    named_path file;
    file_id id;
} input;

typedef struct guard {
    const char *out;
    text inputs;         // of `input`, the scene first
    shoal_status status; // of the first output that is an input
    shoal_error *error;
} guard;

static void add_input(guard *g, const char *role, const char *path) {
    text_append(&g->inputs, &(input){{role, path}, file_id_of(path)}, sizeof(input));
}

static void guard_inputs(guard *g, named_path output, bool may_be_scene) {
    const input *inputs = (const void *)g->inputs.data;
    const file_id id = file_id_of(output.path);
    for (size_t i = may_be_scene; i < g->inputs.length / sizeof *inputs && g->status == SHOAL_OK;
         i++) {
        if (file_ids_match(id, inputs[i].id)) {
            g->status = FAIL(g->error, SHOAL_BAD_INPUT,
                             "%s would replace %s, %s: it is the same file as %s", output.role,
                             inputs[i].file.path, inputs[i].file.role, output.path);
        }
    }
}

// With probes beside it, scene.yaml is a run's result, and the recording looks at what it holds.
static void guard_against_result(void *self, const char *entry) {
    guard *g = self;
    const path_text folded = path_folded(entry);
    const char *name = folded.text;
    const bool repeats = strcmp(name, SCENE_FILE) == 0 &&
                         path_kind_of(path_join(g->out, PROBES_FILE).text) == PATH_FILE;
    if (is_result_name(name)) {
        guard_inputs(g, (named_path){"--out", path_join(g->out, name).text}, repeats);
    }
}

static void guard_against_pieces(guard *g, const char *exported) {
    const bool in_pieces = exported && has_suffix(exported, PIECES_EXTENSION);
    for (unsigned rank = 0; in_pieces && rank < ranks_count(this_job.ranks); rank++) {
        guard_inputs(g, (named_path){"--export", piece_path(exported, rank).text}, false);
    }
}

// `outputs` begins with the checkpoint, which may replace the one that is resumed.
static shoal_status check_inputs(const options *opts, const shoal_scene *scene,
                                 const named_path *outputs, size_t output_count,
                                 shoal_error *error) {
    guard g = {opts->out, .error = error};
    const char *resumed = opts->resume ? shoal_scene_name(scene) : NULL;
    add_input(&g, "the scene", opts->operands.count ? opts->operands.items[0] : resumed);
    add_input(&g, "the checkpoint of --resume", opts->resume);
    add_input(&g, "the rule", opts->rule);
    for (size_t i = 0; scene_file_at(scene, i); i++) {
        add_input(&g, "an input of the scene", scene_file_at(scene, i));
    }
    g.status = g.inputs.failed ? FAIL_NO_MEMORY(error) : SHOAL_OK;
    const bool goes_on = file_ids_match(file_id_of(opts->checkpoint), file_id_of(opts->resume));
    for (size_t i = goes_on; i < output_count; i++) {
        guard_inputs(&g, outputs[i], false);
    }
    guard_against_pieces(&g, opts->export_file);
    if (opts->out) {
        folder_list(opts->out, guard_against_result, &g);
    }
    text_free(&g.inputs);
    return g.status;
}

// ---- Outputs

// By name, since neither need exist yet.
static bool same_path(const char *a, const char *b) {
    return a && b && path_kind_of(a) != PATH_DEVICE &&
           strcmp(path_folded(path_resolved(a).text).text,
                  path_folded(path_resolved(b).text).text) == 0;
}

static shoal_status check_file(const options *opts, named_path file, const named_path *others,
                               size_t other_count, shoal_error *error) {
    for (size_t i = 0; i < other_count; i++) {
        if (same_path(file.path, others[i].path)) {
            return FAIL(error, SHOAL_BAD_INPUT, "%s and %s are the same file, %s", file.role,
                        others[i].role, file.path);
        }
    }
    const path_text target = path_folded(path_resolved(file.path).text);
    const char *name = path_name(target.text);
    if (opts->out && is_result_name(name) &&
        same_path(file.path, path_join(opts->out, name).text)) {
        return FAIL(error, SHOAL_BAD_INPUT, "%s: %s is one of the files that --out writes",
                    file.role, file.path);
    }
    if (whole_file_check(file.path, NULL) != SHOAL_OK) {
        return refuse(file, error);
    }
    whole_file_sweep(file.path);
    return SHOAL_OK;
}

static shoal_status claim(whole_file *held, named_path output, const char *file,
                          shoal_error *error) {
    return path_kind_of(file) == PATH_DEVICE || whole_file_claim(held, file)
               ? SHOAL_OK
               : FAIL(error, SHOAL_BAD_INPUT,
                      "%s: %s is in use by another run; wait for its end, or name another",
                      output.role, output.path);
}

static shoal_status check_fluid(const options *opts, const shoal_scene *scene, shoal_error *error) {
    const bool exports = options_export_volume(opts);
    return (exports || opts->formats & VOLUME_FORMATS) && !shoal_scene_word(scene, "fluid.solver")
               ? FAIL(error, SHOAL_BAD_INPUT,
                      "%s: a surface or a grid is of the fluid, and %s has none",
                      exports ? "--export" : "--format", shoal_scene_name(scene))
               : SHOAL_OK;
}

shoal_status claim_outputs(const options *opts, const shoal_scene *scene, output_claims *claims,
                           shoal_error *error) {
    const named_path out = {"--out", opts->out};
    const named_path files[] = {
        {"--checkpoint", opts->checkpoint},
        {"--export", opts->export_file},
        {"--screenshot", opts->screenshot},
        {"--video", opts->video},
    };
    TRY(check_fluid(opts, scene, error));
    TRY(check_inputs(opts, scene, files, LENGTH_OF(files), error));
    if (out.path) {
        if (!folder_create(out.path) ||
            whole_file_check(path_join(out.path, SCENE_FILE).text, NULL) != SHOAL_OK) {
            return refuse(out, error);
        }
        TRY(claim(&claims->folder, out, path_join(out.path, PROBES_FILE).text, error));
        whole_file_sweep(out.path);
    }
    for (size_t i = 0; i < LENGTH_OF(files); i++) {
        TRY(files[i].path ? check_file(opts, files[i], files, i, error) : SHOAL_OK);
    }
    return opts->checkpoint ? claim(&claims->checkpoint, files[0], opts->checkpoint, error)
                            : SHOAL_OK;
}

void release_outputs(output_claims *claims) {
    whole_file_discard(&claims->folder);
    whole_file_discard(&claims->checkpoint);
}
