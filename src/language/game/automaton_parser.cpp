// The body of an `automaton`, held to what core/digit_automaton.hpp promises:
//
//   body  = "{" "base" base state { state } "}"
//   base  = NUMBER | "fibonacci" | "recurrence" "(" NUMBER "," ["-"] NUMBER ")"
//   state = "state" NUMBER "=" output [":" edge { "," edge }]
//   edge  = (NUMBER | "(" NUMBER { "," NUMBER } ")") "->" NUMBER
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "core/numeration.hpp"
#include "language/game/parser.hpp"

namespace gameproof::language {
namespace {

constexpr std::int64_t greatest_base = 1024;

class AutomatonParser {
 public:
  AutomatonParser(TokenStream& tokens, DeclarationSyntax& declaration)
      : tokens_(tokens), declaration_(declaration), automaton_(declaration.automaton) {}

  void body() {
    check_variables();
    tokens_.expect("{", "write `automaton name(n) { base 2  state 0 = true: 0 -> 0 }`");
    const Span opened = tokens_.previous().span;
    numeration();
    const Span first_state = tokens_.peek().span;
    do {
      state();
    } while (tokens_.peek().kind == Token::Kind::Name);
    tokens_.close("}", opened);
    if (furthest_target_ >= automaton_.states.size()) {
      tokens_.fail(furthest_span_, fmt::format("there is no state {}", furthest_target_),
                   fmt::format("add it, or lead to one of 0..{}", automaton_.states.size() - 1));
    }
    if (!std::ranges::any_of(automaton_.states[0].edges, loops_on_zeros)) {
      tokens_.fail(first_state, "state 0 must go to itself on zeros, so that leading zeros change nothing",
                   "give it an edge to state 0 whose digits are all 0");
    }
  }

 private:
  static bool loops_on_zeros(const DigitAutomaton::Edge& edge) {
    return edge.target == 0 && std::ranges::max(edge.digits) == 0;
  }

  void check_variables() {
    const HeadSyntax& head = declaration_.head;
    if (head.variables.empty()) {
      tokens_.fail(head.name.span, "an automaton needs a number to read", "write `automaton name(n) { ... }`");
    }
    for (const VariableSyntax& variable : head.variables) {
      if (variable.is_signed)
        tokens_.fail(variable.name.span, "an automaton reads no negative numbers", "drop `: int`");
    }
  }

  void expect_name(std::string_view name, std::string_view mend) {
    if (!tokens_.peek().is_name(name)) tokens_.unexpected(quote(name), mend);
    tokens_.take();
  }

  std::int64_t number(std::string_view role, bool is_negative = false) {
    if (tokens_.peek().kind != Token::Kind::Number) tokens_.unexpected(role);
    std::string digits = (is_negative ? "-" : "") + std::string(tokens_.take().text);
    std::erase(digits, '_');
    std::int64_t value = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), value).ec != std::errc()) {
      refuse_last("this number is too large for an automaton", "keep it below 2 ^ 63");
    }
    return value;
  }

  [[noreturn]] void refuse_last(const std::string& cause, const std::string& mend) {
    tokens_.fail(tokens_.previous().span, cause, mend);
  }

  void numeration() {
    expect_name("base", "begin with `base 2`, another base, `base fibonacci` or `base recurrence(2, 1)`");
    if (lower_case(tokens_.peek().text) == "fibonacci") {
      tokens_.take();
      automaton_.numeration = recurrence(1, 1);
      return;
    }
    if (tokens_.peek().is_name("recurrence")) {
      tokens_.take();
      automaton_.numeration = recurrence_factors();
      return;
    }
    const std::int64_t base = number("a number, `fibonacci` or `recurrence(p, q)`");
    if (base < 2 || base > greatest_base) {
      refuse_last(fmt::format("an automaton cannot read in base {}", base),
                  fmt::format("choose a base in 2..{}", greatest_base));
    }
    automaton_.numeration.base = static_cast<std::uint32_t>(base);
  }

  Numeration recurrence_factors() {
    constexpr std::string_view form = "write two numbers, as in `base recurrence(2, 1)`";
    tokens_.expect("(", form);
    const Span opened = tokens_.previous().span;
    const std::int64_t p = factor(form);
    if (p < 1 || p > greatest_recurrence_p) {
      refuse_last(fmt::format("an automaton cannot read in a recurrence with p = {}", p),
                  fmt::format("choose p in 1..{}", greatest_recurrence_p));
    }
    tokens_.expect(",", form);
    const std::int64_t q = factor(form);
    if (!is_admissible_recurrence(p, q)) {
      const std::string choices = p == 1 ? "q = 1" : fmt::format("q in 1..{}", p);
      refuse_last(fmt::format("an automaton cannot read in a recurrence with p = {} and q = {}", p, q),
                  fmt::format("choose {}, or q = -1 with p at least 3", choices));
    }
    tokens_.close(")", opened);
    return recurrence(static_cast<std::int32_t>(p), static_cast<std::int32_t>(q));
  }

  std::int64_t factor(std::string_view form) {
    const bool is_negative = tokens_.accept("-");
    if (tokens_.peek().kind != Token::Kind::Number) tokens_.unexpected("a number", form);
    return number("a number", is_negative);
  }

  void state() {
    constexpr std::string_view form = "write a state as in `state 0 = true: 0 -> 0, 1 -> 1`";
    expect_name("state", form);
    if (static_cast<std::size_t>(number("the state's number")) != automaton_.states.size()) {
      refuse_last("states are numbered in order from 0", fmt::format("write `state {}`", automaton_.states.size()));
    }
    tokens_.expect("=", form);
    DigitAutomaton::State result{.output = output()};
    if (tokens_.accept(":")) {
      std::set<std::vector<std::uint32_t>> seen;
      do {
        const Span start = tokens_.peek().span;
        result.edges.push_back(edge());
        if (!seen.insert(result.edges.back().digits).second) {
          tokens_.fail(join(start, tokens_.previous().span), "this state already has an edge for these digits",
                       "keep one of the two");
        }
      } while (tokens_.accept(","));
    }
    automaton_.states.push_back(std::move(result));
  }

  std::int64_t output() {
    const Type type = tokens_.at("true") || tokens_.at("false") ? Type::Truth : Type::Integer;
    const std::int64_t value = type == Type::Truth ? static_cast<std::int64_t>(tokens_.take().is("true"))
                                                   : number("`true`, `false` or a number", tokens_.accept("-"));
    if (automaton_.states.empty()) declaration_.output_type = type;
    if (type != declaration_.output_type) {
      refuse_last("the states mix integers and truth values", "give every state the same kind of value as state 0");
    }
    return value;
  }

  std::uint32_t digit() {
    const std::int64_t value = number("a digit");
    if (value >= automaton_.numeration.base) {
      refuse_last(fmt::format("{} is not a digit in this base", value),
                  fmt::format("use digits in 0..{}", automaton_.numeration.base - 1));
    }
    return static_cast<std::uint32_t>(value);
  }

  DigitAutomaton::Edge edge() {
    DigitAutomaton::Edge result;
    const Span start = tokens_.peek().span;
    const bool is_bracketed = tokens_.accept("(");
    do {
      result.digits.push_back(digit());
    } while (is_bracketed && tokens_.accept(","));
    if (is_bracketed) tokens_.close(")", start);
    if (const std::size_t wanted = declaration_.head.variables.size(); result.digits.size() != wanted) {
      tokens_.fail(join(start, tokens_.previous().span),
                   fmt::format("this edge reads {}, but the automaton has {}", counted(result.digits.size(), "digit"),
                               counted(wanted, "variable")),
                   "write one digit for each variable, several in brackets as in `(0, 1) -> 2`");
    }
    tokens_.expect("->", "write an edge as `digits -> state`");
    result.target = static_cast<std::size_t>(number("a state's number"));
    if (result.target > furthest_target_) {
      furthest_target_ = result.target;
      furthest_span_ = tokens_.previous().span;
    }
    return result;
  }

  TokenStream& tokens_;
  DeclarationSyntax& declaration_;
  DigitAutomaton& automaton_;
  std::size_t furthest_target_ = 0;
  Span furthest_span_;
};

}  // namespace

void parse_automaton(TokenStream& tokens, DeclarationSyntax& declaration) {
  AutomatonParser(tokens, declaration).body();
}

}  // namespace gameproof::language
