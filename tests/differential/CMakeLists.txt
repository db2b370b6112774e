file(GLOB sources CONFIGURE_DEPENDS *.cpp)
gameproof_units(units differential ${PROJECT_SOURCE_DIR}/tests ${sources})
add_executable(differential ${units})
target_include_directories(differential PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(differential PRIVATE gameproof_checker)
target_compile_definitions(differential PRIVATE GAMEPROOF_FAMILIES="${CMAKE_CURRENT_SOURCE_DIR}/families")
gameproof_compile_options(differential)
target_compile_options(differential PRIVATE -Og)  # The time goes to the engines.
gameproof_precompile(differential differential)

function(add_differential_test name)
  add_test(NAME differential.${name} COMMAND differential ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

add_differential_test(random random 1 300 --about integers --require "sparse-space tables=agree")
# A method that is never asked, or never answers, could not be caught in a mistake.
add_differential_test(givens random 1 60 --about givens
  --require "smt, givens=proved" --require "smt, givens=refuted" --require "instances under --set=agree")
add_differential_test(lists random 1 180 --about lists,list-games,heaps
  --require "summaries, lists=proved" --require "list well-formedness=proved"
  --require "fixed length, smt, lists=proved" --require "fixed length, smt, lists=refuted"
  --require "each length, lists=bounded" --require "each length, lists=refuted"
  --require "whole check, lists=proved" --require "whole check, lists=refuted"
  --require "plain, lists=refuted" --require "fast, lists=refuted"
  --require "claims that fail, lists=beyond the sweeps")
add_differential_test(play random 1 200 --about players,endings,draws,lengths,scores
  --require "rank, play=proved" --require "smt, play=proved" --require "automata, play=proved"
  --require "whole check, play=proved" --require "whole check, play=refuted"
  --require "claims that fail, play=beyond the sweeps" --require "fast, far out values=agree"
  --require "fast tables of values=agree" --require "fast tables of terms=agree"
  --require "discover=proved" --require "solve=by search")
add_differential_test(hints random 1 30 --about hints
  --require "smt, hints=proved" --require "claims that fail, hints=beyond the sweeps")

# Consecutive seeds go through a subject's members. The family that is named must prove one of them.
function(add_family_test subject family first count)
  add_differential_test(${subject} random ${first} ${count} --about ${subject} --require "${subject}: ${family}=proved" ${ARGN})
endfunction()

add_family_test(nonlinear golden_form 0 52)
add_family_test(descents sum_of_odd 0 29 --work 6)
add_family_test(numbers euclid 0 49)
add_family_test(grundy options 0 33)
add_family_test(witnesses division 0 11 --require "late method, witnesses=proved")
add_family_test(residues gaps 0 14)
add_family_test(spelling on_the_rules 0 18)
add_family_test(links recurrence 7 3 --require "late method, links=proved")
add_family_test(recursion doublings 0 8)
add_family_test(numerations three_places 0 24 --work 60 --require "numerations: near_diagonal=proved")
add_family_test(symmetry deleting 0 10 --work 2 --require "sorted search positions=agree")
add_family_test(counts blocking 0 28 --work 4)
add_family_test(totals sums 0 38 --work 4)
add_family_test(periods far_option 0 19 --work 4 --require "late method, periods=proved")
add_family_test(roots inverse 0 30)
add_family_test(brackets extra_move 0 29 --work 4 --require "late method, brackets=proved")

add_differential_test(mutants mutate 3 proofs)
add_differential_test(mutants.lists mutate 4 tests/acceptance/given tests/acceptance/lists)
add_differential_test(regressions replay tests/regressions)
set_tests_properties(differential.regressions PROPERTIES COST 100)  # It is long, so it starts early.

# The judge can fail: each lie is caught, for what it is, and shrunk.
function(add_lie_test subject lie fault)
  set(name lie.${subject}.${lie})
  add_differential_test(${name} random 1 300 --about ${subject} --lie ${lie} --shrink 20)
  set_tests_properties(differential.${name} PROPERTIES PASS_REGULAR_EXPRESSION "FAULT in seed [0-9]+: [a-z ,-]+: ${fault}")
endfunction()

add_lie_test(integers proved "a wrong proof")
add_lie_test(integers range "a wrong range")
add_lie_test(integers counterexample "a counterexample does not replay")
add_lie_test(integers smallest "not the smallest counterexample")
add_lie_test(integers well-formed "ill-formed rules called well-formed")
add_lie_test(givens proved "a wrong proof")
add_lie_test(lists length "a wrong length")
add_lie_test(list-games summaries "a wrong proof")
add_lie_test(list-games well-formed "ill-formed rules called well-formed")
add_lie_test(heaps summaries "a wrong proof")
add_lie_test(draws rank "a wrong proof")
add_lie_test(scores proved "a wrong proof")
add_lie_test(grundy family "a wrong proof")
