#include "tools/cli/players.h"

#include "oddsmith/report/story/side_by_side.h"

namespace oddsmith::cli {

Views one_after_another(const char* command, std::vector<std::string> players, const std::vector<Views>& each,
                        bool partial) {
  const auto joined = [each](std::function<std::string()> Views::* form, const char* between) {
    return [=] {
      std::string text;
      for (const Views& views : each) text += (text.empty() ? "" : between) + (views.*form)();
      return text;
    };
  };
  const auto json = [=] {
    report::Json results = report::Json::array();
    for (const Views& views : each) results.push_back(views.json());
    return report::players_document(command, std::move(results), partial);
  };
  const auto page = [each, players = std::move(players)] {
    report::html::Page all;
    for (std::size_t turn = 0; turn < each.size(); ++turn) {
      report::html::Page own = each[turn].page();
      if (turn == 0) all = {own.command, own.title, own.setting, own.seeds};
      for (report::html::Finding& finding : own.findings) finding.label.insert(0, players[turn] + ": ");
      for (report::html::Section& section : own.sections) section.title.insert(0, players[turn] + ": ");
      std::ranges::move(own.findings, std::back_inserter(all.findings));
      std::ranges::move(own.sections, std::back_inserter(all.sections));
    }
    return all;
  };
  return {joined(&Views::text, "\n\n"), json, page, nullptr, joined(&Views::markdown, "\n---\n\n")};
}

}  // namespace oddsmith::cli
