#include "lean/runner/storage.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <functional>
#include <sstream>
#include <system_error>

#include "lean/runner/program.hpp"

namespace gameproof::lean {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t fingerprint_size = 16;

fs::path path_from_environment(const char* variable) {
  const char* value = std::getenv(variable);
  return value == nullptr ? "" : value;
}

bool write_file(const fs::path& path, std::string_view bytes) {
  std::error_code ignored;
  fs::create_directories(path.parent_path(), ignored);
  std::ofstream file(path, std::ios::binary);
  file << bytes;
  file.close();
  return !file.fail();
}

std::string read_file(const fs::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return std::move(bytes).str();
}

[[noreturn]] void refuse(const fs::path& folder) {
  throw Failure(fmt::format("cannot write Lean's files in {}: {}; set TMPDIR to another folder", folder.string(),
                            std::generic_category().message(errno)));
}

}  // namespace

TemporaryFolder::TemporaryFolder(const fs::path& parent) {
  std::string pattern = parent / "gameproof-lean-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) refuse(parent);
  path_ = pattern;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

void TemporaryFolder::write(const fs::path& name, std::string_view bytes) const {
  if (!write_file(path_ / name, bytes)) refuse(path_);
}

std::string TemporaryFolder::read(const fs::path& name) const { return read_file(path_ / name); }

fs::path place_for_temporary_files() {
  const fs::path chosen = path_from_environment("TMPDIR");
  return chosen.empty() ? "/tmp" : fs::absolute(chosen);
}

std::string fingerprint(std::string_view bytes) {
  return fmt::format("{:0{}x}", std::hash<std::string_view>()(bytes), fingerprint_size);
}

std::optional<std::string> Cache::load(const std::string& key) const {
  if (folder_.empty()) return std::nullopt;
  const std::string entry = read_file(folder_ / key);
  if (entry.size() < fingerprint_size) return std::nullopt;
  std::string bytes = entry.substr(fingerprint_size);
  if (!entry.starts_with(fingerprint(bytes))) return std::nullopt;
  return bytes;
}

void Cache::store(const std::string& key, std::string_view bytes) const {
  if (!folder_.empty()) write_file(folder_ / key, fingerprint(bytes).append(bytes));
}

fs::path users_cache_folder() {
  const fs::path chosen = path_from_environment("XDG_CACHE_HOME");
  const fs::path base = chosen.is_absolute() ? chosen : path_from_environment("HOME") / ".cache";
  return base.is_absolute() ? base / "gameproof" / "lean-modules" : fs::path();
}

}  // namespace gameproof::lean
