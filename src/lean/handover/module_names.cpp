#include "lean/handover/module_names.hpp"

#include <fmt/core.h>

#include <cctype>
#include <filesystem>
#include <set>

#include "language/reporter.hpp"
#include "language/source_text.hpp"
#include "lean/syntax/words.hpp"

namespace gameproof::lean {
namespace {

constexpr std::size_t longest_name = 60;

/// The ASCII words of the text, each with a capital. Numbers stay apart: "Take1_3".
std::string camel_case(std::string_view text) {
  std::string name;
  bool starts_word = true;
  for (const char next : text) {
    const bool is_kept = language::is_alphanumeric(next) && next != '_';
    const bool follows_digit = !name.empty() && language::is_digit(name.back());
    if (starts_word && follows_digit && language::is_digit(next)) name += '_';
    if (is_kept) name += starts_word ? static_cast<char>(std::toupper(next)) : next;
    starts_word = !is_kept;
  }
  return name;
}

std::string wanted_name(const std::string& path) {
  const std::string stem = path == "-" ? "stdin" : std::filesystem::path(path).stem().string();
  std::string name = camel_case(stem).substr(0, longest_name);
  if (name.empty() || language::is_digit(name[0])) name.insert(0, "Game");
  // In the namespace `Statements.Automaton`, a def named `run` would pass for the library's `Automaton.run`.
  return identifier(name, {}) == name ? name : name + "File";
}

}  // namespace

std::vector<std::string> module_names(const std::vector<std::string>& paths) {
  std::vector<std::string> names;
  std::set<std::string> taken;
  for (const std::string& path : paths) {
    const std::string wanted = wanted_name(path);
    std::string name = wanted;
    for (int copy = 2; !taken.insert(language::lower_case(name)).second; ++copy) {
      name = fmt::format("{}_{}", wanted, copy);
    }
    names.push_back(std::move(name));
  }
  return names;
}

}  // namespace gameproof::lean
