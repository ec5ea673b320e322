#include "tests/story/generated_world.h"

#include <fmt/format.h>

#include <cstdlib>
#include <vector>

#include "oddsmith/random/splitmix64.h"

namespace oddsmith::test {
namespace {

using Words = std::vector<std::string>;

class WorldWriter {
 public:
  WorldWriter(std::uint64_t seed, WorldShape shape)
      : random_(seed),
        verbs_(shape.verbs > 0 ? shape.verbs : 3 + below(5)),
        actors_(shape.actors >= 0 ? shape.actors : std::vector{0, 1, 2, 3, 3, 4, 5, 12}[below(8)]),
        discrete_(shape.discrete),
        storylets_(shape.storylets) {}

  std::string text() {
    text_ = "[constants]\nk = 0.5\n[bags]\ncoin = [0, 1]\nloot = [3, 1, 1, -2, 0.5]\n[variables]\n";
    const int variables = discrete_ ? 3 : 4 + below(6);
    for (int i = 0; i < variables; ++i) add_variable(i < 2 || actors_ == 0 ? 0 : below(3));
    if (storylets_) add_names();
    for (int i = 0; i < actors_; ++i) add_actor(i);
    visible_ = arities_.size();
    has_history_ = true;
    has_names_ = storylets_;
    if (storylets_) add_director();
    for (int i = 0; i < verbs_; ++i) add_verb(i);
    add_context();
    return text_;
  }

 private:
  int below(std::size_t count) { return static_cast<int>(random_() % count); }
  bool one_in(int count) { return below(count) == 0; }
  std::string any_of(const Words& words) { return words[below(words.size())]; }
  std::string verb() { return fmt::format("v{}", below(verbs_)); }
  std::string number() {
    if (!discrete_ && one_in(16)) return any_of({"20000001", "1e-9", "0.99999999", "(1 / 3)", "0.1"});
    return any_of({"0", "1", "2", "-1", "0.5", "-0.25", "0.3", "3", "k"});
  }
  std::string actor() {
    if (has_names_ && actors_ > 0 && one_in(5))
      return one_in(2) ? "victim" : filled(one_in(2) ? "rival[A]" : "if(mood == war, A, A)", 0);
    if (has_names_ && actors_ > 0 && !in_group_ && one_in(12)) return over_all("best(x: F)", 1);
    return actors_ > 0 && (words_.empty() || one_in(5)) ? fmt::format("a{}", below(actors_)) : any_of(words_);
  }

  // Fills each letter in capitals of a pattern from left to right, so the draws have one order anywhere.
  std::string filled(std::string_view pattern, int depth) {
    if (discrete_ && (pattern.starts_with("uniform") || pattern.starts_with("normal"))) pattern = "X";
    if (discrete_ && (pattern.starts_with("chance") || pattern.starts_with("roll")) && !one_in(3))
      pattern = "N";
    std::string result;
    for (const char c : pattern) {
      switch (c) {
        case 'F': result += formula(depth - 1); break;
        case 'C': result += condition(depth - 1); break;
        case 'A': result += actor(); break;
        case 'W': result += one_in(3) ? "any" : actor(); break;
        case 'V': result += one_in(12) ? "any" : verb(); break;
        case 'N': result += number(); break;
        case 'X': result += variable(); break;
        default: result += c;
      }
    }
    return result;
  }

  std::string over_all(std::string_view pattern, int depth) {
    in_group_ = true;
    words_.insert(words_.end(), 3, "x");
    const std::string text = filled(pattern, depth);
    words_.resize(words_.size() - 3);
    in_group_ = false;
    return text;
  }

  std::string variable() {
    if (visible_ == 0) return number();
    const int id = below(visible_);
    return fmt::format("w{}{}", id, filled(Words{"", "[A]", "[A, A]"}[arities_[id]], 0));
  }

  std::string formula(int depth) {
    if (has_names_ && depth > 0 && one_in(10))
      return filled(any_of({"twice(F)", "gap(F, F)", "half"}), depth);
    if (has_names_ && actors_ > 0 && !in_group_ && one_in(10))
      return over_all(any_of({"sum(x: F)", "min(x: F)", "max(x: F)", "any(x: C)", "all(x: C)"}), 1);
    if (depth > 0 && !one_in(4)) {
      static const Words common = {"(F + F)",     "(F - F)", "(F * F)",    "(N * F + N * F)",
                                   "(F - N * F)", "-F",      "if(C, F, F)"};
      static const Words rare = {"(F / F)",
                                 "abs(F)",
                                 "min(F, F)",
                                 "max(F, F, F)",
                                 "clamp(F, F, F)",
                                 "floor(F * 3)",
                                 "sqrt(F)",
                                 "exp(F)",
                                 "exp(100 * F)",
                                 "log(F)",
                                 "pow(F, F)",
                                 "pow(abs(F), N)",
                                 "bsum(F, F)",
                                 "bdiff(F, F)",
                                 "bproduct(F, F)",
                                 "blend(F, F, F)",
                                 "nudge(F, F)",
                                 "compensatory(F, F)",
                                 "compensatory(F, F, F)",
                                 "crucial(F, F)",
                                 "crucial(F, F, 0.3)",
                                 "uniform(F, F)",
                                 "normal(F, 0.5)",
                                 "chance(F)",
                                 "roll(clamp(F * 3, -1, 6), F + 3)",
                                 "C",
                                 "(1 / (F * 0) > 0)"};
      return filled(any_of(one_in(2) ? common : rare), depth);
    }
    if (has_history_ && one_in(5)) {
      const std::string call = filled(any_of({"count(V)", "count(V, W, W)", "happened(V, W, W)", "since(V)",
                                              "since(V, W, W)", "events / 9"}),
                                      0);
      return discrete_ && !one_in(12) ? "min(" + call + ", 2)" : call;
    }
    return filled(any_of({"X", "X", "X", "X", "X", "N", "uniform(-1, 1)", "normal(0, 0.4)", "chance(0.3)",
                          "roll(2, 3)"}),
                  0);
  }

  std::string condition(int depth) {
    if (has_names_ && one_in(12)) return "(mood != calm)";
    if (actors_ > 0 && one_in(4)) return filled(any_of({"(A != A)", "(A == A)", "is(A, tall)"}), 0);
    return filled(
        any_of({"(F < F)", "(F <= F)", "(F > F)", "(F >= F)", "(F == F)", "(F != F)", "F", "(not F < F)",
                depth > 0 ? "(C and C)" : "true", depth > 0 ? "(C or C)" : "chance(0.7)"}),
        depth);
  }

  void add(std::string_view pattern) { text_ += filled(pattern, discrete_ ? 2 : 3); }
  void maybe(int odds, std::string_view pattern) {
    if (one_in(odds)) add(pattern);
  }

  void enter_start(std::size_t id) {
    visible_ = id;
    words_ = std::vector<Words>{{}, {"self"}, {"self", "subject", "object"}}[arities_[id]];
  }

  void add_variable(int arity) {
    arities_.push_back(arity);
    enter_start(arities_.size() - 1);
    const int kind = discrete_ && !one_in(8) ? 4 - below(3) / 2 : below(discrete_ ? 6 : 8);
    text_ += fmt::format(
        "w{} = {{ per = '{}'{}", visible_, Words{"world", "actor", "pair"}[arity],
        Words{", range = [-1, 1]", ", range = [-1, 1]", ", range = [0, 5]",
              ", type = 'integer', range = [-2, 4]", ", type = 'flag'", ", range = [-inf, inf]",
              ", range = [-0.1, 1e8]", ", type = 'integer', range = [-5, 9007199254740992]"}[kind]);
    if (kind == 5 || (discrete_ && kind < 3) || one_in(2)) add(one_in(2) ? ", start = 'F'" : ", start = 'N'");
    maybe(4, ", fixed = true");
    text_ += " }\n";
  }

  void add_names() {
    text_ += "mood = { values = ['calm', 'tense', 'war'] }\n";
    if (actors_ > 0) text_ += "victim = { type = 'actor' }\n";
    if (actors_ > 0)
      text_ += "rival = { per = 'actor', type = 'actor', start = 'if(self == a0, victim, a0)' }\n";
    text_ += "[define]\nhalf = 'w0 / 2'\n'twice(a)' = 'a + a'\n'gap(a, b)' = 'abs(twice(a) - b - a)'\n";
  }

  void add_director() {
    text_ += fmt::format("[director]\nchoose = '{}'\n", any_of({"best", "uniform", "weighted", "softmax"}));
    add_effects("effects");
    maybe(3, "temperature = 'F'\n");
  }

  void add_effect() {
    if (!has_names_ || one_in(2))
      return add(
          any_of({"'X = F', ", "'X = F', ", "'X += F', ", "'X = draw(coin)', ", "'X = draw(loot)', "}));
    if (actors_ == 0 || one_in(5)) return add(any_of({"'mood = if(C, war, calm)', ", "'mood += 1', "}));
    if (one_in(3)) return add(any_of({"'victim = A', ", "'rival[A] = A', "}));
    text_ +=
        over_all(any_of({"'for x: X += F', ", "'for x if C: X = F', ", "'for x if C: X = draw(loot)', "}), 1);
  }

  void add_actor(int id) {
    text_ += fmt::format("[actors.a{}]\ntags = [{}]\n", id, id == 0 || one_in(2) ? "'tall'" : "");
    for (std::size_t variable = 0; variable < arities_.size(); ++variable) {
      if (arities_[variable] == 0 || one_in(2)) continue;
      enter_start(variable);
      const std::string start = one_in(3) ? filled("'F'", 2) : any_of({"0.7", "-3", "1"});
      text_ +=
          fmt::format("w{} = {}\n", variable,
                      arities_[variable] == 1 ? start : fmt::format("{{ a{} = {} }}", below(actors_), start));
    }
  }

  void add_effects(std::string_view key) {
    words_ = {"self", "subject", "object"};
    text_ += fmt::format("{} = [", key);
    for (int i = below(discrete_ ? 3 : 4); i > 0; --i) add_effect();
    text_ += "]\n";
  }

  void add_role(int verb_id, int id) {
    text_ += fmt::format("[[verbs.v{}.roles]]\nname = 'r{}'\n", verb_id, id);
    words_ = {"self", "self", "subject", "object"};
    maybe(2, one_in(4) ? "who = 'self == A'\n" : "who = 'C'\n");
    maybe(4, "pick = 'keenest'\n");
    text_ += fmt::format("choose = '{}'\n", any_of({"best", "best", "uniform", "weighted", "softmax"}));
    maybe(2,
          any_of({"temperature = 'F'\n", "temperature = 0\n", "temperature = inf\n", "temperature = 0.4\n"}));
    text_ += "options = [\n";
    for (int option = one_in(12) ? 14 : below(4); option >= 0; --option) {
      const bool has_verb = !storylets_ || !one_in(3);
      text_ += fmt::format("{{ name = 'o{}'", option) + (has_verb ? ", verb = '" + verb() + "'" : "");
      if (one_in(5)) {
        words_.insert(words_.end(), {"target", "target"});
        add(", among = 'C'");
      }
      maybe(3, ", when = 'C'");
      if (has_verb) maybe(5, !storylets_ ? ", object = 'A'" : actors_ > 0 ? ", object = 'rival[self]'" : "");
      if (storylets_ && one_in(2)) {
        text_ += ", effects = [";
        for (int i = below(2); i >= 0; --i) add_effect();
        text_ += "]";
      }
      if (!one_in(4)) add(", inclination = 'F'");
      text_ += " },\n";
      words_.resize(4);
    }
    text_ += "]\n";
  }

  void add_verb(int id) {
    text_ += fmt::format("[verbs.v{}]\n", id);
    add_effects("effects");
    maybe(2, "attraction = 'F'\n");
    maybe(8, "director = false\n");
    if (storylets_ && (id == 1 || one_in(2))) {
      add(any_of({"scene = { cooldown = 2, desirability = 'F' }\n", "scene = { priority = 1, when = 'C' }\n",
                  "scene = { priority = 'F', cooldown = 'N', desirability = 'N' }\n",
                  "scene = { desirability = 2 }\n"}));
    } else if (one_in(2) && id < 20) {
      add(any_of({"scene = {}\n", "scene = { when = 'C', desirability = 'F' }\n",
                  "scene = { desirability = 'F', once = true }\n"}));
    }
    if (id > 0 && one_in(6)) return add("ending = true\n");
    for (int role = id == 0 ? 1 : below(4) - 1; role >= 0; --role) add_role(id, role);
  }

  void add_context() {
    text_ += "[contexts.opening]\n";
    if (!one_in(6)) text_ += "verb = 'v0'\n";
    words_ = {"self"};
    maybe(2, "subject = 'C or chance(0.3)'\n");
    words_ = {"self", "subject"};
    maybe(2, actors_ > 0 && one_in(3) ? "object = 'a0'\n" : "object = 'C or chance(0.3)'\n");
    add_effects("set");
    if (one_in(2))
      text_ += fmt::format("history = [['v0', 'object', 'subject'], ['{}', 'subject', 'object']]\n", verb());
    maybe(2, "require = 'C and chance(0.1) or chance(0.05)'\n");
  }

  SplitMix64 random_;
  int verbs_;
  int actors_;
  bool discrete_;
  bool storylets_;
  bool has_names_ = false;  // formulas may use what add_names() declares
  bool in_group_ = false;
  std::vector<int> arities_;
  std::size_t visible_ = 0;  // variables that a formula may read here
  Words words_;              // for actors, likewise
  bool has_history_ = false;
  std::string text_;
};

}  // namespace

std::string generated_world(std::uint64_t seed, WorldShape shape) { return WorldWriter(seed, shape).text(); }

story::World with_players(story::World world, std::uint64_t seed) {
  for (int verb = 0; verb < world.place_count(); ++verb) {
    for (std::size_t role = 0; role < world.verbs[verb].roles.size(); ++role)
      world.verbs[verb].roles[role].is_player = world.places[verb].roles[role].is_player = ++seed % 3 != 0;
  }
  return world;
}

std::uint64_t world_count(std::uint64_t by_default) {
  const char* const wanted = std::getenv("ODDSMITH_WORLDS");
  return wanted != nullptr ? std::strtoull(wanted, nullptr, 10) : by_default;
}

}  // namespace oddsmith::test
