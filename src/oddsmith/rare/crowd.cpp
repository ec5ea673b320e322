#include "oddsmith/rare/crowd.h"

#include <cmath>

#include "oddsmith/threads/lean.h"

namespace oddsmith::rare {
namespace {

class Crowd {
 public:
  Crowd(const Quest& quest, const Plan& plan, std::uint64_t number)
      : quest_(quest),
        plan_(plan),
        width_(quest.signs.size() + 1),
        next_number_(first_number + (number << number_bits)),
        random_(quest.seed, next_number_++),
        start_(quest.terrain.starter()),
        lines_(static_cast<std::size_t>(plan.size)),
        at_point_(quest.terrain.distances.size()) {
    if (plan.noted_share > 0) haul_.frontiers.resize(2 * quest.signs.size());
  }

  Haul run(const parallel::Control& control) {
    for (std::uint32_t line = 0; line < lines_.size() && !control.cancelled(); ++line) {
      haul_.work += 2 * copying_work();
      admit({start_(next_number_++), 1 / static_cast<double>(lines_.size()), line});
    }
    while (!arrivals_.empty() && !control.cancelled()) {
      members_.swap(arrivals_);
      values_.swap(arrived_values_);
      arrivals_.clear();
      arrived_values_.clear();
      // Long threads must not take all the time that there is.
      if (haul_.work > plan_.most_work) {
        plan_.size = std::max(plan_.size / 2, 2.0);
        plan_.most_work = haul_.work + (spare_work_ /= 2);
      }
      ++step_;
      allot();
      advance(control);
    }
    for (const double line : lines_) haul_.chance += line;
    for (const double line : lines_)
      haul_.concentration += line > 0 ? line / haul_.chance * (line / haul_.chance) : 0;
    keep_lessons();
    return std::move(haul_);
  }

 private:
  // Past any that a threadtest plays.
  static constexpr std::uint64_t first_number = std::uint64_t{1} << 62;
  static constexpr int number_bits = 40;
  static constexpr std::uint32_t no_note = UINT32_MAX;

  struct Member {
    std::unique_ptr<threads::Walker> walker;
    double weight;
    std::uint32_t line;            // the first walker that it comes from
    std::uint32_t note = no_note;  // the latest of its past
    std::uint32_t point = 0;
    double promise = 0;  // its weight times its forecast
    double places = 0;   // in the next step's crowd: how many it deserves
  };

  double copying_work() const { return static_cast<double>(quest_.terrain.walker_bytes) * 0.6; }

  void admit(Member member) {
    if (const std::optional<threads::Outcome>& outcome = member.walker->outcome) {
      if (!quest_.goal.is_about(*outcome)) return;
      lines_[member.line] += member.weight;
      if (member.note != no_note) notes_.rows[member.note].success += member.weight;
      return;
    }
    if (member.weight < std::numeric_limits<double>::min()) return;
    arrived_values_.resize(arrived_values_.size() + width_);
    const std::span<float> values = std::span(arrived_values_).last(width_);
    quest_.signs.read(*member.walker, values.first(width_ - 1));
    values.back() = static_cast<float>(step_);
    member.point = member.walker->point;
    if (plan_.forecast != nullptr)
      member.promise = member.weight * plan_.forecast->chance(values, member.point);
    haul_.work +=
        40 + 12 * static_cast<double>(width_) + (plan_.forecast != nullptr ? plan_.forecast->work() : 0);
    for (std::size_t end = 0; end < haul_.frontiers.size(); ++end)
      haul_.frontiers[end].extend({end % 2 == 0 ? values[end / 2] : -values[end / 2], member.weight});
    if (plan_.noted_share > 0 && random_.unit() < plan_.noted_share) note(member, values);
    arrivals_.push_back(std::move(member));
  }

  void note(Member& member, std::span<const float> values) {
    constexpr std::size_t most_values = 4'000'000;
    if (notes_.values.size() > most_values) return;
    earlier_notes_.push_back(std::exchange(member.note, notes_.rows.size()));
    notes_.rows.push_back({member.point, member.weight});
    notes_.values.insert(notes_.values.end(), values.begin(), values.end());
  }

  // A fair sample of the notes, with more of those that led to success.
  void keep_lessons() {
    constexpr double of_each_kind = 4000;
    std::vector<Lessons::Row>& rows = notes_.rows;
    double success = 0;
    for (std::size_t i = rows.size(); i-- > 0;) {
      if (earlier_notes_[i] != no_note) rows[earlier_notes_[i]].success += rows[i].success;
      success += rows[i].success;
    }
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const double share =
          1 / static_cast<double>(rows.size()) + (success > 0 ? rows[i].success / success : 0);
      const double kept = std::min(1.0, of_each_kind * share);
      if (random_.unit() >= kept) continue;
      haul_.lessons.rows.push_back({rows[i].point, rows[i].weight / kept, rows[i].success / kept});
      const auto values = std::span(notes_.values).subspan(i * width_, width_);
      haul_.lessons.values.insert(haul_.lessons.values.end(), values.begin(), values.end());
    }
  }

  // Each bin that has members gets an equal part of `share`, which they divide by weight. A member keeps the
  // most that any sorting into bins gives it.
  void favour_the_unusual(std::span<double> weights, double share) {
    double filled = 0;
    for (std::size_t i = 0; i < members_.size(); ++i) {
      filled += weights[bins_[i]] == 0 ? 1 : 0;
      weights[bins_[i]] += members_[i].weight;
    }
    for (std::size_t i = 0; i < members_.size(); ++i)
      members_[i].places =
          std::max(members_[i].places, members_[i].weight / weights[bins_[i]] * (share / filled));
    for (const std::uint32_t bin : bins_) weights[bin] = 0;
  }

  void explore_by_sign(std::size_t sign) {
    constexpr std::size_t most_bins = 24;
    constexpr std::array shares = {1.0, 2.0, 4.0, 6.0};  // by tie
    float low = values_[sign], high = low;
    for (std::size_t i = sign; i < values_.size(); i += width_) {
      low = std::min(low, values_[i]);
      high = std::max(high, values_[i]);
    }
    if (low == high) return;
    const double scale = (most_bins - 0.5) / (double{high} - low);
    for (std::size_t i = 0; i < members_.size(); ++i)
      bins_[i] = static_cast<std::uint32_t>((double{values_[i * width_ + sign]} - low) * scale);
    std::array<double, most_bins> weights = {};
    favour_the_unusual(weights, shares.at(static_cast<std::size_t>(quest_.signs.all()[sign].tie)));
  }

  void allot() {
    bins_.resize(members_.size());
    for (std::size_t i = 0; i < members_.size(); ++i) {
      members_[i].places = 0;
      bins_[i] = members_[i].point;
    }
    favour_the_unusual(at_point_, 1);
    for (std::size_t sign = 0; sign + 1 < width_; ++sign) explore_by_sign(sign);

    double unusual = 0, promise = 0;
    for (const Member& member : members_) {
      unusual += member.places;
      promise += member.promise;
    }
    // The crowd dwindles once little is left to find, and no walker is made too light to matter.
    const double hope = plan_.forecast != nullptr ? std::min(1.0, promise / (plan_.guess / 4)) : 1;
    const double explorers = plan_.size * plan_.exploring * std::max(hope, 0.2);
    const double followers = plan_.size * (1 - plan_.exploring) * hope;
    const double lightest = plan_.guess / (8 * plan_.size);
    for (Member& member : members_) {
      member.places =
          explorers * (member.places / unusual) + (promise > 0 ? followers * (member.promise / promise) : 0);
      if (member.places * lightest > member.weight) member.places = member.weight / lightest;
    }
  }

  void advance(const parallel::Control& control) {
    // Each lean adds a little noise, which long threads would pile up.
    const double lean = std::clamp(8.0 / static_cast<double>(step_), 0.01, 0.2);
    // One draw serves all who might be dropped, so that about the right number of any family are left.
    double luck = random_.unit();
    for (Member& member : members_) {
      if (control.cancelled()) return;
      if (member.places < 0.5) {
        luck += member.places;
        if (luck < 1) continue;
        luck -= 1;
        member.weight /= member.places;
      }
      const double copies = member.places < 2 ? 1 : std::round(member.places);
      for (auto left = static_cast<std::uint32_t>(copies); left-- > 0;) {
        auto walker = left > 0 ? member.walker->copy(next_number_++) : std::move(member.walker);
        const auto [odds, work] = walker->step(lean);
        haul_.work += work + (left > 0 ? copying_work() : 0);
        ++haul_.steps;
        admit({std::move(walker), member.weight / copies * odds, member.line, member.note});
      }
    }
  }

  const Quest& quest_;
  Plan plan_;
  double spare_work_ = plan_.most_work;
  std::size_t width_;
  std::uint64_t next_number_;
  threads::Lean random_;
  threads::Terrain::Starter start_;
  std::uint64_t step_ = 0;

  std::vector<Member> members_, arrivals_;
  std::vector<float> values_, arrived_values_;  // a row for each, as in Lessons
  std::vector<double> lines_;                   // what has reached the goal
  std::vector<double> at_point_;
  std::vector<std::uint32_t> bins_;  // by member

  Lessons notes_;
  std::vector<std::uint32_t> earlier_notes_;
  Haul haul_;
};

}  // namespace

Haul run_crowd(const Quest& quest, const Plan& plan, std::uint64_t number, const parallel::Control& control) {
  return Crowd(quest, plan, number).run(control);
}

}  // namespace oddsmith::rare
