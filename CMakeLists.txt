cmake_minimum_required(VERSION 3.21)
project(perfplate VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Turns profile data into HTML, SVG and PDF reports")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
option(PERFPLATE_TESTS "Build the tests, and treat warnings as errors" OFF)
set(PERFPLATE_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined")

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# Libraries outside the system's folders, such as conda's, are still found after installation.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ${PROJECT_IS_TOP_LEVEL})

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
pkg_check_modules(PERFPLATE_LIBRARIES REQUIRED IMPORTED_TARGET
                  glib-2.0>=2.68 cairo>=1.16 cairo-ft pangoft2 fontconfig freetype2
                  harfbuzz>=4.0 harfbuzz-subset libxml-2.0 libisal json-c)

include(src/assets.cmake)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
list(FILTER sources EXCLUDE REGEX "/src/cli/[^/]*$")

add_library(perfplate_objects OBJECT ${sources} ${assets_source})
target_include_directories(perfplate_objects PUBLIC include PRIVATE src)
target_compile_definitions(perfplate_objects PRIVATE PP_VERSION="${PROJECT_VERSION}")
# stdc++ is for its demangler; libxml2 loads it anyway.
target_link_libraries(perfplate_objects PUBLIC PkgConfig::PERFPLATE_LIBRARIES m stdc++
                      ${CMAKE_DL_LIBS})

# The program and the tests link this archive, so that they need no file beside them.
add_library(perfplate_static STATIC)
target_link_libraries(perfplate_static PUBLIC perfplate_objects)

add_library(perfplate_shared SHARED)
add_library(perfplate::perfplate ALIAS perfplate_shared)
target_link_libraries(perfplate_shared PRIVATE perfplate_objects)
target_include_directories(perfplate_shared INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
# Before 1.0, a minor version may change the interface.
set_target_properties(perfplate_shared PROPERTIES OUTPUT_NAME perfplate EXPORT_NAME perfplate
                      VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

add_executable(perfplate ${cli_sources})
# The loader searches libraries in order and finds most symbols in these, so they speed up the start.
target_link_libraries(perfplate PRIVATE -Wl,--push-state,--no-as-needed,-lstdc++,-lc,--pop-state
                      ${pkgcfg_lib_PERFPLATE_LIBRARIES_glib-2.0} perfplate_static)

include(cmake/install.cmake)
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()
include(cmake/debian.cmake)

# Programs over the public header. Without the tests they are built on request only.
file(GLOB clients CONFIGURE_DEPENDS bench/*.c examples/library/*.c)
foreach(source IN LISTS clients)
  cmake_path(GET source STEM name)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME folder)
  add_executable(${folder}_${name} ${source})
  target_link_libraries(${folder}_${name} PRIVATE perfplate_static)
  if(NOT PERFPLATE_TESTS)
    set_target_properties(${folder}_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endforeach()

if(PERFPLATE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
