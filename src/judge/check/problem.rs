//! The problems that have one right line for each case.

use crate::camicia::{self, Deal};
use crate::engine::Stream;
use crate::judge::poker::{Order, PLAYERS, hands, ranking};
use crate::judge::rare_deals::rare_deal;
use crate::judge::{camicia::write_answer, poker::rare_order};
use crate::poker::{Notation, Rules, evaluate};
use std::io::{self, Write};

pub trait Problem {
    type Case: Clone;
    const NAME: &str;
    /// Whether the input starts with the number of cases.
    const IS_COUNTED: bool;

    fn generate(number: u64, stream: &mut Stream) -> Self::Case;

    /// A case's line of the input.
    fn question(case: &Self::Case) -> String;

    fn write_answer(case: &Self::Case, output: &mut impl Write) -> io::Result<()>;

    /// Of two cases, the one of less size is easier to work by hand.
    fn size(_case: &Self::Case) -> usize {
        0
    }

    /// Cases that are like `case` but of less size, the least first.
    fn smaller(_case: &Self::Case) -> Vec<Self::Case> {
        Vec::new()
    }

    /// What a wrong answer has misjudged, if that can be told.
    fn explain(_case: &Self::Case, _got: &str) -> Option<String> {
        None
    }
}

pub struct Poker;

impl Problem for Poker {
    type Case = Order;
    const NAME: &str = "poker";
    const IS_COUNTED: bool = true;

    fn generate(_number: u64, stream: &mut Stream) -> Order {
        rare_order(stream)
    }

    fn question(order: &Order) -> String {
        Notation::Jutge.write(*order)
    }

    fn write_answer(order: &Order, output: &mut impl Write) -> io::Result<()> {
        output.write_all(&ranking(order))
    }

    /// Names the neighbours in `got` that stand the wrong way round.
    fn explain(order: &Order, got: &str) -> Option<String> {
        const MOST_NAMED: usize = 3;

        let seat_of = |word: &str| match word.as_bytes() {
            [letter @ b'A'..=b'J'] => Some(usize::from(letter - b'A')),
            _ => None,
        };
        let seats: Vec<_> = got.split(' ').map(seat_of).collect::<Option<_>>()?;
        if seats.len() != PLAYERS {
            return None;
        }
        let strength = |seat: usize| evaluate(&hands(order)[seat], Rules::Jutge);
        let describe = |seat: usize| {
            let cards = Notation::Jutge.write(hands(order)[seat]);
            let category = strength(seat).category().to_string().replace('_', " ");
            format!("{} ({cards}, {category})", char::from(b'A' + seat as u8))
        };
        let mistakes = seats.windows(2).filter_map(|pair| {
            let reason = match strength(pair[0]).cmp(&strength(pair[1])) {
                std::cmp::Ordering::Less => "which beats it",
                std::cmp::Ordering::Equal if pair[0] > pair[1] => {
                    "but they tie, and the earlier letter goes first"
                }
                _ => return None,
            };
            Some(format!("{} was put before {}, {reason}", describe(pair[0]), describe(pair[1])))
        });
        let mistakes: Vec<_> = mistakes.take(MOST_NAMED).collect();
        (!mistakes.is_empty()).then(|| mistakes.join("; "))
    }
}

pub struct Camicia;

impl Problem for Camicia {
    type Case = Deal;
    const NAME: &str = "camicia";
    const IS_COUNTED: bool = false;

    fn generate(number: u64, stream: &mut Stream) -> Deal {
        rare_deal(number, stream)
    }

    fn question(deal: &Deal) -> String {
        deal.to_string()
    }

    fn write_answer(deal: &Deal, output: &mut impl Write) -> io::Result<()> {
        write_answer(deal, false, output)
    }

    fn size(deal: &Deal) -> usize {
        deal.cards().len()
    }

    /// The deal less a run of 1, 2, 4 or more cards from one hand.
    fn smaller(deal: &Deal) -> Vec<Deal> {
        let with_a = shortened(deal.a()).map(|a| Deal::new(&a, deal.b()));
        let with_b = shortened(deal.b()).map(|b| Deal::new(deal.a(), &b));
        let mut deals: Vec<_> = with_a.chain(with_b).flatten().collect();
        deals.sort_by_cached_key(|deal| (Self::size(deal), deal.clone()));
        deals.dedup();
        deals
    }
}

fn shortened(hand: &[camicia::Card]) -> impl Iterator<Item = Vec<camicia::Card>> {
    let runs = (0..).map(|power| 1 << power).take_while(|&run| run < hand.len());
    runs.flat_map(move |run| {
        (0..=hand.len() - run).map(move |start| [&hand[..start], &hand[start + run..]].concat())
    })
}
