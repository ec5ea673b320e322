// Draws through the C interface, and resumes from a save. The draws are those of game.cpp.
//
//   cc examples/game.c -loddsmith_c && ./a.out
#include <inttypes.h>
#include <oddsmith/c/oddsmith.h>
#include <stdio.h>
#include <stdlib.h>

static void check(int succeeded) {
  if (succeeded) return;
  fprintf(stderr, "game: %s\n", oddsmith_error());
  exit(1);
}

// Prints eight draws. After four the game is saved, played on, and loaded again.
static void show(const char* name, OddsmithSampler* sampler) {
  check(sampler != NULL);
  OddsmithGenerator* random = oddsmith_xoshiro256ss(1);
  printf("%s:", name);
  for (int i = 0; i < 4; ++i) printf(" %" PRId64, oddsmith_draw(sampler, random));

  const int64_t bytes = oddsmith_save(random, &sampler, 1, NULL, 0);
  check(bytes > 0);
  char* saved = malloc((size_t)bytes);
  check(oddsmith_save(random, &sampler, 1, saved, (size_t)bytes) == bytes);
  oddsmith_draw(sampler, random);
  check(oddsmith_restore(random, &sampler, 1, saved) == 0);
  free(saved);

  for (int i = 0; i < 4; ++i) printf(" %" PRId64, oddsmith_draw(sampler, random));
  printf("\n");
  oddsmith_free_generator(random);
  oddsmith_free_sampler(sampler);
}

int main(void) {
  const double loot[] = {70, 25, 5};
  const uint32_t hits_and_misses[] = {5, 5};
  show("weighted", oddsmith_weighted(loot, 3, /*temperature=*/2));
  show("bag", oddsmith_bag(hits_and_misses, 2, /*no_repeat=*/0));
  show("prd", oddsmith_prd(0.25));
  show("dice", oddsmith_dice("4d6kh3-d4+1"));
  return 0;
}
