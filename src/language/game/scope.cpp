#include "language/game/scope.hpp"

#include <fmt/core.h>

#include "core/limits.hpp"

namespace gameproof::language {

std::optional<std::vector<Variable>> Scope::bind(const std::vector<VariableSyntax>& declared) {
  if (variables.size() + declared.size() > limits::variables) {
    reporter.too_many_variables(declared[limits::variables - variables.size()].name.span);
    return std::nullopt;
  }
  for (const VariableSyntax& variable : declared) {
    const NameSyntax name = variable.name;
    constexpr const char* mend = "give this variable another name";
    if (find_slot(name.text)) {
      reporter.error(name.span, fmt::format("{} is already a variable here", quote(name.text)), mend);
    } else if (const auto value = values.find(name.text); value != values.end()) {
      reporter.error(name.span,
                     fmt::format("{} would hide the {} at line {}", quote(name.text), noun_of(value->second),
                                 value->second.span.line),
                     mend);
    } else if (definition && definition->arity == 0 && definition->name == name.text) {
      reporter.error(name.span, fmt::format("{} would hide the declaration that it stands in", quote(name.text)), mend);
    }
    variables.push_back({std::string(name.text), variable.is_signed, variable.is_list});
  }
  return std::vector(variables.end() - std::ssize(declared), variables.end());
}

std::optional<std::size_t> Scope::find_slot(std::string_view name) const {
  for (std::size_t slot = variables.size(); slot-- > 0;) {
    if (variables[slot].name == name) return slot;
  }
  return std::nullopt;
}

std::optional<Type> Scope::type_of(std::size_t slot) const {
  return lets.contains(slot) ? lets.at(slot) : variables[slot].type();
}

std::string_view Scope::noun_of(const Symbol& value) const {
  if (value.index && module.definitions[*value.index].is_player) return "player";
  return value.index && module.definitions[*value.index].given ? "given" : "const or def";
}

const Symbol* Scope::find_game(NameSyntax name) const {
  const auto found = games.find(name.text);
  if (found != games.end()) return found->second.index ? &found->second : nullptr;
  reporter.error(name.span, "unknown game " + quote(name.text),
                 suggest(name.text, names_of(games), "declare the game above its first use"));
  return nullptr;
}

void Scope::declare(Symbols& symbols, NameSyntax name, std::optional<std::size_t> index, std::string_view noun) const {
  if (name.text.empty()) return;
  const auto [earlier, is_new] = symbols.emplace(name.text, Symbol{name.span, index});
  if (is_new) return;
  reporter.error(
      name.span,
      fmt::format("there is already a {} named {}, at line {}", noun, quote(name.text), earlier->second.span.line),
      "give one of them another name");
}

std::vector<std::string> names_of(const Symbols& symbols) {
  std::vector<std::string> names;
  for (const auto& entry : symbols) names.emplace_back(entry.first);
  return names;
}

}  // namespace gameproof::language
