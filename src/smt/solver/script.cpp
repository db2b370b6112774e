// Names and layout of scripts, and the encoding in integers.
#include "smt/solver/script.hpp"

#include <fmt/format.h>

#include <cctype>

#include "core/text.hpp"
#include "smt/terms/builtins.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t longest_inline_text = 400;
constexpr std::size_t longest_name = 40;

std::string numeral(const Integer& value) { return value < 0 ? list("-", {(-value).to_string()}) : value.to_string(); }

class IntegerEncoder {
 public:
  IntegerEncoder(const Module& module, bool opaque_products) : writer_(module), opaque_products_(opaque_products) {}

  Script write(const std::vector<ScriptLine>& lines) {
    for (const ScriptLine& line : lines) writer_.assert_text(text(line.formula), line.comment);
    return writer_.finish(is_linear_ ? "QF_UFLIA" : "QF_UFNIA");
  }

 private:
  static std::string_view sort(Term term) { return term->is_truth ? "Bool" : "Int"; }

  const std::string& text(Term term) {
    if (const auto found = texts_.find(term); found != texts_.end()) return found->second;
    term->store->budget().spend(300);
    std::string written = writer_.abbreviate(encode(term), sort(term));
    if (is_constant(term) || is_atom(term)) writer_.probe(term, written, 0);
    return texts_.emplace(term, std::move(written)).first->second;
  }

  std::vector<std::string> texts(const Terms& terms) {
    return mapped(terms, [&](Term term) { return text(term); });
  }

  /// The summands of one sign, made positive.
  std::string side(const Linear& form, int sign) {
    std::vector<std::string> summands;
    for (const auto& [atom, factor] : form.parts) {
      if (factor.sign() != sign) continue;
      summands.push_back(abs(factor) == 1 ? text(atom) : list("*", {abs(factor).to_string(), text(atom)}));
    }
    if (form.constant.sign() == sign) summands.push_back(abs(form.constant).to_string());
    if (summands.size() <= 1) return summands.empty() ? "0" : summands[0];
    return list("+", summands);
  }

  std::string encode(Term term) {
    switch (term->kind) {
      case Kind::Number: return numeral(term->value);
      case Kind::Truth: return is_true(term) ? "true" : "false";
      case Kind::Variable: throw InternalFault("a bound variable escaped into a query");
      case Kind::Constant:
      case Kind::Exists:
      case Kind::Total: return writer_.declare(term, sort(term));
      case Kind::Product:
        is_linear_ = is_linear_ && opaque_products_;
        if (!opaque_products_) return list("*", texts(term->args));
        [[fallthrough]];
      case Kind::Apply: {
        const std::vector<std::string> args = texts(term->args);
        return list(writer_.function(term, "Int", sort(term)), args);
      }
      case Kind::Sum: {
        const Linear form = linear(term);
        const std::string added = side(form, 1);
        const std::string taken = side(form, -1);
        return taken == "0" ? added : list("-", {added, taken});
      }
      case Kind::Divide:
      case Kind::Modulo:
        is_linear_ = false;  // The standard's linear logics have neither.
        return list(term->kind == Kind::Divide ? "div" : "mod", {text(term[0]), numeral(term->value)});
      case Kind::Zero:
      case Kind::AtMostZero: {
        const Linear form = linear(term[0]);
        return list(term->kind == Kind::Zero ? "=" : "<=", {side(form, 1), side(form, -1)});
      }
      case Kind::Not: {
        const std::optional<Term> opposite = inequality(term);
        if (!opposite) return list("not", {text(term[0])});
        const Linear form = linear(*opposite);
        return list(">=", {side(form, -1), side(form, 1)});
      }
      case Kind::Choice:
      case Kind::And:
      case Kind::Or:
      case Kind::Iff: break;
    }
    return list(connective_name(term->kind), texts(term->args));
  }

  ScriptWriter writer_;
  bool opaque_products_;
  bool is_linear_ = true;
  TermMap<std::string> texts_;
};

}  // namespace

std::string list(std::string_view head, const std::vector<std::string>& items) {
  return items.empty() ? std::string(head) : fmt::format("({} {})", head, fmt::join(items, " "));
}

std::string_view connective_name(Kind kind) {
  if (kind == Kind::Not) return "not";
  if (kind == Kind::And) return "and";
  if (kind == Kind::Or) return "or";
  GAMEPROOF_REQUIRE(kind == Kind::Iff || kind == Kind::Choice);
  return kind == Kind::Iff ? "=" : "ite";
}

std::string as_comment(std::string_view text) {
  std::string comment = "; ";
  for (const char letter : text) {
    if (letter == '\n') {
      comment += "\n; ";
    } else {
      comment += letter >= ' ' && letter <= '~' ? letter : '?';
    }
  }
  return comment + '\n';
}

std::string ScriptWriter::fresh_name(std::string_view hint) {
  std::string name = "$";  // No reserved word or theory symbol starts so.
  for (const char letter : hint.substr(0, longest_name)) {
    name += letter > 0 && std::isalnum(static_cast<unsigned char>(letter)) != 0 ? letter : '_';
  }
  const std::size_t uses = ++uses_of_name_[name];
  return uses == 1 ? name : fmt::format("{}.{}", name, uses);
}

std::string ScriptWriter::declare(Term term, std::string_view sort) {
  std::string name = fresh_name(is_constant(term) ? term->name : term->is_truth ? "exists" : "sum");
  script_.text += fmt::format("(declare-const {} {})\n", name, sort);
  return name;
}

const std::string& ScriptWriter::function(Term term, std::string_view argument_sort, std::string_view sort) {
  const bool is_product = term->kind == Kind::Product;
  std::string& name = functions_[{term->function, is_product ? term->args.size() : 0}];
  if (!name.empty()) return name;
  const Function applied = term->function;
  std::string hint(is_product ? "times" : facts_of(applied.symbol).name);
  if (!is_product && applied.is_game()) hint += "_" + module_.games[applied.index].name;
  if (applied.symbol == Symbol::IsDefined) hint += "_" + module_.definitions[applied.index].name;
  if (applied.symbol == Symbol::Definition) hint = module_.definitions[applied.index].name;
  name = fresh_name(hint);
  const std::string domain = joined(std::vector(term->args.size(), std::string(argument_sort)), " ");
  script_.text += fmt::format("(declare-fun {} ({}) {})\n", name, domain, sort);
  return name;
}

std::string ScriptWriter::abbreviate(std::string text, std::string_view sort) {
  if (text.size() <= longest_inline_text) return text;
  std::string name = fresh_name("part");
  script_.text += fmt::format("(define-fun {} () {} {})\n", name, sort, text);
  return name;
}

void ScriptWriter::probe(Term term, const std::string& text, std::size_t width) {
  script_.probes.push_back({term, width});
  const std::string test = term->is_truth ? list("not", {text})
                           : width > 0    ? list("bvsle", {text, text})
                                          : list("<=", {text, "0"});
  script_.probe_text += list("assert", {test});
}

void ScriptWriter::assert_text(const std::string& text, const std::string& comment) {
  if (!comment.empty()) script_.text += as_comment(comment);
  script_.text += list("assert", {text}) + '\n';
  ++script_.assertions;
}

Script ScriptWriter::finish(std::string_view logic) {
  script_.text = fmt::format("(set-logic {})\n{}(check-sat)\n", logic, script_.text);
  return std::move(script_);
}

Script write_integer_script(const Module& module, const std::vector<ScriptLine>& lines, bool opaque_products) {
  return IntegerEncoder(module, opaque_products).write(lines);
}

}  // namespace gameproof::smt
