#include "lean/coordinates/copy.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/vectors.hpp"
#include "lean/coordinates/rewriter.hpp"
#include "lean/deduction/hypotheses.hpp"
#include "lean/syntax/formulas.hpp"
#include "lists/fixed_length/writer.hpp"

namespace gameproof::lean {
namespace {

constexpr std::size_t most_strata = 9;
constexpr std::size_t most_moves = 64;

lists::fixed::Bindings as_bindings(const Exprs& arguments) {
  return mapped(arguments, [](const ExprPtr& argument) {
    const bool is_list = argument->type == Type::List;
    if (is_list && argument->op != Op::List) throw NoProof("the length of a move's target depends on a condition");
    return lists::fixed::Binding{is_list ? argument->args : Exprs{argument}, is_list};
  });
}

/// A game needs a coordinate, so its last list is padded if it is empty.
Layout frame_around(const std::vector<Stratum>& strata) {
  Layout frame = strata[0].layout;
  for (const Stratum& stratum : strata) {
    for (std::size_t i = 0; i < frame.size(); ++i) {
      frame[i].is_padded = frame[i].is_padded || frame[i].length != stratum.layout[i].length;
      frame[i].length = std::max(frame[i].length, stratum.layout[i].length);
    }
  }
  if (frame.back().length == 0) frame.back().is_padded = true;
  return frame;
}

/// The places of the coordinates that are members of lists of natural numbers.
std::vector<std::size_t> amounts_among(const std::vector<Variable>& variables, const Layout& layout) {
  std::vector<std::size_t> amounts;
  for (const ExprPtr& value : written_out(variables, layout, 0)) {
    for (const ExprPtr& member : value->args) amounts.push_back(member->index);
  }
  const std::vector<Variable> coordinates = lists::fixed::coordinates_of(variables, layout);
  return filtered(amounts, [&](std::size_t place) { return !coordinates[place].is_signed; });
}

class CopyMaker {
 public:
  CopyMaker(Development& development, GameId source) : development_(development), copy_({.source = source}) {}

  Copy run(const std::vector<Layout>& starts) {
    for (const Layout& start : starts) reach(start);
    std::size_t done = 0;
    while (done < copy_.strata.size()) {  // The moves may reach more of them.
      const Stratum stratum = copy_.strata[done];
      std::vector<WrittenWay> ways = mapped(ways_of(rules_), [&](const Way& way) { return written(stratum, way); });
      copy_.strata[done++].ways = std::move(ways);
    }
    copy_.frame = frame_around(copy_.strata);
    game_.name = rules_.name;
    game_.variables = lists::fixed::coordinates_of(rules_.variables, copy_.frame);
    game_.is_misere = rules_.is_misere;
    game_.allows_endless_play = rules_.allows_endless_play;
    add_conditions();
    for (Stratum& stratum : copy_.strata) add_moves(stratum);
    copy_.game = development_.module().add(std::move(game_));
    return std::move(copy_);
  }

 private:
  void reach(const Layout& layout) {
    if (copy_.stratum_of(layout) < copy_.strata.size()) return;
    if (copy_.strata.size() == most_strata) {
      throw NoProof(fmt::format("the lists of `{}` reach too many lengths to be written out in Lean", rules_.name));
    }
    copy_.strata.push_back({layout, lists::fixed::coordinates_of(rules_.variables, layout).size(),
                            written_out(rules_.variables, layout, 0)});
  }

  Rewritten rewritten(const ExprPtr& expr, const Exprs& values, std::size_t scope) const {
    return Rewriter(development_).rewrite(substitute(expr, values, scope), scope);
  }

  WrittenWay written(const Stratum& stratum, const Way& way) {
    const Move& move = rules_.moves[way.move];
    Exprs values = stratum.values;
    std::size_t scope = stratum.scope;
    for (const Variable& parameter : move.variables) values.push_back(make_reference(scope++, parameter));
    WrittenWay result = {way,
                         {development_, stratum.scope, move.variables, substitute(way.condition(), values, scope)}};
    result.instances = mapped(result.lengths.layouts(), [&](const Layout& at) { return instance(stratum, way, at); });
    return result;
  }

  Instance instance(const Stratum& stratum, const Way& way, const Layout& layout) {
    const Move& move = rules_.moves[way.move];
    const std::vector<Variable> parameters = lists::fixed::coordinates_of(move.variables, layout);
    Instance result = {stratum.scope + parameters.size(),
                       concatenated(stratum.values, written_out(move.variables, layout, stratum.scope))};
    const auto here = [&](const ExprPtr& expr) { return rewritten(expr, result.values, result.scope); };
    result.condition = here(way.condition());
    result.cases =
        cases_of(development_, stratum.scope, parameters, result.condition.expr, amounts_among(move.variables, layout));
    if (result.cases.all.empty()) return result;
    moves_ += result.cases.all.size();
    if (moves_ > most_moves)
      throw NoProof(fmt::format("`{}` has too many moves to be written out in Lean", rules_.name));
    result.target = mapped(way.target->args, here);
    result.score = here(move.score ? move.score : make_number(0));
    reach(layout_at(rules_, mapped(result.target, &Rewritten::expr)));
    return result;
  }

  /// The stratum's coordinates among the copy's, and that the lengths are the stratum's.
  std::pair<Exprs, Exprs> within_frame(const Stratum& stratum) const {
    const Exprs own = coordinates_at(copy_.frame, stratum.values);
    Exprs coordinates;
    Exprs lengths;
    std::size_t first = 0;
    for (std::size_t i = 0; i < copy_.frame.size(); first += copy_.frame[i++].coordinates()) {
      const std::size_t end = first + stratum.layout[i].coordinates() + (copy_.frame[i].is_padded ? 1 : 0);
      for (std::size_t slot = first; slot < end; ++slot) {
        const ExprPtr coordinate = make_reference(slot, game_.variables[slot]);
        const bool is_length = own[slot]->op == Op::Number;
        (is_length ? lengths : coordinates)
            .push_back(is_length ? make(Op::Equal, {coordinate, own[slot]}) : coordinate);
      }
    }
    return {coordinates, lengths};
  }

  /// An `if` for each length, if the lengths are coordinates.
  ExprPtr by_stratum(const std::function<ExprPtr(const Stratum&)>& term, ExprPtr otherwise) const {
    for (const Stratum& stratum : copy_.strata) {
      const auto [coordinates, lengths] = within_frame(stratum);
      const ExprPtr here = substitute(term(stratum), coordinates, game_.variables.size());
      otherwise = lengths.empty() ? here : make(Op::If, {make(Op::And, lengths), here, otherwise});
    }
    return otherwise;
  }

  void add_conditions() {
    const auto copied = [&](const ExprPtr& expr, const ExprPtr& otherwise) {
      return by_stratum([&](const Stratum& at) { return rewritten(expr, at.values, at.scope).expr; }, otherwise);
    };
    const auto position = [&](const Stratum& at) {
      const auto says_something = [&](const ExprPtr& part) { return constant_value(development_, part) != 1; };
      return make(Op::And, filtered(conjuncts(rewritten(rules_.where, at.values, at.scope).expr), says_something));
    };
    game_.where = by_stratum(position, make_truth(false));
    for (const Ending& ending : rules_.endings) {
      game_.endings.push_back({copied(ending.condition, make_truth(false)), ending.outcome});
    }
    try {
      game_.decreases = mapped(rules_.decreases, [&](const ExprPtr& term) { return copied(term, make_number(0)); });
    } catch (const NoProof&) {
      game_.decreases.clear();  // The provers may find a measure of their own.
    }
  }

  void add_moves(Stratum& stratum) {
    for (WrittenWay& way : stratum.ways) {
      for (Instance& instance : way.instances) {
        instance.first_move = game_.moves.size();
        for (const Case& part : instance.cases.all) add_move(stratum, rules_.moves[way.way.move], instance, part);
      }
    }
  }

  void add_move(const Stratum& stratum, const Move& source, const Instance& instance, const Case& part) {
    auto [renamed, conditions] = within_frame(stratum);
    std::size_t scope = game_.variables.size();
    for (const Variable& parameter : part.variables) renamed.push_back(make_reference(scope++, parameter));
    conditions = concatenated(std::move(conditions), conjuncts(substitute(part.where, renamed, scope)));
    const ExprPtr target = make(Op::Tuple, coordinates_at(copy_.frame, mapped(instance.target, &Rewritten::expr)));
    const Exprs renaming = renamed;
    const auto here = [&](const ExprPtr& expr) {
      return substitute(substitute(expr, part.values, renaming.size()), renaming, scope);
    };
    const std::string name = fmt::format("{}_{}", source.name, game_.moves.size() + 1);
    game_.moves.push_back({{.name = name, .variables = part.variables, .where = make(Op::And, conditions)},
                           here(target),
                           has_scores(rules_) ? here(instance.score.expr) : nullptr});
  }

  Development& development_;
  Copy copy_;
  const Game& rules_ = development_.module().games[copy_.source];
  Game game_;
  std::size_t moves_ = 0;
};

}  // namespace

std::size_t Copy::stratum_of(const Layout& layout) const {
  return static_cast<std::size_t>(std::ranges::find(strata, layout, &Stratum::layout) - strata.begin());
}

Layout layout_at(const Game& game, const Exprs& arguments) {
  return lists::fixed::layout_of(game, as_bindings(arguments));
}

Exprs coordinates_at(const Layout& layout, const Exprs& arguments) {
  return lists::fixed::spread(layout, as_bindings(arguments));
}

Copy make_copy(Development& development, GameId source, const std::vector<Layout>& starts) {
  const Game& rules = development.module().games[source];
  if (splits_heaps(rules)) throw NoProof(fmt::format("`{}` both splits heaps and has lists in its rules", rules.name));
  return CopyMaker(development, source).run(starts);
}

}  // namespace gameproof::lean
