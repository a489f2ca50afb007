#include "report/summary.h"

#include "platform/job.h"
#include "report/prose.h"
#include "simulation/ranks_report.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static figure hash_figure(uint64_t hash) {
    figure result;
    snprintf(result.text, sizeof result.text, "%016" PRIx64, hash);
    return result;
}

static json_t *probes_json(const shoal_sim *sim) {
    json_t *probes = json_object();
    const shoal_column *c;
    for (size_t i = 0; (c = shoal_column_at(sim, i)); i++) {
        json_put(&probes, c->name,
                 json_pack("{so so so so so}", "last", json_of_number(c->last), "mean",
                           json_of_number(c->mean), "sd", json_of_number(c->sd), "min",
                           json_of_number(c->min), "max", json_of_number(c->max)));
    }
    return probes;
}

json_t *summary_json(const summary *s) {
    const shoal_state *state = shoal_state_of(s->sim);
    json_t *j = json_object();
    json_put(&j, "scene", json_of_text(shoal_scene_name(state->scene)));
    json_put(&j, "version", json_of_text(shoal_version()));
    json_put(&j, "device", json_of_text(state->device));
    json_put(&j, "driver", json_of_text(state->driver));
    if (this_job.is_mpi) {
        json_put(&j, "ranks", json_of_count(ranks_count(this_job.ranks)));
        json_put(&j, "imbalance", json_of_number(simulation_imbalance(s->sim)));
        json_put(&j, "halo_bytes", json_of_number(round(simulation_halo_bytes(s->sim))));
    }
    json_put(&j, "seed", json_of_count(state->seed));
    json_put(&j, "sort", json_of_text(sort_name(state->sort)));
    json_put(&j, "particles", json_of_count(state->fluid + state->agents));
    json_put(&j, "fluid", json_of_count(state->fluid));
    json_put(&j, "agents", json_of_count(state->agents));
    json_put(&j, "emitted", json_of_count(state->emitted));
    json_put(&j, "removed", json_of_count(state->removed));
    json_put(&j, "steps", json_of_count(s->steps));
    json_put(&j, "time", json_of_number(state->time));
    json_put(&j, "time_step", json_of_number(state->time_step));
    json_put(&j, "wall_seconds", json_of_number(s->wall_seconds));
    json_put(&j, "ms_per_step", json_of_number(s->ms_per_step));
    json_put(&j, "device_bytes", json_of_count(state->device_bytes));
    json_put(&j, "state_hash", json_of_text(hash_figure(s->state_hash).text));
    for (size_t i = 0; i < s->extra_count; i++) {
        const summary_entry *e = &s->extras[i];
        json_put(&j, e->name, e->word ? json_of_text(e->word) : json_of_number(e->number));
    }
    json_put(&j, "probes", probes_json(s->sim));
    return j;
}

static void print_probes(const shoal_sim *sim) {
    const shoal_column *column;
    for (size_t i = 0; (column = shoal_column_at(sim, i)); i++) {
        if (i == 0) {
            printf("\n%-18s %11s %11s %11s %11s %11s\n", "probe", "last", "mean", "sd", "min",
                   "max");
        }
        // Survey coordinates need more digits.
        const int digits = fabs(column->mean) > 1000 * fmax(column->max - column->min, 1) ? 10 : 5;
        printf("%-18s %11.*g %11.*g %11.5g %11.*g %11.*g\n", column->name, digits, column->last,
               digits, column->mean, column->sd, digits, column->min, digits, column->max);
    }
    const shoal_state *state = shoal_state_of(sim);
    double from = 0;
    shoal_scene_numbers(state->scene, "output.average_from", &from, 1);
    if (shoal_column_at(sim, 0) && state->time < from) {
        printf("The run ended before output.average_from, so these are the last values alone.\n");
    }
}

static void print_entry(const summary_entry *e) {
    if (e->word) {
        printf("%-13s %s\n", e->label, e->word);
    } else if (e->number >= 100) {
        printf("%-13s %s %s\n", e->label, count_figure((uint64_t)round(e->number)).text, e->unit);
    } else {
        printf("%-13s %.3g %s\n", e->label, e->number, e->unit);
    }
}

void summary_print(const summary *s) {
    const shoal_state *state = shoal_state_of(s->sim);
    printf("scene         %s\n", shoal_scene_name(state->scene));
    printf("device        %s (%s)\n", state->device, state->driver);
    if (this_job.ranks) {
        printf("ranks         %u; the fullest had %.2f times the mean, and one sent %s a step\n",
               this_job.ranks->count, simulation_imbalance(s->sim),
               bytes_figure((uint64_t)simulation_halo_bytes(s->sim)).text);
    }
    printf("particles     %s", count_figure(state->fluid + state->agents).text);
    if (state->emitted || state->removed) {
        printf(" (%s emitted, %s removed)", count_figure(state->emitted).text,
               count_figure(state->removed).text);
    }
    printf("\nsimulated     %.6g s in %s steps\n", state->time, count_figure(s->steps).text);
    printf("wall time     %s, %.3g ms a step with the %s sort\n",
           duration_figure(s->wall_seconds).text, s->ms_per_step, sort_name(state->sort));
    printf("memory        %s on the device\n", bytes_figure(state->device_bytes).text);
    printf("state hash    %s\n", hash_figure(s->state_hash).text);
    for (size_t i = 0; i < s->extra_count; i++) {
        print_entry(&s->extras[i]);
    }
    print_probes(s->sim);
}
