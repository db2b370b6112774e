function(gameproof_compile_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  # The second line: designated initialisers may leave fields out; g++ 12 warns falsely about string + string, and
  # takes each source of a unit for a header.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wno-sign-conversion -Wshadow
                         -Wno-missing-field-initializers "$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-subobject-linkage>")
  # In every build, a new enumerator stops the compiler at each switch that must decide about it.
  target_compile_options(${target} PRIVATE -Werror=switch -Werror=switch-enum)
  # g++ otherwise collects its garbage many times in a unit, and finds little.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=524288>)
  if(GAMEPROOF_WERROR)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
  if(GAMEPROOF_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_compile_definitions(${target} PRIVATE GAMEPROOF_CHECKED)  # Evaluates each GAMEPROOF_REQUIRE.
    target_link_options(${target} PUBLIC -fsanitize=address,undefined)
  endif()
endfunction()

# Most files take longer to read these headers than to compile themselves. Targets with the same flags share one
# precompiled copy, which `owner` makes. The other arguments are further headers.
function(gameproof_precompile target owner)
  if(NOT target STREQUAL owner)
    target_precompile_headers(${target} REUSE_FROM ${owner})
    return()
  endif()
  target_precompile_headers(${target} PRIVATE <algorithm> <array> <atomic> <bit> <chrono> <cmath> <deque> <filesystem>
                            <functional> <map> <memory> <numeric> <optional> <set> <span> <string> <unordered_map>
                            <variant> <vector> <fmt/core.h> ${ARGN})
endfunction()

# Sets `result` to the files to compile in place of the sources that follow, whose includes start from `root`.
function(gameproof_units result name root)
  set(${result} ${ARGN} PARENT_SCOPE)
  if(NOT GAMEPROOF_UNITS OR NOT Python3_Interpreter_FOUND)
    return()
  endif()
  set(planner ${PROJECT_SOURCE_DIR}/cmake/plan_units.py)
  execute_process(COMMAND ${Python3_EXECUTABLE} ${planner} ${PROJECT_BINARY_DIR}/units/${name} ${root} ${ARGN}
                  OUTPUT_VARIABLE units COMMAND_ERROR_IS_FATAL ANY)
  # An edit can bring in a name that parts two sources.
  file(GLOB_RECURSE headers ${root}/*.hpp)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${planner} ${headers} ${ARGN})
  set(${result} ${units} PARENT_SCOPE)
endfunction()

# One static library for each folder of src/. The other arguments are the libraries that it uses.
function(gameproof_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  gameproof_units(units ${name} ${PROJECT_SOURCE_DIR}/src ${sources})
  add_library(gameproof_${name} STATIC ${units})
  target_include_directories(gameproof_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
  target_link_libraries(gameproof_${name} PUBLIC ${ARGN})
  set_target_properties(gameproof_${name} PROPERTIES OPTIMIZE_DEPENDENCIES ON)  # No layer waits for another.
  gameproof_compile_options(gameproof_${name})
  gameproof_precompile(gameproof_${name} gameproof_core)
endfunction()
