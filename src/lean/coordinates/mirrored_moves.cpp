#include "lean/coordinates/mirrored_moves.hpp"

#include <fmt/core.h>

#include <map>

#include "core/text.hpp"
#include "core/vectors.hpp"
#include "lean/coordinates/rewriter.hpp"
#include "lean/deduction/hypotheses.hpp"
#include "lean/development/plain_games.hpp"

namespace gameproof::lean {
namespace {

using Names = std::vector<std::string>;

class MoveProofs {
 public:
  MoveProofs(Development& development, const Mirror& mirror, const Stratum& stratum, bool has_gain)
      : development_(development), mirror_(mirror), stratum_(stratum), has_gain_(has_gain) {}

  std::string run() {
    std::vector<Names> forth;
    for (const WrittenWay& way : stratum_.ways) {
      forth.push_back(mapped(way.instances, [&](const Instance& instance) { return add_theorems(way.way, instance); }));
    }
    const auto forth_by = [&](std::size_t way, const Names& parameters) {
      return stratum_.ways[way].lengths.take_apart(parameters, "holds", [&](std::size_t at, const Names& members) {
        return applied(forth[way][at], flattened<std::string>({slots_, members, gain(), {"holds"}, gained()}));
      });
    };
    const auto back_by = [&](std::size_t way, const Names& parameters) { return back(way, parameters); };
    const std::string first = both_ways(source_, fmt::format("∃ q, {} ∧ {} target q", moves(copy_, "q"), relation_),
                                        take_move_apart(rules_, has_gain_, forth_by));
    const std::string second = both_ways(copy_, fmt::format("∃ p, {} ∧ {} p target", moves(source_, "p"), relation_),
                                         take_move_apart(game_, has_gain_, back_by));
    return in_angles({first, second});
  }

 private:
  /// A game, and a position in it.
  struct Place {
    std::string game;
    std::string position;
  };

  /// What the way back needs for one of the copy's moves.
  struct Origin {
    const Way* way;
    const Instance* instance;
    const Case* part;
    std::string same_condition;
    std::string same_score;
    std::string related;
  };

  Names terms(const Exprs& exprs) const {
    return mapped(exprs, [&](const ExprPtr& expr) { return development_.term(expr); });
  }

  Names gain() const { return has_gain_ ? Names{"gain"} : Names(); }
  Names gained() const { return has_gain_ ? Names{"gained"} : Names(); }
  std::string gain_binder() const { return has_gain_ ? " (gain : Int)" : ""; }

  std::string moves(const Place& from, const std::string& target) const {
    const std::string rule = fmt::format("{}.rule {} {}", from.game, from.position, target);
    return has_gain_ ? fmt::format("({} ∧ {}.gains {} {} gain)", rule, from.game, from.position, target) : rule;
  }

  std::string moves_proof(const Game& game, const Way& way, const Names& parameters) const {
    const std::string rule = put_move_together(game, way, parameters, false);
    return has_gain_ ? in_angles({rule, put_move_together(game, way, parameters, true)}) : rule;
  }

  std::string both_ways(const Place& from, const std::string& conclusion, const std::string& tactic) {
    const std::string signature =
        fmt::format("{}{} (target) (h : {}.{} {} target{}) : {}", integer_binders(0, slots_.size()), gain_binder(),
                    from.game, has_gain_ ? "gains" : "rule", from.position, has_gain_ ? " gain" : "", conclusion);
    return applied(development_.add_theorem("moves", signature, "by\n  " + tactic, members_library),
                   concatenated(slots_, gain()));
  }

  /// The copy's move with this index, at the stratum's coordinates and then its parameters.
  Way copied_way(std::size_t move) const {
    Way way = copied_ways_[move];
    Exprs values = coordinates_at(mirror_.copy.frame, stratum_.values);
    std::size_t scope = stratum_.scope;
    for (const Variable& parameter : game_.moves[move].variables) values.push_back(make_reference(scope++, parameter));
    way.parts = mapped(way.parts, [&](const ExprPtr& part) { return substitute(part, values, scope); });
    return way;
  }

  std::string add_equality(const Instance& instance, const ExprPtr& before, const Rewritten& after) {
    const std::string signature = fmt::format("{} : {} = {}", integer_binders(0, instance.scope),
                                              development_.term(before), development_.term(after.expr));
    return development_.add_theorem("written", signature, after.proof.empty() ? "rfl" : after.proof, members_library);
  }

  /// Gives the theorem for the way forth, and notes the ways back.
  std::string add_theorems(const Way& way, const Instance& instance) {
    const auto here = [&](const ExprPtr& expr) { return substitute(expr, instance.values, instance.scope); };
    const Names slots = slot_names(instance.scope);
    const ExprPtr score = here(rules_.moves[way.move].score ? rules_.moves[way.move].score : make_number(0));
    const std::string target = position_at(rules_, terms(here(way.target)->args));
    const std::string signature = fmt::format("{}{} (h : {}){} : ∃ q, {} ∧ {} {} q", integer_binders(0, instance.scope),
                                              gain_binder(), development_.term(here(way.condition())),
                                              has_gain_ ? " (gained : gain = " + development_.term(score) + ")" : "",
                                              moves(copy_, "q"), relation_, target);
    Origin origin = {&way, &instance, nullptr, add_equality(instance, here(way.condition()), instance.condition)};
    const std::string cover =
        fmt::format("{} (Eq.mp {} h)", applied(instance.cases.cover, slots), applied(origin.same_condition, slots));
    const std::string parameters = integer_binders(stratum_.scope, instance.scope);
    const auto motive = [&](const std::string& body) {
      return parameters.empty() ? "(" + body + ")" : "(fun" + parameters + " => " + body + ")";
    };
    if (instance.cases.all.empty())
      return development_.add_theorem("forth", signature, "False.elim (" + cover + " " + motive("False") + ")");

    const Exprs arguments = mapped(instance.target, &Rewritten::expr);
    const std::string copied = tuple_of(terms(coordinates_at(mirror_.copy.frame, arguments)));
    const auto relates = [&](const Names& source) {
      return fmt::format("{} {} {}", relation_, position_at(rules_, source), copied);
    };
    origin.related = development_.add_theorem(
        "related", fmt::format("{} : {} {} {}", integer_binders(0, instance.scope), relation_, target, copied),
        backwards(congruence(development_, instance.target, relates), related_at(development_, mirror_, arguments)),
        members_library);
    if (has_gain_) origin.same_score = add_equality(instance, score, instance.score);

    const std::string premise = has_gain_ ? "gain = " + development_.term(instance.score.expr) + " → " : "";
    std::string proof = cover + " " + motive(premise + moves(copy_, copied));
    std::size_t move = instance.first_move;
    for (const Case& part : instance.cases.all) {
      origin.part = &part;
      origins_[move] = origin;
      proof += "\n    " + case_forth(part, move++);
    }
    if (has_gain_) proof += " (Eq.trans gained " + applied(origin.same_score, slots) + ")";
    return development_.add_theorem("forth", signature,
                                    fmt::format("⟨{}, {}, {}⟩", copied, proof, applied(origin.related, slots)));
  }

  std::string case_forth(const Case& part, std::size_t move) const {
    const Names slots = slot_names(stratum_.scope + part.variables.size());
    const Names parameters(slots.begin() + std::ssize(slots_), slots.end());
    const Way way = copied_way(move);
    return fmt::format(
        "(fun {} => have holds := {}; {})", joined(flattened<std::string>({parameters, {"h"}, gained()}), " "),
        Hypotheses(development_, slots, part.premise, "h").prove(way.condition()), moves_proof(game_, way, parameters));
  }

  std::string back(std::size_t move, const Names& parameters) const {
    const Names names = concatenated(slots_, parameters);
    const Hypotheses known(development_, names, copied_way(move).condition(), "holds");
    const auto found = origins_.find(move);
    if (found == origins_.end())
      return "exact False.elim " + known.prove(make_truth(false));  // It is another stratum's.

    const Origin& origin = found->second;
    const auto text = [&](const ExprPtr& expr) { return development_.term(expr, names); };
    const Names values = mapped(origin.part->values, text);
    const Exprs& written = origin.instance->values;
    const Names own =
        mapped(Exprs(written.begin() + std::ssize(rules_.variables), written.end()),
               [&](const ExprPtr& value) { return text(substitute(value, origin.part->values, names.size())); });
    const std::string holds = applied(origin.part->theorem, concatenated(names, {known.prove(origin.part->premise)}));
    std::string tactic = fmt::format("have holds := Eq.mpr {} {}; ", applied(origin.same_condition, values), holds);
    if (has_gain_)
      tactic += fmt::format("have gained := Eq.trans gained (Eq.symm {}); ", applied(origin.same_score, values));
    return tactic + fmt::format("refine ⟨_, ?_, {}⟩; exact {}", applied(origin.related, values),
                                moves_proof(rules_, *origin.way, own));
  }

  Development& development_;
  const Mirror& mirror_;
  const Stratum& stratum_;
  bool has_gain_;
  const Game& rules_ = development_.module().games[mirror_.copy.source];
  const Game& game_ = development_.module().games[mirror_.copy.game];
  std::vector<Way> copied_ways_ = ways_of(game_);
  Names slots_ = slot_names(stratum_.scope);
  std::string relation_ = applied(mirror_.relation, givens_at(development_, mirror_, stratum_.values));
  Place source_ = {game_at(development_, mirror_.copy.source, terms(stratum_.values)),
                   position_at(rules_, terms(stratum_.values))};
  Place copy_ = {game_at(development_, mirror_.copy.game, {}),
                 tuple_of(terms(coordinates_at(mirror_.copy.frame, stratum_.values)))};
  std::map<std::size_t, Origin> origins_;
};

}  // namespace

std::string mirrored_moves(Development& development, const Mirror& mirror, std::size_t stratum, bool has_gain) {
  return MoveProofs(development, mirror, mirror.copy.strata[stratum], has_gain).run();
}

}  // namespace gameproof::lean
