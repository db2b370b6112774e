// Output that either arrives whole or gives an error.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace gameproof::report {

/// Writes each text to its path, making folders as needed. Nothing is replaced until all have been written.
/// Throws UsageError, with the path and the cause.
void write_files(const std::map<std::string, std::string>& texts);

/// To standard output, unbuffered. False once the reader has gone, as after `| head`. Throws UsageError otherwise.
bool write_output(std::string_view text);
/// To standard error.
void write_error(std::string_view text);

/// Whether this descriptor is a terminal that understands escape sequences.
bool is_capable_terminal(int descriptor);
/// The same, unless NO_COLOR is set.
bool shows_colour(int descriptor);

}  // namespace gameproof::report
