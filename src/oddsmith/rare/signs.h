// All that is read from a walker: the story's clues, how far each gate is from open, and the distance in the
// flow.
#pragma once

#include "oddsmith/threads/terrain.h"

namespace oddsmith::rare {

class Signs {
 public:
  // It refers to the terrain.
  explicit Signs(const threads::Terrain& terrain);

  const std::vector<threads::Clue>& all() const { return all_; }
  std::size_t size() const { return all_.size(); }
  // Each is finite.
  void read(threads::Walker& walker, std::span<float> values) const;

 private:
  float gap(const threads::Guard& guard, std::span<const float> values) const;

  const threads::Terrain& terrain_;
  std::vector<threads::Clue> all_;
  std::vector<threads::Guard> guards_;
  std::vector<float> starts_;  // by clue
};

}  // namespace oddsmith::rare
