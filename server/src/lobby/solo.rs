//! Starts, saves, loads and reclaims solo games.

use std::sync::Arc;

use snakepit_rules::{
    Clock, Intervention, Match, Setup,
    open_option::{DAY, MAP, SHARED_MAP},
};

use super::{open::Ticket, registry::Lobby};
use crate::{
    error::{Error, Result},
    identity::Identity,
    limits::{JobLength, Peer},
    matches::{
        Driver, Ghost, MemberHandle, Newcomer, Opening, Room, RoomMatch, RoomSettings, Time,
        newcomer, pay_for_new_match, replay,
    },
    records::{Progress, Records, fetch_shared_map, visible_result},
    resource::Resource,
    results::Unranked,
    rulebook::{Options, today},
    secret::{self, Hashed},
    store::{KeptGame, RoomKey, Store, TableView},
};

/// The most unfinished games that a profile offers.
const MAX_OFFERED: usize = 10;

/// A request for a game on the client's clock.
pub struct NewGame {
    pub mode: String,
    pub options: Options,
    pub seed: Option<u64>,
    /// The result to race against. If set, the game uses that result's setup, and the fields above
    /// are ignored.
    pub race_result_id: Option<i64>,
    /// True if nothing of the game may be stored.
    pub unrecorded: bool,
}

impl Lobby {
    /// Starts a game on the client's clock.
    pub async fn start(&self, game: NewGame, identity: Identity, peer: &Peer) -> Result<Ticket> {
        let NewGame { mode, options, seed, mut race_result_id, unrecorded } = game;
        if unrecorded {
            self.wait_for_capacity(peer).await;
        }
        let permit = peer.take(Resource::Game)?;
        let store = self.database.paid_by(peer);
        let (setup, ghost, unranked) = if let Some(id) = race_result_id {
            let record = visible_result(&store, id, identity.key).await?;
            let (ghost, setup) = Ghost::load(record, 0, peer).await?;
            (setup, Some(ghost), Some(Unranked::Race))
        } else {
            let (mode, mut setup) = self.context.rulebook.setup(&mode, options)?;
            if mode.clock != Clock::Client {
                return Err(Error::NeedsServerClock { title: mode.title_phrase() });
            }
            self.check_stage_reached(&setup, identity.key, peer).await?;
            fetch_shared_map(&store, &mut setup).await?;
            let (best_run, ghost) = best_run_on_shared_map(&store, &setup, peer).await?.unzip();
            race_result_id = best_run;
            let unranked = seed.map(|_| Unranked::ChosenSeed);
            (Setup { seed: seed.unwrap_or(setup.seed), ..setup }, ghost, unranked)
        };
        let roster = [identity.participant(None)];
        let game = if [MAP, SHARED_MAP].iter().any(|&id| setup.options.contains_key(id)) {
            // Checking a large map on this thread would hold up the turns of other players.
            let setup = setup.clone();
            let roster = roster.clone();
            peer.run_job(JobLength::Short, move |_| Ok(Match::start(&setup, &roster)?)).await?
        } else {
            Match::start(&setup, &roster)?
        };
        let mut room_match = RoomMatch::new(secret::random_id(), game, &setup, &roster);
        room_match.unranked = if unrecorded {
            Some(Unranked::Unrecorded)
        } else {
            unranked_by_options(&setup.options).or(unranked)
        };
        room_match.race_result_id = race_result_id;
        let opening = |room| Opening { ghost, ..Opening::new(room, Some(permit)) };
        let ticket = self.prepare_solo(room_match, &setup, identity, opening, peer)?;
        self.publish_solo(ticket).await
    }

    /// Delays an unrecorded game while its address is short of CPU time or memory. A finished game
    /// holds its memory until the next sweep, and a program can finish thousands in that time.
    async fn wait_for_capacity(&self, peer: &Peer) {
        peer.wait_for_cpu(0.0).await;
        if peer.is_over_half_of(Resource::Memory) {
            self.swept.notified().await;
        }
    }

    /// Saves a player's solo game, replacing any earlier save under the same player key.
    pub async fn save(&self, player: &MemberHandle, peer: &Peer) -> Result<()> {
        let save = player.save()?;
        peer.try_charge_write(Records::ROW_BYTES + save.recording.len())?;
        let _memory = peer.reserve_memory(save.recording.len())?;
        let store = self.database.paid_by(peer);
        if store.save_of(save.key).await?.is_none() {
            peer.count_new_save()?;
        }
        // Loading the save must end the original game, and finds that game by its checkpoint. The
        // checkpoint is therefore written before the save.
        self.context.records.write(player.driver.id).await?;
        let limit = self.context.config.storage.max_saves;
        let is_stored = store.put_save(&save, peer.tag(), limit).await?;
        if is_stored { Ok(()) } else { Err(Error::TooManySaves { limit }) }
    }

    /// Starts a game from the save of the player's key.
    pub async fn load(self: &Arc<Self>, identity: Identity, peer: &Peer) -> Result<Ticket> {
        let key = identity.key.ok_or(Error::BadKeyLength { bytes: 0 })?;
        let permit = self.take_room_permit(peer)?;
        self.context.records.admit()?;
        let save = self.database.paid_by(peer).saved_recording(key).await?;
        let (original, recording) = save.ok_or(Error::NoSave)?;
        let to_error =
            |error: snakepit_rules::RecordingError| Error::DamagedSave { problem: error.phrase() };
        let (mut room_match, setup) = replay(recording, peer, to_error).await?;
        room_match.game.intervene(Intervention::Relocate);
        room_match.unranked = Some(Unranked::LoadedSave);

        // Playing the loaded copy would reveal what is hidden in the original game, so the original
        // must end. The copy is paid for first, so that a player does not lose the original and then
        // have the load refused.
        let opening = |room| Opening::new(room, Some(permit));
        let ticket = self.prepare_solo(room_match, &setup, identity, opening, peer)?;
        self.finish_solo_match(original, peer).await?;
        self.publish_solo(ticket).await
    }

    /// Makes and pays for a solo room with a new match. The room does not run until it is
    /// published.
    fn prepare_solo(
        &self,
        mut room_match: RoomMatch,
        setup: &Setup,
        identity: Identity,
        opening: impl FnOnce(Room) -> Opening,
        peer: &Peer,
    ) -> Result<Ticket> {
        self.check_running()?;
        let token = match room_match.unranked {
            Some(Unranked::Unrecorded) => secret::new_unrecorded_token(self.cluster().id()),
            _ => secret::new_token(),
        };
        let player = newcomer(identity, Hashed::of(&token), peer)?;
        room_match.stopwatch.skip_to(Time::ZERO);
        let opening = opening(self.solo_room(room_match, setup, player)?);
        let driver = Driver::new(self.context.clone(), opening, peer)?;
        driver.inspect(|room| match room.current_match() {
            Some(room_match) if room.is_stored() => {
                self.context.records.admit()?;
                pay_for_new_match(room_match, peer)
            }
            _ => Ok(()),
        })?;
        Ok(Ticket { token, member: driver.solo_player() })
    }

    async fn publish_solo(&self, ticket: Ticket) -> Result<Ticket> {
        self.publish(&ticket.member.driver, None)?;
        self.persist_solo(&ticket.member).await;
        Ok(ticket)
    }

    /// Makes a solo room around a match. Any later match in the room has the same options.
    pub(super) fn solo_room(
        &self,
        mut room_match: RoomMatch,
        setup: &Setup,
        player: Newcomer,
    ) -> Result<Room> {
        let config = &self.context.config;
        let mode = room_match.game.mode();
        room_match.game.limit_turns(config.limits.turns_per_game.get());
        Room::solo(RoomSettings::new(mode, setup, &mode.seats, config), player, room_match)
    }

    /// Finishes a solo match and keeps its score. If the match is not in this process, it is
    /// restored here first.
    async fn finish_solo_match(self: &Arc<Self>, match_id: i64, peer: &Peer) -> Result<()> {
        let driver = match self.find_room(&RoomKey::Match(match_id), peer).await {
            // A match with a damaged checkpoint can't be resumed, so there is nothing to finish.
            Err(Error::DamagedRecording { .. }) => None,
            found => found?,
        };
        let player = driver.map(|driver| driver.solo_player());
        if let Some(player) = player.filter(|player| player.plays_match(match_id)) {
            player.finish()?;
            player.driver.close(Error::TakenOver);
        }
        Ok(())
    }

    /// Returns a player key's unfinished games, newest first. Games that are being played in this
    /// process are left out.
    pub async fn unfinished_of(&self, key: Hashed, peer: &Peer) -> Result<Vec<KeptGame>> {
        let games = self.database.paid_by(peer).unfinished_of(key).await?;
        let is_free = |(room_id, game): &(i64, KeptGame)| match self.by_id(*room_id) {
            Some(driver) => {
                let player = driver.solo_player();
                player.plays_match(game.match_id) && !player.is_attending() && !player.has_ended()
            }
            None => !self.context.records.owns(*room_id),
        };
        Ok(games.into_iter().filter(is_free).map(|(_, game)| game).take(MAX_OFFERED).collect())
    }

    /// Gives one of a key's unfinished games a new token, and returns that token.
    pub async fn reclaim(
        self: &Arc<Self>,
        match_id: i64,
        key: Hashed,
        peer: &Peer,
    ) -> Result<String> {
        let game = RoomKey::Match(match_id);
        let stored = self.database.paid_by(peer).room_owner(&game).await?;
        if stored.is_none_or(|stored| stored.key != Some(key)) {
            return Err(Error::UnknownUnfinishedGame);
        }
        let player = self.find_room(&game, peer).await?.map(|driver| driver.solo_player());
        let player = player.filter(|player| player.plays_match(match_id) && !player.has_ended());
        let player = player.ok_or(Error::UnknownUnfinishedGame)?;
        peer.try_charge_write(2 * Records::COMMIT_BYTES)?;
        // Check that the database accepts writes before replacing the token. If it does not, the
        // call fails here and the old token keeps working.
        self.context.records.write(player.driver.id).await?;
        let token = secret::new_token();
        self.unregister(player.rekey(Hashed::of(&token))?);
        self.register(Hashed::of(&token), &player)?;
        self.persist_solo(&player).await;
        Ok(token)
    }

    /// Fails if the setup plays a stage by itself that the key has not reached yet.
    async fn check_stage_reached(
        &self,
        setup: &Setup,
        key: Option<Hashed>,
        peer: &Peer,
    ) -> Result<()> {
        let Some(index @ 1..) = setup.practised()? else { return Ok(()) };
        let store = self.database.paid_by(peer);
        let mut cleared = 0;
        if let Some(key) = key {
            let progress = Progress::of(&store, key, peer).await?;
            cleared = progress.stages_cleared(&store, &self.context.rulebook, setup, key).await?;
        }
        if index > cleared {
            return Err(Error::StageNotReached { stage: index + 1, reached: cleared + 1 });
        }
        Ok(())
    }
}

/// Returns the id and the ghost of the best result, if the setup is a shared map that has one.
async fn best_run_on_shared_map(
    store: &Store,
    setup: &Setup,
    peer: &Peer,
) -> Result<Option<(i64, Ghost)>> {
    if !setup.options.contains_key(SHARED_MAP) {
        return Ok(None);
    }
    let top = store.top_ten(&TableView::whole(&setup.table())).await?;
    let Some(id) = top.first().map(|best| best.id) else { return Ok(None) };
    let Some(best) = store.result(id).await? else { return Ok(None) };
    // A damaged recording must not make the map unplayable.
    Ok(Ghost::load(best, 0, peer).await.ok().map(|(ghost, _)| (id, ghost)))
}

fn unranked_by_options(options: &Options) -> Option<Unranked> {
    if options.contains_key(MAP) {
        Some(Unranked::OwnMap)
    } else {
        options.get(DAY).filter(|&day| *day != today().to_string()).map(|_| Unranked::EarlierDay)
    }
}
