#include "oddsmith/report/story/compare_words.h"

#include <fmt/ranges.h>

#include <cmath>

#include "oddsmith/report/story/dead_end.h"
#include "oddsmith/report/story/player.h"
#include "oddsmith/report/story/story_words.h"
#include "oddsmith/report/story/threadtest_words.h"
#include "oddsmith/threads/value_text.h"

namespace oddsmith::report {
namespace {
namespace edit {

using threads::Feature;
using threads::new_side;
using threads::old_side;
using threads::Shift;
using threads::Side;

std::string capitalised(std::string words) {
  words[0] = static_cast<char>(std::toupper(words[0]));
  return words;
}

std::string noun_for(const run::CompareResult& run, Side side, Feature::Kind kind) {
  if (kind == Feature::Kind::verb) return std::string(run.outline(side).place_word());
  return std::string(kind == Feature::Kind::option && run.outline(side).is_script ? "choice"
                                                                                  : feature_kind_name(kind));
}

std::string harm_noun(Feature::Kind kind) {
  return fmt::format("{} {}", kind == Feature::Kind::ending ? "lost" : "new", feature_kind_name(kind));
}

std::string presence_sentence(const run::CompareResult& run, const Shift& shift) {
  constexpr std::array deeds = {"reached it", "die there", "go round it"};
  const Feature& feature = shift.feature;
  const std::string_view side = side_names[shift.side];
  if (feature.standing == Feature::Standing::possible) {
    return fmt::format("No {} thread met it, but the exact odds {}.", side,
                       feature.probability ? "give it " + one_in(*feature.probability) : "show that one can");
  }
  if (feature.sighting.count == 0) return fmt::format("No {} thread reached it.", side);
  if (feature.kind == Feature::Kind::fault) {
    return fmt::format("It goes wrong {} in {}.", counted(feature.sighting.count, "time"),
                       counted(run.shifts.threads, "new thread"));
  }
  return fmt::format("{} of {} threads {}.", share_text(feature.sighting.count, run.shifts.threads), side,
                     deeds.at(static_cast<std::size_t>(feature.kind)));
}

std::string absence_sentence(const run::CompareResult& run, const Shift& shift) {
  const Side other = threads::other_than(shift.side);
  if (shift.basis == Shift::Basis::proof)
    return fmt::format("In the {} story no thread {}can.", side_names[other],
                       has_aim(run.sides[other].player) ? "of this player " : "");
  if (shift.basis != Shift::Basis::file)
    return fmt::format("None of {} {} threads met it.", grouped(run.shifts.threads), side_names[other]);
  const Feature::Kind kind = shift.feature.kind;
  const std::string thing =
      kind == Feature::Kind::fault
          ? "formula"
          : noun_for(run, other, kind == Feature::Kind::loop ? Feature::Kind::verb : kind);
  return fmt::format("The {} story has no such {}.", side_names[other], thing);
}

Harm harm_of(const run::CompareResult& run, const Shift& shift) {
  constexpr std::size_t most_events = 5;
  const threads::Outline& outline = run.outline(shift.side);
  const Feature& feature = shift.feature;
  Harm harm = {capitalised(harm_noun(feature.kind)), fmt::format("{:.200}", printable(feature.name)),
               presence_sentence(run, shift) + " " + absence_sentence(run, shift)};
  if (feature.sighting.count > 0) {
    harm.example =
        fmt::format("{} {}", shift.side == old_side ? "Old thread" : "Thread", feature.sighting.example);
  } else if (feature.route && !feature.route->empty()) {
    harm.example = "One way there: " + last_events_text(outline, *feature.route, 2 * most_events, ", ");
  }
  if (shift.dead_end) {
    if (!shift.dead_end->events.empty())
      harm.example += ": " + last_events_text(outline, shift.dead_end->events, most_events, ", ");
    harm.reasons = reason_sentences(outline, shift.dead_end->last_turn);
  } else if (shift.loop) {
    harm.example += ": " + cycle_text(outline, shift.loop->cycle);
    // Only a loop that is never left can be proved new, whatever one replay makes of it.
    const bool is_solved =
        shift.basis == threads::Shift::Basis::proof && shift.loop->verdict != threads::Loop::Verdict::proven;
    harm.reasons = {is_solved ? "Some threads can never leave it." : loop_verdict_text(outline, *shift.loop)};
  } else if (feature.source) {
    harm.reasons = {feature.kind == Feature::Kind::fault
                        ? source_text(*feature.source)
                        : "it offers no choice, and keeps coming back to " + feature.source->location.text()};
  }
  return harm;
}

bool is_clear(const stats::Estimate& change) {
  return change.interval().low > 0 || change.interval().high < 0;
}

double margin_in_points(const stats::Estimate& change) {
  return 100 * std::max(change.interval().high - change.value, change.value - change.interval().low);
}

int decimals_for(double margin) { return std::max(2, -static_cast<int>(std::floor(std::log10(margin)))); }

std::string example_text(const threads::Sighting& sighting) {
  return sighting.count == 0 ? "" : fmt::format("thread {}", sighting.example);
}

// "Verbs no longer reached"
std::string shift_title(const run::CompareResult& run, const Shift& shift) {
  const Feature::Kind kind = shift.feature.kind;
  const bool is_flaw = kind != Feature::Kind::ending && kind < Feature::Kind::verb;
  return fmt::format("{}s {} {}{}", capitalised(noun_for(run, shift.side, kind)),
                     shift.side == new_side ? "now" : "no longer",
                     is_flaw ? "met" : (kind == Feature::Kind::option ? "chosen" : "reached"),
                     has_aim(run.sides[shift.side].player) ? " by this player" : "");
}

class Lists {
 public:
  void add(const std::string& title, std::string name) {
    const auto list = std::ranges::find(lists_, title, &NameList::title);
    (list == lists_.end() ? lists_.emplace_back(NameList{title, {}}) : *list)
        .names.push_back(std::move(name));
  }
  // Each thing is told once, and an ending stands for its verb too.
  bool is_news(Side side, const Feature& feature) {
    const bool is_first = told_[side].emplace(feature.kind, feature.name).second;
    if (feature.kind == Feature::Kind::ending) told_[side].emplace(Feature::Kind::verb, feature.name);
    return is_first;
  }
  std::vector<NameList> take() { return std::move(lists_); }

 private:
  std::vector<NameList> lists_;
  threads::Both<std::set<std::pair<Feature::Kind, std::string>>> told_;
};

}  // namespace edit
}  // namespace

std::string_view feature_kind_name(threads::Feature::Kind kind) {
  constexpr std::array names = {"ending", "threadkiller", "loop", "fault", "verb", "option"};
  return names.at(static_cast<std::size_t>(kind));
}

std::string side_setting(const run::CompareResult& run, threads::Side side) {
  return story_setting(*run.sides[side].story, run.sides[side].file, std::nullopt);
}

Json side_player_json(const run::CompareResult& run, threads::Side side) {
  const run::ComparedStory& compared = run.sides[side];
  const threads::ThreadTally& tally = run.pairing.tallies[side];
  if (!compared.player || tally.threads == 0) return player_json(compared.player);
  return player_json(compared.player, tally, compared.story->measure_extremes(tally));
}

std::vector<std::string> compared_player_sentences(const run::CompareResult& run) {
  const std::optional<run::FoundPlayer>& player = run.sides[threads::new_side].player;
  if (!player) return {};
  std::vector<std::string> sentences;
  if (!has_aim(player)) sentences = player_sentences(player_json(player));
  for (const threads::Side side : threads::both_sides) {
    if (!has_aim(player)) break;
    sentences.push_back(fmt::format("In the {} story: {}", side_names[side],
                                    fmt::join(player_sentences(side_player_json(run, side)), " ")));
  }
  if (std::ranges::any_of(run.sides, [](const run::ComparedStory& side) {
        return side.player->method == players::Player::Method::learned;
      }))
    sentences.emplace_back(
        "Learned players differ a little, so a small change may be their doing and not the edit's.");
  sentences.push_back(replay_sentence(player));
  return sentences;
}

std::string draws_sentence(const run::CompareResult& run) {
  const std::uint64_t paired = run.pairing.threads();
  std::string words =
      fmt::format("{} of each from the same draws, seed {}", counted(paired, "thread"), run.seed);
  if (run.shifts.threads > paired)
    words += fmt::format(", and {} more to look for what is rare", grouped(run.shifts.threads - paired));
  const auto [is_old_solved, is_new_solved] = run.shifts.is_solved;
  if (is_old_solved || is_new_solved) {
    words += fmt::format("; checked against the exact odds of {}",
                         is_old_solved == is_new_solved ? "both" : (is_old_solved ? "the old" : "the new"));
  }
  if (!run.partial()) return words + ".";
  return words + (paired < run.samples
                      ? fmt::format(". Partial: interrupted before all {} were played.", grouped(run.samples))
                      : ". Partial: interrupted while looking for what is rare.");
}

std::string_view verdict_word(const run::CompareResult& run) {
  if (run.fails()) return "Fails";
  return run.partial() ? "So far" : "Passes";
}

std::string verdict_sentence(const run::CompareResult& run) {
  std::map<threads::Feature::Kind, std::uint64_t> failures;
  std::uint64_t doubts = 0;
  for (const threads::Shift& shift : run.shifts.all) {
    if (shift.is_harm()) ++(shift.fails() ? failures[shift.feature.kind] : doubts);
  }
  std::vector<std::string> parts;
  parts.reserve(failures.size());
  for (const auto& [kind, count] : failures) parts.push_back(counted(count, edit::harm_noun(kind)));
  if (!parts.empty()) return first_few(parts, parts.size());
  if (doubts == 0) return "No new threadkiller, loop or fault, and no lost ending";
  return fmt::format("No clear new threadkiller, loop, fault or lost ending; {} too rare to tell",
                     grouped(doubts));
}

std::string changed_sentence(const run::CompareResult& run) {
  const std::uint64_t changed = run.pairing.changed().count;
  if (changed == 0) return "Every thread ends as it did";
  return share_text(changed, run.pairing.threads()) + " of threads end another way";
}

std::vector<std::string> compare_notes(const run::CompareResult& run) {
  std::vector<std::string> notes = run.notes;
  const threads::Both<threads::Setting> settings = {run.sides[threads::old_side].story->setting(),
                                                    run.sides[threads::new_side].story->setting()};
  if (const auto& [before, after] = settings; before.max_events != after.max_events) {
    notes.push_back(fmt::format("An old thread is cut short after {} and a new one after {}.",
                                counted(before.max_events, run.outline(threads::old_side).event_word()),
                                counted(after.max_events, run.outline(threads::new_side).event_word())));
  }
  for (const threads::Side side : threads::both_sides) {
    if (!settings[side].guesses.empty() && run.pairing.tallies[side].script.guessed > 0)
      notes.push_back(fmt::format("In {}, {}", run.sides[side].file, guess_sentence(settings[side].guesses)));
  }
  for (std::string& note : notes) note = printable(note);
  return notes;
}

std::vector<Harm> first_harms(const run::CompareResult& run, std::size_t most_of_a_kind) {
  std::map<threads::Feature::Kind, std::size_t> counts;
  std::vector<Harm> harms;
  for (const threads::Shift& shift : run.shifts.all) {
    if (shift.fails() && ++counts[shift.feature.kind] <= most_of_a_kind)
      harms.push_back(edit::harm_of(run, shift));
  }
  return harms;
}

std::string more_harms_sentence(const run::CompareResult& run, std::size_t shown) {
  const std::size_t all = std::ranges::count_if(run.shifts.all, &threads::Shift::fails);
  return all == shown ? "" : fmt::format("--json has {}.", counted(all - shown, "more failure"));
}

std::vector<const threads::PairedOutcome*> outcomes_by_change(const run::CompareResult& run) {
  std::vector<const threads::PairedOutcome*> outcomes;
  for (const threads::PairedOutcome& outcome : run.pairing.outcomes) {
    if (std::ranges::max(outcome.counts) > 0) outcomes.push_back(&outcome);
  }
  std::ranges::stable_sort(outcomes, std::greater(), [](const threads::PairedOutcome* outcome) {
    const auto [least, most] = std::ranges::minmax(outcome->counts);
    return std::pair(most - least, most);
  });
  return outcomes;
}

const threads::Movers& telling_movers(const threads::PairedOutcome& outcome) {
  const bool fell = outcome.counts[threads::new_side] < outcome.counts[threads::old_side];
  return outcome.only[fell ? threads::old_side : threads::new_side];
}

std::string share_change_text(const stats::Estimate& change) {
  if (change.value == 0) return "0";
  const double points = 100 * change.value;
  return fmt::format("{:+.{}f}", points,
                     edit::decimals_for(std::min(std::abs(points), edit::margin_in_points(change))));
}

TextTable outcome_changes_table(const run::CompareResult& run, std::size_t most_rows) {
  const std::vector<const threads::PairedOutcome*> outcomes = outcomes_by_change(run);
  TextTable table("llrrrll");
  table.add({"", "outcome", "old", "new", "change", "", "example"});
  for (const threads::PairedOutcome* outcome :
       std::span(outcomes).first(std::min(outcomes.size(), most_rows))) {
    const stats::Estimate change = run.pairing.change(*outcome);
    const double margin = edit::margin_in_points(change);
    table.add(
        {std::string(threads::kind_name(outcome->kind)),
         outcome->kind == threads::Outcome::Kind::loopybooby ? "" : outcome->name,
         share_text(outcome->counts[threads::old_side], run.pairing.threads()),
         share_text(outcome->counts[threads::new_side], run.pairing.threads()), share_change_text(change),
         fmt::format("± {:.{}f}{}", margin, edit::decimals_for(margin), edit::is_clear(change) ? " *" : ""),
         edit::example_text(telling_movers(*outcome).sighting)});
  }
  if (outcomes.size() > most_rows) table.add({fmt::format("{} more", outcomes.size() - most_rows)});
  return table;
}

TextTable measure_changes_table(const run::CompareResult& run) {
  const auto mean_of = [](const std::optional<stats::Distribution>& summary) -> std::string {
    if (!summary) return "unknown";
    return summary->count() == 0 ? "never finite" : threads::value_text(summary->mean());
  };
  TextTable table("lrrll");
  table.add({"mean of", "old", "new", "change", "example"});
  for (const run::ComparedMeasure& measure : run.measures) {
    std::string change;
    if (measure.change) {
      change = (measure.change->value > 0 ? "+" : "") +
               mean_text(measure.change->value, measure.change->interval()) +
               (edit::is_clear(*measure.change) ? " *" : "");
    }
    table.add({measure.formula, mean_of(measure.summaries[threads::old_side]),
               mean_of(measure.summaries[threads::new_side]), change, edit::example_text(measure.changed)});
  }
  return table;
}

std::vector<NameList> reach_lists(const run::CompareResult& run) {
  using threads::Feature;
  using threads::Shift;
  const char* const never_reached = has_aim(run.sides[threads::new_side].player)
                                        ? " but never reached by this player"
                                        : " but never reached";
  edit::Lists lists;
  for (const threads::Side side : {threads::new_side, threads::old_side}) {
    for (const Feature& feature : run.shifts.only_in[side]) {
      if (!lists.is_news(side, feature)) continue;
      const bool is_idle = side == threads::new_side && feature.standing < Feature::Standing::possible;
      lists.add(fmt::format("{}s {}{}", edit::capitalised(edit::noun_for(run, side, feature.kind)),
                            side == threads::new_side ? "added" : "removed", is_idle ? never_reached : ""),
                feature.name);
    }
  }
  std::vector<const Shift*> unsure;
  for (const Shift& shift : run.shifts.all) {
    if (!lists.is_news(shift.side, shift.feature) || shift.fails()) continue;
    if (shift.basis == Shift::Basis::unsure) {
      unsure.push_back(&shift);
    } else {
      lists.add(edit::shift_title(run, shift), shift.feature.name);
    }
  }
  std::ranges::stable_partition(unsure, &Shift::is_harm);
  for (const Shift* shift : unsure) {
    const threads::Sighting& sighting = shift->feature.sighting;
    lists.add(
        fmt::format("Seen only in the {} story, but too rarely to tell", side_names[shift->side]),
        fmt::format("{} {} ({}{})", edit::noun_for(run, shift->side, shift->feature.kind),
                    shift->feature.name, counted(sighting.count, "time"),
                    shift->feature.kind < Feature::Kind::verb ? "; " + edit::example_text(sighting) : ""));
  }
  return lists.take();
}

}  // namespace oddsmith::report
