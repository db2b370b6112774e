// From the paths on the command line to the files that they stand for.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/options.hpp"
#include "core/diagnostic.hpp"

namespace gameproof::cli {

struct Input {
  std::string path;
  std::optional<Diagnostic> error;  // For a folder that cannot be searched, or holds no game.
};

/// Each path that is not a folder, and the .game files below each that is, in a fixed order; for `discover`, the .pddl
/// files too. Links to folders are followed.
std::vector<Input> find_inputs(const Options& options);

/// .game or .pddl, in either case.
bool has_game_extension(const std::filesystem::path& path);

}  // namespace gameproof::cli
