# usage: cmake -DPROGRAM=FILE -DSOURCE=FILE -P Embed.cmake
# Writes a C++ source that defines smt::worker_image() as the bytes of PROGRAM.
file(READ "${PROGRAM}" bytes HEX)
string(REPEAT "." 64 one_line)
string(REGEX REPLACE "(${one_line})" "\\1\"\n\"" bytes "${bytes}")
string(REGEX REPLACE "([0-9a-f][0-9a-f])" "\\\\x\\1" bytes "${bytes}")
file(WRITE "${SOURCE}" "// Written by cmake/Embed.cmake.
#include <string_view>
namespace gameproof::smt {
std::string_view worker_image() {
  static constexpr char bytes[] =
\"${bytes}\";
  return {bytes, sizeof bytes - 1};
}
}
")
