shoal_find(CMOCKA cmocka cmocka cmocka::cmocka)
if(NOT CMOCKA)
    message(STATUS "cmocka was not found, so the tests are left out")
    return()
endif()

set(SHOAL_SHARED_DIR "${SHOAL_ROOT}/../shared" CACHE PATH
    "Folder with third-party validation/ and meshes/; tests that need it are skipped without it")

# Builds <name>.c and any further sources into the cmocka program test_<name>, and registers it.
function(shoal_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;LABELS")
    add_executable(test_${name} ${name}.c ${arg_SOURCES})
    shoal_target(test_${name})
    if(MINGW) # cmocka.h claims Microsoft's formats
        target_compile_options(test_${name} PRIVATE -Wno-format -Wno-format-security -Wno-format-nonliteral)
    endif()
    if(NOT WIN32) # where it stays beside the libraries
        set_target_properties(test_${name} PROPERTIES
            RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
    endif()
    target_include_directories(test_${name} PRIVATE "${SHOAL_ROOT}/tests")
    target_link_libraries(test_${name} PRIVATE ${CMOCKA} ${SHOAL_MATH} ${arg_LIBRARIES})
    add_test(NAME ${name} COMMAND test_${name})
    set_tests_properties(${name} PROPERTIES LABELS "${arg_LABELS}" SKIP_RETURN_CODE 77
        ENVIRONMENT "SHOAL_SHARED_DIR=${SHOAL_SHARED_DIR}")
endfunction()

# For tests that run scenes; see support/running.h.
add_library(shoal_running STATIC support/running.c support/scratch.c)
shoal_target(shoal_running)
target_include_directories(shoal_running PUBLIC .)
target_link_libraries(shoal_running PUBLIC shoal_objects ${CMOCKA})

# Debian's own Python comes first, since that is the one that its python3-* packages serve.
find_program(SHOAL_PYTHON python3 HINTS /usr/bin)

# The tests in Python need a POSIX system. There they start a program for Windows through Wine.
set(SHOAL_TESTED "$<TARGET_FILE:shoal_program>")
if(WIN32 AND CMAKE_CROSSCOMPILING_EMULATOR)
    set(SHOAL_TESTED "${PROJECT_BINARY_DIR}/shoal-under-wine")
    configure_file(windows/under-wine.in "${SHOAL_TESTED}" @ONLY)
elseif(WIN32)
    set(SHOAL_PYTHON "")
endif()

# Registers test_<name>.py, a unittest program that may import support/program.py.
function(shoal_python_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "AS" "LABELS;ENVIRONMENT")
    if(NOT arg_AS)
        set(arg_AS ${name})
    endif()
    if(SHOAL_PYTHON)
        add_test(NAME ${arg_AS}
                 COMMAND "${SHOAL_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py")
        set(environment ${arg_ENVIRONMENT} "PYTHONPATH=${SHOAL_ROOT}/tests/support"
            "SHOAL=${SHOAL_TESTED}" "SHOAL_VIEWER=$<BOOL:${SHOAL_VIEWER}>")
        set_tests_properties(${arg_AS} PROPERTIES LABELS "${arg_LABELS}" ENVIRONMENT "${environment}")
    endif()
endfunction()

# Puts whole tests in the daily run, which is what scripts/test runs without arguments. Its time
# goes to compiling kernels, so a case costs little if another there has the same kind of scene.
function(shoal_quick)
    foreach(name IN LISTS ARGN)
        if(TEST ${name})
            set_property(TEST ${name} APPEND PROPERTY LABELS quick)
        endif()
    endforeach()
endfunction()

# Puts the named cases of a longer test in the daily run, as <name>_quick. ARGUMENTS go to a
# program in C. The label `share` keeps --all from running these cases twice.
function(shoal_quick_cases name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "ARGUMENTS")
    if(NOT TEST ${name})
        return()
    endif()
    get_test_property(${name} ENVIRONMENT environment)
    if(TARGET test_${name})
        add_test(NAME ${name}_quick COMMAND test_${name} ${arg_ARGUMENTS})
        list(JOIN arg_UNPARSED_ARGUMENTS " " cases)
        list(APPEND environment "TEST_CASES=${cases}")
    else()
        add_test(NAME ${name}_quick COMMAND "${SHOAL_PYTHON}" -B
                 "${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py" ${arg_UNPARSED_ARGUMENTS})
    endif()
    set_tests_properties(${name}_quick PROPERTIES LABELS "quick;share" ENVIRONMENT "${environment}")
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
if(WIN32)
    list(FILTER suites EXCLUDE REGEX "/(install|kernels|python)/CMakeLists.txt$")
endif()
foreach(suite IN LISTS suites)
    get_filename_component(folder "${suite}" DIRECTORY)
    add_subdirectory("${folder}")
endforeach()
