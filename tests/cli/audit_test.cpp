#include <gmock/gmock.h>

#include "oddsmith/os/files.h"
#include "tests/cli/run_json.h"

namespace oddsmith::test {
namespace {

using testing::HasSubstr;

nlohmann::json audit_test_named(const nlohmann::json& audit, std::string_view name) {
  for (const nlohmann::json& each : audit.at("tests")) {
    if (each.at("name") == name) return each;
  }
  throw std::logic_error("that test did not run");
}

void expect_chi_square(const nlohmann::json& audit, std::string_view name, double statistic, double p = 0) {
  const nlohmann::json found = audit_test_named(audit, name);
  EXPECT_NEAR(found.at("statistic").get<double>() / statistic, 1, 1e-6);
  if (p > 0) {
    EXPECT_NEAR(found.at("p").get<double>() / p, 1, 2e-3);
  }
}

TEST(AuditCommand, ExplainsTheExampleInWordsAndExitsWithOne) {
  const Finished run = run_oddsmith({"audit", source_path("examples/rolls.csv")});
  EXPECT_EQ(run.status, 1) << run.err;
  for (const char* words :
       {"Verdict: biased", "Too few totals of 7", "95% interval", "1. Each total of 7", "Ignored: turn"}) {
    EXPECT_THAT(run.out, HasSubstr(words));
  }
}

TEST(AuditCommand, TheSameRollsGiveTheSameJsonOnAnyCores) {
  std::string clean = "die1,die2\n";
  std::string saved = "\xEF\xBB\xBF\r\nDIE1;DIE2\r\n";
  for (const std::string_view pair :
       {"61", "23", "21", "42", "16", "55", "64", "34", "33", "62", "36", "13"}) {
    clean += std::string{pair[0], ',', pair[1], '\n'};
    saved += std::string{pair[0], ';', pair[1]} + "\r\n;\r\n";
  }
  const nlohmann::json audit = run_json({"audit", "-", "--jobs", "1"}, clean);
  EXPECT_EQ(audit, run_json({"audit", "-", "--jobs", "2"}, saved));
  EXPECT_EQ(audit.at("throws"), 12);
  EXPECT_EQ(audit.at("verdict"), "consistent");
  EXPECT_EQ(audit.at("blind_spots").size(), 2);
}

TEST(AuditCommand, RefusesAnImpossibleRollWithItsLine) {
  EXPECT_THAT(refusal({"audit", "-", "--dice", "d6"}, "3\n7\n"),
              HasSubstr("standard input:2: 7 cannot be rolled with d6"));
}

std::vector<std::string> audit_of_case(const std::string& file, std::vector<std::string> flags = {}) {
  flags.insert(flags.begin(), {"audit", source_path("tests/cli/logs/" + file)});
  return flags;
}

// The statistics and p-values are SciPy's.
TEST(AuditCommand, LogsThatInviteAMisreading) {
  struct Case {
    std::string file;
    std::vector<std::string> flags;
    int throws;
    std::size_t groups;
    double statistic, p;
    std::string verdict = "consistent";
  };
  const std::vector<std::string> d20 = {"--dice", "d20"}, by_player = {"--by", "player"};
  const std::vector<Case> cases = {
      {"summary_rows.csv", {}, 120, 0, 10.666667, 0.934542},
      {"summary_beside.csv", {}, 120, 0, 25.666667, 0.139748},
      {"nat_20.csv", d20, 400, 0, 25.5, 0.144734},
      {"nat_words.txt", d20, 400, 0, 25.5, 0.144734},
      {"nat_column.csv", d20, 400, 0, 25.5, 0.144734},
      {"late_column.csv", {}, 625, 3, 28.088, 0.0817496, "biased"},
      {"twin_columns.csv", {}, 150, 0, 11.6, 0.902004},
      {"tens_die.csv", {}, 300, 0, 5.266667, 0.810470},
      {"bot_chat.txt", {}, 120, 0, 14.333333, 0.763924},
      {"bot_export.csv", d20, 141, 0, 20.560284, 0.361598},
      {"five_makes.csv", {}, 1000, 5, 10.844, 0.0545623, "suspicious"},
      {"nickname.csv", {}, 90, 0, 12.222222, 0.875908},
      {"lone_quote.csv", {}, 90, 0, 12.222222, 0.875908},
      {"nfc_nfd.csv", by_player, 120, 2, 12.333333, 0.870887},
      {"escape.csv", by_player, 60, 2, 3, 0.699986},
      {"tally_dates.xlsx", {}, 360, 2, 4, 0.549416},
      {"date_headings.xlsx", d20, 90, 0, 12.666667, 0.855190},
  };
  for (const auto& [file, flags, throws, groups, statistic, p, verdict] : cases) {
    SCOPED_TRACE(file);
    const nlohmann::json audit = run_json(audit_of_case(file, flags), "", verdict == "biased" ? 1 : 0);
    EXPECT_EQ(audit.at("throws"), throws);
    EXPECT_EQ(audit.at("groups").size(), groups);
    EXPECT_EQ(audit.at("verdict"), verdict);
    expect_chi_square(audit, "faces", statistic, p);
  }
}

TEST(AuditCommand, RefusesWhatIsNoLogOfDice) {
  EXPECT_THAT(refusal(audit_of_case("kills_1_2.csv")), HasSubstr("kills and drops are no dice"));
  for (const auto& flags : {std::vector<std::string>{}, {"--zero-based"}})
    EXPECT_THAT(refusal(audit_of_case("kills_0_1.csv", flags)), HasSubstr("chance --of 185 --at-most 21"));
  EXPECT_THAT(refusal(audit_of_case("shuffles.csv")), HasSubstr("the rows are shuffles"));
  EXPECT_THAT(refusal(audit_of_case("escape_cell.csv")), HasSubstr("escape_cell.csv:32: "));
  EXPECT_THAT(refusal(audit_of_case("dates_only.xlsx", {"--dice", "d6"})), HasSubstr("when (dates)"));
}

TEST(AuditCommand, NamesTitlesNotesAndSummariesInEveryReport) {
  const std::string log = "Friday at the club\nwho,roll\nAnn,6\nGame 2\nBob,1\nAnn,3\nAverage roll,3\n";
  const ScratchFolder folder;
  const std::string page = folder.write("page.html", "");
  const std::string text = run_oddsmith({"audit", folder.write("log.csv", log), "--html", page}).out;
  for (const char* row : {"line 1: Friday at the club", "line 4: Game 2", "line 7: Average roll, 3"}) {
    EXPECT_THAT(text, HasSubstr(row));
    EXPECT_THAT(os::read_file(page, 1 << 24), HasSubstr(row));
  }
  EXPECT_EQ(run_json({"audit", "-"}, log).at("skipped"), nlohmann::json::parse(R"([
      {"kind": "title row", "count": 1, "rows": [{"line": 1, "text": "Friday at the club"}]},
      {"kind": "note", "count": 1, "rows": [{"line": 4, "text": "Game 2"}]},
      {"kind": "summary row", "count": 1, "rows": [{"line": 7, "text": "Average roll, 3"}]}])"));
}

TEST(AuditCommand, PublicLogs) {
  if (!shared_data_path("dice/weldon.csv")) GTEST_SKIP() << "no shared data";
  const auto audit = [](std::string_view file, std::vector<std::string> flags, int status) {
    flags.insert(flags.begin(), {"audit", *shared_data_path(std::string("dice/").append(file))});
    return run_json(flags, "", status);
  };
  const nlohmann::json wiz = audit("d20_wizdice.csv", {}, 1);
  expect_chi_square(wiz, "faces", 155.310843, 2.06e-23);
  EXPECT_NEAR(audit_test_named(wiz, "serial_pairs").at("p").get<double>(), 0.688, 5e-4);
  EXPECT_EQ(wiz.at("mechanism"), "loaded_faces");
  expect_chi_square(audit("d20_daily.csv", {}, 0), "faces", 23.204900, 0.228437);

  const nlohmann::json fate = audit("fate_4dF_sums.csv", {"--dice", "4dF"}, 0).at("groups");
  expect_chi_square(fate.at(0), "sums", 9.327186);
  expect_chi_square(fate.at(2), "sums", 10.772179);
  expect_chi_square(fate.at(3), "sums", 19.079965);
  expect_chi_square(audit("fate_4dF_sums.csv", {"--dice", "4dF", "--column", "blue"}, 0), "sums", 26.316016,
                    0.000927);

  const nlohmann::json counted = audit("wolf_labby_counts.csv", {"--counts"}, 1).at("groups");
  expect_chi_square(counted.at(0), "faces", 270.9568);
  expect_chi_square(counted.at(1), "faces", 94.1890);
  expect_chi_square(counted.at(2), "faces", 24.731506, 1.56988e-4);
  expect_chi_square(audit("weldon.csv", {"--dice", "12d6>=5"}, 1), "sums", 35.494299, 1.02788e-4);
}

}  // namespace
}  // namespace oddsmith::test
