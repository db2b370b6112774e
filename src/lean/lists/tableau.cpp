#include "lean/lists/tableau.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/vectors.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/lists/by_summaries.hpp"
#include "lean/lists/forms.hpp"
#include "lean/lists/members.hpp"
#include "lean/lists/summariser.hpp"
#include "lean/syntax/operator_sets.hpp"

namespace gameproof::lean::summaries {
namespace {

constexpr std::size_t most_cases = 96;
constexpr std::size_t most_exposures = 4;

/// The side of a list equation that is a variable which the other side does not mention.
std::optional<std::size_t> solved_side(const Expr& formula) {
  for (std::size_t side = 0; formula.op == Op::EqualLists && side < 2; ++side) {
    const ExprPtr& variable = formula.args[side];
    if (variable->op == Op::Variable && !mentions_any(formula.args[1 - side], {variable})) return side;
  }
  return std::nullopt;
}

/// The same fact as a disjunction of two, if it has cases.
std::optional<Fact> as_cases(const Fact& fact) {
  const bool is_denied = fact.formula->op == Op::Not;
  const Expr& node = is_denied ? *fact.formula->args[0] : *fact.formula;
  const Exprs& args = node.args;
  const auto by = [&](const std::string& lemma, const Exprs& one, const Exprs& other) {
    return Fact{make(Op::Or, {make(Op::And, one), make(Op::And, other)}),
                applied(fmt::format("Fold.{}{}_cases", is_denied ? "not_" : "", lemma), {fact.proof})};
  };
  const auto as_said = [&](const ExprPtr& part) { return is_denied ? denied(part) : part; };
  if (node.op == Op::If) return by("ite", {args[0], as_said(args[1])}, {denied(args[0]), as_said(args[2])});
  if (node.op == Op::Iff)
    return by("iff", {args[0], as_said(args[1])}, {denied(args[0]), is_denied ? args[1] : denied(args[1])});
  if (is_denied && node.op == Op::And) return by("and", {denied(args[0])}, {args[0], denied(after_first(node))});
  if (!is_denied && node.op == Op::Implies) return by("implies", {denied(args[0])}, {args[1]});
  if (!is_denied && node.op == Op::Or) return Fact{make(Op::Or, {args[0], after_first(node)}), fact.proof};
  return std::nullopt;
}

/// A list variable whose first or last member is asked about.
struct Exposure {
  ExprPtr list;
  bool is_at_front = true;
};

std::optional<Exposure> exposure_at(const Expr& node) {
  const auto end_of = [](const ExprPtr& list, bool is_at_front) -> std::optional<Exposure> {
    const Exprs pieces = pieces_of(list);
    const ExprPtr end = pieces.empty() ? nullptr : is_at_front ? pieces.front() : pieces.back();
    if (!end || end->op != Op::Variable || end->type != Type::List) return std::nullopt;
    return Exposure{end, is_at_front};
  };
  if (node.op == Op::Tail) return end_of(node.args[0], true);
  if (node.op == Op::Index && node.args[1]->op == Op::Number) {
    const Exprs pieces = pieces_of(node.args[0]);
    const auto list = std::ranges::find(pieces, Type::List, &Expr::type);
    return list == pieces.end() ? std::nullopt : end_of(*list, true);
  }
  if (node.op == Op::EqualLists) {
    const Exprs pattern = pieces_of(node.args[1]);
    if (pattern.empty() || pattern.front()->type != Type::List) return end_of(node.args[0], true);
    return pattern.back()->type != Type::List ? end_of(node.args[0], false) : std::nullopt;
  }
  const auto list = std::ranges::find(node.args, Type::List, &Expr::type);
  return node.op == Op::Call && list != node.args.end() ? end_of(*list, true) : std::nullopt;
}

/// One branch. Those below it are copies.
class Branch {
 public:
  Branch(Workspace& workspace, Problem problem, std::size_t& cases, std::size_t exposures)
      : workspace_(workspace), problem_(std::move(problem)), cases_(cases), exposures_(exposures) {}

  std::string run() {
    if (++cases_ > most_cases) throw NoProof("it falls into too many cases");
    do {
      const Facts given = std::exchange(facts_, {});
      for (const Fact& fact : given) add({reduced(workspace_, fact.formula), fact.proof});
    } while (substitute() || zip());
    return block_.close(finish());
  }

 private:
  /// Adds the parts of a fact, with a name for each value that it says there is.
  void add(const Fact& fact) {
    const Expr& node = *fact.formula;
    if (node.op == Op::Not && add_denial(*node.args[0], fact.proof)) return;
    if (node.op == Op::And) {
      const std::string whole = block_.name(fact.proof);
      for (std::size_t i = 0; i < node.args.size(); ++i) add({node.args[i], projection(whole, i, node.args.size())});
      return;
    }
    if (node.op == Op::Exists && !list_read_by(node)) return add(witnessed(node, fact.proof));
    const std::optional<MemberFact> of_members = as_member_fact(workspace_, fact);
    if (const std::optional<Rewrite> parts = of_members ? by_parts(workspace_, of_members->fold) : std::nullopt) {
      return add(rewritten(fact, {reduced(workspace_, parts->result), parts->proof}));
    }
    const auto is_same = [&](const Fact& known) { return alike(*known.formula, node); };
    if (!is_true(node) && std::ranges::none_of(facts_, is_same))
      facts_.push_back({fact.formula, block_.name(fact.proof)});
  }

  /// False if it has no parts.
  bool add_denial(const Expr& node, const std::string& proof) {
    if (node.op == Op::Not) {
      add({node.args[0], fmt::format("(Classical.not_not.1 {} :)", proof)});
    } else if (node.op == Op::Or) {
      add({make(Op::And, {denied(node.args[0]), denied(after_first(node))}), fmt::format("(not_or.1 {} :)", proof)});
    } else if (node.op == Op::Implies) {
      add({make(Op::And, {node.args[0], denied(node.args[1])}), fmt::format("(Classical.not_imp.1 {} :)", proof)});
    } else if (node.op == Op::Forall && !list_read_by(node)) {
      add(witnessed(node, proof));
    } else if (node.op == Op::Truth) {
      if (is_true(node)) add({make_truth(false), applied(proof, {"True.intro"})});
    } else {
      return false;
    }
    return true;
  }

  /// From a proof of a `∃`, or of the denial of a `∀`.
  Fact witnessed(const Expr& binder, std::string proof) {
    const bool is_universal = binder.op == Op::Forall || binder.op == Op::ForallIn;
    const Exprs variables = terms_.fresh(binder.bound);
    for (const ExprPtr& variable : variables) {
      proof = block_.obtain({variable}, is_universal ? fmt::format("(Classical.not_forall.1 {} :)", proof) : proof);
      if (problem_.repeats) problem_.guesses[0].emplace(variable->name, variable);
    }
    const ExprPtr matrix = matrix_of(terms_, binder, variables);
    return {is_universal ? denied(matrix) : matrix, proof};
  }

  /// Puts a pattern such as `l ++ [x] ++ r` in the place of a list that it equals.
  bool substitute() {
    const auto found =
        std::ranges::find_if(facts_, [](const Fact& fact) { return solved_side(*fact.formula).has_value(); });
    if (found == facts_.end()) return false;
    const std::size_t side = solved_side(*found->formula).value();
    const ExprPtr variable = found->formula->args[side];
    const lists::Bindings value = {{variable->index, found->formula->args[1 - side]}};
    const std::string equation = side == 0 ? found->proof : applied("Eq.symm", {found->proof});
    facts_.erase(found);
    for (Fact& fact : facts_) {
      if (!mentions_any(fact.formula, {variable})) continue;
      fact = {terms_.replace(fact.formula, value),
              applied("Fold.transport", {workspace_.function({variable}, fact.formula), equation, fact.proof})};
    }
    for (Guess& guess : problem_.guesses) {
      for (auto& [name, term] : guess) term = terms_.replace(term, value);
    }
    return true;
  }

  /// Lets two lists of one length be read side by side, where some fact does so.
  bool zip() {
    const auto is_pairing = [](const Expr& node) { return node.op == Op::AddLists || node.op == Op::SubtractLists; };
    if (!contains(*make(Op::And, mapped(facts_, &Fact::formula)), is_pairing)) return false;
    const auto is_length = [](const ExprPtr& side) {
      return side->op == Op::Length && side->args[0]->op == Op::Variable;
    };
    for (Fact& fact : facts_) {
      const Exprs sides = fact.formula->args;
      if (fact.formula->op != Op::Equal || !std::ranges::all_of(sides, is_length) || alike(*sides[0], *sides[1]))
        continue;
      const Exprs paired = {sides[0]->args[0], sides[1]->args[0]};
      const Exprs sources = terms_.fresh({{"places", true, true}, {"first", true, true}, {"second", true, true}});
      const ExprPtr place = terms_.fresh({.name = "i", .is_signed = true});
      const auto is_read = [&](std::size_t side) {
        const ExprPtr member = make(Op::Index, {sources[side + 1], place});
        return make(Op::EqualLists,
                    {paired[side], terms_.fold(Op::CollectIn, place, sources[0], make_truth(true), member)});
      };
      const std::string exist = applied("Fold.zipped", concatenated(workspace_.texts(paired), {fact.proof}));
      fact = {make(Op::And, {is_read(0), is_read(1)}), block_.obtain(sources, exist)};
      return true;
    }
    return false;
  }

  /// Whether a case of the formula, or of its denial, names a value that has to do with lists.
  bool has_witness(const ExprPtr& formula, bool holds) const {
    const Exprs& args = formula->args;
    const Op op = formula->op;
    if (op == (holds ? Op::Exists : Op::Forall)) return workspace_.has_lists(*formula) && !list_read_by(*formula);
    if (op == Op::EqualLists) return holds && solved_side(*formula);
    if (op == Op::Not) return has_witness(args[0], !holds);
    if (op == Op::Implies) return has_witness(args[0], !holds) || has_witness(args[1], holds);
    const auto in_part = [&](const ExprPtr& part) {
      return has_witness(part, holds) || (op == Op::Iff && has_witness(part, !holds));
    };
    return is_one_of(op, {Op::And, Op::Or, Op::If, Op::Iff}) && std::ranges::any_of(args, in_part);
  }

  std::string finish() {
    for (const Fact& fact : facts_) {
      if (is_false(*fact.formula)) return fact.proof;
      const auto denies_it = [&](const Fact& other) { return alike(*other.formula, *denied(fact.formula)); };
      const auto denial = std::ranges::find_if(facts_, denies_it);
      if (denial != facts_.end()) return applied(denial->proof, {fact.proof});
    }
    for (std::size_t i = 0; i < facts_.size(); ++i) {
      const std::optional<Fact> cases = as_cases(facts_[i]);
      if (cases && has_witness(facts_[i].formula, true)) return by_cases(i, *cases);
    }
    try {
      const Facts instances = flattened(
          mapped(facts_, [&](const Fact& fact) { return instances_of(workspace_, fact, problem_.guesses, facts_); }));
      const Facts unfolded = concatenated(instances, equations_for(workspace_, instances));
      return refute_by_summaries(workspace_, concatenated(unfolded, facts_about_members(workspace_, unfolded)));
    } catch (const NoProof&) {
      if (std::optional<std::string> proof = by_looking_closer()) return *proof;
      throw;
    }
  }

  /// Empty if there is nothing more to take apart.
  std::optional<std::string> by_looking_closer() {
    if (const std::optional<Exposure> exposure = exposures_ < most_exposures ? first_exposure() : std::nullopt) {
      ++exposures_;
      facts_.push_back(shapes_of(*exposure));
      return by_cases(facts_.size() - 1, facts_.back());
    }
    for (std::size_t i = 0; i < facts_.size(); ++i) {
      const Fact& fact = facts_[i];
      const Expr& node = fact.formula->op == Op::Not ? *fact.formula->args[0] : *fact.formula;
      if (node.op == (fact.formula->op == Op::Not ? Op::ForallIn : Op::ExistsIn))
        return with(i, witnessed(node, fact.proof));
      const auto is_about_members = [](const Expr& part) { return part.op == Op::ForallIn || part.op == Op::ExistsIn; };
      const std::optional<Fact> cases = as_cases(fact);
      const bool has_exists =
          contains(node, [](const Expr& part) { return part.op == Op::Exists && has_list(part.bound); });
      if (cases && !has_exists && contains(node, is_about_members)) return by_cases(i, *cases);
    }
    return std::nullopt;
  }

  std::optional<Exposure> first_exposure() const {
    const Exprs formulas = mapped(facts_, &Fact::formula);
    const Exprs variables = lists::free_variables(formulas);
    std::optional<Exposure> found;
    contains(*make(Op::And, formulas), [&](const Expr& node) {
      found = exposure_at(node);
      if (found && !has_alike(variables, *found->list)) found.reset();
      return found.has_value();
    });
    return found;
  }

  Fact shapes_of(const Exposure& exposure) {
    const Exprs parts = terms_.fresh({{"member'", true}, {"rest'", true, true}});
    const Exprs ordered = exposure.is_at_front ? parts : Exprs{parts[1], parts[0]};
    const auto is = [&](const ExprPtr& shape) { return make(Op::EqualLists, {exposure.list, shape}); };
    const ExprPtr is_longer = terms_.quantify(Op::Exists, ordered, make_truth(true), is(from_pieces(ordered)));
    return {make(Op::Or, {is(make(Op::List, {})), is_longer}),
            workspace_.applied_to(exposure.is_at_front ? "Fold.front_cases" : "Fold.back_cases", {exposure.list})};
  }

  std::string with(std::size_t place, const Fact& fact) {
    Problem below = problem_;
    below.facts[place] = fact;
    return Branch(workspace_, std::move(below), cases_, exposures_).run();
  }

  std::string by_cases(std::size_t place, const Fact& cases) {
    const std::string name = workspace_.hypothesis();
    const std::string first = with(place, {cases.formula->args[0], name});
    const std::string second = with(place, {cases.formula->args[1], name});
    return fmt::format("(Or.elim ({0} :) (fun {1} =>\n    {2}) fun {1} =>\n    {3})", cases.proof, name, first, second);
  }

  Workspace& workspace_;
  Terms& terms_ = workspace_.terms;
  Problem problem_;
  Facts& facts_ = problem_.facts;
  std::size_t& cases_;
  std::size_t exposures_;
  Block block_{workspace_};
};

}  // namespace

std::string refute(Workspace& workspace, Problem problem) {
  if (problem.repeats) problem.guesses.insert(problem.guesses.begin(), Guess());
  std::size_t cases = 0;
  return Branch(workspace, std::move(problem), cases, 0).run();
}

std::string show(Workspace& workspace, Facts facts, const ExprPtr& goal, const Facts& later) {
  const std::string fails = workspace.hypothesis();
  facts.push_back({denied(goal), fails});
  return fmt::format("(Classical.byContradiction fun {} =>\n    {})", fails,
                     refute(workspace, {concatenated(facts, later)}));
}

}  // namespace gameproof::lean::summaries
