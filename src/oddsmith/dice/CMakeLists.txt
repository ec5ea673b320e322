oddsmith_library(dice
  PUBLIC
    oddsmith::parallel
    oddsmith::stats
  PRIVATE
    fmt::fmt
)
target_compile_options(oddsmith_dice PRIVATE -idirafter /work/wt/sampling/src) # TEMP
