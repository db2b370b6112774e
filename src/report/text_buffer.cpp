#include "report/text_buffer.hpp"

#include <charconv>
#include <cstring>

namespace gameproof::report {

void TextBuffer::write_number(const Integer& number) {
  constexpr std::size_t longest_word = 20;
  if (!number.is_small()) return write(number.to_string());
  if (buffered_ + longest_word > capacity) make_room();
  char* const start = buffer_.data();
  buffered_ = std::to_chars(start + buffered_, start + capacity, number.small()).ptr - start;
}

void TextBuffer::write_padded(std::string_view text, std::size_t width) {
  for (; width > text.size(); --width) write(" ");
  write(text);
}

void TextBuffer::flush_lines() {
  const std::size_t last_break = std::string_view(buffer_.data(), buffered_).rfind('\n');
  if (last_break != std::string_view::npos) pass_on(last_break + 1);
}

/// If it can, it keeps the last line back, so that output that is cut short does not end in half a number.
void TextBuffer::make_room() {
  flush_lines();
  if (buffered_ > capacity / 2) flush();
}

void TextBuffer::pass_on(std::size_t bytes) {
  is_wanted_ = is_wanted_ && sink_({buffer_.data(), bytes});
  buffered_ -= bytes;
  std::memmove(buffer_.data(), buffer_.data() + bytes, buffered_);
}

}  // namespace gameproof::report
