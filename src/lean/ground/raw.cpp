#include "lean/ground/raw.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "core/text.hpp"
#include "core/vectors.hpp"
#include "lean/development/development.hpp"

namespace gameproof::lean::ground {
namespace {

constexpr std::size_t most_nodes = 200'000;
constexpr std::size_t most_nodes_in_text = 20'000;

const std::map<Shape, std::string> notations = {
    {Shape::Negate, "(-#)"},         {Shape::Add, "(# + #)"}, {Shape::Subtract, "(# - #)"}, {Shape::Scale, "(# * #)"},
    {Shape::Choice, "(ite% # # #)"}, {Shape::Not, "(¬ #)"},   {Shape::And, "(# ∧ #)"},      {Shape::Or, "(# ∨ #)"},
    {Shape::Implies, "(# → #)"},     {Shape::Iff, "(# ↔ #)"}, {Shape::AtMost, "(# ≤ #)"},   {Shape::Less, "(# < #)"},
    {Shape::Equal, "(# = #)"}};

bool gives_integer(Shape shape) {
  return shape == Shape::Negate || shape == Shape::Add || shape == Shape::Subtract || shape == Shape::Scale;
}

std::string key_of(const RawNode& node) {
  std::string key =
      fmt::format("{} {} {}\n{}\n", static_cast<int>(node.shape), node.value.to_string(), node.text, node.label);
  for (const Raw part : concatenated(node.args, node.bound)) key += std::to_string(part->id) + ' ';
  return key;
}

std::string binder_text(Raw binder) {
  const std::vector<std::string> names = mapped(binder->bound, &RawNode::text);
  const std::string body = text_of(binder->args[0]);
  if (binder->shape == Shape::Function) {
    if (names.size() == 1) return fmt::format("(fun {} : Int => {})", names[0], body);
    const std::vector<std::string> types(names.size(), "Int");
    // Lean would read a pattern only after the terms that must agree with it.
    std::string members;
    std::string rest = " tuple";
    for (std::size_t i = 1; i < names.size(); ++i, rest += ".2") members += rest + ".1";
    return fmt::format("(fun tuple : {} => (fun {} : Int => {}){})", joined(types, " × "), joined(names, " "), body,
                       members + rest);
  }
  return fmt::format("({} {} : Int, {})", binder->shape == Shape::Exists ? "∃" : "∀", joined(names, " "), body);
}

class Substitution {
 public:
  Substitution(const Raws& parts, const Raws& values) {
    for (std::size_t i = 0; i < parts.size(); ++i) given_.emplace(parts[i], values[i]);
    done_ = given_;
  }

  Raw visit(Raw term) {
    if (const auto found = done_.find(term); found != done_.end()) return found->second;
    if (term->args.empty()) return term;
    if (term->bound.empty())
      return done_[term] = rebuild(term, mapped(term->args, [&](Raw arg) { return visit(arg); }));
    Substitution inside({}, {});
    inside.given_ = given_;
    for (const Raw symbol : term->bound) inside.given_.erase(symbol);
    inside.done_ = inside.given_;
    return done_[term] = rebuild(term, {inside.visit(term->args[0])});
  }

 private:
  std::unordered_map<Raw, Raw> given_;
  std::unordered_map<Raw, Raw> done_;
};

}  // namespace

Raw RawStore::intern(RawNode node) {
  std::string key = key_of(node);
  if (const auto found = index_.find(key); found != index_.end()) return found->second;
  node.store = this;
  node.id = nodes_.size();
  node.size = 1;
  for (const Raw arg : node.args) node.size += arg->size;
  if (node.size > most_nodes) throw NoProof("a formula of its proof is too large");
  return index_[std::move(key)] = &nodes_.emplace_back(std::move(node));
}

Raw RawStore::number(const Integer& value) {
  return value < 0 ? make(Shape::Negate, {number(-value)}) : intern({.value = value});
}

Raw RawStore::truth(bool value) { return intern({.shape = Shape::Truth, .is_truth = true, .value = value ? 1 : 0}); }

Raw RawStore::symbol(std::string text, std::string label) {
  return intern({.shape = Shape::Symbol, .text = std::move(text), .label = std::move(label)});
}

Raw RawStore::call(std::string pattern, Raws args, bool is_truth) {
  return intern({.shape = Shape::Call, .is_truth = is_truth, .args = std::move(args), .text = std::move(pattern)});
}

Raw RawStore::connect(Shape shape, const Raws& parts) {
  if (parts.empty()) return truth(shape == Shape::And);
  Raw whole = parts.back();
  for (std::size_t i = parts.size() - 1; i-- > 0;) whole = make(shape, {parts[i], whole});
  return whole;
}

Raw make(Shape shape, Raws args) {
  RawStore& store = *args[0]->store;
  const bool is_truth = shape == Shape::Choice ? args[1]->is_truth : !gives_integer(shape);
  return store.intern({.shape = shape, .is_truth = is_truth, .args = std::move(args)});
}

Raw bind(Shape shape, Raws symbols, Raw body) {
  if (symbols.empty()) return body;
  return body->store->intern(
      {.shape = shape, .is_truth = shape != Shape::Function, .args = {body}, .bound = std::move(symbols)});
}

Raw times(Raw a, Raw b) {
  if (a->shape == Shape::Number || b->shape == Shape::Number) return make(Shape::Scale, {a, b});
  return a->store->call(product_pattern, {a, b}, false);
}

Raw under(const Raws& premises, Raw conclusion) {
  for (std::size_t i = premises.size(); i-- > 0;) conclusion = implies(premises[i], conclusion);
  return conclusion;
}

bool is_comparison(Raw term) {
  return term->shape == Shape::AtMost || term->shape == Shape::Less || term->shape == Shape::Equal;
}

bool is_quantifier(Raw term) { return term->shape == Shape::Exists || term->shape == Shape::Forall; }

bool is_connective(Raw term) {
  return term->is_truth && term->shape != Shape::Call && !is_comparison(term) && !is_quantifier(term);
}

bool is_linear_operator(Raw term) { return term->shape == Shape::Number || gives_integer(term->shape); }

Raws free_symbols(Raw term) {
  if (term->shape == Shape::Symbol) return {term};
  Raws found;
  for (const Raw symbol : flattened(mapped(term->args, free_symbols))) {
    if (!is_among(symbol, term->bound)) add_once(found, symbol);
  }
  return found;
}

Raw rebuild(Raw term, Raws args) {
  if (args == term->args) return term;
  if (term->text == product_pattern) return times(args[0], args[1]);
  RawNode copy = *term;
  copy.args = std::move(args);
  return term->store->intern(std::move(copy));
}

Raw substitute(Raw term, const Raws& parts, const Raws& values) { return Substitution(parts, values).visit(term); }

std::string text_of(Raw term) {
  if (term->size > most_nodes_in_text) throw NoProof("a term of its proof is too large");
  if (term->shape == Shape::Number) return fmt::format("({} : Int)", term->value.to_string());
  if (term->shape == Shape::Truth) return term->value == 1 ? "True" : "False";
  if (!term->bound.empty()) return binder_text(term);
  std::string text;
  auto next = term->args.begin();
  for (const char letter : term->text.empty() ? notations.at(term->shape) : term->text) {
    if (letter == '#') {
      text += text_of(*next++);
    } else {
      text += letter;
    }
  }
  return text;
}

std::string arguments_text(const Raws& terms) {
  std::string text;
  for (const Raw term : terms) text += ' ' + text_of(term);
  return text;
}

}  // namespace gameproof::lean::ground
