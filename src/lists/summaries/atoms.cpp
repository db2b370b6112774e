#include "lists/summaries/atoms.hpp"

#include <algorithm>

#include "core/vectors.hpp"

namespace gameproof::lists {
namespace {

constexpr std::size_t most_columns_with_triples = 6;

/// Gives each greatest integer term that is free of `varying`, and of the variables bound within, a parameter.
ExprPtr generalised(Terms& terms, const ExprPtr& expr, Exprs varying, Vocabulary& vocabulary) {
  if (expr->op == Op::Number || expr->op == Op::Truth) return expr;
  if (expr->type == Type::Integer && expr->op != Op::Negate && !mentions_any(expr, varying)) {
    if (free_variables({expr}).empty()) return expr;
    for (std::size_t i = 0; i < vocabulary.arguments.size(); ++i) {
      if (alike(*vocabulary.arguments[i], *expr)) return vocabulary.parameters[i];
    }
    vocabulary.arguments.push_back(expr);
    return vocabulary.parameters.emplace_back(terms.fresh({.name = "t", .is_signed = !terms.is_natural(*expr)}));
  }
  if (expr->args.empty()) return expr;
  for (std::size_t i = 0; i < expr->bound.size(); ++i)
    varying.push_back(make_reference(expr->index + i, expr->bound[i]));
  const auto change = [&](const ExprPtr& arg) { return generalised(terms, arg, varying, vocabulary); };
  return with_arguments(*expr, mapped(expr->args, change));
}

bool is_count(const Summary& summary) {
  return summary.fold == Fold::Sum && (is_number(*summary.value, 1) || indicated(*summary.value));
}

void collect_conditions(const ExprPtr& expr, Exprs& found) {
  const bool is_connective = expr->op == Op::If || operator_of(expr->op).arguments == Type::Truth;
  const bool is_condition =
      expr->type == Type::Truth && expr->op != Op::Truth && (!is_connective || !expr->bound.empty());
  if (is_condition) add_unless_alike(found, expr);
  if (!expr->bound.empty()) return;
  for (const ExprPtr& arg : expr->args) collect_conditions(arg, found);
}

class AtomMaker {
 public:
  AtomMaker(Terms& terms, const Strand& strand, const Vocabulary& vocabulary)
      : terms_(terms), strand_(strand), summaries_(vocabulary.summaries), columns_(vocabulary.columns()) {
    for (const Summary& summary : summaries_) {
      parts_.insert(parts_.end(), {summary.keeps, summary.value});
      if (summary.is_length()) length_ = summary.variable;
    }
    for (const ExprPtr& part : parts_) {
      for_each_node(*part, [&](const Expr& node) {
        if (node.op == Op::Remainder) add_modulus(node.args[1]);
        if (node.op == Op::Divides) add_modulus(node.args[0]);
      });
    }
  }

  std::vector<Atom> run() {
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      add_thresholds(i);
      for (std::size_t j = 0; j < i; ++j) add_pair(columns_[j], columns_[i]);
      if (i >= summaries_.size() || !is_count(summaries_[i])) add_readings(columns_[i]);
    }
    for (const Summary& summary : summaries_) add_mapped_readings(summary);
    add_triples();
    return std::move(atoms_);
  }

 private:
  void add(const ExprPtr& formula, int weight) {
    if (formula->op != Op::Truth) atoms_.push_back({formula, weight});
  }

  void add_comparisons(const ExprPtr& left, const ExprPtr& right, int weight) {
    for (const Op op : {Op::Equal, Op::LessEqual, Op::GreaterEqual}) add(terms_.compare(op, left, right), weight);
  }

  void add_modulus(const ExprPtr& modulus) {
    if (mentions_only(modulus, columns_) && !is_number(*modulus, 2)) add_unless_alike(moduli_, modulus);
  }

  void add_thresholds(std::size_t index) {
    const ExprPtr& column = columns_[index];
    for (const int least : {0, 1, 2, 3}) add(terms_.compare(Op::GreaterEqual, column, least), least < 2 ? 1 : least);
    add(terms_.compare(Op::Equal, column, 1), 2);
    if (!terms_.is_natural(*column)) add(terms_.compare(Op::Equal, column, 0), 2);
    add(make(Op::Even, {column}), 2);
    for (const ExprPtr& modulus : moduli_) add(make(Op::Divides, {modulus, column}), 3);
    if (index < summaries_.size() && is_count(summaries_[index])) return;
    for (const Integer& constant : constants_in(parts_)) {
      if (constant >= 3) add_comparisons(column, make_number(constant), 3);
      if (constant < 2 || index >= summaries_.size() || summaries_[index].fold != Fold::Xor) continue;
      add(terms_.compare(Op::Less, column, make_number(power(2, (constant - 1).bit_length()))), 3);
    }
  }

  void add_pair(const ExprPtr& one, const ExprPtr& other) {
    add_comparisons(one, other, 2);
    add(make(Op::Even, {sum_of({one, other})}), 3);
    for (const ExprPtr& modulus : moduli_) add(make(Op::Divides, {modulus, difference(one, other)}), 4);
  }

  /// The folds' conditions and maps, with the column in the place of a member.
  void add_readings(const ExprPtr& column) {
    for (const ExprPtr& member : strand_.members) {
      const Bindings reading = bindings_of({member}, {column});
      const auto add_if_closed = [&](const ExprPtr& formula, int weight) {
        const ExprPtr read = terms_.simplify(terms_.replace(formula, reading));
        if (!mentions_any(read, concatenated(strand_.reading(), strand_.lists))) add(read, weight);
      };
      for (const ExprPtr& part : parts_) {
        for (const ExprPtr& condition : conditions_in(part)) add_if_closed(condition, 2);
      }
      for (const Summary& summary : summaries_) {
        if (is_count(summary) || summary.value->op == Op::Variable) continue;
        for (const Op op : {Op::Equal, Op::LessEqual, Op::GreaterEqual}) {
          add_if_closed(make(op, {summary.variable, summary.value}), 4);
        }
      }
    }
  }

  /// The folds' conditions on what a summary maps each member to, said of the summary.
  void add_mapped_readings(const Summary& summary) {
    if (is_count(summary) || summary.value->op == Op::Variable) return;
    for (const ExprPtr& part : parts_) {
      for (const ExprPtr& condition : conditions_in(part)) {
        const ExprPtr read = with_term_replaced(condition, *summary.value, summary.variable);
        if (mentions_any(read, {summary.variable}) && mentions_only(read, columns_)) add(read, 2);
      }
    }
  }

  /// Sums against the sums of two others, and against a multiple of a count.
  void add_triples() {
    std::vector<const Summary*> sums;
    Exprs factors;
    for (const Integer& constant : constants_in(parts_)) {
      for (const Integer& near : {constant - 1, constant, constant + 1}) {
        if (near >= 2) add_unless_alike(factors, make_number(near));
      }
    }
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      const bool is_summary = i < summaries_.size();
      if (is_summary && summaries_[i].fold == Fold::Sum) sums.push_back(&summaries_[i]);
      if (!is_summary || summaries_[i].fold == Fold::Min || summaries_[i].fold == Fold::Max)
        factors.push_back(columns_[i]);
    }
    for (const Summary* total : first_few(sums, most_columns_with_triples)) {
      for (const Summary* one : first_few(sums, most_columns_with_triples)) {
        if (one == total) continue;
        add_sums_of_two(*total, *one, sums);
        if (is_count(*total) || !is_count(*one)) continue;
        for (const ExprPtr& factor : factors) {
          add_comparisons(total->variable, product_of({factor, one->variable}), factor->op == Op::Number ? 4 : 6);
          if (length_) add_comparisons(sum_of({total->variable, make_number(1)}), sum_of({factor, one->variable}), 6);
        }
      }
    }
  }

  void add_sums_of_two(const Summary& total, const Summary& one, const std::vector<const Summary*>& sums) {
    for (const Summary* other : first_few(sums, most_columns_with_triples)) {
      if (other > &one && other != &total) add_comparisons(total.variable, sum_of({one.variable, other->variable}), 4);
    }
  }

  Terms& terms_;
  const Strand& strand_;
  const std::vector<Summary>& summaries_;
  Exprs columns_;
  Exprs parts_;  // The filter and the map of each fold.
  Exprs moduli_;
  ExprPtr length_;
  std::vector<Atom> atoms_;
};

}  // namespace

Exprs conditions_in(const ExprPtr& expr) {
  Exprs found;
  collect_conditions(expr, found);
  return found;
}

Exprs Vocabulary::columns() const { return concatenated(mapped(summaries, &Summary::variable), parameters); }

Vocabulary vocabulary_of(Terms& terms, const Abstraction& abstraction, std::size_t strand) {
  const auto is_its_own = [&](const Summary& summary) { return summary.strand == strand; };
  return vocabulary_of(terms, abstraction.strands()[strand], filtered(abstraction.summaries(), is_its_own));
}

Vocabulary vocabulary_of(Terms& terms, const Strand& strand, std::vector<Summary> summaries) {
  const Exprs varying = concatenated(strand.reading(), strand.lists);
  Vocabulary vocabulary;
  for (Summary& summary : summaries) {
    for (ExprPtr* part : {&summary.keeps, &summary.value, &summary.term}) {
      *part = generalised(terms, *part, varying, vocabulary);
    }
    vocabulary.summaries.push_back(std::move(summary));
  }
  return vocabulary;
}

std::vector<Atom> atoms_of(Terms& terms, const Strand& strand, const Vocabulary& vocabulary) {
  return AtomMaker(terms, strand, vocabulary).run();
}

}  // namespace gameproof::lists
