file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(differential ${sources})
target_include_directories(differential PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(differential PRIVATE gameproof_discovery gameproof_smt gameproof_automata)
gameproof_compile_options(differential)
target_compile_options(differential PRIVATE -Og)  # The time goes to the engines.

function(add_differential_test name)
  add_test(NAME differential.${name} COMMAND differential ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

add_differential_test(random random 1 300)
add_differential_test(mutants mutate 3 proofs)
add_differential_test(regressions replay tests/regressions)

# The judge can fail: each lie is caught, for what it is, and shrunk.
function(add_lie_test lie fault)
  add_differential_test(lie.${lie} random 1 300 --lie ${lie} --shrink 20)
  set_tests_properties(differential.lie.${lie} PROPERTIES PASS_REGULAR_EXPRESSION "FAULT in seed [0-9]+: [a-z -]+: ${fault}")
endfunction()

add_lie_test(proved "a wrong proof")
add_lie_test(range "a wrong range")
add_lie_test(counterexample "a counterexample does not replay")
add_lie_test(smallest "not the smallest counterexample")
add_lie_test(well-formed "ill-formed rules called well-formed")
