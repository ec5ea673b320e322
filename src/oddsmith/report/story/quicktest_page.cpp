#include "oddsmith/report/story/quicktest.h"

#include <fmt/format.h>

#include <algorithm>

#include "oddsmith/report/html/blocks.h"
#include "oddsmith/report/story/in_play.h"
#include "oddsmith/report/story/influence.h"
#include "oddsmith/report/story/role_charts.h"
#include "oddsmith/report/story/story_words.h"
#include "oddsmith/report/text/text.h"

namespace oddsmith::report::html {
namespace {
namespace choices {

// From 0, for an even race, to 1, where one slice takes all.
double lopsidedness(const RoleCharts& role, std::uint64_t samples) {
  return share_of(std::ranges::max(role.counts()), samples);
}

Finding role_finding(const run::QuicktestResult& run, const RoleCharts& role, std::string label) {
  Finding finding{Colour::blue, std::move(label),
                  (run.roles.size() > 1 ? role.name() + ": " : "") + role.shares_text()};
  if (const story::Sensitivity* sensitivity = role.sensitivity())
    finding.details = {influence_sentence(run.story->world, *sensitivity)};
  return finding;
}

void add_idle_options(std::vector<Finding>& findings, const run::QuicktestResult& run,
                      const std::vector<RoleCharts>& roles) {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < roles.size(); ++i) {
    const std::vector<story::Option>& options = run.roles[i].role.in(run.story->world).options;
    for (std::size_t option = 0; option < options.size(); ++option) {
      if (roles[i].counts()[option] == 0)
        names.push_back((roles.size() > 1 ? roles[i].name() + "/" : "") + options[option].name);
    }
  }
  if (!names.empty())
    findings.push_back({Colour::orange,
                        "Never chosen",
                        counted(names.size(), "option") + " never won in this test",
                        {first_few(names, 6)}});
}

// Of the role whose shares in play are furthest from its test's.
void add_play(std::vector<Finding>& findings, const run::QuicktestResult& run,
              const std::vector<RoleCharts>& roles) {
  if (!run.play || roles.empty()) return;
  std::vector<double> gaps(roles.size());
  for (std::size_t i = 0; i < roles.size(); ++i)
    gaps[i] = gap_in_play(run.play->roles[i], roles[i].counts()).width;
  const auto widest = static_cast<std::size_t>(std::ranges::max_element(gaps) - gaps.begin());
  const bool differs = gaps[widest] >= least_notable_gap;
  const bool came_up =
      std::ranges::any_of(run.play->roles, [](const story::RoleInPlay& role) { return role.tries() > 0; });
  findings.push_back({differs ? Colour::orange : Colour::green, "Theory beside play",
                      differs   ? roles[widest].name() + " goes differently in play"
                      : came_up ? "Play shows no clear difference from this test"
                                : "Nothing tested here comes up in play"});
  if (differs || roles.size() == 1)
    findings.back().details = {in_play_sentence(run.story->world, *run.play, widest, roles[widest].counts())};
}

std::vector<Finding> findings(const run::QuicktestResult& run, const std::vector<RoleCharts>& roles,
                              const std::vector<std::size_t>& evenest_first) {
  std::vector<Finding> all;
  if (run.partial()) all.push_back({Colour::orange, "Interrupted", std::string(partial_quicktest_sentence)});
  if (roles.empty() && !run.partial())
    all.push_back({Colour::grey, "Choices", std::string(no_choice_sentence)});
  if (roles.size() <= 2) {
    for (const RoleCharts& role : roles) all.push_back(role_finding(run, role, "The choice"));
  } else {
    all.push_back(role_finding(run, roles[evenest_first.front()], "The most open choice"));
    all.push_back(role_finding(run, roles[evenest_first.back()], "The most one-sided"));
  }
  add_idle_options(all, run, roles);
  add_play(all, run, roles);
  std::vector<std::string> faults;
  for (const story::RoleTally& tally : run.roles)
    std::ranges::move(fault_sentences(run.story->world, tally.faults, "sample"), std::back_inserter(faults));
  if (!faults.empty())
    all.push_back({Colour::red, "Formulas", std::string(faults_title), {first_few(faults, 3)}});
  return all;
}

}  // namespace choices
}  // namespace

Page quicktest_page(const run::QuicktestResult& run) {
  constexpr std::size_t most_in_full = 15, most_open = 20, most_listed = 1000;
  std::vector<RoleCharts> roles;
  std::vector<std::size_t> order;
  std::vector<Bar> first, rest;
  for (std::size_t i = 0; i < run.roles.size(); ++i) {
    roles.emplace_back(run, i);
    order.push_back(i);
    if (i < most_listed) (i < most_open ? first : rest).push_back(roles.back().in_one_bar());
  }
  std::ranges::stable_sort(
      order, {}, [&](std::size_t i) { return choices::lopsidedness(roles[i], run.roles[i].samples); });
  const std::string& title = run.story->world.title;
  Page page{"quicktest",
            title.empty() ? "Quicktest" : title,
            story_setting(*run.story, counted(run.samples, "sample") + " of each role", run.seed),
            {run.seed},
            choices::findings(run, roles, order)};
  if (roles.size() > 2) {
    page.sections.push_back(
        {"Every role",
         roles.size() > most_in_full
             ? fmt::format("The {} most open choices follow in full; `--role` shows any other.", most_in_full)
             : "",
         card("", bars(first) + folded("The next " + counted(rest.size(), "role"), bars(rest)))});
  }
  order.resize(std::min(order.size(), most_in_full));
  std::ranges::sort(order);
  for (const std::size_t i : order) page.sections.push_back({roles[i].name(), "", roles[i].all()});
  return page;
}

}  // namespace oddsmith::report::html
