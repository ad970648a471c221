pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test_support PRIVATE PP_PROJECT_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC perfplate_static PkgConfig::CMOCKA)

# Each test_*.c is a cmocka program over the library's insides.
file(GLOB unit_tests CONFIGURE_DEPENDS test_*.c)
foreach(source IN LISTS unit_tests)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES LABELS unit ENVIRONMENT
    "G_DEBUG=fatal-warnings;G_SLICE=always-malloc;LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/leaks.supp")
endforeach()

# Each cli/test_*.py drives the program as a user does.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
file(GLOB program_tests CONFIGURE_DEPENDS cli/test_*.py)
foreach(source IN LISTS program_tests)
  cmake_path(GET source STEM name)
  add_test(NAME cli_${name} COMMAND Python3::Interpreter -B ${source} -v)
  set_tests_properties(cli_${name} PROPERTIES LABELS program ENVIRONMENT
    "PERFPLATE=${PROJECT_BINARY_DIR}/perfplate;G_DEBUG=fatal-warnings;G_SLICE=always-malloc;LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/leaks.supp:print_suppressions=0")
endforeach()
