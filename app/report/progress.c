#include "report/progress.h"

#include "platform/clock.h"
#include "platform/job.h"
#include "platform/terminal.h"
#include "report/prose.h"

#include <stdio.h>

enum { BAR_WIDTH = 16, LINE_WIDTH = 78 };
static const double first_delay = 0.5, update_interval = 0.2;

progress progress_start(bool wanted, double share) {
    const double now = clock_seconds();
    return (progress){.enabled = wanted && job_leads() && stderr_is_terminal(),
                      .started = now,
                      .next_update = now + first_delay,
                      .first_share = share};
}

void progress_show(progress *p, const char *where, double share) {
    const double now = clock_seconds();
    if (!p->enabled || now < p->next_update || share <= p->first_share || share >= 1) {
        return;
    }
    const double left = (now - p->started) * (1 - share) / (share - p->first_share);
    const int filled = (int)(share * BAR_WIDTH);
    char line[LINE_WIDTH + 1];
    snprintf(line, sizeof line, "[%-*.*s] %2d%%  %s  %s left", BAR_WIDTH, filled,
             "================", (int)(100 * share), where, duration_figure(left).text);
    fprintf(stderr, "\r%-*s", LINE_WIDTH, line);
    fflush(stderr);
    p->shown = true;
    p->next_update = now + update_interval;
}

void progress_update(progress *p, const shoal_state *state, double share) {
    char where[LINE_WIDTH];
    snprintf(where, sizeof where, "t = %.4g s  step %s", state->time,
             count_figure(state->step).text);
    progress_show(p, where, share);
}

void progress_clear(progress *p) {
    if (p->shown) {
        fprintf(stderr, "\r%*s\r", LINE_WIDTH, "");
        fflush(stderr);
    }
    p->shown = false;
}
