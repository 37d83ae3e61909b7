### Hungarian, written by a language model. en.ftl has the notes for translators.

## The language itself

language-name = Magyar
number-group = {"\u00A0"}
number-point = ,
date = { $year }.{ $month }.{ $day }.
date-and-time = { $date } { $hour }:{ $minute }
percent = { $value }%
named-value = { $name }: { $value }
milliseconds = { $time } ms

## Buttons and words of many screens

ok = OK
back = Vissza
cancel = Mégse
close = Bezárás
done = Kész
retry = Újra
browse = Tallózás…
open = Megnyitás
save = Mentés
play = Játék
join = Belépés
watch = Megnézem
pause = Szünet
resume = Folytatás
off = Ki
on = Be
yes = Igen
no = Nem
score = Pont
time = Idő
name = Név
player = Játékos
server = Szerver
change-server = Másik szerver
password = Jelszó
keys = Billentyűk
bots = Botok
mission = Küldetés
saved-as = Mentve: { $path }
downloading = Letöltés: { $path }
in-folder = Mappa: { $path }
copy-link = Link másolása
link-copied = A link a vágólapra került.
previous-of = { $name }: előző
next-of = { $name }: következő
health = Életerő
health-is = Életerő: { $health }

## The start screen

start-game = Játék indítása
start-top = Top 10
friends = Barátokkal
friends-invite-advice = Küldj linket, és játsszatok a saját eszközeiteken.
friends-local-advice = Akár négyen, egy billentyűzeten vagy kontrollerekkel.
friends-quick-advice = Játssz bárkivel, aki ezen a szerveren vár.
friends-rooms-advice = Adj meg kódot, válassz szobát, vagy nyiss sajátot.
game = Játék
start-more = Beállítások és egyebek
more-options = Játékbeállítások
more-ways = Játék és nézelődés
start-no-server = Nincs kapcsolat
start-no-games = Várakozás a szerverre
start-no-games-advice = A játékok a csatlakozás után jelennek meg.
start-unfinished = Félbehagyott játék: { $title }
start-unfinished-score = { $points } pont, { $time }
start-load = Betöltés
quick-join = Gyors játék
rooms = Szobák
start-watch-bots = Botmeccs
start-demo = Bemutató
start-replays = Felvételek
start-exit = Kilépés
your-name = A neved
change-name = Név módosítása
colour = A színed, ha másokkal játszol
colour-yellow = Sárga
colour-blue = Kék
colour-pink = Rózsaszín
colour-green = Zöld
colour-purple = Lila
colour-orange = Narancs
colour-turquoise = Türkiz
colour-white = Fehér
start-this-computer = Ez a gép
start-connecting = csatlakozás
start-online = elérhető
start-locked = jelszavas
start-offline = offline
start-server-state = Szerver: { $place }, { $state }
offline-help =
    Vezesd a kígyót a gyümölcshöz. Akkor indul el, amikor megnyomsz egy irányt.

    Minden gyümölcstől hosszabb leszel, és pontot kapsz. Minél hamarabb odaérsz, annál többet.

    A játék véget ér, ha lemész a pályáról, vagy magadnak vagy egy akadálynak ütközöl.

## Servers and invitations

address = Cím
address-field = A szerver címe
address-advice = Adj meg egy gépnevet, gépnév:portot vagy linket.
address-connect = Csatlakozás
password-field = A szerver jelszava
password-hint = Csak privát szerverhez
password-advice = Ez privát szerver. A jelszót az üzemeltetőjétől kérheted el.
nearby-find = Szerverek keresése a hálózaton
nearby-none = Keresés… Egyelőre nincs találat.
nearby-at = { $name }, címe: { $address }
invite = Meghívás
invite-show = Link mutatása
invite-question = Csatlakozhatnak a játékaidhoz a helyi hálózatról?
invite-warning = A hálózaton bárki játszhat itt, és felkerülhet a toplistáidra, amíg le nem állítod a meghívást, vagy ki nem lépsz.
invite-with-page = A barátaid a hálózaton megnyithatják böngészőben, vagy beilleszthetik a Snakepitbe.
invite-without-page = A barátaid a hálózaton szerverként vagy szobakódként illeszthetik be a Snakepitbe.
invite-make-page = Ebből a Snakepitből hiányzik a telefonokhoz való böngészős változat. Futtasd ezt: „rustup target add wasm32-unknown-unknown”, majd így indítsd a játékot: „cargo run --features page”.
invite-stop = Leállítás
invite-qr = A link QR-kódja
join-title = Belépés a játékba
join-question = Hogy szólítsanak a többiek?
transfer = Játék másik eszközön
transfer-advice = Nyisd meg ezt a linket a másik eszközödön { $minutes } percen belül, vagy illeszd be ott a Snakepitbe szervercímként.
transfer-warning = Ne add tovább: aki megnyitja, a nevedben játszhat.
transfer-question = Játék így: { $name }?
transfer-shares = A két eszközön közösek lesznek a rekordok és a mentés.
transfer-keeps = A Beállításokban visszaválthatsz erre: { $name }.
transfer-confirm = Tovább
transfer-done = Mostantól így játszol: { $name }.
transfer-switch = Váltás: { $name }

## Help and keys

help = Súgó
help-touch = Érintés
help-swipe = Kanyarodáshoz húzd az ujjad bárhol. Többször is fordulhatsz anélkül, hogy felemelnéd.
help-pad = Járáshoz tartsd nyomva az iránygombot. A másik ujjaddal ezt nyomd: { $action }.
help-menus = A menükben a Tab és a nyilak léptetnek, az Enter választ, az Esc visszalép.
help-gamepad = Kontrolleren az A választ, a B visszalép, a Start szüneteltet.
control-up = Fel
control-left = Balra
control-down = Le
control-right = Jobbra
control-action = Akció
control-restart = Újrakezdés
key-space = Szóköz
key-arrow-up = Felfelé nyíl
key-arrow-left = Balra nyíl
key-arrow-down = Lefelé nyíl
key-arrow-right = Jobbra nyíl
hint-gamepad = Kontroller
hint-walk = Mozgás
hint-steer = Irányítás
hint-swipe = Húzással kanyarodsz
hint-swipe-to-start = Húzd az ujjad, és indul
hint-press-to-start = Nyomj egy irányt, és indul
touch-pad = Iránygomb

## Settings

settings = Beállítások
settings-looks = Megjelenés
settings-language = Nyelv
settings-system-language = A rendszer nyelve
settings-theme = Téma
theme-dark = Sötét
theme-light = Világos
theme-contrast = Kontrasztos
settings-less-motion = Kevesebb mozgás
settings-full-screen = Teljes képernyő
settings-f11 = Az F11 billentyűvel bármikor be- és kikapcsolhatod a teljes képernyőt.
settings-volume = Hangerő
keys-press = Nyomj egyet
keys-none = nincs
keys-slot = { $control }, { $number }. billentyű: { $key }
keys-layout = A billentyű helye számít, a neve az amerikai kiosztást követi.
keys-reset = Visszaállítás
keys-reserved = Ez a billentyű a menüknek van fenntartva: { $key }.
settings-korean = Koreai

## Playing at one screen

local = Egy képernyőn
local-start = Meccs indítása
local-add = További játékosok ennél a képernyőnél
local-you-first = Először te nyomd meg a saját gombjaidat, utána a többiek.
local-too-few = Legalább ketten lépjetek be.
local-no-bots = Nincs
strength = Botszint
opponents = Ellenfelek
local-player = { $number }. játékos
local-name-of = { $letter } játékos neve
local-remove = { $letter } játékos eltávolítása
local-press = Nyomd meg a belépéshez
local-or-gamepad = vagy A a kontrolleren
local-key-sets = Kiosztások
local-key-slot = { $number }. kiosztás, { $control }: { $key }
local-key-advice = Minden sor egy játékosé. A számok a számbillentyűzeten és a felső sorban is működnek.
local-no-gamepad = { $name } kontroller nélkül maradt. Csatlakoztass egyet, és nyomj meg rajta egy gombot.

## Top 10s and achievements

achievements = Eredmények
top-of = Top 10: { $title }
top-change = Más listák
top-choose = Válassz ranglistát
best-title = Egyéni csúcsod
best-none = Ezen a listán még nincs eredményed.
best-watch = A csúcsod megnézése
plot-title = Így fejlődtél
plot-summary = { $count } eredmény grafikonja, a legjobb: { $best }
plot-earlier = korábbi
plot-latest = legutóbbi
top-empty = Még nincs eredmény
top-empty-advice = Játssz egyet, és tiéd az első hely.
load-failed = Nem sikerült betölteni
top-race = Kihívás
top-race-number = { $rank }. helyezett kihívása
top-watch-number = { $rank }. helyezett megnézése
top-secret = Mások felvételei a nap végén válnak elérhetővé.
top-place = { $place }. helyezés, { $company }
top-newest = új
top-newest-meaning = Ezek közül a legutóbbi játék.
top-own-meaning = A legjobb eredményed ezen a listán.
top-fast = gyorsítva
top-fast-meaning = Ez a játék a valós időnél sokkal gyorsabban futott.
top-slow = lassítva
top-slow-meaning = Ez a játék a valós időnél sokkal lassabban futott.
top-period = Időszak
top-all-time = Összes
top-this-week = E héten
top-today = Ma
top-rows = Nézet
top-every-game = Minden játék
top-players-bests = Játékosonként
top-details = { $label }: { $length }, idő: { $time }
top-seats = { $seats } játékos
top-easy-bots = { $seats } játékos ({ $bots } gyenge bot)
top-medium-bots = { $seats } játékos ({ $bots } közepes bot)
top-hard-bots = { $seats } játékos ({ $bots } erős bot)
top-expert-bots = { $seats } játékos ({ $bots } mesterbot)
top-bots = { $seats } játékos ({ $bots } bot)

## Medals, stars and badges

medal-bronze = Bronzérem
medal-silver = Ezüstérem
medal-gold = Aranyérem
medal-all = Mindhárom érem a tiéd
medal-beat-easy = A bronzhoz győzz le gyenge botokat
medal-beat-medium = Az ezüsthöz győzz le közepes botokat
medal-beat-hard = Az aranyhoz győzz le erős botokat
medal-more-bronze = Még { $points } pont a bronzig
medal-more-silver = Még { $points } pont az ezüstig
medal-more-gold = Még { $points } pont az aranyig
medal-at = { $medal } { $points } ponttól
medal-new = { $medal } a jutalmad!
star-cleared = Teljesítsd
star-within = Teljesítsd { $time } alatt
star-few-turns = Legfeljebb { $count } kanyart tegyél
star-length = A végén legalább { $count } legyen a hosszod
star-no-spare-poison = Ne egyél több mérget, mint amennyi a cél
star-no-spare-gate = Ne menj át több kapun, mint amennyi a cél
star-no-life-lost = Ne veszíts életet
star-all-power-ups = Szedj fel minden bónuszt
star-few-bombs = Legfeljebb { $count } bombát használj
star-new = { $count } új csillag!
award-new = Új csillag: { $what }
award-done = Megvan: { $what }
badges = Jelvények: { $count } / { $all }
badges-of = Jelvények: { $title }
badges-new = Új jelvény: { $title }

## The daily game and the stages

daily = Napi játék
daily-of = Napi játék: { $date }
daily-today = Ma
daily-day = Nap
daily-open = UTC szerint éjfélig mindenki ugyanezt játssza. A legjobb próbálkozásod számít.
daily-over = Ez a napi játék már lezárult. Játszhatsz vele, de nem kerülsz a listára.
daily-best = Napi legjobbad
daily-with-streak = Napi ({ $count } nap)
daily-streak = { $count } nap egymás után
daily-no-streak = Szerezz érmet mindennap, és építs szériát
daily-copy = Eredmény másolása
daily-copied = Másolva: { $line }
daily-line = Snakepit napi játék, { $date }: { $points } pont
course-choose = Pályaválasztó
course-campaign = Szintek, csillagok
course-play-stage = { $number }. pálya
course-play-all = Teljes sorozat
course-play-campaign = Hadjárat indítása
course-next = Következő pálya
course-retry = { $number }. pálya újra
course-medals = Az érmek az 1. pályától egyhuzamban elért pontokért járnak.
course-floors = A hadjárat mindig az 1. szinten indul. Az érmek az összpontszámért járnak.
course-locked = A feloldásához teljesítsd az előző pályát.
course-best-time = Legjobb idő
course-stars = { $count } / { $all } csillag
course-card = { $title }, { $count } / { $all } csillag
course-card-locked = { $title }, zárva
single-stage = Egy pálya
floor-number = { $number }. szint
floor-of = { $number }. szint / { $count }
own-map = Saját pálya
stage = Pályaidő
stage-number = { $number }. pálya
numbered-name = { $number }. { $name }
stage-of = { $number }. pálya / { $count }
stage-of-named = { $number }. pálya / { $count }: { $name }
stage-and-best = Pálya / csúcs
split = { $number }. pálya: { $time }
split-faster = { $number }. pálya: { $time }, { $seconds } másodperccel jobb a csúcsodnál
split-level = { $number }. pálya: { $time }, pont annyi, mint a csúcsod
split-slower = { $number }. pálya: { $time }, { $seconds } másodperccel lassabb a csúcsodnál
split-lead = { $seconds } mp

## Challenges and shared maps

challenge = Barát kihívása
challenge-guide = Ez verseny. A szellem egy korábbi játékot játszik vissza. Szerezz nála több pontot.
challenge-advice = Küldd el ezt a linket egy barátodnak. A szellemeddel versenyezve próbálhatja megdönteni a pontszámodat.
challenge-won = { $points } ponttal legyőzted a szellemet!
challenge-lost = Még { $points } pont kell a szellem legyőzéséhez
shared-map = Megosztott pálya
shared-maps = Megosztott pályák
shared-none = Még nincs megosztott pálya
shared-none-advice = Rajzolj egyet a szerkesztőben, és válaszd a Megosztás gombot.
shared-untitled = Névtelen pálya
shared-own = A te pályád
shared-unlisted = Rejtett, amíg nem teljesíted
shared-plays = { $count } játék
shared-open = Megnyitás
shared-open-named = { $title } megnyitása
shared-advice = A toplistára csak az kerül fel, aki teljesíti a pályát.
shared-listed = A pályádat már mindenki látja a Megosztott pályák között.
shared-needs-title = Megosztás előtt adj címet a pályának.
shared-clear-to-list = Teljesítsd egyszer a pályádat, és mindenki látni fogja a megosztott pályák között. A linkje már most is működik.
shared-share = Pálya megosztása
shared-link-advice = Ezzel a linkkel bárki játszhat a pályán, és felkerülhet a toplistájára.

## Rooms

rooms-open = Nyitott szobák
rooms-none = Nincs nyitott szoba
rooms-none-advice = Nyiss egyet, és oszd meg a kódját.
rooms-code-or-link = Kód vagy link
rooms-new = Új szoba
rooms-players = Játékosok
rooms-open-to = Típus
rooms-anyone = Nyilvános
rooms-by-code = Privát
rooms-you = Szereped
rooms-bots-advice = Kezdéskor az üres helyeket botok töltik fel.
rooms-create = Szoba nyitása
rooms-playing = Játékban, { $players } játékos
rooms-between = Szünet, { $players } játékos
rooms-waiting = Várakozik, { $players } játékos
rooms-join-code = Belépés: { $code }
rooms-watch-code = Megnézem: { $code }
strength-easy = Gyenge
strength-medium = Közepes
strength-hard = Erős
strength-expert = Mester
room-code = Szobakód
room-code-is = Szobakód: { $code }
lobby-of = { $title }: váró
lobby-private-code = A privát szoba kódja
lobby-copy-code = Kód másolása
lobby-code-copied = A kód a vágólapra került.
lobby-starts-in = Kezdés: { $seconds } mp
lobby-bots-advice = A szabad helyeket botok töltik fel.
lobby-unreachable = Ez a szoba csak erről a gépről érhető el. A barátokhoz közös szerver kell.
lobby-start = Kezdés most
lobby-host-may-start = A házigazda előbb is kezdhet.
lobby-players = Játékosok: { $count }/{ $seats }
lobby-last-match = Előző meccs: { $outcome }
lobby-spectators = { $count } néző
lobby-watching = Néző vagy
lobby-free-seat = Szabad hely
seat-you = te
seat-here = helyi
seat-host = gazda
seat-bot = bot
seat-away = távol
seat-starving = éhezik
seat-kills = { $kills } kiejtés
lobby-locked = A szoba zárva van
lobby-no-opponent = Ellenfélre várunk
lobby-held-by-you = Indítsd el, ha készen állsz
lobby-held = A házigazdára várunk
lobby-called-off = A meccs elmaradt, mert egy játékos még a kezdés előtt kiesett.
lobby-ready = Kész vagyok
lobby-not-ready = Még nem
lobby-is-ready = { $name } készen áll
lobby-when-ready = A meccs akkor indul, ha mindenki készen áll.
seat-sits-out = kimarad
bench-next = A következő meccsen játszol.
bench-later = Ez a játék megtelt. A meccs után te következel.
play-fast-forward = Előretekerés
host-change-game = Másik játék
host-draw-game = Véletlen játék
host-game-advice = Mindenki marad, a pontjaival együtt.
evening-goal = Győzelmi pont
evening-points = Eddigi pontok
evening-first-to = Cél: { $points }
evening-total = { $name }, eddigi pontok: { $points }
evening-won = { $name } a bajnok!
evening-shared = Megosztott első hely!
controller-screen = Ez a kijelző
controller-field = Teljes játék
controller-only = Csak irányítás
controller-show-field = Játéktér
reactions-mute = Reakciók némítása
reactions-keys = 1–6: Reakció
reaction-thumbs-up = Szép volt
reaction-laugh = Haha
reaction-wow = Hűha
reaction-sad = Jaj, ne
reaction-angry = Na megállj
reaction-heart = Imádom

## Playing

play-field = Játéktér
play-finish = Befejezés
play-finish-game = Befejezés
play-save-game = Mentés
play-leave = Kilépés
play-again = Új játék
play-watch-on = Nézem tovább
play-menu = Menü
play-next-match = Új meccs
play-watch-replay = Visszanézés
play-room = Szoba: { $code }
play-room-watched = Szoba: { $code }, { $watching } néző
play-saved = Mentve
play-not-saved = Nem sikerült menteni. { $cause }
load-question = Betöltöd a mentést?
load-warning = A félbehagyott játékod a mostani pontszámmal véget ér. A betöltött játék nem kerül a listára.
load-confirm = Befejezés és betöltés
play-no-pause = A másokkal közös játék nem szüneteltethető.
play-no-save = Csak az egyjátékos játék menthető.
play-paused = Szünet
play-clock-still = Az időmérés szünetel.
play-others-paused = A játékosok szünetet tartanak.
play-starts-in = Kezdésig
play-goes-on-in = Folytatásig
play-awaits-others = A többiekre várunk
play-get-ready = Készülj
play-ping = Ping
play-knocked-out = A következő menetig kiestél.
play-life-lost-enemy = Elkapott egy ellenség. Vesztettél egy életet.
play-life-lost-fire = Elkapott egy robbanás. Vesztettél egy életet.
play-dash-guide = Sprinttel vágj mások elé, egy hosszért. Szemből a hosszabb kígyó nyer.
reversal-title = Ne fordulj hátra!
reversal-warning = Egyenesen hátra, saját magadba kormányoztál. A Pályák módban ezzel véget ér a játék. Most az egyszer megállítottunk. Ha meg akarsz fordulni, kanyarodj kétszer.
play-watching = Néző vagy.
play-record = Rekord
play-your-best = A csúcsod
goal-progress = { $reached }/{ $goal }
goal-met = { $name }: a cél teljesült
goal-not-met = { $name }: a cél még nem teljesült
field-you = Te
field-starves-in = { $name }, éhhalálig: { $turns }
field-starving = Éhezel! Egyél { $turns } lépésen belül
field-goal-met = Cél teljesítve
field-new-task = Új feladat: menj át a jeleken
field-task-done = Feladat teljesítve
field-task-missed = A feladat elúszott
field-exit-open = Nyitva a kijárat
field-walls = Jönnek a falak!
field-go = Rajt!
field-cleared = Pálya kész!
field-floor-cleared = Szint kész!
field-points = +{ $points } pont
team-gold = Arany csapat
team-blue = Kék csapat
round-number = { $number }. menet
round-first-to = A meccs { $wins } győzelemig tart
round-draw = { $number }. menet: döntetlen
round-team-wins = { $number }. menet: { $team } nyert
round-you-win = { $number }. menet: nyertél
round-player-wins = { $number }. menet: { $name } nyert
round-wins = { $name }: { $wins }/{ $needed } menet
power-of = { $name }: { $power } { $count }
power-bombs = bombák
power-reach = hatótáv
power-speed = sebesség
power-kick = rúgás

## Bets

bet-question = Ki nyer?
bet-no-points = Elfogytak a zsetonjaid.
bet-stake = Tét
bet-on = Fogadás erre: { $letter }
bet-pays = Nyeremény: { $points }.
bet-placed = Téted: { $stake }, tipped: { $name }.
bet-won = { $name } bejött: { $points } zsetont nyertél!
bet-lost = Elvesztettél { $stake } zsetont.
bet-refunded = Visszakapsz { $stake } zsetont.
bet-balance = { $points } zsetonod van.

## Results

outcome-you = Nyertél!
outcome-player = { $name } nyert
outcome-team = { $team } nyert
outcome-own-team = Nyert a csapatod
outcome-draw = Döntetlen
outcome-nobody = Nincs győztes
results-game-over = Játék vége
results-contest-place = { $place }. hely / { $seats }
results-all-out = Mind kiestetek
results-match-over = Vége a meccsnek
results-final = { $label } a végén: { $value }
results-rank = { $rank }. hely a toplistán
results-place = Ennek a játéknak a helyezése: { $place }.
results-best-place = A csúcsod helyezése: { $place }.
results-personal-best = Új egyéni csúcs!
results-after = Állás { $time } után
results-final-after = Végeredmény { $time } után
results-fate = { $fate }.
results-fate-ranked = { $fate }. { $name } helyezése a toplistán: { $rank }.
results-waiting = A házigazdára vagy a többiekre várunk, legfeljebb { $seconds } másodpercig.
results-another = Valaki visszavágót kér. A váró { $seconds } másodperc múlva nyílik.

## Replays

replay-open = Felvétel megnyitása
replay-file-kind = Snakepit-felvételek
replay-how-to-get = Nézz meg egy eredményt, és válaszd a Mentés fájlba gombot.
replay-choose = Fájl választása…
replay-none-chosen = Nem választottál fájlt. Ha nem nyílt ablak, írd ide az útvonalat.
replay-elsewhere = Más fájlhoz tallózz, add meg az útvonalát, vagy húzd erre az ablakra.
replay-path = Útvonal
replay-no-files = Még nincs felvétel
replay-how-to-save = Nézz meg egyet az Eredmények közül, és válaszd a Mentés fájlba gombot.
replay-played-by = Játssza: { $name }
replay-save = Mentés fájlba
replay-not-saved = A felvételt nem sikerült menteni. { $cause }
replay-seek = Tekerés
replay-play = Lejátszás
replay-step-back = Egy lépés vissza
replay-step-forward = Egy lépés előre
replay-turn = { $turn }. lépés / { $last }
replay-speed = Sebesség
replay-times = { $factor }x
replay-bad-link = Ez a link érvénytelen. Lehet, hogy lemaradt a vége.
replay-elsewhere-no-drop = Más fájlhoz tallózz, vagy add meg az útvonalát.

## The map editor

editor = Szerkesztő
editor-map = Pálya
editor-new = Új
editor-open = Megnyitás…
editor-save = Mentés…
editor-save-as = Mentés másként…
editor-new-map = Új pálya
editor-unsaved = Nincs mentve: { $name }
editor-bot = Próba bottal
editor-share = Megosztás
editor-undo = Visszavonás
editor-redo = Újra
editor-paint = Elem
editor-wall = Fal
editor-immune-wall = Tömör fal
editor-floor = Padló
editor-outside = Kívül
editor-start = Rajt
editor-shape = Forma
editor-pen = Toll
editor-line = Vonal
editor-box = Keret
editor-fill = Kitöltés
editor-mirror = Tükör
editor-across = Vízsz.
editor-down = Függ.
editor-both = Mind
editor-title = Cím
editor-width = Szélesség
editor-height = Magasság
editor-own-mission = Egyéni
editor-usual-mission = Alap
editor-length = Hossz
editor-growth = Eleség
editor-poison = Méreg
editor-gates = Kapuk
editor-usual-advice = Az alapküldetés annál nehezebb, minél később jön a pálya a sorozatban.
editor-wall-advice = Egyenes falban kapu nyílhat. A jobb gomb padlót rajzol.
editor-immune-advice = Tömör falban sosem nyílik kapu.
editor-start-advice = Kattintással leteszed a kígyó fejét, húzással megadod az irányát.
editor-outside-advice = Ez a külső falon túli részekhez való.
editor-floor-advice = A kígyó a padlón jár, amelyet körbe kell falazni.
editor-playable = A pálya játszható.
editor-unplayable = A pálya még nem játszható.
editor-not-checked = Nincs ellenőrizve. { $cause }
editor-draft-back = A nem mentett pályád helyreállt.
editor-drafts = Nem mentett pályák
editor-choose-draft = Válaszd ki, melyiket folytatod. A többi megmarad.
editor-unsaved-changes = Nem mentett változások
editor-has-changes = Mented előbb a változásokat?
editor-check-download = Mielőtt elveted, ellenőrizd, hogy a pálya megvan-e a letöltéseid között.
editor-discard = Elvetés
editor-open-map = Pálya megnyitása
editor-no-maps = Még nincs pálya. Tallózz egyet, vagy húzd erre az ablakra.
editor-unopened = { $path } nem nyitható meg.
editor-fault = { $line }. sor, { $column }. oszlop: { $cause }.
editor-save-map = Pálya mentése
editor-file-name = Fájlnév
editor-course = Sorozat
editor-my-maps = Saját pályák
editor-course-advice = A sorozat egy mappa itt: { $path }. A pályái névsorrendben követik egymást.
editor-replace-title = Felülírod a pályát?
editor-name-taken = Már van { $name } nevű pálya.
editor-replace = Felülírás
editor-new-table = Új toplisták induljanak?
editor-new-table-why = Ebben a sorozatban már vannak eredmények. A pálya mentésével a sorozat megváltozik, ezért a toplistái üresen indulnak újra. Ha meg akarod tartani őket, mentsd a pályát másik sorozatba.
editor-save-anyway = Mégis mentem
editor-failed = Nem sikerült
editor-name-reserved = A névben nem lehet { $mark } jel.
editor-name-missing = Adj nevet a pályának.
editor-name-dot = A név nem kezdődhet ponttal.
editor-no-maps-no-drop = Még nincs pálya. Tallózz egyet.

## Waiting, and what went wrong

wait-title = Egy pillanat
wait-server = Várakozás a szerverre…
lost-title = Nincs kapcsolat
lost-reconnecting = Újracsatlakozás: { $address }, még { $seconds } mp
lost-give-up = Megszakítás
lost-waiting = Nincs kapcsolat. Újracsatlakozás…
error-note = Figyelem
error-unavailable = A szerver nem érhető el
error-password = Jelszó szükséges
error-enter-password = Jelszó megadása
error-ended = A játék véget ért
error-resume-later = A játék megszakadt. Folytathatod, ha a szerver újra elérhető.
error-left-room = Már nem vagy a szobában.
error-start = A játék nem indítható
error-resume = A játék nem folytatható
error-join = Nem sikerült belépni
error-load = Nem sikerült betölteni
error-replay = A felvétel nem nyílik meg
error-share-map = A pálya nem osztható meg
error-open-map = A pálya nem nyílik meg
error-transfer = A játékos nem vihető át
error-refused = Kérés elutasítva
cannot-start = A Snakepit nem indul el
page-cannot-start = A Snakepit nem indul el: { $fault }
page-stopped = A Snakepit leállt. Töltsd újra az oldalt.
error-no-korean-font = A koreaihoz olyan betűkészlet kell, amely nincs ezen a gépen. Debianon és Ubuntun telepítsd a fonts-nanum csomagot.
translation-load-failed = Nem sikerült betölteni a fordítást ({ $language }). Az újrapróbáláshoz válaszd ki ismét a nyelvet.
error-ladder = A ranglista nem érhető el
error-out-of-room = Kikerültél a szobából
announcement = Közlemény

## The connection

address-scheme = A cím elején http://, https:// vagy a gépnév álljon.
address-host = Adj meg egy gépet, például: example.org, 192.168.1.5 vagy example.org:50051.
address-port = A port 1 és 65535 közötti szám legyen.
password-control = A jelszóban nem lehet vezérlőkarakter.
failure-no-reason = A szerver nem adott indoklást.
failure-silent = A szerver nem válaszol.
failure-lost = Megszakadt a kapcsolat a szerverrel.
failure-other-server = Ezen a címen most egy másik szerver válaszol.
failure-unproven = A szerver nem tudta igazolni magát.
failure-too-old = A szerver túl régi, ezért nem tudja igazolni magát. Kérd meg az üzemeltetőjét, hogy frissítse.
failure-incomplete = A szerver hiányos választ küldött.
failure-not-running = Ezen a címen nem fut szerver.
failure-unknown-host = Nem található ilyen nevű gép.
failure-slow-lookup = A név feloldása túl sokáig tart.
failure-unreachable = A szerver nem érhető el: { $cause }.
failure-not-snakepit = Ez nem Snakepit-szerver.
failure-behind-proxy = A proxy válaszol, de a mögötte lévő játékszerver nem.
failure-http = A játékszerver helyett webszerver vagy proxy válaszolt (HTTP-állapot: { $status }).
failure-proxy-size = A kérés túl nagy a szerver proxyjának.
failure-proxy-rate = A szerver proxyja túl sok kérést kapott innen.
failure-other-protocol = A szerver más protokollt használ. Ha TLS-t, akkor https:// kezdetű cím kell.
tls-needed = Ez a szerver TLS-t használ, ezért https:// kezdetű cím kell.
tls-not-spoken = Ez a szerver nem használ TLS-t, ezért a cím elejére nem kell https://.
tls-untrusted = A szerver tanúsítványa nem megbízható. Saját hitelesítőhöz használd a --ca FILE kapcsolót.
tls-wrong-name = A szerver tanúsítványa más névre vagy címre szól.
tls-expired = A szerver tanúsítványa lejárt, vagy rosszul jár a gép órája.
tls-not-valid-yet = A szerver tanúsítványa még nem érvényes, vagy rosszul jár a gép órája.
tls-old-version = A szerver tanúsítványa 1-es verziójú X.509. 3-as verzió kell, subjectAltName mezővel.
tls-authority = A szerver hitelesítői tanúsítványt (CA:TRUE) használ, ami a --ca kapcsolóval sem fogadható el. Olyan kell, amelyben basicConstraints=CA:FALSE áll.
tls-algorithm = A szerver tanúsítványa nem támogatott kulcsot vagy aláírást használ (például P-521 vagy SHA-1).
tls-other = Nem jött létre biztonságos kapcsolat ({ $cause }).

## Files

file-unreadable = { $path } nem olvasható: { $cause }.
file-unreadable-here = { $path } nem olvasható.
file-unwritable = { $path } nem írható: { $cause }.
file-folder-unwritable = Nem lehet írni ide: { $path } ({ $cause }).
file-too-large = { $path } túl nagy: legfeljebb { $mebibytes } MiB lehet.
file-replay-too-large = { $path } túl nagy: egy felvétel legfeljebb { $mebibytes } MiB lehet.
file-map-too-large = { $path } túl nagy: egy pálya legfeljebb 1 MiB lehet.
file-download-refused = A böngésző nem engedte a letöltést.
draft-unkept = A piszkozat nem őrizhető meg itt: { $path } ({ $cause }).
draft-unkept-here = Ez a böngésző nem engedi, hogy az oldal megőrizze a piszkozatot.
settings-newer = { $path } újabb Snakepitből való, ezért a változások nem maradnak meg.
settings-damaged = A beállításaid megsérültek, ezért az alapértékek érvényesek.
settings-set-aside = A beállításaid megsérültek, ezért az alapértékek érvényesek. A régi fájl itt van: { $path }.
settings-unsaved = A beállítások nem menthetők ide: { $path } ({ $cause }).
settings-unsaved-newer = A beállítások nem menthetők, mert { $path } újabb Snakepitből való.
settings-unsaved-damaged = A beállítások nem menthetők, mert { $path } sérült, és nem nevezhető át.
settings-unkept-here = Ez a böngésző nem engedi, hogy az oldal megőrizze a beállításaidat.
pictures-fault = { $fault } Helyette a beépített képek jelennek meg.
pictures-broken = { $path } nem érvényes PNG-kép: { $cause }.
pictures-too-wide = { $path } mérete { $width } x { $height } képpont, a korlát pedig { $limit } x { $limit }.
pictures-too-large = { $path } nagyobb, mint { $limit } MiB.
pictures-not-a-file = { $path } nem fájl.
pictures-missing = { $path } hiányzik: a képek számozása a 0.png fájltól indul, kihagyás nélkül.
pictures-too-many = { $path } több mint { $limit } képet tartalmaz.
pictures-no-kinds = { $path } nem tartalmaz képmappát (például player vagy bomb).

## The host's powers

host-manage = Kezelés
host-title = A szoba kezelése
host-room = Szoba
host-open = Nyitva
host-locked = Zárva
host-start = Kezdés
host-by-itself = Automatikus
host-when-i-say = Kézi
host-only-in-lobby = Az opciók és a botok csak a váróban módosíthatók.
host-add-bot = Új bot
host-remove = Eltávolítás
host-remove-name = { $name } eltávolítása
host-remove-question = Eltávolítod a szobából?
host-remove-warning = Értesítést kap, és nem jöhet vissza ebbe a szobába.
host-no-name = Névtelen
host-plays-next = következik
host-watching = néző

## Bots' matches and the ladder

matches = Botmeccsek
matches-advice = A botok ezen a szerveren játszott meccsei.
matches-filter = A bot neve
matches-filter-hint = Szűrés a bot nevére
matches-newer = Újabbak
matches-older = Régebbiek
matches-none-yet = Még nincs meccs
matches-none-yet-advice = A meccsek akkor jelennek meg itt, ha egy bot játszott egy szobában vagy a ranglistán.
matches-none = Nincs meccs
matches-none-advice = Pontosan ilyen nevű bot nem játszott itt.
matches-watch = { $id }. meccs megnézése
matches-turns = { $turns } lépés
turn-number = { $turn }. lépés
ladder = Ranglista
ladder-matches = Meccsek
ladder-match = { $number }. meccs
ladder-next = Következő: { $seconds } mp
ladder-waiting = Várakozás a meccsre…
ladder-voided = Nem számít: egy bot lecsatlakozott
ladder-rated = Értékelt meccsek: { $count }
ladder-scale = Élő-pontszám, 95%-os hibahatárral
ladder-empty = Még egy bot sem nevezett.
ladder-page = { $first }–{ $last } / { $count }
ladder-row = { $rank }. hely: { $name }, értékszám: { $rating }
ladder-played = Meccs
ladder-won = Nyert
ladder-drawn = Dönt.
ladder-late = Késés
ladder-errors = Hiba
ladder-offline = Nem elérhető
answers-copy = Kérés másolása
answers-copied = A vágólapra került a kérés ({ $name }, { $turn }. lépés).
answers-not-copied = Nem sikerült másolni. { $cause }
answers-out = { $name } már kiesett, így nem kapott kérést ({ $turn }. lépés).
answers-not-asked = Nem kapott kérést
answers-no-move = Nincs lépés
answers-up = Lépés: fel
answers-right = Lépés: jobbra
answers-down = Lépés: le
answers-left = Lépés: balra
review-last-chance = Utolsó esély: { $turn }. lépés
review-escape = { $name } { $played } lépett, és utána a vereség elkerülhetetlen volt. Ha { $better } lép, megmenekül.
review-guess = { $name } { $played } lépett, és utána a vereség elkerülhetetlen volt. Ha { $better } lép, megmenekül, de csak szerencsével.
review-no-chance = { $name } sehogy sem kerülhette el a vereséget.
review-failed = Nem sikerült elemezni a játékot. { $cause }
review-up = felfelé
review-right = jobbra
review-down = lefelé
review-left = balra

## Sent by the server: the games

mode-classic = Klasszikus
mode-classic-summary = Egyél gyümölcsöt, nőj nagyra, és kerüld a farkadat.
mode-classic-guide = A hamar megevett gyümölcs többet ér. Kerüld a testedet és a zárt széleket.
mode-classic-help =
    Vezesd a kígyót a gyümölcshöz. Amíg nem választasz irányt, semmi sem mozdul, utána viszont a kígyó nem áll meg többé. Helyben nem tud visszafordulni.

    Minden gyümölcstől egy mezővel hosszabb leszel. Frissen 100 pontot ér, majd lépésenként 2-vel kevesebbet, egészen 10-ig, úgyhogy siess. Egyszerre legfeljebb három van a pályán.

    A játék véget ér, ha lemész a pályáról, vagy magadnak ütközöl. Ha kitöltöd az egész pályát, nyertél. Előbb is befejezheted, a pontjaid akkor is számítanak.

    Ha az akadályok be vannak kapcsolva, kockák állnak a pályán, és ha nekimész egynek, vége a játéknak.

    Ha a feladatok be vannak kapcsolva, időnként jelek bukkannak fel. Mielőtt elfogynak a lépések, menj át a magányos jelen, vagy kövesd az ösvényt az első jeltől az utolsóig úgy, hogy nem térsz le róla. Ezért pont és hossz jár. Az elszalasztott feladat nem kerül semmibe.

    Az átjárható szélek a túloldalon hoznak vissza. Lakomán mindig öt gyümölcs van a pályán. A gyorsuló tempó lassan indul, és minden új mezővel nő.
mode-stages = Pályák
mode-stages-summary = Teljesítsd a pályák küldetéseit: eleség, méreg, kapuk.
mode-stages-guide = Érj el minden célt. A plusztól nősz. Kapuk 8-as hossztól. Ne fordulj vissza.
mode-stages-help =
    Minden pályához négy célból álló küldetés tartozik: el kell érned egy hosszt, eleséget és mérget kell enned, és kapukon kell átmenned. Az elért cél kipipálva marad. Ha mind a négy megvan, kész a pálya, és ha minden pálya kész, nyertél.

    A zöld eleségtől egy mezővel hosszabb, a piros méregtől eggyel rövidebb leszel. Minden tárgy 5 másodperc után máshová kerül.

    Ha 7-nél hosszabb vagy, két kapu nyílik a falakban. Az egyiken bemész, a másikon kijössz: külső falból befelé, belső falból egyenesen tovább, ha arra szabad az út. A kapuk 10 másodpercenként és áthaladás után elköltöznek, de amíg bennük vagy, soha.

    A játék véget ér, ha falnak vagy magadnak ütközöl, ha hátrafelé kormányzol, vagy ha a méregtől 3-nál rövidebb leszel.

    A tárgyak és a kapuk addig érnek pontot, amíg a céljuk nem teljesül. A kész pálya annál többet ér, minél gyorsabb voltál.

    Minden pályán három csillagot szerezhetsz, és bármelyik elért pályát játszhatod külön is. A sorozatoknak és az egyes pályáknak saját toplistájuk van. A szerkesztőben saját pályát is rajzolhatsz, és meg is oszthatod.
mode-arena = Aréna
mode-arena-summary = Éld túl a barátaidat és a botokat egy pályán.
mode-arena-guide = Maradj életben utolsóként. Egyél, és ne ütközz szemből.
mode-arena-play-on = Játssz tovább, hogy megnőj.
mode-arena-help =
    Legfeljebb 26 kígyó osztozik egy pályán, és mind egyszerre lépnek. Az utolsó túlélő nyer. Ha az utolsók együtt halnak meg, vagy a meccs eléri a 2000. lépést, a leghosszabb nyer, egyenlő hossznál pedig döntetlen.

    Meghalsz, ha lemész a pályáról, vagy bármelyik kígyónak nekimész, magadat is beleértve. Ha két fej találkozik, mindkettő meghal. Helyben nem fordulhatsz vissza.

    A gyümölcstől nősz, és a hosszod a pontszámod. Egyél folyamatosan: aki sokáig koplal, figyelmeztetést kap, aztán éhen hal.

    A szűkülő pálya kívülről befelé, gyűrűnként fallá válik, amit csíkok jeleznek előre. A fal megöli az alatta lévő fejet, a testet pedig levágja, de ez nem kerül pontba.

    A bunyó gyors meccs egy kis pályán, amely hamar szűkülni kezd. Sprinttel egyszerre két mezőt lépsz, így mások elé vághatsz. Minden sprinttől eggyel rövidebb leszel, 3-as hossznál pedig nem sprintelhetsz. A halott kígyókból gyümölcs lesz, a frontális ütközést pedig a hosszabb kígyó túléli. A gyümölcs 10 pontot ér, minden beléd ütköző kígyó 50-et, a győzelem 100-at.

    Ha nyertél, tovább játszhatsz, hogy megnőj. Az üres helyekre botok ülnek, a nézők pedig zsetonnal fogadhatnak a győztesre.
mode-bomber = Bombázó
mode-bomber-summary = Robbants ládákat, győzd le az ellenséget, és juss ki.
mode-bomber-guide = Robbants fel minden ellenséget, keresd meg a kijáratot, és kerüld a tüzet.
mode-bomber-help =
    Pusztíts el minden ellenséget, keresd meg a kijáratot az egyik láda alatt, és sétálj be rajta. Amíg él ellenség, a kijárat zárva marad.

    Addig mész, amíg nyomva tartod az irányt, és egyszerre egy bombát rakhatsz le. Menj tőle két mezőnyire, vagy fordulj be a sarkon: hamarosan lángba borítja a saját mezőjét és a négy szomszédosat. A tűz elpusztítja a ládákat, az ellenséget és téged is. Az ellenség érintése szintén halálos, de a bombán nem jut át.

    Egy ellenség 100 pontot ér, egy láda 10-et. A kijutásért 500 jár, a gyorsaságért pedig még legfeljebb 1500.

    A hadjárat tíz szintből áll, és három életed van, amelyeken a barátok osztoznak. A ládák bónuszokat rejtenek, amelyek megmaradnak, és minden harmadik szinten egy plusz élet is lapul. Ha életet vesztesz, a legújabb bónuszod is elvész. A piros üldözők rád rontanak, amint meglátnak, a szellemek pedig átsuhannak a ládákon. Ha az utolsó ellenség is elpusztult, zászló jelzi a kijáratot rejtő ládát.

    Egyedül bármikor menthetsz. Betöltéskor egy másik biztonságos mezőre kerülsz. Egy pályán legfeljebb négy barát játszhat, egy-egy bombával, és mindenki nyer, aki kijut.
mode-versus = Csata
mode-versus-summary = Csald bombacsapdába a barátaidat és a botokat.
mode-versus-guide = Robbants bónuszokért, szorítsd sarokba a többieket, és maradj életben.
mode-versus-help =
    Legfeljebb 8 játékos rak le bombákat egy pályán. Az utolsó túlélő nyeri a menetet, és aki először nyer elég menetet, azé a meccs.

    A tűz négy irányba terjed, mindegyikben elviszi az első ládát, és berobbant minden bombát, amelyet elér. Bújj a sarok mögé. A többi játékoson átmehetsz, a bombákon nem.

    Néhány láda bónuszt rejt: még egy bombát, nagyobb hatótávot, sebességet, vagy csizmát, amellyel elrúgod a bombát, ha nekimész. 90 másodperc után kívülről befelé falak zuhannak le, mind a saját árnyékára.

    Egy menet 100 pontot ér, egy ellenfél 50-et. Ha magadat vagy a csapattársadat robbantod fel, 50-et veszítesz.

    Csapatjátékban a helyek első fele játszik a többi ellen. Az üres helyekre botok ülnek.
mode-league = Liga
mode-league-summary = Járj túl a botok eszén egy kis pályán.
mode-league-guide = Maradj utolsónak. Az étel életerőt ad. Szemből a hosszabb nyer.
mode-league-help =
    Legfeljebb 16 kígyó osztozik egy kis pályán, a Battlesnake szabályai szerint. Mind egyszerre lépnek, és az utolsó túlélő nyer. A pontszámod a túlélt lépések száma.

    Egy mezőn összetekeredve kezdesz, és felfelé indulsz, ha nem választasz más irányt. Minden lépés 1-et vesz el a 100 életerődből. Az étel újratölti, és hosszabb is leszel tőle.

    Meghalsz, ha elfogy az életerőd, ha lemész a pályáról, vagy nekimész egy testnek. Ha két fej találkozik, a hosszabb kígyó éli túl, az egyformák mindketten meghalnak.

    A Szóló addig tart, amíg van élő kígyó. Az Átjárhatóban minden szél a szemköztire vezet. A Boában mindenki minden lépésben nő, és senki sem éhezik. A Royale-ban veszélyzóna terjed a szélek felől, és minden lépés életerőbe kerül, amíg benne van a fejed.

    Az üres helyekre botok ülnek. Az 5000. lépésig tartó meccs döntetlen.
label-classic-length = Hossz
label-stages-length = Hossz
label-arena-length = Hossz
label-arena-action = Sprint
label-bomber-length = Elpusztítva
label-bomber-action = Bomba
label-bomber-restart = Új pálya
label-versus-length = Menetek
label-versus-action = Bomba
label-league-length = Hossz

## Sent by the server: options and counters

option-speed = Tempó
choice-speed-slow = Lassú
choice-speed-normal = Normál
choice-speed-fast = Gyors
choice-speed-rising = Gyorsuló
choice-speed-turbo = Turbó
option-obstacles = Akadályok
choice-obstacles-off = Ki
choice-obstacles-on = Be
option-tasks = Feladatok
choice-tasks-off = Ki
choice-tasks-on = Be
option-edges = Szélek
choice-edges-deadly = Halálos
choice-edges-wrap = Átjárható
option-size = Méret
choice-size-small = Kicsi
choice-size-normal = Normál
choice-size-medium = Közepes
choice-size-large = Nagy
option-fruit = Gyümölcs
choice-fruit-normal = Normál
choice-fruit-feast = Lakoma
option-course = Sorozat
choice-course-main = Eredeti
choice-course-main-folder = Fő sorozat
choice-course-meadows = Rétek
choice-course-corridors = Folyosók
choice-course-islands = Szigetek
choice-course-trials = Próbák
choice-course-own = Saját pályák
option-style = Stílus
choice-style-brawl = Bunyó
choice-style-plain = Sima
option-compact = Kis pálya
choice-compact-auto = Auto
choice-compact-on = Be
choice-compact-off = Ki
option-field = Pálya
choice-field-closing = Szűkülő
choice-field-fixed = Állandó
option-floors = Szintek
choice-floors-single = Egy
choice-floors-campaign = Hadjárat
option-difficulty = Nehézség
choice-difficulty-easy = Könnyű
choice-difficulty-normal = Normál
choice-difficulty-hard = Nehéz
option-wins = Győzelmek
option-teams = Csapatok
choice-teams-off = Ki
choice-teams-two = Kettő
option-rules = Szabályok
choice-rules-standard = Alap
choice-rules-solo = Szóló
choice-rules-wrapped = Átjárható
choice-rules-constrictor = Boa
choice-rules-royale = Royale
choice-rules-wrapped_constrictor = Átjárható boa
counter-lead = Előny
counter-tasks_done = Kész feladatok
counter-task_turns-mark = Lépés a jelre
counter-task_turns-path = Lépés az ösvényre
counter-task_points = Jutalom
counter-length = Hossz
counter-growth = Eleség
counter-poison = Méreg
counter-gates = Kapuk
counter-next_ring = Szűkülésig
counter-lives = Életek
counter-enemies = Ellenségek
counter-bomb_ready = Bomba kész
counter-exit_open = Kijárat nyitva
counter-walls = Falomlásig
counter-hazard = Zónanövésig

## Sent by the server: the stages

map-garden = Kert
map-courtyard = Udvar
map-chambers = Termek
map-labyrinth = Labirintus
map-clearing = Tisztás
map-pond = Tavacska
map-two-fields = Két mező
map-orchard = Gyümölcsös
map-crossroads = Keresztút
map-windmill = Szélmalom
map-racetrack = Versenypálya
map-switchback = Szerpentin
map-figure-eight = Nyolcas
map-ribs = Bordák
map-snail = Csiga
map-old-town = Óváros
map-twins = Ikrek
map-lagoon = Lagúna
map-four-winds = Négy égtáj
map-stepping-stones = Kőről kőre
map-atoll = Atoll
map-archipelago = Szigetvilág
map-diet = Fogyókúra
map-keyhole = Kulcslyuk
map-pantry = Éléskamra
map-diamond = Gyémánt
map-thorns = Tövisek
map-citadel = Fellegvár

## Sent by the server: the badges

badge-fresh-picker = Frissen szedve
badge-fresh-picker-how = Egyél meg egymás után öt gyümölcsöt, amely legalább 80 pontot ér.
badge-landlord = Földesúr
badge-landlord-how = Foglald el a pálya negyedét.
badge-tail-chaser = Farokkergető
badge-tail-chaser-how = Legalább 8-as hosszal lépj arra a mezőre, amelyet a farkad épp elhagy.
badge-errand-runner = Kifutófiú
badge-errand-runner-how = Bekapcsolt feladatokkal teljesíts egymás után hármat.
badge-shortcut = Rövidebb út
badge-shortcut-how = Átjárható szélekkel egyél meg egy legalább 80 pontos gyümölcsöt az átkelés utáni három lépésen belül.
badge-commuter = Ingázó
badge-commuter-how = Menj át két kapun 20 lépésen belül.
badge-quick-bites = Gyors falatok
badge-quick-bites-how = Egyél meg három tárgyat öt lépésen belül.
badge-close-call = Hajszál híján
badge-close-call-how = Teljesíts egy pályát azután, hogy a méregtől 3-ra csökkent a hosszod.
badge-grand-tour = Nagy körút
badge-grand-tour-how = Teljesíts egy egész sorozatot egyhuzamban.
badge-roadblock = Úttorlasz
badge-roadblock-how = Érd el, hogy egy meccsen két kígyó is beléd ütközzön.
badge-cut-off = Elévágás
badge-cut-off-how = Bunyóban érd el, hogy egy kígyó közvetlenül a sprinted után beléd ütközzön.
badge-heavyweight = Nehézsúlyú
badge-heavyweight-how = Bunyóban élj túl egy frontális ütközést úgy, hogy te vagy a hosszabb.
badge-scavenger = Dögevő
badge-scavenger-how = Bunyóban egyél meg öt gyümölcsöt, amely halott kígyókból maradt.
badge-two-birds = Két legyet egy csapásra
badge-two-birds-how = Pusztíts el két ellenséget egy bombával.
badge-chain-reaction = Láncreakció
badge-chain-reaction-how = A hadjáratban robbantsd fel az egyik bombádat egy másikkal.
badge-exorcist = Szelleműző
badge-exorcist-how = A hadjáratban pusztíts el egy szellemet, miközben egy ládában van.
badge-sure-footed = Biztos léptek
badge-sure-footed-how = A hadjáratban teljesíts egymás után négy szintet életvesztés nélkül.
badge-special-delivery = Házhoz szállítás
badge-special-delivery-how = Nyerj meg egy menetet egy elrúgott bombával.
badge-fully-loaded = Teljes fegyverzet
badge-fully-loaded-how = Legyen nálad egyszerre mind a négyféle bónusz.
badge-last-refuge = Utolsó menedék
badge-last-refuge-how = Nyerj meg egy menetet, amelyben már 15 másodperce hullanak a falak.
badge-comeback = Nagy fordítás
badge-comeback-how = Nyerj meg egy meccset úgy, hogy egy ellenfeled már csak egy menetre volt a győzelemtől, te pedig még egyet sem nyertél.
badge-running-on-empty = Utolsó erővel
badge-running-on-empty-how = Nyerj 10-nél kevesebb életerővel.
badge-head-hunter = Fejvadász
badge-head-hunter-how = Nyerj meg két frontális ütközést egy meccsen.
badge-giant-slayer = Óriásölő
badge-giant-slayer-how = Érd el, hogy beléd ütközzön egy nálad legalább három mezővel hosszabb kígyó.

## Sent by the server: what was wrong with a bot's answer

bot_fault-timeout = Nem jött időben válasz.
bot_fault-connection = Nem sikerült kapcsolódni.
bot_fault-redirect = A válasz átirányítás volt, amelyet a szerver nem követ.
bot_fault-status = A válasz állapota nem 200 volt.
bot_fault-too_long = A válasz hosszabb volt 64 KiB-nál.
bot_fault-bad_json = A válasz nem a várt JSON volt.
bot_fault-bad_move = A válaszban nem volt érvényes lépés.

## Sent by the server: why a game ended

server-ending_finished = Befejezted a játékot.
server-ending_abandoned = Túl sokáig voltál távol.
server-ending_turn_limit = A játék elérte az utolsó lépést.
server-ending_server_stopped = A szerver befejezte a játékot.
server-ending_left_field = Lementél a pályáról.
server-ending_hit_self = A saját testednek ütköztél.
server-ending_hit_block = Akadálynak ütköztél.
server-ending_hit_wall = Falnak ütköztél.
server-ending_hit_snake_by = Nekimentél { $other } kígyójának.
server-ending_hit_snake = Nekimentél egy másik kígyónak.
server-ending_head_on_by = Szemből ütköztél { $other } kígyójával.
server-ending_head_on = Szemből ütköztél egy másik kígyóval.
server-ending_reversed = Visszafordultál saját magadba.
server-ending_too_short = A méregtől túl rövid lettél.
server-ending_starved = Túl sokáig nem ettél.
server-ending_hazard = Elfogyott az életerőd a veszélyzónában.
server-ending_filled_field = Kitöltötted az egész pályát.
server-ending_cleared_stages = Minden pályát teljesítettél.
server-ending_cleared_stage = Teljesítetted ezt a pályát: { $number } / { $count }.
server-ending_cleared_map = Teljesítetted a pályát.
server-ending_retired = Minden más kígyót túléltél.
server-ending_outlasted = Utolsó túlélőként megnyerted a meccset.
server-ending_burned_by = { $other } felrobbantott.
server-ending_burned = Elkapott egy robbanás.
server-ending_caught = Elkapott egy ellenség.
server-ending_escaped = Elérted a kijáratot.
server-ending_crushed = Összenyomott a fal.
server-ending_own_bomb = Felrobbantottad magad.
server-ending_won_match = Megnyerted a meccset.
server-ending_last_round = Véget ért az utolsó menet.
fate-finished = { $name } idő előtt befejezte
fate-removed = { $name } kiesett: a házigazda eltávolította
fate-abandoned = { $name } elhagyta a játékot
fate-turn_limit = { $name } a végéig kitartott
fate-server_stopped = { $name } játékát leállította a szerver
fate-left_field = { $name } lement a pályáról
fate-hit_self = { $name } magába harapott
fate-hit_block = { $name } akadálynak ütközött
fate-hit_wall = { $name } falnak ütközött
fate-hit_snake_by = { $name } nekiment { $other } kígyójának
fate-hit_snake = { $name } nekiment egy kígyónak
fate-head_on_by = { $name } szemből ütközött { $other } kígyójával
fate-head_on = { $name } szemből ütközött
fate-reversed = { $name } visszafordult magába
fate-too_short = { $name } mérgezést kapott
fate-starved = { $name } éhen halt
fate-hazard = { $name } meghalt a veszélyzónában
fate-filled_field = { $name } kitöltötte a pályát
fate-cleared_stages = { $name } minden pályát teljesített
fate-cleared_stages_one = { $name } teljesítette a pályát
fate-retired = { $name } nyert és visszavonult
fate-outlasted = { $name } megnyerte a meccset
fate-burned_by = { $name } felrobbant { $other } bombájától
fate-burned = { $name } felrobbant
fate-caught = { $name } az ellenség áldozata lett
fate-escaped = { $name } elérte a kijáratot
fate-crushed = { $name } a fal alá került
fate-own_bomb = { $name } felrobbantotta magát
fate-won_match = { $name } megnyerte a meccset
fate-last_round = { $name } túlélte az utolsó menetet
knockout-finished = befejezte
knockout-removed = eltávolították
knockout-abandoned = kilépett
knockout-burned_by = { $other } robbantotta fel
knockout-burned = felrobbant
knockout-crushed = a fal alá került
knockout-own_bomb = saját bomba
unranked-outside_top_ten = Ez most nem volt elég a toplistához.
unranked-no_points = Szerzett pont nélküli játék nem kerül a listára.
unranked-chosen_seed = Választott seeddel játszott játék nem kerül a listára.
unranked-loaded_save = Mentésből betöltött játék nem kerül a listára.
unranked-bot = Bot játéka nem kerül a listára.
unranked-race = A kihívás nem kerül a listára.
unranked-practice = A gyakorlás nem kerül a listára.
unranked-own_map = Saját pályán játszott játék nem kerül a listára.
unranked-not_cleared = Megosztott pályán csak az a játék kerül a listára, amelyben teljesíted a pályát.
unranked-earlier_day = Korábbi nap játéka nem kerül a listára.
unranked-day_closed = Ez a játék nem kerül a listára, mert az aznapi toplista már lezárult.
unranked-lockstep = A lépésenkénti játék nem kerül a listára.
unranked-unrecorded = A nem rögzített játék nem kerül a listára.
unranked-too_fast = Ez a szerver nem rangsorolja a valós időnél sokkal gyorsabban futó játékokat.
unranked-too_slow = Ez a szerver nem rangsorolja a valós időnél sokkal lassabban futó játékokat.
unranked-after_removal = Ez a meccs nem kerül a listára, mert a házigazda eltávolított egy játékost.
unranked-outdone = Nem döntötted meg a napi csúcsodat.
unranked-pending = Az eredmény még nincs elmentve; a szerver tovább próbálkozik.

## Sent by the server: refusals and errors

server-tls_required = Ez a szerver TLS-t használ, ezért https:// kezdetű cím kell.
server-foreign_origin = A szerver böngészőből csak a saját weboldaláról fogad kéréseket.
server-foreign_host = Böngészőből IP-címmel kell elérni ezt a szervert.
server-password_needed = Ehhez a szerverhez jelszó kell.
server-wrong_password = Hibás a jelszó.
server-banned = Kitiltottak erről a szerverről eddig: { $until } UTC. { $reason }
server-banned_for_good = Végleg kitiltottak erről a szerverről. { $reason }
server-malformed_message = A kérés nem ehhez a híváshoz való protobuf-üzenet.
server-message_too_large = Az üzenet túl nagy: legfeljebb { $limit } bájt lehet.
server-call_too_slow = A hívás egy percnél tovább tartott.
server-client_silent = A szerver { $seconds } másodpercig semmit sem kapott a klienstől.
server-client_gone = Az adatfolyam megszakadt a kliens felől.
server-first_message_needs_game = Az adatfolyam első üzenetébe egy játék tokenje kell.
server-first_message_needs_ticket = Az adatfolyam első üzenetébe egy jegy tokenje kell.
server-stream_replaced = Ez a játék már egy újabb kapcsolaton fut, talán másik ablakban vagy másik eszközön.
server-address_limit =
    Egy IP-címhez egyszerre legfeljebb { $limit } { $resource ->
        [connections] kapcsolat
        [streams] adatfolyam
        [games] játék
        [rooms] szoba
        [tickets] szobai hely
        [replay_calls] felvételkérés
       *[memory_bytes] MiB memória
    } tartozhat.
server-server_limit =
    A szerver megtelt: a korlátja { $limit } { $resource ->
        [connections] kapcsolat
        [streams] adatfolyam
        [games] játék
        [rooms] szoba
        [tickets] szobai hely
        [replay_calls] felvételkérés
       *[memory_bytes] MiB memória
    }.
server-request_rate = Túl sok kérés: egy IP-címről másodpercenként legfeljebb { $limit } jöhet.
server-input_rate = Egy adatfolyam másodpercenként legfeljebb { $limit } gombnyomást küldhet.
server-reaction_rate = Túl sok reakció. Várj egy kicsit.
server-save_rate = Egy IP-címről óránként legfeljebb { $limit } új játékos menthet.
server-write_rate = Egy IP-címről óránként legfeljebb { $limit } MiB menthető. Próbáld újra kicsit később.
server-cpu_share = Egy IP-cím meccsei egy processzormag legfeljebb { $percent }%-át használhatják.
server-too_many_pending_results = A szerver most nem tud eredményt menteni, ezért nem indít új játékot.
server-too_many_saves = A szerveren nincs hely új mentésnek: legfeljebb { $limit } fér el.
server-too_many_own_maps = Egy IP-címről legfeljebb { $limit } pálya osztható meg. Amelyikkel 30 napja senki sem játszott, az átadja a helyét egy újnak.
server-too_many_shared_maps = A szerveren nincs hely több megosztott pályának: legfeljebb { $limit } fér el.
server-name_too_long = A név legfeljebb { $limit } karakter lehet.
server-name_has_control = A névben nem lehet vezérlő- vagy irányváltó karakter (U+{ $code }).
server-name_invisible = A névbe legalább egy látható karakter kell.
server-bad_key_length = A játékoskulcs 16–128 bájt, nem { $bytes }.
server-unknown_colour = A színek száma 1 és { $last } között van, nem { $number }.
server-bad_transfer_code = Ez a link hiányos, vagy másik szerverről származik.
server-transfer_expired = Ez a link lejárt. Kérj újat a másik eszközödön.
server-bad_setup = { $problem }
server-needs_client_clock = { $title }: ez a játék a kliens óráját követi, a GameService kell hozzá.
server-needs_server_clock = { $title }: ez a játék a szerver óráját követi, a RoomService kell hozzá.
server-bad_player_count = { $title }: { $min }–{ $max } játékos játszhatja, nem { $wanted }.
server-unknown_bot_strength = Ismeretlen boterősség: { $number }.
server-unknown_reaction = Ismeretlen reakció: { $number }.
server-not_raceable = { $title }: ebben a játékban nem lehet rekordot kihívni.
server-stage_not_reached = Ezt a pályát ({ $stage }.) akkor játszhatod külön, ha már elérted; most itt tartasz: { $reached }. pálya.
server-unplayable_map = Ez a pálya nem játszható. { $line }. sor, { $column }. oszlop: { $problem }.
server-unknown_shared_map = Ez a pálya nincs meg ezen a szerveren. Lehet, hogy hibás a link, vagy a pályát törölték.
server-map_removed = A szerver üzemeltetője törölte ezt a pályát.
server-bad_day = A nap `today` vagy dátum lehet, például 2027-01-31.
server-day_not_begun = Ez a napi játék ({ $day }) még nem érhető el. UTC szerint ma { $today } van.
server-unknown_period = Nincs { $number } számú időszak.
server-no_daily_game = Napi játék csak futó szerveren van.
server-unknown_direction = Ismeretlen irány: { $number }.
server-keys_are_tapped = Ebben a módban a gombokat leütik: `direction` kell, nem `held` vagy `action`.
server-keys_are_held = Ebben a módban a gombokat nyomva tartják: `held` és `action` kell, nem `direction`.
server-input_refused = { $problem }
server-input_queue_full = Már két irány várakozik.
server-nothing_to_steer = Most nincs mit irányítanod.
server-wrong_turn = A játék lépésszáma { $present }, nem { $given }.
server-turn_too_far_ahead = A meccs lépésszáma { $present }, ennél { $given } több mint { $limit } lépéssel előrébb van.
server-unknown_game_token = Nincs játék ezzel a tokennel.
server-unrecorded_game_gone = Ez a nem rögzített játék véget ért, vagy a szervere leállt.
server-unknown_room_token = Nincs szoba ezzel a tokennel.
server-unknown_code = Nincs szoba ezzel a kóddal.
server-unknown_unfinished_game = Ennek a játékosnak nincs ilyen félbehagyott játéka.
server-seats_taken = A szoba megtelt ({ $seats }/{ $seats } játékos), de nézőként még beléphetsz.
server-too_many_spectators = A szobában nincs hely több nézőnek.
server-only_host_starts = Csak a házigazda indíthatja a meccset.
server-only_players_restart = Csak játékos vagy a házigazda kérhet új meccset.
server-closed_by_owner = A szerver üzemeltetője bezárta ezt a szobát.
server-nobody_came_back = A meccs megszakadt, és egy játékos sem tért vissza.
server-damaged_room = A szoba nem állítható vissza: { $problem }
server-newer_room = A szobát a szerver egy újabb verziója mentette.
server-match_begun = A meccs már elkezdődött.
server-match_running = A meccs még tart.
server-no_seat = Most nem játszol meccsben.
server-pause_needs_alone = Csak az egyjátékos játék és az egy képernyőn zajló privát meccs szüneteltethető.
server-lockstep_needs_private = Csak privát szoba futhat lépésenként.
server-bad_turn_timeout = Lépésidő csak lépésenként futó szobához adható meg, { $least_ms } és { $most_ms } ms között.
server-only_host_changes = Csak a házigazda módosíthatja a szobát.
server-only_host_removes = Csak a házigazda távolíthat el valakit.
server-only_between_matches = Az opciók és a botok csak két meccs között módosíthatók, váróval rendelkező szobában.
server-no_bots_in_mode = { $title }: ezt nem botok ellen játsszák.
server-too_many_bots = A szobában a botokkal együtt legfeljebb { $seats } játékos lehet.
server-too_few_players = Egy meccshez legalább { $min } játékos kell. Adj hozzá botot, vagy várj valakire.
server-unknown_member = Ez a résztvevő nincs a szobában.
server-host_removes_self = Magadat nem távolíthatod el; lépj ki a szobából.
server-removed = A házigazda eltávolított ebből a szobából.
server-room_locked = A házigazda lezárta ezt a szobát.
server-seats_of_address = Nyilvános szobában egy IP-címről legfeljebb { $limit } játékos lehet. Privát szobában nincs ilyen korlát.
server-nothing_to_bet_on = Ebben a módban nincs győztes, akire fogadni lehetne.
server-bets_closed = Fogadni csak a visszaszámlálás alatt lehet.
server-only_spectators_bet = Csak néző fogadhat.
server-unknown_seat = A meccsben nincs { $seat }. hely.
server-bad_stake = A tét 1 és { $available } zseton között lehet, nem { $stake }.
server-not_saveable = { $title }: ez a játék nem menthető.
server-save_unrecorded = A nem rögzített játék nem menthető.
server-save_needs_alone = Csak az egyjátékos játék menthető.
server-save_needs_key = A mentéshez játékoskulcs kell, ez a játék pedig anélkül indult.
server-save_after_end = A játék véget ért, nincs mit menteni.
server-saved_too_often = Ezt a játékot túl sokszor mentetted és töltötted be, ezért többször nem menthető. Az utolsó mentésed megmaradt.
server-no_save = Még nincs mentett játék.
server-damaged_save = A mentés nem tölthető be. { $problem }
server-no_replay_source = Adj meg egy eredményt, fájlt vagy bemutatót.
server-unknown_result = Nincs { $id } számú eredmény.
server-unknown_replay = Ez a felvétel nincs megnyitva; nyisd meg újra.
server-replay_still_secret = Ez a meccs még tart. A felvétele a végén lesz elérhető.
server-daily_run_still_secret = Más játékos napi játékát a nap végéig nem nézheted meg, és nem hívhatod ki.
server-replay_too_short = A felvétel { $last } lépés után véget ér, nincs { $turn }. lépése.
server-replay_file_too_large = Egy felvétel legfeljebb { $mib } MiB lehet.
server-bad_replay_file = { $problem }
server-not_for_http_bots = { $title }: ezt HTTP-botok nem játszhatják.
server-not_on_board = Ennek a helynek ({ $seat }.) ekkor ({ $turn }. lépés) nincs kígyója a pályán.
server-not_an_entrant = Ezen a versenyen csak ők indulhatnak: { $names }.
server-not_in_tournament = Ez egy verseny, amely csak a QuickJoin, JoinRoom, Attend, PlayAgain és LeaveRoom hívást fogadja.
server-tournament_over = A verseny véget ért.
server-no_ladder = Ezen a szerveren nincs ranglista.
server-ladder_closed = Ez a ranglista zárt. Csak a szerver tulajdonosa adhat hozzá botokat.
server-ladder_needs_bot = A ranglistára csak névvel és játékoskulccsal rendelkező bot nevezhet.
server-ladder_name_taken = A ranglistán már van ilyen nevű bot: { $name }. Válassz másik nevet.
server-ladder_full = A ranglistára nem fér több bot: a korlát { $limit }.
server-ladder_entries_of_address = A ranglistára egy IP-címről legfeljebb { $limit } bot nevezhet.
server-removed_from_ladder = A szerver tulajdonosa eltávolította ezt a botot a ranglistáról.
server-not_on_ladder = A ranglistán játszó bot csak az Attend, PlayAgain és LeaveRoom hívásokat használhatja.
server-bad_name_in_replay_file = A felvétel nem játszható le. Érvénytelen játékosnév van benne.
server-damaged_recording = { $problem }
server-shutting_down = A szerver éppen leáll.
server-database = A szerver adatbázisa most nem használható: { $cause }.
server-not_stored_yet = A módosítás megtörtént, de még nincs elmentve, így elveszne, ha a szerver összeomlana.
server-taken_over = A játékot máshol folytatták.
server-held_elsewhere = A játékot még egy másik folyamat használja, vagy lemezre írásra vár. Próbáld újra.
server-panicked = A játék hibára futott a szerveren, ezért leállt.
server-owner_unknown = A szerver nem találja a játékot, amíg az adatbázisa nem érhető el; próbáld újra.
server-lease_in_doubt = A játék éppen másik szervercsomópontra kerül át. Próbáld újra.
server-node_unreachable = A játékot futtató szervercsomópont nem érhető el. Próbáld újra.
server-node_lost = Megszakadt a kapcsolat a játékot futtató szervercsomóponttal.
server-unknown_node = A hívó nem ennek az adatbázisnak a csomópontja.

## Sent by the server: what is wrong with a setup or a recording

server-no_turning_back = A kígyó nem tud helyben visszafordulni.
server-no_dashing = A kígyók csak bunyóban sprintelhetnek.
server-one_player = 1 játékos
server-several_players = { $seats } játékos
server-too_many_enemies = Egy { $width } x { $height } méretű pályán ({ $boxes } láda, { $players }) { $room } ellenség fér el, nem { $enemies }.
server-fuse_too_short = Ha a player_speed { $player_speed }, a fuse_ms legalább { $least } legyen, hogy el lehessen futni a bombától.
server-even_side = { $key } legyen páratlan, ne { $cells }, hogy az oszlopok elférjenek a kereten belül.
server-bad_practice = A practice 1 és { $count } közötti szám legyen.
server-bad_shared_map = A megosztott pálya azonosítója { $count } karakter: számjegyek és betűk a-tól f-ig. Lehet, hogy a link hiányos.
server-map_needs_server = Megosztott pályán csak a saját szerverén lehet játszani.
server-wrong_roster = A játékoslista nem egyezik a helyek számával.
server-not_a_recording = Ez nem Snakepit-felvétel.
server-newer_format = A felvétel formátumához ({ $format }) újabb Snakepit kell.
server-recording_damaged = A felvétel sérült: { $cause }.
server-recording_too_long = A felvétel { $turns } lépésből áll, a játéka pedig { $limit } lépést enged.
server-recording_too_slow = A felvétel feldolgozása túl sokáig tart.
server-recording_unplayable = A felvétel nem játszható le. { $cause }
server-damage_no_version = nincs benne formátumverzió
server-damage_cut_short = csonka, vagy módosították
server-damage_setup = a beállításai olvashatatlanok
server-damage_roster = a játékoslista nem egyezik a helyek számával
server-damage_stops_early = a játék az utolsó lépés előtt véget ér
server-damage_checksum = a lépései nem adják ki az ellenőrző összeget
server-damage_move = egy lépés olvashatatlan
server-damage_late_move = az utolsó lépés után is van mozdulat
server-damage_loads = túl sokszor töltötték be
server-damage_notes = a jegyzetei olvashatatlanok
server-damage_moves = egy lépésben túl sok a mozdulat
server-unknown_mode = Ismeretlen mód: { $got }; választható: { $known }.
server-unknown_choice = Ismeretlen { $option } érték: { $got }; választható: { $known }.
server-newer_rules = { $title }: a szabályok { $version }. verziójához újabb Snakepit kell.
server-only_for_one = { $title }: 1 játékos játszhatja, nem { $wanted }.
server-bad_seat_count = { $title }: { $min }–{ $max } játékos játszhatja, nem { $wanted }.
server-field_too_small = Egy { $width } x { $height } méretű pályán { $max } kígyó fér el, nem { $wanted }.
server-needs_maps = { $title }: legalább egy pálya kell hozzá.
server-has_no_maps = { $title }: ennek a játéknak nincsenek pályái.
server-unknown_option = { $title }: ismeretlen opció: { $got }; választható: { $known }.
server-has_no_settings = { $title }: ismeretlen beállítás: { $got }; ennek a játéknak egy sincs.
server-unknown_setting = { $title }: ismeretlen beállítás: { $got }; választható: { $known }.
server-out_of_range = { $key } értéke { $least } és { $most } között lehet, nem { $value }.
server-too_many_maps = Legfeljebb { $limit } pálya lehet, nem { $count }.
server-bad_map = { $number }. pálya, { $line }. sor, { $column }. oszlop: { $cause }.
server-too_many_cells = A pályák együtt több mint { $limit } mezőből állnak.

## Sent by the server: what is wrong with a map

server-map_no_floor = a pályán nincs padló
server-map_gap = itt a kígyó kijut a külső fal résén
server-map_bad_mission = { $cause }; így írd: `{ $example }`
server-map_goals_alone = ez a sor célokat ad meg, de nem kezd küldetést
server-map_unknown_goal = { $key } nem cél
server-map_bad_goal = { $key } értéke 0 és { $most } közötti egész szám legyen
server-map_goal_twice = a küldetésben kétszer szerepel ez: { $key }
server-map_missing_goal = a küldetésből hiányzik ez a cél: { $key }
server-map_too_large = a fájl nagyobb 1 MiB-nál
server-map_no_start = nincs egyenes padlószakasz, ahonnan a kígyó indulhatna
server-map_mission = a pályán nem teljesíthető („{ $mission }”): { $why }
server-map_little_floor = ehhez { $needed } mező padló kell a zsákutcákon kívül, a kígyó pedig { $found } mezőt ér el
server-map_few_gates = a kapukhoz két egyenes falmező kell a kígyó padlója mellett, de csak { $found } van
server-map_hash = ezen a pályán a # falat jelent, így a sorok között nem kezd megjegyzést; tedd ezeket a szavakat a sorok fölé
server-map_tab = a tabulátor akárhány mezőt jelenthet; használj szóközt
server-map_between_columns = a szóköz itt elválasztó és padló is, ez a mező pedig két oszlop közé esik; jelöld a padlót ponttal
server-map_unclear_space = ez a szóköz lehet padló vagy semmi, mert a padló jele itt { $floor }; írj ide { $floor } jelet, vagy töröld a szóközt
server-map_second_start = ez a második rajt; egy pályán legfeljebb egy lehet
server-map_forked_body = a kígyó teste innen két irányba is folytatódhat
server-map_loose_body = ez a testrész nem kapcsolódik a rajthoz
server-map_short_snake = a kígyó legalább { $least } mező hosszú legyen
server-map_tight_start = itt nem fér el egy { $length } mezős egyenes kígyó
server-map_no_way_on = a kígyónak nincs hová lépnie
server-map_dot = a '.' itt nem mező: a pont csak 0 nélküli pályán jelent padlót
server-map_stray_words = { $mark } nem mező; a cím a sorok fölé, a megjegyzés # után kerül
server-map_stray_mark = { $mark } nem mező; használható: 0, 1, 2, 3, 4, 9 vagy s
server-map_row_with_spaces = ez a sor túl rövid: { $found } mezős, a többi pedig { $width }; a szóköz csak 0 nélküli pályán jelent padlót
server-map_short_row = ez a sor túl rövid: { $found } mezős, a többi pedig { $width }
server-map_long_row = ez a sor túl hosszú: { $found } mezős, a többi pedig { $width }
server-map_second_mission = ez a második küldetéssor
server-map_other_mark = { $mark } nem mező; a fal jele 1 vagy #, a padlóé 0, pont vagy szóköz
server-map_no_rows = a fájlban nincsenek mezősorok; a fal jele 1 vagy #, a padlóé 0, pont vagy szóköz
server-map_too_wide = egy pálya legfeljebb { $side } x { $side } mezős lehet
server-map_this_line = ez a sor a pályán kívül áll
server-map_two_lines = két sor ({ $from }. és { $to }.) a pályán kívül áll
server-map_lines = több sor ({ $from }–{ $to }.) a pályán kívül áll
server-map_stray_numbers = ezek a számok nem alkotnak sort, és nem is a pálya méretét adják ({ $width } x { $height }): { $place }; a rajthoz tegyél `s` jelet egy sorba, a küldetést pedig így írd: `{ $example }`
