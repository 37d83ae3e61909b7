### Romanian, written by a language model. en.ftl has the notes for translators.

## The language itself

language-name = Română
number-group = .
number-point = ,
date = { $day }.{ $month }.{ $year }
date-and-time = { $date } { $hour }:{ $minute }
percent = { $value }%
named-value = { $name }: { $value }
milliseconds = { $time } ms

## Buttons and words of many screens

ok = OK
back = Înapoi
cancel = Anulează
close = Închide
done = Gata
retry = Reîncearcă
browse = Răsfoiește…
open = Deschide
save = Salvează
play = Joacă
join = Intră
watch = Privește
pause = Pauză
resume = Continuă
off = Nu
on = Da
yes = Da
no = Nu
score = Scor
time = Timp
name = Nume
player = Jucător
server = Server
change-server = Alt server
password = Parolă
keys = Taste
bots = Boți
mission = Misiune
saved-as = Salvat ca { $path }
downloading = Se descarcă { $path }
in-folder = În { $path }
copy-link = Copiază linkul
link-copied = Linkul a fost copiat.
previous-of = { $name }: înapoi
next-of = { $name }: înainte
health = Viață
health-is = Viață: { $health }

## The start screen

start-game = Începe jocul
start-top = Top 10
friends = Cu prietenii
friends-invite-advice = Trimite un link și jucați fiecare pe dispozitivul său.
friends-local-advice = Până la patru jucători, la o tastatură sau cu gamepaduri.
friends-quick-advice = Joacă cu oricine așteaptă pe acest server.
friends-rooms-advice = Introdu un cod, alege o cameră sau creează una.
game = Joc
start-more = Opțiuni și altele
more-options = Opțiuni
more-ways = Joacă și privește
start-no-server = Neconectat
start-no-games = Se așteaptă un server
start-no-games-advice = Jocurile apar după conectare.
start-unfinished = Joc neterminat: { $title }
start-unfinished-score =
    { $points ->
        [one] { $points } punct, { $time }
        [few] { $points } puncte, { $time }
       *[other] { $points } de puncte, { $time }
    }
start-load = Încarcă
quick-join = Joc rapid
rooms = Camere
start-watch-bots = Meci de boți
start-demo = Vezi un demo
start-replays = Reluări
start-exit = Ieșire
your-name = Numele tău
change-name = Schimbă numele
colour = Culoarea ta când joci cu alții
colour-yellow = Galben
colour-blue = Albastru
colour-pink = Roz
colour-green = Verde
colour-purple = Mov
colour-orange = Portocaliu
colour-turquoise = Turcoaz
colour-white = Alb
start-this-computer = Acest calculator
start-connecting = conectare
start-online = online
start-locked = cu parolă
start-offline = offline
start-server-state = Server: { $place }, { $state }
offline-help =
    Condu șarpele spre fructe. Pornește când apeși o direcție.

    Fiecare fruct te lungește și îți aduce puncte. Cu cât ajungi mai repede la el, cu atât valorează mai mult.

    Jocul se termină dacă ieși de pe teren sau dacă te lovești de tine ori de un bloc.

## Servers and invitations

address = Adresă
address-field = Adresa serverului
address-advice = Scrie un nume, nume:port sau un link.
address-connect = Conectare
password-field = Parola serverului
password-hint = Doar la un server privat
password-advice = Acest server este privat. Cere parola de la proprietarul lui.
nearby-find = Caută servere în această rețea
nearby-none = Se caută servere. Niciunul până acum.
nearby-at = { $name }, la { $address }
invite = Invită prieteni
invite-show = Arată linkul
invite-question = Îi lași pe cei din rețeaua locală să intre în jocurile tale?
invite-warning = Oricine din rețea va putea juca aici și intra în topurile tale, până oprești invitația sau ieși.
invite-with-page = Prietenii din rețea pot deschide linkul în browser sau îl pot lipi în Snakepit.
invite-without-page = Prietenii din rețea pot lipi linkul în Snakepit, ca adresă de server sau cod de cameră.
invite-make-page = Acest Snakepit nu are versiunea de browser pentru telefoane. Rulează „rustup target add wasm32-unknown-unknown”, apoi pornește jocul cu „cargo run --features page”.
invite-stop = Oprește invitația
invite-qr = Codul QR al linkului
join-title = Intră în joc
join-question = Cum să-ți spună ceilalți?
transfer = Joacă pe alt dispozitiv
transfer-advice = Deschide linkul pe celălalt dispozitiv în { $minutes } min sau lipește-l acolo în Snakepit, ca adresă de server.
transfer-warning = Nu-l da nimănui: cine îl deschide poate juca în numele tău.
transfer-question = Joci ca { $name }?
transfer-shares = Ambele dispozitive vor avea aceleași recorduri și același joc salvat.
transfer-keeps = Poți reveni la { $name } din Setări.
transfer-confirm = Continuă
transfer-done = Acum joci ca { $name }.
transfer-switch = Treci la { $name }

## Help and keys

help = Ajutor
help-touch = Atingere
help-swipe = Glisează oriunde ca să virezi. Poți vira de mai multe ori fără să ridici degetul.
help-pad = Ține apăsate săgețile ca să mergi. Cu alt deget apeși „{ $action }”.
help-menus = În meniuri, navighezi cu Tab sau cu săgețile, alegi cu Enter și revii cu Esc.
help-gamepad = Pe gamepad, alegi cu A, revii cu B și pui pauză cu Start.
control-up = Sus
control-left = Stânga
control-down = Jos
control-right = Dreapta
control-action = Acțiune
control-restart = De la capăt
key-space = Spațiu
key-arrow-up = Săgeată sus
key-arrow-left = Săgeată stânga
key-arrow-down = Săgeată jos
key-arrow-right = Săgeată dreapta
hint-gamepad = Gamepad
hint-walk = Mergi
hint-steer = Virează
hint-swipe = Glisează ca să virezi
hint-swipe-to-start = Glisează ca să începi
hint-press-to-start = Apasă o direcție ca să începi
touch-pad = Săgeți

## Settings

settings = Setări
settings-looks = Aspect
settings-language = Limbă
settings-system-language = Limba sistemului
settings-theme = Temă
theme-dark = Întunecată
theme-light = Luminoasă
theme-contrast = Contrast
settings-less-motion = Mișcare redusă
settings-full-screen = Ecran complet
settings-f11 = F11 comută oricând ecranul complet.
settings-volume = Volum
keys-press = Apasă o tastă
keys-none = niciuna
keys-slot = { $control }, tasta { $number }: { $key }
keys-layout = Contează locul tastei; numele este cel de pe tastatura americană.
keys-reset = Resetează
keys-reserved = Tasta { $key } este rezervată meniurilor.
settings-korean = Coreeană

## Playing at one screen

local = Același ecran
local-start = Începe meciul
local-add = Adaugă jucători la acest ecran
local-you-first = Apasă întâi tastele tale, apoi ceilalți pe ale lor.
local-too-few = Trebuie să intre cel puțin doi jucători.
local-no-bots = Fără
strength = Nivel boți
opponents = Adversari
local-player = Jucătorul { $number }
local-name-of = Numele jucătorului { $letter }
local-remove = Scoate jucătorul { $letter }
local-press = Apasă ca să intri
local-or-gamepad = sau A pe gamepad
local-key-sets = Seturi de taste
local-key-slot = Setul { $number }, { $control }: { $key }
local-key-advice = Fiecare rând este al unui jucător. Cifrele merg și de pe blocul numeric, și de pe rândul de sus.
local-no-gamepad = { $name } nu are gamepad. Conectează unul și apasă un buton pe el.

## Top 10s and achievements

achievements = Realizări
top-of = Top 10: { $title }
top-change = Alte topuri
top-choose = Alege un top
best-title = Recordul tău
best-none = Încă nu ai niciun rezultat în acest clasament.
best-watch = Privește-ți recordul
plot-title = Evoluția ta
plot-summary =
    { $count ->
        [one] Grafic cu { $count } rezultat, cel mai bun fiind { $best }
        [few] Grafic cu { $count } rezultate, cel mai bun fiind { $best }
       *[other] Grafic cu { $count } de rezultate, cel mai bun fiind { $best }
    }
plot-earlier = mai vechi
plot-latest = recente
top-empty = Niciun rezultat încă
top-empty-advice = Joacă o dată și primul loc e al tău.
load-failed = Nu s-a putut încărca
top-race = Cursă
top-race-number = Întrece-te cu locul { $rank }
top-watch-number = Privește locul { $rank }
top-secret = Reluările celorlalți se deblochează la sfârșitul zilei.
top-place = Poziția { $place }, { $company }
top-newest = nou
top-newest-meaning = Cel mai recent dintre aceste jocuri.
top-own-meaning = Cel mai bun rezultat al tău din acest clasament.
top-fast = accelerat
top-fast-meaning = Acest joc a rulat mult mai repede decât în timp real.
top-slow = încetinit
top-slow-meaning = Acest joc a rulat mult mai încet decât în timp real.
top-period = Perioadă
top-all-time = Total
top-this-week = Săptămână
top-today = Azi
top-rows = Afișare
top-every-game = Toate jocurile
top-players-bests = Pe jucător
top-details = { $label }: { $length }, timp { $time }
top-seats =
    { $seats ->
        [one] { $seats } jucător
        [few] { $seats } jucători
       *[other] { $seats } de jucători
    }
top-easy-bots =
    { $seats ->
        [one] { $bots ->
                [one] { $seats } jucător ({ $bots } bot slab)
                [few] { $seats } jucător ({ $bots } boți slabi)
               *[other] { $seats } jucător ({ $bots } de boți slabi)
            }
        [few] { $bots ->
                [one] { $seats } jucători ({ $bots } bot slab)
                [few] { $seats } jucători ({ $bots } boți slabi)
               *[other] { $seats } jucători ({ $bots } de boți slabi)
            }
       *[other] { $bots ->
                [one] { $seats } de jucători ({ $bots } bot slab)
                [few] { $seats } de jucători ({ $bots } boți slabi)
               *[other] { $seats } de jucători ({ $bots } de boți slabi)
            }
    }
top-medium-bots =
    { $seats ->
        [one] { $bots ->
                [one] { $seats } jucător ({ $bots } bot mediu)
                [few] { $seats } jucător ({ $bots } boți medii)
               *[other] { $seats } jucător ({ $bots } de boți medii)
            }
        [few] { $bots ->
                [one] { $seats } jucători ({ $bots } bot mediu)
                [few] { $seats } jucători ({ $bots } boți medii)
               *[other] { $seats } jucători ({ $bots } de boți medii)
            }
       *[other] { $bots ->
                [one] { $seats } de jucători ({ $bots } bot mediu)
                [few] { $seats } de jucători ({ $bots } boți medii)
               *[other] { $seats } de jucători ({ $bots } de boți medii)
            }
    }
top-hard-bots =
    { $seats ->
        [one] { $bots ->
                [one] { $seats } jucător ({ $bots } bot bun)
                [few] { $seats } jucător ({ $bots } boți buni)
               *[other] { $seats } jucător ({ $bots } de boți buni)
            }
        [few] { $bots ->
                [one] { $seats } jucători ({ $bots } bot bun)
                [few] { $seats } jucători ({ $bots } boți buni)
               *[other] { $seats } jucători ({ $bots } de boți buni)
            }
       *[other] { $bots ->
                [one] { $seats } de jucători ({ $bots } bot bun)
                [few] { $seats } de jucători ({ $bots } boți buni)
               *[other] { $seats } de jucători ({ $bots } de boți buni)
            }
    }
top-expert-bots =
    { $seats ->
        [one] { $bots ->
                [one] { $seats } jucător ({ $bots } bot expert)
                [few] { $seats } jucător ({ $bots } boți experți)
               *[other] { $seats } jucător ({ $bots } de boți experți)
            }
        [few] { $bots ->
                [one] { $seats } jucători ({ $bots } bot expert)
                [few] { $seats } jucători ({ $bots } boți experți)
               *[other] { $seats } jucători ({ $bots } de boți experți)
            }
       *[other] { $bots ->
                [one] { $seats } de jucători ({ $bots } bot expert)
                [few] { $seats } de jucători ({ $bots } boți experți)
               *[other] { $seats } de jucători ({ $bots } de boți experți)
            }
    }
top-bots =
    { $seats ->
        [one] { $bots ->
                [one] { $seats } jucător ({ $bots } bot)
                [few] { $seats } jucător ({ $bots } boți)
               *[other] { $seats } jucător ({ $bots } de boți)
            }
        [few] { $bots ->
                [one] { $seats } jucători ({ $bots } bot)
                [few] { $seats } jucători ({ $bots } boți)
               *[other] { $seats } jucători ({ $bots } de boți)
            }
       *[other] { $bots ->
                [one] { $seats } de jucători ({ $bots } bot)
                [few] { $seats } de jucători ({ $bots } boți)
               *[other] { $seats } de jucători ({ $bots } de boți)
            }
    }

## Medals, stars and badges

medal-bronze = Medalie de bronz
medal-silver = Medalie de argint
medal-gold = Medalie de aur
medal-all = Ai toate cele trei medalii
medal-beat-easy = Învinge boți slabi pentru bronz
medal-beat-medium = Învinge boți medii pentru argint
medal-beat-hard = Învinge boți buni pentru aur
medal-more-bronze = Încă { $points } până la bronz
medal-more-silver = Încă { $points } până la argint
medal-more-gold = Încă { $points } până la aur
medal-at =
    { $points ->
        [one] { $medal } la { $points } punct
        [few] { $medal } la { $points } puncte
       *[other] { $medal } la { $points } de puncte
    }
medal-new = { $medal } câștigată!
star-cleared = Ajungi la final
star-within = Termină în cel mult { $time }
star-few-turns =
    { $count ->
        [one] Fă cel mult { $count } viraj
        [few] Fă cel mult { $count } viraje
       *[other] Fă cel mult { $count } de viraje
    }
star-length = Termină cu lungimea de cel puțin { $count }
star-no-spare-poison = Nu mânca mai multă otravă decât cere obiectivul
star-no-spare-gate = Nu trece prin mai multe porți decât cere obiectivul
star-no-life-lost = Nu pierde nicio viață
star-all-power-ups = Adună toate bonusurile
star-few-bombs =
    { $count ->
        [one] Folosește cel mult { $count } bombă
        [few] Folosește cel mult { $count } bombe
       *[other] Folosește cel mult { $count } de bombe
    }
star-new =
    { $count ->
        [one] { $count } stea nouă!
        [few] { $count } stele noi!
       *[other] { $count } de stele noi!
    }
award-new = Stea nouă: { $what }
award-done = Reușit: { $what }
badges = Insigne: { $count } din { $all }
badges-of = Insigne: { $title }
badges-new = Insignă nouă: { $title }

## The daily game and the stages

daily = Jocul zilei
daily-of = Jocul zilei de { $date }
daily-today = Azi
daily-day = Ziua
daily-open = Toți au același joc până la miezul nopții UTC. Contează cea mai bună încercare.
daily-over = Acest joc al zilei s-a încheiat. Îl poți juca în continuare, în afara clasamentului.
daily-best = Recordul tău din această zi
daily-with-streak = Jocul zilei ({ $count })
daily-streak =
    { $count ->
        [one] { $count } zi la rând
        [few] { $count } zile la rând
       *[other] { $count } de zile la rând
    }
daily-no-streak = Ia o medalie în fiecare zi ca să faci o serie
daily-copy = Copiază scorul
daily-copied = Copiat: { $line }
daily-line =
    { $points ->
        [one] Snakepit, jocul zilei de { $date }: { $points } punct
        [few] Snakepit, jocul zilei de { $date }: { $points } puncte
       *[other] Snakepit, jocul zilei de { $date }: { $points } de puncte
    }
course-choose = Alege nivelul
course-campaign = Etaje și stele
course-play-stage = Nivelul { $number }
course-play-all = Toată campania
course-play-campaign = Joacă campania
course-next = Nivelul următor
course-retry = Reia nivelul { $number }
course-medals = Medaliile se dau pentru scorul dintr-un joc început de la primul nivel.
course-floors = Campania începe mereu de la etajul 1. Medaliile se dau pentru scorul total.
course-locked = Treci nivelul anterior ca să-l deblochezi pe acesta.
course-best-time = Cel mai bun timp
course-stars = Stele: { $count } din { $all }
course-card = { $title }, stele: { $count } din { $all }
course-card-locked = { $title }, blocat
single-stage = Un singur nivel
floor-number = Etajul { $number }
floor-of = Etajul { $number } din { $count }
own-map = Harta ta
stage = Timp nivel
stage-number = Nivelul { $number }
numbered-name = { $number }. { $name }
stage-of = Nivelul { $number } din { $count }
stage-of-named = Nivelul { $number } din { $count }: { $name }
stage-and-best = Nivel / record
split = Nivelul { $number } în { $time }
split-faster = Nivelul { $number } în { $time }, cu { $seconds } s sub recordul tău
split-level = Nivelul { $number } în { $time }, exact cât recordul tău
split-slower = Nivelul { $number } în { $time }, cu { $seconds } s peste recordul tău
split-lead = { $seconds } s

## Challenges and shared maps

challenge = Provoacă un prieten
challenge-guide = E o cursă. Fantoma reia un joc mai vechi. Fă mai multe puncte decât ea.
challenge-advice = Trimite linkul unui prieten. Se va întrece cu fantoma ta și va încerca să-ți depășească scorul.
challenge-won =
    { $points ->
        [one] Ai învins fantoma cu { $points } punct!
        [few] Ai învins fantoma cu { $points } puncte!
       *[other] Ai învins fantoma cu { $points } de puncte!
    }
challenge-lost = Încă { $points } ca să învingi fantoma
shared-map = Hartă distribuită
shared-maps = Hărți distribuite
shared-none = Nicio hartă distribuită încă
shared-none-advice = Desenează una în editorul de hărți și alege Distribuie.
shared-untitled = Hartă fără titlu
shared-own = Harta ta
shared-unlisted = Nelistată până o treci
shared-plays =
    { $count ->
        [one] { $count } joc
        [few] { $count } jocuri
       *[other] { $count } de jocuri
    }
shared-open = Deschide
shared-open-named = Deschide { $title }
shared-advice = În top 10 intră doar jocurile care trec harta.
shared-listed = Harta ta apare acum tuturor în Hărți distribuite.
shared-needs-title = Dă-i hărții un titlu înainte să o distribui.
shared-clear-to-list = Treci-ți harta o dată ca s-o vadă toți în Hărți distribuite. Linkul ei funcționează deja.
shared-share = Distribuie harta
shared-link-advice = Oricine are linkul poate juca harta și poate concura pentru un loc în top 10.

## Rooms

rooms-open = Camere deschise
rooms-none = Nicio cameră deschisă
rooms-none-advice = Creează una și trimite-i codul.
rooms-code-or-link = Cod sau link
rooms-new = Cameră nouă
rooms-players = Jucători
rooms-open-to = Acces
rooms-anyone = Public
rooms-by-code = Privat
rooms-you = Rolul tău
rooms-bots-advice = Boții ocupă locurile rămase libere la start.
rooms-create = Creează camera
rooms-playing =
    { $players ->
        [one] Se joacă, { $players } jucător
        [few] Se joacă, { $players } jucători
       *[other] Se joacă, { $players } de jucători
    }
rooms-between =
    { $players ->
        [one] Între meciuri, { $players } jucător
        [few] Între meciuri, { $players } jucători
       *[other] Între meciuri, { $players } de jucători
    }
rooms-waiting =
    { $players ->
        [one] Așteaptă, { $players } jucător
        [few] Așteaptă, { $players } jucători
       *[other] Așteaptă, { $players } de jucători
    }
rooms-join-code = Intră în { $code }
rooms-watch-code = Privește { $code }
strength-easy = Slabi
strength-medium = Medii
strength-hard = Buni
strength-expert = Experți
room-code = Codul camerei
room-code-is = Codul camerei { $code }
lobby-of = { $title }: lobby
lobby-private-code = Codul acestei camere private
lobby-copy-code = Copiază codul
lobby-code-copied = Codul a fost copiat.
lobby-starts-in = Începe în { $seconds } s
lobby-bots-advice = Boții ocupă locurile libere.
lobby-unreachable = Camera e accesibilă doar de pe acest calculator. Prietenii au nevoie de un server comun.
lobby-start = Începe acum
lobby-host-may-start = Gazda poate începe mai devreme.
lobby-players = Jucători: { $count } din { $seats }
lobby-last-match = Ultimul meci: { $outcome }
lobby-spectators =
    { $count ->
        [one] { $count } spectator
        [few] { $count } spectatori
       *[other] { $count } de spectatori
    }
lobby-watching = Ești spectator
lobby-free-seat = Loc liber
seat-you = tu
seat-here = local
seat-host = gazdă
seat-bot = bot
seat-away = absent
seat-starving = flămând
seat-kills =
    { $kills ->
        [one] { $kills } victimă
        [few] { $kills } victime
       *[other] { $kills } de victime
    }
lobby-locked = Camera e încuiată
lobby-no-opponent = Se așteaptă un adversar
lobby-held-by-you = Începe când ești gata
lobby-held = Se așteaptă gazda
lobby-called-off = Meciul a fost anulat: un jucător a ieșit înainte de start.
lobby-ready = Sunt gata
lobby-not-ready = Nu sunt gata
lobby-is-ready = { $name } e gata
lobby-when-ready = Meciul începe când toată lumea e gata.
seat-sits-out = stă o tură
bench-next = Joci în meciul următor.
bench-later = Jocul e plin. După acest meci intri primul.
play-fast-forward = Derulare rapidă
host-change-game = Schimbă jocul
host-draw-game = Joc aleatoriu
host-game-advice = Toți rămân în cameră și își păstrează punctele.
evening-goal = Puncte necesare
evening-points = Puncte până acum
evening-first-to = Primul la { $points }
evening-total = { $name }, puncte până acum: { $points }
evening-won = { $name } câștigă seara!
evening-shared = Campioni la egalitate!
controller-screen = Acest ecran
controller-field = Tot jocul
controller-only = Doar comenzi
controller-show-field = Arată jocul
reactions-mute = Ascunde reacțiile
reactions-keys = 1–6: Reacții
reaction-thumbs-up = Bine jucat
reaction-laugh = Ha ha
reaction-wow = Uau
reaction-sad = O, nu
reaction-angry = Vezi tu
reaction-heart = Îmi place

## Playing

play-field = Terenul de joc
play-finish = Încheie
play-finish-game = Încheie jocul
play-save-game = Salvează
play-leave = Ieși
play-again = Încă o dată
play-watch-on = Privește
play-menu = Meniu
play-next-match = Alt meci
play-watch-replay = Vezi reluarea
play-room = Camera { $code }
play-room-watched =
    { $watching ->
        [one] Camera { $code }, { $watching } spectator
        [few] Camera { $code }, { $watching } spectatori
       *[other] Camera { $code }, { $watching } de spectatori
    }
play-saved = Salvat
play-not-saved = Nu s-a salvat. { $cause }
load-question = Încarci jocul salvat?
load-warning = Jocul neterminat se încheie aici, cu scorul de acum. Un joc încărcat nu intră în clasament.
load-confirm = Încheie și încarcă
play-no-pause = Un joc cu alții nu poate fi pus pe pauză.
play-no-save = Doar jocurile solo pot fi salvate.
play-paused = Pauză
play-clock-still = Cronometrul este oprit.
play-others-paused = Jucătorii au pus pauză.
play-starts-in = Începe în
play-goes-on-in = Continuă în
play-awaits-others = Se așteaptă ceilalți
play-get-ready = Pregătește-te
play-ping = Ping
play-knocked-out = Stai pe tușă până la runda următoare.
play-life-lost-enemy = Te-a prins un inamic. Ai pierdut o viață.
play-life-lost-fire = Te-a prins o explozie. Ai pierdut o viață.
play-dash-guide = Taie-le calea cu un sprint, care te scurtează. Cap în cap, câștigă cel mai lung.
reversal-title = Nu vira înapoi!
reversal-warning = Ai virat drept înapoi, peste tine. În Niveluri, asta încheie jocul. Te-am oprit doar de data aceasta. Ca să te întorci, virează de două ori.
play-watching = Ești spectator.
play-record = Record
play-your-best = Recordul tău
goal-progress = { $reached } din { $goal }
goal-met = { $name }: obiectiv atins
goal-not-met = { $name }: obiectiv neatins
field-you = Tu
field-starves-in = { $name }, foame: { $turns }
field-starving =
    { $turns ->
        [one] Foame! Mănâncă în { $turns } tură
        [few] Foame! Mănâncă în { $turns } ture
       *[other] Foame! Mănâncă în { $turns } de ture
    }
field-goal-met = Obiectiv atins
field-new-task = Sarcină: treci peste semne
field-task-done = Sarcină îndeplinită
field-task-missed = Sarcină ratată
field-exit-open = Ieșirea e deschisă
field-walls = Zidurile se strâng!
field-go = Start!
field-cleared = Nivel trecut!
field-floor-cleared = Etaj trecut!
field-points =
    { $points ->
        [one] +{ $points } punct
        [few] +{ $points } puncte
       *[other] +{ $points } de puncte
    }
team-gold = Echipa aurie
team-blue = Echipa albastră
round-number = Runda { $number }
round-first-to =
    { $wins ->
        [one] Meciul se joacă până la { $wins } victorie
        [few] Meciul se joacă până la { $wins } victorii
       *[other] Meciul se joacă până la { $wins } de victorii
    }
round-draw = Runda { $number }: remiză
round-team-wins = { $team } ia runda { $number }
round-you-win = Câștigi runda { $number }
round-player-wins = { $name } ia runda { $number }
round-wins = { $name }: runde { $wins } din { $needed }
power-of = { $name }: { $power } { $count }
power-bombs = bombe
power-reach = rază
power-speed = viteză
power-kick = șut

## Bets

bet-question = Cine câștigă?
bet-no-points = Nu mai ai jetoane.
bet-stake = Miză
bet-on = Pariază pe { $letter }
bet-pays = Poți câștiga { $points }.
bet-placed = Ai pariat { $stake } pe { $name }.
bet-won = Pariul pe { $name } ți-a adus { $points }!
bet-lost = Ai pierdut miza de { $stake }.
bet-refunded = Primești înapoi miza de { $stake }.
bet-balance =
    { $points ->
        [one] Ai { $points } jeton.
        [few] Ai { $points } jetoane.
       *[other] Ai { $points } de jetoane.
    }

## Results

outcome-you = Ai câștigat!
outcome-player = Câștigă { $name }
outcome-team = { $team } câștigă
outcome-own-team = Echipa ta câștigă
outcome-draw = Remiză
outcome-nobody = Nu câștigă nimeni
results-game-over = Joc încheiat
results-contest-place = Locul { $place } din { $seats }
results-all-out = Ați fost eliminați toți
results-match-over = Meciul s-a încheiat
results-final = { $label }, la final: { $value }
results-rank = Locul { $rank } în top 10
results-place = Acest joc este pe locul { $place }.
results-best-place = Recordul tău este pe locul { $place }.
results-personal-best = Un nou record personal!
results-after = Clasament după { $time }
results-final-after = Clasament final după { $time }
results-fate = { $fate }.
results-fate-ranked = { $fate }. { $name } este pe locul { $rank } în top 10.
results-waiting = Se așteaptă gazda sau ceilalți, cel mult { $seconds } s.
results-another = Cineva vrea revanșa. Lobby-ul se deschide în { $seconds } s.

## Replays

replay-open = Deschide o reluare
replay-file-kind = Reluări Snakepit
replay-how-to-get = Ca să obții unul, privește orice rezultat și alege „Salvează”.
replay-choose = Alege un fișier…
replay-none-chosen = Niciun fișier ales. Dacă nu s-a deschis nicio fereastră, scrie calea aici.
replay-elsewhere = Pentru alt fișier, răsfoiește, scrie calea sau trage-l în fereastră.
replay-path = Cale
replay-no-files = Nicio reluare încă
replay-how-to-save = Privește orice rezultat din Realizări și alege „Salvează”.
replay-played-by = Joacă { $name }
replay-save = Salvează
replay-not-saved = Reluarea nu a fost salvată. { $cause }
replay-seek = Derulare
replay-play = Redă
replay-step-back = Un pas înapoi
replay-step-forward = Un pas înainte
replay-turn = Tura { $turn } din { $last }
replay-speed = Viteză
replay-times = { $factor }x
replay-bad-link = Linkul nu este valid. Poate a fost trunchiat.
replay-elsewhere-no-drop = Pentru alt fișier, răsfoiește sau scrie calea.

## The map editor

editor = Editor de hărți
editor-map = Hartă
editor-new = Nouă
editor-open = Deschide…
editor-save = Salvează…
editor-save-as = Salvează ca…
editor-new-map = Hartă nouă
editor-unsaved = Nesalvată: { $name }
editor-bot = Test cu bot
editor-share = Distribuie
editor-undo = Anulează
editor-redo = Refă
editor-paint = Desen
editor-wall = Zid
editor-immune-wall = Zid plin
editor-floor = Podea
editor-outside = Exterior
editor-start = Start
editor-shape = Formă
editor-pen = Creion
editor-line = Linie
editor-box = Cadru
editor-fill = Umple
editor-mirror = Oglindă
editor-across = Oriz.
editor-down = Vert.
editor-both = Ambele
editor-title = Titlu
editor-width = Lățime
editor-height = Înălțime
editor-own-mission = Proprie
editor-usual-mission = Implicită
editor-length = Lungime
editor-growth = Hrană
editor-poison = Otravă
editor-gates = Porți
editor-usual-advice = Misiunea implicită e mai grea pentru hărțile de la finalul campaniei.
editor-wall-advice = Într-un zid drept se poate deschide o poartă. Clic dreapta pune podea.
editor-immune-advice = Într-un zid plin nu se deschid porți.
editor-start-advice = Dă clic ca să pui capul șarpelui sau trage ca să-i alegi direcția.
editor-outside-advice = Exteriorul este ce se află dincolo de zidul din jur.
editor-floor-advice = Șarpele merge pe podea, care trebuie înconjurată de zid.
editor-playable = Harta poate fi jucată.
editor-unplayable = Harta nu poate fi jucată încă.
editor-not-checked = Neverificată. { $cause }
editor-draft-back = Harta nesalvată a fost recuperată.
editor-drafts = Hărți nesalvate
editor-choose-draft = Alege harta la care lucrezi. Celelalte se păstrează.
editor-unsaved-changes = Modificări nesalvate
editor-has-changes = Salvezi mai întâi modificările?
editor-check-download = Înainte să renunți la hartă, verifică dacă se află printre descărcări.
editor-discard = Renunță la ele
editor-open-map = Deschide o hartă
editor-no-maps = Nicio hartă încă. Caută una sau trage-o în fereastră.
editor-unopened = { $path } nu poate fi deschis.
editor-fault = Rândul { $line }, coloana { $column }: { $cause }.
editor-save-map = Salvează harta
editor-file-name = Nume fișier
editor-course = Campanie
editor-my-maps = Hărțile mele
editor-course-advice = O campanie este un dosar din { $path }. Hărțile ei se joacă în ordinea numelor.
editor-replace-title = Înlocuiești harta?
editor-name-taken = Există deja o hartă numită { $name }.
editor-replace = Înlocuiește
editor-new-table = Începi clasamente noi?
editor-new-table-why = Această campanie are deja rezultate. Salvarea hărții schimbă campania, așa că clasamentele ei vor porni de la zero. Ca să le păstrezi, salvează harta în altă campanie.
editor-save-anyway = Salvează oricum
editor-failed = A apărut o eroare
editor-name-reserved = Un nume nu poate conține { $mark }.
editor-name-missing = Scrie un nume pentru hartă.
editor-name-dot = Un nume nu poate începe cu punct.
editor-no-maps-no-drop = Nicio hartă încă. Caută una.

## Waiting, and what went wrong

wait-title = O clipă
wait-server = Se așteaptă serverul…
lost-title = Conexiune pierdută
lost-reconnecting = Reconectare la { $address }, încă { $seconds } s
lost-give-up = Renunță
lost-waiting = Conexiune pierdută. Reconectare…
error-note = Atenție
error-unavailable = Server indisponibil
error-password = E nevoie de parolă
error-enter-password = Scrie parola
error-ended = Jocul s-a încheiat
error-resume-later = Jocul a fost întrerupt. Îl poți continua când revine serverul.
error-left-room = Nu mai ești în cameră.
error-start = Jocul nu poate începe
error-resume = Jocul nu poate continua
error-join = Nu poți intra în cameră
error-load = Salvarea nu se încarcă
error-replay = Reluarea nu se deschide
error-share-map = Harta nu se poate distribui
error-open-map = Harta nu se deschide
error-transfer = Jucătorul nu poate fi transferat
error-refused = Cerere refuzată
cannot-start = Snakepit nu poate porni
page-cannot-start = Snakepit nu poate porni: { $fault }
page-stopped = Snakepit s-a oprit. Reîncarcă pagina.
error-no-korean-font = Coreeana cere un font care lipsește de pe acest calculator. Pe Debian și Ubuntu, instalează pachetul fonts-nanum.
translation-load-failed = Traducerea ({ $language }) nu s-a putut încărca. Alege din nou limba pentru a reîncerca.
error-ladder = Ierarhie indisponibilă
error-out-of-room = Nu mai ești în cameră
announcement = Mesaj de la server

## The connection

address-scheme = O adresă începe cu http://, https:// sau cu numele serverului.
address-host = Scrie o adresă precum example.org, 192.168.1.5 sau example.org:50051.
address-port = Portul trebuie să fie un număr de la 1 la 65535.
password-control = O parolă nu poate conține caractere de control.
failure-no-reason = Serverul nu a dat niciun motiv.
failure-silent = Serverul nu răspunde.
failure-lost = Conexiunea cu serverul s-a pierdut.
failure-other-server = La această adresă răspunde acum alt server.
failure-unproven = Serverul nu și-a putut dovedi identitatea.
failure-too-old = Serverul este prea vechi ca să-și dovedească identitatea. Roagă proprietarul să-l actualizeze.
failure-incomplete = Serverul a trimis un răspuns incomplet.
failure-not-running = La acea adresă nu rulează niciun server.
failure-unknown-host = Nu s-a găsit niciun calculator cu acest nume.
failure-slow-lookup = Căutarea numelui durează prea mult.
failure-unreachable = Serverul nu poate fi contactat: { $cause }.
failure-not-snakepit = Acesta nu este un server Snakepit.
failure-behind-proxy = Proxy-ul răspunde, dar serverul de joc din spatele lui nu.
failure-http = În locul serverului de joc a răspuns un server web sau un proxy (cod HTTP { $status }).
failure-proxy-size = Cererea este prea mare pentru proxy-ul serverului.
failure-proxy-rate = Proxy-ul serverului a primit prea multe cereri de aici.
failure-other-protocol = Serverul folosește alt protocol. Dacă folosește TLS, începe adresa cu https://.
tls-needed = Acest server folosește TLS, deci adresa trebuie să înceapă cu https://.
tls-not-spoken = Acest server nu folosește TLS, deci adresa nu trebuie să înceapă cu https://.
tls-untrusted = Certificatul serverului nu este de încredere. Pentru o autoritate privată, folosește --ca FILE.
tls-wrong-name = Certificatul serverului a fost emis pentru alt nume sau altă adresă.
tls-expired = Certificatul serverului a expirat sau ceasul acestui calculator e greșit.
tls-not-valid-yet = Certificatul serverului nu e valabil încă sau ceasul acestui calculator e greșit.
tls-old-version = Certificatul serverului este X.509 versiunea 1. E nevoie de versiunea 3, cu subjectAltName.
tls-authority = Serverul folosește un certificat de autoritate (CA:TRUE), care nu e acceptat nici cu --ca. E nevoie de unul cu basicConstraints=CA:FALSE.
tls-algorithm = Certificatul serverului folosește un tip neacceptat de cheie sau de semnătură, precum P-521 sau SHA-1.
tls-other = Nu s-a putut stabili o conexiune sigură ({ $cause }).

## Files

file-unreadable = { $path } nu poate fi citit: { $cause }.
file-unreadable-here = { $path } nu poate fi citit.
file-unwritable = { $path } nu poate fi scris: { $cause }.
file-folder-unwritable = Nu se poate scrie în { $path }: { $cause }.
file-too-large = { $path } este prea mare: limita e de { $mebibytes } MiB.
file-replay-too-large = { $path } este prea mare pentru o reluare: limita e de { $mebibytes } MiB.
file-map-too-large = { $path } este prea mare pentru o hartă: limita e de 1 MiB.
file-download-refused = Browserul a refuzat descărcarea.
draft-unkept = Ciorna nu poate fi păstrată în { $path }: { $cause }.
draft-unkept-here = Acest browser nu lasă pagina să păstreze ciorna.
settings-newer = { $path } provine de la un Snakepit mai nou, deci modificările nu se păstrează.
settings-damaged = Setările erau deteriorate, așa că se folosesc cele implicite.
settings-set-aside = Setările erau deteriorate, așa că se folosesc cele implicite. Fișierul vechi e păstrat ca { $path }.
settings-unsaved = Setările nu pot fi salvate în { $path }: { $cause }.
settings-unsaved-newer = Setările nu pot fi salvate în { $path }: provine de la un Snakepit mai nou.
settings-unsaved-damaged = Setările nu pot fi salvate în { $path }: fișierul e deteriorat și nu poate fi redenumit.
settings-unkept-here = Acest browser nu lasă pagina să îți păstreze setările.
pictures-fault = { $fault } Se folosesc imaginile incluse.
pictures-broken = { $path } nu este o imagine PNG validă: { $cause }.
pictures-too-wide = { $path } are { $width } x { $height } pixeli, iar limita este { $limit } x { $limit }.
pictures-too-large = { $path } depășește { $limit } MiB.
pictures-not-a-file = { $path } nu este un fișier.
pictures-missing = { $path } lipsește: imaginile se numerotează de la 0.png, fără goluri.
pictures-too-many = { $path } are prea multe imagini: limita este { $limit }.
pictures-no-kinds = { $path } nu are niciun dosar de imagini, precum player sau bomb.

## The host's powers

host-manage = Gestionează
host-title = Gestionează camera
host-room = Camera
host-open = Deschisă
host-locked = Încuiată
host-start = Start
host-by-itself = Automat
host-when-i-say = Manual
host-only-in-lobby = Opțiunile și boții se pot schimba doar în lobby.
host-add-bot = Adaugă un bot
host-remove = Dă afară
host-remove-name = Dă afară: { $name }
host-remove-question = Dai afară din cameră?
host-remove-warning = Va primi o notificare și nu se va mai putea întoarce în această cameră.
host-no-name = Fără nume
host-plays-next = urmează
host-watching = privește

## Bots' matches and the ladder

matches = Meciuri de boți
matches-advice = Meciurile jucate de boți pe acest server.
matches-filter = Numele botului
matches-filter-hint = Filtrează după nume
matches-newer = Mai noi
matches-older = Mai vechi
matches-none-yet = Niciun meci încă
matches-none-yet-advice = Meciurile apar aici după ce un bot joacă într-o cameră sau în ierarhie.
matches-none = Niciun meci
matches-none-advice = Niciun bot cu exact acest nume nu a jucat aici.
matches-watch = Privește meciul { $id }
matches-turns =
    { $turns ->
        [one] { $turns } tură
        [few] { $turns } ture
       *[other] { $turns } de ture
    }
turn-number = Tura { $turn }
ladder = Ierarhie
ladder-matches = Meciuri
ladder-match = Meciul { $number }
ladder-next = Următorul în { $seconds } s
ladder-waiting = Se așteaptă un meci…
ladder-voided = Nu se ia în calcul: un bot s-a deconectat
ladder-rated = Meciuri evaluate: { $count }
ladder-scale = Elo, cu marjă de 95%
ladder-empty = Încă nu s-a înscris niciun bot.
ladder-page = { $first }–{ $last } din { $count }
ladder-row = Locul { $rank }: { $name }, cu ratingul { $rating }
ladder-played = Jucate
ladder-won = Vict.
ladder-drawn = Egal
ladder-late = Târziu
ladder-errors = Erori
ladder-offline = Deconectat
answers-copy = Copiază cererea
answers-copied = Cererea către { $name } de la tura { $turn } a fost copiată.
answers-not-copied = Nu s-a copiat nimic. { $cause }
answers-out = { $name } a ieșit din joc și nu a primit cerere la tura { $turn }.
answers-not-asked = Fără cerere
answers-no-move = Nicio mutare
answers-up = Mutare: sus
answers-right = Mutare: dreapta
answers-down = Mutare: jos
answers-left = Mutare: stânga
review-last-chance = Ultima șansă: tura { $turn }
review-escape = { $name } a mers { $played }, iar apoi înfrângerea a fost inevitabilă. O mutare { $better } ar fi evitat-o.
review-guess = { $name } a mers { $played }, iar apoi înfrângerea a fost inevitabilă. O mutare { $better } ar fi evitat-o, dar numai cu noroc.
review-no-chance = { $name } nu avea cum să evite înfrângerea.
review-failed = Jocul nu a putut fi analizat. { $cause }
review-up = în sus
review-right = la dreapta
review-down = în jos
review-left = la stânga

## Sent by the server: the games

mode-classic = Clasic
mode-classic-summary = Mănâncă fructe, crește și ferește-te de propria coadă.
mode-classic-guide = Fructul mâncat repede valorează mai mult. Ferește-te de tine și de margine.
mode-classic-help =
    Condu șarpele spre fructe. Nimic nu se mișcă până nu alegi o direcție, iar apoi șarpele nu se mai oprește. Nu se poate întoarce pe loc.

    Fiecare fruct te lungește cu o căsuță. Valorează 100 de puncte când apare și cu 2 mai puțin la fiecare tură, până la 10, așa că grăbește-te. Pe teren sunt cel mult trei deodată.

    Jocul se termină dacă ieși de pe teren sau te lovești de tine. Umple tot terenul ca să câștigi. Poți încheia și mai devreme, iar scorul contează.

    Cu obstacole, pe teren stau blocuri, iar dacă lovești unul, jocul se termină.

    Cu sarcini, din când în când apar semne. Treci peste un semn singur sau urmează o potecă de la primul semn la ultimul fără să o părăsești, înainte să se termine turele. Primești puncte și crești. O sarcină ratată nu te costă nimic.

    Marginile deschise te scot în partea opusă. La ospăț sunt mereu cinci fructe pe teren. Viteza în creștere pornește lent și urcă la fiecare căsuță cu care te lungești.
mode-stages = Niveluri
mode-stages-summary = Îndeplinește misiunea fiecărei hărți: hrană, otravă, porți.
mode-stages-guide = Bifează obiectivele. Plusul te crește. Porți de la lungimea 8. Nu întoarce pe loc.
mode-stages-help =
    Fiecare nivel are o misiune cu patru obiective: o lungime de atins, hrană și otravă de mâncat și porți de trecut. Un obiectiv atins rămâne bifat. Bifează-le pe toate patru ca să treci nivelul și treci toate nivelurile ca să câștigi.

    Hrana verde te lungește cu o căsuță, iar otrava roșie te scurtează cu una. Fiecare obiect se mută după 5 secunde.

    Când ești mai lung de 7, în ziduri se deschid două porți. Intri pe una și ieși pe cealaltă: spre interior dintr-un zid exterior și drept înainte dintr-unul interior, dacă drumul e liber. Porțile se mută la fiecare 10 secunde și după ce ai trecut, dar niciodată cât ești înăuntru.

    Jocul se termină dacă te lovești de un zid sau de tine, dacă virezi drept înapoi sau dacă otrava te lasă mai scurt de 3.

    Obiectele și porțile aduc puncte până când obiectivul lor e atins. Un nivel aduce cu atât mai mult cu cât îl treci mai repede.

    Fiecare nivel are trei stele de câștigat și poți juca separat orice nivel la care ai ajuns. Campaniile și nivelurile separate au clasamentele lor. Poți și să desenezi o hartă în editor și s-o distribui.
mode-arena = Arenă
mode-arena-summary = Rezistă mai mult decât prietenii și boții.
mode-arena-guide = Rămâi ultimul în viață. Mănâncă mereu și nu te ciocni cap în cap.
mode-arena-play-on = Joacă mai departe ca să crești.
mode-arena-help =
    Până la 26 de șerpi împart același teren și se mișcă toți deodată. Câștigă ultimul rămas în viață. Dacă ultimii mor împreună sau meciul ajunge la tura 2.000, câștigă cel mai lung, iar la lungimi egale e remiză.

    Mori dacă ieși de pe teren sau te lovești de orice șarpe, inclusiv de tine. Când două capete se întâlnesc, mor amândoi. Nu te poți întoarce pe loc.

    Fructele te lungesc, iar lungimea este scorul tău. Mănâncă mereu: un șarpe care stă prea mult nemâncat primește un avertisment, apoi moare de foame.

    Un teren care se strânge devine zid dinspre margine spre centru, inel cu inel, iar dungile te previn. Zidul ucide capul prins sub el și retează corpul, fără să pierzi puncte.

    Bătaia este un meci rapid pe un teren mic, care se strânge curând. Sprintează ca să înaintezi două căsuțe deodată și să le tai calea celorlalți. Un sprint te scurtează cu o căsuță, iar la lungimea 3 nu poți sprinta. Șerpii morți devin fructe, iar la o ciocnire cap în cap supraviețuiește cel mai lung. Un fruct aduce 10 puncte, fiecare șarpe care se lovește de tine 50, iar victoria 100.

    Dacă ai câștigat, poți juca mai departe ca să crești. Boții ocupă locurile rămase libere, iar spectatorii pot paria jetoane pe câștigător.
mode-bomber = Bomber
mode-bomber-summary = Aruncă lăzile în aer, învinge inamicii și găsește ieșirea.
mode-bomber-guide = Distruge toți inamicii, găsește ieșirea sub o ladă și ferește-te de foc.
mode-bomber-help =
    Distruge toți inamicii, găsește ieșirea de sub una dintre lăzi și intră în ea. Ieșirea rămâne închisă cât mai trăiește un inamic.

    Mergi cât timp ții apăsată o direcție și poți pune câte o singură bombă. Depărtează-te de ea două căsuțe sau treci după colț: în curând umple de foc căsuța ei și pe cele patru vecine. Focul distruge lăzile, inamicii și pe tine. Și atingerea unui inamic e mortală, dar niciun inamic nu trece de o bombă.

    Un inamic aduce 100 de puncte, iar o ladă 10. Ieșirea aduce 500 și până la 1.500 în plus dacă te grăbești.

    Campania are zece etaje și trei vieți, pe care prietenii le împart. Lăzile ascund bonusuri pe care le păstrezi, iar fiecare al treilea etaj ascunde o viață în plus. Când pierzi o viață, pierzi și cel mai nou bonus. Urmăritorii roșii se reped la tine când te văd, iar fantomele trec prin lăzi. După ce dispare ultimul inamic, un steag arată lada de deasupra ieșirii.

    Când joci singur, poți salva oricând. La încărcare ajungi pe altă căsuță sigură. Până la patru prieteni pot juca pe aceeași hartă, fiecare cu bomba lui, și câștigă toți cei care ies.
mode-versus = Versus
mode-versus-summary = Prinde-ți prietenii și boții între bombe.
mode-versus-guide = Sparge lăzi pentru bonusuri, încolțește-i pe ceilalți și rămâi ultimul.
mode-versus-help =
    Până la 8 jucători pun bombe pe aceeași hartă. Ultimul rămas în viață ia runda, iar primul care adună destule runde ia meciul.

    Focul merge în patru direcții, arde prima ladă din fiecare și declanșează orice bombă atinge. Ascunde-te după colț. Poți trece prin ceilalți jucători, dar nu și prin bombe.

    Unele lăzi ascund un bonus: încă o bombă, rază mai mare, viteză sau un bocanc cu care șutezi bomba în care intri. După 90 de secunde cad ziduri dinspre margine spre centru, fiecare pe umbra lui.

    O rundă aduce 100 de puncte, iar un rival 50. Dacă te arunci în aer pe tine sau pe un coechipier, pierzi 50.

    Pe echipe, prima jumătate a locurilor joacă împotriva celeilalte. Boții ocupă locurile rămase libere.
mode-league = Ligă
mode-league-summary = Păcălește boții pe un teren mic.
mode-league-guide = Rămâi ultimul. Hrana îți dă viață. Cap în cap, câștigă cel mai lung.
mode-league-help =
    Până la 16 șerpi împart un teren mic, după regulile Battlesnake. Toți se mișcă deodată și câștigă ultimul rămas în viață. Scorul tău este numărul de ture supraviețuite.

    Pornești încolăcit pe o căsuță și mergi în sus dacă nu alegi alt drum. Fiecare tură te costă 1 din cele 100 de puncte de viață. Hrana le reface și te lungește.

    Mori dacă rămâi fără viață, dacă ieși de pe teren sau te lovești de un corp. Când două capete se întâlnesc, scapă șarpele mai lung, iar cei egali mor amândoi.

    Solo ține până nu mai rămâne nimeni. În Deschis, fiecare margine duce la cea opusă. În Boa, toți cresc la fiecare tură și nimeni nu flămânzește. În Royale, o zonă toxică se întinde dinspre margini și îți ia din viață la fiecare tură în care ai capul în ea.

    Boții ocupă locurile rămase libere. Un meci care ajunge la tura 5.000 este remiză.
label-classic-length = Lungime
label-stages-length = Lungime
label-arena-length = Lungime
label-arena-action = Sprint
label-bomber-length = Distruse
label-bomber-action = Bombă
label-bomber-restart = Hartă nouă
label-versus-length = Runde
label-versus-action = Bombă
label-league-length = Lungime

## Sent by the server: options and counters

option-speed = Viteză
choice-speed-slow = Mică
choice-speed-normal = Normală
choice-speed-fast = Mare
choice-speed-rising = În creștere
choice-speed-turbo = Turbo
option-obstacles = Obstacole
choice-obstacles-off = Nu
choice-obstacles-on = Da
option-tasks = Sarcini
choice-tasks-off = Nu
choice-tasks-on = Da
option-edges = Margini
choice-edges-deadly = Mortale
choice-edges-wrap = Deschise
option-size = Mărime
choice-size-small = Mică
choice-size-normal = Normală
choice-size-medium = Medie
choice-size-large = Mare
option-fruit = Fructe
choice-fruit-normal = Normal
choice-fruit-feast = Ospăț
option-course = Campanie
choice-course-main = Originală
choice-course-main-folder = Principală
choice-course-meadows = Pajiști
choice-course-corridors = Coridoare
choice-course-islands = Insule
choice-course-trials = Încercări
choice-course-own = Hărțile mele
option-style = Stil
choice-style-brawl = Bătaie
choice-style-plain = Simplu
option-compact = Teren mic
choice-compact-auto = Automat
choice-compact-on = Da
choice-compact-off = Nu
option-field = Teren
choice-field-closing = Se strânge
choice-field-fixed = Fix
option-floors = Etaje
choice-floors-single = Unul
choice-floors-campaign = Campanie
option-difficulty = Dificultate
choice-difficulty-easy = Ușor
choice-difficulty-normal = Normal
choice-difficulty-hard = Greu
option-wins = Victorii
option-teams = Echipe
choice-teams-off = Nu
choice-teams-two = Două
option-rules = Reguli
choice-rules-standard = Standard
choice-rules-solo = Solo
choice-rules-wrapped = Deschis
choice-rules-constrictor = Boa
choice-rules-royale = Royale
choice-rules-wrapped_constrictor = Boa deschis
counter-lead = Avans
counter-tasks_done = Sarcini făcute
counter-task_turns-mark = Ture pentru semn
counter-task_turns-path = Ture pentru potecă
counter-task_points = Răsplată
counter-length = Lungime
counter-growth = Hrană
counter-poison = Otravă
counter-gates = Porți
counter-next_ring = Se strânge în
counter-lives = Vieți
counter-enemies = Inamici rămași
counter-bomb_ready = Bombă gata
counter-exit_open = Ieșire deschisă
counter-walls = Zidurile cad în
counter-hazard = Zona crește în

## Sent by the server: the stages

map-garden = Grădina
map-courtyard = Curtea
map-chambers = Odăile
map-labyrinth = Labirintul
map-clearing = Poiana
map-pond = Iazul
map-two-fields = Două ogoare
map-orchard = Livada
map-crossroads = Răscrucea
map-windmill = Moara de vânt
map-racetrack = Pista
map-switchback = Serpentina
map-figure-eight = Optul
map-ribs = Coastele
map-snail = Melcul
map-old-town = Orașul vechi
map-twins = Gemenii
map-lagoon = Laguna
map-four-winds = Patru vânturi
map-stepping-stones = Din piatră în piatră
map-atoll = Atolul
map-archipelago = Arhipelagul
map-diet = Dieta
map-keyhole = Gaura cheii
map-pantry = Cămara
map-diamond = Diamantul
map-thorns = Spinii
map-citadel = Cetatea

## Sent by the server: the badges

badge-fresh-picker = Proaspăt cules
badge-fresh-picker-how = Mănâncă la rând cinci fructe de cel puțin 80 de puncte.
badge-landlord = Moșier
badge-landlord-how = Acoperă un sfert din teren.
badge-tail-chaser = După propria coadă
badge-tail-chaser-how = La o lungime de cel puțin 8, intră în căsuța din care tocmai îți pleacă coada.
badge-errand-runner = Curier
badge-errand-runner-how = Cu sarcinile pornite, îndeplinește trei la rând.
badge-shortcut = Scurtătură
badge-shortcut-how = Cu margini deschise, mănâncă un fruct de cel puțin 80 de puncte în cel mult trei pași după ce treci de margine.
badge-commuter = Navetist
badge-commuter-how = Treci prin două porți în cel mult 20 de pași.
badge-quick-bites = Gustări rapide
badge-quick-bites-how = Mănâncă trei obiecte în cel mult cinci pași.
badge-close-call = La mustață
badge-close-call-how = Treci un nivel după ce otrava te-a scurtat la lungimea 3.
badge-grand-tour = Marele tur
badge-grand-tour-how = Treci o campanie întreagă dintr-o încercare.
badge-roadblock = Baricadă
badge-roadblock-how = Fă doi șerpi să se lovească de tine în același meci.
badge-cut-off = Cale tăiată
badge-cut-off-how = Într-o bătaie, fă un șarpe să se lovească de tine imediat după sprintul tău.
badge-heavyweight = Categoria grea
badge-heavyweight-how = Într-o bătaie, supraviețuiește unei ciocniri cap în cap fiind mai lung.
badge-scavenger = Hienă
badge-scavenger-how = Într-o bătaie, mănâncă cinci fructe lăsate de șerpi morți.
badge-two-birds = Doi dintr-o lovitură
badge-two-birds-how = Distruge doi inamici cu o singură bombă.
badge-chain-reaction = Reacție în lanț
badge-chain-reaction-how = În campanie, detonează una dintre bombele tale cu alta.
badge-exorcist = Exorcist
badge-exorcist-how = În campanie, distruge o fantomă cât se află într-o ladă.
badge-sure-footed = Pas sigur
badge-sure-footed-how = În campanie, treci patru etaje la rând fără să pierzi o viață.
badge-special-delivery = Livrare specială
badge-special-delivery-how = Câștigă o rundă cu o bombă șutată de tine.
badge-fully-loaded = Complet echipat
badge-fully-loaded-how = Deține toate cele patru feluri de bonus deodată.
badge-last-refuge = Ultimul refugiu
badge-last-refuge-how = Câștigă o rundă în care zidurile cad de 15 secunde.
badge-comeback = Revenire
badge-comeback-how = Câștigă un meci după ce un rival era la o rundă de victorie, iar tu nu câștigaseși niciuna.
badge-running-on-empty = Cu ultimele puteri
badge-running-on-empty-how = Câștigă cu viața sub 10.
badge-head-hunter = Vânător de capete
badge-head-hunter-how = Câștigă două ciocniri cap în cap în același meci.
badge-giant-slayer = Spaima uriașilor
badge-giant-slayer-how = Fă un șarpe cu cel puțin trei căsuțe mai lung să se lovească de tine.

## Sent by the server: what was wrong with a bot's answer

bot_fault-timeout = Niciun răspuns la timp.
bot_fault-connection = Conexiunea a eșuat.
bot_fault-redirect = Răspunsul a fost o redirecționare, care nu e urmată.
bot_fault-status = Starea răspunsului nu a fost 200.
bot_fault-too_long = Răspunsul a depășit 64 KiB.
bot_fault-bad_json = Răspunsul nu a fost JSON-ul așteptat.
bot_fault-bad_move = Răspunsul nu conținea o mutare validă.

## Sent by the server: why a game ended

server-ending_finished = Ai încheiat jocul.
server-ending_abandoned = Ai lipsit prea mult.
server-ending_turn_limit = Jocul a atins limita de ture.
server-ending_server_stopped = Serverul a încheiat jocul.
server-ending_left_field = Ai ieșit de pe teren.
server-ending_hit_self = Te-ai lovit de propriul corp.
server-ending_hit_block = Te-ai lovit de un bloc.
server-ending_hit_wall = Te-ai lovit de un zid.
server-ending_hit_snake_by = Te-ai lovit de { $other }.
server-ending_hit_snake = Te-ai lovit de alt șarpe.
server-ending_head_on_by = Te-ai ciocnit cap în cap cu { $other }.
server-ending_head_on = Te-ai ciocnit cap în cap cu alt șarpe.
server-ending_reversed = Te-ai întors peste tine.
server-ending_too_short = Otrava te-a scurtat prea mult.
server-ending_starved = Ai stat prea mult fără hrană.
server-ending_hazard = Ai rămas fără viață în zona toxică.
server-ending_filled_field = Ai umplut tot terenul.
server-ending_cleared_stages = Ai trecut toate nivelurile.
server-ending_cleared_stage = Ai trecut nivelul { $number } din { $count }.
server-ending_cleared_map = Ai trecut nivelul.
server-ending_retired = Ai rezistat mai mult decât toți ceilalți șerpi.
server-ending_outlasted = Ai câștigat meciul ca ultimul șarpe în viață.
server-ending_burned_by = { $other } te-a aruncat în aer.
server-ending_burned = Te-a prins o explozie.
server-ending_caught = Te-a prins un inamic.
server-ending_escaped = Ai ajuns la ieșire.
server-ending_crushed = Te-a strivit zidul.
server-ending_own_bomb = Te-ai aruncat în aer.
server-ending_won_match = Ai câștigat meciul.
server-ending_last_round = Ultima rundă s-a încheiat.
fate-finished = { $name } a încheiat mai devreme
fate-removed = { $name } a ieșit din joc prin decizia gazdei
fate-abandoned = { $name } a părăsit jocul
fate-turn_limit = { $name } a rezistat până la capăt
fate-server_stopped = { $name } s-a oprit odată cu serverul
fate-left_field = { $name } a ieșit de pe teren
fate-hit_self = { $name } și-a mușcat coada
fate-hit_block = { $name } a lovit un bloc
fate-hit_wall = { $name } a lovit un zid
fate-hit_snake_by = { $name } s-a lovit de { $other }
fate-hit_snake = { $name } s-a lovit de un șarpe
fate-head_on_by = { $name } s-a ciocnit cap în cap cu { $other }
fate-head_on = { $name } s-a ciocnit cap în cap
fate-reversed = { $name } s-a întors pe loc
fate-too_short = { $name } s-a otrăvit
fate-starved = { $name } a murit de foame
fate-hazard = { $name } a murit în zona toxică
fate-filled_field = { $name } a umplut terenul
fate-cleared_stages = { $name } a trecut toate nivelurile
fate-cleared_stages_one = { $name } a trecut nivelul
fate-retired = { $name } a câștigat și s-a retras
fate-outlasted = { $name } a câștigat meciul
fate-burned_by = { $name } a sărit în aer de la bomba pusă de { $other }
fate-burned = { $name } a sărit în aer
fate-caught = { $name } a căzut pradă unui inamic
fate-escaped = { $name } a ajuns la ieșire
fate-crushed = { $name } a rămas sub zid
fate-own_bomb = { $name } s-a aruncat în aer
fate-won_match = { $name } a câștigat meciul
fate-last_round = { $name } a supraviețuit ultimei runde
knockout-finished = a încheiat
knockout-removed = eliminare de către gazdă
knockout-abandoned = a plecat
knockout-burned_by = bombă de la { $other }
knockout-burned = a sărit în aer
knockout-crushed = sub zid
knockout-own_bomb = propria bombă
unranked-outside_top_ten = De data asta nu ajunge pentru top 10.
unranked-no_points = Un joc fără puncte câștigate nu intră în clasament.
unranked-chosen_seed = Un joc cu seed ales nu intră în clasament.
unranked-loaded_save = Un joc încărcat dintr-o salvare nu intră în clasament.
unranked-bot = Jocul unui bot nu intră în clasament.
unranked-race = O cursă nu intră în clasament.
unranked-practice = Antrenamentul nu intră în clasament.
unranked-own_map = Un joc pe harta ta nu intră în clasament.
unranked-not_cleared = Pe o hartă distribuită, intră în clasament doar jocurile în care o treci.
unranked-earlier_day = Jocul unei zile trecute nu intră în clasament.
unranked-day_closed = Acest joc nu intră în clasament, fiindcă topul zilei lui s-a închis.
unranked-lockstep = Un joc pas cu pas nu intră în clasament.
unranked-unrecorded = Un joc neînregistrat nu intră în clasament.
unranked-too_fast = Acest server nu clasează jocurile care rulează mult mai repede decât în timp real.
unranked-too_slow = Acest server nu clasează jocurile care rulează mult mai încet decât în timp real.
unranked-after_removal = Acest meci nu intră în clasament, fiindcă gazda a scos un jucător.
unranked-outdone = Nu ți-ai depășit recordul zilei.
unranked-pending = Rezultatul nu e salvat încă; serverul tot încearcă.

## Sent by the server: refusals and errors

server-tls_required = Acest server folosește TLS, deci adresa trebuie să înceapă cu https://.
server-foreign_origin = Din browser, serverul acceptă cereri doar de la propria pagină web.
server-foreign_host = Un browser trebuie să acceseze serverul după adresa IP.
server-password_needed = Acest server cere o parolă.
server-wrong_password = Parola este greșită.
server-banned = Ai interdicție pe acest server până la { $until } UTC. { $reason }
server-banned_for_good = Ai interdicție definitivă pe acest server. { $reason }
server-malformed_message = Cererea nu este un mesaj protobuf valid pentru acest apel.
server-message_too_large =
    { $limit ->
        [one] Mesajul este prea mare: limita e de { $limit } octet.
        [few] Mesajul este prea mare: limita e de { $limit } octeți.
       *[other] Mesajul este prea mare: limita e de { $limit } de octeți.
    }
server-call_too_slow = Apelul a durat peste un minut.
server-client_silent = Serverul nu a primit nimic de la client timp de { $seconds } s.
server-client_gone = Fluxul s-a întrerupt dinspre client.
server-first_message_needs_game = Primul mesaj al unui flux trebuie să conțină un token de joc.
server-first_message_needs_ticket = Primul mesaj al unui flux trebuie să conțină un token de bilet.
server-stream_replaced = Jocul e deschis acum pe o conexiune mai nouă, poate în altă fereastră sau pe alt dispozitiv.
server-address_limit =
    Limita pentru o adresă IP este { $limit } ({ $resource ->
        [connections] conexiuni
        [streams] fluxuri
        [games] jocuri
        [rooms] camere
        [tickets] locuri în camere
        [replay_calls] cereri de reluări
       *[memory_bytes] MiB de memorie
    }).
server-server_limit =
    Serverul este plin: limita lui e { $limit } ({ $resource ->
        [connections] conexiuni
        [streams] fluxuri
        [games] jocuri
        [rooms] camere
        [tickets] locuri în camere
        [replay_calls] cereri de reluări
       *[memory_bytes] MiB de memorie
    }).
server-request_rate = Prea multe cereri: limita pentru o adresă IP este de { $limit } pe secundă.
server-input_rate =
    { $limit ->
        [one] Un flux poate trimite cel mult { $limit } comandă pe secundă.
        [few] Un flux poate trimite cel mult { $limit } comenzi pe secundă.
       *[other] Un flux poate trimite cel mult { $limit } de comenzi pe secundă.
    }
server-reaction_rate = Prea multe reacții. Așteaptă puțin.
server-save_rate = Prea mulți jucători noi salvează jocuri: limita pentru o adresă IP este de { $limit } pe oră.
server-write_rate = O adresă IP poate stoca cel mult { $limit } MiB pe oră. Încearcă din nou în curând.
server-cpu_share = Meciurile de la o adresă IP pot folosi cel mult { $percent }% dintr-un nucleu de procesor.
server-too_many_pending_results = Serverul nu poate salva rezultate acum, deci nu începe jocuri noi.
server-too_many_saves = Serverul nu mai are loc pentru o salvare: păstrează cel mult { $limit }.
server-too_many_own_maps =
    { $limit ->
        [one] De la o adresă IP se pot distribui cel mult { $limit } hartă. O hartă pe care n-a jucat-o nimeni de 30 de zile face loc uneia noi.
        [few] De la o adresă IP se pot distribui cel mult { $limit } hărți. O hartă pe care n-a jucat-o nimeni de 30 de zile face loc uneia noi.
       *[other] De la o adresă IP se pot distribui cel mult { $limit } de hărți. O hartă pe care n-a jucat-o nimeni de 30 de zile face loc uneia noi.
    }
server-too_many_shared_maps = Serverul nu mai are loc pentru hărți distribuite: păstrează cel mult { $limit }.
server-name_too_long =
    { $limit ->
        [one] Un nume are cel mult { $limit } caracter.
        [few] Un nume are cel mult { $limit } caractere.
       *[other] Un nume are cel mult { $limit } de caractere.
    }
server-name_has_control = Un nume nu poate conține caracterul de control sau de direcție U+{ $code }.
server-name_invisible = Un nume are nevoie de cel puțin un caracter vizibil.
server-bad_key_length = O cheie de jucător are între 16 și 128 de octeți, nu { $bytes }.
server-unknown_colour = Culorile sunt numerotate de la 1 la { $last }, nu { $number }.
server-bad_transfer_code = Linkul este incomplet sau provine de la alt server.
server-transfer_expired = Linkul a expirat. Creează altul pe celălalt dispozitiv.
server-bad_setup = { $problem }
server-needs_client_clock = Jocul { $title } merge după ceasul clientului: folosește GameService.
server-needs_server_clock = Jocul { $title } merge după ceasul serverului: folosește RoomService.
server-bad_player_count = La { $title }, numărul de jucători e de la { $min } la { $max }, nu { $wanted }.
server-unknown_bot_strength = Forță de bot necunoscută: { $number }.
server-unknown_reaction = Reacție necunoscută: { $number }.
server-not_raceable = La { $title } nu te poți întrece cu un record.
server-stage_not_reached = Poți juca separat nivelul { $stage } după ce ajungi la el; ai ajuns la nivelul { $reached }.
server-unplayable_map = Harta nu poate fi jucată. Rândul { $line }, coloana { $column }: { $problem }.
server-unknown_shared_map = Harta nu se află pe acest server. Poate linkul e greșit sau harta a fost ștearsă.
server-map_removed = Proprietarul serverului a șters această hartă.
server-bad_day = Ziua trebuie să fie `today` sau o dată precum 2027-01-31.
server-day_not_begun = Jocul zilei de { $day } nu e disponibil încă. Azi este { $today } (UTC).
server-unknown_period = Nu există perioada cu numărul { $number }.
server-no_daily_game = Doar un server pornit are jocul zilei.
server-unknown_direction = Direcție necunoscută: { $number }.
server-keys_are_tapped = În acest mod tastele se apasă scurt: trimite `direction`, nu `held` sau `action`.
server-keys_are_held = În acest mod tastele se țin apăsate: trimite `held` și `action`, nu `direction`.
server-input_refused = { $problem }
server-input_queue_full = Coada de comenzi e plină: două direcții așteaptă deja.
server-nothing_to_steer = Acum nu ai ce controla.
server-wrong_turn = Jocul este la tura { $present }, nu la tura { $given }.
server-turn_too_far_ahead = Meciul este la tura { $present }, iar tura { $given } e cu peste { $limit } înainte.
server-unknown_game_token = Niciun joc nu are acest token.
server-unrecorded_game_gone = Acest joc neînregistrat s-a încheiat sau serverul lui s-a oprit.
server-unknown_room_token = Nicio cameră nu are acest token.
server-unknown_code = Nicio cameră nu are acest cod.
server-unknown_unfinished_game = Acest jucător nu are un astfel de joc neterminat.
server-seats_taken = Camera e plină (jucători: { $seats } din { $seats }), dar poți să privești.
server-too_many_spectators = Camera nu mai are loc pentru spectatori.
server-only_host_starts = Doar gazda poate începe meciul.
server-only_players_restart = Doar un jucător sau gazda poate cere alt meci.
server-closed_by_owner = Proprietarul serverului a închis această cameră.
server-nobody_came_back = Meciul a fost întrerupt și niciun jucător nu a revenit.
server-damaged_room = Camera nu poate fi refăcută: { $problem }
server-newer_room = Camera a fost salvată de o versiune mai nouă a serverului.
server-match_begun = Meciul a început deja.
server-match_running = Meciul încă se joacă.
server-no_seat = Nu joci în niciun meci.
server-pause_needs_alone = Doar jocurile solo și meciurile private la același ecran pot fi puse pe pauză.
server-lockstep_needs_private = Doar o cameră privată poate merge pas cu pas.
server-bad_turn_timeout = Timpul pe tură e doar pentru o cameră pas cu pas și este între { $least_ms } și { $most_ms } ms.
server-only_host_changes = Doar gazda poate modifica această cameră.
server-only_host_removes = Doar gazda poate da pe cineva afară.
server-only_between_matches = Opțiunile și boții se pot schimba doar între meciurile unei camere cu lobby.
server-no_bots_in_mode = { $title } nu se joacă împotriva boților.
server-too_many_bots = Limita de jucători a camerei este { $seats }, cu tot cu boți.
server-too_few_players =
    { $min ->
        [one] Un meci cere cel puțin { $min } jucător. Adaugă un bot sau așteaptă pe cineva.
        [few] Un meci cere cel puțin { $min } jucători. Adaugă un bot sau așteaptă pe cineva.
       *[other] Un meci cere cel puțin { $min } de jucători. Adaugă un bot sau așteaptă pe cineva.
    }
server-unknown_member = Acel participant nu este în cameră.
server-host_removes_self = Nu te poți da afară singur; ieși din cameră.
server-removed = Gazda te-a dat afară din această cameră.
server-room_locked = Gazda a încuiat această cameră.
server-seats_of_address = Într-o cameră publică, limita de jucători pentru o adresă IP este { $limit }. Camerele private nu au această limită.
server-nothing_to_bet_on = Acest mod nu are un câștigător pe care să pariezi.
server-bets_closed = Se pariază doar în timpul numărătorii inverse.
server-only_spectators_bet = Doar un spectator poate paria.
server-unknown_seat = Meciul nu are locul { $seat }.
server-bad_stake = Miza trebuie să fie între 1 și soldul tău ({ $available }), nu { $stake }.
server-not_saveable = Jocul { $title } nu poate fi salvat.
server-save_unrecorded = Un joc neînregistrat nu poate fi salvat.
server-save_needs_alone = Doar jocurile solo pot fi salvate.
server-save_needs_key = Salvarea cere o cheie de jucător, iar jocul a început fără ea.
server-save_after_end = Jocul s-a terminat; nu e nimic de salvat.
server-saved_too_often = Jocul a fost salvat și încărcat de prea multe ori și nu mai poate fi salvat. Ultima salvare a fost păstrată.
server-no_save = Nu există încă un joc salvat.
server-damaged_save = Salvarea nu poate fi încărcată. { $problem }
server-no_replay_source = Indică un rezultat, un fișier sau un demo.
server-unknown_result = Nu există rezultatul { $id }.
server-unknown_replay = Reluarea nu este deschisă; deschide-o din nou.
server-replay_still_secret = Meciul este în desfășurare. Reluarea va fi disponibilă după ce se termină.
server-daily_run_still_secret = Până la sfârșitul zilei, nu poți privi jocul zilei al altui jucător și nu te poți întrece cu el.
server-replay_too_short = Reluarea se termină la tura { $last }, înainte de tura { $turn }.
server-replay_file_too_large = Un fișier de reluare are cel mult { $mib } MiB.
server-bad_replay_file = { $problem }
server-not_for_http_bots = Boții HTTP nu pot juca { $title }.
server-not_on_board = Locul { $seat } nu are șarpe pe teren la tura { $turn }.
server-not_an_entrant = La acest turneu pot participa doar: { $names }.
server-not_in_tournament = Acesta este un server de turneu. Acceptă doar QuickJoin, JoinRoom, Attend, PlayAgain și LeaveRoom.
server-tournament_over = Turneul s-a încheiat.
server-no_ladder = Acest server nu are o ierarhie a boților.
server-ladder_closed = Această ierarhie este închisă. Doar proprietarul serverului poate adăuga boți.
server-ladder_needs_bot = Doar un bot cu nume și cheie de jucător se poate înscrie în ierarhie.
server-ladder_name_taken = În ierarhie există deja un bot cu numele { $name }. Alege alt nume.
server-ladder_full = Ierarhia nu mai are loc pentru alți boți: limita este { $limit }.
server-ladder_entries_of_address = În ierarhie, limita de boți pentru o adresă IP este { $limit }.
server-removed_from_ladder = Proprietarul serverului a eliminat acest bot din ierarhie.
server-not_on_ladder = Un bot din ierarhie poate apela doar Attend, PlayAgain și LeaveRoom.
server-bad_name_in_replay_file = Reluarea nu poate fi redată. Conține un nume de jucător nevalid.
server-damaged_recording = { $problem }
server-shutting_down = Serverul se oprește.
server-database = Baza de date a serverului nu poate fi folosită acum: { $cause }.
server-not_stored_yet = Modificarea a fost făcută, dar nu e salvată încă, deci s-ar pierde dacă serverul ar cădea.
server-taken_over = Jocul a fost reluat în altă parte.
server-held_elsewhere = Jocul e încă folosit de alt proces sau așteaptă să fie scris pe disc. Încearcă din nou.
server-panicked = Jocul a dat o eroare pe server și a fost oprit.
server-owner_unknown = Serverul nu găsește jocul cât timp baza lui de date nu răspunde; încearcă din nou.
server-lease_in_doubt = Jocul se mută pe alt nod al serverului. Încearcă din nou.
server-node_unreachable = Nodul care găzduiește jocul nu poate fi contactat. Încearcă din nou.
server-node_lost = S-a pierdut conexiunea cu nodul care găzduiește jocul.
server-unknown_node = Apelantul nu este un nod al acestei baze de date.

## Sent by the server: what is wrong with a setup or a recording

server-no_turning_back = Un șarpe nu se poate întoarce pe loc.
server-no_dashing = Șerpii pot sprinta doar în stilul Bătaie.
server-one_player = 1 jucător
server-several_players =
    { $seats ->
        [one] { $seats } jucător
        [few] { $seats } jucători
       *[other] { $seats } de jucători
    }
server-too_many_enemies = Pe o hartă de { $width } x { $height } (lăzi: { $boxes }, { $players }), numărul de inamici poate fi { $room }, nu { $enemies }.
server-fuse_too_short = La player_speed { $player_speed }, fuse_ms trebuie să fie cel puțin { $least } ca jucătorul să poată fugi de bombă.
server-even_side = { $key } trebuie să fie impar, nu { $cells }, ca stâlpii să încapă în chenar.
server-bad_practice = practice trebuie să fie un număr de la 1 la { $count }.
server-bad_shared_map =
    { $count ->
        [one] ID-ul unei hărți distribuite are { $count } caracter: cifre și litere de la a la f. Poate linkul e incomplet.
        [few] ID-ul unei hărți distribuite are { $count } caractere: cifre și litere de la a la f. Poate linkul e incomplet.
       *[other] ID-ul unei hărți distribuite are { $count } de caractere: cifre și litere de la a la f. Poate linkul e incomplet.
    }
server-map_needs_server = O hartă distribuită poate fi jucată doar pe serverul ei.
server-wrong_roster = Lista de jucători nu corespunde numărului de locuri.
server-not_a_recording = Aceasta nu este o reluare Snakepit.
server-newer_format = Reluarea are formatul { $format }, care cere o versiune mai nouă de Snakepit.
server-recording_damaged = Reluarea este deteriorată: { $cause }.
server-recording_too_long =
    { $turns ->
        [one] Reluarea are { $turns } tură, dar limita acestui joc este { $limit }.
        [few] Reluarea are { $turns } ture, dar limita acestui joc este { $limit }.
       *[other] Reluarea are { $turns } de ture, dar limita acestui joc este { $limit }.
    }
server-recording_too_slow = Procesarea reluării durează prea mult.
server-recording_unplayable = Reluarea nu poate fi redată. { $cause }
server-damage_no_version = nu are versiunea formatului
server-damage_cut_short = e trunchiată sau modificată
server-damage_setup = setările ei nu pot fi citite
server-damage_roster = lista de jucători nu corespunde numărului de locuri
server-damage_stops_early = jocul se oprește înainte de ultima tură
server-damage_checksum = mutările nu corespund sumei de control
server-damage_move = o mutare nu poate fi citită
server-damage_late_move = o mutare vine după ultima tură
server-damage_loads = a fost încărcată de prea multe ori
server-damage_notes = notele ei nu pot fi citite
server-damage_moves = o tură are prea multe mutări
server-unknown_mode = Mod necunoscut: { $got }; alege dintre { $known }.
server-unknown_choice = Valoare necunoscută pentru { $option }: { $got }; alege dintre { $known }.
server-newer_rules = Versiunea { $version } a regulilor jocului { $title } cere un Snakepit mai nou.
server-only_for_one = Jocul { $title } e pentru un singur jucător, nu pentru { $wanted }.
server-bad_seat_count = La { $title }, numărul de jucători e de la { $min } la { $max }, nu { $wanted }.
server-field_too_small = Pe un teren de { $width } x { $height }, numărul maxim de șerpi e { $max }, nu { $wanted }.
server-needs_maps = Jocul { $title } cere cel puțin o hartă.
server-has_no_maps = Jocul { $title } nu are hărți.
server-unknown_option = Opțiune necunoscută la { $title }: { $got }; alege dintre { $known }.
server-has_no_settings = Setare necunoscută la { $title }: { $got }; jocul nu are niciuna.
server-unknown_setting = Setare necunoscută la { $title }: { $got }; alege dintre { $known }.
server-out_of_range = { $key } trebuie să fie între { $least } și { $most }, nu { $value }.
server-too_many_maps = Numărul de hărți poate fi cel mult { $limit }, nu { $count }.
server-bad_map = Harta { $number }, rândul { $line }, coloana { $column }: { $cause }.
server-too_many_cells = Hărțile au în total peste { $limit } de căsuțe.

## Sent by the server: what is wrong with a map

server-map_no_floor = harta nu are podea
server-map_gap = aici șarpele scapă printr-o spărtură din zidul exterior
server-map_bad_mission = { $cause }; scrie așa: `{ $example }`
server-map_goals_alone = acest rând dă obiective, dar nu începe o misiune
server-map_unknown_goal = { $key } nu este un obiectiv
server-map_bad_goal = { $key } cere un număr întreg de la 0 la { $most }
server-map_goal_twice = misiunea conține { $key } de două ori
server-map_missing_goal = misiunea nu are obiectiv pentru { $key }
server-map_too_large = fișierul depășește 1 MiB
server-map_no_start = nu există o porțiune dreaptă de podea de pe care să pornească șarpele
server-map_mission = harta nu permite „{ $mission }”: { $why }
server-map_little_floor =
    { $needed ->
        [one] e nevoie de { $needed } căsuță de podea în afara fundăturilor, iar șarpele ajunge la { $found }
        [few] e nevoie de { $needed } căsuțe de podea în afara fundăturilor, iar șarpele ajunge la { $found }
       *[other] e nevoie de { $needed } de căsuțe de podea în afara fundăturilor, iar șarpele ajunge la { $found }
    }
server-map_few_gates = porțile cer două căsuțe de zid drept lângă podeaua șarpelui, iar harta are { $found }
server-map_hash = pe această hartă # înseamnă zid, deci nu începe un comentariu printre rânduri; mută cuvintele deasupra lor
server-map_tab = un tab poate însemna oricâte căsuțe; folosește spații
server-map_between_columns = spațiile despart căsuțele și înseamnă și podea, iar această căsuță cade între două coloane; scrie podeaua cu puncte
server-map_unclear_space = acest spațiu poate fi podea sau nimic, fiindcă harta folosește { $floor } pentru podea; scrie { $floor } aici sau șterge spațiul
server-map_second_start = acesta e al doilea start; o hartă are cel mult unul
server-map_forked_body = de aici corpul șarpelui poate continua în două direcții
server-map_loose_body = această bucată din corpul șarpelui nu e legată de start
server-map_short_snake =
    { $least ->
        [one] șarpele are nevoie de cel puțin { $least } căsuță
        [few] șarpele are nevoie de cel puțin { $least } căsuțe
       *[other] șarpele are nevoie de cel puțin { $least } de căsuțe
    }
server-map_tight_start = un șarpe drept de lungime { $length } nu încape aici
server-map_no_way_on = șarpele nu are nicio căsuță liberă spre care să meargă
server-map_dot = '.' nu e o căsuță aici: punctele înseamnă podea doar pe o hartă fără 0
server-map_stray_words = { $mark } nu e o căsuță; titlul se pune deasupra rândurilor, iar o notă după #
server-map_stray_mark = { $mark } nu e o căsuță; folosește 0, 1, 2, 3, 4, 9 sau s
server-map_row_with_spaces = rândul e prea scurt: are lungimea { $found }, iar celelalte { $width }; spațiile înseamnă podea doar pe o hartă fără 0
server-map_short_row = rândul e prea scurt: are lungimea { $found }, iar celelalte { $width }
server-map_long_row = rândul e prea lung: are lungimea { $found }, iar celelalte { $width }
server-map_second_mission = acesta e al doilea rând de misiune
server-map_other_mark = { $mark } nu e o căsuță; desenează zidurile cu 1 sau #, iar podeaua cu 0, puncte sau spații
server-map_no_rows = fișierul nu are rânduri de căsuțe; desenează zidurile cu 1 sau #, iar podeaua cu 0, puncte sau spații
server-map_too_wide = o hartă are cel mult { $side } x { $side } căsuțe
server-map_this_line = acest rând e în afara hărții
server-map_two_lines = rândurile { $from } și { $to } sunt în afara hărții
server-map_lines = rândurile { $from }–{ $to } sunt în afara hărții
server-map_stray_numbers = aceste numere nu sunt nici un rând, nici mărimea hărții ({ $width } x { $height }): { $place }; pentru start pune `s` într-un rând, iar misiunea scrie-o așa: `{ $example }`
