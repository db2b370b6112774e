#include "language/lowering/lowering.hpp"

#include <memory>
#include <utility>

#include "language/lowering/pass.hpp"

namespace gameproof::language {

Module lower(Module written, Reporter& reporter) {
  Module module = written;
  module.written = std::make_shared<const Module>(std::move(written));
  const std::size_t errors = reporter.errors();
  for (const Pass pass : {expand_lets, lower_roots, fold_bases, lower_players, lower_givens, lower_lookups}) {
    if (reporter.errors() == errors) pass(module, reporter);
  }
  return module;
}

}  // namespace gameproof::language
