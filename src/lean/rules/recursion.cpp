// That a recursive def ends, and so obeys its equation.
//
// A statement defines it as "the function that obeys the equation". There is such a function if the body depends only
// on values at which a measure is lower.
#include <fmt/core.h>

#include "core/text.hpp"
#include "core/vectors.hpp"
#include "language/line_breaks.hpp"
#include "lean/development/plain_games.hpp"
#include "lean/rules/measures.hpp"
#include "lean/rules/well_formed.hpp"
#include "lean/statements/reached_terms.hpp"
#include "lean/syntax/formulas.hpp"

namespace gameproof::lean {
namespace {

using language::on_one_line;

const Imports library = {"Gameproof.Theory.WellFormed"};

/// The slots after those of the def's own variables.
std::vector<std::string> callee_slots(const Definition& def) {
  const std::vector<std::string> both = slot_names(2 * def.variables.size());
  return {both.begin() + std::ssize(def.variables), both.end()};
}

/// One for each range, and one for the `where`.
std::vector<std::string> premise_names(const Definition& def) {
  const std::size_t ranges = range_conditions(def.variables, make_variables(def.variables), 0).size();
  std::vector<std::string> premises;
  while (premises.size() < ranges + (is_true(*def.where) ? 0 : 1))
    premises.push_back(fmt::format("h{}", premises.size()));
  return premises;
}

ExprPtr callee_is_lower(const Definition& def, const Exprs& measure) {
  const Exprs both = make_variables(concatenated(def.variables, def.variables));
  return is_lower(measure, {both.begin() + std::ssize(def.variables), both.end()}, both.size());
}

class Recursion {
 public:
  Recursion(Development& development, DefinitionId id, Exprs measure)
      : development_(development), id_(id), measure_(std::move(measure)) {}

  std::string equation_proof() {
    const std::string variables = joined(slots_, " ");
    const std::string tuple = tuple_of(slots_);
    const std::string callee = joined(callee_slots(def_), " ");
    const std::string curried = fmt::format("(fun {} => f {})", variables, tuple);
    const std::vector<std::string> premises = premise_names(def_);

    const std::string has_solution = fmt::format(
        "Terminates.exists_solution {0}\n      (fun {1} => {2}) (fun f {1} => {3})\n"
        "      fun f g {1} inside agree =>\n        {4} {5} (fun {6} => g {1}) {6} inside fun {7} lower => agree {8} "
        "lower",
        order_proof(development_, measure_, def_.variables, 0), tuple, development_.term(domain_),
        text(def_.body, curried), locality_theorem(), curried, variables, callee, tuple_of(callee_slots(def_)));
    const Phrase property = DeclarationPrinter(development_.module(), Style::Plain, calling("self")).equation(id_);
    return fmt::format(
        "have ⟨f, solves⟩ := {}\n  have solved : ∃ self : {}, {} :=\n    ⟨{}, fun {} => {}(solves {} {})⟩\n  the_spec "
        "solved",
        has_solution, function_type(def_.variables, def_.type), on_one_line(property.text), curried,
        joined(concatenated(slots_, premises), " "), def_.type == Type::Truth ? "Iff.of_eq " : "", tuple,
        conjunction_proof(premises));
  }

  std::string uniqueness_theorem() {
    const std::string variables = joined(slots_, " ");
    const std::string function = development_.name_of({Declaration::Kind::Definition, id_});
    const std::string same = fmt::format("{0} {1} = g {1}", function, variables);
    const std::string signature =
        fmt::format("(g : {0}) (h : ∀ {1}, {2} ∨ {3} ∧ g {1} = {4}){5} : {2}", function_type(def_.variables, def_.type),
                    variables, same, development_.term(domain_), text(def_.body, "g"), slot_binders(def_.variables));
    const std::string proof = fmt::format(
        "Terminates.induction {0} (C := fun {1} => {2}) {1} fun {1} agree =>\n"
        "    (h {3}).elim id fun ⟨inside, obeys⟩ => (({4} {3} inside).trans\n"
        "      ({5} {6} g {3} inside fun {7} lower => agree {8} lower)).trans obeys.symm",
        order_proof(development_, measure_, def_.variables, 0), tuple_of(slots_), same, variables,
        step_theorem(development_, id_), locality_theorem(), function, joined(callee_slots(def_), " "),
        tuple_of(callee_slots(def_)));
    return development_.add_theorem("uniqueness", signature, proof);
  }

 private:
  /// The def's own calls go to this function instead.
  Vocabulary calling(const std::string& function) const {
    return {[this, function](Declaration named) {
      return named == Declaration{Declaration::Kind::Definition, id_} ? function : development_.name_of(named);
    }};
  }

  std::string text(const ExprPtr& expr, const std::string& function) const {
    const Phrase phrase = TermPrinter(development_.module(), Style::Plain, calling(function)).print(*expr);
    return on_one_line(with_type(phrase, expr->type).at(Level::Atom));
  }

  std::string agrees(const ExprPtr& expr) const { return fmt::format("{} = {}", text(expr, "f"), text(expr, "g")); }

  bool has_call(const ExprPtr& expr) const {
    return contains(*expr, [&](const Expr& node) { return node.op == Op::Call && node.index == id_; });
  }

  std::string locality_theorem() {
    const std::string signature =
        fmt::format("(f g : {}){} (inside : {})\n    (agree : ∀ {}, {} → {} = {}) :\n    {}",
                    function_type(def_.variables, def_.type), slot_binders(def_.variables), development_.term(domain_),
                    joined(callee_slots(def_), " "), development_.term(callee_is_lower(def_, measure_)),
                    applied("f", callee_slots(def_)), applied("g", callee_slots(def_)), agrees(def_.body));
    return development_.once(signature, [&] {
      return development_.add_theorem("locality", signature, agreement(def_.body, def_.variables, {domain_}));
    });
  }

  /// A proof that `f` and `g` give the term one value. It needs only cases of the guards, which are in the context.
  std::string agreement(const ExprPtr& expr, const std::vector<Variable>& scope, const Exprs& guards) {
    std::string facts;
    gather(expr, scope, guards, facts);
    return fmt::format("({}by (try clear agree); grind (splits := 1000) (ematch := 0))", facts);
  }

  void gather(const ExprPtr& expr, const std::vector<Variable>& scope, const Exprs& guards, std::string& facts) {
    if (!has_call(expr)) return;
    const bool is_call = expr->op == Op::Call && expr->index == id_;
    if (is_call || !expr->bound.empty()) {
      const ExprPtr guard = make(Op::And, guards);
      facts += fmt::format("have : {} → {} := (fun guard => {}); ", development_.term(guard), agrees(expr),
                           is_call ? at_call(*expr, scope, guard) : under_binder(*expr, scope, guards));
      return;
    }
    for (std::size_t i = 0; i < expr->args.size(); ++i) {
      gather(expr->args[i], scope, concatenated(guards, usable(guard_of(*expr, i))), facts);
    }
  }

  /// The parts of a guard that hold whatever the def's values are.
  Exprs usable(const ExprPtr& guard) const {
    const bool is_denied_or = guard->op == Op::Not && guard->args[0]->op == Op::Or;
    const Exprs parts = is_denied_or
                            ? mapped(guard->args[0]->args, [](const ExprPtr& part) { return make(Op::Not, {part}); })
                            : conjuncts(guard);
    return filtered(parts, [&](const ExprPtr& part) { return !has_call(part); });
  }

  std::string at_call(const Expr& call, const std::vector<Variable>& scope, const ExprPtr& guard) {
    if (std::ranges::any_of(call.args, [&](const ExprPtr& arg) { return has_call(arg); })) {
      throw NoProof(fmt::format("`{}` has a call of itself inside another", def_.name));
    }
    const std::string lower =
        development_.prove(closed_claim(def_.name, scope, guard, is_lower(measure_, call.args, scope.size())));
    const auto arguments = mapped(call.args, [&](const ExprPtr& arg) { return development_.term(arg); });
    return applied("agree",
                   concatenated(arguments, {applied(lower, concatenated(slot_names(scope.size()), {"guard"}))}));
  }

  std::string under_binder(const Expr& binder, const std::vector<Variable>& outer, Exprs guards) {
    if (binder.op != Op::Forall && binder.op != Op::Exists && binder.op != Op::Count) {
      throw NoProof(fmt::format("`{}` calls itself inside a sum or over the members of a list", def_.name));
    }
    const std::vector<Variable> scope = concatenated(outer, binder.bound);
    const Exprs values = make_variables(scope);
    Exprs parts = range_conditions(binder.bound, {values.begin() + std::ssize(outer), values.end()}, scope.size());
    if (!is_true(*binder.args[0])) parts.push_back(binder.args[0]);
    ExprPtr inside = binder.args[1];
    for (std::size_t place = parts.size(); place-- > 0;) {
      inside = make(binder.op == Op::Forall ? Op::Implies : Op::And, {parts[place], inside});
    }
    for (ExprPtr& guard : guards) guard = deepen(guard, outer.size(), binder.bound.size());

    const std::vector<std::string> all = slot_names(scope.size());
    const std::vector<std::string> names(all.begin() + std::ssize(outer), all.end());
    std::string proof = fmt::format("(show {} from {})", agrees(inside), agreement(inside, scope, guards));
    for (std::size_t i = names.size(); i-- > 0;) {
      proof = fmt::format("(funext fun {} : {} => {})", names[i], type_name(binder.bound[i].type()), proof);
    }
    const std::string variables = joined(names, " ");
    const std::string whole = binder.op == Op::Count
                                  ? fmt::format("count fun {} => I {}", tuple_of(names), variables)
                                  : fmt::format("{0} {1}, I {1}", binder.op == Op::Forall ? "∀" : "∃", variables);
    return fmt::format("congrArg (fun I : {} => {}) {}", function_type(binder.bound, Type::Truth), whole, proof);
  }

  Development& development_;
  DefinitionId id_;
  Exprs measure_;
  const Definition& def_ = development_.module().definitions[id_];
  std::vector<std::string> slots_ = slot_names(def_.variables.size());
  Exprs values_ = make_variables(def_.variables);
  ExprPtr domain_ = admits(def_, values_, values_.size());
};

}  // namespace

std::string equation_theorem(Development& development, DefinitionId definition) {
  return development.once(fmt::format("equation {}", definition), [&] {
    const std::string proof = first_proved<Exprs>(
        measures_of(development, {Declaration::Kind::Definition, definition}),
        [&](const Exprs& measure) { return Recursion(development, definition, measure).equation_proof(); });
    const Phrase statement =
        DeclarationPrinter(development.module(), Style::Plain, development.vocabulary()).equation(definition);
    return development.add_theorem("equation", ": " + on_one_line(statement.text), proof, library);
  });
}

std::string step_theorem(Development& development, DefinitionId definition) {
  return development.once(fmt::format("step of {}", definition), [&] {
    const Definition& def = development.module().definitions[definition];
    const Exprs values = make_variables(def.variables);
    const std::vector<std::string> premises = premise_names(def);
    const std::string signature = fmt::format(
        "{} : {} → {} = {}", slot_binders(def.variables), development.term(admits(def, values, values.size())),
        development.term(make_call(definition, def.type, values)), development.term(def.body));
    const std::string equation =
        applied(equation_theorem(development, definition), concatenated(slot_names(values.size()), premises));
    return development.add_theorem("step", signature,
                                   fmt::format("fun {} => {}{}", premises.empty() ? "_" : conjunction_proof(premises),
                                               def.type == Type::Truth ? "propext " : "", equation));
  });
}

std::string uniqueness_theorem(Development& development, DefinitionId definition) {
  return development.once(fmt::format("uniqueness {}", definition), [&] {
    return first_proved<Exprs>(
        measures_of(development, {Declaration::Kind::Definition, definition}),
        [&](const Exprs& measure) { return Recursion(development, definition, measure).uniqueness_theorem(); });
  });
}

std::string termination_theorem(Development& development, DefinitionId definition) {
  return development.once(fmt::format("termination {}", definition), [&] {
    const Definition& def = development.module().definitions[definition];
    const ExprPtr calls = development.statements().definedness().calls_of(definition);
    const std::vector<Variable> both = concatenated(def.variables, def.variables);
    const std::string proof = first_proved<Exprs>(
        measures_of(development, {Declaration::Kind::Definition, definition}), [&](const Exprs& measure) {
          const std::string lower =
              development.prove(closed_claim(def.name, both, calls, callee_is_lower(def, measure)));
          return fmt::format("{}.of_map id fun {} {} => {}", order_proof(development, measure, def.variables, 0),
                             tuple_of(slot_names(def.variables.size())), tuple_of(callee_slots(def)),
                             applied(lower, slot_names(both.size())));
        });
    const Phrase statement =
        termination_text(def, *calls, {development.module(), Style::Plain, development.vocabulary()});
    return development.add_theorem("termination", ": " + on_one_line(statement.text), proof);
  });
}

}  // namespace gameproof::lean
