// Looks into a wavefront's threads with small programs of its own, so that it costs nothing when absent.
#pragma once

#include "oddsmith/story/vector/thread_programs.h"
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
  std::vector<Term> end_terms;

  Probes(const ThreadPrograms& programs, const Watch& watch);
};

class Watcher {
 public:
  Watcher(const Probes& probes, Watch empty) : seen(std::move(empty)), probes_(probes) {}

  // For the first `lanes` tickets, whose choices are in the result column.
  void see_choices(RoleRef role, formula::Bindings bindings, std::size_t lanes);
  void see_end(const Outcome& outcome, formula::Bindings bindings, std::size_t lanes);

  Watch seen;
  std::uint64_t values_seen = 0;

 private:
  void sum_up(const std::vector<Probes::Term>& terms, formula::Bindings bindings, std::size_t lanes,
              std::vector<stats::Summary>& summaries);

  const Probes& probes_;
  formula::Machine machine_;
  std::vector<std::uint32_t> reactors_, values_;
};

}  // namespace oddsmith::story::vector
