// Cases about players, endings, draws, lengths of play and scores.
#pragma once

#include <string>

#include "differential/generator.hpp"
#include "differential/random.hpp"

namespace gameproof::differential {

/// Whether the subject is one of those five.
bool is_about_play(Subject subject);
/// Requires such a subject.
std::string play_case(Subject subject, Random& random);

}  // namespace gameproof::differential
