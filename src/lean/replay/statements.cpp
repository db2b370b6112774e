// Precedence climbing, with Lean's own levels.
#include "lean/replay/statements.hpp"

#include <fmt/core.h>

#include <cctype>

#include "lean/replay/library_text.hpp"

namespace gameproof::lean::replay {
namespace {

using ground::make;
using smt::Symbol;

constexpr int level_of_not = 40;
constexpr int level_of_minus = 75;

/// The connectives group to the right, and all else to the left.
const std::map<std::string_view, int> levels = {{"↔", 20}, {"→", 25}, {"∨", 30}, {"∧", 35},  {"=", 50},
                                                {"≠", 50}, {"≤", 50}, {"<", 50}, {"∣₊", 50}, {"⊻", 58},
                                                {"+", 65}, {"-", 65}, {"*", 70}, {"/", 70},  {"%", 70}};
const std::map<std::string_view, Shape> shapes = {{"↔", Shape::Iff},  {"→", Shape::Implies}, {"∨", Shape::Or},
                                                  {"∧", Shape::And},  {"=", Shape::Equal},   {"≤", Shape::AtMost},
                                                  {"<", Shape::Less}, {"+", Shape::Add},     {"-", Shape::Subtract}};
const std::map<std::string_view, Symbol> builtins = {
    {"/", Symbol::Quotient},        {"%", Symbol::Remainder},       {"⊻", Symbol::Xor},
    {"pow", Symbol::Power},         {"isqrt", Symbol::Isqrt},       {"gcd", Symbol::Gcd},
    {"lcm", Symbol::Lcm},           {"bitAnd", Symbol::BitAnd},     {"bitOr", Symbol::BitOr},
    {"ctz", Symbol::Ctz},           {"digitSum", Symbol::DigitSum}, {"digitCount", Symbol::DigitCount},
    {"IsPower", Symbol::IsPower},   {"floorPhi", Symbol::FloorPhi}, {"fib", Symbol::Fib},
    {"leastFib", Symbol::LeastFib}, {"IsPrime", Symbol::IsPrime},   {"leastFactor", Symbol::LeastFactor},
    {"oddPart", Symbol::OddPart}};
const std::map<std::string_view, Op> operations = {
    {"min", Op::Min}, {"max", Op::Max}, {"abs", Op::Abs}, {"Divides", Op::Divides}, {"floorRoot", Op::FloorRoot}};

bool is_in_word(char letter) { return letter > 0 && (std::isalnum(letter) != 0 || letter == '_'); }

class Reader {
 public:
  Reader(Translation& translation, std::string_view text) : translation_(translation), rest_(text) { advance(); }

  Raw statement(const Raws& arguments) {
    const bool has_binders = token_ == "(";
    for (const std::string_view word : has_binders ? std::vector{"("} : std::vector{":", "∀"}) expect(word);
    for (const Raw argument : arguments) scope_[advance()] = argument;
    for (const std::string_view word : has_binders ? std::vector{":", "Int", ")", ":"} : std::vector{":", "Int", ","})
      expect(word);
    const Raw formula = expression(0);
    expect(":");
    return formula;
  }

 private:
  /// Gives the token that was next. A sign outside ASCII reaches to the next character within it.
  std::string_view advance() {
    while (!rest_.empty() && (rest_[0] == ' ' || rest_[0] == '\n')) rest_.remove_prefix(1);
    const auto continues = [&](char letter) {
      return is_in_word(rest_[0]) ? is_in_word(letter) : (rest_[0] & letter & 0x80) != 0;
    };
    std::size_t length = std::min<std::size_t>(1, rest_.size());
    while (length < rest_.size() && continues(rest_[length])) ++length;
    const std::string_view next = rest_.substr(0, length);
    rest_.remove_prefix(length);
    return std::exchange(token_, next);
  }

  void expect(std::string_view word) {
    if (advance() != word) throw InternalFault(fmt::format("a statement of the Lean library lacks `{}`", word));
  }

  Raw join(std::string_view sign, Raw a, Raw b) {
    ground::RawStore& store = translation_.store();
    if (shapes.contains(sign)) return make(shapes.at(sign), {a, b});
    if (sign == "*") return ground::times(a, b);
    if (sign == "≠") return ground::negation(ground::equal(a, b));
    if (sign != "∣₊") return translation_.builtin(builtins.at(sign), {a, b});
    const Raw remainder = translation_.builtin(Symbol::Remainder, {b, a});
    return store.all({make(Shape::AtMost, {store.number(1), a}), ground::equal(remainder, store.number(0))});
  }

  Raw expression(int loosest) {
    Raw left = operand();
    for (auto found = levels.find(token_); found != levels.end() && found->second >= loosest;
         found = levels.find(token_)) {
      advance();
      left = join(found->first, left, expression(found->second + (found->second < level_of_not ? 0 : 1)));
    }
    return left;
  }

  Raw operand() {
    const std::string_view word = advance();
    if (word == "¬") return ground::negation(expression(level_of_not));
    if (word == "-") return make(Shape::Negate, {expression(level_of_minus)});
    if (scope_.contains(word)) return scope_.at(word);
    if (const std::optional<Integer> number = Integer::parse(word)) return translation_.store().number(*number);
    if (word == "(") {
      const Raw inside = expression(0);
      expect(")");
      return inside;
    }
    Raws args;
    while (token_ == "(" || (!token_.empty() && is_in_word(token_[0]))) args.push_back(operand());
    if (operations.contains(word)) return translation_.operation(operations.at(word), args);
    if (builtins.contains(word)) return translation_.builtin(builtins.at(word), args);
    throw InternalFault(fmt::format("a statement of the Lean library has the unknown word `{}`", word));
  }

  Translation& translation_;
  std::string_view rest_;
  std::string_view token_;
  std::map<std::string_view, Raw> scope_;
};

}  // namespace

Raw statement_at(Translation& translation, std::string_view name, const Raws& arguments) {
  for (const char* space : {"", "Axiom."}) {
    const std::string opening = fmt::format("theorem {}{} ", space, name);
    const std::size_t place = library_text().find(opening);
    if (place == std::string_view::npos) continue;
    return Reader(translation, library_text().substr(place + opening.size())).statement(arguments);
  }
  throw InternalFault(fmt::format("the Lean library has no theorem `{}`", name));
}

}  // namespace gameproof::lean::replay
