#include "oddsmith/io/loot/loot_table.h"

#include <gmock/gmock.h>

#include "oddsmith/os/files.h"
#include "tests/support/program.h"

namespace oddsmith::io {
namespace {

LootTable loot_from(std::string_view text, const std::string& column = "") {
  const test::ScratchFolder folder;
  return read_loot_table(os::open_file(folder.write("loot.csv", text)), column, RepeatedNames::refuse);
}

TEST(LootTable, IsReadAsPeopleSaveIt) {
  for (const char* text :
       {"sword,7.5\negg,2", "Boss drops,2024\n\nItem,Price,Weight\nsword,10,7.5\negg,900,2\n",
        "Objet;Poids\r\nsword;7,5\r\negg;2\r\nTotal;9,5\r\n", "7.5\tsword\n2\tegg\n",
        "id,name,drop rate\n1,sword,7.5\n2,egg,2\n",
        "item_id,item,weight\n1,sword,7.5\n2,egg,2\nTotal,,9.5\n", "sword,7.5\negg,2\nGrand Total:,9.5\n",
        "item,count,price\nsword,7.5,10\negg,2,900\n",
        "```\n| item | weight |\n|:--|--:|\n| sword | 7.5 |\n| egg | 2 |\n```\n"}) {
    const LootTable table = loot_from(text);
    EXPECT_THAT(table.names, testing::ElementsAre("sword", "egg")) << text;
    EXPECT_THAT(table.weights, testing::ElementsAre(7.5, 2)) << text;
  }
  EXPECT_THAT(loot_from("item,easy,hard\nsword,1,2\n", "HARD").weights, testing::ElementsAre(2));
}

TEST(LootTable, NamesTheLineAndTheCause) {
  for (const auto& [text, cause] : {std::pair("a,1\nb,-2\n", ":2: the weight -2 is negative"),
                                    {"a,1\nb,\n", ":2: 'b' has no weight"},
                                    {"a,1\na,2\n", ":2: 'a' is listed twice"},
                                    {"a;1\nb;1,000\n", ":2: '1,000' may hold"},
                                    {"a;0,5\nb;1.500\n", ":2: '1.500' may hold"},
                                    {"a,1\nb,1,000\n", ":2: the row has more cells"},
                                    {"a,70%\nb,30\n", ":2: '30' mixes"},
                                    {"item,weight\na,x\nb,1\n", ":2: 'x' is not a number"},
                                    {"item,drop rate\na,1 in 8\nb,1/4\n", ":2: '1 in 8' is not a number"},
                                    {"a,NaN\nb,1\n", ":1: 'NaN' is not a number"},
                                    {"a,#DIV/0!\nb,1\n", ":1: '#DIV/0!' is not a number"},
                                    {"item,Weight (kg),Drop %\na,3,70\n", "(Weight (kg), Drop %)"},
                                    {"item,easy,hard\na,1,2\n", "--column"},
                                    {"item,weight\n", "no row"}}) {
    const auto read = [table = text] { loot_from(table); };
    EXPECT_THAT(read, testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr(cause)));
  }
}

TEST(LootList, CountsTokensButDoesNotTakeWeightsForNames) {
  EXPECT_THAT(parse_loot_list("1,0,0, 0,0", RepeatedNames::add_up).weights, testing::ElementsAre(1, 4));
  EXPECT_THROW(parse_loot_list("70,25,5", RepeatedNames::refuse), std::invalid_argument);
  EXPECT_THROW(parse_loot_list("a=0,5", RepeatedNames::add_up), std::invalid_argument);
}

}  // namespace
}  // namespace oddsmith::io
