// The text of a table on its way to standard output. It leaves in whole rows, so a table that is cut short is valid.
#pragma once

#include "core/budget.hpp"
#include "report/json.hpp"
#include "report/text_buffer.hpp"

namespace gameproof::cli {

class TableOutput {
 public:
  TableOutput(bool is_json, const Budget& budget);
  TableOutput(const TableOutput&) = delete;
  TableOutput& operator=(const TableOutput&) = delete;

  report::TextBuffer& text() { return text_; }
  /// False once the reader has left.
  bool is_wanted() const { return text_.is_wanted(); }
  /// These two are called between rows. They throw if the run is interrupted, or past its deadline.
  void end_row() {
    if (++rows_ % rows_per_check == 0) budget_.check();
  }
  void pass_rows_on();

  /// Whether a JSON object has been begun, so that no other can follow.
  bool has_begun_json() const { return is_json_ && has_begun_; }
  /// Ends it with this error, in place of the counts.
  void break_off_json(const report::Json& error);

 private:
  static constexpr std::uint64_t rows_per_check = 4096;

  bool write(std::string_view text);

  bool is_json_;
  const Budget& budget_;
  report::TextBuffer text_;
  std::uint64_t rows_ = 0;
  bool has_begun_ = false;
};

}  // namespace gameproof::cli
