// Tables run to hundreds of millions of lines, so their text goes through one buffer, with no allocation for a line.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "core/integer.hpp"

namespace gameproof::report {

class TextBuffer {
 public:
  /// Returns false once no more is wanted.
  using Sink = std::function<bool(std::string_view)>;

  explicit TextBuffer(Sink sink) : sink_(std::move(sink)), buffer_(capacity) {}

  void write(std::string_view text) {
    for (const char letter : text) {
      if (buffered_ == capacity) make_room();
      buffer_[buffered_++] = letter;
    }
  }
  void write_number(const Integer& number);
  /// With spaces before it.
  void write_padded(std::string_view text, std::size_t width);

  void flush() { pass_on(buffered_); }
  /// Passes on all finished lines, so that a progress bar may follow them.
  void flush_lines();
  bool is_wanted() const { return is_wanted_; }

 private:
  static constexpr std::size_t capacity = 1 << 16;

  void make_room();
  void pass_on(std::size_t bytes);

  Sink sink_;
  std::vector<char> buffer_;
  std::size_t buffered_ = 0;
  bool is_wanted_ = true;
};

}  // namespace gameproof::report
