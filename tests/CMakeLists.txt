pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test_support PRIVATE PP_PROJECT_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC perfplate_static PkgConfig::CMOCKA)
if(CMOCKA_VERSION VERSION_GREATER_EQUAL 2)
  # It deprecates assertions in favour of ones that cmocka 1 lacks.
  target_compile_options(test_support PUBLIC -Wno-deprecated-declarations)
endif()

set(test_environment
    G_DEBUG=fatal-warnings G_SLICE=always-malloc PERFPLATE=${PROJECT_BINARY_DIR}/perfplate
    LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/leaks.supp:print_suppressions=0)

function(add_labelled_test name label)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES LABELS ${label} ENVIRONMENT "${test_environment}")
endfunction()

function(add_cmocka_test name label source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  add_labelled_test(${name} ${label} ${name})
endfunction()

# Each cli/test_*.py drives the program as a user does. They take longest, so they start first.
file(GLOB program_tests CONFIGURE_DEPENDS cli/test_*.py)
foreach(source IN LISTS program_tests)
  cmake_path(GET source STEM name)
  add_labelled_test(cli_${name} program Python3::Interpreter -B ${source} -v)
endforeach()

# Each test_*.c is a cmocka program over the library's insides.
file(GLOB unit_tests CONFIGURE_DEPENDS test_*.c)
foreach(source IN LISTS unit_tests)
  cmake_path(GET source STEM name)
  add_cmocka_test(${name} unit ${source})
endforeach()

# So is each threads/*.c. These run a second time, in a build under ThreadSanitizer.
add_custom_target(thread_tests)
file(GLOB thread_tests CONFIGURE_DEPENDS threads/*.c)
foreach(source IN LISTS thread_tests)
  cmake_path(GET source STEM name)
  add_cmocka_test(threads_${name} threads ${source})
  add_dependencies(thread_tests threads_${name})
endforeach()

add_subdirectory(fuzz)
