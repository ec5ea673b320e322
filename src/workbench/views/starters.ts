// What a new story begins as.
export const starters = [
  {
    file: "story.ink",
    title: "A new ink story",
    text: `VAR luck = 3

You stand at a door.
* [Knock]
    {RANDOM(1, 6) <= luck: -> welcome}
    Nobody comes.
    -> home
* [Go home] -> home

=== welcome ===
The door opens.
-> END

=== home ===
You walk home.
-> END
`,
  },
  {
    file: "world.toml",
    title: "A new storyworld",
    text: `title = "A new world"

[constants]
courage = 0.5

[variables]
fear = { range = [0, 1] }

[verbs.threat]
[[verbs.threat.roles]]
name = "hero"
options = [
  { verb = "fight", inclination = "courage" },
  { verb = "flee", inclination = "fear" },
]

[verbs.fight]
ending = true

[verbs.flee]
ending = true

[contexts.start]
verb = "threat"
`,
  },
];
