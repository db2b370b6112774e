// Each board first gets the quick way: its values from the Almanac, and a move from the Spotter. If that falls short,
// the Player answers it as it would a single one, and what it proves or tabulates on the way makes later boards quick.
// Quick answers can add up too, so a further solution is sought whenever they have cost a fair share of one.
#include "checker/player_bulk.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <numeric>

#include "checker/player_spotter.hpp"
#include "checker/stages.hpp"
#include "core/vectors.hpp"

namespace gameproof::checker {
namespace {

/// A quick step gets at least this, and more for a long board.
constexpr Work least_step_work = 20'000;
constexpr Work step_work_per_bit = 40;
/// While a board costs no more than this, no better solution is worth seeking.
constexpr Work negligible_work = 8000;
/// What an answer by the Player is taken to cost.
constexpr Work single_answer_work = work_per_millisecond;
constexpr Work first_lesson_work = 25 * work_per_millisecond;
constexpr Work lesson_growth = 4;
constexpr Work long_lesson_work = 400 * work_per_millisecond;
constexpr double first_savings_milliseconds = 10;
constexpr double least_time_share = 1.0 / 64;

std::size_t bits_of(const Board& board) {
  std::size_t bits = 0;
  const auto add = [&](const Integer& number) { bits += 1 + number.bit_length(); };
  for (const Values& heap : board) {
    for (const Integer& value : heap) {
      if (value.is_list()) {
        std::ranges::for_each(List::unboxed(value), add);
      } else {
        add(value);
      }
    }
  }
  return bits;
}

bool has_values(const Analysis& analysis) { return analysis.outcome && (analysis.score || !analysis.has_score); }

void keep_first_move(std::optional<Answer>& answer) {
  if (!answer || answer->moves.size() <= 1) return;
  answer->moves.resize(1);
  answer->has_more_moves = true;
}

}  // namespace

bool is_whole(const Game& game, const Analysis& analysis) {
  if (!has_values(analysis) || analysis.outcome->lacks_move()) return false;
  if (analysis.score && analysis.score->lacks_move()) return false;
  return !game.allows_endless_play || analysis.outcome->outcome() != Outcome::Win || analysis.remoteness;
}

class BulkPlayer::State {
 public:
  State(Module& module, GameId game, const CheckOptions& options, std::function<void()> before_delay)
      : player_(module, game, options, Timing::InAll), id_(game), before_delay_(std::move(before_delay)) {}

  Analysis answer(const Board& board) {
    if (excess_ >= lesson_work_) learn(board);
    start_clock();
    player_.require_position(board);
    bits_ = bits_of(board);
    Analysis quick = answer_quickly(board);
    if (is_whole(rules_, quick)) return quick;
    if (bits_ < (has_values(quick) ? least_without_move_ : least_unreached_)) return answer_at_length(std::move(quick));

    constexpr const char* reason =
        "this position got only a brief try, since one that is no larger met a limit; solve it by itself";
    if (!quick.outcome && !quick.score) throw LimitReached(Limit::Work, reason);
    if (!has_values(quick)) quick.unreached = reason;
    return quick;
  }

 private:
  void start_clock() {
    player_.restart_clock(options_.timeout);
    budget_.emplace(unlimited_work, options_.timeout, options_.memory, options_.run);
  }

  /// A long attempt is made only once, so it gets all the time. A conjecture would most likely waste it.
  bool is_long_proof_due(const Lessons& lessons) const {
    const std::optional<ClaimId> claim = lessons.unproved_solution(0);
    return lesson_work_ >= long_lesson_work && claim && engines_.module().claims[*claim].kind != ClaimKind::Conjecture;
  }

  void learn(const Board& board) {
    before_delay_();
    start_clock();
    const auto learn_about = [&](ValueKind kind) {
      Lessons& lessons = player_.lessons(kind);
      if (lessons.learn_stated(*budget_)) return true;
      if (is_long_proof_due(lessons) && lessons.learn_at_length(*budget_)) return true;
      Budget share = budget_->share(lesson_growth * lesson_work_);
      return lessons.learn_quickly(board.size() == 1 ? Scope::Position : Scope::Heaps, share);
    };
    bool has_news = false;
    within_limits([&] {
      has_news = learn_about(ValueKind::Outcome);
      if (player_.has_score(board) && learn_about(ValueKind::Score)) has_news = true;
    });
    if (!has_news) lesson_work_ *= lesson_growth;
    excess_ = 0;
  }

  /// Empty if the step finds nothing. What steps spend in vain comes out of savings, to which the others add. So
  /// hopeless boards soon cost little, and a table that many boards need becomes affordable.
  template <typename Step>
  std::invoke_result_t<Step, Budget&> attempt(const Step& step, Work extra = 0) {
    Budget share = budget_->share(least_step_work + step_work_per_bit * bits_ + savings_ / 2 + extra);
    auto result = within_limits([&] { return step(share); });
    const bool has_found = result.value && *result.value;
    savings_ = has_found ? savings_ + share.spent() : savings_ - std::min(savings_, share.spent());
    if (result.stop) note(*result.stop);
    if (!has_found) return std::nullopt;
    return std::move(*result.value);
  }

  void note(const LimitReached& stop) {
    if (stop.limit() != Limit::Memory) return;
    almanac_.start_afresh();
    is_player_full_ = true;
  }

  Analysis answer_quickly(const Board& board) {
    almanac_.catch_up();
    Analysis analysis = {.board = board, .has_score = player_.has_score(board)};
    const Values row = flattened(board);
    analysis.outcome = find_value(ValueKind::Outcome, row);
    if (analysis.has_score) analysis.score = find_value(ValueKind::Score, row);
    if (analysis.outcome && analysis.outcome->outcome() != Outcome::Loss) add_move_for_outcome(analysis);
    if (analysis.score) add_move(*analysis.score, {board, ValueKind::Score, analysis.score->value});
    add_end(analysis);
    excess_ += budget_->spent();
    excess_ -= std::min(excess_, negligible_work);
    return analysis;
  }

  /// Without a move.
  std::optional<Answer> find_value(ValueKind kind, const Values& row) {
    const auto known = within_limits([&] { return almanac_.known(kind, row); }).value.value_or(std::nullopt);
    if (known) {
      const ClaimId basis = basis_of(kind, row);
      return Answer{.value = *known, .basis = basis, .is_discovered = basis >= engines_.declared_claims()};
    }
    const bool searches_long = is_player_full_ && bits_ < least_unreached_ && is_near({row});
    return attempt([&](Budget& share) { return std::optional(Answer{almanac_.value(kind, row, share)}); },
                   searches_long ? work_for(stage::long_search, options_) : 0);
  }

  ClaimId basis_of(ValueKind kind, const Values& row) {
    const std::vector<ClaimId>& facts = engines_.facts();
    if (facts.size() == 1) return facts[0];
    if (const auto stated = almanac_.facts()->instance(id_, kind, row)) return stated->claim;
    return player_.lessons(kind).latest().value_or(facts.back());
  }

  bool add_move(Answer& answer, const Quest& quest) {
    // The search that valued a position has met its options, and claims that miss the one will miss the others.
    const Override loan = almanac_.search_only(!answer.basis && quest.kind != ValueKind::Grundy);
    std::optional<Play> play = attempt([&](Budget& share) { return spotter_.find(quest, share); });
    if (play) answer.moves.push_back(std::move(*play));
    answer.has_more_moves = true;
    return play.has_value();
  }

  void add_move_for_outcome(Analysis& analysis) {
    Answer& answer = *analysis.outcome;
    const Board& board = analysis.board;
    if (board.size() > 1 && !rules_.is_misere && add_move_among_heaps(answer, board)) return;
    if (rules_.allows_endless_play && answer.outcome() == Outcome::Win) {
      const auto length =
          attempt([&](Budget& share) { return std::optional(almanac_.value(ValueKind::Remoteness, board[0], share)); });
      if (length && add_move(answer, {board, ValueKind::Remoteness, *length})) {
        analysis.remoteness = length;
        return;
      }
    }
    add_move(answer, {board, ValueKind::Outcome, answer.value});
  }

  /// Each value below a heap's own is that of some option.
  bool add_move_among_heaps(Answer& answer, const Board& board) {
    const std::optional<Values> values = attempt([&](Budget& share) {
      const auto value_of_heap = [&](const Values& heap) { return almanac_.value(ValueKind::Grundy, heap, share); };
      return std::optional(mapped(board, value_of_heap));
    });
    if (!values) return false;
    const Integer total = std::accumulate(values->begin(), values->end(), Integer(0), bit_xor);
    const auto chosen = std::ranges::find_if(*values, [&](const Integer& own) { return bit_xor(own, total) < own; });
    if (chosen == values->end()) throw InternalFault("heaps that are said to win have the Grundy value 0");
    const auto heap = static_cast<std::size_t>(chosen - values->begin());
    if (!add_move(answer, {{board[heap]}, ValueKind::Grundy, bit_xor(*chosen, total), *chosen})) return false;
    answer.moves[0].heap = heap;
    return true;
  }

  void add_end(Analysis& analysis) {
    const auto has_move = [](const std::optional<Answer>& answer) { return answer && !answer->moves.empty(); };
    if ((!analysis.outcome && !analysis.score) || has_move(analysis.outcome) || has_move(analysis.score)) return;
    const auto goes_on =
        attempt([&](Budget& share) { return std::optional(spotter_.has_move(analysis.board, share)); });
    if (goes_on.value_or(true)) return;
    analysis.end = player_.end_at(analysis.board);
    if (!analysis.end) throw InternalFault("the compiled rules miss a move");
    if (analysis.end->outcome != Outcome::Draw) analysis.remoteness = 0;
    if (analysis.outcome) analysis.outcome->has_more_moves = false;
    if (analysis.score) analysis.score->has_more_moves = false;
  }

  Analysis answer_at_length(Analysis quick) {
    before_delay_();
    const double seconds = time_share_ * options_.timeout;
    player_.restart_clock(std::min(seconds, -seconds_since(budget_->deadline())));
    Limited<Analysis> found = within_limits([&] { return analyse(player_, quick.board, std::nullopt); });
    excess_ += single_answer_work;
    if (found.stop) note(*found.stop);
    Analysis analysis = found.value ? std::move(*found.value) : std::move(quick);
    keep_first_move(analysis.outcome);
    keep_first_move(analysis.score);
    if (is_whole(rules_, analysis)) {
      savings_ += single_answer_work;
      return analysis;
    }
    time_share_ = std::max(time_share_ / 2, least_time_share);
    (has_values(analysis) ? least_without_move_ : least_unreached_) = bits_;
    if (!found.stop || has_values(analysis)) return analysis;

    std::string reason = found.stop->what();
    if (found.stop->limit() == Limit::Time && seconds < options_.timeout) {
      reason += fmt::format("; it had only {:.2g} s, since earlier positions met a limit", seconds);
    }
    if (!analysis.outcome && !analysis.score) throw LimitReached(found.stop->limit(), reason);
    analysis.unreached = reason;
    return analysis;
  }

  Player player_;
  GameId id_;
  std::function<void()> before_delay_;
  Engines& engines_ = player_.engines();
  const CheckOptions& options_ = engines_.options();
  const Game& rules_ = player_.game();
  std::optional<Budget> budget_{std::in_place};  // Of the board in hand. It is renewed in its place.
  Almanac almanac_{engines_, id_, *budget_};
  Spotter spotter_{almanac_, *budget_};

  std::size_t bits_ = 0;  // Of the board in hand.
  Work savings_ = options_.work(first_savings_milliseconds);
  Work excess_ = 0;  // What boards have cost since the last lesson, beyond negligible work.
  Work lesson_work_ = first_lesson_work;
  double time_share_ = 1;
  bool is_player_full_ = false;  // Its search has used up the memory, so it may fail where the Almanac's does not.
  // The fewest bits of a board at which the Player fell short.
  std::size_t least_unreached_ = std::numeric_limits<std::size_t>::max();
  std::size_t least_without_move_ = std::numeric_limits<std::size_t>::max();
};

BulkPlayer::BulkPlayer(Module& module, GameId game, const CheckOptions& options, std::function<void()> before_delay)
    : state_(std::make_unique<State>(module, game, options, std::move(before_delay))) {}

BulkPlayer::~BulkPlayer() = default;

Analysis BulkPlayer::answer(const Board& board) { return state_->answer(board); }

}  // namespace gameproof::checker
