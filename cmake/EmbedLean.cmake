# usage: cmake -DFOLDER=FOLDER -DLIST=FILE -DSOURCE=FILE -P EmbedLean.cmake
# Writes a C++ source that defines report::lean_library() as those files of FOLDER that LIST names.
file(READ "${LIST}" names)
string(STRIP "${names}" names)
set(entries "")
foreach(name IN LISTS names)
  file(READ "${FOLDER}/${name}" text)
  string(APPEND entries "{\"${name}\", R\"end_of_lean(${text})end_of_lean\"},\n")
endforeach()
file(WRITE "${SOURCE}" "// Written by cmake/EmbedLean.cmake.
#include \"report/lean_library.hpp\"
const gameproof::lean::Library& gameproof::report::lean_library() {
  static const lean::Library library({
${entries}});
  return library;
}
")
