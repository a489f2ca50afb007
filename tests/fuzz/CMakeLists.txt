# With libFuzzer, `fuzz_NAME` runs a target for a while. Without it, a test replays its seeds.
set(SHOAL_FUZZ_SECONDS 600 CACHE STRING "How long each fuzz_* target runs")

function(shoal_fuzzer name)
    add_executable(fuzzer_${name} ${name}.c)
    shoal_target(fuzzer_${name})
    target_link_libraries(fuzzer_${name} PRIVATE shoal_objects)
    if(SHOAL_SANITIZE MATCHES "fuzzer")
        target_link_options(fuzzer_${name} PRIVATE -fsanitize=fuzzer)
        add_custom_target(fuzz_${name}
            COMMAND "${CMAKE_COMMAND}" -E make_directory corpus/${name}
            COMMAND fuzzer_${name} -max_total_time=${SHOAL_FUZZ_SECONDS} -timeout=60 -max_len=16384
                    -dict=${CMAKE_CURRENT_SOURCE_DIR}/words.dict corpus/${name} ${ARGN}
            USES_TERMINAL)
    else()
        target_sources(fuzzer_${name} PRIVATE replay.c)
        list(TRANSFORM ARGN APPEND "/*" OUTPUT_VARIABLE patterns)
        file(GLOB seeds CONFIGURE_DEPENDS ${patterns})
        add_test(NAME fuzz_seeds_${name} COMMAND fuzzer_${name} ${seeds})
        shoal_quick(fuzz_seeds_${name})
    endif()
endfunction()

set(seeds "${CMAKE_CURRENT_SOURCE_DIR}/seeds")
shoal_fuzzer(scene "${seeds}/scene" "${SHOAL_ROOT}/assets/scenes" "${SHOAL_ROOT}/tests/scene/fixtures")
shoal_fuzzer(table "${seeds}/table")
shoal_fuzzer(mesh "${seeds}/mesh")
shoal_fuzzer(checkpoint "${SHOAL_ROOT}/tests/files/samples")
