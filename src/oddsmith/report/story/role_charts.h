// One role of a quicktest. An option has the same colour in all of its charts.
#pragma once

#include "oddsmith/report/html/charts.h"
#include "oddsmith/report/story/quicktest.h"

namespace oddsmith::report::html {

class RoleCharts {
 public:
  // `place` is the role's in the run.
  RoleCharts(const run::QuicktestResult& run, std::size_t place);

  std::string name() const;
  // "dance 49%, rebuff 43%, slap 7.8%"
  std::string shares_text() const;
  // Of the plain pie: the options, then none and nobody.
  const std::vector<std::uint64_t>& counts() const { return counts_; }
  // Null without pins.
  const story::Sensitivity* sensitivity() const;

  // Largest first, as its note names them.
  Bar in_one_bar() const;
  Html all() const;

 private:
  std::vector<Part> parts(const std::vector<std::uint64_t>& counts) const;
  std::string leaders_text(const std::vector<std::uint64_t>& counts, std::size_t most) const;
  Html keys() const;
  Html main_pie() const;
  Html influence() const;
  Html pinned_pies() const;
  Html beside_play() const;

  const run::QuicktestResult& run_;
  const story::World& world_;
  std::size_t place_;
  const story::RoleTally& tally_;
  const story::Role& role_;
  std::vector<std::uint64_t> counts_;
  std::vector<Colour> colours_;  // as counts_
  std::vector<bool> is_listed_;  // every option; none and nobody only if they ever happen
};

}  // namespace oddsmith::report::html
