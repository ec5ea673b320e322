#include <gmock/gmock.h>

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
  std::string saved = "\xEF\xBB\xBFMy rolls\r\n\r\nDIE1;DIE2\r\n";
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
