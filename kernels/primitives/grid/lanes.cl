// A pair interaction is written once, over `lane`: a float on a GPU, where each work-item takes one
// neighbour at a time, and a vector of LANES neighbours on a CPU. A lane_mask is the result of a
// comparison; combine masks with & and |, and choose with ?:. A sum is whole only after `lane_sum`.
#include "kernels/primitives/grid/teams.cl"

#if LANES == 1
typedef float lane_float;
typedef uint lane_uint;
typedef int lane_int;
#define LANE_INDICES 0u
#define load_lanes(pointer) (*(pointer))
#define as_lane_float as_float
#define as_lane_uint as_uint
#define as_lane_int as_int
#define lane_of_int convert_float
#define lane_floor(x) ((int)floor(x))
#define any_lane(mask) (mask)
#define lane_sum team_sum
#else
typedef JOIN(float, LANES) lane_float;
typedef JOIN(uint, LANES) lane_uint;
typedef JOIN(int, LANES) lane_int;
constant uint lane_indices[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
#define load_lanes(pointer) JOIN(vload, LANES)(0, pointer)
#define LANE_INDICES load_lanes(lane_indices)
#define as_lane_float JOIN(as_float, LANES)
#define as_lane_uint JOIN(as_uint, LANES)
#define as_lane_int JOIN(as_int, LANES)
#define lane_of_int JOIN(convert_float, LANES)

#define FOLD_2(v, op) ((v).x op(v).y)
#define FOLD_4(v, op) FOLD_2((v).lo op(v).hi, op)
#define FOLD_8(v, op) FOLD_4((v).lo op(v).hi, op)
#define FOLD_16(v, op) FOLD_8((v).lo op(v).hi, op)

INLINE lane_int lane_floor(lane_float x) { // PoCL calls a library function for floor
    const lane_int whole = JOIN(convert_int, LANES)(x);
    return whole + (lane_of_int(whole) > x);
}
INLINE bool any_lane(lane_int mask) {
    return JOIN(FOLD_, LANES)(mask, |) < 0;
}
INLINE float lane_sum(lane_float value) {
    return JOIN(FOLD_, LANES)(value, +);
}
#endif

typedef lane_float lane;
typedef lane_int lane_mask;

// OpenCL C has no subscripts for vectors.
#define LANE_AT(type, value, k) (((const type *)&(value))[k])
#define SET_LANE(type, value, k, to) (((type *)&(value))[k] = (to))

// For inner loops. NVIDIA's own native_ functions spend three more instructions on denormals.
#if LANES == 1 && NVIDIA_SM
#define QUICK(name, instruction)                                                                   \
    INLINE float quick_##name(float x) {                                                           \
        asm(instruction ".approx.ftz.f32 %0, %0;" : "+f"(x));                                      \
        return x;                                                                                  \
    }
QUICK(sqrt, "sqrt")
QUICK(rsqrt, "rsqrt")
QUICK(recip, "rcp")
#elif LANES == 8 && defined(__AVX__) && defined(POCL_DEVICE_ADDRESS_BITS)
// PoCL divides by a root, and the pair loop waits for both. This is an estimate and Newton's step.
INLINE __attribute__((overloadable)) float8 quick_rsqrt(float8 x) {
    const float8 guess = __builtin_ia32_rsqrtps256(x);
    return (1.5f * guess) - (0.5f * guess) * (x * guess * guess);
}
INLINE __attribute__((overloadable)) float quick_rsqrt(float x) {
    return native_rsqrt(x);
}
#define quick_sqrt native_sqrt
#define quick_recip native_recip
#elif ON_CPU && !defined(POCL_DEVICE_ADDRESS_BITS) // Intel's native_ functions have only 12 bits
#define quick_sqrt sqrt
#define quick_rsqrt rsqrt
#define quick_recip(x) (1 / (x))
#else
#define quick_sqrt native_sqrt
#define quick_rsqrt native_rsqrt
#define quick_recip native_recip
#endif

// A function, so that Oclgrind is not given a funnel shift, which it lacks.
INLINE uint top_bits(uint word, uint count) {
    return word >> (32 - count);
}

// In 2-D, z is never computed.
typedef struct lane3 {
    lane x, y, z;
} lane3;
typedef lane3 lane_float3;

#define LANE3_ZERO ((lane3){(lane)0, (lane)0, (lane)0})
#if DIMENSIONS == 3
#define LANE3(x, y, z) ((lane3){x, y, z})
#else
#define LANE3(x, y, z) ((lane3){x, y, (lane)0})
#endif

INLINE lane3 lane3_of(float3 v) {
    return LANE3((lane)v.x, (lane)v.y, (lane)v.z);
}
INLINE lane3 lane3_minus(lane3 a, float3 b) {
    return LANE3(a.x - b.x, a.y - b.y, a.z - b.z);
}
// start + a . b
INLINE lane lane3_dot_from(lane start, lane3 a, lane3 b) {
    const lane plane = start + a.x * b.x + a.y * b.y;
    return DIMENSIONS == 3 ? plane + a.z * b.z : plane;
}
INLINE lane lane3_dot(lane3 a, lane3 b) {
    const lane plane = a.x * b.x + a.y * b.y;
    return DIMENSIONS == 3 ? plane + a.z * b.z : plane;
}
INLINE float3 lane3_sum(lane3 v) {
    return (float3)(lane_sum(v.x), lane_sum(v.y), DIMENSIONS == 3 ? lane_sum(v.z) : 0);
}

// Sums grow by selection, never by multiplying with a mask: a lane that is off may hold a NaN. A
// CPU selects the term and not the sum, so that the next addition need not wait for that.
INLINE void add(lane *sum, lane_mask on, lane value) {
    *sum = LANES > 1 ? *sum + (on ? value : 0) : on ? *sum + value : *sum;
}
// Here only `scale` may. An offset or a field is finite in every lane.
INLINE void add_scaled(lane3 *sum, lane_mask on, lane3 v, lane scale) {
#if LANES > 1
    scale = on ? scale : 0;
    *sum = LANE3(sum->x + v.x * scale, sum->y + v.y * scale, sum->z + v.z * scale);
#else
    *sum = LANE3(on ? sum->x + v.x * scale : sum->x, on ? sum->y + v.y * scale : sum->y,
                 on ? sum->z + v.z * scale : sum->z);
#endif
}

INLINE lane_uint gather_words(global const uint *array, lane_uint index) {
#if LANES == 1
    return array[index];
#else
    lane_uint words;
#pragma unroll
    for (int k = 0; k < LANES; k++) {
        SET_LANE(uint, words, k, array[LANE_AT(uint, index, k)]);
    }
    return words;
#endif
}

// Four floats for each lane, from anywhere in an array.
typedef struct lane4 {
    lane3 xyz;
    lane w;
} lane4;

INLINE lane4 gather(global const float4 *array, lane_uint index) {
#if LANES == 1
    const float4 v = array[index];
    return (lane4){LANE3(v.x, v.y, v.z), v.w};
#else
    lane x, y, z, w;
#pragma unroll
    for (int k = 0; k < LANES; k++) {
        const float4 v = array[LANE_AT(uint, index, k)];
        SET_LANE(float, x, k, v.x);
        SET_LANE(float, y, k, v.y);
        SET_LANE(float, z, k, v.z);
        SET_LANE(float, w, k, v.w);
    }
    return (lane4){LANE3(x, y, z), w};
#endif
}
