// Shows that most everyday list games are well-formed. As for integers, play ends if there are measures in an order
// such that each move lowers one and raises none before it. They are chosen greedily among the natural coordinates, the
// lengths and sums of the lists, their total, and the shortlex order of a list, read from either end.
#include <algorithm>
#include <functional>

#include "core/players.hpp"
#include "core/vectors.hpp"
#include "evaluator/rules/descent.hpp"
#include "evaluator/rules/rulebook.hpp"
#include "evaluator/rules/sizes.hpp"

namespace gameproof::evaluator {
namespace {

using Position = std::vector<Sized>;

/// Wherever one route can be played, from a position to one of those that it leaves.
struct Descent {
  Sizes sizes;
  Position before;
  Position after;
};

/// Whether a move lowers it by `gap`, 0 or 1, or more.
using Measure = std::function<bool(const Descent&, int gap)>;

/// Which terms have only finitely many values at each position.
class Finiteness {
 public:
  /// The position fixes the first symbols. Others are bounded by the facts, one after another.
  Finiteness(const Facts& facts, std::size_t fixed_symbols) : facts_(facts), is_bounded_(facts.box.size()) {
    for (std::size_t i = 0; i < facts.box.size(); ++i) is_bounded_[i] = i < fixed_symbols || facts.box[i].is_finite();
    for (bool has_grown = true; has_grown;) {
      has_grown = false;
      for (const Linear& form : facts.forms) has_grown = learn_from(form) || has_grown;
    }
  }

  bool is_bounded_above(const Linear& form) const {
    return std::ranges::all_of(form.terms, [&](const Linear::Term& term) {
      const auto is_free = [&](const Expr& node) { return node.op == Op::Variable && !is_bounded_[node.index]; };
      if (!contains(*term.atom, is_free)) return true;
      const Interval range = facts_.analysis->estimate(term.atom, facts_.box).range;
      return (term.factor.sign() > 0 ? range.high : range.low).is_finite();
    });
  }

 private:
  bool learn_from(const Linear& form) {
    bool has_news = false;
    for (const Linear::Term& term : form.terms) {
      if (term.atom->op != Op::Variable || term.factor.sign() > 0) continue;
      const std::size_t symbol = term.atom->index;
      if (is_bounded_[symbol] || !facts_.box[symbol].low.is_finite() || !is_bounded_above(form)) continue;
      is_bounded_[symbol] = has_news = true;
    }
    return has_news;
  }

  const Facts& facts_;
  std::vector<bool> is_bounded_;
};

/// A target is a position, so what is declared natural needs no bound from below.
bool has_finitely_many_targets(const Game& game, const Route& route, const Position& outputs, const Finiteness& known) {
  const auto is_capped = [&](const ExprPtr& term) { return known.is_bounded_above(Linear(term)); };
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    const Sized& output = outputs[i];
    const bool is_signed = game.variables[i % game.variables.size()].is_signed;
    if (!mentions_slots(*route.target->args[i], route.conditions.first_slot, route.conditions.end_slot())) continue;
    const bool is_finite =
        output.number ? is_capped(output.number) && (!is_signed || is_capped(make(Op::Negate, {output.number})))
                      : !is_signed && is_capped(output.length) && is_capped(output.sum);
    if (!is_finite) return false;
  }
  return true;
}

/// The positions that a target leaves. Those of a HeapList are stood for by one whose heap is no smaller than any.
std::vector<Position> parts_of(const Game& game, const Route& route, Position outputs) {
  if (route.target->op == Op::HeapList) {
    Sized& heaps = outputs.back();
    if (game.variables.back().is_signed) throw Sizes::Unclear();
    heaps = {.number = heaps.ceiling ? heaps.ceiling : heaps.sum};
  }
  std::vector<Position> parts;
  const auto width = static_cast<std::ptrdiff_t>(game.variables.size());
  for (auto first = outputs.begin(); first != outputs.end(); first += width) parts.emplace_back(first, first + width);
  return parts;
}

/// Throws Unclear unless the route is defined and has finitely many targets and scores.
std::vector<Descent> descents_of(const Game& game, const Route& route, Sizes sizes, std::size_t fixed_symbols) {
  sizes.declare(route.conditions.variables);
  for (const ExprPtr& guard : route.guards) sizes.assume(guard);
  if (sizes.is_impossible()) return {};
  const auto restate_outputs = [&] {
    return mapped(route.target->args, [&](const ExprPtr& output) { return sizes.restate(output); });
  };
  const Position outputs = restate_outputs();
  for (const ExprPtr& part : std::span(route.conditions.parts).subspan(route.guard_parts)) {
    try {
      if (part->op != Op::EqualLists) sizes.assume(part);
    } catch (const Sizes::Unclear&) {
      continue;  // That the target is a position only adds to what is known.
    }
  }
  if (sizes.is_impossible()) return {};
  if (!has_finitely_many_targets(game, route, outputs, Finiteness(sizes.facts(), fixed_symbols)))
    throw Sizes::Unclear();
  if (const ExprPtr& score = game.moves[route.move].score) {
    const Linear gain(sizes.restate(score).number);
    const Finiteness known(sizes.facts(), fixed_symbols);
    if (!known.is_bounded_above(gain) || !known.is_bounded_above(Linear().add(gain, -1))) throw Sizes::Unclear();
  }
  Position before;
  for (std::size_t slot = 0; slot < game.variables.size(); ++slot) before.push_back(sizes.variable(slot));
  return mapped(parts_of(game, route, outputs), [&](const Position& after) { return Descent{sizes, before, after}; });
}

/// A sum of natural parts of a position.
Measure total_of(const std::vector<std::pair<std::size_t, ExprPtr Sized::*>>& parts) {
  return [parts](const Descent& move, int gap) {
    const auto total = [&](const Position& position) {
      return make(Op::Add, mapped(parts, [&](const auto& part) { return position[part.first].*part.second; }));
    };
    return move.sizes.at_most(total(move.after), Linear(total(move.before)).plus(-gap));
  };
}

/// A list gets shorter; or it gets no longer, and the first member that changes falls. Requires natural members.
Measure shortlex(std::size_t coordinate, bool from_the_end) {
  return [=](const Descent& move, int gap) {
    Sized before = move.before[coordinate];
    Sized after = move.after[coordinate];
    if (!move.sizes.at_most(after.length, Linear(before.length))) return false;
    if (move.sizes.at_most(after.length, Linear(before.length).plus(-1))) return true;
    if (from_the_end) {
      std::ranges::reverse(before.pieces);
      std::ranges::reverse(after.pieces);
    }
    for (std::size_t i = 0; i < std::min(before.pieces.size(), after.pieces.size()); ++i) {
      const Sized::Piece& old = before.pieces[i];
      const Sized::Piece& fresh = after.pieces[i];
      if (!old.term || !fresh.term || old.is_member != fresh.is_member) return false;
      if (same(*old.term, *fresh.term)) continue;
      return old.is_member && move.sizes.at_most(fresh.term, Linear(old.term).plus(-1));
    }
    return gap == 0 && before.pieces.size() == after.pieces.size();
  };
}

std::vector<Measure> measures_of(const Game& game) {
  std::vector<Measure> measures;
  std::vector<std::pair<std::size_t, ExprPtr Sized::*>> amounts;
  for (std::size_t i = first_coordinate(game); i < game.variables.size(); ++i) {
    const Variable& coordinate = game.variables[i];
    if (!coordinate.is_signed) {
      amounts.emplace_back(i, coordinate.is_list ? &Sized::sum : &Sized::number);
      measures.push_back(total_of({amounts.back()}));
    }
    if (!coordinate.is_list) continue;
    measures.push_back(total_of({{i, &Sized::length}}));
    if (coordinate.is_signed) continue;
    measures.push_back(shortlex(i, false));
    measures.push_back(shortlex(i, true));
  }
  if (amounts.size() > 1) measures.push_back(total_of(amounts));
  return measures;
}

}  // namespace

bool is_evidently_well_formed_with_lists(Analysis& symbolic, const Game& game, const Rules& rules) {
  try {
    Sizes playing(symbolic);
    playing.declare(game.variables);
    const std::size_t fixed_symbols = playing.facts().box.size();
    playing.assume(game.where);
    for (const ExprPtr& ending : ending_conditions(game)) playing.assume(make(Op::Not, {ending}));
    std::vector<Descent> descents;
    for (const Route& route : rules.routes) {
      descents = concatenated(std::move(descents), descents_of(game, route, playing, fixed_symbols));
    }
    const auto lowers = [](const Descent& move, const Measure& measure, int gap) { return measure(move, gap); };
    return game.allows_endless_play || all_descend(std::move(descents), measures_of(game), lowers);
  } catch (const Sizes::Unclear&) {
    return false;
  }
}

}  // namespace gameproof::evaluator
