#include "oddsmith/report/batch/tidy_rows.h"

namespace oddsmith::report {
namespace {

// `where` has the columns that several rows share.
struct TidyRows {
  const std::function<void(const Json&)>& take;

  // The interval is the "ci" of `source`, if it has one.
  void add(Json where, const Json& cells, const Json& source = Json::object()) const {
    where.update(cells);
    if (const auto interval = source.find("ci"); interval != source.end() && interval->is_array()) {
      where["low"] = interval->at(0);
      where["high"] = interval->at(1);
    }
    take(where);
  }

  // An exact one has no count.
  void add_share(const Json& where, const Json& kind, const Json& share) const {
    add(where,
        {{"kind", kind},
         {"item", share.at("name")},
         {"count", share.value("count", Json())},
         {"value", share.at(share.contains("probability") ? "probability" : "share")}},
        share);
  }

  void add_faults(const Json& where, const Json& faults) const {
    for (const Json& fault : faults)
      add(where, {{"kind", "fault"},
                  {"item", fault.at("name")},
                  {"term", fault.at("formula")},
                  {"count", fault.value("count", Json())}});
  }

  void add_claims(const Json& where, const Json& claims) const {
    for (const Json& claim : claims) {
      const Json& verdict = claim.at("verdict");
      const char* const kind = verdict == "holds" ? "held" : verdict == "fails" ? "failed" : "undecided";
      add(where,
          {{"kind", kind},
           {"item", claim.at("name")},
           {"count", claim.value("samples_needed", Json())},
           {"value", claim.at("observed")}},
          claim);
    }
  }

  void add_player(const Json& where, const Json& result) const {
    if (!result.contains("player")) return;
    const Json& player = result.at("player");
    add(where,
        {{"kind", "player"},
         {"item", player.at("name")},
         {"term", player.at("method")},
         {"value", player.value("value", Json())}},
        player);
  }

  void add_outcomes(const Json& where, const Json& result) const {
    add_player(where, result);
    for (const Json& outcome : result.at("outcomes")) add_share(where, outcome.at("kind"), outcome);
    for (const Json& ending : result.at("unseen_endings")) add_share(where, "ending", ending);
    add_faults(where, result.at("faults"));
  }

  void add_measures(const Json& where, const Json& measures) const {
    for (const Json& measure : measures) {
      const Json count = measure.value("count", Json());
      add(where,
          {{"kind", "measure"},
           {"item", measure.at("name")},
           {"count", count},
           {"value", measure.at("mean")}},
          measure);
      for (const auto& [level, value] : measure.at("percentiles").items())
        add(where, {{"kind", "percentile"},
                    {"item", measure.at("name")},
                    {"level", level},
                    {"count", count},
                    {"value", value}});
    }
  }
};

void add_quicktest_rows(const TidyRows& rows, const Json& result) {
  for (const Json& role : result.at("roles")) {
    Json where = {{"role", role.at("name")}, {"samples", role.at("samples")}};
    for (const Json& share : role.at("options")) rows.add_share(where, "option", share);
    rows.add_faults(where, role.at("faults"));
    for (const Json& pin : role.at("pinned")) {
      where.update({{"term", pin.at("term")}, {"level", pin.at("level")}});
      for (const Json& share : pin.at("options")) rows.add_share(where, "pinned", share);
    }
  }
}

void add_threadtest_rows(const TidyRows& rows, const Json& result) {
  const Json where = {{"samples", result.at("samples")}};
  rows.add_outcomes(where, result);
  for (const Json& verb : result.at("verbs")) {
    const double a_thread = verb.at("count").get<double>() / result.at("samples").get<double>();
    rows.add(where,
             {{"kind", "verb"}, {"item", verb.at("name")}, {"count", verb.at("count")}, {"value", a_thread}});
  }
  for (const char* item : {"mean", "median", "max"}) {
    rows.add(where, {{"kind", "length"}, {"item", item}, {"value", result.at("lengths").at(item)}});
  }
  rows.add_measures(where, result.at("measures"));
  rows.add_claims(where, result.at("expectations"));
  if (!result.contains("rare")) return;
  const Json& rare = result.at("rare");
  rows.add(where,
           {{"kind", "rare"},
            {"item", rare.at("name")},
            {"term", rare.at("method")},
            {"count", rare.at("successes")},
            {"value", rare.at("probability")}},
           rare);
}

void add_exact_rows(const TidyRows& rows, const Json& result) {
  const Json where = Json::object();
  rows.add_outcomes(where, result);
  rows.add(where, {{"kind", "length"}, {"item", "mean"}, {"value", result.at("expected_length")}});
  rows.add_measures(where, result.at("measures"));
  rows.add_claims(where, result.at("expectations"));
}

void add_compare_rows(const TidyRows& rows, const Json& result) {
  Json where = {{"samples", result.at("samples")}};
  rows.add(where,
           {{"kind", "verdict"}, {"item", result.at("verdict")}, {"count", result.at("failures").size()}});
  for (const char* list : {"outcomes", "measures"}) {
    for (const Json& figure : result.at(list)) {
      where.update({{"term", figure.value("kind", "measure")}, {"item", figure.at("name")}});
      for (const char* side : {"old", "new"}) rows.add(where, {{"kind", side}, {"value", figure.at(side)}});
      rows.add(where, {{"kind", "change"}, {"value", figure.at("change")}}, figure);
    }
  }
}

void add_tune_rows(const TidyRows& rows, const Json& result) {
  const Json where = {{"samples", result.at("samples")}};
  rows.add_player(where, result);
  for (const auto& [name, value] : result.at("constants").items())
    rows.add(where, {{"kind", "constant"}, {"item", name}, {"value", value}});
  rows.add_claims(where, result.at("targets"));
  rows.add_faults(where, result.at("faults"));
}

void add_reach_rows(const TidyRows& rows, const Json& result) {
  for (const Json& target : result.at("targets"))
    rows.take({{"kind", target.at("status")},
               {"item", target.at("name")},
               {"term", target.at("route")},
               {"value", target.value("length", Json())}});
}

void add_generator_rows(const TidyRows& rows, const Json& result) {
  for (const Json& generator : result.at("generators")) {
    rows.take({{"kind", "verdict"},
               {"term", generator.at("name")},
               {"item", generator.at("verdict")},
               {"count", generator.at("failures")},
               {"samples", generator.at("bytes")},
               {"value", generator.at("p")}});
  }
}

void add_battery_rows(const TidyRows& rows, const Json& result) {
  const Json where = {{"samples", result.at("bytes")}};
  rows.add(where, {{"kind", "verdict"}, {"item", result.at("verdict")}, {"value", result.at("p")}});
  for (const char* kind : {"p", "p_adjusted"}) {
    for (const Json& test : result.at("tests"))
      rows.add(where, {{"kind", kind}, {"item", test.at("name")}, {"value", test.at(kind)}});
  }
}

void add_table_sweep_rows(const TidyRows& rows, const Json& result) {
  for (const Json& setting : result.at("settings")) {
    Json where = {{"samples", result.at("samples")}};
    for (const char* key : {"shift", "hot", "explode"}) where[key] = setting.at(key);
    for (const Json& share : setting.at("outcomes")) rows.add_share(where, "fate", share);
    for (const char* item : {"mean_life", "longest_cycle"}) {
      rows.add(where, {{"kind", "generations"}, {"item", item}, {"value", setting.at(item)}});
    }
  }
}

}  // namespace

void for_each_tidy_row(const Json& result, const std::function<void(const Json& row)>& take) {
  constexpr std::pair<std::string_view, void (*)(const TidyRows&, const Json&)> by_command[] = {
      {"compare", add_compare_rows},
      {"exact", add_exact_rows},
      {"quicktest", add_quicktest_rows},
      {"reach", add_reach_rows},
      {"rng compare", add_generator_rows},
      {"rng test", add_battery_rows},
      {"table sweep", add_table_sweep_rows},
      {"threadtest", add_threadtest_rows},
      {"tune", add_tune_rows}};
  const std::string command = result.at("command");
  for (const auto& [name, add_rows] : by_command) {
    if (name == command) add_rows({take}, result);
  }
}

}  // namespace oddsmith::report
