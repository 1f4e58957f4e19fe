use super::*;
use proptest::prelude::*;

/// Also checks that the range's own text reads back as it.
#[track_caller]
fn range(text: &str) -> Range {
    let range: Range = text.parse().unwrap();
    let again: Range = range.to_string().parse().unwrap();
    assert_eq!((&again, again.to_string()), (&range, range.to_string()), "{text}");
    range
}

#[test]
fn each_form_names_its_hands() {
    let counts = [
        ("AhKh", 1),
        ("AKs", 4),
        ("AKo", 12),
        ("AK", 16),
        ("77+", 48),
        ("A2s+", 48),
        ("random", 1326),
        ("100%", 1326),
        ("AK,AKs,KA", 16),
        ("A*", 198),
        ("Ah*", 51),
        ("*h*h", 78),
        ("xxs", 312),
        ("Kxs", 44),
        ("Kx+", 176 + 192),
    ];
    for (text, hands) in counts {
        assert_eq!(range(text).hands().count(), hands, "{text}");
    }
}

#[test]
fn each_spelling_has_its_meaning() {
    let same = [
        ("22-66", "66 55 44 33 22"),
        ("66 – 22", "22-66"),
        ("55-,A4s-", "22-55,A2s-A4s"),
        ("AQs-ATs", "ATs,AJs,AQs"),
        ("JTs-87s", "JTs,T9s,98s,87s"),
        ("K10O+", "KTo,KJo,KQo"),
        ("10h 9♥", "9hTh"),
        ("QQ@50", "qq:0.5"),
        ("QQ: 50 %", "QQ:5e-1"),
        ("QQ+,KK:0", "QQ,AA"),
        ("KK+,[35]AKo,T9s[/35],[62.5]88-66[/62.5]", "KK+,AKo:0.35,T9s:0.35,88-66:0.625"),
        ("[50.0]AA[/50][25]KK[/]", "AA:0.5,KK:0.25"),
        ("QJ-98s,K9-K6s", "QJs-98s,K9s-K6s"),
        ("AA, 0.3(KQs, 99), 25%(T9s)", "AA,KQs:0.3,99:0.3,T9s:0.25"),
        ("0.5(AA:0.5 KK) (QQ,JJ)@10", "AA:0.25,KK:0.5,QQ-JJ:0.1"),
        ("{ 99+, AQs+ }", "99+,AQs+"),
        ("[Ah, Qh]", "AhQh"),
        ("['Ah', 'Qh']:0.5,[Kd][Kc]", "AhQh:0.5,KdKc"),
        ("\u{feff}AA,\r\nKK;\u{a0}", "KK+"),
        ("xx", "random"),
        ("Axs", "A2s+"),
        ("AxKx,QxJy,T9hh", "AKs,QJo,Th9h"),
        ("AK!AKs", "AKo"),
        ("AKs,A* ! (AA,AK):0.5", "AKs,A2-AQ:0.5"),
        ("AhKh-AhTh,QhQs+", "AhKh,AhQh,AhJh,AhTh,QhQs,KhKs,AhAs"),
        ("0.9%", "KK+"),
        ("5%", "99+,AJs+,KQs,AKo"),
        ("15%", "77+,A7s+,K9s+,QTs+,JTs,ATo+,KTo+,QJo"),
        ("QQ+@100,TT+@20", "QQ+,JJ-TT:0.2"),
        ("TT+@20,(QQ+@70,KK+@90),AA:0.1", "JJ-TT:0.2,QQ:0.7,KK:0.9,AA:0.1"),
        ("AA@50,[0.5]KK[/0.5],QQ@1,JJ@0", "AA:0.5,KK:0.005,QQ:0.01"),
        ("AKs,KQs,QJs,JTs+", "AKs-JTs"),
        ("AA:0 75,KK@50,99,33, 1%", "75,33,99,KK:0.5,1%"),
        ("{100:TT+,AKo,40:99,AJs,75:88}", "TT+,AKo,(99,AJs):0.4,88:0.75"),
        ("100: AA, AKs, 75: AQs", "AA,AKs,AQs:0.75"),
        ("55:22-44, 25: 65s", "22-44:0.55,65s:0.25"),
        ("99:55%,88:1,77:5e-1", "99@55,88,77@50"),
        ("1.8%, 22-55", "22-55"),
        ("1.81% (22-55)", "22-55"),
        ("2.8%, 22-55", "22-55,2.8%"),
        ("2%, 22-55", "22-55,2%"),
        ("Qxs+", "Axs,Kxs,Qxs"),
        ("5-15%:0.5", "15%!5%@50"),
    ];
    for (text, meaning) in same {
        assert_eq!(range(text), range(meaning), "{text}");
    }
    assert!(range("AdAc: 1.003").hands().map(|(_, weight)| weight).eq([1.003]));
}

#[test]
fn text_that_is_not_fully_understood_is_refused() {
    let hands = "A AKx AAs AhAh Ah Ah,Kh AhKhQh AxAx AKs-QTs AKs-AQo 22-A2 AA-AK 77++ A*+ AA,!KK";
    let weights = "QQ:2 QQ@101 QQ: QQ:nan QQ:-1 QQ:0 JTo:0,2 AA,QQ:1e-20 QQ:0.5AK 101% 30(AA) 0%";
    let brackets = "(AA AA) {AA] [35]AA [35]AA[/36] AA[/35] AKs(50)";
    let others = ["", "AKs 50%", &"(".repeat(100_000)];
    for text in [hands, weights, brackets].iter().flat_map(|list| list.split(' ')).chain(others) {
        assert!(text.parse::<Range>().is_err(), "{text}");
    }
}

#[test]
fn a_form_with_two_readings_is_refused_with_a_spelling_of_each() {
    let forms = [
        ("65s+", ["65s", "AKs-65s"]),
        ("AKs,QJs,JTs+", ["JTs", "AKs-JTs"]),
        ("6h5h+", ["6h5h", "AhKh-6h5h"]),
        ("AA@0.25", ["AA:0.25", "AA@0.25%"]),
        ("KK@50%,AA@1", ["AA", "AA@1%"]),
        ("AA,[0.5]JJ,TT[/0.5]", ["(JJ,TT):0.5", "(JJ,TT)@0.5%"]),
        ("QQ+,AKs:0,75", ["AKs:0.75", "AKs:0, 75"]),
        ("AA@33,33,KK", ["AA@33.33", "AA@33, 33"]),
        ("33,5%", ["33.5%", "33, 5%"]),
        ("99:75", ["99:75%", "75:99%"]),
    ];
    for (text, spellings) in forms {
        let error = text.parse::<Range>().unwrap_err().to_string();
        assert!(error.ends_with(&format!("write {}", spellings.join(" or "))), "{error}");
        assert_ne!(range(spellings[0]), range(spellings[1]));
    }
}

#[test]
fn a_weight_that_would_do_nothing_is_refused() {
    for text in ["random,AA@0", "QQ+,AA@50", "KK+@60,(AA@50)"] {
        let error = text.parse::<Range>().unwrap_err().to_string();
        assert!(error.contains("would do nothing"), "{error}");
    }
}

#[test]
fn the_text_of_a_range_has_nothing_in_doubt() {
    assert_eq!(range("1.1%, AKs, KQs+, AA, KK@0.5, QQ@2").to_string(), "AKs,KQs,AA,KK@0.5%,QQ@2");
    let omaha = Range::for_game("KKds,  QQ!QQss@2,A@1", Game::Omaha).unwrap();
    assert_eq!(omaha.to_string(), "KK:$ds, QQ!(QQ:$ss)@2,A@1%");
}

#[test]
fn weighted_hands_make_the_range_that_they_came_from() {
    let parsed = range("QQ+,AKs:0.123456789012,72o:1e-12");
    let built = Range::from_hands(parsed.hands()).unwrap();
    assert_eq!(range(&built.to_string()), parsed);
    let [two, three] = ["AhKh", "AhKhQh"].map(|cards| cards.parse().unwrap());
    assert_eq!(
        Range::from_hands([(three, 1.0)]),
        Err(Error::HandSize { game: Game::Holdem, cards: 3 })
    );
    assert_eq!(Range::from_hands([(two, f64::NAN)]), Err(Error::Weight(two)));
    assert!(Range::from_hands([(two, 0.0)]).is_err());
}

#[test]
fn the_best_hands_of_each_game_come_to_all_of_them() {
    for game in [Game::Holdem, Game::ShortDeck, Game::ShortDeckTrips] {
        assert_eq!(
            Range::for_game("100%", game).unwrap(),
            Range::for_game("random", game).unwrap()
        );
    }
}

#[test]
fn the_short_notation_has_the_widest_words() {
    let every_hand = |text, game| {
        let hands = Range::for_game(text, game).unwrap().hands().collect::<Vec<_>>();
        let terms = hands.iter().map(|(hand, weight)| format!("{hand}:{weight}"));
        Range::for_game(&Vec::from_iter(terms).join(","), game).unwrap()
    };
    for (game, text) in [
        (Game::Holdem, "random:0.5"),
        (Game::Holdem, "QQ+,99-77:0.5,22,AQ+,A5s-A2s,KQs,76:0.25,KJo+,JhTh"),
        (Game::ShortDeck, "66+,A6s+"),
        (Game::Omaha, "AA,KKQJ,(T987,7x6x5y4y,3s3h2s2h):0.5"),
    ] {
        let short = every_hand(text, game).short_notation(game, CardSet::EMPTY, CardSet::EMPTY);
        assert_eq!(short.unwrap(), text);
    }
}

/// Terms of `game` that overlap, with a few weights.
fn any_range(game: Game) -> impl Strategy<Value = Range> {
    let (words, stars): (&[&str], _) = match game.hole_cards() {
        2 => (
            &["random", "30%", "77+", "99-66", "Ah*", "A7+", "KQ", "T6s+", "98o", "*s*s", "QhQd"],
            0,
        ),
        size => (
            &["AAA2", "AA22", "AxAyKxKy", "KQJT", "KKK[2-4]", "As2sAh2h", "7s6s5h4", "22RR"],
            size - 4,
        ),
    };
    let weights = ["", ":0", ":0.5", ":0.75", ":1.003", ":0.000000000001"];
    let last_cards = ["", "9", "9x9y"][stars];
    let term = (prop::sample::select(words), prop::sample::select(weights.to_vec()))
        .prop_map(move |(word, weight)| format!("{word}{last_cards}{weight}"));
    let read = move |terms: Vec<String>| Range::for_game(&terms.join(", "), game).ok();
    prop::collection::vec(term, 1..12).prop_filter_map("it holds no hand", read)
}

fn any_game_and_range() -> impl Strategy<Value = (Game, Range)> {
    let game = prop_oneof![
        10 => Just(Game::Holdem),
        5 => Just(Game::ShortDeck),
        8 => Just(Game::Omaha),
        2 => Just(Game::Omaha5),
        1 => Just(Game::Omaha6),
    ];
    game.prop_flat_map(|game| (Just(game), any_range(game)))
}

proptest! {
    #![proptest_config(crate::engine::seeded(60))]

    #[test]
    fn the_short_notation_reads_back(
        (game, range) in any_game_and_range(),
        dead in prop::sample::select(&["", "Ah", "Ks Qd 7s"][..]),
    ) {
        let dead: CardSet = dead.parse().unwrap();
        let left = Vec::from_iter(range.hands().filter(|(hand, _)| !hand.overlaps(dead)));
        let text = range.short_notation(game, CardSet::EMPTY, dead);
        let again = text.and_then(|text| Range::for_game(&text, game));
        prop_assert!(again.iter().flat_map(Range::hands).eq(left));
        if let Some(hands) = range.omaha_hands() {
            prop_assert_eq!(&Range::for_game(&omaha::short_notation(hands), game).unwrap(), &range);
        }
    }
}

proptest! {
    #![proptest_config(crate::engine::seeded(4000))]

    #[test]
    fn any_text_is_refused_or_reads_back(
        pieces in prop::collection::vec(prop::sample::select(&[
            "AK", "99", "Ah", "K♥", "x", "*", "s", "+", "–", "!", ",", " ", ":", "@", "0.5", "%", "(",
            ")", "[", "]", "[50]", "[1]", "[/]", "0", "75", "1.2%", "[/50]", "'",
        ][..]), 1..7),
    ) {
        if pieces.concat().parse::<Range>().is_ok() {
            range(&pieces.concat());
        }
    }
}
