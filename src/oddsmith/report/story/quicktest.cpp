#include "oddsmith/report/story/quicktest.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "oddsmith/report/story/in_play.h"
#include "oddsmith/report/story/influence.h"
#include "oddsmith/report/story/story_words.h"
#include "oddsmith/report/text/text.h"
#include "oddsmith/threads/value_text.h"

namespace oddsmith::report {
namespace {

struct Slice {
  std::string name;
  std::uint64_t count = 0;
  std::span<const std::uint64_t> by_object = {};
};

// The options, then `none` and `nobody`.
std::vector<Slice> slices_of(const story::World& world, const story::RoleTally& tally, std::size_t pie) {
  const story::Role& role = tally.role.in(world);
  const std::vector<std::size_t> firsts = story::first_slices(world, role);
  const std::span<const std::uint64_t> counts = tally.pie(pie);
  const std::vector<std::uint64_t> sums = tally.by_option(world, pie);
  std::vector<Slice> slices;
  slices.reserve(sums.size());
  for (std::size_t i = 0; i < role.options.size(); ++i) {
    slices.push_back({role.options[i].name, sums[i],
                      counts.subspan(firsts[i], role.options[i].among ? world.names.actors.size() : 0)});
  }
  slices.push_back({"none", counts[firsts.back()]});
  slices.push_back({"nobody", counts.back()});
  return slices;
}

Json pie_json(const story::World& world, const story::RoleTally& tally, std::size_t pie) {
  Json shares = Json::array();
  for (const Slice& slice : slices_of(world, tally, pie)) {
    Json share = share_json(slice.name, slice.count, tally.samples);
    for (std::size_t actor = 0; actor < slice.by_object.size(); ++actor) {
      share["by_object"].push_back(
          share_json(world.names.actors[actor], slice.by_object[actor], tally.samples));
    }
    shares.push_back(std::move(share));
  }
  return shares;
}

std::string plain_pie_text(const story::World& world, const story::RoleTally& tally) {
  TextTable table("lrll");
  const auto add = [&](const std::string& name, std::uint64_t count) {
    table.add({name, share_text(count, tally.samples), margin_text(count, tally.samples),
               share_bar(count, tally.samples)});
  };
  for (const Slice& slice : slices_of(world, tally, 0)) {
    const bool is_none = slice.name == "none";
    if (!is_none && slice.name != "nobody") {
      add(slice.name, slice.count);
    } else if (slice.count > 0) {
      add(is_none ? "none (no option is open)" : "nobody (no actor fits)", slice.count);
    }
    for (std::size_t actor = 0; actor < slice.by_object.size(); ++actor) {
      if (slice.by_object[actor] > 0) add("  → " + world.names.actors[actor], slice.by_object[actor]);
    }
  }
  return table.text();
}

// A row for each pin, and a column for each of the largest slices.
std::string pinned_pies_text(const story::Story& story, const story::RoleTally& tally) {
  constexpr std::size_t most_columns = 8;
  const story::World& world = story.world;
  const std::vector<story::Pin> pins = pins_in(story, tally);
  if (pins.empty()) return "";
  std::vector<std::vector<Slice>> pies;
  std::vector<std::uint64_t> largest(tally.role.in(world).options.size() + 2);
  for (std::size_t i = 0; i < pins.size(); ++i) {
    pies.push_back(slices_of(world, tally, i + 1));
    for (std::size_t k = 0; k < largest.size(); ++k) largest[k] = std::max(largest[k], pies[i][k].count);
  }
  std::vector<std::size_t> columns(largest.size());
  std::iota(columns.begin(), columns.end(), 0);
  std::erase_if(columns, [&](std::size_t k) { return largest[k] == 0; });
  std::ranges::stable_sort(columns, std::greater(), [&](std::size_t k) { return largest[k]; });
  const std::size_t hidden = columns.size() - std::min(columns.size(), most_columns);
  columns.resize(columns.size() - hidden);
  std::ranges::sort(columns);

  TextTable table("llr" + std::string(columns.size(), 'r'));
  std::vector<std::string> row = {"With one term pinned", "", ""};
  for (const std::size_t k : columns) row.push_back(pies[0][k].name);
  table.add(row);
  for (const story::Expr& term : story::terms_of(tally.role.in(world))) {
    std::string name = formula::term_text(term, world.names);
    for (std::size_t i = 0; i < pins.size(); ++i) {
      if (pins[i].term != term) continue;
      row = {std::exchange(name, ""), pins[i].level,
             pins[i].is_named ? "" : threads::value_text(pins[i].value)};
      for (const std::size_t k : columns) row.push_back(share_text(pies[i][k].count, tally.samples));
      table.add(row);
    }
  }
  return "\n" + table.text() +
         (hidden > 0 ? fmt::format("  --json also has the {} smaller shares.\n", hidden) : "");
}

}  // namespace

std::vector<story::Pin> pins_in(const story::Story& story, const story::RoleTally& tally) {
  if (tally.pies() == 1) return {};
  std::vector<story::Pin> pins = story::pins_of(story, tally.role);
  pins.resize(std::min(pins.size(), tally.pies() - 1));
  return pins;
}

std::string quicktest_text(const run::QuicktestResult& run) {
  const story::World& world = run.story->world;
  std::string text = story_heading(*run.story, counted(run.samples, "sample") + " of each role", run.seed);
  if (run.partial()) text += fmt::format("{}\n", partial_quicktest_sentence);
  if (run.roles.empty() && !run.partial()) text += fmt::format("\n{}\n", no_choice_sentence);
  for (std::size_t i = 0; i < run.roles.size(); ++i) {
    const story::RoleTally& tally = run.roles[i];
    text += fmt::format(
        "\n{}{}\n", printable(world.role_name(tally.role.verb, tally.role.in(world))),
        tally.samples < run.samples ? fmt::format(" (only {})", counted(tally.samples, "sample")) : "");
    text += plain_pie_text(world, tally);
    if (i < run.sensitivities.size()) text += influence_text(world, run.sensitivities[i]);
    text += pinned_pies_text(*run.story, tally);
    if (run.play) text += in_play_text(world, *run.play, i, tally.by_option(world, 0));
    text += faults_text(world, tally.faults, "sample");
  }
  return text;
}

Json quicktest_json(const run::QuicktestResult& run) {
  const story::World& world = run.story->world;
  Json json = story_document("quicktest", *run.story, run.seed);
  json["samples"] = run.partial() ? (run.roles.empty() ? 0 : run.roles.front().samples) : run.samples;
  json["partial"] = run.partial();
  Json& roles = json["roles"] = Json::array();
  for (std::size_t i = 0; i < run.roles.size(); ++i) {
    const story::RoleTally& tally = run.roles[i];
    Json pinned = Json::array();
    for (const story::Pin& pin : pins_in(*run.story, tally)) {
      pinned.push_back({{"term", formula::term_text(pin.term, world.names)},
                        {"level", pin.level},
                        {"value", float_json(pin.value)},
                        {"options", pie_json(world, tally, pinned.size() + 1)}});
    }
    roles.push_back(
        {{"name", world.role_name(tally.role.verb, tally.role.in(world))},
         {"samples", tally.samples},
         {"options", pie_json(world, tally, 0)},
         {"pinned", std::move(pinned)},
         {"sensitivity", i < run.sensitivities.size() ? influence_json(world, run.sensitivities[i]) : Json()},
         {"in_play", run.play ? in_play_json(world, *run.play, i, tally.by_option(world, 0)) : Json()},
         {"faults", faults_json(world, tally.faults)}});
  }
  return json;
}

}  // namespace oddsmith::report
