#include "oddsmith/run/dice/terms.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "oddsmith/run/odds/sampler_text.h"
#include "oddsmith/run/ranges.h"

namespace oddsmith::run {
namespace {

using promises::Promise;

// "4,5" is two names.
std::vector<std::string> hit_names(const std::vector<std::string>& lists) {
  std::vector<std::string> names;
  for (const std::string_view list : lists) {
    for (const std::string_view name : split_at_each(list, ',')) {
      if (names.emplace_back(trim(name)).empty())
        throw Error("--hit needs the result that is a hit, such as 5");
    }
    if (list.find(',') != std::string_view::npos) names.emplace_back(list);
  }
  return names;
}

// A list or a table, with any flags for reading it; or one rate, of hits.
odds::SamplerSpec rates_in(const std::string& text, const Host& host) {
  const std::size_t flags = std::min(text.find(" --"), text.size());
  const std::string items(trim(std::string_view(text).substr(0, flags)));
  const bool is_one_rate = !items.empty() && items.find_first_not_of("0123456789.%/ in") == std::string::npos;
  OddsRequest request;
  std::vector<std::string> words = words_of_sampler(text.substr(flags));
  words.insert(words.begin(), {"weighted", is_one_rate ? "hit=" + items : items});
  take_sampler(request, words);
  if (is_one_rate && request.read_as.empty() && items.find_first_of("%/i") == std::string::npos)
    request.read_as = "probabilities";
  odds::SamplerSpec spec = request.load_sampler(host);
  // Among rates, plain numbers that fall short of 1 leave a rest.
  if (items.find('=') == std::string::npos || !request.read_as.empty() ||
      items.find_first_of("%/") != std::string::npos ||
      std::accumulate(spec.weights.begin(), spec.weights.end(), 0.0) >= 0.99)
    return spec;
  request.read_as = "probabilities";
  return request.load_sampler(host);
}

Terms terms_of_sampler(Promise::Kind kind, const odds::SamplerSpec& spec,
                       const std::vector<std::string>& hits, const std::vector<std::string>& chosen) {
  if (spec.kind == odds::Kind::normal) {
    if (!hits.empty()) throw Error("a normal draws numbers, so it takes no --hit");
    const odds::Sampler sampler = odds::make_sampler(spec);
    return {{kind}, io::Legend(hits), {}, std::get<sampling::Normal>(sampler).rules()};
  }
  odds::SamplerModel model = odds::model_sampler(spec);
  std::vector<std::string> names, keys;
  for (const odds::ItemModel& item : model.items) keys.push_back(io::name_key(names.emplace_back(item.name)));
  const auto number_of = [&](const std::string& name) -> std::size_t {
    return std::ranges::find(keys, io::name_key(name)) - keys.begin();
  };
  // The log has its own names for the item that --item picks, or that is called "hit".
  const std::size_t hit = number_of(chosen.empty() ? "hit" : chosen.front());
  if (chosen.size() > 1 || (chosen.size() == 1 && hit == keys.size()))
    throw Error("--item takes one of {:.400}", fmt::to_string(fmt::join(names, ", ")));
  std::vector<std::size_t> wanted;
  for (const std::string& name : hits) {
    if (number_of(name) < keys.size() && std::ranges::count(wanted, number_of(name)) == 0)
      wanted.push_back(number_of(name));
  }
  if (hit < keys.size() &&
      (!chosen.empty() || spec.names.empty() || (hits.empty() ? keys.size() <= 2 : wanted.empty()))) {
    const io::Legend legend(hits.empty() && !chosen.empty() ? chosen : hits);
    return {promises::promise_of(kind, spec, std::move(model), {hit}), legend, spec.reading};
  }
  for (const std::string& name : hits) {
    if (number_of(name) == keys.size() && name.find(',') == std::string::npos)
      throw Error("--hit {} is none of the items {:.400}", name, fmt::to_string(fmt::join(names, ", ")));
  }
  const Promise promise = promises::promise_of(kind, spec, std::move(model), wanted);
  return {promise, io::Legend(promise), spec.reading};
}

}  // namespace

Terms terms_of(const AuditRequest& request, const Host& host) {
  const std::vector<std::string> hits = hit_names(request.hits);
  if (!request.rates.empty())
    return within({}, "--rates", [&] {
      return terms_of_sampler(Promise::Kind::rates, rates_in(request.rates, host), hits, {});
    });
  if (request.against.empty())
    return {{request.shown.empty() ? Promise::Kind::unknown : Promise::Kind::shown}, io::Legend(hits)};
  return within({}, "--against", [&] {
    OddsRequest sampler;
    const std::vector<std::string> questions = take_sampler(sampler, words_of_sampler(request.against));
    Terms terms =
        terms_of_sampler(Promise::Kind::sampler, sampler.load_sampler(host), hits, sampler.question.items);
    if (!questions.empty())
      terms.notes.push_back(
          fmt::format("Not tested, as no part of the sampler: {}. A hit is any hit, featured or not.",
                      fmt::join(questions, ", ")));
    return terms;
  });
}

std::optional<AuditRequest> as_audit_of_dice(const AuditRequest& request) {
  if (request.against.empty() || !request.hits.empty()) return std::nullopt;
  OddsRequest sampler;
  within({}, "--against", [&] { take_sampler(sampler, words_of_sampler(request.against)); });
  if (sampler.rules.kind != odds::Kind::dice || sampler.rules.temperature != 1 || sampler.settings.empty() ||
      !sampler.question.items.empty())
    return std::nullopt;
  sampler.check("dice");
  AuditRequest of_dice = request;
  of_dice.against.clear();
  of_dice.dice = fmt::format("{}", fmt::join(sampler.settings, " "));
  of_dice.dialect = sampler.rules.dialect;
  return of_dice;
}

}  // namespace oddsmith::run
