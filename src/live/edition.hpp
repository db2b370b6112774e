// One text of a file, with a key for each declaration by which it is known in other texts.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "language/reader.hpp"
#include "live/catalogue.hpp"

namespace gameproof::live {

/// A diagnostic that is tied to a part of a declaration, wherever that stands.
struct Anchored {
  Diagnostic diagnostic;
  Key owner = 0;
  std::size_t part = 0;
};

struct ClaimKeys {
  Key statement = 0;  // What other proofs rest on.
  Key whole = 0;      // With its kind and hints: what its own verdict rests on.
  Key purpose = 0;    // The same for claims that would have the same solutions discovered.
  Keys topics;        // The games and defs that it reaches, also through its hints.
};

/// It never changes, and no engine works on its document.
class Edition {
 public:
  /// Requires a document without errors.
  Edition(std::shared_ptr<language::Document> document, Catalogue& catalogue);

  const std::shared_ptr<language::Document>& document() const { return document_; }
  const Module& module() const { return document_->module; }
  /// For a claim, that of its statement.
  const std::map<Declaration, Key>& keys() const { return keys_; }
  const ClaimKeys& claim(ClaimId id) const { return claims_[id]; }
  /// What a check of it is filed under.
  Key whole_key(Declaration declaration) const;
  /// A claim is found by its statement, and by the whole.
  std::optional<Declaration> find(Key key) const;
  /// The keys of those that the file declares, apart from consts and givens.
  Keys topics_among(const std::vector<Declaration>& rules) const;

  /// For a diagnostic that the check of `checked` gave, in the course of which the claims `tried` may have been tried.
  Anchored anchor(const Diagnostic& diagnostic, Declaration checked, const std::vector<Declaration>& tried = {}) const;
  /// Requires that this text has the declarations that were checked and tried.
  Diagnostic locate(const Anchored& anchored) const;

 private:
  struct Parts {
    std::vector<Span> spans;
    std::vector<Declaration> uses;
    std::size_t of_statement = 0;  // The spans before those of the hints.
  };

  void add(Declaration declaration, Catalogue& catalogue);
  Key purpose_of(const Claim& claim, Catalogue& catalogue) const;

  std::shared_ptr<language::Document> document_;
  std::map<Declaration, Key> keys_;
  std::map<Key, Declaration> declarations_;
  std::map<Declaration, Parts> parts_;
  std::vector<ClaimKeys> claims_;
};

/// The terms of a claim and of its hints.
Exprs terms_with_hints(const Claim& claim);

}  // namespace gameproof::live
