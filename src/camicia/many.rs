//! The user's own deals, played on the vector kernel.

use super::kernel::batch::Batched;
use super::kernel::packed::{Narrow, Packed, Wide};
use super::kernel::runs;
use super::kernel::word::Word;
use super::{Card, Deal, Outcome, play};
use crate::engine::simd::{Backend, vectorize};
use fearless_simd::Simd;

/// The deals that are played together: enough to keep the lanes full, and few enough for the cache.
const AT_ONCE: usize = 1 << 15;

/// Plays many games, each between A's hand and B's, and gives their outcomes in order. They are those
/// of [`play`], but come many times as fast.
///
/// The deals may be uneven, and of different decks. Those of up to 127 cards and 32 payment cards
/// run in vector lanes, which takes a few thousand of them to reach full speed. `deals` is read
/// 32,768 at a time, so memory stays constant, and it may be endless.
///
/// This uses the calling thread alone. For every core, call it from the blocks of an
/// [`Experiment`](crate::engine::Experiment), as `examples/own_deals.rs` does.
///
/// ```
/// use tahur::camicia::{Deal, play_many};
///
/// let deals: [Deal; 2] = ["---J/-J-".parse()?, "J--/-J-".parse()?];
/// let outcomes: Vec<_> = play_many(deals.iter().map(|deal| (deal.a(), deal.b()))).collect();
/// assert_eq!(outcomes[0].cards, 21);
/// assert_eq!(outcomes[1].period(), Some((6, 2)));
/// # Ok::<(), tahur::camicia::Error>(())
/// ```
pub fn play_many<A: AsRef<[Card]>, B: AsRef<[Card]>>(
    deals: impl IntoIterator<Item = (A, B)>,
) -> impl Iterator<Item = Outcome> {
    let mut deals = deals.into_iter().fuse();
    let backend = Backend::chosen();
    let play_some = move || {
        let mut sorted = Sorted::default();
        vectorize!(backend, simd => {
            for (a, b) in deals.by_ref().take(AT_ONCE) {
                sorted.push(simd, a.as_ref(), b.as_ref());
            }
        });
        (!sorted.routes.is_empty()).then(|| sorted.into_outcomes(backend))
    };
    std::iter::from_fn(play_some).flatten()
}

/// Deals, sorted by what can play them.
#[derive(Default)]
struct Sorted {
    /// Of each deal, in the order in which they came.
    routes: Vec<Route>,
    narrow: Vec<Narrow>,
    wide: Vec<Wide>,
    /// The deals that no kernel holds are played as they come.
    played: Vec<Outcome>,
}

enum Route {
    Narrow,
    Wide,
    Played,
}

impl Sorted {
    #[inline(always)]
    fn push<S: Simd>(&mut self, simd: S, a: &[Card], b: &[Card]) {
        if a.is_empty() || b.is_empty() {
            self.push_played(play(a, b));
        } else if let Some(position) = Narrow::of(simd, a, b) {
            self.narrow.push(position);
            self.routes.push(Route::Narrow);
        } else if let Some(position) = Wide::of(simd, a, b) {
            self.wide.push(position);
            self.routes.push(Route::Wide);
        } else {
            self.push_played(play_by_runs(a, b));
        }
    }

    fn push_played(&mut self, outcome: Outcome) {
        self.played.push(outcome);
        self.routes.push(Route::Played);
    }

    fn into_outcomes(self, backend: Backend) -> Vec<Outcome> {
        let narrow = play_packed(self.narrow, backend);
        if narrow.len() == self.routes.len() {
            return narrow;
        }
        let mut narrow = narrow.into_iter();
        let mut wide = play_packed(self.wide, backend).into_iter();
        let mut played = self.played.into_iter();
        let next_of = |route| match route {
            Route::Narrow => narrow.next(),
            Route::Wide => wide.next(),
            Route::Played => played.next(),
        };
        self.routes.into_iter().filter_map(next_of).collect()
    }
}

fn play_packed<W: Word>(positions: Vec<Packed<W>>, backend: Backend) -> Vec<Outcome>
where
    Packed<W>: Batched,
{
    let size = positions.iter().map(|position| position.size.cards).max().unwrap_or(0);
    Packed::batch(size.into(), positions).outcomes(backend)
}

fn play_by_runs(a: &[Card], b: &[Card]) -> Outcome {
    let finish = runs::finish(&Deal::split([a, b].concat(), a.len()));
    finish.map_or_else(|| play(a, b), Outcome::from)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::camicia::deal::any_deal;
    use crate::camicia::deal::fixtures::any_shuffled_deal;
    use crate::camicia::hand;
    use proptest::prelude::*;

    #[test]
    fn endless_deals_are_played_in_order() {
        let cards = hand::<7>("---J-J-");
        let deals = || (0..=cards.len()).map(|split| cards.split_at(split));
        let expected: Vec<_> = deals().map(|(a, b)| play(a, b)).collect();
        let outcomes = play_many(deals().cycle()).take(AT_ONCE + 100);
        assert!(outcomes.eq(expected.into_iter().cycle().take(AT_ONCE + 100)));
    }

    #[test]
    fn hands_at_the_limits_of_each_kernel_give_the_plain_outcome() {
        let mut deals = Vec::new();
        for size in [33, 63, 64, 127, 128] {
            for aces in [0, 1, 16, 17, 32, 33] {
                let cards = [vec![Card::Ace; aces], vec![Card::Number; size - aces]].concat();
                for split in [1, 15, 16, 32, size - 1] {
                    let (one, other) = cards.split_at(split);
                    deals.push((one.to_vec(), other.to_vec()));
                    deals.push((other.to_vec(), one.to_vec()));
                }
            }
        }
        for ((a, b), outcome) in deals.iter().zip(play_many(deals.clone())) {
            assert_eq!(outcome, play(a, b), "{a:?} {b:?}");
        }
    }

    proptest! {
        #![proptest_config(crate::engine::seeded(40))]

        #[test]
        fn deals_of_mixed_decks_give_the_plain_outcomes(
            deals in prop::collection::vec(
                prop_oneof![any_deal(12), any_shuffled_deal(4, 70), any_shuffled_deal(9, 135)],
                0..400,
            ),
        ) {
            let outcomes: Vec<_> = play_many(deals.iter().map(|deal| (deal.a(), deal.b()))).collect();
            prop_assert_eq!(outcomes, Vec::from_iter(deals.iter().map(Deal::play)));
        }
    }
}
