//! Puts a match in a room, once somebody has paid for it.

use std::sync::Arc;

use snakepit_rules::Setup;

use super::{Driver, MatchParts, State};
use crate::{
    error::{Error, Result},
    limits::{Peer, Permit},
    matches::{
        new_match::{NewMatch, Origin, stored_size},
        room::{Command, Lineup, MemberId, RoomMatch, Stopwatch},
    },
    records::{Claim, Records},
    secret,
    store::{Opponents, Unranked},
};

impl Driver {
    pub(super) fn begin_fresh(
        self: &Arc<Self>,
        state: &mut State,
        lineup: Lineup,
        caller: Option<MemberId>,
    ) -> Result<()> {
        let Lineup { roster, shown, bots, chosen_seed } = lineup;
        let settings = state.room.settings();
        let (_, setup) = self.context.rulebook.setup(settings.mode.id, settings.options.clone())?;
        let seed = chosen_seed.unwrap_or(setup.seed);
        let setup = Setup { seats: roster.len() as u8, seed, ..setup };
        let lockstep = settings.lockstep.map(|_| Unranked::Lockstep);
        let unranked = lockstep.or(chosen_seed.map(|_| Unranked::ChosenSeed));
        let new = NewMatch { roster: shown, bots, unranked, ..NewMatch::start(setup, roster)? };
        self.begin(state, new, caller)
    }

    /// Puts a match in the room, if the limits allow it.
    pub(in crate::matches) fn begin(
        self: &Arc<Self>,
        state: &mut State,
        new: NewMatch,
        caller: Option<MemberId>,
    ) -> Result<()> {
        let (payer, memory) = self.find_payer(state, &new, caller)?;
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
        let opponents = Opponents { seats: setup.seats, bots, bot_strength };
        let mut play = RoomMatch::new(match_id, game, &setup, roster, opponents, unranked);
        let played = play.time_at(play.turn());
        play.stopwatch = match origin {
            Origin::Restored { wall, .. } => Stopwatch::resumed(wall.unwrap_or(played)),
            Origin::Fresh | Origin::Finished(_) => Stopwatch::started(played, self.now()),
        };
        let parts = MatchParts::of(&play, &setup, payer, memory, origin);
        let parts = MatchParts { ghost: ghost.map(Box::new), race_result_id, claim, ..parts };
        if let (Some(number), Some(player)) = (claim, state.room.members().first()) {
            let claim =
                Claim { match_id, number, written, token: player.token, ticks: settings.ticks() };
            self.context.records.own(claim, self.clone());
        }
        self.apply_unguarded(state, Command::Begin(Box::new(play)), Some(parts))
            .inspect_err(|_| self.context.records.disown(match_id))
    }

    /// Whoever asks for a match pays for it. One that starts by the clock is paid for by the first
    /// member who can, so that nobody who is over a limit keeps others from playing.
    fn find_payer(
        &self,
        state: &State,
        new: &NewMatch,
        caller: Option<MemberId>,
    ) -> Result<(Peer, Permit)> {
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
        let members = state.room.members().iter();
        let liable = members.filter(|member| caller.is_none_or(|caller| caller == member.id));
        for link in liable.filter_map(|member| state.links.get(&member.id)) {
            paid = paid.or_else(|_| pay(&link.peer));
        }
        paid
    }
}
