#include "oddsmith/report/json.h"

#include <gtest/gtest.h>

#include <cmath>

namespace oddsmith::report {
namespace {

TEST(JsonText, IsLaidOutAsTheLibraryDoes) {
  Json json = Json::parse(R"({"": {}, "a\"b": [[], [{}], {"c": null}], "words": ["é\n", "\\", "plain"],
                              "numbers": [0, -3, 18446744073709551615, 1.0, -0.0, 0.1, 1e-7, 1e21, true]})");
  json["odd"] = {NAN, INFINITY, "\xff", std::string(10'000, 'x')};
  EXPECT_EQ(json_text(json), json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
}

TEST(JsonObject, IsWhatBracesMake) {
  EXPECT_EQ(json_object({{"b", 1}, {"a", Json::array({"x", 2})}}).dump(), R"({"b":1,"a":["x",2]})");
}

}  // namespace
}  // namespace oddsmith::report
