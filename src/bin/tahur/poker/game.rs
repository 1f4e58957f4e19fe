//! The option `--game`.

use crate::options::one_of;
use tahur::poker::Game;

const GAMES: &[(&str, Game)] = &[
    ("holdem", Game::Holdem),
    ("omaha", Game::Omaha),
    ("omaha5", Game::Omaha5),
    ("omaha8", Game::Omaha8),
    ("shortdeck", Game::ShortDeck),
    ("shortdeck-trips", Game::ShortDeckTrips),
];

#[derive(clap::Args)]
pub struct GameOption {
    /// omaha5 has five hole cards, omaha8 is hi/lo, and in shortdeck-trips trips beat a straight
    #[arg(long, default_value = "holdem", ignore_case = true, value_parser = one_of(GAMES))]
    pub game: Game,
}
