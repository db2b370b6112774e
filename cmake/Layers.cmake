function(gameproof_compile_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  # The second line: designated initialisers may leave fields out, and g++ 12 warns falsely about string + string.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wno-sign-conversion -Wshadow
                         -Wno-missing-field-initializers $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
  # In every build, a new enumerator stops the compiler at each switch that must decide about it.
  target_compile_options(${target} PRIVATE -Werror=switch -Werror=switch-enum)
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

# One static library for each folder of src/. The other arguments are the libraries that it uses.
function(gameproof_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(gameproof_${name} STATIC ${sources})
  target_include_directories(gameproof_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
  target_link_libraries(gameproof_${name} PUBLIC ${ARGN})
  gameproof_compile_options(gameproof_${name})
  gameproof_precompile(gameproof_${name} gameproof_core)
endfunction()
