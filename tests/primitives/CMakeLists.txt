shoal_test(clprim SOURCES calling.c reference.c rig.c selecting.c sorting.c summing.c
    ${SHOAL_ROOT}/primitives/src/tuning.c LIBRARIES clprim clprim_compute ${CMAKE_DL_LIBS})
if(NOT WIN32) # where a program cannot stand in for the functions of a library
    target_sources(test_clprim PRIVATE backward.c ../support/group_limit.c)
endif()

# Runs the same tests in another setting, which rig.h explains.
function(clprim_test_again name label)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "OF" "WITH;UNDER")
    if(NOT arg_OF)
        set(arg_OF clprim)
    endif()
    add_test(NAME clprim_${name} COMMAND ${arg_UNDER} ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:test_${arg_OF}>)
    # Oclgrind reports a fault by naming its kernel, and leaves the exit status at 0.
    set_tests_properties(clprim_${name} PROPERTIES FAIL_REGULAR_EXPRESSION "Kernel: " TIMEOUT 1800
        LABELS "${label}" ENVIRONMENT "${arg_WITH}")
endfunction()

# Compiling takes most of the time, so some types are a test of their own.
set_property(TEST clprim APPEND PROPERTY ENVIRONMENT "CLPRIM_TEST_SKIP=any_i32 any_f64")
clprim_test_again(other_types slow WITH "CLPRIM_TEST_ONLY=any_i32 any_f64")
clprim_test_again(portable full WITH CLPRIM_PATH=portable)

set(briefly CLPRIM_TEST_SKIP=_any_ CLPRIM_TEST_LARGEST=20000)
clprim_test_again(quick "quick;share" WITH ${briefly})
clprim_test_again(in_groups_of_64 slow WITH POCL_MAX_WORK_GROUP_SIZE=64 ${briefly})
clprim_test_again(in_groups_of_1 slow WITH POCL_MAX_WORK_GROUP_SIZE=1 ${briefly})
clprim_test_again(portable_in_groups_of_1 slow
    WITH CLPRIM_PATH=portable POCL_MAX_WORK_GROUP_SIZE=1 ${briefly})

# Kernels whose own limit is below the device's: all of them, and then one in each GPU program.
clprim_test_again(limited_kernels slow WITH GROUP_LIMIT=3 ${briefly})
set(some_limited CLPRIM_PATH=portable CLPRIM_TEST_LARGEST=3000
    "CLPRIM_TEST_ONLY=every_way hint sums_counts gaps compacts_counts fills_words"
    "GROUP_LIMITED=scan_tiles radix_scatter bitonic_merge_tiles repair_settle repair_find_fences")
clprim_test_again(portable_limited_to_48 slow WITH GROUP_LIMIT=48 ${some_limited})
clprim_test_again(portable_limited_to_64 slow WITH GROUP_LIMIT=64 ${some_limited})

# Work-groups run one at a time and from the last, so one that waited for another would hang.
clprim_test_again(portable_backward slow WITH CLPRIM_PATH=portable CLPRIM_TEST_BACKWARD=1
    POCL_MAX_PTHREAD_COUNT=1 POCL_MAX_WORK_GROUP_SIZE=64 ${briefly})

find_program(SHOAL_OCLGRIND oclgrind)
if(SHOAL_OCLGRIND)
    set(as_gpu ${SHOAL_OCLGRIND} --data-races --max-wgsize 64)
    set(as_cpu ${SHOAL_OCLGRIND} --data-races --local-mem-size 65536)
    set(every_kernel CLPRIM_TEST_LARGEST=1500
        "CLPRIM_TEST_ONLY=every_way hint sums_counts gaps compacts_counts fills_words")
    clprim_test_again(races slow UNDER ${as_gpu} WITH ${every_kernel})
    clprim_test_again(races_full full UNDER ${as_gpu} WITH CLPRIM_TEST_LARGEST=1500)
    clprim_test_again(races_on_cpu_path slow UNDER ${as_cpu} WITH CLPRIM_PATH=cpu ${every_kernel})
    clprim_test_again(races_on_cpu_path_full full UNDER ${as_cpu}
        WITH CLPRIM_PATH=cpu CLPRIM_TEST_LARGEST=1500)
endif()

# The search, and the sums and sorts over segments. Their further types and spaces are long runs.
foreach(part search ragged)
    shoal_test(clprim_${part} SOURCES reference.c rig.c LIBRARIES clprim clprim_compute)
    set_property(TEST clprim_${part} APPEND PROPERTY ENVIRONMENT CLPRIM_TEST_SKIP=_any_)
    clprim_test_again(${part}_full full OF clprim_${part} WITH CLPRIM_TEST_ONLY=_any_)
    clprim_test_again(${part}_portable full OF clprim_${part} WITH CLPRIM_PATH=portable)
    clprim_test_again(${part}_in_groups_of_1 full OF clprim_${part}
        WITH CLPRIM_PATH=portable POCL_MAX_WORK_GROUP_SIZE=1 ${briefly})
endforeach()
if(SHOAL_OCLGRIND)
    clprim_test_again(search_races slow OF clprim_search UNDER ${as_gpu} WITH CLPRIM_TEST_LARGEST=70
        "CLPRIM_TEST_ONLY=clusters_and plane_that")
    clprim_test_again(ragged_races slow OF clprim_ragged UNDER ${as_gpu} WITH CLPRIM_TEST_LARGEST=1100
        "CLPRIM_TEST_ONLY=every_kernel")
endif()

shoal_python_test(alone AS clprim_alone LABELS packaging ENVIRONMENT "CMAKE=${CMAKE_COMMAND}")
shoal_python_test(bench AS clprim_bench LABELS slow)
