#include "differential/periodic_rules.hpp"

#include <fmt/core.h>

namespace gameproof::differential {
namespace {

class PeriodicWriter {
 public:
  PeriodicWriter(const Features& features, Grammar& grammar, Random& random)
      : features_(features), grammar_(grammar), random_(random) {}

  PeriodicGame run() {
    RuleTexts& rules = game_.rules;
    if (features_.has_players) rules.others.emplace_back("players alice, bob");
    if (features_.is_endless) rules.others.emplace_back("endless play draws");
    if (features_.is_endless && random_.percent(30)) rules.others.push_back(random_hint(random_));
    if (random_.percent(22)) rules.others.emplace_back("misere");
    if (random_.percent(25)) {
      add_blocks();
    } else {
      add_subtractions();
    }
    for (int left = features_.endings; left > 0; --left) {
      rules.endings.push_back(random_ending(features_, ending_condition(), random_));
    }
    return game_;
  }

 private:
  std::string filled(std::string_view pattern) { return grammar_.fill(pattern, {}, 0); }

  std::string some_residue(const char* sign) {
    return fmt::format("n % {} {} {}", game_.modulus, sign, random_.between(0, game_.modulus - 1));
  }

  /// Most of them overlap.
  std::string ending_condition() {
    std::string condition = filled(random_.pick({"n == $k - 1", "n <= $k - 1", "n in {$k - 1, $c}", "n in 1..$k"}));
    if (game_.modulus > 2 && random_.percent(35)) condition = some_residue("==");
    if (features_.has_players && random_.percent(15))
      condition += random_.pick({" and mover == bob", " and mover < 1"});
    return condition;
  }

  void add(MoveText move) {
    if (features_.has_scores && (game_.rules.moves.empty() || random_.percent(75))) move.score = score_of(move);
    game_.rules.moves.push_back(std::move(move));
  }

  std::string score_of(const MoveText& move) {
    if (move.parameters == "(k, j)") return random_.pick({"j", "k - 2 * j", "j - k"});
    if (!move.parameters.empty() && random_.percent(75))
      return filled(random_.pick({"k", "k", "-k", "k - $k", "k % 2"}));
    if (game_.modulus > 1 && random_.percent(25)) return fmt::format("n % {}", game_.modulus);
    if (features_.has_players && random_.percent(20)) return filled("if mover == alice then $k else $X");
    return filled(random_.pick({"$k", "$k", "$X"}));
  }

  MoveText subtraction() {
    MoveText move = {.target = filled(random_.pick({"n - 1", "n - $k", "n - $k"}))};
    if (features_.has_players && random_.percent(15)) {
      move.target = filled(random_.pick({"n - $k - mover", "if mover == bob then n - $k else n - $k"}));
    } else if (random_.percent(55)) {
      const char* range = random_.pick({"k in {1, 2}", "k in {$k, $k}", "1 <= k <= $k", "k in {1, $k}"});
      move = {.parameters = "(k)", .where = filled(range), .target = "n - k"};
      if (features_.has_scores && random_.percent(20)) move = {"(k, j)", "", move.where + " and j <= 1", "n - k"};
    }
    if (game_.modulus > 1 && random_.percent(35)) move.where += " and " + some_residue("!=");
    if (random_.percent(8)) move.where += filled(" and n >= $c");
    return move;
  }

  void add_subtractions() {
    game_.modulus = random_.pick({1, 1, 1, 2, 3, 3, 4});
    const bool is_partisan = features_.has_players && random_.percent(60);
    for (int i = 0, moves = random_.between(1, 2) + (is_partisan ? 1 : 0); i < moves; ++i) {
      MoveText move = subtraction();
      move.player = is_partisan && i < 2 ? (i == 0 ? "alice" : "bob") : i > 0 ? random_player(features_, random_) : "";
      add(std::move(move));
    }
    // Play ends all the same if only one player may pass.
    if (features_.has_players && random_.percent(12))
      add({.player = "bob", .where = some_residue("=="), .target = "n"});
    if (features_.is_endless && random_.percent(45)) add_loop();
  }

  void add_loop() {
    MoveText move = {.player = random_player(features_, random_), .where = filled("n == $c")};
    const bool is_everywhere = random_.percent(60);
    if (is_everywhere) move.where = some_residue("==") + filled(" and n >= $c");
    const int rise = random_.pick({0, 1, 1, 1, 2, 3});
    move.target = fmt::format("n + {}", rise);
    game_.descends = !is_everywhere || rise == 0;
    add(std::move(move));
  }

  /// A random graph on the residues.
  void add_blocks() {
    const int size = game_.modulus = random_.between(3, 6);
    game_.descends = !features_.is_endless;
    for (int left = size + random_.between(-1, 1); left > 0; --left) {
      const int from = random_.between(1, size - 1);
      const int to = random_.between(0, features_.is_endless && random_.percent(50) ? size - 1 : from - 1);
      add({.player = random_player(features_, random_),
           .where = fmt::format("n % {} == {}", size, from),
           .target = fmt::format("n {} {}", to < from ? '-' : '+', std::abs(to - from))});
    }
  }

  const Features& features_;
  Grammar& grammar_;
  Random& random_;
  PeriodicGame game_;
};

}  // namespace

Features random_features(Subject subject, Random& random) {
  Features features;
  features.has_players = subject == Subject::Players || random.percent(35);
  features.is_endless = subject == Subject::Draws || (subject != Subject::Scores && random.percent(20));
  features.has_scores = subject == Subject::Scores || (!features.is_endless && random.percent(10));
  features.endings = subject == Subject::Endings ? random.between(2, 3) : random.pick({0, 0, 0, 1, 1, 2});
  return features;
}

std::string body_of(const std::string& game, const RuleTexts& rules) {
  std::string text = " {\n";
  for (const std::string& rule : rules.others) text += fmt::format("  {}\n", rule);
  for (const std::string& rule : rules.endings) text += fmt::format("  {}\n", rule);
  int number = 0;
  for (const MoveText& move : rules.moves) {
    text += fmt::format("  move {}{}{}", game, ++number, move.parameters);
    if (!move.player.empty()) text += " by " + move.player;
    if (move.where != "true") text += " where " + move.where;
    text += fmt::format(": {}{}{}\n", move.target, move.score.empty() ? "" : " scores ", move.score);
  }
  return text + "}\n";
}

PeriodicGame periodic_game(const Features& features, Grammar& grammar, Random& random) {
  return PeriodicWriter(features, grammar, random).run();
}

std::string random_player(const Features& features, Random& random) {
  return features.has_players ? random.pick({"alice", "bob", ""}) : "";
}

std::string random_ending(const Features& features, const std::string& condition, Random& random) {
  const char* words = random.pick({"ends", "mover wins", "draw"});
  if (features.has_players && random.percent(50)) words = random.pick({"alice wins", "bob wins"});
  return fmt::format("{} when {}", words, condition);
}

std::string random_hint(Random& random) {
  return random.pick({"decreases n", "decreases n", "decreases n + 1, 0", "decreases floor(n / 3), 5 - n % 3",
                      "decreases -n", "decreases 0", "decreases n % 4", "decreases n - 2000",
                      "decreases n + 1 % (n - 7)"});
}

}  // namespace gameproof::differential
