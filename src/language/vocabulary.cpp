#include "language/vocabulary.hpp"

#include <algorithm>

#include "language/reserved_words.hpp"

namespace gameproof::language {
namespace {

static_assert(std::ranges::is_sorted(reserved_words));

Infix named(Op op, Level level) { return {operator_of(op).name, op, level}; }

/// Of two spellings, the printer uses the first.
const std::vector<Infix>& infixes() {
  static const std::vector<Infix> all = {
      named(Op::Iff, Level::Iff),
      named(Op::Implies, Level::Implies),
      named(Op::Or, Level::Or),
      named(Op::And, Level::And),
      named(Op::Equal, Level::Comparison),
      {"=", Op::Equal, Level::Comparison},
      named(Op::NotEqual, Level::Comparison),
      named(Op::Less, Level::Comparison),
      named(Op::LessEqual, Level::Comparison),
      named(Op::Greater, Level::Comparison),
      named(Op::GreaterEqual, Level::Comparison),
      named(Op::Divides, Level::Comparison),
      named(Op::InSet, Level::Comparison),
      named(Op::Concat, Level::Concat),
      named(Op::Xor, Level::Xor),
      named(Op::Add, Level::Sum),
      {"-", Op::Add, Level::Sum},
      named(Op::Multiply, Level::Product),
      named(Op::Remainder, Level::Product),
      {"/", Op::FloorDivide, Level::Product},
      {"^", Op::Power, Level::Power},
      // Only for the printer: the resolver tells these from their namesakes by type.
      named(Op::EqualLists, Level::Comparison),
      named(Op::InList, Level::Comparison),
      named(Op::AddLists, Level::Sum),
      named(Op::SubtractLists, Level::Sum),
  };
  return all;
}

template <typename Key>
const Infix* find_infix_by(Key Infix::*column, Key key) {
  const auto found = std::ranges::find(infixes(), key, column);
  return found != infixes().end() ? &*found : nullptr;
}

bool is_constant(const Expr& expr) {
  return !contains(expr, [](const Expr& node) { return node.op == Op::Variable; });
}

}  // namespace

bool is_reserved(std::string_view word) { return std::ranges::binary_search(reserved_words, word); }

const Infix* find_infix(std::string_view spelling) { return find_infix_by(&Infix::spelling, spelling); }
const Infix* find_infix(Op op) { return find_infix_by(&Infix::op, op); }

const Operator* find_operator(Form form, std::string_view name) {
  for (const Operator& row : operators()) {
    if (row.form == form && row.name == name) return &row;
  }
  return nullptr;
}

const Operator* find_function(std::string_view name) {
  const Operator* builtin = find_builtin(name);
  return builtin != nullptr ? builtin : find_operator(Form::GameQuery, name);
}

std::vector<std::string> operator_names(Form form) {
  std::vector<std::string> names;
  for (const Operator& row : operators()) {
    if (row.form == form) names.emplace_back(row.name);
  }
  return names;
}

bool may_use_caret(const Expr& base, const Expr& exponent) {
  return is_constant(base) || (is_constant(exponent) && !(exponent.op == Op::Number && exponent.value == 1));
}

Exprs flattened(Op op, Exprs args) {
  if (op != Op::And && op != Op::Or) return args;
  Exprs flat;
  for (const ExprPtr& arg : args) {
    if (arg->op == op) {
      flat.insert(flat.end(), arg->args.begin(), arg->args.end());
    } else {
      flat.push_back(arg);
    }
  }
  return flat;
}

std::string_view describe(Type type) {
  if (type == Type::List) return "a list";
  return type == Type::Truth ? "a truth value" : "an integer";
}

std::size_t height(const Expr& expr) {
  std::size_t below = 0;
  for (const ExprPtr& arg : expr.args) below = std::max(below, height(*arg));
  return below + 1;
}

}  // namespace gameproof::language
