### Russian, written by a language model. en.ftl has the notes for translators.

## The language itself

language-name = Русский
number-group = {"\u00A0"}
number-point = ,
date = { $day }.{ $month }.{ $year }
date-and-time = { $date } { $hour }:{ $minute }
percent = { $value }%
named-value = { $name }: { $value }
milliseconds = { $time } мс

## Buttons and words of many screens

ok = ОК
back = Назад
cancel = Отмена
close = Закрыть
done = Готово
retry = Повторить
browse = Обзор…
open = Открыть
save = Сохранить
play = Играть
join = Войти
watch = Смотреть
pause = Пауза
resume = Продолжить
off = Выкл.
on = Вкл.
yes = Да
no = Нет
score = Очки
time = Время
name = Имя
player = Игрок
server = Сервер
change-server = Другой сервер
password = Пароль
keys = Клавиши
bots = Боты
mission = Миссия
saved-as = Сохранено: { $path }
downloading = Скачивается { $path }
in-folder = В папке { $path }
copy-link = Копировать ссылку
link-copied = Ссылка скопирована.
previous-of = { $name }: назад
next-of = { $name }: вперёд
health = Здоровье
health-is = Здоровье: { $health }

## The start screen

start-game = Начать игру
start-top = Топ-10
friends = С друзьями
friends-invite-advice = Отправьте ссылку и играйте каждый на своём устройстве.
friends-local-advice = До четырёх игроков на одной клавиатуре или с геймпадами.
friends-quick-advice = Играйте с теми, кто ждёт на этом сервере.
friends-rooms-advice = Введите код, выберите комнату или создайте свою.
game = Игра
start-more = Параметры и другое
more-options = Параметры
more-ways = Играть и смотреть
start-no-server = Нет подключения
start-no-games = Ожидание сервера
start-no-games-advice = Игры появятся после подключения.
start-unfinished = Незаконченная игра: { $title }
start-unfinished-score =
    { $points ->
        [one] { $points } очко, { $time }
        [few] { $points } очка, { $time }
       *[many] { $points } очков, { $time }
    }
start-load = Загрузить
quick-join = Быстрая игра
rooms = Комнаты
start-watch-bots = Матч ботов
start-demo = Демо
start-replays = Повторы
start-exit = Выход
your-name = Ваше имя
change-name = Изменить имя
colour = Ваш цвет в игре с другими
colour-yellow = Жёлтый
colour-blue = Синий
colour-pink = Розовый
colour-green = Зелёный
colour-purple = Фиолетовый
colour-orange = Оранжевый
colour-turquoise = Бирюзовый
colour-white = Белый
start-this-computer = Этот компьютер
start-connecting = подключение
start-online = в сети
start-locked = с паролем
start-offline = не в сети
start-server-state = Сервер: { $place }, { $state }
offline-help =
    Ведите змейку к фруктам. Она поползёт, как только вы выберете направление.

    Каждый фрукт удлиняет змейку и приносит очки: чем быстрее вы до него доберётесь, тем больше.

    Игра кончается, если выйти за край поля, врезаться в себя или в препятствие.

## Servers and invitations

address = Адрес
address-field = Адрес сервера
address-advice = Введите хост, хост:порт или ссылку.
address-connect = Подключиться
password-field = Пароль сервера
password-hint = Для закрытого сервера
password-advice = Это закрытый сервер. Спросите пароль у его владельца.
nearby-find = Найти серверы в этой сети
nearby-none = Идёт поиск. Серверов пока не найдено.
nearby-at = { $name }, адрес { $address }
invite = Позвать друзей
invite-show = Показать ссылку
invite-question = Разрешить игрокам из локальной сети входить в ваши игры?
invite-warning = Любой в этой сети сможет играть здесь и попадать в ваши топ-10, пока вы не закроете доступ или не выйдете.
invite-with-page = Друзья в вашей сети откроют ссылку в браузере или вставят её в Snakepit.
invite-without-page = Друзья в вашей сети вставят ссылку в Snakepit как адрес сервера или код комнаты.
invite-make-page = В этой копии Snakepit нет браузерной версии для телефонов. Выполните «rustup target add wasm32-unknown-unknown», затем запустите игру командой «cargo run --features page».
invite-stop = Закрыть доступ
invite-qr = QR-код ссылки
join-title = Вход в игру
join-question = Как вас называть?
transfer = Играть на другом устройстве
transfer-advice = Откройте ссылку на другом устройстве в течение { $minutes } мин или вставьте её там в Snakepit как адрес сервера.
transfer-warning = Никому её не передавайте: открывший ссылку сможет играть за вас.
transfer-question = Играть как { $name }?
transfer-shares = Рекорды и сохранение будут общими на обоих устройствах.
transfer-keeps = Вернуться к игроку { $name } можно в настройках.
transfer-confirm = Продолжить
transfer-done = Теперь вы играете как { $name }.
transfer-switch = Перейти к игроку { $name }

## Help and keys

help = Справка
help-touch = Касания
help-swipe = Проведите пальцем в любом месте, чтобы повернуть. Можно поворачивать несколько раз, не отрывая пальца.
help-pad = Удерживайте крестовину, чтобы идти. Другим пальцем нажимайте «{ $action }».
help-menus = В меню Tab и стрелки — переход, Enter — выбор, Esc — назад.
help-gamepad = На геймпаде A — выбор, B — назад, Start — пауза.
control-up = Вверх
control-left = Влево
control-down = Вниз
control-right = Вправо
control-action = Действие
control-restart = Заново
key-space = Пробел
key-arrow-up = Стрелка вверх
key-arrow-left = Стрелка влево
key-arrow-down = Стрелка вниз
key-arrow-right = Стрелка вправо
hint-gamepad = Геймпад
hint-walk = Идти
hint-steer = Поворот
hint-swipe = Свайп — поворот
hint-swipe-to-start = Проведите пальцем
hint-press-to-start = Выберите направление
touch-pad = Крестовина

## Settings

settings = Настройки
settings-looks = Вид
settings-language = Язык
settings-system-language = Как в системе
settings-theme = Тема
theme-dark = Тёмная
theme-light = Светлая
theme-contrast = Контраст
settings-less-motion = Меньше анимации
settings-full-screen = Весь экран
settings-f11 = F11 в любой момент переключает полноэкранный режим.
settings-volume = Громкость
keys-press = Нажмите…
keys-none = нет
keys-slot = { $control }, клавиша { $number }: { $key }
keys-layout = Клавиши привязаны к месту на клавиатуре и названы по американской раскладке.
keys-reset = Сбросить
keys-reserved = Клавиша { $key } нужна для меню.
settings-korean = Корейский

## Playing at one screen

local = На одном экране
local-start = Начать матч
local-add = Добавить игроков за этим экраном
local-you-first = Сначала нажмите свои клавиши, затем пусть нажмут остальные.
local-too-few = Нужно хотя бы два игрока.
local-no-bots = Нет
strength = Сила ботов
opponents = Соперники
local-player = Игрок { $number }
local-name-of = Имя игрока { $letter }
local-remove = Убрать игрока { $letter }
local-press = Нажмите для входа
local-or-gamepad = или A на геймпаде
local-key-sets = Наборы клавиш
local-key-slot = Набор { $number }, { $control }: { $key }
local-key-advice = Одна строка — один игрок. Цифры работают и на цифровом блоке, и в верхнем ряду.
local-no-gamepad = { $name } без геймпада. Подключите его и нажмите любую кнопку.

## Top 10s and achievements

achievements = Достижения
top-of = Топ-10: { $title }
top-change = Другие таблицы
top-choose = Выберите таблицу
best-title = Ваш личный рекорд
best-none = В этой таблице у вас пока нет результатов.
best-watch = Смотреть свой рекорд
plot-title = Ваши результаты
plot-summary =
    { $count ->
        [one] График: { $count } результат, лучший — { $best }
        [few] График: { $count } результата, лучший — { $best }
       *[many] График: { $count } результатов, лучший — { $best }
    }
plot-earlier = раньше
plot-latest = сейчас
top-empty = Результатов пока нет
top-empty-advice = Сыграйте — и первое место ваше.
load-failed = Не удалось загрузить
top-race = Гонка
top-race-number = Гонка с № { $rank }
top-watch-number = Смотреть № { $rank }
top-secret = Повторы других игроков откроются, когда день закончится.
top-place = № { $place } в матче, { $company }
top-newest = новый
top-newest-meaning = Самая свежая из этих игр.
top-own-meaning = Ваш лучший результат в этой таблице.
top-fast = ускорено
top-fast-meaning = Игра шла намного быстрее реального времени.
top-slow = замедлено
top-slow-meaning = Игра шла намного медленнее реального времени.
top-period = Период
top-all-time = Всё время
top-this-week = Эта неделя
top-today = Сегодня
top-rows = Показывать
top-every-game = Все игры
top-players-bests = По игрокам
top-details = { $label }: { $length }, время { $time }
top-seats =
    { $seats ->
        [one] { $seats } игрок
        [few] { $seats } игрока
       *[many] { $seats } игроков
    }
top-easy-bots =
    { $seats ->
        [one] { $bots ->
                [one] { $seats } игрок ({ $bots } слабый бот)
                [few] { $seats } игрок ({ $bots } слабых бота)
               *[many] { $seats } игрок ({ $bots } слабых ботов)
            }
        [few] { $bots ->
                [one] { $seats } игрока ({ $bots } слабый бот)
                [few] { $seats } игрока ({ $bots } слабых бота)
               *[many] { $seats } игрока ({ $bots } слабых ботов)
            }
       *[many] { $bots ->
                [one] { $seats } игроков ({ $bots } слабый бот)
                [few] { $seats } игроков ({ $bots } слабых бота)
               *[many] { $seats } игроков ({ $bots } слабых ботов)
            }
    }
top-medium-bots =
    { $seats ->
        [one] { $bots ->
                [one] { $seats } игрок ({ $bots } средний бот)
                [few] { $seats } игрок ({ $bots } средних бота)
               *[many] { $seats } игрок ({ $bots } средних ботов)
            }
        [few] { $bots ->
                [one] { $seats } игрока ({ $bots } средний бот)
                [few] { $seats } игрока ({ $bots } средних бота)
               *[many] { $seats } игрока ({ $bots } средних ботов)
            }
       *[many] { $bots ->
                [one] { $seats } игроков ({ $bots } средний бот)
                [few] { $seats } игроков ({ $bots } средних бота)
               *[many] { $seats } игроков ({ $bots } средних ботов)
            }
    }
top-hard-bots =
    { $seats ->
        [one] { $bots ->
                [one] { $seats } игрок ({ $bots } сильный бот)
                [few] { $seats } игрок ({ $bots } сильных бота)
               *[many] { $seats } игрок ({ $bots } сильных ботов)
            }
        [few] { $bots ->
                [one] { $seats } игрока ({ $bots } сильный бот)
                [few] { $seats } игрока ({ $bots } сильных бота)
               *[many] { $seats } игрока ({ $bots } сильных ботов)
            }
       *[many] { $bots ->
                [one] { $seats } игроков ({ $bots } сильный бот)
                [few] { $seats } игроков ({ $bots } сильных бота)
               *[many] { $seats } игроков ({ $bots } сильных ботов)
            }
    }
top-expert-bots =
    { $seats ->
        [one] { $bots ->
                [one] { $seats } игрок ({ $bots } бот-эксперт)
                [few] { $seats } игрок ({ $bots } бота-эксперта)
               *[many] { $seats } игрок ({ $bots } ботов-экспертов)
            }
        [few] { $bots ->
                [one] { $seats } игрока ({ $bots } бот-эксперт)
                [few] { $seats } игрока ({ $bots } бота-эксперта)
               *[many] { $seats } игрока ({ $bots } ботов-экспертов)
            }
       *[many] { $bots ->
                [one] { $seats } игроков ({ $bots } бот-эксперт)
                [few] { $seats } игроков ({ $bots } бота-эксперта)
               *[many] { $seats } игроков ({ $bots } ботов-экспертов)
            }
    }
top-bots =
    { $seats ->
        [one] { $bots ->
                [one] { $seats } игрок ({ $bots } бот)
                [few] { $seats } игрок ({ $bots } бота)
               *[many] { $seats } игрок ({ $bots } ботов)
            }
        [few] { $bots ->
                [one] { $seats } игрока ({ $bots } бот)
                [few] { $seats } игрока ({ $bots } бота)
               *[many] { $seats } игрока ({ $bots } ботов)
            }
       *[many] { $bots ->
                [one] { $seats } игроков ({ $bots } бот)
                [few] { $seats } игроков ({ $bots } бота)
               *[many] { $seats } игроков ({ $bots } ботов)
            }
    }

## Medals, stars and badges

medal-bronze = Бронзовая медаль
medal-silver = Серебряная медаль
medal-gold = Золотая медаль
medal-all = Все три медали ваши
medal-beat-easy = Для бронзы победите слабых ботов
medal-beat-medium = Для серебра победите средних ботов
medal-beat-hard = Для золота победите сильных ботов
medal-more-bronze = Ещё { $points } до бронзы
medal-more-silver = Ещё { $points } до серебра
medal-more-gold = Ещё { $points } до золота
medal-at =
    { $points ->
        [one] { $medal } за { $points } очко
        [few] { $medal } за { $points } очка
       *[many] { $medal } за { $points } очков
    }
medal-new = { $medal } ваша!
star-cleared = Пройти до конца
star-within = Уложиться в { $time }
star-few-turns =
    { $count ->
        [one] Сделать не больше { $count } поворота
        [few] Сделать не больше { $count } поворотов
       *[many] Сделать не больше { $count } поворотов
    }
star-length = Закончить с длиной не меньше { $count }
star-no-spare-poison = Съесть не больше яда, чем требует цель
star-no-spare-gate = Пройти не больше порталов, чем требует цель
star-no-life-lost = Не потерять ни одной жизни
star-all-power-ups = Собрать все бонусы
star-few-bombs =
    { $count ->
        [one] Потратить не больше { $count } бомбы
        [few] Потратить не больше { $count } бомб
       *[many] Потратить не больше { $count } бомб
    }
star-new =
    { $count ->
        [one] { $count } новая звезда!
        [few] { $count } новые звезды!
       *[many] { $count } новых звёзд!
    }
award-new = Новая звезда: { $what }
award-done = Выполнено: { $what }
badges = Значки: { $count } из { $all }
badges-of = Значки: { $title }
badges-new = Новый значок: { $title }

## The daily game and the stages

daily = Игра дня
daily-of = Игра дня за { $date }
daily-today = Сегодня
daily-day = День
daily-open = До полуночи по UTC игра у всех одна и та же. В зачёт идёт лучшая попытка.
daily-over = Эта игра дня завершена. Сыграть можно, но вне зачёта.
daily-best = Ваш рекорд дня
daily-with-streak = Игра дня ({ $count })
daily-streak =
    { $count ->
        [one] { $count } день подряд
        [few] { $count } дня подряд
       *[many] { $count } дней подряд
    }
daily-no-streak = Берите медаль каждый день, чтобы собрать серию
daily-copy = Копировать итог
daily-copied = Скопировано: { $line }
daily-line =
    { $points ->
        [one] Snakepit, игра дня за { $date }: { $points } очко
        [few] Snakepit, игра дня за { $date }: { $points } очка
       *[many] Snakepit, игра дня за { $date }: { $points } очков
    }
course-choose = Выбор уровня
course-campaign = Этажи и звёзды
course-play-stage = Уровень { $number }
course-play-all = Вся кампания
course-play-campaign = Начать кампанию
course-next = Следующий уровень
course-retry = Снова уровень { $number }
course-medals = Медали дают за очки, набранные за один заход с самого начала.
course-floors = Кампания всегда начинается с 1-го этажа. Медали дают за общий счёт.
course-locked = Пройдите предыдущий уровень, чтобы открыть этот.
course-best-time = Лучшее время
course-stars = Звёзды: { $count } из { $all }
course-card = { $title }, звёзды: { $count } из { $all }
course-card-locked = { $title }, закрыт
single-stage = Один уровень
floor-number = Этаж { $number }
floor-of = Этаж { $number } из { $count }
own-map = Ваша карта
stage = Время уровня
stage-number = Уровень { $number }
numbered-name = { $number }. { $name }
stage-of = Уровень { $number } из { $count }
stage-of-named = Уровень { $number } из { $count }: { $name }
stage-and-best = Уровень / рекорд
split = Уровень { $number } за { $time }
split-faster = Уровень { $number } за { $time }: на { $seconds } с быстрее вашего рекорда
split-level = Уровень { $number } за { $time }: ровно ваш рекорд
split-slower = Уровень { $number } за { $time }: на { $seconds } с медленнее вашего рекорда
split-lead = { $seconds } с

## Challenges and shared maps

challenge = Вызвать друга
challenge-guide = Это гонка. Призрак повторяет прошлую игру. Наберите больше очков.
challenge-advice = Отправьте ссылку другу. Он сыграет против вашего призрака и попробует побить ваш счёт.
challenge-won =
    { $points ->
        [one] Вы обошли призрака на { $points } очко!
        [few] Вы обошли призрака на { $points } очка!
       *[many] Вы обошли призрака на { $points } очков!
    }
challenge-lost = Ещё { $points } до победы над призраком
shared-map = Карта игрока
shared-maps = Карты игроков
shared-none = Карт игроков пока нет
shared-none-advice = Нарисуйте карту в редакторе и нажмите «Поделиться».
shared-untitled = Карта без названия
shared-own = Ваша карта
shared-unlisted = Скрыта, пока вы её не пройдёте
shared-plays =
    { $count ->
        [one] { $count } игра
        [few] { $count } игры
       *[many] { $count } игр
    }
shared-open = Открыть
shared-open-named = Открыть: { $title }
shared-advice = В топ-10 попадают только игры, в которых карта пройдена.
shared-listed = Теперь вашу карту видят все в разделе «Карты игроков».
shared-needs-title = Сначала дайте карте имя.
shared-clear-to-list = Пройдите свою карту один раз, и все увидят её в списке «Карты игроков». Ссылка уже работает.
shared-share = Поделиться картой
shared-link-advice = По этой ссылке любой может сыграть на карте и побороться за место в её топ-10.

## Rooms

rooms-open = Открытые комнаты
rooms-none = Нет открытых комнат
rooms-none-advice = Создайте комнату и поделитесь её кодом.
rooms-code-or-link = Код, ссылка
rooms-new = Новая комната
rooms-players = Игроки
rooms-open-to = Доступ
rooms-anyone = Открытый
rooms-by-code = Закрытый
rooms-you = Ваша роль
rooms-bots-advice = Места, пустые к началу матча, займут боты.
rooms-create = Создать комнату
rooms-playing =
    { $players ->
        [one] Идёт игра, { $players } игрок
        [few] Идёт игра, { $players } игрока
       *[many] Идёт игра, { $players } игроков
    }
rooms-between =
    { $players ->
        [one] Перерыв, { $players } игрок
        [few] Перерыв, { $players } игрока
       *[many] Перерыв, { $players } игроков
    }
rooms-waiting =
    { $players ->
        [one] Ожидание, { $players } игрок
        [few] Ожидание, { $players } игрока
       *[many] Ожидание, { $players } игроков
    }
rooms-join-code = Войти в { $code }
rooms-watch-code = Смотреть { $code }
strength-easy = Слабые
strength-medium = Средние
strength-hard = Сильные
strength-expert = Эксперты
room-code = Код комнаты
room-code-is = Код комнаты { $code }
lobby-of = { $title }: лобби
lobby-private-code = Код этой закрытой комнаты
lobby-copy-code = Копировать код
lobby-code-copied = Код скопирован.
lobby-starts-in = Старт через { $seconds } с
lobby-bots-advice = Свободные места займут боты.
lobby-unreachable = Эта комната видна только с этого компьютера. Для игры с друзьями нужен общий сервер.
lobby-start = Начать сейчас
lobby-host-may-start = Хозяин может начать раньше.
lobby-players = Игроки: { $count } из { $seats }
lobby-last-match = Прошлый матч: { $outcome }
lobby-spectators =
    { $count ->
        [one] { $count } зритель
        [few] { $count } зрителя
       *[many] { $count } зрителей
    }
lobby-watching = Вы зритель
lobby-free-seat = Свободно
seat-you = вы
seat-here = здесь
seat-host = хозяин
seat-bot = бот
seat-away = не в сети
seat-starving = голод
seat-kills =
    { $kills ->
        [one] { $kills } фраг
        [few] { $kills } фрага
       *[many] { $kills } фрагов
    }
lobby-locked = Комната заперта
lobby-no-opponent = Ждём соперника
lobby-held-by-you = Начните, когда будете готовы
lobby-held = Ждём хозяина
lobby-called-off = Матч отменён: игрок выбыл до начала.
lobby-ready = Готов
lobby-not-ready = Не готов
lobby-is-ready = { $name }: готов
lobby-when-ready = Матч начнётся, когда все будут готовы.
seat-sits-out = пропускает
bench-next = Вы играете в следующем матче.
bench-later = Мест нет. После этого матча вы первый в очереди.
play-fast-forward = Перемотка
host-change-game = Сменить игру
host-draw-game = Случайная игра
host-game-advice = Все остаются в комнате и сохраняют очки.
evening-goal = Очков до победы
evening-points = Общий счёт
evening-first-to = До { $points }
evening-total = { $name }, всего очков: { $points }
evening-won = Чемпион: { $name }!
evening-shared = Первое место поделили!
controller-screen = Этот экран
controller-field = Вся игра
controller-only = Только пульт
controller-show-field = Поле
reactions-mute = Скрыть реакции
reactions-keys = 1–6: реакции
reaction-thumbs-up = Отлично сыграно
reaction-laugh = Ха-ха
reaction-wow = Ого
reaction-sad = О нет
reaction-angry = Ну, погоди
reaction-heart = Обожаю

## Playing

play-field = Игровое поле
play-finish = Закончить
play-finish-game = Закончить
play-save-game = Сохранить
play-leave = Выйти
play-again = Ещё раз
play-watch-on = Досмотреть
play-menu = Меню
play-next-match = Новый матч
play-watch-replay = Повтор
play-room = Комната { $code }
play-room-watched =
    { $watching ->
        [one] Комната { $code }, { $watching } зритель
        [few] Комната { $code }, { $watching } зрителя
       *[many] Комната { $code }, { $watching } зрителей
    }
play-saved = Сохранено
play-not-saved = Не сохранено. { $cause }
load-question = Загрузить сохранение?
load-warning = Незаконченная игра завершится с текущим счётом. Игра из сохранения идёт вне зачёта.
load-confirm = Завершить и загрузить
play-no-pause = Игру с другими нельзя поставить на паузу.
play-no-save = Сохранить можно только одиночную игру.
play-paused = Пауза
play-clock-still = Таймер остановлен.
play-others-paused = Игроки взяли паузу.
play-starts-in = До старта
play-goes-on-in = До продолжения
play-awaits-others = Ждём остальных
play-get-ready = Приготовьтесь
play-ping = Пинг
play-knocked-out = Вы выбыли до следующего раунда.
play-life-lost-enemy = Вас поймал враг. Минус одна жизнь.
play-life-lost-fire = Вас накрыло взрывом. Минус одна жизнь.
play-dash-guide = Подрезайте рывком: он стоит клетку длины. Лоб в лоб побеждает длинная.
reversal-title = Назад нельзя!
reversal-warning = Вы повернули назад, прямо в себя. В «Уровнях» на этом игра кончается. Мы остановили вас, но только в этот раз. Чтобы развернуться, поверните дважды.
play-watching = Вы смотрите матч.
play-record = Рекорд
play-your-best = Ваш рекорд
goal-progress = { $reached } из { $goal }
goal-met = { $name }: цель достигнута
goal-not-met = { $name }: цель не достигнута
field-you = Вы
field-starves-in = { $name }, голод: { $turns }
field-starving =
    { $turns ->
        [one] Голод! Остался { $turns } ход
        [few] Голод! Осталось { $turns } хода
       *[many] Голод! Осталось { $turns } ходов
    }
field-goal-met = Цель достигнута
field-new-task = Задание: пройдите по меткам
field-task-done = Задание выполнено
field-task-missed = Задание упущено
field-exit-open = Выход открыт
field-walls = Стены сжимаются!
field-go = Вперёд!
field-cleared = Пройдено!
field-floor-cleared = Этаж пройден!
field-points =
    { $points ->
        [one] +{ $points } очко
        [few] +{ $points } очка
       *[many] +{ $points } очков
    }
team-gold = Золотые
team-blue = Синие
round-number = Раунд { $number }
round-first-to =
    { $wins ->
        [one] Матч идёт до { $wins } победы
        [few] Матч идёт до { $wins } побед
       *[many] Матч идёт до { $wins } побед
    }
round-draw = Раунд { $number }: ничья
round-team-wins = { $team } берут раунд { $number }
round-you-win = Раунд { $number } за вами
round-player-wins = { $name } берёт раунд { $number }
round-wins = { $name }: раундов { $wins } из { $needed }
power-of = { $name }: { $power } { $count }
power-bombs = бомбы
power-reach = дальность
power-speed = скорость
power-kick = пинок

## Bets

bet-question = Кто победит?
bet-no-points = У вас кончились фишки.
bet-stake = Ставка
bet-on = Поставить на { $letter }
bet-pays = Выигрыш: { $points }.
bet-placed = Ваша ставка — { $stake } на игрока { $name }.
bet-won = Ставка на игрока { $name } принесла { $points }!
bet-lost = Ваша ставка ({ $stake }) проиграла.
bet-refunded = Ставка ({ $stake }) возвращена.
bet-balance =
    { $points ->
        [one] У вас { $points } фишка.
        [few] У вас { $points } фишки.
       *[many] У вас { $points } фишек.
    }

## Results

outcome-you = Победа!
outcome-player = Побеждает { $name }
outcome-team = Побеждают { $team }
outcome-own-team = Ваша команда победила
outcome-draw = Ничья
outcome-nobody = Победителя нет
results-game-over = Конец игры
results-contest-place = { $place }-е место из { $seats }
results-all-out = Вы все выбыли
results-match-over = Матч окончен
results-final = { $label }, итог: { $value }
results-rank = { $rank }-е место в топ-10
results-place = Эта игра на { $place }-м месте.
results-best-place = Ваш рекорд на { $place }-м месте.
results-personal-best = Новый личный рекорд!
results-after = Положение после { $time }
results-final-after = Итоги после { $time }
results-fate = { $fate }.
results-fate-ranked = { $fate }. { $name } занимает { $rank }-е место в топ-10.
results-waiting = Ждём хозяина или остальных, не дольше { $seconds } с.
results-another = Кто-то хочет реванша. Лобби откроется через { $seconds } с.

## Replays

replay-open = Открыть повтор
replay-file-kind = Повторы Snakepit
replay-how-to-get = Чтобы получить файл, откройте любой результат и нажмите «В файл».
replay-choose = Выбрать файл…
replay-none-chosen = Файл не выбран. Если окно выбора не открылось, введите путь здесь.
replay-elsewhere = Другой файл можно выбрать, указать путь к нему или перетащить в это окно.
replay-path = Путь
replay-no-files = Повторов пока нет
replay-how-to-save = Откройте любой результат в «Достижениях» и нажмите «В файл».
replay-played-by = Играет { $name }
replay-save = В файл
replay-not-saved = Повтор не сохранён. { $cause }
replay-seek = Перемотка
replay-play = Воспроизвести
replay-step-back = Шаг назад
replay-step-forward = Шаг вперёд
replay-turn = Ход { $turn } из { $last }
replay-speed = Скорость
replay-times = { $factor }x
replay-bad-link = Эта ссылка не работает. Возможно, она обрезана.
replay-elsewhere-no-drop = Другой файл можно выбрать или указать путь к нему.

## The map editor

editor = Редактор карт
editor-map = Карта
editor-new = Создать
editor-open = Открыть…
editor-save = Сохранить…
editor-save-as = Сохранить как…
editor-new-map = Новая карта
editor-unsaved = Не сохранено: { $name }
editor-bot = Тест ботом
editor-share = Поделиться
editor-undo = Отменить
editor-redo = Вернуть
editor-paint = Кисть
editor-wall = Стена
editor-immune-wall = Глухая стена
editor-floor = Пол
editor-outside = Пустота
editor-start = Старт
editor-shape = Форма
editor-pen = Перо
editor-line = Линия
editor-box = Рамка
editor-fill = Заливка
editor-mirror = Зеркало
editor-across = Гориз.
editor-down = Верт.
editor-both = Оба
editor-title = Имя
editor-width = Ширина
editor-height = Высота
editor-own-mission = Своя
editor-usual-mission = Обычная
editor-length = Длина
editor-growth = Корм
editor-poison = Яд
editor-gates = Порталы
editor-usual-advice = Чем дальше карта в кампании, тем труднее её обычная миссия.
editor-wall-advice = В прямой стене может открыться портал. Правая кнопка рисует пол.
editor-immune-advice = В глухой стене порталы не открываются.
editor-start-advice = Щёлкните, чтобы поставить голову, или потяните, чтобы задать направление.
editor-outside-advice = Пустота — всё, что за внешней стеной.
editor-floor-advice = Змейка ползает по полу, и он должен быть обнесён стеной.
editor-playable = На карте можно играть.
editor-unplayable = На этой карте пока нельзя играть.
editor-not-checked = Не проверено. { $cause }
editor-draft-back = Несохранённая карта восстановлена.
editor-drafts = Несохранённые карты
editor-choose-draft = Выберите, с какой продолжить. Остальные сохранятся.
editor-unsaved-changes = Изменения не сохранены
editor-has-changes = Сначала сохранить изменения?
editor-check-download = Прежде чем закрыть карту, проверьте, что она есть в загрузках.
editor-discard = Не сохранять
editor-open-map = Открыть карту
editor-no-maps = Карт пока нет. Выберите файл или перетащите его в это окно.
editor-unopened = Не удалось открыть { $path }.
editor-fault = Строка { $line }, столбец { $column }: { $cause }.
editor-save-map = Сохранить карту
editor-file-name = Имя файла
editor-course = Кампания
editor-my-maps = Мои карты
editor-course-advice = Кампания — это папка в { $path }. Карты в ней идут в порядке имён.
editor-replace-title = Заменить карту?
editor-name-taken = Карта «{ $name }» уже есть.
editor-replace = Заменить
editor-new-table = Начать таблицы заново?
editor-new-table-why = В этой кампании уже есть результаты. Если сохранить карту, кампания изменится и её таблицы рекордов начнутся с нуля. Чтобы их не потерять, сохраните карту в другую кампанию.
editor-save-anyway = Сохранить
editor-failed = Не получилось
editor-name-reserved = В имени не может быть знака { $mark }.
editor-name-missing = Введите имя карты.
editor-name-dot = Имя не может начинаться с точки.
editor-no-maps-no-drop = Карт пока нет. Выберите файл.

## Waiting, and what went wrong

wait-title = Минутку
wait-server = Ждём сервер…
lost-title = Связь потеряна
lost-reconnecting = Переподключение к { $address }, ещё { $seconds } с
lost-give-up = Не ждать
lost-waiting = Связь потеряна. Переподключение…
error-note = Обратите внимание
error-unavailable = Сервер недоступен
error-password = Нужен пароль
error-enter-password = Ввести пароль
error-ended = Игра завершена
error-resume-later = Игра прервана. Её можно будет продолжить, когда сервер заработает.
error-left-room = Вы больше не в комнате.
error-start = Не удалось начать игру
error-resume = Не удалось продолжить
error-join = Не удалось войти
error-load = Не удалось загрузить
error-replay = Повтор не открывается
error-share-map = Не удалось поделиться
error-open-map = Карта не открывается
error-transfer = Не удалось перенести игрока
error-refused = Запрос отклонён
cannot-start = Snakepit не запускается
page-cannot-start = Snakepit не запускается: { $fault }
page-stopped = Snakepit остановился. Обновите страницу.
error-no-korean-font = Для корейского нужен шрифт, которого нет на этом компьютере. В Debian и Ubuntu установите пакет fonts-nanum.
translation-load-failed = Не удалось загрузить перевод ({ $language }). Чтобы повторить попытку, выберите язык ещё раз.
error-ladder = Рейтинг недоступен
error-out-of-room = Вы больше не в комнате
announcement = Объявление

## The connection

address-scheme = Адрес начинается с http://, https:// или с имени хоста.
address-host = Укажите хост, например example.org, 192.168.1.5 или example.org:50051.
address-port = Порт — это число от 1 до 65535.
password-control = В пароле не может быть управляющих символов.
failure-no-reason = Сервер не назвал причину.
failure-silent = Сервер не отвечает.
failure-lost = Связь с сервером потеряна.
failure-other-server = По этому адресу теперь отвечает другой сервер.
failure-unproven = Сервер не смог подтвердить свою подлинность.
failure-too-old = Сервер слишком старый и не может подтвердить свою подлинность. Попросите владельца обновить его.
failure-incomplete = Сервер прислал неполный ответ.
failure-not-running = По этому адресу сервер не запущен.
failure-unknown-host = Компьютер с таким именем не найден.
failure-slow-lookup = Поиск сервера по имени идёт слишком долго.
failure-unreachable = Не удаётся связаться с сервером: { $cause }.
failure-not-snakepit = Это не сервер Snakepit.
failure-behind-proxy = Прокси отвечает, а игровой сервер за ним — нет.
failure-http = Вместо игрового сервера ответил веб-сервер или прокси (код HTTP { $status }).
failure-proxy-size = Запрос слишком велик для прокси сервера.
failure-proxy-rate = Прокси сервера получил отсюда слишком много запросов.
failure-other-protocol = Сервер использует другой протокол. Если это TLS, адрес должен начинаться с https://.
tls-needed = Этот сервер использует TLS, поэтому адрес должен начинаться с https://.
tls-not-spoken = Этот сервер не использует TLS, поэтому адрес не должен начинаться с https://.
tls-untrusted = Сертификату сервера нет доверия. Для частного УЦ нужен параметр --ca FILE.
tls-wrong-name = Сертификат выдан на другое имя или адрес.
tls-expired = Срок сертификата истёк, либо часы этого компьютера идут неверно.
tls-not-valid-yet = Сертификат ещё не действует, либо часы этого компьютера идут неверно.
tls-old-version = У сервера сертификат X.509 версии 1. Нужна версия 3 с полем subjectAltName.
tls-authority = Сертификат помечен как сертификат УЦ (CA:TRUE) и не годится для сервера даже с --ca. Нужен сертификат с basicConstraints=CA:FALSE.
tls-algorithm = Такой ключ или подпись не поддерживаются (например, P-521 или SHA-1).
tls-other = Не удалось установить защищённое соединение ({ $cause }).

## Files

file-unreadable = Не удалось прочитать { $path }: { $cause }.
file-unreadable-here = Не удалось прочитать { $path }.
file-unwritable = Не удалось записать { $path }: { $cause }.
file-folder-unwritable = Не удалось записать в { $path }: { $cause }.
file-too-large = Файл { $path } слишком велик: предел — { $mebibytes } МиБ.
file-replay-too-large = Файл { $path } слишком велик для повтора (предел — { $mebibytes } МиБ).
file-map-too-large = Файл { $path } слишком велик для карты (предел — 1 МиБ).
file-download-refused = Браузер не дал скачать файл.
draft-unkept = Не удалось сохранить черновик в { $path }: { $cause }.
draft-unkept-here = Этот браузер не даёт странице хранить черновик.
settings-newer = Файл { $path } создан более новой версией Snakepit, поэтому изменения не сохраняются.
settings-damaged = Настройки повреждены, используются стандартные.
settings-set-aside = Настройки повреждены, используются стандартные. Старый файл сохранён как { $path }.
settings-unsaved = Не удалось сохранить настройки в { $path }: { $cause }.
settings-unsaved-newer = Не удалось сохранить настройки в { $path }: файл создан более новой версией Snakepit.
settings-unsaved-damaged = Не удалось сохранить настройки в { $path }: файл повреждён, и его не получается переименовать.
settings-unkept-here = Этот браузер не даёт странице хранить настройки.
pictures-fault = { $fault } Используются встроенные картинки.
pictures-broken = { $path } — неверный файл PNG: { $cause }.
pictures-too-wide = Размер { $path } — { $width } x { $height } пикселей, а предел — { $limit } x { $limit }.
pictures-too-large = Файл { $path } больше { $limit } МиБ.
pictures-not-a-file = { $path } — не файл.
pictures-missing = Нет файла { $path }: картинки нумеруются с 0.png, без пропусков.
pictures-too-many = В { $path } слишком много картинок: предел — { $limit }.
pictures-no-kinds = В { $path } нет папок с картинками, таких как player или bomb.

## The host's powers

host-manage = Управление
host-title = Управление комнатой
host-room = Комната
host-open = Открыта
host-locked = Заперта
host-start = Старт
host-by-itself = Авто
host-when-i-say = Вручную
host-only-in-lobby = Параметры и ботов можно менять только в лобби.
host-add-bot = Добавить бота
host-remove = Выгнать
host-remove-name = Выгнать: { $name }
host-remove-question = Выгнать из комнаты?
host-remove-warning = Участник получит уведомление и не сможет вернуться в комнату.
host-no-name = Без имени
host-plays-next = в очереди
host-watching = смотрит

## Bots' matches and the ladder

matches = Матчи ботов
matches-advice = Матчи, сыгранные ботами на этом сервере.
matches-filter = Имя бота
matches-filter-hint = Поиск по имени бота
matches-newer = Позже
matches-older = Раньше
matches-none-yet = Матчей пока нет
matches-none-yet-advice = Матчи появятся здесь, когда бот сыграет в комнате или в рейтинге.
matches-none = Матчей нет
matches-none-advice = Бот с точно таким именем здесь не играл.
matches-watch = Смотреть матч { $id }
matches-turns =
    { $turns ->
        [one] { $turns } ход
        [few] { $turns } хода
       *[many] { $turns } ходов
    }
turn-number = Ход { $turn }
ladder = Рейтинг
ladder-matches = Матчи
ladder-match = Матч { $number }
ladder-next = Новый через { $seconds } с
ladder-waiting = Ждём матча…
ladder-voided = Не засчитан: бот отключился
ladder-rated = Учтено матчей: { $count }
ladder-scale = Эло, с погрешностью для 95%
ladder-empty = Пока нет ни одного бота.
ladder-page = { $first }–{ $last } из { $count }
ladder-row = № { $rank }: { $name }, рейтинг { $rating }
ladder-played = Игр
ladder-won = Побед
ladder-drawn = Ничьих
ladder-late = Опозд.
ladder-errors = Сбоев
ladder-offline = Не в сети
answers-copy = Копировать запрос
answers-copied = Запрос к боту { $name } на ходу { $turn } скопирован.
answers-not-copied = Ничего не скопировано. { $cause }
answers-out = { $name } уже вне игры, и на ходу { $turn } запроса не было.
answers-not-asked = Запроса не было
answers-no-move = Нет хода
answers-up = Ход: вверх
answers-right = Ход: вправо
answers-down = Ход: вниз
answers-left = Ход: влево
review-last-chance = Последний шанс: ход { $turn }
review-escape = { $name }: после хода { $played } поражение стало неизбежным. Ход { $better } помог бы его избежать.
review-guess = { $name }: после хода { $played } поражение стало неизбежным. Ход { $better } спас бы, но лишь при везении.
review-no-chance = { $name }: избежать поражения было невозможно.
review-failed = Не удалось разобрать игру. { $cause }
review-up = вверх
review-right = вправо
review-down = вниз
review-left = влево

## Sent by the server: the games

mode-classic = Классика
mode-classic-summary = Ешьте фрукты, растите и берегитесь своего хвоста.
mode-classic-guide = Чем раньше съеден фрукт, тем он дороже. Берегитесь себя и края поля.
mode-classic-help =
    Ведите змейку к фруктам. Пока вы не выберете направление, всё стоит на месте, а потом змейку уже не остановить. Развернуться на месте она не может.

    Каждый фрукт удлиняет змейку на одну клетку. Свежий стоит 100 очков и с каждым ходом дешевеет на 2, пока не останется 10, так что торопитесь. На поле бывает до трёх фруктов сразу.

    Игра кончается, если выйти за край поля или врезаться в себя. Заполните всё поле — и вы победили. Можно закончить и раньше: очки засчитаются.

    Если включены препятствия, на поле стоят блоки. Врежетесь в блок — игра окончена.

    Если включены задания, время от времени появляются метки. Пока не кончились ходы, проползите по одиночной метке или по всей дорожке от первой метки до последней, не сходя с неё. За это дают очки и длину, а за упущенное задание ничего не отнимают.

    Сквозные края выводят змейку с другой стороны поля. На пиру фруктов всегда пять. При разгоне змейка начинает медленно и ускоряется с каждой новой клеткой.
mode-stages = Уровни
mode-stages-summary = Выполните миссию каждой карты: корм, яд и порталы.
mode-stages-guide = Выполните все цели. Плюс — рост. Порталы — с длины 8. Не разворачивайтесь.
mode-stages-help =
    У каждого уровня есть миссия из четырёх целей: дорасти до нужной длины, съесть корм и яд и пройти через порталы. Достигнутая цель остаётся отмеченной. Отметьте все четыре, чтобы пройти уровень, и пройдите все уровни, чтобы победить.

    Зелёный корм удлиняет змейку на клетку, а красный яд на клетку укорачивает. Через 5 секунд предмет перемещается.

    Когда змейка длиннее 7, в стенах открываются два портала. Войдите в один — выйдете из другого: из внешней стены внутрь поля, из внутренней — прямо, если там свободно. Порталы перемещаются каждые 10 секунд и после прохода, но не пока вы внутри.

    Игра кончается, если врезаться в стену или в себя, повернуть назад или от яда стать короче 3.

    Предметы и порталы приносят очки, пока их цель не достигнута. Чем быстрее пройден уровень, тем больше очков.

    На каждом уровне можно заработать три звезды, а любой открытый уровень — сыграть отдельно. У кампаний и отдельных уровней свои таблицы рекордов. Ещё можно нарисовать карту в редакторе и поделиться ею.
mode-arena = Арена
mode-arena-summary = Переживите друзей и ботов на одном поле.
mode-arena-guide = Останьтесь последней змейкой. Ешьте и не сталкивайтесь лоб в лоб.
mode-arena-play-on = Играйте дальше, чтобы подрасти.
mode-arena-help =
    На одном поле до 26 змеек, и все ходят одновременно. Побеждает последняя выжившая. Если последние гибнут вместе или матч доходит до хода 2000, побеждает самая длинная, а при равной длине — ничья.

    Вы гибнете, если выходите за край поля или врезаетесь в любую змейку, в том числе в себя. При столкновении лоб в лоб гибнут обе. Развернуться на месте нельзя.

    Фрукты удлиняют змейку, а длина — это ваши очки. Не забывайте есть: кто долго голодает, получает предупреждение, а потом гибнет.

    Сужающееся поле кольцо за кольцом зарастает стеной от краёв к центру; об этом предупреждают полосы. Стена убивает, если под ней голова, и отрезает тело, не отнимая очков.

    Драка — быстрый матч на маленьком поле, которое скоро начинает сужаться. Рывок переносит сразу на две клетки и помогает подрезать соперников. Он отнимает клетку длины, а при длине 3 недоступен. Погибшие змейки превращаются во фрукты, а при столкновении лоб в лоб выживает более длинная. Фрукт приносит 10 очков, каждая врезавшаяся в вас змейка — 50, победа — 100.

    После победы можно играть дальше и расти. Пустые места занимают боты, а зрители могут ставить фишки на победителя.
mode-bomber = Бомбер
mode-bomber-summary = Взрывайте ящики, бейте врагов и ищите выход.
mode-bomber-guide = Взорвите всех врагов, найдите выход под ящиком и берегитесь огня.
mode-bomber-help =
    Уничтожьте всех врагов, найдите выход под одним из ящиков и войдите в него. Пока жив хоть один враг, выход закрыт.

    Вы идёте, пока держите направление, и ставите по одной бомбе за раз. Отойдите от неё на две клетки или за угол: вскоре она зальёт огнём свою клетку и четыре соседние. Огонь уничтожает ящики, врагов и вас. Касание врага тоже смертельно, зато через бомбу враг не пройдёт.

    Враг приносит 100 очков, ящик — 10. За выход дают 500 и до 1500 сверху за скорость.

    В кампании десять этажей и три жизни, общие для всех друзей. В ящиках спрятаны бонусы, которые остаются с вами, а на каждом третьем этаже — ещё одна жизнь. Вместе с жизнью теряется последний подобранный бонус. Красные преследователи бросаются на вас, как только увидят, а призраки проходят сквозь ящики. Когда врагов не останется, флажок отметит ящик над выходом.

    В одиночной игре можно сохраниться в любой момент. После загрузки вы окажетесь на другой безопасной клетке. На одной карте могут играть до четырёх друзей, у каждого своя бомба, и побеждают все, кто выбрался.
mode-versus = Схватка
mode-versus-summary = Ловите друзей и ботов в ловушки из бомб.
mode-versus-guide = Добывайте бонусы из ящиков, ловите соперников и выживите.
mode-versus-help =
    До 8 игроков ставят бомбы на одной карте. Последний выживший берёт раунд, а кто первым выиграет нужное число раундов, берёт матч.

    Огонь идёт в четыре стороны, сжигает первый ящик в каждой и подрывает все бомбы на пути. Прячьтесь за углом. Сквозь игроков пройти можно, сквозь бомбы — нет.

    В некоторых ящиках спрятан бонус: ещё одна бомба, дальность, скорость или ботинок, которым можно пнуть бомбу, наткнувшись на неё. Через 90 секунд от краёв к центру начинают падать стены, каждая на свою тень.

    Раунд приносит 100 очков, соперник — 50. Подрыв себя или союзника стоит 50.

    В командной игре первая половина мест играет против второй. Пустые места занимают боты.
mode-league = Лига
mode-league-summary = Перехитрите ботов на тесном поле.
mode-league-guide = Выживите. Еда даёт здоровье. Лоб в лоб побеждает тот, кто длиннее.
mode-league-help =
    До 16 змеек делят небольшое поле по правилам Battlesnake. Все ходят одновременно, побеждает последняя выжившая. Ваши очки — число прожитых ходов.

    Вы начинаете свернувшись на одной клетке и ползёте вверх, если не выберете другой путь. Каждый ход отнимает 1 из 100 единиц здоровья. Еда восстанавливает его и удлиняет змейку.

    Вы гибнете, если кончилось здоровье, если вы вышли за край поля или врезались в чьё-то тело. При встрече голов выживает более длинная змейка, а равные гибнут обе.

    «Соло» идёт, пока есть хоть кто-то живой. В «Сквозных» каждый край ведёт на противоположный. В «Удаве» все растут каждый ход и никто не голодает. В «Ройале» от краёв расползается опасная зона: каждый ход, пока в ней голова, отнимает здоровье.

    Пустые места занимают боты. Матч, дошедший до хода 5000, кончается вничью.
label-classic-length = Длина
label-stages-length = Длина
label-arena-length = Длина
label-arena-action = Рывок
label-bomber-length = Уничтожено
label-bomber-action = Бомба
label-bomber-restart = Новая карта
label-versus-length = Раунды
label-versus-action = Бомба
label-league-length = Длина

## Sent by the server: options and counters

option-speed = Скорость
choice-speed-slow = Низкая
choice-speed-normal = Обычная
choice-speed-fast = Высокая
choice-speed-rising = Разгон
choice-speed-turbo = Турбо
option-obstacles = Препятствия
choice-obstacles-off = Нет
choice-obstacles-on = Да
option-tasks = Задания
choice-tasks-off = Нет
choice-tasks-on = Да
option-edges = Края
choice-edges-deadly = Смертельные
choice-edges-wrap = Сквозные
option-size = Размер
choice-size-small = Малый
choice-size-normal = Обычный
choice-size-medium = Средний
choice-size-large = Большой
option-fruit = Фрукты
choice-fruit-normal = Как обычно
choice-fruit-feast = Пир
option-course = Кампания
choice-course-main = Исходная
choice-course-main-folder = Основная
choice-course-meadows = Луга
choice-course-corridors = Коридоры
choice-course-islands = Острова
choice-course-trials = Испытания
choice-course-own = Мои карты
option-style = Стиль
choice-style-brawl = Драка
choice-style-plain = Обычный
option-compact = Тесное поле
choice-compact-auto = Авто
choice-compact-on = Да
choice-compact-off = Нет
option-field = Поле
choice-field-closing = Сужается
choice-field-fixed = Постоянное
option-floors = Этажи
choice-floors-single = Один
choice-floors-campaign = Кампания
option-difficulty = Сложность
choice-difficulty-easy = Легко
choice-difficulty-normal = Обычно
choice-difficulty-hard = Трудно
option-wins = Побед в матче
option-teams = Команды
choice-teams-off = Нет
choice-teams-two = Две
option-rules = Правила
choice-rules-standard = Стандарт
choice-rules-solo = Соло
choice-rules-wrapped = Сквозные
choice-rules-constrictor = Удав
choice-rules-royale = Ройал
choice-rules-wrapped_constrictor = Сквозной удав
counter-lead = Отрыв
counter-tasks_done = Заданий сделано
counter-task_turns-mark = Ходов на метку
counter-task_turns-path = Ходов на дорожку
counter-task_points = Награда
counter-length = Длина
counter-growth = Корм
counter-poison = Яд
counter-gates = Порталы
counter-next_ring = До сужения
counter-lives = Жизни
counter-enemies = Врагов
counter-bomb_ready = Бомба готова
counter-exit_open = Выход открыт
counter-walls = До обвала
counter-hazard = До роста зоны

## Sent by the server: the stages

map-garden = Сад
map-courtyard = Двор
map-chambers = Палаты
map-labyrinth = Лабиринт
map-clearing = Поляна
map-pond = Пруд
map-two-fields = Два поля
map-orchard = Яблони
map-crossroads = Перекрёсток
map-windmill = Мельница
map-racetrack = Трек
map-switchback = Серпантин
map-figure-eight = Восьмёрка
map-ribs = Рёбра
map-snail = Улитка
map-old-town = Старый город
map-twins = Близнецы
map-lagoon = Лагуна
map-four-winds = Четыре ветра
map-stepping-stones = По камушкам
map-atoll = Атолл
map-archipelago = Архипелаг
map-diet = Диета
map-keyhole = Замочная скважина
map-pantry = Кладовая
map-diamond = Алмаз
map-thorns = Шипы
map-citadel = Цитадель

## Sent by the server: the badges

badge-fresh-picker = Прямо с ветки
badge-fresh-picker-how = Съешьте подряд пять фруктов ценой от 80 очков.
badge-landlord = Землевладелец
badge-landlord-how = Займите четверть поля.
badge-tail-chaser = В погоне за хвостом
badge-tail-chaser-how = При длине от 8 войдите в клетку, которую как раз покидает ваш хвост.
badge-errand-runner = На побегушках
badge-errand-runner-how = Включите задания и выполните три подряд.
badge-shortcut = Короткий путь
badge-shortcut-how = При сквозных краях съешьте фрукт ценой от 80 очков не позже трёх шагов после перехода через край.
badge-commuter = Частый пассажир
badge-commuter-how = Пройдите через два портала за 20 шагов.
badge-quick-bites = Быстрый перекус
badge-quick-bites-how = Съешьте три предмета за пять шагов.
badge-close-call = На волоске
badge-close-call-how = Пройдите уровень после того, как яд укоротил вас до длины 3.
badge-grand-tour = Большое турне
badge-grand-tour-how = Пройдите всю кампанию за один заход.
badge-roadblock = Шлагбаум
badge-roadblock-how = Заставьте двух змеек врезаться в вас за один матч.
badge-cut-off = Наперерез
badge-cut-off-how = В драке заставьте змейку врезаться в вас сразу после вашего рывка.
badge-heavyweight = Тяжеловес
badge-heavyweight-how = В драке выживите в столкновении лоб в лоб за счёт длины.
badge-scavenger = Падальщик
badge-scavenger-how = В драке съешьте пять фруктов, оставшихся от погибших змеек.
badge-two-birds = Двух зайцев
badge-two-birds-how = Уничтожьте двух врагов одной бомбой.
badge-chain-reaction = Цепная реакция
badge-chain-reaction-how = В кампании подорвите одну свою бомбу другой.
badge-exorcist = Экзорцист
badge-exorcist-how = В кампании уничтожьте призрака, пока он внутри ящика.
badge-sure-footed = Твёрдый шаг
badge-sure-footed-how = В кампании пройдите четыре этажа подряд, не потеряв ни одной жизни.
badge-special-delivery = Доставка на дом
badge-special-delivery-how = Выиграйте раунд бомбой, которую вы пнули.
badge-fully-loaded = Во всеоружии
badge-fully-loaded-how = Соберите одновременно все четыре вида бонусов.
badge-last-refuge = Последнее убежище
badge-last-refuge-how = Выиграйте раунд, в котором стены падают уже 15 секунд.
badge-comeback = Волевая победа
badge-comeback-how = Выиграйте матч, в котором сопернику оставался один раунд до победы, а у вас не было ни одного.
badge-running-on-empty = Из последних сил
badge-running-on-empty-how = Победите, когда здоровья меньше 10.
badge-head-hunter = Охотник за головами
badge-head-hunter-how = Выиграйте два столкновения лоб в лоб за один матч.
badge-giant-slayer = Гроза великанов
badge-giant-slayer-how = Заставьте врезаться в вас змейку, которая длиннее хотя бы на три клетки.

## Sent by the server: what was wrong with a bot's answer

bot_fault-timeout = Ответ не пришёл вовремя.
bot_fault-connection = Не удалось соединиться.
bot_fault-redirect = В ответ пришло перенаправление, а они не выполняются.
bot_fault-status = Код ответа — не 200.
bot_fault-too_long = Ответ длиннее 64 КиБ.
bot_fault-bad_json = Ответ — не JSON ожидаемого формата.
bot_fault-bad_move = В ответе нет допустимого хода.

## Sent by the server: why a game ended

server-ending_finished = Вы закончили игру.
server-ending_abandoned = Вас слишком долго не было.
server-ending_turn_limit = Достигнут лимит ходов.
server-ending_server_stopped = Сервер завершил игру.
server-ending_left_field = Вы вышли за край поля.
server-ending_hit_self = Вы врезались в себя.
server-ending_hit_block = Вы врезались в блок.
server-ending_hit_wall = Вы врезались в стену.
server-ending_hit_snake_by = Вы врезались в змейку { $other }.
server-ending_hit_snake = Вы врезались в другую змейку.
server-ending_head_on_by = Вы столкнулись лоб в лоб со змейкой { $other }.
server-ending_head_on = Вы столкнулись лоб в лоб с другой змейкой.
server-ending_reversed = Вы повернули назад, прямо в себя.
server-ending_too_short = От яда змейка стала слишком короткой.
server-ending_starved = Вы слишком долго не ели.
server-ending_hazard = В опасной зоне у вас кончилось здоровье.
server-ending_filled_field = Вы заполнили всё поле.
server-ending_cleared_stages = Вы прошли все уровни.
server-ending_cleared_stage = Вы прошли уровень { $number } из { $count }.
server-ending_cleared_map = Вы прошли уровень.
server-ending_retired = Вы пережили всех остальных змеек.
server-ending_outlasted = Вы выиграли матч, оставшись последней змейкой.
server-ending_burned_by = Вас взорвала бомба игрока { $other }.
server-ending_burned = Вас накрыло взрывом.
server-ending_caught = Вас поймал враг.
server-ending_escaped = Вы добрались до выхода.
server-ending_crushed = Вас раздавило стеной.
server-ending_own_bomb = Вы подорвались на своей бомбе.
server-ending_won_match = Вы выиграли матч.
server-ending_last_round = Последний раунд окончен.
fate-finished = { $name } заканчивает досрочно
fate-removed = { $name } выбывает по решению хозяина
fate-abandoned = { $name } покидает игру
fate-turn_limit = { $name } доживает до конца
fate-server_stopped = { $name } выбывает: сервер остановился
fate-left_field = { $name } выходит за край поля
fate-hit_self = { $name } кусает себя
fate-hit_block = { $name } врезается в блок
fate-hit_wall = { $name } врезается в стену
fate-hit_snake_by = { $name } врезается в змейку { $other }
fate-hit_snake = { $name } врезается в змейку
fate-head_on_by = { $name } сталкивается лбом со змейкой { $other }
fate-head_on = { $name } сталкивается лоб в лоб
fate-reversed = { $name } поворачивает в себя
fate-too_short = { $name } гибнет от яда
fate-starved = { $name } гибнет от голода
fate-hazard = { $name } гибнет в опасной зоне
fate-filled_field = { $name } заполняет всё поле
fate-cleared_stages = { $name } проходит все уровни
fate-cleared_stages_one = { $name } проходит уровень
fate-retired = { $name } побеждает и уходит
fate-outlasted = { $name } выигрывает матч
fate-burned_by = { $name } подрывается на бомбе игрока { $other }
fate-burned = { $name } гибнет от взрыва
fate-caught = { $name } попадается врагу
fate-escaped = { $name } добирается до выхода
fate-crushed = { $name } гибнет под стеной
fate-own_bomb = { $name } подрывается на своей бомбе
fate-won_match = { $name } выигрывает матч
fate-last_round = { $name } переживает последний раунд
knockout-finished = досрочный выход
knockout-removed = удаление из комнаты
knockout-abandoned = вне игры
knockout-burned_by = бомба игрока { $other }
knockout-burned = взрыв
knockout-crushed = под стеной
knockout-own_bomb = своя бомба
unranked-outside_top_ten = На этот раз до топ-10 не хватило.
unranked-no_points = Игра без набранных очков идёт вне зачёта.
unranked-chosen_seed = Игра с заданным сидом идёт вне зачёта.
unranked-loaded_save = Игра из сохранения идёт вне зачёта.
unranked-bot = Игра бота идёт вне зачёта.
unranked-race = Гонка идёт вне зачёта.
unranked-practice = Тренировка идёт вне зачёта.
unranked-own_map = Игра на своей карте идёт вне зачёта.
unranked-not_cleared = На карте игрока в зачёт идут только игры, в которых она пройдена.
unranked-earlier_day = Игра прошедшего дня идёт вне зачёта.
unranked-day_closed = Эта игра идёт вне зачёта: топ-10 её дня уже закрыт.
unranked-lockstep = Пошаговая игра идёт вне зачёта.
unranked-unrecorded = Игра без записи идёт вне зачёта.
unranked-too_fast = Этот сервер не засчитывает игры, которые шли намного быстрее реального времени.
unranked-too_slow = Этот сервер не засчитывает игры, которые шли намного медленнее реального времени.
unranked-after_removal = Этот матч идёт вне зачёта: хозяин удалил игрока.
unranked-outdone = Вы не побили свой рекорд дня.
unranked-pending = Результат пока не записан; сервер пробует снова.

## Sent by the server: refusals and errors

server-tls_required = Этот сервер использует TLS, поэтому адрес должен начинаться с https://.
server-foreign_origin = Из браузера к серверу может обращаться только его собственная страница.
server-foreign_host = Браузер должен обращаться к этому серверу по IP-адресу.
server-password_needed = Для входа на этот сервер нужен пароль.
server-wrong_password = Неверный пароль.
server-banned = Вы заблокированы на этом сервере до { $until } UTC. { $reason }
server-banned_for_good = Вы заблокированы на этом сервере навсегда. { $reason }
server-malformed_message = Запрос не является верным сообщением protobuf для этого вызова.
server-message_too_large =
    { $limit ->
        [one] Сообщение слишком велико: предел — { $limit } байт.
        [few] Сообщение слишком велико: предел — { $limit } байта.
       *[many] Сообщение слишком велико: предел — { $limit } байт.
    }
server-call_too_slow = Вызов длился дольше минуты.
server-client_silent = Сервер { $seconds } с ничего не получал от клиента.
server-client_gone = Поток оборвался со стороны клиента.
server-first_message_needs_game = В первом сообщении потока нужен токен игры.
server-first_message_needs_ticket = В первом сообщении потока нужен токен билета.
server-stream_replaced = Игра открыта в более новом подключении — возможно, в другом окне или на другом устройстве.
server-address_limit =
    Предел для одного IP-адреса — { $limit } ({ $resource ->
        [connections] соединения
        [streams] потоки
        [games] игры
        [rooms] комнаты
        [tickets] места в комнатах
        [replay_calls] запросы повторов
       *[memory_bytes] МиБ памяти
    }).
server-server_limit =
    Сервер заполнен: его предел — { $limit } ({ $resource ->
        [connections] соединения
        [streams] потоки
        [games] игры
        [rooms] комнаты
        [tickets] места в комнатах
        [replay_calls] запросы повторов
       *[memory_bytes] МиБ памяти
    }).
server-request_rate = Слишком много запросов: предел для одного IP-адреса — { $limit } в секунду.
server-input_rate =
    { $limit ->
        [one] В одном потоке — не больше { $limit } нажатия в секунду.
        [few] В одном потоке — не больше { $limit } нажатий в секунду.
       *[many] В одном потоке — не больше { $limit } нажатий в секунду.
    }
server-reaction_rate = Слишком много реакций. Подождите немного.
server-save_rate = Слишком много новых игроков сохраняют игры: предел для одного IP-адреса — { $limit } в час.
server-write_rate = С одного IP-адреса можно записать не больше { $limit } МиБ в час. Попробуйте чуть позже.
server-cpu_share = Матчи с одного IP-адреса могут занимать не больше { $percent }% ядра процессора.
server-too_many_pending_results = Сервер сейчас не может записывать результаты, поэтому новых игр не начинает.
server-too_many_saves = На сервере нет места для нового сохранения: предел — { $limit }.
server-too_many_own_maps =
    { $limit ->
        [one] С одного IP-адреса можно опубликовать не больше { $limit } карты. Карта, на которой никто не играл 30 дней, уступает место новой.
        [few] С одного IP-адреса можно опубликовать не больше { $limit } карт. Карта, на которой никто не играл 30 дней, уступает место новой.
       *[many] С одного IP-адреса можно опубликовать не больше { $limit } карт. Карта, на которой никто не играл 30 дней, уступает место новой.
    }
server-too_many_shared_maps = На сервере нет места для новых карт игроков: предел — { $limit }.
server-name_too_long =
    { $limit ->
        [one] В имени — не больше { $limit } символа.
        [few] В имени — не больше { $limit } символов.
       *[many] В имени — не больше { $limit } символов.
    }
server-name_has_control = В имени не может быть управляющего или меняющего направление символа U+{ $code }.
server-name_invisible = В имени нужен хотя бы один видимый символ.
server-bad_key_length = Ключ игрока занимает от 16 до 128 байт, а не { $bytes }.
server-unknown_colour = Номер цвета должен быть от 1 до { $last }, а не { $number }.
server-bad_transfer_code = Ссылка неполная или выдана другим сервером.
server-transfer_expired = Срок действия ссылки истёк. Создайте новую на другом устройстве.
server-bad_setup = { $problem }
server-needs_client_clock = Игра «{ $title }» идёт по часам клиента: используйте GameService.
server-needs_server_clock = Игра «{ $title }» идёт по часам сервера: используйте RoomService.
server-bad_player_count = В игре «{ $title }» игроков от { $min } до { $max }, а не { $wanted }.
server-unknown_bot_strength = Неизвестная сила ботов: { $number }.
server-unknown_reaction = Неизвестная реакция: { $number }.
server-not_raceable = В игре «{ $title }» нет гонок с рекордом.
server-stage_not_reached = Уровень { $stage } можно будет сыграть отдельно, когда вы до него дойдёте; пока вы дошли до уровня { $reached }.
server-unplayable_map = На этой карте нельзя играть. Строка { $line }, столбец { $column }: { $problem }.
server-unknown_shared_map = На этом сервере нет такой карты. Возможно, ссылка неверна или карту удалили.
server-map_removed = Владелец сервера удалил эту карту.
server-bad_day = День — это `today` или дата вида 2027-01-31.
server-day_not_begun = Игра дня за { $day } пока недоступна. Сегодня { $today } (UTC).
server-unknown_period = Периода с номером { $number } нет.
server-no_daily_game = Игра дня есть только на запущенном сервере.
server-unknown_direction = Неизвестное направление: { $number }.
server-keys_are_tapped = В этой игре клавиши нажимают: передавайте `direction`, а не `held` или `action`.
server-keys_are_held = В этой игре клавиши удерживают: передавайте `held` и `action`, а не `direction`.
server-input_refused = { $problem }
server-input_queue_full = В очереди уже два поворота.
server-nothing_to_steer = Сейчас вам некем управлять.
server-wrong_turn = В игре сейчас ход { $present }, а не { $given }.
server-turn_too_far_ahead = В матче сейчас ход { $present }, и ход { $given } опережает его больше чем на { $limit }.
server-unknown_game_token = Игры с таким токеном нет.
server-unrecorded_game_gone = Эта игра без записи закончилась, или её сервер остановлен.
server-unknown_room_token = Комнаты с таким токеном нет.
server-unknown_code = Комнаты с таким кодом нет.
server-unknown_unfinished_game = У этого игрока нет такой незаконченной игры.
server-seats_taken = Комната заполнена (игроков: { $seats } из { $seats }), но можно посмотреть.
server-too_many_spectators = В комнате больше нет мест для зрителей.
server-only_host_starts = Начать матч может только хозяин.
server-only_players_restart = Попросить новый матч может только игрок или хозяин.
server-closed_by_owner = Владелец сервера закрыл эту комнату.
server-nobody_came_back = Матч был прерван, и никто из игроков не вернулся.
server-damaged_room = Комнату не удалось восстановить: { $problem }
server-newer_room = Комнату сохранила более новая версия сервера.
server-match_begun = Матч уже начался.
server-match_running = Матч ещё идёт.
server-no_seat = Вы не участвуете в матче.
server-pause_needs_alone = Пауза есть только в одиночной игре и в закрытом матче за одним экраном.
server-lockstep_needs_private = Пошаговой может быть только закрытая комната.
server-bad_turn_timeout = Время на ход задаётся только в пошаговой комнате, от { $least_ms } до { $most_ms } мс.
server-only_host_changes = Менять настройки комнаты может только хозяин.
server-only_host_removes = Выгонять может только хозяин.
server-only_between_matches = Параметры и ботов можно менять только между матчами, в комнате с лобби.
server-no_bots_in_mode = В игре «{ $title }» нет ботов-соперников.
server-too_many_bots = Предел игроков в этой комнате — { $seats }, включая ботов.
server-too_few_players =
    { $min ->
        [one] Для матча нужно не меньше { $min } игрока. Добавьте бота или подождите кого-нибудь.
        [few] Для матча нужно не меньше { $min } игроков. Добавьте бота или подождите кого-нибудь.
       *[many] Для матча нужно не меньше { $min } игроков. Добавьте бота или подождите кого-нибудь.
    }
server-unknown_member = Этого участника нет в комнате.
server-host_removes_self = Себя выгнать нельзя; просто выйдите из комнаты.
server-removed = Хозяин выгнал вас из этой комнаты.
server-room_locked = Хозяин запер эту комнату.
server-seats_of_address = В открытой комнате предел игроков с одного IP-адреса — { $limit }. В закрытой такого предела нет.
server-nothing_to_bet_on = В этой игре нет победителя, на которого можно ставить.
server-bets_closed = Ставки принимаются только во время отсчёта.
server-only_spectators_bet = Ставить могут только зрители.
server-unknown_seat = В матче нет места { $seat }.
server-bad_stake = Ставка должна быть от 1 до вашего баланса ({ $available }), а не { $stake }.
server-not_saveable = Игру «{ $title }» нельзя сохранить.
server-save_unrecorded = Игру без записи нельзя сохранить.
server-save_needs_alone = Сохранить можно только одиночную игру.
server-save_needs_key = Для сохранения нужен ключ игрока, а эта игра начата без него.
server-save_after_end = Игра окончена, сохранять нечего.
server-saved_too_often = Игру слишком много раз сохраняли и загружали, больше сохранить нельзя. Последнее сохранение осталось.
server-no_save = Сохранённой игры пока нет.
server-damaged_save = Сохранение не загружается. { $problem }
server-no_replay_source = Укажите результат, файл или демо.
server-unknown_result = Результата { $id } нет.
server-unknown_replay = Этот повтор не открыт; откройте его снова.
server-replay_still_secret = Этот матч ещё идёт; повтор откроется, когда он закончится.
server-daily_run_still_secret = Пока день не закончился, нельзя смотреть чужую игру дня или состязаться с ней.
server-replay_too_short = Повтор кончается на ходу { $last }, раньше хода { $turn }.
server-replay_file_too_large = Файл повтора — не больше { $mib } МиБ.
server-bad_replay_file = { $problem }
server-not_for_http_bots = HTTP-боты не умеют играть в игру «{ $title }».
server-not_on_board = На ходу { $turn } у места { $seat } нет змейки на поле.
server-not_an_entrant = В этом турнире участвуют только: { $names }.
server-not_in_tournament = Это турнирный сервер. Он принимает только QuickJoin, JoinRoom, Attend, PlayAgain и LeaveRoom.
server-tournament_over = Турнир окончен.
server-no_ladder = На этом сервере нет рейтинга ботов.
server-ladder_closed = Этот рейтинг закрыт. Добавлять ботов может только владелец сервера.
server-ladder_needs_bot = В рейтинге может участвовать только бот с именем и ключом игрока.
server-ladder_name_taken = В рейтинге уже есть бот с именем { $name }. Выберите другое имя.
server-ladder_full = В рейтинге нет места для новых ботов: предел — { $limit }.
server-ladder_entries_of_address = В рейтинге предел ботов с одного IP-адреса — { $limit }.
server-removed_from_ladder = Владелец сервера удалил этого бота из рейтинга.
server-not_on_ladder = Бот в рейтинге может вызывать только Attend, PlayAgain и LeaveRoom.
server-bad_name_in_replay_file = Повтор не воспроизводится: в нём есть недопустимое имя игрока.
server-damaged_recording = { $problem }
server-shutting_down = Сервер выключается.
server-database = База данных сервера сейчас недоступна: { $cause }.
server-not_stored_yet = Изменение внесено, но ещё не сохранено и пропадёт при сбое сервера.
server-taken_over = Игру продолжили в другом месте.
server-held_elsewhere = Игра ещё занята другим процессом или ждёт записи на диск. Попробуйте снова.
server-panicked = Игра дала сбой на сервере и остановлена.
server-owner_unknown = Сервер не может найти игру, пока недоступна его база данных; попробуйте снова.
server-lease_in_doubt = Игра переносится на другой узел сервера. Попробуйте снова.
server-node_unreachable = Узел сервера, на котором идёт игра, недоступен. Попробуйте снова.
server-node_lost = Потеряна связь с узлом сервера, на котором идёт игра.
server-unknown_node = Вызов пришёл не от узла этой базы данных.

## Sent by the server: what is wrong with a setup or a recording

server-no_turning_back = Змейка не может развернуться на месте.
server-no_dashing = Рывок возможен только в драке.
server-one_player = 1 игрок
server-several_players =
    { $seats ->
        [one] { $seats } игрок
        [few] { $seats } игрока
       *[many] { $seats } игроков
    }
server-too_many_enemies = На карте { $width } x { $height } (ящиков: { $boxes }, { $players }) врагов помещается { $room }, а не { $enemies }.
server-fuse_too_short = При player_speed { $player_speed } значение fuse_ms должно быть не меньше { $least }, чтобы игрок успел отойти от бомбы.
server-even_side = Значение { $key } должно быть нечётным, а не { $cells }, чтобы колонны поместились внутри рамки.
server-bad_practice = Значение practice — число от 1 до { $count }.
server-bad_shared_map =
    { $count ->
        [one] В ID карты игрока { $count } символ: цифры и буквы от a до f. Возможно, ссылка обрезана.
        [few] В ID карты игрока { $count } символа: цифры и буквы от a до f. Возможно, ссылка обрезана.
       *[many] В ID карты игрока { $count } символов: цифры и буквы от a до f. Возможно, ссылка обрезана.
    }
server-map_needs_server = На карте игрока можно играть только на её сервере.
server-wrong_roster = Список игроков не соответствует числу мест.
server-not_a_recording = Это не повтор Snakepit.
server-newer_format = У повтора формат { $format }, для него нужна более новая версия Snakepit.
server-recording_damaged = Повтор повреждён: { $cause }.
server-recording_too_long =
    { $turns ->
        [one] В повторе { $turns } ход, а игра допускает { $limit }.
        [few] В повторе { $turns } хода, а игра допускает { $limit }.
       *[many] В повторе { $turns } ходов, а игра допускает { $limit }.
    }
server-recording_too_slow = Обработка повтора занимает слишком много времени.
server-recording_unplayable = Повтор не воспроизводится. { $cause }
server-damage_no_version = нет версии формата
server-damage_cut_short = он обрезан или изменён
server-damage_setup = не читаются параметры игры
server-damage_roster = список игроков не соответствует числу мест
server-damage_stops_early = игра кончается раньше последнего хода
server-damage_checksum = ходы не сходятся с контрольной суммой
server-damage_move = один из ходов не читается
server-damage_late_move = есть действие после последнего хода
server-damage_loads = его слишком много раз загружали
server-damage_notes = не читаются заметки
server-damage_moves = в одном ходу слишком много действий
server-unknown_mode = Неизвестный режим { $got }; есть такие: { $known }.
server-unknown_choice = Неизвестное значение { $got } параметра { $option }; есть такие: { $known }.
server-newer_rules = Для версии { $version } правил игры «{ $title }» нужен более новый Snakepit.
server-only_for_one = В игре «{ $title }» один игрок, а не { $wanted }.
server-bad_seat_count = В игре «{ $title }» игроков от { $min } до { $max }, а не { $wanted }.
server-field_too_small = На поле { $width } x { $height } помещается змей: { $max }, а не { $wanted }.
server-needs_maps = Игре «{ $title }» нужна хотя бы одна карта.
server-has_no_maps = В игре «{ $title }» нет карт.
server-unknown_option = У игры «{ $title }» нет параметра { $got }; есть такие: { $known }.
server-has_no_settings = У игры «{ $title }» нет настройки { $got } и вообще нет настроек.
server-unknown_setting = У игры «{ $title }» нет настройки { $got }; есть такие: { $known }.
server-out_of_range = Значение { $key } — от { $least } до { $most }, а не { $value }.
server-too_many_maps = В кампании карт не больше { $limit }, а здесь { $count }.
server-bad_map = Карта { $number }, строка { $line }, столбец { $column }: { $cause }.
server-too_many_cells = Всего в картах больше { $limit } клеток.

## Sent by the server: what is wrong with a map

server-map_no_floor = на карте нет пола
server-map_gap = здесь змейка выползет через брешь во внешней стене
server-map_bad_mission = { $cause }; пишите так: `{ $example }`
server-map_goals_alone = в этой строке есть цели, но она не начинает миссию
server-map_unknown_goal = { $key } — не цель
server-map_bad_goal = для { $key } нужно целое число от 0 до { $most }
server-map_goal_twice = цель { $key } названа в миссии дважды
server-map_missing_goal = в миссии нет цели { $key }
server-map_too_large = файл больше 1 МиБ
server-map_no_start = нет прямого участка пола, где змейка могла бы стартовать
server-map_mission = на карте не выполнить «{ $mission }»: { $why }
server-map_little_floor = клеток пола вне тупиков нужно { $needed }, а змейке доступно { $found }
server-map_few_gates = порталам нужны две клетки прямой стены рядом с полом змейки, а их { $found }
server-map_hash = на этой карте # — это стена, и среди рядов он не начинает комментарий; перенесите эти слова выше
server-map_tab = табуляция может означать любое число клеток; используйте пробелы
server-map_between_columns = пробелы здесь и разделяют клетки, и означают пол, а эта клетка попала между столбцами; обозначьте пол точками
server-map_unclear_space = неясно, пол ли этот пробел, ведь пол на карте — { $floor }; поставьте здесь { $floor } или уберите пробел
server-map_second_start = это второй старт; на карте может быть только один
server-map_forked_body = отсюда тело змейки может продолжаться в две стороны
server-map_loose_body = эта часть тела змейки не соединена со стартом
server-map_short_snake =
    { $least ->
        [one] змейке нужно не меньше { $least } клетки
        [few] змейке нужно не меньше { $least } клеток
       *[many] змейке нужно не меньше { $least } клеток
    }
server-map_tight_start = прямая змейка длиной { $length } здесь не помещается
server-map_no_way_on = змейке некуда ползти
server-map_dot = '.' здесь не клетка: точки означают пол только на карте без 0
server-map_stray_words = { $mark } — не клетка; название пишут над рядами, а заметку — после #
server-map_stray_mark = { $mark } — не клетка; используйте 0, 1, 2, 3, 4, 9 или s
server-map_row_with_spaces = ряд слишком короткий: клеток в нём { $found }, а в остальных { $width }; пробелы означают пол только на карте без 0
server-map_short_row = ряд слишком короткий: клеток в нём { $found }, а в остальных { $width }
server-map_long_row = ряд слишком длинный: клеток в нём { $found }, а в остальных { $width }
server-map_second_mission = это вторая строка с миссией
server-map_other_mark = { $mark } — не клетка; рисуйте стены как 1 или #, а пол — как 0, точки или пробелы
server-map_no_rows = в файле нет рядов клеток; рисуйте стены как 1 или #, а пол — как 0, точки или пробелы
server-map_too_wide = карта — не больше { $side } x { $side } клеток
server-map_this_line = эта строка стоит вне карты
server-map_two_lines = строки { $from } и { $to } стоят вне карты
server-map_lines = строки { $from }–{ $to } стоят вне карты
server-map_stray_numbers = эти числа — не ряд и не размер карты ({ $width } x { $height }): { $place }; для старта поставьте `s` в ряду, а миссию пишите так: `{ $example }`
