cmake_minimum_required(VERSION 3.25)
project(gameproof VERSION 0.1.0 DESCRIPTION "A proof checker for games on integers" LANGUAGES CXX)

option(GAMEPROOF_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(GAMEPROOF_UNITS "Compile many sources at once: quicker from scratch, slower after a small edit" ON)
option(GAMEPROOF_WERROR "Treat warnings as errors" OFF)
option(GAMEPROOF_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer, and check preconditions" OFF)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_CXX_FLAGS_RELEASE "-O2")  # Assertions stay on: a crash is better than a wrong proof.
endif()

include(cmake/Dependencies.cmake)
include(cmake/Layers.cmake)

# Each layer may use those listed before it. The three engines stay apart, as independent witnesses.
gameproof_layer(core Boost::headers PkgConfig::GMP fmt::fmt Threads::Threads)
gameproof_layer(language gameproof_core)
gameproof_layer(evaluator gameproof_language)
gameproof_layer(smt gameproof_language)
gameproof_layer(automata gameproof_language)
gameproof_layer(discovery gameproof_evaluator)
gameproof_layer(lists gameproof_discovery)
gameproof_layer(endless gameproof_lists)
gameproof_layer(periods gameproof_lists)
gameproof_layer(checker gameproof_endless gameproof_periods gameproof_smt gameproof_automata)
gameproof_layer(lean gameproof_checker)
gameproof_layer(report gameproof_lean nlohmann_json::nlohmann_json)
gameproof_layer(live gameproof_report)
gameproof_layer(lsp gameproof_live)
gameproof_layer(cli gameproof_lsp CLI11::CLI11 PNG::PNG)
# A newcomer waits for the first build. These layers take a third longer to compile at -O2, and gain little by it.
foreach(layer language smt lists endless checker lean report live lsp cli)
  target_compile_options(gameproof_${layer} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()
if(GAMEPROOF_SANITIZE)
  target_compile_options(gameproof_evaluator PRIVATE -O1)  # Its sweeps take most of the sanitized tests' time.
endif()
target_compile_definitions(gameproof_cli PRIVATE GAMEPROOF_VERSION="${PROJECT_VERSION}")
include(cmake/Worker.cmake)
include(cmake/LeanLibrary.cmake)
include(cmake/LeanStatements.cmake)

add_executable(gameproof src/cli/main.cpp)
target_link_libraries(gameproof PRIVATE gameproof_cli)
gameproof_compile_options(gameproof)

include(cmake/Install.cmake)

if(GAMEPROOF_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
