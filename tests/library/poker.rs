use crate::assert_agrees;
use rs_poker::core::{Card as TheirCard, Rankable};
use tahur::engine::{Run, Stream};
use tahur::poker::{Card, CardSet, Category, Count, Hand, Rules, Stats};

#[test]
fn hands_are_ordered_as_rs_poker_orders_them() {
    let mut deck: Vec<_> = CardSet::DECK.iter().collect();
    let mut stream = Stream::new(1);
    let translate = |card: &Card| TheirCard::try_from(&card.to_string()[..]).unwrap();
    let mut ranked = Vec::new();
    for size in [5, 6, 7].repeat(100_000) {
        stream.shuffle(&mut deck);
        let ours = Hand::new(&deck[..size]).unwrap().strength(Rules::Standard);
        let theirs = deck[..size].iter().map(translate).collect::<Vec<_>>().rank();
        ranked.push((ours, theirs));
    }
    ranked.sort_by_key(|&(ours, _)| ours);
    for [(ours, theirs), (our_next, their_next)] in ranked.array_windows() {
        assert_eq!(ours.cmp(our_next), theirs.cmp(their_next));
    }
}

#[test]
fn sampled_frequencies_agree_with_the_counts() {
    for (rules, straights) in [(Rules::Standard, 10_200), (Rules::Jutge, 9180)] {
        let counts = Run::new(0).all(&Count::new(5, rules).unwrap());
        assert_eq!(counts.hands(Category::Straight), straights);
        let sample = Run::new(1).trials(&Stats::new(10, rules).unwrap(), 2_000_000);
        for category in Category::ALL {
            let exact = counts.hands(category) as f64 / 2_598_960.0;
            assert_agrees(sample.frequency(category).unwrap(), exact, 0.0);
        }
    }
}
