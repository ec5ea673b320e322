#include "tests/ink/generated_story.h"

#include <map>
#include <random>

namespace oddsmith::ink {
namespace {

// A grammar. `$x` is a symbol, and `@` a new word. A rule that starts with `!` is only for large stories.
// The first rule of each symbol ends the recursion.
const std::map<char, std::vector<std::string_view>> rules = {
    {'d', {"1", "0", "2", "3"}},
    {'v', {"a", "b", "t"}},
    {'k', {"k0", "k1", "k2", "k1.more", "!k3", "!k4", "!k4.more"}},
    // A whole number.
    {'n',
     {"$d",
      "$v",
      "$v",
      "$v",
      "$d",
      "top",
      "($n + $n)",
      "($n - $n)",
      "($n * $n)",
      "($n / 2)",
      "($n % 3)",
      "MIN($n, $n)",
      "MAX($n, $n)",
      "(-$v)",
      "RANDOM(0, 2)",
      "LIST_COUNT($l)",
      "LIST_VALUE($l)",
      "twice($n)",
      "sum($d)",
      "outside($n)",
      "INT($f)",
      "CHOICE_COUNT()",
      "!$k",
      "!TURNS()",
      "!TURNS_SINCE(-> $k)",
      "!READ_COUNT(next)",
      "!RANDOM(-5, 100)",
      "!unknown()"}},
    {'f', {"0.5", "($n * 0.25)", "FLOAT($v)", "FLOOR($f)", "CEILING($f)", "($f + $f)", "POW(2.0, $d)"}},
    // A condition.
    {'c', {"$v > 0",       "$n < $n",      "$n == $n", "$n != $n",      "$n >= $n",
           "($c) && ($c)", "($c) or ($c)", "not ($c)", "$l ? $l",       "$l !? $l",
           "$l < $l",      "$l == $l",     "not bag",  "not flag",      "RANDOM(1, 3) == 1",
           "$s == $s",     "$s ? \"w\"",   "$f <= $n", "next == -> $k", "!not $k"}},
    // A list.
    {'l',
     {"bag", "bag", "(red)", "(green, big)", "(red, blue)", "($l + $l)", "($l - $l)", "($l ^ $l)",
      "LIST_ALL(bag)", "LIST_INVERT(bag)", "LIST_MIN($l)", "LIST_MAX($l)", "LIST_RANDOM($l)", "Hue($d)",
      "(Hue + 1)", "LIST_RANGE($l, 1, 2)"}},
    // A string.
    {'s',
     {"name", "\"w\"", "\"\"", "\"{$n}\"", "\"{speak($n)}\"", "(\"w\" + $n)", "!\"{$l}\"", "!\"{&w|x}\"",
      "!(name + \"{speak($d)}\")"}},
    // Words in a line.
    {'w',
     {"@", "@", "@ $w", "{$n}", "{$l}", "{$s}", "{$f}", "{($c):@|@}", "{($c):$w}", "{flag:@}", "{bag:@}",
      "!{$k:@}", "@ {speak($n)}", "{bump($v)}@", "!{@|$w|@}", "!{&@|$w}", "!{!$w|@}", "!{~@|@|$w}",
      "!{~{bump(a)}|{bump(b)}|@}"}},
    // A statement that leaves `t` the only temp.
    {'e',
     {"@\n",
      "@ $w\n",
      "@ $w <>\n",
      "<> $w\n",
      "@ $w # @\n",
      "~ $v = $n % 3\n",
      "~ $v = $n % 3\n",
      "~ flag = $c\n",
      "~ bag = $l\n",
      "~ bag += $l\n",
      "~ bag -= $l\n",
      "~ bump($v)\n",
      "~ relay($v)\n",
      "~ keep(bag, $l)\n",
      "~ next = -> $k\n",
      "~ speak($n)\n",
      "{ $c:\n$e- else:\n$e}\n",
      "{ $n:\n- 0:\n$e- 1:\n$e- else:\n$e}\n",
      "!~ name = $s\n",
      "!~ $v++\n",
      "!~ $v += $n\n",
      "!~ Hue = Hue($d)\n",
      "!{ shuffle:\n- @\n$e- @\n$e- @\n}\n",
      "!{ stopping:\n- @\n$e- @\n$e}\n",
      "!{ shuffle once:\n- @\n$e- @\n}\n"}},
    // A statement of a knot.
    {'p',
     {"$e", "$e", "$e", "$e", "$e", "$e", "$e", "$e", "$e", "-> passage($n % 3) ->\n", "-> detour($v) ->\n",
      "$x"}},
    // What is rare.
    {'x',
     {"~ a = 2 / $v\n", "{($c): -> spin}\n", "{($c): -> END}\n", "{($c): -> $k}\n", "{($c): -> $k}\n",
      "~ b = RANDOM(1, $v) % 3\n", "!~ SEED_RANDOM($n)\n", "!~ SEED_RANDOM($d)\n", "!{($c): {sum(-1)}}\n",
      "-> passage(1) -> detour(a) ->\n"}},
    // Where a knot goes.
    {'g', {"-> $k\n", "-> $k\n", "-> $k\n", "-> $k\n", "-> $k\n", "-> next\n", "-> next\n", "-> $k\n", "$z"}},
    {'z', {"-> END\n", "-> END\n", "-> DONE\n", "->->\n", "@\n"}},
    // A choice.
    {'o',
     {"+ [@]\n$p", "+ @[@] $w\n$p$g", "* @ $w\n$p", "* {$c} [@ $w]\n$p$g", "+ {$c} {$c} @\n$p", "* (@) @\n$p",
      "+ [@]\n* * @\n$e+ + {$c} [@]\n$e+ + ->\n- - @ {t}\n"}},
    {'a', {"", "", "+ ->\n$p$g", "* {$c} ->\n$p", "+ [@]\n$g"}},
    {'h', {"", "", "<- aside($n % 3)\n~ t = $n % 3\n", "<- aside(t)\n<- loan($v)\n~ bump(t)\n"}},
    {'B',
     {"~ temp t = $d\n$p$p$h$o$o+ {$c} [@]\n$a- @ {t}\n$p$g",
      "!~ temp t = $d\n$p$p$p$p$h$o$o$o$a- (@) @\n$p$h$o$o$a- @\n$p$g",
      "~ temp t = $d\n$p$p<- aside(t)\n$h+ [@]\n$g"}},
};

constexpr std::string_view common_part = R"(LIST Hue = (red), green, blue
LIST Bulk = tiny, big = 5
CONST top = $d
VAR a = $d
VAR b = $d
VAR flag = false
VAR bag = (green, tiny)
VAR name = "w"
VAR next = -> k2
EXTERNAL outside(x)
EXTERNAL unknown()
-> k0
== k0
$B== k1
$B= more
$B== k2
$B== passage(t)
$e{($c): ->-> $k}
+ [@]
$e* @ {t}
$e- ->->
== detour(ref lent)
~ temp t = lent
$e-> passage(t) ->
$e~ bump(lent)
->->
== aside(t)
$e* [@ {t}]
$e@ {t}
$g+ {$c} [@]
@ {t}
$g== loan(ref lent)
+ [@]
~ bump(lent)
@ {lent}
$g== spin
~ temp t = 0
- (again) @
~ bump(t)
{t != a + b: -> again}
-> $k
== function twice(x)
~ return x * 2
== function sum(x)
{x == 0:
~ return 0
}
~ return x + sum(x - 1)
== function outside(x)
~ return x + $d
== function speak(x)
{x > 1: @|w}
{x == 0:
@
}
== function bump(ref x)
~ x = (x + 1) % 3
== function relay(ref x)
~ temp y = x
~ bump(y)
~ bump(x)
~ b = y
== function keep(ref x, y)
~ x = x ^ y
)";

class Writer {
 public:
  Writer(std::uint32_t seed, StorySize size) : random_(seed), size_(size) {}

  std::string expand(std::string_view form, int depth = 0) {
    std::string text;
    for (std::size_t i = 0; i < form.size(); ++i) {
      if (form[i] == '$')
        text += expand(rule_for(form[++i], depth), depth + 1);
      else if (form[i] == '@')
        text += "w" + std::to_string(words_++);
      else
        text += form[i];
    }
    return text;
  }

 private:
  std::string_view rule_for(char symbol, int depth) {
    constexpr int deepest = 6;
    const std::vector<std::string_view>& forms = rules.at(symbol);
    const bool is_leaf = symbol == 'd' || symbol == 'v' || symbol == 'k';
    if (depth >= deepest && !is_leaf) return forms[0];
    for (;;) {
      const std::string_view form = forms[random_() % forms.size()];
      if (!form.starts_with('!')) return form;
      if (size_ == StorySize::large) return form.substr(1);
    }
  }

  std::mt19937 random_;
  StorySize size_;
  int words_ = 0;
};

}  // namespace

GeneratedStory generated_story(std::uint32_t seed, StorySize size) {
  Writer writer(seed, size);
  GeneratedStory story = {writer.expand(common_part), {"a + 2 * b", "bag ? red", "twice(LIST_COUNT(bag))"}};
  if (size == StorySize::large) {
    story.source += writer.expand("== k3\n$B== k4\n$B= more\n$B");
    story.measures.push_back(writer.expand("$k + TURNS_SINCE(-> $k) / a"));
    story.measures.emplace_back("RANDOM(1, 6) + TURNS()");
  }
  return story;
}

}  // namespace oddsmith::ink
