#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "oddsmith/report/html/blocks.h"
#include "oddsmith/report/story/exact.h"
#include "oddsmith/report/story/player.h"
#include "oddsmith/report/story/story_words.h"
#include "oddsmith/threads/value_text.h"

namespace oddsmith::report {
namespace {
namespace playing {

std::string words_at(const Json& object, const char* key) { return object.at(key).get<std::string>(); }
bool is_learned(const Json& player) { return player.at("method") == "learned"; }
bool aims_at_mean(const Json& player) { return player.at("aim").at("kind") == "mean"; }

std::string figure(const Json& player, double value) {
  return aims_at_mean(player) ? threads::value_text(value, 5) : percent(value);
}

// A difference in the aim's own unit.
std::string worth(const Json& player, double difference) {
  return aims_at_mean(player) ? fmt::format("{:.3g}", difference)
                              : fmt::format("{:.3g} points", 100 * difference);
}

std::string how_found(const Json& player) {
  if (player.at("method") == "written") return "who chooses as the story says";
  if (player.at("method") == "random") return "who picks evenly among the open options";
  if (is_learned(player)) {
    return fmt::format("learned from {}{}", counted(player.at("practice"), "practice thread"),
                       player.contains("ci") ? " and measured on fresh ones" : "");
  }
  const bool is_exact = player.contains("value") && !player.contains("ci");
  return is_exact ? "solved exactly"
                  : fmt::format("solved exactly over {}, with no regard to --max-events",
                                counted(player.at("states"), "state"));
}

std::string reached(const Json& player) {
  if (!player.contains("value")) return "";
  const std::string subject = printable(words_at(player.at("aim"), "name"));
  if (player.at("value").is_null()) return fmt::format(": {} has no number", subject);
  const double value = player.at("value");
  if (player.contains("ci"))
    return fmt::format(": {} is {}{}", subject, figure(player, value),
                       is_learned(player) ? "" : " in these threads");
  return fmt::format(": {} is {}", subject,
                     aims_at_mean(player) ? threads::value_text(value, 10) : exact_share_text(value));
}

// As one word of a shell's command.
std::string as_typed(const std::string& text) {
  const auto is_plain = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || std::ranges::count("_:.@%", c) > 0;
  };
  std::string word;
  for (const char c : printable(text)) word += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
  return std::ranges::all_of(word, is_plain) ? word : "'" + word + "'";
}

std::string place_of(const Json& thing) {
  const Json& line = thing.at("line");
  return printable(Location{thing.at("file"), line.is_null() ? 0 : line.get<std::uint64_t>()}.text());
}

// A line of ink can be a paragraph.
std::string shortened(const std::string& name, std::size_t longest) {
  const std::string whole = printable(name), cut = fmt::format("{:.{}}", whole, longest);
  return cut.size() < whole.size() ? cut + "..." : whole;
}

std::string picks_text(const Json& choice) {
  std::vector<const Json*> taken;
  for (const Json& option : choice.at("options")) {
    if (option.at("taken") > 0) taken.push_back(&option);
  }
  const auto times = [](const Json* option) {
    return option->at("taken").get<double>() * option->at("offered").get<double>();
  };
  std::ranges::stable_sort(taken, std::greater(), times);
  std::vector<std::string> parts;
  parts.reserve(taken.size());
  for (const Json* option : taken) {
    parts.push_back(shortened(words_at(*option, "label"), 24) + " " +
                    html::short_percent(times(option) / choice.at("met").get<double>()));
  }
  return first_few(parts, 3);
}

void add_rest(TextTable& table, std::size_t all, std::size_t shown) {
  if (all > shown) table.add({fmt::format("--json has {} more", grouped(all - shown))});
}

struct Listing {
  std::string title;
  TextTable table;  // with its headings
};

Listing stakes(const Json& player, std::size_t most_rows) {
  TextTable table("lrrll");
  table.add({"choice", "at stake", "times met", "picks", "where"});
  std::size_t count = 0;
  for (const Json& choice : player.at("choices")) {
    if (!(choice.at("stake") > 0) || ++count > most_rows) continue;
    table.add({shortened(words_at(choice, "name"), 40), worth(player, choice.at("stake")),
               fmt::format("{:.3g}", choice.at("met").get<double>()), picks_text(choice), place_of(choice)});
  }
  add_rest(table, count, most_rows);
  return {fmt::format("The choices that matter most{}, by what random picks there would lose in a thread",
                      is_learned(player) ? " to this player" : ""),
          table};
}

Listing options_taken(const Json& player, std::string_view use, std::size_t most_rows) {
  const std::vector<const Json*> options = options_used(player, use);
  const bool has_cost = use == "never";
  TextTable table(has_cost ? "lrl" : "ll");
  table.add(has_cost ? std::vector<std::string>{"option", "it would lose", "where"}
                     : std::vector<std::string>{"option", "where"});
  for (const Json* option : std::span(options).first(std::min(options.size(), most_rows))) {
    std::vector<std::string> row = {shortened(words_at(*option, "name"), 60), place_of(*option)};
    if (has_cost)
      row.insert(row.begin() + 1,
                 option->at("cost") > 0 ? worth(player, option->at("cost")) : "time, or the way out");
    table.add(std::move(row));
  }
  add_rest(table, options.size(), most_rows);
  return {
      fmt::format("Options that {} {} takes{}", who_advises(player), use,
                  has_cost ? ", where the choice makes a difference" : ", unless another is just as good"),
      table};
}

std::vector<Listing> listings(const Json& player, std::size_t most_choices, std::size_t most_options) {
  std::vector<Listing> all = {stakes(player, most_choices), options_taken(player, "never", most_options),
                              options_taken(player, "always", most_options)};
  std::erase_if(all, [](const Listing& listing) { return listing.table.rows().size() == 1; });
  return all;
}

std::string strategy_sentence(const Json& player) {
  std::size_t settled = 0, varied = 0, idle = 0;
  bool has_targets = false;
  for (const Json& choice : player.at("choices")) {
    const Json& options = choice.at("options");
    const bool varies =
        std::ranges::any_of(options, [](const Json& option) { return option.at("use") == "sometimes"; });
    ++(varies ? varied : options.at(0).at("use") == "no_matter" ? idle : settled);
    has_targets = has_targets || std::ranges::any_of(options, [](const Json& option) {
                    return option.at("has_targets") == true;
                  });
  }
  if (settled + varied + idle == 0) return "This player never has two options to choose between.";
  if (settled + varied == 0) {
    return is_learned(player) ? "This player found no choice that makes a difference to the aim."
                              : "No choice that best play meets makes a difference to the aim.";
  }
  std::vector<std::string> parts;
  for (const auto& [count, words] : {std::pair(settled, "with one answer throughout"),
                                     {varied, "where it depends on the state"},
                                     {idle, "where it makes no difference"}}) {
    if (count > 0) parts.push_back(fmt::format("{} {}", grouped(count), words));
  }
  std::string sentence =
      fmt::format("Choices that {} meets: {}.", who_advises(player), fmt::join(parts, ", "));
  if (varied > 0 || is_learned(player)) return sentence;
  return sentence + " So there is a dominant strategy" +
         (has_targets ? ", but for whom to pick as a target." : ".");
}

}  // namespace playing
}  // namespace

std::vector<std::string> player_sentences(const Json& player) {
  if (player.is_null()) return {};
  std::vector<std::string> sentences = {fmt::format("Player {}, {}{}.",
                                                    printable(playing::words_at(player, "name")),
                                                    playing::how_found(player), playing::reached(player))};
  if (has_aim(player) && player.at("aim").at("skill") < 1) {
    sentences.push_back(
        fmt::format("They choose as well as they can {:g}% of the time, and otherwise at random.",
                    100 * player.at("aim").at("skill").get<double>()));
  }
  for (const auto& [key, words] :
       {std::pair("at_least", "best is at least"), {"at_most", "worst is at most"}}) {
    if (!player.contains(key)) continue;
    const double bound = player.at(key);
    sentences.push_back(std::isfinite(bound)
                            ? fmt::format("Allowing for sampling error, the true {} {}.", words,
                                          playing::figure(player, bound))
                            : fmt::format("Unless rare threads have other values, the true {} this.", words));
  }
  return sentences;
}

std::string player_text(const Json& player) {
  return player.is_null() ? "" : fmt::format("{}\n", fmt::join(player_sentences(player), "\n"));
}

std::string player_flags(const std::optional<run::FoundPlayer>& player) {
  if (!player) return "";
  std::string flags = " --player " + playing::as_typed(player->style.text);
  if (player->learn) flags += fmt::format(" --learn {}", *player->learn);
  // A learned player sees what the measures read too, and so is another player without them.
  const std::vector<std::string> measures = player->story->setting().measures;
  const std::size_t of_aim = player->style.aim.subject.measure ? 1 : 0;
  if (player->method != players::Player::Method::learned || measures.size() == of_aim) return flags;
  for (const std::string& measure : measures) flags += " --measure " + playing::as_typed(measure);
  return flags;
}

std::string replay_sentence(const std::optional<run::FoundPlayer>& player) {
  if (!player) return "";
  return fmt::format(
      "`replay --thread N{}`, with the same story and flags, shows one of this player's threads.",
      player_flags(player));
}

std::vector<const Json*> options_used(const Json& player, std::string_view use) {
  std::vector<const Json*> options;
  if (!player.contains("choices")) return options;
  for (const Json& choice : player.at("choices")) {
    for (const Json& option : choice.at("options")) {
      if (option.at("use") == use) options.push_back(&option);
    }
  }
  std::ranges::stable_sort(options, std::greater(),
                           [](const Json* option) { return option->at("offered").get<double>(); });
  return options;
}

std::string option_with_place(const Json& option) {
  return fmt::format("{} ({})", playing::shortened(playing::words_at(option, "name"), 60),
                     playing::place_of(option));
}

std::string_view who_advises(const Json& player) {
  return playing::is_learned(player) ? "this player" : "best play";
}

std::string advice_text(const Json& player) {
  if (!player.contains("choices")) return "";
  std::string text = fmt::format("\n{}\n", playing::strategy_sentence(player));
  for (const auto& [title, table] : playing::listings(player, 8, 20))
    text += fmt::format("\n{}\n{}", title, table.text());
  return text;
}

namespace html {

Finding player_finding(const Json& player) {
  std::vector<std::string> sentences = player_sentences(player);
  if (player.contains("choices")) sentences.push_back(playing::strategy_sentence(player));
  return {Colour::blue, "Player", sentences.front(), {sentences.begin() + 1, sentences.end()}};
}

Section advice_section(const Json& player, std::string title) {
  if (!player.contains("choices")) return {};
  Html cards;
  for (const auto& [heading, table] : playing::listings(player, 50, 500))
    cards += card(heading, table_of(table));
  return {std::move(title), "Only the times that another option was open too count.", cards};
}

void add_player(Page& page, const Json& player) {
  if (player.is_null()) return;
  page.findings.insert(page.findings.begin(), player_finding(player));
  if (!page.sections.empty())
    page.sections.insert(page.sections.begin() + 1, advice_section(player, "The player's choices"));
}

}  // namespace html
}  // namespace oddsmith::report
