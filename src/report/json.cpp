#include "report/json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>

#include "core/list.hpp"
#include "core/text.hpp"
#include "report/json_input.hpp"
#include "report/json_screen.hpp"

namespace gameproof::report {
namespace {

using Value = nlohmann::ordered_json;

template <typename Content>
std::shared_ptr<const Value> share(Content&& content) {
  return std::make_shared<const Value>(std::forward<Content>(content));
}

/// JSON allows DEL and the controls from U+0080 to U+009F in a string, but a terminal may obey them.
std::string dump(const Value& value, int indent) {
  const std::string text = value.dump(indent, ' ', false, Value::error_handler_t::replace);
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x7F; })) return text + '\n';
  std::string safe;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view character = rest.substr(0, utf8_length(rest));
    rest.remove_prefix(character.size());
    if (character == "\x7F") {
      safe += "\\u007f";
    } else {
      safe += character.size() == 1 ? std::string(character) : printable(character);
    }
  }
  return safe + '\n';
}

Value decimal(const Integer& number) {
  if (!number.is_list()) return number.to_string();
  Value array = Value::array();
  for (const Integer& member : List::unboxed(number)) array.push_back(member.to_string());
  return array;
}

}  // namespace

Json::Json() : value_(share(nullptr)) {}
Json::Json(bool value) : value_(share(value)) {}
Json::Json(std::int64_t value) : value_(share(value)) {}
Json::Json(double value) : value_(share(value)) {}
Json::Json(std::string_view text) : value_(share(std::string(text))) {}
Json::Json(const Integer& value) : value_(share(decimal(value))) {}

Json::Json(const std::vector<Json>& items) {
  Value array = Value::array();
  for (const Json& item : items) array.push_back(*item.value_);
  value_ = share(std::move(array));
}

Json Json::object(const Members& members) {
  Value object = Value::object();
  for (const auto& [name, member] : members) object[name] = *member.value_;
  return Json(share(std::move(object)));
}

Json Json::with(const std::string& name, const Json& member) const {
  Value object = *value_;
  object[name] = *member.value_;
  return Json(share(std::move(object)));
}

std::string Json::line() const { return dump(*value_, -1); }

std::string Json::indented() const { return dump(*value_, 2); }

JsonInput JsonInput::parse(std::string_view text) {
  try {
    return {share(Value::parse(screened_json(text))), ""};
  } catch (const Value::parse_error& error) {
    throw BadJson(fmt::format("this is not JSON, at byte {}", error.byte));
  } catch (const Value::out_of_range&) {
    throw BadJson("the JSON has a number that is too large");
  }
}

JsonInput JsonInput::operator[](std::string_view name) const {
  std::string place = fmt::format("{}{}{}", place_, place_.empty() ? "" : ".", name);
  if (!has(name)) return {share(nullptr), std::move(place)};
  return {{value_, &value_->at(std::string(name))}, std::move(place)};
}

bool JsonInput::has(std::string_view name) const { return value_->contains(std::string(name)); }

bool JsonInput::is_null() const { return value_->is_null(); }
bool JsonInput::is_true() const { return value_->is_boolean() && value_->get<bool>(); }
bool JsonInput::is_text() const { return value_->is_string(); }
bool JsonInput::is_array() const { return value_->is_array(); }
bool JsonInput::is_object() const { return value_->is_object(); }

bool JsonInput::is_integer() const {
  if (!value_->is_number_unsigned()) return value_->is_number_integer();
  return value_->get<std::uint64_t>() <= std::numeric_limits<std::int64_t>::max();
}

const std::string& JsonInput::text() const {
  if (!is_text()) refuse("a string");
  return value_->get_ref<const std::string&>();
}

std::int64_t JsonInput::integer() const {
  if (!is_integer()) refuse("a whole number");
  return value_->get<std::int64_t>();
}

double JsonInput::number() const {
  if (!value_->is_number()) refuse("a number");
  return value_->get<double>();
}

std::vector<JsonInput> JsonInput::items() const {
  if (!is_array()) refuse("an array");
  std::vector<JsonInput> all;
  for (const Value& item : *value_) all.push_back({{value_, &item}, fmt::format("{}[{}]", place_, all.size())});
  return all;
}

std::vector<std::string> JsonInput::names() const {
  if (!is_object()) refuse("an object");
  std::vector<std::string> all;
  for (const auto& [name, member] : value_->get_ref<const Value::object_t&>()) all.push_back(name);
  return all;
}

void JsonInput::refuse(std::string_view wanted) const { throw BadJson(fmt::format("`{}` must be {}", place_, wanted)); }

Json to_json(const language::Settings& settings) { return Json::object({settings.begin(), settings.end()}); }

Json to_json(const Diagnostic& diagnostic, std::string_view path) {
  const bool has_place = diagnostic.span.line != 0;
  return Json::object({{"file", path.empty() ? Json() : Json(path)},
                       {"line", has_place ? Json(diagnostic.span.line) : Json()},
                       {"column", has_place ? Json(diagnostic.span.column) : Json()},
                       {"message", diagnostic.message()}});
}

std::vector<Json> to_json(const language::Document& document, Severity severity) {
  std::vector<Json> found;
  for (const Diagnostic& diagnostic : document.diagnostics) {
    if (diagnostic.severity == severity) found.push_back(to_json(diagnostic, document.path));
  }
  return found;
}

}  // namespace gameproof::report
