#include "oddsmith/report/table/table_picture.h"

#include <gif_lib.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <memory>

#include "tests/support/program.h"

namespace oddsmith::report {
namespace {

TEST(TableGif, FadesEachHexagonToItsColour) {
  table::RunRequest request;
  request.from = table::Board({2, 2});
  request.from->heats = {0, 124, 255, 175};
  table::Run run(request);
  const test::ScratchFolder folder;
  const table::Look look{.knob = 0, .phases = 2, .frames_a_second = 40, .raw_colours = true};
  const auto close = [](GifFileType* file) { DGifCloseFile(file, nullptr); };
  const std::unique_ptr<GifFileType, decltype(close)> gif(
      DGifOpenFileName(folder.write("table.gif", table_gif(run, 0, look, 20)).c_str(), nullptr));
  ASSERT_EQ(DGifSlurp(gif.get()), GIF_OK);
  ASSERT_EQ(gif->ImageCount, 2);

  // A frame holds only the window in which it differs from the one before.
  const auto colour = [&](int frame, int x, int y) {
    for (;; --frame) {
      const GifImageDesc& window = gif->SavedImages[frame].ImageDesc;
      if (x < window.Left || x >= window.Left + window.Width || y < window.Top ||
          y >= window.Top + window.Height)
        continue;
      return gif->SColorMap
          ->Colors[gif->SavedImages[frame].RasterBits[(y - window.Top) * window.Width + x - window.Left]];
    }
  };
  using testing::FieldsAre;
  EXPECT_THAT(colour(0, 30, 11), FieldsAre(0, 0, 31));
  EXPECT_THAT(colour(1, 10, 11), FieldsAre(0, 0, 0));
  EXPECT_THAT(colour(1, 30, 11), FieldsAre(0, 0, 87));
  EXPECT_THAT(colour(1, 20, 29), FieldsAre(255, 0, 0));
  EXPECT_THAT(colour(1, 40, 29), FieldsAre(110, 0, 38));
  EXPECT_THAT(colour(1, 2, 35), FieldsAre(38, 38, 42));  // beside the shifted row

  GraphicsControlBlock first{};
  GraphicsControlBlock second{};
  DGifSavedExtensionToGCB(gif.get(), 0, &first);
  DGifSavedExtensionToGCB(gif.get(), 1, &second);
  EXPECT_EQ(first.DelayTime + second.DelayTime, 5);
}

TEST(TerminalPicture, ShrinksAndThenCutsTheBoardToFit) {
  const auto lines = [](table::Size size) {
    return std::ranges::count(terminal_picture(table::Board(size), {}, 80, 23), '\n') + 1;
  };
  EXPECT_EQ(lines({15, 10}), 20);
  EXPECT_EQ(lines({30, 10}), 10);
  EXPECT_EQ(lines({500, 500}), 23);
}

}  // namespace
}  // namespace oddsmith::report
