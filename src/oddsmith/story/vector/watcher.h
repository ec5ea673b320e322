// Looks into a wavefront's threads with small programs of its own, so that it costs nothing when absent.
#pragma once

#include "oddsmith/story/vector/compiled_story.h"
#include "oddsmith/story/watch.h"

namespace oddsmith::story::vector {

struct Probes {
  struct Term {
    formula::Program value;  // NaN where there is none
    int candidates = 1;
  };
  struct OfRole {
    formula::Program reactor;  // -1 for nobody
    std::vector<Term> terms;
  };

  std::multimap<int, std::size_t> roles_of_verb;  // places in Watch::roles
  std::vector<OfRole> roles;
  std::vector<formula::Program> end_terms;

  std::vector<std::size_t> end_of_tag;  // its place in Watch::ends, or their number

  Probes(const Story& story, const Layout& layout, const Watch& watch);
};

class Watcher {
 public:
  Watcher(const Probes& probes, Watch empty);

  // For threads of one station, whose exits are in the result column.
  void see_choices(const Station& station, formula::Bindings bindings, std::size_t lanes);
  // For threads whose tags are their outcomes, with one past the last for a loopybooby.
  void see_ends(const formula::Bindings& bindings, std::size_t lanes);

  Watch seen() &&;

  std::uint64_t values_seen = 0;

 private:
  void sum_up(const std::vector<Probes::Term>& terms, formula::Bindings bindings, std::size_t lanes,
              std::vector<stats::Summary>& summaries);

  Watch seen_;
  const Probes& probes_;
  formula::Machine machine_;
  std::vector<std::uint32_t> reactors_, values_;
  std::vector<std::vector<float>>
      unsummed_;  // by end, then by term: a summary takes many at once much faster
};

}  // namespace oddsmith::story::vector
