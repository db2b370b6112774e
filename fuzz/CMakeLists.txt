# A project of its own, because libFuzzer needs clang. fuzz/run configures and builds it.
cmake_minimum_required(VERSION 3.25)
project(gameproof_fuzz LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(root ${PROJECT_SOURCE_DIR}/..)
find_package(Boost REQUIRED CONFIG)
find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(GMP REQUIRED IMPORTED_TARGET gmp)

add_compile_options(-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS -fsanitize=fuzzer-no-link,address,undefined
                    -fno-sanitize-recover=all)
add_link_options(-fsanitize=fuzzer,address,undefined)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${root}/src/core/*.cpp ${root}/src/language/*.cpp)
add_library(readers STATIC ${sources})
target_include_directories(readers PUBLIC ${root}/src)
target_link_libraries(readers PUBLIC Boost::headers PkgConfig::GMP fmt::fmt)

foreach(format game pddl)
  add_executable(${format}_fuzzer reader_fuzzer.cpp)
  target_compile_definitions(${format}_fuzzer PRIVATE FUZZED_PATH="input.${format}")
  target_include_directories(${format}_fuzzer PRIVATE ${root}/tests)
  target_link_libraries(${format}_fuzzer PRIVATE readers)
endforeach()
