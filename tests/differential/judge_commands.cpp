// What `discover` and `solve` say about a game, held against the naive interpreter near and far.
#include <fmt/core.h>

#include "checker/discover.hpp"
#include "checker/player.hpp"
#include "core/vectors.hpp"
#include "differential/bench.hpp"
#include "language/reader.hpp"

namespace gameproof::differential {
namespace {

constexpr long naive_steps = 80'000;
constexpr double effort_per_millisecond = 0.02 / 12;
constexpr std::size_t most_moves = 20;
constexpr std::size_t most_small_positions = 24;
/// A player's last search has no limit but these.
constexpr std::size_t players_memory = std::size_t{8} << 20;
constexpr double players_seconds = 0.3;

/// Throws Naive::GivesUp where an oracle would not know, so that no evaluator answers in its place.
class NaiveOracle : public Oracle {
 public:
  explicit NaiveOracle(Naive& naive) : naive_(naive) {}

  std::optional<Integer> value(GameId game, ValueKind kind, const Values& position) override {
    return naive_.value_at(game, kind, position);
  }

 private:
  Naive& naive_;
};

checker::CheckOptions options_for(const Plan& plan) {
  return {.effort = effort_per_millisecond * static_cast<double>(plan.milliseconds)};
}

/// The last that a claim asks for, or the outcome.
ValueKind kind_in_question(const Module& module, GameId game) {
  ValueKind kind = ValueKind::Outcome;
  for (const Claim& claim : as_written(module).claims) {
    for_each_node(*claim.body, [&](const Expr& node) {
      if (value_asked_by(node.op) && node.index == game) kind = value_asked_by(node.op).value_or(kind);
    });
  }
  return kind;
}

void judge_discovery(Bench& bench, const std::string& text, GameId game, const std::vector<Values>& positions) {
  const checker::DiscoveredFile file = checker::discover_file(
      language::read_text(text), game, kind_in_question(bench.module, game), options_for(bench.plan), false);
  if (!file.fault.empty()) return bench.fault("discover: it contradicts itself", file.fault);
  bench.report.count("discover", to_string(file.verdict()));
  if (!file.discovery.solution || file.verdict() != Verdict::Proved) return;

  const Module& module = file.document.module;
  const ClaimId solution = file.discovery.solution->id;
  NaiveOracle oracle(bench.naive);
  bench.naive.allow(naive_steps);
  for (const Values& position : positions) {
    attempt(glance, [&](Budget& budget) {
      if (!fits(position, module.claims[solution].variables)) return;
      evaluator::Evaluator plain(module, evaluator::Mode::Plain);
      const evaluator::Instance instance = plain.replay(solution, position, budget, &oracle);
      if (instance == evaluator::Instance::Holds || instance == evaluator::Instance::Excluded) return;
      bench.fault("discover: a wrong proof", fmt::format("{} at {}", checker::statement_of(file), to_string(position)));
    });
  }
  const language::Document again = language::read_text(checker::source_of(file));
  if (again.has_errors()) bench.fault("discover: the source does not read", again.text);
}

MoveList list_of(const std::vector<checker::Play>& plays, bool is_complete) {
  return {mapped(plays, [](const checker::Play& play) { return play.option; }), is_complete};
}

void judge_answers(Bench& bench, checker::Player& player, GameId game, const Values& position) {
  const auto hold = [&](ValueKind kind, const Integer& value, const MoveList& moves) {
    const std::string place = std::string(facts_of(kind).plural) + " at " + to_string(position);
    if (value != bench.naive.value_at(game, kind, position)) bench.fault("solve: a wrong value", place);
    if (!are_best_moves(bench, game, kind, position, moves)) bench.fault("solve: wrong best moves", place);
  };
  const checker::Board board = {position};
  bench.naive.value_at(game, ValueKind::Outcome, position);  // An answer that cannot be judged is not worth its work.
  const checker::Answer answer = player.solve(board, most_moves);
  hold(ValueKind::Outcome, answer.value, list_of(answer.moves, !answer.has_more_moves));
  bench.report.count("solve", answer.basis ? "by a proved solution" : "by search");
  if (answer.outcome() != Outcome::Draw && !player.end_at(board)) {
    const std::optional<checker::Pace> pace = player.pace(board, answer.outcome(), checker::Patience::Brief);
    if (pace) hold(ValueKind::Remoteness, pace->remoteness, list_of({pace->play}, false));
  }
  if (!player.has_score(board)) return;
  const checker::Answer score = player.score(board, most_moves);
  hold(ValueKind::Score, score.value, list_of(score.moves, !score.has_more_moves));
}

/// It stops at the first position that is too much for the player.
void judge_player(Bench& bench, const std::string& text, GameId game, const std::vector<Values>& positions) {
  language::Document document = language::read_text(text);
  checker::CheckOptions options = options_for(bench.plan);
  options.memory = players_memory;
  options.timeout = players_seconds;
  bench.naive.allow(naive_steps);
  attempt(glance, [&](Budget&) {
    checker::Player player(document.module, game, options);
    for (const Values& position : positions) {
      if (bench.naive.has_position(game, position)) judge_answers(bench, player, game, position);
    }
  });
}

}  // namespace

void judge_commands(Bench& bench, const std::string& text, GameId game) {
  const Declaration declaration{Declaration::Kind::Game, game};
  if (!bench.well_formed.contains(declaration)) return;
  const std::vector<Values> far = far_neighbourhoods(bench.module, bench.naive, declaration);
  const std::vector<Values> small = small_positions(bench.module, bench.naive, bench.module.games[game]);
  judge_discovery(bench, text, game, concatenated(far, small));
  if (!bench.has_givens) judge_player(bench, text, game, concatenated(first_few(small, most_small_positions), far));
}

}  // namespace gameproof::differential
