# The report layer carries the text of lean/, for `check --lean` and `check --emit-lean`.
set(lean_folder ${PROJECT_SOURCE_DIR}/lean)
file(GLOB_RECURSE lean_files CONFIGURE_DEPENDS RELATIVE ${lean_folder} ${lean_folder}/Gameproof/*.lean)
list(APPEND lean_files Inspect.lean lean-toolchain)
list(TRANSFORM lean_files PREPEND ${lean_folder}/ OUTPUT_VARIABLE lean_paths)

# This file changes only when the list does, so that a removed module is noticed too.
set(lean_list ${PROJECT_BINARY_DIR}/lean_files.txt)
file(CONFIGURE OUTPUT ${lean_list} CONTENT "${lean_files}")

set(lean_source ${PROJECT_BINARY_DIR}/lean_library.cpp)
add_custom_command(OUTPUT ${lean_source} DEPENDS ${lean_list} ${lean_paths} ${CMAKE_CURRENT_LIST_DIR}/EmbedLean.cmake
                   COMMAND ${CMAKE_COMMAND} -DFOLDER=${lean_folder} -DLIST=${lean_list} -DSOURCE=${lean_source}
                           -P ${CMAKE_CURRENT_LIST_DIR}/EmbedLean.cmake VERBATIM)
target_sources(gameproof_report PRIVATE ${lean_source})
