#include "oddsmith/io/records/shuffles/shuffle_rows.h"

#include <fmt/ranges.h>

#include <cstring>

#include "oddsmith/base/error.h"
#include "oddsmith/io/dice_log/rows.h"
#include "oddsmith/io/records/shuffles/card_names.h"

namespace oddsmith::io::decks {
namespace {

using promises::shuffles::Card;

constexpr int recent_bits = 14;
constexpr std::size_t most_spellings = 100'000;
constexpr std::string_view order_words =
    "order orders deck decks card cards shuffle shuffles shuffled deal deals permutation result sequence";

// With its length, this tells apart all texts of one to eight bytes.
std::uint64_t packed_bytes(std::string_view text) {
  const auto byte = [&](std::size_t at) { return std::uint64_t{static_cast<unsigned char>(text[at])}; };
  if (text.size() < 4) return byte(0) | byte(text.size() / 2) << 8 | byte(text.size() - 1) << 16;
  std::uint32_t head = 0, tail = 0;
  std::memcpy(&head, text.data(), 4);
  std::memcpy(&tail, &text[text.size() - 4], 4);
  return std::uint64_t{head} << 32 | tail;
}

bool is_number(std::string_view field) { return card_number(field).has_value(); }

bool counts_up(std::span<const std::string_view> fields) {
  const auto first = card_number(fields.front());
  for (std::int64_t i = 0; first && i < std::ssize(fields); ++i) {
    if (card_number(fields[i]) != *first + i) return false;
  }
  return first.has_value();
}

}  // namespace

ShuffleRows::ShuffleRows(Layout layout)
    : layout_(std::move(layout)),
      deck_(deck_of(layout_.cards)),
      recent_(1 << recent_bits),
      order_(layout_.cards.size()),
      copies_(deck_.copies.begin(), deck_.copies.end()) {
  for (const std::string& name : deck_.names) by_key_.emplace(card_key(name), by_key_.size());
  copies_.push_back(0);
}

Card ShuffleRows::look_up(std::string_view field) {
  if (const auto known = by_text_.find(field); known != by_text_.end()) return known->second;
  const auto found = by_key_.find(card_key(field));
  const auto card = static_cast<Card>(found == by_key_.end() ? deck_.names.size() : found->second);
  if (by_text_.size() < most_spellings && field.size() < 100) by_text_.emplace(field, card);
  return card;
}

inline Card ShuffleRows::card_in(std::string_view field) {
  if (field.empty() || field.size() > 8) return look_up(field);
  const std::uint64_t bytes = packed_bytes(field);
  Recent& recent = recent_[(bytes + (field.size() << 24)) * 0x9E3779B97F4A7C15 >> (64 - recent_bits)];
  if (recent.bytes != bytes || recent.size != field.size())
    recent = {bytes, static_cast<std::uint32_t>(field.size()), look_up(field)};
  return recent.card;
}

// After the cards, where other rows end.
bool ShuffleRows::has_card_to_spare() {
  const std::size_t end = layout_.end();
  if (fields_.size() <= end || layout_.usual_fields > end) return false;
  const bool is_list = layout_.cut.style == Cut::Style::cells || layout_.cut.style == Cut::Style::marks;
  return !is_list || card_in(fields_[end]) < deck_.names.size() ||
         (card_number(fields_[end]) && card_number(deck_.names.front()));
}

bool ShuffleRows::read(const Row& row) {
  layout_.cut.apply(row, fields_);
  if (fields_.size() < layout_.end()) return false;
  left_ = copies_;
  int all_left = 0;  // negative once any is
  const std::string_view* field = &fields_[layout_.first];
  for (Card& card : order_) {
    card = card_in(*field++);
    all_left |= --left_[card];
  }
  return all_left >= 0 && !has_card_to_spare();
}

// `cards` of the fields are cards of the deck.
bool ShuffleRows::is_heading(std::span<const std::string_view> fields, std::size_t cards) const {
  if (fields.size() == order_.size() && counts_up(fields)) return true;
  if (layout_.cut.style == Cut::Style::characters) {
    const std::string_view text(fields.front().begin(), fields.back().end());
    if (logs::is_among(text, order_words)) return true;
  }
  return 2 * cards <= fields.size() && !logs::all_of(fields, is_number);
}

void ShuffleRows::skip_or_refuse(const Row& row, bool is_above_shuffles, std::vector<Skipped>& skipped) {
  const std::size_t first = std::min(layout_.first, fields_.size());
  const auto fields = std::span(fields_).subspan(
      first, std::min(fields_.size() - first, order_.size() + has_card_to_spare()));
  left_ = copies_;
  for (const std::string_view field : fields) --left_[card_in(field)];
  const std::size_t cards = fields.size() + left_.back();
  const std::string text = logs::text_of(row);
  const auto skip = [&](std::string_view noun, std::string_view why = "") {
    logs::note_skipped(skipped, noun, why, row);
  };
  const auto is_gap = [](std::string_view field) { return logs::is_gap(bare_card(field)); };
  const auto is_summary = [](auto cell) { return logs::summary_in(cell) == logs::Summary::plain; };
  if (is_above_shuffles && (fields.empty() || is_heading(fields, cards))) {
    // Only the last is the header.
    if (row.cells.size() <=
        layout_.cut.columns[layout_.cut.style == Cut::Style::cells ? layout_.end() - 1 : 0])
      return skip("title row");
    header_ = text;
    return;
  }
  if (text == header_) return skip("repeated header");
  if (cards == 0 && logs::all_of(fields, is_gap)) return skip("row", "without a shuffle");
  if (logs::any_of(row.cells, is_summary)) return skip("summary row");
  if (fields.size() != order_.size() && is_heading(fields, cards) && 2 * cards < order_.size())
    return skip("note");

  std::vector<std::string> faults;
  const auto stranger = logs::find_if(fields, [&](std::string_view field) {
    return card_in(field) == deck_.names.size() && !logs::is_gap(field);
  });
  if (stranger != fields.end()) faults.push_back(fmt::format("'{:.40}' is not in the deck", trim(*stranger)));
  for (const int sign : {-1, 1}) {
    const auto odd = std::find_if(left_.begin(), left_.end() - 1, [&](int left) { return left * sign > 0; });
    if (odd == left_.end() - 1) continue;
    const std::size_t card = odd - left_.begin();
    const int count = copies_[card] - *odd;
    faults.push_back(fmt::format("'{:.40}' {}", deck_.names[card],
                                 count == 0 ? "is missing"
                                 : count + *odd == 1 && count == 2
                                     ? "comes twice"
                                     : fmt::format("comes {} times, not {}", count, copies_[card])));
  }
  if (faults.empty()) faults.emplace_back("it has a gap among its cards");
  logs::refuse_line(row.line,
                    fmt::format("this is not a shuffle of the {} cards in the other rows: {}; mend it",
                                order_.size(), fmt::join(faults, ", and ")));
}

}  // namespace oddsmith::io::decks
