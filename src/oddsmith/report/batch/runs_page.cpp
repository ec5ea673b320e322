#include "oddsmith/report/batch/runs_page.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "oddsmith/report/batch/batch.h"
#include "oddsmith/report/battery/battery.h"
#include "oddsmith/report/battery/battery_words.h"
#include "oddsmith/report/html/blocks.h"
#include "oddsmith/report/html/charts.h"

namespace oddsmith::report::html {
namespace {

constexpr std::size_t most_compared = 24;        // names of runs, roles of one name, and table sweeps
constexpr std::size_t most_figures = 1'000'000;  // which bounds the memory

Setting setting_of(const std::string& name, const Json& value) {
  Setting setting{name, value.is_string() ? value.get<std::string>() : value.dump(), std::nullopt};
  // Seeds have no order, so no curve runs through them.
  if (!value.is_number() || setting.is_seed()) return setting;
  return {name, fmt::format("{:.15g}", value.get<double>()), value.get<double>()};
}

Figure figure_of(const Json& object, const char* key) {
  const double value = object.at(key);
  // An unlimited interval cannot be drawn.
  const bool has_interval =
      object.contains("ci") &&
      std::ranges::all_of(object.at("ci"), [](const Json& end) { return std::isfinite(end.get<double>()); });
  return has_interval ? Figure{value, object.at("ci").at(0), object.at("ci").at(1)}
                      : Figure{value, value, value};
}

void add_shares(SweptRun& run, const Json& shares) {
  for (const Json& share : shares) {
    const std::string name = share.at("name");
    const bool is_exact = share.contains("probability");
    if (!is_exact && share.at("count") == 0) continue;
    run.figures[share.value("kind", "") == "threadkiller" ? "threadkiller " + name : name] =
        figure_of(share, is_exact ? "probability" : "share");
  }
}

std::string titled(const std::string& name, const std::string& title) {
  return name.empty() || title.empty() ? name + title : name + ": " + title;
}

std::vector<std::pair<std::string, double>> largest_shares_first(const SweptRun& run) {
  std::vector<std::pair<std::string, double>> shares;
  shares.reserve(run.figures.size());
  for (const auto& [name, figure] : run.figures) shares.emplace_back(name, figure.value);
  std::ranges::stable_sort(shares, std::greater(), &std::pair<std::string, double>::second);
  return shares;
}

// "dance 64.70%, flee 6.80% and 2 more"
std::string shares_of_run(const SweptRun& run) {
  std::vector<std::string> texts;
  for (const auto& [name, share] : largest_shares_first(run)) texts.push_back(name + " " + percent(share));
  return first_few(texts, 3);
}

Html single_run_bars(const Sweep& sweep) {
  std::vector<Bar> rows;
  for (const auto& [name, share] : largest_shares_first(sweep.runs.front())) {
    rows.push_back({name,
                    {{share, sweep.colours.contains(name) ? sweep.colours.at(name) : Colour::blue}},
                    percent(share)});
  }
  return bars(rows);
}

// Of a sweep whose figures with a colour of their own are its faults.
std::optional<Finding> fewest_faults(const std::string& name, const Sweep& sweep) {
  if (sweep.colours.empty()) return std::nullopt;
  const auto faults = [&](const SweptRun& run) {
    Figure sum;
    for (const auto& [outcome, figure] : run.figures) {
      if (sweep.colours.contains(outcome))
        sum = {sum.value + figure.value, sum.low + figure.low, sum.high + figure.high};
    }
    return sum;
  };
  const auto share = [&](const SweptRun& run) { return faults(run).value; };
  const SweptRun &best = *std::ranges::min_element(sweep.runs, {}, share),
                 &worst = *std::ranges::max_element(sweep.runs, {}, share);
  Finding finding{Colour::red, titled(name, "Faults"), percent(share(worst)) + " of threads die or loop"};
  if (sweep.runs.size() == 1) return finding;
  if (faults(worst).low <= faults(best).high || best.differs_only_in_seed(worst)) {
    finding.headline = "Up to " + finding.headline;
    finding.details = {"No run is clearly better than another."};
  } else {
    finding.headline =
        fmt::format("Fewest threads die or loop at {}: {}", best.label(), percent(share(best)));
    finding.details = {fmt::format("The worst is {}: {}.", worst.label(), percent(share(worst)))};
  }
  return finding;
}

}  // namespace

void RunsPage::add(const std::string& name, const Json& constants, const Json& result) {
  const std::string command = result.at("command");
  std::vector<Setting> settings;
  for (const auto& constant : constants.items())
    settings.push_back(setting_of(constant.key(), constant.value()));
  const std::string label = titled(name, SweptRun{settings}.label());
  notes_.add(name, constants, result);
  if (runs_++ == 0) world_title_ = result.value("title", "");
  is_exact_ = command == "exact" && (runs_ == 1 || is_exact_);
  if (result.contains("seed")) seeds_.insert(result.at("seed").get<std::uint64_t>());
  if (figures_ >= most_figures) return;
  ++runs_drawn_;

  rare_.add(name, constants, result);
  if (command == "rng test" || command == "rng compare") {
    add_generators(name, settings, result);
  } else if (command == "table sweep") {
    if (tables_.findings.size() < most_compared) add_table_sweep(label, result);
  } else if (command == "threadtest" || command == "exact" || command == "quicktest") {
    add_story(name, settings, result);
  } else {
    headlines_.add({label, result_headline(result)});
  }
}

void RunsPage::add_generators(const std::string& name, const std::vector<Setting>& settings,
                              const Json& result) {
  const auto add_one = [&](const std::string& source, const Json& tested, const std::string& summary) {
    std::vector<Setting> own = {{name + ":", source, std::nullopt}};
    std::ranges::copy_if(settings, std::back_inserter(own),
                         [&](const Setting& setting) { return setting.text != source; });
    generators_.push_back({SweptRun{own}.label(), tested.at("verdict"), tested.at("bytes"), summary});
    ++figures_;
  };
  if (!result.contains("generators")) return add_one(result.at("source"), result, result.at("summary"));
  for (const Json& each : result.at("generators")) {
    const Json& test = each.at("failing_test");
    add_one(
        each.at("name"), each,
        test.is_null() ? "no one test is to blame" : "the test " + test.get<std::string>() + " found a flaw");
  }
}

void RunsPage::add_story(const std::string& name, const std::vector<Setting>& settings, const Json& result) {
  if (std::ranges::count(names_, name) == 0) {
    if (names_.size() == most_compared) return static_cast<void>(other_names_.insert(name));
    names_.push_back(name);
  }
  if (result.at("command") != "quicktest") return add_threadtest(name, settings, result);
  for (const Json& role : result.at("roles")) {
    add_shares(next_run(name, role.at("name"), {"share of samples"}, settings), role.at("options"));
    figures_ += role.at("options").size();
  }
}

SweptRun& RunsPage::next_run(const std::string& name, const std::string& title, const Sweep& empty,
                             const std::vector<Setting>& settings) {
  ++figures_;
  auto subject = std::ranges::find_if(subjects_, [&](const Subject& known) {
    return known.run_name == name && known.title == title &&
           std::ranges::equal(known.sweep.runs.front().settings, settings, {}, &Setting::name,
                              &Setting::name);
  });
  if (subject == subjects_.end()) subject = subjects_.insert(subject, {name, title, empty});
  subject->sweep.runs.push_back({settings});
  return subject->sweep.runs.back();
}

void RunsPage::add_threadtest(const std::string& name, const std::vector<Setting>& settings,
                              const Json& result) {
  SweptRun& run = next_run(name, "", {"share of threads"}, settings);
  add_shares(run, result.at("outcomes"));
  figures_ += run.figures.size();
  for (const Json& claim : result.at("expectations")) {
    if (claim.at("verdict") == "fails") run.remark = "failed";
    if (claim.at("verdict") == "undecided" && run.remark.empty()) run.remark = "undecided";
  }
  const auto add_mean = [&](const std::string& title, const Json& measured) {
    SweptRun& means = next_run(name, title, {"mean", false}, settings);
    if (measured.at("mean").is_number()) means.figures[title] = figure_of(measured, "mean");
  };
  add_mean("Events in a thread",
           result.contains("lengths") ? result.at("lengths") : Json{{"mean", result.at("expected_length")}});
  for (const Json& measure : result.at("measures")) {
    const std::string formula = measure.at("name");
    add_mean(formula + " at the end", measure);
    const Json& percentiles = measure.at("percentiles");
    if (percentiles.is_null() || percentiles.at("50").is_null()) continue;
    SweptRun& spread = next_run(name, "Percentiles of " + formula, {"value", false}, settings);
    for (const char* level : {"10", "50", "90"})
      spread.figures[fmt::format("p{}", level)] = figure_of(percentiles, level);
  }
}

void RunsPage::add_table_sweep(const std::string& name, const Json& result) {
  Sweep sweep{
      "share of starts",
      true,
      {{"lives", Colour::blue}, {"dies", Colour::red}, {"freezes", Colour::sky}, {"cycles", Colour::yellow}}};
  std::size_t never_living = 0, always_living = 0;
  for (const Json& rule : result.at("settings")) {
    SweptRun run;
    for (const char* key : {"shift", "hot", "explode"}) run.settings.push_back(setting_of(key, rule.at(key)));
    add_shares(run, rule.at("outcomes"));
    run.remark = percent(rule.at("outcomes").at(0).at("share"));
    never_living += run.figures.contains("lives") ? 0 : 1;
    always_living += run.figures.contains("lives") && run.figures.size() == 1 ? 1 : 0;
    sweep.runs.push_back(std::move(run));
  }
  const SweptRun& best = sweep.runs.front();
  const double mean_life = result.at("settings").at(0).at("mean_life");
  tables_.findings.push_back(
      {Colour::blue,
       titled(name, "The best rule"),
       fmt::format("With {}, {} of starts keep changing", best.label(), best.remark),
       {fmt::format("Their mean life is {} of {}.", grouped(std::llround(mean_life)),
                    counted(result.at("generations"), "generation")),
        fmt::format("Of {}, those that keep every start alive: {}. Those that keep none: {}.",
                    counted(sweep.runs.size(), "rule"), grouped(always_living), grouped(never_living))}});
  tables_.sections.push_back(
      {titled(name, "The share that lives"), "", card("", sweep_grid(sweep, "lives"))});
  tables_.sections.push_back(
      {titled(name, "Ranking"),
       "What becomes of the starts under each rule; the figure is the share that lives.",
       sweep_bars(sweep, 12)});
  tables_.sections.push_back({titled(name, "Curves"),
                              "The charts of the best rules come first. Bands are 95% intervals.",
                              side_by_side(sweep_curves(sweep))});
}

void RunsPage::describe_stories(Page& page, const std::string& name) const {
  std::vector<std::pair<std::vector<Move>, Subject>> shares;
  Html means;
  for (Subject subject : subjects_) {
    if (subject.run_name != name) continue;
    if (!subject.sweep.has_shares) {
      means += sweep_curves(subject.sweep, subject.title);
      continue;
    }
    for (const SweptRun& run : subject.sweep.runs) {
      for (const auto& [outcome, figure] : run.figures) {
        if (subject.title.empty() && outcome == "loopybooby") subject.sweep.colours[outcome] = Colour::pink;
        if (subject.title.empty() && outcome.starts_with("threadkiller "))
          subject.sweep.colours[outcome] = Colour::red;
      }
    }
    shares.emplace_back(moves_of(subject.sweep), subject);
  }
  if (shares.empty()) return;
  std::ranges::stable_sort(shares, std::greater(), [](const auto& each) {
    return each.first.empty() ? 0 : each.first.front().width;
  });

  const auto& [moves, leader] = shares.front();
  const bool is_single = leader.sweep.runs.size() == 1;
  Finding finding{Colour::blue, titled(name, is_single ? "The shares" : "What moves most"),
                  is_single       ? titled(leader.title, shares_of_run(leader.sweep.runs.front()))
                  : moves.empty() ? (is_exact_ ? "No share moves" : "No share moves by more than chance")
                                  : titled(leader.title, moves.front().sentence)};
  for (std::size_t i = 1; i < std::min<std::size_t>(moves.size(), 3); ++i)
    finding.details.push_back(moves[i].sentence + ".");
  page.findings.push_back(finding);
  if (const auto faults = fewest_faults(name, leader.sweep)) page.findings.push_back(*faults);

  if (is_single) {
    Html cards;
    for (const auto& [none, subject] : std::span(shares).first(std::min(shares.size(), most_compared))) {
      cards +=
          card(subject.title.empty() ? "How the threads end" : subject.title, single_run_bars(subject.sweep));
    }
    page.sections.push_back({titled(name, "The shares"),
                             shares.size() > most_compared
                                 ? fmt::format("The first {} of {} roles.", most_compared, shares.size())
                                 : "",
                             side_by_side(cards)});
    return;
  }
  for (std::size_t i = 0; i < std::min(shares.size(), most_compared); ++i) {
    const Subject& subject = shares[i].second;
    const Html curves = sweep_curves(subject.sweep);
    const std::string left_out =
        i == 0 && shares.size() > most_compared
            ? fmt::format(" Shown are the {} roles that move most, of {}.", most_compared, shares.size())
            : "";
    page.sections.push_back(
        {titled(name, subject.title.empty() ? "How the threads end" : subject.title),
         (i == 0 && !curves.markup.empty() && !is_exact_ ? "Bands are 95% intervals." : "") + left_out,
         side_by_side(curves) + sweep_bars(subject.sweep, 12)});
  }
  page.sections.push_back({titled(name, "Means and percentiles"), "", side_by_side(means)});
}

void RunsPage::describe_generators(Page& page) const {
  constexpr std::size_t most_listed = 500;
  if (generators_.empty()) return;
  std::vector<TestedStream> streams;
  std::vector<std::string> flaws;
  std::size_t failures = 0;
  for (const auto& [name, verdict_name, bytes, summary] : generators_) {
    using enum battery::Verdict;
    const battery::Verdict verdict = verdict_name == rng::name(pass)   ? pass
                                     : verdict_name == rng::name(fail) ? fail
                                                                       : suspicious;
    if (streams.size() < most_listed) streams.push_back({name, verdict, bytes});
    if (verdict != pass && flaws.size() < most_listed) flaws.push_back(name + ": " + summary);
    failures += verdict == fail ? 1 : 0;
  }
  page.findings.push_back(
      {failures > 0 ? Colour::red : Colour::blue, "Generators",
       fmt::format("{} of {} failed", grouped(failures), counted(generators_.size(), "generator run"))});
  if (!flaws.empty()) page.findings.back().details = {flaws.front()};
  page.sections.push_back(
      {"Generators", "", endurance_chart(streams) + card("What the flaws mean for a game", bullets(flaws))});
}

Page RunsPage::page(std::string command, std::string title, std::string setting) const {
  if (title.empty()) title = world_title_.empty() ? "Sweep" : world_title_;
  if (setting.empty())
    setting = counted(runs_, "run") + (seeds_.size() == 1 ? fmt::format(", seed {}", *seeds_.begin()) : "");
  if (runs_drawn_ < runs_)
    setting += fmt::format("; the charts have the first {}", counted(runs_drawn_, "run"));
  if (!other_names_.empty())
    setting += fmt::format("; shown are the first {} of {} story tests", most_compared,
                           most_compared + other_names_.size());
  Page page{std::move(command), std::move(title), std::move(setting), seeds_, notes_.findings()};
  if (!rare_.title().empty())
    page.sections.push_back(
        {"Rare outcome", rare_.title() + ".", card("", table_of(rare_.table(), {"run", "chance"}))});
  for (const std::string& name : names_) describe_stories(page, name);
  if (!headlines_.rows().empty())
    page.sections.push_back({"Comparisons and searches", "The JSON has each one whole.",
                             card("", table_of(headlines_, {"run", "result"}))});
  describe_generators(page);
  page.findings.insert(page.findings.end(), tables_.findings.begin(), tables_.findings.end());
  page.sections.insert(page.sections.end(), tables_.sections.begin(), tables_.sections.end());
  return page;
}

}  // namespace oddsmith::report::html
