# What a user reads and types: the manual's examples, the lemma pages, play, the man page and completion.
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

foreach(script run_examples test_examples test_help test_pages test_play)
  string(REGEX REPLACE "^test_" "" name ${script})
  add_test(NAME docs.${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/${script}.py
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(docs.${name} PROPERTIES LABELS docs ENVIRONMENT GAMEPROOF=$<TARGET_FILE:gameproof>)
endforeach()
