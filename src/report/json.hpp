// JSON values for the reports. nlohmann/json is slow to compile, so it stays behind this class.
#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "language/reader.hpp"

namespace gameproof::report {

inline constexpr int json_schema = 1;

class Json {
 public:
  /// null.
  Json();
  Json(bool value);
  Json(std::int64_t value);
  Json(std::integral auto value) : Json(static_cast<std::int64_t>(value)) {}
  Json(double value);
  Json(std::string_view text);
  Json(const std::string& text) : Json(std::string_view(text)) {}
  Json(const char* text) : Json(std::string_view(text)) {}
  /// A decimal string, whatever its size; a list is an array of them.
  Json(const Integer& value);
  Json(const std::vector<Json>& items);
  template <typename Item>
  Json(const std::vector<Item>& items) : Json(std::vector<Json>(items.begin(), items.end())) {}
  template <typename Value>
  Json(const std::optional<Value>& value) : Json(value ? Json(*value) : Json()) {}

  using Members = std::vector<std::pair<std::string, Json>>;
  /// The members keep their order.
  static Json object(const Members& members);

  /// This object, with one more member.
  Json with(const std::string& name, const Json& member) const;

  /// One line, with its line break. Bytes that are not UTF-8 become U+FFFD.
  std::string line() const;
  /// The same on several lines, for a file that people read too.
  std::string indented() const;

 private:
  explicit Json(std::shared_ptr<const nlohmann::ordered_json> value) : value_(std::move(value)) {}

  std::shared_ptr<const nlohmann::ordered_json> value_;
};

/// An object with a member for each name.
Json to_json(const language::Settings& settings);
/// {"file", "line", "column", "message"}; the place is null where there is none.
Json to_json(const Diagnostic& diagnostic, std::string_view path);
/// The same for each of the document's diagnostics of this severity.
std::vector<Json> to_json(const language::Document& document, Severity severity);

}  // namespace gameproof::report
