#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <set>

#include "oddsmith/io/sweepweave/import.h"
#include "oddsmith/io/world_file.h"
#include "oddsmith/story/threadtest.h"
#include "oddsmith/threads/diagnosis.h"

namespace oddsmith::io::sweepweave {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;
using Parts = std::vector<std::string>;

// Pieces of a project's JSON.
std::string fixed(double value) {
  return fmt::format(R"({{"pointer_type": "Bounded Number Constant", "value": {}}})", value);
}
std::string number(const std::string& keyring, double coefficient = 1) {
  return fmt::format(
      R"({{"pointer_type": "Bounded Number Pointer", "character": "ann", "keyring": [{}], "coefficient": {}}})",
      keyring, coefficient);
}
std::string op(const std::string& type, const Parts& operands, const std::string& subtype = "") {
  return fmt::format(R"({{"operator_type": "{}", "operator_subtype": "{}", "operands": [{}]}})", type,
                     subtype, fmt::join(operands, ", "));
}
std::string event(const std::string& fields) {
  return R"({"pointer_type": "Event Pointer", )" + fields + "}";
}
std::string set_to(const std::string& target, const std::string& value) {
  return fmt::format(R"({{"effect_type": "{} Effect", "Set": {}, "to": {}}})",
                     target[0] == '"' ? "Spool" : "Bounded Number", target, value);
}
std::string reaction(const std::string& id, const std::string& next, const Parts& effects = {},
                     const std::string& desirability = fixed(0)) {
  return fmt::format(
      R"({{"id": "{}", "consequence_id": "{}", "after_effects": [{}], "desirability_script": {}}})", id, next,
      fmt::join(effects, ", "), desirability);
}
std::string option(const std::string& id, const Parts& reactions, const std::string& visible = "true",
                   const std::string& performable = "true") {
  return fmt::format(
      R"({{"id": "{}", "visibility_script": {}, "performability_script": {}, "reactions": [{}]}})", id,
      visible, performable, fmt::join(reactions, ", "));
}
std::string encounter(const std::string& id, const Parts& options = {}, const std::string& spools = "",
                      const std::string& acceptable = "true", const std::string& desirability = fixed(0)) {
  return fmt::format(
      R"({{"id": "{}", "connected_spools": [{}], "acceptability_script": {}, "desirability_script": {}, "options": [{}]}})",
      id, spools, acceptable, desirability, fmt::join(options, ", "));
}
std::string project(const Parts& encounters) {
  return fmt::format(R"({{"sweepweave_version": "0.1.9",
"characters": [{{"id": "ann", "bnumber_properties": {{"x": 0.5, "y": -0.25, "p": {{"bob": {{"cy": 0.75}}}}}}}}],
"spools": [{{"id": "late", "starts_active": false}}, {{"id": "main", "starts_active": true}}],
"encounters": [{}]}})",
                     fmt::join(encounters, ",\n"));
}

const std::string in_main = R"("main")", in_late = R"("late")", ann_x = number(R"("x")"),
                  ann_y = number(R"("y")");

// The first encounter, with one option and one wild reaction.
std::string opener(const Parts& effects = {}) {
  return encounter("first", {option("go", {reaction("went", "wild", effects)})}, in_main, "true", fixed(0.9));
}

// Such as "ending end 0.5", for each outcome.
std::string played(const std::string& text) {
  const story::Story story(parse_world(text, "test.json"), {});
  std::set<std::string> lines;
  for (const auto& [outcome, sighting] : story::threadtest(story, 1, {0, 2000}).outcomes(story.world)) {
    lines.insert(fmt::format("{} {} {:.1f}", threads::kind_name(outcome.kind),
                             threads::outcome_name(story.world, outcome),
                             static_cast<double>(sighting.count) / 2000));
  }
  return fmt::format("{}", fmt::join(lines, ", "));
}

float x_after(const Parts& effects, Nudge nudge = Nudge::official) {
  const story::Story story(parse_world(project({opener(effects)}), "test.json", nudge),
                           {.measures = {"ann_x"}});
  return story.replay(1, 0).measures[0].value;
}

float script_value(const std::string& script) {
  return x_after({set_to(ann_x, ann_x), set_to(ann_x, script)});
}

Parts repairs_of(const std::string& script) {
  return import_project(project({opener({set_to(ann_x, script)})}), "test.json").repairs;
}

std::string import_refusal(const std::string& text) {
  try {
    parse_world(text, "test.json");
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
  return "no refusal";
}

TEST(SweepWeave, ComputesEachOfficialElementWithoutARepair) {
  const std::string word = R"({"pointer_type": "String Constant", "value": "a"})";
  const std::pair<std::string, float> cases[] = {
      {number(R"("p", "bob", "cy")", -4), -3},
      {op("Absolute Value", {ann_y}), 0.25F},
      {op("Arithmetic Negation", {op("Arithmetic Negation", {fixed(-0.5)})}), -0.5F},
      {op("Arithmetic Mean", {ann_x, ann_y, fixed(0.5)}), 0.25F},
      {op("Maximum of", {ann_y, ann_x, fixed(0)}), 0.5F},
      {op("Minimum of", {ann_y}), -0.25F},
      {op("Blend", {ann_x, ann_y, fixed(0.5)}), -0.0625F},
      {op("Nudge", {ann_x, ann_y}), 0.125F},
      {op("Arithmetic Mean", {op("Nudge", {ann_x, fixed(0.99)}), fixed(0)}), 0.495F},
      {op("Desideratum", {ann_x, ann_y}), 0.24F},
      {op("Desideratum", {number(R"("x")", 9), ann_y}), -0.99F},
      {op("Arithmetic Comparator", {ann_x, fixed(0.5)}, "gte"), 1},
      {op("Arithmetic Comparator", {ann_x, fixed(0.5)}, "LT"), 0},
      {op("Boolean Comparator", {"true", "false"}, "And"), 0},
      {op("Not", {op("Boolean Comparator", {"true", "false"}, "Or")}), 0},
      {op("Equals", {ann_x, fixed(0.5), ann_y}), 0},
      {op("Equals", {op("Equals", {word, op("Concatenate", {word})}), "true", "true"}), 1},
      {op("If Then", {"false", ann_x, "true", ann_y, fixed(0.1)}), -0.25F},
      {op("If Then", {"false", ann_x, fixed(0.1)}), 0.1F}};
  for (const auto& [script, expected] : cases) {
    EXPECT_FLOAT_EQ(script_value(script), expected) << script;
    const bool player_fails =
        script.find("If Then") != script.npos || script.find("Desideratum") != script.npos;
    EXPECT_THAT(repairs_of(script),
                testing::AllOf(testing::SizeIs(player_fails ? 1 : 0),
                               testing::Each(HasSubstr("own player will not give these odds"))));
  }
}

TEST(SweepWeave, ListsEachRepairOfADialectOrAMistake) {
  const std::tuple<std::string, float, std::string> cases[] = {
      {op("Addition", {ann_x, ann_x, ann_x}), 1.5F, "\"Addition\" is not SweepWeave's"},
      {op("Subtraction", {ann_x, op("Sum", {ann_x, ann_y})}), 0.25F, "\"Subtraction\""},
      {op("Multiplication", {ann_y, op("Addition", {ann_x, ann_x})}), -0.25F, "\"Multiplication\""},
      {op("And", {op("Or", {"true", "true"}), "false"}), 0, "\"And\""},
      {op("GreaterThan", {ann_x, ann_y}), 1, "\"GreaterThan\""},
      {op("Arithmetic Comparator", {ann_y, ann_x}, "Less Than or Equal To"), 1, "\"Less Than or Equal To\""},
      {op("Arithmetic Comparator", {ann_x, ann_y}, "Near"), 1, "\"Near\" becomes >"},
      {op("Clamp", {ann_x, ann_y, fixed(0.1)}), 0.1F, "\"Clamp\""},
      {op("Absolute Difference", {ann_y, ann_x}), 0.75F, "\"Absolute Difference\""},
      {fixed(10), 0.99F, "10 is clamped to 0.99 (at first/go/went)"},
      {R"({"pointer_type": "Bounded Number Constant", "value": "-0.5"})", -0.5F, "a number in quotes"},
      {"0.25", 0.25F, "a bare number"},
      {R"({"pointer_type": "Bounded Number Constant", "coefficient": 0.25})", 0.25F, "takes its coefficient"},
      {R"({"pointer_type": "Property", "character_id": "ann", "property_name": "y"})", -0.25F,
       "\"Property\""},
      {number(R"("p", "bob")"), 0, "ann.p.bob starts at 0"},
      {op("Arithmetic Mean", {ann_x, op("Dice", {})}), 0.5F,
       "\"Dice\", which has no meaning here, is dropped"},
      {op("Desideratum", {ann_x, ann_x, ann_x}), 0, "with 3 operands is dropped"},
      {op("If Then", {"false", ann_x}), 0, "padded with 0"},
      {"null", 0.5F, "without \"to\""}};
  for (const auto& [script, expected, repair] : cases) {
    EXPECT_FLOAT_EQ(script_value(script), expected) << script;
    EXPECT_THAT(repairs_of(script), Contains(HasSubstr(repair)));
  }
}

TEST(SweepWeave, RunsEffectsInOrderAndClampsOnlyANudge) {
  const std::string raise = set_to(ann_y, op("Addition", {ann_y, fixed(0.75)}));
  EXPECT_EQ(x_after({set_to(ann_x, ann_x), raise, raise, raise, set_to(number(R"("x")", -1), ann_y)}), 2);
  const std::string nudge = set_to(ann_x, op("Nudge", {ann_x, fixed(0.375)}));
  EXPECT_EQ(x_after({nudge}), 0.6875F);
  EXPECT_EQ(x_after({nudge}, Nudge::additive), 0.875F);
  EXPECT_EQ(x_after({nudge, nudge}, Nudge::additive), 1);
  EXPECT_EQ(x_after(Parts(20, nudge)), 0.99F);
}

TEST(SweepWeave, TellsAnEndingFromADeadEnd) {
  const Parts shut = {option("hidden", {reaction("r", "end")}, "false"),
                      option("struck", {reaction("r", "end")}, "true", "false")};
  const Parts ways = {option("none", {reaction("r", "end")}), option("none", {reaction("r", "shut")})};
  EXPECT_EQ(played(project(
                {encounter("first", ways, in_main), encounter("shut", shut), encounter("end", {}, in_main)})),
            "ending end 0.5, threadkiller shut 0.5");
  EXPECT_EQ(played(project({opener()})), "threadkiller first_o1 1.0");
  EXPECT_EQ(played(project({encounter("end", {}, in_late)})), "threadkiller (start) 1.0");
}

TEST(SweepWeave, NeedsADesirabilityAboveMinusOne) {
  const std::string minus_one = number(R"("x")", -2), lower = number(R"("x")", -3);
  EXPECT_EQ(played(project({encounter("end", {}, in_main, "true", minus_one)})), "threadkiller (start) 1.0");
  const auto choice = [](const std::string& first, const std::string& second) {
    return played(project(
        {encounter("first", {option("go", {reaction("r", "a", {}, first), reaction("s", "b", {}, second)})},
                   in_main),
         encounter("a"), encounter("b")}));
  };
  EXPECT_EQ(choice(lower, minus_one), "ending a 1.0");
  EXPECT_EQ(choice(lower, fixed(-0.99)), "ending b 1.0");
  EXPECT_EQ(choice(ann_x, fixed(0.5)), "ending a 1.0");
}

TEST(SweepWeave, SwitchesSpoolsAndBreaksTiesInTheirOrder) {
  const auto with = [](const Parts& effects, const std::string& spools_of_b) {
    return played(project({opener(effects), encounter("a", {}, in_main), encounter("b", {}, spools_of_b)}));
  };
  const std::string late_on = set_to(in_late, "true"), late_off = set_to(in_late, "false");
  EXPECT_EQ(with({}, in_late), "ending a 1.0");
  EXPECT_EQ(with({late_on}, in_late), "ending b 1.0");
  EXPECT_EQ(with({set_to(in_main, "false")}, in_late), "threadkiller first_o1 1.0");
  EXPECT_EQ(
      with({set_to(in_late, R"({"pointer_type": "Spool Status Pointer", "spool": "late", "negated": true})")},
           in_late),
      "ending b 1.0");
  // In both spools, b comes before a only while the earlier spool is on.
  EXPECT_EQ(with({late_on}, in_main + ", " + in_late), "ending b 1.0");
  EXPECT_EQ(with({late_on, late_off}, in_main + ", " + in_late), "ending a 1.0");
  EXPECT_EQ(played(project({opener({late_off}), encounter("b", {}, in_main + ", " + in_late)})),
            "ending b 1.0");
}

TEST(SweepWeave, AsksWhetherAnEventHasHappened) {
  const auto gated_by = [](const std::string& fields) {
    const Parts ways = {option("left", {reaction("frown", "wild"), reaction("smile", "wild", {}, ann_x)}),
                        option("right", {reaction("nod", "wild")})};
    return played(project({encounter("it's first", ways, in_main),
                           encounter("yes", {}, in_main, event(fields)), encounter("no", {}, in_main)}));
  };
  const std::string first = R"("encounter": "it's first", )", half = "ending no 0.5, ending yes 0.5";
  EXPECT_EQ(gated_by(first + R"("option": null, "reaction": null)"), "ending yes 1.0");
  EXPECT_EQ(gated_by(first + R"("negated": true)"), "ending no 1.0");
  EXPECT_EQ(gated_by(first + R"("option": "left")"), half);
  EXPECT_EQ(gated_by(first + R"("option": "left", "reaction": "smile")"), half);
  EXPECT_EQ(gated_by(first + R"("option": "right", "reaction": "nod")"), half);
  EXPECT_EQ(gated_by(first + R"("option": "left", "reaction": "frown")"), "ending no 1.0");
  EXPECT_EQ(gated_by(first + R"("option": null, "reaction": "frown")"), "ending yes 1.0");
  EXPECT_EQ(gated_by(R"("encounter": null)"), "ending no 1.0");
  EXPECT_EQ(gated_by(R"("encounter": null, "option": "right")"), "ending no 1.0");
  EXPECT_EQ(gated_by(R"("encounter": null, "negated": true)"), "ending yes 1.0");
  EXPECT_EQ(gated_by(R"("encounter": "no", "option": "right")"), "ending no 1.0");
  EXPECT_EQ(gated_by(R"("encounter": "deleted")"), "ending no 1.0");
}

TEST(SweepWeave, CountsAnOptionOnlyOnceItsReactionIsChosen) {
  const std::string if_chosen_before =
      op("If Then", {event(R"("encounter": "first", "option": "go")"), fixed(0.5), fixed(-0.5)});
  const Parts reactions = {reaction("again", "first", {set_to(ann_x, fixed(0))}),
                           reaction("enough", "judge", {}, if_chosen_before)};
  EXPECT_EQ(played(project(
                {encounter("first", {option("go", reactions)}, in_main),
                 encounter("judge", {option("o", {reaction("r", "end")}, op("Equals", {ann_x, fixed(0)}))}),
                 encounter("end")})),
            "ending end 1.0");
}

TEST(SweepWeave, AllowsAThousandChoices) {
  const auto after = [](int choices) {
    const std::string is_done =
        op("GreaterThan", {ann_x, number(R"("p", "bob", "cy")", (choices - 1) / 1.5 + 1 / 3.0)});
    const Parts reactions = {reaction("again", "first", {set_to(ann_x, op("Addition", {ann_x, fixed(0.5)}))}),
                             reaction("stop", "end", {}, is_done)};
    return played(project({encounter("first", {option("go", reactions)}, in_main), encounter("end")}));
  };
  EXPECT_EQ(after(1000), "ending end 1.0");
  EXPECT_EQ(after(1001), "loopybooby loopybooby 1.0");
}

TEST(SweepWeave, KeepsAnyIdAndTextAsText) {
  const std::string id = R"(a \"b\"\n]\\ ü\u007f)";
  std::string text = project(
      {encounter("first", {option(id, {reaction(id, id, {set_to(number(R"("é ≠ \"")"), ann_x)})})}, in_main),
       encounter(id)});
  text.insert(1, R"("storyworld_title": "x\"\nformat = 2", "storyworld_author": "\nformat = 2", )");
  EXPECT_EQ(played(text), "ending a \"b\"\n]\\ ü\x7f 1.0");
  EXPECT_EQ(played("\xef\xbb\xbfvar storyworld_data = " + project({opener()}) + ";\r\n"),
            "threadkiller first_o1 1.0");
}

TEST(SweepWeave, RefusesWhatItCannotRead) {
  EXPECT_THAT(import_refusal("{\n\"encounters\": [\n}"), HasSubstr("test.json:3: not valid JSON"));
  EXPECT_THAT(import_refusal("// saved\n{}"), HasSubstr("test.json:1: not a SweepWeave project"));
  EXPECT_THAT(import_refusal(R"({"name": "a package"})"), HasSubstr("is this a SweepWeave project?"));
  EXPECT_THAT(import_refusal(R"({"sweepweave_version": "0.0.29"})"), HasSubstr("older than 0.0.34"));
  EXPECT_THAT(import_refusal(project({encounter("first", {"3"})})),
              HasSubstr("in first: item 1 of \"options\" must be an object"));
  EXPECT_THAT(import_refusal(project({opener({set_to(ann_x, number(R"("x")", 1e99))})})),
              HasSubstr("does not fit a 32-bit float"));
  std::string deep = ann_x, doubling = ann_x;
  for (int i = 0; i < 500; ++i) deep = op("Not", {deep});
  for (int i = 0; i < 40; ++i) doubling = op("Equals", {"true", doubling, "true"});
  for (const std::string& script : {deep, doubling})
    EXPECT_THAT(import_refusal(project({opener({set_to(ann_x, script)})})), HasSubstr("over the limit"));
}

}  // namespace
}  // namespace oddsmith::io::sweepweave
