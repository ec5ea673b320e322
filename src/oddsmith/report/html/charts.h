// The charts without axes: rows of bars, pies and shaded grids.
#pragma once

#include "oddsmith/report/html/markup.h"

namespace oddsmith::report::html {

struct Part {
  double fraction = 0;  // of the whole bar or pie
  Colour colour = Colour::blue;
  std::string tip = {};
};

struct Bar {
  std::string name;
  std::vector<Part> parts;  // end to end
  std::string value;
  std::string note = {};
};
Html bars(const std::vector<Bar>& rows);

// Clockwise from the top.
Html pie(const std::vector<Part>& slices);

struct Cell {
  std::string value = {};  // a cell without one is blank
  double shade = 0;        // from 0 to 1
  Colour colour = Colour::blue;
  std::string note = {};
  std::string tip = {};
  bool is_marked = false;
};

struct Grid {
  std::string row_title;
  std::string column_title;
  std::vector<std::string> columns = {};
  std::vector<std::pair<std::string, std::vector<Cell>>> rows = {};
};
Html shaded_grid(const Grid& grid);

}  // namespace oddsmith::report::html
