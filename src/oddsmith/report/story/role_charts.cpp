#include "oddsmith/report/story/role_charts.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "oddsmith/report/html/blocks.h"
#include "oddsmith/report/html/plot.h"
#include "oddsmith/report/story/end_values.h"
#include "oddsmith/report/story/in_play.h"
#include "oddsmith/report/story/influence.h"
#include "oddsmith/report/story/quicktest.h"
#include "oddsmith/report/story/story_words.h"
#include "oddsmith/report/text/text.h"
#include "oddsmith/threads/value_text.h"

namespace oddsmith::report::html {
namespace {

constexpr std::size_t most_terms_drawn = 24;
constexpr std::size_t option_colours = 7;  // the rest of the palette is for none and nobody

std::vector<std::size_t> largest_first(std::span<const std::uint64_t> counts) {
  std::vector<std::size_t> order(counts.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) { return counts[i]; });
  return order;
}

}  // namespace

RoleCharts::RoleCharts(const run::QuicktestResult& run, std::size_t place)
    : run_(run),
      world_(run.story->world),
      place_(place),
      tally_(run.roles[place]),
      role_(tally_.role.in(world_)),
      counts_(tally_.by_option(world_, 0)) {
  // If there are too many options, the smallest share the last colour.
  const std::size_t options = role_.options.size();
  const std::vector<std::size_t> order = largest_first(std::span(counts_).first(options));
  colours_.resize(options);
  for (std::size_t i = 0; i < options; ++i) {
    colours_[options <= option_colours ? i : order[i]] = series_colour(std::min(i, option_colours - 1));
  }
  colours_.insert(colours_.end(), {Colour::ink, Colour::grey});
  is_listed_.assign(options, true);
  is_listed_.resize(counts_.size());
  for (std::size_t i = options; i < counts_.size(); ++i) {
    is_listed_[i] = run.play && run.play->roles[place].counts[i] > 0;
    for (std::size_t pie = 0; pie < tally_.pies(); ++pie) {
      if (tally_.pie(pie).last(2)[i - options] > 0) is_listed_[i] = true;
    }
  }
}

std::string RoleCharts::name() const { return world_.role_name(tally_.role.verb, role_); }

std::string RoleCharts::shares_text() const { return leaders_text(counts_, 4); }

const story::Sensitivity* RoleCharts::sensitivity() const {
  return place_ < run_.sensitivities.size() ? &run_.sensitivities[place_] : nullptr;
}

Bar RoleCharts::in_one_bar() const {
  Bar row{name(), parts(counts_), "", leaders_text(counts_, 3)};
  std::ranges::stable_sort(row.parts, std::greater(), &Part::fraction);
  return row;
}

Html RoleCharts::all() const {
  return side_by_side(main_pie() + influence()) + pinned_pies() + beside_play() +
         card(faults_title, bullets(fault_sentences(world_, tally_.faults, "sample")));
}

std::vector<Part> RoleCharts::parts(const std::vector<std::uint64_t>& counts) const {
  const std::uint64_t total = std::reduce(counts.begin(), counts.end());
  std::vector<Part> all;
  all.reserve(counts.size());
  for (std::size_t i = 0; i < counts.size(); ++i) {
    all.push_back(
        {share_of(counts[i], total), colours_[i], share_name(role_, i) + " " + share_text(counts[i], total)});
  }
  return all;
}

std::string RoleCharts::leaders_text(const std::vector<std::uint64_t>& counts, std::size_t most) const {
  const std::uint64_t total = std::reduce(counts.begin(), counts.end());
  std::vector<std::string> shares;
  for (const std::size_t i : largest_first(counts)) {
    if (counts[i] > 0)
      shares.push_back(share_name(role_, i) + " " + short_percent(share_of(counts[i], total)));
  }
  return most == 1 && !shares.empty() ? shares.front() : first_few(shares, most);
}

Html RoleCharts::keys() const {
  std::vector<Key> all;
  const Colour shared = series_colour(option_colours - 1);
  const bool is_crowded = role_.options.size() > option_colours;
  for (std::size_t i = 0; i < counts_.size(); ++i) {
    if (is_listed_[i] && !(is_crowded && colours_[i] == shared))
      all.push_back({share_name(role_, i), colours_[i]});
  }
  if (is_crowded) all.push_back({"other options", shared});
  return legend(all);
}

Html RoleCharts::main_pie() const {
  const std::vector<Part> slices = parts(counts_);
  std::vector<Bar> rows;
  for (std::size_t i = 0; i < counts_.size(); ++i) {
    const std::size_t options = role_.options.size();
    if (i >= options && counts_[i] == 0) continue;
    rows.push_back({share_name(role_, i),
                    {slices[i]},
                    share_text(counts_[i], tally_.samples),
                    i < options    ? ""
                    : i == options ? "no option is open"
                                   : "no actor fits"});
  }
  const std::uint64_t nearest_half = std::ranges::max(
      counts_, {}, [&](std::uint64_t count) { return std::min(count, tally_.samples - count); });
  return card("The choice", render("main_pie", {{"pie", pie(slices)}, {"bars", bars(rows)}}),
              fmt::format("From {}; each share is good to {} points.", counted(tally_.samples, "sample"),
                          margin_text(nearest_half, tally_.samples)));
}

Html RoleCharts::influence() const {
  const story::Sensitivity* indices = sensitivity();
  if (indices == nullptr) return {};
  const Html sentence = paragraphs({influence_sentence(world_, *indices)});
  if (indices->variance == 0 || indices->terms.empty()) return card("What decides it", sentence);
  std::vector<Bar> rows;
  for (const auto& [term, alone, total] :
       std::span(indices->terms).first(std::min(indices->terms.size(), most_terms_drawn))) {
    rows.push_back({formula::term_text(term, world_.names),
                    {{alone, Colour::ink, fmt::format("alone {:.2f}", alone)}, {total - alone, Colour::grey}},
                    fmt::format("{:.2f}", total)});
  }
  if (indices->chance > 0)
    rows.push_back(
        {"(chance and casting)", {{indices->chance, Colour::grey}}, fmt::format("{:.2f}", indices->chance)});
  return card("What decides it", sentence + bars(rows),
              "Sobol indices: each term's share of the choice's variance, alone (solid) and together with "
              "others (grey).");
}

Html RoleCharts::pinned_pies() const {
  if (tally_.pies() == 1) return {};
  const std::vector<story::Pin> pins = pins_in(*run_.story, tally_);
  std::vector<story::Expr> terms;
  if (const story::Sensitivity* indices = sensitivity()) {
    for (const story::Influence& influence : indices->terms) terms.push_back(influence.term);
  }
  for (const story::Pin& pin : pins) {
    if (std::ranges::count(terms, pin.term) == 0) terms.push_back(pin.term);
  }
  std::erase_if(
      terms, [&](const story::Expr& term) { return std::ranges::count(pins, term, &story::Pin::term) == 0; });
  std::vector<Fields> rows;
  for (const story::Expr& term : std::span(terms).first(std::min(terms.size(), most_terms_drawn))) {
    std::vector<Fields> pies;
    for (std::size_t i = 0; i < pins.size(); ++i) {
      if (pins[i].term != term) continue;
      const std::vector<std::uint64_t> counts = tally_.by_option(world_, i + 1);
      pies.push_back({{"level", pins[i].level},
                      {"value", pins[i].is_named ? "" : threads::value_text(pins[i].value)},
                      {"pie", pie(parts(counts))},
                      {"leader", leaders_text(counts, 1)}});
    }
    rows.push_back({{"rank", std::to_string(rows.size() + 1)},
                    {"term", formula::term_text(term, world_.names)},
                    {"pies", pies}});
  }
  return card(
      "With one term pinned, most influential first", keys() + render("pinned_pies", {{"terms", rows}}),
      rows.size() < terms.size() ? fmt::format("`--json` also has the other {}.", terms.size() - rows.size())
                                 : "");
}

Html RoleCharts::beside_play() const {
  constexpr std::size_t most_histograms = 8;
  if (!run_.play) return {};
  const story::RoleInPlay& played = run_.play->roles[place_];
  const Html sentence = paragraphs({in_play_sentence(world_, *run_.play, place_, counts_)});
  if (played.tries() == 0) return card("Theory beside play", sentence);
  const std::vector<story::Expr> terms = story::terms_of(role_);
  Html values;
  for (std::size_t i = 0; i < std::min(terms.size(), most_histograms); ++i) {
    if (played.terms[i].count() == 0) continue;
    const std::string term = formula::term_text(terms[i], world_.names);
    const ValueNames names = world_.value_names(term);
    values += card(term, names.empty() ? paragraphs({spread_text(played.terms[i], names)}) +
                                             summary_plot(played.terms[i])
                                       : named_shares_chart(played.terms[i], names));
  }
  return card("Theory beside play",
              sentence + keys() +
                  bars({{"this test", parts(counts_), "", leaders_text(counts_, 3)},
                        {"in play", parts(played.counts), "", leaders_text(played.counts, 3)}}) +
                  folded("The values that its terms have in play", side_by_side(values)));
}

}  // namespace oddsmith::report::html
