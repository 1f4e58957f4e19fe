//! Hands that differ only in the names of their suits.

use crate::poker::CardSet;

/// The hands of a pattern such as `AxAyKxQz`. It is kept as the one whose suits, as masks of their
/// ranks, increase from the clubs to the spades.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct SuitClass(CardSet);

/// Every order of the four suits.
const ORDERS: [[usize; 4]; 24] = {
    let mut orders = [[0; 4]; 24];
    let (mut digits, mut found) = (0, 0);
    while found < orders.len() {
        let order = [digits / 64, digits / 16 % 4, digits / 4 % 4, digits % 4];
        if 1 << order[0] | 1 << order[1] | 1 << order[2] | 1 << order[3] == 0b1111 {
            orders[found] = order;
            found += 1;
        }
        digits += 1;
    }
    orders
};

impl SuitClass {
    pub fn of(hand: CardSet) -> Self {
        let mut suits = hand.suits();
        suits.sort_unstable();
        Self(of_suits(suits))
    }

    /// The hand that it is kept as.
    pub fn example(self) -> CardSet {
        self.0
    }

    /// The number of its hands. Exchanging suits with the same ranks gives no new one.
    pub fn len(self) -> usize {
        let suits = self.0.suits();
        let alike = |nth: usize| suits[..=nth].iter().filter(|&&suit| suit == suits[nth]).count();
        ORDERS.len() / (0..4).map(alike).product::<usize>()
    }

    /// Its hands, and some more than once.
    pub fn hands(self) -> impl Iterator<Item = CardSet> {
        let suits = self.0.suits();
        ORDERS.iter().map(move |order| of_suits(order.map(|suit| suits[suit])))
    }
}

fn of_suits(suits: [u16; 4]) -> CardSet {
    CardSet((0..4).map(|suit| u64::from(suits[suit]) << (16 * suit)).sum())
}
