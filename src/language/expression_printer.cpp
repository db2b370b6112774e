#include "language/expression_printer.hpp"

#include <algorithm>

namespace gameproof::language {
namespace {

bool is_membership(const Expr& expr) { return expr.op == Op::InSet || expr.op == Op::InRange; }
bool is_negative_number(const Expr& expr) { return expr.op == Op::Number && expr.value < 0; }

Level level_of(const Expr& expr) {
  if (expr.op == Op::If || is_quantifier(expr.op)) return Level::Open;
  if (expr.op == Op::Negate || is_negative_number(expr)) return Level::Unary;
  if (expr.op == Op::Not) return is_membership(*expr.args[0]) ? Level::Comparison : Level::Not;
  if (expr.op == Op::InRange) return Level::Comparison;
  if (expr.op == Op::Tuple && expr.args.size() == 1) return level_of(*expr.args[0]);
  if (expr.op == Op::Heaps) return Level::Open;
  if (expr.op == Op::FloorDivide) return Level::Atom;
  if (expr.op == Op::Power && !may_use_caret(*expr.args[0], *expr.args[1])) return Level::Atom;
  const Infix* infix = find_infix(expr.op);
  return infix != nullptr ? infix->level : Level::Atom;
}

/// Whether two comparisons in a row read well as one chain, such as 1 <= k < n.
bool forms_chain(const Expr& first, const Expr& second) {
  const auto direction = [](Op op) {
    return op == Op::Less || op == Op::LessEqual ? 1 : op == Op::Greater || op == Op::GreaterEqual ? -1 : 0;
  };
  if (!is_comparison(first.op) || !is_comparison(second.op)) return false;
  const Expr& middle = *first.args[1];
  const bool was_written_so = &middle == second.args[0].get() && middle.span.line != 0 && !middle.args.empty();
  const bool is_monotone = direction(first.op) * direction(second.op) == 1 && middle.op != Op::Number;
  const auto compares = [](const Expr& node) { return is_comparison(node.op); };
  return was_written_so || (is_monotone && same(middle, *second.args[0]) && !contains(middle, compares));
}

/// Inside `or` such a part is put in brackets, for readers who do not recall which binds tighter.
bool spells_and(const Expr& expr) {
  const auto is_gap = [](const ExprPtr& a, const ExprPtr& b) { return !forms_chain(*a, *b); };
  return expr.op == Op::And && std::ranges::adjacent_find(expr.args, is_gap) != expr.args.end();
}

}  // namespace

std::string soft_space(std::size_t rank) {
  return {break_mark, static_cast<char>(std::min<std::size_t>(rank, 100) + 2)};
}

void ExpressionPrinter::start(std::optional<GameId> nearest_game, std::size_t definitions) {
  nearest_game_ = nearest_game;
  visible_definitions_ = definitions;
  names_.clear();
}

bool ExpressionPrinter::is_defined(std::string_view name, bool as_function) {
  if (!definitions_) {
    definitions_.emplace();
    DefinitionId id = 0;
    for (const Definition& definition : module_.definitions) {
      const bool is_function = !definition.variables.empty();
      if (!is_function || find_builtin(definition.name) != nullptr) {
        definitions_->emplace(std::pair(is_function, std::string_view(definition.name)), id);
      }
      ++id;
    }
  }
  const auto found = definitions_->find({as_function, name});
  return found != definitions_->end() && found->second < visible_definitions_;
}

std::string ExpressionPrinter::bind(std::size_t first_slot, const std::vector<Variable>& variables) {
  names_.resize(first_slot);
  std::string list;
  for (const Variable& variable : variables) {
    std::string name = variable.name;
    for (int copy = 2; std::ranges::find(names_, name) != names_.end() || is_defined(name, false); ++copy) {
      name = variable.name + "_" + std::to_string(copy);
    }
    list += (list.empty() ? "" : ", ") + name + (variable.is_signed ? ": int" : "");
    names_.push_back(std::move(name));
  }
  return list;
}

void ExpressionPrinter::inherit(const std::vector<Variable>& variables) {
  names_.clear();
  for (const Variable& variable : variables) names_.push_back(variable.name);
}

void ExpressionPrinter::adopt_names(const Expr& expr, std::size_t first_bound_slot) {
  if (is_quantifier(expr.op)) first_bound_slot = std::min(first_bound_slot, expr.index);
  if (expr.op == Op::Variable && expr.index < first_bound_slot) {
    if (names_.size() <= expr.index) names_.resize(expr.index + 1);
    names_[expr.index] = expr.name;
  }
  for (const ExprPtr& arg : expr.args) adopt_names(*arg, first_bound_slot);
}

std::string ExpressionPrinter::print(const Expr& expr, bool is_last) {
  write(expr, Level::Open, is_last);
  return std::exchange(text_, {});
}

void ExpressionPrinter::write(const Expr& expr, Level loosest, bool is_last) {
  const Level level = level_of(expr);
  // An open form would parse at the end of any operand, but it is easy to misread unless it stands alone.
  const bool needs_brackets = level < loosest || (level == Level::Open && !is_last);
  ++depth_;
  if (needs_brackets) text_ += '(';
  write_bare(expr, is_last || needs_brackets);
  if (needs_brackets) text_ += ')';
  --depth_;
}

void ExpressionPrinter::write_bare(const Expr& expr, bool is_last) {
  switch (expr.op) {
    case Op::Number: text_ += expr.value.to_string(); return;
    case Op::Truth: text_ += is_true(expr) ? "true" : "false"; return;
    case Op::Variable: text_ += expr.index < names_.size() ? names_[expr.index] : expr.name; return;
    case Op::Call:
      text_ += module_.definitions[expr.index].name;
      if (!expr.args.empty()) write_list(expr.args, 0, expr.args.size(), "()");
      return;
    case Op::Negate: text_ += '-'; return write(*expr.args[0], Level::Power, false);
    case Op::Not:
      if (is_membership(*expr.args[0])) return write_membership(*expr.args[0], " not in ");
      text_ += "not ";
      return write(*expr.args[0], Level::Not, is_last);
    case Op::Add: return write_sum(expr);
    case Op::Multiply: return write_product(expr, Level::Product);
    case Op::And:
    case Op::Or: return write_connective(expr, is_last);
    case Op::InSet:
    case Op::InRange: return write_membership(expr, " in ");
    case Op::FloorDivide:
    case Op::CeilDivide:
    case Op::FloorPhi: return write_rounded(expr);
    case Op::If: return write_conditional(expr);
    case Op::Tuple:
      return expr.args.size() == 1 ? write_bare(*expr.args[0], is_last)
                                   : write_list(expr.args, 0, expr.args.size(), "()");
    case Op::Heaps: return write_infix(expr, {"&", Op::Heaps, Level::Open}, false);
    default: break;
  }
  if (is_quantifier(expr.op)) return write_quantifier(expr);
  if (is_game_query(expr.op)) return write_query(expr);
  if (level_of(expr) == Level::Atom) return write_builtin(expr);
  write_infix(expr, *find_infix(expr.op), is_last);
}

/// A line breaks after an operator, which shows that it goes on.
void ExpressionPrinter::write_operator(std::string_view spelling) {
  text_ += ' ';
  text_ += spelling;
  text_ += soft_space(depth_);
}

void ExpressionPrinter::write_infix(const Expr& expr, const Infix& infix, bool is_last) {
  const Level first = expr.op == Op::Remainder ? Level::Product : tighter(infix.level);
  const Level rest = expr.op == Op::Implies ? Level::Implies
                     : expr.op == Op::Power ? Level::Unary
                                            : tighter(infix.level);
  write(*expr.args[0], first, false);
  for (std::size_t i = 1; i < expr.args.size(); ++i) {
    write_operator(infix.spelling);
    write(*expr.args[i], rest, is_last && i + 1 == expr.args.size());
  }
}

void ExpressionPrinter::write_sum(const Expr& expr) {
  write(*expr.args[0], Level::Product, false);
  for (std::size_t i = 1; i < expr.args.size(); ++i) {
    const Expr& term = *expr.args[i];
    write_operator(term.op == Op::Negate || is_negative_number(term) ? "-" : "+");
    if (is_negative_number(term)) {
      text_ += abs(term.value).to_string();
    } else {
      write(term.op == Op::Negate ? *term.args[0] : term, Level::Product, false);
    }
  }
}

void ExpressionPrinter::write_product(const Expr& expr, Level first) {
  write(*expr.args[0], expr.args[0]->op == Op::Multiply ? Level::Unary : first, false);
  for (std::size_t i = 1; i < expr.args.size(); ++i) {
    write_operator("*");
    write(*expr.args[i], Level::Unary, false);
  }
}

void ExpressionPrinter::write_connective(const Expr& expr, bool is_last) {
  const Infix& infix = *find_infix(expr.op);
  for (std::size_t i = 0; i < expr.args.size(); ++i) {
    const Expr& part = *expr.args[i];
    if (expr.op == Op::And && i > 0 && forms_chain(*expr.args[i - 1], part)) {
      text_ += ' ';
      text_ += find_infix(part.op)->spelling;
      text_ += soft_space(depth_ + 1);
      ++depth_;
      write(*part.args[1], Level::Xor, false);
      --depth_;
      continue;
    }
    if (i > 0) write_operator(infix.spelling);
    write(part, expr.op == Op::Or && spells_and(part) ? Level::Not : infix.level, is_last && i + 1 == expr.args.size());
  }
}

void ExpressionPrinter::write_membership(const Expr& expr, std::string_view word) {
  if (expr.args.size() == 1) {
    text_ += word == " in " ? "false" : "true";
    return;
  }
  write(*expr.args[0], Level::Xor, false);
  text_ += word;
  if (expr.op == Op::InSet) return write_list(expr.args, 1, expr.args.size(), "{}");
  write(*expr.args[1], Level::Xor, false);
  text_ += expr.args[1]->args.empty() && expr.args[2]->args.empty() ? ".." : " .. ";
  write(*expr.args[2], Level::Xor, false);
}

void ExpressionPrinter::write_conditional(const Expr& expr) {
  text_ += "if ";
  write(*expr.args[0], Level::Open, false);
  text_ += soft_space(depth_ + 1) + "then ";
  write(*expr.args[1], Level::Open, false);
  text_ += soft_space(depth_) + "else ";
  const Expr& otherwise = *expr.args[2];
  if (otherwise.op == Op::If) return write_conditional(otherwise);
  write(otherwise, Level::Open, otherwise.op != Op::Heaps);
}

void ExpressionPrinter::write_quantifier(const Expr& expr) {
  const std::vector<std::string> outer = names_;
  text_ += keyword(expr.op);
  text_ += " " + bind(expr.index, expr.bound);
  if (!is_true(*expr.args[0])) {
    text_ += " where ";
    write(*expr.args[0], Level::Open, false);
  }
  text_ += ":" + soft_space(depth_);
  write(*expr.args[1], Level::Open, true);
  names_ = outer;
}

void ExpressionPrinter::write_rounded(const Expr& expr) {
  text_ += expr.op == Op::CeilDivide ? "ceil(" : "floor(";
  const Expr& first = *expr.args[0];
  if (expr.op == Op::FloorPhi) {
    text_ += "phi * ";
    first.op == Op::Multiply ? write_product(first, Level::Unary) : write(first, Level::Unary, false);
  } else {
    write(first, Level::Product, false);
    text_ += " / ";
    write(*expr.args[1], Level::Unary, false);
  }
  text_ += ')';
}

void ExpressionPrinter::write_builtin(const Expr& expr) {
  const std::string_view name = find_builtin(expr.op)->name;
  if (is_defined(name, true)) text_ += std::string(builtin_qualifier) + ".";
  text_ += name;
  const bool has_default_base = expr.op == Op::Ctz && expr.args.back()->value == 2;
  write_list(expr.args, 0, has_default_base ? 1 : expr.args.size(), "()");
}

void ExpressionPrinter::write_query(const Expr& expr) {
  if (nearest_game_ != expr.index) text_ += module_.games[expr.index].name + ".";
  text_ += keyword(expr.op);
  text_ += '(';
  for (std::size_t i = 0; i < expr.args.size(); ++i) {
    if (i > 0) write_operator("->");
    const Expr& position = *expr.args[i];
    position.op == Op::Tuple ? write_list(position.args, 0, position.args.size(), "") : write_bare(position, false);
  }
  text_ += ')';
}

void ExpressionPrinter::write_list(const Exprs& items, std::size_t first, std::size_t end, std::string_view brackets) {
  if (!brackets.empty()) text_ += brackets[0];
  for (std::size_t i = first; i < end; ++i) {
    if (i > first) text_ += "," + soft_space(depth_);
    write(*items[i], Level::Open, end - first == 1);
  }
  if (!brackets.empty()) text_ += brackets[1];
}

}  // namespace gameproof::language
