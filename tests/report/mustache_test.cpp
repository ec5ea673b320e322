#include "oddsmith/report/html/mustache.h"

#include <gtest/gtest.h>

namespace oddsmith::report::html {
namespace {

TEST(Mustache, EscapesTextAndNeverReadsItAsATag) {
  EXPECT_EQ(filled("{{a}}|{{{b}}}|{{none}}", {{"a", "<'&\">{{b}}"}, {"b", Html{"<i>{{a}}</i>"}}}),
            "&lt;&apos;&amp;&quot;&gt;{{b}}|<i>{{a}}</i>|");
}

TEST(Mustache, RepeatsASectionForEachItemAndSkipsItForNone) {
  const std::vector<Fields> rows = {{{"name", "a"}, {"is_on", true}}, {{"name", "b"}, {"is_on", false}}};
  EXPECT_EQ(filled("<\n{{#rows}}\n{{name}}{{unit}}{{#is_on}}+{{/is_on}}{{^is_on}}-{{/is_on}}\n{{/"
                   "rows}}\n>{{#no}}x{{/no}}",
                   {{"rows", rows}, {"unit", "%"}, {"no", std::vector<Fields>()}}),
            "<\na%+\nb%-\n>");
}

TEST(Mustache, RefusesWhatIsLeftOpen) {
  for (const char* form : {"{{a", "{{{a}}", "{{#a}}x"})
    EXPECT_THROW(filled(form, {}), std::logic_error) << form;
}

}  // namespace
}  // namespace oddsmith::report::html
