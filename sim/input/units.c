#include "input/units.h"

#include "input/limits.h"
#include "status.h"
#include "vector.h"

#include <string.h>

// By their spellings, in which "kg/m^3" is "kgm3". Any length over any time is a speed too.
static const struct {
    quantity of;
    double size;
    const char *spellings;
} units[] = {
    {LENGTH, 1,
     "m metre metres meter meters m\u00E8tre m\u00E8tres metro metros metri masl maod \u043C \u7C73 si"},
    {LENGTH, 1e3, "km kilometre kilometres kilometer kilometers"},
    {LENGTH, 1e-1, "dm decimetre decimetres decimeter decimeters"},
    {LENGTH, 1e-2, "cm centimetre centimetres centimeter centimeters"},
    {LENGTH, 1e-3, "mm millimetre millimetres millimeter millimeters"},
    {LENGTH, 1e-6,
     "um \u00B5m \u03BCm micron microns micrometre micrometres micrometer micrometers"},
    {LENGTH, 1e-9, "nm nanometre nanometres nanometer nanometers"},
    {LENGTH, 0.0254, "in inch inches"},
    {LENGTH, 0.3048, "ft foot feet"},
    {LENGTH, 1200.0 / 3937, "usft ftus"}, // the US survey foot
    {LENGTH, 0.9144, "yd yard yards"},
    {DURATION, 1,
     "s sec secs second seconds sek sekunde sekunden secondes seg segundos \u0441 \u79D2 si"},
    {DURATION, 1e-3, "ms msec millisecond milliseconds"},
    {DURATION, 1e-6, "us \u00B5s \u03BCs usec microsecond microseconds"},
    {DURATION, 60, "min minute minutes"},
    {DURATION, 3600, "h hr hour hours"},
    {DURATION, 86400, "day days"},
    {ANGLE, 1, "deg degs degree degrees degr\u00E9s grados gradi \u5EA6 \u00B0 \u00BA"},
    {ANGLE, 180 / PI, "rad rads radian radians"},
    {ANGLE, 0.18 / PI, "mrad"},
    {SPEED, 1, "ms ms1 mps m\u00B7s1 m\u00B7s\u207B\u00B9 si"},
    {SPEED, 1 / 3.6, "kmh kph kmph"},
    {SPEED, 0.44704, "mph"},
    {SPEED, 1852.0 / 3600, "kn knot knots"},
    {MASS_DENSITY, 1, "kgm3 kgm\u00B3 kgm\u207B\u00B3 kg\u00B7m3 kg\u00B7m\u207B\u00B3 gl si"},
    {MASS_DENSITY, 1e3, "gcm3 gcm\u00B3 gcc gml kgl"},
    {STRESS, 1, "pa pascal pascals nm2 nm\u00B2 kgms2 kgm1s2 si"},
    {STRESS, 1e2, "hpa mbar"},
    {STRESS, 1e3, "kpa"},
    {STRESS, 9806.65, "mh2o mh\u2082o mwc"},
    {STRESS, 1e5, "bar"},
    {STRESS, 6894.757293168361, "psi"},
    {DISCHARGE, 1, "m3s m\u00B3s m3s1 m2s m\u00B2s m2s1 m3sm cumec cumecs si"},
    {DISCHARGE, 1 / 3600.0, "m3h m\u00B3h"},
    {DISCHARGE, 1e-3, "ls ls1 lps"},
    {DISCHARGE, 1e-3 / 60, "lmin lpm"},
    {DISCHARGE, 0.028316846592, "cfs ft3s ft\u00B3s"},
};

spelling spelling_of(span name) {
    spelling plain = {""};
    for (size_t i = 0, length = 0; i < name.length && length + 1 < sizeof plain.letters; i++) {
        const size_t space = no_break_space_at(name, i);
        if (space) {
            i += space - 1;
        } else if (is_word_byte(name.start[i])) {
            plain.letters[length++] = name.start[i];
        }
    }
    return plain;
}

// Of "mm/s", "mm s^-1" or "mm_per_s".
static double speed_size(span unit) {
    size_t cut = 0;
    while (cut < unit.length && is_word_byte(unit.start[cut])) {
        cut++;
    }
    const spelling below = spelling_of((span){unit.start + cut, unit.length - cut});
    span time = span_of(below.letters);
    span_skip(&time, span_starts_with(time, "per") ? strlen("per") : 0);
    time.length -= has_suffix(time.start, "\u207B\u00B9") ? strlen("\u207B\u00B9")
                                                          : has_suffix(time.start, "1");
    const double seconds = unit_size(time, DURATION);
    return seconds > 0 ? unit_size((span){unit.start, cut}, LENGTH) / seconds : 0;
}

double unit_size(span unit, quantity of) {
    const double speed = of == SPEED ? speed_size(unit) : 0;
    if (speed > 0) {
        return speed;
    }
    if (span_starts_with(unit, "in ") || span_starts_with(unit, "in_")) {
        return unit_size((span){unit.start + 3, unit.length - 3}, of);
    }
    const spelling plain = spelling_of(unit);
    // Letter case is otherwise free, but these are megametres, nautical miles and newton metres.
    if (!strcmp(plain.letters, "Mm") || !strcmp(plain.letters, "NM") ||
        !strcmp(plain.letters, "Nm")) {
        return 0;
    }
    const bool is_ratio = span_count(unit, '/') > 0; // so m/s is no millisecond
    for (size_t i = 0; i < LENGTH_OF(units) && !(is_ratio && of < SPEED); i++) {
        if (units[i].of == of && word_is_among(span_of(plain.letters), units[i].spellings)) {
            return units[i].size;
        }
    }
    return 0;
}

bool is_unit(span unit) {
    bool known = false;
    for (quantity of = LENGTH; of < LABEL && !known; of++) {
        known = unit_size(unit, of) > 0;
    }
    return known;
}

bool unit_is_blank(span unit) {
    while (unit.length > 0 && strchr("-=:_[]() ", *unit.start)) {
        span_skip(&unit, 1);
    }
    return unit.length == 0 ||
           word_is_among(unit,
                         "n/a none float double real int float32 float64 int32 int64 <dbl> <int>");
}

// Words that say what a column is measured from, and not in what.
static span without_remarks(span rest) {
    static const char remarks[] = "gauge gage abs absolute rel relative static total world global "
                                  "local lab up measured elapsed aod asl amsl msl nap navd88 ahd";
    span unit = {rest.start, 0};
    for (span word; (word = span_take_word(&rest)).length > 0;) {
        if (!word_is_among(span_of(spelling_of(word).letters), remarks)) {
            unit.start = unit.length > 0 ? unit.start : word.start;
            unit.length = (size_t)(rest.start - unit.start);
        }
    }
    return unit;
}

// Cuts `rest` up to the first of these marks, and drops that. Returns what came before it.
static span take_until(span *rest, const char *marks) {
    span before = {rest->start, 0};
    for (; rest->length > 0; span_skip(rest, 1), before.length++) {
        for (span list = span_of(marks), mark; (mark = span_take_word(&list)).length > 0;) {
            if (mark.length <= rest->length && memcmp(rest->start, mark.start, mark.length) == 0) {
                span_skip(rest, mark.length);
                return before;
            }
        }
    }
    return before;
}

span take_bracketed_unit(span *name) {
    static const char opening[] = "( [ \uFF08 \uFF3B", closing[] = ") ] \uFF09 \uFF3D";
    span unit = span_of("");
    for (span rest = *name; rest.length > 0 && unit.length == 0;) {
        const span before = take_until(&rest, opening);
        const size_t at = (size_t)(before.start + before.length - name->start);
        if (rest.start == before.start + before.length) { // no more, but "p (gauge) kPa" has a unit
            return at > name->length && is_unit(span_trimmed(before)) ? span_trimmed(before) : unit;
        }
        if (rest.length == 0 || !is_digit(*rest.start)) {
            name->length = at < name->length ? at : name->length;
            unit = without_remarks(take_until(&rest, closing));
        }
    }
    return unit;
}

span take_unit_suffix(span *name, quantity of) {
    for (size_t i = 1; i + 1 < name->length && i < MAX_NAME_BYTES; i++) {
        const span unit = {name->start + i + 1, name->length - i - 1};
        if (!is_word_byte(name->start[i]) && is_word_byte(*unit.start) && unit_size(unit, of) > 0) {
            name->length = i;
            return unit;
        }
    }
    return span_of("");
}

span unit_sign(span name) {
    size_t at = name.length;
    while (at > 0 && strchr("\"'%$", name.start[at - 1])) {
        at--;
    }
    const span sign = {name.start + at, name.length - at};
    return at > 0 && sign.length > 0 && *name.start != *sign.start ? sign : span_of("");
}
