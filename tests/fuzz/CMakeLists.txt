# Only tests/fuzz/run links the target, but every test build compiles it.
add_library(fuzz_code OBJECT target.c)
target_include_directories(fuzz_code PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(fuzz_code PUBLIC perfplate_static)

if(PERFPLATE_SANITIZE MATCHES fuzzer)
  add_executable(fuzz_target)
  target_link_libraries(fuzz_target PRIVATE fuzz_code)
  target_link_options(fuzz_target PRIVATE -fsanitize=fuzzer)
endif()
