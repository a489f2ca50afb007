// The public calls of a sweep: it hands the runs to an ensemble, and their results to the table.
#include "input/file.h"
#include "platform/clock.h"
#include "simulation/sweep/ensemble.h"
#include "simulation/sweep/folder.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_WARNINGS = 20 };

struct shoal_sweep {
    variations runs;
    run_table table;
    sweep_folder folder;
    ensemble ensemble;
    size_t next_run;

    // Each rank makes every so manyth run whole, and the first keeps the table.
    const shoal_ranks *ranks;
    size_t left; // of this rank's runs, those that have not ended
    text news;   // its rows that the first has yet to get

    void (*on_warning)(void *user, const char *message);
    void *user;
    text warnings[MOST_WARNINGS]; // each is given once

    shoal_sweep_state state;
    shoal_error first_message;
    shoal_status status; // of the table
    bool unsaved;
    double next_save, seconds;
};

// ---- For the ensemble

static void warn_once(void *self, const char *message) {
    shoal_sweep *s = self;
    text *seen = s->warnings;
    while (seen < s->warnings + MOST_WARNINGS && seen->data && strcmp(seen->data, message) != 0) {
        seen++;
    }
    if (s->on_warning && seen < s->warnings + MOST_WARNINGS && !seen->data) {
        text_printf(seen, "%s", message);
        s->on_warning(s->user, message);
    }
}

static shoal_status make_scene(void *self, size_t run, shoal_scene **scene, shoal_error *error) {
    shoal_sweep *s = self;
    TRY(variations_scene(&s->runs, run, scene, error));
    const char *warning = NULL;
    for (size_t i = 0; (warning = shoal_scene_warning_at(*scene, i)); i++) {
        warn_once(s, warning);
    }
    return SHOAL_OK;
}

static void count_end(shoal_sweep *s, shoal_status status, const char *message) {
    s->state.ended++;
    if (status != SHOAL_OK && s->state.failed++ == 0) {
        s->state.first_failure = status;
        describe_error(&s->first_message, "%s", message);
    }
}

static void on_end(void *self, size_t run, shoal_status status, const char *message, shoal_sim *sim,
                   uint64_t hash, bool shared) {
    shoal_sweep *s = self;
    if (s->status == SHOAL_OK) {
        s->status = run_table_add(&s->table, run, status, message, sim, hash, NULL);
    }
    if (s->status == SHOAL_OK && !ranks_leads(s->ranks)) {
        run_table_pack(&s->table, run, &s->news);
    }
    s->left--;
    count_end(s, status, message);
    s->state.shared += shared;
    s->unsaved = true;
}

// ---- Making and destroying

static bool is_to_be_made(const shoal_sweep *s, size_t run) {
    return !s->table.rows[run].status && (!s->ranks || run % s->ranks->count == s->ranks->rank);
}

// Only the first rank has the folder. It tells the others which rows are there.
static shoal_status open_folder(shoal_sweep *s, const shoal_sweep_desc *desc, shoal_error *error) {
    const bool leads = ranks_leads(s->ranks);
    TRY(ranks_agree(
        s->ranks,
        leads ? sweep_folder_open(&s->folder, desc, &s->ensemble.caller.rule, &s->table, error)
              : SHOAL_OK,
        error));
    if (!s->ranks) {
        return SHOAL_OK;
    }
    text csv = {0};
    run_table_write(&s->table, &csv);
    const shoal_status status = csv.failed || !ranks_broadcast(s->ranks, &csv)
                                    ? FAIL_NO_MEMORY(error)
                                : leads ? SHOAL_OK
                                        : run_table_read(&s->table, span_of_text(&csv), error);
    text_free(&csv);
    return status;
}

static void count_kept(shoal_sweep *s) {
    for (const run_row *row = s->table.rows; row < s->table.rows + s->runs.runs; row++) {
        if (row->status) {
            count_end(s, run_status(row), row->message);
        }
        s->left += is_to_be_made(s, (size_t)(row - s->table.rows));
    }
    s->state.kept = s->state.ended;
    s->state.share_done = (double)s->state.ended / (double)s->state.runs;
}

static shoal_status open_sweep(shoal_sweep *s, const shoal_sweep_desc *desc, shoal_error *error) {
    NEEDS(desc->scene && (desc->vary || desc->vary_count == 0), error);
    if (!(desc->time >= 0)) {
        return FAIL(error, SHOAL_BAD_INPUT,
                    "the time at which runs stop cannot be negative or NaN");
    }
    s->on_warning = desc->on_warning;
    s->user = desc->user;
    s->ranks = desc->ranks;
    TRY(variations_read(&s->runs, desc, error));
    TRY(run_table_open(&s->table, &s->runs, error));
    s->ensemble = (ensemble){desc->steps ? desc->steps : UINT64_MAX,
                             desc->time > 0 ? desc->time : INFINITY, make_scene, on_end, .user = s};
    TRY(ensemble_open(&s->ensemble,
                      &(shoal_desc){.device = desc->device,
                                    .rule_file = desc->rule_file,
                                    .on_warning = warn_once,
                                    .user = s},
                      error));
    TRY(check_same_scene(s->ranks, desc->scene, &s->ensemble.caller.rule, error));
    TRY(open_folder(s, desc, error));
    s->state = (shoal_sweep_state){s->runs.runs, .device = s->ensemble.engine.compute.traits.name,
                                   .first_message = s->first_message.message};
    count_kept(s);
    return SHOAL_OK;
}

shoal_status shoal_sweep_create_sized(const shoal_sweep_desc *given, size_t desc_size,
                                      shoal_sweep **sweep, shoal_error *error) {
    NEEDS(sweep, error);
    *sweep = NULL;
    NEEDS(given, error);
    const double start = clock_seconds();
    shoal_sweep_desc desc = {0};
    memcpy(&desc, given, desc_size < sizeof desc ? desc_size : sizeof desc);
    shoal_sweep *s = calloc(1, sizeof *s);
    const shoal_status status = s ? open_sweep(s, &desc, error) : FAIL_NO_MEMORY(error);
    if (status != SHOAL_OK) {
        shoal_sweep_destroy(s);
        return status;
    }
    s->state.setup_seconds = s->seconds = clock_seconds() - start;
    *sweep = s;
    return SHOAL_OK;
}

void shoal_sweep_destroy(shoal_sweep *sweep) {
    if (!sweep) {
        return;
    }
    ensemble_close(&sweep->ensemble);
    sweep_folder_close(&sweep->folder);
    run_table_free(&sweep->table);
    text_free(&sweep->news);
    variations_free(&sweep->runs);
    for (size_t i = 0; i < MOST_WARNINGS; i++) {
        text_free(&sweep->warnings[i]);
    }
    free(sweep);
}

// ---- Running

shoal_status shoal_sweep_save(shoal_sweep *sweep, shoal_error *error) {
    enum { WORK_PER_SAVING = 20 }; // so that a long table is saved less often
    NEEDS(sweep, error);
    if (sweep->unsaved) {
        const double start = clock_seconds();
        TRY(sweep_folder_save(&sweep->folder, &sweep->table, error));
        sweep->unsaved = false;
        sweep->next_save = start + fmax(1, WORK_PER_SAVING * (clock_seconds() - start));
    }
    return SHOAL_OK;
}

static shoal_status take_turn(shoal_sweep *s, shoal_error *error) {
    while (s->next_run < s->runs.runs && !is_to_be_made(s, s->next_run)) {
        s->next_run++;
    }
    if (s->next_run < s->runs.runs && ensemble_has_room(&s->ensemble)) {
        ensemble_admit(&s->ensemble, s->next_run++, s->left - s->ensemble.sharing);
    } else {
        TRY(ensemble_advance(&s->ensemble, error));
    }
    TRY(s->status == SHOAL_OK ? SHOAL_OK : FAIL_NO_MEMORY(error));
    const bool is_due = s->state.ended == s->state.runs || clock_seconds() >= s->next_save;
    return is_due ? shoal_sweep_save(s, error) : SHOAL_OK;
}

// Brings the first rank the others' rows, and gives all its counts.
static shoal_status share_news(shoal_sweep *s, uint64_t shared_before, shoal_error *error) {
    text all = {0};
    const bool has_room =
        !s->news.failed && ranks_collect(s->ranks, s->news.data, s->news.length, &all);
    s->news.length = 0;
    for (span rest = span_of_text(&all); rest.length > 0 && !s->table.columns.failed;) {
        const run_row *row = &s->table.rows[run_table_unpack(&s->table, &rest)];
        count_end(s, run_status(row), row->message);
        s->unsaved = true;
    }
    text_free(&all);
    TRY(has_room && !s->table.columns.failed ? SHOAL_OK : FAIL_NO_MEMORY(error));
    int64_t counts[] = {(int64_t)s->left, (int64_t)(s->state.shared - shared_before)};
    s->ranks->reduce(counts, LENGTH_OF(counts), RANKS_SUM);
    s->state.ended = s->state.runs - (uint64_t)counts[0];
    s->state.shared = shared_before + (uint64_t)counts[1];
    return counts[0] == 0 || clock_seconds() >= s->next_save ? shoal_sweep_save(s, error)
                                                             : SHOAL_OK;
}

shoal_status shoal_sweep_advance(shoal_sweep *sweep, double wall_seconds, shoal_error *error) {
    NEEDS(sweep, error);
    shoal_sweep_state *state = &sweep->state;
    const double start = clock_seconds();
    const uint64_t shared_before = state->shared;
    shoal_status status = SHOAL_OK;
    for (bool has_time = true; has_time && status == SHOAL_OK && sweep->left > 0;) {
        status = take_turn(sweep, error);
        has_time = clock_seconds() - start < wall_seconds;
    }
    if (sweep->ranks && (status = ranks_agree(sweep->ranks, status, error)) == SHOAL_OK) {
        status = ranks_agree(sweep->ranks, share_news(sweep, shared_before, error), error);
    }
    sweep->seconds += clock_seconds() - start;
    state->stepping_seconds = sweep->ensemble.stepping_seconds;
    state->setup_seconds = sweep->seconds - state->stepping_seconds;
    state->share_done =
        ((double)state->ended + ensemble_progress(&sweep->ensemble)) / (double)state->runs;
    return status;
}

shoal_status shoal_sweep_table(const shoal_sweep *sweep, char **csv, shoal_error *error) {
    NEEDS(sweep && csv, error);
    text written = {0};
    run_table_write(&sweep->table, &written);
    return hand_over_text(&written, csv, error);
}

const shoal_sweep_state *shoal_sweep_state_of(const shoal_sweep *sweep) {
    return sweep ? &sweep->state : NULL;
}
