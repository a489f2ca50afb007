shoal_test(block_file LIBRARIES shoal_objects)
shoal_test(escape LIBRARIES shoal_objects)
if(NOT WIN32)
    find_package(Threads REQUIRED)
    shoal_test(two_simulations LIBRARIES shoal::shoal Threads::Threads)
endif()

# The locale is compiled into the build folder, since few systems have it installed.
find_program(SHOAL_LOCALEDEF localedef)
find_file(SHOAL_GERMAN de_DE PATHS /usr/share/i18n/locales)
if(WIN32)
    shoal_test(german_locale LIBRARIES shoal::shoal)
    set_property(TEST german_locale APPEND PROPERTY ENVIRONMENT
        "SCENE=${CMAKE_CURRENT_SOURCE_DIR}/samples/version-1.yaml")
elseif(SHOAL_LOCALEDEF AND SHOAL_GERMAN)
    shoal_test(german_locale LIBRARIES shoal::shoal)
    add_custom_command(TARGET test_german_locale POST_BUILD
        COMMAND "${SHOAL_LOCALEDEF}" -i de_DE -f ISO-8859-1 ./de_DE)
    set_property(TEST german_locale APPEND PROPERTY ENVIRONMENT
        "LOCPATH=${CMAKE_CURRENT_BINARY_DIR}"
        "SCENE=${CMAKE_CURRENT_SOURCE_DIR}/samples/version-1.yaml")
endif()

shoal_quick(block_file escape german_locale)

shoal_test(cube_cases LIBRARIES shoal_running)
shoal_quick(cube_cases)
