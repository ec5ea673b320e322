#include "oddsmith/run/story/compare_inputs.h"

#include "oddsmith/io/ink/ink_file.h"
#include "oddsmith/io/world_file.h"
#include "oddsmith/threads/claims.h"

namespace oddsmith::run {
namespace {

using threads::Both;
using threads::both_sides;
using threads::new_side;
using threads::old_side;
using threads::other_than;
using threads::Side;

// One of the two, with a request of its own. It keeps its bytes, as a pipe can be read only once.
struct Version {
  StoryRequest request;
  std::string name;
  std::string bytes;
  StoryFile file = {};

  bool is_project() const { return !io::is_ink(bytes, name) && io::sweepweave::is_project(bytes); }

  bool has_constant(const std::string& constant) const {
    if (file.world) return file.world->names.constants.find(constant).has_value();
    return std::ranges::count(file.ink->script().variables, constant, &ink::Script::Variable::name) > 0;
  }
};

class VersionReader {
 public:
  VersionReader(const CompareRequest& request, const Host& host)
      : request_(request), host_(host), versions_{opened(old_side), opened(new_side)} {}

  CompareInputs inputs();

 private:
  Version opened(Side side) const;
  void parse(Side side);
  void parse_as_ink(Side side, const std::string& file_name);
  void share_out_constants();
  std::shared_ptr<const threads::Playable> playable(Side side, std::vector<std::string> measures,
                                                    const Host& host) const;
  std::vector<std::string> with_means(const std::string& measure) const;
  void add_measured(Side side, CompareInputs& inputs);
  void add_player(Side side, CompareInputs& inputs) const;

  const CompareRequest& request_;
  const Host& host_;
  Both<Version> versions_;
  std::vector<std::string> notes_;
};

Version VersionReader::opened(Side side) const {
  const Input input = host_.open(request_.files[side]);
  Version version = {static_cast<const StoryRequest&>(request_), input.name,
                     input.read_all(io::max_world_bytes)};
  version.request.world = request_.files[side];
  return version;
}

// Only its name tells that a file is ink source, and a pipe has none. So there the other story's name tells.
void VersionReader::parse(Side side) {
  Version& version = versions_[side];
  Host host = host_;
  host.open = [&](const std::string& path) {
    return path == version.request.world ? input_of_bytes(version.name, version.bytes) : host_.open(path);
  };
  try {
    version.file = version.request.read(host);
  } catch (const Error&) {
    const std::string stand_in = io::name_as_ink(version.name, request_.files[other_than(side)]);
    if (stand_in.empty() || trim(version.bytes).empty()) throw;
    parse_as_ink(side, stand_in);
  }
}

void VersionReader::parse_as_ink(Side side, const std::string& file_name) {
  Version& version = versions_[side];
  bool has_includes = false;
  version.file.ink = ink::Story(io::parse_ink(version.bytes, file_name, [&](const std::string& path) {
    has_includes = true;
    return host_.open(path);
  }));
  if (has_includes) {
    notes_.push_back(
        fmt::format("The files that {} includes were read from beside {}, so an edit to them does not show.",
                    version.name, versions_[other_than(side)].name));
  }
}

void VersionReader::share_out_constants() {
  for (const Side side : both_sides) {
    const Version& other = versions_[other_than(side)];
    std::erase_if(versions_[side].request.setup.constants, [&](const threads::Reading& constant) {
      if (versions_[side].has_constant(constant.term) || !other.has_constant(constant.term)) return false;
      notes_.push_back(fmt::format("{} has no constant '{}', so --set changes it only in {}.",
                                   versions_[side].name, constant.term, other.name));
      return true;
    });
  }
}

std::shared_ptr<const threads::Playable> VersionReader::playable(Side side, std::vector<std::string> measures,
                                                                 const Host& host) const {
  const Version& version = versions_[side];
  story::Setup setup = version.request.setup;
  setup.measures = std::move(measures);
  return within({version.name}, "", [&] { return version.request.playable(version.file, setup, host); });
}

// One that holds an actor or a name has no mean, so a test for each of its names stands in for it.
std::vector<std::string> VersionReader::with_means(const std::string& measure) const {
  Names tests;
  for (const Side side : {new_side, old_side}) {
    try {
      const auto story = playable(side, {measure}, {host_.open});
      for (const std::string& name : story->outline().value_names(measure)) {
        const bool is_actor = std::ranges::count(story->outline().actors, name) > 0;
        const char* const quote = is_actor ? "" : (name.find('\'') == name.npos ? "'" : "\"");
        tests.add(fmt::format("{0} == {1}{2}{1}", measure, quote, name));
      }
    } catch (const Error&) {
      continue;  // It is reported when the measures are added.
    }
  }
  return tests.size() == 0 ? std::vector{measure} : tests.all();
}

// A measure that only the other story can work out is 0 in this one, which keeps the rest in their places.
void VersionReader::add_measured(Side side, CompareInputs& inputs) {
  const Host silent = {host_.open};
  std::vector<std::string> measures = inputs.measures;
  ComparedStory& compared = inputs.sides[side];
  const std::vector<bool>& other_has = inputs.sides[other_than(side)].has_measure;
  for (std::size_t i = 0; i < measures.size(); ++i) {
    try {
      playable(side, {measures[i]}, silent);
      compared.has_measure.push_back(true);
    } catch (const Error& error) {
      if (!other_has.empty() && !other_has[i]) throw;
      const std::string cause = error.message().substr(0, error.message().find_first_of(";\n"));
      notes_.push_back(fmt::format("{} cannot measure '{}' ({}).", compared.file, measures[i], cause));
      compared.has_measure.push_back(false);
      measures[i] = "0";
    }
  }
  compared.story = measures.empty() ? inputs.unmeasured[side] : playable(side, measures, silent);
}

// Each story has its own number for an outcome.
void VersionReader::add_player(Side side, CompareInputs& inputs) const {
  const threads::Outline& outline = versions_[side].file.outline();
  const std::vector<PlayerRequest> wanted = request_.player_requests(outline, inputs.measures);
  if (wanted.empty()) return;
  for (const PlayerRequest& player : wanted) players::require_player(*inputs.unmeasured[side], player.style);
  inputs.players.push_back(wanted[request_.whose_turn]);
  std::vector<std::string> aimed_at;
  inputs.styles[side] = threads::parse_play_style(inputs.players.back().style.text, outline, aimed_at);
  if (!aimed_at.empty()) inputs.unmeasured[side] = playable(side, aimed_at, {host_.open});
}

CompareInputs VersionReader::inputs() {
  for (const Side side : both_sides) {
    if (!versions_[side].is_project() && versions_[other_than(side)].is_project())
      versions_[side].request.nudge = io::sweepweave::Nudge::official;
    parse(side);
  }
  share_out_constants();
  CompareInputs inputs = {{ComparedStory{versions_[old_side].name}, ComparedStory{versions_[new_side].name}}};
  for (const Side side : both_sides) {
    if (versions_[side].file.world && versions_[other_than(side)].file.ink) {
      versions_[side].request.is_shipped.reset();
      versions_[side].request.max_steps.reset();
    }
    inputs.unmeasured[side] = playable(side, {}, host_);
  }
  for (const std::string& measure : request_.setup.measures)
    std::ranges::move(with_means(measure), std::back_inserter(inputs.measures));
  for (const Side side : both_sides)
    within({request_.players.empty() ? "" : versions_[side].name}, "", [&] { add_player(side, inputs); });
  for (const Side side : both_sides) add_measured(side, inputs);
  inputs.notes = std::move(notes_);
  return inputs;
}

}  // namespace

CompareInputs read_inputs(const CompareRequest& request, const Host& host) {
  if (request.files[old_side] == "-" && request.files[new_side] == "-")
    throw Error("only one of the two stories can come from standard input");
  return VersionReader(request, host).inputs();
}

}  // namespace oddsmith::run
