#include "lean/coordinates/mirror.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "core/text.hpp"
#include "core/vectors.hpp"
#include "lean/coordinates/mirrored_moves.hpp"
#include "lean/coordinates/rewriter.hpp"
#include "lean/deduction/hypotheses.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/syntax/declaration_printer.hpp"
#include "lean/syntax/formulas.hpp"

namespace gameproof::lean {
namespace {

using Names = std::vector<std::string>;

const Imports library = concatenated(members_library, {"Gameproof.Coordinates.Mirror"});

/// How many of a stratum's coordinates belong to the givens.
std::size_t given_coordinates(const Game& rules, const Copy& copy) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < rules.givens.size(); ++i) count += copy.frame[i].coordinates();
  return count;
}

Names own_coordinates(const Stratum& stratum, std::size_t givens) {
  const Names all = slot_names(stratum.scope);
  return {all.begin() + static_cast<std::ptrdiff_t>(givens), all.end()};
}

/// Takes `h : relation p q` apart, into a goal for each stratum.
std::string take_relation_apart(const Copy& copy, std::size_t givens) {
  const auto pattern = [&](const Stratum& stratum) {
    return in_angles(concatenated(own_coordinates(stratum, givens), {"rfl", "rfl"}));
  };
  return "rcases h with " + joined(mapped(copy.strata, pattern), " | ");
}

class MirrorProof {
 public:
  MirrorProof(Development& development, Copy copy) : development_(development), mirror_({std::move(copy)}) {}

  Mirror run() {
    add_relation();
    const std::string games =
        fmt::format("{} {} {}", game_at(development_, copy_.source, terms(copy_.strata[0].values)),
                    game_at(development_, copy_.game, {}), relation());
    mirror_.theorem = for_each_stratum("Game.Mirror " + games, library, [&](std::size_t at) { return agreement(at); });
    if (!has_scores(rules_)) return std::move(mirror_);
    mirror_.same_gains = for_each_stratum(
        "Game.SameGains " + games, {"Gameproof.Coordinates.Values"},
        [&](std::size_t at) { return "fun gain => " + mirrored_moves(development_, mirror_, at, true); });
    return std::move(mirror_);
  }

 private:
  Names terms(const Exprs& exprs) const {
    return mapped(exprs, [&](const ExprPtr& expr) { return development_.term(expr); });
  }

  std::string relation() const { return applied(mirror_.relation, slot_names(givens_)); }
  std::string source_of(const Stratum& stratum) const { return position_at(rules_, terms(stratum.values)); }
  std::string copy_of(const Stratum& stratum) const {
    return tuple_of(terms(coordinates_at(copy_.frame, stratum.values)));
  }

  void add_relation() {
    const auto pairs = [&](const Stratum& stratum) {
      const std::string members = integer_binders(givens_, stratum.scope);
      return fmt::format("({}{} = p ∧ {} = q)", members.empty() ? "" : "∃" + members + ", ", source_of(stratum),
                         copy_of(stratum));
    };
    mirror_.relation =
        development_.add_definition("relation",
                                    fmt::format("{} (p : {}) (q : {}) : Prop", integer_binders(0, givens_),
                                                tuple_type(coordinates_of(rules_)), tuple_type(game_.variables)),
                                    joined(mapped(copy_.strata, pairs), " ∨ "));
    for (const Stratum& stratum : copy_.strata) {
      const std::string proof = in_angles(concatenated(own_coordinates(stratum, givens_), {"rfl", "rfl"}));
      mirror_.related.push_back(
          development_.add_theorem("related",
                                   fmt::format("{} : {} {} {}", integer_binders(0, stratum.scope), relation(),
                                               source_of(stratum), copy_of(stratum)),
                                   choice_proof(proof, mirror_.related.size(), copy_.strata.size())));
    }
  }

  /// For a statement that unfolds to `∀ p q, relation p q → ...`.
  std::string for_each_stratum(const std::string& statement, const Imports& imports,
                               const std::function<std::string(std::size_t)>& proof_at) {
    std::string proof = "by\n  intro p q h\n  " + take_relation_apart(copy_, givens_);
    for (std::size_t i = 0; i < copy_.strata.size(); ++i) proof += "\n  · exact " + proof_at(i);
    return development_.add_theorem("mirror", fmt::format("{} : {}", integer_binders(0, givens_), statement), proof,
                                    imports);
  }

  /// That a formula of the source equals one of the copy. They have the same conjuncts once they are rewritten.
  std::string same_formula(const Stratum& stratum, const ExprPtr& in_source, const ExprPtr& in_copy) {
    const auto at = [&](const ExprPtr& formula, const Exprs& values) {
      return Rewriter(development_).rewrite(substitute(formula, values, stratum.scope), stratum.scope);
    };
    const Rewritten left = at(in_source, stratum.values);
    const Rewritten right = at(in_copy, coordinates_at(copy_.frame, stratum.values));
    const auto follows = [&](const ExprPtr& premise, const ExprPtr& goal) {
      return Hypotheses(development_, slot_names(stratum.scope), premise, "h").prove(goal);
    };
    const std::string reason = fmt::format("propext ⟨fun h => {}, fun h => {}⟩", follows(left.expr, right.expr),
                                           follows(right.expr, left.expr));
    return chained(left.proof, chained(equality(development_, left.expr, right.expr, reason), reversed(right.proof)));
  }

  std::string agreement(std::size_t index) {
    const Stratum& stratum = copy_.strata[index];
    const auto is_position = [](const Game& game) {
      return admits(game, make_variables(game.variables), game.variables.size());
    };
    std::string named = "rfl";
    for (std::size_t i = has_named_endings(rules_) ? rules_.endings.size() : 0; i-- > 0;) {
      named = applied("Game.same_ending",
                      {same_formula(stratum, rules_.endings[i].condition, game_.endings[i].condition), named});
    }
    const std::string position = same_formula(stratum, is_position(rules_), is_position(game_));
    const std::string over = same_formula(stratum, is_over(rules_), is_over(game_));
    return fmt::format("⟨{},\n      {},\n      Game.same_result {} rfl,\n      {}⟩", position, over, named,
                       mirrored_moves(development_, mirror_, index, false));
  }

  Development& development_;
  Mirror mirror_;
  const Copy& copy_ = mirror_.copy;
  const Game& rules_ = development_.module().games[copy_.source];
  const Game& game_ = development_.module().games[copy_.game];
  std::size_t givens_ = given_coordinates(rules_, copy_);
};

/// From a position `q` of the copy back to the source's.
std::string source_position(const Game& rules, const Layout& frame) {
  std::size_t width = 0;
  for (const lists::fixed::Room& room : frame) width += room.coordinates();
  Names values;
  std::size_t next = 0;
  for (const lists::fixed::Room& room : frame) {
    Names own;
    while (own.size() < room.coordinates()) own.push_back(part_proof("q", next++, width));
    const std::string members = "[" + joined(Names(own.begin() + (room.is_padded ? 1 : 0), own.end())) + "]";
    values.push_back(room.is_padded ? fmt::format("(List.take {}.toNat {})", own[0], members)
                     : room.length  ? members
                                    : own[0]);
  }
  return position_at(rules, values);
}

WholeCopy write_whole_copy(Development& development, GameId source) {
  const Game& rules = development.module().games[source];
  const std::size_t givens = rules.givens.size();
  const Names slots = slot_names(rules.variables.size());
  const Names own(slots.begin() + std::ssize(rules.givens), slots.end());
  const Lengths lengths(development, givens, coordinates_of(rules),
                        admits(rules, make_variables(rules.variables), slots.size()));
  std::vector<Layout> layouts =
      mapped(lengths.layouts(), [&](const Layout& at) { return concatenated(Layout(givens), at); });
  if (layouts.empty()) throw NoProof("it has no position");
  const Mirror& mirror = mirror_of(development, source, layouts);

  const Names given_names = first_few(slots, givens);
  const std::string relation = applied(mirror.relation, given_names);
  const std::string tactic = lengths.take_apart(own, "h", [&](std::size_t at, const Names& coordinates) {
    return "⟨_, " +
           applied(mirror.related[mirror.copy.stratum_of(layouts[at])], concatenated(given_names, coordinates)) + "⟩";
  });
  const std::string covers =
      development.add_theorem("covers",
                              fmt::format("{} : ∀ p, {}.position p → ∃ q, {} p q", integer_binders(0, givens),
                                          game_at(development, source, slots), relation),
                              fmt::format("by rintro {} h; {}", in_angles(own), tactic), library);
  const std::string determined =
      development.add_theorem("determined",
                              fmt::format("{} (p) (q) (h : {} p q) : {} = p", integer_binders(0, givens), relation,
                                          source_position(rules, mirror.copy.frame)),
                              fmt::format("by {} <;> rfl", take_relation_apart(mirror.copy, givens)));
  const std::string both = applied(mirror.theorem, given_names) + " " + applied(covers, given_names);
  return {mirror.copy.game, "Game.Mirror.ends " + both,
          fmt::format("Game.Mirror.finiteOptions {} _ {}", both, applied(determined, given_names))};
}

}  // namespace

const Mirror& mirror_of(Development& development, GameId source, const std::vector<Layout>& layouts) {
  auto& mirrors = development.state<std::deque<Mirror>>();
  for (const Mirror& mirror : mirrors) {
    const auto is_covered = [&](const Layout& at) { return mirror.copy.stratum_of(at) < mirror.copy.strata.size(); };
    if (mirror.copy.source == source && std::ranges::all_of(layouts, is_covered)) return mirror;
  }
  return mirrors.emplace_back(MirrorProof(development, make_copy(development, source, layouts)).run());
}

Names givens_at(Development& development, const Mirror& mirror, const Exprs& arguments) {
  const std::size_t givens = given_coordinates(development.module().games[mirror.copy.source], mirror.copy);
  return mapped(first_few(coordinates_at(mirror.copy.frame, arguments), givens),
                [&](const ExprPtr& given) { return development.term(given); });
}

std::string related_at(Development& development, const Mirror& mirror, const Exprs& arguments) {
  const Layout layout = layout_at(development.module().games[mirror.copy.source], arguments);
  return applied(mirror.related[mirror.copy.stratum_of(layout)],
                 mapped(coordinates_at(layout, arguments), [&](const ExprPtr& at) { return development.term(at); }));
}

std::optional<WholeCopy> whole_copy(Development& development, GameId source) {
  const Game& rules = development.module().games[source];
  if (!has_list(rules.variables) || has_list(first_few(rules.variables, rules.givens.size()))) return std::nullopt;
  try {
    return write_whole_copy(development, source);
  } catch (const NoProof&) {
    return std::nullopt;
  }
}

}  // namespace gameproof::lean
