#include "lsp/configuration.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"
#include "core/vectors.hpp"

namespace gameproof::lsp {
namespace {

/// As --set would have it.
std::string setting_text(const report::JsonInput& value) {
  if (value.is_integer()) return std::to_string(value.integer());
  if (value.is_array()) return '[' + joined(mapped(value.items(), setting_text)) + ']';
  if (!value.is_text()) value.refuse("a whole number, a list, or a string such as \"10^30\"");
  return value.text();
}

void read_amount(const report::JsonInput& value, double& amount) {
  if (value.is_null()) return;
  if (value.number() <= 0) value.refuse("a positive number");
  amount = value.number();
}

/// Lua cannot tell an empty object from an empty array.
bool is_left_out(const report::JsonInput& value) {
  return value.is_null() || (value.is_array() && value.items().empty());
}

}  // namespace

bool are_same_settings(const language::Settings& one, const language::Settings& other) {
  return std::ranges::equal(one, other, [](const auto& a, const auto& b) {
    return a.first == b.first && a.second.is_list() == b.second.is_list() && a.second == b.second;
  });
}

Configuration configured(Configuration base, const report::JsonInput& chosen) {
  const report::JsonInput own = chosen.has("gameproof") ? chosen["gameproof"] : chosen;
  if (is_left_out(own)) return base;
  if (!own.is_object()) own.refuse("an object");
  read_amount(own["timeout"], base.check.timeout);
  read_amount(own["effort"], base.check.effort);
  if (is_left_out(own["set"])) return base;
  for (const std::string& name : own["set"].names()) {
    try {
      base.settings[name] = language::read_constant(setting_text(own["set"][name]));
    } catch (const UsageError& error) {
      throw UsageError(fmt::format("`set.{}`: {}", name, error.what()));
    }
  }
  return base;
}

}  // namespace gameproof::lsp
