// The types of structs that the host and the device share. Such a struct is declared once, in a
// header under kernels/ that both include, and is followed by its SHARED_SIZE.
#ifndef KERNELS_PRIMITIVES_SHARED_H
#define KERNELS_PRIMITIVES_SHARED_H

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
// For a struct in global memory that is a function's argument. NVIDIA's compiler would pass its
// address instead, and may then loop for ever while it infers address spaces.
#define BY_VALUE(lvalue) ((void)0, (lvalue))
// Intel's CPU runtime would vectorise across work-items what is vectorised by hand already. That is
// several times slower, and wrong around calls that are not inlined.
#ifdef cl_intel_vec_len_hint
#define kernel __kernel __attribute__((intel_vec_len_hint(1)))
#endif
#define JOIN_TOKENS(a, b) a##b
#define JOIN(a, b) JOIN_TOKENS(a, b)
#define SHARED_SIZE(type, bytes) typedef char size_of_##type[sizeof(type) == (bytes) ? 1 : -1]
#else
#include <stdint.h>
typedef uint32_t u32;
typedef uint64_t u64;
// OpenCL's own cl_float4 has this alignment under some compilers only, and not under MSVC.
typedef struct float2 {
    _Alignas(8) float s[2];
} float2;
typedef struct float4 {
    _Alignas(16) float s[4];
} float4;
typedef struct int4 {
    _Alignas(16) int32_t s[4];
} int4;
typedef float4 float3; // takes the room of four floats
typedef int4 int3;
#define SHARED_SIZE(type, bytes) _Static_assert(sizeof(type) == (bytes), "the layout of " #type)
#endif

// Both sides read the same members, so they give them the same offsets if they align these alike.
typedef struct alignments {
    u32 before_long;
    u64 long_word;
    u32 before_float2;
    float2 pair;
    u32 before_float3;
    float3 floats;
    u32 before_int4;
    int4 ints;
} alignments;
SHARED_SIZE(alignments, 96);

#endif
