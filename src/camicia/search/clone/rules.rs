//! When a game is cloned, and what its clone is.

use crate::camicia::kernel::cards::{LOW_BITS, VALUE_BITS};
use crate::camicia::kernel::packed::Narrow;
use crate::camicia::{Card, Deck};

/// The heat of a card that has just mattered.
pub(super) const HOT: u32 = 3;
/// The ticks after which a game may well be looping, and gives no more clones.
pub(super) const MOST_TICKS: i8 = 32;
/// A game is cloned only while each hand has one in so many of the payment cards. With fewer it is
/// nearly lost, and its clone is not worth a lane.
const POOREST_ONE_IN: usize = 6;

/// What cloning needs to know of a deck.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CloningRules {
    pub deck: Deck,
    /// The two kinds that are exchanged: the deck's highest, whose values matter least often.
    pub low: Card,
    pub high: Card,
    /// The fewest payment cards of either hand in a game that is cloned.
    pub fewest_payments: usize,
}

impl CloningRules {
    /// `None` if the deck has no two payment cards that differ, or is large. Games grow as the
    /// square of the deck, and windows only as the deck, so there a clone would gain little.
    pub fn of(deck: &Deck) -> Option<Self> {
        let mut kinds = Card::ALL[1..].iter().rev().filter(|&&card| deck.count(card) > 0);
        let high = *kinds.next()?;
        let low = *kinds.next()?;
        let fewest_payments = deck.payments().div_ceil(POOREST_ONE_IN);
        let rules = Self { deck: *deck, low, high, fewest_payments };
        Narrow::can_hold(deck).then_some(rules)
    }

    /// The bits in which the packed values of the two kinds differ.
    #[inline(always)]
    fn difference(&self) -> u32 {
        (self.low.penalty() as u32 - 1) ^ (self.high.penalty() as u32 - 1)
    }
}

/// A position, and what is known of its past.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Heated {
    pub position: Narrow,
    /// The heat of each payment card, packed as the values are.
    pub heats: u32,
    /// The cards that can be played before the next tick is due.
    pub clock: i8,
}

impl Heated {
    /// A deal has no known past, so every card of it is hot.
    pub fn dealt(position: Narrow) -> Self {
        let heats = u32::MAX >> (u32::BITS - u32::from(position.size.value_bits));
        Self { position, heats, clock: 0 }
    }

    /// Exchanges the cold card whose value is at bit `place` with the first cold card of the other
    /// kind. Returns whether there is one. If not, what is left is no position.
    ///
    /// ```text
    /// wanted  = the value of the other kind
    /// partner = the first card whose value is wanted, and whose heat is 0
    /// turn both cards into the other kind, and make this one hot
    /// ```
    ///
    /// There is a partner about half the time, so a branch on it would be mispredicted.
    #[inline(always)]
    pub fn exchange(&mut self, place: u32, rules: &CloningRules) -> bool {
        const FIELDS: u32 = LOW_BITS as u32;
        let values = self.position.values;
        let wanted = (values >> place & ((1 << VALUE_BITS) - 1)) ^ rules.difference();
        let unfit = (values ^ (wanted * FIELDS)) | self.heats;
        let partner = (!(unfit | unfit >> 1) & FIELDS).trailing_zeros();
        let both = 1 << place | 1u32.wrapping_shl(partner);
        self.position.values ^= both * rules.difference();
        // Otherwise the clone's first trick would give its parent back.
        self.heats |= HOT << place;
        partner < self.position.size.value_bits.into()
    }
}
