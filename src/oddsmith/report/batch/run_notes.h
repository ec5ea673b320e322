// What a table of many story runs has no room for, and must not hide: arithmetic faults, endings that were
// never seen, claims that did not hold, and who played.
#pragma once

#include <map>
#include <set>

#include "oddsmith/report/html/page.h"
#include "oddsmith/report/json.h"

namespace oddsmith::report {

class RunNotes {
 public:
  // Runs of one `name` are one test at several `constants`. A result that is not a story's adds nothing.
  void add(const std::string& name, const Json& constants, const Json& result);
  // Only its faults and claims, for a report that has room for the rest.
  void add_flaws(const std::string& name, const Json& constants, const Json& result);

  // Empty if there is nothing to say.
  std::string text() const;
  std::vector<html::Finding> findings() const;

 private:
  // Things that were said of some runs, in the order in which they first came.
  class Remarks {
   public:
    void add(const std::string& subject, const std::string& run, const std::string& detail = "");
    std::size_t size() const { return remarks_.size(); }
    std::vector<std::string> sentences(bool names_first_run = true) const;

   private:
    struct Remark {
      std::string subject, first_run, detail;
      std::size_t runs = 0;
    };
    std::vector<Remark> remarks_;
    std::map<std::string, std::size_t> places_;
  };
  struct Endings {
    std::set<std::string> seen, missed;
  };

  void add_faults(const std::string& run, const Json& faults, std::string_view item);
  void add_player(const std::string& run, const Json& player);
  std::vector<std::string> unseen_sentences() const;

  Remarks failed_, undecided_, unrefuted_, faults_, players_, habits_;
  std::map<std::string, Endings> endings_;  // by the runs' name, and any player who has an aim
};

}  // namespace oddsmith::report
