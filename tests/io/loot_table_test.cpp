#include "oddsmith/io/loot/loot_table.h"

#include <gmock/gmock.h>

#include <numeric>

#include "oddsmith/os/files.h"
#include "tests/support/memory_host.h"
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
        "id,name,drop weight\n1,sword,7.5\n2,egg,2\n",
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
  for (const auto& [text, cause] :
       {std::pair("a,1\nb,-2\n", ":2: the weight -2 is negative"),
        {"a,1\nb,\n", ":2: 'b' has no weight"},
        {"a,1\na,2\n", ":2: 'a' is listed twice"},
        {"a;1\nb;1,000\n", ":2: '1,000' may hold"},
        {"a;5\nb;1.500\n", ":2: '1.500' may hold"},
        {"a,1\nb,1,000\n", ":2: the row has more cells"},
        {"a,70%\nb,30\n", ":2: '30' mixes"},
        {"item,weight\na,x\nb,1\n", ":2: 'x' is not a number"},
        {"a,NaN\nb,1\n", ":1: 'NaN' is not a number"},
        {"a,#DIV/0!\nb,1\n", ":1: '#DIV/0!' is not a number"},
        {"item,Weight,Drop %\na,3,70\n", "(Weight, Drop %)"},
        {"item,chance\na,about 20%\nb,5%\n", ":2: 'about 20%' is not a number"},
        {"pet,odds\na,**1 in 50**\nb,1 in 5\n", ":2: '**1 in 50**' is not a number"},
        {"item,weight\na,5 kg\n", ":2: '5 kg' is not a number"},
        {"item,chance\na,20\nb,5\n", "--read-as weights, percent or one-in"},
        {"item,%\na,0.2\nb,0.8\n", "--read-as probabilities or percent"},
        {"item,chance\na,120%\n", ":2: '120%' is a chance over 100%"},
        {"item,Count,Rarity\na,250,common\n", "column 'Count'"},
        {"1,bandits\n2,wolves\n3,troll\n", "column '1'"},
        {"roll,x\n2-6,a\n7-12,b\n", "--read-as 2d6"},
        {"d20,x\n1-10,a\n12-20,b\n", "a roll of 11 on d20"},
        {"d6,x\n1-3,a\n3-6,b\n", ":3: '3-6' repeats a roll"},
        {"d6,x\n1-3,a\n4-7,b\n", ":3: '4-7' is no roll of d6"},
        {"a,5\nb,3\nTotal,9\n", ":3: 'Total' is not the sum"},
        {"item,weight\na,1\n\nElf\nitem,weight\nb,1\n", ":5: a second table"},
        {"item,easy,hard\na,1,2\n", "--column"},
        {"item,chance\na,1\nb,1\n", "--read-as weights"},
        {"item,count\na,1-3\nb,4-6\n", "column 'count'"},
        {"from,to,item\n1,50,a\n51,100,b\n", "rolls such as 1-50"},
        {"d6,item\n1/2,a\n3/4,b\n5/6,c\n", ":2: '1/2' is no roll of d6"},
        {"item,weight\na,5\nPotion of great healing,\nb,3\n", ":3: 'Potion of great healing' has no weight"},
        {"monster,drop,weight\nrat,coin,5\n,tail,1\nbat,coin,3\n",
         ":4: 'coin' is listed for both 'rat' and 'bat'"},
        {"item,weight\n", "no row"}}) {
    const auto read = [table = text] { loot_from(table); };
    EXPECT_THAT(read, testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr(cause)));
  }
}

// As "name=chance ...".
std::string loot_chances(const LootTable& table) {
  const double sum =
      table.are_separate_rolls ? 1 : std::accumulate(table.weights.begin(), table.weights.end(), 0.0);
  std::string text;
  for (std::size_t i = 0; i < table.names.size(); ++i)
    text += fmt::format("{}{}={:.4g}", i == 0 ? "" : " ", table.names[i], table.weights[i] / sum);
  return text;
}

LootTable loot_read_as(const std::string& text, const std::string& way = "") {
  return read_loot_table(test::memory_input("loot.csv", text), "", RepeatedNames::add_up, {.read_as = way});
}

TEST(LootTable, AStatedChanceIsKept) {
  for (const char* text :
       {"item,Drop %\na,20\nb,5\n", "item,probability\na,0.2\nb,0.05\n", "item,weight\na,20 %\nb,1/20\n",
        "item,1/x\na,5\nb,20\n", "item,drops per 1000\na,200\nb,50\n", "a,\"1,000/5,000\"\nb,1 out of 20\n",
        "item;Weight (lb);chance\na;3;20,0%\nb;1;5%\n", "Roll,Result\n1-4,a\n5,b\n6\u201320,no drop\n",
        "d100,x\n00-19,a\n20 to 24,b\n25+,no drop\n", "item,chance\na,20%\nb,5%\nTotal,25%\n"}) {
    EXPECT_EQ(loot_chances(loot_read_as(text)), "a=0.2 b=0.05 no drop=0.75") << text;
  }
  EXPECT_EQ(loot_chances(loot_read_as("d66,x\n11-36,a\n41-65,b\n66,a\n")), "a=0.5278 b=0.4722");
  EXPECT_EQ(loot_chances(loot_read_as("d10,x\n1-9,a\n0,b\n")), "a=0.9 b=0.1");
  EXPECT_EQ(loot_chances(loot_read_as("item,chance,weight\na,66.7%,2\nb,33.3%,1\n")), "a=0.6667 b=0.3333");
}

TEST(LootTable, PlainWeightsAreReadUnderCommonHeadings) {
  for (const std::string heading : {"Relative chance", "ratio", "Entries", "wgt", "Вес", "重み"})
    EXPECT_EQ(loot_chances(loot_read_as("item," + heading + "\na,6\nb,2\n")), "a=0.75 b=0.25") << heading;
  for (const char* text :
       {"name,value\na,75\nb,25\n", "item,chance\na,7500\nb,2500\n", "rarity,gold,weight\na,5,3\nb,5,1\n",
        "item,weight\na,3\nb,1\nAll,4\nMax,3\nAverage,2\n"})
    EXPECT_EQ(loot_chances(loot_read_as(text)), "a=0.75 b=0.25") << text;
}

TEST(LootTable, AnItemMayBeNamedLikeAHeadingOrASummary) {
  EXPECT_EQ(loot_chances(loot_read_as("gold,5\nitem,3\nnothing,2\n")), "gold=0.5 item=0.3 nothing=0.2");
  EXPECT_EQ(loot_chances(loot_read_as("a,2\nTotal Recall,2\nTotally rad,4\n")),
            "a=0.25 Total Recall=0.25 Totally rad=0.5");
  EXPECT_EQ(loot_chances(loot_read_as("a,1\nb,1\nc,1\nMean Axe,1\n")), "a=0.25 b=0.25 c=0.25 Mean Axe=0.25");
}

TEST(LootTable, ReadAsSettlesWhatTheHeadingLeavesOpen) {
  const std::string text = "item,rate\na,20\nb,5\n";
  EXPECT_EQ(loot_chances(loot_read_as(text, "weights")), "a=0.8 b=0.2");
  EXPECT_EQ(loot_chances(loot_read_as(text, "percent")), "a=0.2 b=0.05 no drop=0.75");
  EXPECT_EQ(loot_chances(loot_read_as(text, "one-in")), "a=0.05 b=0.2 no drop=0.75");
  EXPECT_EQ(loot_chances(loot_read_as("roll,x\n2-6,a\n7-12,b\n", "2d6")), "a=0.4167 b=0.5833");
}

TEST(LootTable, NamesEveryRowThatIsNoItem) {
  const LootTable table = loot_read_as(
      "Cave\ntype,thing,weight\nWeapons\nx,sword,30\nx,#axe,20\n,Weapons total,50\n# bow\nArmour\n"
      "y,Total Recall,35\ny,boots,15\nTotal,,100\n\nBy Ann\n");
  EXPECT_EQ(loot_chances(table), "sword=0.3 #axe=0.2 Total Recall=0.35 boots=0.15");
  EXPECT_THAT(
      table.notes,
      testing::ElementsAre("Read column 'weight' as weights, with the names in column 'thing'.",
                           "Columns not used: type.", "Titles: line 1 (Cave).", "Comments: line 7 (# bow).",
                           "Notes: line 3 (Weapons), line 8 (Armour), line 13 (By Ann).",
                           "Totals: line 6 (Weapons total), line 11 (Total)."));
}

TEST(LootList, OnlyAGapFromRoundingIsRescaled) {
  for (const auto& [list, chances] : {std::pair("a=33.3%,b=33.3%,c=33.3%", "a=0.3333 b=0.3333 c=0.3333"),
                                      {"a=67%,b=17%,c=17%", "a=0.6634 b=0.1683 c=0.1683"},
                                      {"a=70%,b=25%,c=4%", "a=0.7 b=0.25 c=0.04 no drop=0.01"},
                                      {"a=1/4,b=1 in 8", "a=0.25 b=0.125 no drop=0.625"},
                                      {"a=100%,b=0.1%", "a=1 b=0.001"},
                                      {"a=0.2,b=0.05", "a=0.8 b=0.2"},
                                      {"a=1/2,b=2", "a=0.2 b=0.8"}}) {
    EXPECT_EQ(loot_chances(parse_loot_list(list, RepeatedNames::refuse)), chances);
  }
}

TEST(LootList, CountsTokensButDoesNotTakeWeightsForNames) {
  EXPECT_THAT(parse_loot_list("1,0,0, 0,0", RepeatedNames::add_up).weights, testing::ElementsAre(1, 4));
  EXPECT_THROW(parse_loot_list("70,25,5", RepeatedNames::refuse), std::invalid_argument);
  EXPECT_THROW(parse_loot_list("a=0,5", RepeatedNames::add_up), std::invalid_argument);
}

}  // namespace
}  // namespace oddsmith::io
