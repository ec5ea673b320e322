#include "oddsmith/story/vector/compiled_story.h"

#include "oddsmith/formula/native/machine_code.h"
#include "oddsmith/formula/shape.h"
#include "oddsmith/story/vector/decisions.h"

namespace oddsmith::story::vector {
namespace {

using formula::Numbers;
using formula::Shape;

class Compiler {
 public:
  Compiler(const Story& story, CompiledStory& compiled)
      : story_(story), world_(story.world), compiled_(compiled) {}

  void compile(std::size_t fewest_to_share, bool watches_roles) {
    consequences_ = watches_roles ? Consequences::later : Consequences::now;
    list_stations();
    compile_start();
    compile_verbs(watches_roles ? SIZE_MAX : fewest_to_share);
    if (watches_roles) compile_consequences();
    compile_director();
    link();
    for (const Rule& measure : story_.measures) {
      Lowering lowering = blank();
      lowering.output(lowering.value(measure, Use::inclination, lowering.resume(Phase::measure)));
      compiled_.measures.push_back(formula::assemble(lowering.graph(), code_));
    }
    if (code_) code_->seal();
  }

 private:
  struct Members {
    std::vector<std::uint32_t> stations;
    std::vector<Numbers> scoring, choice;
  };

  Lowering blank() const { return {story_, compiled_.layout, Lowering::Lanes::by_column}; }
  std::uint32_t director() const { return static_cast<std::uint32_t>(compiled_.stations.size() - 1); }

  const Role* role_at(const Station& station) const {
    return station.role == Station::no_role ? nullptr : &world_.verbs[station.verb].roles[station.role];
  }

  void list_stations() {
    std::vector<Station>& stations = compiled_.stations;
    stations.emplace_back();
    for (int verb = 0; verb < std::ssize(world_.verbs); ++verb) {
      first_station_.push_back(static_cast<std::uint32_t>(stations.size()));
      std::ranges::move(stations_of(story_, verb), std::back_inserter(stations));
    }
    const std::size_t directions = world_.scenes.empty() ? 0 : world_.scenes.size() + world_.outcomes.size();
    stations.push_back({.role = 0, .exit_count = static_cast<std::uint32_t>(directions)});
    for (std::size_t i = 1; i < stations.size(); ++i)
      stations[i].first_exit = stations[i - 1].first_exit + stations[i - 1].exit_count;
  }

  void compile_start() {
    Lowering lowering = blank();
    compiled_.fresh_row = lower_start(lowering, compiled_.layout, compiled_.search, compiled_.stations[0]);
    compiled_.stages.push_back({{0}, {}, formula::assemble(lowering.graph(), code_), true});
  }

  void compile_director() {
    Lowering lowering = blank();
    if (!world_.scenes.empty()) lower_director(lowering, compiled_.stations.back());
    compiled_.stages.push_back({{director()}, {}, formula::assemble(lowering.graph(), code_)});
  }

  // Calls take(scoring, choice) with a station's graphs.
  template <class Take>
  void lower(Station& station, Take take) const {
    Lowering choice = blank();
    lower_station(choice, station, consequences_);
    const Role* const role = role_at(station);
    if (role == nullptr || role->pick != Pick::keenest) return take(formula::Graph(), choice.graph());
    Lowering scoring = blank();
    score_candidate(scoring, *role, scoring.resume(Phase::event));
    take(scoring.graph(), choice.graph());
  }

  void add_stage(std::span<const std::uint32_t> stations, formula::Program scoring, formula::Program choice) {
    const bool has_role = compiled_.stations[stations[0]].role != Station::no_role;
    compiled_.stages.push_back({{stations.begin(), stations.end()},
                                std::move(scoring),
                                std::move(choice),
                                has_role && world_.cast_size() > 1});
  }

  void compile_look(Stage& stage, const Role& role) {
    Lowering lowering = blank();
    stage.sight = SightPlan(story_, role);
    stage.sight.lower(lowering, role, compiled_.layout.sight_start);
    stage.look = formula::assemble(lowering.graph(), code_);
  }

  void compile_verbs(std::size_t fewest_to_share) {
    std::map<std::pair<Shape, Shape>, Members> shapes;
    std::vector<decltype(shapes)::const_iterator> in_order;
    for (std::uint32_t id = 1; id < director(); ++id) {
      const Role* const role = role_at(compiled_.stations[id]);
      const bool is_steered = role != nullptr && story_.steers(*role);
      lower(compiled_.stations[id], [&](const formula::Graph& scoring, const formula::Graph& choice) {
        if (director() <= fewest_to_share || is_steered)
          return add_stage({&id, 1}, formula::assemble(scoring, code_), formula::assemble(choice, code_));
        auto [scoring_shape, scoring_numbers] = formula::shape_of(scoring);
        auto [choice_shape, choice_numbers] = formula::shape_of(choice);
        const auto [entry, is_new] = shapes.try_emplace({std::move(scoring_shape), std::move(choice_shape)});
        if (is_new) in_order.emplace_back(entry);
        entry->second.stations.push_back(id);
        entry->second.scoring.push_back(std::move(scoring_numbers));
        entry->second.choice.push_back(std::move(choice_numbers));
      });
      if (is_steered) compile_look(compiled_.stages.back(), *role);
    }
    for (const auto entry : in_order) {
      const auto& [shape, members] = *entry;
      const std::size_t count = members.stations.size(), together = count >= fewest_to_share ? count : 1;
      for (std::size_t first = 0; first < count; first += together) {
        formula::Program scoring = formula::assemble(
            shape.first, std::span(members.scoring).subspan(first, together), column::tag, code_);
        add_stage(std::span(members.stations).subspan(first, together), std::move(scoring),
                  formula::assemble(shape.second, std::span(members.choice).subspan(first, together),
                                    column::tag, code_));
      }
    }
  }

  // The same draws make the same choice again, and this time its effects run.
  void compile_consequences() {
    for (Stage& stage : compiled_.stages) {
      Station again = compiled_.stations[stage.stations[0]];
      if (again.verb == start_verb || again.role == Station::no_role ||
          !world_.verbs[again.verb].roles[again.role].has_effects())
        continue;
      again.begins_event = false;
      Lowering lowering = blank();
      lower_station(lowering, again, Consequences::now);
      stage.consequences = formula::assemble(lowering.graph(), code_);
    }
  }

  void add_exit(Exit exit, Passage passage = {}) {
    compiled_.exits.push_back(exit);
    compiled_.passages.push_back(passage);
  }

  void lead_to(int verb, int option) {
    add_exit(entries_[first_station_[verb]].at_next_step(), {verb, option});
  }

  void lead_out_of(int verb, bool asks_director, int option = Passage::none) {
    const std::uint32_t queue =
        asks_director && !world_.scenes.empty() ? compiled_.director_queue() : compiled_.stop_queue();
    add_exit(Exit::into(queue, static_cast<std::uint32_t>(verb + 1)), {Passage::none, option});
  }

  void link_station(std::uint32_t id) {
    const Station& station = compiled_.stations[id];
    const Verb& verb = world_.verbs[station.verb];
    if (station.role != Station::no_role) {
      for (const Option& option : verb.roles[station.role].options) {
        const auto way = static_cast<int>(option.id);
        option.verb ? lead_to(*option.verb, way) : lead_out_of(station.verb, true, way);
      }
    }
    if (compiled_.stations[id + 1].verb == station.verb) return add_exit(entries_[id + 1]);
    lead_out_of(station.verb, !verb.is_ending && verb.asks_director);
  }

  void link() {
    entries_.resize(compiled_.stations.size());
    for (std::uint32_t queue = 0; queue < compiled_.stages.size(); ++queue) {
      for (std::uint32_t tag = 0; const std::uint32_t id : compiled_.stages[queue].stations)
        entries_[id] = Exit::into(queue, tag++);
    }
    story_.opening.verb ? lead_to(*story_.opening.verb, Passage::none) : lead_out_of(start_verb, true);
    for (std::uint32_t id = 1; id < director(); ++id) link_station(id);
    if (world_.scenes.empty()) return;
    for (const int verb : world_.scenes) lead_to(verb, static_cast<int>(scene_id(world_, verb)));
    for (int verb = start_verb; verb < std::ssize(world_.verbs); ++verb) lead_out_of(verb, false);
  }

  const Story& story_;
  const World& world_;
  CompiledStory& compiled_;
  Consequences consequences_ = Consequences::now;
  std::shared_ptr<formula::native::MachineCode> code_ = formula::native::MachineCode::for_selected_target();
  std::vector<std::uint32_t> first_station_;  // by verb
  std::vector<Exit> entries_;                 // by station
};

}  // namespace

CompiledStory::CompiledStory(const Story& story, const Needs& needs)
    : layout(story, needs.kept, needs.dials), search(story, layout) {
  // Where their own queues would be well filled, a few stations are quicker apart.
  Compiler(story, *this)
      .compile(needs.fewest_to_share.value_or(layout.is_broad ? 2 : 32), needs.watches_roles);
}

std::size_t CompiledStory::size() const {
  std::size_t size = stations.size();
  for (const Stage& stage : stages) size += stage.scoring.operations + stage.choice.operations;
  return size;
}

}  // namespace oddsmith::story::vector
