// Cuts a formula into tokens as TeX does: a command, or one character.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace gameproof::report {

/// Why a formula is not understood. The place is in bytes.
struct MathFault {
  std::size_t offset = 0;
  std::size_t length = 0;
  std::string cause;
  std::string mend;
};

bool is_ascii_letter(char c);

class MathScanner {
 public:
  explicit MathScanner(std::string_view source) : source_(source) {}

  /// These pass over spaces. At the end they give an empty token.
  std::string_view peek();
  std::string_view take();
  bool take_if(std::string_view token);
  /// A space counts as a token.
  std::string_view take_exactly();
  std::string_view take_bytes(std::size_t count);
  std::string_view rest() const { return source_.substr(place_); }

  /// Throws MathFault. Requires a token that this scanner gave.
  [[noreturn]] void fail(std::string_view token, std::string cause, std::string mend) const;

 private:
  std::string_view next_token() const;

  std::string_view source_;
  std::size_t place_ = 0;
};

}  // namespace gameproof::report
