#include "smt/solver/polynomial_script.hpp"

namespace gameproof::smt {
namespace {

class PolynomialEncoder {
 public:
  PolynomialEncoder(const Module& module, bool is_real) : writer_(module), is_real_(is_real) {}

  Script write(const std::vector<ScriptLine>& lines) {
    for (const ScriptLine& line : lines) writer_.assert_text(formula(line.formula), line.comment);
    return writer_.finish(is_real_ ? "QF_NRA" : "QF_LIA");
  }

 private:
  std::string unknown(Term term) {
    const auto [entry, is_new] = names_.try_emplace(term);
    if (!is_new) return entry->second;
    entry->second = writer_.declare(term, is_real_ ? "Real" : "Int");
    writer_.probe(term, entry->second, 0);
    return entry->second;
  }

  std::string monomial(Term term) {
    term->store->budget().spend(100);
    if (!is_real_ || term->kind != Kind::Product) return unknown(term);
    return list("*", mapped(term->args, [&](Term factor) { return unknown(factor); }));
  }

  /// The summands of one sign, made positive.
  std::string side(const Linear& form, int sign) {
    std::vector<std::string> summands;
    for (const auto& [part, factor] : form.parts) {
      if (factor.sign() != sign) continue;
      summands.push_back(abs(factor) == 1 ? monomial(part) : list("*", {abs(factor).to_string(), monomial(part)}));
    }
    if (form.constant.sign() == sign) summands.push_back(abs(form.constant).to_string());
    if (summands.size() <= 1) return summands.empty() ? "0" : summands[0];
    return list("+", summands);
  }

  std::string comparison(std::string_view relation, Term difference) {
    const Linear form = linear(difference);
    return list(relation, {side(form, 1), side(form, -1)});
  }

  std::string formula(Term term) {
    if (is_value(term)) return is_true(term) ? "true" : "false";
    if (const std::optional<Term> difference = inequality(term)) return comparison("<=", *difference);
    if (term->kind == Kind::Zero) return comparison("=", term[0]);
    return list(connective_name(term->kind), mapped(term->args, [&](Term arg) { return formula(arg); }));
  }

  ScriptWriter writer_;
  bool is_real_;
  TermMap<std::string> names_;
};

}  // namespace

Script write_monomial_script(const Module& module, const std::vector<ScriptLine>& lines) {
  return PolynomialEncoder(module, false).write(lines);
}

Script write_real_script(const Module& module, const std::vector<ScriptLine>& lines) {
  return PolynomialEncoder(module, true).write(lines);
}

}  // namespace gameproof::smt
