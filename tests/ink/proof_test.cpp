// The cases of ink-proof, whose transcripts are what inklecate prints.
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

#include "oddsmith/ink/plain/player.h"
#include "oddsmith/os/files.h"
#include "tests/ink/reading.h"
#include "tests/support/program.h"

namespace oddsmith::ink {
namespace {

std::string as_inklecate_prints(const Story& story, std::istream& input) {
  plain::Player player(story.script(), story.start());
  std::string page;
  for (std::uint32_t chosen = 0;; player.answer(chosen - 1)) {
    const Question question = run_to_choice(player);
    for (const Line& line : player.take_lines()) {
      page += line.text;
      if (!line.tags.empty()) page += fmt::format("# tags: {}\n", fmt::join(line.tags, ", "));
    }
    if (question.kind == Question::Kind::none) return page;
    page += "\n";
    for (int number = 0; const plain::Player::Offer& offer : player.offers())
      if (player.is_shown(offer)) page += fmt::format("{}: {}\n", ++number, offer.text);
    page += "?> ";
    if (!(input >> chosen)) return page;
  }
}

// The files do not agree on a last line break.
std::string without_last_breaks(std::string text) { return text.erase(text.find_last_not_of('\n') + 1); }

TEST(InkProof, EveryCaseGivesItsTranscript) {
  const auto proof = test::shared_data_path("ink/proof/");
  if (!proof) GTEST_SKIP() << "no shared data";
  int played = 0;
  for (const auto& [kind, file] : {std::pair("ink", "story.ink"), {"bytecode", "bytecode.json"}}) {
    for (const auto& entry : std::filesystem::directory_iterator(*proof + kind)) {
      const std::filesystem::path& folder = entry.path();
      if (os::read_file(folder / "metadata.json", 1 << 20).find("\"hide\"") != std::string::npos) continue;
      SCOPED_TRACE(folder);
      std::ifstream input(folder / "input.txt");
      std::string printed;
      EXPECT_NO_THROW(printed = as_inklecate_prints(story_at(folder / file), input));
      EXPECT_EQ(without_last_breaks(printed),
                without_last_breaks(os::read_file(folder / "transcript.txt", 1 << 20)));
      ++played;
    }
  }
  EXPECT_EQ(played, 136);
}

}  // namespace
}  // namespace oddsmith::ink
