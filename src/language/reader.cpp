// From a path or bytes to a document: reading, decoding, choosing the reader, and lowering.
#include "language/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "core/errors.hpp"
#include "core/limits.hpp"
#include "core/list.hpp"
#include "language/game/game_reader.hpp"
#include "language/game/term_reader.hpp"
#include "language/lowering/constants.hpp"
#include "language/lowering/lowering.hpp"
#include "language/pddl/pddl_reader.hpp"
#include "language/pddl/s_expression.hpp"
#include "language/source_text.hpp"

namespace gameproof::language {
namespace {

void read_into(Document& document, std::string_view bytes, const Settings& settings, Reporter& reporter) {
  if (bytes.size() > limits::file_bytes) {
    reporter.error({}, fmt::format("the file is larger than the limit of {} MiB", limits::file_bytes >> 20),
                   "split it into several files");
    return;
  }
  document.text = decode(bytes, reporter);
  if (reporter.errors() > 0) return;
  Module written;
  if (lower_case(document.path).ends_with(".pddl") || pddl::opens_like_pddl(document.text)) {
    pddl::read_domain(document.text, written, reporter);
  } else {
    read_game_text(document.text, settings, written, reporter);
  }
  document.module = lower(std::move(written), reporter);
}

/// Stops just past the limit, so that an endless stream is refused too. Returns errno, or 0.
int read_bytes(std::FILE* file, std::string& bytes) {
  std::array<char, 1 << 14> block{};
  while (bytes.size() <= limits::file_bytes) {
    const std::size_t size = std::fread(block.data(), 1, block.size(), file);
    bytes.append(block.data(), size);
    if (size < block.size()) return std::ferror(file) != 0 ? errno : 0;
  }
  return 0;
}

int read_bytes(const std::string& path, std::string& bytes) {
  if (path == "-") return read_bytes(stdin, bytes);
  const auto close = [](std::FILE* opened) { std::fclose(opened); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rb"), close);
  return file ? read_bytes(file.get(), bytes) : errno;
}

[[noreturn]] void refuse_value(std::string_view text, const Diagnostic& why) {
  const bool is_list = text.find('[') != std::string_view::npos;
  throw UsageError(
      fmt::format("cannot read {} as {}: {}", quote(text), is_list ? "a list" : "a number", why.message()));
}

/// The term that `read` makes of the decoded text. A warning counts as an error, since nothing else would show it.
template <typename Read, typename Refuse>
ExprPtr read_typed(std::string_view text, const Read& read, const Refuse& refuse) {
  std::vector<Diagnostic> diagnostics;
  Reporter reporter(diagnostics);
  std::string decoded;
  try {
    decoded = decode(text, reporter);
    if (ExprPtr term = read(decoded, reporter); term && diagnostics.empty()) return term;
  } catch (const TooManyErrors&) {
    diagnostics.pop_back();
  }
  refuse(decoded, diagnostics.at(0));
  return nullptr;
}

[[noreturn]] void refuse_term(std::string_view text, const Diagnostic& why) {
  std::string place = why.span.line > 1 ? fmt::format(", line {}", why.span.line) : "";
  if (why.span.line > 0) place += fmt::format(", column {}", why.span.column);
  throw UsageError(fmt::format("cannot read the term {}{}: {}", quote(text), place, why.message()));
}

}  // namespace

bool Document::has_errors() const {
  return std::ranges::find(diagnostics, Severity::Error, &Diagnostic::severity) != diagnostics.end();
}

Document read_text(std::string_view bytes, std::string path, const Settings& settings) {
  Document document{.path = std::move(path)};
  Reporter reporter(document.diagnostics);
  std::ptrdiff_t closing_notes = 0;
  try {
    read_into(document, bytes, settings, reporter);
  } catch (const TooManyErrors&) {
    closing_notes = 1;
  } catch (const std::bad_alloc&) {
    document.module = {};
    document.diagnostics = {
        {Severity::Error, {}, "there is not enough memory to read the file", "split it into several"}};
  }
  // The lexer runs ahead of the parser, the parser ahead of the resolver, and lowering comes last.
  std::stable_sort(document.diagnostics.begin(), document.diagnostics.end() - closing_notes,
                   [](const Diagnostic& a, const Diagnostic& b) {
                     return std::pair(a.span.line, a.span.column) < std::pair(b.span.line, b.span.column);
                   });
  return document;
}

Document read_file(const std::string& path, const Settings& settings) {
  std::string bytes;
  const int error = read_bytes(path, bytes);
  if (error == 0) return read_text(bytes, path, settings);
  const Diagnostic diagnostic{.cause = "cannot read the file: " + lower_case(std::generic_category().message(error)),
                              .mend = error == EISDIR   ? "name a file inside it"
                                      : error == EACCES ? "check its permissions"
                                                        : "check the path"};
  return {.path = path, .diagnostics = {diagnostic}};
}

ExprPtr read_term(const Module& module, std::string_view text) {
  const auto read = [&](std::string_view clean, Reporter& reporter) { return read_term_text(clean, module, reporter); };
  return read_typed(text, read, refuse_value);
}

ExprPtr read_term_over(const Module& module, GameId game, std::string_view text) {
  const auto read = [&](std::string_view clean, Reporter& reporter) {
    return read_term_text(clean, module, game, reporter);
  };
  return read_typed(text, read, refuse_term);
}

Integer read_constant(std::string_view text) {
  const ExprPtr term = read_term({}, text);
  const Constants constants(limits::integer_bits);
  if (term->type == Type::List) {
    if (Values members; constants.fold_list(*term, members)) return List(std::move(members)).boxed();
  } else if (const std::optional<Integer> value = constants.fold(*term)) {
    return *value;
  }
  refuse_value(
      text, {.cause = "it is undefined, too large, or not plain arithmetic",
             .mend = term->type == Type::List ? "write a list such as [3, 10^9+1]" : "write a number such as 10^9+1"});
}

Integer read_number(std::string_view text) {
  Integer value = read_constant(text);
  if (value.is_list()) throw UsageError(fmt::format("{} is a list, but one number is needed here", quote(text)));
  return value;
}

}  // namespace gameproof::language
