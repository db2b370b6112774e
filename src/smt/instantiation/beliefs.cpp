#include "smt/instantiation/beliefs.hpp"

#include <algorithm>

namespace gameproof::smt {
namespace {

Values values_of(const Terms& numbers) {
  return mapped(numbers, [](Term number) { return number->value; });
}

/// Marks terms from the top down. Of a connective that one argument decides, it follows only that one.
class Relevancy {
 public:
  explicit Relevancy(Beliefs& beliefs) : beliefs_(beliefs) {}

  bool has(Term term) const { return marked_.contains(term); }
  const Terms& terms() const { return terms_; }

  void mark(Term term) {
    if (is_value(term) || !marked_.insert(term).second) return;
    terms_.push_back(term);
    if (!term->bound.empty()) return;
    for (const Term arg : deciding_arguments(term)) mark(arg);
  }

 private:
  Terms deciding_arguments(Term term) {
    if (term->kind == Kind::Choice) return {term[0], term[beliefs_.holds(term[0]) ? 1 : 2]};
    if (term->kind != Kind::And && term->kind != Kind::Or) return term->args;
    const Term absorbing = term->store->truth(term->kind == Kind::Or);
    const Terms deciding = filtered(term->args, [&](Term arg) { return beliefs_.evaluate(arg) == absorbing; });
    if (deciding.empty()) return term->args;
    const auto unmarked_atoms = [&](Term arg) {
      return subterms(arg, [&](Term part) { return is_atom(part) && !has(part); }).size();
    };
    return {deciding.size() == 1 ? deciding[0] : std::ranges::min(deciding, {}, unmarked_atoms)};
  }

  Beliefs& beliefs_;
  TermSet marked_;
  Terms terms_;
};

}  // namespace

Terms relevant_terms(Term goal, const Instances& instances, Beliefs& beliefs) {
  Relevancy relevancy(beliefs);
  relevancy.mark(goal);
  for (std::size_t before = 0; before < relevancy.terms().size();) {
    before = relevancy.terms().size();
    for (const Instance& instance : instances) {
      if (instance.subject == Term() || relevancy.has(instance.subject)) relevancy.mark(instance.formula);
    }
  }
  Terms terms = relevancy.terms();
  std::ranges::sort(terms, older);
  return terms;
}

Beliefs::Beliefs(const Model& model, const Terms& atoms) : model_(model) {
  for (const Term atom : atoms) values_.emplace(atom, model.evaluate(atom));
  for (const Term call : filtered(atoms, is_builtin_call)) {
    const Terms args = mapped(call->args, [&](Term arg) { return evaluate(arg); });
    if (are_values(args)) calls_.emplace(std::pair(call->function.symbol, values_of(args)), values_.at(call));
  }
}

Term Beliefs::evaluate(Term term) {
  if (is_value(term)) return term;
  term->store->budget().spend(30);
  if (const auto found = values_.find(term); found != values_.end()) return found->second;
  const Term value = evaluate_anew(term);
  values_.emplace(term, value);
  return value;
}

Term Beliefs::evaluate_anew(Term term) {
  if (term->args.empty() || !term->bound.empty() || is_user_call(term)) return model_.evaluate(term);
  Terms args;
  for (const Term arg : term->args) {
    args.push_back(evaluate(arg));
    const bool decides =
        term->kind == Kind::And ? is_false(args.back()) : term->kind == Kind::Or && is_true(args.back());
    if (decides) return args.back();
  }
  if (is_builtin_call(term) && are_values(args)) {
    const auto found = calls_.find({term->function.symbol, values_of(args)});
    if (found != calls_.end()) return found->second;
  }
  return rebuild(term, std::move(args));
}

Integer Beliefs::number(Term term) {
  const Term value = evaluate(term);
  return is_number(value) ? value->value : Integer(0);
}

}  // namespace gameproof::smt
