// What a line holds: text, tags, glue, diverts, and logic in braces.
#include <array>
#include <utility>

#include "oddsmith/ink/compile/parser.h"

namespace oddsmith::ink::compile {

using Kind = Node::Kind;

void trim_end(Node& group) {
  for (Nodes& parts = group.parts; !parts.empty() && parts.back().kind == Kind::text; parts.pop_back()) {
    std::string& text = parts.back().text;
    text.erase(text.find_last_not_of(" \t") + 1);
    if (!text.empty()) return;
  }
}

void Parser::end_tag(Node& group) {
  if (std::exchange(is_in_tag_, false) && group) group.parts.push_back(node(Kind::tag_end));
}

Node Parser::content() {
  const std::size_t start = in_.position;
  in_.take_spaces();
  if (in_.at("~")) in_.fail("'~' is for logic on a line of its own; within a line, use { }");
  in_.position = start;

  Node found = node(Kind::group);
  Nodes& parts = found.parts;
  while (true) {
    if (Node words = text()) parts.push_back(std::move(words));
    if (in_.at("{")) {
      parts.push_back(braces());
    } else if (in_.take("<>")) {
      parts.push_back(node(Kind::glue));
    } else if (in_.take("#")) {
      if (is_in_string_) in_.fail("a string cannot hold a tag; for a hash sign, write \\#");
      // Two tags in a row do not make a line of tags alone.
      const bool follows_tag = std::exchange(is_in_tag_, true);
      parts.push_back(follows_tag
                          ? Node{Kind::group, in_.spot(), "", {node(Kind::tag_end), node(Kind::tag_start)}}
                          : node(Kind::tag_start));
      in_.take_spaces();
    } else {
      break;
    }
  }
  if (Node arrows = is_in_choice_ ? Node() : diverts()) {
    end_tag(found);
    if (!parts.empty() && parts.back().kind == Kind::text) {
      std::string& words = parts.back().text;
      words.erase(words.find_last_not_of(" \t") + 1).push_back(' ');
    }
    std::ranges::move(arrows.parts, std::back_inserter(parts));
  }
  return parts.empty() ? Node() : found;
}

Node Parser::text() {
  Node found = node(Kind::text);
  const std::string_view rest = in_.rest();
  std::size_t length = 0;
  for (; length < rest.size(); ++length) {
    const char c = rest[length], next = length + 1 < rest.size() ? rest[length + 1] : '\0';
    const bool is_bracket = is_in_string_ ? c == '"' : is_in_choice_ && (c == '[' || c == ']');
    const bool is_arrow = (c == '-' && next == '>') || (c == '<' && (next == '-' || next == '>'));
    if (is_bracket || is_arrow || c == '{' || c == '}' || c == '|' || c == '\n' || c == '#') break;
    if (c == '\\' && length + 1 < rest.size()) ++length;
    found.text += rest[length];
  }
  in_.position += length;
  return length == 0 ? Node() : found;
}

Node Parser::braces() {
  const Nesting nesting(*this);
  const bool was_in_string = is_in_string_, was_in_tag = is_in_tag_;
  Node found = node(Kind::group);
  in_.take("{");
  in_.take_spaces();
  found.parts.push_back(inside_braces());
  in_.take_spaces();
  if (!in_.take("}")) {
    if (in_.spot() == found.spot) in_.fail_expecting("'}'");
    throw SyntaxError{found.spot, "this '{' is never closed"};
  }
  is_in_string_ = was_in_string;
  if (!was_in_tag) end_tag(found);
  return found;
}

Node Parser::inside_braces() {
  if (const int flags = attempt([this] { return sequence_annotation(); })) {
    Node found = sequence(flags);
    if (found.parts.empty()) in_.fail_expecting("the elements of a sequence");
    return found;
  }
  if (Node query = condition()) return conditional(std::move(query));
  const std::size_t start = in_.position;
  if (in_.take_newline()) {
    in_.position = start;
    return conditional({});
  }
  if (Node found = attempt([this] {
        Node elements = sequence(flag::stopping);
        return elements.parts.size() > 1 ? elements : Node();
      })) {
    return found;
  }
  Node found = node(Kind::print);
  found.parts.push_back(expected_expression("a value, a condition or a sequence within { }"));
  return found;
}

int Parser::sequence_annotation() {
  constexpr std::array<std::string_view, 4> words = {"stopping", "cycle", "shuffle", "once"};
  constexpr std::string_view signs = "$&~!";
  int flags = 0;
  for (const char sign : in_.take_run_of(signs)) flags |= 1 << signs.find(sign);
  if (flags == 0) {
    const auto take_word = [this](std::string_view word) { return in_.take_keyword(word); };
    for (auto word = words.begin(); (word = std::ranges::find_if(words, take_word)) != words.end();
         in_.take_spaces())
      flags |= 1 << (word - words.begin());
    if (flags == 0 || !in_.take(":")) return 0;
  }
  const int order = flags & ~flag::shuffle;
  if (flags != flag::cycle && order != 0 && order != flag::stopping && order != flag::once)
    in_.fail("a sequence cannot be of these kinds at once; 'shuffle' goes only with 'once' or 'stopping'");
  return flags;
}

Node Parser::sequence(int flags) {
  Node found = node(Kind::sequence);
  found.flags = flags;
  if (in_.take_newline()) {
    while (attempt([this] { return in_.take_blank_lines(), in_.take_spaces(), in_.take_dash(); })) {
      Node element = node(Kind::group);
      in_.take_spaces();
      element.parts = block();
      if (!element.parts.empty()) element.parts.insert(element.parts.begin(), node(Kind::text, "\n"));
      found.parts.push_back(std::move(element));
    }
    return found;
  }
  do {
    found.parts.push_back(content());
  } while (in_.take("|"));
  if (found.parts.size() == 1 && !found.parts[0]) found.parts.clear();
  return found;
}

Node Parser::condition() {
  return attempt([this] {
    Node found = expression();
    return found && in_.take(":") ? found : Node();
  });
}

Node Parser::branch() {
  Node found = node(Kind::branch);
  in_.take_spaces();
  if (attempt([this] { return in_.take("else") && (in_.take_spaces(), in_.take(":")); }))
    found.flags = flag::is_else;
  found.parts.push_back(found.has(flag::is_else) ? Node() : condition());
  found.parts.push_back({Kind::line, found.spot});
  std::ranges::move(block(), std::back_inserter(found.parts));
  return found;
}

Node Parser::conditional(Node query) {
  Node found = node(Kind::conditional);
  const bool has_query = static_cast<bool>(query);
  Nodes& parts = found.parts;
  parts.push_back(std::move(query));
  const auto add_branch = [&](Nodes content, int flags) {
    content.insert(content.begin(), Node());
    parts.push_back({Kind::branch, found.spot, "", std::move(content), {}, flags});
  };
  if (!in_.take_newline()) {
    add_branch(content().parts, flag::is_inline);
    if (Node otherwise = in_.take("|") ? content() : Node())
      add_branch(std::move(otherwise.parts), flag::is_inline | flag::is_else);
    if (in_.at("|")) in_.fail("a condition has at most two alternatives, with one '|' between them");
    return found;
  }

  const auto take_bullet = [this] {
    return attempt([this] { return in_.take_blank_lines(), in_.take_spaces(), in_.take_dash(); });
  };
  const bool has_bullets = take_bullet();
  if (!has_bullets && !has_query) in_.fail_expecting("a branch, such as '- x > 0:'");
  if (!has_bullets) add_branch(block(), 0);
  for (bool has_more = has_bullets || take_bullet(); has_more; has_more = take_bullet())
    parts.push_back(branch());
  if (has_query && parts.size() == 2 && parts[1].has(flag::is_else)) {
    add_branch({}, 0);
    std::swap(parts[1], parts[2]);
  }

  bool is_switch = false;
  for (std::size_t i = 1; i < parts.size(); ++i) {
    Node& each = parts[i];
    const bool has_own = static_cast<bool>(each.parts[0]), is_last = i + 1 == parts.size();
    if (has_own && !has_bullets)
      problems_.add(each.spot, "only '- else:' can follow the content of a condition");
    if (!has_own && !is_last && (!has_query || parts.size() > 3))
      problems_.add(each.spot, "only the last branch can be without a condition; is a ':' missing?");
    if (!has_own && !has_query && parts.size() == 2) problems_.add(each.spot, "this block has no condition");
    if (has_query && (has_own || (is_switch && is_last))) each.flags |= flag::matches_query;
    if (!has_own && (i > 1 || !has_query)) each.flags |= flag::is_else;
    is_switch = is_switch || has_own;
  }
  return found;
}

Node Parser::destination(Kind kind) {
  in_.take_spaces();
  Node found = node(kind, path());
  if (found.text.empty()) return {};
  in_.take_spaces();
  found.parts = arguments().value_or(Nodes());
  in_.take_spaces();
  return found;
}

// A group, which is empty for a choice's bare arrow.
Node Parser::diverts() {
  return attempt([this] {
    in_.take_spaces();
    if (!in_.at("<-") && !in_.at("->")) return Node();
    Node found = node(Kind::group);
    Nodes& parts = found.parts;
    if (in_.take("<-")) {
      if (!parts.emplace_back(destination(Kind::thread))) in_.fail_expecting("a knot to start as a thread");
      return found;
    }
    end_tag(found);
    for (bool is_first = true; in_.take("->"); is_first = false) {
      if (!is_first) parts.back().kind = Kind::tunnel;
      if (in_.take("->")) {
        Node onward = destination(Kind::tunnel_return);
        parts.push_back(onward ? std::move(onward) : node(Kind::tunnel_return));
        in_.take("->");
        break;
      }
      Node next = destination(Kind::divert);
      if (!next && is_first && !is_in_choice_) in_.fail_expecting("a knot after '->'");
      if (!next) break;
      parts.push_back(std::move(next));
    }
    return found;
  });
}

}  // namespace oddsmith::ink::compile
