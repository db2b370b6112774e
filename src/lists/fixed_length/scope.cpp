// Variables, arguments and coordinates.
#include <algorithm>

#include "core/limits.hpp"
#include "core/list.hpp"
#include "core/vectors.hpp"
#include "lists/fixed_length/writer.hpp"

namespace gameproof::lists::fixed {

Scope Scope::with(const std::vector<Variable>& variables, const Layout& frame, const Layout& lengths) const {
  const std::vector<Variable> coordinates = coordinates_of(variables, frame);
  if (box.size() + coordinates.size() > limits::variables) decline("its lists have too many members");
  Scope inner = {bindings, evaluator::extend(box, box.size(), coordinates)};
  std::size_t next = 0;
  for (std::size_t i = 0; i < variables.size(); ++i) {
    Binding binding = {.is_list = variables[i].is_list, .scope = inner.box.size()};
    if (const std::optional<Integer>& value = frame[i].value) {
      binding.terms = binding.is_list ? make_literal(*value)->args : Exprs{make_number(*value)};
    } else {
      const std::size_t first = frame[i].is_padded ? next + 1 : next;
      for (std::size_t at = first; at < first + lengths[i].length.value_or(1); ++at) {
        binding.terms.push_back(make_reference(box.size() + at, coordinates[at]));
      }
    }
    next += frame[i].coordinates();
    inner.bindings.push_back(std::move(binding));
  }
  return inner;
}

Scope Scope::with_term(std::size_t slot, const ExprPtr& term) const {
  Scope inner = *this;
  inner.bindings.resize(slot);
  inner.bindings.push_back({.terms = {term}, .scope = box.size()});
  return inner;
}

Layout layout_of(const Head& head, const Bindings& arguments) {
  Layout layout(arguments.size());
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Exprs& terms = arguments[i].terms;
    if (arguments[i].is_list) layout[i].length = terms.size();
    const auto is_allowed_number = [&](const ExprPtr& term) {
      return term->op == Op::Number && (head.variables[i].is_signed || term->value >= 0);
    };
    if (i >= head.givens.size() || !std::ranges::all_of(terms, is_allowed_number)) continue;
    const Values values = mapped(terms, [](const ExprPtr& term) { return term->value; });
    layout[i].value = arguments[i].is_list ? List(values).boxed() : values[0];
  }
  return layout;
}

Exprs spread(const Layout& layout, const Bindings& arguments) {
  Exprs coordinates;
  for (std::size_t i = 0; i < layout.size(); ++i) {
    if (layout[i].value) continue;
    const Exprs& terms = arguments[i].terms;
    const std::size_t end = coordinates.size() + layout[i].coordinates();
    if (layout[i].is_padded) coordinates.push_back(make_number(terms.size()));
    coordinates.insert(coordinates.end(), terms.begin(), terms.end());
    coordinates.resize(end, make_number(0));
  }
  return coordinates;
}

Exprs all_terms(const Bindings& arguments) {
  Exprs terms;
  for (const Binding& argument : arguments) terms.insert(terms.end(), argument.terms.begin(), argument.terms.end());
  return terms;
}

ExprPtr target_of(const Layout& layout, const std::vector<Bindings>& heaps) {
  Exprs coordinates;
  for (const Bindings& heap : heaps) coordinates = concatenated(std::move(coordinates), spread(layout, heap));
  return make(heaps.size() == 1 ? Op::Tuple : Op::Heaps, std::move(coordinates));
}

}  // namespace gameproof::lists::fixed
