#include "report/json.hpp"

#include <nlohmann/json.hpp>

namespace gameproof::report {
namespace {

using Value = nlohmann::ordered_json;

template <typename Content>
std::shared_ptr<const Value> share(Content&& content) {
  return std::make_shared<const Value>(std::forward<Content>(content));
}

}  // namespace

Json::Json() : value_(share(nullptr)) {}
Json::Json(bool value) : value_(share(value)) {}
Json::Json(std::int64_t value) : value_(share(value)) {}
Json::Json(double value) : value_(share(value)) {}
Json::Json(std::string_view text) : value_(share(std::string(text))) {}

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

std::string Json::line() const { return value_->dump(-1, ' ', false, Value::error_handler_t::replace) + '\n'; }

std::string Json::indented() const { return value_->dump(2, ' ', false, Value::error_handler_t::replace) + '\n'; }

Json to_json(const Diagnostic& diagnostic, std::string_view path) {
  const bool has_place = diagnostic.span.line != 0;
  return Json::object({{"file", path.empty() ? Json() : Json(path)},
                       {"line", has_place ? Json(diagnostic.span.line) : Json()},
                       {"column", has_place ? Json(diagnostic.span.column) : Json()},
                       {"message", diagnostic.message()}});
}

}  // namespace gameproof::report
