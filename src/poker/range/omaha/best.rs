//! `15%`: the hands of four cards with the most equity against three random hands.
//!
//! A table has the equity of each of the 16,432 [`SuitClass`]es, in the order of [`classes`], as a
//! little-endian 16-bit number of 65,535ths. Stored runs hold the text `15%`, so a table that has
//! been released must not change.

use super::hand_set::all_hands;
use super::suit_class::SuitClass;
use crate::poker::range::best::BestFirst;
use crate::poker::{Error, Game};
use std::ops::Range;
use std::sync::LazyLock;

const OMAHA: &[u8] = include_bytes!("../../../../data/omaha-equities.bin");
const OMAHA8: &[u8] = include_bytes!("../../../../data/omaha8-equities.bin");

/// The classes among the best `percents.end` percent of hands, but not the best `percents.start`.
pub(super) fn best_classes(
    percents: Range<f64>,
    game: Game,
) -> Result<&'static [SuitClass], Error> {
    static HIGH: LazyLock<BestFirst<SuitClass>> = LazyLock::new(|| best_first(OMAHA));
    static HI_LO: LazyLock<BestFirst<SuitClass>> = LazyLock::new(|| best_first(OMAHA8));

    match game {
        Game::Omaha => Ok(HIGH.between(percents)),
        Game::Omaha8 => Ok(HI_LO.between(percents)),
        _ => Err(Error::Notation(format!(
            "a share of the best hands, such as {}%, needs an order of them, which omaha and omaha8 \
             have, but not {game}; name the hands, as in AA or $ds, or give a weight, as in AA@50",
            percents.end
        ))),
    }
}

/// In the order of the indices of their examples.
fn classes() -> impl Iterator<Item = SuitClass> {
    all_hands(4).filter(|hand| hand.suits().is_sorted()).map(SuitClass::of)
}

fn equities(table: &[u8]) -> impl Iterator<Item = u16> {
    table.as_chunks().0.iter().map(|&bytes| u16::from_le_bytes(bytes))
}

fn best_first(table: &[u8]) -> BestFirst<SuitClass> {
    let classes = Vec::from_iter(classes());
    // The equity above the class's number, which settles a tie.
    let key = |(equity, number)| u64::from(equity) << 32 | number;
    let mut order = Vec::from_iter(equities(table).zip(0..).map(key));
    order.sort_unstable();
    let best_first = order.iter().rev().map(|&key| classes[key as u32 as usize]);
    BestFirst::new(best_first.map(|class| (class, class.len())))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Run;
    use crate::poker::{Holdem, Range};

    fn sampled_equity(class: SuitClass, game: Game, trials: u64) -> f64 {
        let hand = class.example().to_string();
        let ranges = [&hand[..], "*", "*", "*"].map(|text| Range::for_game(text, game).unwrap());
        let equity = Holdem::new(ranges).game(game).sampled().unwrap();
        Run::new(1).trials(&equity, trials).players()[0].equity.value
    }

    #[test]
    fn the_tables_have_the_equities_of_their_classes() {
        let classes = Vec::from_iter(classes());
        for (game, table) in [(Game::Omaha, OMAHA), (Game::Omaha8, OMAHA8)] {
            assert_eq!((classes.len(), table.len()), (16_432, 2 * 16_432));
            for (&class, tabled) in classes.iter().zip(equities(table)).step_by(2053) {
                let tabled = f64::from(tabled) / f64::from(u16::MAX);
                let sampled = sampled_equity(class, game, 40_000);
                assert!((sampled - tabled).abs() < 0.01, "{game} {class:?}: {sampled}, {tabled}");
            }
        }
    }

    #[test]
    #[ignore = "writes data/, and takes minutes"]
    fn write_the_omaha_tables() {
        for game in [Game::Omaha, Game::Omaha8] {
            let entry = |class| sampled_equity(class, game, 1_000_000) * f64::from(u16::MAX);
            let table = classes().flat_map(|class| (entry(class).round() as u16).to_le_bytes());
            let path = format!("{}/data/{game}-equities.bin", env!("CARGO_MANIFEST_DIR"));
            std::fs::write(path, Vec::from_iter(table)).unwrap();
        }
    }
}
