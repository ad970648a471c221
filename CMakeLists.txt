cmake_minimum_required(VERSION 3.20)
project(perfplate VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Turns profile data into HTML, SVG and PDF reports")

if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
option(PERFPLATE_TESTS "Build the tests, and treat warnings as errors" OFF)
set(PERFPLATE_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined")

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wvla
                    -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings
                    # Fused arithmetic would make the output depend on the processor.
                    -ffp-contract=off)
if(PERFPLATE_TESTS)
  add_compile_options(-Werror)
endif()
if(PERFPLATE_SANITIZE)
  add_compile_options(-fsanitize=${PERFPLATE_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${PERFPLATE_SANITIZE})
endif()
add_link_options(LINKER:--as-needed)

find_package(PkgConfig REQUIRED)
pkg_check_modules(DEPENDENCIES REQUIRED IMPORTED_TARGET
                  glib-2.0>=2.68 cairo>=1.16 cairo-ft pangoft2 fontconfig freetype2
                  harfbuzz harfbuzz-subset libxml-2.0 libdeflate json-c)

include(src/assets.cmake)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
list(FILTER sources EXCLUDE REGEX "/src/cli/[^/]*$")

# The program and the tests link this archive, so that they need no file beside them.
add_library(perfplate_static STATIC ${sources} ${assets_source})
target_include_directories(perfplate_static PUBLIC include PRIVATE src)
target_compile_definitions(perfplate_static PRIVATE PP_VERSION="${PROJECT_VERSION}")
# stdc++ is for its demangler; libxml2 loads it anyway.
target_link_libraries(perfplate_static PUBLIC PkgConfig::DEPENDENCIES m stdc++)

add_executable(perfplate ${cli_sources})
target_link_libraries(perfplate PRIVATE perfplate_static)

# Each bench/NAME.c is a program over the public header, built on request as bench_NAME.
file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.c)
foreach(source IN LISTS bench_sources)
  cmake_path(GET source STEM name)
  add_executable(bench_${name} ${source})
  target_link_libraries(bench_${name} PRIVATE perfplate_static)
  if(NOT PERFPLATE_TESTS)
    set_target_properties(bench_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endforeach()

if(PERFPLATE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
