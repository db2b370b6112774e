// The lines of a file or a pipe, each as soon as it has arrived, and decoded as a .game file is.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "core/budget.hpp"

namespace gameproof::cli {

struct InputLine {
  std::size_t number = 0;
  std::string_view text;  // Valid until the next line is read.
  bool is_overlong = false;
};

class LineInput {
 public:
  /// "-" is standard input. Throws UsageError.
  LineInput(std::string path, const Run& run);
  ~LineInput();
  LineInput(const LineInput&) = delete;
  LineInput& operator=(const LineInput&) = delete;

  /// Empty at the end. `before_wait` is called before each read. Throws UsageError or Interrupted.
  std::optional<InputLine> next(const std::function<void()>& before_wait);

 private:
  [[noreturn]] void refuse(int error) const;
  void read_more();
  void detect_encoding();
  char ascii_at(std::size_t place) const;
  InputLine line_of(std::string_view bytes);

  std::string path_;
  const Run& run_;
  int descriptor_ = 0;
  std::string bytes_;
  std::size_t start_ = 0;    // Of the next line.
  std::size_t scanned_ = 0;  // No line ends between start_ and this.
  std::string_view mark_;    // The byte-order mark of the encoding; empty until that is known.
  std::size_t unit_ = 1;     // Bytes.
  bool has_ended_ = false;
  bool follows_return_ = false;
  bool is_skipping_ = false;  // The rest of an overlong line.
  std::size_t number_ = 0;
  std::string decoded_;
};

}  // namespace gameproof::cli
