//! No text makes a reader panic.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use std::io::sink;
use tahur::input::deals::Deals;
use tahur::input::hands::{HandFile, Spelling};
use tahur::input::{Source, cases, count, machines, ranges, rewards};
use tahur::poker::Game;
use tahur::{camicia, judge, poker, slots};

/// Whether a reader takes some bytes.
type Reader = fn(&[u8]) -> bool;

fn source(bytes: &[u8]) -> Source<'_> {
    Source::new("input", bytes)
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into()
}

fn parses<T: std::str::FromStr>(bytes: &[u8]) -> bool {
    text(bytes).parse::<T>().is_ok()
}

/// Whether `source` is a file of hands, with one at least.
fn has_hands(source: Source, spelling: Spelling, seats: Option<usize>) -> bool {
    let Ok(mut hands) = HandFile::new(source, spelling, seats, &[]) else { return false };
    let mut is_empty = true;
    loop {
        match hands.next_line() {
            Ok(Some(_)) => is_empty = false,
            end => return end.is_ok() && !is_empty,
        }
    }
}

fn is_omaha_range(bytes: &[u8]) -> bool {
    poker::Range::for_game(&text(bytes), Game::Omaha).is_ok()
}

fn is_range_file(bytes: &[u8], game: Game) -> bool {
    ranges::read(source(bytes), game).is_ok()
}

fn is_run_file(bytes: &[u8]) -> bool {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    std::io::Write::write_all(&mut file, bytes).unwrap();
    tahur::request::open(file.path()).is_ok()
}

/// Each reader, with a good input for it.
fn samples() -> Vec<(Reader, Vec<u8>)> {
    let mut decks = Vec::new();
    judge::Problem::Poker.generate(2, 1, &mut decks).unwrap();
    let deals: Reader =
        |bytes| judge::solve_camicia(Deals::new(source(bytes), None), &mut sink()).is_ok();
    let log: Reader = |bytes| rewards::read(source(bytes), &Default::default()).is_ok();
    let holdem_file: Reader = |bytes| is_range_file(bytes, Game::Holdem);
    let omaha_file: Reader = |bytes| is_range_file(bytes, Game::Omaha);
    let samples: Vec<(Reader, &str)> = vec![
        (
            |bytes| judge::solve_poker(source(bytes), &mut sink()).is_ok(),
            str::from_utf8(&decks).unwrap(),
        ),
        (deals, "1: ––K– 2: –J––\n0030 | 0010\n{\"playerA\":[\"J\",10],\n\"playerB\":\"2 Q\"}\n"),
        (deals, "rank;deal\n1;\"J./.Q\"\n"),
        (
            |bytes| judge::play_slots(source(bytes), &mut sink(), None, None).is_ok(),
            "EMPIEZA 3 2 2\nx1\n--\nx2.5\nx5 FIN\n",
        ),
        (
            |bytes| machines::read(source(bytes)).is_ok(),
            "título\nmáquina;x1;x2,5 (%);promedio\n1;0,3;7;1\n2;10%;0;1\n",
        ),
        (is_run_file, include_str!("stored/v1/poker-stats/run.json")),
        (
            |bytes| has_hands(source(bytes), Spelling::English, Some(2)),
            "Title\nid;a;b\n1;2H 2D 9S JC KD;3♣ 4♦ 8♣ 10♥ A♣\n",
        ),
        (
            |bytes| has_hands(source(bytes), Spelling::Uci, None),
            "S1,C1,S2,C2,S3,C3,S4,C4,S5,C5,CLASS\n1,2,2,2,3,9,4,11,1,13,1\n",
        ),
        (log, "pull,left,right\n1,x2,--\n2,\"0,5\",1\nTotal,2.5,1\n"),
        (log, "t,arm,reward\n1,left,x2\n2,right,0\n3,left,True\nTotal,,3\n"),
        (
            |bytes| cases::read(source(bytes), 100, &["hero"]).is_ok(),
            "Spots;\nhero;note\nAA;\"two\nlines\"\n# a comment\nKK+;\n",
        ),
        (
            |bytes| camicia::Pattern::new("2,1,0,0,5".parse().unwrap(), &text(bytes)).is_ok(),
            "J-??/?Q??",
        ),
        (|bytes| count::read(&text(bytes)).is_ok(), "2,500.5e3"),
        (parses::<camicia::Deck>, "2,2,0,0,16"),
        (parses::<poker::Hand>, "10h t♠ 2c,3d 4s"),
        (parses::<poker::Range>, "77+,AQs-A8s:0.2 Ah Kh,[35]JTo[/35],5%-9%!99"),
        (is_omaha_range, "(AAK,KKQJ):$ds!2@50,As Ks Qh J♥,AxKxQyJy@2.5%"),
        (is_omaha_range, "A{$W$W}Ks,[KK-QQ][2s,3x-5x]J,JT98-,0.1%-0.2%,AKQJds:0.5"),
        (holdem_file, "# Button\n{\n100:QQ+,\n50:AK;\n}\nA♥5♥: 0.25\n"),
        (holdem_file, "Title\nHand;Weight (%);EV\n\"AA,KK\";37,5;1\nAKs;100;2\n"),
        (omaha_file, "AAKK:\n$ds,\n\"QQJJ@50\";\n"),
        (omaha_file, include_str!("inputs/ranges/omaha.csv")),
        (omaha_file, include_str!("inputs/ranges/omaha.rng")),
        (parses::<slots::Strategy>, "epsilon-greedy:0.05"),
    ];
    samples.into_iter().map(|(reader, sample)| (reader, sample.into())).collect()
}

#[test]
fn each_sample_is_good_for_its_reader() {
    for (reader, sample) in samples() {
        assert!(reader(&sample) && !reader(b"?!"), "{}", text(&sample));
    }
}

proptest! {
    #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn random_bytes_cause_no_panic((reader, _) in prop::sample::select(samples()), bytes: Vec<u8>) {
        reader(&bytes);
    }

    #[test]
    fn damaged_samples_cause_no_panic(
        (reader, mut bytes) in prop::sample::select(samples()),
        (other_reader, _) in prop::sample::select(samples()),
        edits in prop::collection::vec(any::<(prop::sample::Index, prop::sample::Index, Option<u8>, usize)>(), 1..5),
    ) {
        for (at, from, random, cut) in edits {
            let (at, byte) = (at.index(bytes.len()), random.unwrap_or(*from.get(&bytes)));
            bytes.splice(at..bytes.len().min(at + cut % 3), [byte]);
        }
        reader(&bytes);
        other_reader(&bytes);
    }
}
