// A state as VTK PolyData. `group` is a number, so that ParaView can colour and threshold by it; it
// is an index into the field data `group_names`.
#include "files/polydata.h"
#include "files/snapshot.h"
#include "status.h"

#include <string.h>

static inline void gather(const uint32_t *places, size_t count, const void *from, size_t size,
                          void *to) {
    for (size_t i = 0; i < count; i++) {
        memcpy((char *)to + i * size, (const char *)from + places[i] * size, size);
    }
}

#define DEFINE_GATHER(field)                                                                       \
    static void fill_##field(const void *source, size_t first, size_t count, void *tuples) {       \
        const shoal_snapshot *s = source;                                                          \
        gather(s->order + first, count, s->field, sizeof *s->field, tuples);                       \
    }

DEFINE_GATHER(id)
DEFINE_GATHER(position)
DEFINE_GATHER(velocity)
DEFINE_GATHER(density)
DEFINE_GATHER(pressure)

static void fill_absolute_position(const void *source, size_t first, size_t count, void *tuples) {
    const shoal_snapshot *s = source;
    for (size_t i = 0; i < count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            ((double(*)[3])tuples)[i][axis] = snapshot_coordinate(s, s->order[first + i], axis);
        }
    }
}

static void fill_group(const void *source, size_t first, size_t count, void *tuples) {
    const shoal_snapshot *s = source;
    for (size_t i = 0; i < count; i++) {
        ((uint32_t *)tuples)[i] = snapshot_group(s, s->order[first + i]);
    }
}

bool write_vtp(shoal_snapshot *snapshot, FILE *stream) {
    const polydata_array arrays[] = {
        snapshot_needs_doubles(snapshot)
            ? (polydata_array){"position", "Float64", 3, 24, fill_absolute_position}
            : (polydata_array){"position", "Float32", 3, 12, fill_position},
        {"id", "Int64", 1, 8, fill_id},
        {"group", "Int32", 1, 4, fill_group},
        {"velocity", "Float32", 3, 12, fill_velocity},
        {"density", "Float32", 1, 4, fill_density},
        {"pressure", "Float32", 1, 4, fill_pressure},
    };
    snapshot_prepare(snapshot);
    polydata_write(&(polydata){.time = snapshot->time,
                               .source = snapshot,
                               .point_count = snapshot->count,
                               .cells = POLYDATA_VERTICES,
                               .arrays = arrays,
                               .array_count = LENGTH_OF(arrays),
                               .legend_name = "group_names",
                               .legend = snapshot->groups,
                               .legend_count = snapshot->group_count},
                   stream);
    return true;
}
