#include "oddsmith/run/story/quicktest.h"

#include <set>

#include "oddsmith/run/packed_tallies.h"
#include "oddsmith/run/ranges.h"
#include "oddsmith/run/work_commands.h"
#include "oddsmith/simd/draws.h"
#include "oddsmith/story/quicktest.h"
#include "oddsmith/story/unmet_context.h"

namespace oddsmith::run {
namespace {

class QuicktestWork final : public StoryWork {
 public:
  QuicktestWork(std::shared_ptr<const story::Story> story, std::vector<story::RoleRef> roles, bool with_pins,
                const Plan& plan, Host::Note note)
      : StoryWork(plan),
        story_(std::move(story)),
        roles_(std::move(roles)),
        with_pins_(with_pins),
        note_(std::move(note)) {}

  std::unique_ptr<StoryWork> with_constants(const threads::Constants& constants) const override {
    auto changed = std::make_shared<story::Story>(*story_);
    changed->set_constants(constants);
    return std::make_unique<QuicktestWork>(changed, roles_, with_pins_, plan_, note_);
  }

  Extent extent() const override { return {plan_.samples, simd::stream_block}; }
  void play(parallel::Range items, const parallel::Control& control) override {
    add(story::quicktest(*story_, roles_, with_pins_, plan_.seed, items, control));
  }
  std::string saved() const override { return pack(tallies_); }

  void merge(std::string_view saved) override {
    // The engine's tallies of no samples have the right shape.
    if (tallies_.empty()) play({}, {});
    // A stored tally may have fewer pins.
    std::vector<story::RoleTally> shape = tallies_;
    for (story::RoleTally& tally : shape) tally.counts.clear();
    const std::vector<story::RoleTally> part = unpack(saved, std::move(shape));
    for (std::size_t i = 0; i < part.size(); ++i) {
      Unpacker::expect(part[i].role == roles_[i] && part[i].faults.size() <= story_->world.sources.size() &&
                       part[i].slices == tallies_[i].slices && part[i].pies() > 0 &&
                       part[i].counts.size() % part[i].slices == 0);
    }
    add(part);
  }

  WorkResult result(const parallel::Control& control) override {
    QuicktestResult all = {story_, plan_.seed, plan_.samples, status_of(partial()), tallies_};
    if (partial()) return all;
    if (with_pins_)
      all.sensitivities = story::sensitivities(*story_, roles_, plan_.seed, plan_.samples, control);
    all.play = watch_play(control);
    return all;
  }

 private:
  void add(const std::vector<story::RoleTally>& part) {
    for (std::size_t i = 0; i < part.size(); ++i)
      i < tallies_.size() ? tallies_[i].merge(part[i]) : tallies_.push_back(part[i]);
  }

  bool partial() const override {
    return tallies_.size() < roles_.size() || (!roles_.empty() && tallies_.back().samples < plan_.samples);
  }

  std::vector<std::uint64_t> share_counts() const override {
    std::vector<std::uint64_t> counts;
    for (const story::RoleTally& tally : tallies_) {
      counts.insert(counts.end(), tally.counts.begin(), tally.counts.end());
      for (std::size_t pie = 0; pie < tally.pies(); ++pie)
        std::ranges::copy(tally.by_option(story_->world, pie), std::back_inserter(counts));
    }
    return counts;
  }

  std::optional<story::Watch> watch_play(const parallel::Control& control) const {
    const story::Story real = story_->as_played();
    if (roles_.empty() || (!real.opening.verb && real.world.scenes.empty())) return std::nullopt;
    try {
      return story::watch(real, story::Watch::of_roles(real, roles_), plan_.seed, plan_.watching, control);
    } catch (const story::UnmetContext&) {
      // Theory stands though nobody can meet the context; a threadtest says why they cannot.
      return std::nullopt;
    } catch (const Error& error) {
      // The pies are right without them, so a story that is past a limit of play still has its quicktest.
      note_(fmt::format("no threads were watched, so the figures in play are missing: {}", error.what()));
      return std::nullopt;
    }
  }

  std::shared_ptr<const story::Story> story_;
  std::vector<story::RoleRef> roles_;
  bool with_pins_;
  Host::Note note_;
  std::vector<story::RoleTally> tallies_;  // of the roles that have begun
};

story::World world_to_test(const QuicktestRequest& request, const Host& host) {
  const Sketch& sketch = request.sketch;
  if (request.world.empty() == sketch.options.empty())
    throw Error(
        "give either a storyworld file or options, such as --option 'fight=anger' --option 'flee=fear'");
  if (request.world.empty()) {
    threads::Constants constants = request.setup.constants;
    for (const auto& swept : request.sweeps) constants.push_back({swept.constant, 0});
    story::World sketched = sketched_world(sketch, constants);
    if (host.only_reports) sketched.trust_ranges();
    return sketched;
  }
  if (!sketch.ranges.empty() || !sketch.choose.empty() || !sketch.temperature.empty())
    throw Error("--range, --choose and --temperature go with --option; a file has its own");
  return request.load_world(host);
}

std::string idle_in_sketch(const QuicktestRequest& request) {
  if (!request.world.empty()) return "";
  const std::pair<const char*, bool> flags[] = {
      {"--role", !request.roles.empty()},
      {"--from", !request.setup.from.empty()},
      {"--watch", request.watched.has_value()},
      {"--additive-nudge", request.nudge != io::sweepweave::Nudge::official}};
  for (const auto& [flag, is_given] : flags) {
    if (is_given) return fmt::format("{} has no effect with --option: it needs a storyworld file", flag);
  }
  std::set<std::string> ranged;
  for (const std::string& range : request.sketch.ranges) {
    if (const auto [name, ends] = split_named(range, "anger=0:1"); !ranged.insert(name).second)
      return fmt::format("--range names '{}' twice, and only the last would have an effect", name);
  }
  return "";
}

}  // namespace

Options QuicktestRequest::options() {
  return {
      world_option(),
      texts("--role", "VERB/ROLE", roles, "Test only this role").by_default("all that have a choice"),
      flag("--no-pins", no_pins, "Leave out the pies with one term pinned, and the Sobol indices"),
      texts("--option", "NAME=FORMULA", sketch.options, "An option and its inclination, in place of a file"),
      texts("--range", "NAME=LOW:HIGH", sketch.ranges, "With --option: a variable's range")
          .by_default("-1:1"),
      text("--choose", "WAY", sketch.choose, "With --option: best, uniform, weighted or softmax")
          .by_default("best"),
      text("--temperature", "FORMULA", sketch.temperature, "With --option: for weighted and softmax")
          .by_default("1"),
      start_options(),
      sample_options(),
      run_options()};
}

std::unique_ptr<StoryWork> QuicktestRequest::story_work(const Host& host) const {
  const auto tested = std::make_shared<story::Story>(world_to_test(*this, host), setup.for_quicktest());
  const std::vector names =
      world.empty() && roles.empty() ? std::vector{tested->world.names.verbs[0]} : roles;
  const std::vector<story::RoleRef> chosen = story::roles_to_test(*tested, names);
  StoryWork::Plan checked = plan();
  if (checked.objection.empty()) checked.objection = idle_in_sketch(*this);
  if (checked.objection.empty()) checked.objection = story::misleading_self(*tested, chosen);
  return std::make_unique<QuicktestWork>(tested, chosen, with_details && !no_pins, checked, host.note);
}

QuicktestResult perform(const QuicktestRequest& request, const Host& host) {
  auto result = std::get<QuicktestResult>(request.one_result(host));
  // With no role to test, nothing has tried the context, and one that cannot be met is still an error.
  if (result.roles.empty() && !result.partial() && !result.story->theoretical)
    result.story->replay(request.seed, 0, 1);
  return result;
}

}  // namespace oddsmith::run
