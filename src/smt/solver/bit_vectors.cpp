// The encoding in bit-vectors. Each integer term has an interval, and as many bits as that needs in two's complement.
// Sums and products are computed modulo 2^width, which is exact because the true result fits.
//
// A circuit must be a function of its arguments' values alone, also outside the built-in's domain, where it is the one
// that terms/term.hpp names. The equation of a partial def reaches such arguments. If two widths gave two values there,
// the equation would contradict itself, and rule out a counterexample.
#include <fmt/core.h>

#include <algorithm>

#include "smt/solver/script.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t widest = 4096;

/// A term with no known bounds, or too many bits.
struct Unbounded {};

struct Word {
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

std::string resized(const Word& word, std::size_t width) { return resized(word.text, word.width(), width); }

/// A digit function or power, written out for all arguments from `least` to `most`.
std::optional<Term> written_out(Term term, const Integer& least, const Integer& most) {
  TermStore& store = *term->store;
  const Symbol symbol = term->function.symbol;
  const Term n = term[symbol == Symbol::Power ? 1 : 0];
  const Term base = term[symbol == Symbol::Power ? 0 : term->args.size() - 1];
  Terms parts;
  if (symbol == Symbol::Power && is_number(base) && most <= 256) {
    Term result = store.number(1);
    for (Integer i = 1; i <= most; i += 1) result = choose(eq(n, i), store.number(power(base->value, i)), result);
    return result;
  }
  if (symbol < Symbol::Ctz || symbol > Symbol::IsPower) return std::nullopt;
  Term result = store.number(0);
  Integer place = 0;
  for (Integer unit = 1; unit <= most; unit *= base->value, place += 1) {
    if (symbol == Symbol::Ctz) result = choose(is_zero(modulo(n, unit)), store.number(place), result);
    if (symbol == Symbol::DigitCount) result = choose(ge(n, unit), store.number(place + 1), result);
    if (symbol == Symbol::DigitSum) parts.push_back(modulo(divide(n, unit), base->value));
    if (symbol == Symbol::IsPower) parts.push_back(eq(n, unit));
  }
  if (symbol == Symbol::IsPower) return store.any(parts);
  if (symbol == Symbol::DigitSum) result = store.sum(parts);
  const int start_of_domain = symbol == Symbol::Ctz ? 1 : 0;
  return least < start_of_domain ? choose(ge(n, start_of_domain), result, store.number(0)) : result;
}

class BitVectorEncoder {
 public:
  BitVectorEncoder(const Module& module, Bounds bounds, const GrundyLimit& grundy_limit)
      : writer_(module), bounds_(std::move(bounds)), grundy_limit_(grundy_limit) {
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
        writer_.assert_text("true", {});
      }
    }
    for (const std::string& range : ranges_) writer_.assert_text(range, {});
    return writer_.finish("QF_UFBV");
  }

 private:
  const Word& encoded(Term term) {
    if (const auto found = words_.find(term); found != words_.end()) return found->second;
    term->store->budget().spend(1000);
    Word word = encode(term);
    if (word.width() > widest) throw Unbounded();
    word.text = writer_.abbreviate(std::move(word.text), term->is_truth ? "Bool" : sort_of(word.width()));
    if (!term->is_truth) bounds_[term] = {word.low, word.high};
    if (term->kind == Kind::Constant || is_user_call(term) || term->kind == Kind::Exists) {
      writer_.probe(term, word.text, term->is_truth ? 0 : word.width());
    }
    return words_.emplace(term, std::move(word)).first->second;
  }

  /// With the bounds of the term, and no text yet.
  Word sized(Term term) {
    const Interval range = interval_of(term, bounds_);
    if (!range.low || !range.high) throw Unbounded();
    return {{}, *range.low, std::max(*range.low, *range.high)};
  }

  Word confined(Word word) {
    const std::size_t width = word.width();
    ranges_.push_back(list("and", {list("bvsle", {literal(word.low, width), word.text}),
                                   list("bvsle", {word.text, literal(word.high, width)})}));
    return word;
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

  Word comparison(Term term) {
    Linear left = linear(term[0]);
    Linear right = {{}, -std::exchange(left.constant, 0)};
    for (const auto& [atom, factor] : left.parts) {
      if (factor < 0) right.parts.emplace_back(atom, -factor);
    }
    std::erase_if(left.parts, [](const auto& part) { return part.second < 0; });
    const Word& a = encoded(from_linear(*term->store, left));
    const Word& b = encoded(from_linear(*term->store, right));
    const std::size_t width = std::max(a.width(), b.width());
    return {list(term->kind == Kind::Zero ? "=" : "bvsle", {resized(a, width), resized(b, width)})};
  }

  /// Rounding down; 0 unless the divisor is positive. The dividend less its remainder fits in one more bit.
  static Word division(Word result, const Word& dividend, const Word& divisor, bool is_remainder) {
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

  Word uninterpreted(Term term) {
    std::vector<std::string> args;
    for (const Term arg : term->args) {
      if (encoded(arg).width() > argument_width_) throw Unbounded();
      args.push_back(resized(encoded(arg), argument_width_));
    }
    if (term->is_truth) return {list(writer_.function(term, sort_of(argument_width_), "Bool"), args)};
    const std::optional<Integer> most =
        is_call(term, Symbol::Grundy) ? grundy_limit_(term->function.index) : std::nullopt;
    if (!most) throw Unbounded();
    Word word = {{}, 0, *most};
    word.text = list(writer_.function(term, sort_of(argument_width_), sort_of(word.width())), args);
    return confined(std::move(word));
  }

  Word application(Term term) {
    if (!term->function.is_builtin()) return uninterpreted(term);
    const Symbol symbol = term->function.symbol;
    const Word& a = encoded(term[0]);
    const Word& b = encoded(term->args.back());
    if (symbol == Symbol::Remainder) return division({{}, 0, abs(b.high)}, a, b, true);
    if (symbol == Symbol::Quotient) return division({{}, -abs(a.low), abs(a.high)}, a, b, false);
    if (symbol >= Symbol::Xor && symbol <= Symbol::BitOr) {
      const Integer most = power(2, std::max(a.width(), b.width()) - 1) - 1;
      Word word = {{}, a.low < 0 || b.low < 0 ? -most - 1 : 0, most};
      const char* name = symbol == Symbol::Xor ? "bvxor" : symbol == Symbol::BitAnd ? "bvand" : "bvor";
      word.text = list(name, {resized(a, word.width()), resized(b, word.width())});
      return word;
    }
    const Word& varying = symbol == Symbol::Power ? b : a;
    const std::optional<Term> circuit = written_out(term, varying.low, varying.high);
    return circuit ? encoded(*circuit) : uninterpreted(term);
  }

  Word integer_operation(Term term) {
    for (const Term arg : term->args) encoded(arg);
    Word word = sized(term);
    const std::size_t width = word.width();
    if (term->kind == Kind::Divide || term->kind == Kind::Modulo) {
      return division(word, encoded(term[0]), encoded(term->store->number(term->value)), term->kind == Kind::Modulo);
    }
    if (term->kind == Kind::Choice) {
      word.text =
          list("ite", {encoded(term[0]).text, resized(encoded(term[1]), width), resized(encoded(term[2]), width)});
    } else if (term->kind == Kind::Product) {
      word.text = resized(encoded(term[0]), width);
      for (std::size_t i = 1; i < term->args.size(); ++i) {
        word.text = list("bvmul", {word.text, resized(encoded(term[i]), width)});
      }
    } else {
      word.text = sum(linear(term), width);
    }
    return word;
  }

  Word encode(Term term) {
    switch (term->kind) {
      case Kind::Truth: return {is_true(term) ? "true" : "false"};
      case Kind::Variable:
      case Kind::Total: throw Unbounded();
      case Kind::Exists:
      case Kind::Constant: {
        if (term->is_truth) return {writer_.declare(term, "Bool")};
        Word word = sized(term);
        word.text = writer_.declare(term, sort_of(word.width()));
        return confined(std::move(word));
      }
      case Kind::Apply: return application(term);
      case Kind::Zero:
      case Kind::AtMostZero: return comparison(term);
      default: break;
    }
    if (!term->is_truth) return integer_operation(term);
    std::vector<std::string> args;
    for (const Term arg : term->args) args.push_back(encoded(arg).text);
    return {list(connective_name(term->kind), args)};
  }

  ScriptWriter writer_;
  Bounds bounds_;
  const GrundyLimit& grundy_limit_;
  std::size_t argument_width_ = 128;
  TermMap<Word> words_;
  std::vector<std::string> ranges_;
};

}  // namespace

std::optional<Script> write_bit_vector_script(const Module& module, const std::vector<ScriptLine>& lines, Bounds bounds,
                                              const GrundyLimit& grundy_limit) {
  return BitVectorEncoder(module, std::move(bounds), grundy_limit).write(lines);
}

}  // namespace gameproof::smt
