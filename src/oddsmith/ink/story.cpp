#include "oddsmith/ink/story.h"

#include "oddsmith/ink/compile/compile.h"
#include "oddsmith/ink/link.h"
#include "oddsmith/ink/start.h"

namespace oddsmith::ink {
namespace {

using threads::Outcome;

Script measured(Tree tree, const std::vector<std::string>& measures) {
  for (const std::string& measure : measures) compile::add_measure(tree, measure);
  return link(std::move(tree));
}

void add_outcomes(const Script& script, threads::Outline& outline, fast::Numbering& numbering) {
  std::vector<bool> can_end(script.places.size());
  for (Address address = 0; const Instruction& instruction : script.code) {
    const int place = script.place_at(address++);
    if (instruction.op == Op::end || instruction.op == Op::done) can_end[place] = true;
    // The declarations and the measures end too, but are no part of the story.
    const bool is_aside =
        place == 0 && script.containers[instruction.container].name.find(' ') != std::string::npos;
    if (instruction.op == Op::end && !is_aside) outline.places[place].may_only_wait = false;
  }
  for (int place = 0; place < outline.place_count(); ++place) {
    numbering.endings.push_back(outline.outcomes.size());
    if (can_end[place]) outline.outcomes.push_back({Outcome::Kind::ending, place});
    numbering.threadkillers.push_back(outline.outcomes.size());
    outline.outcomes.push_back({Outcome::Kind::threadkiller, place});
  }
}

void add_options(const Script& script, threads::Outline& outline, fast::Numbering& numbering) {
  for (const Script::Choice& choice : script.choices) {
    numbering.options.push_back(outline.option_count);
    if (choice.has(choice_flag::fallback)) continue;
    std::vector<threads::Role>& roles = outline.places[script.place_at(choice.address)].roles;
    if (roles.empty()) roles.push_back({"choice", {}, true});
    roles[0].options.push_back(
        {choice.text, script.location_of(script.code[choice.address].spot), outline.option_count++});
  }
}

}  // namespace

Story::Compiled::Compiled(std::shared_ptr<const Tree> unmeasured, const std::vector<std::string>& measures)
    : tree(std::move(unmeasured)),
      script(measured(*tree, measures)),
      program(fast::translate(script, true)),
      numbering{&outline} {
  outline.title = script.sources[0].location.file;
  outline.sources = script.sources;
  outline.is_script = true;
  for (const Script::Place& place : script.places)
    outline.places.push_back({place.name,
                              script.location_of(place.spot),
                              true,
                              {},
                              true,
                              place.is_function || outline.places.empty()});
  add_outcomes(script, outline, numbering);
  add_options(script, outline, numbering);
  for (const Script::Variable& variable : script.variables) {
    numbering.externals.push_back(outline.externals.size());
    if (variable.kind == Script::Variable::Kind::external) outline.externals.push_back(variable.name);
    outline.variable_names.push_back(variable.name);
  }
}

Story::Story(Tree tree)
    : Story(std::make_shared<Compiled>(std::make_shared<Tree>(std::move(tree)), std::vector<std::string>()),
            {}) {}

Story::Story(std::shared_ptr<const Compiled> compiled, Setup setup)
    : compiled_(std::move(compiled)), setup_(std::move(setup)), start_(start_of(script(), setup_)) {}

Story Story::with_setup(Setup setup) const {
  auto compiled = setup.measures == setup_.measures
                      ? compiled_
                      : std::make_shared<Compiled>(compiled_->tree, setup.measures);
  Story story(std::move(compiled), std::move(setup));
  // All that is foreseen of a story rests on where its variables may lead.
  std::shared_ptr<Tree> widened;
  for (const Value value : story.start_.variables) {
    if (value.type != Type::target || story.script().containers[value.bits].is_value) continue;
    if (!widened) widened = std::make_shared<Tree>(*compiled_->tree);
    widened->given_targets.push_back(value.bits);
  }
  return widened ? Story(std::make_shared<Compiled>(widened, story.setup_.measures), story.setup_) : story;
}

Story Story::with_guide(GuideMaker maker) const {
  Story guided = *this;
  guided.make_guide_ = std::move(maker);
  return guided;
}

threads::Event Story::event_of(int choice) const {
  const int place = program().choices[choice].place;
  const std::vector<threads::Option>& options = outline().places[place].roles[0].options;
  const auto option =
      std::ranges::lower_bound(options, numbering().options[choice], {}, &threads::Option::id);
  return {.verb = place, .option = static_cast<int>(option - options.begin())};
}

threads::Setting Story::setting() const {
  threads::Setting setting = {
      .max_events = setup_.max_choices, .measures = setup_.measures, .has_shipped_chance = setup_.is_shipped};
  if (!setup_.from.empty()) setting.first_verb = script().containers[start_.container].place;
  for (std::size_t id = 0; id < script().variables.size(); ++id) {
    const std::string& name = script().variables[id].name;
    if (std::ranges::count(setup_.constants, name, &threads::Reading::term) > 0)
      setting.constants.push_back(reading_of(name, start_.variables[id], script(), start_.heap));
  }
  for (Address address = 0; const Instruction& call : script().code) {
    if (call.op == Op::external && start_.is_guess[call.a] && script().uses_result(address) &&
        std::ranges::count(setting.guesses, script().variables[call.a].name) == 0) {
      setting.guesses.push_back(script().variables[call.a].name);
    }
    if (call.op == Op::seed_random && script().code[address - 1].op != Op::push)
      setting.varying_seed = script().location_of(call.spot);
    ++address;
  }
  return setting;
}

std::unique_ptr<threads::Playable> Story::with_constants(const threads::Constants& constants) const {
  Setup changed = setup_;
  changed.constants.insert(changed.constants.end(), constants.begin(), constants.end());
  Story story = with_setup(std::move(changed));
  return std::make_unique<Story>(lookout_ ? story.with_lookout(lookout_) : std::move(story));
}

threads::Adjustable Story::adjustable(const std::string& constant) const {
  const Value value = start_.variables[variable_named(constant, script())];
  if (value.type == Type::unset) return {0, true};
  if (!value.is_number())
    throw Error("'{}' holds a {}; only a number can be tuned", constant, type_name(value.type));
  return {value.number(), value.is_whole()};
}

std::vector<stats::Interval> Story::measure_extremes(const threads::ThreadTally& /*tally*/) const {
  std::vector<stats::Interval> extremes;
  for (const int measure : script().measures) {
    // Its last instruction, before those that end the expression and the story.
    auto last = std::find_if(script().code.begin() + script().containers[measure].begin, script().code.end(),
                             [](const Instruction& instruction) { return instruction.op == Op::end; });
    last -= 2;
    const auto op = static_cast<Operator>(last->a);
    const bool is_test =
        last->op == Op::operate && ((op >= Operator::equal && op <= Operator::either) ||
                                    op == Operator::has || op == Operator::hasnt || op == Operator::opposite);
    const bool is_count =
        last->op == Op::visit_count || (last->op == Op::operate && op == Operator::list_count);
    extremes.push_back(is_test    ? stats::Interval{0, 1}
                       : is_count ? stats::Interval{0, stats::any_number.high}
                                  : stats::any_number);
    if (last->op == Op::turns) extremes.back() = {0, static_cast<double>(setup_.max_choices)};
  }
  return extremes;
}

}  // namespace oddsmith::ink
