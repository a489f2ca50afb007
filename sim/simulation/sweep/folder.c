#include "simulation/sweep/folder.h"

#include "input/file.h"
#include "input/limits.h"
#include "input/number.h"
#include "observers/files/block_file.h"
#include "scene/store.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// The scene as a file that runs, behind all else that a row depends on but for its own values.
static shoal_status describe_sweep(const shoal_sweep_desc *desc, const text *rule, text *about,
                                   shoal_error *error) {
    uint32_t checksum = checksum_of(0, span_of_text(rule).start, rule->length);
    const char *path = NULL;
    const spool *file = NULL;
    for (size_t i = 0; (file = resources_file_at(&desc->scene->store->resources, i, &path)); i++) {
        checksum = checksum_of(checksum, file->bytes.start, file->bytes.length);
    }
    char *yaml = NULL;
    TRY(shoal_scene_yaml(desc->scene, &yaml, error));
    text_printf(about,
                "# The scene of runs.csv. Where they are not 0: -n %" PRIu64 " --steps %" PRIu64
                " --time %s\n# Its rule and its files have the checksum %08" PRIx32 ".\n%s",
                desc->particles, desc->steps, number_exact(desc->time).text, checksum, yaml);
    free(yaml);
    return about->failed ? FAIL_NO_MEMORY(error) : SHOAL_OK;
}

static bool file_holds(const char *path, const text *wanted) {
    text found = {0};
    const bool same = file_read(path, MAX_FILE_BYTES, &found, NULL) == SHOAL_OK &&
                      strcmp(span_of_text(&found).start, wanted->data) == 0;
    text_free(&found);
    return same;
}

static shoal_status read_rows(const sweep_folder *f, bool is_alike, run_table *table,
                              shoal_error *error) {
    shoal_error cause = {"is from another scene, rule or stop"};
    text csv = {0};
    shoal_status status = file_read(f->table_path.text, MAX_FILE_BYTES, &csv, error);
    if (status == SHOAL_OK &&
        (!is_alike || run_table_read(table, span_of_text(&csv), &cause) != SHOAL_OK)) {
        status = FAIL(error, SHOAL_BAD_INPUT,
                      "%s %s. Choose another folder, or replace it with --overwrite",
                      f->table_path.text, cause.message);
    }
    text_free(&csv);
    return status;
}

// Of a sweep's own table, in which every run has failed or none has ended.
static bool has_no_results(const sweep_folder *f, const char *about_path) {
    text csv = {0};
    const bool is_empty = file_exists(about_path) &&
                          file_read(f->table_path.text, MAX_FILE_BYTES, &csv, NULL) == SHOAL_OK &&
                          strstr(span_of_text(&csv).start, "seed,status,state_hash,") &&
                          !strstr(csv.data, ",ok,");
    text_free(&csv);
    return is_empty;
}

// The old rows go first, so that they are never taken for the new scene's.
static shoal_status take_over(sweep_folder *f, const shoal_sweep_desc *desc, const text *about,
                              run_table *table, shoal_error *error) {
    const path_text about_path = path_join(desc->folder, "sweep.yaml");
    const bool is_alike = file_holds(about_path.text, about);
    const bool replaces = desc->overwrite || has_no_results(f, about_path.text);
    if (!replaces && file_exists(f->table_path.text)) {
        return read_rows(f, is_alike, table, error);
    }
    const bool is_the_scene =
        file_ids_match(file_id_of(about_path.text), file_id_of(desc->scene->name));
    if (!is_alike && file_exists(about_path.text) && (is_the_scene || !replaces)) {
        return FAIL(error, SHOAL_BAD_INPUT, "a sweep would write over %s. Choose another folder",
                    about_path.text);
    }
    TRY(sweep_folder_save(f, table, error));
    return whole_file_write(about_path.text, about->data, about->length, error);
}

shoal_status sweep_folder_open(sweep_folder *f, const shoal_sweep_desc *desc, const text *rule,
                               run_table *table, shoal_error *error) {
    if (!desc->folder) {
        return SHOAL_OK;
    }
    f->table_path = path_join(desc->folder, "runs.csv");
    if (!folder_create(desc->folder) || !*f->table_path.text) {
        return fail_to_write(desc->folder, error);
    }
    if (!whole_file_claim(&f->claim, f->table_path.text)) {
        return FAIL(error, SHOAL_BAD_INPUT, "another sweep is writing into %s", desc->folder);
    }
    text about = {0};
    shoal_status status = describe_sweep(desc, rule, &about, error);
    status = status == SHOAL_OK ? take_over(f, desc, &about, table, error) : status;
    text_free(&about);
    return status;
}

shoal_status sweep_folder_save(const sweep_folder *f, const run_table *table, shoal_error *error) {
    if (!*f->table_path.text) {
        return SHOAL_OK;
    }
    text csv = {0};
    run_table_write(table, &csv);
    whole_file file;
    shoal_status status =
        csv.failed ? FAIL_NO_MEMORY(error) : whole_file_open(&file, f->table_path.text, error);
    if (status == SHOAL_OK) {
        fwrite(csv.data, 1, csv.length, file.stream);
        status = whole_file_commit_durably(&file, error);
    }
    text_free(&csv);
    return status;
}

void sweep_folder_close(sweep_folder *f) {
    whole_file_discard(&f->claim);
}
