// Variables, arithmetic and connectives. Binders are in print_binders.cpp, and games in print_queries.cpp.
#include "lean/syntax/term_printer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/errors.hpp"
#include "core/limited.hpp"
#include "core/vectors.hpp"
#include "language/line_breaks.hpp"
#include "lean/syntax/formulas.hpp"
#include "lean/syntax/written_form.hpp"

namespace gameproof::lean {
namespace {

using language::soft_space;

/// A longer set is written as a list.
constexpr std::size_t most_members_as_equations = 2;

Phrase numeral(const Integer& value) {
  return {value < 0 ? fmt::format("({})", value.to_string()) : value.to_string(), Level::Atom, false};
}

bool has_membership(const ExprPtr& term) {
  return contains(*term, [](const Expr& node) { return node.op == Op::InSet || node.op == Op::InRange; });
}

/// A test for membership repeats its subject, so each one inside another would double the text. This gives a `let` to
/// a subject that holds one, or to such a part of a tuple. Null if there is none.
ExprPtr with_subject_named(const Expr& test, std::size_t scope) {
  if (!has_membership(test.args[0])) return nullptr;
  Exprs args = mapped(test.args, [&](const ExprPtr& arg) { return deepen(arg, scope, 1); });
  const bool is_tuple = args[0]->op == Op::Tuple;
  Exprs parts = is_tuple ? args[0]->args : Exprs{args[0]};
  const auto nested = std::ranges::find_if(parts, has_membership);
  const Variable name = {.name = fmt::format("member'{}", scope), .is_signed = true};
  const ExprPtr value = is_tuple ? test.args[0]->args[nested - parts.begin()] : test.args[0];
  *nested = make_reference(scope, name);
  args[0] = is_tuple ? make(Op::Tuple, parts) : parts[0];
  return make_let(scope, name, value, with_arguments(test, std::move(args)));
}

}  // namespace

Phrases TermPrinter::bind(std::size_t first_slot, const std::vector<Variable>& variables) {
  while (!is_written_ && scope_.size() < first_slot) scope_.push_back({"", fmt::format("x{}", scope_.size())});
  if (!is_written_) scope_.resize(first_slot);
  Phrases names;
  for (const Variable& variable : variables) {
    std::string text = fmt::format("{}{}", letter_, scope_.size());
    if (style_ == Style::Readable) {
      text = identifier(variable.name, *vocabulary_.taken);
      const auto is_in_use = [&](const Binding& other) { return other.text == text; };
      for (std::string name = variable.name; std::ranges::any_of(scope_, is_in_use);) {
        text = identifier(name += '\'', *vocabulary_.taken);
      }
    }
    scope_.push_back({variable.name, text});
    names.push_back({text});
  }
  return names;
}

void TermPrinter::assign(const std::vector<std::string>& terms) {
  scope_ = mapped(terms, [](const std::string& term) { return Binding{"", term}; });
  letter_ = 'y';
}

Phrase TermPrinter::variable_named(const std::string& name) const {
  const auto found =
      std::find_if(scope_.rbegin(), scope_.rend(), [&](const Binding& at) { return at.written == name; });
  if (found == scope_.rend()) throw InternalFault("a Lean statement uses a name that is not in scope: " + name);
  return {found->text};
}

// An inherited rule may have a variable of the same name, which was free when it was written.
Phrase TermPrinter::outermost_named(std::string_view name) const {
  const auto found = std::ranges::find(scope_, name, &Binding::written);
  if (found == scope_.end()) throw InternalFault(fmt::format("a Lean statement lacks `{}`", name));
  return {found->text};
}

bool TermPrinter::can_show_written(const Expr& expr) const {
  if (style_ == Style::Plain || !expr.written) return false;
  // The written form has no slots for the givens.
  const auto is_variable = [&](const std::string& name) {
    const auto is_given = [&](const Definition& given) { return given.is_open_given() && given.name == name; };
    return std::ranges::none_of(module_.definitions, is_given);
  };
  return is_same_as_written(expr, filtered(mapped(scope_, &Binding::written), is_variable));
}

Phrase TermPrinter::print_as_written(const Expr& expr) {
  if (!can_show_written(expr)) return print(expr);
  const Override written(is_written_, true);
  return print(*expr.written);
}

Phrase TermPrinter::print(const Expr& expr) {
  const Override deeper(depth_, depth_ + 1);
  const ExprPtr longer = style_ == Style::Plain ? unabbreviated(expr) : nullptr;
  return longer ? print(*longer) : print_node(expr);
}

Phrases TermPrinter::print_each(const Exprs& exprs) {
  return mapped(exprs, [&](const ExprPtr& expr) { return print(*expr); });
}

Phrase TermPrinter::print_node(const Expr& expr) {
  const auto function = [&](std::string_view name) { return application(name, print_each(expr.args)); };
  const auto of_list = [&](std::string_view name) {
    return application(name, {with_type(print(*expr.args[0]), Type::List)});
  };
  const auto connective = [&](std::string_view symbol, Level level) {
    return grouped_right(print_each(expr.args), symbol, level, depth_);
  };
  switch (expr.op) {
    case Op::Number: return numeral(expr.value);
    case Op::Truth: return {is_true(expr) ? "True" : "False"};
    case Op::Variable:
      if (is_written_) return variable_named(expr.name);
      return {expr.index < scope_.size() ? scope_[expr.index].text : fmt::format("x{}", expr.index)};
    case Op::Call: return print_call(expr);

    case Op::Negate: {
      const Phrase operand = print(*expr.args[0]);
      return {"-" + operand.at(Level::Atom), Level::Product, operand.is_typed};
    }
    case Op::Add: return print_sum(expr);
    case Op::Multiply: return print_infix(expr, "*", Level::Product);
    case Op::Remainder: return print_infix(expr, "%", Level::Product);
    case Op::FloorDivide: return print_infix(expr, "/", Level::Product);
    case Op::CeilDivide: return function("ceilDiv");
    case Op::Power: return print_power(expr);
    case Op::Abs:
      if (style_ == Style::Readable) return function("abs");
      return {fmt::format("(({} : Nat) : Int)", function("Int.natAbs").text)};
    case Op::Min: return print_extreme(expr, "min");
    case Op::Max: return print_extreme(expr, "max");
    case Op::Isqrt: return function("isqrt");
    case Op::Gcd: return function("gcd");
    case Op::Lcm: return function("lcm");

    case Op::Xor: return {print_infix(expr, "⊻", Level::Xor).text, Level::Xor};
    case Op::BitAnd: return function("bitAnd");
    case Op::BitOr: return function("bitOr");
    case Op::Popcount: return function("popcount");
    case Op::BitLength: return function("bitLength");
    case Op::Ctz: {
      const bool is_binary = expr.args[1]->op == Op::Number && expr.args[1]->value == 2;
      return is_binary && style_ == Style::Readable ? application("ctz", {print(*expr.args[0])}) : function("ctz");
    }
    case Op::Digit: return function("digit");
    case Op::DigitSum: return function("digitSum");
    case Op::DigitCount: return function("digitCount");
    case Op::IsPower: return function("IsPower");
    case Op::FloorPhi: return function("floorPhi");
    case Op::FloorRoot: return function("floorRoot");
    case Op::Fib: return function("fib");
    case Op::LeastFib: return function("leastFib");

    case Op::Even: return function("Even");
    case Op::Odd: return function("Odd");
    case Op::IsPrime: return function("IsPrime");
    case Op::Divides: return function("Divides");
    case Op::EqualLists:
    case Op::Equal: return print_infix(expr, "=", Level::Comparison);
    case Op::NotEqual: return print_infix(expr, "≠", Level::Comparison);
    case Op::Less: return print_infix(expr, "<", Level::Comparison);
    case Op::LessEqual: return print_infix(expr, "≤", Level::Comparison);
    case Op::Greater: return print_infix(expr, ">", Level::Comparison);
    case Op::GreaterEqual: return print_infix(expr, "≥", Level::Comparison);
    case Op::InSet:
    case Op::InRange:
    case Op::InList: return print_membership(expr);

    case Op::Not: return {"¬ " + print(*expr.args[0]).at(Level::Application), Level::Not};
    case Op::And: return connective("∧", Level::And);
    case Op::Or: return connective("∨", Level::Or);
    case Op::Implies: return connective("→", Level::Implies);
    case Op::Iff: return print_infix(expr, "↔", Level::Iff);
    case Op::If: return conditional(print(*expr.args[0]), print_each({expr.args[1], expr.args[2]}), expr.type);
    case Op::Let: return print_let(expr, [&](const Expr& body) { return print(body); });

    case Op::Forall:
    case Op::Exists:
    case Op::Count:
    case Op::Sum:
    case Op::Collect: return print_quantifier(expr);
    case Op::ForallIn:
    case Op::ExistsIn:
    case Op::CountIn:
    case Op::SumIn:
    case Op::CollectIn: return print_fold(expr);

    case Op::List: return list(print_each(expr.args), depth_);
    case Op::Concat: return print_infix(expr, "++", Level::Sum);
    case Op::Length: return function("len");
    case Op::Index: return function("nth");
    case Op::Tail: return of_list("List.tail");
    case Op::Sorted: return function("sorted");
    case Op::SumOf: return of_list("List.sum");
    case Op::XorOf: return function("xorOf");
    case Op::MexOf: return function("mex");
    case Op::MinOf: return function("minOf");
    case Op::MaxOf: return function("maxOf");
    case Op::AddLists: return function("addLists");
    case Op::SubtractLists: return function("subLists");

    case GAMEPROOF_VALUE_QUERIES:
    case Op::Position:
    case Op::Legal: return print_query(expr);
    case Op::Irrational:
    case Op::Tuple:
    case Op::Heaps:
    case Op::HeapList: break;
  }
  throw InternalFault(fmt::format("`{}` has no Lean text by itself", operator_of(expr.op).name));
}

Phrases TermPrinter::givens_of(const Head& head, const Exprs& args) {
  if (!is_written_) return print_each(first_few(args, head.givens.size()));
  return mapped(head.givens, [&](DefinitionId given) { return outermost_named(module_.definitions[given].name); });
}

Phrase TermPrinter::print_call(const Expr& expr) {
  const Definition& called = module_.definitions[expr.index];
  if (called.is_open_given()) return outermost_named(called.name);
  const Phrases implied = is_written_ ? givens_of(called, {}) : Phrases();
  return application(vocabulary_.name_of({Declaration::Kind::Definition, expr.index}),
                     concatenated(implied, print_each(expr.args)));
}

Phrase TermPrinter::print_sum(const Expr& expr) {
  const Phrase first = print(*expr.args[0]);
  Phrase whole = {first.at(Level::Sum), Level::Sum, first.is_typed};
  for (std::size_t i = 1; i < expr.args.size(); ++i) {
    const bool is_subtracted = expr.args[i]->op == Op::Negate;
    const Phrase term = print(is_subtracted ? *expr.args[i]->args[0] : *expr.args[i]);
    whole.text += fmt::format(" {}{}{}", is_subtracted ? '-' : '+', soft_space(depth_), term.at(Level::Product));
    whole.is_typed = whole.is_typed || term.is_typed;
  }
  return whole;
}

Phrase TermPrinter::print_infix(const Expr& expr, std::string_view symbol, Level level) {
  Phrases operands = print_each(expr.args);
  const Type type = expr.args[0]->type;
  if (type == Type::List) operands[0] = with_type(operands[0], type);
  if (level == Level::Comparison) ensure_type(operands, type);
  return grouped_left(operands, symbol, level, depth_);
}

Phrase TermPrinter::print_extreme(const Expr& expr, std::string_view function) {
  Phrases operands = print_each(expr.args);
  ensure_type(operands, Type::Integer);
  Phrase whole = operands[0];
  for (std::size_t i = 1; i < operands.size(); ++i) whole = application(function, {whole, operands[i]});
  return whole;
}

Phrase TermPrinter::print_power(const Expr& expr) {
  const Expr& exponent = *expr.args[1];
  if (exponent.op != Op::Number || exponent.value < 0) return application("pow", print_each(expr.args));
  const Phrase base = with_type(print(*expr.args[0]), Type::Integer);
  const std::string power = exponent.value.to_string();
  const std::string shown = style_ == Style::Plain ? fmt::format("({} : Nat)", power) : power;
  return {fmt::format("{} ^ {}", base.at(Level::Application), shown), Level::Power};
}

Phrase TermPrinter::print_membership(const Expr& expr) {
  if (expr.op == Op::InList) {
    const Phrases sides = {with_type(print(*expr.args[0]), Type::Integer), with_type(print(*expr.args[1]), Type::List)};
    return grouped_left(sides, "∈", Level::Comparison, depth_);
  }
  if (const ExprPtr named = with_subject_named(expr, scope_.size())) return print(*named);
  const Exprs members(expr.args.begin() + 1, expr.args.end());
  if (expr.op == Op::InRange || members[0]->op == Op::Tuple || members.size() <= most_members_as_equations) {
    return print(*unabbreviated(expr));
  }
  return application("OneOf", {print(*expr.args[0]), list(print_each(members), depth_)});
}

Phrase TermPrinter::conditional(const Phrase& condition, Phrases branches, Type type) const {
  ensure_type(branches, type);
  if (style_ == Style::Plain) return {application("ite%", concatenated({condition}, branches)).text, Level::Open};
  return {fmt::format("if {}{}then {}{}else {}", condition.at(Level::Iff), soft_space(depth_ + 1),
                      branches[0].at(Level::Iff), soft_space(depth_), branches[1].text),
          Level::Open};
}

}  // namespace gameproof::lean
