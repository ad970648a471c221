cmake_minimum_required(VERSION 3.21)
project(timings LANGUAGES C)

find_package(perfplate 0.1 REQUIRED)

add_executable(timings timings.c)
target_link_libraries(timings PRIVATE perfplate::perfplate)
