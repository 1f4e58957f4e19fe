//! The option `--game`.

use tahur::poker::Game;

#[derive(clap::Args)]
pub struct GameOption {
    /// omaha5 and omaha6 have five and six hole cards, omaha8 and bigo are hi/lo with four and
    /// five, and in shortdeck-trips trips beat a straight
    #[arg(long, default_value = "holdem", ignore_case = true)]
    pub game: Game,
}
