// From the paths on the command line to the files that they stand for.
#pragma once

#include <filesystem>
#include <vector>

#include "cli/options.hpp"

namespace gameproof::cli {

/// Each path that is not a folder, and the .game files below each that is, in a fixed order; for `discover`, the .pddl
/// files too. Links to folders are followed. The documents are not read yet: each has only its path, and an error if
/// it is a folder that cannot be searched or holds no game.
std::vector<language::Document> find_inputs(const Options& options);

/// .game or .pddl, in either case.
bool has_game_extension(const std::filesystem::path& path);

}  // namespace gameproof::cli
