// Linux runs only files, so the embedded worker needs one. A file in memory is best; some systems forbid running those.
#include "smt/solver/worker_launch.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "core/text.hpp"
#include "smt/solver/backend.hpp"

namespace gameproof::smt {
namespace {

constexpr const char* worker_name = "gameproof-z3";
/// MFD_EXEC, which Linux needs since 6.3 where vm.memfd_noexec is 1, and refuses before 6.3.
constexpr unsigned executable_memory_file = 0x10;

[[noreturn]] void fail(int code) { throw std::system_error(code, std::generic_category()); }

void write_image(const Descriptor& file) {
  std::string_view rest = worker_image();
  rlimit file_size{};
  getrlimit(RLIMIT_FSIZE, &file_size);
  if (file_size.rlim_cur < rest.size()) fail(EFBIG);  // To try would raise SIGXFSZ in the host program.
  while (!rest.empty()) {
    const ssize_t written = write(file.number(), rest.data(), rest.size());
    if (written < 0 && errno != EINTR) fail(errno);
    if (written > 0) rest.remove_prefix(static_cast<std::size_t>(written));
  }
}

bool holds_image(const Descriptor& file) {
  std::string bytes(worker_image().size() + 1, '\0');
  const ssize_t size = read(file.number(), bytes.data(), bytes.size());
  return size > 0 && bytes.substr(0, static_cast<std::size_t>(size)) == worker_image();
}

Descriptor memory_file() {
  int number = memfd_create(worker_name, MFD_CLOEXEC | executable_memory_file);
  if (number < 0 && errno == EINVAL) number = memfd_create(worker_name, MFD_CLOEXEC);
  Descriptor file(number);
  write_image(file);
  return file;
}

/// Beside the running program, or where it is installed. Only the very same bytes are run, never another version.
Descriptor installed_file() {
  const std::filesystem::path folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  for (const std::filesystem::path& place : {folder, folder / "../libexec/gameproof"}) {
    const int number = open((place / worker_name).c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (number < 0) continue;
    Descriptor file(number);
    if (holds_image(file)) return file;
  }
  fail(ENOENT);
}

/// Its name is removed before anything is written, so that nothing is left behind.
Descriptor temporary_file() {
  std::string path = std::filesystem::temp_directory_path() / fmt::format("{}.XXXXXX", worker_name);
  const Descriptor writable(mkostemp(path.data(), O_CLOEXEC));
  const int readable = open(path.c_str(), O_RDONLY | O_CLOEXEC);  // A file that is open for writing cannot be run.
  unlink(path.c_str());
  Descriptor file(readable);
  fchmod(writable.number(), S_IRUSR | S_IXUSR);
  write_image(writable);
  return file;
}

struct Source {
  const char* name;
  Descriptor (*open)();
};

constexpr std::array sources = {Source{"from memory", memory_file}, Source{"from an installed copy", installed_file},
                                Source{"from a temporary file", temporary_file}};

}  // namespace

std::unique_ptr<ChildProcess> launch_worker() {
  std::vector<std::string> failures;
  for (const Source& source : sources) {
    try {
      const Descriptor file = source.open();
      return std::make_unique<ChildProcess>(Command{.arguments = {worker_name}, .file = &file});
    } catch (const std::system_error& error) {
      failures.push_back(fmt::format("{} ({})", source.name, error.code().message()));
    }
  }
  throw SolverFailure(
      fmt::format("the solver process could not start {}; put this build's `{}` beside the program, or set TMPDIR to a "
                  "folder where programs may run",
                  joined(failures, ", nor "), worker_name));
}

}  // namespace gameproof::smt
