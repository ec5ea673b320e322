// Sorts tickets by what their threads chose.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace oddsmith::story::vector {

class Regrouper {
 public:
  struct Group {
    std::uint32_t choice;
    std::uint32_t begin;
    std::uint32_t count;
  };

  // Writes one or more tickets to `out`, grouped by their choices, which are below `choice_count`; the
  // highest comes last. Returns the groups, valid until the next call. The arrays need formula::padding.
  std::span<const Group> regroup(const std::uint32_t* tickets, const std::uint32_t* choices,
                                 std::uint32_t count, std::uint32_t choice_count, std::uint32_t* out);

 private:
  void sort_by_counting(const std::uint32_t* tickets, const std::uint32_t* choices, std::uint32_t count,
                        std::uint32_t* out);

  std::vector<Group> groups_;
  std::vector<std::uint32_t> cursors_;  // by choice; all 0 between calls
};

}  // namespace oddsmith::story::vector
