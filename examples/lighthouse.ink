// A night at a lighthouse. One way through it comes to a dead end, and one line can never be read.
// docs/ink.md finds both.

CONST SHIP_ARRIVES = 4
VAR lamp_skill = 4
VAR hour = 0
LIST pockets = matches, oil, key

The keeper has gone, the lamp is dark, and a ship is due before dawn.
-> kitchen

=== kitchen ===
{hour >= SHIP_ARRIVES: -> wreck}
{The kitchen smells of wet wool.|The kitchen again. {~The wind rises.|The shutters bang.|Rain finds the chimney.}}
* [Search the dresser]
    ~ pockets += matches
    Under the tea towels there are matches.
* [Try the keeper's coat]
    ~ pockets += key
    A key, cold as a fish.
* {pockets ? key} [Unlock the cellar] -> cellar ->
+ [Climb the tower] -> tower
- ~ hour++
-> kitchen

=== cellar ===
The steps are green with weed.
{ RANDOM(1, 6) == 1:
    You slip, and the can of oil rolls away into the dark.
- else:
    ~ pockets += oil
    You come up with a can of oil.
}
->->

=== tower ===
A hundred and twelve steps.
* {pockets ? (matches, oil)} [Light the lamp] -> lamp
* {hour < 3} [Go back down]
    ~ hour++
    -> kitchen
* {pockets !? oil} [Ring the fog bell] -> bell

=== lamp ===
{RANDOM(1, 6) > lamp_skill: The wick will not catch. -> wreck}
The beam swings out, and the ship turns for the harbour.
-> END

=== bell ===
{ pockets ? (key, oil):
    The key fits the bell's case too.
}
You ring until your arms give out, and the ship stands off until morning.
-> END

=== wreck ===
You hear the ship before you see it.
-> END
