#include "smt/outline/reasons.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/text.hpp"

namespace gameproof::smt {
namespace {

constexpr std::size_t most_lines_of_a_kind = 8;
constexpr std::size_t most_listed = 6;
constexpr std::size_t longest_quotation = 160;

/// A lemma that is cited once, with all the terms for which it is used.
struct Summary {
  Lemma lemma;
  const char* sentence;
};

constexpr std::array summaries = {
    Summary{Lemma::Equation, "The rules are written out for {}."},
    Summary{Lemma::SmallerValue, "Each value below a Grundy value is that of an option, which is used for {}."},
    Summary{Lemma::OptionCount, "A Grundy value is at most the number of options, which is used for {}."},
    Summary{Lemma::GrundyAndWin, "A Grundy value is 0 just where the position loses, which is used for {}."},

    Summary{Lemma::Introduction, "Try {}."},
    Summary{Lemma::Symmetry, "The rules are symmetric, so {}."},
    Summary{Lemma::Exclusion, "No position both wins and loses, which is used at {}."},
    Summary{Lemma::NotNegative, "No length of play is negative, which is used for {}."},
    Summary{Lemma::RemotenessParity, "The players take turns, so who wins fixes the parity of {}."},
    Summary{Lemma::ZeroLength, "A length of play is 0 just where there is no move, which is used for {}."},
    Summary{Lemma::LengthOrder, "Best play lies between the shortest and the longest, which is used for {}."},
};

/// The axioms that a reader knows by name, by the start of their own.
constexpr std::array<std::pair<std::string_view, std::string_view>, 6> known_axioms = {{
    {"euclid_", "Euclid's lemma"},
    {"prime_cancels", "Euclid's lemma"},
    {"least_factor_", "the least prime factor of a number"},
    {"odd_part_", "the greatest odd divisor of a number"},
    {"irrational_root", "the irrationality of a square root"},
    {"remainder_digits", "cases of remainders"},
}};

bool is_claim(const Instance& instance) {
  return instance.lemma == Lemma::Claim || instance.lemma == Lemma::Hypothesis;
}

class Citer {
 public:
  Citer(Notation& notation, const ProofStep& step) : notation_(notation), step_(step) {}

  Sentences run(const std::vector<Reason>& reasons) {
    for (const Reason& reason : reasons) add(reason);
    Sentences sentences = introductions_;
    for (const auto& [lemma, sentence] : summaries) {
      if (!items_[lemma].empty()) sentences.push_back(fmt::format(fmt::runtime(sentence), list_of(lemma)));
    }
    for (const Lemma lemma : {Lemma::Hypothesis, Lemma::Claim}) {
      sentences = concatenated(sentences, items_[lemma]);
      if (left_out_[lemma] > 0)
        sentences.push_back(fmt::format("Likewise at {}.", counted(left_out_[lemma], "more place")));
    }
    if (!laws_.empty()) sentences.push_back("Note that " + joined(laws_, "; and ") + '.');
    if (!items_[Lemma::Axiom].empty()) methods_.push_back("elementary properties of " + list_of(Lemma::Axiom));
    if (!methods_.empty()) sentences.push_back("This uses " + listed(methods_) + '.');
    return sentences;
  }

 private:
  std::string list_of(Lemma lemma) {
    const Sentences& items = items_[lemma];
    return left_out_[lemma] == 0 ? listed(items) : fmt::format("{} and {} more", joined(items), left_out_[lemma]);
  }

  void introduce(const Terms& terms) {
    introductions_ = concatenated(introductions_, introduce_witnesses(notation_, step_, terms));
    introductions_ = concatenated(introductions_, notation_.abbreviate(terms));
  }

  /// An item is made only if there is room for it, and only then are its witnesses introduced.
  void add_item(Lemma kind, const Terms& terms, const std::function<std::string()>& item) {
    const bool is_new = !is_among(terms, seen_[kind]);
    if (is_new) seen_[kind].push_back(terms);
    const bool has_lines = kind == Lemma::Claim || kind == Lemma::Hypothesis;
    if (items_[kind].size() == (has_lines ? most_lines_of_a_kind : most_listed)) {
      if (is_new) ++left_out_[kind];
      return;
    }
    introduce(terms);
    add_once(items_[kind], item());
  }

  void add_term(Lemma kind, Term term) {
    add_item(kind, {term}, [&] { return notation_.quoted(term); });
  }

  std::string claim_sentence(const Reason& reason) const {
    const Instance& instance = reason.instance;
    const Claim& claim =
        notation_.module().claims[instance.lemma == Lemma::Claim ? instance.claim : step_.subject.index];
    std::string text = source_of(notation_.module(), instance);
    const std::string arguments = notation_.arguments(claim, instance.arguments);
    if (!arguments.empty()) text += " at " + arguments;
    const std::string body = notation_.restated(reason.statement ? reason.statement : claim.body, instance.arguments);
    if (body.empty() || body.size() > longest_quotation) return "Use " + text + '.';
    const std::string premises = reason.premises ? notation_.conditions(*reason.premises) : "";
    if (!reason.premises || premises.size() > longest_quotation)
      return fmt::format("By {}, where it applies: {}.", text, body);
    return fmt::format("By {}{}: {}.", text, premises.empty() ? "" : ", if " + premises, body);
  }

  /// "`A` if `B`", for `A or not B`.
  std::string law_text(Term law) const {
    if (law->kind != Kind::Or) return notation_.quoted(law);
    const auto says_much = [](Term part) {
      return part->kind == Kind::Apply || (part->kind == Kind::Zero && part[0]->kind != Kind::Modulo);
    };
    const auto calls_in = [](Term part) { return subterms(part, is_atom).size(); };
    Terms conclusions = filtered(law->args, says_much);
    if (conclusions.empty()) conclusions = {*std::ranges::max_element(law->args, {}, calls_in)};
    const Terms others = filtered(law->args, [&](Term part) { return !is_among(part, conclusions); });
    std::string conclusion = notation_.quoted(law->store->any(conclusions));
    if (others.empty()) return conclusion;
    return conclusion + " if " + notation_.conditions(mapped(others, [](Term part) { return !part; }));
  }

  void add_axiom(const Reason& reason) {
    const Instance& instance = reason.instance;
    if (instance.lemma == Lemma::Axiom) {
      for (const auto& [start, name] : known_axioms) {
        if (instance.axiom->name.starts_with(start)) add_once(methods_, std::string(name));
      }
      if (!instance.axiom->symbol) return add_once(methods_, std::string("the laws of products"));
    }
    if (reason.gist != Term() && !is_false(reason.gist) && !is_too_long(reason.gist)) {
      if (is_true(reason.gist)) return;
      introduce({reason.gist});
      const Sentences laws = mapped(conjuncts(reason.gist), [&](Term law) { return law_text(law); });
      if (joined(laws).size() <= longest_quotation) {
        for (const std::string& law : laws) add_once(laws_, law);
        return;
      }
    }
    if (instance.subject != Term()) add_term(Lemma::Axiom, instance.subject);
  }

  void add(const Reason& reason) {
    const Instance& instance = reason.instance;
    const Lemma lemma = instance.lemma;
    const Term subject = instance.subject;
    const Terms& arguments = instance.arguments;
    if (is_claim(instance)) return add_item(lemma, arguments, [&] { return claim_sentence(reason); });
    if (lemma == Lemma::BaseCase || lemma == Lemma::Witness) return;
    if (lemma == Lemma::RealArithmetic) {
      return add_once(methods_, std::string("inequalities that hold for all real numbers"));
    }
    if (lemma == Lemma::Symmetry) return add_term(lemma, instance.formula);
    if (lemma == Lemma::Exclusion) return add_item(lemma, {subject}, [&] { return notation_.position(subject); });
    if (lemma == Lemma::Introduction) {
      return add_item(lemma, arguments,
                      [&] { return notation_.tuple(arguments) + " for " + notation_.tuple(subject->bound); });
    }
    const bool is_summarised = std::ranges::count(summaries, lemma, &Summary::lemma) > 0;
    if (!is_summarised || (lemma == Lemma::NotNegative && !is_game_call(subject))) return add_axiom(reason);
    if (!is_call(subject, Symbol::IsDefined)) add_term(lemma, subject);
  }

  Notation& notation_;
  const ProofStep& step_;
  Sentences introductions_;
  std::map<Lemma, Sentences> items_;
  std::map<Lemma, std::vector<Terms>> seen_;
  std::map<Lemma, std::size_t> left_out_;
  Sentences laws_;
  Sentences methods_;
};

}  // namespace

std::string source_of(const Module& module, const Instance& instance) {
  return instance.lemma == Lemma::Claim ? '`' + module.claims[instance.claim].name + '`' : "the hypothesis";
}

Sentences introduce_witnesses(Notation& notation, const ProofStep& step, const Terms& terms) {
  Sentences sentences;
  const Instances& instances = step.refutation.instances;
  for (const Term constant : flattened(mapped(terms, [](Term term) { return subterms(term, is_constant); }))) {
    if (notation.has_name(constant)) continue;
    const auto witness = std::ranges::find_if(instances, [&](const Instance& instance) {
      return instance.lemma == Lemma::Witness && is_among(constant, instance.arguments);
    });
    if (witness == instances.end()) {
      notation.give_name(constant, constant->name);
      sentences.push_back(fmt::format("Let {} be any number.", notation.quoted(constant)));
      continue;
    }
    const Term quantifier = witness->subject;
    sentences = concatenated(sentences, introduce_witnesses(notation, step, {quantifier}));
    for (const Term named : witness->arguments) notation.give_name(named, named->name);
    const Term body = substitute(quantifier[0], quantifier->bound, witness->arguments);
    sentences.push_back(fmt::format("Let {} be such that {}, if that can be.", notation.tuple(witness->arguments),
                                    notation.conditions(conjuncts(body))));
  }
  return sentences;
}

Sentences cite(Notation& notation, const ProofStep& step, const std::vector<Reason>& reasons) {
  return Citer(notation, step).run(reasons);
}

}  // namespace gameproof::smt
