// The protocol's envelopes: header lines, an empty line, and as many bytes as Content-Length says.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace gameproof::lsp {

inline constexpr std::size_t most_message_bytes = std::size_t{64} << 20;

struct Frame {
  std::string body;
  std::string fault;  // Why there is no body; otherwise empty.
};

/// Takes input in pieces of any size. After a fault it passes over all up to the next line `Content-Length: N`, which
/// no JSON can contain. So an oversized message is never kept, and its length need not be true.
class FrameReader {
 public:
  void add(std::string_view bytes);
  /// Empty until more input comes.
  std::optional<Frame> next();

 private:
  std::string_view unread() const { return std::string_view(input_).substr(start_); }
  bool find_next_header();
  /// Gives the fault in it, if there is one.
  std::string read_header(std::string_view line);
  Frame give_up(std::string fault);

  std::string input_;
  std::size_t start_ = 0;
  std::optional<std::size_t> length_;
  bool has_header_ = false;
  bool is_in_body_ = false;
  bool is_lost_ = false;
};

std::string framed(std::string_view body);

}  // namespace gameproof::lsp
