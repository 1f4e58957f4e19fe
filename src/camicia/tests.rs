//! Each experiment leaves its slow steps undone once its block is abandoned.

use super::{Loops, LoopsTally, Method, Search, Stats};
use crate::engine::simd::Backend;
use crate::engine::{Block, Experiment};

/// For each type of position, a deck on which many deals loop.
const LOOPY_DECKS: [&str; 3] = ["2,0,0,0,40", "2,0,0,0,70", "2,0,0,0,130"];

fn in_time<E: Experiment>(experiment: &E, trials: u64) -> E::Tally {
    let mut tally = E::Tally::default();
    experiment.run(&Block::first(1, trials, Backend::chosen()), &mut tally);
    tally
}

fn too_late<E: Experiment>(experiment: &E, trials: u64) -> E::Tally {
    let block = Block::overdue(1, trials);
    let mut tally = E::Tally::default();
    experiment.run(&block, &mut tally);
    assert!(block.has_given_up());
    tally
}

#[test]
fn stats_replays_no_loop() {
    for deck in LOOPY_DECKS {
        let stats = Stats::random(deck.parse().unwrap());
        assert_ne!(in_time(&stats, 200).looping_deals().count(), 0, "{deck}");
        assert_eq!(too_late(&stats, 200).looping_deals().count(), 0, "{deck}");
    }
}

#[test]
fn a_search_walks_no_family_and_replays_no_loop() {
    for deck in LOOPY_DECKS {
        let search = Search::new(deck.parse().unwrap()).top(1);
        let whole = in_time(&search, 200);
        assert!(whole.families() > 0 && whole.looping_deals().count() > 0, "{deck}");
        let cut = too_late(&search, 200);
        assert_eq!((cut.families(), cut.looping_deals().count()), (0, 0), "{deck}");
    }
}

#[test]
fn a_search_by_cloning_plays_no_generation() {
    let search = Search::new("2,1,0,0,40".parse().unwrap()).method(Method::Clone).top(1);
    assert!(in_time(&search, 2000).families() > 0);
    let cut = too_late(&search, 2000);
    assert_eq!((cut.families(), cut.sampled.total()), (0, 0));
}

#[test]
fn a_round_of_a_hunt_leaves_the_tally_as_it_was() {
    for deck in LOOPY_DECKS.into_iter().chain(["52", "78", "4,4,4,4,984"]) {
        let hunt = Loops::new(deck.parse().unwrap());
        assert_eq!(too_late(&hunt, 1), LoopsTally::default(), "{deck}");
    }
}
