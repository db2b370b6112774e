#include "lean/lists/summariser.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/limited.hpp"
#include "core/vectors.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/lists/forms.hpp"
#include "lean/lists/steps.hpp"

namespace gameproof::lean::summaries {
namespace {

using Kind = Fold::Kind;

/// A term has no summary, since it depends on a bound variable.
struct Dependent : std::exception {};

bool is_row_of_variables(const Expr& list) {
  return list.op == Op::Concat &&
         std::ranges::all_of(list.args, [](const ExprPtr& part) { return part->op == Op::Variable; });
}

/// `a + 0`, `a xor 0` and `a and true` are `a`.
Rewrite without_unit(Workspace& workspace, const ExprPtr& term) {
  if (term->args.size() != 2) return {term, ""};
  if (term->op == Op::And && is_true(*term->args[0]))
    return {term->args[1], workspace.applied_to("true_and", {term->args[1]})};
  const bool is_zero = lists::is_number(*term->args[1], 0);
  const char* lemma = term->op == Op::Add && is_zero                   ? "Fold.sum_drop"
                      : term->op == Op::Xor && is_zero                 ? "Fold.xor_drop"
                      : term->op == Op::And && is_true(*term->args[1]) ? "Fold.all_drop"
                                                                       : nullptr;
  return lemma == nullptr ? Rewrite{term, ""} : Rewrite{term->args[0], workspace.applied_to(lemma, {term->args[0]})};
}

}  // namespace

std::optional<MemberFact> as_member_fact(Workspace& workspace, const Fact& fact) {
  const std::optional<Fold> fold = as_fold(*fact.formula);
  if (!fold) return std::nullopt;
  bool has_fold = false;
  workspace.with_atoms(fold->body, [&](const ExprPtr& atom) {
    has_fold = has_fold || !mentions_any(atom, {fold->member});
    return atom;
  });
  return has_fold ? std::nullopt : std::optional(MemberFact{*fold, fact.proof});
}

Fact summary_is_natural(Workspace& workspace, const Summary& summary, const ExprPtr& part, const std::string& among) {
  const std::string each = fmt::format("(Fold.restrict {} {} :)", summary.is_natural.value(), among);
  return {is_at_least(summary.fold.over(part).term(workspace.terms), 0),
          fold_lemma(workspace, summary.fold, "nonneg", {workspace.text(part), each})};
}

Summariser::Summariser(Workspace& workspace, Block& block, const Facts& facts, bool merges)
    : workspace_(workspace), block_(block), merges_(merges) {
  for (const Fact& fact : facts) {
    if (std::optional<MemberFact> of_members = as_member_fact(workspace, fact)) {
      member_facts_.push_back(std::move(*of_members));
    } else {
      facts_.push_back(fact);
    }
  }
}

Facts Summariser::run() {
  const Facts plain = mapped(facts_, [&](const Fact& fact) { return rewritten(fact, rewrite(fact.formula)); });
  return concatenated(plain, ranges_);
}

bool Summariser::has_kept_all() const {
  Exprs seen;
  for (const Strand& strand : strands_) {
    for (const ExprPtr& part : pieces_of(strand.list)) {
      if (has_alike(seen, *part)) return false;
      seen.push_back(part);
      const auto is_lost = [&](const MemberFact& fact) {
        const auto is_same = [&](const MemberFact& kept) {
          return alike(*kept.fold.at(terms_, fact.fold.member), *fact.fold.body);
        };
        return alike(*fact.fold.list, *part) && std::ranges::none_of(strand.conditions, is_same);
      };
      if (std::ranges::any_of(member_facts_, is_lost)) return false;
    }
  }
  return true;
}

Rewrite Summariser::rewrite(const ExprPtr& expr) {
  if (!has_alike(finished_, *expr) && workspace_.is_atom(*expr)) return rewrite_atom(expr);
  return rewrite_within(expr, {}, std::identity());
}

Rewrite Summariser::rewrite_within(const ExprPtr& expr, const Exprs& varying,
                                   const std::function<ExprPtr(const ExprPtr&)>& build) {
  Exprs holes;
  std::vector<Rewrite> rewrites;
  const auto as_hole = [&](const ExprPtr& atom) {
    if (mentions_any(atom, varying)) return atom;
    rewrites.push_back(rewrite_atom(atom));
    return holes.emplace_back(terms_.fresh({.name = "hole", .is_signed = true}));
  };
  const ExprPtr context = build(workspace_.with_atoms(expr, as_hole, finished_));
  return workspace_.congruence(context, holes, rewrites);
}

Rewrite Summariser::continued(const Rewrite& step) {
  const Rewrite whole = followed_by(step, rewrite(reduced(workspace_, step.result)));
  return followed_by(whole, without_unit(workspace_, whole.result));
}

Rewrite Summariser::rewrite_atom(const ExprPtr& atom) {
  for (const auto& [term, rewrite] : known_) {
    if (alike(*term, *atom)) return rewrite;
  }
  Rewrite rewrite = rewrite_by_form(atom);
  if (mentions_any(atom, bound_)) return rewrite;
  rewrite.proof = block_.name(rewrite.proof);
  known_.emplace_back(atom, rewrite);
  return rewrite;
}

Rewrite Summariser::rewrite_by_form(const ExprPtr& atom) {
  if (const std::optional<Fold> fold = as_fold(*atom)) return rewrite_fold(*fold);
  if (const std::optional<Rewrite> step = in_terms_of_folds(workspace_, *atom)) return continued(*step);
  if (atom->op == Op::EqualLists) return rewrite_equation(atom);
  if ((atom->op != Op::Exists && atom->op != Op::Forall) || has_list(atom->bound)) return opaque(atom);
  try {
    return rewrite_quantifier(atom);
  } catch (const Dependent&) {
    return opaque(atom);
  }
}

Rewrite Summariser::rewrite_quantifier(const ExprPtr& quantifier) {
  const Exprs variables = terms_.fresh(quantifier->bound);
  const Override inside(bound_, concatenated(bound_, variables));
  Rewrite matrix = rewrite(matrix_of(terms_, *quantifier, variables));
  const bool is_universal = quantifier->op == Op::Forall;
  for (const Variable& variable : quantifier->bound) {
    if (!variable.is_signed) matrix.result = is_universal ? matrix.result->args[1] : after_first(*matrix.result);
  }
  for (auto variable = variables.rbegin(); variable != variables.rend() && !matrix.proof.empty(); ++variable) {
    const std::string each = workspace_.function({*variable}, fmt::format("({} :)", matrix.proof));
    matrix.proof = applied(is_universal ? "Fold.forall_eq" : "Fold.exists_eq", {each});
  }
  return {terms_.quantify(quantifier->op, variables, make_truth(true), matrix.result), matrix.proof};
}

Rewrite Summariser::rewrite_equation(const ExprPtr& equation) {
  const ExprPtr& left = equation->args[0];
  const ExprPtr& right = equation->args[1];
  if (alike(*left, *right)) return {make_truth(true), workspace_.applied_to("eq_self", {left})};
  if (alike(*from_pieces(pieces_of(left)), *from_pieces(pieces_of(right)))) {
    return {make_truth(true), fmt::format("(eq_true (show {} by simp only [List.append_assoc, List.cons_append, "
                                          "List.nil_append, List.append_nil]))",
                                          workspace_.text(equation))};
  }
  if (right->op == Op::List && right->args.empty()) {
    return continued(
        {make(Op::Less, {lists::length_of(left), make_number(1)}), workspace_.applied_to("Fold.equal_nil", {left})});
  }
  const auto one = head_and_tail(left);
  const auto other = head_and_tail(right);
  if (one && other) {
    const Exprs parts = {make(Op::Equal, {one->first, other->first}),
                         make(Op::EqualLists, {one->second, other->second})};
    return continued({make(Op::And, parts), workspace_.applied_to("Fold.equal_cons", {one->first, other->first,
                                                                                      one->second, other->second})});
  }
  const auto agree = [&](Op fold) { return make(Op::Equal, {make(fold, {left}), make(fold, {right})}); };
  return continued({make(Op::And, {opaque(equation).result, agree(Op::Length), agree(Op::SumOf)}),
                    workspace_.applied_to("Fold.equal_folds", equation->args)});
}

Rewrite Summariser::rewrite_fold(const Fold& fold) {
  if (!merges_ || !is_row_of_variables(*fold.list)) {
    if (const std::optional<Rewrite> step = by_parts(workspace_, fold)) return continued(*step);
  }
  const Rewrite inner =
      rewrite_within(fold.body, {fold.member}, [&](const ExprPtr& body) { return fold.of(body).term(terms_); });
  require_fixed(inner.result);
  return followed_by(inner, summarise(as_fold(*inner.result).value()));
}

/// Folds whose bodies agree at each member get one summary.
Rewrite Summariser::summarise(const Fold& fold) {
  const ExprPtr term = fold.term(terms_);
  if (fold.kind != Kind::All) strand_of(fold.list);  // It comes with its length.
  if (has_alike(finished_, *term)) return {term, ""};
  const std::string list = workspace_.text(fold.list);
  const auto is_always = [&](const ExprPtr& value) {
    return at_each_member(fold, fold.kind == Kind::All ? fold.body : make(Op::Equal, {fold.body, value}));
  };
  if (const std::optional<std::string> each = fold.is_extreme() ? std::nullopt : is_always(fold.unit())) {
    return {fold.unit(), fold_lemma(workspace_, fold, "unit", {list, *each})};
  }
  if (fold.kind == Kind::All) {
    const bool is_denial = fold.body->op == Op::Not;
    const Fold count = {Kind::Sum, fold.member, one_if(is_denial ? fold.body->args[0] : denied(fold.body)), fold.list};
    const std::string condition = workspace_.function({fold.member}, is_denial ? fold.body->args[0] : fold.body);
    return continued({make(Op::Less, {count.term(terms_), make_number(1)}),
                      applied(is_denial ? "Fold.none_counted" : "Fold.all_counted", {condition, list})});
  }
  if (const std::optional<Rewrite> step = by_linearity(workspace_, fold)) return continued(*step);
  Strand& strand = strand_of(fold.list);
  for (const Summary& known : strand.summaries) {
    if (known.fold.kind != fold.kind) continue;
    if (const std::optional<std::string> each = is_always(known.fold.at(terms_, fold.member))) {
      const std::string body = workspace_.function({known.fold.member}, known.fold.body);
      return {known.term, fold_lemma(workspace_, fold, "congr", {body, list, *each})};
    }
  }
  add_summary(strand, fold);
  return {term, ""};
}

Rewrite Summariser::opaque(const ExprPtr& atom) {
  require_fixed(atom);
  if (atom->op == Op::Index && atom->args[0]->op == Op::Variable) {
    lists::add_unless_alike(strand_of(atom->args[0]).places, rewrite(atom->args[1]).result);
    return rewrite_within(atom->args[1], {}, [&](const ExprPtr& place) {
      return make(Op::Index, {atom->args[0], place});
    });
  }
  if (atom->type != Type::Truth) return {atom, ""};
  finished_.push_back(one_if(atom));
  ranges_.push_back({is_at_least(finished_.back(), 0), workspace_.applied_to("Fold.number_nonneg", {atom})});
  return {is_at_least(finished_.back(), 1), workspace_.applied_to("Fold.as_number", {atom})};
}

void Summariser::require_fixed(const ExprPtr& term) const {
  if (mentions_any(term, bound_)) throw Dependent();
}

Strand& Summariser::strand_of(const ExprPtr& list) {
  const auto known = std::ranges::find_if(strands_, [&](const Strand& strand) { return alike(*strand.list, *list); });
  if (known != strands_.end()) return *known;
  std::vector<MemberFact> conditions = conditions_on(list);
  Strand& strand = strands_.emplace_back(Strand{list, std::move(conditions)});
  add_summary(strand, length_fold(terms_, list));
  return strand;
}

std::vector<MemberFact> Summariser::conditions_on(const ExprPtr& list) {
  std::vector<MemberFact> found =
      filtered(member_facts_, [&](const MemberFact& fact) { return alike(*fact.fold.list, *list); });
  if (const ExprPtr read = list_with_places(*list)) {
    const ExprPtr place = terms_.fresh({.name = "i"});
    const auto add = [&](const ExprPtr& condition, const std::string& proof) {
      found.push_back({{Kind::All, place, condition, list}, proof});
    };
    const Strand& members = strand_of(read);
    add(is_at_least(place, 0), workspace_.applied_to("Fold.place_nonneg", {read}));
    add(make(Op::Less, {place, members.summaries[0].term}), workspace_.applied_to("Fold.place_inside", {read}));
    for (const MemberFact& fact : members.conditions) {
      add(fact.fold.at(terms_, make(Op::Index, {read, place})),
          fmt::format("(@Fold.at_places {} {} {})", workspace_.text(read),
                      workspace_.function({fact.fold.member}, fact.fold.body), fact.proof));
    }
  } else if (list->op == Op::Concat) {
    const std::vector<MemberFact> on_right = conditions_on(list->args.back());
    for (const MemberFact& left : conditions_on(before_last(*list))) {
      const auto right = std::ranges::find_if(on_right, [&](const MemberFact& fact) {
        return alike(*fact.fold.at(terms_, left.fold.member), *left.fold.body);
      });
      if (right == on_right.end()) continue;
      const std::string halves =
          fold_lemma(workspace_, left.fold, "append", workspace_.texts({left.fold.list, right->fold.list}));
      found.push_back(
          {left.fold.over(list), block_.name(fmt::format("(Eq.mpr {} ⟨{}, {}⟩)", halves, left.proof, right->proof))});
    }
  }
  return found;
}

std::optional<std::string> Summariser::at_each_member(const Fold& fold, const ExprPtr& condition) {
  const ExprPtr& member = fold.member;
  const std::string is_member = workspace_.hypothesis();
  const Facts own = mapped(conditions_on(fold.list), [&](const MemberFact& fact) {
    return Fact{fact.fold.at(terms_, member), applied(fact.proof, {workspace_.text(member), is_member})};
  });
  const Facts about_integers = filtered(facts_, [&](const Fact& fact) { return !workspace_.has_lists(*fact.formula); });
  Steps steps(workspace_);
  const Facts around =
      steps.relevant(concatenated(about_integers, ranges_), concatenated(mapped(own, &Fact::formula), {condition}));
  const std::optional<std::string> proof = steps.attempt(concatenated(around, own), condition).proof;
  if (!proof) return std::nullopt;
  const std::string membership = workspace_.text(make(Op::InList, {member, fold.list}));
  return workspace_.function({member}, fmt::format("fun ({} : {}) => {}", is_member, membership, *proof));
}

std::optional<std::string> Summariser::body_is_natural(const Fold& fold) {
  const ExprPtr counted = lists::indicated(*fold.body);
  if (!counted && !lists::is_number(*fold.body, 1)) return at_each_member(fold, is_at_least(fold.body, 0));
  const std::string proof = counted ? workspace_.applied_to("Fold.number_nonneg", {counted}) : "Int.one_nonneg";
  return workspace_.function({fold.member}, "fun _ => " + proof);
}

void Summariser::add_summary(Strand& strand, const Fold& fold) {
  Summary summary = {fold, fold.term(terms_), body_is_natural(fold)};
  if (summary.is_natural) {
    const Fold each = {Kind::All, fold.member, is_at_least(fold.body, 0), fold.list};
    summary.is_natural = block_.name(fmt::format("({} : {})", *summary.is_natural, workspace_.text(each.term(terms_))));
    const std::string proof = fold_lemma(workspace_, fold, "nonneg", {workspace_.text(fold.list), *summary.is_natural});
    ranges_.push_back({is_at_least(summary.term, 0), block_.name(proof)});
  }
  finished_.push_back(summary.term);
  strand.summaries.push_back(std::move(summary));
}

}  // namespace gameproof::lean::summaries
