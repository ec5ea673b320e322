#include "oddsmith/formula/schedule.h"

#include <ranges>

#include "oddsmith/formula/native/steps.h"

namespace oddsmith::formula {
namespace {

// Nodes move only among this many, which keeps a long program's registers few and its loops in the cache.
constexpr std::size_t window = 1024;

constexpr bool overwrites(Op op) { return op >= Op::store && op <= Op::output_whole; }

// Kernels run at the even levels, and machine code at the odd ones.
class Scheduler {
 public:
  explicit Scheduler(const Fusion& fusion)
      : fusion_(fusion), levels_(fusion.nodes.size()), latest_(levels_.size(), ~0U) {}

  std::vector<Stretch> stretches() {
    for (std::span<const std::uint32_t> rest = fusion_.order; !rest.empty();) {
      const auto nodes = rest.first(std::min(window, rest.size()));
      place_early(nodes);
      sink_arithmetic(nodes);
      rest = rest.subspan(nodes.size());
    }
    std::vector<Stretch> all(last_ + 1);
    for (const std::uint32_t id : fusion_.order) {
      all[levels_[id]].is_native = levels_[id] % 2 == 1;
      all[levels_[id]].nodes.push_back(id);
    }
    std::erase_if(all, [](const Stretch& stretch) { return stretch.nodes.empty(); });
    return all;
  }

 private:
  bool is_native(std::uint32_t id) const { return native::has_steps(fusion_.nodes, id); }

  void place_early(std::span<const std::uint32_t> nodes) {
    const std::uint32_t first = (last_ + 1) / 2 * 2;
    for (const std::uint32_t id : nodes) {
      const Op op = fusion_.nodes[id].op;
      // What overwrites a row or a column waits for all that was asked for before it.
      std::uint32_t level = overwrites(op) ? std::max(first, last_) : first;
      fusion_.for_each_read(id, [&](std::uint32_t read) { level = std::max(level, levels_[read]); });
      levels_[id] = level + (level % 2 != (is_native(id) ? 1 : 0) ? 1 : 0);
      last_ = std::max(last_, levels_[id]);
    }
  }

  // A value that is made where it is read need not pass through memory.
  void sink_arithmetic(std::span<const std::uint32_t> nodes) {
    std::uint32_t next_write = last_;
    for (const std::uint32_t id : nodes | std::views::reverse) {
      const Op op = fusion_.nodes[id].op;
      if (overwrites(op)) next_write = levels_[id];
      if (is_native(id) && !has_effect(op)) {
        const std::uint32_t latest =
            std::min(latest_[id], op == Op::input || op == Op::load_four ? next_write : last_);
        levels_[id] = latest - (latest % 2 == 0 ? 1 : 0);
      }
      fusion_.for_each_read(
          id, [&](std::uint32_t read) { latest_[read] = std::min(latest_[read], levels_[id]); });
    }
  }

  const Fusion& fusion_;
  std::vector<std::uint32_t> levels_, latest_;  // by node
  std::uint32_t last_ = 0;
};

}  // namespace

std::vector<Stretch> schedule(const Fusion& fusion) { return Scheduler(fusion).stretches(); }

}  // namespace oddsmith::formula
