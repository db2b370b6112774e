#include "cli/positions_input.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "core/limits.hpp"
#include "language/source_text.hpp"

namespace gameproof::cli {
namespace {

constexpr std::size_t input_block_bytes = 1 << 16;
constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
constexpr std::string_view little_endian_mark = "\xFF\xFE";
constexpr std::string_view big_endian_mark = "\xFE\xFF";

bool is_also_output(int descriptor) {
  struct stat input = {};
  struct stat output = {};
  return fstat(descriptor, &input) == 0 && fstat(STDOUT_FILENO, &output) == 0 && S_ISREG(input.st_mode) &&
         input.st_dev == output.st_dev && input.st_ino == output.st_ino;
}

}  // namespace

LineInput::LineInput(std::string path, const Run& run) : path_(std::move(path)), run_(run) {
  if (path_ != "-") descriptor_ = open(path_.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor_ < 0) refuse(errno);
}

LineInput::~LineInput() {
  if (path_ != "-") close(descriptor_);
}

void LineInput::refuse(int error) const {
  run_.check();
  throw UsageError(fmt::format("--positions: cannot read {}: {}; name a file with a position on each line", path_,
                               language::lower_case(std::generic_category().message(error))));
}

void LineInput::read_more() {
  bytes_.erase(0, start_);
  scanned_ -= std::exchange(start_, 0);
  const std::size_t before = bytes_.size();
  bytes_.resize(before + input_block_bytes);
  ssize_t count = 0;
  do {
    run_.check();
    count = read(descriptor_, &bytes_[before], input_block_bytes);
  } while (count < 0 && errno == EINTR);
  if (count < 0) refuse(errno);
  bytes_.resize(before + static_cast<std::size_t>(count));
  has_ended_ = count == 0;
}

void LineInput::detect_encoding() {
  if (is_also_output(descriptor_)) {
    throw UsageError(fmt::format("--positions: standard output goes to {} too; write the answers elsewhere", path_));
  }
  read_more();
  if (bytes_.size() == 1 && static_cast<unsigned char>(bytes_[0]) >= 0xFE) read_more();
  std::vector<Diagnostic> diagnostics;
  language::Reporter reporter(diagnostics);
  language::decode(std::string_view(bytes_).substr(0, 8), reporter);
  if (!diagnostics.empty()) throw UsageError(fmt::format("--positions {}: {}", path_, diagnostics[0].message()));
  mark_ = utf8_mark;
  for (const std::string_view mark : {little_endian_mark, big_endian_mark}) {
    if (!bytes_.starts_with(mark)) continue;
    mark_ = mark;
    start_ = scanned_ = unit_ = mark.size();
  }
}

/// The code unit there, or 0 if it is one of UTF-16 beyond the first 256.
char LineInput::ascii_at(std::size_t place) const {
  if (unit_ == 1) return bytes_[place];
  const std::size_t low = mark_ == little_endian_mark ? 0 : 1;
  return bytes_[place + 1 - low] == '\0' ? bytes_[place + low] : '\0';
}

InputLine LineInput::line_of(std::string_view bytes) {
  if (bytes.size() > limits::file_bytes) return {.number = ++number_, .is_overlong = true};
  const auto is_plain = [](char byte) { return (byte >= ' ' && byte <= '~') || byte == '\t'; };
  if (unit_ == 1 && std::all_of(bytes.begin(), bytes.end(), is_plain)) return {++number_, bytes};
  if (unit_ == 1 && bytes.starts_with(utf8_mark)) bytes.remove_prefix(utf8_mark.size());
  std::vector<Diagnostic> diagnostics;
  language::Reporter reporter(diagnostics);
  decoded_ = language::decode(std::string(mark_).append(bytes), reporter);
  if (!diagnostics.empty()) decoded_ = "\uFFFD";  // It must not pass for a blank line.
  return {++number_, decoded_};
}

std::optional<InputLine> LineInput::next(const std::function<void()>& before_wait) {
  if (mark_.empty()) {
    before_wait();
    detect_encoding();
  }
  while (true) {
    while (scanned_ + unit_ <= bytes_.size()) {
      const char letter = ascii_at(scanned_);
      scanned_ += unit_;
      const bool ends_crlf = follows_return_ && letter == '\n';
      follows_return_ = letter == '\r';
      if (letter != '\n' && letter != '\r') continue;
      const std::size_t first = std::exchange(start_, scanned_);
      if (ends_crlf || std::exchange(is_skipping_, false)) continue;
      return line_of(std::string_view(bytes_).substr(first, scanned_ - unit_ - first));
    }
    if (is_skipping_) start_ = scanned_;
    const std::string_view rest = std::string_view(bytes_).substr(start_);
    if (!is_skipping_ && !rest.empty() && (has_ended_ || scanned_ - start_ > limits::file_bytes)) {
      is_skipping_ = true;
      return line_of(rest);
    }
    if (has_ended_) return std::nullopt;
    before_wait();
    read_more();
  }
}

}  // namespace gameproof::cli
