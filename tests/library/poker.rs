use crate::assert_agrees;
use rs_poker::core::{Card as TheirCard, Rankable};
use serde_json::from_str;
use tahur::engine::{Run, Stream};
use tahur::poker::{
    Breakdown, Card, CardSet, Category, Count, Equity, Hand, Holdem, Range, Rank, Rules, Stats,
    Suit,
};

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

#[test]
fn a_range_of_ones_own_is_broken_down_printed_and_serialised() {
    let cards =
        |high, low| CardSet::from_iter([high, low].map(|rank| Card::new(rank, Suit::Clubs)));
    let hands = [(cards(Rank::Ace, Rank::King), 1.0), (cards(Rank::Nine, Rank::Eight), 0.25)];
    let ranges = [Range::from_hands(hands).unwrap(), "QsQh".parse().unwrap()];
    let holdem = Holdem::new(ranges).board("Kd 7h 2s 3d 4h".parse().unwrap());
    let tally = Run::new(0).all(&holdem.by(Breakdown::Hand).exact().unwrap());

    let first = &tally.players()[0];
    assert_eq!(first.to_string(), "equity 0.8, win 0.8, tie 0");
    assert_eq!(serde_json::to_value(first).unwrap()["high_card"]["value"], 0.2);
    assert_eq!(tally.hands()[1].to_string(), "98s: equity 0, win 0, tie 0, share 0.2");
    assert_eq!(serde_json::to_value(tally.hands()).unwrap()[0]["hand"], "AKs");
    assert_eq!(serde_json::to_value(Category::TwoPair).unwrap(), "two_pair");
}

#[test]
fn deserialising_refuses_what_the_constructors_do() {
    assert!(from_str::<Count>(r#"{"cards":7,"rules":"jutge"}"#).is_ok());
    assert!(from_str::<Count>(r#"{"cards":8,"rules":"jutge"}"#).is_err());
    assert!(from_str::<Stats>(r#"{"players":11,"rules":"standard"}"#).is_err());
    let equity =
        |board| format!(r#"{{"ranges":["AhKh","QQ"],"board":"{board}","dead":"","exact":true}}"#);
    assert!(from_str::<Equity>(&equity("2h")).is_ok());
    assert!(from_str::<Equity>(&equity("Ah")).unwrap_err().to_string().contains("used twice"));
}
