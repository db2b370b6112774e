// The rows of a sweep over settings: as text, as CSV, or as a line of JSON each.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "checker/results.hpp"
#include "lean/status.hpp"
#include "report/json.hpp"

namespace gameproof::report {

/// What one run came to.
struct Row {
  std::string outcome;  // A word or two, such as "proved". Rows are counted by it.
  std::string details;
  std::map<std::string, std::string> cells;  // For CSV, by column.
  std::string error;
  Json json;  // An object: what the command prints for this run alone.
};

/// With the first of the document's errors.
Row error_row(const language::Document& document);

/// The columns that check_row() fills in for these claims.
std::vector<std::string> check_columns(const std::vector<std::string>& claims, bool asks_lean);
Row check_row(const checker::CheckedFile& file, const lean::Statuses& in_lean);

enum class RowFormat : std::uint8_t { Plain, Csv, Json };

struct RowLayout {
  struct Setting {
    std::string name;
    std::size_t width = 0;  // Of its longest value. Text leaves out a setting with 0, which is the same in all rows.
  };

  RowFormat format = RowFormat::Plain;
  std::size_t path_width = 0;  // 0 if all rows are of one file, which is then not named.
  std::vector<Setting> settings;
  std::vector<std::string> cells;
};

class RowWriter {
 public:
  explicit RowWriter(RowLayout layout) : layout_(std::move(layout)) {}

  std::string heading() const;
  std::string line(const std::string& path, const language::Settings& settings, const Row& row) const;
  /// "220 settings: 220 proved." Empty but for text.
  std::string summary(const std::map<std::string, std::size_t>& outcomes) const;

 private:
  std::string text_line(const std::string& path, const language::Settings& settings, const Row& row) const;
  std::string csv_line(const std::string& path, const language::Settings& settings, const Row& row) const;

  RowLayout layout_;
};

/// In quotes if it needs them.
std::string csv_field(std::string_view text);

}  // namespace gameproof::report
