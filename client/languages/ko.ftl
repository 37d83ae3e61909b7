### Korean, written by a language model. en.ftl has the notes for translators.

## The language itself

language-name = 한국어
number-group = ,
number-point = .
date = { $year }.{ $month }.{ $day }.
date-and-time = { $date } { $hour }:{ $minute }
percent = { $value }%
named-value = { $name }: { $value }
milliseconds = { $time }ms

## Buttons and words of many screens

ok = 확인
back = 뒤로
cancel = 취소
close = 닫기
done = 완료
retry = 다시 시도
browse = 찾아보기…
open = 열기
save = 저장
play = 플레이
join = 참가
watch = 보기
pause = 일시 정지
resume = 계속하기
off = 끔
on = 켬
yes = 예
no = 아니요
score = 점수
time = 시간
name = 이름
player = 플레이어
server = 서버
change-server = 서버 변경
password = 비밀번호
keys = 조작 키
bots = 봇
mission = 미션
saved-as = 저장했습니다: { $path }
downloading = 다운로드 중: { $path }
in-folder = 위치: { $path }
copy-link = 링크 복사
link-copied = 링크를 복사했습니다.
previous-of = { $name }: 이전
next-of = { $name }: 다음
health = 체력
health-is = 체력: { $health }

## The start screen

start-game = 게임 시작
start-top = 톱 10
friends = 친구와 함께
friends-invite-advice = 링크를 보내고 각자의 기기에서 플레이하세요.
friends-local-advice = 최대 4명이 키보드나 게임패드로 함께합니다.
friends-quick-advice = 이 서버에서 기다리는 사람과 플레이합니다.
friends-rooms-advice = 코드를 입력하거나 방을 고르거나 새로 만드세요.
game = 게임
start-more = 옵션 및 기타
more-options = 옵션
more-ways = 플레이 및 관전
start-no-server = 연결되지 않음
start-no-games = 서버를 기다리는 중
start-no-games-advice = 연결되면 게임이 표시됩니다.
start-unfinished = 진행 중인 { $title } 게임
start-unfinished-score = { $points }점, { $time }
start-load = 불러오기
quick-join = 빠른 참가
rooms = 방 목록
start-watch-bots = 봇 경기 관전
start-demo = 데모 보기
start-replays = 리플레이
start-exit = 종료
your-name = 내 이름
change-name = 이름 변경
colour = 함께 플레이할 때 쓸 색
colour-yellow = 노랑
colour-blue = 파랑
colour-pink = 분홍
colour-green = 초록
colour-purple = 보라
colour-orange = 주황
colour-turquoise = 청록
colour-white = 하양
start-this-computer = 이 컴퓨터
start-connecting = 연결 중
start-online = 온라인
start-locked = 잠김
start-offline = 오프라인
start-server-state = 서버: { $place }, { $state }
offline-help =
    뱀을 과일 쪽으로 움직이세요. 방향을 누르면 출발합니다.

    과일을 먹으면 몸이 길어지고 점수를 얻습니다. 빨리 먹을수록 점수가 높습니다.

    필드를 벗어나거나 자기 몸 또는 블록에 부딪히면 게임이 끝납니다.

## Servers and invitations

address = 주소
address-field = 서버 주소
address-advice = 호스트, 호스트:포트 또는 링크를 입력하세요.
address-connect = 연결
password-field = 서버 비밀번호
password-hint = 비공개 서버에만 필요
password-advice = 비공개 서버입니다. 비밀번호는 운영자에게 물어보세요.
nearby-find = 이 네트워크에서 서버 찾기
nearby-none = 서버를 찾는 중입니다. 아직 찾지 못했습니다.
nearby-at = { $name }, 주소 { $address }
invite = 친구 초대
invite-show = 링크 보기
invite-question = 이 컴퓨터의 게임을 로컬 네트워크에 공개할까요?
invite-warning = 초대를 끝내거나 종료할 때까지, 같은 네트워크의 누구나 여기서 플레이하고 TOP 10에 오를 수 있습니다.
invite-with-page = 같은 네트워크의 친구가 브라우저로 열거나 Snakepit에 붙여 넣으면 됩니다.
invite-without-page = 같은 네트워크의 친구가 Snakepit의 서버 주소나 방 코드 칸에 붙여 넣으면 됩니다.
invite-make-page = 이 Snakepit에는 휴대폰용 브라우저 버전이 없습니다. 추가하려면 "rustup target add wasm32-unknown-unknown" 명령을 실행한 뒤 "cargo run --features page" 명령으로 게임을 시작하세요.
invite-stop = 초대 끝내기
invite-qr = 링크의 QR 코드
join-title = 게임 참가
join-question = 어떤 이름으로 참가할까요?
transfer = 다른 기기에서 플레이
transfer-advice = { $minutes }분 안에 다른 기기에서 이 링크를 열거나, 그 기기의 Snakepit 서버 주소 칸에 붙여 넣으세요.
transfer-warning = 남에게 보여 주지 마세요. 링크를 연 사람은 내 계정으로 플레이할 수 있습니다.
transfer-question = { $name } 계정으로 플레이할까요?
transfer-shares = 두 기기가 최고 기록과 저장된 게임을 함께 씁니다.
transfer-keeps = 설정에서 { $name } 계정으로 되돌릴 수 있습니다.
transfer-confirm = 계속
transfer-done = 이제 { $name } 계정으로 플레이합니다.
transfer-switch = { $name } 계정으로 전환

## Help and keys

help = 도움말
help-touch = 터치
help-swipe = 아무 곳이나 밀어서 방향을 바꾸세요. 손가락을 떼지 않고 여러 번 꺾을 수 있습니다.
help-pad = 방향 패드를 누르고 있으면 걷습니다. 다른 손가락으로 { $action } 버튼을 누르세요.
help-menus = 메뉴에서는 Tab과 방향키로 이동, Enter로 선택, Esc로 돌아갑니다.
help-gamepad = 게임패드에서는 A로 선택, B로 뒤로, Start로 일시 정지합니다.
control-up = 위
control-left = 왼쪽
control-down = 아래
control-right = 오른쪽
control-action = 액션
control-restart = 다시 시작
key-space = 스페이스
key-arrow-up = 위쪽 화살표
key-arrow-left = 왼쪽 화살표
key-arrow-down = 아래쪽 화살표
key-arrow-right = 오른쪽 화살표
hint-gamepad = 게임패드
hint-walk = 이동
hint-steer = 방향
hint-swipe = 밀어서 방향 전환
hint-swipe-to-start = 밀어서 시작
hint-press-to-start = 방향키를 눌러 시작
touch-pad = 방향 패드

## Settings

settings = 설정
settings-looks = 화면
settings-language = 언어
settings-system-language = 시스템 설정 따르기
settings-theme = 테마
theme-dark = 어둡게
theme-light = 밝게
theme-contrast = 고대비
settings-less-motion = 움직임 줄이기
settings-full-screen = 전체 화면
settings-f11 = 언제든 F11 키로 전체 화면을 전환할 수 있습니다.
settings-volume = 음량
keys-press = 키를 누르세요
keys-none = 없음
keys-slot = { $control }, { $number }번 키: { $key }
keys-layout = 키는 자판 위치 기준이며, 미국식 배열의 이름으로 표시됩니다.
keys-reset = 키 초기화
keys-reserved = { $key } 키는 메뉴 전용입니다.
settings-korean = 한국어

## Playing at one screen

local = 한 화면에서
local-start = 경기 시작
local-add = 이 화면에서 플레이어 추가
local-you-first = 먼저 내 키를 누른 다음, 다른 사람들이 각자의 키를 누르게 하세요.
local-too-few = 두 명 이상 참가해야 합니다.
local-no-bots = 없음
strength = 봇 난이도
opponents = 상대 수
local-player = 플레이어 { $number }
local-name-of = 플레이어 { $letter } 이름
local-remove = 플레이어 { $letter } 제외
local-press = 눌러서 참가
local-or-gamepad = 또는 게임패드의 A
local-key-sets = 키 설정
local-key-slot = 세트 { $number }, { $control }: { $key }
local-key-advice = 한 줄이 한 사람의 키입니다. 숫자는 숫자 패드와 윗줄 모두 쓸 수 있습니다.
local-no-gamepad = { $name } 님의 게임패드가 없습니다. 연결한 뒤 아무 버튼이나 누르세요.

## Top 10s and achievements

achievements = 기록
top-of = 톱 10: { $title }
top-change = 다른 순위표
top-choose = 순위표 선택
best-title = 내 최고 기록
best-none = 이 순위표에는 아직 내 기록이 없습니다.
best-watch = 내 최고 기록 보기
plot-title = 내 기록의 변화
plot-summary = 기록 { $count }개의 그래프, 최고 { $best }점
plot-earlier = 이전
plot-latest = 최근
top-empty = 아직 기록이 없습니다
top-empty-advice = 한 판만 하면 1위는 내 차지!
load-failed = 불러오지 못했습니다
top-race = 도전
top-race-number = { $rank }위에 도전
top-watch-number = { $rank }위 보기
top-secret = 다른 플레이어의 리플레이는 하루가 끝나면 공개됩니다.
top-place = { $place }위, { $company }
top-newest = 최신
top-newest-meaning = 이 중 가장 최근 게임입니다.
top-own-meaning = 이 순위표에서 내 최고 기록입니다.
top-fast = 가속됨
top-fast-meaning = 제 속도보다 훨씬 빠르게 진행된 게임입니다.
top-slow = 감속됨
top-slow-meaning = 제 속도보다 훨씬 느리게 진행된 게임입니다.
top-period = 기간
top-all-time = 전체 기간
top-this-week = 이번 주
top-today = 오늘
top-rows = 표시 방식
top-every-game = 모든 게임
top-players-bests = 플레이어별
top-details = { $label } { $length }, 시간 { $time }
top-seats = { $seats }인
top-easy-bots = { $seats }인(초급 봇 { $bots })
top-medium-bots = { $seats }인(중급 봇 { $bots })
top-hard-bots = { $seats }인(고급 봇 { $bots })
top-expert-bots = { $seats }인(최고급 봇 { $bots })
top-bots = { $seats }인(봇 { $bots })

## Medals, stars and badges

medal-bronze = 동메달
medal-silver = 은메달
medal-gold = 금메달
medal-all = 메달 세 개를 모두 땄습니다
medal-beat-easy = 초급 봇을 이기면 동메달
medal-beat-medium = 중급 봇을 이기면 은메달
medal-beat-hard = 고급 봇을 이기면 금메달
medal-more-bronze = 동메달까지 { $points }점
medal-more-silver = 은메달까지 { $points }점
medal-more-gold = 금메달까지 { $points }점
medal-at = { $points }점이면 { $medal }
medal-new = { $medal } 획득!
star-cleared = 클리어하기
star-within = { $time } 안에 클리어하기
star-few-turns = 방향 전환 { $count }번 이하
star-length = 길이 { $count } 이상으로 끝내기
star-no-spare-poison = 독을 목표만큼만 먹기
star-no-spare-gate = 게이트를 목표만큼만 통과하기
star-no-life-lost = 목숨을 잃지 않기
star-all-power-ups = 아이템 모두 모으기
star-few-bombs = 폭탄 { $count }개 이하로 쓰기
star-new = 새 별 { $count }개!
award-new = 새 별: { $what }
award-done = 달성: { $what }
badges = 배지: { $count }/{ $all }
badges-of = { $title } 배지
badges-new = 새 배지: { $title }

## The daily game and the stages

daily = 오늘의 게임
daily-of = { $date } 오늘의 게임
daily-today = 오늘
daily-day = 날짜
daily-open = UTC 자정까지 모두가 같은 게임을 합니다. 가장 좋은 기록이 반영됩니다.
daily-over = 지난 날짜입니다. 플레이할 수 있지만 순위에는 오르지 않습니다.
daily-best = 이날의 내 최고 기록
daily-with-streak = 오늘의 게임({ $count }일)
daily-streak = { $count }일 연속
daily-no-streak = 매일 메달을 따서 연속 기록을 쌓으세요
daily-copy = 결과 복사
daily-copied = 복사됨: { $line }
daily-line = Snakepit 오늘의 게임 { $date }: { $points }점
course-choose = 스테이지 선택
course-campaign = 층과 별
course-play-stage = 스테이지 { $number }
course-play-all = 코스 전체
course-play-campaign = 캠페인 시작
course-next = 다음 스테이지
course-retry = 스테이지 { $number } 다시
course-medals = 메달은 스테이지 1부터 한 번에 얻은 점수로 정해집니다.
course-floors = 캠페인은 항상 1층에서 시작합니다. 메달은 총점에 따라 받습니다.
course-locked = 이전 스테이지를 클리어하면 열립니다.
course-best-time = 최단 시간
course-stars = 별 { $all }개 중 { $count }개
course-card = { $title }, 별 { $all }개 중 { $count }개
course-card-locked = { $title }, 잠김
single-stage = 단일 스테이지
floor-number = { $number }층
floor-of = { $number }/{ $count }층
own-map = 내가 만든 맵
stage = 스테이지 시간
stage-number = 스테이지 { $number }
numbered-name = { $number }. { $name }
stage-of = 스테이지 { $number }/{ $count }
stage-of-named = 스테이지 { $number }/{ $count }: { $name }
stage-and-best = 스테이지 / 최고
split = 스테이지 { $number }: { $time }
split-faster = 스테이지 { $number }: { $time }, 최고 기록보다 { $seconds }초 빠름
split-level = 스테이지 { $number }: { $time }, 최고 기록과 같음
split-slower = 스테이지 { $number }: { $time }, 최고 기록보다 { $seconds }초 느림
split-lead = { $seconds }초

## Challenges and shared maps

challenge = 친구에게 도전장
challenge-guide = 경주입니다. 고스트는 이전 게임을 재현합니다. 더 높은 점수를 내세요.
challenge-advice = 이 링크를 친구에게 보내세요. 친구가 내 고스트와 겨루며 내 점수에 도전합니다.
challenge-won = 고스트를 { $points }점 차로 이겼습니다!
challenge-lost = 고스트를 이기려면 { $points }점 더
shared-map = 공유 맵
shared-maps = 공유 맵
shared-none = 아직 공유된 맵이 없습니다
shared-none-advice = 맵 편집기에서 맵을 그린 뒤 공유를 누르세요.
shared-untitled = 제목 없는 맵
shared-own = 내 맵
shared-unlisted = 클리어하면 목록에 공개
shared-plays = { $count }회 플레이
shared-open = 열기
shared-open-named = { $title } 열기
shared-advice = 이 맵을 클리어한 기록만 톱 10에 오릅니다.
shared-listed = 이제 누구나 공유 맵에서 이 맵을 볼 수 있습니다.
shared-needs-title = 공유하기 전에 맵의 제목을 정하세요.
shared-clear-to-list = 내 맵을 한 번 클리어하면 모두의 공유 맵 목록에 올라갑니다. 링크는 지금도 쓸 수 있습니다.
shared-share = 맵 공유
shared-link-advice = 이 링크가 있으면 누구나 맵을 플레이하고 톱 10에 도전할 수 있습니다.

## Rooms

rooms-open = 열린 방
rooms-none = 열린 방이 없습니다
rooms-none-advice = 방을 만들고 코드를 공유하세요.
rooms-code-or-link = 코드 또는 링크
rooms-new = 새 방
rooms-players = 인원
rooms-open-to = 공개 범위
rooms-anyone = 공개
rooms-by-code = 비공개
rooms-you = 내 역할
rooms-bots-advice = 시작할 때 빈자리는 봇이 채웁니다.
rooms-create = 방 만들기
rooms-playing = 경기 중, { $players }명
rooms-between = 쉬는 중, { $players }명
rooms-waiting = 대기 중, { $players }명
rooms-join-code = { $code } 참가
rooms-watch-code = { $code } 관전
strength-easy = 초급
strength-medium = 중급
strength-hard = 고급
strength-expert = 최고급
room-code = 방 코드
room-code-is = 방 코드 { $code }
lobby-of = { $title } 대기실
lobby-private-code = 비공개 방 코드
lobby-copy-code = 코드 복사
lobby-code-copied = 코드를 복사했습니다.
lobby-starts-in = { $seconds }초 후 시작
lobby-bots-advice = 빈자리는 봇이 채웁니다.
lobby-unreachable = 이 방은 이 컴퓨터에서만 들어올 수 있습니다. 친구와 하려면 공용 서버가 필요합니다.
lobby-start = 지금 시작
lobby-host-may-start = 방장이 먼저 시작할 수 있습니다.
lobby-players = 플레이어: { $count }/{ $seats }
lobby-last-match = 지난 경기: { $outcome }
lobby-spectators = 관전자 { $count }명
lobby-watching = 관전 중
lobby-free-seat = 빈자리
seat-you = 나
seat-here = 로컬
seat-host = 방장
seat-bot = 봇
seat-away = 자리 비움
seat-starving = 굶주림
seat-kills = { $kills }킬
lobby-locked = 잠긴 방입니다
lobby-no-opponent = 상대를 기다리는 중
lobby-held-by-you = 준비되면 시작하세요
lobby-held = 방장을 기다리는 중
lobby-called-off = 시작 전에 플레이어가 빠져 경기가 취소되었습니다.
lobby-ready = 준비 완료
lobby-not-ready = 준비 취소
lobby-is-ready = { $name } 준비 완료
lobby-when-ready = 모두 준비되면 경기가 시작됩니다.
seat-sits-out = 대기 중
bench-next = 다음 경기부터 참가합니다.
bench-later = 이 게임은 자리가 없습니다. 이번 경기 후 먼저 참가합니다.
play-fast-forward = 빨리 감는 중
host-change-game = 게임 변경
host-draw-game = 무작위 게임
host-game-advice = 모두 함께 이동하며 점수는 유지됩니다.
evening-goal = 목표 점수
evening-points = 누적 점수
evening-first-to = 목표 { $points }점
evening-total = { $name }, 누적 점수: { $points }
evening-won = { $name } 최종 우승!
evening-shared = 공동 우승!
controller-screen = 이 화면
controller-field = 전체 게임
controller-only = 조작만
controller-show-field = 게임 보기
reactions-mute = 반응 끄기
reactions-keys = 1–6: 반응
reaction-thumbs-up = 잘했어요
reaction-laugh = 하하
reaction-wow = 와
reaction-sad = 이런
reaction-angry = 두고 봐
reaction-heart = 좋아요

## Playing

play-field = 게임 필드
play-finish = 끝내기
play-finish-game = 게임 끝내기
play-save-game = 게임 저장
play-leave = 나가기
play-again = 다시 하기
play-watch-on = 계속 관전
play-menu = 메뉴
play-next-match = 다음 경기
play-watch-replay = 리플레이 보기
play-room = 방 { $code }
play-room-watched = 방 { $code }, { $watching }명 관전 중
play-saved = 저장했습니다
play-not-saved = 저장하지 못했습니다. { $cause }
load-question = 저장한 게임을 불러올까요?
load-warning = 진행 중인 게임은 현재 점수로 끝납니다. 불러온 게임은 순위에 오르지 않습니다.
load-confirm = 끝내고 불러오기
play-no-pause = 다른 사람과 하는 게임은 멈출 수 없습니다.
play-no-save = 혼자 하는 게임만 저장할 수 있습니다.
play-paused = 일시 정지
play-clock-still = 타이머가 멈춰 있습니다.
play-others-paused = 플레이어가 게임을 멈췄습니다.
play-starts-in = 시작까지
play-goes-on-in = 재개까지
play-awaits-others = 다른 사람을 기다리는 중
play-get-ready = 준비
play-ping = 핑
play-knocked-out = 탈락했습니다. 다음 라운드를 기다리세요.
play-life-lost-enemy = 적에게 잡혀 목숨을 하나 잃었습니다.
play-life-lost-fire = 폭발에 휘말려 목숨을 하나 잃었습니다.
play-dash-guide = 대시로 앞을 막으세요. 길이가 1 줄어듭니다. 정면 충돌은 긴 뱀이 이깁니다.
reversal-title = 뒤로 꺾지 마세요!
reversal-warning = 바로 뒤로 꺾으면 자기 몸에 부딪혀 스테이지에서는 게임이 끝납니다. 이번 한 번만 멈춰 드렸습니다. 뒤로 돌려면 두 번 꺾으세요.
play-watching = 관전 중입니다.
play-record = 최고 기록
play-your-best = 내 기록
goal-progress = { $reached }/{ $goal }
goal-met = { $name }: 목표 달성
goal-not-met = { $name }: 목표 미달성
field-you = 나
field-starves-in = { $name }, 아사까지 { $turns }
field-starving = 굶주림! { $turns }턴 안에 먹으세요
field-goal-met = 목표 달성
field-new-task = 새 과제: 표시를 지나가세요
field-task-done = 과제 성공
field-task-missed = 과제 실패
field-exit-open = 출구가 열렸습니다
field-walls = 벽이 좁혀 옵니다!
field-go = 시작!
field-cleared = 클리어!
field-floor-cleared = 층 클리어!
field-points = +{ $points }점
team-gold = 골드 팀
team-blue = 블루 팀
round-number = { $number }라운드
round-first-to = { $wins }승을 먼저 하면 승리
round-draw = { $number }라운드 무승부
round-team-wins = { $number }라운드 { $team } 승리
round-you-win = { $number }라운드 승리!
round-player-wins = { $number }라운드 { $name } 승리
round-wins = { $name }: { $needed }승 중 { $wins }승
power-of = { $name }: { $power } { $count }
power-bombs = 폭탄
power-reach = 화력
power-speed = 속도
power-kick = 발차기

## Bets

bet-question = 누가 이길까요?
bet-no-points = 남은 칩이 없습니다.
bet-stake = 걸 칩
bet-on = { $letter }에 걸기
bet-pays = 맞히면 { $points }개를 받습니다.
bet-placed = { $name } 님에게 { $stake }개를 걸었습니다.
bet-won = { $name } 님에게 걸어 { $points }개를 땄습니다!
bet-lost = 건 칩 { $stake }개를 잃었습니다.
bet-refunded = 칩 { $stake }개를 돌려받았습니다.
bet-balance = 칩이 { $points }개 있습니다.

## Results

outcome-you = 승리!
outcome-player = { $name } 승리
outcome-team = { $team } 승리
outcome-own-team = 우리 팀 승리
outcome-draw = 무승부
outcome-nobody = 승자가 없습니다
results-game-over = 게임 오버
results-contest-place = { $seats }명 중 { $place }위
results-all-out = 모두 탈락했습니다
results-match-over = 경기 종료
results-final = 최종 { $label }: { $value }
results-rank = TOP 10 중 { $rank }위
results-place = 이번 게임은 { $place }위입니다.
results-best-place = 내 최고 기록은 { $place }위입니다.
results-personal-best = 개인 최고 기록 경신!
results-after = { $time } 현재 순위
results-final-after = 최종 순위 ({ $time })
results-fate = { $fate }.
results-fate-ranked = { $fate }. { $name } 님은 TOP 10 중 { $rank }위입니다.
results-waiting = 방장이나 다른 사람을 기다리는 중입니다(최대 { $seconds }초).
results-another = 한 판 더 하자는 사람이 있습니다. { $seconds }초 후 대기실이 열립니다.

## Replays

replay-open = 리플레이 열기
replay-file-kind = Snakepit 리플레이
replay-how-to-get = 아무 기록이나 재생한 뒤 ‘파일로 저장’을 누르면 파일이 생깁니다.
replay-choose = 파일 선택…
replay-none-chosen = 파일을 선택하지 않았습니다. 창이 열리지 않았다면 여기에 경로를 입력하세요.
replay-elsewhere = 다른 곳의 파일은 찾아보거나, 경로를 입력하거나, 이 창에 끌어다 놓으세요.
replay-path = 경로
replay-no-files = 리플레이 파일이 없습니다
replay-how-to-save = ‘기록’에서 아무 기록이나 재생한 뒤 ‘파일로 저장’을 누르세요.
replay-played-by = { $name } 님의 플레이
replay-save = 파일로 저장
replay-not-saved = 리플레이를 저장하지 못했습니다. { $cause }
replay-seek = 탐색
replay-play = 재생
replay-step-back = 한 턴 뒤로
replay-step-forward = 한 턴 앞으로
replay-turn = { $last }턴 중 { $turn }턴
replay-speed = 재생 속도
replay-times = { $factor }x
replay-bad-link = 올바르지 않은 링크입니다. 중간에 잘렸을 수 있습니다.
replay-elsewhere-no-drop = 다른 곳의 파일은 찾아보거나 경로를 입력하세요.

## The map editor

editor = 맵 편집기
editor-map = 맵
editor-new = 새로 만들기
editor-open = 열기…
editor-save = 저장…
editor-save-as = 다른 이름으로…
editor-new-map = 새 맵
editor-unsaved = 저장 안 됨: { $name }
editor-bot = 봇으로 시험
editor-share = 공유
editor-undo = 실행 취소
editor-redo = 다시 실행
editor-paint = 칠하기
editor-wall = 벽
editor-immune-wall = 고정 벽
editor-floor = 바닥
editor-outside = 바깥
editor-start = 시작점
editor-shape = 도구
editor-pen = 펜
editor-line = 직선
editor-box = 사각형
editor-fill = 채우기
editor-mirror = 대칭
editor-across = 좌우
editor-down = 상하
editor-both = 모두
editor-title = 제목
editor-width = 가로
editor-height = 세로
editor-own-mission = 직접 설정
editor-usual-mission = 기본
editor-length = 길이
editor-growth = 먹이
editor-poison = 독
editor-gates = 게이트
editor-usual-advice = 코스 뒤쪽에 놓인 맵일수록 기본 미션이 어려워집니다.
editor-wall-advice = 곧은 벽에는 게이트가 열릴 수 있습니다. 오른쪽 버튼은 바닥을 칠합니다.
editor-immune-advice = 고정 벽에는 게이트가 열리지 않습니다.
editor-start-advice = 클릭해서 머리를 놓거나, 바라볼 방향으로 끌어 주세요.
editor-outside-advice = 바깥은 외벽 너머의 공간입니다.
editor-floor-advice = 뱀은 바닥 위를 다닙니다. 바닥은 벽으로 둘러싸야 합니다.
editor-playable = 플레이할 수 있는 맵입니다.
editor-unplayable = 아직 플레이할 수 없는 맵입니다.
editor-not-checked = 검사하지 못했습니다. { $cause }
editor-draft-back = 저장하지 않은 맵을 복원했습니다.
editor-drafts = 저장하지 않은 맵
editor-choose-draft = 이어서 작업할 맵을 고르세요. 나머지는 보관됩니다.
editor-unsaved-changes = 저장하지 않은 변경 사항
editor-has-changes = 변경 사항을 먼저 저장할까요?
editor-check-download = 버리기 전에 이 맵이 다운로드되었는지 확인하세요.
editor-discard = 버리기
editor-open-map = 맵 열기
editor-no-maps = 아직 맵이 없습니다. 파일을 찾아보거나 이 창에 끌어다 놓으세요.
editor-unopened = { $path } 파일을 열 수 없습니다.
editor-fault = { $line }행 { $column }열: { $cause }.
editor-save-map = 맵 저장
editor-file-name = 파일 이름
editor-course = 코스
editor-my-maps = 내 맵
editor-course-advice = 코스는 { $path } 안의 폴더입니다. 맵은 이름순으로 진행됩니다.
editor-replace-title = 맵을 덮어쓸까요?
editor-name-taken = ‘{ $name }’ 맵이 이미 있습니다.
editor-replace = 덮어쓰기
editor-new-table = 순위표를 새로 시작할까요?
editor-new-table-why = 이 코스에는 이미 기록이 있습니다. 이 맵을 저장하면 코스가 바뀌어 순위표가 빈 상태로 다시 시작됩니다. 기록을 유지하려면 다른 코스에 저장하세요.
editor-save-anyway = 그래도 저장
editor-failed = 실패했습니다
editor-name-reserved = 이름에 { $mark } 문자는 쓸 수 없습니다.
editor-name-missing = 맵 이름을 입력하세요.
editor-name-dot = 이름은 마침표로 시작할 수 없습니다.
editor-no-maps-no-drop = 아직 맵이 없습니다. 파일을 찾아보세요.

## Waiting, and what went wrong

wait-title = 잠시만요
wait-server = 서버를 기다리는 중…
lost-title = 연결 끊김
lost-reconnecting = { $address }에 다시 연결하는 중 ({ $seconds }초 남음)
lost-give-up = 그만두기
lost-waiting = 연결이 끊겼습니다. 다시 연결하는 중…
error-note = 알림
error-unavailable = 서버에 연결할 수 없음
error-password = 비밀번호 필요
error-enter-password = 비밀번호 입력
error-ended = 게임이 끝났습니다
error-resume-later = 게임이 중단되었습니다. 서버가 복구되면 이어서 할 수 있습니다.
error-left-room = 방에서 나왔습니다.
error-start = 게임을 시작할 수 없음
error-resume = 게임을 이어 할 수 없음
error-join = 방에 참가할 수 없음
error-load = 불러올 수 없음
error-replay = 리플레이를 열 수 없음
error-share-map = 맵을 공유할 수 없음
error-open-map = 맵을 열 수 없음
error-transfer = 플레이어를 옮길 수 없음
error-refused = 요청이 거부됨
cannot-start = Snakepit을 시작할 수 없습니다
page-cannot-start = Snakepit을 시작할 수 없습니다: { $fault }
page-stopped = Snakepit이 멈췄습니다. 페이지를 새로 고치세요.
error-no-korean-font = 이 컴퓨터에 한글 글꼴이 없습니다. Debian과 Ubuntu에서는 fonts-nanum 패키지를 설치하세요.
translation-load-failed = 번역({ $language })을 불러오지 못했습니다. 다시 시도하려면 언어를 다시 선택하세요.
error-ladder = 래더를 볼 수 없음
error-out-of-room = 방에서 나왔습니다
announcement = 서버 공지

## The connection

address-scheme = 주소는 http://, https:// 또는 호스트 이름으로 시작해야 합니다.
address-host = 호스트를 입력하세요. 예: example.org, 192.168.1.5, example.org:50051
address-port = 포트는 1부터 65535까지의 숫자여야 합니다.
password-control = 비밀번호에는 제어 문자를 쓸 수 없습니다.
failure-no-reason = 서버가 이유를 알려 주지 않았습니다.
failure-silent = 서버가 응답하지 않습니다.
failure-lost = 서버와의 연결이 끊어졌습니다.
failure-other-server = 이 주소에서 지금은 다른 서버가 응답합니다.
failure-unproven = 서버가 신원을 증명하지 못했습니다.
failure-too-old = 서버 버전이 오래되어 신원을 증명할 수 없습니다. 운영자에게 업데이트를 요청하세요.
failure-incomplete = 서버의 응답이 불완전합니다.
failure-not-running = 그 주소에서 실행 중인 서버가 없습니다.
failure-unknown-host = 그런 이름의 컴퓨터를 찾지 못했습니다.
failure-slow-lookup = 서버 이름을 조회하는 데 너무 오래 걸립니다.
failure-unreachable = 서버에 접속할 수 없습니다: { $cause }.
failure-not-snakepit = Snakepit 서버가 아닙니다.
failure-behind-proxy = 프록시는 응답하지만 그 뒤의 게임 서버가 응답하지 않습니다.
failure-http = 웹 서버나 프록시가 대신 응답합니다(HTTP 상태 { $status }).
failure-proxy-size = 요청이 서버의 프록시가 허용하는 크기를 넘습니다.
failure-proxy-rate = 서버의 프록시에 너무 많은 요청을 보냈습니다.
failure-other-protocol = 서버가 다른 프로토콜을 사용합니다. TLS 서버라면 주소를 https://로 시작하세요.
tls-needed = 이 서버는 TLS를 쓰므로 주소가 https://로 시작해야 합니다.
tls-not-spoken = 이 서버는 TLS를 쓰지 않으므로 주소에서 https://를 빼야 합니다.
tls-untrusted = 신뢰할 수 없는 인증서입니다. 사설 CA에는 --ca FILE 옵션이 필요합니다.
tls-wrong-name = 인증서가 다른 이름이나 주소용입니다.
tls-expired = 인증서가 만료되었거나 이 컴퓨터의 시계가 틀렸습니다.
tls-not-valid-yet = 인증서가 아직 유효하지 않거나 이 컴퓨터의 시계가 틀렸습니다.
tls-old-version = 인증서가 X.509 버전 1입니다. subjectAltName이 있는 버전 3이 필요합니다.
tls-authority = CA용으로 표시된 인증서(CA:TRUE)라서 --ca 옵션을 써도 서버에 쓸 수 없습니다. basicConstraints=CA:FALSE로 만든 인증서가 필요합니다.
tls-algorithm = 지원하지 않는 종류의 키나 서명입니다(예: P-521, SHA-1).
tls-other = 보안 연결을 맺지 못했습니다({ $cause }).

## Files

file-unreadable = { $path } 파일을 읽을 수 없습니다: { $cause }.
file-unreadable-here = { $path } 파일을 읽을 수 없습니다.
file-unwritable = { $path } 파일에 쓸 수 없습니다: { $cause }.
file-folder-unwritable = { $path } 폴더에 쓸 수 없습니다: { $cause }.
file-too-large = { $path } 파일이 너무 큽니다. 최대 { $mebibytes }MiB입니다.
file-replay-too-large = { $path } 파일이 리플레이 최대 크기({ $mebibytes }MiB)를 넘습니다.
file-map-too-large = { $path } 파일이 맵 최대 크기(1MiB)를 넘습니다.
file-download-refused = 브라우저가 다운로드를 거부했습니다.
draft-unkept = 작업 중인 내용을 { $path }에 보관할 수 없습니다: { $cause }.
draft-unkept-here = 이 브라우저에서는 작업 중인 내용을 보관할 수 없습니다.
settings-newer = { $path } 파일은 상위 버전의 Snakepit에서 만들어져 변경 사항이 저장되지 않습니다.
settings-damaged = 설정이 손상되어 기본값을 사용합니다.
settings-set-aside = 설정이 손상되어 기본값을 사용합니다. 이전 파일은 { $path }에 보관했습니다.
settings-unsaved = 설정을 { $path }에 저장할 수 없습니다: { $cause }.
settings-unsaved-newer = 설정을 { $path }에 저장할 수 없습니다. 상위 버전의 Snakepit에서 만든 파일입니다.
settings-unsaved-damaged = 설정을 { $path }에 저장할 수 없습니다. 파일이 손상되었고 옮길 수도 없습니다.
settings-unkept-here = 이 브라우저에서는 설정을 보관할 수 없습니다.
pictures-fault = { $fault } 기본 이미지를 대신 사용합니다.
pictures-broken = { $path } 파일은 올바른 PNG 이미지가 아닙니다: { $cause }.
pictures-too-wide = { $path } 파일은 { $width } x { $height }픽셀인데, 최대 크기는 { $limit } x { $limit }입니다.
pictures-too-large = { $path } 파일이 { $limit }MiB보다 큽니다.
pictures-not-a-file = { $path } 항목은 파일이 아닙니다.
pictures-missing = { $path } 파일이 없습니다. 이미지 번호는 0.png부터 빠짐없이 이어져야 합니다.
pictures-too-many = { $path } 폴더의 이미지가 { $limit }개를 넘습니다.
pictures-no-kinds = { $path } 폴더에 player나 bomb 같은 이미지 폴더가 없습니다.

## The host's powers

host-manage = 방 관리
host-title = 방 관리
host-room = 방
host-open = 열림
host-locked = 잠김
host-start = 시작
host-by-itself = 자동
host-when-i-say = 수동
host-only-in-lobby = 옵션과 봇은 대기실에서만 바꿀 수 있습니다.
host-add-bot = 봇 추가
host-remove = 내보내기
host-remove-name = { $name } 내보내기
host-remove-question = 방에서 내보낼까요?
host-remove-warning = 상대에게 알림이 가며, 이 방에 다시 들어올 수 없습니다.
host-no-name = 이름 없음
host-plays-next = 다음 참가
host-watching = 관전 중

## Bots' matches and the ladder

matches = 봇 경기
matches-advice = 이 서버에서 봇이 치른 경기입니다.
matches-filter = 봇 이름
matches-filter-hint = 봇 이름으로 찾기
matches-newer = 최근
matches-older = 이전
matches-none-yet = 아직 경기가 없습니다
matches-none-yet-advice = 봇이 방이나 래더에서 경기를 하면 여기에 나타납니다.
matches-none = 경기가 없습니다
matches-none-advice = 이 이름과 정확히 같은 봇은 경기한 적이 없습니다.
matches-watch = { $id }번 경기 보기
matches-turns = { $turns }턴
turn-number = { $turn }턴
ladder = 래더
ladder-matches = 경기 목록
ladder-match = { $number }번째 경기
ladder-next = 다음까지 { $seconds }초
ladder-waiting = 경기를 기다리는 중…
ladder-voided = 무효: 봇의 연결이 끊겼습니다
ladder-rated = 반영된 경기: { $count }
ladder-scale = Elo, 95% 오차 범위
ladder-empty = 아직 참가한 봇이 없습니다.
ladder-page = { $first }–{ $last } / { $count }
ladder-row = { $rank }위: { $name }, 레이팅 { $rating }
ladder-played = 경기
ladder-won = 승
ladder-drawn = 무
ladder-late = 지연
ladder-errors = 오류
ladder-offline = 오프라인
answers-copy = 요청 복사
answers-copied = { $turn }턴에 { $name }에게 보낸 요청을 복사했습니다.
answers-not-copied = 복사하지 못했습니다. { $cause }
answers-out = { $name } 님은 탈락해서 { $turn }턴에 요청을 받지 않았습니다.
answers-not-asked = 요청 없음
answers-no-move = 이동 없음
answers-up = 이동: 위
answers-right = 이동: 오른쪽
answers-down = 이동: 아래
answers-left = 이동: 왼쪽
review-last-chance = 마지막 기회: { $turn }턴
review-escape = { $name } 님은 { $played } 갔고, 그 뒤로는 패배를 피할 수 없었습니다. { $better } 갔다면 피할 수 있었습니다.
review-guess = { $name } 님은 { $played } 갔고, 그 뒤로는 패배를 피할 수 없었습니다. { $better } 갔다면 피했겠지만, 운에 맡긴 선택입니다.
review-no-chance = { $name } 님은 패배를 피할 방법이 없었습니다.
review-failed = 게임을 분석하지 못했습니다. { $cause }
review-up = 위로
review-right = 오른쪽으로
review-down = 아래로
review-left = 왼쪽으로

## Sent by the server: the games

mode-classic = 클래식
mode-classic-summary = 과일을 먹고 길어지세요. 내 꼬리는 조심!
mode-classic-guide = 과일은 빨리 먹을수록 점수가 높습니다. 내 몸과 막힌 가장자리를 피하세요.
mode-classic-help =
    뱀을 과일 쪽으로 움직이세요. 방향을 고르기 전에는 아무것도 움직이지 않고, 한번 출발한 뱀은 멈추지 않습니다. 바로 뒤로 돌 수는 없습니다.

    과일을 하나 먹을 때마다 한 칸씩 길어집니다. 과일은 처음에 100점이고 턴마다 2점씩, 10점까지 줄어드니 서두르세요. 필드에는 과일이 최대 세 개까지 놓입니다.

    필드를 벗어나거나 자기 몸에 부딪히면 게임이 끝납니다. 필드를 가득 채우면 승리합니다. 도중에 끝내도 점수는 인정됩니다.

    장애물을 켜면 필드에 블록이 놓이고, 부딪히면 게임이 끝납니다.

    과제를 켜면 가끔 표시가 나타납니다. 턴이 다 지나기 전에 표시 하나를 지나가거나, 첫 표시부터 마지막 표시까지 벗어나지 않고 길을 따라가세요. 성공하면 점수를 얻고 몸이 길어집니다. 놓쳐도 손해는 없습니다.

    가장자리가 통과이면 반대쪽으로 나옵니다. 잔치에서는 과일이 늘 다섯 개입니다. 가속은 느리게 시작해 한 칸 자랄 때마다 빨라집니다.
mode-stages = 스테이지
mode-stages-summary = 맵마다 먹이, 독, 게이트 미션을 달성하세요.
mode-stages-guide = 목표를 모두 달성하세요. +를 먹으면 자랍니다. 게이트는 길이 8부터. 뒤로 꺾지 마세요.
mode-stages-help =
    스테이지마다 목표가 네 개인 미션이 있습니다. 도달할 길이, 먹어야 할 먹이와 독, 통과할 게이트 수입니다. 한번 달성한 목표는 그대로 유지됩니다. 넷을 모두 달성하면 스테이지 클리어, 모든 스테이지를 클리어하면 승리입니다.

    초록색 먹이는 몸을 한 칸 늘리고, 빨간색 독은 한 칸 줄입니다. 아이템은 5초마다 자리를 옮깁니다.

    길이가 7을 넘으면 벽에 게이트 두 개가 열립니다. 한쪽으로 들어가면 다른 쪽으로 나옵니다. 바깥 벽에서는 안쪽으로, 안쪽 벽에서는 막혀 있지 않으면 가던 방향으로 나옵니다. 게이트는 10초마다, 그리고 통과한 뒤에 옮겨지지만 지나가는 동안에는 그대로입니다.

    벽이나 자기 몸에 부딪히거나, 바로 뒤로 꺾거나, 독 때문에 길이가 3보다 짧아지면 게임이 끝납니다.

    아이템과 게이트는 목표를 채울 때까지 점수를 줍니다. 스테이지는 빨리 클리어할수록 점수가 높습니다.

    스테이지마다 별을 세 개까지 얻을 수 있고, 도달한 스테이지는 따로 플레이할 수 있습니다. 코스와 각 스테이지에는 순위표가 따로 있습니다. 맵 편집기에서 맵을 그려 공유할 수도 있습니다.
mode-arena = 아레나
mode-arena-summary = 한 필드에서 친구와 봇보다 오래 살아남으세요.
mode-arena-guide = 마지막까지 살아남으세요. 계속 먹고, 정면충돌은 피하세요.
mode-arena-play-on = 계속 플레이해서 더 길어지세요.
mode-arena-help =
    최대 26마리의 뱀이 한 필드에서 동시에 움직입니다. 마지막까지 살아남으면 승리합니다. 마지막 뱀들이 함께 죽거나 2,000턴이 되면 가장 긴 뱀이 이기고, 길이가 같으면 비깁니다.

    필드를 벗어나거나 자신을 포함한 어떤 뱀에든 부딪히면 죽습니다. 머리끼리 부딪히면 둘 다 죽습니다. 바로 뒤로 돌 수는 없습니다.

    과일을 먹으면 길어지고, 길이가 곧 점수입니다. 계속 드세요. 너무 오래 굶으면 경고를 받은 뒤 굶어 죽습니다.

    좁아지는 필드는 가장자리부터 한 겹씩 벽으로 바뀌며, 줄무늬가 먼저 알려 줍니다. 머리가 벽에 깔리면 죽고, 몸이 깔리면 잘리지만 점수는 줄지 않습니다.

    난투는 금세 좁아지는 작은 필드에서 벌이는 빠른 경기입니다. 대시로 한 번에 두 칸을 움직여 상대의 길을 막으세요. 대시하면 길이가 1 줄고, 길이가 3이면 대시할 수 없습니다. 죽은 뱀은 과일로 변하고, 정면충돌에서는 더 긴 뱀이 살아남습니다. 과일은 10점, 내게 부딪힌 뱀은 한 마리에 50점, 승리는 100점입니다.

    이긴 뒤에도 계속 플레이해 더 길어질 수 있습니다. 빈자리는 봇이 채우고, 관전자는 우승자에게 칩을 걸 수 있습니다.
mode-bomber = 봄버
mode-bomber-summary = 상자를 터뜨리고 적을 물리친 뒤 출구를 찾으세요.
mode-bomber-guide = 적을 모두 없애고 상자 밑의 출구를 찾으세요. 불길은 조심!
mode-bomber-help =
    적을 모두 물리치고, 상자 밑에 숨은 출구를 찾아 들어가세요. 적이 하나라도 살아 있으면 출구는 열리지 않습니다.

    방향키를 누르고 있는 동안 걷고, 폭탄은 한 번에 하나씩 놓을 수 있습니다. 폭탄을 놓았으면 두 칸 떨어지거나 모퉁이 뒤로 숨으세요. 곧 그 칸과 이웃한 네 칸에 불길이 일어납니다. 불길은 상자와 적, 그리고 나까지 없앱니다. 적에게 닿아도 죽지만, 적은 폭탄을 지나가지 못합니다.

    적은 100점, 상자는 10점입니다. 탈출하면 500점을 받고, 빠를수록 최대 1,500점을 더 받습니다.

    캠페인은 열 개 층으로 이루어지며, 목숨 세 개를 친구들과 함께 씁니다. 상자에서 얻은 아이템은 계속 유지되고, 세 층마다 추가 목숨이 숨어 있습니다. 목숨을 잃으면 가장 최근에 얻은 아이템도 잃습니다. 빨간 추격자는 나를 보면 달려들고, 유령은 상자를 통과합니다. 적을 모두 물리치면 출구가 숨은 상자에 깃발이 표시됩니다.

    혼자 할 때는 언제든 저장할 수 있습니다. 불러오면 다른 안전한 칸에서 시작합니다. 최대 네 명이 한 맵에서 폭탄을 하나씩 가지고 함께 할 수 있으며, 탈출한 사람은 모두 승리합니다.
mode-versus = 대전
mode-versus-summary = 폭탄으로 친구와 봇을 가두세요.
mode-versus-guide = 상자에서 아이템을 얻고, 상대를 가두고, 끝까지 살아남으세요.
mode-versus-help =
    최대 8명이 한 맵에서 폭탄을 놓습니다. 마지막까지 살아남으면 그 라운드를 이기고, 정해진 승수를 먼저 채우면 경기에서 이깁니다.

    불길은 네 방향으로 뻗어 방향마다 첫 번째 상자를 부수고, 닿은 폭탄을 모두 터뜨립니다. 모퉁이 뒤에 숨으세요. 다른 플레이어는 통과할 수 있지만 폭탄은 통과할 수 없습니다.

    어떤 상자에는 아이템이 숨어 있습니다. 폭탄 추가, 화력 증가, 속도 증가, 그리고 부딪친 폭탄을 차 내는 장화입니다. 90초가 지나면 가장자리부터 그림자 위로 벽이 떨어집니다.

    라운드 승리는 100점, 상대 처치는 50점입니다. 자신이나 팀원을 터뜨리면 50점을 잃습니다.

    팀전에서는 앞쪽 절반의 자리가 나머지와 겨룹니다. 빈자리는 봇이 채웁니다.
mode-league = 리그
mode-league-summary = 작은 필드에서 봇과 수 싸움을 벌이세요.
mode-league-guide = 끝까지 살아남으세요. 먹으면 체력이 찹니다. 정면충돌은 긴 쪽이 이깁니다.
mode-league-help =
    최대 16마리의 뱀이 Battlesnake 규칙에 따라 작은 필드에서 겨룹니다. 모두 동시에 움직이고, 마지막까지 살아남으면 승리합니다. 살아남은 턴 수가 점수입니다.

    한 칸에 똬리를 튼 채 시작하며, 방향을 고르지 않으면 위로 갑니다. 체력은 100이고 턴마다 1씩 줄어듭니다. 먹이를 먹으면 체력이 다시 차고 몸이 길어집니다.

    체력이 바닥나거나, 필드를 벗어나거나, 몸통에 부딪히면 죽습니다. 머리끼리 만나면 긴 뱀이 살아남고, 길이가 같으면 둘 다 죽습니다.

    솔로는 아무도 남지 않을 때까지 계속됩니다. 통과에서는 가장자리가 반대쪽으로 이어집니다. 보아뱀에서는 모두가 턴마다 자라고 아무도 굶지 않습니다. 로열에서는 가장자리부터 위험 지대가 퍼지며, 머리가 그 안에 있는 턴마다 체력이 깎입니다.

    빈자리는 봇이 채웁니다. 5,000턴에 이른 경기는 무승부입니다.
label-classic-length = 길이
label-stages-length = 길이
label-arena-length = 길이
label-arena-action = 대시
label-bomber-length = 파괴
label-bomber-action = 폭탄
label-bomber-restart = 새 맵
label-versus-length = 라운드
label-versus-action = 폭탄
label-league-length = 길이

## Sent by the server: options and counters

option-speed = 속도
choice-speed-slow = 느림
choice-speed-normal = 보통
choice-speed-fast = 빠름
choice-speed-rising = 가속
choice-speed-turbo = 터보
option-obstacles = 장애물
choice-obstacles-off = 끔
choice-obstacles-on = 켬
option-tasks = 과제
choice-tasks-off = 끔
choice-tasks-on = 켬
option-edges = 가장자리
choice-edges-deadly = 막힘
choice-edges-wrap = 통과
option-size = 크기
choice-size-small = 작게
choice-size-normal = 보통
choice-size-medium = 중간
choice-size-large = 크게
option-fruit = 과일
choice-fruit-normal = 보통
choice-fruit-feast = 잔치
option-course = 코스
choice-course-main = 오리지널
choice-course-main-folder = 기본
choice-course-meadows = 초원
choice-course-corridors = 회랑
choice-course-islands = 섬
choice-course-trials = 시련
choice-course-own = 내 맵
option-style = 방식
choice-style-brawl = 난투
choice-style-plain = 일반
option-compact = 작은 필드
choice-compact-auto = 자동
choice-compact-on = 켬
choice-compact-off = 끔
option-field = 필드
choice-field-closing = 좁아짐
choice-field-fixed = 고정
option-floors = 층
choice-floors-single = 한 층
choice-floors-campaign = 캠페인
option-difficulty = 난이도
choice-difficulty-easy = 쉬움
choice-difficulty-normal = 보통
choice-difficulty-hard = 어려움
option-wins = 필요 승수
option-teams = 팀전
choice-teams-off = 끔
choice-teams-two = 두 팀
option-rules = 규칙
choice-rules-standard = 표준
choice-rules-solo = 솔로
choice-rules-wrapped = 통과
choice-rules-constrictor = 보아뱀
choice-rules-royale = 로열
choice-rules-wrapped_constrictor = 통과 보아뱀
counter-lead = 점수 차
counter-tasks_done = 성공한 과제
counter-task_turns-mark = 표시까지 남은 턴
counter-task_turns-path = 길 완주까지 남은 턴
counter-task_points = 과제 보상
counter-length = 길이
counter-growth = 먹이
counter-poison = 독
counter-gates = 게이트
counter-next_ring = 다음 축소까지
counter-lives = 목숨
counter-enemies = 남은 적
counter-bomb_ready = 폭탄 준비
counter-exit_open = 출구 열림
counter-walls = 벽 낙하까지
counter-hazard = 위험 지대 확대까지

## Sent by the server: the stages

map-garden = 정원
map-courtyard = 안뜰
map-chambers = 밀실
map-labyrinth = 미궁
map-clearing = 빈터
map-pond = 연못
map-two-fields = 두 들판
map-orchard = 과수원
map-crossroads = 갈림길
map-windmill = 풍차
map-racetrack = 경주로
map-switchback = 굽잇길
map-figure-eight = 8자 길
map-ribs = 갈비뼈
map-snail = 달팽이
map-old-town = 옛 도시
map-twins = 쌍둥이 섬
map-lagoon = 석호
map-four-winds = 네 바람
map-stepping-stones = 징검다리
map-atoll = 환초
map-archipelago = 군도
map-diet = 다이어트
map-keyhole = 열쇠 구멍
map-pantry = 곳간
map-diamond = 다이아몬드
map-thorns = 가시덤불
map-citadel = 성채

## Sent by the server: the badges

badge-fresh-picker = 싱싱한 수확
badge-fresh-picker-how = 80점 이상인 과일을 다섯 개 연속으로 먹으세요.
badge-landlord = 땅 부자
badge-landlord-how = 필드의 4분의 1을 채우세요.
badge-tail-chaser = 꼬리잡기
badge-tail-chaser-how = 길이 8 이상일 때 꼬리가 막 떠나는 칸으로 들어가세요.
badge-errand-runner = 심부름꾼
badge-errand-runner-how = 과제를 켜고 과제 세 개를 연속으로 완료하세요.
badge-shortcut = 지름길
badge-shortcut-how = 가장자리를 통과로 설정하고, 가장자리를 넘은 뒤 세 걸음 안에 80점 이상인 과일을 먹으세요.
badge-commuter = 출퇴근
badge-commuter-how = 20걸음 안에 게이트를 두 번 통과하세요.
badge-quick-bites = 폭풍 흡입
badge-quick-bites-how = 다섯 걸음 안에 아이템 세 개를 먹으세요.
badge-close-call = 구사일생
badge-close-call-how = 독 때문에 길이가 3이 된 뒤 스테이지를 클리어하세요.
badge-grand-tour = 완주
badge-grand-tour-how = 코스 전체를 한 번에 클리어하세요.
badge-roadblock = 바리케이드
badge-roadblock-how = 한 경기에서 뱀 두 마리가 내게 부딪히게 하세요.
badge-cut-off = 끼어들기
badge-cut-off-how = 난투에서 대시 직후에 뱀이 내게 부딪히게 하세요.
badge-heavyweight = 헤비급
badge-heavyweight-how = 난투에서 더 긴 몸으로 정면충돌에서 살아남으세요.
badge-scavenger = 청소부
badge-scavenger-how = 난투에서 죽은 뱀이 남긴 과일을 다섯 개 먹으세요.
badge-two-birds = 일석이조
badge-two-birds-how = 폭탄 하나로 적 둘을 물리치세요.
badge-chain-reaction = 연쇄 폭발
badge-chain-reaction-how = 캠페인에서 내 폭탄으로 다른 내 폭탄을 터뜨리세요.
badge-exorcist = 퇴마사
badge-exorcist-how = 캠페인에서 상자 안에 있는 유령을 물리치세요.
badge-sure-footed = 무결점
badge-sure-footed-how = 캠페인에서 목숨을 잃지 않고 네 층을 연속으로 클리어하세요.
badge-special-delivery = 특급 배송
badge-special-delivery-how = 발로 찬 폭탄으로 라운드를 이기세요.
badge-fully-loaded = 완전 무장
badge-fully-loaded-how = 네 종류의 아이템을 동시에 모두 가지세요.
badge-last-refuge = 최후의 피난처
badge-last-refuge-how = 벽이 15초 이상 떨어진 라운드에서 이기세요.
badge-comeback = 대역전
badge-comeback-how = 한 라운드도 못 이긴 채 상대가 승리까지 한 라운드만 남긴 경기를 뒤집으세요.
badge-running-on-empty = 마지막 힘
badge-running-on-empty-how = 체력이 10 미만일 때 승리하세요.
badge-head-hunter = 박치기왕
badge-head-hunter-how = 한 경기에서 정면충돌을 두 번 이기세요.
badge-giant-slayer = 거인 사냥꾼
badge-giant-slayer-how = 나보다 세 칸 이상 긴 뱀이 내게 부딪히게 하세요.

## Sent by the server: what was wrong with a bot's answer

bot_fault-timeout = 제시간에 응답이 오지 않았습니다.
bot_fault-connection = 연결에 실패했습니다.
bot_fault-redirect = 응답이 리디렉션이어서 따르지 않았습니다.
bot_fault-status = 응답 상태가 200이 아니었습니다.
bot_fault-too_long = 응답이 64KiB를 넘었습니다.
bot_fault-bad_json = 응답이 올바른 JSON이 아니었습니다.
bot_fault-bad_move = 응답에 올바른 이동이 없었습니다.

## Sent by the server: why a game ended

server-ending_finished = 게임을 끝냈습니다.
server-ending_abandoned = 너무 오래 자리를 비웠습니다.
server-ending_turn_limit = 마지막 턴에 도달했습니다.
server-ending_server_stopped = 서버가 게임을 종료했습니다.
server-ending_left_field = 필드 밖으로 나갔습니다.
server-ending_hit_self = 자기 몸에 부딪혔습니다.
server-ending_hit_block = 블록에 부딪혔습니다.
server-ending_hit_wall = 벽에 부딪혔습니다.
server-ending_hit_snake_by = { $other } 님에게 부딪혔습니다.
server-ending_hit_snake = 다른 뱀에 부딪혔습니다.
server-ending_head_on_by = { $other } 님과 정면충돌했습니다.
server-ending_head_on = 다른 뱀과 정면충돌했습니다.
server-ending_reversed = 바로 뒤로 꺾었습니다.
server-ending_too_short = 독 때문에 너무 짧아졌습니다.
server-ending_starved = 너무 오래 굶었습니다.
server-ending_hazard = 위험 지대에서 체력이 바닥났습니다.
server-ending_filled_field = 필드를 가득 채웠습니다.
server-ending_cleared_stages = 모든 스테이지를 클리어했습니다.
server-ending_cleared_stage = 스테이지 { $number }/{ $count } 클리어했습니다.
server-ending_cleared_map = 스테이지를 클리어했습니다.
server-ending_retired = 다른 모든 뱀보다 오래 살아남았습니다.
server-ending_outlasted = 마지막까지 살아남아 경기에서 이겼습니다.
server-ending_burned_by = { $other } 님의 폭탄에 당했습니다.
server-ending_burned = 폭발에 휘말렸습니다.
server-ending_caught = 적에게 잡혔습니다.
server-ending_escaped = 출구에 도착했습니다.
server-ending_crushed = 좁혀 오는 벽에 깔렸습니다.
server-ending_own_bomb = 자기 폭탄에 당했습니다.
server-ending_won_match = 경기에서 이겼습니다.
server-ending_last_round = 마지막 라운드가 끝났습니다.
fate-finished = { $name } 님이 도중에 끝냈습니다
fate-removed = { $name } 님을 방장이 내보냈습니다
fate-abandoned = { $name } 님이 게임을 떠났습니다
fate-turn_limit = { $name } 님이 끝까지 버텼습니다
fate-server_stopped = { $name } 님의 게임을 서버가 중지했습니다
fate-left_field = { $name } 님이 필드를 벗어났습니다
fate-hit_self = { $name } 님이 자기 몸을 물었습니다
fate-hit_block = { $name } 님이 블록에 부딪혔습니다
fate-hit_wall = { $name } 님이 벽에 부딪혔습니다
fate-hit_snake_by = { $name } 님이 { $other } 님에게 부딪혔습니다
fate-hit_snake = { $name } 님이 뱀에 부딪혔습니다
fate-head_on_by = { $name } 님이 { $other } 님과 정면충돌했습니다
fate-head_on = { $name } 님이 정면충돌했습니다
fate-reversed = { $name } 님이 바로 뒤로 꺾었습니다
fate-too_short = { $name } 님이 독에 당했습니다
fate-starved = { $name } 님이 굶어 죽었습니다
fate-hazard = { $name } 님이 위험 지대에서 쓰러졌습니다
fate-filled_field = { $name } 님이 필드를 가득 채웠습니다
fate-cleared_stages = { $name } 님이 모든 스테이지를 클리어했습니다
fate-cleared_stages_one = { $name } 님이 스테이지를 클리어했습니다
fate-retired = { $name } 님이 이기고 물러났습니다
fate-outlasted = { $name } 님이 경기에서 이겼습니다
fate-burned_by = { $name } 님이 { $other } 님의 폭탄에 당했습니다
fate-burned = { $name } 님이 폭발에 휘말렸습니다
fate-caught = { $name } 님이 적에게 잡혔습니다
fate-escaped = { $name } 님이 출구에 도착했습니다
fate-crushed = { $name } 님이 벽에 깔렸습니다
fate-own_bomb = { $name } 님이 자폭했습니다
fate-won_match = { $name } 님이 경기에서 이겼습니다
fate-last_round = { $name } 님이 마지막 라운드에서 살아남았습니다
knockout-finished = 도중 종료
knockout-removed = 강제 퇴장
knockout-abandoned = 게임을 떠남
knockout-burned_by = { $other } 님에게 당함
knockout-burned = 폭발에 당함
knockout-crushed = 벽에 깔림
knockout-own_bomb = 자폭
unranked-outside_top_ten = 이번에는 TOP 10에 들지 못했습니다.
unranked-no_points = 점수를 얻지 못한 게임은 순위에 오르지 않습니다.
unranked-chosen_seed = 시드를 지정한 게임은 순위에 오르지 않습니다.
unranked-loaded_save = 불러온 게임은 순위에 오르지 않습니다.
unranked-bot = 봇의 게임은 순위에 오르지 않습니다.
unranked-race = 기록 도전은 순위에 오르지 않습니다.
unranked-practice = 연습은 순위에 오르지 않습니다.
unranked-own_map = 직접 만든 맵의 게임은 순위에 오르지 않습니다.
unranked-not_cleared = 공유 맵은 클리어한 게임만 순위에 오릅니다.
unranked-earlier_day = 지난 날짜의 게임은 순위에 오르지 않습니다.
unranked-day_closed = 그날의 TOP 10이 마감되어 이 게임은 순위에 오르지 않습니다.
unranked-lockstep = 턴 동기화 게임은 순위에 오르지 않습니다.
unranked-unrecorded = 기록하지 않는 게임은 순위에 오르지 않습니다.
unranked-too_fast = 이 서버는 제 속도보다 훨씬 빠르게 진행된 게임을 순위에 올리지 않습니다.
unranked-too_slow = 이 서버는 제 속도보다 훨씬 느리게 진행된 게임을 순위에 올리지 않습니다.
unranked-after_removal = 방장이 플레이어를 내보낸 경기는 순위에 오르지 않습니다.
unranked-outdone = 오늘의 내 최고 기록을 넘지 못했습니다.
unranked-pending = 결과가 아직 저장되지 않았습니다. 서버가 계속 시도합니다.

## Sent by the server: refusals and errors

server-tls_required = 이 서버는 TLS를 쓰므로 주소가 https://로 시작해야 합니다.
server-foreign_origin = 브라우저에서는 이 서버의 페이지만 서버를 호출할 수 있습니다.
server-foreign_host = 브라우저에서는 IP 주소로 이 서버에 접속해야 합니다.
server-password_needed = 이 서버에는 비밀번호가 필요합니다.
server-wrong_password = 비밀번호가 틀렸습니다.
server-banned = { $until } UTC까지 이 서버에서 차단되었습니다. { $reason }
server-banned_for_good = 이 서버에서 영구 차단되었습니다. { $reason }
server-malformed_message = 요청이 이 호출에 맞는 protobuf 메시지가 아닙니다.
server-message_too_large = 메시지가 너무 큽니다. 최대 { $limit }바이트입니다.
server-call_too_slow = 호출이 1분 넘게 걸렸습니다.
server-client_silent = 클라이언트가 { $seconds }초 동안 응답하지 않았습니다.
server-client_gone = 클라이언트 쪽 스트림이 끊어졌습니다.
server-first_message_needs_game = 스트림의 첫 메시지에는 게임 토큰이 필요합니다.
server-first_message_needs_ticket = 스트림의 첫 메시지에는 티켓 토큰이 필요합니다.
server-stream_replaced = 이 게임이 새 연결에서 열렸습니다. 다른 창이나 기기에서 접속했을 수 있습니다.
server-address_limit =
    IP 주소당 동시 한도({ $limit })에 도달했습니다: { $resource ->
        [connections] 연결 수
        [streams] 스트림 수
        [games] 게임 수
        [rooms] 방 수
        [tickets] 방 참가 수
        [replay_calls] 리플레이 요청 수
       *[memory_bytes] 메모리(MiB)
    }.
server-server_limit =
    서버가 가득 차 한도({ $limit })에 도달했습니다: { $resource ->
        [connections] 연결 수
        [streams] 스트림 수
        [games] 게임 수
        [rooms] 방 수
        [tickets] 방 참가 수
        [replay_calls] 리플레이 요청 수
       *[memory_bytes] 메모리(MiB)
    }.
server-request_rate = 요청이 너무 많습니다. IP 주소당 1초에 { $limit }번까지 가능합니다.
server-input_rate = 한 스트림에서 초당 최대 { $limit }번 입력할 수 있습니다.
server-reaction_rate = 반응을 너무 자주 보냈습니다. 잠시 기다리세요.
server-save_rate = IP 주소당 한 시간에 새 플레이어 { $limit }명까지만 게임을 저장할 수 있습니다.
server-write_rate = IP 주소당 한 시간에 최대 { $limit }MiB까지 저장할 수 있습니다. 잠시 후 다시 시도하세요.
server-cpu_share = 한 IP 주소의 경기는 CPU 코어의 { $percent }%까지만 쓸 수 있습니다.
server-too_many_pending_results = 지금은 서버가 결과를 저장할 수 없어 새 게임을 시작하지 않습니다.
server-too_many_saves = 서버에 새로 저장할 공간이 없습니다. 최대 { $limit }개를 보관합니다.
server-too_many_own_maps = IP 주소당 맵을 { $limit }개까지 공유할 수 있습니다. 30일 동안 아무도 플레이하지 않은 맵은 새 맵에 자리를 내줍니다.
server-too_many_shared_maps = 서버에 맵을 더 공유할 공간이 없습니다. 최대 { $limit }개를 보관합니다.
server-name_too_long = 이름은 최대 { $limit }자입니다.
server-name_has_control = 이름에는 제어 문자나 방향 전환 문자(U+{ $code })를 쓸 수 없습니다.
server-name_invisible = 이름에는 보이는 글자가 하나 이상 있어야 합니다.
server-bad_key_length = 플레이어 키는 16바이트에서 128바이트여야 합니다(현재 { $bytes }바이트).
server-unknown_colour = 색 번호는 1부터 { $last }까지입니다(현재 { $number }).
server-bad_transfer_code = 링크가 불완전하거나 다른 서버의 링크입니다.
server-transfer_expired = 링크가 만료되었습니다. 다른 기기에서 새로 만드세요.
server-bad_setup = { $problem }
server-needs_client_clock = { $title } 게임은 클라이언트 시계로 진행됩니다. GameService를 쓰세요.
server-needs_server_clock = { $title } 게임은 서버 시계로 진행됩니다. RoomService를 쓰세요.
server-bad_player_count = { $title } 게임은 { $min }명에서 { $max }명까지입니다. { $wanted }명은 안 됩니다.
server-unknown_bot_strength = 알 수 없는 봇 실력입니다: { $number }.
server-unknown_reaction = 알 수 없는 반응입니다: { $number }.
server-not_raceable = { $title } 게임의 기록에는 도전할 수 없습니다.
server-stage_not_reached = 스테이지 { $stage }에 도달해야 따로 플레이할 수 있습니다. 지금은 스테이지 { $reached }까지 도달했습니다.
server-unplayable_map = 플레이할 수 없는 맵입니다. { $line }행 { $column }열: { $problem }.
server-unknown_shared_map = 이 서버에 없는 맵입니다. 링크가 잘못되었거나 맵이 삭제되었을 수 있습니다.
server-map_removed = 서버 운영자가 이 맵을 삭제했습니다.
server-bad_day = 날짜는 `today` 또는 2027-01-31 같은 형식이어야 합니다.
server-day_not_begun = { $day }의 게임은 아직 공개되지 않았습니다. 오늘은 UTC 기준 { $today }입니다.
server-unknown_period = { $number }번 기간은 없습니다.
server-no_daily_game = 오늘의 게임은 실행 중인 서버에만 있습니다.
server-unknown_direction = 알 수 없는 방향입니다: { $number }.
server-keys_are_tapped = 이 모드는 키를 눌렀다 떼는 방식입니다. `held`나 `action` 대신 `direction`을 보내세요.
server-keys_are_held = 이 모드는 키를 누르고 있는 방식입니다. `direction` 대신 `held`와 `action`을 보내세요.
server-input_refused = { $problem }
server-input_queue_full = 이미 방향 두 개가 대기 중입니다.
server-nothing_to_steer = 지금은 조종할 대상이 없습니다.
server-wrong_turn = 지금은 { $given }턴이 아니라 { $present }턴입니다.
server-turn_too_far_ahead = 지금은 { $present }턴이며, { $given }턴은 { $limit }턴 넘게 앞서 있습니다.
server-unknown_game_token = 이 토큰에 해당하는 게임이 없습니다.
server-unrecorded_game_gone = 기록하지 않는 이 게임은 이미 끝났거나 서버가 중지되었습니다.
server-unknown_room_token = 이 토큰에 해당하는 방이 없습니다.
server-unknown_code = 이 코드에 해당하는 방이 없습니다.
server-unknown_unfinished_game = 이 플레이어의 진행 중인 게임 가운데 해당 게임을 찾을 수 없습니다.
server-seats_taken = 방이 가득 찼습니다({ $seats }/{ $seats }명). 관전은 할 수 있습니다.
server-too_many_spectators = 방에 관전 자리가 더 없습니다.
server-only_host_starts = 방장만 경기를 시작할 수 있습니다.
server-only_players_restart = 플레이어나 방장만 다음 경기를 요청할 수 있습니다.
server-closed_by_owner = 서버 운영자가 이 방을 닫았습니다.
server-nobody_came_back = 경기가 중단된 뒤 아무도 돌아오지 않았습니다.
server-damaged_room = 방을 복원할 수 없습니다: { $problem }
server-newer_room = 상위 버전의 서버가 저장한 방입니다.
server-match_begun = 경기가 이미 시작되었습니다.
server-match_running = 경기가 아직 진행 중입니다.
server-no_seat = 참가 중인 경기가 없습니다.
server-pause_needs_alone = 혼자 하는 게임이나 한 화면에서 하는 비공개 경기만 멈출 수 있습니다.
server-lockstep_needs_private = 비공개 방만 턴 동기화로 진행할 수 있습니다.
server-bad_turn_timeout = 턴 제한 시간은 턴 동기화 방에만 쓸 수 있으며 { $least_ms }ms에서 { $most_ms }ms까지입니다.
server-only_host_changes = 방장만 방 설정을 바꿀 수 있습니다.
server-only_host_removes = 방장만 다른 사람을 내보낼 수 있습니다.
server-only_between_matches = 옵션과 봇은 대기실이 있는 방에서 경기 사이에만 바꿀 수 있습니다.
server-no_bots_in_mode = { $title } 게임은 봇과 겨루지 않습니다.
server-too_many_bots = 이 방의 정원은 봇을 포함해 { $seats }명입니다.
server-too_few_players = 경기에는 최소 { $min }명이 필요합니다. 봇을 추가하거나 다른 사람을 기다리세요.
server-unknown_member = 그 참가자는 방에 없습니다.
server-host_removes_self = 자신을 내보낼 수는 없습니다. 대신 방을 나가세요.
server-removed = 방장이 방에서 내보냈습니다.
server-room_locked = 방장이 방을 잠갔습니다.
server-seats_of_address = 공개 방에는 IP 주소당 최대 { $limit }명까지 참가할 수 있습니다. 비공개 방에는 제한이 없습니다.
server-nothing_to_bet_on = 이 모드에는 칩을 걸 우승자가 없습니다.
server-bets_closed = 칩은 카운트다운 중에만 걸 수 있습니다.
server-only_spectators_bet = 관전자만 칩을 걸 수 있습니다.
server-unknown_seat = 경기에 { $seat }번 자리는 없습니다.
server-bad_stake = 칩은 1개부터 가진 { $available }개까지 걸 수 있습니다. { $stake }개는 안 됩니다.
server-not_saveable = { $title } 게임은 저장할 수 없습니다.
server-save_unrecorded = 기록하지 않는 게임은 저장할 수 없습니다.
server-save_needs_alone = 혼자 하는 게임만 저장할 수 있습니다.
server-save_needs_key = 저장하려면 플레이어 키가 필요한데, 이 게임은 키 없이 시작되었습니다.
server-save_after_end = 게임이 끝나 저장할 것이 없습니다.
server-saved_too_often = 저장과 불러오기를 너무 많이 해서 더 저장할 수 없습니다. 마지막 저장은 유지됩니다.
server-no_save = 아직 저장한 게임이 없습니다.
server-damaged_save = 저장한 게임을 불러올 수 없습니다. { $problem }
server-no_replay_source = 기록, 파일, 데모 중 하나를 지정하세요.
server-unknown_result = { $id }번 기록이 없습니다.
server-unknown_replay = 열려 있는 리플레이가 아닙니다. 다시 여세요.
server-replay_still_secret = 아직 진행 중인 경기입니다. 끝나면 리플레이가 열립니다.
server-daily_run_still_secret = 다른 플레이어의 오늘의 게임은 하루가 끝나야 보거나 도전할 수 있습니다.
server-replay_too_short = 리플레이는 { $turn }턴보다 앞선 { $last }턴에서 끝납니다.
server-replay_file_too_large = 리플레이 파일은 최대 { $mib }MiB입니다.
server-bad_replay_file = { $problem }
server-not_for_http_bots = HTTP 봇은 { $title } 게임을 할 수 없습니다.
server-not_on_board = { $turn }턴에 { $seat }번 자리의 뱀은 필드에 없습니다.
server-not_an_entrant = 이 대회에는 다음 이름만 참가할 수 있습니다: { $names }.
server-not_in_tournament = 대회 서버이므로 QuickJoin, JoinRoom, Attend, PlayAgain, LeaveRoom만 받습니다.
server-tournament_over = 대회가 끝났습니다.
server-no_ladder = 이 서버에는 래더가 없습니다.
server-ladder_closed = 이 래더는 닫혀 있습니다. 서버 운영자만 봇을 추가할 수 있습니다.
server-ladder_needs_bot = 이름과 플레이어 키가 있는 봇만 래더에 참가할 수 있습니다.
server-ladder_name_taken = 래더에 같은 이름의 봇이 이미 있습니다: { $name }. 다른 이름을 선택하세요.
server-ladder_full = 래더에 봇을 더 추가할 수 없습니다. 한도는 { $limit }개입니다.
server-ladder_entries_of_address = 래더에는 IP 주소당 최대 { $limit }개의 봇을 등록할 수 있습니다.
server-removed_from_ladder = 서버 운영자가 이 봇을 래더에서 삭제했습니다.
server-not_on_ladder = 래더의 봇은 Attend, PlayAgain, LeaveRoom만 호출할 수 있습니다.
server-bad_name_in_replay_file = 리플레이를 재생할 수 없습니다. 쓸 수 없는 플레이어 이름이 들어 있습니다.
server-damaged_recording = { $problem }
server-shutting_down = 서버가 종료되는 중입니다.
server-database = 지금은 서버의 데이터베이스를 쓸 수 없습니다: { $cause }.
server-not_stored_yet = 적용되었지만 아직 저장되지 않아, 서버가 중단되면 취소됩니다.
server-taken_over = 다른 곳에서 이 게임을 이어서 하고 있습니다.
server-held_elsewhere = 다른 프로세스가 게임을 쓰고 있거나 디스크를 기다리는 중입니다. 다시 시도하세요.
server-panicked = 서버에서 게임에 오류가 나 중지되었습니다.
server-owner_unknown = 데이터베이스에 연결할 수 없어 서버가 게임을 찾지 못합니다. 다시 시도하세요.
server-lease_in_doubt = 게임을 다른 서버 노드로 옮기는 중입니다. 다시 시도하세요.
server-node_unreachable = 이 게임을 실행 중인 서버 노드에 접속할 수 없습니다. 다시 시도하세요.
server-node_lost = 이 게임을 실행 중인 서버 노드와 연결이 끊어졌습니다.
server-unknown_node = 호출한 쪽은 이 데이터베이스의 노드가 아닙니다.

## Sent by the server: what is wrong with a setup or a recording

server-no_turning_back = 뱀은 바로 뒤로 돌 수 없습니다.
server-no_dashing = 대시는 난투에서만 할 수 있습니다.
server-one_player = 1명
server-several_players = { $seats }명
server-too_many_enemies = { $width } x { $height } 맵(상자 { $boxes }개, { $players })에는 적이 { $enemies }마리가 아니라 { $room }마리까지만 들어갑니다.
server-fuse_too_short = player_speed가 { $player_speed }일 때 폭탄을 피하려면 fuse_ms가 { $least } 이상이어야 합니다.
server-even_side = 기둥이 테두리 안에 들어가려면 { $key } 값이 홀수여야 합니다(현재 { $cells }).
server-bad_practice = practice 값은 1부터 { $count }까지의 숫자여야 합니다.
server-bad_shared_map = 공유 맵의 ID는 숫자와 a부터 f까지의 문자로 된 { $count }자입니다. 링크가 잘렸을 수 있습니다.
server-map_needs_server = 공유 맵은 그 맵이 있는 서버에서만 플레이할 수 있습니다.
server-wrong_roster = 플레이어와 자리 수가 맞지 않습니다.
server-not_a_recording = Snakepit 리플레이 파일이 아닙니다.
server-newer_format = 이 리플레이 형식({ $format })을 읽으려면 상위 버전의 Snakepit이 필요합니다.
server-recording_damaged = 리플레이가 손상되었습니다. { $cause }.
server-recording_too_long = 리플레이는 { $turns }턴인데, 이 게임은 { $limit }턴까지만 허용합니다.
server-recording_too_slow = 리플레이를 처리하는 데 너무 오래 걸립니다.
server-recording_unplayable = 리플레이를 재생할 수 없습니다. { $cause }
server-damage_no_version = 형식 버전이 없습니다
server-damage_cut_short = 잘렸거나 변경되었습니다
server-damage_setup = 게임 설정을 읽을 수 없습니다
server-damage_roster = 플레이어와 자리 수가 맞지 않습니다
server-damage_stops_early = 게임이 마지막 턴 전에 끝납니다
server-damage_checksum = 입력과 체크섬이 맞지 않습니다
server-damage_move = 읽을 수 없는 입력이 있습니다
server-damage_late_move = 마지막 턴 뒤에 입력이 있습니다
server-damage_loads = 너무 여러 번 불러왔습니다
server-damage_notes = 메모를 읽을 수 없습니다
server-damage_moves = 한 턴에 입력이 너무 많습니다
server-unknown_mode = 알 수 없는 모드입니다: { $got }. 가능한 값: { $known }.
server-unknown_choice = 알 수 없는 { $option } 값입니다: { $got }. 가능한 값: { $known }.
server-newer_rules = { $title } 규칙의 버전 { $version }에는 상위 버전의 Snakepit이 필요합니다.
server-only_for_one = { $title } 게임은 1인용입니다. { $wanted }명은 안 됩니다.
server-bad_seat_count = { $title } 게임은 { $min }명에서 { $max }명까지입니다. { $wanted }명은 안 됩니다.
server-field_too_small = { $width } x { $height } 필드에는 뱀이 { $max }마리까지 들어갑니다. { $wanted }마리는 안 됩니다.
server-needs_maps = { $title } 게임에는 맵이 하나 이상 필요합니다.
server-has_no_maps = { $title } 게임에는 맵이 없습니다.
server-unknown_option = 알 수 없는 { $title } 옵션입니다: { $got }. 가능한 값: { $known }.
server-has_no_settings = 알 수 없는 { $title } 설정입니다: { $got }. 이 게임에는 설정이 없습니다.
server-unknown_setting = 알 수 없는 { $title } 설정입니다: { $got }. 가능한 값: { $known }.
server-out_of_range = { $key } 값은 { $least }부터 { $most }까지여야 합니다(현재 { $value }).
server-too_many_maps = 맵은 최대 { $limit }개입니다(현재 { $count }개).
server-bad_map = { $number }번 맵 { $line }행 { $column }열: { $cause }.
server-too_many_cells = 맵의 칸 수가 모두 합쳐 { $limit }개를 넘습니다.

## Sent by the server: what is wrong with a map

server-map_no_floor = 맵에 바닥이 없습니다
server-map_gap = 외벽의 이 틈으로 뱀이 빠져나갑니다
server-map_bad_mission = { $cause }. `{ $example }`처럼 쓰세요
server-map_goals_alone = 이 줄은 목표를 정하지만 미션으로 시작하지 않습니다
server-map_unknown_goal = { $key } 항목은 목표가 아닙니다
server-map_bad_goal = { $key } 값은 0부터 { $most }까지의 정수여야 합니다
server-map_goal_twice = 미션에 { $key } 항목이 두 번 나옵니다
server-map_missing_goal = 미션에 { $key } 목표가 없습니다
server-map_too_large = 파일이 1MiB보다 큽니다
server-map_no_start = 뱀이 출발할 곧은 바닥이 없습니다
server-map_mission = 이 맵에서는 달성할 수 없습니다({ $mission }). { $why }
server-map_little_floor = 막다른 곳을 뺀 바닥이 { $needed }칸 필요한데, 뱀이 갈 수 있는 곳은 { $found }칸입니다
server-map_few_gates = 게이트에는 뱀의 바닥과 맞닿은 곧은 벽이 두 칸 필요한데, { $found }칸뿐입니다
server-map_hash = 이 맵에서 #은 벽이므로 행 사이에서는 주석이 되지 않습니다. 이 글을 행 위로 옮기세요
server-map_tab = 탭은 몇 칸인지 알 수 없습니다. 공백을 쓰세요
server-map_between_columns = 이 맵에서는 공백이 칸 구분과 바닥을 모두 뜻하는데, 이 칸이 두 열 사이에 있습니다. 바닥을 점으로 쓰세요
server-map_unclear_space = 이 맵의 바닥은 { $floor } 문자여서 이 공백이 바닥인지 알 수 없습니다. 여기에 { $floor } 문자를 쓰거나 공백을 지우세요
server-map_second_start = 두 번째 시작점입니다. 맵에는 시작점이 하나만 있을 수 있습니다
server-map_forked_body = 여기서 뱀의 몸이 두 갈래로 이어질 수 있습니다
server-map_loose_body = 이 몸 조각은 시작점과 이어져 있지 않습니다
server-map_short_snake = 뱀은 최소 { $least }칸이어야 합니다
server-map_tight_start = { $length }칸짜리 곧은 뱀이 여기에 들어가지 않습니다
server-map_no_way_on = 뱀이 움직일 빈칸이 없습니다
server-map_dot = 여기서 '.'은 칸이 아닙니다. 점은 0이 없는 맵에서만 바닥을 뜻합니다
server-map_stray_words = { $mark } 문자는 칸이 아닙니다. 제목은 행 위에, 메모는 # 뒤에 쓰세요
server-map_stray_mark = { $mark } 문자는 칸이 아닙니다. 0, 1, 2, 3, 4, 9, s를 쓰세요
server-map_row_with_spaces = 이 행은 너무 짧습니다. 다른 행은 { $width }칸인데 { $found }칸입니다. 공백은 0이 없는 맵에서만 바닥을 뜻합니다
server-map_short_row = 이 행은 너무 짧습니다. 다른 행은 { $width }칸인데 { $found }칸입니다
server-map_long_row = 이 행은 너무 깁니다. 다른 행은 { $width }칸인데 { $found }칸입니다
server-map_second_mission = 두 번째 미션 줄입니다
server-map_other_mark = { $mark } 문자는 칸이 아닙니다. 벽은 1이나 #으로, 바닥은 0, 점, 공백으로 그리세요
server-map_no_rows = 파일에 칸으로 된 행이 없습니다. 벽은 1이나 #으로, 바닥은 0, 점, 공백으로 그리세요
server-map_too_wide = 맵은 최대 { $side } x { $side }칸입니다
server-map_this_line = 이 줄은 맵 밖에 있습니다
server-map_two_lines = { $from }행과 { $to }행은 맵 밖에 있습니다
server-map_lines = { $from }행부터 { $to }행까지는 맵 밖에 있습니다
server-map_stray_numbers = 이 숫자들은 행도 아니고 맵 크기({ $width } x { $height })도 아닙니다. { $place }. 시작점은 행 안에 `s`로, 미션은 `{ $example }`처럼 쓰세요
