#include "cli/table_output.hpp"

#include "report/files.hpp"

namespace gameproof::cli {

TableOutput::TableOutput(bool is_json, const Budget& budget)
    : is_json_(is_json), budget_(budget), text_([this](std::string_view text) { return write(text); }) {}

void TableOutput::pass_rows_on() {
  budget_.check();
  is_json_ ? text_.flush() : text_.flush_lines();
}

void TableOutput::break_off_json(const report::Json& error) {
  text_.write("]," + report::Json::object({{"errors", std::vector{error}}}).line().substr(1));
  text_.flush();
}

bool TableOutput::write(std::string_view text) {
  // One row of a picture can be very long. JSON is one line, and may stop only between rows.
  if (!is_json_) budget_.check();
  has_begun_ = true;
  return report::write_output(text);
}

}  // namespace gameproof::cli
