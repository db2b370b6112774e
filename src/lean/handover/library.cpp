#include "lean/handover/library.hpp"

#include <algorithm>

#include "core/vectors.hpp"

namespace gameproof::lean {

std::string Library::version() const {
  const std::string_view toolchain = file("lean-toolchain");
  const std::size_t start = toolchain.find(":v") + 2;
  return std::string(toolchain.substr(start, toolchain.find('\n') - start));
}

std::vector<std::string> Library::imports_of(std::string_view text) const {
  constexpr std::string_view keyword = "import ";
  std::vector<std::string> modules;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (!line.starts_with(keyword)) continue;
    const std::string module(line.substr(keyword.size(), line.find(' ', keyword.size()) - keyword.size()));
    if (files_.contains(path_of_module(module))) add_once(modules, module);
  }
  return modules;
}

void Library::add_with_imports(const std::string& module, std::vector<std::string>& modules) const {
  if (is_among(module, modules)) return;
  for (const std::string& imported : imports_of(file(path_of_module(module)))) add_with_imports(imported, modules);
  modules.push_back(module);
}

std::vector<std::string> Library::with_imports(const std::vector<std::string>& modules) const {
  std::vector<std::string> all;
  for (const std::string& module : modules) add_with_imports(module, all);
  return all;
}

std::string path_of_module(std::string module, std::string_view extension) {
  std::ranges::replace(module, '.', '/');
  return module.append(extension);
}

}  // namespace gameproof::lean
