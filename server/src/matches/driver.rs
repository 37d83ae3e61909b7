//! Owns a room, gives it the time, and carries its effects out.

use std::{
    collections::HashMap,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
};

use parking_lot::Mutex;
use snakepit_rules::{Participant, Scene, Seat, Setup};
use tokio::{sync::Notify, time::Instant};

use super::{
    bots::Bots,
    ghost::Ghost,
    new_match::{NewMatch, Origin, stored_size},
    room::{Command, Effect, Lineup, MemberId, Play, Results, Room, RoomSettings, Time, Timing},
    view::{Ending, SharedFrame, View},
};
use crate::{
    error::{Error, Result},
    limits::{Peer, Permit},
    metrics::Metrics,
    records::{Checkpointed, Claim, Receipt, Records},
    rulebook::Rulebook,
    secret::{self, Hashed},
    store::{self, NewResult, NewResults, Opponents, Progress, Unranked},
};

/// What every driver needs.
pub struct Context {
    pub records: Arc<Records>,
    pub rulebook: Arc<Rulebook>,
    pub metrics: Arc<Metrics>,
    pub max_turns: u32,
}

pub struct Driver {
    /// Empty on the client's clock, where nobody can join.
    pub code: String,
    pub(super) context: Arc<Context>,
    pub(super) opened: Instant,
    pub(super) state: Mutex<State>,
    /// Wakes the room's clock.
    pub(super) changed: Notify,
}

pub(super) struct State {
    pub room: Room,
    pub links: HashMap<MemberId, Link>,
    /// There is one whenever the room has a match.
    pub running: Option<Running>,
    /// Counts the room, or the unfinished game on the client's clock, under the limits.
    permit: Option<Permit>,
}

/// What a member has beside its place in the room.
pub(super) struct Link {
    pub peer: Peer,
    /// Wakes the member's stream.
    pub stream: Option<Arc<Notify>>,
    pub ending: Option<Arc<Ending>>,
    /// The newest of each that the stream has not sent.
    pub refusal: Option<Error>,
    pub timing: Option<Timing>,
    pub _ticket: Option<Permit>,
}

/// What a match has beside its place in the room.
pub(super) struct Running {
    pub payer: Peer,
    pub memory: Arc<Permit>,
    pub roster: Arc<[Participant]>,
    pub frame: Option<Arc<SharedFrame>>,
    /// Away while they think.
    pub bots: Option<Box<Bots>>,
    ghost: Option<Box<Ghost>>,
    race_result_id: Option<i64>,
    claim: Option<i64>,
    origin: Origin,
}

impl Running {
    pub fn view(&mut self, scene: Scene, seat: Seat) -> View {
        let ghost = self.ghost.as_mut().map(|ghost| ghost.at(scene.turn));
        View { scene, roster: self.roster.clone(), seat, ghost }
    }
}

impl State {
    pub fn wake(&self, id: MemberId) {
        if let Some(stream) = self.links.get(&id).and_then(|link| link.stream.as_ref()) {
            stream.notify_one();
        }
    }

    /// Players first, since streams are served in this order and a crowd takes milliseconds.
    pub fn wake_everyone(&self) {
        for spectators in [false, true] {
            let members =
                self.room.members().iter().filter(|member| member.spectator == spectators);
            members.for_each(|member| self.wake(member.id));
        }
    }
}

impl Driver {
    pub fn new(
        context: Arc<Context>,
        code: String,
        settings: RoomSettings,
        permit: Option<Permit>,
    ) -> Arc<Self> {
        let state =
            State { room: Room::new(settings), links: HashMap::new(), running: None, permit };
        let (opened, state, changed) = (Instant::now(), Mutex::new(state), Notify::new());
        Arc::new(Self { code, context, opened, state, changed })
    }

    pub(super) fn now(&self) -> Time {
        self.opened.elapsed()
    }

    /// The only way in which the room changes.
    pub(super) fn apply(self: &Arc<Self>, state: &mut State, command: Command) -> Result<()> {
        self.guarded(state, |state| self.apply_unguarded(state, command, None))
    }

    /// The only way to the rules, so that a panic in them ends this match and nothing else.
    pub(super) fn guarded<T>(
        self: &Arc<Self>,
        state: &mut State,
        work: impl FnOnce(&mut State) -> Result<T>,
    ) -> Result<T> {
        catch_unwind(AssertUnwindSafe(|| work(state))).unwrap_or_else(|_| {
            tracing::error!(
                mode = state.room.settings().mode.id,
                "A game panicked and was stopped"
            );
            state.room.play().inspect(|play| self.context.records.disown(play.id));
            self.apply_unguarded(state, Command::Break, None)?;
            Err(Error::Panicked)
        })
    }

    /// `next` belongs to the match that the command begins.
    fn apply_unguarded(
        self: &Arc<Self>,
        state: &mut State,
        command: Command,
        mut next: Option<Running>,
    ) -> Result<()> {
        let (revision, is_timer) = (state.room.revision(), matches!(command, Command::Clock));
        let effects = state.room.apply(command, self.now())?;
        let (mut has_new_scene, mut lineup, mut due) = (false, None, None);
        for effect in effects {
            match effect {
                Effect::NeedsMatch(next) => lineup = Some(next),
                Effect::Scene => has_new_scene = true,
                Effect::Turn { due: time } => {
                    self.context.metrics.turns.inc();
                    due = time;
                }
                Effect::Results(results) => {
                    if state.room.play().is_some_and(|play| play.id == results.match_id) {
                        take_up(state, &mut next);
                    }
                    self.hand_in(state, *results);
                }
                Effect::Recording { match_id, bytes } => {
                    state
                        .running
                        .as_ref()
                        .inspect(|running| running.payer.wrote(stored_size(&bytes)));
                    self.context.records.complete(match_id, bytes);
                }
                Effect::Timing(id, timing) => {
                    state.links.entry(id).and_modify(|link| link.timing = Some(timing));
                }
                Effect::Left(id) => {
                    state.wake(id);
                    state.links.remove(&id);
                }
            }
        }
        take_up(state, &mut next);
        follow_room(state, has_new_scene);
        if let Some(due) = due {
            self.context
                .metrics
                .tick_lateness
                .observe(self.now().saturating_sub(due).as_secs_f64());
        }
        if state.room.revision() != revision || state.room.closed().is_some() {
            self.changed.notify_one();
        }
        match lineup.map_or(Ok(()), |lineup| self.begin_fresh(state, lineup)) {
            // Nobody asked for this start, so the room itself must say why it fails.
            Err(reason) if is_timer => self.apply_unguarded(state, Command::Fail(reason), None),
            outcome => outcome,
        }
    }

    fn begin_fresh(self: &Arc<Self>, state: &mut State, lineup: Lineup) -> Result<()> {
        let Lineup { roster, bots, chosen_seed } = lineup;
        let settings = state.room.settings();
        let (_, setup) = self.context.rulebook.setup(settings.mode.id, settings.options.clone())?;
        let seed = chosen_seed.unwrap_or_else(secret::random_seed);
        let setup = Setup { seats: roster.len() as u8, seed, ..setup };
        let unranked = chosen_seed.map(|_| Unranked::ChosenSeed);
        self.begin(state, NewMatch { bots, unranked, ..NewMatch::start(setup, roster)? })
    }

    /// Puts a match in the room, if the limits allow it.
    pub(super) fn begin(self: &Arc<Self>, state: &mut State, new: NewMatch) -> Result<()> {
        let (payer, memory) = self.find_payer(state, &new)?;
        let NewMatch { mut game, setup, roster, bots, unranked, race_result_id, ghost, origin } =
            new;
        game.limit_turns(self.context.max_turns);
        let settings = state.room.settings();
        let (match_id, claim, written) = match origin {
            Origin::Fresh => (secret::random_id(), settings.alone.then(secret::random_id), 0),
            Origin::Restored { match_id, claim, .. } => {
                (match_id, Some(claim), game.journal().len())
            }
            Origin::Finished(_) => (0, None, 0),
        };
        let bot_strength = (bots > 0).then_some(settings.bot_strength);
        let seats = setup.seats - bots..setup.seats;
        let running = Running {
            payer,
            memory: memory.into(),
            roster: roster.as_slice().into(),
            frame: None,
            bots: bot_strength
                .map(|strength| Bots::new(game.mode(), setup.seed, seats, |_| strength).into()),
            ghost: ghost.map(Box::new),
            race_result_id,
            claim,
            origin,
        };
        let opponents = Opponents { seats: setup.seats, bots, bot_strength };
        let play = Play::new(match_id, game, &setup, roster, opponents, unranked);
        if let (Some(number), Some(player)) = (claim, state.room.members().first()) {
            let claim = Claim { match_id, number, written, token: player.token };
            self.context.records.own(claim, self.clone());
        }
        self.apply_unguarded(state, Command::Begin(Box::new(play)), Some(running))
            .inspect_err(|_| self.context.records.disown(match_id))
    }

    /// The first member whose address can pay for the match, so that nobody who is over a limit
    /// can keep others from playing.
    fn find_payer(&self, state: &State, new: &NewMatch) -> Result<(Peer, Permit)> {
        let is_fresh = matches!(new.origin, Origin::Fresh);
        if is_fresh {
            self.context.records.admit()?;
        }
        let (memory, rows) = (new.memory(), new.roster.len() - usize::from(new.bots));
        let pay = |peer: &Peer| {
            let permit = peer.take_memory(memory)?;
            if is_fresh {
                peer.check_cpu()?;
                peer.try_write(rows * Records::ROW_BYTES + stored_size(new.game.journal()))?;
            }
            Ok((peer.clone(), permit))
        };
        let mut paid = Err(Error::UnknownRoomToken);
        for link in state.room.members().iter().filter_map(|member| state.links.get(&member.id)) {
            paid = paid.or_else(|_| pay(&link.peer));
        }
        paid
    }

    fn hand_in(&self, state: &mut State, results: Results) {
        let Some(running) = &mut state.running else { return };
        let Results { match_id, table, opponents, recording, time_left, scene, seats } = results;
        let ticks = state.room.settings().ticks();
        let receipts = if let Origin::Finished(placing) = running.origin {
            vec![Receipt::stored(placing)]
        } else {
            running.payer.wrote(stored_size(&recording));
            let ended_at = match running.origin {
                Origin::Restored { ended_at: Some(time), .. } => time,
                _ => store::now(),
            };
            let rows = seats.iter().map(|result| NewResult {
                seat: result.seat,
                player_name: running.roster[usize::from(result.seat)].name.clone(),
                score: result.score,
                length: result.length,
                duration_ms: store::millis(result.duration),
                unranked: result.unranked,
                key: result.key,
                token: (!ticks).then_some(result.token),
                source: state.links.get(&result.member).map_or(0, |link| link.peer.source()),
            });
            let results = NewResults {
                match_id,
                claim: running.claim,
                table,
                opponents,
                ended_at,
                race_result_id: running.race_result_id,
                recording,
                secret_until: time_left.map_or(0, |left| ended_at + store::millis(left)),
                seats: rows.collect(),
            };
            self.context.records.hand_in(results, running.memory.clone())
        };
        for (result, receipt) in seats.into_iter().zip(receipts) {
            let view = running.view(scene.clone(), result.seat);
            let ending =
                Ending { view, duration: result.duration, unranked: result.unranked, receipt };
            state.links.entry(result.member).and_modify(|link| link.ending = Some(ending.into()));
        }
        if !ticks {
            state.permit = None;
        }
    }
}

/// From here on, the effects are those of the match that has begun.
fn take_up(state: &mut State, next: &mut Option<Running>) {
    if next.is_some() {
        state.running = next.take();
        state.links.values_mut().for_each(|link| link.ending = None);
    }
}

/// Shows the streams a new scene or the room's end, and lets go of what the room no longer has.
fn follow_room(state: &mut State, has_new_scene: bool) {
    let has_new_frame = has_new_scene && state.room.settings().ticks();
    match (state.room.play(), &mut state.running) {
        (Some(play), Some(running)) if has_new_frame => {
            let (roster, encoded) = (running.roster.clone(), Default::default());
            running.frame = Some(Arc::new(SharedFrame { scene: play.scene(), roster, encoded }));
        }
        (Some(_), _) => {}
        (None, running) => *running = None,
    }
    let is_closed = state.room.closed().is_some();
    if is_closed {
        state.permit = None;
    }
    if has_new_frame || is_closed {
        state.wake_everyone();
    }
}

impl Checkpointed for Driver {
    fn progress(&self, match_id: i64, start: usize) -> Option<Progress> {
        let state = self.state.lock();
        let play = state.room.play().filter(|play| play.id == match_id && !play.is_over())?;
        let (player, game) = (state.room.members().first()?, &play.game.0);
        Some(Progress {
            token: player.token,
            key: player.identity.key,
            mode: game.mode().id,
            in_room: state.room.settings().ticks(),
            unranked: play.unranked,
            race_result_id: state.running.as_ref()?.race_result_id,
            score: game.game().player(0).score,
            duration_ms: store::millis(play.interval * play.turn()),
            seal: game.seal(),
            start,
            chunk: game.journal().get(start..)?.to_vec(),
        })
    }

    fn token(&self) -> Option<Hashed> {
        self.state.lock().room.members().first().map(|player| player.token)
    }

    fn give_up(self: Arc<Self>, match_id: i64) {
        let mut state = self.state.lock();
        if state.room.play().is_some_and(|play| play.id == match_id && !play.is_over()) {
            let _ = self.apply(&mut state, Command::Close(Error::TakenOver));
        }
    }
}
