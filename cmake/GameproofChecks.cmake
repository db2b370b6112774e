# gameproof_add_checks(FILES <file or folder>... [OPTIONS <flag>...])
#
# Adds a CTest case for each path, which fails unless every claim there is as declared. The case is named
# gameproof.<path from the top of the project>, and has the label "gameproof". OPTIONS go to `gameproof check`.
function(gameproof_add_checks)
  cmake_parse_arguments(PARSE_ARGV 0 given "" "" "FILES;OPTIONS")
  if(DEFINED given_UNPARSED_ARGUMENTS OR NOT DEFINED given_FILES)
    message(FATAL_ERROR "gameproof_add_checks needs files; write gameproof_add_checks(FILES a.game ... [OPTIONS ...])")
  endif()
  if(NOT CMAKE_TESTING_ENABLED)
    message(WARNING "CTest will not see these checks; call enable_testing() first, in the top CMakeLists.txt")
  endif()
  foreach(path IN LISTS given_FILES)
    get_filename_component(path "${path}" ABSOLUTE)
    file(RELATIVE_PATH name "${CMAKE_SOURCE_DIR}" "${path}")
    add_test(NAME "gameproof.${name}" COMMAND gameproof::cli check "${path}" ${given_OPTIONS})
    set_tests_properties("gameproof.${name}" PROPERTIES LABELS gameproof)
  endforeach()
endfunction()
