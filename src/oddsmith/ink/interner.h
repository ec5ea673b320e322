// Numbers runs of units, so that equal runs have one number.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

namespace oddsmith::ink {

template <class Unit>
class Interner {
 public:
  // The run must not be one of this Interner's.
  std::int32_t add(std::span<const Unit> run) {
    const auto hash = static_cast<std::uint32_t>(
        std::hash<std::string_view>()({reinterpret_cast<const char*>(run.data()), run.size_bytes()}));
    std::size_t slot = hash & (table_.size() - 1);
    for (; table_[slot] != vacant; slot = (slot + 1) & (table_.size() - 1)) {
      if (runs_[table_[slot]].hash == hash && std::ranges::equal((*this)[table_[slot]], run))
        return table_[slot];
    }
    const auto number = static_cast<std::int32_t>(runs_.size());
    table_[slot] = number;
    runs_.push_back(
        {static_cast<std::uint32_t>(units_.size()), static_cast<std::uint32_t>(run.size()), hash});
    units_.insert(units_.end(), run.begin(), run.end());
    if (2 * runs_.size() > table_.size()) grow();
    return number;
  }

  // Valid until the next add().
  std::span<const Unit> operator[](std::int32_t number) const {
    return {units_.data() + runs_[number].begin, runs_[number].size};
  }
  std::size_t bytes() const { return units_.size() * sizeof(Unit) + runs_.size() * 2 * sizeof(Run); }

 private:
  static constexpr std::int32_t vacant = -1;
  struct Run {
    std::uint32_t begin, size, hash;
  };

  void grow() {
    table_.assign(4 * table_.size(), vacant);
    for (std::int32_t number = 0; const Run& run : runs_) {
      std::size_t slot = run.hash & (table_.size() - 1);
      while (table_[slot] != vacant) slot = (slot + 1) & (table_.size() - 1);
      table_[slot] = number++;
    }
  }

  std::vector<Unit> units_;
  std::vector<Run> runs_;
  std::vector<std::int32_t> table_ = std::vector<std::int32_t>(64, vacant);
};

}  // namespace oddsmith::ink
