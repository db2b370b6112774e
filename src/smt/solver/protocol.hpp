// What the solver asks of a back end, and the replies. The worker program shares this header, and no other.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace gameproof::smt {

/// Which of Z3's procedures to use. None is best on every query.
enum class Tactic : std::uint8_t { Simplex, Lemmas, Preprocessed, Nlsat };

/// A real value in a reply is multiplied by this, and rounded down.
inline constexpr std::int64_t real_scale = std::int64_t{1} << 24;

/// On the socket, the three members follow one another as they are.
struct Request {
  struct Header {
    std::uint64_t assertions = 0;
    std::uint64_t probes = 0;
    std::uint64_t text_bytes = 0;
    std::uint64_t steps = 0;             // Z3's rlimit.
    std::uint64_t cpu_milliseconds = 0;  // For the phases in which Z3 counts no steps.
    std::uint64_t megabytes = 0;
    std::uint64_t tactic = 0;
  };

  Header header;
  std::string tracked;  // For each assertion, '1' if an unsat core should mention it, or else '0'.
  /// SMT-LIB with exactly these assertions, and then one more `assert` for each probe. A probe is not asserted:
  /// its first argument is evaluated in the model.
  std::string text;
};

/// A reply is one line, which starts with one of these words.
namespace replies {
inline constexpr std::string_view sat = "sat";          // STEPS, then for each probe a number or `?`.
inline constexpr std::string_view unsat = "unsat";      // STEPS, then the indices of the unsat core.
inline constexpr std::string_view unknown = "unknown";  // STEPS.
inline constexpr std::string_view out_of_time = "time";
inline constexpr std::string_view out_of_memory = "memory";
inline constexpr std::string_view error = "error";  // A message.
}  // namespace replies

}  // namespace gameproof::smt
