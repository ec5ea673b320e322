// A row for each run of a sweep, and a column for each figure that any of them has.
#pragma once

#include <map>
#include <vector>

#include "oddsmith/report/json.h"

namespace oddsmith::report {

class SweepTable {
 public:
  void add_row(const Json& constants);
  // These two add to the last row. Columns stand in the order of their highest rank.
  void add_shares(const Json& shares);
  void add_cell(const std::string& column, std::string text, double rank = 0);

  // `absent` stands for a share that a run does not have.
  std::string text(const std::string& absent) const;

 private:
  struct Column {
    std::string name;
    std::size_t number;
    double rank;
  };
  struct Row {
    std::vector<std::string> settings;
    std::vector<std::pair<std::size_t, std::string>> cells;  // by the column's number
  };

  std::vector<std::string> setting_names_;
  std::vector<Column> columns_;
  std::map<std::string, std::size_t> numbers_;
  std::vector<Row> rows_;
};

}  // namespace oddsmith::report
