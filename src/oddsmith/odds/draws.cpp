#include "oddsmith/odds/draws.h"

#include <algorithm>
#include <cmath>

#include "oddsmith/odds/drops.h"

namespace oddsmith::odds {
namespace {

double draw_as_number(bool hit) { return hit ? 0 : 1; }
double draw_as_number(auto value) { return static_cast<double>(value); }

void tally_items(const DrawRequest& request, DrawSummary& summary) {
  std::vector<std::uint64_t> drought_start(summary.items.size());
  std::uint64_t place = 0;
  const auto count = [&](std::size_t item, std::uint64_t& streak) {
    ItemTally& tally = summary.items[item];
    const std::uint64_t drought = place - std::exchange(drought_start[item], place + 1);
    streak = streak * (drought == 0) + 1;
    tally = {tally.count + 1, std::max(tally.longest_drought, drought),
             std::max(tally.longest_streak, streak)};
  };
  if (request.sampler.are_separate_rolls) {
    std::vector<std::uint64_t> streaks(summary.items.size());
    draw_drops(request, [&](std::span<const std::size_t> drop) {
      for (const std::size_t item : drop) count(item, streaks[item]);
      ++place;
    });
  } else {
    std::uint64_t streak = 0;
    draw(request, [&](std::span<const double> block) {
      for (const double value : block) {
        count(static_cast<std::size_t>(value), streak);
        ++place;
      }
    });
  }
  for (std::size_t item = 0; item < summary.items.size(); ++item) {
    ItemTally& tally = summary.items[item];
    tally.longest_drought = std::max(tally.longest_drought, place - drought_start[item]);
  }
}

void tally_numbers(const DrawRequest& request, DrawSummary& summary) {
  // Measuring from the first draw keeps a large mean from swallowing the spread.
  const double origin = summary.least = summary.most = summary.first.front();
  double sum = 0;
  double squares = 0;
  draw(request, [&](std::span<const double> block) {
    for (const double value : block) {
      sum += value - origin;
      squares += (value - origin) * (value - origin);
      summary.least = std::min(summary.least, value);
      summary.most = std::max(summary.most, value);
    }
  });
  const auto count = static_cast<double>(request.samples);
  summary.mean = origin + sum / count;
  summary.sd = std::sqrt(std::max(0.0, squares / count - (sum / count) * (sum / count)));
}

}  // namespace

void draw(const DrawRequest& request, const DrawHandler& on_block) {
  Sampler any_sampler = make_sampler(request.sampler);
  AnyGenerator any_generator = make_generator(request.generator, request.seed);
  std::vector<double> block;
  for (std::uint64_t left = request.samples; left > 0; left -= block.size()) {
    block.resize(std::min<std::uint64_t>(left, 4096));
    const auto fill = [&](auto& sampler, auto& generator) {
      for (double& value : block) value = draw_as_number(sampler.draw(generator));
    };
    std::visit(fill, any_sampler, any_generator);
    on_block(block);
  }
}

DrawSummary summarize_draws(const DrawRequest& request) {
  DrawSummary summary;
  DrawRequest opening = request;
  opening.samples = request.sampler.are_separate_rolls ? 0 : std::min<std::uint64_t>(request.samples, 100);
  draw(opening, [&](std::span<const double> block) { summary.first.assign(block.begin(), block.end()); });
  summary.items.resize(request.sampler.item_names().size());
  if (!summary.items.empty()) {
    tally_items(request, summary);
  } else if (request.samples > 0) {
    tally_numbers(request, summary);
  }
  return summary;
}

}  // namespace oddsmith::odds
