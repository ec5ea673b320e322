#include "oddsmith/run/story/player_request.h"

#include "oddsmith/io/world_file.h"

namespace oddsmith::run {

players::Effort PlayerRequest::effort() const {
  return learn ? players::Effort{.max_states = 0, .learning = *learn} : players::Effort();
}

std::optional<FoundPlayer> PlayerRequest::find(std::shared_ptr<const threads::Playable> story,
                                               std::uint64_t seed, const parallel::Control& control,
                                               LearnedPlayers* learned, std::size_t which_story) const {
  const std::pair key(style.text, which_story);
  if (learned != nullptr && learned->contains(key)) return learned->at(key);
  std::optional<players::Player> found =
      players::find_player(std::move(story), style, seed, effort(), control);
  if (!found) return std::nullopt;
  FoundPlayer player{*std::move(found), learn};
  if (learned != nullptr && player.method == players::Player::Method::learned) learned->emplace(key, player);
  return player;
}

Host rereading(Host host) {
  struct File {
    std::string name, bytes;
  };
  host.open = [open = host.open,
               files = std::make_shared<std::map<std::string, File>>()](const std::string& path) {
    if (!files->contains(path)) {
      const Input input = open(path);
      files->emplace(path, File{input.name, input.read_all(io::max_world_bytes)});
    }
    return input_of_bytes(files->at(path).name, files->at(path).bytes);
  };
  return host;
}

}  // namespace oddsmith::run
