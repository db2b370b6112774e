// Quantifiers, counts, sums, comprehensions and `let`.
#include <fmt/core.h>

#include <algorithm>

#include "core/limited.hpp"
#include "core/text.hpp"
#include "core/vectors.hpp"
#include "language/line_breaks.hpp"
#include "lean/syntax/term_printer.hpp"

namespace gameproof::lean {
namespace {

using language::soft_space;

/// `a b : Int`, for each run of variables of one type.
std::vector<std::string> binder_groups(const std::vector<Variable>& variables, const Phrases& names) {
  std::vector<std::string> groups;
  std::string run;
  for (std::size_t i = 0; i < variables.size(); ++i) {
    run += names[i].text + ' ';
    if (i + 1 < variables.size() && variables[i + 1].is_list == variables[i].is_list) continue;
    groups.push_back(fmt::format("{}: {}", std::exchange(run, {}), type_name(variables[i].type())));
  }
  return groups;
}

Phrase function_of(const std::vector<Variable>& variables, const Phrases& names, const Phrase& body, std::size_t rank) {
  const std::string pattern = language::on_one_line(tuple(names, 0).text);
  return {fmt::format("fun ({} : {}) =>{}{}", pattern, tuple_type(variables), soft_space(rank), body.text),
          Level::Open};
}

Phrase all_of(const Phrases& parts, std::size_t rank) {
  return parts.empty() ? Phrase{"True"} : grouped_right(parts, "∧", Level::And, rank);
}

}  // namespace

Phrases ranges(const std::vector<Variable>& variables, const Phrases& names) {
  Phrases conditions;
  for (std::size_t i = 0; i < variables.size(); ++i) {
    if (variables[i].is_signed) continue;
    conditions.push_back(variables[i].is_list ? application("Naturals", {names[i]})
                                              : Phrase{"0 ≤ " + names[i].text, Level::Comparison});
  }
  return conditions;
}

std::string binders(const std::vector<Variable>& variables, const Phrases& names) {
  std::string text;
  for (const std::string& group : binder_groups(variables, names)) text += " (" + group + ")";
  return text;
}

std::string function_type(const std::vector<Variable>& variables, Type result) {
  std::string text;
  for (const Variable& variable : variables) text += fmt::format("{} → ", type_name(variable.type()));
  return text + std::string(type_name(result));
}

std::string tuple_type(const std::vector<Variable>& variables) {
  return joined(mapped(variables, [](const Variable& at) { return std::string(type_name(at.type())); }), " × ");
}

Phrase TermPrinter::quantified(Op op, const std::vector<Variable>& variables, const Phrases& names,
                               const Phrases& parts) const {
  const Phrases all = concatenated(ranges(variables, names), parts);
  Phrase body =
      op == Op::Forall ? grouped_right(all, "→", Level::Implies, depth_) : grouped_right(all, "∧", Level::And, depth_);
  if (variables.empty()) return body;
  const std::vector<std::string> groups = binder_groups(variables, names);
  const std::string declared = groups.size() == 1 ? ' ' + groups[0] : binders(variables, names);
  return {fmt::format("{}{},{}{}", op == Op::Forall ? "∀" : "∃", declared, soft_space(depth_), body.text), Level::Open};
}

Phrase TermPrinter::print_let(const Expr& expr, const std::function<Phrase(const Expr&)>& print_body) {
  // Lean would end the value at a line that starts to the left of `let`.
  const std::string value = language::on_one_line(with_type(print(*expr.args[0]), expr.args[0]->type).at(Level::Iff));
  const Override outer(scope_, scope_);
  const std::string name = bind(expr.index, expr.bound)[0].text;
  const Phrase body = with_type(print_body(*expr.args[1]), expr.type);
  return {fmt::format("let {} := {};{}{}", name, value, soft_space(depth_), body.text), Level::Open};
}

Phrase TermPrinter::print_quantifier(const Expr& expr) {
  const Override outer(scope_, scope_);
  const Phrases names = bind(expr.index, expr.bound);
  Phrases conditions;
  if (!is_true(*expr.args[0])) conditions.push_back(print(*expr.args[0]));
  const Phrase body = print(*expr.args[1]);
  if (expr.op != Op::Sum && expr.op != Op::Collect) conditions.push_back(body);
  if (expr.op == Op::Forall || expr.op == Op::Exists) return quantified(expr.op, expr.bound, names, conditions);

  const auto function = [&](const Phrase& value) { return function_of(expr.bound, names, value, depth_); };
  const Phrase range = function(all_of(concatenated(ranges(expr.bound, names), conditions), depth_ + 1));
  if (expr.op == Op::Count) return application("count", {range});
  if (expr.op == Op::Sum) return application("sumOver", {range, function(body)});
  return application("List.map", {function(with_type(body, Type::Integer)), application("rising", {range})});
}

Phrase TermPrinter::print_fold(const Expr& expr) {
  const Override outer(scope_, scope_);
  const Phrases names = bind(expr.index, expr.bound);
  const Phrase members = with_type(print(*expr.args[2]), Type::List);
  Phrases conditions;
  if (!is_true(*expr.args[0])) conditions.push_back(print(*expr.args[0]));
  const Phrase body = print(*expr.args[1]);
  const auto function = [&](const Phrase& value) { return function_of(expr.bound, names, value, depth_); };

  if (expr.op == Op::SumIn || expr.op == Op::CollectIn) {
    const Phrase kept = conditions.empty() ? members : application("those", {members, function(conditions[0])});
    const Phrase values = application("List.map", {function(with_type(body, Type::Integer)), kept});
    return expr.op == Op::SumIn ? application("List.sum", {values}) : values;
  }
  conditions.push_back(body);
  if (expr.op == Op::CountIn) return application("countIn", {members, function(all_of(conditions, depth_ + 1))});
  const bool is_forall = expr.op == Op::ForallIn;
  const Phrase claim = quantified(is_forall ? Op::Forall : Op::Exists, {}, {}, conditions);
  return {fmt::format("{} {} ∈ {},{}{}", is_forall ? "∀" : "∃", names[0].text, members.at(Level::Xor),
                      soft_space(depth_), claim.text),
          Level::Open};
}

}  // namespace gameproof::lean
