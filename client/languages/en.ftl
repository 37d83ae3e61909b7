### English, from which the other languages are translated. docs/languages.md says how to add one.

## The language itself

# Its name in its own words, as Settings lists it.
language-name = English
# Between groups of three digits, in numbers of five digits or more.
number-group = {""}
number-point = .
# The month, the day, the hour and the minute each have two digits.
date = { $year }-{ $month }-{ $day }
date-and-time = { $date } { $hour }:{ $minute }
percent = { $value }%
named-value = { $name }: { $value }
milliseconds = { $time } ms

## Buttons and words of many screens

ok = OK
back = Back
cancel = Cancel
close = Close
done = Done
retry = Retry
browse = Browse…
open = Open
save = Save
play = Play
join = Join
watch = Watch
pause = Pause
resume = Resume
off = Off
on = On
yes = Yes
no = No
score = Score
time = Time
name = Name
# The name of a player who gives none.
player = Player
server = Server
change-server = Change server
password = Password
keys = Keys
bots = Bots
mission = Mission
saved-as = Saved as { $path }
downloading = Downloading { $path }
in-folder = In { $path }
copy-link = Copy link
link-copied = Link copied.
previous-of = { $name }: previous
next-of = { $name }: next
health = Health
health-is = Health: { $health }

## The start screen

start-game = Start game
start-top = Top 10
friends = With friends
friends-invite-advice = Send a link, and play on your own devices.
friends-local-advice = Up to four players share a keyboard or use gamepads.
friends-quick-advice = Play with whoever is waiting on this server.
friends-rooms-advice = Enter a code, pick a room or set up your own.
game = Game
start-more = Options and more
more-options = Options
more-ways = Play and watch
start-no-server = Not connected
start-no-games = Waiting for a server
start-no-games-advice = The games appear once you're connected.
start-unfinished = Unfinished { $title } game
start-unfinished-score =
    { $points ->
        [one] { $points } point, { $time }
       *[other] { $points } points, { $time }
    }
start-load = Load save
quick-join = Quick join
rooms = Rooms
start-watch-bots = Watch bots
start-demo = Watch a demo
start-replays = Replays
start-exit = Exit
your-name = Your name
change-name = Change your name
colour = Your colour when you play with others
colour-yellow = Yellow
colour-blue = Blue
colour-pink = Pink
colour-green = Green
colour-purple = Purple
colour-orange = Orange
colour-turquoise = Turquoise
colour-white = White
start-this-computer = This computer
start-connecting = connecting
start-online = online
start-locked = locked
start-offline = offline
start-server-state = Server: { $place }, { $state }
offline-help =
    Steer the snake to the fruit. Press a direction to start moving.

    Each fruit makes you longer and earns points. The sooner you reach it, the more it's worth.

    The game ends if you go off the edge, or run into yourself or a block.

## Servers and invitations

address = Address
address-field = Server address
address-advice = Enter a host name, host:port or a link.
address-connect = Connect
password-field = Server password
password-hint = Private servers only
password-advice = This server is private. Ask its owner for the password.
nearby-find = Find servers on this network
nearby-none = Searching… No servers found yet.
nearby-at = { $name } at { $address }
invite = Invite friends
invite-show = Show link
invite-question = Let people on your local network join your games?
invite-warning = Anyone on your network will be able to play here and appear on your leaderboards, until you stop inviting or exit the game.
invite-with-page = Friends on your network can open this link in a browser or paste it into Snakepit.
invite-without-page = Friends on your network can paste this link into Snakepit as a server address or room code.
invite-make-page = This copy of Snakepit has no browser version for phones. To add it, run "rustup target add wasm32-unknown-unknown", then start the game with "cargo run --features page".
invite-stop = Stop inviting
invite-qr = QR code for the link
join-title = Join the game
join-question = What name do you want to play under?
transfer = Play on another device
transfer-advice = Open this link on your other device within { $minutes } min, or paste it into Snakepit there as the server address.
transfer-warning = Keep it to yourself: anyone who opens it can play as you.
transfer-question = Play as { $name }?
transfer-shares = Both devices will share the same personal bests and saved game.
transfer-keeps = You can switch back to { $name } in Settings.
transfer-confirm = Continue
transfer-done = You're now playing as { $name }.
transfer-switch = Switch to { $name }

## Help and keys

help = Help
help-touch = Touch
help-swipe = Swipe anywhere to steer. You can make several turns without lifting your finger.
help-pad = Hold the D-pad to walk. Tap { $action } with another finger.
help-menus = In menus, use Tab or the arrow keys to move, Enter to select and Esc to go back.
help-gamepad = On a gamepad, press A to select, B to go back and Start to pause.
control-up = Up
control-left = Left
control-down = Down
control-right = Right
control-action = Action
control-restart = Restart
key-space = Space
key-arrow-up = Up arrow
key-arrow-left = Left arrow
key-arrow-down = Down arrow
key-arrow-right = Right arrow
hint-gamepad = Gamepad
hint-walk = Walk
hint-steer = Steer
hint-swipe = Swipe anywhere to steer
hint-swipe-to-start = Swipe to start
hint-press-to-start = Press a direction to start
touch-pad = D-pad

## Settings

settings = Settings
settings-looks = Appearance
settings-language = Language
settings-system-language = System default
settings-theme = Theme
theme-dark = Dark
theme-light = Light
theme-contrast = High contrast
settings-less-motion = Reduce motion
settings-full-screen = Full screen
settings-f11 = Press F11 at any time to toggle full screen.
settings-volume = Volume
keys-press = Press a key
keys-none = none
keys-slot = { $control }, key { $number }: { $key }
keys-layout = Keys are bound by position and shown with their US layout names.
keys-reset = Reset keys
keys-reserved = { $key } is reserved for menus.
# In place of its own name, on a computer that has no font for that.
settings-korean = Korean

## Playing at one screen

local = Same screen
local-start = Start match
local-add = Add players at this screen
local-you-first = Press your own keys first, then let the others press theirs.
local-too-few = At least two players need to join.
local-no-bots = None
strength = Bot level
opponents = Opponents
local-player = Player { $number }
local-name-of = Name for player { $letter }
local-remove = Remove player { $letter }
local-press = Press to join
# These two follow pictures of keys.
local-or-gamepad = or A on a gamepad
local-key-sets = Key bindings
local-key-slot = Set { $number }, { $control }: { $key }
local-key-advice = Each row is one player's keys. Numbers work on both the numpad and the top row.
local-no-gamepad = { $name } has no gamepad. Connect one and press any button.

## Top 10s and achievements

achievements = Achievements
top-of = Top 10: { $title }
top-change = Other tables
top-choose = Choose a top 10
best-title = Your personal best
best-none = You have no results on this leaderboard yet.
best-watch = Watch your best game
plot-title = Your results over time
plot-summary =
    { $count ->
        [one] Chart of { $count } result, best score { $best }
       *[other] Chart of { $count } results, best score { $best }
    }
plot-earlier = earlier
plot-latest = latest
top-empty = No results yet
top-empty-advice = Play a game to claim the top spot.
load-failed = Couldn't load this
top-race = Race
top-race-number = Race against #{ $rank }
top-watch-number = Watch #{ $rank }
top-secret = Other players' replays unlock when the day ends.
# The place in the match, and the message that says who else played.
top-place = #{ $place } of { $company }
top-newest = newest
top-newest-meaning = The most recent game on this list.
top-own-meaning = Your best result on this leaderboard.
top-fast = sped up
top-fast-meaning = This game ran much faster than real time.
top-slow = slowed
top-slow-meaning = This game ran much slower than real time.
top-period = Period
top-all-time = All time
top-this-week = This week
top-today = Today
top-rows = Show
top-every-game = All games
top-players-bests = Best per player
top-details = { $label } { $length }, time { $time }
top-seats = { $seats } players
top-easy-bots =
    { $bots ->
        [one] { $seats } players ({ $bots } easy bot)
       *[other] { $seats } players ({ $bots } easy bots)
    }
top-medium-bots =
    { $bots ->
        [one] { $seats } players ({ $bots } medium bot)
       *[other] { $seats } players ({ $bots } medium bots)
    }
top-hard-bots =
    { $bots ->
        [one] { $seats } players ({ $bots } hard bot)
       *[other] { $seats } players ({ $bots } hard bots)
    }
top-expert-bots =
    { $bots ->
        [one] { $seats } players ({ $bots } expert bot)
       *[other] { $seats } players ({ $bots } expert bots)
    }
top-bots =
    { $bots ->
        [one] { $seats } players ({ $bots } bot)
       *[other] { $seats } players ({ $bots } bots)
    }

## Medals, stars and badges

medal-bronze = Bronze medal
medal-silver = Silver medal
medal-gold = Gold medal
medal-all = You've won all three medals
medal-beat-easy = Beat easy bots for bronze
medal-beat-medium = Beat medium bots for silver
medal-beat-hard = Beat hard bots for gold
medal-more-bronze = { $points } more for bronze
medal-more-silver = { $points } more for silver
medal-more-gold = { $points } more for gold
# $medal is medal-bronze, medal-silver or medal-gold.
medal-at =
    { $points ->
        [one] { $medal } at { $points } point
       *[other] { $medal } at { $points } points
    }
medal-new = { $medal } earned!
# What earns a star on a stage or a floor.
star-cleared = Clear it
star-within = Clear it within { $time }
star-few-turns =
    { $count ->
        [one] Change direction at most { $count } time
       *[other] Change direction at most { $count } times
    }
star-length = Finish at length { $count } or more
star-no-spare-poison = Eat no more poison than the goal needs
star-no-spare-gate = Use no more gates than the goal needs
star-no-life-lost = Don't lose a life
star-all-power-ups = Collect every power-up
star-few-bombs =
    { $count ->
        [one] Use at most { $count } bomb
       *[other] Use at most { $count } bombs
    }
star-new =
    { $count ->
        [one] { $count } new star!
       *[other] { $count } new stars!
    }
# $what is one of the messages that say what earns a star.
award-new = New star: { $what }
award-done = Done: { $what }
badges = Badges: { $count } of { $all }
# $title is a game's name.
badges-of = { $title } badges
badges-new = New badge: { $title }

## The daily game and the stages

daily = Daily game
daily-of = Daily game for { $date }
daily-today = Today
daily-day = Day
daily-open = Everyone plays the same game until midnight UTC. Your best attempt counts.
daily-over = This daily game has ended. You can still play it, but it won't be ranked.
daily-best = Your best of the day
# A button, which shares a line with start-more on a phone.
daily-with-streak = Daily (streak { $count })
daily-streak = { $count }-day streak
daily-no-streak = Win a medal each day to build a streak
daily-copy = Copy result
daily-copied = Copied: { $line }
# Begins the line that a player pastes to friends.
daily-line =
    { $points ->
        [one] Snakepit daily { $date }: { $points } point
       *[other] Snakepit daily { $date }: { $points } points
    }
course-choose = Pick a stage
course-campaign = Floors and stars
course-play-stage = Play stage { $number }
course-play-all = Whole course
course-play-campaign = Play campaign
course-next = Next stage
course-retry = Retry stage { $number }
course-medals = Your score in a run from stage 1 earns medals.
course-floors = The campaign always starts on floor 1. Your total score earns medals.
course-locked = Clear the previous stage to unlock this one.
course-best-time = Best time
# These three are for screen readers.
course-stars = { $count } of { $all } stars
course-card = { $title }, { $count } of { $all } stars
course-card-locked = { $title }, locked
single-stage = Single stage
floor-number = Floor { $number }
floor-of = Floor { $number } of { $count }
own-map = Your own map
stage = Stage time
stage-number = Stage { $number }
numbered-name = { $number }. { $name }
stage-of = Stage { $number } of { $count }
stage-of-named = Stage { $number } of { $count }: { $name }
stage-and-best = Stage / best
split = Stage { $number } in { $time }
split-faster = Stage { $number } in { $time }, { $seconds } s faster than your best
split-level = Stage { $number } in { $time }, matching your best
split-slower = Stage { $number } in { $time }, { $seconds } s behind your best
split-lead = { $seconds } s

## Challenges and shared maps

challenge = Challenge a friend
challenge-guide = This is a race. The ghost replays an earlier game. Score more than it does.
challenge-advice = Send this link to a friend. They'll race against your ghost and try to beat your score.
challenge-won =
    { $points ->
        [one] You beat the ghost by { $points } point!
       *[other] You beat the ghost by { $points } points!
    }
challenge-lost = { $points } more to beat the ghost
shared-map = Shared map
shared-maps = Shared maps
shared-none = No shared maps yet
shared-none-advice = Draw one in the map editor and choose Share.
shared-untitled = Untitled map
shared-own = Your map
shared-unlisted = Not listed until you clear it
shared-plays =
    { $count ->
        [one] { $count } play
       *[other] { $count } plays
    }
shared-open = Open
shared-open-named = Open { $title }
shared-advice = Only games that clear this map enter its top 10.
shared-listed = Your map is now in Shared maps for everyone.
shared-needs-title = Give your map a title before you share it.
shared-clear-to-list = Clear your map once to add it to Shared maps for everyone. Its link already works.
shared-share = Share this map
shared-link-advice = Anyone with this link can play the map and compete for its top 10.

## Rooms

rooms-open = Open rooms
rooms-none = No open rooms
rooms-none-advice = Create one and share its code.
rooms-code-or-link = Code or link
rooms-new = New room
rooms-players = Players
rooms-open-to = Access
rooms-anyone = Public
rooms-by-code = Private
# Before the choice of Play or Watch.
rooms-you = Your role
rooms-bots-advice = Bots fill any empty slots when the match starts.
rooms-create = Create room
rooms-playing =
    { $players ->
        [one] Playing, { $players } player
       *[other] Playing, { $players } players
    }
rooms-between =
    { $players ->
        [one] Between matches, { $players } player
       *[other] Between matches, { $players } players
    }
rooms-waiting =
    { $players ->
        [one] Waiting, { $players } player
       *[other] Waiting, { $players } players
    }
rooms-join-code = Join { $code }
rooms-watch-code = Watch { $code }
strength-easy = Easy
strength-medium = Medium
strength-hard = Hard
strength-expert = Expert
room-code = Room code
room-code-is = Room code { $code }
lobby-of = { $title } lobby
lobby-private-code = Private room code
lobby-copy-code = Copy code
lobby-code-copied = Code copied.
lobby-starts-in = Starts in { $seconds } s
lobby-bots-advice = Bots will fill any empty slots.
lobby-unreachable = This room is only available on this computer. To play with friends, use a shared server.
lobby-start = Start now
lobby-host-may-start = The host can start early.
lobby-players = Players: { $count } of { $seats }
lobby-last-match = Last match: { $outcome }
lobby-spectators =
    { $count ->
        [one] { $count } spectator
       *[other] { $count } spectators
    }
lobby-watching = You're spectating
lobby-free-seat = Open slot
# Small marks beside a name.
seat-you = you
seat-here = local
seat-host = host
seat-bot = bot
seat-away = away
seat-starving = starving
seat-kills =
    { $kills ->
        [one] { $kills } kill
       *[other] { $kills } kills
    }
lobby-locked = This room is locked
lobby-no-opponent = Waiting for an opponent
lobby-held-by-you = Start when you're ready
lobby-held = Waiting for the host
lobby-called-off = The match was cancelled because a player dropped out before it started.
lobby-ready = I'm ready
lobby-not-ready = Not ready
lobby-is-ready = { $name } is ready
lobby-when-ready = The match starts when everyone is ready.
seat-sits-out = sitting out
bench-next = You'll play in the next match.
bench-later = This game is full. You'll be first in line after this match.
play-fast-forward = Fast-forwarding
host-change-game = Change game
host-draw-game = Random game
host-game-advice = Everyone comes along and keeps their points.
evening-goal = Points to win
evening-points = Points so far
evening-first-to = First to { $points }
evening-total = { $name }, points so far: { $points }
evening-won = { $name } is the champion!
evening-shared = Joint champions!
controller-screen = This screen
controller-field = Full game
controller-only = Controls only
controller-show-field = Show game
reactions-mute = Mute reactions
reactions-keys = 1–6: React
reaction-thumbs-up = Well played
reaction-laugh = Ha ha
reaction-wow = Wow
reaction-sad = Oh no
reaction-angry = Just you wait
reaction-heart = Love it

## Playing

play-field = Playing field
play-finish = Finish
play-finish-game = Finish game
play-save-game = Save game
play-leave = Leave
play-again = Play again
play-watch-on = Keep watching
play-menu = Menu
play-next-match = Next match
play-watch-replay = Watch replay
play-room = Room { $code }
play-room-watched = Room { $code }, { $watching } watching
play-saved = Saved
play-not-saved = Not saved. { $cause }
load-question = Load saved game?
load-warning = Your unfinished game will end with its current score. Games loaded from a save aren't ranked.
load-confirm = End and load
play-no-pause = You can't pause while playing with others.
play-no-save = Only single-player games can be saved.
play-paused = Paused
play-clock-still = The timer is stopped.
play-others-paused = The players have paused the game.
# Before the number of a countdown.
play-starts-in = Starting in
play-goes-on-in = Resuming in
play-awaits-others = Waiting for other players
play-get-ready = Get ready
play-ping = Ping
play-knocked-out = You're out until the next round.
play-life-lost-enemy = An enemy caught you. You lost a life.
play-life-lost-fire = A blast hit you. You lost a life.
play-dash-guide = Dash to cut others off. It shortens you. Head to head, the longer snake wins.
reversal-title = Don't turn back!
reversal-warning = You steered straight back into yourself. In Stages, that ends the game. We stopped you just this once. To turn round, make two turns.
play-watching = You're spectating.
play-record = Record
play-your-best = Your best
goal-progress = { $reached } of { $goal }
goal-met = { $name }: goal complete
goal-not-met = { $name }: goal not complete
# Above the player's own head.
field-you = You
field-starves-in = { $name }, starves in { $turns }
field-starving =
    { $turns ->
        [one] Starving! Eat within { $turns } turn
       *[other] Starving! Eat within { $turns } turns
    }
field-goal-met = Goal complete
field-new-task = New task: cross the markers
field-task-done = Task complete
field-task-missed = Task missed
field-exit-open = The exit is open
field-walls = The walls are closing in!
field-go = Go!
field-cleared = Stage cleared!
field-floor-cleared = Floor cleared!
field-points = +{ $points } points
team-gold = Gold team
team-blue = Blue team
round-number = Round { $number }
round-first-to = First to { $wins } wins the match
round-draw = Round { $number } is a draw
round-team-wins = { $team } wins round { $number }
round-you-win = You win round { $number }
round-player-wins = { $name } wins round { $number }
round-wins = { $name }: { $wins } of { $needed } rounds
power-of = { $name }: { $power } { $count }
power-bombs = bombs
power-reach = range
power-speed = speed
power-kick = kick

## Bets

bet-question = Who will win?
bet-no-points = You have no play points left.
bet-stake = Stake
bet-on = Bet on { $letter }
bet-pays = Payout if you win: { $points }.
bet-placed = You bet { $stake } on { $name }.
bet-won = Your bet on { $name } won { $points }!
bet-lost = You lost your bet of { $stake }.
bet-refunded = Your bet of { $stake } was refunded.
bet-balance =
    { $points ->
        [one] You have { $points } play point.
       *[other] You have { $points } play points.
    }

## Results

outcome-you = You win!
outcome-player = { $name } wins
outcome-team = { $team } wins
outcome-own-team = Your team wins
outcome-draw = It's a draw
outcome-nobody = No winner
results-game-over = Game over
results-contest-place = Placed #{ $place } of { $seats }
results-all-out = You're all out
results-match-over = Match over
results-final = Final { $label }: { $value }
results-rank = #{ $rank } in the top 10
results-place = This game ranks #{ $place }.
results-best-place = Your best ranks #{ $place }.
results-personal-best = New personal best!
results-after = Standings after { $time }
results-final-after = Final standings after { $time }
# $fate is one of the messages that begin with fate-.
results-fate = { $fate }.
results-fate-ranked = { $fate }. { $name } is #{ $rank } in the top 10.
results-waiting = Waiting up to { $seconds } s for the host or the other players.
results-another = Someone wants a rematch. The lobby opens in { $seconds } s.

## Replays

replay-open = Open a replay
replay-file-kind = Snakepit replays
replay-how-to-get = To create one, watch any replay and choose Save to file.
replay-choose = Choose a file…
replay-none-chosen = No file selected. If the file picker didn't open, type the path here.
replay-elsewhere = To open another file, browse for it, enter its path or drop it on this window.
replay-path = Path
replay-no-files = No replay files yet
replay-how-to-save = Watch any replay from Achievements and choose Save to file.
replay-played-by = Played by { $name }
replay-save = Save to file
replay-not-saved = Couldn't save the replay. { $cause }
replay-seek = Seek
replay-play = Play
replay-step-back = Step back
replay-step-forward = Step forward
replay-turn = Turn { $turn } of { $last }
replay-speed = Speed
replay-times = { $factor }x
replay-bad-link = This link isn't valid. Part of it may be missing.
replay-elsewhere-no-drop = To open another file, browse for it or enter its path.

## The map editor

editor = Map editor
editor-map = Map
editor-new = New
editor-open = Open…
editor-save = Save…
editor-save-as = Save as…
editor-new-map = New map
editor-unsaved = Unsaved: { $name }
editor-bot = Test with bot
editor-share = Share
editor-undo = Undo
editor-redo = Redo
editor-paint = Paint
editor-wall = Wall
editor-immune-wall = Immune wall
editor-floor = Floor
editor-outside = Outside
editor-start = Start
editor-shape = Shape
editor-pen = Pen
editor-line = Line
editor-box = Box
editor-fill = Fill
editor-mirror = Mirror
editor-across = Horiz.
editor-down = Vert.
editor-both = Both
editor-title = Title
editor-width = Width
editor-height = Height
editor-own-mission = Custom
editor-usual-mission = Default
editor-length = Length
editor-growth = Growth
editor-poison = Poison
editor-gates = Gates
editor-usual-advice = The default mission is harder for maps later in the course.
editor-wall-advice = Gates can open in straight walls. Right-click to paint floor.
editor-immune-advice = Gates never open in immune walls.
editor-start-advice = Click to place the snake's head, or drag to set its direction.
editor-outside-advice = Use Outside for the area beyond the outer wall.
editor-floor-advice = The snake moves on the floor, which must be enclosed by walls.
editor-playable = This map is playable.
editor-unplayable = This map isn't playable yet.
editor-not-checked = Couldn't check the map. { $cause }
editor-draft-back = Your unsaved map was restored.
editor-drafts = Unsaved maps
editor-choose-draft = Choose a map to work on. The others will be kept.
editor-unsaved-changes = Unsaved changes
editor-has-changes = Save your changes first?
editor-check-download = Make sure this map is in your downloads before you discard it here.
editor-discard = Discard
editor-open-map = Open a map
editor-no-maps = No maps yet. Browse for one, or drop it on this window.
editor-unopened = Couldn't open { $path }.
editor-fault = Line { $line }, column { $column }: { $cause }.
editor-save-map = Save map
editor-file-name = File name
editor-course = Course
editor-my-maps = My maps
editor-course-advice = Each course is a folder in { $path }. Its maps are played in file name order.
editor-replace-title = Replace map?
editor-name-taken = A map named { $name } already exists.
editor-replace = Replace
editor-new-table = Start new leaderboards?
editor-new-table-why = This course already has results. Saving this map changes the course, so its leaderboards will start again empty. To keep them, save the map in a different course.
editor-save-anyway = Save anyway
editor-failed = Something went wrong
editor-name-reserved = The name can't contain { $mark }.
editor-name-missing = Enter a name for the map.
editor-name-dot = The name can't start with a dot.
editor-no-maps-no-drop = No maps yet. Browse for one.

## Waiting, and what went wrong

wait-title = One moment
wait-server = Waiting for the server…
lost-title = Connection lost
lost-reconnecting = Reconnecting to { $address } ({ $seconds } s left)
lost-give-up = Stop trying
lost-waiting = Connection lost. Reconnecting…
error-note = Notice
error-unavailable = Server unavailable
error-password = Password required
error-enter-password = Enter password
error-ended = The game has ended
error-resume-later = Your game was interrupted. You can resume it when the server is back.
error-left-room = You're no longer in the room.
error-start = Can't start the game
error-resume = Can't resume the game
error-join = Can't join the room
error-load = Can't load the save
error-replay = Can't open the replay
error-share-map = Can't share the map
error-open-map = Can't open the map
error-transfer = Can't transfer the player
error-refused = Request refused
cannot-start = Snakepit can't start
page-cannot-start = Snakepit can't start: { $fault }
page-stopped = Snakepit has stopped. Reload the page.
error-no-korean-font = No Korean font is installed on this computer. On Debian or Ubuntu, install the fonts-nanum package.
translation-load-failed = Couldn't load the translation ({ $language }). Choose the language again to retry.
error-ladder = Can't load the ladder
error-out-of-room = No longer in the room
announcement = Server message

## The connection

address-scheme = The address must start with http://, https:// or a host name.
address-host = Enter an address, such as example.org, 192.168.1.5 or example.org:50051.
address-port = The port must be a number from 1 to 65535.
password-control = The password can't contain control characters.
failure-no-reason = The server gave no reason.
failure-silent = The server isn't responding.
failure-lost = The connection to the server was lost.
failure-other-server = A different server is now running at this address.
failure-unproven = The server's identity couldn't be verified.
failure-too-old = The server is too old to prove its identity. Ask its owner to upgrade it.
failure-incomplete = The server sent an incomplete response.
failure-not-running = No server is running at this address.
failure-unknown-host = That host name wasn't found.
failure-slow-lookup = The host name lookup timed out.
failure-unreachable = Couldn't reach the server: { $cause }.
failure-not-snakepit = This isn't a Snakepit server.
failure-behind-proxy = The proxy is responding, but the game server behind it isn't.
failure-http = A web server or proxy responded instead of the game server (HTTP status { $status }).
failure-proxy-size = The request is too large for the server's proxy.
failure-proxy-rate = The server's proxy has received too many requests from your address.
failure-other-protocol = The server uses a different protocol. If it uses TLS, start the address with https://.
tls-needed = This server uses TLS, so its address must start with https://.
tls-not-spoken = This server does not use TLS, so its address must not start with https://.
tls-untrusted = The server's certificate isn't trusted. To trust a private CA, use --ca FILE.
tls-wrong-name = The server's certificate was issued for a different name or address.
tls-expired = The server's certificate has expired, or this computer's clock is wrong.
tls-not-valid-yet = The server's certificate isn't valid yet, or this computer's clock is wrong.
tls-old-version = The server's certificate is X.509 version 1. It must be version 3, with a subjectAltName.
tls-authority = The server is using a CA certificate (CA:TRUE), which isn't accepted even with --ca. It needs a certificate with basicConstraints=CA:FALSE.
tls-algorithm = The server's certificate uses an unsupported key or signature type, such as P-521 or SHA-1.
tls-other = Couldn't establish a secure connection ({ $cause }).

## Files

# $cause is what the system said, in its own words.
file-unreadable = Couldn't read { $path }: { $cause }.
file-unreadable-here = Couldn't read { $path }.
file-unwritable = Couldn't write { $path }: { $cause }.
file-folder-unwritable = Couldn't write to { $path }: { $cause }.
file-too-large = { $path } is too large: the limit is { $mebibytes } MiB.
file-replay-too-large = { $path } is too large for a replay: the limit is { $mebibytes } MiB.
file-map-too-large = { $path } is too large for a map: the limit is 1 MiB.
file-download-refused = The browser blocked the download.
draft-unkept = Couldn't back up your unsaved work to { $path }: { $cause }.
draft-unkept-here = This browser won't let Snakepit back up your unsaved work.
settings-newer = { $path } is from a newer version of Snakepit, so changes won't be saved.
settings-damaged = Your settings file was damaged, so Snakepit is using the defaults.
settings-set-aside = Your settings file was damaged, so Snakepit is using the defaults. The old file was kept as { $path }.
settings-unsaved = Couldn't save your settings to { $path }: { $cause }.
settings-unsaved-newer = Couldn't save your settings to { $path }: the file is from a newer version of Snakepit.
settings-unsaved-damaged = Couldn't save your settings to { $path }: the file is damaged and couldn't be renamed.
settings-unkept-here = This browser won't let Snakepit save your settings.
pictures-fault = { $fault } Using the built-in images instead.
pictures-broken = { $path } is not a valid PNG image: { $cause }.
pictures-too-wide = { $path } is { $width } x { $height } pixels, but the limit is { $limit } x { $limit }.
pictures-too-large = { $path } is larger than { $limit } MiB.
pictures-not-a-file = { $path } is not a file.
pictures-missing = { $path } is missing: images must be numbered from 0.png with no gaps.
pictures-too-many = { $path } contains more than { $limit } images.
pictures-no-kinds = { $path } contains no image folders, such as player or bomb.

## The host's powers

host-manage = Manage
host-title = Manage room
host-room = Room
host-open = Open
host-locked = Locked
host-start = Start
host-by-itself = Automatic
host-when-i-say = Manual
host-only-in-lobby = Options and bots can only be changed in the lobby.
host-add-bot = Add a bot
host-remove = Remove
host-remove-name = Remove { $name }
host-remove-question = Remove from the room?
host-remove-warning = They'll be notified and won't be able to rejoin this room.
host-no-name = Unnamed
host-plays-next = up next
host-watching = watching

## Bots' matches and the ladder

matches = Bot matches
matches-advice = Matches that bots have played on this server.
matches-filter = Bot name
matches-filter-hint = Filter by bot name
matches-newer = Newer
matches-older = Older
matches-none-yet = No matches yet
matches-none-yet-advice = Matches appear here once a bot has played in a room or on the ladder.
matches-none = No matches
matches-none-advice = No bot with that exact name has played here.
matches-watch = Watch match { $id }
matches-turns =
    { $turns ->
        [one] { $turns } turn
       *[other] { $turns } turns
    }
turn-number = Turn { $turn }
ladder = Ladder
ladder-matches = Matches
ladder-match = Match { $number }
ladder-next = Next in { $seconds } s
ladder-waiting = Waiting for a match…
ladder-voided = Not counted: a bot went offline
ladder-rated = Rated matches: { $count }
ladder-scale = Elo, with 95% margin
ladder-empty = No bot has entered yet.
ladder-page = { $first } to { $last } of { $count }
ladder-row = #{ $rank }: { $name }, rating { $rating }
ladder-played = Played
ladder-won = Won
ladder-drawn = Drawn
ladder-late = Late
ladder-errors = Errors
ladder-offline = Offline
answers-copy = Copy request
answers-copied = Copied the request sent to { $name } on turn { $turn }.
answers-not-copied = Couldn't copy the request. { $cause }
answers-out = { $name } was already out, so no request was sent on turn { $turn }.
answers-not-asked = No request
answers-no-move = No move
answers-up = Move: up
answers-right = Move: right
answers-down = Move: down
answers-left = Move: left
review-last-chance = Last chance: turn { $turn }
review-escape = { $name } went { $played }, and after that the loss was forced. Going { $better } would have avoided it.
review-guess = { $name } went { $played }, and after that the loss was forced. Going { $better } would have escaped, but only as a lucky guess.
review-no-chance = { $name } had no way to avoid the loss.
review-failed = Couldn't review the game. { $cause }
review-up = up
review-right = right
review-down = down
review-left = left

## Sent by the server: the games

mode-classic = Classic
mode-classic-summary = Eat fruit, grow long and keep clear of your tail.
mode-classic-guide = Eat fruit quickly for more points. Don't hit yourself or a deadly edge.
mode-classic-help =
    Steer the snake to the fruit. Press a direction to start. From then on, the snake never stops, and it can't reverse.

    Each fruit makes you one cell longer. Fruit starts at 100 points and loses 2 every step, down to 10, so be quick. Up to three can be on the field at once.

    The game ends if you go off the edge or run into yourself. Fill the whole field to win. You can also end the game early and keep your score.

    With Obstacles on, there are blocks on the field. Hitting one ends the game.

    With Tasks on, markers appear from time to time. Before the turns run out, cross the single marker, or follow the path from start to finish without leaving it. You earn points and grow longer. There's no penalty for missing a task.

    With Edges set to Wrap, you come back in on the opposite side. Feast keeps five fruits on the field at all times. Rising speed starts slow and gets faster as you grow.
mode-stages = Stages
mode-stages-summary = Grow, eat poison and pass through gates to clear each map.
mode-stages-guide = Meet every goal. A plus makes you grow. Gates open at length 8. Don't reverse.
mode-stages-help =
    Each stage has a mission with four goals: reach a length, eat growth items, eat poison and pass through gates. Once complete, a goal stays complete. Finish all four to clear the stage, and clear every stage to win.

    Green growth items make you one cell longer, and red poison makes you one cell shorter. Items move to a new spot after 5 seconds.

    At length 8, two gates open in the walls. Enter one to come out of the other. From an outer wall you head inwards, and from an inner wall you carry straight on if the way is clear. The gates move every 10 seconds and after you use them, but never while you're inside.

    The game ends if you hit a wall or yourself, if you reverse, or if poison shrinks you below length 3.

    Items and gates earn points until their goal is complete. The faster you clear a stage, the more points you get.

    Each stage has three stars to earn, and you can play any stage you've reached by itself. Courses and single stages have their own leaderboards. You can also draw a map in the editor and share it.
mode-arena = Arena
mode-arena-summary = Outlast friends and bots on one field.
mode-arena-guide = Be the last snake alive. Keep eating and avoid head-on collisions.
mode-arena-play-on = Keep playing to grow longer.
mode-arena-help =
    Up to 26 snakes share one field and all move at the same time. The last snake alive wins. If the last snakes die together, or the match reaches turn 2,000, the longest wins. Equal lengths are a draw.

    You die if you go off the edge or run into any snake, including yourself. In a head-on collision, both snakes die. You can't reverse.

    Fruit makes you longer, and your length is your score. Keep eating: go too long without food and you'll get a warning, then starve.

    With Field set to Closing, the walls close in one ring at a time. Stripes show where they'll appear next. A wall that lands on your head kills you. One that lands on your body cuts it short, but you lose no points.

    Brawl is a fast match on a small field that soon closes in. Dash to move two cells at once and cut others off. A dash costs one length, and you can't dash at length 3. Dead snakes turn into fruit, and the longer snake survives a head-on collision. Fruit scores 10, each snake that runs into you 50, and the win 100.

    If you win, you can keep playing to grow longer. Bots fill any empty slots, and spectators can bet play points on who will win.
mode-bomber = Bomber
mode-bomber-summary = Blast the boxes, beat the enemies and find the way out.
mode-bomber-guide = Bomb every enemy, find the exit under a box, and keep clear of the fire.
mode-bomber-help =
    Destroy every enemy, then reach the exit hidden under one of the boxes. The exit stays shut until all the enemies are gone.

    Hold a direction to walk. You can drop one bomb at a time. Move two cells away or hide round a corner, because the blast covers the bomb's cell and the four next to it. Fire destroys boxes, enemies and you. Touching an enemy is deadly too, but enemies can't get past bombs.

    Enemies are worth 100 points and boxes 10. Escaping earns 500, plus a time bonus of up to 1,500.

    The campaign has ten floors and three lives, which friends share. Boxes hide power-ups that you keep, and every third floor hides an extra life. Losing a life costs your newest power-up. Red chasers run at you on sight, and ghosts drift through boxes. When the last enemy is gone, a flag marks the box over the exit.

    In single-player, you can save at any time. Loading puts you on a different safe cell. Up to four friends can share a map, with one bomb each, and everyone who escapes wins.
mode-versus = Versus
mode-versus-summary = Trap friends and bots with bombs.
mode-versus-guide = Blast boxes for power-ups, trap the others, and be the last one alive.
mode-versus-help =
    Up to 8 players battle with bombs on one map. The last player alive wins the round, and the first to win enough rounds wins the match.

    Blasts spread in four directions, destroy the first box in each and set off any bombs they touch. Hide round a corner to stay safe. You can walk through other players, but not through bombs.

    Some boxes hide a power-up: an extra bomb, more range, more speed, or a boot that lets you kick bombs by walking into them. After 90 seconds, walls start falling from the edge inwards. Shadows show where they'll land.

    Winning a round earns 100 points, and knocking out a rival earns 50. Blowing up yourself or a team-mate costs 50.

    With Teams set to Two, the first half of the player list plays against the rest. Bots fill any empty slots.
mode-league = League
mode-league-summary = Outwit bots on a small field.
mode-league-guide = Be the last snake alive. Eat to stay healthy. Head to head, the longer snake wins.
mode-league-help =
    Up to 16 snakes share a small field, playing by Battlesnake rules. Everyone moves at the same time, and the last snake alive wins. Your score is the number of turns you survive.

    You start coiled on one cell and move up unless you pick another direction. You have 100 health and lose 1 every turn. Food restores your health and makes you longer.

    You die if you run out of health, go off the edge or hit a snake's body. In a head-on collision, the longer snake survives. If they're the same length, both die.

    In Solo, play continues until no snakes are left. In Wrapped, each edge leads to the opposite side. In Constrictor, every snake grows each turn and nobody starves. In Royale, a hazard spreads from the edges and drains your health for every turn your head is in it.

    Bots fill any empty slots. A match that reaches turn 5,000 is a draw.
label-classic-length = Length
label-stages-length = Length
label-arena-length = Length
label-arena-action = Dash
label-bomber-length = Destroyed
label-bomber-action = Bomb
label-bomber-restart = New map
label-versus-length = Rounds
label-versus-action = Bomb
label-league-length = Length

## Sent by the server: options and counters

option-speed = Speed
choice-speed-slow = Slow
choice-speed-normal = Normal
choice-speed-fast = Fast
choice-speed-rising = Rising
choice-speed-turbo = Turbo
option-obstacles = Obstacles
choice-obstacles-off = Off
choice-obstacles-on = On
option-tasks = Tasks
choice-tasks-off = Off
choice-tasks-on = On
option-edges = Edges
choice-edges-deadly = Deadly
choice-edges-wrap = Wrap
option-size = Size
choice-size-small = Small
choice-size-normal = Normal
choice-size-medium = Medium
choice-size-large = Large
option-fruit = Fruit
choice-fruit-normal = Normal
choice-fruit-feast = Feast
option-course = Course
choice-course-main = Original
choice-course-main-folder = Main
choice-course-meadows = Meadows
choice-course-corridors = Corridors
choice-course-islands = Islands
choice-course-trials = Trials
choice-course-own = My maps
option-style = Style
choice-style-brawl = Brawl
choice-style-plain = Plain
option-compact = Compact field
choice-compact-auto = Auto
choice-compact-on = On
choice-compact-off = Off
option-field = Field
choice-field-closing = Closing
choice-field-fixed = Fixed
option-floors = Floors
choice-floors-single = Single
choice-floors-campaign = Campaign
option-difficulty = Difficulty
choice-difficulty-easy = Easy
choice-difficulty-normal = Normal
choice-difficulty-hard = Hard
option-wins = Rounds to win
option-teams = Teams
choice-teams-off = Off
choice-teams-two = Two
option-rules = Rules
choice-rules-standard = Standard
choice-rules-solo = Solo
choice-rules-wrapped = Wrapped
choice-rules-constrictor = Constrictor
choice-rules-royale = Royale
choice-rules-wrapped_constrictor = Wrapped constrictor
counter-lead = Lead
counter-tasks_done = Tasks done
counter-task_turns-mark = Turns to marker
counter-task_turns-path = Turns to follow path
counter-task_points = Task reward
counter-length = Length
counter-growth = Growth
counter-poison = Poison
counter-gates = Gates
counter-next_ring = Field shrinks in
counter-lives = Lives
counter-enemies = Enemies left
counter-bomb_ready = Bomb ready
counter-exit_open = Exit open
counter-walls = Walls fall in
counter-hazard = Hazard spreads in

## Sent by the server: the stages

map-garden = Garden
map-courtyard = Courtyard
map-chambers = Chambers
map-labyrinth = Labyrinth
map-clearing = Clearing
map-pond = Pond
map-two-fields = Two Fields
map-orchard = Orchard
map-crossroads = Crossroads
map-windmill = Windmill
map-racetrack = Racetrack
map-switchback = Switchback
map-figure-eight = Figure Eight
map-ribs = Ribs
map-snail = Snail
map-old-town = Old Town
map-twins = Twins
map-lagoon = Lagoon
map-four-winds = Four Winds
map-stepping-stones = Stepping Stones
map-atoll = Atoll
map-archipelago = Archipelago
map-diet = Diet
map-keyhole = Keyhole
map-pantry = Pantry
map-diamond = Diamond
map-thorns = Thorns
map-citadel = Citadel

## Sent by the server: the badges

badge-fresh-picker = Fresh picker
badge-fresh-picker-how = Eat five fruits in a row that are worth 80 or more.
badge-landlord = Landlord
badge-landlord-how = Cover a quarter of the field.
badge-tail-chaser = Tail chaser
badge-tail-chaser-how = At length 8 or more, move into the cell that your tail is leaving.
badge-errand-runner = Errand runner
badge-errand-runner-how = With Tasks on, complete three tasks in a row.
badge-shortcut = Shortcut
badge-shortcut-how = With Edges set to Wrap, eat a fruit worth 80 or more within three steps of crossing an edge.
badge-commuter = Commuter
badge-commuter-how = Pass through two gates within 20 steps.
badge-quick-bites = Quick bites
badge-quick-bites-how = Eat three items within five steps.
badge-close-call = Close call
badge-close-call-how = Clear a stage after poison has left you at length 3.
badge-grand-tour = Grand tour
badge-grand-tour-how = Clear a whole course in one run.
badge-roadblock = Roadblock
badge-roadblock-how = Have two snakes run into you in one match.
badge-cut-off = Cut off
badge-cut-off-how = In a brawl, make a snake crash into you just after your dash.
badge-heavyweight = Heavyweight
badge-heavyweight-how = In a brawl, survive a head-on collision by being longer.
badge-scavenger = Scavenger
badge-scavenger-how = In a brawl, eat five fruits that dead snakes have left.
badge-two-birds = Two birds
badge-two-birds-how = Destroy two enemies with one bomb.
badge-chain-reaction = Chain reaction
badge-chain-reaction-how = In the campaign, set off one of your bombs with another.
badge-exorcist = Exorcist
badge-exorcist-how = In the campaign, destroy a ghost while it is inside a box.
badge-sure-footed = Sure-footed
badge-sure-footed-how = In the campaign, clear four floors in a row without losing a life.
badge-special-delivery = Special delivery
badge-special-delivery-how = Win a round with a bomb that you kicked.
badge-fully-loaded = Fully loaded
badge-fully-loaded-how = Hold all four kinds of power-up at once.
badge-last-refuge = Last refuge
badge-last-refuge-how = Win a round in which the walls have been falling for 15 seconds.
badge-comeback = Comeback
badge-comeback-how = Win a match after a rival was one round from winning and you had won none.
badge-running-on-empty = Running on empty
badge-running-on-empty-how = Win with less than 10 health.
badge-head-hunter = Head hunter
badge-head-hunter-how = Win two head-on collisions in one match.
badge-giant-slayer = Giant slayer
badge-giant-slayer-how = Have a snake that is at least three cells longer run into you.

## Sent by the server: what was wrong with a bot's answer

bot_fault-timeout = The response timed out.
bot_fault-connection = The connection failed.
bot_fault-redirect = The response was a redirect. Redirects are not followed.
bot_fault-status = The response status was not 200.
bot_fault-too_long = The response was larger than 64 KiB.
bot_fault-bad_json = The response was not JSON in the expected format.
bot_fault-bad_move = The response contained no valid move.

## Sent by the server: why a game ended

# To the player. $other is a name.
server-ending_finished = You ended the game.
server-ending_abandoned = You were away for too long.
server-ending_turn_limit = The game reached its turn limit.
server-ending_server_stopped = The server ended the game.
server-ending_left_field = You ran off the edge of the field.
server-ending_hit_self = You ran into yourself.
server-ending_hit_block = You ran into a block.
server-ending_hit_wall = You ran into a wall.
server-ending_hit_snake_by = You ran into { $other }.
server-ending_hit_snake = You ran into another snake.
server-ending_head_on_by = You crashed head-on into { $other }.
server-ending_head_on = You crashed head-on into another snake.
server-ending_reversed = You turned back on yourself.
server-ending_too_short = Poison made you too short.
server-ending_starved = You went too long without food.
server-ending_hazard = You ran out of health in the hazard.
server-ending_filled_field = You filled the whole field.
server-ending_cleared_stages = You cleared every stage.
server-ending_cleared_stage = You cleared stage { $number } of { $count }.
server-ending_cleared_map = You cleared the stage.
server-ending_retired = You outlasted every other snake.
server-ending_outlasted = You won the match as the last snake alive.
server-ending_burned_by = You were blown up by { $other }.
server-ending_burned = You were caught in a blast.
server-ending_caught = An enemy caught you.
server-ending_escaped = You reached the exit.
server-ending_crushed = The closing wall crushed you.
server-ending_own_bomb = You blew yourself up.
server-ending_won_match = You won the match.
server-ending_last_round = The last round is over.
# To everyone else.
fate-finished = { $name } quit early
fate-removed = { $name } was removed by the host
fate-abandoned = { $name } left the game
fate-turn_limit = { $name } lasted to the end
fate-server_stopped = { $name } was stopped by the server
fate-left_field = { $name } ran off the edge
fate-hit_self = { $name } ran into their own tail
fate-hit_block = { $name } hit a block
fate-hit_wall = { $name } hit a wall
fate-hit_snake_by = { $name } ran into { $other }
fate-hit_snake = { $name } ran into a snake
fate-head_on_by = { $name } crashed head-on into { $other }
fate-head_on = { $name } crashed head-on
fate-reversed = { $name } turned back on themselves
fate-too_short = { $name } was poisoned
fate-starved = { $name } starved
fate-hazard = { $name } died in the hazard
fate-filled_field = { $name } filled the field
fate-cleared_stages = { $name } cleared every stage
fate-cleared_stages_one = { $name } cleared the stage
fate-retired = { $name } outlasted the others
fate-outlasted = { $name } won the match
fate-burned_by = { $name } was blown up by { $other }
fate-burned = { $name } was blown up
fate-caught = { $name } was caught by an enemy
fate-escaped = { $name } reached the exit
fate-crushed = { $name } was crushed by the wall
fate-own_bomb = { $name } blew themselves up
fate-won_match = { $name } won the match
fate-last_round = { $name } survived the last round
# In a narrow line below a player's name.
knockout-finished = quit early
knockout-removed = was removed by the host
knockout-abandoned = left the game
knockout-burned_by = was blown up by { $other }
knockout-burned = was blown up
knockout-crushed = was crushed by the wall
knockout-own_bomb = blew themselves up
unranked-outside_top_ten = Not enough for the top 10 this time.
unranked-no_points = Your score didn't go up, so this game isn't ranked.
unranked-chosen_seed = Games with a custom seed aren't ranked.
unranked-loaded_save = Games loaded from a save aren't ranked.
unranked-bot = Games played by bots aren't ranked.
unranked-race = Races aren't ranked.
unranked-practice = Practice games aren't ranked.
unranked-own_map = Games on your own maps aren't ranked.
unranked-not_cleared = Only games that clear a shared map are ranked.
unranked-earlier_day = Past daily games aren't ranked.
unranked-day_closed = This game isn't ranked because that day's leaderboard has closed.
unranked-lockstep = Lockstep games aren't ranked.
unranked-unrecorded = Unrecorded games aren't ranked.
unranked-too_fast = This server doesn't rank games that run much faster than real time.
unranked-too_slow = This server doesn't rank games that run much slower than real time.
unranked-after_removal = This match isn't ranked because the host removed a player.
unranked-outdone = You didn't beat your best of the day.
unranked-pending = The result hasn't been saved yet. The server will keep trying.

## Sent by the server: refusals and errors

# $title is a game's name, and $problem is one of the sentences of the next part.
server-tls_required = This server requires TLS, so its address must start with https://.
server-foreign_origin = This server only accepts browser requests from its own web page.
server-foreign_host = To use this server from a browser, open it by its IP address.
server-password_needed = This server requires a password.
server-wrong_password = Incorrect password.
server-banned = You are banned from this server until { $until } UTC. { $reason }
server-banned_for_good = You are permanently banned from this server. { $reason }
server-malformed_message = The request is not a valid protobuf message for this call.
server-message_too_large = The message is too large: the limit is { $limit } bytes.
server-call_too_slow = The request timed out after one minute.
server-client_silent = The server received nothing from the client for { $seconds } s.
server-client_gone = The stream was interrupted on the client's side.
server-first_message_needs_game = The first message on a stream must include a game token.
server-first_message_needs_ticket = The first message on a stream must include a ticket token.
server-stream_replaced = This game is now open on a newer connection, possibly in another window or on another device.
server-address_limit =
    Each network address is limited to { $limit } { $resource ->
        [connections] connections
        [streams] streams
        [games] games
        [rooms] rooms
        [tickets] places in rooms
        [replay_calls] replay requests
       *[memory_bytes] MiB of memory
    } at a time.
server-server_limit =
    The server is full: it has reached its limit of { $limit } { $resource ->
        [connections] connections
        [streams] streams
        [games] games
        [rooms] rooms
        [tickets] places in rooms
        [replay_calls] replay requests
       *[memory_bytes] MiB of memory
    }.
server-request_rate = Too many requests: each network address is limited to { $limit } per second.
server-input_rate = Too many inputs: each stream is limited to { $limit } per second.
server-reaction_rate = Too many reactions. Wait a moment.
server-save_rate = Too many new players are saving games: each network address is limited to { $limit } per hour.
server-write_rate = Each network address can store up to { $limit } MiB per hour. Try again shortly.
server-cpu_share = Matches from one network address are limited to { $percent }% of a CPU core.
server-too_many_pending_results = The server can't save results right now, so it isn't starting new games.
server-too_many_saves = The server has no room for more saved games: the limit is { $limit }.
server-too_many_own_maps = Each network address can share up to { $limit } maps. A map that nobody has played for 30 days makes room for a new one.
server-too_many_shared_maps = The server has no room for more shared maps: the limit is { $limit }.
server-name_too_long = Names can be up to { $limit } characters long.
server-name_has_control = Names can't contain the control or text-direction character U+{ $code }.
server-name_invisible = Names must contain at least one visible character.
server-bad_key_length = A player key must be 16 to 128 bytes long, not { $bytes }.
server-unknown_colour = Colours are numbered from 1 to { $last }, not { $number }.
server-bad_transfer_code = This link is incomplete, or it is from another server.
server-transfer_expired = This link has expired. Create a new one on your other device.
server-bad_setup = { $problem }
server-needs_client_clock = { $title } runs on the client's clock: use GameService.
server-needs_server_clock = { $title } runs on the server's clock: use RoomService.
server-bad_player_count = { $title } needs { $min } to { $max } players, not { $wanted }.
server-unknown_bot_strength = Unknown bot strength { $number }.
server-unknown_reaction = Unknown reaction { $number }.
server-not_raceable = You can't race against a replay in { $title }.
server-stage_not_reached = You can't play stage { $stage } by itself until you reach it. Your furthest stage is { $reached }.
server-unplayable_map = This map can't be played. Line { $line }, column { $column }: { $problem }.
server-unknown_shared_map = This map isn't on this server. The link may be wrong, or the map may have been removed.
server-map_removed = The server's owner has removed this map.
server-bad_day = The day must be `today` or a date such as 2027-01-31.
server-day_not_begun = The daily game for { $day } isn't available yet. Today is { $today } (UTC).
server-unknown_period = Unknown period { $number }.
server-no_daily_game = The daily game is only available on a running server.
server-unknown_direction = Unknown direction { $number }.
server-keys_are_tapped = This mode uses key presses: send `direction`, not `held` or `action`.
server-keys_are_held = This mode uses held keys: send `held` and `action`, not `direction`.
server-input_refused = { $problem }
server-input_queue_full = The input queue is full: two directions are already waiting.
server-nothing_to_steer = You have nothing to control right now.
server-wrong_turn = The game is on turn { $present }, not turn { $given }.
server-turn_too_far_ahead = Turn { $given } is too far ahead: the match is on turn { $present }, and the limit is { $limit } ahead.
server-unknown_game_token = No game was found for this token.
server-unrecorded_game_gone = This unrecorded game has ended, or its server has stopped.
server-unknown_room_token = No room was found for this token.
server-unknown_code = No room was found with this code.
server-unknown_unfinished_game = That unfinished game wasn't found for this player.
server-seats_taken = The room is full ({ $seats } of { $seats } players), but you can still watch.
server-too_many_spectators = This room can't take any more spectators.
server-only_host_starts = Only the host can start the match.
server-only_players_restart = Only a player or the host can request a rematch.
server-closed_by_owner = The server's owner has closed this room.
server-nobody_came_back = The match was interrupted and no players reconnected.
server-damaged_room = The room can't be restored: { $problem }
server-newer_room = This room was saved by a newer version of the server.
server-match_begun = The match has already started.
server-match_running = The match is still in progress.
server-no_seat = You aren't playing in a match.
server-pause_needs_alone = Only single-player games and private local multiplayer matches can be paused.
server-lockstep_needs_private = Only a private room can run in lockstep.
server-bad_turn_timeout = A turn timeout requires a lockstep room and must be from { $least_ms } to { $most_ms } ms.
server-only_host_changes = Only the host can change the room's settings.
server-only_host_removes = Only the host can remove people from the room.
server-only_between_matches = Options and bots can only be changed between matches, in a room with a lobby.
server-no_bots_in_mode = { $title } can't be played against bots.
server-too_many_bots = This room's player limit is { $seats }, including bots.
server-too_few_players = A match needs at least { $min } players. Add a bot or wait for someone to join.
server-unknown_member = That member is not in the room.
server-host_removes_self = You can't remove yourself; leave the room instead.
server-removed = The host has removed you from this room.
server-room_locked = The host has locked this room.
server-seats_of_address = In a public room, the player limit per network address is { $limit }. Private rooms have no such limit.
server-nothing_to_bet_on = This mode has no winner to bet on.
server-bets_closed = Bets can only be placed during the countdown.
server-only_spectators_bet = Only spectators can bet.
server-unknown_seat = The match has no seat { $seat }.
server-bad_stake = The stake must be from 1 to your balance of { $available }, not { $stake }.
server-not_saveable = { $title } games can't be saved.
server-save_unrecorded = Unrecorded games can't be saved.
server-save_needs_alone = Only single-player games can be saved.
server-save_needs_key = Saving requires a player key, but this game was started without one.
server-save_after_end = The game is over; there is nothing to save.
server-saved_too_often = This game has been saved and loaded too many times to save again. Your last save has been kept.
server-no_save = There is no saved game yet.
server-damaged_save = The save can't be loaded. { $problem }
server-no_replay_source = Specify a result, a file or a demo.
server-unknown_result = Result { $id } wasn't found.
server-unknown_replay = No replay with this ID is open. Open the replay again.
server-replay_still_secret = This match is still in progress. The replay will be available when it ends.
server-daily_run_still_secret = You can't watch or race another player's daily game until the day ends.
server-replay_too_short = The replay ends at turn { $last }, before turn { $turn }.
server-replay_file_too_large = The replay file is too large: the limit is { $mib } MiB.
server-bad_replay_file = { $problem }
server-not_for_http_bots = HTTP bots can't play { $title }.
server-not_on_board = Seat { $seat } has no snake on the board at turn { $turn }.
server-not_an_entrant = This tournament is only open to these players: { $names }.
server-not_in_tournament = This is a tournament server. It only accepts QuickJoin, JoinRoom, Attend, PlayAgain and LeaveRoom.
server-tournament_over = The tournament is over.
server-no_ladder = This server has no ladder.
server-ladder_closed = This ladder is closed. Only the server's owner can add bots to it.
server-ladder_needs_bot = Only a bot with a name and a player key can enter the ladder.
server-ladder_name_taken = The ladder already has a bot named { $name }. Choose another name.
server-ladder_full = The ladder has no room for more bots: the limit is { $limit }.
server-ladder_entries_of_address = On the ladder, the bot limit per network address is { $limit }.
server-removed_from_ladder = The server's owner has removed this bot from the ladder.
server-not_on_ladder = A bot on the ladder can only call Attend, PlayAgain and LeaveRoom.
server-bad_name_in_replay_file = The replay can't be played. It contains an invalid player name.
server-damaged_recording = { $problem }
server-shutting_down = The server is shutting down.
server-database = The server's database is unavailable right now: { $cause }.
server-not_stored_yet = The change was made but hasn't been saved yet, so it would be lost if the server crashed.
server-taken_over = The game has been resumed somewhere else.
server-held_elsewhere = The game is still in use by another process or waiting to be written to disk. Try again.
server-panicked = The game was stopped because of a server error.
server-owner_unknown = The server can't find the game while its database is unavailable. Try again.
server-lease_in_doubt = The game is moving to another server node. Try again.
server-node_unreachable = The server node hosting this game can't be reached. Try again.
server-node_lost = The connection to the server node hosting this game was lost.
server-unknown_node = The caller is not a node registered in this database.

## Sent by the server: what is wrong with a setup or a recording

server-no_turning_back = A snake can't reverse.
server-no_dashing = Snakes can only dash in a brawl.
server-one_player = 1 player
server-several_players = { $seats } players
server-too_many_enemies = A map of { $width } x { $height } with { $boxes } boxes and { $players } has room for { $room } enemies, not { $enemies }.
server-fuse_too_short = At player_speed { $player_speed }, fuse_ms must be at least { $least } for a player to get away from a bomb.
server-even_side = { $key } must be odd, not { $cells }, so that the pillars fit inside the border.
server-bad_practice = practice must be a number from 1 to { $count }.
server-bad_shared_map = The ID of a shared map has { $count } digits and letters from a to f. The link may be incomplete.
server-map_needs_server = A shared map can only be played on its server.
server-wrong_roster = The player list doesn't match the number of seats.
server-not_a_recording = This is not a Snakepit recording.
server-newer_format = The recording uses format { $format }, which needs a newer version of Snakepit.
server-recording_damaged = The recording is damaged: { $cause }.
server-recording_too_long = The recording has { $turns } turns, but the limit for this game is { $limit }.
server-recording_too_slow = The recording takes too long to process.
server-recording_unplayable = The recording can't be played. { $cause }
server-damage_no_version = it has no format version
server-damage_cut_short = it is incomplete or has been modified
server-damage_setup = its setup is unreadable
server-damage_roster = its player list doesn't match the number of seats
server-damage_stops_early = the game ends before the last recorded turn
server-damage_checksum = its moves don't match its checksum
server-damage_move = a move is unreadable
server-damage_late_move = it has a move after the last turn
server-damage_loads = it has been loaded too many times
server-damage_notes = its notes are unreadable
server-damage_moves = one turn contains too many moves
server-unknown_mode = Unknown mode { $got }; choose from { $known }.
server-unknown_choice = Unknown { $option } choice { $got }; choose from { $known }.
server-newer_rules = Version { $version } of the { $title } rules needs a newer version of Snakepit.
server-only_for_one = { $title } is for 1 player, not { $wanted }.
server-bad_seat_count = { $title } is for { $min } to { $max } players, not { $wanted }.
server-field_too_small = A field of { $width } x { $height } has room for { $max } snakes, not { $wanted }.
server-needs_maps = { $title } needs at least one map.
server-has_no_maps = { $title } has no maps.
server-unknown_option = Unknown { $title } option { $got }; choose from { $known }.
server-has_no_settings = Unknown { $title } setting { $got }; this mode has no settings.
server-unknown_setting = Unknown { $title } setting { $got }; choose from { $known }.
server-out_of_range = { $key } must be from { $least } to { $most }, not { $value }.
server-too_many_maps = Stages allows up to { $limit } maps, not { $count }.
server-bad_map = Map { $number }, line { $line }, column { $column }: { $cause }.
server-too_many_cells = The maps have more than { $limit } cells in total.

## Sent by the server: what is wrong with a map

# Each follows "Line 3, column 5:", so it has neither a capital nor a full stop.
server-map_no_floor = the map has no floor
server-map_gap = a gap in the outer wall lets the snake out here
server-map_bad_mission = { $cause }; write it like `{ $example }`
server-map_goals_alone = this line sets goals but doesn't begin a mission
server-map_unknown_goal = { $key } is not a goal
server-map_bad_goal = { $key } needs a whole number from 0 to { $most }
server-map_goal_twice = the mission names { $key } twice
server-map_missing_goal = the mission has no goal for { $key }
server-map_too_large = the file is larger than 1 MiB
server-map_no_start = there is no straight stretch of floor for the snake to start on
server-map_mission = the map can't meet the { $mission }: { $why }
server-map_little_floor = that takes { $needed } cells of floor outside dead ends, and the snake can reach { $found }
server-map_few_gates = gates take two straight wall cells beside the snake's floor, and it has { $found }
server-map_hash = # stands for a wall in this map, so it begins no comment among the rows; move these words above them
server-map_tab = a tab could stand for any number of cells; use spaces
server-map_between_columns = spaces part the cells of this map and stand for its floor too, and this cell lies between two columns; write the floor as dots
server-map_unclear_space = this space could be floor or nothing, since the map has { $floor } for floor; write { $floor } here, or take the space out
server-map_second_start = this is a second start; a map has at most one
server-map_forked_body = the snake's body could go on in two ways from here
server-map_loose_body = this piece of the snake's body isn't joined to the start
server-map_short_snake = the snake needs at least { $least } cells
server-map_tight_start = a straight snake of { $length } cells doesn't fit here
server-map_no_way_on = the snake has no free cell to move to
server-map_dot = '.' is not a cell here: dots stand for floor only in a map that has no 0
server-map_stray_words = { $mark } is not a cell; a title goes above the rows, and a note after #
server-map_stray_mark = { $mark } is not a cell; use 0, 1, 2, 3, 4, 9 or s
server-map_row_with_spaces = this row is too short: it has { $found } cells, and the others have { $width }; spaces stand for floor only in a map that has no 0
server-map_short_row = this row is too short: it has { $found } cells, and the others have { $width }
server-map_long_row = this row is too long: it has { $found } cells, and the others have { $width }
server-map_second_mission = this is a second mission line
server-map_other_mark = { $mark } is not a cell; draw walls as 1 or #, and floor as 0, dots or spaces
server-map_no_rows = the file has no rows of cells; draw walls as 1 or #, and floor as 0, dots or spaces
server-map_too_wide = a map has at most { $side } x { $side } cells
server-map_this_line = this line stands outside the map
server-map_two_lines = lines { $from } and { $to } stand outside the map
server-map_lines = lines { $from } to { $to } stand outside the map
server-map_stray_numbers = these numbers are neither a row nor the map's size, which is { $width } x { $height }: { $place }; for a start put `s` in a row, and write a mission like `{ $example }`
