#include "language/pddl/formulas.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/limits.hpp"
#include "language/pddl/tidy.hpp"
#include "language/source_text.hpp"
#include "language/vocabulary.hpp"

namespace gameproof::language::pddl {
namespace {

bool is_arithmetic(std::string_view word) { return word == "+" || word == "-" || word == "*" || word == "%"; }

/// The value of a term that has folded to a number.
std::optional<Integer> constant_value(const Expr& term) {
  if (term.op == Op::Number) return term.value;
  if (term.op == Op::Negate && term.args[0]->op == Op::Number) return -term.args[0]->value;
  return std::nullopt;
}

ExprPtr negated_if(bool is_negative, const ExprPtr& term, Span span) {
  return is_negative ? make(Op::Negate, {term}, span) : term;
}

}  // namespace

std::string legal_name(std::string_view word, std::string_view fallback) {
  std::string name;
  for (const char c : word) {
    if (is_alphanumeric(c)) {
      name += c;
    } else if (!name.empty() && name.back() != '_') {
      name += '_';
    }
  }
  name.erase(name.find_last_not_of('_') + 1);
  if (name.empty() || is_digit(name[0])) name.insert(0, fallback);
  return is_reserved(name) ? name + "_" : name;
}

void Sum::add(const ExprPtr& term, const Integer& factor) {
  if (term->op == Op::Number) return form_.add({.constant = term->value}, factor);
  if (term->op == Op::Negate) return add(term->args[0], -factor);
  std::size_t place = terms_.size();
  if (term->op == Op::Variable) place = place_of_slot_.emplace(term->index, place).first->second;
  if (place == terms_.size()) terms_.push_back(term);
  form_.add({.factors = {{place, 1}}}, factor);
}

ExprPtr Sum::expression(Span span) const {
  Exprs parts;
  for (std::size_t place = 0; place < terms_.size(); ++place) {
    const ExprPtr& term = terms_[place];
    const Integer factor = form_.factors.contains(place) ? form_.factors.at(place) : 0;
    if (factor == 0 && term->op == Op::Variable) continue;
    const ExprPtr product = abs(factor) == 1 ? term : make(Op::Multiply, {make_number(abs(factor), span), term}, span);
    parts.push_back(negated_if(factor < 0, product, span));
  }
  const Integer& constant = form_.constant;
  if (constant != 0 || parts.empty()) parts.push_back(negated_if(constant < 0, make_number(abs(constant), span), span));
  // 5 - k reads better than -k + 5.
  const auto positive = std::ranges::find_if(parts, [](const ExprPtr& part) { return part->op != Op::Negate; });
  if (positive != parts.end()) std::rotate(parts.begin(), positive, positive + 1);
  return make(Op::Add, std::move(parts), span);
}

std::vector<const Node*> Formulas::declared_words(const Node& list, std::size_t first) const {
  if (!list.is_list()) return {&list};
  std::vector<const Node*> words;
  for (std::size_t i = first; i < list.items.size(); ++i) {
    const Node& item = list.items[i];
    if (item.word != "-") {
      words.push_back(&item);
      continue;
    }
    const std::string type = ++i < list.items.size() ? list.items[i].keyword() : "";
    if (type != "int" && type != "integer") {
      reporter_.fail(item.span, "every variable is an integer", "leave out the `-` and the type");
    }
  }
  return words;
}

std::vector<Variable> Formulas::bind(const std::vector<const Node*>& words) {
  const auto outer = static_cast<std::ptrdiff_t>(bindings_.size());
  std::vector<Variable> variables;
  for (const Node* word : words) {
    if (!word->word.starts_with('?') || word->word.size() == 1 || word->word.ends_with(',')) {
      reporter_.fail(word->span, "a variable is needed here", "write variables as `?x ?y`, with spaces between");
    }
    if (std::ranges::find(bindings_.begin() + outer, bindings_.end(), word->word, &Binding::word) != bindings_.end()) {
      require_new(*word);
    }
    if (bindings_.size() == limits::variables) {
      reporter_.too_many_variables(word->span);
      throw Refusal();
    }
    const std::string stem = legal_name(word->word, "x");
    std::string name = stem;
    for (int copy = 2; std::ranges::find(bindings_, name, &Binding::name) != bindings_.end(); ++copy) {
      name = fmt::format("{}_{}", stem, copy);
    }
    variables.push_back({name, true});
    bindings_.push_back({word->word, std::move(name)});
  }
  return variables;
}

void Formulas::keep_variables(std::size_t count) { bindings_.resize(count); }

void Formulas::require_new(const Node& word) const {
  if (std::ranges::find(bindings_, word.word, &Binding::word) == bindings_.end()) return;
  reporter_.fail(word.span, quote(word.word) + " is already declared", "give this variable another name");
}

ExprPtr Formulas::variable(const Node& node) const {
  if (node.is_list()) reporter_.fail(node.span, "a variable is needed here", "name one of the `:objects`");
  for (const bool ignores_case : {false, true}) {
    for (std::size_t slot = bindings_.size(); slot-- > 0;) {
      const std::string_view word = bindings_[slot].word;
      if (ignores_case ? lower_case(word) != node.keyword() : word != node.word) continue;
      return make_variable(slot, bindings_[slot].name, node.span);
    }
  }
  if (!node.word.starts_with('?')) {
    reporter_.fail(node.span, quote(node.word) + " is neither an integer nor a variable",
                   "write a variable as `?x`, a number in digits alone, and a comment after `;`");
  }
  reporter_.fail(node.span, "the variable " + quote(node.word) + " is not declared",
                 node.word.find_first_of("-+*%") == std::string_view::npos
                     ? "add it to `:objects` or to the action's `:parameters`"
                     : "write arithmetic with spaces, as in `(- ?x 1)`");
}

ExprPtr Formulas::word_term(const Node& node) const {
  std::string_view digits = node.word;
  const bool is_negative = digits.starts_with('-') || digits.starts_with("−");
  if (is_negative || digits.starts_with('+')) digits.remove_prefix(utf8_length(digits));
  const std::optional<Integer> value = digits.starts_with('-') ? std::nullopt : Integer::parse(digits);
  return value ? negated_if(is_negative, make_number(*value, node.span), node.span) : variable(node);
}

ExprPtr Formulas::term(const Node& node) {
  Sum sum;
  add_term(node, 1, sum);
  return sum.expression(node.span);
}

void Formulas::add_term(const Node& node, const Integer& factor, Sum& sum) {
  if (!node.is_list()) return sum.add(word_term(node), factor);
  const std::vector<Node>& items = node.items;
  if (items.size() == 1) return add_term(items[0], factor, sum);
  if (items.size() >= 3 && is_arithmetic(items[1].word)) return add_infix(node, factor, sum);
  if (items.empty() || !is_arithmetic(items[0].word)) {
    reporter_.fail(node.span, "a term is needed here",
                   "write a number, a variable, or `+`, `-`, `*` or `%` on terms, as in `(- ?x 1)`");
  }
  if (items[0].word == "-" && items.size() == 2) return add_term(items[1], -factor, sum);
  std::vector<const Node*> operands;
  for (std::size_t i = 1; i < items.size(); ++i) operands.push_back(&items[i]);
  add_operation(items[0].word, operands, node.span, factor, sum);
}

void Formulas::add_infix(const Node& node, const Integer& factor, Sum& sum) {
  const std::vector<Node>& items = node.items;
  if (items.size() == 3) return add_operation(items[1].word, {&items.front(), &items.back()}, node.span, factor, sum);
  add_term(items[0], factor, sum);
  for (std::size_t i = 1; i < items.size(); i += 2) {
    if ((items[i].word != "+" && items[i].word != "-") || i + 1 == items.size()) {
      reporter_.fail(node.span, "this infix term does not show its order", "put each operation in its own brackets");
    }
    add_term(items[i + 1], items[i].word == "-" ? -factor : factor, sum);
  }
}

void Formulas::add_operation(std::string_view sign, const std::vector<const Node*>& operands, Span span,
                             const Integer& factor, Sum& sum) {
  if (sign == "*") return add_product(operands, span, factor, sum);
  if (sign == "%") {
    if (operands.size() != 2) reporter_.fail(span, "`%` takes 2 operands", "write `(% a m)`");
    return sum.add(make(Op::Remainder, {term(*operands[0]), term(*operands[1])}, span), factor);
  }
  for (const Node* operand : operands)
    add_term(*operand, sign == "-" && operand != operands[0] ? -factor : factor, sum);
}

void Formulas::add_product(const std::vector<const Node*>& operands, Span span, Integer factor, Sum& sum) {
  Exprs others;
  for (const Node* operand : operands) {
    ExprPtr part = term(*operand);
    if (const std::optional<Integer> value = constant_value(*part)) {
      factor *= *value;
    } else {
      others.push_back(std::move(part));
    }
  }
  sum.add(make(Op::Multiply, std::move(others), span), factor);
}

void Formulas::require_operands(const Node& node, std::size_t count, std::string_view usage) const {
  if (node.items.size() == count + 1) return;
  reporter_.fail(node.span,
                 fmt::format("{} takes {}, but has {} here", quote(node.items[0].word), counted(count, "operand"),
                             node.items.size() - 1),
                 fmt::format("write `({} {})`, and check the brackets", node.items[0].word, usage));
}

ExprPtr Formulas::formula(const Node& node) {
  const std::string word = node.keyword();
  const std::vector<Node>& items = node.items;
  if (items.size() <= 1 && (word == "true" || word == "false")) return make_truth(word == "true", node.span);
  if (!node.is_list()) reporter_.fail(node.span, "a formula is needed here", "write a comparison such as `(> ?x 0)`");
  if (items.empty()) return make_truth(true, node.span);
  if (items.size() == 1 && items[0].is_list()) return formula(items[0]);
  if (word == "and" || word == "or") return connective(node, word == "and" ? Op::And : Op::Or);
  if (word == "exists" || word == "forall") return quantifier(node, word == "exists" ? Op::Exists : Op::Forall);
  if (word == "not") {
    require_operands(node, 1, "F");
    return make(Op::Not, {formula(items[1])}, node.span);
  }
  if (word == "imply" || word == "implies") {
    require_operands(node, 2, "F G");
    return make(Op::Implies, {formula(items[1]), formula(items[2])}, node.span);
  }
  if (word == "%=") {
    require_operands(node, 3, "a m r");
    return make(Op::Equal, {make(Op::Remainder, {term(items[1]), term(items[2])}, node.span), term(items[3])},
                node.span);
  }
  if (const Infix* infix = find_infix(word); infix != nullptr && is_comparison(infix->op)) {
    require_operands(node, 2, "a b");
    return make(infix->op, {term(items[1]), term(items[2])}, node.span);
  }
  reporter_.fail(items[0].span, "a formula cannot start like this",
                 suggest(word, {"and", "not", "imply", "exists", "forall"},
                         "start it with `and`, `or`, `not`, `imply`, `exists`, `forall`, `%=` or a comparison"));
}

ExprPtr Formulas::connective(const Node& node, Op op) {
  Exprs parts;
  for (std::size_t i = 1; i < node.items.size(); ++i) parts.push_back(formula(node.items[i]));
  return op == Op::And ? all_of(parts, node.span) : any_of(parts, node.span);
}

ExprPtr Formulas::quantifier(const Node& node, Op op) {
  require_operands(node, 2, "(?x) F");
  const std::size_t first_slot = bindings_.size();
  std::vector<Variable> bound = bind(declared_words(node.items[1], 0));
  ExprPtr body = formula(node.items[2]);
  keep_variables(first_slot);
  return bound.empty() ? body : quantify(op, first_slot, std::move(bound), body, node.span);
}

}  // namespace gameproof::language::pddl
