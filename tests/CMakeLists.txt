find_package(GTest REQUIRED)

# One test program for each folder that mirrors src/.
foreach(layer core language evaluator smt automata discovery checker report cli)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  if(NOT sources)
    continue()
  endif()
  add_executable(${layer}_tests ${sources})
  target_include_directories(${layer}_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${layer}_tests PRIVATE gameproof_${layer} GTest::gtest_main)
  gameproof_compile_options(${layer}_tests)
  target_compile_options(${layer}_tests PRIVATE -O0)  # Test code compiles far longer than it runs.
  # Tests run in the project's root, so that they name their files as proofs/... and tests/...
  add_test(NAME unit.${layer} COMMAND ${layer}_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(unit.${layer} PROPERTIES LABELS unit ENVIRONMENT GAMEPROOF=$<TARGET_FILE:gameproof>)
endforeach()

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/docs/CMakeLists.txt)
  add_subdirectory(docs)
endif()
