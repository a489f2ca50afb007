#include "studio/color_range.h"

// 1, 2 or 5 times a power of ten, and at least `least`.
static double round_step(double least) {
    const double power = pow(10, floor(log10(least)));
    const double digit = least / power;
    return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

void color_range_fit(look *dress, const survey *found, bool settled) {
    const double mean = found->mean.w, reach = 2.5 * found->deviation.w;
    double low = fmax(found->lowest.w, mean - reach), high = fmin(found->highest.w, mean + reach);
    if (dress->color_by == QUANTITY_SPEED) {
        low = 0;
    }
    if (!(high - low > 1e-4 * fabs(mean))) { // all alike, or not finite
        low = isfinite(low) ? low : 0;
        high = low + (low == 0 ? 1 : 1e-3 * fabs(low));
    }
    low += dress->field.offset;
    high += dress->field.offset;
    const double span = dress->high - dress->low, slack = 0.1 * span;
    if (settled && low >= dress->low - slack && high <= dress->high + slack &&
        high - low > 0.3 * span) {
        return;
    }
    const double step = round_step((high - low) / 6);
    dress->low = step * floor(low / step + 0.1);
    dress->high = step * ceil(high / step - 0.1);
}
