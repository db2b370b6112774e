#include "lsp/reading.hpp"

#include <charconv>

#include "checker/settings.hpp"
#include "core/text.hpp"
#include "report/position_text.hpp"

namespace gameproof::lsp {
namespace {

std::size_t read_count(const JsonInput& count) {
  if (count.integer() < 0) count.refuse("0 or more");
  return static_cast<std::size_t>(count.integer());
}

Json position_json(Position position) {
  return Json::object({{"line", position.line}, {"character", position.character}});
}

}  // namespace

const live::ClaimState* Reading::claim_named(std::string_view name) const {
  for (const live::ClaimState& claim : snapshot->claims) {
    if (document().module.claims[claim.id].name == name) return &claim;
  }
  return nullptr;
}

std::string Reading::settings_text() const {
  std::vector<std::string> parts;
  for (const std::string& name : checker::settable_names(document().module)) {
    if (settings.contains(name)) parts.push_back(name + " = " + report::value_text(settings.at(name)));
  }
  return listed(parts);
}

source::Place Reading::place_at(const JsonInput& position) const {
  return text.place_at(text.offset_at(read_position(position)));
}

Json Reading::range_json(source::Range range) const {
  return lsp::range_json(text, text.offset_of(range.start), text.offset_of(range.end));
}

Json Reading::range_json(Span span) const {
  return range_json(source::Range{{span.line, span.column}, {span.line, span.column + span.length}});
}

Position read_position(const JsonInput& position) {
  return {read_count(position["line"]), read_count(position["character"])};
}

Json range_json(const Text& text, std::size_t start, std::size_t end) {
  return Json::object(
      {{"start", position_json(text.position_at(start))}, {"end", position_json(text.position_at(end))}});
}

std::string path_of(std::string_view uri) {
  uri = uri.substr(0, uri.find_first_of("?#"));
  uri.remove_prefix(uri.find(':') + 1);
  if (uri.starts_with("///")) uri.remove_prefix(2);
  std::string path;
  while (!uri.empty()) {
    unsigned byte = 0;
    const bool is_escape = uri.size() >= 3 && uri[0] == '%' &&
                           std::from_chars(uri.data() + 1, uri.data() + 3, byte, 16).ptr == uri.data() + 3;
    path += is_escape ? static_cast<char>(byte) : uri[0];
    uri.remove_prefix(is_escape ? 3 : 1);
  }
  return path;
}

}  // namespace gameproof::lsp
