// Draws and points as text. There can be too many for a JSON tree, so those forms go out a piece at a time.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "oddsmith/odds/draws.h"
#include "oddsmith/odds/scatter.h"
#include "oddsmith/report/html/page.h"

namespace oddsmith::report {

using TextSink = std::function<void(std::string_view)>;

std::string draws_text(const odds::DrawRequest& request, const odds::DrawSummary& summary);
void write_draws_json(const odds::DrawRequest& request, const TextSink& sink);
void write_draw_lines(const odds::DrawRequest& request, const TextSink& sink);

// With a plot in Braille dots.
std::string points_text(const odds::ScatterRequest& request, const std::vector<sampling::Point>& points);
std::string points_json_text(const odds::ScatterRequest& request, const std::vector<sampling::Point>& points);
std::string points_csv(const std::vector<sampling::Point>& points);

namespace html {
// Beside as many plain points; plain points stand beside a Poisson disk.
Page points_page(const odds::ScatterRequest& request, const std::vector<sampling::Point>& points);
}  // namespace html

}  // namespace oddsmith::report
