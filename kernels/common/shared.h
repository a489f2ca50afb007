// The types of structs that the host and the device share. Such a struct is declared once, in a
// header under kernels/ that the host includes and that a program lists among its files.
#ifndef KERNELS_COMMON_SHARED_H
#define KERNELS_COMMON_SHARED_H

#ifdef __OPENCL_VERSION__
typedef uint u32;
typedef ulong u64;
#ifdef ON_OCLGRIND // which lacks an intrinsic that LLVM leaves where it inlines a returned struct
#define INLINE static __attribute__((noinline))
#else
#define INLINE static inline __attribute__((always_inline))
#endif
// Marks a struct argument whose arrays get variable indices, on which Mesa's llvmpipe would crash.
#ifdef ON_RUSTICL
#define INDEXED volatile
#else
#define INDEXED
#endif
// Intel's CPU runtime would vectorise across work-items what is vectorised by hand already. That is
// several times slower, and wrong around calls that are not inlined.
#ifdef cl_intel_vec_len_hint
#define kernel __kernel __attribute__((intel_vec_len_hint(1)))
#endif
#define JOIN_TOKENS(a, b) a##b
#define JOIN(a, b) JOIN_TOKENS(a, b)
#else
#include <shoal/device.h>
typedef cl_uint u32;
typedef cl_ulong u64;
typedef cl_float4 float3; // takes the room of four floats
typedef cl_float4 float4;
typedef cl_int4 int3;
typedef cl_int4 int4;
#endif

// What every population's kernels know of the scene.
typedef struct environment {
    float3 gravity;
    float3 up; // a unit vector
    // A hand that reaches along a ray, if its radius is not 0.
    float3 touch_origin, touch_direction, touch_velocity;
    float touch_radius;
    u32 solid_count; // the domain's walls are the last solid
    u64 seed;
    u32 emitter_count; // with the hose, while it pours
} environment;

#endif
