// Each condition here is a part of the faults that games/equations.cpp, bracket.cpp or optima.cpp builds.
#include "automata/proof/checks.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "language/printer.hpp"

namespace gameproof::automata {
namespace {

using Sentences = std::vector<std::string>;

constexpr std::size_t most_named = 6;

std::string quoted(const std::string& text) { return "`" + text + "`"; }

const char* noun_for(Outcome outcome) {
  switch (outcome) {
    case Outcome::Win: return "a winner";
    case Outcome::Loss: return "a loser";
    case Outcome::Draw: return "a draw";
  }
  return "";
}

class Conditions {
 public:
  Conditions(const SolutionStep& step, const Module& module)
      : step_(step), module_(module), game_(module.games[step.game]) {}

  Sentences all() const {
    switch (step_.check.equation) {
      case Equation::NormalPlay:
      case Equation::MiserePlay:
      case Equation::NamedEndings:
      case Equation::Draws:
      case Equation::Closure: return of_outcomes();
      case Equation::LeastMissingValue: return of_grundy_values();
      case Equation::FewestMoves: return of_optimum("1 more than the least value that a move leads to");
      case Equation::MostMoves: return of_optimum("1 more than the greatest value that a move leads to");
      case Equation::Remoteness:
        return {"Where play is over and is not drawn, the value is 0.",
                "At any other winner it is 1 more than the least value of a loser that a move leads to.",
                "At any other loser it is 1 more than the greatest value that a move leads to."};
      case Equation::BestScore:
        return of_optimum("the best that a move offers: what the move scores, less the value that it leads to");
    }
    return {};
  }

  bool has_doubts() const { return step_.check.bracket && !step_.check.bracket->inexact_moves.empty(); }

 private:
  const char* sure_move() const { return has_doubts() ? "sure move" : "move"; }
  const char* possible_move() const { return has_doubts() ? "possible move" : "move"; }

  /// "No move (`left` or `right`)".
  std::string no_move() const {
    const Sentences names = mapped(game_.moves, [](const Move& move) { return quoted(move.name); });
    const bool names_them = !names.empty() && names.size() <= most_named && module_.is_declared(declaration());
    return fmt::format("No {}{}", possible_move(), names_them ? " (" + joined(names) + ")" : "");
  }

  Declaration declaration() const { return {Declaration::Kind::Game, step_.game}; }

  std::string endings() const {
    if (!module_.written || !module_.is_declared(declaration())) return "an ending holds";
    const Module& written = *module_.written;
    const auto text = [&](const ExprPtr& condition) { return quoted(language::print(written, *condition)); };
    return joined(mapped(ending_conditions(written.games[step_.game]), text), " or ");
  }

  Sentences of_outcomes() const {
    const Outcome stuck = outcome_without_move(game_);
    const bool has_endings = !game_.endings.empty();
    Sentences lines;
    if (has_endings) {
      lines.push_back(
          fmt::format("Where {}, play is over, and the automaton gives the outcome that the rules name.", endings()));
    }
    lines.push_back(
        fmt::format("{} position with no {} is {}.", has_endings ? "Any other" : "A", sure_move(), noun_for(stuck)));
    if (has_doubts() && stuck == Outcome::Win) lines.back() += " Each possible move from it leads to a loser.";
    if (step_.drawing) {
      lines.push_back(no_move() + " leads from a loser to a loser or a draw, or from a draw to a loser.");
      lines.push_back(fmt::format("Every {}draw has a {} to a draw.", has_endings ? "other " : "", sure_move()));
    } else {
      lines.push_back(no_move() + " leads from a loser to a loser.");
    }
    const bool may_end_won = stuck == Outcome::Win || has_named_endings(game_);
    lines.push_back(fmt::format("Every {}winner has a {} to a loser.", may_end_won ? "other " : "", sure_move()));
    return lines;
  }

  Sentences of_grundy_values() const {
    const std::string value = step_.cap ? fmt::format("a value below {}", *step_.cap) : "some value";
    Sentences lines = {fmt::format("{} leads from a position with {} to one with the same value.", no_move(), value),
                       fmt::format("From each position, a {} leads to each smaller value{}.", sure_move(),
                                   step_.cap ? fmt::format(" below {}", *step_.cap) : "")};
    if (splits_heaps(game_)) lines.back() += " Several heaps count as the xor of their values.";
    return lines;
  }

  Sentences of_optimum(const char* best) const {
    Sentences lines = {"Where play is over, the value is 0.", fmt::format("Elsewhere it is {}.", best)};
    if (splits_heaps(game_)) lines.back() += " Several heaps count as the sum of their values.";
    return lines;
  }

  const SolutionStep& step_;
  const Module& module_;
  const Game& game_;
};

std::vector<OutlineStep> outline_of_bracket(const BracketStep& bracket, const Game& game) {
  if (bracket.inexact_moves.empty()) {
    return {
        {0, "The rules have terms that no automaton can compute, but bounds on them settle which moves are legal."}};
  }
  const auto name_of = [&](std::size_t move) { return quoted(game.moves[move].name); };
  return {{0, fmt::format("The rules of {} have terms that the automata cannot compute, so these are replaced by "
                          "bounds. Quotients, divisors and factors up to {} stay exact.",
                          listed(mapped(bracket.inexact_moves, name_of), most_named), bracket.precision)},
          {1, "A move is sure if the bounds show that it is legal, and possible if they do not rule it out."},
          {1, "So every sure move is legal, and every legal move is possible."}};
}

std::string consequence(const SolutionStep& step, const Game& game) {
  if (step.check.equation == Equation::Closure) {
    return "Play may go on for ever, so these checks alone would prove nothing. But each winner and loser here is "
           "known to be one, and the checks show that there are no others. All other positions draw.";
  }
  const char* const ground = game.allows_endless_play ? "Best play from a winner or a loser ends" : "Every play ends";
  return fmt::format("{}. So, working back from the end of play, the automaton is right at every position.", ground);
}

}  // namespace

std::vector<OutlineStep> outline_of_check(const SolutionStep& step, const Module& module) {
  const Game& game = module.games[step.game];
  std::vector<OutlineStep> lines;
  if (step.check.bracket) lines = outline_of_bracket(*step.check.bracket, game);
  lines.push_back({0,
                   "What the automaton says was checked against the rules, at all positions at once: the positions "
                   "that break one of the following make an automaton too, and it accepts nothing."});
  for (std::string& condition : Conditions(step, module).all()) lines.push_back({1, std::move(condition)});
  lines.push_back({0, consequence(step, game)});
  return lines;
}

}  // namespace gameproof::automata
