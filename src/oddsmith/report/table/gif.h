// An animated GIF that plays for ever, encoded by giflib.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "oddsmith/table/rule.h"

struct GifFileType;

namespace oddsmith::report {

class GifWriter {
 public:
  // The palette has at most 256 colours.
  GifWriter(int width, int height, const std::vector<table::Rgb>& palette);
  GifWriter(const GifWriter&) = delete;
  GifWriter& operator=(const GifWriter&) = delete;

  // Places in the palette, row by row. Only the window that differs from the last frame is stored.
  void add(std::vector<std::uint8_t> pixels, int hundredths_of_a_second);
  std::string finish();

 private:
  int width_;
  std::vector<std::uint8_t> last_;
  std::string bytes_;
  std::unique_ptr<GifFileType, void (*)(GifFileType*)> gif_;
};

}  // namespace oddsmith::report
