#include "lean/coordinates/ways.hpp"

#include <fmt/core.h>

#include "core/text.hpp"
#include "core/vectors.hpp"
#include "lean/deduction/hypotheses.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/syntax/formulas.hpp"

namespace gameproof::lean {
namespace {

using Names = std::vector<std::string>;

Names numbered(std::string_view stem, std::size_t count) {
  Names names;
  while (names.size() < count) names.push_back(fmt::format("{}{}", stem, names.size()));
  return names;
}

/// Before any `if`.
Way start_of(const Game& game, std::size_t index) {
  const Move& move = game.moves[index];
  const Exprs scope = make_variables(concatenated(game.variables, move.variables));
  Way way = {.move = index, .target = move.target};
  way.parts = range_conditions(move.variables, {scope.begin() + std::ssize(game.variables), scope.end()}, scope.size());
  if (!is_true(*move.where)) way.parts.push_back(move.where);
  return way;
}

Way branch_of(Way way, bool holds) {
  const Exprs choice = way.target->args;
  way.path.push_back(holds);
  way.parts.push_back(holds ? choice[0] : make(Op::Not, {choice[0]}));
  way.target = choice[holds ? 1 : 2];
  return way;
}

std::vector<Way> ways_from(const Way& way) {
  if (way.target->op != Op::If) return {way};
  return concatenated(ways_from(branch_of(way, true)), ways_from(branch_of(way, false)));
}

/// `at_end` is called for the ways in the order of ways_from().
std::string take_target_apart(const Way& way, const std::function<std::string()>& at_end) {
  if (way.target->op != Op::If) {
    const std::string holds = way.parts.empty() ? "True.intro" : conjunction_proof(numbered("part", way.parts.size()));
    return fmt::format("(obtain rfl := Eq.symm reached; have holds := {}; {})", holds, at_end());
  }
  const std::string first = take_target_apart(branch_of(way, true), at_end);
  const std::string second = take_target_apart(branch_of(way, false), at_end);
  return fmt::format("(rcases Members.ite_cases.1 reached with ⟨part{0}, reached⟩ | ⟨part{0}, reached⟩; {1}; {2})",
                     way.parts.size(), first, second);
}

}  // namespace

std::vector<Way> ways_of(const Game& game) {
  std::vector<Way> ways;
  for (std::size_t i = 0; i < game.moves.size(); ++i)
    ways = concatenated(std::move(ways), ways_from(start_of(game, i)));
  return ways;
}

std::string take_move_apart(const Game& game, bool has_gain, const AtWay& each) {
  if (game.moves.empty()) return "exact False.elim h";
  Names patterns;
  std::string tactics;
  std::size_t next_way = 0;
  for (std::size_t i = 0; i < game.moves.size(); ++i) {
    const Way start = start_of(game, i);
    const Names parameters = numbered("s", game.moves[i].variables.size());
    const Names last = has_gain ? Names{"gained", "reached"} : Names{"reached"};
    patterns.push_back(in_angles(flattened<std::string>({parameters, numbered("part", start.parts.size()), last})));
    tactics += "\n  " + take_target_apart(start, [&] { return each(next_way++, parameters); });
  }
  // A bare name is not renamed by a pattern that is a bare name.
  return fmt::format("rcases id h with {}{}", joined(patterns, " | "), tactics);
}

std::string put_move_together(const Game& game, const Way& way, const Names& parameters, bool has_gain) {
  const auto part = [&](std::size_t index) { return part_proof("holds", index, way.parts.size()); };
  const std::size_t before_path = way.parts.size() - way.path.size();
  std::string reached = "rfl";
  for (std::size_t i = way.path.size(); i-- > 0;) {
    reached = fmt::format("Members.ite_cases.2 (Or.{} ⟨{}, {}⟩)", way.path[i] ? "inl" : "inr", part(before_path + i),
                          reached);
  }
  Names proofs = parameters;
  for (std::size_t i = 0; i < before_path; ++i) proofs.push_back(part(i));
  if (has_gain) proofs.emplace_back("gained");
  proofs.push_back("(" + reached + ")");
  return choice_proof(in_angles(proofs), way.move, game.moves.size());
}

}  // namespace gameproof::lean
