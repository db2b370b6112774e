# A replayed proof must know each statement on integers exactly as Lean has it, so those are read from the library.
file(GLOB stating_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/lean/Gameproof/Axioms/*.lean)
list(APPEND stating_files ${PROJECT_SOURCE_DIR}/lean/Gameproof/Replay/Laws.lean
     ${PROJECT_SOURCE_DIR}/lean/Gameproof/Replay/NimSums.lean)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${stating_files})

set(lean_statements "")
foreach(stating_file ${stating_files})
  file(READ ${stating_file} stating_text)
  string(REGEX MATCHALL "\ntheorem [^\n]*(\n    [^\n]*)*" stating_lines "${stating_text}")
  string(APPEND lean_statements "${stating_lines}")
endforeach()

set(statements_source ${PROJECT_BINARY_DIR}/lean_statements.cpp)
set(statements_code "// Written by cmake/LeanStatements.cmake.
#include \"lean/replay/library_text.hpp\"
std::string_view gameproof::lean::replay::library_text() { return R\"end_of_lean(${lean_statements})end_of_lean\"; }
")
file(CONFIGURE OUTPUT ${statements_source} CONTENT "@statements_code@" @ONLY)
target_sources(gameproof_lean PRIVATE ${statements_source})
