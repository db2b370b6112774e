// The encoding in bit-vectors. Each integer term has an interval, and as many bits as that needs in two's complement.
// Sums and products are computed modulo 2^width, which is exact because the true result fits.
//
// A circuit must be a function of its arguments' values alone, also outside the built-in's domain, where it is the one
// that terms/term.hpp names. The equation of a partial def reaches such arguments. If two widths gave two values there,
// the equation would contradict itself, and rule out a counterexample.
#include <fmt/core.h>

#include <algorithm>

#include "smt/solver/script.hpp"
#include "smt/terms/builtins.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t widest = 4096;
constexpr int greatest_exponent = 256;

/// A term with no known bounds, or too many bits.
struct Unbounded {};

struct BitVector {
  std::string text;
  Integer low;
  Integer high;

  std::size_t width() const { return std::max(low.bit_length(), high.bit_length()) + 1; }
};

std::string sort_of(std::size_t width) { return fmt::format("(_ BitVec {})", width); }

std::string literal(const Integer& value, std::size_t width) {
  return fmt::format("(_ bv{} {})", floor_remainder(value, power(2, width)).to_string(), width);
}

std::string resized(const std::string& text, std::size_t from, std::size_t to) {
  if (from == to) return text;
  return list(to > from ? fmt::format("(_ sign_extend {})", to - from) : fmt::format("(_ extract {} 0)", to - 1),
              {text});
}

std::string resized(const BitVector& bits, std::size_t width) { return resized(bits.text, bits.width(), width); }

/// A power of a number, as a choice among the exponents up to `most`.
std::optional<Term> power_circuit(Term base, Term exponent, const Integer& most) {
  if (!is_number(base) || most > greatest_exponent) return std::nullopt;
  Term result = base->store->number(1);
  for (Integer i = 1; i <= most; i += 1) {
    result = choose(eq(exponent, i), base->store->number(power(base->value, i)), result);
  }
  return result;
}

/// A function of the digits of its first argument, written out for all the values that `argument` can hold.
std::optional<Term> digit_circuit(Term term, const BitVector& argument) {
  TermStore& store = *term->store;
  const Symbol symbol = term->function.symbol;
  if (!has_base(symbol)) return std::nullopt;
  const Term n = term[0];
  const Integer& base = term->args.back()->value;
  Values units;
  for (Integer unit = 1; unit <= argument.high; unit *= base) units.push_back(unit);
  const auto zero_below = [&](int least, Term value) {
    return argument.low < least ? choose(ge(n, least), value, store.number(0)) : value;
  };
  Term result = store.number(0);
  Terms parts;
  if (symbol == Symbol::Ctz) {
    for (std::size_t i = 0; i < units.size(); ++i)
      result = choose(is_zero(modulo(n, units[i])), store.number(i), result);
    return zero_below(1, result);
  }
  if (symbol == Symbol::DigitCount) {
    for (std::size_t i = 0; i < units.size(); ++i) result = choose(ge(n, units[i]), store.number(i + 1), result);
    return result;
  }
  if (symbol == Symbol::DigitSum) {
    for (const Integer& unit : units) parts.push_back(modulo(divide(n, unit), base));
    return zero_below(0, store.sum(parts));
  }
  if (symbol == Symbol::IsPower) {
    for (const Integer& unit : units) parts.push_back(eq(n, unit));
    return store.any(parts);
  }
  return std::nullopt;
}

class BitVectorEncoder {
 public:
  BitVectorEncoder(const Module& module, Bounds bounds, const GrundyLimits& grundy_limits)
      : writer_(module), bounds_(std::move(bounds)), grundy_limits_(grundy_limits) {
    for (const auto& [constant, range] : bounds_) {
      argument_width_ = std::max(argument_width_, 2 * range.high.value_or(0).bit_length() + 16);
    }
  }

  std::optional<Script> write(const std::vector<ScriptLine>& lines) {
    for (const ScriptLine& line : lines) {
      try {
        if (!line.witnesses.empty()) narrow(line.witnesses, line.witnessed, bounds_);
        writer_.assert_text(encoded(line.formula).text, line.comment);
      } catch (const Unbounded&) {
        if (&line == lines.data()) return std::nullopt;
        writer_.assert_text("true", line.comment.empty() ? "" : "[left_out] It has no bounds: " + line.comment);
      }
    }
    const char* comment = lines[0].comment.empty() ? "" : "[range] Of a variable, a witness or a Grundy value.";
    for (const std::string& range : ranges_) writer_.assert_text(range, comment);
    return writer_.finish("QF_UFBV");
  }

 private:
  const BitVector& encoded(Term term) {
    if (const auto found = encoded_.find(term); found != encoded_.end()) return found->second;
    term->store->budget().spend(1000);
    BitVector bits = encode(term);
    if (bits.width() > widest) throw Unbounded();
    bits.text = writer_.abbreviate(std::move(bits.text), term->is_truth ? "Bool" : sort_of(bits.width()));
    if (!term->is_truth) bounds_[term] = {bits.low, bits.high};
    if (is_constant(term) || is_user_call(term) || term->kind == Kind::Exists) {
      writer_.probe(term, bits.text, term->is_truth ? 0 : bits.width());
    }
    return encoded_.emplace(term, std::move(bits)).first->second;
  }

  /// With the bounds of the term, and no text yet.
  BitVector sized(Term term) {
    const Interval range = interval_of(term, bounds_);
    if (!range.low || !range.high) throw Unbounded();
    return {{}, *range.low, std::max(*range.low, *range.high)};
  }

  BitVector confined(BitVector bits) {
    const std::size_t width = bits.width();
    ranges_.push_back(list("and", {list("bvsle", {literal(bits.low, width), bits.text}),
                                   list("bvsle", {bits.text, literal(bits.high, width)})}));
    return bits;
  }

  std::string sum(const Linear& form, std::size_t width) {
    std::string text = form.constant != 0 || form.parts.empty() ? literal(form.constant, width) : "";
    for (const auto& [atom, factor] : form.parts) {
      std::string part = resized(encoded(atom), width);
      if (abs(factor) != 1) part = list("bvmul", {literal(abs(factor), width), part});
      if (text.empty()) {
        text = factor < 0 ? list("bvneg", {part}) : part;
      } else {
        text = list(factor < 0 ? "bvsub" : "bvadd", {text, part});
      }
    }
    return text;
  }

  BitVector comparison(Term term) {
    const auto [left, right] = sides_of(term);
    const BitVector& a = encoded(from_linear(*term->store, left));
    const BitVector& b = encoded(from_linear(*term->store, right));
    const std::size_t width = std::max(a.width(), b.width());
    return {list(term->kind == Kind::Zero ? "=" : "bvsle", {resized(a, width), resized(b, width)})};
  }

  /// Rounding down; 0 unless the divisor is positive. The dividend less its remainder fits in one more bit.
  static BitVector division(BitVector result, const BitVector& dividend, const BitVector& divisor, bool is_remainder) {
    const std::size_t width = std::max(dividend.width(), divisor.width()) + 1;
    const std::string a = resized(dividend, width);
    const std::string b = resized(divisor, width);
    std::string text;
    if (divisor.low == divisor.high && divisor.low > 0 && popcount(divisor.low) == 1) {
      text = is_remainder ? list("bvand", {a, literal(divisor.low - 1, width)})
                          : list("bvashr", {a, literal(divisor.low.bit_length() - 1, width)});
    } else if (dividend.low >= 0) {
      text = list(is_remainder ? "bvurem" : "bvudiv", {a, b});
    } else {
      const std::string remainder = list("bvsmod", {a, b});
      text = is_remainder ? remainder : list("bvsdiv", {list("bvsub", {a, remainder}), b});
    }
    const std::string zero = literal(0, width);
    if (divisor.low <= 0) text = list("ite", {list("bvsle", {b, zero}), zero, text});
    result.text = resized(text, width, result.width());
    return result;
  }

  BitVector uninterpreted(Term term) {
    std::vector<std::string> args;
    for (const Term arg : term->args) {
      if (encoded(arg).width() > argument_width_) throw Unbounded();
      args.push_back(resized(encoded(arg), argument_width_));
    }
    if (term->is_truth) return {list(writer_.function(term, sort_of(argument_width_), "Bool"), args)};
    const auto most = grundy_limits_.find(term->function.index);
    if (!is_call(term, Symbol::Grundy) || most == grundy_limits_.end()) throw Unbounded();
    BitVector bits = {{}, 0, most->second};
    bits.text = list(writer_.function(term, sort_of(argument_width_), sort_of(bits.width())), args);
    return confined(std::move(bits));
  }

  BitVector application(Term term) {
    if (!term->function.is_builtin()) return uninterpreted(term);
    const Symbol symbol = term->function.symbol;
    const BitVector& a = encoded(term[0]);
    const BitVector& b = encoded(term->args.back());
    if (symbol == Symbol::Remainder) return division({{}, 0, abs(b.high)}, a, b, true);
    if (symbol == Symbol::Quotient) return division({{}, -abs(a.low), abs(a.high)}, a, b, false);
    if (is_bitwise(symbol)) {
      const Integer most = power(2, std::max(a.width(), b.width()) - 1) - 1;
      BitVector bits = {{}, a.low < 0 || b.low < 0 ? -most - 1 : 0, most};
      const char* name = symbol == Symbol::Xor ? "bvxor" : symbol == Symbol::BitAnd ? "bvand" : "bvor";
      bits.text = list(name, {resized(a, bits.width()), resized(b, bits.width())});
      return bits;
    }
    const std::optional<Term> circuit =
        symbol == Symbol::Power ? power_circuit(term[0], term[1], b.high) : digit_circuit(term, a);
    return circuit ? encoded(*circuit) : uninterpreted(term);
  }

  BitVector integer_operation(Term term) {
    for (const Term arg : term->args) encoded(arg);
    BitVector bits = sized(term);
    const std::size_t width = bits.width();
    if (term->kind == Kind::Divide || term->kind == Kind::Modulo) {
      return division(bits, encoded(term[0]), encoded(term->store->number(term->value)), term->kind == Kind::Modulo);
    }
    if (term->kind == Kind::Choice) {
      bits.text =
          list("ite", {encoded(term[0]).text, resized(encoded(term[1]), width), resized(encoded(term[2]), width)});
    } else if (term->kind == Kind::Product) {
      bits.text = resized(encoded(term[0]), width);
      for (std::size_t i = 1; i < term->args.size(); ++i) {
        bits.text = list("bvmul", {bits.text, resized(encoded(term[i]), width)});
      }
    } else {
      bits.text = sum(linear(term), width);
    }
    return bits;
  }

  BitVector encode(Term term) {
    switch (term->kind) {
      case Kind::Truth: return {is_true(term) ? "true" : "false"};
      case Kind::Variable:
      case Kind::Total: throw Unbounded();
      case Kind::Exists:
      case Kind::Constant: {
        if (term->is_truth) return {writer_.declare(term, "Bool")};
        BitVector bits = sized(term);
        bits.text = writer_.declare(term, sort_of(bits.width()));
        return confined(std::move(bits));
      }
      case Kind::Apply: return application(term);
      case Kind::Zero:
      case Kind::AtMostZero: return comparison(term);
      case Kind::Number:
      case Kind::Sum:
      case Kind::Product:
      case Kind::Divide:
      case Kind::Modulo:
      case Kind::Choice: return integer_operation(term);
      case Kind::Not:
      case Kind::And:
      case Kind::Or:
      case Kind::Iff: break;
    }
    return {list(connective_name(term->kind), mapped(term->args, [&](Term arg) { return encoded(arg).text; }))};
  }

  ScriptWriter writer_;
  Bounds bounds_;
  const GrundyLimits& grundy_limits_;
  std::size_t argument_width_ = 128;
  TermMap<BitVector> encoded_;
  std::vector<std::string> ranges_;
};

}  // namespace

std::optional<Script> write_bit_vector_script(const Module& module, const std::vector<ScriptLine>& lines, Bounds bounds,
                                              const GrundyLimits& grundy_limits) {
  return BitVectorEncoder(module, std::move(bounds), grundy_limits).write(lines);
}

}  // namespace gameproof::smt
