//! The build script: generates the tables of `tables.rs` from the rules in `ranking.rs`.

#[path = "src/poker/eval/ranking.rs"]
mod ranking;
#[path = "src/poker/eval/short_deck.rs"]
mod short_deck;

use ranking::{FIVE, Ranking, rank_five};
use short_deck::{FILLER, LOW_ACE, ShortDeck};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::Path;

/// The ranks of a hand, in increasing order.
type Ranks = Vec<u8>;

/// For 5, 6 and 7 cards: the bits of a bucket's number and of a slot's.
const BITS: [(u32, u32); 3] = [(11, 13), (13, 15), (13, 16)];

/// Every hand of `size` ranks that has none more than `most` times.
fn hands(size: usize, most: usize) -> Vec<Ranks> {
    let extend = |hand: Ranks| {
        let fitting =
            (hand.last().copied().unwrap_or(0)..13).map(move |rank| [&hand[..], &[rank]].concat());
        fitting.filter(|hand| {
            hand.len() <= most || hand[hand.len() - 1 - most] != hand[hand.len() - 1]
        })
    };
    (0..size).fold(vec![Vec::new()], |shorter, _| shorter.into_iter().flat_map(extend).collect())
}

/// Which ranks a game has, and how it orders hands.
#[derive(Clone, Copy)]
struct Order {
    lowest_rank: u8,
    /// The top of the straight in which the ace is low, if there is one.
    wheel: Option<u8>,
    /// The place of each category.
    places: [u8; 9],
}

impl Order {
    fn full_deck(wheel: Option<u8>) -> Self {
        Self { lowest_rank: 0, wheel, places: [0, 1, 2, 3, 4, 5, 6, 7, 8] }
    }

    fn short_deck(order: ShortDeck) -> Self {
        Self { lowest_rank: LOW_ACE + 1, wheel: Some(LOW_ACE + 4), places: order.places() }
    }

    fn rank(self, hand: &[u8], is_flush: bool) -> Ranking {
        let (category, ranks) = rank_five(hand, is_flush, self.wheel);
        (self.places[usize::from(category)], ranks)
    }
}

/// The strength of every hand of 5 to 7 ranks: of mixed suits, and of one suit.
fn strengths(order: Order) -> [BTreeMap<Ranks, u16>; 2] {
    let hands =
        |size, most| hands(size, most).into_iter().filter(|hand| hand[0] >= order.lowest_rank);
    let kinds = [(4, false), (1, true)];
    let rankings = kinds.map(|(most, is_flush)| {
        Vec::from_iter(hands(5, most).map(|hand| (order.rank(&hand, is_flush), hand)))
    });
    let ordered: Vec<&Ranking> = rankings
        .iter()
        .flatten()
        .map(|(ranking, _)| ranking)
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect();
    let strength = |ranking: &Ranking| {
        let within = ordered.partition_point(|other| *other < ranking)
            - ordered.partition_point(|other| other.0 < ranking.0);
        u16::from(ranking.0) << 12 | within as u16
    };
    [0, 1].map(|kind| {
        let mut table: BTreeMap<_, _> = rankings[kind]
            .iter()
            .map(|(ranking, hand)| (hand.clone(), strength(ranking)))
            .collect();
        for hand in [6, 7].into_iter().flat_map(|size| hands(size, kinds[kind].0)) {
            let best = (0..hand.len())
                .map(|left_out| table[&[&hand[..left_out], &hand[left_out + 1..]].concat()])
                .max();
            table.insert(hand, best.unwrap_or(0));
        }
        table
    })
}

/// By the top four bits of a strength, the number of different strengths with lower ones.
fn counts_below(strengths: &[BTreeMap<Ranks, u16>; 2]) -> [usize; 16] {
    let different = BTreeSet::from_iter(strengths.iter().flat_map(BTreeMap::values));
    std::array::from_fn(|place| {
        different.iter().filter(|&&&strength| usize::from(strength >> 12) < place).count()
    })
}

/// A bucket and a home slot, from the sum of a hand's rank keys.
fn address(keys: &[u64], hand: &[u8], (bucket_bits, slot_bits): (u32, u32)) -> (usize, usize) {
    let key = hand.iter().fold(0u64, |sum, &rank| sum.wrapping_add(keys[usize::from(rank)]));
    ((key >> (64 - bucket_bits)) as usize, (key >> 16) as usize % (1 << slot_bits))
}

/// Hash and displace: the fullest buckets go first, each to the first offset at which it fits.
fn offsets(keys: &[u64], hands: &[Ranks], bits: (u32, u32)) -> Option<Vec<u16>> {
    let mut buckets: Vec<_> = (0..1 << bits.0).map(|bucket| (bucket, BTreeSet::new())).collect();
    for (bucket, home) in hands.iter().map(|hand| address(keys, hand, bits)) {
        buckets[bucket].1.insert(home).then_some(())?;
    }
    buckets.sort_by_key(|(_, homes)| std::cmp::Reverse(homes.len()));
    let (mut offsets, mut taken) = (vec![0; buckets.len()], vec![false; 1 << bits.1]);
    for (bucket, homes) in buckets {
        let offset =
            (0..taken.len()).find(|offset| homes.iter().all(|home| !taken[home ^ offset]))?;
        homes.iter().for_each(|home| taken[home ^ offset] = true);
        offsets[bucket] = offset as u16;
    }
    Some(offsets)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let hands = [5, 6, 7].map(|size| hands(size, 4));
    let mut state = 1u64;
    let mut random_key = |_| {
        state = (state ^ state >> 29).wrapping_mul(0x2545_f491_4f6c_dd1d);
        state & 0xffff_0000_ffff_0000
    };
    let (keys, offsets) = loop {
        let keys: Vec<u64> = (0..13).map(&mut random_key).collect();
        if let Some(offsets) =
            (0..3).map(|size| offsets(&keys, &hands[size], BITS[size])).collect::<Option<Vec<_>>>()
        {
            break (keys, offsets);
        }
    };

    let full_deck = [Some(FIVE), None].map(Order::full_deck).map(strengths);
    let short_deck = [ShortDeck::StraightOverTrips, ShortDeck::TripsOverStraight]
        .map(Order::short_deck)
        .map(strengths);
    let mut source = format!("const RANK_KEYS: [u64; 13] = {keys:?};\n");
    for (name, size, strengths) in [
        ("FIVE", 5, &full_deck),
        ("SIX", 6, &full_deck),
        ("SEVEN", 7, &full_deck),
        ("SHORT_DECK", 7, &short_deck),
    ] {
        let offsets = &offsets[size - 5];
        let bits = BITS[size - 5];
        let sizes = if name == "SHORT_DECK" { 5..=size } else { size..=size };
        let slots = strengths.each_ref().map(|[mixed, _]| {
            let mut slots = vec![0; 1 << bits.1];
            for (hand, &strength) in mixed.iter().filter(|(hand, _)| sizes.contains(&hand.len())) {
                let filled = [hand, &[FILLER; 2][..size - hand.len()]].concat();
                let (bucket, home) = address(&keys, &filled, bits);
                slots[home ^ usize::from(offsets[bucket])] = strength;
            }
            slots
        });
        let shape = format!("{}, {}", offsets.len(), slots[0].len());
        writeln!(
            source,
            "static {name}: PerfectHash<{shape}> = PerfectHash {{ offsets: {offsets:?}, strengths: {slots:?} }};"
        )?;
    }
    for (name, strengths) in [("BELOW", &full_deck), ("SHORT_DECK_BELOW", &short_deck)] {
        let below = strengths.each_ref().map(counts_below);
        writeln!(source, "static {name}: [[u16; 16]; 2] = {below:?};")?;
    }
    for (name, strengths) in [("FLUSHES", full_deck), ("SHORT_DECK_FLUSHES", short_deck)] {
        let flushes = strengths.map(|[_, suited]| {
            let mut by_mask = vec![0; 1 << 13];
            for (hand, strength) in suited {
                by_mask[hand.iter().map(|rank| 1 << rank).sum::<usize>()] = strength;
            }
            by_mask
        });
        writeln!(source, "static {name}: [[u16; 8192]; 2] = {flushes:?};")?;
    }

    std::fs::write(Path::new(&std::env::var("OUT_DIR")?).join("poker_tables.rs"), source)?;
    println!("cargo::rerun-if-changed=src/poker/eval/ranking.rs");
    println!("cargo::rerun-if-changed=src/poker/eval/short_deck.rs");
    Ok(())
}
