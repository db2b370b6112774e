find_package(GTest REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

# One test program for each folder that mirrors src/.
foreach(layer core language evaluator smt automata discovery lists checker lean report live lsp api)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  gameproof_units(units ${layer}_tests ${CMAKE_CURRENT_SOURCE_DIR} ${sources})
  add_executable(${layer}_tests ${units})
  target_include_directories(${layer}_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${layer}_tests PRIVATE gameproof_${layer} GTest::gtest_main)
  gameproof_compile_options(${layer}_tests)
  target_compile_options(${layer}_tests PRIVATE -O0)  # Test code compiles far longer than it runs.
  if(NOT layer STREQUAL api)  # Its tests see only what a user's program does.
    gameproof_precompile(${layer}_tests core_tests <gtest/gtest.h>)
  endif()
  # Tests run in the project's root, so that they name their files as proofs/... and tests/...
  add_test(NAME unit.${layer} COMMAND ${layer}_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(unit.${layer} PROPERTIES LABELS unit ENVIRONMENT GAMEPROOF=$<TARGET_FILE:gameproof>)
endforeach()

# Each of these files is a test, named by its path.
file(GLOB_RECURSE games CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/proofs/*.game acceptance/*.game regressions/*.game)
foreach(game IN LISTS games)
  add_test(NAME ${game} COMMAND Python3::Interpreter tests/expected_verdicts.py $<TARGET_FILE:gameproof> ${game}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

# When this fails, run: build/gameproof docs proofs --output docs/lemmas
add_test(NAME lemma_pages_are_current COMMAND gameproof docs proofs --output docs/lemmas --check --timeout 300
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(lemma_pages_are_current PROPERTIES PROCESSORS 2 COST 200)

# Tests of the program as a process: its output, exit codes, signals and children.
file(GLOB scripts CONFIGURE_DEPENDS cli/*_test.py)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  add_test(NAME cli.${name} COMMAND Python3::Interpreter -B ${script} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(cli.${name} PROPERTIES ENVIRONMENT GAMEPROOF=$<TARGET_FILE:gameproof>)
endforeach()

foreach(name check_layers plan_units proof_check slowdowns)
  add_test(NAME scripts.${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/scripts/${name}_test.py)
  set_tests_properties(scripts.${name} PROPERTIES ENVIRONMENT GAMEPROOF=$<TARGET_FILE:gameproof>)
endforeach()

# A fresh build folder has no record of times. The longest tests go first, so that the cores finish together.
set_tests_properties(unit.checker unit.evaluator unit.smt PROPERTIES COST 100)

add_subdirectory(docs)
add_subdirectory(differential)
add_subdirectory(release)
