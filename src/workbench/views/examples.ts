// The files of examples/ that are built into the page.
export const examples = [
  { file: "tavern.toml", title: "Closing time", about: "a storyworld with two faults to find" },
  { file: "lighthouse.ink", title: "The lighthouse", about: "ink, with a dead end" },
  { file: "crown.toml", title: "The crown", about: "a card game with a player" },
  { file: "ambush.toml", title: "The ambush", about: "a fight with a player" },
  { file: "rumour.toml", title: "The miller's secret", about: "a rumour in a village" },
  { file: "ferry.json", title: "The last ferry", about: "a SweepWeave project" },
];
