// Terms that are not linear: each is rewritten, split into cases, or given a track of its own.
#include <fmt/core.h>

#include <algorithm>

#include "core/vectors.hpp"
#include "lean/automata/digit_counts.hpp"
#include "lean/automata/translator.hpp"
#include "lean/development/plain_games.hpp"

namespace gameproof::lean::machines {
namespace {

constexpr std::size_t most_cases = 32;

bool is_division(const Expr& term) { return term.op == Op::Remainder || term.op == Op::FloorDivide; }

/// `min`, `max` and `abs` as an `if`, and a remainder by its quotient.
std::optional<Rewriting> spelled_out(const Expr& term) {
  const Exprs& args = term.args;
  const auto choice = [](const ExprPtr& low, const ExprPtr& high, const ExprPtr& first, const ExprPtr& second) {
    return make(Op::If, {make(Op::LessEqual, {low, high}), first, second});
  };
  if (term.op == Op::Min) return Rewriting{choice(args[0], args[1], args[0], args[1]), "Automata.min_cases", args};
  if (term.op == Op::Max) return Rewriting{choice(args[0], args[1], args[1], args[0]), "Automata.max_cases", args};
  if (term.op == Op::Abs) {
    return Rewriting{choice(make_number(0), args[0], args[0], make(Op::Negate, args)), "Automata.abs_cases", args};
  }
  if (term.op != Op::Remainder || args[1]->op != Op::Number) return std::nullopt;
  const ExprPtr multiple = make(Op::Multiply, {args[1], make(Op::FloorDivide, args)});
  return Rewriting{make(Op::Add, {args[0], make(Op::Negate, {multiple})}), "Int.emod_def", args};
}

/// Of the terms that get a track, only a quotient can be.
bool may_be_negative(const Expr& term) {
  if (term.op != Op::FloorDivide) return false;
  const std::optional<Linear> dividend = linear_of(*term.args[0]);
  return !dividend || !dividend->is_natural();
}

Values values_told(const Told& told) {
  Values values;
  for (const Output output : told.reading ? told.reading->table->outputs : std::vector{told.literal}) {
    if (output != tells_nothing) add_once(values, Integer(number_told(output)));
  }
  return values;
}

}  // namespace

Told Translator::tell_comparison(const ExprPtr& comparison, std::size_t scope) {
  if (std::optional<Told> told = tell_linear_comparison(comparison, scope)) return *told;
  if (std::optional<Told> told = by_computing(comparison, scope)) return *told;
  if (comparison->op == Op::NotEqual) return tell(make(Op::Not, {make(Op::Equal, comparison->args)}), scope);
  if (std::optional<Told> told = by_meaning(comparison, scope)) return *told;
  if (comparison->op == Op::Equal) {
    const ExprPtr exchanged = make(Op::Equal, {comparison->args[1], comparison->args[0]});
    if (std::optional<Told> told = by_meaning(exchanged, scope)) return told->by("Automata.Tells.of_iff eq_comm");
  }
  return eliminate(comparison, scope);
}

Told Translator::tell_match(const Match& match, std::size_t scope) {
  const Exprs& arguments = match.arguments;
  const auto open = std::ranges::find_if(arguments, [](const ExprPtr& arg) { return arg->op != Op::Variable; });
  if (open == arguments.end()) {
    const auto tracks = mapped(arguments, [](const ExprPtr& arg) { return arg->index; });
    return Inference::read({match.atom.table, tracks}, at_tracks(match.atom.theorem, tracks));
  }
  Match inner = match;
  for (ExprPtr& argument : inner.arguments)
    argument = same(*argument, **open) ? slot(scope) : deepen(argument, scope, 1);
  const ExprPtr context = substitute(match.statement, inner.arguments, scope + 1);

  const std::optional<Linear> form = linear_of(**open);
  const ExprPtr simplest = form ? form->expr() : *open;
  if (simplest->op == Op::Variable) {
    for (ExprPtr& argument : inner.arguments) argument = filled(argument, scope, simplest, scope);
    return tell_match(inner, scope)
        .by(rewrite_rule(context, *open, simplest, linear_equation(*open, simplest, scope), scope, scope));
  }
  if ((*open)->op == Op::If || (*open)->op == Op::Min || (*open)->op == Op::Max)
    return eliminate(context, *open, scope);
  const ExprPtr term = deepen(*open, scope, 1);
  return inference_.anywhere(
      scope, provided(true, make(Op::Equal, {term, slot(scope)}), scope + 1, [&] {
        return tell_match(inner, scope + 1).by(rewrite_rule(context, term, slot(scope), "h", scope, scope + 1));
      }));
}

ExprPtr Translator::obstacle_in(const ExprPtr& term, std::size_t scope) {
  if (linear_of(*term)) return nullptr;
  if (is_closed(*term)) return term;
  if (is_division(*term) && term->args[1]->op != Op::Number && has_few_values(term->args[1], scope))
    return term->args[1];
  if (term->op != Op::Negate && term->op != Op::Add && term->op != Op::Multiply) return term;
  const ExprPtr inner = obstacle_among(term->args, scope);
  return inner ? inner : term;
}

/// A count of digits comes last: it has a meaning only once the terms beside it are constants.
ExprPtr Translator::obstacle_among(const Exprs& terms, std::size_t scope) {
  ExprPtr count;
  for (const ExprPtr& term : terms) {
    ExprPtr obstacle = obstacle_in(term, scope);
    if (obstacle && !is_digit_count(*obstacle, steps_.numeration())) return obstacle;
    if (!count) count = obstacle;
  }
  return count;
}

Told Translator::eliminate(const ExprPtr& expr, std::size_t scope) {
  const ExprPtr term = obstacle_among(expr->args, scope);
  return eliminate(with_hole(expr, term, scope), term, scope);
}

Told Translator::eliminate(const ExprPtr& context, const ExprPtr& term, std::size_t scope) {
  if (is_closed(*term)) {
    const std::optional<Integer> value = value_at(*term, {}, development_.budget());
    if (!value) return unknown(*term);
    const std::string equation = text(make(Op::Equal, {term, make_number(*value)}), 0);
    return replacing(context, term, make_number(*value), steps_.theorem("constant", 0, equation, "by decide +kernel"),
                     scope);
  }
  if (term->op == Op::If) return by_cases(context, term, scope);
  if (has_few_values(term, scope)) {
    const Values values = values_told(tell(term, scope));
    if (values.size() <= most_cases) return by_values(context, term, values, scope);
  }
  const Meaning meaning = meaning_of(term, scope);
  if (const auto* rewriting = std::get_if<Rewriting>(&meaning)) return by_rewriting(context, term, *rewriting, scope);
  if (const std::optional<Rewriting> rewriting = spelled_out(*term))
    return by_rewriting(context, term, *rewriting, scope);

  const ExprPtr graph = make(Op::Equal, {deepen(term, scope, 1), slot(scope)});
  if (std::holds_alternative<std::monostate>(meaning_of(graph, scope + 1)))
    return by_bounded_track(context, term, scope);
  Told told = by_naming(context, term, slot(scope), scope);
  if (!may_be_negative(*term)) return told;
  const ExprPtr negative = make(Op::Add, {make_number(-1), make(Op::Negate, {slot(scope)})});
  return inference_.merge(told, by_naming(context, term, negative, scope));
}

std::string Translator::rewrite_rule(const ExprPtr& context, const ExprPtr& term, const ExprPtr& value,
                                     const std::string& equation, std::size_t hole, std::size_t scope) const {
  return fmt::format("Automata.Tells.rewrite (fun w : Int => {}) {} {} {}",
                     text(context, concatenated(tracks_as_integers(hole), {"w"})), text(term, scope),
                     text(value, scope), equation);
}

Told Translator::replacing(const ExprPtr& context, const ExprPtr& term, const ExprPtr& value,
                           const std::string& equation, std::size_t scope) {
  if (!context)
    return tell(value, scope).by(fmt::format("Automata.Tells.of_iff (Q := {}) {}", text(value, scope), equation));
  return tell(filled(context, scope, value, scope), scope)
      .by(rewrite_rule(context, term, value, equation, scope, scope));
}

Told Translator::by_rewriting(const ExprPtr& context, const ExprPtr& term, const Rewriting& rewriting,
                              std::size_t scope) {
  for (const std::string& module : rewriting.imports) add_once(imports_, module);
  std::vector<std::string> arguments =
      mapped(rewriting.arguments, [&](const ExprPtr& arg) { return text(arg, scope); });
  if (rewriting.guard) arguments.emplace_back("h");
  const auto body = [&] {
    return replacing(context, term, prepared(rewriting.replacement, scope), applied(rewriting.theorem, arguments),
                     scope);
  };
  return rewriting.guard ? provided(true, prepared(rewriting.guard, scope), scope, body) : body();
}

Told Translator::by_cases(const ExprPtr& context, const ExprPtr& conditional, std::size_t scope) {
  const auto branch = [&](bool truth) {
    std::string equation = truth ? "(if_pos h)" : "(if_neg h)";
    if (!context) equation = applied("iff_of_eq", {equation});
    return provided(truth, conditional->args[0], scope,
                    [&] { return replacing(context, conditional, conditional->args[truth ? 1 : 2], equation, scope); });
  };
  const Told first = branch(true);
  return inference_.merge(first, branch(false));
}

Told Translator::by_values(const ExprPtr& context, const ExprPtr& term, const Values& values, std::size_t scope) {
  Told all;
  for (const ExprPtr& value : mapped(values, [](const Integer& at) { return make_number(at); })) {
    const auto body = [&] { return replacing(context, term, value, "h", scope); };
    all = inference_.merge(all, provided(true, make(Op::Equal, {term, value}), scope, body));
  }
  return all;
}

Told Translator::by_bounded_track(const ExprPtr& context, const ExprPtr& term, std::size_t scope) {
  for (std::size_t track = scope; track-- > 0;) {
    const std::optional<Values> values = mentions_slot(*term, track) ? values_left_to(track) : std::nullopt;
    if (values)
      return by_values(with_hole(filled(context, scope, term, scope), slot(track), scope), slot(track), *values, scope);
  }
  return unknown(*term);
}

Told Translator::by_naming(const ExprPtr& context, const ExprPtr& term, const ExprPtr& name, std::size_t scope) {
  const ExprPtr inner = deepen(term, scope, 1);
  return inference_.anywhere(scope, provided(true, make(Op::Equal, {inner, name}), scope + 1, [&] {
                               return tell(filled(context, scope, name, scope + 1), scope + 1)
                                   .by(rewrite_rule(context, inner, name, "h", scope, scope + 1));
                             }));
}

}  // namespace gameproof::lean::machines
