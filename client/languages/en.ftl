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
password = Password
keys = Keys
bots = Bots
mission = Mission
saved-as = Saved as { $path }
downloading = Downloading { $path }
in-folder = In { $path }
copy-link = Copy link
link-copied = The link is on the clipboard.
previous-of = { $name }: previous
next-of = { $name }: next
health = Health
health-is = Health: { $health }

## The start screen

start-game = Start game
start-top = Top 10
start-game-tabs = Game
start-more = More
start-more-options = More options
start-more-chosen = More options: { $list }
start-no-server = More games appear once a server answers.
start-unfinished = Unfinished { $title }:
start-unfinished-score =
    { $points ->
        [one] { $points } point, { $time }
       *[other] { $points } points, { $time }
    }
start-load = Load save
start-quick-join = Quick join
start-rooms = Rooms
start-watch-bots = Watch bots
start-demo = Watch a demo
start-replays = Replays
start-exit = Exit
start-your-name = Your name
start-this-computer = This computer
start-connecting = connecting
start-online = online
start-locked = locked
start-offline = offline
start-server-state = Server: { $place }, { $state }
# Classic, until a server has described it.
offline-summary = Eat fruit, grow long, and keep off the edge.
offline-help =
    Steer the snake to the fruit. It starts to move when you press a direction.

    Each fruit makes you longer and earns points. The sooner you reach it, the more it is worth.

    The game ends when you leave the field, or run into yourself or a block.

## Servers and invitations

address = Address
address-field = Server address
address-advice = Give a host, host:port, or a link.
address-connect = Connect
password-field = Server password
password-hint = Only for a private server
password-advice = This server is private. Its host knows the password.
nearby-find = Find servers on this network
nearby-none = Looking for servers. None has been found so far.
nearby-at = { $name } at { $address }
invite = Invite friends
invite-show = Show the link
invite-question = Open this computer's games to your local network?
invite-warning = Anyone on it can then play here and enter your top 10s, until you stop inviting or exit.
invite-with-page = Friends on your network open it in a browser, or paste it into Snakepit.
invite-without-page = Friends on your network paste it into Snakepit, as the server or as a room's code.
invite-make-page = For browsers, make the page with packaging/build-web, and start with --web DIR.
invite-stop = Stop inviting
invite-qr = QR code of the link
join-title = Join the game
join-question = What should the others call you?
join-name = Name to join with

## Help and keys

help = Help
help-touch = Touch
help-swipe = Swipe anywhere to steer. One finger can make several turns without lifting.
help-pad = Hold the pad to walk. Another finger presses { $action }.
help-menus = In menus, Tab and the arrows move, Enter chooses and Esc goes back.
help-gamepad = On a gamepad, A chooses, B goes back and Start pauses.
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
hint-pad = Hold the pad to walk
hint-swipe = Swipe anywhere to steer
hint-swipe-to-start = Swipe to start
hint-press-to-start = Press a direction to start
touch-pad = Pad

## Settings

settings = Settings
settings-looks = Looks
settings-language = Language
settings-system-language = As the system
settings-theme = Theme
theme-dark = Dark
theme-light = Light
theme-contrast = High contrast
settings-less-motion = Less motion
settings-full-screen = Full screen
settings-f11 = F11 switches full screen at any time.
settings-sound = Sound
settings-volume = Volume
keys-press = Press a key
keys-press-short = Press
keys-none = none
keys-slot = { $control }, key { $number }: { $key }
keys-layout = A key is a place on the keyboard, named as on a US layout.
keys-reset = Reset keys
keys-reserved = { $key } is kept for the menus.
# In place of its own name, on a computer that has no font for that.
settings-korean = Korean

## Playing at one screen

sofa = Play together
sofa-start = Start match
sofa-too-few = Two or more have to join first.
sofa-no-bots = None
sofa-strength = Strength
sofa-player = Player { $number }
sofa-name-of = Name of { $letter }
sofa-take-out = Take { $letter } out
sofa-press = Press to join
# These two follow pictures of keys.
sofa-or-gamepad = or a gamepad's A
sofa-or-pad = or a pad
sofa-key-sets = Sets of keys
sofa-key-slot = Set { $number }, { $control }: { $key }
sofa-key-advice = Each line is one player's. A digit is on the number pad, and in the top row too.
sofa-wins = Wins so far  ·  { $list }
sofa-no-gamepad = { $name } has no gamepad. Plug one in, and press a button on it.

## Top 10s and achievements

achievements = Achievements
best-title = Your personal best
best-none = You have no result in this table yet.
best-watch = Watch your best
plot-title = Your results over time
plot-summary = Plot of { $count } results, the best of them { $best }
plot-earlier = earlier
plot-latest = latest
top-empty = No results yet
top-empty-advice = Play a game and the top is yours.
top-failed = No table to show
top-date = Date
top-race = Race
top-race-number = Race number { $rank }
top-watch-number = Watch number { $rank }
top-secret = Other players' runs open when the day is over.
# The place in the match, and the message that says who else played.
top-place = Place { $place }, { $company }
top-newest = newest
top-newest-meaning = The latest of these games.
top-own-meaning = Your best in this table.
top-fast = sped up
top-fast-meaning = It ran much faster than its clock.
top-slow = slowed
top-slow-meaning = It ran much slower than its clock.
top-own-place = You are number { $place }
top-period = Period
top-all-time = All time
top-this-week = This week
top-today = Today
top-rows = Rows
top-every-game = Every game
top-players-bests = Players' bests
top-details = { $label } { $length }, time { $time }
top-seats = { $seats } seats
top-easy-bots =
    { $bots ->
        [one] { $seats } seats, { $bots } easy bot
       *[other] { $seats } seats, { $bots } easy bots
    }
top-medium-bots =
    { $bots ->
        [one] { $seats } seats, { $bots } medium bot
       *[other] { $seats } seats, { $bots } medium bots
    }
top-hard-bots =
    { $bots ->
        [one] { $seats } seats, { $bots } hard bot
       *[other] { $seats } seats, { $bots } hard bots
    }
top-bots =
    { $bots ->
        [one] { $seats } seats, { $bots } bot
       *[other] { $seats } seats, { $bots } bots
    }

## The daily game and practice

daily = Daily game
daily-of = Daily game of { $date }
daily-today = Today
daily-day = Day
daily-open = Everyone gets this same game until midnight UTC. Your best try counts.
daily-over = This day is over. You can still play its game, unranked.
daily-best = Your best of the day
practice = Practice
practice-advice = Play any stage that you have reached, by itself and unranked.
practice-best = Best { $time }
practice-reached = Reached
practice-not-reached = Not reached
own-map = Your own map
stage = Stage
stage-number = Stage { $number }
numbered-name = { $number }. { $name }
stage-of = Stage { $number } of { $count }
stage-of-named = Stage { $number } of { $count }: { $name }
stage-and-best = Stage / best
split = Stage { $number } in { $time }
split-faster = Stage { $number } in { $time }, { $seconds } s faster than your best
split-level = Stage { $number } in { $time }, as fast as your best
split-slower = Stage { $number } in { $time }, { $seconds } s behind your best
split-lead = { $seconds } s

## Rooms

rooms-of = { $title } rooms
rooms-open = Open rooms
rooms-none = Nobody has opened a room yet. Create one, and pass its code on.
rooms-have-code = Have a code?
rooms-code = Code
rooms-code-or-link = Code or link
rooms-new = New room
rooms-players = Players
rooms-open-to = Open to
rooms-anyone = Anyone
rooms-by-code = By code
# Before the choice of Play or Watch.
rooms-you = You
rooms-bots-advice = Bots take the seats that are still empty at the start.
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
room-code = Room code
room-code-is = Room code { $code }
lobby-of = { $title } lobby
lobby-private-code = Code of this private room
lobby-copy-code = Copy code
lobby-code-copied = The code is on the clipboard.
lobby-starts-in = Starts in { $seconds } s
lobby-bots-advice = Bots take the seats that are still free.
lobby-unreachable = Only this computer can reach this room. Friends need a shared server.
lobby-start = Start now
lobby-host-may-start = The host may start sooner.
lobby-players = Players: { $count } of { $seats }
lobby-last-match = Last match: { $outcome }
lobby-spectators =
    { $count ->
        [one] { $count } spectator
       *[other] { $count } spectators
    }
lobby-watching = You are watching
lobby-free-seat = Free seat
# Small marks beside a name.
seat-you = you
seat-here = here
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
lobby-held-by-you = Starts when you say
lobby-held = Waiting for the host
lobby-called-off = The match was called off, since a player was gone before it began.

## Playing

play-field = Playing field
play-finish = Finish
play-finish-game = Finish game
play-save-game = Save game
play-leave = Leave
play-again = Play again
play-watch-on = Watch on
play-menu = Menu
play-next-match = Next match
play-watch-replay = Watch replay
play-room = Room { $code }
play-room-watched = Room { $code }, { $watching } watching
play-saved = Saved
play-not-saved = Not saved. { $cause }
load-question = Load the save?
load-warning = Your unfinished game ends here, with the score that it has. A game from a save is not ranked.
load-confirm = End it and load
play-no-pause = A game with others can't be paused.
play-no-save = Only a game played alone can be saved.
play-paused = Paused
play-clock-still = The clock stands still.
play-others-paused = The players have paused.
# Before the number of a countdown.
play-starts-in = Starts in
play-goes-on-in = Goes on in
play-awaits-others = Waiting for the others
play-get-ready = Get ready
play-round-trip = Round trip { $time } ms
play-round-trip-label = Round trip, ms
play-knocked-out = You are out until the next round.
play-watching = You are watching.
play-record = Record
play-your-best = Your best
goal-progress = { $reached } of { $goal }
goal-met = { $name }: goal met
goal-not-met = { $name }: goal not met
# Above the player's own head.
field-you = You
field-starves-in = { $name }, starves in { $turns }
field-starving =
    { $turns ->
        [one] Starving! Eat within { $turns } turn
       *[other] Starving! Eat within { $turns } turns
    }
field-goal-met = Goal met
field-new-task = New task: cross the marks
field-task-done = Task done
field-task-missed = Task missed
field-exit-open = The exit is open
field-walls = The walls are closing in!
field-go = Go!
field-cleared = Stage cleared!
field-points = +{ $points } points
team-gold = Gold team
team-blue = Blue team
round-number = Round { $number }
round-first-to = First to { $wins } takes the match
round-draw = Round { $number } is a draw
round-team-wins = { $team } wins round { $number }
round-you-win = You win round { $number }
round-player-wins = { $name } wins round { $number }
round-wins = { $name }: { $wins } of { $needed } rounds
power-of = { $name }: { $power } { $count }
power-bombs = bombs
power-reach = reach
power-speed = speed
power-kick = kick

## Bets

bet-question = Who will win?
bet-no-points = You have no play points left.
bet-stake = Stake
bet-stake-of =
    { $points ->
        [one] Stake { $stake } of your { $points } play point
       *[other] Stake { $stake } of your { $points } play points
    }
bet-on = Bet on { $letter }
bet-pays = A win pays { $points }.
bet-placed = You bet { $stake } on { $name }.
bet-won = Your bet on { $name } won { $points }!
bet-lost = Your bet of { $stake } is lost.
bet-refunded = You get your { $stake } back.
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
outcome-draw = A draw
outcome-nobody = Nobody wins
results-game-over = Game over
results-contest-place = Place { $place } of { $seats }
results-all-out = You are all out
results-match-over = The match is over
results-final = Final { $label }: { $value }
results-rank = Number { $rank } in the top 10
results-place = This game is number { $place }.
results-best-place = Your best is number { $place }.
results-personal-best = A new personal best!
results-after = Ranking after { $time }
results-final-after = Final ranking after { $time }
# $fate is one of the messages that begin with fate-.
results-fate = { $fate }.
results-fate-ranked = { $fate }. { $name } is number { $rank } in the top 10.
results-waiting = Waiting for the host or the others, for { $seconds } s at most.
results-another = Somebody wants another match. The lobby opens in { $seconds } s.

## Replays

replay-open = Open a replay
replay-file-kind = Snakepit replays
replay-open-file = Open a replay file
replay-how-to-get = To get one, watch any result and choose Save to file.
replay-choose = Choose a file…
replay-none-chosen = No file was chosen. If no dialog opened, type the path here.
replay-elsewhere = For a file elsewhere, browse, give its path, or drop it on this window.
replay-path = Path
replay-no-files = No replay files yet
replay-how-to-save = Watch any result in Achievements, and choose Save to file.
replay-played-by = Played by { $name }
replay-save = Save to file
replay-not-saved = The replay was not saved. { $cause }
replay-seek = Seek
replay-play = Play
replay-step-back = Step back
replay-step-forward = Step forward
replay-turn = Turn { $turn } of { $last }
replay-speed = Speed
replay-times = { $factor }x
replay-bad-link = This link names no replay. It may have been cut short.
replay-elsewhere-no-drop = For a file elsewhere, browse or give its path.

## The map editor

editor = Map editor
editor-map = Map
editor-new = New
editor-open = Open…
editor-save = Save…
editor-save-as = Save as…
editor-new-map = New map
editor-unsaved = Unsaved: { $name }
editor-play-key = Play (P)
editor-bot = Let a bot try
editor-bot-key = Let a bot try (B)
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
editor-across = Across
editor-down = Down
editor-both = Both
editor-title = Title
editor-size = Size
editor-width = Width
editor-height = Height
editor-own-mission = Own
editor-usual-mission = Usual
editor-length = Length
editor-growth = Growth
editor-poison = Poison
editor-gates = Gates
editor-usual-advice = The later the map comes in its course, the more it asks for.
editor-wall-advice = A gate can open in a straight wall. The right button paints floor.
editor-immune-advice = No gate ever opens in an immune wall.
editor-start-advice = Click to place the head, or drag the way that it faces.
editor-outside-advice = Outside is for what lies beyond the outer wall.
editor-floor-advice = The snake moves on floor, which needs a wall all round.
editor-playable = The map can be played.
editor-unplayable = The map can't be played yet.
editor-not-checked = Not checked. { $cause }
editor-draft-back = Your unsaved map is back.
editor-drafts = Unsaved maps
editor-choose-draft = Choose one to work on. The others are kept.
editor-unsaved-changes = Unsaved changes
editor-has-changes = This map has changes that are not saved.
editor-check-download = Check that this map is among your downloads before you discard it here.
editor-discard = Discard
editor-open-map = Open a map
editor-no-maps = No maps yet. Browse for one, or drop it on this window.
editor-unopened = { $path } can't be opened.
editor-fault = Line { $line }, column { $column }: { $cause }.
editor-save-map = Save the map
editor-file-name = File name
editor-course = Course
editor-my-maps = My maps
editor-course-advice = A course is a folder in { $path }. Its maps are played in the order of their names.
editor-replace-title = Replace the map?
editor-name-taken = There is a map named { $name } already.
editor-replace = Replace
editor-failed = That didn't work
editor-name-reserved = A name can't hold { $mark }.
editor-name-missing = The map needs a name.
editor-name-dot = A name can't begin with a dot.
editor-no-maps-no-drop = No maps yet. Browse for one.

## Waiting, and what went wrong

wait-title = One moment
wait-server = Waiting for the server…
lost-title = Connection lost
lost-reconnecting = Reconnecting to { $address } for { $seconds } s
lost-give-up = Give up
error-note = Please note
error-unavailable = Server unavailable
error-password = Password needed
error-enter-password = Enter password
error-ended = The game has ended
error-resume-later = The game has stopped. Resume it when the server is back.
error-left-room = You have left the room.
error-start = Can't start the game
error-resume = Can't resume the game
error-join = Can't join the room
error-load = Can't load the save
error-replay = Can't open the replay
error-refused = The server refused
cannot-start = Snakepit can't start
page-cannot-start = Snakepit can't start: { $fault }
page-stopped = Snakepit has stopped. Reload the page.
error-no-korean-font = Korean needs a font that this computer lacks. On Debian and Ubuntu, install the package fonts-nanum.
translation-load-failed = Couldn't load the translation ({ $language }). Choose the language again to retry.
error-ladder = Can't show the ladder
error-out-of-room = You are out of the room
announcement = From the server

## The connection

address-scheme = An address starts with http://, https:// or the host.
address-host = Give a host, such as example.org, 192.168.1.5 or example.org:50051.
address-port = The port must be a number from 1 to 65535.
password-control = A password can't hold a control character.
failure-no-reason = The server gave no reason.
failure-silent = The server does not answer.
failure-lost = The connection to the server was lost.
failure-other-server = A different server now answers at this address.
failure-unproven = The server could not prove its identity.
failure-too-old = The server is too old to prove its identity. Ask its host to upgrade it.
failure-incomplete = The server sent an incomplete answer.
failure-not-running = No server is running there.
failure-unknown-host = No computer of that name was found.
failure-slow-lookup = Looking up its name takes too long.
failure-unreachable = It can't be reached: { $cause }.
failure-not-snakepit = That is not a Snakepit server.
failure-behind-proxy = Its proxy answers, but the game server behind it does not.
failure-http = A web server or proxy answers in its place, with HTTP status { $status }.
failure-proxy-size = This is larger than the server's proxy allows.
failure-proxy-rate = The server's proxy has had too many requests from here.
failure-other-protocol = It speaks another protocol. A server with TLS needs an https:// address.
tls-needed = This server uses TLS, so its address must start with https://.
tls-not-spoken = This server does not use TLS, so its address must not start with https://.
tls-untrusted = Its certificate is not trusted. A private CA needs --ca FILE.
tls-wrong-name = Its certificate is for another name or address.
tls-expired = Its certificate has expired, or this computer's clock is wrong.
tls-not-valid-yet = Its certificate is not valid yet, or this computer's clock is wrong.
tls-old-version = Its certificate is X.509 version 1. It needs version 3, with a subjectAltName.
tls-authority = Its certificate is marked as a CA's (CA:TRUE), so it can't be a server's, even with --ca. It needs one made with basicConstraints=CA:FALSE.
tls-algorithm = Its key or signature is of a kind that isn't supported, such as P-521 or SHA-1.
tls-other = No secure connection could be made ({ $cause }).

## Files

# $cause is what the system said, in its own words.
file-unreadable = { $path } can't be read: { $cause }.
file-unreadable-here = { $path } can't be read.
file-unwritable = { $path } can't be written: { $cause }.
file-folder-unwritable = Can't write in { $path }: { $cause }.
file-too-large = { $path } is too large: the limit is { $mebibytes } MiB.
file-replay-too-large = { $path } is larger than a replay may be ({ $mebibytes } MiB).
file-map-too-large = { $path } is larger than a map may be (1 MiB).
file-download-refused = The browser refused the download.
draft-unkept = Unsaved work can't be kept in { $path }: { $cause }.
draft-unkept-here = This browser does not let the page keep unsaved work.
settings-newer = { $path } is from a newer Snakepit, so changes are not kept.
settings-damaged = Your settings were damaged, so the defaults are used.
settings-set-aside = Your settings were damaged, so the defaults are used. The old file is kept as { $path }.
settings-unsaved = Your settings can't be saved in { $path }: { $cause }.
settings-unsaved-newer = Your settings can't be saved in { $path }: it is from a newer Snakepit.
settings-unsaved-damaged = Your settings can't be saved in { $path }: it is damaged and can't be set aside.
settings-unkept-here = This browser does not let the page keep your settings.
pictures-fault = { $fault } The built-in pictures are used instead.
pictures-broken = { $path } is not a valid PNG picture: { $cause }.
pictures-too-wide = { $path } is { $width } x { $height } pixels, and the limit is { $limit } x { $limit }.
pictures-too-large = { $path } is larger than { $limit } MiB.
pictures-not-a-file = { $path } is not a file.
pictures-missing = { $path } is missing: pictures are numbered from 0.png, without gaps.
pictures-too-many = { $path } has more than { $limit } pictures.
pictures-no-kinds = { $path } has no folder of pictures, such as player or bomb.

## The host's powers

host-manage = Manage
host-title = Manage the room
host-room = Room
host-open = Open
host-locked = Locked
host-start = Start
host-by-itself = By itself
host-when-i-say = When I say
host-only-in-lobby = Options and bots are chosen in the lobby.
host-add-bot = Add a bot
host-remove = Remove
host-remove-name = Remove { $name }
host-remove-question = Remove from the room?
host-remove-warning = They are told, and can't come back into this room.
host-no-name = No name
host-plays-next = plays next
host-watching = watching

## Bots' matches and the ladder

matches = Bot matches
matches-advice = The server keeps the matches that bots have played on it.
matches-filter = Bot's name
matches-filter-hint = Only the bot of this name
matches-newer = Newer
matches-older = Older
matches-none-yet = No matches yet
matches-none-yet-advice = Matches are listed here once a bot has played in a room or on the ladder.
matches-none = No matches
matches-none-advice = No bot of exactly this name has played here.
matches-failed = No list to show
matches-watch = Watch result { $id }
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
ladder-rated = Matches rated: { $count }
ladder-page = { $first } to { $last } of { $count }
ladder-row = Number { $rank }: { $name }, rated { $rating }
# The titles of narrow columns.
ladder-rating = Rating
ladder-played = Played
ladder-won = Won
ladder-drawn = Drawn
ladder-late = Late
ladder-errors = Errors
answers-copy = Copy request
answers-copied = The request to { $name } at turn { $turn } is on the clipboard.
answers-not-copied = Nothing was copied. { $cause }
answers-out = { $name } is out, and was not asked at turn { $turn }.
answers-not-asked = Not asked
answers-no-move = No move
answers-up = Move: up
answers-right = Move: right
answers-down = Move: down
answers-left = Move: left

## Sent by the server: the games

mode-classic = Classic
mode-classic-summary = Eat fruit, grow long and keep clear of your tail.
mode-classic-guide = The sooner you eat a fruit, the more it pays. Avoid your own body and a solid edge.
mode-classic-help =
    Steer the snake to the fruit. Nothing moves until you choose a direction, and after that the snake never stops. It can't turn straight back.

    Each fruit makes you one cell longer. It is worth 100 points when it appears and 2 less each turn, down to 10, so be quick. Up to three lie on the field at once.

    The game ends when you leave the field or run into yourself. Fill the whole field to win. You may also finish early, and your score counts.

    With obstacles on, blocks stand on the field, and running into one ends the game.

    With tasks on, marks appear from time to time. Cross a single mark, or follow a path from its first mark to its last without leaving it, before the turns run out. That earns points and growth. Missing a task costs nothing.

    Edges that wrap bring you back in at the far side. At a feast five fruits always lie on the field. A rising speed starts slow, and gets faster with each cell that you grow.
mode-stages = Stages
mode-stages-summary = Clear each map's mission of growth, poison and gates.
mode-stages-guide = Tick all four goals. Gates open at length 8. Steering straight back ends the game.
mode-stages-help =
    Each stage has a mission with four goals: a length to reach, growth and poison to eat, and gates to pass. A goal stays ticked once you reach it. Tick all four to clear the stage, and clear every stage to win.

    Green growth makes you one cell longer, and red poison one cell shorter. Each item moves elsewhere after 5 seconds.

    Once you are longer than 7, two gates open in the walls. Go into one and you come out of the other: inward from an outer wall, and straight on from an inner wall if that way is free. The gates move every 10 seconds and after you have passed, but never while you are inside.

    The game ends if you hit a wall or your own body, if you steer straight back, or if poison leaves you shorter than 3.

    Items and gates earn points until their goal is met. A cleared stage earns more the quicker you were.

    Each course has stages and top 10s of its own. You can practise any stage that you have reached, and draw your own in the map editor.
mode-arena = Arena
mode-arena-summary = Outlast friends and bots on one field.
mode-arena-guide = Be the last snake alive. Keep eating, and never meet another head on.
mode-arena-play-on = Play on for length.
mode-arena-help =
    Up to 26 snakes share one field, and all move at once. The last one alive wins. If the last die together, or the match reaches turn 2,000, the longest wins, and equal lengths draw.

    You die if you leave the field or run into any snake, yourself included. Two heads that meet both die. You can't turn straight back.

    Fruit makes you longer, and your length is your score. Keep eating: a snake that goes too long without food gets a warning, and then starves.

    A closing field turns to wall from the edge inwards, a ring at a time, and stripes warn you first. The wall kills a head that is under it, and cuts off a body, which costs no points.

    If you win, you may play on to grow longer. Bots take the seats that stay empty, and spectators can bet play points on a winner.
mode-bomber = Bomber
mode-bomber-summary = Blast the boxes, beat the enemies and find the way out.
mode-bomber-guide = Bomb every enemy, find the exit under a box, and keep clear of the fire.
mode-bomber-help =
    Destroy every enemy, find the exit under one of the boxes and walk into it. The exit stays shut while an enemy lives.

    You walk while you hold a direction, and can drop one bomb at a time. Step off it and get two cells away, or round a corner: it soon bursts into fire on its own cell and the four beside it. Fire destroys boxes, enemies and you. An enemy's touch is deadly too, but no enemy can pass a bomb.

    An enemy earns 100 points and a box 10. Getting out earns 500, and up to 1,500 more for being quick.

    Alone, you can save at any time. Loading puts you on another safe cell. Up to four friends can share a map, with a bomb each, and everyone who gets out wins.
mode-versus = Versus
mode-versus-summary = Trap friends and bots with bombs.
mode-versus-guide = Blast boxes for power-ups, trap the others, and be the last one alive.
mode-versus-help =
    Up to 8 players drop bombs on one map. The last one alive wins the round, and the first to win enough rounds takes the match.

    Fire runs in four directions, takes the first box in each, and sets off any bomb that it touches. Hide round a corner. You can walk through other players, but not through bombs.

    Some boxes hide a power-up: one more bomb, a longer reach, more speed, or a boot that kicks a bomb away when you walk into it. After 90 seconds walls fall from the edge inwards, each on its shadow.

    A round earns 100 points and a rival 50. Blowing up yourself or a team-mate costs 50.

    With teams, the first half of the seats plays against the rest. Bots take the seats that stay empty.
mode-league = League
mode-league-summary = Outwit bots on a small field.
mode-league-guide = Be the last snake alive. Eat to stay healthy. Head to head, the longer snake wins.
mode-league-help =
    Up to 16 snakes share a small field, by the rules of Battlesnake. All move at once, and the last one alive wins. Your score is the turns that you survive.

    You start coiled on one cell, and go up unless you choose another way. Each turn costs 1 of your 100 health. Food fills it up again, and makes you longer.

    You die if your health runs out, or if you leave the field or run into a body. Where two heads meet, the longer snake survives, and equal ones both die.

    Solo goes on until nobody is left. In Wrapped, each edge leads to the opposite one. In Constrictor, all grow every turn and nobody starves. In Royale, a hazard spreads from the edges, and costs health for each turn that your head is in it.

    Bots take the seats that stay empty. A match that reaches turn 5,000 is a draw.
label-classic-length = Length
label-stages-length = Length
label-arena-length = Length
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
option-compact = Compact field
choice-compact-auto = Auto
choice-compact-on = On
choice-compact-off = Off
option-field = Field
choice-field-closing = Closing
choice-field-fixed = Fixed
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
counter-lead = Lead
counter-tasks_done = Tasks done
counter-task_turns-mark = Turns to reach mark
counter-task_turns-path = Turns to follow path
counter-task_points = Task pays
counter-length = Length
counter-growth = Growth
counter-poison = Poison
counter-gates = Gates
counter-next_ring = Next ring in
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

## Sent by the server: what was wrong with a bot's answer

bot_fault-timeout = No answer came in time.
bot_fault-connection = The connection failed.
bot_fault-redirect = The answer was a redirect, which is not followed.
bot_fault-status = The answer's status was not 200.
bot_fault-too_long = The answer was longer than 64 KiB.
bot_fault-bad_json = The answer was not the JSON of a reply.
bot_fault-bad_move = The answer held no valid move.

## Sent by the server: why a game ended

# To the player. $other is a name.
server-ending_finished = You finished the game.
server-ending_abandoned = You were away for too long.
server-ending_turn_limit = The game reached its last turn.
server-ending_server_stopped = The server ended the game.
server-ending_left_field = You ran off the edge of the field.
server-ending_hit_self = You ran into your own body.
server-ending_hit_block = You ran into a block.
server-ending_hit_wall = You ran into a wall.
server-ending_hit_snake_by = You ran into { $other }.
server-ending_hit_snake = You ran into another snake.
server-ending_head_on_by = You met { $other } head on.
server-ending_head_on = You met another snake head on.
server-ending_reversed = You turned back on yourself.
server-ending_too_short = Poison made you too short.
server-ending_starved = You went too long without food.
server-ending_hazard = The hazard took the last of your health.
server-ending_filled_field = You filled the whole field.
server-ending_cleared_stages = You cleared every stage.
server-ending_cleared_stage = You cleared stage { $number } of { $count }.
server-ending_cleared_map = You cleared the stage.
server-ending_retired = You outlasted every other snake.
server-ending_outlasted = You won the match as the last snake alive.
server-ending_burned_by = The fire of { $other }'s bomb caught you.
server-ending_burned = The fire caught you.
server-ending_caught = An enemy caught you.
server-ending_escaped = You reached the exit.
server-ending_crushed = The closing wall crushed you.
server-ending_own_bomb = The fire of your own bomb caught you.
server-ending_won_match = You won the match.
server-ending_last_round = The last round is over.
# To everyone else.
fate-finished = { $name } finished early
fate-removed = { $name } was removed by the host
fate-abandoned = { $name } left the game
fate-turn_limit = { $name } lasted to the end
fate-server_stopped = { $name } was stopped by the server
fate-left_field = { $name } left the field
fate-hit_self = { $name } bit its own body
fate-hit_block = { $name } hit a block
fate-hit_wall = { $name } hit a wall
fate-hit_snake_by = { $name } ran into { $other }
fate-hit_snake = { $name } ran into a snake
fate-head_on_by = { $name } met { $other } head-on
fate-head_on = { $name } crashed head-on
fate-reversed = { $name } turned back on itself
fate-too_short = { $name } was poisoned
fate-starved = { $name } starved
fate-hazard = { $name } died in the hazard
fate-filled_field = { $name } filled the field
fate-cleared_stages = { $name } cleared every stage
fate-cleared_stages_one = { $name } cleared the stage
fate-retired = { $name } won and retired
fate-outlasted = { $name } won the match
fate-burned_by = { $name } was burned by { $other }
fate-burned = { $name } was burned
fate-caught = { $name } was caught by an enemy
fate-escaped = { $name } reached the exit
fate-crushed = { $name } was crushed by the wall
fate-own_bomb = { $name } blew themselves up
fate-won_match = { $name } won the match
fate-last_round = { $name } outlived the last round
# In a narrow line below a player's name.
knockout-finished = finished early
knockout-removed = was removed by the host
knockout-abandoned = left the game
knockout-burned_by = was burned by { $other }
knockout-burned = was burned
knockout-crushed = was crushed by the wall
knockout-own_bomb = blew themselves up
unranked-outside_top_ten = Not enough for the top 10 this time.
unranked-no_points = A game that gained no points is not ranked.
unranked-chosen_seed = A game on a chosen seed is not ranked.
unranked-loaded_save = A game loaded from a save is not ranked.
unranked-bot = A bot's game is not ranked.
unranked-race = A race is not ranked.
unranked-practice = Practice is not ranked.
unranked-own_map = A game on your own map is not ranked.
unranked-earlier_day = The game of an earlier day is not ranked.
unranked-day_closed = This game is not ranked, since its day's top 10 has closed.
unranked-lockstep = A game in lockstep is not ranked.
unranked-too_fast = This server does not rank a game that ran much faster than its clock.
unranked-too_slow = This server does not rank a game that ran much slower than its clock.
unranked-after_removal = A match is not ranked once the host has removed a player.
unranked-outdone = Your better result of the day stands.
unranked-pending = The result is not stored yet; the server keeps trying.

## Sent by the server: refusals and errors

# $title is a game's name, and $problem is one of the sentences of the next part.
server-tls_required = This server needs TLS: write its address with https://.
server-foreign_origin = Only this server's own page may call it from a browser.
server-foreign_host = A browser must reach this server by its IP address.
server-password_needed = This server needs a password.
server-wrong_password = The password is wrong.
server-banned = You are banned from this server until { $until } UTC. { $reason }
server-banned_for_good = You are banned from this server for good. { $reason }
server-malformed_message = The request is not a valid protobuf message of this call.
server-message_too_large = The message is too large: the limit is { $limit } bytes.
server-call_too_slow = The call took longer than a minute.
server-client_silent = The server heard nothing from the client for { $seconds } s.
server-client_gone = The client's half of the stream broke off.
server-first_message_needs_game = A stream's first message needs a game's token.
server-first_message_needs_ticket = A stream's first message needs a ticket's token.
server-stream_replaced = A newer stream or token has taken this one's place.
server-address_limit =
    One address may have at most { $limit } { $resource ->
        [connections] connections
        [streams] streams
        [games] games
        [rooms] rooms
        [tickets] places in rooms
        [replay_calls] replay requests
       *[memory_bytes] MiB of memory
    } at once.
server-server_limit =
    The server is full: it has its limit of { $limit } { $resource ->
        [connections] connections
        [streams] streams
        [games] games
        [rooms] rooms
        [tickets] places in rooms
        [replay_calls] replay requests
       *[memory_bytes] MiB of memory
    }.
server-request_rate = One address may send at most { $limit } requests a second.
server-input_rate = A stream may send at most { $limit } inputs a second.
server-save_rate = One address may save for at most { $limit } new players an hour.
server-write_rate = One address may have at most { $limit } MiB written an hour; try again shortly.
server-cpu_share = The matches of one address may use at most { $percent }% of a CPU core.
server-too_many_pending_results = The server can't store results just now, so it starts no new game.
server-too_many_saves = The server has no room for a new save: it keeps { $limit }.
server-name_too_long = A name has at most { $limit } characters.
server-name_has_control = A name can't hold the control or direction-changing character U+{ $code }.
server-name_invisible = A name needs at least one visible character.
server-bad_key_length = A player key has 16 to 128 bytes, not { $bytes }.
server-bad_setup = { $problem }
server-needs_client_clock = { $title } runs on the client's clock: use GameService.
server-needs_server_clock = { $title } runs on the server's clock: use RoomService.
server-bad_player_count = { $title } takes { $min } to { $max } players, not { $wanted }.
server-unknown_bot_strength = Unknown bot strength { $number }.
server-not_raceable = A record of { $title } can't be raced.
server-stage_not_reached = Stage { $stage } can be practised once you have reached it; you have come to stage { $reached }.
server-bad_day = A day is `today`, or a date such as 2027-01-31.
server-day_not_begun = The game of { $day } is still secret; today is { $today } in UTC.
server-unknown_period = There is no period number { $number }.
server-no_daily_game = Only a running server has a daily game.
server-unknown_direction = Unknown direction { $number }.
server-keys_are_tapped = This mode's keys are tapped: send `direction`, not `held` or `action`.
server-keys_are_held = This mode's keys are held: send `held` and `action`, not `direction`.
server-input_refused = { $problem }
server-input_queue_full = Two directions are queued already.
server-nothing_to_steer = You have nothing to steer just now.
server-wrong_turn = The game is at turn { $present }, not at turn { $given }.
server-turn_too_far_ahead = The match is at turn { $present }, and turn { $given } is more than { $limit } ahead.
server-unknown_game_token = No game has this token.
server-unknown_room_token = No room has this token.
server-unknown_code = No room has this code.
server-unknown_unfinished_game = This player has no such unfinished game.
server-seats_taken = All { $seats } seats of the room are taken; you can still watch.
server-too_many_spectators = The room has no place for more spectators.
server-only_host_starts = Only the host may start the match.
server-only_players_restart = Only a player or the host may ask for another match.
server-closed_by_owner = The server's owner has closed this room.
server-nobody_came_back = The match was interrupted, and no player came back to it.
server-damaged_room = The room can't be restored: { $problem }
server-newer_room = The room was stored by a newer release of the server.
server-match_begun = The match has begun already.
server-match_running = The match is still being played.
server-no_seat = You have no seat in a match.
server-pause_needs_alone = Only a game played alone, or a private match played at one screen, can be paused.
server-lockstep_needs_private = Only a private room can run in lockstep.
server-bad_turn_timeout = A turn timeout is for a room in lockstep, and is from { $least_ms } to { $most_ms } ms.
server-only_host_changes = Only the host may change the room.
server-only_host_removes = Only the host may remove somebody.
server-only_between_matches = Options and bots can change only between the matches of a room with a lobby.
server-no_bots_in_mode = { $title } is not played against bots.
server-too_many_bots = The room has only { $seats } seats for players and bots.
server-too_few_players = A match needs at least { $min } players. Add a bot, or wait for somebody.
server-unknown_member = That member is not in the room.
server-host_removes_self = You can't remove yourself; leave the room instead.
server-removed = The host has removed you from this room.
server-room_locked = The host has locked this room.
server-seats_of_address = One address may have at most { $limit } seats in a public room. A private room has no such limit.
server-nothing_to_bet_on = This mode has no winner to bet on.
server-bets_closed = Bets are taken only in the countdown.
server-only_spectators_bet = Only a spectator may bet.
server-unknown_seat = The match has no seat { $seat }.
server-bad_stake = A stake is from 1 to your { $available } points, not { $stake }.
server-not_saveable = { $title } can't be saved.
server-save_needs_alone = Only a game played alone can be saved.
server-save_needs_key = Saving needs a player key, and this game was started without one.
server-save_after_end = The game is over; there is nothing to save.
server-saved_too_often = This game has been saved and loaded too often; your last save is kept.
server-no_save = There is no saved game yet.
server-damaged_save = The save can't be loaded. { $problem }
server-no_replay_source = Name a result, a file or a demo.
server-unknown_result = There is no result { $id }.
server-unknown_replay = No replay with this id is open; open it again.
server-replay_still_secret = This match is still being played; its replay opens when it is over.
server-daily_run_still_secret = Until the day is over, only its own player can watch or race a run of the daily game.
server-replay_too_short = The replay ends at turn { $last }, before turn { $turn }.
server-replay_file_too_large = A replay file has at most { $mib } MiB.
server-bad_replay_file = { $problem }
server-not_for_http_bots = HTTP bots can't play { $title }.
server-not_on_board = Seat { $seat } has no snake on the board at turn { $turn }.
server-not_an_entrant = This tournament takes only these names: { $names }.
server-not_in_tournament = This is a tournament, which takes only QuickJoin, JoinRoom, Attend, PlayAgain and LeaveRoom.
server-tournament_over = The tournament is over.
server-no_ladder = This server has no ladder.
server-bad_name_in_replay_file = The recording can't be played. It holds a name that no player may have.
server-damaged_recording = { $problem }
server-shutting_down = The server is shutting down.
server-database = The server's database can't be used just now: { $cause }.
server-not_stored_yet = This is done, but it is not stored yet, so a crash of the server would undo it.
server-taken_over = The game has been resumed somewhere else.
server-held_elsewhere = The game is still held by another process, or waits for the disk; try again.
server-panicked = The game failed on the server and was stopped.
server-owner_unknown = The server can't find the game while its database is away; try again.
server-lease_in_doubt = The game is moving to another of the server's machines; try again.
server-node_unreachable = The server can't reach its machine that has the game; try again.
server-node_lost = The server has lost touch with its machine that has the game.
server-unknown_node = The caller is not a node of this database.

## Sent by the server: what is wrong with a setup or a recording

server-no_turning_back = A snake can't turn straight back.
server-one_player = 1 player
server-several_players = { $seats } players
server-too_many_enemies = A map of { $width } x { $height } with { $boxes } boxes and { $players } has room for { $room } enemies, not { $enemies }.
server-fuse_too_short = At player_speed { $player_speed }, fuse_ms must be at least { $least } for a player to get away from a bomb.
server-even_side = { $key } must be odd, not { $cells }, so that the pillars fit inside the border.
server-bad_practice = practice must be a number from 1 to { $count }.
server-wrong_roster = The players don't match the seats.
server-not_a_recording = This is not a Snakepit recording.
server-newer_format = The recording has format { $format }, which needs a newer Snakepit.
server-recording_damaged = The recording is damaged: { $cause }.
server-recording_too_long = The recording has { $turns } turns, and its game allows { $limit }.
server-recording_too_slow = The recording takes too long to play through.
server-recording_unplayable = The recording can't be played. { $cause }
server-damage_no_version = it has no format version
server-damage_cut_short = it is cut short or altered
server-damage_setup = its setup is unreadable
server-damage_roster = its players don't match its seats
server-damage_stops_early = its game stops before its last turn
server-damage_checksum = its moves don't lead to its checksum
server-damage_move = a move is unreadable
server-damage_late_move = a move comes after its last turn
server-damage_loads = it has been loaded too many times
server-damage_notes = its notes are unreadable
server-damage_moves = one turn holds too many moves
server-unknown_mode = Unknown mode { $got }; choose from { $known }.
server-unknown_choice = Unknown { $option } choice { $got }; choose from { $known }.
server-newer_rules = Version { $version } of the { $title } rules needs a newer Snakepit.
server-only_for_one = { $title } is for 1 player, not { $wanted }.
server-bad_seat_count = { $title } is for { $min } to { $max } players, not { $wanted }.
server-needs_maps = { $title } needs at least one map.
server-has_no_maps = { $title } has no maps.
server-unknown_option = Unknown { $title } option { $got }; choose from { $known }.
server-has_no_settings = Unknown { $title } setting { $got }; there are none.
server-unknown_setting = Unknown { $title } setting { $got }; choose from { $known }.
server-out_of_range = { $key } must be from { $least } to { $most }, not { $value }.
server-too_many_maps = Stages takes at most { $limit } maps, not { $count }.
server-bad_map = Map { $number }, line { $line }, column { $column }: { $cause }.
server-too_many_cells = The maps have more than { $limit } cells in all.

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
