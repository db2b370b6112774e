// Text to core: the entry points for .game and PDDL files.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/module.hpp"
#include "language/renderer.hpp"

namespace gameproof::language {

/// `--set NAME=VALUE`: values for consts and givens. Names that the file does not declare are passed over.
using Settings = std::map<std::string, Integer>;

struct Document {
  std::string path;
  std::string text;  // As decoded: UTF-8 with '\n' line ends. Spans point into this.
  Module module;     // Lowered. Of use only if there are no errors.
  std::vector<Diagnostic> diagnostics;

  bool has_errors() const;
};

/// These never throw for bad input. A path that ends in .pddl, or text that opens like PDDL, is read as PDDL.
Document read_text(std::string_view bytes, std::string path = "<text>", const Settings& settings = {});
/// "-" is standard input. A file that cannot be read gives a diagnostic.
Document read_file(const std::string& path, const Settings& settings = {});

// Values on the command line. These throw UsageError.

/// Plain arithmetic such as 10^1000+1, or a list of that: [3, 4], which may also be written 3 & 4.
Integer read_constant(std::string_view text);
/// The same, but no list.
Integer read_number(std::string_view text);
/// Any integer or list without variables, for the evaluator to work out. It may use the module's consts and defs.
ExprPtr read_term(const Module& module, std::string_view text);
/// The text of `--of`: an integer term in the coordinates of `game`, with `mover` if it has players. It may use all
/// that the file declares, and a query without a game's name is about `game`, which is a declared one or its misère
/// copy. The result is lowered, over the variables of the lowered game. Its spans point into `text`.
ExprPtr read_term_over(const Module& module, GameId game, std::string_view text);

}  // namespace gameproof::language
