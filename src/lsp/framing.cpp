#include "lsp/framing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "language/reporter.hpp"
#include "language/source_text.hpp"
#include "report/markup.hpp"

namespace gameproof::lsp {
namespace {

constexpr std::size_t longest_header_line = 4096;
constexpr std::string_view length_header = "content-length:";

bool is_decimal(std::string_view text) { return !text.empty() && std::ranges::all_of(text, language::is_digit); }

bool is_header_name(std::string_view name) {
  return !name.empty() && std::ranges::all_of(name, [](char c) { return language::is_alphanumeric(c) || c == '-'; });
}

bool names_other_charset(std::string_view content_type) {
  const std::size_t charset = content_type.find("charset=");
  if (charset == std::string_view::npos) return false;
  return content_type.find("utf-8", charset) == std::string_view::npos &&
         content_type.find("utf8", charset) == std::string_view::npos;
}

/// Where `Content-Length: N` starts, if the line ends with that; otherwise npos.
std::size_t closing_length_header(std::string_view line) {
  const std::size_t end = line.rfind(':') + 1;
  if (end < length_header.size() || !is_decimal(report::trimmed(line.substr(end)))) return std::string_view::npos;
  const std::size_t start = end - length_header.size();
  return language::lower_case(line.substr(start, length_header.size())) == length_header ? start
                                                                                         : std::string_view::npos;
}

}  // namespace

void FrameReader::add(std::string_view bytes) {
  input_.erase(0, start_);
  start_ = 0;
  input_ += bytes;
}

std::optional<Frame> FrameReader::next() {
  if (is_lost_ && !find_next_header()) return std::nullopt;
  while (!is_in_body_) {
    const std::string_view line = unread().substr(0, unread().find('\n'));
    if (line.size() > longest_header_line) return give_up("a header line is too long");
    if (line.size() == unread().size()) return std::nullopt;
    if (!report::trimmed(line).empty()) {
      if (std::string fault = read_header(line); !fault.empty()) return give_up(std::move(fault));
      has_header_ = true;
    } else if (has_header_) {
      if (!length_) return give_up("the header lacks Content-Length");
      is_in_body_ = true;
    }
    start_ += line.size() + 1;
  }
  if (unread().size() < *length_) return std::nullopt;
  Frame frame = {.body = std::string(unread().substr(0, *length_))};
  start_ += *length_;
  length_.reset();
  has_header_ = is_in_body_ = false;
  return frame;
}

bool FrameReader::find_next_header() {
  for (std::size_t end = unread().find('\n'); end != std::string_view::npos; end = unread().find('\n')) {
    const std::size_t header = closing_length_header(unread().substr(0, end));
    is_lost_ = header == std::string_view::npos;
    start_ += is_lost_ ? end + 1 : header;
    if (!is_lost_) return true;
  }
  start_ += unread().size() - std::min(unread().size(), longest_header_line);
  return false;
}

std::string FrameReader::read_header(std::string_view line) {
  const std::size_t colon = line.find(':');
  if (colon == std::string_view::npos || !is_header_name(line.substr(0, colon))) {
    return "a header line must read `Name: value`, as in `Content-Length: 52`";
  }
  const std::string name = language::lower_case(line.substr(0, colon + 1));
  const std::string value = language::lower_case(report::trimmed(line.substr(colon + 1)));
  if (name == "content-type:" && names_other_charset(value)) return "the charset must be utf-8";
  if (name != length_header) return {};
  if (!is_decimal(value)) return "Content-Length must be a number of bytes";
  std::size_t length = 0;
  const bool fits = std::from_chars(value.data(), value.data() + value.size(), length).ec == std::errc();
  if (!fits || length > most_message_bytes) {
    return fmt::format("the message is larger than the limit of {} MiB", most_message_bytes >> 20);
  }
  if (length_ && *length_ != length) return "the header has two values of Content-Length";
  length_ = length;
  return {};
}

Frame FrameReader::give_up(std::string fault) {
  ++start_;  // The faulty line may end with the header of the next message, but is not to be read whole again.
  length_.reset();
  has_header_ = false;
  is_lost_ = true;
  return {.fault = std::move(fault)};
}

std::string framed(std::string_view body) { return fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body); }

}  // namespace gameproof::lsp
