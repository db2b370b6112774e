#include "differential/far_rules.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/vectors.hpp"

namespace gameproof::differential {
namespace {

constexpr int longest_put_back = 5;
constexpr long steps_for_options = 50'000;

/// A move from n to n + rise.
struct Edge {
  int player = 0;
  int n = 0;
  int rise = 0;
};

class Changer {
 public:
  Changer(const PeriodicGame& game, const Features& features, const PeriodicTable& outcomes, Naive& naive,
          Random& random)
      : game_(game), features_(features), outcomes_(outcomes), naive_(naive), random_(random) {}

  FarChange run() {
    change_.needs_given = random_.percent(15);
    change_.only_adds = random_.percent(40);
    if (!change_.only_adds) change_.rules = game_.rules;
    const int n = outcomes_.start() + random_.between(0, outcomes_.period() - 1);
    if (random_.percent(features_.is_endless ? 75 : 10)) {
      add_loop(loop_near(n));
    } else if (features_.has_scores && random_.percent(50)) {
      change_score(far_copy_of(n));
    } else if (random_.percent(features_.endings > 1 ? 70 : 35)) {
      add_ending(far_copy_of(n));
    } else if (random_.percent(60)) {
      add_move(far_copy_of(n));
    } else {
      MoveText& move = existing_move();
      move.where += fmt::format(" and not ({})", far_copy_of(n));
    }
    return change_;
  }

 private:
  /// A condition that holds only far out, at positions that look like n.
  std::string far_copy_of(int n) {
    const int period = outcomes_.period();
    const Integer far = far_place(random_);
    const std::string is_alike = fmt::format("n % {} == {}", period, n % period);
    if (change_.needs_given) {
      change_.unchanged = "z < " + far.to_string();
      return fmt::format("z {} {} and {}", random_.pick({"==", ">="}), far.to_string(), is_alike);
    }
    Integer place = far;
    while (*apply_naively(Op::Remainder, {place, period}) != n % period) place += 1;
    change_.unchanged = "n < " + place.to_string();
    return random_.percent(50) ? "n == " + place.to_string()
                               : fmt::format("n >= {} and {}", place.to_string(), is_alike);
  }

  MoveText& existing_move() {
    change_.only_adds = false;
    change_.rules = game_.rules;
    return change_.rules.moves[random_.below(game_.rules.moves.size())];
  }

  bool is(Outcome outcome, int player, int n) const { return outcomes_.at(player, n) == value_of(outcome); }
  int other(int player) const { return features_.has_players ? 1 - player : 0; }

  /// Whether the one winning move after this edge leads back.
  bool must_return(const Edge& edge) {
    const int n = edge.n + edge.rise;
    const Values position = features_.has_players ? Values{other(edge.player), n} : Values{n};
    std::vector<int> losers;
    naive_.allow(steps_for_options);
    for (const Naive::Parts& option : naive_.options(0, position)) {
      const int reached = static_cast<int>(option[0].back().small());
      if (is(Outcome::Loss, edge.player, reached)) losers.push_back(reached);
    }
    return losers == std::vector{edge.n};
  }

  /// A move from a loser to a winner leaves the old solution obeying the game's equation. If the winner must then go
  /// back, the solution is false all the same; if not, the loop only delays the end. Other loops can mostly be ignored.
  Edge loop_near(int n) {
    std::vector<Edge> delays;
    for (int player = 0; player < outcomes_.players(); ++player) {
      for (int from = n; from < n + outcomes_.period(); ++from) {
        for (int rise = 0; rise <= longest_put_back; ++rise) {
          const bool obeys = is(Outcome::Loss, player, from) && is(Outcome::Win, other(player), from + rise);
          if (obeys) delays.push_back({player, from, rise});
        }
      }
    }
    const std::vector<Edge> traps = filtered(delays, [&](const Edge& edge) { return must_return(edge); });
    if (!traps.empty() && random_.percent(65)) return random_.pick(traps);
    if (!delays.empty() && random_.percent(50)) return random_.pick(delays);
    return {random_.between(0, outcomes_.players() - 1), n, random_.between(0, 2)};
  }

  void add_loop(const Edge& edge) {
    const bool is_one_players = features_.has_players && random_.percent(80);
    const char* player = edge.player == 0 ? "alice" : "bob";
    change_.rules.moves.push_back({.player = is_one_players ? player : "",
                                   .where = far_copy_of(edge.n),
                                   .target = fmt::format("n + {}", edge.rise)});
    change_.is_well_formed = features_.is_endless;
    if (change_.only_adds && features_.is_endless && random_.percent(15)) {
      change_.rules.others.push_back(random_hint(random_));
    }
  }

  void change_score(const std::string& condition) {
    MoveText& move = existing_move();
    const std::string before = move.score.empty() ? "0" : move.score;
    change_.is_well_formed = random_.percent(85);
    const std::string there = change_.is_well_formed ? std::to_string(random_.pick({-9, -1, 0, 6, 20})) : "1 % (n - n)";
    move.score = fmt::format("if {} then {} else ({})", condition, there, before);
  }

  void add_ending(const std::string& condition) {
    std::vector<std::string>& endings = change_.rules.endings;
    const auto place = static_cast<std::ptrdiff_t>(random_.below(endings.size() + 1));
    endings.insert(endings.begin() + place, random_ending(features_, condition, random_));
  }

  /// One more step down, or a trapdoor to a small position.
  void add_move(const std::string& condition) {
    const int step = random_.between(1, 6);
    const bool is_trapdoor = !change_.needs_given && random_.percent(50);
    change_.rules.moves.push_back({.player = random_player(features_, random_),
                                   .where = condition,
                                   .target = fmt::format("{}{}", is_trapdoor ? "" : "n - ", step),
                                   .score = features_.has_scores ? std::to_string(random_.between(0, 9)) : ""});
  }

  const PeriodicGame& game_;
  const Features& features_;
  const PeriodicTable& outcomes_;
  Naive& naive_;
  Random& random_;
  FarChange change_;
};

}  // namespace

Integer far_place(Random& random) {
  if (random.percent(12)) return random.between(300, 70'000);
  if (random.percent(50)) return power(10, random.pick({6, 6, 9, 12, 21})) + random.between(1, 99);
  return power(2, random.pick({31, 32, 62, 63, 64})) + random.between(-2, 2);
}

FarChange far_change(const PeriodicGame& game, const Features& features, const PeriodicTable& outcomes, Naive& naive,
                     Random& random) {
  return Changer(game, features, outcomes, naive, random).run();
}

}  // namespace gameproof::differential
