// JSON that another program sent. json.cpp implements it, as the one file that includes nlohmann/json.
#pragma once

#include <cstdint>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace gameproof::report {

/// Text that is not JSON, or a value of the wrong type. what() names the place.
class BadJson : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class JsonInput {
 public:
  /// Throws BadJson, also for more nesting or more values than any honest sender needs.
  /// Half of a surrogate pair, or a byte that is not UTF-8, is read as U+FFFD, since an editor's text may hold them.
  static JsonInput parse(std::string_view text);

  /// A null if there is no such member, or if this is no object.
  JsonInput operator[](std::string_view name) const;
  bool has(std::string_view name) const;

  bool is_null() const;
  bool is_true() const;
  bool is_text() const;
  /// A whole number that fits 64 bits.
  bool is_integer() const;
  bool is_array() const;
  bool is_object() const;

  // These throw BadJson for another type.
  const std::string& text() const;
  std::int64_t integer() const;
  double number() const;
  std::vector<JsonInput> items() const;
  std::vector<std::string> names() const;

  /// Throws BadJson: "`params.position.line` must be `wanted`".
  [[noreturn]] void refuse(std::string_view wanted) const;

 private:
  JsonInput(std::shared_ptr<const nlohmann::ordered_json> value, std::string place)
      : value_(std::move(value)), place_(std::move(place)) {}

  std::shared_ptr<const nlohmann::ordered_json> value_;
  std::string place_;
};

}  // namespace gameproof::report
