#include "oddsmith/report/table/gif.h"

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

namespace oddsmith::report {
namespace {
namespace gif {

void expect(int result) {
  if (result != GIF_OK) throw std::runtime_error("cannot encode the GIF");
}

int append(GifFileType* file, const GifByteType* data, int size) {
  static_cast<std::string*>(file->UserData)->append(reinterpret_cast<const char*>(data), size);
  return size;
}

struct Window {
  int left, top, right, bottom;  // all inside it
};

// One pixel if nothing has changed, since a frame cannot be empty.
Window changed(const std::vector<std::uint8_t>& before, const std::vector<std::uint8_t>& after, int width) {
  const int height = static_cast<int>(after.size() / width);
  if (before.empty()) return {0, 0, width - 1, height - 1};
  Window window{width, height, 0, 0};
  for (int y = 0, at = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x, ++at) {
      if (before[at] != after[at])
        window = {std::min(window.left, x), std::min(window.top, y), std::max(window.right, x), y};
    }
  }
  return window.left == width ? Window{} : window;
}

}  // namespace gif
}  // namespace

GifWriter::GifWriter(int width, int height, const std::vector<table::Rgb>& palette)
    : width_(width),
      gif_(EGifOpen(&bytes_, gif::append, nullptr), [](GifFileType* file) { EGifCloseFile(file, nullptr); }) {
  if (!gif_) throw std::bad_alloc();
  std::array<GifColorType, 256> colours{};
  for (std::size_t i = 0; i < palette.size(); ++i)
    colours.at(i) = {palette[i].red, palette[i].green, palette[i].blue};
  const ColorMapObject map{colours.size(), 8, false, colours.data()};
  EGifSetGifVersion(gif_.get(), true);
  gif::expect(EGifPutScreenDesc(gif_.get(), width, height, 8, 0, &map));

  constexpr std::string_view looping = "NETSCAPE2.0";
  constexpr std::array<GifByteType, 3> for_ever = {1, 0, 0};
  gif::expect(EGifPutExtensionLeader(gif_.get(), APPLICATION_EXT_FUNC_CODE));
  gif::expect(EGifPutExtensionBlock(gif_.get(), looping.size(), looping.data()));
  gif::expect(EGifPutExtensionBlock(gif_.get(), for_ever.size(), for_ever.data()));
  gif::expect(EGifPutExtensionTrailer(gif_.get()));
}

void GifWriter::add(std::vector<std::uint8_t> pixels, int hundredths_of_a_second) {
  const GraphicsControlBlock timing{DISPOSE_DO_NOT, false, hundredths_of_a_second, NO_TRANSPARENT_COLOR};
  std::array<GifByteType, 4> block{};
  EGifGCBToExtension(&timing, block.data());
  gif::expect(EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE, block.size(), block.data()));

  const auto [left, top, right, bottom] = gif::changed(last_, pixels, width_);
  gif::expect(EGifPutImageDesc(gif_.get(), left, top, right - left + 1, bottom - top + 1, false, nullptr));
  for (int y = top; y <= bottom; ++y)
    gif::expect(EGifPutLine(gif_.get(), &pixels[y * width_ + left], right - left + 1));
  last_ = std::move(pixels);
}

std::string GifWriter::finish() {
  gif::expect(EGifCloseFile(gif_.release(), nullptr));
  return std::move(bytes_);
}

}  // namespace oddsmith::report
