// The released enums and structs. A built program holds these numbers, so none may move.
#include <clprim/clprim.h>
#include <shoal/shoal.h>

// Sizes and offsets are those of 64-bit machines.
#define ON_64_BITS(condition) (sizeof(void *) != 8 || (condition))
#define VALUES(name, condition) _Static_assert(sizeof(name) == sizeof(int) && (condition), #name)
#define FINAL(name, size) _Static_assert(ON_64_BITS(sizeof(name) == (size)), #name)
#define GROWS_FROM(name, size) _Static_assert(ON_64_BITS(sizeof(name) >= (size)), #name)
// NOLINTBEGIN(bugprone-macro-parentheses): types cannot be put in parentheses
#define PLACED(name, field, offset, pointer_type)                                                  \
    _Static_assert(_Generic(&((name *)0)->field, pointer_type                                      \
                            : true, default                                                        \
                            : false) &&                                                            \
                       ON_64_BITS(offsetof(name, field) == (offset)),                              \
                   #name "." #field)
#define FIELD(name, field, offset, type) PLACED(name, field, offset, type *)
#define ARRAY(name, field, offset, type, length) PLACED(name, field, offset, type(*)[length])
// NOLINTEND(bugprone-macro-parentheses)

typedef void (*warning_callback)(void *, const char *);
typedef void (*probes_callback)(void *, double, const double *, size_t);

VALUES(shoal_sort, SHOAL_SORT_AUTO == 0 && SHOAL_SORT_BITONIC == 1 && SHOAL_SORT_RADIX == 2 &&
                       SHOAL_SORT_COUNTING == 3);
VALUES(shoal_kind, SHOAL_FLUID == 0 && SHOAL_AGENTS == 1);
VALUES(shoal_field, SHOAL_POSITION == 0 && SHOAL_VELOCITY == 1 && SHOAL_DENSITY == 2 &&
                        SHOAL_PRESSURE == 3 && SHOAL_ID == 4 && SHOAL_FLOCK == 5 &&
                        SHOAL_CELL == 6);
VALUES(shoal_status,
       SHOAL_OK == 0 && SHOAL_FAILED == 1 && SHOAL_BAD_INPUT == 2 && SHOAL_UNSTABLE == 3);
VALUES(clprim_status, CLPRIM_OK == 0 && CLPRIM_INVALID_ARGUMENT == 1 &&
                          CLPRIM_BUFFER_TOO_SMALL == 2 && CLPRIM_UNSUPPORTED == 3 &&
                          CLPRIM_OUT_OF_MEMORY == 4 && CLPRIM_DEVICE_ERROR == 5);
VALUES(clprim_type,
       CLPRIM_U32 == 0 && CLPRIM_I32 == 1 && CLPRIM_F32 == 2 && CLPRIM_U64 == 3 && CLPRIM_F64 == 4);
VALUES(clprim_op, CLPRIM_SUM == 0 && CLPRIM_MIN == 1 && CLPRIM_MAX == 2);
VALUES(clprim_sort_algorithm, CLPRIM_SORT_AUTO == 0 && CLPRIM_SORT_BITONIC == 1 &&
                                  CLPRIM_SORT_RADIX == 2 && CLPRIM_SORT_COUNTING == 3);
VALUES(clprim_path, CLPRIM_PATH_AUTO == 0 && CLPRIM_PATH_PORTABLE == 1 && CLPRIM_PATH_CPU == 2 &&
                        CLPRIM_PATH_NVIDIA == 3);

GROWS_FROM(shoal_particle, 64);
FIELD(shoal_particle, id, 0, uint64_t);
FIELD(shoal_particle, group, 8, const char *);
ARRAY(shoal_particle, position, 16, double, 3);
ARRAY(shoal_particle, velocity, 40, float, 3);
FIELD(shoal_particle, density, 52, float);
FIELD(shoal_particle, pressure, 56, float);

GROWS_FROM(shoal_solid, 56);
FIELD(shoal_solid, name, 0, const char *);
FIELD(shoal_solid, volume, 8, double);
ARRAY(shoal_solid, center, 16, double, 3);
FIELD(shoal_solid, triangles, 40, uint64_t);
FIELD(shoal_solid, container, 48, bool);

FINAL(shoal_vertex, 24);
ARRAY(shoal_vertex, position, 0, float, 3);
ARRAY(shoal_vertex, normal, 12, float, 3);

FINAL(shoal_builtin, 264);
ARRAY(shoal_builtin, name, 0, char, 64);
ARRAY(shoal_builtin, summary, 64, char, 192);
FIELD(shoal_builtin, yaml, 256, const char *);

FINAL(shoal_key, 496);
ARRAY(shoal_key, path, 0, char, 256);
ARRAY(shoal_key, values, 256, char, 192);
FIELD(shoal_key, unit, 448, const char *);
FIELD(shoal_key, fallback, 456, const char *);
FIELD(shoal_key, help, 464, const char *);
FIELD(shoal_key, min, 472, double);
FIELD(shoal_key, max, 480, double);
FIELD(shoal_key, live, 488, bool);

GROWS_FROM(shoal_desc, 64);
FIELD(shoal_desc, scene, 0, const shoal_scene *);
FIELD(shoal_desc, device, 8, cl_device_id);
FIELD(shoal_desc, queue, 16, cl_command_queue);
FIELD(shoal_desc, sort, 24, shoal_sort);
FIELD(shoal_desc, rule_file, 32, const char *);
FIELD(shoal_desc, on_warning, 40, warning_callback);
FIELD(shoal_desc, on_probes, 48, probes_callback);
FIELD(shoal_desc, user, 56, void *);

FINAL(shoal_touch_desc, 80);
ARRAY(shoal_touch_desc, origin, 0, double, 3);
ARRAY(shoal_touch_desc, direction, 24, double, 3);
FIELD(shoal_touch_desc, radius, 48, double);
ARRAY(shoal_touch_desc, velocity, 56, double, 3);

FINAL(shoal_pour_desc, 64);
ARRAY(shoal_pour_desc, position, 0, double, 3);
ARRAY(shoal_pour_desc, direction, 24, double, 3);
FIELD(shoal_pour_desc, radius, 48, double);
FIELD(shoal_pour_desc, speed, 56, double);

GROWS_FROM(shoal_state, 144);
FIELD(shoal_state, scene, 0, const shoal_scene *);
FIELD(shoal_state, queue, 8, cl_command_queue);
FIELD(shoal_state, device, 16, const char *);
FIELD(shoal_state, driver, 24, const char *);
FIELD(shoal_state, sort, 32, shoal_sort);
FIELD(shoal_state, step, 40, uint64_t);
FIELD(shoal_state, time, 48, double);
FIELD(shoal_state, time_step, 56, double);
FIELD(shoal_state, fluid, 64, uint64_t);
FIELD(shoal_state, agents, 72, uint64_t);
FIELD(shoal_state, emitted, 80, uint64_t);
FIELD(shoal_state, removed, 88, uint64_t);
FIELD(shoal_state, stepping_seconds, 96, double);
FIELD(shoal_state, device_bytes, 104, uint64_t);
ARRAY(shoal_state, origin, 112, double, 3);
FIELD(shoal_state, seed, 136, uint64_t);

GROWS_FROM(shoal_column, 48);
FIELD(shoal_column, name, 0, const char *);
FIELD(shoal_column, last, 8, double);
FIELD(shoal_column, mean, 16, double);
FIELD(shoal_column, sd, 24, double);
FIELD(shoal_column, min, 32, double);
FIELD(shoal_column, max, 40, double);

GROWS_FROM(shoal_stage, 16);
FIELD(shoal_stage, name, 0, const char *);
FIELD(shoal_stage, ms, 8, double);

FINAL(shoal_error, 4096);
ARRAY(shoal_error, message, 0, char, 4096);

GROWS_FROM(clprim_sort_desc, 136);
FIELD(clprim_sort_desc, keys, 0, cl_mem);
FIELD(clprim_sort_desc, values, 8, cl_mem);
FIELD(clprim_sort_desc, keys_out, 16, cl_mem);
FIELD(clprim_sort_desc, values_out, 24, cl_mem);
FIELD(clprim_sort_desc, count, 32, size_t);
FIELD(clprim_sort_desc, batch, 40, size_t);
FIELD(clprim_sort_desc, type, 48, clprim_type);
FIELD(clprim_sort_desc, value_size, 56, size_t);
FIELD(clprim_sort_desc, algorithm, 64, clprim_sort_algorithm);
FIELD(clprim_sort_desc, key_bits, 68, unsigned);
FIELD(clprim_sort_desc, descending, 72, bool);
FIELD(clprim_sort_desc, nearly_sorted, 73, bool);
FIELD(clprim_sort_desc, values_are_indices, 74, bool);
FIELD(clprim_sort_desc, keys_offset, 80, size_t);
FIELD(clprim_sort_desc, values_offset, 88, size_t);
FIELD(clprim_sort_desc, keys_out_offset, 96, size_t);
FIELD(clprim_sort_desc, values_out_offset, 104, size_t);
FIELD(clprim_sort_desc, wait_list, 112, const cl_event *);
FIELD(clprim_sort_desc, wait_count, 120, cl_uint);
FIELD(clprim_sort_desc, event, 128, cl_event *);

GROWS_FROM(clprim_scan_desc, 96);
FIELD(clprim_scan_desc, in, 0, cl_mem);
FIELD(clprim_scan_desc, out, 8, cl_mem);
FIELD(clprim_scan_desc, total, 16, cl_mem);
FIELD(clprim_scan_desc, count, 24, size_t);
FIELD(clprim_scan_desc, batch, 32, size_t);
FIELD(clprim_scan_desc, type, 40, clprim_type);
FIELD(clprim_scan_desc, inclusive, 44, bool);
FIELD(clprim_scan_desc, in_offset, 48, size_t);
FIELD(clprim_scan_desc, out_offset, 56, size_t);
FIELD(clprim_scan_desc, total_offset, 64, size_t);
FIELD(clprim_scan_desc, wait_list, 72, const cl_event *);
FIELD(clprim_scan_desc, wait_count, 80, cl_uint);
FIELD(clprim_scan_desc, event, 88, cl_event *);

GROWS_FROM(clprim_reduce_desc, 80);
FIELD(clprim_reduce_desc, in, 0, cl_mem);
FIELD(clprim_reduce_desc, out, 8, cl_mem);
FIELD(clprim_reduce_desc, count, 16, size_t);
FIELD(clprim_reduce_desc, batch, 24, size_t);
FIELD(clprim_reduce_desc, type, 32, clprim_type);
FIELD(clprim_reduce_desc, op, 36, clprim_op);
FIELD(clprim_reduce_desc, in_offset, 40, size_t);
FIELD(clprim_reduce_desc, out_offset, 48, size_t);
FIELD(clprim_reduce_desc, wait_list, 56, const cl_event *);
FIELD(clprim_reduce_desc, wait_count, 64, cl_uint);
FIELD(clprim_reduce_desc, event, 72, cl_event *);

GROWS_FROM(clprim_bounds_desc, 112);
FIELD(clprim_bounds_desc, keys, 0, cl_mem);
FIELD(clprim_bounds_desc, count, 8, size_t);
FIELD(clprim_bounds_desc, key_count, 16, size_t);
FIELD(clprim_bounds_desc, lower, 24, cl_mem);
FIELD(clprim_bounds_desc, upper, 32, cl_mem);
FIELD(clprim_bounds_desc, counts, 40, cl_mem);
FIELD(clprim_bounds_desc, key_stride, 48, size_t);
FIELD(clprim_bounds_desc, keys_offset, 56, size_t);
FIELD(clprim_bounds_desc, lower_offset, 64, size_t);
FIELD(clprim_bounds_desc, upper_offset, 72, size_t);
FIELD(clprim_bounds_desc, counts_offset, 80, size_t);
FIELD(clprim_bounds_desc, wait_list, 88, const cl_event *);
FIELD(clprim_bounds_desc, wait_count, 96, cl_uint);
FIELD(clprim_bounds_desc, event, 104, cl_event *);

GROWS_FROM(clprim_compact_desc, 104);
FIELD(clprim_compact_desc, in, 0, cl_mem);
FIELD(clprim_compact_desc, flags, 8, cl_mem);
FIELD(clprim_compact_desc, out, 16, cl_mem);
FIELD(clprim_compact_desc, count, 24, size_t);
FIELD(clprim_compact_desc, kept, 32, cl_mem);
FIELD(clprim_compact_desc, element_size, 40, size_t);
FIELD(clprim_compact_desc, in_offset, 48, size_t);
FIELD(clprim_compact_desc, flags_offset, 56, size_t);
FIELD(clprim_compact_desc, out_offset, 64, size_t);
FIELD(clprim_compact_desc, kept_offset, 72, size_t);
FIELD(clprim_compact_desc, wait_list, 80, const cl_event *);
FIELD(clprim_compact_desc, wait_count, 88, cl_uint);
FIELD(clprim_compact_desc, event, 96, cl_event *);

GROWS_FROM(clprim_gather_desc, 88);
FIELD(clprim_gather_desc, in, 0, cl_mem);
FIELD(clprim_gather_desc, indices, 8, cl_mem);
FIELD(clprim_gather_desc, out, 16, cl_mem);
FIELD(clprim_gather_desc, count, 24, size_t);
FIELD(clprim_gather_desc, element_size, 32, size_t);
FIELD(clprim_gather_desc, in_offset, 40, size_t);
FIELD(clprim_gather_desc, indices_offset, 48, size_t);
FIELD(clprim_gather_desc, out_offset, 56, size_t);
FIELD(clprim_gather_desc, wait_list, 64, const cl_event *);
FIELD(clprim_gather_desc, wait_count, 72, cl_uint);
FIELD(clprim_gather_desc, event, 80, cl_event *);

GROWS_FROM(clprim_fill_desc, 64);
FIELD(clprim_fill_desc, out, 0, cl_mem);
FIELD(clprim_fill_desc, value, 8, const void *);
FIELD(clprim_fill_desc, count, 16, size_t);
FIELD(clprim_fill_desc, element_size, 24, size_t);
FIELD(clprim_fill_desc, out_offset, 32, size_t);
FIELD(clprim_fill_desc, wait_list, 40, const cl_event *);
FIELD(clprim_fill_desc, wait_count, 48, cl_uint);
FIELD(clprim_fill_desc, event, 56, cl_event *);
