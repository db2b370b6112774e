// Output that either arrives whole or gives an error.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>

namespace gameproof::report {

/// The text of each file, by its path.
using Texts = std::map<std::string, std::string>;

/// Writes each text to its path, making folders as needed. Each goes to a draft first, and nothing is replaced until
/// all have been written. A file keeps its mode. Throws UsageError, with the path and the cause.
void write_files(const Texts& texts);
/// Whether write_files() has drafts that an abrupt end would leave behind. Safe in a signal handler.
bool has_drafts();
/// Removes the drafts in this folder whose process has ended.
void remove_abandoned_drafts(const std::filesystem::path& folder);
/// Writes a file in place, unless something has that name: false then. Throws UsageError.
bool create_file(const std::filesystem::path& path, std::string_view text);

/// The absolute path that a write would reach, through any links, whether or not it exists.
std::filesystem::path resolve(const std::filesystem::path& path);
/// A device, a pipe, or an open descriptor such as /dev/stdout: these are written to, and never replaced.
bool is_stream(const std::filesystem::path& path);
/// Throws UsageError if this file or folder is read-only, even for a user who could override that.
void require_writable(const std::filesystem::path& path);
/// At most `most` bytes. Empty for what is not a readable file.
std::string read_start(const std::filesystem::path& path, std::size_t most);

/// To standard output, unbuffered. False once the reader has gone, as after `| head`. Throws UsageError otherwise.
bool write_output(std::string_view text);
/// To standard error.
void write_error(std::string_view text);

/// Whether this descriptor is a terminal that understands escape sequences.
bool is_capable_terminal(int descriptor);
/// The same, unless NO_COLOR is set.
bool shows_colour(int descriptor);

}  // namespace gameproof::report
