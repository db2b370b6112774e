#include "report/trace_printer.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <new>
#include <utility>

#include "core/text.hpp"
#include "report/files.hpp"
#include "report/folder.hpp"
#include "report/progress.hpp"

namespace gameproof::report {
namespace {

constexpr std::string_view flag = "--trace-queries";

bool is_query(const std::filesystem::path& folder, const std::string& name) {
  const std::string mark = script_mark(name, flag);
  return name.ends_with(".smt2") && read_start(folder / name, mark.size()) == mark;
}

}  // namespace

TracePrinter::TracePrinter(std::filesystem::path query_folder) : folder_(std::move(query_folder)) {
  if (folder_.empty()) return;
  std::error_code error;
  std::filesystem::create_directories(folder_, error);
  if (error)
    throw UsageError(fmt::format("cannot write {}: {}; choose another {}", folder_.string(), error.message(), flag));
  OutputFolder(folder_, {.flag = flag, .is_ours = is_query}, nullptr).publish({}, true);
}

void TracePrinter::record(const TraceEvent& event) {
  const std::lock_guard lock(mutex_);
  try {
    std::string step = fmt::format("{}: {}", joined(event.path, " > "), event.result);
    try {
      if (!event.query.empty() && failure_.empty()) step += fmt::format(" [{}]", write_query(step, event.query));
    } catch (const UsageError& error) {
      failure_ = error.what();
    }
    const double work = static_cast<double>(event.work) / work_per_millisecond;
    write_error(fmt::format("{}trace: {:8.2f} work {:7.1f} ms  {}\n",
                            is_capable_terminal(STDERR_FILENO) ? erase_line : "", work, event.seconds * 1000,
                            printable(step)));
  } catch (const std::bad_alloc&) {
    write_error("trace: a line was lost, as the machine ran out of memory\n");
  }
}

std::string TracePrinter::write_query(const std::string& step, const std::string& script) {
  while (true) {  // A name that a user's file has is passed over.
    const std::string name = fmt::format("{:06}.smt2", ++queries_);
    const std::string text = fmt::format("{}; {}\n{}", script_mark(name, flag), printable(step), script);
    if (create_file(folder_ / name, text)) return folder_ / name;
  }
}

}  // namespace gameproof::report
