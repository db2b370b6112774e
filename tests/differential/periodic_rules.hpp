// Random games of one heap n whose rules repeat with a period, so that their values can be read off a table.
#pragma once

#include <string>
#include <vector>

#include "differential/generator.hpp"
#include "differential/grammar.hpp"

namespace gameproof::differential {

/// What a game's rules may use. The players are alice and bob.
struct Features {
  bool has_players = false;
  bool is_endless = false;
  bool has_scores = false;
  int endings = 0;
};
Features random_features(Subject subject, Random& random);

struct MoveText {
  std::string parameters;  // With their brackets.
  std::string player;      // Empty for both.
  std::string where = "true";
  std::string target;
  std::string score;  // May be empty.
};

struct RuleTexts {
  std::vector<std::string> others;  // All but the endings and the moves.
  std::vector<std::string> endings;
  std::vector<MoveText> moves;
};
/// The rules in their braces. The names of the moves start with the game's.
std::string body_of(const std::string& game, const RuleTexts& rules);

struct PeriodicGame {
  RuleTexts rules;
  int modulus = 1;  // Beyond the first few positions, the rules depend on n only modulo this.
  /// Beyond those, no move raises n. Then values that repeat for long enough repeat for ever.
  bool descends = true;
};

/// A subtraction game, perhaps with passes and put-backs; or one in which play stays within a block of a few positions.
/// It is well-formed.
PeriodicGame periodic_game(const Features& features, Grammar& grammar, Random& random);

/// These three pick what the features allow.
std::string random_player(const Features& features, Random& random);
std::string random_ending(const Features& features, const std::string& condition, Random& random);
/// Right, wrong, negative or undefined.
std::string random_hint(Random& random);

}  // namespace gameproof::differential
