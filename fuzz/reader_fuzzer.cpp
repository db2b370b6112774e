// A libFuzzer target, built once for each reader: FUZZED_PATH has the ending that chooses it.
//
// Any bytes must give either diagnostics with a place, a cause and a mend, or a module whose text reads back the same.
#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "language/read_back.hpp"

namespace {

using namespace gameproof;

void require(bool condition, const std::string& fault) {
  if (condition) return;
  std::fprintf(stderr, "%s\n", fault.c_str());
  std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const language::Document document = language::read_text({reinterpret_cast<const char*>(data), size}, FUZZED_PATH);
  const auto lines = static_cast<std::size_t>(std::ranges::count(document.text, '\n')) + 1;
  for (const Diagnostic& diagnostic : document.diagnostics) {
    const std::string shown = language::render(diagnostic, document.path, document.text);
    require(!diagnostic.cause.empty() && !diagnostic.mend.empty(), "no cause or no mend:\n" + shown);
    require(diagnostic.span.line <= lines && (diagnostic.span.line > 0 || document.text.empty()),
            "no place:\n" + shown);
  }
  if (document.has_errors()) return 0;
  require(!document.module.order.empty(), "nothing was read, and nothing was reported");
  const std::string fault = testing::read_back_fault(document.module);
  require(fault.empty(), fault);
  return 0;
}
