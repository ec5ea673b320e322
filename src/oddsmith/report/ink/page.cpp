#include "oddsmith/report/ink/page.h"

#include <fmt/ranges.h>

#include "oddsmith/report/html/blocks.h"
#include "oddsmith/report/html/charts.h"
#include "oddsmith/report/ink/lines.h"
#include "oddsmith/report/story/player.h"
#include "oddsmith/report/story/story_words.h"
#include "oddsmith/report/story/threadtest_words.h"
#include "oddsmith/report/story/transcripts.h"

namespace oddsmith::report::html {
namespace {

Finding reach_finding(const run::ThreadtestResult& run) {
  const std::vector<int> places = plot_places(run.outline());
  const auto entered =
      std::ranges::count_if(places, [&run](int place) { return run.tally.script.entered[place] > 0; });
  const std::size_t lines = std::ranges::count(run.ink->is_counted, true);
  std::size_t missed = 0;
  for (const ink::Lines& file : run.ink->unreached) missed += file.numbers.size();
  std::vector<std::string> reached;
  if (!places.empty())
    reached.push_back(fmt::format("{} of {}", grouped(entered), counted(places.size(), "knot")));
  if (lines > 0) reached.push_back(fmt::format("{} of {}", grouped(lines - missed), counted(lines, "line")));
  std::vector<std::string> details = ink_coverage_sentences(run);
  const Colour colour = details.empty() ? Colour::blue : Colour::grey;
  details.resize(std::min<std::size_t>(details.size(), 2));
  return {colour, "Coverage",
          reached.empty() ? "The story has no knots"
                          : fmt::format("Threads reach {}", fmt::join(reached, " and ")),
          details};
}

}  // namespace

std::vector<Finding> ink_findings(const run::ThreadtestResult& run, std::vector<Finding> verdicts,
                                  Finding endings) {
  std::vector<Finding> all;
  if (const std::vector<std::string> guess = guess_sentences(run); !guess.empty())
    all.push_back({Colour::orange, "Guess", guess[0], {guess.begin() + 1, guess.end()}});
  std::ranges::move(verdicts, std::back_inserter(all));
  if (is_open_ended(run)) all.push_back(reach_finding(run));
  const std::vector<InkFault> faults = ink_faults(run);
  for (const auto& [kind, label] : {std::pair(threads::Outcome::Kind::threadkiller, "Threadkiller"),
                                    {threads::Outcome::Kind::loopybooby, "Loopybooby"}}) {
    const auto largest = std::ranges::find(faults, kind, &InkFault::kind);
    if (largest != faults.end())
      all.push_back({outcome_colour(kind), label, largest->headline, {largest->reasons.front()}});
  }
  if (is_open_ended(run)) {
    all.push_back({Colour::blue, "Endings", "Most threads play on", {open_end_sentence(run)}});
  } else {
    if (run.tally.cut_short() > 0) all.push_back({Colour::pink, "Loopybooby", loopybooby_sentence(run)});
    all.push_back(std::move(endings));
    all.push_back(reach_finding(run));
  }
  if (run.ink->shipped)
    all.push_back({Colour::orange,
                   "Chance",
                   "Players will get other odds",
                   {"ink's engine has only 100 streams of chance."}});
  return all;
}

Section ink_faults_section(const run::ThreadtestResult& run) {
  Html cards;
  for (const InkFault& fault : ink_faults(run))
    cards += card(fault.headline, paragraphs({fault.example}) + bullets(fault.reasons));
  for (const threads::Loop& loop :
       is_open_ended(run) ? std::span<const threads::Loop>() : run.diagnosis.loops) {
    cards += card(loop_sentence(run, loop), paragraphs({fmt::format("Thread {}: {}", loop.sighting.example,
                                                                    cycle_text(run.outline(), loop.cycle)),
                                                        loop_verdict_text(run.outline(), loop)}));
  }
  return {"Where it goes wrong",
          fmt::format("To read an example in full, give its number to `oddsmith replay{} --thread`.",
                      player_flags(run.player)),
          cards};
}

Section shipped_section(const run::ThreadtestResult& run) {
  return {"Chance as shipped", fmt::format("{}. `--chance shipped` gives them all.", shipped_sentence),
          run.ink->shipped ? card("", table_of(shipped_table(run, 200))) : Html()};
}

Section knots_section(const run::ThreadtestResult& run) {
  constexpr std::size_t most_open = 40;
  std::vector<Bar> first, rest;
  for (const int place : plot_places(run.outline())) {
    const std::uint64_t count = run.tally.script.entered[place], threads = run.tally.threads;
    (first.size() < most_open ? first : rest)
        .push_back({run.outline().places[place].name,
                    {{share_of(count, threads), Colour::blue, counted(count, "thread")}},
                    share_text(count, threads) + " " + margin_text(count, threads),
                    count == 0 ? "never entered" : ""});
  }
  return {"What is reached", "The share of threads that enter each knot and stitch at least once.",
          card("", bullets(ink_coverage_sentences(run)) + bars(first) +
                       folded(fmt::format("{} more", grouped(rest.size())), bars(rest)))};
}

Section source_section(const run::ThreadtestResult& run) {
  const std::vector<SourceLine> all = source_lines(run);
  Html files;
  std::vector<Fields> lines;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const auto& [source, is_heading, count, note] = all[i];
    const double share = share_of(count.value_or(0), run.tally.threads);
    lines.push_back({{"number", std::to_string(source->location.line)},
                     {"text", source->text},
                     {"share", !count       ? ""
                               : count == 0 ? "never"
                                            : short_percent(share)},
                     {"width", 100 * share},
                     {"is_missed", count == 0},
                     {"is_heading", is_heading},
                     {"note", note.words},
                     {"colour", colour_class(note.colour)}});
    if (i + 1 < all.size() && all[i + 1].source->location.line > 1) continue;
    files += card(source->location.file, render("source", {{"lines", std::exchange(lines, {})}}));
  }
  return {"The source",
          fmt::format("Beside each line is the share of {}threads that reach it; for a choice, that take it.",
                      has_aim(run.player) ? "this player's " : ""),
          files};
}

}  // namespace oddsmith::report::html
