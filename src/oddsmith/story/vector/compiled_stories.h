// The compiled forms of a story and of its copies with other constants, as a sweep or a slider makes them.
//
// A constant that has been varied is a dial, which programs read at run time. They are compiled again only
// when it grows or shrinks several times over, or when its value needs another plan of precision.
#pragma once

#include <list>
#include <mutex>

#include "oddsmith/story/vector/compiled_story.h"

namespace oddsmith::story::vector {

class CompiledStories {
 public:
  void vary(int constant);

  // `kept` is as for a Layout.
  std::shared_ptr<const CompiledStory> of(const Story& story, const std::vector<Expr>& kept = {});
  // The same, unless the run is so long that it repays programs for its very constants, which may do less.
  std::shared_ptr<const CompiledStory> to_play(const Story& story, std::uint64_t threads);

 private:
  struct Key {
    std::string target;
    std::vector<double> fixed_constants;
    Dials dials;
    std::vector<double> precision;

    bool operator==(const Key&) const = default;
  };

  std::mutex mutex_;
  Dials varied_;
  std::list<std::pair<Key, std::shared_ptr<const CompiledStory>>> compiled_;  // the oldest first
};

}  // namespace oddsmith::story::vector
